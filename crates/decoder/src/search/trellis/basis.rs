//! A basis of the code whose vectors are as short as one order of the buttons allows.
//!
//! The *span* of a vector runs from its first nonzero digit to its last. If K is prime, a basis has
//! the shortest spans when no two start together and no two end together (Kschischang and Sorokine,
//! 1995). For any K, we use a *p-basis* (Vazirani, Saran and Rajan, 1996). Each of its vectors has a
//! prime *radix* p and is taken from 0 to p − 1 times. Two of them may start together if their first
//! digits have different greatest common divisors with K, and the same goes for their ends.

use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::{Code, KernelGenerator};

/// The digits to combine between two checks of the budget: well under a millisecond of work.
const CHECK_EVERY_DIGITS: usize = 1 << 18;

/// One vector of the basis. A *position* is a place in the order of the buttons.
#[derive(Clone, Debug)]
pub(super) struct Vector {
    /// The position of the first nonzero digit.
    pub(super) start: usize,
    pub(super) radix: u8,
    /// The position of `digits[0]`. It stays behind when `start` moves on, so that nothing is copied.
    offset: usize,
    /// The last of these is not 0. There are none if the whole vector is 0.
    digits: Vec<u8>,
}

impl Vector {
    fn new(generator: &KernelGenerator, positions: &[usize], radix: u8) -> Self {
        let span = span(generator, positions);
        let mut digits = vec![0; span.len()];
        for (button, digit) in generator.bytes() {
            digits[positions[button as usize] - span.start] = digit;
        }
        Self { start: span.start, radix, offset: span.start, digits }
    }

    /// The position of the last nonzero digit.
    pub(super) fn end(&self) -> usize {
        self.offset + self.digits.len() - 1
    }

    /// The digit at a position within the span.
    pub(super) fn digit(&self, position: usize) -> u8 {
        self.digits[position - self.offset]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.digits.capacity()
    }

    fn spanned(&self) -> &[u8] {
        &self.digits[self.start - self.offset..]
    }

    fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    fn times(&self, factor: u8, states: u8) -> Self {
        let mut digits = vec![0; self.spanned().len()];
        add_multiple(&mut digits, self.spanned(), factor, states);
        let mut multiple = Self { offset: self.start, digits, ..*self };
        multiple.trim();
        multiple
    }

    /// Adds the multiple of `other` that clears `position`. The span of `other` must lie within ours.
    fn cancel(&mut self, other: &Self, position: usize, states: u8) {
        let clears =
            |factor: &u8| (self.digit(position) + factor * other.digit(position)) % states == 0;
        let factor = (1..states).find(clears).expect("both digits have the same divisor");
        add_multiple(
            &mut self.digits[other.start - self.offset..],
            other.spanned(),
            factor,
            states,
        );
        self.trim();
    }

    fn trim(&mut self) {
        while self.digits.last() == Some(&0) {
            self.digits.pop();
        }
        while self.digits.get(self.start - self.offset) == Some(&0) {
            self.start += 1;
        }
    }

    /// A number for `position` and the greatest common divisor of its digit with K. That divisor is
    /// at most K/2, and slots are ordered by position and then by divisor.
    fn slot(&self, position: usize, states: u8) -> usize {
        let digit = self.digit(position);
        let divisor =
            (2..=states / 2).rfind(|divisor| digit % divisor == 0 && states % divisor == 0);
        position * usize::from(states / 2) + usize::from(divisor.unwrap_or(1) - 1)
    }
}

/// Adds `factor` times `source` to the start of `target`, modulo K.
fn add_multiple(target: &mut [u8], source: &[u8], factor: u8, states: u8) {
    // Dividing by a multiplication lets the compiler use vectors. It is exact for sums up to 102, and
    // ours are at most 9 + 9·9.
    let reciprocal = 1024 / u16::from(states) + 1;
    for (digit, &added) in target.iter_mut().zip(source) {
        let sum = u16::from(*digit) + u16::from(added) * u16::from(factor);
        let quotient = sum.wrapping_mul(reciprocal) >> 10;
        *digit = sum.wrapping_sub(quotient * u16::from(states)) as u8;
    }
}

