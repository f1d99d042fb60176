//! Building a source file, with the options that judges use.
//!
//! Only a fault in the source is a compile error. If the compiler also fails on a program that is
//! known to be right, something is missing on this machine, and the message says that.

mod compiler;
mod java;
mod native;
mod python;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::NoProgram;
use crate::failure::Failure;
use crate::streams::escaped_path;

#[derive(Clone, Copy)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "C" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }
}

/// Builds `source` in `folder`, and returns the command that runs it.
pub(super) fn build(source: &Path, folder: &Path) -> Result<Vec<OsString>, NoProgram> {
    let name = escaped_path(source);
    let Some(language) = Language::of(source) else {
        return Err(NoProgram::Failure(Failure::usage(format_args!(
            "{name} does not end in .c, .cpp, .rs, .java or .py; to run it as a command, put `--` before it"
        ))));
    };
    let bytes = fs::read(source).map_err(|error| Failure::in_input(&name, &error.into()))?;
    // A compiler must not take the name for an option.
    let source = &Path::new(".").join(source);
    match language {
        Language::C => native::C.build(source, folder),
        Language::Cpp => native::CPP.build(source, folder),
        Language::Rust => native::RUST.build(source, folder),
        Language::Java => java::build(source, &bytes, folder),
        Language::Python => python::check(source, &String::from_utf8_lossy(&bytes), folder),
    }
}
