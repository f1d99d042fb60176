//! The languages that compile to a binary: C, C++ and Rust.

use std::ffi::OsString;
use std::path::Path;

use super::compiler::{Compiled, broken, compile, no_main, tool, write};
use crate::failure::{Failure, tell};
use crate::program::NoProgram;

/// What the linkers of Linux, macOS and MinGW say if there is no `main`.
const MISSING_MAIN: [&str; 3] =
    ["reference to `main'", "\"_main\", referenced", "reference to `WinMain"];

/// What Clang says of the headers that only GCC's library has, and that we can't replace.
const MISSING_GCC_HEADER: [&str; 2] =
    ["fatal error: 'ext/pb_ds/", "fatal error: 'bits/extc++.h' file not found"];

/// On Windows, the size of the stack is fixed when a program is linked. This is 256 MB.
const GCC_LINKING: &str = if cfg!(windows) { "-lm -Wl,--stack=268435456" } else { "-lm" };

pub(super) struct Compiler {
    program: &'static str,
    /// Warnings are turned off, because they could push the errors out of sight.
    options: &'static str,
    /// The options that must follow the source file.
    linking: &'static str,
    /// The versions of the language, in the order in which they are tried. An old solution may use
    /// what a later version removed, such as `gets`, and an old compiler lacks the later versions.
    standards: &'static [&'static str],
    /// Headers for a compiler that lacks them, each as its name and its text.
    spare_headers: &'static [(&'static str, &'static str)],
    /// The name and the text of a program that does nothing.
    empty_program: (&'static str, &'static str),
}

pub(super) const C: Compiler = Compiler {
    // Not every MinGW has a `cc`.
    program: if cfg!(windows) { "gcc" } else { "cc" },
    options: "-O2 -w -DONLINE_JUDGE",
    linking: GCC_LINKING,
    // The first is the compiler's own default.
    standards: &["", "-std=gnu99", "-std=gnu89"],
    spare_headers: &[],
    empty_program: ("empty.c", "int main(void) { return 0; }"),
};

pub(super) const CPP: Compiler = Compiler {
    program: "c++",
    options: "-O2 -w -DONLINE_JUDGE",
    linking: GCC_LINKING,
    standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++11"],
    spare_headers: &[("bits/stdc++.h", include_str!("stdc++.h"))],
    empty_program: ("empty.cpp", "#include <cstdio>\nint main() {}"),
};

pub(super) const RUST: Compiler = Compiler {
    program: "rustc",
    options: "-O -A warnings --crate-name solution",
    linking: "",
    standards: &["--edition=2021"],
    spare_headers: &[],
    empty_program: ("empty.rs", "fn main() {}"),
};

impl Compiler {
    /// Builds `source` in `folder`, and returns the command that runs it.
    pub(super) fn build(&self, source: &Path, folder: &Path) -> Result<Vec<OsString>, NoProgram> {
        let binary = folder.join("solution").with_extension(std::env::consts::EXE_EXTENSION);
        let headers = folder.join("include");
        for (name, text) in self.spare_headers {
            write(&headers, name, text)?;
        }
        let compile_as = |standard: &str, file: &Path| -> Result<Compiled, Failure> {
            let mut compiler = tool(self.program, &format!("{} {standard}", self.options));
            if !self.spare_headers.is_empty() {
                // This folder is searched last, so the compiler's own header wins.
                compiler.arg("-idirafter").arg(&headers);
            }
            compile(compiler.arg(file).arg("-o").arg(&binary).args(self.linking.split_whitespace()))
        };

        let mut refusals = Vec::new();
        for standard in self.standards {
            let Err(messages) = compile_as(standard, source)? else {
                if !refusals.is_empty() {
                    tell(format_args!(
                        "note: `{}` builds this file only as an older version of the language, with {standard}",
                        self.program
                    ));
                }
                return Ok(vec![binary.into()]);
            };
            if MISSING_MAIN.iter().any(|phrase| messages.contains(phrase)) {
                return Err(no_main());
            }
            if MISSING_GCC_HEADER.iter().any(|phrase| messages.contains(phrase)) {
                return Err(needs_gcc(&messages).into());
            }
            refusals.push((standard, messages));
        }

        // The messages that count are those for the first version that this compiler knows.
        let empty_program = write(folder, self.empty_program.0, self.empty_program.1)?;
        let mut complaint = String::new();
        for (standard, messages) in refusals {
            match compile_as(standard, &empty_program)? {
                Ok(()) => return Err(NoProgram::CompileError(messages)),
                Err(messages) => complaint = messages,
            }
        }
        Err(broken(self.program, &complaint).into())
    }
}

fn needs_gcc(messages: &str) -> Failure {
    Failure::usage(format_args!(
        "this file needs GCC's own library, which `c++` lacks here; build it with GCC and put its \
         command after `--`\n{messages}"
    ))
}
