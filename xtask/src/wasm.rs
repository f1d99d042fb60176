//! `cargo xtask wasm`: the libraries, built for WebAssembly and run under Node.js.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::{run, workspace};

const TARGET: &str = "wasm32-unknown-unknown";

/// The checks take seconds. A search that ignores its time limit would never end.
const LIMIT: Duration = Duration::from_secs(120);

/// Calls the module's `main`. It gets no imports, so the libraries must not need any.
const RUN: &str = "const bytes = fs.readFileSync(process.argv[1]);
Error.stackTraceLimit = Infinity;
process.exitCode = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.main(0, 0);";

/// The options of `wasm`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Build with the cargo and rustc in this folder, if the usual ones lack the target
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

/// Runs the verb.
pub fn main(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    // In a folder of its own, another toolchain can't replace what the usual one has built.
    let folder = workspace::target_folder()?.join("wasm");
    if let Some(toolchain) = &args.toolchain {
        let mut paths = vec![std::path::absolute(toolchain)?];
        paths.extend(std::env::split_paths(&shell.var("PATH")?));
        shell.set_var("PATH", std::env::join_paths(paths)?);
    }
    cmd!(shell, "cargo build --quiet --locked --manifest-path xtask/wasm/Cargo.toml")
        .args(["--target", TARGET, "--target-dir"])
        .arg(&folder)
        .run()?;

    let module = folder.join(TARGET).join("debug/hanten-wasm-check.wasm");
    let ran = run::within(LIMIT, Command::new("node").args(["--eval", RUN]).arg(module))
        .context("running the module under Node.js")?;
    ensure!(ran.status.success(), "a check in xtask/wasm failed\n{}", ran.transcript());
    println!("The libraries solve, check and explain on {TARGET}.");
    Ok(())
}
