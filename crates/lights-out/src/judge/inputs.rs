//! Making inputs, writing them, and making them smaller.

use std::io::{self, Write};
use std::sync::Arc;

use grid_core::random::Random;
use grid_core::{BitGrid, DigitGrid, Error, memory, plus, require};
use itertools::Itertools;
use problem_cli::flips::{edits, few_ones, sides, tied_board, unsolvable_board};
use problem_cli::{Generate, Kind, Size, cuts};

use crate::cli::Options;
use crate::model::Model;
use crate::puzzle::Wiring;
use crate::{Goal, Picture, Puzzle};

type Made = Result<Vec<Puzzle>, Error>;

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let mut kinds = vec![
            Kind::new(
                "planted",
                "random presses away from the goal, so it can be solved",
                |options, random, size| planted(blank(options, size)?, random, false),
            ),
            Kind::new(
                "random",
                "each cell at random; often unsolvable",
                |options, random, size| Ok(vec![scrambled(blank(options, size)?, random)]),
            ),
            Kind::new(
                "few-presses",
                "up to three presses, so the first plan found is far from the fewest",
                |options, random, size| planted(blank(options, size)?, random, true),
            ),
            Kind::new(
                "ties",
                "two plans of one length, on a plain board whose size allows that",
                |options, random, size| plain(blank(options, size)?, random, tied_board),
            ),
            Kind::new(
                "unsolvable",
                "IMPOSSIBLE, on a plain board whose size allows that",
                |options, random, size| plain(blank(options, size)?, random, unsolvable_board),
            ),
            Kind::new(
                "missing-cells",
                "planted, with a tenth of the cells missing",
                |options: &Options, random, size| {
                    let (rows, cols) = size.sides();
                    options.rules.check_size(rows, cols, true)?;
                    let board = Picture::from_fn(rows, cols, |row, col| {
                        (row + col == 0 || !random.chance(10)).then_some(0)
                    });
                    planted(
                        Puzzle::new(board, Wiring::Stencil, options.rules.clone())?,
                        random,
                        false,
                    )
                },
            )
            .not_for_stress(),
            Kind::new(
                "buttons",
                "a planted list of H buttons, each on a random half of W lights",
                |options: &Options, random, size| {
                    let (buttons, lights) = size.sides();
                    require!(
                        buttons.max(lights) <= Puzzle::MAX_BUTTONS,
                        "the size is past the limit of {}",
                        Puzzle::MAX_BUTTONS
                    );
                    memory::ensure(8 * buttons * lights)?;
                    let wiring = Wiring::List(Arc::new(
                        (0..buttons).map(|_| random.bits(lights).ones().collect()).collect(),
                    ));
                    planted(
                        Puzzle::new(BitGrid::new(1, lights).into(), wiring, options.rules.clone())?,
                        random,
                        false,
                    )
                },
            )
            .not_for_stress(),
        ];
        let pack =
            Kind::new("pack", "N random boards of 5x5", |options: &Options, random, size| {
                let (count, blank) = (size.count(100_000_000)?, blank(options, Size::square(5))?);
                memory::ensure(200 * count)?;
                Ok((0..count).map(|_| scrambled(blank.clone(), random)).collect())
            });
        kinds.extend(self.batch.then_some(pack.not_for_stress()));
        kinds
    }

    fn cells(puzzles: &Vec<Puzzle>) -> usize {
        puzzles.iter().map(|puzzle| puzzle.board.len()).sum()
    }

    fn smaller(puzzles: &Vec<Puzzle>) -> impl Iterator<Item = Vec<Puzzle>> {
        let fewer =
            cuts(puzzles.len(), 1).map(|cut| [&puzzles[..cut.start], &puzzles[cut.end..]].concat());
        let Puzzle { board, wiring, rules } = &puzzles[0];
        let edited = edits(board.size(), 1, |row, col| board.digit(row, col) > Some(0)).filter_map(
            move |edit| {
                let cell = |row, col| {
                    let (row, col) = edit.source(row, col);
                    if edit.cleared == Some((row, col)) { Some(0) } else { board.digit(row, col) }
                };
                let first = Puzzle::new(
                    Picture::from_fn(edit.size.0, edit.size.1, cell),
                    wiring.clone(),
                    rules.clone(),
                )
                .ok()?;
                Some([&[first], &puzzles[1..]].concat())
            },
        );
        fewer.chain(edited)
    }
}

