//! Large sparse puzzles, side by side with specialised decoders. `decoders.py` takes the times.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use xshell::cmd;

use super::jobs::{Input, Job};
use super::measure::{can_import, geometric_mean};
use super::table::{figure, print_ratio};
use crate::workspace;

/// The modules of the other decoders.
const PEERS: [&str; 4] = ["pymatching", "mwpf", "tesseract_decoder", "highspy"];

/// The most that our time may be, divided by a peer's: on each toric code, on each colour code, and
/// on the colour codes in the geometric mean.
const MOST_OF_PYMATCHING: f64 = 10.0;
const MOST_OF_HIGHS: f64 = 0.1;
const MOST_OF_MWPF: f64 = 1.0;

/// What one decoder made of one puzzle.
struct Decoded {
    seconds: f64,
    /// `None` if it found no plan.
    count: Option<u64>,
    is_proven: bool,
}

/// Times our `Decoder`, which `ours` can import, and each peer that `python` can import. Prints two
/// tables, and returns the number of missed targets.
pub(super) fn compare(ours: &Path, python: &Path, limit: f64, jobs: &[&Job]) -> Result<usize> {
    let mut decoders = vec![("hanten", ours)];
    for peer in PEERS {
        if can_import(python, peer) {
            decoders.push((peer, python));
        }
    }
    let titles = decoders.iter().map(|decoder| decoder.0).join(" | ");
    println!("\ndecoders\n\n| Puzzle | {titles} |\n|---|{}", "--:|".repeat(decoders.len()));

    // Each has a puzzle's name, a peer, our seconds and the peer's.
    let mut races = Vec::new();
    for job in jobs {
        let (path, fewest) = match &job.input {
            Input::Listed { path, fewest } => (path, *fewest),
            Input::Open { path, .. } => (path, None),
            _ => continue,
        };
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let mut our_seconds = 0.0;
        print!("| {name} |");
        for &(decoder, python) in &decoders {
            if decoder == "pymatching" && !is_matching(path)? {
                print!(" |");
                continue;
            }
            let Decoded { seconds, count, is_proven } = decode(python, decoder, limit, path)
                .with_context(|| format!("{decoder} on {name}"))?;
            let is_wrong = is_proven && fewest.is_some() && count != fewest;
            ensure!(!is_wrong, "{decoder} proves {count:?}, but {name} is listed with {fewest:?}");
            let doubt = if is_proven { "" } else { ", unproven" };
            let plan = count.map_or("no plan".into(), |count| format!("{count}{doubt}"));
            print!(" {} s: {plan} |", figure(seconds));
            if decoder == "hanten" {
                our_seconds = if is_proven { seconds } else { f64::INFINITY };
            } else if fewest.is_some() {
                races.push((name.clone(), decoder, our_seconds, seconds));
            }
        }
        println!();
    }
    Ok(print_targets(&races))
}

/// Returns the number of missed targets.
fn print_targets(races: &[(String, &str, f64, f64)]) -> usize {
    println!("\n| Work | Time | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|");
    let mut missed = 0;
    let (mut ours_beside_mwpf, mut mwpf) = (Vec::new(), Vec::new());
    for &(ref name, peer, ours, theirs) in races {
        match (peer, name.starts_with("colour")) {
            ("pymatching", _) => {
                missed += print_ratio(name, ours, (peer, theirs), MOST_OF_PYMATCHING);
            }
            ("highspy", true) => missed += print_ratio(name, ours, (peer, theirs), MOST_OF_HIGHS),
            ("mwpf", true) => {
                ours_beside_mwpf.push(ours);
                mwpf.push(theirs);
            }
            _ => {}
        }
    }
    if !mwpf.is_empty() {
        let (ours, theirs) = (geometric_mean(&ours_beside_mwpf), geometric_mean(&mwpf));
        missed += print_ratio("colour codes, geometric mean", ours, ("mwpf", theirs), MOST_OF_MWPF);
    }
    missed
}

/// Whether no button in the file has more than two lights.
fn is_matching(puzzle: &Path) -> Result<bool> {
    Ok(std::fs::read_to_string(puzzle)?.split('(').all(|button| button.matches(',').count() < 2))
}

fn decode(python: &Path, decoder: &str, limit: f64, puzzle: &Path) -> Result<Decoded> {
    let script = workspace::root().join("xtask/src/bench/decoders.py");
    let (shell, limit) = (xshell::Shell::new()?, limit.to_string());
    let command = cmd!(shell, "{python} {script} {decoder} --time-limit {limit}");
    let answer: Value = serde_json::from_str(&command.stdin(std::fs::read(puzzle)?).read()?)?;
    Ok(Decoded {
        seconds: answer["seconds"].as_f64().context("it gave no time")?,
        count: answer["count"].as_u64(),
        is_proven: answer["proven"] == true,
    })
}
