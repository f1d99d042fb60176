//! Making inputs.

use grid_core::BitGrid;
use problem_kit::Generator;
use problem_kit::flips::{few_ones, sides};

use crate::Puzzle;
use crate::fast::Lines;

impl Puzzle {
    /// The ways to make a puzzle. The first is the default.
    pub fn generators() -> Vec<Generator<(), Self>> {
        vec![
            Generator::new(
                "random",
                "each cell at random; mostly unsolvable if a side is odd",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(random.grid(rows, cols))
                },
            ),
            Generator::new(
                "planted",
                "random summons in a full wood, so any size can be solved",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(Lines::wood_covered_by(&random.grid(rows, cols)))
                },
            ),
            Generator::new("few-summons", "up to three summons", |_, random, size| {
                Puzzle::new(Lines::wood_covered_by(&few_ones(random, sides(size)?)))
            }),
            Generator::new(
                "few-gaps",
                "up to three empty cells, which take whole lines of summons",
                |_, random, size| {
                    let gaps = few_ones(random, sides(size)?);
                    Puzzle::new(BitGrid::from_fn(gaps.rows(), gaps.cols(), |row, col| {
                        !gaps.get(row, col)
                    }))
                },
            ),
            Generator::new(
                "no-trees",
                "every cell empty, which defeats a pass over the lines for each",
                |_, _, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(BitGrid::new(rows, cols))
                },
            ),
            Generator::new("all-trees", "nothing to do", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::from_fn(rows, cols, |_, _| true))
            }),
        ]
    }
}
