//! Without its `cli` feature, a problem crate depends on nothing that only a program needs.

use pretty_assertions::assert_eq;
use xshell::cmd;
use xtask::workspace;

use crate::common::PROBLEMS;

/// The crates through which the binaries use command lines, processes, signals and terminals.
const PROGRAM_CRATES: [&str; 8] = [
    "anstream",
    "clap",
    "clap_builder",
    "console",
    "indicatif",
    "problem-cli",
    "process-wrap",
    "signal-hook",
];

/// Which of [`PROGRAM_CRATES`] `package` depends on, directly or not.
fn program_crates(package: &str, options: &[&str]) -> Vec<&'static str> {
    let shell = workspace::shell().unwrap();
    let tree = cmd!(shell, "cargo tree --edges=no-dev --prefix=none -p {package} {options...}");
    let tree = tree.read().unwrap();
    let is_listed = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    PROGRAM_CRATES.into_iter().filter(is_listed).collect()
}

#[test]
fn only_the_cli_feature_adds_the_crates_of_a_program() {
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        assert_eq!(program_crates(name, &["--no-default-features"]), [""; 0], "{name}");
        assert_eq!(program_crates(name, &[]), PROGRAM_CRATES, "{name}");
    }
}
