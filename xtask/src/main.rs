//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;
use xtask::{bench, browser, dist, python, records, verify, wasm, web};

/// Hanten's development tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every solver on its cases, and compare with the expected outputs and the snapshots
    Verify(verify::Args),
    /// Build the page and the JavaScript package into target/web
    Web(web::Args),
    /// Test the page and the replays in headless Chromium, and the package under Node.js
    Browser(browser::Args),
    /// Build the libraries for WebAssembly, and run them under Node.js
    Wasm(wasm::Args),
    /// Build the Python package's wheel into target/dist
    Wheel(python::Args),
    /// Lint and test the Python package, installed into a fresh environment
    Python(python::Args),
    /// Measure speed and memory against the targets
    Bench(bench::Args),
    /// Compute the fewest presses for the all-on square boards
    Records(records::Args),
    /// Pack the binaries, man pages, completions and the page into target/dist
    Dist(dist::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Verify(args) => verify::main(args),
        Task::Web(args) => web::main(&args),
        Task::Browser(args) => browser::main(&args),
        Task::Wasm(args) => wasm::main(&args),
        Task::Wheel(args) => python::wheel(&args),
        Task::Python(args) => python::test(&args),
        Task::Bench(args) => bench::main(&args),
        Task::Records(args) => records::main(&args),
        Task::Dist(args) => dist::main(&args),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
