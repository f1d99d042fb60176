//! Measuring a program's time and peak memory, and stopping it at the limits.
//!
//! The system counts a parent's memory into the peak of each child that it starts. So the program is
//! started by the *meter*, a fresh and small copy of this binary, which leaves a report in a file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::descendants::Descendants;
use super::process::{self, Ending, Run};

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

/// [`process::run`] under the meter, with limits on the time and the bytes of memory.
pub(super) fn run(
    command: &[OsString],
    input: File,
    limits: (Duration, u64),
    report: &Path,
    interrupted: &AtomicBool,
) -> io::Result<Run> {
    let mut metered = vec![std::env::current_exe()?.into(), FLAG.into(), report.into()];
    metered.push(serde_json::to_string(&limits)?.into());
    metered.extend_from_slice(command);
    let run = process::run(&metered, input, limits.0 + SPARE_TIME, interrupted)?;
    if run.ending != Ending::Finished {
        return Ok(run);
    }
    let report: Result<Report, String> = serde_json::from_slice(&fs::read(report)?)?;
    let Report { ending, time, peak_bytes } = report.map_err(io::Error::other)?;
    Ok(Run { ending, time, peak_bytes: Some(peak_bytes), ..run })
}

/// Does the meter's work, if this process was started as one.
pub(crate) fn serve() -> Option<ExitCode> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [flag, report_path, limits, program, args @ ..] = &args[..] else { return None };
    if flag != FLAG {
        return None;
    }
    let (timeout, most_bytes) = serde_json::from_slice(limits.as_encoded_bytes()).ok()?;
    let report = measure(Command::new(program).args(args), timeout, most_bytes);
    let report = serde_json::to_vec(&report.map_err(|error| error.to_string())).ok()?;
    Some(fs::write(report_path, report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// Waits until `command` ends or exceeds a limit. What is left of it does not outlive the meter.
fn measure(command: &mut Command, timeout: Duration, most_bytes: u64) -> io::Result<Report> {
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
            peak_bytes = peak_bytes.max(descendants.bytes());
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
