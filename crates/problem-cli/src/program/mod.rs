//! The program under test: building it, running it within limits, and judging one run.

mod descendants;
mod diagnosis;
mod fault;
pub(crate) mod meter;
mod process;
mod source;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use crate::failure::Failure;
use crate::shell;
use crate::streams::escaped_path;
pub(crate) use diagnosis::Diagnosis;
pub(crate) use fault::{Fault, Judged};
pub(crate) use meter::Allowance;
pub(crate) use process::{Ending, Run};
use source::{Language, SourceFile};

/// For judges, and so here, a megabyte of memory is 2²⁰ bytes.
pub(crate) const BYTES_PER_MB: u64 = 1 << 20;

/// What to say if a command was typed without `--`.
pub(crate) const STRAY_WORDS: &str = "give one source file, or `--` and then a command";

/// A program as the user names it.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Source(&'a Path),
    /// It has at least one word.
    Command(&'a [OsString]),
}

pub(crate) struct Program {
    command: Vec<OsString>,
    pub(crate) allowance: Allowance,
    source: Option<SourceFile>,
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
    /// Builds the program, if it needs that. After a signal, the error is of no interest.
    pub(crate) fn new(
        given: Given,
        allowance: Allowance,
        interrupted: &AtomicBool,
    ) -> Result<Self, NoProgram> {
        match given {
            Given::Command(words) => Ok(Self { command: words.into(), allowance, source: None }),
            Given::Source(path) => {
                let (source, command) = SourceFile::build(path, interrupted)?;
                Ok(Self { command, allowance, source: Some(source) })
            }
        }
    }

    /// Runs the program once on `input`.
    pub(crate) fn run(&self, input: &[u8], interrupted: &AtomicBool) -> Result<Run, Failure> {
        let mut command = Command::new(&self.command[0]);
        meter::run(command.args(&self.command[1..]), input, self.allowance, interrupted)?
            .map_err(|error| self.start_failure(&error))
    }

    fn start_failure(&self, error: &io::Error) -> Failure {
        let path = Path::new(&self.command[0]);
        let name = path.to_string_lossy();
        let mut advice = String::new();
        if path.is_file() && is_source(path) {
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

/// Whether the name ends as that of a file which we can build.
pub(crate) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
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
