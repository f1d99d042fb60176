//! Building a source file, with the options that judges use.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use grid_core::text::{escaped, plural};
use itertools::Itertools;

use super::{NoProgram, temporary_failure};
use crate::failure::Failure;
use crate::streams::escaped_path;

/// The first lines of a compiler's messages that are shown. Later errors often follow from the first.
const MESSAGE_LINES: usize = 40;

const NO_MAIN: &str = "It has no `main`, so nothing would read the input. A TopCoder class needs a \
                       driver: see \"TopCoder classes\" in docs/stress.md.";

/// What the linkers of Linux, macOS and MinGW say if there is no `main`.
const MISSING_MAIN: [&str; 3] =
    ["reference to `main'", "\"_main\", referenced", "reference to `WinMain"];

/// A compiled Java class with a `main` holds its name and its type, each after its length.
const JAVA_MAIN: [&[u8]; 2] = [b"\0\x04main", b"\0\x16([Ljava/lang/String;)V"];

/// The lines of Python that only define something start with one of these.
const PYTHON_DEFINITIONS: [&str; 8] = ["class ", "def ", "import ", "from ", "@", "#", " ", "\t"];
/// A program in Python has one of these words, to read its input or to write its output.
const PYTHON_IO: [&str; 5] = ["input", "stdin", "print", "stdout", "write"];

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
    let binary = folder.join("solution").with_extension(std::env::consts::EXE_EXTENSION);
    // Warnings are turned off, because they could push the errors out of sight.
    let mut compiler = match language {
        Language::C => tool("cc", "-O2 -w -DONLINE_JUDGE"),
        Language::Cpp => tool("c++", "-O2 -w -DONLINE_JUDGE -std=gnu++20"),
        Language::Rust => tool("rustc", "-O -A warnings --edition 2021 --crate-name solution"),
        Language::Java => return build_java(source, &bytes, folder),
        Language::Python => return check_python(source, &String::from_utf8_lossy(&bytes), folder),
    };
    compiler.arg(source).arg("-o").arg(&binary);
    if let Language::C = language {
        compiler.arg("-lm");
    }
    compile(&mut compiler)?;
    Ok(vec![binary.into()])
}

fn tool(program: &str, options: &str) -> Command {
    let mut command = Command::new(program);
    command.args(options.split(' ')).stdin(Stdio::null());
    command
}

fn compile(compiler: &mut Command) -> Result<(), NoProgram> {
    let output = compiler.output().map_err(|error| {
        let program = compiler.get_program().display();
        Failure::usage(format_args!(
            "cannot run `{program}`: {error}; install it, or build the file yourself and put its command after `--`"
        ))
    })?;
    if output.status.success() {
        return Ok(());
    }
    let messages = String::from_utf8_lossy(&output.stderr).replace('\t', "    ");
    if MISSING_MAIN.iter().any(|phrase| messages.contains(phrase)) {
        return Err(NoProgram::CompileError(NO_MAIN.into()));
    }
    let mut shown = messages.lines().take(MESSAGE_LINES).map(escaped).join("\n");
    let left_out = messages.lines().skip(MESSAGE_LINES).count();
    if left_out > 0 {
        shown += &format!("\n... and {}", plural(left_out, "more line"));
    }
    Err(NoProgram::CompileError(shown))
}

fn check_python(source: &Path, text: &str, folder: &Path) -> Result<Vec<OsString>, NoProgram> {
    compile(tool("python3", "-m py_compile").arg(source).env("PYTHONPYCACHEPREFIX", folder))?;
    let lines = || text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
    let defines = |line: &str| PYTHON_DEFINITIONS.iter().any(|start| line.starts_with(start));
    let has_io = PYTHON_IO.iter().any(|word| text.contains(word));
    if lines().any(|line| line.starts_with("class ")) && (lines().all(defines) || !has_io) {
        return Err(NoProgram::CompileError(NO_MAIN.into()));
    }
    Ok(vec!["python3".into(), "-B".into(), source.into()])
}

fn build_java(source: &Path, bytes: &[u8], folder: &Path) -> Result<Vec<OsString>, NoProgram> {
    let javac = |file: &Path| {
        compile(
            tool("javac", "-nowarn -encoding UTF-8 -J-Duser.language=en -d").args([folder, file]),
        )
    };
    let mut file = source.to_path_buf();
    let mut compiled = javac(&file);
    // The file must have the name of its public class, which judges want to be Main.
    if let Err(NoProgram::CompileError(messages)) = &compiled
        && let Some(name) = wanted_file_name(messages)
    {
        file = folder.join(name);
        fs::write(&file, bytes).map_err(|error| temporary_failure(&error))?;
        compiled = javac(&file);
    }
    if let Err(NoProgram::CompileError(messages)) = &mut compiled {
        *messages = messages.replace(&escaped_path(&file), &escaped_path(source));
    }
    compiled?;

    let classes = classes_with_main(folder).map_err(|error| temporary_failure(&error))?;
    let preferred = [file.file_stem(), Some("Main".as_ref())];
    let class = classes
        .iter()
        .min_by_key(|class| (preferred.map(|name| name != class.file_stem()), *class));
    let class = class.ok_or(NoProgram::CompileError(NO_MAIN.into()))?.with_extension("");
    let class =
        class.strip_prefix(folder).unwrap_or(&class).iter().map(|part| part.display()).join(".");
    // The heap starts small, so that the resident set shows what the program needs.
    let options = ["java", "-XX:+UseSerialGC", "-Xms8m", "-Xss64m", "-cp"].map(OsString::from);
    Ok([&options[..], &[folder.into(), class.into()]].concat())
}

/// The name that `javac` asks for, if the file is not named after its public class.
fn wanted_file_name(messages: &str) -> Option<&OsStr> {
    let (_, rest) = messages.split_once("should be declared in a file named ")?;
    Path::new(rest.lines().next()?).file_name()
}

/// The class files in or below `folder` that have a `main`.
fn classes_with_main(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            classes.extend(classes_with_main(&path)?);
        } else {
            let bytes = fs::read(&path)?;
            if JAVA_MAIN
                .iter()
                .all(|piece| bytes.windows(piece.len()).any(|window| window == *piece))
            {
                classes.push(path);
            }
        }
    }
    Ok(classes)
}
