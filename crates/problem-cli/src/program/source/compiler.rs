//! Running a compiler, and reporting what it says.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use grid_core::text::{escaped, plural};
use itertools::Itertools;

use crate::failure::Failure;
use crate::program::{NoProgram, temporary_failure};

/// The first lines of a compiler's messages that are shown. Later errors often follow from the first.
const MESSAGE_LINES: usize = 40;

/// The compiler's messages, if it refused the source.
pub(super) type Compiled = Result<(), String>;

pub(super) fn tool(program: &str, options: &str) -> Command {
    let mut command = Command::new(program);
    command.args(options.split_whitespace()).stdin(Stdio::null());
    command
}

/// Runs `compiler`. It is a failure if that can't be started, or if a signal ends it.
pub(super) fn compile(compiler: &mut Command) -> Result<Compiled, Failure> {
    let output = compiler.output();
    let program = compiler.get_program().display();
    let output =
        output.map_err(|error| missing(format_args!("cannot run `{program}`: {error}")))?;
    if output.status.success() {
        return Ok(Ok(()));
    }
    if output.status.code().is_none() {
        return Err(Failure::usage(format_args!("`{program}` was ended by {}", output.status)));
    }
    let messages = String::from_utf8_lossy(&output.stderr).replace('\t', "    ");
    let mut shown = messages.lines().take(MESSAGE_LINES).map(escaped).join("\n");
    let left_out = messages.lines().skip(MESSAGE_LINES).count();
    if left_out > 0 {
        shown += &format!("\n... and {}", plural(left_out, "more line"));
    }
    Ok(Err(shown))
}

/// Writes the file `name` below `folder`, and returns its path.
pub(super) fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf, Failure> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(&path, text))
        .map_err(|error| temporary_failure(&error))?;
    Ok(path)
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
