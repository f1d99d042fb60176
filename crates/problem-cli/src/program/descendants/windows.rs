//! On Windows, descendants are the members of a job object. Parent IDs are of no use here: a process
//! keeps the ID of a parent that has ended, and an unrelated process may get that ID.

use std::io;
use std::mem::ManuallyDrop;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job};

pub(crate) struct Descendants {
    /// Closing it kills its members. We are one, so it stays open until we exit.
    job: ManuallyDrop<Job>,
    system: System,
}

impl Descendants {
    /// Those that this process starts from now on. They are killed when it exits.
    pub(crate) fn adopt() -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // A new process joins the jobs of its parent.
        job.assign_current_process()?;
        Ok(Self { job: ManuallyDrop::new(job), system: System::new() })
    }

    /// The sum of the working sets.
    pub(crate) fn bytes(&mut self) -> u64 {
        let members = self.job.query_process_id_list().unwrap_or_default();
        let others = members.into_iter().filter(|&id| id != std::process::id() as usize);
        let others: Vec<_> = others.map(Pid::from).collect();
        let wanted = ProcessRefreshKind::nothing().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&others), true, wanted);
        others.iter().filter_map(|&id| self.system.process(id)).map(Process::memory).sum()
    }
}
