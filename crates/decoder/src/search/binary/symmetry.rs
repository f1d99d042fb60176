//! The permutations that keep a position, as maps of its choices.
//!
//! A *symmetry* of a position takes each plan to a plan with the same number of presses, its
//! *image*. A plan and its images form an *orbit*. A search may visit just one plan of each orbit,
//! if it offers all the images of its best plans. That is exact, whereas trying only the symmetric
//! plans is not.

use base::Bits;
use itertools::Itertools;

/// The cells fall into this many classes.
pub const CLASSES: usize = 4;

/// The most symmetries of a position, the identity included. So no orbit is longer.
pub(super) const MAX_ORBIT: usize = 8;

/// A rearrangement of the cells. It gives the cell whose value it brings to each cell.
pub type Permutation = Box<dyn Fn(usize) -> usize>;

/// A permutation that keeps the position. On choices it is an affine map.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    /// For each class, the class whose cells it brings there.
    pub(super) class_sources: [u8; CLASSES],
    /// The image of choice 0.
    offset: u128,
    /// What each bit of a choice adds to the image.
    columns: Vec<u128>,
}

impl Symmetry {
    /// The symmetries that are given as permutations, each with its class sources.
    ///
    /// `plan` gives the plan for a choice. Each direction must be the only one that changes its
    /// first cell, its *pivot*, and plan 0 must press no pivot. A plan's choice can then be read
    /// from the pivots.
    pub(super) fn on_choices(
        permutations: Vec<(Permutation, [u8; CLASSES])>,
        nullity: usize,
        plan: impl Fn(u128) -> Bits,
    ) -> Vec<Self> {
        assert!(permutations.len() < MAX_ORBIT, "a position has too many symmetries");
        if permutations.is_empty() {
            return Vec::new();
        }
        let base = plan(0);
        let mut directions = (0..nullity).map(|index| plan(1 << index)).collect_vec();
        for direction in &mut directions {
            *direction ^= &base;
        }
        let pivots = directions.iter().filter_map(Bits::first_one).collect_vec();
        let choice_of_image = |source: &Permutation, presses: &Bits| {
            let mut choice = 0;
            for (index, &pivot) in pivots.iter().enumerate() {
                choice |= u128::from(presses.get(source(pivot))) << index;
            }
            choice
        };
        let symmetry = |(source, class_sources)| Self {
            class_sources,
            offset: choice_of_image(&source, &base),
            columns: directions.iter().map(|presses| choice_of_image(&source, presses)).collect(),
        };
        permutations.into_iter().map(symmetry).collect()
    }

    /// The choice of the image of plan `choice`.
    pub(super) fn image(&self, choice: u128) -> u128 {
        let mut image = self.offset;
        for (index, column) in self.columns.iter().enumerate() {
            if choice >> index & 1 == 1 {
                image ^= column;
            }
        }
        image
    }

    /// The signature of the source of a cell that has `signature`: the transpose of the linear map.
    pub(super) fn source_signature(&self, signature: u128) -> u128 {
        let mut source = 0;
        for (index, column) in self.columns.iter().enumerate() {
            source |= u128::from((signature & column).count_ones() % 2) << index;
        }
        source
    }
}
