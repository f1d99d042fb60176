//! The Rust toolchain that builds for WebAssembly.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace;

/// The target for browsers and Node.js.
pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// The option that chooses it.
#[derive(clap::Args, Debug)]
pub struct Toolchain {
    /// Build for WebAssembly with the cargo and rustc in this folder, if the usual ones can't
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

impl Toolchain {
    /// A shell in the top folder of the workspace, whose cargo can build for [`TARGET`].
    pub(crate) fn shell(&self) -> Result<Shell> {
        let shell = workspace::shell()?;
        if let Some(toolchain) = &self.toolchain {
            ensure!(toolchain.is_dir(), "there is no folder {}", toolchain.display());
            let mut paths = vec![std::path::absolute(toolchain)?];
            paths.extend(std::env::split_paths(&shell.var("PATH")?));
            shell.set_var("PATH", std::env::join_paths(paths)?);
        }
        // In a folder of its own, another toolchain can't replace what the usual one has built.
        shell.set_var("CARGO_TARGET_DIR", workspace::target_folder()?.join("wasm"));
        let libraries = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
        ensure!(
            Path::new(&libraries).is_dir(),
            "Rust lacks the target {TARGET}. Add it with\n    rustup target add {TARGET}\n\
             or, without rustup, run\n    \
             micromamba create -p DIR -c conda-forge rust=1.96 rust-std-{TARGET}=1.96\n\
             and pass `--toolchain DIR/bin`"
        );
        Ok(shell)
    }
}

/// The folder in which a toolchain's shell builds for [`TARGET`].
pub(crate) fn built_folder() -> Result<PathBuf> {
    Ok(workspace::target_folder()?.join("wasm").join(TARGET))
}
