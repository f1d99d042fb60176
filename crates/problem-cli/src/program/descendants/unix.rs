//! On Unix, descendants are found by their parents' IDs. That includes those that have left the
//! process group, as `timeout` does.

use std::collections::HashMap;
use std::io;

use rustix::process::{WaitOptions, wait};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// A process may start another just before it is killed, so the killing is repeated this often at most.
const KILLING_ROUNDS: usize = 10;

/// They are killed when this is dropped.
pub(crate) struct Descendants {
    root: Pid,
    system: System,
}

impl Descendants {
    /// Those that this process starts from now on.
    pub(crate) fn adopt() -> io::Result<Self> {
        // A process whose parent ends becomes our child, and so stays in the tree.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(Self::of(std::process::id()))
    }

    pub(crate) fn of(root: u32) -> Self {
        Self { root: Pid::from_u32(root), system: System::new() }
    }

    /// The sum of the resident sets.
    pub(crate) fn bytes(&mut self) -> u64 {
        self.processes().into_iter().map(Process::memory).sum()
    }

    fn processes(&mut self) -> Vec<&Process> {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut children: HashMap<_, Vec<&Process>> = HashMap::new();
        for process in self.system.processes().values() {
            children.entry(process.parent()).or_default().push(process);
        }
        let mut found = Vec::new();
        let mut parents = vec![self.root];
        while let Some(parent) = parents.pop() {
            for child in children.remove(&Some(parent)).unwrap_or_default() {
                parents.push(child.pid());
                found.push(child);
            }
        }
        found
    }
}

impl Drop for Descendants {
    fn drop(&mut self) {
        // Most programs leave nothing, and learning that is far quicker than listing every process.
        if self.root.as_u32() == std::process::id() && !has_children() {
            return;
        }
        for _ in 0..KILLING_ROUNDS {
            let mut processes = self.processes();
            processes.retain(|process| process.status() != ProcessStatus::Zombie);
            if processes.is_empty() {
                break;
            }
            for process in processes {
                process.kill();
            }
        }
    }
}

/// Whether this process has a child that is still running.
fn has_children() -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_ended)) => {}
            Ok(None) => return true,
            Err(error) => return error != rustix::io::Errno::CHILD,
        }
    }
}
