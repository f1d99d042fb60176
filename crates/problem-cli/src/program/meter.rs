//! Measuring a program's time and peak memory, and stopping it at the limits.
//!
//! The system counts a parent's memory into the peak of each child that it starts. So the program is
//! started by the *meter*, a fresh and small copy of this binary, which leaves a report in a file.
//! The meter also adopts the program's orphans, so it can end them all while other runs go on.

use std::fs;
use std::io;
use std::process::{Command, ExitCode};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::descendants::Descendants;
use super::process::{self, Ending, Run};
use super::{BYTES_PER_MB, temporary_failure};
use crate::failure::Failure;
use crate::signals::Signals;

/// With this as its first argument, the binary is the meter.
const FLAG: &str = "--be-the-meter";

/// How often the memory is read. A program can fill about 100 MB in this time.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// The meter keeps to the time limit. If it fails to, it is itself ended this much later.
const SPARE_TIME: Duration = Duration::from_secs(5);

#[derive(Deserialize, Serialize)]
struct Report {
    ending: Ending,
    time: Duration,
    peak_bytes: u64,
}

/// What one run may take.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct Allowance {
    pub(crate) time: Duration,
    pub(crate) megabytes: Option<u64>,
}

/// Runs `command` on `input` under the meter. The inner error says why it could not be started.
pub(super) fn run(
    command: &Command,
    input: &[u8],
    allowance: Allowance,
    interrupted: &AtomicBool,
) -> Result<io::Result<Run>, Failure> {
    let input = process::input_file(input).map_err(|error| temporary_failure(&error))?;
    let report = tempfile::NamedTempFile::new().map_err(|error| temporary_failure(&error))?;
    let metered = || {
        let mut meter = Command::new(std::env::current_exe()?);
        meter.arg(FLAG).arg(report.path()).arg(serde_json::to_string(&allowance)?);
        meter.arg(command.get_program()).args(command.get_args());
        meter.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let run = process::run(meter, input, allowance.time + SPARE_TIME, interrupted)?;
        if run.ending != Ending::Finished {
            return Ok(run);
        }
        let report: Result<Report, String> = serde_json::from_slice(&fs::read(&report)?)?;
        let Report { ending, time, peak_bytes } = report.map_err(io::Error::other)?;
        Ok(Run { ending, time, peak_bytes: Some(peak_bytes), ..run })
    };
    Ok(metered())
}

/// Does the meter's work, if this process was started as one.
pub(crate) fn serve() -> Option<ExitCode> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [flag, report_path, allowance, program, args @ ..] = &args[..] else { return None };
    if flag != FLAG {
        return None;
    }
    let allowance = serde_json::from_slice(allowance.as_encoded_bytes()).ok()?;
    // The meter must outlive a program that signals its own process group, as `kill 0` does.
    let _signals = Signals::around_a_program();
    let report = measure(Command::new(program).args(args), allowance);
    let report = serde_json::to_vec(&report.map_err(|error| error.to_string())).ok()?;
    Some(fs::write(report_path, report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// Waits until `command` ends or exceeds a limit. What is left of it does not outlive the meter.
fn measure(command: &mut Command, allowance: Allowance) -> io::Result<Report> {
    let timeout = allowance.time;
    let most_bytes = allowance.megabytes.unwrap_or(u64::MAX).saturating_mul(BYTES_PER_MB);
    let mut descendants = Descendants::adopt()?;
    let started = Instant::now();
    let child = command.spawn()?;
    let (sender, ended) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send((child.wait4(), started.elapsed())))?;

    let mut peak_bytes = 0;
    loop {
        let mut time = started.elapsed();
        let mut ending = None;
        if let Ok((used, run_time)) =
            ended.recv_timeout(POLL_INTERVAL.min(timeout.saturating_sub(time)))
        {
            let used = used?;
            peak_bytes = peak_bytes.max(used.rusage.maxrss);
            time = run_time;
            ending = Some(Ending::of(used.status));
        } else {
            time = started.elapsed();
            if allowance.megabytes.is_some() {
                peak_bytes = peak_bytes.max(descendants.bytes());
            }
        }
        if peak_bytes > most_bytes {
            ending = Some(Ending::TooMuchMemory);
        } else if time >= timeout {
            ending = Some(Ending::TimedOut);
        }
        if let Some(ending) = ending {
            return Ok(Report { ending, time, peak_bytes });
        }
    }
}
