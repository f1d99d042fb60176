//! `cargo xtask records`: the fewest presses for the all-on square boards.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::iproduct;
use serde_json::Value;
use xshell::cmd;

use crate::workspace::{self, Profile};

/// Side 123 is much slower if its lists must fit the default limit.
const MEGABYTES: &str = "8000";

/// The options of `records`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// The first side
    #[arg(long, value_name = "N", default_value_t = 1)]
    from: usize,
    /// The last side
    #[arg(long, value_name = "N", default_value_t = 130)]
    to: usize,
    /// The time limit for each board
    #[arg(long, value_name = "SECS", default_value_t = 3600)]
    time_limit: u64,
}

/// Prints n, the nullity and the count, one line for each board. It fails on a count that is not proven.
pub fn main(args: &Args) -> Result<()> {
    let fliptile = workspace::build(Profile::Release, Some("fliptile"))?.remove(0).binary;
    println!("# n nullity presses");
    for side in args.from..=args.to {
        let (nullity, count) =
            record(&fliptile, side, args.time_limit).with_context(|| format!("{side}x{side}"))?;
        println!("{side} {nullity} {count}");
    }
    Ok(())
}

/// The nullity and the proven count of one board, whose plan is replayed cell by cell.
pub fn record(fliptile: &Path, side: usize, time_limit: u64) -> Result<(u64, u64)> {
    let shell = workspace::shell()?;
    let time_limit = time_limit.to_string();
    let board = format!("{side} {side}\n{}", ("1".repeat(side) + "\n").repeat(side));
    let answer: Value = serde_json::from_str(
        &cmd!(shell, "{fliptile} --json --time-limit {time_limit} --memory-limit {MEGABYTES}")
            .stdin(board)
            .read()?,
    )?;
    ensure!(answer["optimal"] == true, "the count is not proven");

    let rows: Vec<String> = serde_json::from_value(answer["presses"].clone())?;
    let pressed = |&(row, col): &(usize, usize)| {
        rows.get(row).and_then(|row| row.as_bytes().get(col)) == Some(&b'1')
    };
    let turns_off = |(r, c): (usize, usize)| {
        let around =
            [(r, c), (r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
        around.into_iter().filter(pressed).count() % 2 == 1
    };
    ensure!(iproduct!(0..side, 0..side).all(turns_off), "the plan leaves a light on");
    let count = iproduct!(0..side, 0..side).filter(pressed).count() as u64;
    ensure!(answer["count"] == count, "the count differs from the plan");
    Ok((answer["nullity"].as_u64().context("no nullity")?, count))
}
