//! Making inputs, and making them smaller.

use std::sync::Arc;

use grid_core::random::Random;
use grid_core::{BitGrid, DigitGrid, Error, memory, plus, require};
use itertools::{Itertools, iproduct};
use problem_kit::flips::{edits, few_ones, sides, tied_board, unsolvable_board};
use problem_kit::{Generator, Shape, Size, Sizes};

use crate::geometry::Geometry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::{Goal, Rules};

/// The share of the cells that the `missing-cells` generator leaves out.
const MISSING_PERCENT: usize = 10;
/// A random counter has a number below this.
const COUNTER_BOUND: usize = 100;
/// A walk away from the goal tries this many presses for each button, or in all if it stays near.
const WALK_PER_BUTTON: usize = 20;
const NEAR_PRESSES: usize = 3;

impl Puzzle {
    /// The sizes for a stress test. There is no judge to set them.
    pub fn judge_sizes() -> Sizes {
        Sizes { shape: Shape::Rectangle, sides: 1..=10, step: 1, usual: 5 }
    }

    /// The generators of puzzles under given rules. The first is the default.
    pub fn generators() -> Vec<Generator<Rules, Self>> {
        vec![
            Generator::new(
                "planted",
                "random presses away from the goal, so it can be solved",
                |rules, random, size| planted(blank(rules, size, random)?, random, false),
            ),
            Generator::new(
                "random",
                "each cell at random; often unsolvable",
                |rules, random, size| Ok(scrambled(blank(rules, size, random)?, random)),
            ),
            Generator::new(
                "few-presses",
                "up to three presses, so the first plan found is far from the fewest",
                |rules, random, size| planted(blank(rules, size, random)?, random, true),
            ),
            Generator::new(
                "ties",
                "two plans of one length, on a plain board whose size allows that",
                |rules, random, size| Ok(plain(blank(rules, size, random)?, random, tied_board)),
            ),
            Generator::new(
                "unsolvable",
                "IMPOSSIBLE, on a plain board whose size allows that",
                |rules, random, size| {
                    Ok(plain(blank(rules, size, random)?, random, unsolvable_board))
                },
            ),
            Generator::new(
                "missing-cells",
                "planted, with a tenth of the cells missing",
                with_gaps,
            )
            .not_for_stress(),
            Generator::new(
                "buttons",
                "a planted list of H buttons, each on a random half of W lights",
                button_list,
            )
            .not_for_stress(),
        ]
    }

    /// Smaller or simpler puzzles, the largest changes first: rows or columns are cut out, or one
    /// cell is turned off.
    pub fn smaller(&self) -> impl Iterator<Item = Self> + '_ {
        let Self { board, geometry, rules, .. } = self;
        let edits = edits(board.size(), 1, |row, col| board.digit(row, col) > Some(0));
        edits.filter_map(move |edit| {
            let cell = |row, col| {
                let (row, col) = edit.source(row, col);
                if edit.cleared == Some((row, col)) { Some(0) } else { board.number(row, col) }
            };
            let cells = iproduct!(0..edit.size.0, 0..edit.size.1).map(|(row, col)| cell(row, col));
            let board = Picture::from_numbers(edit.size, &cells.collect_vec());
            Self::new(board, geometry.clone(), rules.clone()).ok()
        })
    }
}

/// A puzzle of this size, or of the shape of the graph or the goal board if there is one. Counters get a
/// random list.
pub(crate) fn blank(rules: &Rules, size: Size, random: &mut Random) -> Result<Puzzle, Error> {
    if rules.counters {
        return random_list(rules, random, size);
    }
    let size = rules.notation.shape.map_or(size, |(rows, cols)| Size::rectangle(rows, cols));
    let board = match &rules.goal {
        Goal::Board(goal) => goal.clone(),
        _ => sides(size).and_then(|(rows, cols)| rules.blank_board(rows, cols))?,
    };
    Puzzle::from_picture(board, rules.clone())
}

pub(crate) fn scrambled(puzzle: Puzzle, random: &mut Random) -> Puzzle {
    let board = match puzzle.plain_board() {
        Some(board) => random.grid(board.rows(), board.cols()).into(),
        None => {
            let sizes = puzzle.sizes();
            let bound = |cell: usize| {
                if puzzle.rules.counters { COUNTER_BOUND } else { sizes[cell] as usize }
            };
            puzzle.board.with_numbers(|cell| random.below(bound(cell)) as u32)
        }
    };
    Puzzle { board, ..puzzle }
}

