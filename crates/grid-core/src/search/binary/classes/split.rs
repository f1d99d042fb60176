//! Whether the classes split the kernel, and the coordinates that they then give it.

use itertools::Itertools;

use crate::search::binary::spectrum::{CLASSES, Spectrum, Term};

/// The three ways to put four classes in two pairs. The diagonal one is usual on a plain board.
const PAIRINGS: [[usize; CLASSES]; 3] = [[0, 3, 1, 2], [0, 1, 2, 3], [0, 2, 1, 3]];

/// One class, in coordinates of its own.
pub(super) struct Class {
    /// A basis of its signatures. Bit k of the class's *argument* is `basis[k]·choice`.
    basis: Vec<u128>,
    /// Each term's coordinates in that basis, and its weight.
    pub(super) terms: Vec<(u64, i64)>,
    /// For each k, the choice whose argument here is just bit k, and is 0 in the partner class.
    pub(super) choices: Vec<u128>,
}

/// The kernel as a direct sum of two classes, in two ways.
pub(in crate::search::binary) struct Split {
    /// Class `i ^ 1` is the partner of class `i`. The arguments of two partners are independent,
    /// and together they fix the choice.
    pub(super) classes: [Class; CLASSES],
}

impl Class {
    /// Finds a basis by Gaussian elimination. `None` if the rank is more than 64.
    fn new(terms: &[Term]) -> Option<Self> {
        let mut class =
            Self { basis: Vec::new(), terms: Vec::with_capacity(terms.len()), choices: Vec::new() };
        for &Term { mut signature, weight } in terms {
            let mut coordinates = 0u64;
            for (index, vector) in class.basis.iter().enumerate() {
                let pivot = vector.trailing_zeros();
                if signature >> pivot & 1 == 1 {
                    signature ^= vector;
                    coordinates |= 1 << index;
                }
            }
            if signature != 0 {
                if class.rank() == 64 {
                    return None;
                }
                coordinates |= 1 << class.rank();
                class.basis.push(signature);
            }
            class.terms.push((coordinates, weight));
        }
        Some(class)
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

impl Split {
    /// `None` if no pairing of the classes splits the kernel.
    pub(in crate::search::binary) fn new(spectrum: &Spectrum) -> Option<Self> {
        PAIRINGS.into_iter().find_map(|pairing| Self::with_pairing(spectrum, pairing))
    }

    fn with_pairing(spectrum: &Spectrum, pairing: [usize; CLASSES]) -> Option<Self> {
        let mut classes = Vec::new();
        for class in pairing {
            classes.push(Class::new(&spectrum.classes[class])?);
        }
        for (first, second) in classes.iter_mut().tuples() {
            let both = [&first.basis[..], &second.basis].concat();
            first.choices = dual_basis(&both, spectrum.nullity)?;
            second.choices = first.choices.split_off(first.rank());
        }
        Some(Self { classes: classes.try_into().ok()? })
    }

    /// The largest rank of a class.
    pub(in crate::search::binary) fn rank(&self) -> usize {
        self.classes.iter().map(Class::rank).fold(0, usize::max)
    }
}

/// The inner product over GF(2).
fn dot(a: u128, b: u128) -> bool {
    (a & b).count_ones() % 2 == 1
}

/// The vectors dₖ for which `basis[j]·dₖ` is 1 exactly when j = k, by Gauss–Jordan elimination.
/// `None` if `basis` is not a basis of the whole space.
fn dual_basis(basis: &[u128], dimension: usize) -> Option<Vec<u128>> {
    if basis.len() != dimension {
        return None;
    }
    let mut dual = (0..dimension).map(|index| 1 << index).collect_vec();
    for (index, &vector) in basis.iter().enumerate() {
        let found = index + dual[index..].iter().position(|&other| dot(vector, other))?;
        dual.swap(index, found);
        let pivot = dual[index];
        for other in &mut dual {
            if dot(vector, *other) {
                *other ^= pivot;
            }
        }
        dual[index] = pivot;
    }
    Some(dual)
}
