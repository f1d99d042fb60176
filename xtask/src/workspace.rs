//! Finding the problems in the workspace, and building them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use xshell::{Shell, cmd};

/// A problem's crate, built for release.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of the crate, of its binary and of its folder in `testdata`.
    pub name: String,
    /// The binary.
    pub binary: PathBuf,
}

/// The top of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// A shell at the top of the workspace.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// What `cargo metadata` says of the workspace's own packages.
pub fn metadata() -> Result<Value> {
    let shell = shell()?;
    Ok(serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1 --no-deps").read()?)?)
}

/// The problems' names: every package under `crates` that has a binary.
fn names() -> Result<Vec<String>> {
    let is_problem = |package: &&Value| {
        let path = Path::new(package["manifest_path"].as_str().unwrap_or_default());
        let mut targets = package["targets"].as_array().into_iter().flatten();
        path.starts_with(root().join("crates")) && targets.any(|target| target["kind"][0] == "bin")
    };
    let metadata = metadata()?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    Ok(packages
        .iter()
        .filter(is_problem)
        .filter_map(|package| package["name"].as_str())
        .map(String::from)
        .sorted()
        .collect())
}

/// Builds the problem called `only`, or all of them.
pub fn build(only: Option<&str>) -> Result<Vec<Problem>> {
    let mut names = names()?;
    if let Some(only) = only {
        ensure!(
            names.iter().any(|name| name == only),
            "no problem is called `{only}`; there are {}",
            names.join(", ")
        );
        names = vec![only.into()];
    }
    let built = build_targets(&names.iter().map(|name| format!("--package={name}")).collect_vec())?;
    let find = |name: String| {
        built.iter().find(|built| built.name == name).cloned().context("a binary was not built")
    };
    names.into_iter().map(find).collect()
}

/// Builds one problem.
pub fn binary(name: &str) -> Result<PathBuf> {
    Ok(build(Some(name))?.remove(0).binary)
}

/// Builds one of xtask's examples.
pub fn example(name: &str) -> Result<PathBuf> {
    Ok(build_targets(&["--package=xtask".into(), format!("--example={name}")])?.remove(0).binary)
}

/// Runs `cargo build --release` with `selection`, and returns the programs that it made.
fn build_targets(selection: &[String]) -> Result<Vec<Problem>> {
    let shell = shell()?;
    let build = cmd!(
        shell,
        "cargo build --quiet --release --message-format=json-render-diagnostics {selection...}"
    );
    let program = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some(Problem {
            name: message["target"]["name"].as_str()?.into(),
            binary: message["executable"].as_str()?.into(),
        })
    };
    Ok(build.read()?.lines().filter_map(program).collect())
}
