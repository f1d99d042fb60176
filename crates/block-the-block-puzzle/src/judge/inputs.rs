//! Making inputs, and making them smaller.

use grid_core::random::Random;
use grid_core::{Error, require};
use itertools::iproduct;
use problem_cli::{Generate, Kind, Size, before_cut};

use crate::cli::Options;
use crate::{Cell, Puzzle};

type At = (usize, usize);

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new("random", "a few starts among random holes", |_, random, size| {
                let (holes, starts) = (random.below(40), 1 + random.below(5));
                board(random, size, holes, |random, size, goal| {
                    (0..starts).map(|_| spot(random, size, goal)).collect()
                })
            }),
            Kind::new(
                "many-holes",
                "routes on which the block lies with one cell over a hole",
                |_, random, size| {
                    board(random, size, 50, |random, size, goal| {
                        (0..size.0.max(size.1).min(50)).map(|_| spot(random, size, goal)).collect()
                    })
                },
            ),
            Kind::new(
                "next-to-goal",
                "starts one roll from the goal, and starts under a lying block",
                |_, random, size| {
                    board(random, size, 10, |random, _, (row, col)| {
                        let around = iproduct!(
                            [(1, 0), (-1, 0), (0, 1), (0, -1)],
                            [(1, 15), (2, 15), (3, 70)]
                        );
                        let chosen = around.filter(|(_, (_, percent))| random.chance(*percent));
                        chosen
                            .map(|((down, right), (far, _))| {
                                (
                                    row.wrapping_add_signed(down * far),
                                    col.wrapping_add_signed(right * far),
                                )
                            })
                            .collect()
                    })
                },
            ),
            Kind::new(
                "stray-starts",
                "starts anywhere, most of which can never stand on the goal",
                |_, random, size| {
                    board(random, size, 10, |random, size, _| {
                        (0..(size.0 + size.1).min(50))
                            .map(|_| (random.below(size.0), random.below(size.1)))
                            .collect()
                    })
                },
            ),
            Kind::new(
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
        ]
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.rows * puzzle.cols
    }

    /// Cuts that keep the board square and the spots in line, and then single cells made floor.
    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        let side = puzzle.rows;
        let edges = [side / 2, side / 4, 1]
            .into_iter()
            .flat_map(move |len| iproduct!([0..len, side - len..side], [0..len, side - len..side]));
        let inner = (0..side.saturating_sub(2)).step_by(3).map(|start| start..start + 3);
        let cut = edges.chain(iproduct!(inner.clone(), inner)).map(move |(rows, cols)| {
            Puzzle::from_fn(side - rows.len(), side - cols.len(), |row, col| {
                puzzle.cell(before_cut(row, &rows), before_cut(col, &cols))
            })
        });
        let plainer = puzzle.starts.ones().chain(puzzle.holes.ones()).map(move |index| {
            Puzzle::from_fn(side, side, |row, col| {
                if row * side + col == index { Cell::Floor } else { puzzle.cell(row, col) }
            })
        });
        cut.chain(plainer).flatten()
    }
}

fn sides(size: Size) -> Result<At, Error> {
    let (rows, cols) = size.sides();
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
    Puzzle::from_fn(rows, cols, |row, col| match (row, col) {
        cell if cell == goal => Cell::Goal,
        cell if starts.binary_search(&cell).is_ok() => Cell::Start,
        _ if random.chance(percent) => Cell::Hole,
        _ => Cell::Floor,
    })
}