fn with_gaps(rules: &Rules, random: &mut Random, size: Size) -> Result<Puzzle, Error> {
    let (rows, cols) = rules.notation.shape.unwrap_or(size.sides());
    rules.check_size(rows, cols, true)?;
    let full = rules.blank_board(rows, cols)?;
    let board = Picture::from_fn(full.size().0, full.size().1, |row, col| {
        let state = full.digit(row, col)?;
        if row + col > 0 && random.chance(MISSING_PERCENT) { None } else { Some(state) }
    });
    planted(Puzzle::from_picture(board, rules.clone())?, random, false)
}

fn button_list(rules: &Rules, random: &mut Random, size: Size) -> Result<Puzzle, Error> {
    planted(random_list(rules, random, size)?, random, false)
}

fn random_list(rules: &Rules, random: &mut Random, size: Size) -> Result<Puzzle, Error> {
    rules.check()?;
    require!(rules.notation.shape.is_none(), "a button list takes no shape");
    let (buttons, lights) = size.sides();
    let most = Puzzle::MAX_BUTTONS;
    require!(buttons.max(lights) <= most, "the size is past the limit of {most}");
    memory::ensure((buttons * lights).saturating_mul(size_of::<usize>()))?;
    let list =
        Geometry::of_list((0..buttons).map(|_| random.bits(lights).ones().collect()).collect());
    let board = BitGrid::new(1, lights).into();
    Puzzle::new(board, Arc::new(list), Arc::new(rules.clone()))
}

/// The plain puzzle that differs from its goal by `change`, or a random one if it is not plain.
fn plain(
    puzzle: Puzzle,
    random: &mut Random,
    change: impl Fn(&mut Random, (usize, usize)) -> BitGrid,
) -> Puzzle {
    if puzzle.plain_board().is_none() {
        return scrambled(puzzle, random);
    }
    let change = change(random, puzzle.board.size());
    let board = match puzzle.rules.goal {
        Goal::State(0) => change,
        _ => BitGrid::from_fn(change.rows(), change.cols(), |row, col| {
            change.get(row, col) != (puzzle.rules.goal_state(0, row * change.cols() + col) == 1)
        }),
    };
    Puzzle { board: board.into(), ..puzzle }
}

/// The board that is random presses away from the goal: only a few if it `is_near`.
fn planted(puzzle: Puzzle, random: &mut Random, is_near: bool) -> Result<Puzzle, Error> {
    if puzzle.plain_board().is_some() {
        return Ok(plain(puzzle, random, |random, size| {
            let presses =
                if is_near { few_ones(random, size) } else { random.grid(size.0, size.1) };
            plus::toggled_by(&presses)
        }));
    }
    if !puzzle.rules.are_classic() {
        return walked(puzzle, random, is_near);
    }
    let matrix = puzzle.matrix()?;
    let states = puzzle.rules.get_states();
    let few = few_ones(random, (1, matrix.columns()));
    let times = |button| {
        if is_near {
            // After K − 1 presses of a button, one more brings the board back.
            u8::from(few.get(0, button)) * (states - 1)
        } else {
            random.below(states.into()) as u8
        }
    };
    let goal = puzzle.board.with_digits(|cell| puzzle.rules.goal_state(0, cell));
    let board = puzzle.played(&matrix, &goal, (0..matrix.columns()).map(times));
    Ok(Puzzle { board, ..puzzle })
}

/// The same under any rules: presses are taken back from the goal, one at a time.
fn walked(puzzle: Puzzle, random: &mut Random, is_near: bool) -> Result<Puzzle, Error> {
    let machine = puzzle.machine()?;
    let state = |(goal, &size): (&Option<u32>, &u32)| {
        goal.unwrap_or_else(|| random.below(size as usize) as u32)
    };
    let mut position = machine.goals[0].iter().zip(&machine.sizes).map(state).collect_vec();
    let mut presses = 0;
    // A random length, or else the count would always have one parity.
    let most_tries = WALK_PER_BUTTON * machine.buttons.len();
    for _ in 0..most_tries - random.below(most_tries / 2 + 1) {
        let is_backwards = machine.is_two_way && random.chance(50);
        let button = random.below(machine.buttons.len());
        presses += usize::from(machine.take_back(&mut position, button, is_backwards));
        if is_near && presses == NEAR_PRESSES {
            break;
        }
    }
    Ok(Puzzle { board: puzzle.board.with_numbers(|cell| position[cell]), ..puzzle })
}
