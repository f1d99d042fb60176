//! `cargo xtask wheel` and `cargo xtask python`: building the Python package, and testing it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xshell::cmd;

use crate::workspace;

/// The options of both verbs.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// A Python of version 3.10 or later
    #[arg(long, value_name = "PATH", default_value = if cfg!(windows) { "python" } else { "python3" })]
    python: PathBuf,
}

/// Builds the wheel into `target/dist`.
pub fn wheel(Args { python }: &Args) -> Result<()> {
    let (shell, folder) = (workspace::shell()?, workspace::target_folder()?.join("dist"));
    Ok(cmd!(shell, "{python} -m pip wheel --no-deps --wheel-dir {folder} .").run()?)
}

/// Lints and tests the package, as it is installed into a fresh environment.
pub fn test(args: &Args) -> Result<()> {
    let (_folder, python) = install(&args.python, "wheel-test")?;
    let shell = workspace::shell()?;
    cmd!(shell, "{python} -m pip install -q -r crates/python/requirements.txt").run()?;
    cmd!(shell, "{python} -m ruff format --check .").run()?;
    cmd!(shell, "{python} -m ruff check .").run()?;
    cmd!(
        shell,
        "{python} -m mypy crates/python/python crates/python/backend crates/python/bench.py"
    )
    .run()?;
    cmd!(shell, "{python} -m mypy.stubtest --mypy-config-file pyproject.toml hanten").run()?;
    Ok(cmd!(shell, "{python} -m pytest -q").run()?)
}

/// Builds the wheel with a `profile` of cargo, and installs it into a new environment. Returns the
/// folder that holds that, and its Python.
pub(crate) fn install(python: &Path, profile: &str) -> Result<(TempDir, PathBuf)> {
    let (shell, folder) = (workspace::shell()?, tempfile::tempdir()?);
    let place = folder.path();
    cmd!(shell, "{python} -m venv {place}").quiet().run()?;
    let python = place.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    shell.set_var("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    cmd!(shell, "{python} -m pip install -q --config-settings profile={profile} .")
        .quiet()
        .run()
        .context("the wheel could not be built")?;
    Ok((folder, python))
}
