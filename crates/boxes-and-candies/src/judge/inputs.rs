//! Making inputs.

use grid_core::random::Random;
use grid_core::{Error, memory};
use problem_kit::{Generator, Size};

use crate::Puzzle;

/// The judge's largest count and limit.
pub(super) const JUDGE_VALUE: u64 = 1_000_000_000;

impl Puzzle {
    /// The ways to make a puzzle. The first is the default.
    pub fn generators() -> Vec<Generator<(), Self>> {
        vec![
            Generator::new("random", "counts and x of one random magnitude", |_, random, size| {
                let most = magnitude(random);
                row(size, random.between(0, most), |_| random.between(0, most))
            }),
            Generator::new(
                "first-box-over",
                "a first box that is above x by itself",
                |_, random, size| {
                    let most = magnitude(random);
                    let limit = random.between(0, most - 1);
                    row(size, limit, |index| {
                        if index == 0 {
                            random.between(limit + 1, most)
                        } else {
                            random.between(0, limit)
                        }
                    })
                },
            ),
            Generator::new(
                "at-the-limit",
                "pairs that hold x, or one more or less",
                |_, random, size| {
                    let half = random.between(1, 5);
                    row(size, 2 * half, |_| random.between(half - 1, half + 1))
                },
            ),
            Generator::new("limit-zero", "x = 0, so everything is eaten", |_, random, size| {
                row(size, 0, |_| random.between(0, 3))
            }),
            Generator::new("past-32-bits", "a total too large for 32 bits", |_, random, size| {
                row(size, random.between(0, 9), |_| random.between(JUDGE_VALUE - 9, JUDGE_VALUE))
            }),
            Generator::new(
                "nine-digits",
                "the longest text: every count has nine digits",
                |_, random, size| {
                    row(size, JUDGE_VALUE, |_| random.between(JUDGE_VALUE / 10, JUDGE_VALUE - 1))
                },
            ),
        ]
    }
}

/// An upper bound for values. Small ones make ties common, and the largest makes big totals.
fn magnitude(random: &mut Random) -> u64 {
    [5, 20, 1000, JUDGE_VALUE][random.below(4)]
}

fn row(size: Size, limit: u64, count: impl FnMut(usize) -> u64) -> Result<Puzzle, Error> {
    let boxes = size.count(Puzzle::MAX_BOXES)?;
    memory::ensure(boxes * size_of::<u64>())?;
    Puzzle::new(limit, (0..boxes).map(count).collect())
}
