//! `cargo xtask wasm`: the libraries, built for WebAssembly and run under Node.js.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::run;
use crate::toolchain::{self, TARGET, Toolchain};

/// The checks take seconds. A search that ignores its time limit would never end.
const LIMIT: Duration = Duration::from_secs(120);

/// Calls the module's `main`. It gets no imports, so the libraries must not need any.
const RUN: &str = "const bytes = fs.readFileSync(process.argv[1]);
Error.stackTraceLimit = Infinity;
process.exitCode = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.main(0, 0);";

/// The options of `wasm`.
#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    toolchain: Toolchain,
}

/// Runs the verb.
pub fn main(args: &Args) -> Result<()> {
    let shell = args.toolchain.shell()?;
    cmd!(shell, "cargo build --quiet --locked --manifest-path xtask/wasm/Cargo.toml")
        .args(["--target", TARGET])
        .run()?;

    let module = toolchain::built_folder()?.join("debug/hanten-wasm-check.wasm");
    let ran = run::within(LIMIT, Command::new("node").args(["--eval", RUN]).arg(module))
        .context("running the module under Node.js")?;
    ensure!(ran.status.success(), "a check in xtask/wasm failed\n{}", ran.transcript());
    println!("The libraries solve, check and explain on {TARGET}.");
    Ok(())
}
