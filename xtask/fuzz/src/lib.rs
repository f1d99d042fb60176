//! What must hold for any bytes at all, given as an input or as an output.

use std::fmt::Debug;
use std::io::{self, Read};
use std::time::Duration;

use clap::Command;
use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::trace::Explain;
use problem_cli::{Judge, Problem, Verdict};

/// Puzzles up to this size are solved, judged and explained too.
const SMALL: usize = 40;

/// A source that gives one byte at a time, so that the reader never uses its vector code.
pub struct ByteByByte<'a>(pub &'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// A problem with the options in `words`.
pub fn with<P: Problem>(words: &str) -> P {
    let command = P::augment_args(Command::new(P::NAME).no_binary_name(true));
    let mut problem =
        P::from_arg_matches(&command.get_matches_from(words.split_whitespace())).unwrap();
    problem.prepare(false).unwrap();
    problem
}

/// Reads a whole input.
pub fn read<P: Problem>(problem: &P, text: impl Read) -> Result<P::Puzzle, Error> {
    Scanner::decode(text, |scanner| problem.read(scanner))
}

/// Puts `text` through both readers of `problem`, and what they accept through the other verbs.
pub fn input<P: Judge<Puzzle: PartialEq + Debug> + Explain>(problem: &P, text: &[u8]) {
    let puzzle = read(problem, text).ok();
    assert_eq!(
        puzzle,
        read(problem, ByteByByte(text)).ok(),
        "the vector and scalar readers disagree"
    );
    let is_valid = problem.validate(&mut &*text).is_ok();
    assert!(puzzle.is_some() || !is_valid, "a valid input is refused");
    let Some(puzzle) = puzzle else { return };

    let mut written = Vec::new();
    problem.write_input(&puzzle, &mut written).unwrap();
    assert_eq!(puzzle, read(problem, &*written).unwrap(), "it changed when written and read");
    if P::cells(&puzzle) <= SMALL {
        answer(problem, &puzzle);
    }
}

/// Our own answer must be accepted, and explained.
fn answer<P: Judge + Explain>(problem: &P, puzzle: &P::Puzzle) {
    let search = SearchOptions::default().time_limit(Duration::from_millis(20));
    let solution = problem.solve(puzzle, &search).unwrap();
    let mut output = Vec::new();
    problem.write(&solution, &mut output).unwrap();
    let verdict = problem.check_text(puzzle, &*output, &search);
    let is_proven = problem.unproven(&solution).is_none();
    assert!(!is_proven || matches!(verdict, Ok(()) | Err(Verdict::Undecided(_))), "{verdict:?}");
    problem.explain(puzzle, &search).unwrap();
}

/// Judges a text as an output.
pub type Checker = Box<dyn Fn(&[u8]) + Send + Sync>;

/// The checker of `input`, whose verdict must not depend on how the text arrives.
pub fn checker<P: Judge + Send>(words: &str, input: &str) -> Checker {
    let problem: P = with(words);
    let puzzle = read(&problem, input.as_bytes()).unwrap();
    let search = SearchOptions::default();
    Box::new(move |text| {
        let kind = |verdict: Result<(), Verdict>| verdict.map_err(|v| std::mem::discriminant(&v));
        assert_eq!(
            kind(problem.check_text(&puzzle, text, &search)),
            kind(problem.check_text(&puzzle, ByteByByte(text), &search))
        );
    })
}
