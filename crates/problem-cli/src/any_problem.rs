//! A problem with its types hidden, so that the verbs that test a program are compiled only once.

use std::any::Any;
use std::sync::Arc;

use grid_core::random::Random;
use grid_core::{Error, SearchOptions};
use itertools::Itertools;
use problem_kit::{Size, Sizes, Unproven, Verdict};

use crate::judge::{Judge, Kind};
use crate::package::{Limits, Package};

/// A puzzle of the problem that made it.
pub(crate) type Puzzle = Arc<dyn Any + Send + Sync>;

/// Our own output for a puzzle.
pub(crate) struct Answer {
    pub(crate) text: Vec<u8>,
    /// The state of the search, if the output is not proven right.
    pub(crate) unproven: Option<Unproven>,
}

pub(crate) struct KindLabel {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) is_for_stress: bool,
}

/// What `stress`, `tests` and `judge` need from a problem.
pub(crate) trait AnyProblem: Sync {
    fn sizes(&self) -> Sizes;
    fn limits(&self) -> Limits;
    fn package(&self) -> Result<Package, Error>;
    fn answer_numbers(&self, puzzle: &Puzzle) -> Option<Vec<u64>>;
    /// A `kind` below is an index into this list.
    fn kinds(&self) -> &[KindLabel];
    fn is_of_kind(&self, kind: usize, puzzle: &Puzzle) -> bool;
    fn make(&self, kind: usize, random: &mut Random, size: Size) -> Result<Puzzle, Error>;
    fn cells(&self, puzzle: &Puzzle) -> usize;
    fn smaller<'a>(&self, puzzle: &'a Puzzle) -> Box<dyn Iterator<Item = Puzzle> + 'a>;
    fn with_small_values(&self, puzzle: &Puzzle) -> Option<Puzzle>;
    /// The puzzle's text, if the judge allows it.
    fn input(&self, puzzle: &Puzzle) -> Option<Vec<u8>>;
    fn answer(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Answer, Error>;
    fn check(&self, puzzle: &Puzzle, output: &[u8], search: &SearchOptions) -> Result<(), Verdict>;

    /// The kinds that suit a stress test.
    fn stress_kinds(&self) -> Vec<usize> {
        self.kinds().iter().positions(|kind| kind.is_for_stress).collect()
    }
}

/// Makes a [`Judge`] into an [`AnyProblem`].
pub(crate) struct Adapter<'a, P: Judge> {
    problem: &'a P,
    kinds: Vec<Kind<P>>,
    labels: Vec<KindLabel>,
}

impl<'a, P: Judge> Adapter<'a, P> {
    pub(crate) fn new(problem: &'a P) -> Self {
        let kinds = problem.kinds();
        let label =
            |&Kind { name, about, is_for_stress, .. }| KindLabel { name, about, is_for_stress };
        Self { problem, labels: kinds.iter().map(label).collect(), kinds }
    }
}

fn typed<P: Judge>(puzzle: &Puzzle) -> &P::Puzzle {
    puzzle.downcast_ref().expect("this problem made the puzzle")
}

impl<P: Judge> AnyProblem for Adapter<'_, P> {
    fn sizes(&self) -> Sizes {
        self.problem.sizes()
    }

    fn limits(&self) -> Limits {
        self.problem.limits()
    }

    fn package(&self) -> Result<Package, Error> {
        self.problem.package()
    }

    fn answer_numbers(&self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        self.problem.answer_numbers(typed::<P>(puzzle))
    }

    fn kinds(&self) -> &[KindLabel] {
        &self.labels
    }

    fn is_of_kind(&self, kind: usize, puzzle: &Puzzle) -> bool {
        self.problem.shortfall(self.labels[kind].name, typed::<P>(puzzle)).is_none()
    }

    fn make(&self, kind: usize, random: &mut Random, size: Size) -> Result<Puzzle, Error> {
        Ok(Arc::new((self.kinds[kind].make)(self.problem, random, size)?))
    }

    fn cells(&self, puzzle: &Puzzle) -> usize {
        P::cells(typed::<P>(puzzle))
    }

    fn smaller<'a>(&self, puzzle: &'a Puzzle) -> Box<dyn Iterator<Item = Puzzle> + 'a> {
        Box::new(P::smaller(typed::<P>(puzzle)).map(|smaller| Arc::new(smaller) as Puzzle))
    }

    fn with_small_values(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        Some(Arc::new(P::with_small_values(typed::<P>(puzzle))?))
    }

    fn input(&self, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let mut input = Vec::new();
        self.problem.write_input(typed::<P>(puzzle), &mut input).ok()?;
        self.problem.validate(&mut &input[..]).ok()?;
        Some(input)
    }

    fn answer(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Answer, Error> {
        let solution = self.problem.solve(typed::<P>(puzzle), search)?;
        if self.problem.unanswered(&solution) > 0 {
            return Err(Error::Cancelled);
        }
        let mut text = Vec::new();
        self.problem.write(&solution, &mut text)?;
        Ok(Answer { text, unproven: self.problem.unproven(&solution) })
    }

    fn check(&self, puzzle: &Puzzle, output: &[u8], search: &SearchOptions) -> Result<(), Verdict> {
        self.problem.check_text(typed::<P>(puzzle), output, search)
    }
}
