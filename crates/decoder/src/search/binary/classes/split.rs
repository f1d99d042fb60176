//! Whether the classes split the kernel, and the coordinates that they then give it.

use itertools::Itertools;

use super::class::{Class, Original, dot};
use super::linear_map::AffineMap;
use crate::search::binary::spectrum::Spectrum;
use crate::search::binary::symmetry::{CLASSES, Symmetry};

/// The three ways to put four classes in two pairs. The diagonal one is usual on a plain board.
const PAIRINGS: [[usize; CLASSES]; 3] = [[0, 3, 1, 2], [0, 1, 2, 3], [0, 2, 1, 3]];

/// The kernel as a direct sum of two classes, in two ways.
pub(in crate::search::binary) struct Split {
    /// Class `i ^ 1` is the partner of class `i`. The arguments of two partners are independent,
    /// and together they fix the choice.
    pub(super) classes: [Class; CLASSES],
}

impl Split {
    /// `None` if no pairing of the classes splits the kernel.
    pub(in crate::search::binary) fn new(spectrum: &Spectrum) -> Option<Self> {
        PAIRINGS.into_iter().find_map(|pairing| Self::with_pairing(spectrum, pairing))
    }

    fn with_pairing(spectrum: &Spectrum, pairing: [usize; CLASSES]) -> Option<Self> {
        // Only the symmetries that take partners to partners are used. They form a group.
        let brings = |symmetry: &Symmetry, from: usize, to: usize| {
            usize::from(symmetry.class_sources[pairing[to]]) == pairing[from]
        };
        let keeps_pairs = |symmetry: &&Symmetry| {
            (0..CLASSES).any(|from| brings(symmetry, from, 0) && brings(symmetry, from ^ 1, 1))
        };
        let between = |from: usize, to: usize| {
            let symmetries = spectrum.symmetries.iter().filter(keeps_pairs);
            symmetries.filter(|symmetry| brings(symmetry, from, to)).collect_vec()
        };

        let mut classes = Vec::new();
        for (index, class) in pairing.into_iter().enumerate() {
            classes.push(Class::new(&spectrum.classes[class], &between(index, index))?);
        }
        for (first, second) in classes.iter_mut().tuples() {
            let both = [&first.basis[..], &second.basis].concat();
            first.choices = dual_basis(&both, spectrum.nullity)?;
            second.choices = first.choices.split_off(first.rank());
        }
        for to in 0..CLASSES {
            let map = |symmetry: &Symmetry, from: usize| {
                AffineMap::new(classes[from].rank(), |argument| {
                    classes[to].argument(symmetry.image(classes[from].choice(argument)))
                })
            };
            let symmetries = between(to, to).iter().map(|symmetry| map(symmetry, to)).collect();
            let original = (0..to).find_map(|from| {
                Some(Original { class: from, to_image: map(between(from, to).first()?, from) })
            });
            classes[to].symmetries = symmetries;
            classes[to].original = original;
        }
        Some(Self { classes: classes.try_into().ok()? })
    }

    /// Whether a symmetry swaps the two classes of the pair that starts at `first`.
    pub(super) fn swaps_partners(&self, first: usize) -> bool {
        let original = |index: usize| {
            self.classes[index].original.as_ref().map_or(index, |original| original.class)
        };
        original(first) == original(first + 1)
    }

    /// Whether a symmetry swaps the two pairs.
    pub(super) fn swaps_pairs(&self) -> bool {
        self.classes[2].original.is_some()
    }

    /// About how many values it takes to list the best arguments of all the classes.
    pub(in crate::search::binary) fn values(&self) -> f64 {
        let originals = self.classes.iter().filter(|class| class.original.is_none());
        originals.map(|class| (class.rank() as f64).exp2() / class.orbit_len() as f64).sum()
    }

    /// The largest rank of a class.
    pub(in crate::search::binary) fn rank(&self) -> usize {
        self.classes.iter().map(Class::rank).fold(0, usize::max)
    }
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
