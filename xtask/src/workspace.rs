//! Finding the problems in the workspace, and building them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use xshell::{Shell, cmd};

/// A problem whose binary has been built.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of the crate, of its binary and of its folder in `testdata`.
    pub name: String,
    /// The binary.
    pub binary: PathBuf,
}

/// How a program is built.
#[derive(Clone, Copy, Debug)]
pub enum Profile {
    /// As `cargo test --workspace` builds it, with overflow checks.
    Test,
    /// As `cargo install` builds it.
    Release,
}

/// The top folder of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// A shell in the top folder of the workspace.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// The output of `cargo metadata` for the workspace's own packages.
fn metadata() -> Result<Value> {
    let shell = shell()?;
    Ok(serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1 --no-deps").read()?)?)
}

/// The folder that cargo builds in.
pub fn target_folder() -> Result<PathBuf> {
    Ok(metadata()?["target_directory"].as_str().context("cargo named no target folder")?.into())
}

/// The problems' names: every package under `crates` that has a binary.
fn names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for package in metadata()?["packages"].as_array().context("cargo listed no packages")? {
        let manifest = Path::new(package["manifest_path"].as_str().context("no manifest")?);
        let targets = package["targets"].as_array().context("no targets")?;
        let has_binary = targets.iter().any(|target| target["kind"][0] == "bin");
        if has_binary && manifest.starts_with(root().join("crates")) {
            names.push(package["name"].as_str().context("no name")?.to_string());
        }
    }
    names.sort();
    Ok(names)
}

/// Builds the problem called `only`, or all of them.
pub fn build(profile: Profile, only: Option<&str>) -> Result<Vec<Problem>> {
    let mut names = names()?;
    if let Some(only) = only {
        ensure!(
            names.iter().any(|name| name == only),
            "no problem is called `{only}`; there are {}",
            names.join(", ")
        );
        names = vec![only.into()];
    }
    let packages = names.iter().map(|name| format!("--package={name}")).collect_vec();
    let mut programs = build_programs(profile, &packages)?;
    let mut problems = Vec::new();
    for name in names {
        let binary = programs.remove(&name).with_context(|| format!("{name} was not built"))?;
        problems.push(Problem { name, binary });
    }
    Ok(problems)
}

/// Builds one of the programs in `xtask/examples`.
pub fn example(profile: Profile, name: &str) -> Result<PathBuf> {
    let selection = ["--package=xtask-examples".into(), format!("--example={name}")];
    let mut programs = build_programs(profile, &selection)?;
    programs.remove(name).with_context(|| format!("{name} was not built"))
}

/// Builds at least the programs in `selection`, and returns their paths by name.
fn build_programs(profile: Profile, selection: &[String]) -> Result<HashMap<String, PathBuf>> {
    let shell = shell()?;
    let build = cmd!(shell, "cargo build --quiet --message-format=json-render-diagnostics");
    let build = match profile {
        // Cargo chooses the features of a dependency from all the selected packages, and
        // `--examples` adds their dev-dependencies. So these are the features that
        // `cargo test --workspace` uses, and nothing is compiled a second time.
        Profile::Test => build.args(["--profile=test", "--workspace", "--bins", "--examples"]),
        Profile::Release => build.arg("--release").args(selection),
    };
    let mut programs = HashMap::new();
    for line in build.read()?.lines() {
        let message: Value = serde_json::from_str(line)?;
        if let Some(path) = message["executable"].as_str() {
            let name = message["target"]["name"].as_str().context("a program has no name")?;
            programs.insert(name.into(), path.into());
        }
    }
    Ok(programs)
}
