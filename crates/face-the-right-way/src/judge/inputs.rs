//! Making inputs, and making them smaller.

use grid_core::random::Random;
use grid_core::{Bits, Error, memory};
use problem_cli::{Generate, Kind, Size, before_cut, cuts};

use crate::Puzzle;
use crate::cli::Options;

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        vec![
            Kind::new(
                "random",
                "each cow at random, so that few widths work",
                |_, random, size| Ok(Puzzle { backward: random.bits(cows(size)?) }),
            ),
            Kind::new("planted", "random turns of one width", |options, random, size| {
                let cows = cows(size)?;
                let width = options.width().unwrap_or_else(|| 1 + random.below(cows)).min(cows);
                Ok(turned(random.bits(cows + 1 - width), width, cows))
            }),
            Kind::new(
                "ties",
                "two short runs of backward cows, where widths tie",
                |_, random, size| two_runs(random, cows(size)?),
            ),
            Kind::new("all-forward", "nothing to turn", |_, _, size| row(size, |_, _| false)),
            Kind::new("all-backward", "every divisor of N works", |_, _, size| {
                row(size, |_, _| true)
            }),
            Kind::new(
                "alternating",
                "a turn at almost every place, which defeats turning cow by cow",
                |_, _, size| row(size, |cow, _| cow % 2 == 0),
            ),
            Kind::new(
                "one-defect",
                "alternating but for one cow: every width fails, and late",
                |_, _, size| row(size, |cow, cows| (cow % 2 == 0) != (cow == cows / 3)),
            ),
            Kind::new("single-backward", "one backward cow", |_, random, size| {
                let backward = random.below(cows(size)?);
                row(size, |cow, _| cow == backward)
            }),
            Kind::new(
                "many-widths",
                "about the square root of N widths work, which defeats early exits",
                |_, _, size| Ok(many_widths(cows(size)?)),
            ),
        ]
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.backward.len()
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        let row = &puzzle.backward;
        let shorter = cuts(row.len(), 1).map(|cut| {
            (0..row.len() - cut.len()).map(|cow| row.get(before_cut(cow, &cut))).collect()
        });
        let plainer = row.ones().map(|turned| {
            row.iter().enumerate().map(|(cow, backward)| backward && cow != turned).collect()
        });
        shorter.chain(plainer).map(|backward| Puzzle { backward })
    }
}

fn cows(size: Size) -> Result<usize, Error> {
    let cows = size.count(Puzzle::MAX_COWS)?;
    memory::ensure(cows).map(|()| cows)
}

fn row(size: Size, is_backward: impl Fn(usize, usize) -> bool) -> Result<Puzzle, Error> {
    let cows = cows(size)?;
    Puzzle::new((0..cows).map(|cow| is_backward(cow, cows)))
}

/// Two runs of one length, a gap apart: turns of that length, and of that plus the gap, both take
/// two.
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

/// The row that turns of `width` at `starts` make.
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
