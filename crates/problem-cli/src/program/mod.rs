//! The program under test: building it, running it within limits, and judging one run.

mod descendants;
mod fault;
pub(crate) mod meter;
mod process;
mod source;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

use crate::failure::Failure;
use crate::shell;
use crate::streams::escaped_path;
pub(crate) use fault::{Fault, Judged};
pub(crate) use process::{Ending, Run};
use source::Language;

/// For judges, and so here, a megabyte of memory is 2²⁰ bytes.
pub(crate) const BYTES_PER_MB: u64 = 1 << 20;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("program").required(true))]
pub(crate) struct ProgramArgs {
    /// A source file in C, C++, Rust, Java or Python, which is built first
    #[arg(group = "program")]
    source: Option<PathBuf>,
    /// The rest of a command that was typed without `--`.
    #[arg(hide = true)]
    stray_words: Vec<OsString>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, group = "program")]
    command: Vec<OsString>,
}

pub(crate) struct Program {
    command: Vec<OsString>,
    pub(crate) timeout: Duration,
    /// Memory is measured only if it has a limit.
    pub(crate) megabytes: Option<u64>,
    /// Where a source file was built. It is removed with this.
    _folder: Option<TempDir>,
}

/// Why there is no program to run.
pub(crate) enum NoProgram {
    /// The source file does not compile, with these messages.
    CompileError(String),
    Failure(Failure),
}

impl From<Failure> for NoProgram {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl Program {
    pub(crate) fn new(
        args: &ProgramArgs,
        timeout: Duration,
        megabytes: Option<u64>,
    ) -> Result<Self, NoProgram> {
        if !args.stray_words.is_empty() {
            return Err(Failure::usage("give one source file, or `--` and then a command").into());
        }
        let Some(source) = &args.source else {
            return Ok(Self { command: args.command.clone(), timeout, megabytes, _folder: None });
        };
        let folder = tempfile::tempdir().map_err(|error| temporary_failure(&error))?;
        let command = source::build(source, folder.path())?;
        Ok(Self { command, timeout, megabytes, _folder: Some(folder) })
    }

    /// Runs the program once on `input`.
    pub(crate) fn run(&self, input: &[u8], interrupted: &AtomicBool) -> Result<Run, Failure> {
        let input = process::input_file(input).map_err(|error| temporary_failure(&error))?;
        let run = match self.megabytes {
            None => process::run(&self.command, input, self.timeout, interrupted),
            Some(megabytes) => {
                let report =
                    tempfile::NamedTempFile::new().map_err(|error| temporary_failure(&error))?;
                let limits = (self.timeout, megabytes.saturating_mul(BYTES_PER_MB));
                meter::run(&self.command, input, limits, report.path(), interrupted)
            }
        };
        run.map_err(|error| self.start_failure(&error))
    }

    fn start_failure(&self, error: &io::Error) -> Failure {
        let path = Path::new(&self.command[0]);
        let name = path.to_string_lossy();
        let mut advice = String::new();
        if path.is_file() && Language::of(path).is_some() {
            advice = "; to have this source file built, leave out the `--` before it".into();
        } else if path.is_file() && path.parent() == Some("".as_ref()) {
            advice = format!(
                "; for the file in this folder, write {}",
                shell::quoted(&format!("./{name}"))
            );
        } else if path.is_file() {
            advice = "; a script needs `chmod +x`, and a first line such as `#!/bin/sh` that does \
                      not end in CRLF"
                .into();
        }
        Failure::usage(format_args!("cannot run `{}`: {error}{advice}", escaped_path(path)))
    }
}

/// Lets the programs that we start use this much stack. Judges allow as much stack as memory, while
/// a shell's usual 8 MB would crash a deep recursion.
pub(crate) fn allow_stack(megabytes: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        // `None` is no limit.
        let mut limit = getrlimit(Resource::Stack);
        let wanted = megabytes.saturating_mul(BYTES_PER_MB).min(limit.maximum.unwrap_or(u64::MAX));
        limit.current = limit.current.map(|bytes| bytes.max(wanted));
        let _ = setrlimit(Resource::Stack, limit);
    }
    #[cfg(not(unix))]
    let _ = megabytes;
}

fn temporary_failure(error: &io::Error) -> Failure {
    let folder = escaped_path(&std::env::temp_dir());
    Failure::usage(format_args!(
        "cannot make a temporary file in {folder}: {error}; set TMPDIR to a folder that can be written"
    ))
}
