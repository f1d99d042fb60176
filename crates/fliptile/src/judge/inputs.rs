//! Making inputs.

use grid_core::BitGrid;
use grid_core::plus::toggled_by;
use problem_kit::Generator;
use problem_kit::flips::{few_ones, sides, tied_board, unsolvable_board};

use crate::Puzzle;

impl Puzzle {
    /// The ways to make a puzzle. The first is the default.
    pub fn generators() -> Vec<Generator<(), Self>> {
        vec![
            Generator::new(
                "planted",
                "random flips of a white board, so it can be solved",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(toggled_by(&random.grid(rows, cols)))
                },
            ),
            Generator::new(
                "random",
                "each tile at random; mostly unsolvable where the size allows that",
                |_, random, size| {
                    let (rows, cols) = sides(size)?;
                    Puzzle::new(random.grid(rows, cols))
                },
            ),
            Generator::new(
                "ties",
                "two plans of one length, where the size allows that",
                |_, random, size| Puzzle::new(tied_board(random, sides(size)?)),
            ),
            Generator::new(
                "unsolvable",
                "IMPOSSIBLE, where the size allows that",
                |_, random, size| Puzzle::new(unsolvable_board(random, sides(size)?)),
            ),
            Generator::new(
                "few-flips",
                "up to three flips, so the first plan found is far from the fewest",
                |_, random, size| Puzzle::new(toggled_by(&few_ones(random, sides(size)?))),
            ),
            Generator::new("all-black", "every tile black", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::from_fn(rows, cols, |_, _| true))
            }),
            Generator::new("all-white", "nothing to flip", |_, _, size| {
                let (rows, cols) = sides(size)?;
                Puzzle::new(BitGrid::new(rows, cols))
            }),
        ]
    }
}
