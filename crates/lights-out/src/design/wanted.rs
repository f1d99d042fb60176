//! Which levels a pack should have.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use grid_core::{Error, require};

use crate::rules::Rules;

/// Which levels to make. The default is one level for each par, from seed 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LevelOptions {
    pub(super) pars: RangeInclusive<u64>,
    pub(crate) count: usize,
    pub(super) seed: u64,
    pub(super) skip: Option<usize>,
    pub(super) symmetric: bool,
    pub(super) unique: bool,
    pub(super) no_shortcut: bool,
    pub(super) rated: bool,
}

impl LevelOptions {
    /// The most levels in a pack.
    pub const MAX_COUNT: usize = 1_000_000;

    /// Levels whose pars are spread evenly over `pars`, with both ends included.
    pub fn new(pars: RangeInclusive<u64>) -> Self {
        let width = usize::try_from(pars.end().saturating_sub(*pars.start())).unwrap_or(usize::MAX);
        Self {
            pars,
            count: width.saturating_add(1),
            seed: 0,
            skip: None,
            symmetric: false,
            unique: false,
            no_shortcut: false,
            rated: false,
        }
    }

    /// The number of levels.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// A seed gives the same levels on every platform, and in later releases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether every level must have a mirror symmetry.
    pub fn symmetric(self, symmetric: bool) -> Self {
        Self { symmetric, ..self }
    }

    /// Leaves out the first `skip` levels of the seed's series. That needs a single par.
    pub fn skip(self, skip: usize) -> Self {
        Self { skip: Some(skip), ..self }
    }

    /// Whether every level must have just one shortest plan. The order of presses must not matter.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether to leave out the levels that greedy play or one pass of light chasing solves.
    pub fn no_shortcut(self, no_shortcut: bool) -> Self {
        Self { no_shortcut, ..self }
    }

    /// Whether each level gets a [`Rating`](crate::Rating). That takes time, and changes no level.
    pub fn rated(self, rated: bool) -> Self {
        Self { rated, ..self }
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), Error> {
        let most = Self::MAX_COUNT;
        require!((1..=most).contains(&self.count), "a pack has from 1 to {most} levels");
        require!(!self.pars.is_empty(), "the lowest par must come first");
        require!(
            self.skip.is_none() || self.pars.start() == self.pars.end(),
            "each par has a series of its own, so `skip` takes a single par and no range"
        );
        require!(self.total() <= most, "`skip` and `count` may add up to at most {most}");
        require!(
            !self.unique || !rules.are_ordered(),
            "`unique` counts sets of presses, so it takes no `no-wrap` or `lit-only`, in which \
             their order matters"
        );
        Ok(())
    }

    pub(super) fn skipped(&self) -> usize {
        self.skip.unwrap_or(0)
    }

    /// The levels to make, with the skipped ones.
    pub(super) fn total(&self) -> usize {
        self.count.saturating_add(self.skipped())
    }

    /// Whether some positions are left out for how they play.
    pub(super) fn has_filter(&self) -> bool {
        self.unique || self.no_shortcut
    }

    /// How many levels each par should have.
    pub(super) fn shares(&self) -> BTreeMap<u64, usize> {
        let width = u128::from(self.pars.end() - self.pars.start());
        let count = self.total() as u128;
        let mut shares = BTreeMap::new();
        for level in 0..count {
            let offset = if count > width {
                level * (width + 1) / count
            } else {
                (level * width + (count - 1) / 2) / (count - 1).max(1)
            };
            *shares.entry(self.pars.start() + offset as u64).or_default() += 1;
        }
        shares
    }
}

/// Reads the pars: a number such as `7`, or a range with both ends included, such as `3..15`.
impl FromStr for LevelOptions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (low.parse(), high.trim_start_matches('=').parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self::new(low..=high)),
            _ => Err(Error::Invalid(
                "expected a number such as 7, or a rising range such as 3..15".into(),
            )),
        }
    }
}
