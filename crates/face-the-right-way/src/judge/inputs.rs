//! Making inputs.

use std::num::NonZeroUsize;

use grid_core::random::Random;
use grid_core::{Bits, Error, memory, require};
use problem_kit::{Generator, Size};

use crate::Puzzle;

impl Puzzle {
    /// The ways to make a puzzle. The first is the default.
    ///
    /// Their option is the width that `planted` uses. With `None` it takes a random one.
    pub fn generators() -> Vec<Generator<Option<NonZeroUsize>, Self>> {
        vec![
            Generator::new(
                "random",
                "each cow at random, so that few widths work",
                |_, random, size| Ok(Puzzle { backward: random.bits(cows(size)?) }),
            ),
            Generator::new("planted", "random turns of one width", |width, random, size| {
                let cows = cows(size)?;
                let width = match width {
                    Some(width) => width.get().min(cows),
                    None => 1 + random.below(cows),
                };
                Ok(turned(random.bits(cows + 1 - width), width, cows))
            }),
            Generator::new(
                "ties",
                "two short runs of backward cows, where widths tie",
                |_, random, size| two_runs(random, cows(size)?),
            ),
            Generator::new("all-forward", "nothing to turn", |_, _, size| row(size, |_, _| false)),
            Generator::new("all-backward", "every divisor of N works", |_, _, size| {
                row(size, |_, _| true)
            }),
            Generator::new(
                "alternating",
                "a turn at almost every place, which defeats turning cow by cow",
                |_, _, size| row(size, |cow, _| cow % 2 == 0),
            ),
            Generator::new(
                "one-defect",
                "alternating but for one cow: every width fails, and late",
                |_, _, size| row(size, |cow, cows| (cow % 2 == 0) != (cow == cows / 3)),
            ),
            Generator::new("single-backward", "one backward cow", |_, random, size| {
                let backward = random.below(cows(size)?);
                row(size, |cow, _| cow == backward)
            }),
            Generator::new(
                "many-widths",
                "about the square root of N widths work, which defeats early exits",
                |_, _, size| Ok(many_widths(cows(size)?)),
            ),
        ]
    }
}

fn cows(size: Size) -> Result<usize, Error> {
    let cows = size.count(Puzzle::MAX_COWS)?;
    require!(cows > 0, "there must be at least one cow");
    // One byte for each cow is eight copies of the row, more than any generator holds.
    memory::ensure(cows)?;
    Ok(cows)
}

fn row(size: Size, is_backward: impl Fn(usize, usize) -> bool) -> Result<Puzzle, Error> {
    let cows = cows(size)?;
    Puzzle::new((0..cows).map(|cow| is_backward(cow, cows)))
}

/// Two runs of backward cows, of the same length and with a gap between them. Two widths then take
/// two turns each: the length, and the length plus the gap.
fn two_runs(random: &mut Random, cows: usize) -> Result<Puzzle, Error> {
    let len = 1 + random.below(cows.div_ceil(3));
    let second = len + random.below(cows.saturating_sub(2 * len) + 1);
    Puzzle::new((0..cows).map(|cow| cow < len || (second..second + len).contains(&cow)))
}

/// The product of a polynomial and x^`power` + 1.
fn times_binomial(factor: Bits, power: usize) -> Bits {
    let mut product = Bits::zeros(power);
    product.push_words(factor.words(), factor.len());
    product ^= &factor;
    product
}

/// The row that results when turns of `width` at `starts` are made on forward cows.
fn turned(starts: Bits, width: usize, cows: usize) -> Puzzle {
    let mut is_backward = false;
    let marks = times_binomial(starts, width);
    let backward = marks.iter().take(cows).map(|mark| {
        is_backward ^= mark;
        is_backward
    });
    Puzzle { backward: backward.collect() }
}

/// The row whose marks are the product of xᴷ + 1 over a long run of K just below √(2N).
fn many_widths(cows: usize) -> Puzzle {
    let widest = (2 * cows).isqrt();
    let mut backward: Bits = (0..widest).map(|_| true).collect();
    for width in (2..widest).rev() {
        if backward.len() + width <= cows {
            backward = times_binomial(backward, width);
        }
    }
    backward.resize(cows);
    Puzzle { backward }
}
