//! Running a program to its end, or for a limited time.

use std::io::{Read, Seek};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// The wait between two checks on a program. Most runs take only a few milliseconds.
const POLL_INTERVAL: Duration = Duration::from_micros(500);

/// How a program ended, and what it wrote.
#[derive(Debug)]
pub struct Ran {
    /// How it ended.
    pub status: ExitStatus,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: String,
}

/// Runs `command`, and fails if it takes longer than `limit`.
pub fn within(limit: Duration, command: &mut Command) -> Result<Ran> {
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if started.elapsed() > limit {
            child.kill()?;
            child.wait()?;
            bail!("still running after {limit:?}");
        }
        std::thread::sleep(POLL_INTERVAL);
    };
    let mut out = Vec::new();
    let mut err = Vec::new();
    for (file, bytes) in [(&mut stdout, &mut out), (&mut stderr, &mut err)] {
        file.rewind()?;
        file.read_to_end(bytes)?;
    }
    Ok(Ran { status, stdout: out, stderr: String::from_utf8_lossy(&err).into_owned() })
}

impl Ran {
    /// Its standard output as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    /// Both outputs as a terminal would show them, and the status unless it is 0.
    pub fn transcript(&self) -> String {
        let status = match self.status.code() {
            Some(0) => String::new(),
            Some(code) => format!("[status {code}]\n"),
            None => format!("[{}]\n", self.status),
        };
        self.text() + &self.stderr + &status
    }
}
