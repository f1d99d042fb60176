//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;
use xtask::{bench, browser, dist, records, verify, wasm};

/// Hanten's development tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every solver on its cases, and compare with the expected outputs and the snapshots
    Verify(verify::Args),
    /// Step through the pages of `explain --html` in headless Chromium
    Browser(browser::Args),
    /// Build the libraries for WebAssembly, and run them under Node.js
    Wasm(wasm::Args),
    /// Measure speed and memory against the targets
    Bench(bench::Args),
    /// Compute the fewest presses for the all-on square boards
    Records(records::Args),
    /// Pack the binaries, man pages and completions into target/dist
    Dist,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Verify(args) => verify::main(args),
        Task::Browser(args) => browser::main(&args),
        Task::Wasm(args) => wasm::main(&args),
        Task::Bench(args) => bench::main(&args),
        Task::Records(args) => records::main(&args),
        Task::Dist => dist::main(),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
