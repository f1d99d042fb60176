//! Polynomials over GF(2).

use crate::{Bits, vectorize};

/// A polynomial: bit `i` is the coefficient of xⁱ. The last word is never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Poly(Vec<u64>);

impl Poly {
    /// The polynomial whose coefficients are the bits of `word`.
    pub(super) fn from_word(word: u64) -> Self {
        Self::from_words(vec![word])
    }

    pub(super) fn from_words(words: Vec<u64>) -> Self {
        let mut poly = Self(words);
        poly.trim();
        poly
    }

    #[inline(always)]
    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` for the zero polynomial.
    #[inline(always)]
    pub(super) fn degree(&self) -> Option<usize> {
        self.0.last().map(|top| (self.0.len() - 1) * 64 + top.ilog2() as usize)
    }

    /// The coefficients, from the constant up to the leading one.
    pub(super) fn coefficients(&self) -> Bits {
        Bits::from_words(self.0.clone(), self.degree().map_or(0, |degree| degree + 1))
    }

    /// Adds `other` times x to the power `shift`.
    #[inline(always)]
    pub(super) fn add_shifted(&mut self, other: &Self, shift: usize) {
        let (Some(&first), Some(&last)) = (other.0.first(), other.0.last()) else { return };
        let (skip, shift) = (shift / 64, shift % 64);
        let len = other.0.len();
        if self.0.len() <= skip + len {
            self.0.resize(skip + len + 1, 0);
        }
        let carry = |word: u64| word >> 1 >> (63 - shift);
        let target = &mut self.0[skip..];
        target[0] ^= first << shift;
        for ((word, &low), &high) in target[1..].iter_mut().zip(&other.0).zip(&other.0[1..]) {
            *word ^= high << shift | carry(low);
        }
        target[len] ^= carry(last);
        self.trim();
    }

    /// The product with `factor`, at a cost of one pass for each of its terms.
    pub(super) fn times(&self, factor: &Self) -> Self {
        let mut product = Self::default();
        for power in factor.coefficients().ones() {
            product.add_shifted(self, power);
        }
        product
    }

    /// The square. The cross terms cancel, so each power just doubles.
    pub(super) fn squared(&self) -> Self {
        let mut square = Bits::zeros(2 * 64 * self.0.len());
        for power in self.coefficients().ones() {
            square.flip(2 * power);
        }
        Self::from_words(square.words().to_vec())
    }

    /// Long division by `divisor`, which is not zero. It leaves the remainder in `self`, and calls
    /// `term` with each power of x in the quotient.
    #[inline(always)]
    fn reduce(&mut self, divisor: &Self, mut term: impl FnMut(usize)) {
        let degree = divisor.degree().expect("a divisor is not zero");
        while let Some(shift) = self.degree().and_then(|highest| highest.checked_sub(degree)) {
            self.add_shifted(divisor, shift);
            term(shift);
        }
    }

    /// The quotient and the remainder.
    pub(super) fn divide(mut self, divisor: &Self) -> (Self, Self) {
        let mut quotient = vec![0; self.0.len()];
        vectorize!(_ => self.reduce(divisor, |power| quotient[power / 64] |= 1 << (power % 64)));
        (Self::from_words(quotient), self)
    }

    /// The remainder alone.
    pub(super) fn remainder(self, divisor: &Self) -> Self {
        let (_, remainder) = self.divide(divisor);
        remainder
    }

    /// The greatest common divisor g with `modulus`, and an s for which s·self ≡ g, by the extended
    /// Euclidean algorithm.
    pub(super) fn extended_gcd(self, modulus: &Self) -> (Self, Self) {
        // At every step, larger_factor·self ≡ larger and smaller_factor·self ≡ smaller.
        let mut larger = modulus.clone();
        let mut larger_factor = Self::default();
        let mut smaller = self;
        let mut smaller_factor = Self::from_word(1);
        while !smaller.is_zero() {
            vectorize!(_ => larger.reduce(
                &smaller,
                #[inline(always)]
                |power| larger_factor.add_shifted(&smaller_factor, power),
            ));
            std::mem::swap(&mut larger, &mut smaller);
            std::mem::swap(&mut larger_factor, &mut smaller_factor);
        }
        (larger, larger_factor)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::random::Random;
    use crate::simd::on_each_level;

    fn random_poly(random: &mut Random, degree: usize) -> Poly {
        let mut bits = random.bits(degree);
        bits.push(true);
        Poly::from_words(bits.words().to_vec())
    }

    fn schoolbook(a: &Poly, b: &Poly) -> Poly {
        let (a, b) = (a.coefficients(), b.coefficients());
        let mut product = Bits::zeros(a.len() + b.len());
        iproduct!(a.ones(), b.ones()).for_each(|(i, j)| product.flip(i + j));
        Poly::from_words(product.words().to_vec())
    }

    #[test]
    fn arithmetic_agrees_with_the_schoolbook() {
        let degrees = [0, 1, 63, 64, 65, 600];
        on_each_level(|| {
            let mut random = Random::new(1);
            for (m, n) in iproduct!(degrees, degrees) {
                let (a, b) = (random_poly(&mut random, m), random_poly(&mut random, n));
                assert_eq!(a.times(&b), schoolbook(&a, &b));
                assert_eq!(a.squared(), schoolbook(&a, &a));

                let (quotient, mut sum) = a.clone().divide(&b);
                assert!(sum.degree() < b.degree());
                sum.add_shifted(&schoolbook(&quotient, &b), 0);
                assert_eq!(sum, a);

                // A common divisor that is a combination of the two is the greatest.
                let (gcd, factor) = a.clone().extended_gcd(&b);
                let mut combination = schoolbook(&factor, &a);
                combination.add_shifted(&gcd, 0);
                for (multiple, divisor) in [(a, &gcd), (b.clone(), &gcd), (combination, &b)] {
                    assert_eq!(multiple.divide(divisor).1, Poly::default());
                }
            }
        });
    }
}
