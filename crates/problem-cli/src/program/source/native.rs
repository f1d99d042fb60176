//! The languages that compile to a binary: C, C++ and Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::compiler::{Compiled, Workbench, broken, no_main, tool};
use crate::failure::{Failure, tell};
use crate::program::{Ending, NoProgram};
use crate::streams::escaped_path;

/// What the linkers of Linux, macOS and MinGW say if there is no `main`.
const MISSING_MAIN: [&str; 3] =
    ["reference to `main'", "\"_main\", referenced", "reference to `WinMain"];

/// What Clang says of the headers that only GCC's library has, and that we can't replace.
const MISSING_GCC_HEADER: [&str; 2] =
    ["fatal error: 'ext/pb_ds/", "fatal error: 'bits/extc++.h' file not found"];

/// On Windows, the size of the stack is fixed when a program is linked. This is 256 MB.
const GCC_LINKING: &str = if cfg!(windows) { "-lm -Wl,--stack=268435456" } else { "-lm" };

/// Options that make a program stop at a fault which it would otherwise run past.
struct Checks {
    name: &'static str,
    options: &'static str,
}

/// The address sanitizer reserves terabytes of address space, so it fails under `ulimit -v`.
const SANITIZERS: [Checks; 2] = [
    Checks {
        name: "the address and undefined-behaviour sanitizers",
        options: "-g -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all -fsanitize=address,undefined",
    },
    Checks {
        name: "the undefined-behaviour sanitizer (the address sanitizer does not work here)",
        options: "-g -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all -fsanitize=undefined",
    },
];

/// The environment in which a checked build gives a stack trace for each fault, and none for a leak.
const CHECKED_ENVIRONMENT: [(&str, &str); 3] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:allow_addr2line=1:verify_asan_link_order=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1:allow_addr2line=1"),
    ("RUST_BACKTRACE", "1"),
];

/// A program that was built again, with checks and without optimisation.
pub(in crate::program) struct CheckedBuild {
    /// The checks, as a sentence names them.
    pub(in crate::program) checks: &'static str,
    binary: PathBuf,
}

impl CheckedBuild {
    pub(in crate::program) fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.envs(CHECKED_ENVIRONMENT);
        command
    }
}

pub(super) struct Compiler {
    program: &'static str,
    optimising: &'static str,
    /// The first of these that works on this machine is used.
    checks: &'static [Checks],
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
    optimising: "-O2",
    checks: &SANITIZERS,
    options: "-w -DONLINE_JUDGE",
    linking: GCC_LINKING,
    // The first is the compiler's own default.
    standards: &["", "-std=gnu99", "-std=gnu89"],
    spare_headers: &[],
    empty_program: ("empty.c", "int main(void) { return 0; }"),
};

pub(super) const CPP: Compiler = Compiler {
    program: "c++",
    optimising: "-O2",
    checks: &SANITIZERS,
    options: "-w -DONLINE_JUDGE",
    linking: GCC_LINKING,
    standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++11"],
    spare_headers: &[("bits/stdc++.h", include_str!("stdc++.h"))],
    empty_program: ("empty.cpp", "#include <cstdio>\nint main() {}"),
};

pub(super) const RUST: Compiler = Compiler {
    program: "rustc",
    optimising: "-O",
    checks: &[Checks { name: "overflow checks", options: "-g -C overflow-checks" }],
    options: "-A warnings --crate-name solution",
    linking: "",
    standards: &["--edition=2021"],
    spare_headers: &[],
    empty_program: ("empty.rs", "fn main() {}"),
};

impl Compiler {
    /// Builds `source`. Returns the binary, and the version of the language that it took.
    pub(super) fn build(
        &self,
        source: &Path,
        bench: &Workbench,
    ) -> Result<(PathBuf, &'static str), NoProgram> {
        let binary = binary_in(bench, "solution");
        for (name, text) in self.spare_headers {
            bench.write(&format!("include/{name}"), text)?;
        }
        let compile_as = |standard: &str, file: &Path| {
            self.compile(file, &format!("{} {standard}", self.optimising), &binary, bench)
        };

        let mut refusals = Vec::new();
        for standard in self.standards {
            let Err(messages) = compile_as(standard, source)? else {
                if !refusals.is_empty() {
                    tell(format_args!(
                        "note: `{}` builds {} only as an older version of the language, with {standard}",
                        self.program,
                        escaped_path(source.strip_prefix(".").unwrap_or(source))
                    ));
                }
                return Ok((binary, standard));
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
        let empty_program = bench.write(self.empty_program.0, self.empty_program.1)?;
        let mut complaint = String::new();
        for (standard, messages) in refusals {
            match compile_as(standard, &empty_program)? {
                Ok(()) => return Err(NoProgram::CompileError(messages)),
                Err(messages) => complaint = messages,
            }
        }
        Err(broken(self.program, &complaint).into())
    }

    /// Builds `source` again with checks, or says in a sentence why that can't be done.
    pub(super) fn build_checked(
        &self,
        source: &Path,
        standard: &str,
        bench: &Workbench,
    ) -> Result<CheckedBuild, String> {
        for checks in self.checks {
            let build = CheckedBuild { checks: checks.name, binary: binary_in(bench, "checked") };
            let options = format!("{} {standard}", checks.options);
            let builds = |file: &Path| {
                matches!(self.compile(file, &options, &build.binary, bench), Ok(Ok(())))
            };
            let runs = || matches!(bench.run(&mut build.command()), Ok(Ok(run)) if run.ending == Ending::Finished);
            let empty_program = bench.write(self.empty_program.0, self.empty_program.1);
            if !empty_program.is_ok_and(|file| builds(&file) && runs()) {
                continue;
            }
            if !builds(source) {
                return Err(format!(
                    "`{}` cannot build this file with {}.",
                    self.program, checks.name
                ));
            }
            return Ok(build);
        }
        Err(format!(
            "`{}` has no sanitizers that work here, so it cannot look for a bad index or an overflow.",
            self.program
        ))
    }

    fn compile(
        &self,
        file: &Path,
        options: &str,
        binary: &Path,
        bench: &Workbench,
    ) -> Result<Compiled, NoProgram> {
        let mut compiler = tool(self.program, &format!("{} {options}", self.options));
        if !self.spare_headers.is_empty() {
            // This folder is searched last, so the compiler's own header wins.
            compiler.arg("-idirafter").arg(bench.folder.join("include"));
        }
        bench
            .compile(compiler.arg(file).arg("-o").arg(binary).args(self.linking.split_whitespace()))
    }
}

fn binary_in(bench: &Workbench, name: &str) -> PathBuf {
    bench.folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

fn needs_gcc(messages: &str) -> Failure {
    Failure::usage(format_args!(
        "this file needs GCC's own library, which `c++` lacks here; build it with GCC and put its \
         command after `--`\n{messages}"
    ))
}
