//! One class in coordinates of its own, and the orbits of its arguments.
//!
//! The coordinates are chosen so that, for every k, the top k bits of an argument fix the top k bits
//! of its images. Symmetries then take whole blocks of a transform to whole blocks, and the least
//! argument of an orbit lies in the least of those blocks. The other blocks are never computed.

use super::linear_map::AffineMap;
use crate::search::binary::spectrum::Term;
use crate::search::binary::symmetry::{MAX_ORBIT, Symmetry};

/// One class, in coordinates of its own.
pub(super) struct Class {
    /// A basis of its signatures. Bit k of the class's *argument* is `basis[k]·choice`.
    pub(super) basis: Vec<u128>,
    /// Each term's coordinates in that basis, and its weight.
    pub(super) terms: Vec<(u64, i64)>,
    /// For each k, the choice whose argument here is just bit k, and is 0 in the partner class.
    pub(super) choices: Vec<u128>,
    /// The symmetries that keep this class, as maps of its arguments, without the identity.
    pub(super) symmetries: Vec<AffineMap>,
    /// Set if this class is the image of an earlier one.
    pub(super) original: Option<Original>,
}

/// The first class of which another class is an image.
pub(super) struct Original {
    pub(super) class: usize,
    /// From an argument of the original to an argument of the image that has the same score.
    pub(super) to_image: AffineMap,
}

impl Class {
    /// Finds a basis by Gaussian elimination. `None` if the rank is more than 64.
    pub(super) fn new(terms: &[Term], symmetries: &[&Symmetry]) -> Option<Self> {
        let mut basis = Vec::new();
        let mut class_terms = Vec::with_capacity(terms.len());
        for &Term { signature, weight } in terms {
            let (mut coordinates, rest) = reduce(&basis, signature);
            if rest != 0 {
                extend(&mut basis, rest, symmetries);
                if basis.len() > 64 {
                    return None;
                }
                coordinates = reduce(&basis, signature).0;
            }
            class_terms.push((coordinates as u64, weight));
        }

        // The vectors that were found first become the top bits.
        basis.reverse();
        for (coordinates, _) in &mut class_terms {
            *coordinates = coordinates.reverse_bits().unbounded_shr(64 - basis.len() as u32);
        }
        Some(Self {
            basis,
            terms: class_terms,
            choices: Vec::new(),
            symmetries: Vec::new(),
            original: None,
        })
    }

    /// The most arguments in an orbit. Nearly all orbits have this many.
    pub(super) fn orbit_len(&self) -> usize {
        1 + self.symmetries.len()
    }

    /// `argument` and its images, each once.
    #[inline(always)]
    pub(super) fn orbit(&self, argument: u64) -> impl Iterator<Item = u64> + Clone + use<> {
        let mut orbit = [argument; MAX_ORBIT];
        let mut len = 1;
        for symmetry in &self.symmetries {
            let image = symmetry.apply(argument);
            if !orbit[..len].contains(&image) {
                orbit[len] = image;
                len += 1;
            }
        }
        orbit.into_iter().take(len)
    }

    /// Whether no image of `argument` is less, if the lowest `ignored_bits` are left out.
    pub(super) fn is_least(&self, argument: u64, ignored_bits: usize) -> bool {
        let top = argument >> ignored_bits;
        self.symmetries.iter().all(|symmetry| symmetry.apply(argument) >> ignored_bits >= top)
    }

    pub(super) fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The argument of this class under `choice`.
    pub(super) fn argument(&self, choice: u128) -> u64 {
        let mut argument = 0;
        for (index, &vector) in self.basis.iter().enumerate() {
            argument |= u64::from(dot(vector, choice)) << index;
        }
        argument
    }

    /// The choice that gives this class `argument`, and gives its partner 0.
    pub(super) fn choice(&self, argument: u64) -> u128 {
        let mut sum = 0;
        for (index, choice) in self.choices.iter().enumerate() {
            if argument >> index & 1 == 1 {
                sum ^= choice;
            }
        }
        sum
    }

    /// The mean of the score over all arguments. Only the constant term contributes.
    pub(super) fn mean(&self) -> f64 {
        let constant = self.terms.iter().filter(|&&(signature, _)| signature == 0);
        constant.map(|&(_, weight)| weight as f64).sum()
    }

    /// The variance of the score, by Parseval's identity. At least 1, so that it can be a divisor.
    pub(super) fn variance(&self) -> f64 {
        let varying = self.terms.iter().filter(|&&(signature, _)| signature != 0);
        varying.map(|&(_, weight)| (weight as f64).powi(2)).sum::<f64>().max(1.0)
    }
}

/// The vectors of `basis` that elimination takes from `signature`, one bit each, and what is left.
fn reduce(basis: &[u128], mut signature: u128) -> (u128, u128) {
    let mut coordinates = 0;
    for (index, vector) in basis.iter().enumerate() {
        if signature >> vector.trailing_zeros() & 1 == 1 {
            signature ^= vector;
            coordinates |= 1 << index;
        }
    }
    (coordinates, signature)
}

/// Extends `basis` to span `signature`, such that `symmetries` keep the span of every prefix.
///
/// The differences between a vector and its images go in before the vector does. The recursion ends
/// because the order of the group is a power of two: over GF(2), repeated differences then reach 0.
fn extend(basis: &mut Vec<u128>, signature: u128, symmetries: &[&Symmetry]) {
    if reduce(basis, signature).1 == 0 {
        return;
    }
    for symmetry in symmetries {
        extend(basis, signature ^ symmetry.source_signature(signature), symmetries);
    }
    let rest = reduce(basis, signature).1;
    if rest != 0 {
        basis.push(rest);
    }
}

/// The inner product over GF(2).
pub(super) fn dot(a: u128, b: u128) -> bool {
    (a & b).count_ones() % 2 == 1
}
