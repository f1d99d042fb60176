//! Making inputs, and making them smaller.

use grid_core::BitGrid;
use grid_core::plus::toggled_by;
use problem_cli::flips::{few_ones, sides, smaller_grids, tied_board, unsolvable_board};
use problem_cli::{Generate, Kind};

use crate::Puzzle;
use crate::cli::Options;

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new(
                "planted",
                "random flips of a white board, so it can be solved",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(toggled_by(&random.grid(rows, cols)))
                },
            ),
            Kind::new(
                "random",
                "each tile at random; mostly unsolvable where the size allows that",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(random.grid(rows, cols))
                },
            ),
            Kind::new(
                "ties",
                "two plans of one length, where the size allows that",
                |_, random, size| Puzzle::new(tied_board(random, sides(size)?)),
            ),
            Kind::new("unsolvable", "IMPOSSIBLE, where the size allows that", |_, random, size| {
                Puzzle::new(unsolvable_board(random, sides(size)?))
            }),
            Kind::new(
                "few-flips",
                "up to three flips, so the first plan found is far from the fewest",
                |_, random, size| Puzzle::new(toggled_by(&few_ones(random, sides(size)?))),
            ),
            Kind::new("all-black", "every tile black", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::from_fn(rows, cols, |_, _| true))
            }),
            Kind::new("all-white", "nothing to flip", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::new(rows, cols))
            }),
        ]
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.black.bits().len()
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        smaller_grids(&puzzle.black, 1, false).map(|black| Puzzle { black })
    }
}
