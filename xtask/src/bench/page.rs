//! The size of the page, and its speed in Chromium. `crates/web/bench/measure.ts` takes the times.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use xshell::cmd;

use super::measure;
use super::table::{print_ratio, verdict};
use crate::toolchain::Toolchain;
use crate::web::{self, node};
use crate::workspace::Problem;

/// The side of the all-on board that is proven both natively and in the page.
const SIDE: &str = "65";
const ROUNDS: usize = 9;

/// Prints a table, and returns the number of missed targets.
pub(super) fn measure(toolchain: &Toolchain, problems: &[Problem]) -> Result<usize> {
    let found = web::check_tools(toolchain).and_then(|()| node::find_chromium("chromium".as_ref()));
    let chromium = match found {
        Ok(chromium) => chromium,
        Err(error) => {
            println!("\nThe group `page` is skipped: {error:#}");
            return Ok(0);
        }
    };
    let built = web::build(toolchain)?;
    let shell = node::shell()?;
    let html = shell.read_binary_file(&built.page)?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&html)?;

    let bundle = node::esbuild(&shell, "bench/measure.ts", &built.parts);
    let script =
        bundle.args(["--format=esm", "--platform=node", "--external:playwright-core"]).read()?;
    let page = &built.page;
    let run = cmd!(shell, "node --input-type=module - {chromium} {page} {SIDE}").stdin(script);
    let times: Value = serde_json::from_str(&run.read()?)?;
    let seconds = |value: &Value| value.as_f64().context("a time is missing");
    let lights_out = problems.iter().find(|problem| problem.name == "lights-out");
    let native = native_seconds(&lights_out.context("no such problem")?.binary, page)?;

    println!("\npage\n\n| Work | Figure | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|");
    let mut missed = 0;
    for (work, bytes, most) in
        [("size", html.len(), 2000), ("size, gzipped", packed.finish()?.len(), 1000)]
    {
        let is_met = bytes <= most * 1000;
        println!(
            "| {work} | {} KB | | | {} |",
            bytes / 1000,
            verdict(vec![format!("≤ {most} KB")], is_met)
        );
        missed += usize::from(!is_met);
    }
    let frame = ("frame", seconds(&times["frame"])?);
    for tap in times["taps"].as_array().context("the taps are missing")? {
        let work = format!("from a tap to the plan, {0}×{0}", tap["side"]);
        missed += print_ratio(&work, seconds(&tap["seconds"])?, frame, 1.0);
    }
    let work = format!("{SIDE}×{SIDE} all-on, proven");
    missed += print_ratio(&work, seconds(&times["proof"])?, ("native", native), 4.0);
    let work = "the longest that an action blocks, 100×100";
    missed += print_ratio(work, seconds(&times["block"])?, frame, 12.0);
    Ok(missed)
}

/// The median time on one thread. The program gets the file `input`, but does not read it.
fn native_seconds(binary: &Path, input: &Path) -> Result<f64> {
    let mut command = Command::new(binary);
    command.args(["--threads=1", "--fill=on", "--shape", SIDE]);
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        times.push(measure::once(&mut command, input, Stdio::null())?.seconds);
    }
    Ok(measure::median(times))
}
