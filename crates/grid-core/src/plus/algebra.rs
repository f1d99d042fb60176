//! Finding the first row, with polynomials in place of matrices.
//!
//! Let A replace each cell of a row by the sum of its two neighbours, and let f₀ = 1, f₁ = x,
//! fₙ₊₁ = x·fₙ + fₙ₋₁. Chasing H rows from a first row p leaves r + f_H(A + I)·p, where r is what
//! p = 0 leaves. The row with only cell j set is fⱼ(A)·e₀, so a row of W cells is a polynomial
//! modulo f_W, and A is multiplication by x. That turns a W×W linear system into the congruence
//!
//! ```text
//! f_H(x + 1) · p ≡ r   (mod f_W)
//! ```
//!
//! which Euclid's algorithm solves in O(W²/64).

use super::chase::neighbours;
use crate::gf2::Poly;
use crate::{Bits, vectorize};

/// What is known of a board from its size alone.
pub(super) struct Algebra {
    cols: usize,
    /// f_W.
    modulus: Poly,
    /// g, the greatest common divisor of f_H(x + 1) and f_W.
    gcd: Poly,
    /// An s with s·f_H(x + 1) ≡ g.
    inverse: Poly,
}

impl Algebra {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let modulus = fibonacci(cols, &Poly::from_word(0b10), |poly| poly);
        let chase = fibonacci(rows, &Poly::from_word(0b11), |poly| poly.divide(&modulus).1);
        let (gcd, inverse) = chase.extended_gcd(&modulus);
        Self { cols, modulus, gcd, inverse }
    }

    /// The dimension of the first rows that leave nothing on a dark board.
    pub(super) fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    /// A first row that cancels `leftover`, if there is one.
    pub(super) fn first_row(&self, leftover: &Bits) -> Option<Bits> {
        let (quotient, remainder) = polynomial(leftover).divide(&self.gcd);
        let solution = || self.row(&self.inverse.times(&quotient).divide(&self.modulus).1);
        remainder.degree().is_none().then(solution)
    }

    /// A basis of the first rows that leave nothing on a dark board: the multiples of f_W/g.
    pub(super) fn quiet_rows(&self) -> impl Iterator<Item = Bits> {
        let least =
            (self.nullity() > 0).then(|| self.row(&self.modulus.clone().divide(&self.gcd).0));
        std::iter::successors(least, |row| Some(neighbours(row))).take(self.nullity())
    }

    /// The row p(A)·e₀, by Horner's rule.
    fn row(&self, poly: &Poly) -> Bits {
        let coefficients = poly.coefficients();
        (0..coefficients.len()).rev().fold(Bits::zeros(self.cols), |row, power| {
            let mut row = neighbours(&row);
            row.xor_word_at(0, coefficients.get(power).into());
            row
        })
    }
}

/// fₙ at `x`, by doubling, with `reduce` applied at every step.
///
/// With Uₙ = fₙ₋₁, the recurrence gives U₂ₙ = x·Uₙ² and U₂ₙ₊₁ = Uₙ² + Uₙ₊₁².
fn fibonacci(n: usize, x: &Poly, reduce: impl Fn(Poly) -> Poly) -> Poly {
    let (mut this, mut next) = (Poly::default(), Poly::from_word(1));
    for place in (0..usize::BITS - n.leading_zeros()).rev() {
        let squares = (this.squared(), next.squared());
        let mut middle = squares.0.clone();
        middle.add_shifted(&squares.1, 0);
        let pair = match n >> place & 1 {
            0 => (squares.0.times(x), middle),
            _ => (middle, squares.1.times(x)),
        };
        (this, next) = (reduce(pair.0), reduce(pair.1));
    }
    next
}

/// The sum of fⱼ over the set cells j of `row`, by Clenshaw's rule.
fn polynomial(row: &Bits) -> Poly {
    let (mut sum, mut before, one) = (Poly::default(), Poly::default(), Poly::from_word(1));
    vectorize!(_ => for cell in (0..row.len()).rev() {
        before.add_shifted(&sum, 1);
        if row.get(cell) {
            before.add_shifted(&one, 0);
        }
        std::mem::swap(&mut sum, &mut before);
    });
    sum
}
