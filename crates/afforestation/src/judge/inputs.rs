//! Making inputs, and making them smaller.

use grid_core::BitGrid;
use problem_cli::flips::{few_ones, sides, smaller_grids};
use problem_cli::{Generate, Kind};

use crate::Puzzle;
use crate::cli::Options;
use crate::fast::Lines;

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new(
                "random",
                "each cell at random; mostly unsolvable if a side is odd",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(random.grid(rows, cols))
                },
            ),
            Kind::new(
                "planted",
                "random summons in a full wood, so any size can be solved",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(Lines::wood_covered_by(&random.grid(rows, cols)))
                },
            ),
            Kind::new("few-summons", "up to three summons", |_, random, size| {
                Puzzle::new(Lines::wood_covered_by(&few_ones(random, sides(size)?)))
            }),
            Kind::new(
                "few-gaps",
                "up to three empty cells, which take whole lines of summons",
                |_, random, size| {
                    let gaps = few_ones(random, sides(size)?);
                    Puzzle::new(BitGrid::from_fn(gaps.rows(), gaps.cols(), |row, col| {
                        !gaps.get(row, col)
                    }))
                },
            ),
            Kind::new(
                "no-trees",
                "every cell empty, which defeats a pass over the lines for each",
                |_, _, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(BitGrid::new(rows, cols))
                },
            ),
            Kind::new("all-trees", "nothing to do", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::from_fn(rows, cols, |_, _| true))
            }),
        ]
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.trees.bits().len()
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        smaller_grids(&puzzle.trees, 2, true).map(|trees| Puzzle { trees })
    }
}
