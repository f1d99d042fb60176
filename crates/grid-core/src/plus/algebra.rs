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
//!
//! The fₙ are the Fibonacci polynomials over GF(2). Their link to this puzzle is from Sutner,
//! "σ-automata and Chebyshev-polynomials" (2000), and from Goldwasser, Klostermeyer and Trapp,
//! "Characterizing switch-setting problems" (1997).

use super::chase::neighbours;
use super::poly::Poly;
use crate::{Bits, vectorize};

/// The polynomials of a board. They depend only on its size.
#[derive(Debug)]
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
        // 0b10 is the polynomial x, and 0b11 is x + 1.
        let modulus = fibonacci(cols, &Poly::from_word(0b10), |poly| poly);
        let chase = fibonacci(rows, &Poly::from_word(0b11), |poly| poly.remainder(&modulus));
        let (gcd, inverse) = chase.extended_gcd(&modulus);
        Self { cols, modulus, gcd, inverse }
    }

    /// The dimension of the kernel, which is the degree of g.
    pub(super) fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    /// A first row that cancels `leftover`, if there is one.
    pub(super) fn first_row(&self, leftover: &Bits) -> Option<Bits> {
        let (quotient, remainder) = polynomial(leftover).divide(&self.gcd);
        if !remainder.is_zero() {
            return None;
        }
        Some(self.row(&self.inverse.times(&quotient).remainder(&self.modulus)))
    }

    /// A basis of the *quiet rows*: the first rows whose chase leaves a dark board dark. They are
    /// the multiples of f_W/g.
    pub(super) fn quiet_rows(&self) -> impl Iterator<Item = Bits> {
        let mut least = None;
        if self.nullity() > 0 {
            let (quotient, _) = self.modulus.clone().divide(&self.gcd);
            least = Some(self.row(&quotient));
        }
        std::iter::successors(least, |row| Some(neighbours(row))).take(self.nullity())
    }

    /// The row p(A)·e₀, by Horner's rule.
    fn row(&self, poly: &Poly) -> Bits {
        let coefficients = poly.coefficients();
        let mut row = Bits::zeros(self.cols);
        for power in (0..coefficients.len()).rev() {
            row = neighbours(&row);
            row.xor_word_at(0, coefficients.get(power).into());
        }
        row
    }
}

/// fₙ at `x`, by doubling, with `reduce` applied at every step.
///
/// With Uₙ = fₙ₋₁, the recurrence gives U₂ₙ = x·Uₙ² and U₂ₙ₊₁ = Uₙ² + Uₙ₊₁².
fn fibonacci(n: usize, x: &Poly, reduce: impl Fn(Poly) -> Poly) -> Poly {
    // Uₖ and Uₖ₊₁, where k is the number that the bits of n read so far make.
    let (mut this, mut next) = (Poly::default(), Poly::from_word(1));
    for place in (0..usize::BITS - n.leading_zeros()).rev() {
        let (this_squared, next_squared) = (this.squared(), next.squared());
        let mut odd = this_squared.clone();
        odd.add_shifted(&next_squared, 0);
        if n >> place & 1 == 0 {
            this = reduce(this_squared.times(x));
            next = reduce(odd);
        } else {
            this = reduce(odd);
            next = reduce(next_squared.times(x));
        }
    }
    next
}

/// The sum of fⱼ over the set cells j of `row`, by Clenshaw's algorithm.
fn polynomial(row: &Bits) -> Poly {
    let one = Poly::from_word(1);
    let mut sum = Poly::default();
    let mut before = Poly::default();
    vectorize!(_ => for cell in (0..row.len()).rev() {
        before.add_shifted(&sum, 1);
        if row.get(cell) {
            before.add_shifted(&one, 0);
        }
        std::mem::swap(&mut sum, &mut before);
    });
    sum
}
