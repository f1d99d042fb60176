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
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;

use super::{NoProgram, temporary_failure};
use crate::failure::Failure;
use crate::streams::escaped_path;
use compiler::Workbench;
use native::{CheckedBuild, Compiler};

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

    fn native_compiler(self) -> Option<&'static Compiler> {
        match self {
            Self::C => Some(&native::C),
            Self::Cpp => Some(&native::CPP),
            Self::Rust => Some(&native::RUST),
            Self::Java | Self::Python => None,
        }
    }
}

/// A source file that has been built.
pub(super) struct SourceFile {
    pub(super) path: PathBuf,
    pub(super) language: Language,
    pub(super) text: String,
    /// The option for the version of the language that it was built as.
    standard: &'static str,
    /// Where it was built. That is removed with this.
    folder: TempDir,
    checked: OnceLock<Result<CheckedBuild, String>>,
}

impl SourceFile {
    /// Builds the file at `path`, and also returns the command that runs it.
    pub(super) fn build(
        path: &Path,
        interrupted: &AtomicBool,
    ) -> Result<(Self, Vec<OsString>), NoProgram> {
        let name = escaped_path(path);
        let folder = tempfile::tempdir().map_err(|error| temporary_failure(&error))?;
        let Some(language) = Language::of(path) else {
            return Err(NoProgram::Failure(Failure::usage(format_args!(
                "{name} does not end in .c, .cpp, .rs, .java or .py; to run it as a command, put `--` before it"
            ))));
        };
        let bytes = fs::read(path).map_err(|error| Failure::in_input(&name, &error.into()))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let bench = Workbench { folder: folder.path(), interrupted };
        let source = &as_argument(path);
        let (command, standard) = match (language.native_compiler(), language) {
            (Some(compiler), _) => {
                let (binary, standard) = compiler.build(source, &bench)?;
                (vec![binary.into()], standard)
            }
            (None, Language::Java) => (java::build(source, &bytes, &bench)?, ""),
            (None, _) => (python::check(source, &text, &bench)?, ""),
        };
        let checked = OnceLock::new();
        Ok((Self { path: path.into(), language, text, standard, folder, checked }, command))
    }

    /// The build with checks, or a sentence on why it failed. Java and Python need none.
    pub(super) fn checked(
        &self,
        interrupted: &AtomicBool,
    ) -> Option<&Result<CheckedBuild, String>> {
        let compiler = self.language.native_compiler()?;
        let bench = Workbench { folder: self.folder.path(), interrupted };
        let build = || compiler.build_checked(&as_argument(&self.path), self.standard, &bench);
        Some(self.checked.get_or_init(build))
    }
}

/// A compiler must not take the name for an option.
fn as_argument(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}
