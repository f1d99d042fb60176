//! Running a compiler, and reporting what it says.

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grid_core::text::{escaped, plural};
use itertools::Itertools;

use crate::failure::Failure;
use crate::program::{Allowance, Ending, NoProgram, Run, meter, temporary_failure};

/// The first lines of a compiler's messages that are shown. Later errors often follow from the first.
const MESSAGE_LINES: usize = 40;

/// A source file can keep a compiler busy for ever, and make it take all the memory.
const COMPILER_SECONDS: u64 = 90;
const COMPILER_MEGABYTES: u64 = 2048;

/// The compiler's messages, if it refused the source.
pub(super) type Compiled = Result<(), String>;

pub(super) fn tool(program: &str, options: &str) -> Command {
    let mut command = Command::new(program);
    command.args(options.split_whitespace());
    command
}

/// The folder in which one source file is built, and the flag that stops the work.
pub(super) struct Workbench<'a> {
    pub(super) folder: &'a Path,
    pub(super) interrupted: &'a AtomicBool,
}

impl Workbench<'_> {
    /// Runs a tool with no input. The inner error says why it could not be started.
    pub(super) fn run(&self, tool: &mut Command) -> Result<io::Result<Run>, Failure> {
        let time = Duration::from_secs(COMPILER_SECONDS);
        let allowance = Allowance { time, megabytes: Some(COMPILER_MEGABYTES) };
        // A compiler that is killed leaves its temporary files.
        meter::run(tool.env("TMPDIR", self.folder), b"", allowance, self.interrupted)
    }

    /// Runs `compiler`. The outer error means that another try would not help.
    pub(super) fn compile(&self, compiler: &mut Command) -> Result<Compiled, NoProgram> {
        let run = self.run(compiler)?;
        let program = compiler.get_program().display();
        let run = run.map_err(|error| missing(format_args!("cannot run `{program}`: {error}")))?;
        let too_much = |what: String| {
            Err(NoProgram::CompileError(format!("`{program}` needs {what} for this file.")))
        };
        match &run.ending {
            Ending::Finished => Ok(Ok(())),
            Ending::Crashed(status) if status.starts_with("signal") => {
                Err(Failure::usage(format_args!("`{program}` was ended by {status}")).into())
            }
            Ending::Crashed(_) | Ending::TooMuchOutput => Ok(Err(first_messages(&run.stderr))),
            Ending::TimedOut => too_much(format!("more than {COMPILER_SECONDS} s")),
            Ending::TooMuchMemory => too_much(format!("more than {COMPILER_MEGABYTES} MB")),
            Ending::Interrupted => Err(Failure::usage("the build was interrupted").into()),
        }
    }

    /// Writes the file `name` below the folder, and returns its path.
    pub(super) fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf, Failure> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| temporary_failure(&error))?;
        Ok(path)
    }
}

fn first_messages(stderr: &[u8]) -> String {
    let messages = String::from_utf8_lossy(stderr).replace('\t', "    ");
    let mut shown = messages.lines().take(MESSAGE_LINES).map(escaped).join("\n");
    let left_out = messages.lines().skip(MESSAGE_LINES).count();
    if left_out > 0 {
        shown += &format!("\n... and {}", plural(left_out, "more line"));
    }
    shown
}

/// A tool is not installed.
pub(super) fn missing(what: impl Display) -> Failure {
    Failure::usage(format_args!(
        "{what}; install it, or build the file yourself and put its command after `--`"
    ))
}

/// `program` refused an empty program with these messages. On macOS, for example, `c++` and `javac`
/// are only stubs until the real ones are installed.
pub(super) fn broken(program: &str, messages: &str) -> Failure {
    Failure::usage(format_args!(
        "`{program}` cannot build even an empty program, so it is not fully installed. It says:\n{messages}"
    ))
}

pub(super) fn no_main() -> NoProgram {
    NoProgram::CompileError(
        "It has no `main`, so nothing would read the input. A TopCoder class needs a driver: see \
         \"TopCoder classes\" in docs/stress.md."
            .into(),
    )
}
