//! Lets a test binary be the command line that it tests: it starts itself with a variable set.

use std::io::{Seek, Write};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use pretty_assertions::assert_eq;

const AS_PROGRAM: &str = "PROBLEM_CLI_TEST_AS_PROGRAM";

pub(crate) fn main(program: fn() -> ExitCode, name: &str, test: fn()) -> ExitCode {
    if std::env::var_os(AS_PROGRAM).is_some() {
        return program();
    }
    let trial = Trial::test(name, move || {
        test();
        Ok(())
    });
    libtest_mimic::run(&Arguments::from_args(), vec![trial]).exit_code()
}

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(args).env(AS_PROGRAM, "1").env("NO_COLOR", "1");
    command
}

pub(crate) fn run(args: &[&str], input: &str) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let output = command(args).stdin(stdin).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
pub(crate) fn assert_prints(args: &[&str], input: &str, expected: &str) {
    let run = run(args, input);
    assert_eq!((run.status, run.stdout.as_str()), (0, expected), "{}", run.stderr);
}

#[track_caller]
pub(crate) fn assert_fails(args: &[&str], input: &str, status: i32, message: &str) {
    let run = run(args, input);
    assert_eq!(run.status, status, "{}", run.stderr);
    assert!(run.stderr.contains(message), "{}", run.stderr);
}
