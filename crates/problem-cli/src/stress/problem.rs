//! A problem with its types hidden, so that `stress` is compiled once and not for each binary.

use std::any::Any;
use std::sync::Arc;

use grid_core::random::Random;
use grid_core::{Error, SearchOptions};
use problem_kit::{Size, Sizes, Unproven, Verdict};

use crate::judge::{Judge, Kind};

/// A puzzle of the problem that made it.
pub(super) type Puzzle = Arc<dyn Any + Send + Sync>;

/// Our own output for a puzzle.
pub(super) struct Answer {
    pub(super) text: Vec<u8>,
    /// The state of the search, if the output is not proven right.
    pub(super) unproven: Option<Unproven>,
}

/// What `stress` needs from a problem.
pub(super) trait AnyProblem: Sync {
    fn sizes(&self) -> Sizes;
    /// The number of generators that suit a stress test.
    fn kind_count(&self) -> usize;
    fn make(&self, kind: usize, random: &mut Random, size: Size) -> Result<Puzzle, Error>;
    fn cells(&self, puzzle: &Puzzle) -> usize;
    fn smaller<'a>(&self, puzzle: &'a Puzzle) -> Box<dyn Iterator<Item = Puzzle> + 'a>;
    /// The puzzle's text, if the judge allows it.
    fn input(&self, puzzle: &Puzzle) -> Option<Vec<u8>>;
    fn answer(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Answer, Error>;
    fn check(&self, puzzle: &Puzzle, output: &[u8], search: &SearchOptions) -> Result<(), Verdict>;
}

/// Makes a [`Judge`] into an [`AnyProblem`].
pub(super) struct Adapter<'a, P: Judge> {
    problem: &'a P,
    kinds: Vec<Kind<P>>,
}

impl<'a, P: Judge> Adapter<'a, P> {
    pub(super) fn new(problem: &'a P) -> Self {
        let mut kinds = problem.kinds();
        kinds.retain(|kind| kind.is_for_stress);
        Self { problem, kinds }
    }
}

fn typed<P: Judge>(puzzle: &Puzzle) -> &P::Puzzle {
    puzzle.downcast_ref().expect("this problem made the puzzle")
}

impl<P: Judge> AnyProblem for Adapter<'_, P> {
    fn sizes(&self) -> Sizes {
        self.problem.sizes()
    }

    fn kind_count(&self) -> usize {
        self.kinds.len()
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
