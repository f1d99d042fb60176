//! Contest solutions as people write them, each with a switch for the mistakes that people make.
//! They share no code with the solvers, and `stress` and the test sets are tested on them.
//!
//! `solutions PROBLEM [MISTAKE]` reads standard input. Without a mistake it is right. With one that
//! starts with `slow`, it is right too, but takes as many steps as that method would.

mod block;
mod boxes;
mod cows;
mod tiles;
mod wood;

use std::io;
use std::time::Duration;

use itertools::Itertools;

/// A slow solution gives up after this long, in case nothing stops it.
const PATIENCE: Duration = Duration::from_secs(30);

fn main() -> io::Result<()> {
    let args = std::env::args().collect_vec();
    let solve = match args[1].as_str() {
        "afforestation" => wood::solve,
        "block-the-block-puzzle" => block::solve,
        "boxes-and-candies" => boxes::solve,
        "face-the-right-way" => cows::solve,
        "fliptile" => tiles::solve,
        other => panic!("no problem is called {other}"),
    };
    let mistake = args.get(2).map_or("", String::as_str);
    if mistake.starts_with("slow") {
        std::thread::spawn(|| {
            std::thread::sleep(PATIENCE);
            std::process::exit(1);
        });
    }
    let input = io::read_to_string(io::stdin())?;
    let words = input.split_ascii_whitespace().collect_vec();
    println!("{}", solve(&words, mistake));
    Ok(())
}

/// Reads `ROWS COLS` and the grid.
fn read_grid(words: &[&str], mistake: &str) -> Vec<Vec<bool>> {
    let cols = words[if mistake == "rows-and-columns-swapped" { 0 } else { 1 }].parse().unwrap();
    words[2..].chunks(cols).map(|row| row.iter().map(|&word| word == "1").collect()).collect()
}

fn grid_text(grid: &[Vec<bool>]) -> String {
    grid.iter().map(|row| row.iter().map(|&cell| if cell { "1" } else { "0" }).join(" ")).join("\n")
}
