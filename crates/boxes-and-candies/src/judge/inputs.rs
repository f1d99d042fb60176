//! Making inputs, and making them smaller.

use grid_core::random::Random;
use grid_core::{Error, memory};
use problem_cli::{Generate, Kind, Size, cuts};

use crate::Puzzle;
use crate::cli::Options;

/// The judge's largest count and limit.
pub(super) const JUDGE_VALUE: u64 = 1_000_000_000;

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new("random", "counts and x of one random magnitude", |_, random, size| {
                let most = magnitude(random);
                row(size, random.between(0, most), |_| random.between(0, most))
            }),
            Kind::new(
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
            Kind::new(
                "at-the-limit",
                "pairs that hold x, or one more or less",
                |_, random, size| {
                    let half = random.between(1, 5);
                    row(size, 2 * half, |_| random.between(half - 1, half + 1))
                },
            ),
            Kind::new("limit-zero", "x = 0, so everything is eaten", |_, random, size| {
                row(size, 0, |_| random.between(0, 3))
            }),
            Kind::new("past-32-bits", "a total too large for 32 bits", |_, random, size| {
                row(size, random.between(0, 9), |_| random.between(JUDGE_VALUE - 9, JUDGE_VALUE))
            }),
            Kind::new(
                "nine-digits",
                "the longest text: every count has nine digits",
                |_, random, size| {
                    row(size, JUDGE_VALUE, |_| random.between(JUDGE_VALUE / 10, JUDGE_VALUE - 1))
                },
            ),
        ]
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.counts.len()
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        let Puzzle { limit, counts } = puzzle;
        let shorter = cuts(counts.len(), 1).map(|cut| Puzzle {
            limit: *limit,
            counts: [&counts[..cut.start], &counts[cut.end..]].concat(),
        });
        let scaled = [1000, 10, 2].map(|by| Puzzle {
            limit: limit / by,
            counts: counts.iter().map(|count| count / by).collect(),
        });
        let lower_limit = lower(*limit).map(|limit| Puzzle { limit, counts: counts.clone() });
        let lower_count = (0..counts.len()).flat_map(move |index| {
            lower(counts[index]).map(move |count| {
                let mut lowered = puzzle.clone();
                lowered.counts[index] = count;
                lowered
            })
        });
        shorter.chain(scaled).chain(lower_limit).chain(lower_count)
    }
}

fn magnitude(random: &mut Random) -> u64 {
    [5, 20, 1000, JUDGE_VALUE][random.below(4)]
}

fn row(size: Size, limit: u64, count: impl FnMut(usize) -> u64) -> Result<Puzzle, Error> {
    let boxes = size.count(Puzzle::MAX_BOXES)?;
    memory::ensure(8 * boxes)?;
    Puzzle::new(limit, (0..boxes).map(count).collect())
}

/// Lower values to try. A large one only gets rounder, since counting down from it would never end.
fn lower(value: u64) -> impl Iterator<Item = u64> {
    let unit = 10u64.pow(value.max(1).ilog10());
    [0, value / unit * unit, value.saturating_sub(1) / unit * unit]
        .into_iter()
        .filter(move |&lower| lower < value)
}