/// A puzzle of this size, or of the goal board's shape if there is one.
fn blank(options: &Options, size: Size) -> Result<Puzzle, Error> {
    let board = match &options.rules.goal {
        Goal::Board(goal) => goal.clone(),
        _ => sides(size).map(|(rows, cols)| BitGrid::new(rows, cols).into())?,
    };
    Puzzle::new(board, Wiring::Stencil, options.rules.clone())
}

fn scrambled(puzzle: Puzzle, random: &mut Random) -> Puzzle {
    let board = match puzzle.plain_board() {
        Some(board) => random.grid(board.rows(), board.cols()).into(),
        None => puzzle.board.with_digits(|_| random.below(puzzle.rules.states.into()) as u8),
    };
    Puzzle { board, ..puzzle }
}

/// The plain puzzle that differs from its goal by `change`, or a random one if it is not plain.
fn plain(
    puzzle: Puzzle,
    random: &mut Random,
    change: impl Fn(&mut Random, (usize, usize)) -> BitGrid,
) -> Made {
    if puzzle.plain_board().is_none() {
        return Ok(vec![scrambled(puzzle, random)]);
    }
    let change = change(random, puzzle.board.size());
    let board = match puzzle.rules.goal {
        Goal::State(0) => change,
        _ => BitGrid::from_fn(change.rows(), change.cols(), |row, col| {
            change.get(row, col) != (puzzle.goal_state(row * change.cols() + col) == 1)
        }),
    };
    Ok(vec![Puzzle { board: board.into(), ..puzzle }])
}

fn planted(puzzle: Puzzle, random: &mut Random, is_near: bool) -> Made {
    if puzzle.plain_board().is_some() {
        return plain(puzzle, random, |random, size| {
            plus::toggled_by(&if is_near {
                few_ones(random, size)
            } else {
                random.grid(size.0, size.1)
            })
        });
    }
    let model = Model::new(&puzzle)?;
    let few = few_ones(random, (1, model.reach.len()));
    // One press short of a full cycle takes one more to undo.
    let times = |button| {
        if is_near {
            u8::from(few.get(0, button)) * (model.states - 1)
        } else {
            random.below(model.states.into()) as u8
        }
    };
    let board = model.played(
        &puzzle.board.with_digits(|cell| puzzle.goal_state(cell)),
        (0..model.reach.len()).map(times),
    );
    Ok(vec![Puzzle { board, ..puzzle }])
}

/// Writes a picture or a button list, with the rules' symbols.
pub(super) fn write(puzzle: &Puzzle, is_one_line: bool, out: &mut dyn Write) -> io::Result<()> {
    let Puzzle { board, wiring, rules } = puzzle;
    if *wiring == Wiring::Stencil && rules.symbols.is_none() && !is_one_line {
        return board.write(out);
    }
    let symbol = |state: u8| {
        rules
            .symbols
            .as_ref()
            .map_or(char::from(b'0' + state), |symbols| symbols[usize::from(state)])
    };
    let row = |row| {
        (0..board.size().1).map(|col| board.digit(row, col).map_or('_', symbol)).collect::<String>()
    };
    let rows = (0..board.size().0).map(row).format(if is_one_line { "/" } else { "\n" });
    match wiring {
        Wiring::Stencil => writeln!(out, "{rows}"),
        Wiring::List(buttons) => writeln!(
            out,
            "[{rows}] {}",
            buttons.iter().map(|button| format!("({})", button.iter().format(","))).format(" ")
        ),
        Wiring::Matrix(buttons) => {
            let (height, width) = board.size();
            let matrix = buttons.iter().flat_map(|button| {
                (0..board.len()).map(|cell| button.binary_search(&cell).is_ok())
            });
            writeln!(
                out,
                "{width}x{height}:{},{}",
                hexadecimal(matrix),
                hexadecimal(board.cells().map(|cell| cell == Some(1)))
            )
        }
    }
}

fn hexadecimal(bits: impl Iterator<Item = bool>) -> String {
    let nibbles = bits.chunks(4);
    nibbles
        .into_iter()
        .map(|nibble| {
            format!(
                "{:x}",
                nibble.zip([8, 4, 2, 1]).map(|(bit, value)| u8::from(bit) * value).sum::<u8>()
            )
        })
        .collect()
}
