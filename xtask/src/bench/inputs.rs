//! The benchmark's inputs, and the checks of their answers.

use std::io::Write;

use anyhow::Result;
use grid_core::random::Random;
use grid_core::text::{Layout, write_grid};
use grid_core::{BitGrid, Bits};

/// Writes an input of this kind, a piece at a time.
pub(super) fn write(out: &mut dyn Write, problem: &str, kind: &str, size: &str) -> Result<()> {
    let (rows, cols) = size.split_once('x').unwrap_or((size, size));
    let (rows, cols): (usize, usize) = (rows.parse()?, cols.parse()?);
    let mut random = Random::new(0);
    match problem {
        "boxes-and-candies" => {
            write!(out, "{rows} 1000000000")?;
            for index in 0..rows {
                write!(
                    out,
                    "{}{}",
                    if index == 0 { '\n' } else { ' ' },
                    random.between(100_000_000, 999_999_999)
                )?;
            }
        }
        "face-the-right-way" => {
            writeln!(out, "{rows}")?;
            write_grid(
                out,
                &BitGrid::from_bits(rows, 1, cows(kind, rows, &mut random)),
                Layout { symbols: *b"FB", spaced: false },
            )?;
        }
        "block-the-block-puzzle" => {
            for row in 0..rows {
                let mut line = vec![b'.'; cols];
                if row == 0 {
                    line[(cols - 1) / 3 * 3] = b'b';
                }
                if row == (rows - 1) / 3 * 3 {
                    line[0] = b'$';
                }
                out.write_all(&line)?;
                writeln!(out)?;
            }
        }
        _ if kind != "random" => {
            let presses = random.grid(rows, cols);
            let odd = |cells: &mut dyn Iterator<Item = (usize, usize)>| {
                cells.filter(|&(r, c)| presses.get(r, c)).count() % 2 == 1
            };
            let board = match (problem, kind) {
                (_, "all-on") => BitGrid::from_fn(rows, cols, |_, _| true),
                ("fliptile", _) => grid_core::plus::toggled_by(&presses),
                _ => BitGrid::from_fn(rows, cols, |row, col| {
                    odd(&mut (0..rows).map(|r| (r, col)).chain((0..cols).map(|c| (row, c))))
                        == presses.get(row, col)
                }),
            };
            grid_core::text::write_sized_grid(out, &board)?;
        }
        _ => {
            writeln!(out, "{rows} {cols}")?;
            (0..rows).try_for_each(|_| write_grid(out, &random.grid(1, cols), Layout::SPACED))?;
        }
    }
    Ok(())
}

fn cows(kind: &str, n: usize, random: &mut Random) -> Bits {
    let times = |row: Bits, width: usize| {
        let mut product = Bits::zeros(width);
        product.push_words(row.words(), row.len());
        product ^= &row;
        product
    };
    let mut row: Bits = match kind {
        "random" => random.bits(n),
        "all-backward" => (0..n).map(|_| true).collect(),
        "alternating" => (0..n).map(|i| i % 2 == 0).collect(),
        "one-defect" => (0..n).map(|i| (i % 2 == 0) != (i == n / 3)).collect(),
        "single-backward" => (0..n).map(|i| i == n / 2).collect(),
        "planted" => times(random.bits(n - 999), 1000)
            .iter()
            .scan(false, |sum, bit| {
                *sum ^= bit;
                Some(*sum)
            })
            .collect(),
        _ => {
            let widest = (2 * n).isqrt();
            (widest / 4..widest).fold((0..widest).map(|_| true).collect(), times)
        }
    };
    row.resize(n);
    row
}

/// Checks an answer by the puzzle's rules, or against the textbook method.
pub(super) fn check(
    problem: &crate::workspace::Problem,
    input: &std::path::Path,
    output: &std::path::Path,
) -> Result<()> {
    use grid_core::text::{Scanner, read_sized_grid};
    use std::fs::{File, read};
    use std::io::Read;
    let right = match problem.name.as_str() {
        "fliptile" => {
            let board = Scanner::decode(File::open(input)?, read_sized_grid)?;
            let size = format!("{} {}\n", board.rows(), board.cols());
            let plan =
                Scanner::decode(size.as_bytes().chain(File::open(output)?), read_sized_grid)?;
            grid_core::plus::toggled_by(&plan) == board
        }
        name => {
            let mut command = std::process::Command::new(&problem.binary);
            let mut answer = read(output)?;
            if name == "face-the-right-way" {
                let text = String::from_utf8(answer)?;
                let (width, turns) = text.split_once(' ').unwrap_or_default();
                command.args(["--k", width]);
                answer = turns.into();
            }
            let textbook = command.args(["--method", "textbook"]).arg(input).output()?;
            textbook.stdout == answer || (textbook.status.code() == Some(2) && answer == b"2\n")
        }
    };
    anyhow::ensure!(right, "the answer is wrong");
    Ok(())
}
