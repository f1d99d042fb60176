//! Making inputs.

use grid_core::random::Random;
use grid_core::{Error, require};
use problem_kit::{Generator, Size};

use crate::{Cell, Puzzle};

type At = (usize, usize);

/// The most starts that a generator places at random. It is the judge's longest side; on a larger
/// board, more starts would only shorten the routes.
const MAX_STARTS: usize = 50;

// The share of holes, in percent. At about half, few routes are left.
const FEW_HOLES: usize = 10;
const SOME_HOLES: usize = 40;
const MANY_HOLES: usize = 50;

/// The most starts on a `random` board. With so few, the cut is often near a start, not the goal.
const FEW_STARTS: usize = 5;

/// For each distance from the goal, the chance in percent that `next-to-goal` puts a start there.
/// The block stands at distance 3. Starts under the lying block are rarer, as they can make the
/// answer -1.
const START_CHANCES: [(isize, usize); 3] = [(1, 15), (2, 15), (3, 70)];

impl Puzzle {
    /// The ways to make a puzzle. The first is the default.
    pub fn generators() -> Vec<Generator<(), Self>> {
        vec![
            Generator::new("random", "a few starts among random holes", |_, random, size| {
                let holes = random.below(SOME_HOLES);
                let starts = 1 + random.below(FEW_STARTS);
                board(random, size, holes, |random, size, goal| {
                    (0..starts).map(|_| spot(random, size, goal)).collect()
                })
            }),
            Generator::new(
                "many-holes",
                "routes on which the block lies with one cell over a hole",
                |_, random, size| {
                    board(random, size, MANY_HOLES, |random, size, goal| {
                        (0..size.0.max(size.1).min(MAX_STARTS))
                            .map(|_| spot(random, size, goal))
                            .collect()
                    })
                },
            ),
            Generator::new(
                "next-to-goal",
                "starts one roll from the goal, and starts under a lying block",
                |_, random, size| {
                    board(random, size, FEW_HOLES, |random, _, goal| starts_near(random, goal))
                },
            ),
            Generator::new(
                "stray-starts",
                "starts anywhere, most of which can never stand on the goal",
                |_, random, size| {
                    board(random, size, FEW_HOLES, |random, size, _| {
                        (0..(size.0 + size.1).min(MAX_STARTS))
                            .map(|_| (random.below(size.0), random.below(size.1)))
                            .collect()
                    })
                },
            ),
            Generator::new(
                "far-corner",
                "open floor, with the starts in the corner far from the goal",
                |_, _, size| {
                    let (rows, cols) = sides(size)?;
                    let is_start = |row: usize, col: usize| rows - row <= 3 && cols - col <= 3;
                    Puzzle::from_fn(rows, cols, |row, col| match (row, col) {
                        (0, 0) => Cell::Goal,
                        _ if is_start(row, col) => Cell::Start,
                        _ => Cell::Floor,
                    })
                },
            ),
            Generator::new(
                "surrounded",
                "starts on every side of the goal, so from side 7 it takes 7 or 8 holes",
                |_, random, size| {
                    let has_hole = random.chance(50);
                    crowd(size, |down, right| match (down.abs() + right.abs(), down * right) {
                        (1, _) if has_hole && down == 1 => Cell::Hole,
                        (1 | 2, 0) => Cell::Floor,
                        _ => Cell::Start,
                    })
                },
            )
            .not_for_stress(),
            Generator::new(
                "all-starts",
                "a start on every cell, so no hole can be dug",
                |_, _, size| crowd(size, |_, _| Cell::Start),
            )
            .not_for_stress(),
        ]
    }
}

/// A board with the goal in the middle. Each other cell is given by its steps down and right from there.
fn crowd(size: Size, cell: impl Fn(i64, i64) -> Cell) -> Result<Puzzle, Error> {
    let (rows, cols) = sides(size)?;
    Puzzle::from_fn(rows, cols, |row, col| {
        match (row as i64 - rows as i64 / 2, col as i64 - cols as i64 / 2) {
            (0, 0) => Cell::Goal,
            (down, right) => cell(down, right),
        }
    })
}

fn sides(size: Size) -> Result<At, Error> {
    let (rows, cols) = size.sides();
    require!(rows > 0 && cols > 0, "a board has at least one row and one column");
    require!(
        rows.saturating_mul(cols) as u64 <= Puzzle::MAX_CELLS,
        "the size is past the limit of {} cells",
        Puzzle::MAX_CELLS
    );
    Ok((rows, cols))
}

/// A random cell from which the block could stand on the goal.
fn spot(random: &mut Random, (rows, cols): At, goal: At) -> At {
    let mut along =
        |side: usize, goal: usize| goal % 3 + 3 * random.below((side - goal % 3).div_ceil(3));
    (along(rows, goal.0), along(cols, goal.1))
}

/// Random cells in line with the goal and at most one roll away. Some may lie outside the board.
fn starts_near(random: &mut Random, (row, col): At) -> Vec<At> {
    let mut starts = Vec::new();
    for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        for (distance, percent) in START_CHANCES {
            if random.chance(percent) {
                starts.push((
                    row.wrapping_add_signed(down * distance),
                    col.wrapping_add_signed(right * distance),
                ));
            }
        }
    }
    starts
}

/// A board with a random goal, `percent` holes, and those of `starts` that lie on it.
fn board(
    random: &mut Random,
    size: Size,
    percent: usize,
    starts: impl Fn(&mut Random, At, At) -> Vec<At>,
) -> Result<Puzzle, Error> {
    let (rows, cols) = sides(size)?;
    let goal = (random.below(rows), random.below(cols));
    let mut starts = starts(random, (rows, cols), goal);
    starts.retain(|&start| start != goal && start.0 < rows && start.1 < cols);
    if starts.is_empty() {
        starts.push(((goal.0 + 1) % rows, (goal.1 + 1) % cols));
    }
    starts.sort_unstable();
    Puzzle::from_fn(rows, cols, |row, col| {
        if (row, col) == goal {
            Cell::Goal
        } else if starts.binary_search(&(row, col)).is_ok() {
            Cell::Start
        } else if random.chance(percent) {
            Cell::Hole
        } else {
            Cell::Floor
        }
    })
}
