//! Whether the classes split the kernel, and the coordinates that they then give it.

use itertools::Itertools;

use crate::search::Spectrum;
use crate::search::spectrum::{CLASSES, Term};

/// One class, in coordinates of its own.
pub(super) struct Class {
    /// A basis of its signatures. Bit k of the class's *argument* is `basis[k]·choice`.
    basis: Vec<u128>,
    /// Each term's coordinates in that basis, and its weight.
    pub(super) terms: Vec<(u64, i64)>,
    /// The choice that sets just bit k of this argument, and leaves the partner's at 0.
    pub(super) choices: Vec<u128>,
}

/// The classes, ordered so that class `i ^ 1` is the partner of class `i`: the arguments of two
/// partners are independent, and together fix the choice.
pub(in crate::search) struct Split(pub(super) [Class; CLASSES]);

impl Class {
    /// `None` if the rank is past 64.
    fn new(terms: &[Term]) -> Option<Self> {
        let mut basis: Vec<u128> = Vec::new();
        let mut coordinates = |&Term { mut signature, weight }: &Term| {
            let mut sum = 0u64;
            for (place, vector) in basis.iter().enumerate() {
                if signature >> vector.trailing_zeros() & 1 == 1 {
                    signature ^= vector;
                    sum |= 1 << place;
                }
            }
            if signature != 0 {
                sum |= 1u64.checked_shl(basis.len() as u32)?;
                basis.push(signature);
            }
            Some((sum, weight))
        };
        let terms = terms.iter().map(&mut coordinates).collect::<Option<_>>()?;
        Some(Self { basis, terms, choices: Vec::new() })
    }

    pub(super) fn rank(&self) -> usize {
        self.basis.len()
    }

    pub(super) fn argument(&self, choice: u128) -> u64 {
        self.basis
            .iter()
            .rev()
            .fold(0, |sum, vector| sum << 1 | u64::from((vector & choice).count_ones() % 2))
    }

    pub(super) fn choice(&self, argument: u64) -> u128 {
        self.choices
            .iter()
            .enumerate()
            .filter(|(place, _)| argument >> place & 1 == 1)
            .fold(0, |sum, (_, choice)| sum ^ choice)
    }

    /// The mean and the variance of the class's score, over all arguments.
    pub(super) fn moments(&self) -> (f64, f64) {
        let (constant, waves): (Vec<&(u64, i64)>, Vec<_>) =
            self.terms.iter().partition(|term| term.0 == 0);
        let variance: f64 = waves.iter().map(|term| (term.1 as f64).powi(2)).sum();
        (constant.iter().map(|term| term.1 as f64).sum(), variance.max(1.0))
    }
}

impl Split {
    /// Tries each way of pairing the classes.
    pub(in crate::search) fn new(spectrum: &Spectrum) -> Option<Self> {
        [[0, 3, 1, 2], [0, 1, 2, 3], [0, 2, 1, 3]].into_iter().find_map(|order| {
            let classes = order.iter().map(|&class| Class::new(&spectrum.classes[class]));
            let mut classes = classes.collect::<Option<Vec<_>>>()?;
            for (first, second) in classes.iter_mut().tuples() {
                first.choices =
                    dual(&[&first.basis[..], &second.basis].concat(), spectrum.nullity)?;
                second.choices = first.choices.split_off(first.rank());
            }
            classes.try_into().ok().map(Self)
        })
    }

    /// The largest rank of a class.
    pub(in crate::search) fn rank(&self) -> usize {
        self.0.iter().map(Class::rank).fold(0, usize::max)
    }
}

/// Vectors dₖ with `basis[j]·dₖ` = 1 just when j = k, if `basis` is one of the whole space.
fn dual(basis: &[u128], dimension: usize) -> Option<Vec<u128>> {
    (basis.len() == dimension).then_some(())?;
    let mut dual = (0..dimension).map(|place| 1 << place).collect_vec();
    for (place, vector) in basis.iter().enumerate() {
        let meets = |other: &u128| (vector & other).count_ones() % 2 == 1;
        let found = place + dual[place..].iter().position(meets)?;
        dual.swap(place, found);
        let pivot = dual[place];
        dual.iter_mut().filter(|other| meets(other)).for_each(|other| *other ^= pivot);
        dual[place] = pivot;
    }
    Some(dual)
}