fn span(generator: &KernelGenerator, positions: &[usize]) -> std::ops::Range<usize> {
    let placed = generator.entries.iter().map(|entry| positions[entry.0 as usize]);
    placed.clone().min().unwrap_or(0)..placed.max().map_or(0, |last| last + 1)
}

/// The digits that the generators take up when each button is at its place in `positions`.
pub(super) fn total_span(code: &Code, positions: &[usize]) -> usize {
    let lengths = code.generators.iter().map(|generator| span(generator, positions).len());
    lengths.fold(0, usize::saturating_add)
}

/// Each prime p of K, with the factor of K that is prime to p. Multiplying a vector by that factor
/// leaves its *p-primary part*, and the parts for all primes generate what the vector does.
fn primary_parts(states: u8) -> impl Iterator<Item = (u8, u8)> {
    [2, 3, 5, 7].into_iter().filter(move |prime| states % prime == 0).map(move |prime| {
        let mut rest = states;
        while rest % prime == 0 {
            rest /= prime;
        }
        (prime, rest)
    })
}

/// The basis, sorted by start. Each element of the code is exactly one sum of its vectors.
pub(super) fn minimal_span_basis(
    code: &Code,
    positions: &[usize],
    budget: &Budget,
) -> Result<Vec<Vector>, Stop> {
    let states = code.states();
    let slots = code.len() * usize::from(states / 2);
    // A generator gives at most one vector for each prime factor of K.
    let digits = total_span(code, positions).saturating_mul(states.ilog2() as usize);
    budget.check_memory(digits.saturating_add(slots.saturating_mul(size_of::<Vector>())))?;
    let mut unchecked = 0;
    let mut spend = |vector: &Vector| {
        unchecked += vector.spanned().len();
        if unchecked < CHECK_EVERY_DIGITS {
            return Ok(());
        }
        unchecked = 0;
        budget.check()
    };

    // Make the starts distinct. Whenever a vector fills a slot, p times that vector goes to the later
    // slots. That is why p − 1 multiples of each are enough.
    let mut by_start: Vec<Option<Vector>> = vec![None; slots];
    for generator in &code.generators {
        let part = |(prime, rest)| Vector::new(generator, positions, prime).times(rest, states);
        let mut waiting: Vec<Vector> = primary_parts(states).map(part).collect();
        while let Some(mut vector) = waiting.pop() {
            if vector.is_zero() {
                continue;
            }
            match &mut by_start[vector.slot(vector.start, states)] {
                Some(holder) => {
                    // The shorter one stays, so that no span grows.
                    if vector.end() < holder.end() {
                        std::mem::swap(holder, &mut vector);
                    }
                    vector.cancel(holder, holder.start, states);
                    waiting.push(vector);
                    spend(holder)?;
                }
                empty => {
                    spend(&vector)?;
                    waiting.push(vector.times(vector.radix, states));
                    *empty = Some(vector);
                }
            }
        }
    }

    // Make the ends distinct. Adding a vector of a later slot keeps the start as it is.
    let mut basis: Vec<Vector> = by_start.into_iter().flatten().collect();
    let mut by_end: Vec<Option<usize>> = vec![None; slots];
    for index in (0..basis.len()).rev() {
        let (earlier, later) = basis.split_at_mut(index + 1);
        let vector = &mut earlier[index];
        while let Some(holder) = by_end[vector.slot(vector.end(), states)] {
            let holder = &later[holder - index - 1];
            vector.cancel(holder, holder.end(), states);
            spend(holder)?;
        }
        by_end[vector.slot(vector.end(), states)] = Some(index);
    }
    Ok(basis)
}
