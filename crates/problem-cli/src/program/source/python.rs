//! Finding Python, and checking a source file's syntax.

use std::ffi::OsString;
use std::path::Path;

use super::compiler::{Workbench, missing, no_main, tool};
use crate::program::NoProgram;

/// The usual names of Python. On Windows, the first two may be stubs that only point to the Store.
const INTERPRETERS: [&str; 3] = ["python3", "python", "py"];

/// The lines that only define something start with one of these.
const DEFINITIONS: [&str; 8] = ["class ", "def ", "import ", "from ", "@", "#", " ", "\t"];
/// A program has one of these words, to read its input or to write its output.
const IO_WORDS: [&str; 5] = ["input", "stdin", "print", "stdout", "write"];

/// Checks `source`, which holds `text`, and returns the command that runs it.
pub(super) fn check(
    source: &Path,
    text: &str,
    bench: &Workbench,
) -> Result<Vec<OsString>, NoProgram> {
    let python =
        INTERPRETERS.into_iter().find(|name| is_python_3(name, bench)).ok_or_else(|| {
            missing(format_args!("found no Python 3 under the names {}", INTERPRETERS.join(", ")))
        })?;
    bench
        .compile(
            tool(python, "-m py_compile").arg(source).env("PYTHONPYCACHEPREFIX", bench.folder),
        )?
        .map_err(NoProgram::CompileError)?;
    let lines = || text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
    let defines = |line: &str| DEFINITIONS.iter().any(|start| line.starts_with(start));
    let has_io = IO_WORDS.iter().any(|word| text.contains(word));
    if lines().any(|line| line.starts_with("class ")) && (lines().all(defines) || !has_io) {
        return Err(no_main());
    }
    Ok(vec![python.into(), "-B".into(), source.into()])
}

fn is_python_3(program: &str, bench: &Workbench) -> bool {
    let run = bench.run(tool(program, "-c").arg("import sys; print(sys.version_info[0])"));
    matches!(run, Ok(Ok(run)) if run.stdout.trim_ascii() == b"3")
}
