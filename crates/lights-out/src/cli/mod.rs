//! The problem on the command line.

mod analyze;
mod batch;
mod levels;
mod nullity;
mod options;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use grid_core::random::Random;
use grid_core::text::{Scanner, plural};
use grid_core::{Error, InputError, NoPlan, SearchOptions, memory, require};
use itertools::Itertools;
use problem_cli::trace::{Explain, Trace};
use problem_cli::{Check, Failure, Generate, Judge, Kind, Limits, Mistake, Package, Problem, Verb};
use problem_kit::{Output, Size, Sizes, Unproven, Verdict, cuts, flips};

use crate::geometry::Geometry;
use crate::judge::{check, inputs};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::settings::Settings;
use crate::solution::{self, Solution};
use crate::ties::Ties;
use crate::{explain, summary};
use batch::Answers;
pub use options::Options;

/// The most boards in a generated pack, and an upper bound on the memory that each takes.
const MAX_PACK: u64 = 100_000_000;
const PACK_BOARD_BYTES: usize = 200;

/// What solving gives.
#[derive(Debug)]
pub enum Answer {
    /// A plan of digits, or a witness. The board may be huge, so only its geometry is kept.
    Digits(Arc<Geometry>, Solution),
    One(Puzzle, Solution),
    All(Puzzle, Ties),
    Batch(Answers),
}

impl Answer {
    fn of(puzzle: &Puzzle, solution: Solution) -> Self {
        match puzzle.rules.are_classic() && !puzzle.rules.have_steps() {
            true => Self::Digits(puzzle.geometry.clone(), solution),
            false => Self::One(puzzle.clone(), solution),
        }
    }
}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str = "Solve Lights Out and its variants in the fewest presses";
    const HELP: &'static str = "\
Example:
  echo '##./#.#/.##' | lights-out

Input, in any of these forms:
  a picture      digits, `.` or `-` off, `#` `*` `x` on, `_` missing; a row a line, or 110/100/000
  a matrix       [0 1; 1 0] or [[0,1],[1,0]], also as it stands in code or in a table
  a mask         0x1c, with --shape; bit 0 is the top left cell
  a hex board    rows indented by half a cell, with --pattern hex
  a graph        one row of lights, with --graph
  named lights   outer=2 inner=5, or one row, with --buttons
  a button list  [.##.] (3) (1,3) (2), with lights counted from 0
  a Flip ID      WxH:MATRIX,GRID, or a link that holds it
Output: the number of presses and then the plan, or IMPOSSIBLE.";
    const SEARCHES: bool = true;
    const READS_ON_THREADS: bool = true;
    const SOLVE_ONLY: &'static [&'static str] = &["all"];

    /// Just one, unless it is a batch.
    type Puzzle = Vec<Puzzle>;
    type Solution = Answer;

    fn prepare(&mut self, is_json: bool) -> Result<(), Failure> {
        self.settings = Settings::new(&self.flags)?;
        self.is_json = is_json;
        Ok(())
    }

    fn read(&self, scanner: &mut Scanner) -> Result<Vec<Puzzle>, Error> {
        self.settings.scan(scanner)
    }

    fn given_puzzle(&self) -> Option<Result<Vec<Puzzle>, Error>> {
        self.settings.filled()
    }

    fn warnings(&self, puzzles: &Vec<Puzzle>) -> Vec<InputError> {
        puzzles[0].warnings().to_vec()
    }

    fn summary(&self, puzzles: &Vec<Puzzle>) -> Option<String> {
        Some(summary::summary(puzzles))
    }

    fn solve(&self, puzzles: &Vec<Puzzle>, search: &SearchOptions) -> Result<Answer, Error> {
        Settings::check_method(&self.flags, Some(search))?;
        let (first, wants_ties) = (&puzzles[0], self.settings.wants_ties());
        Ok(if self.is_batch() {
            Answer::Batch(Answers::solve(puzzles, search, self.is_json, wants_ties)?)
        } else if wants_ties {
            Answer::All(first.clone(), first.solve_all(first.usual_listing_limit(), search)?)
        } else {
            Answer::of(first, first.solve(search)?)
        })
    }

    fn solve_textbook(&self, puzzles: &Vec<Puzzle>) -> Result<Answer, Error> {
        Settings::check_method(&self.flags, None)?;
        Ok(if self.is_batch() {
            Answer::Batch(Answers::solve_textbook(puzzles, self.is_json)?)
        } else {
            Answer::of(&puzzles[0], puzzles[0].solve_textbook()?)
        })
    }

    fn write(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match answer {
            Answer::Batch(answers) => out.write_all(&answers.text),
            Answer::Digits(geometry, solution) => solution::write_digits(geometry, solution, out),
            Answer::One(puzzle, solution) => puzzle.write_solution(solution, out),
            Answer::All(puzzle, all) => puzzle.write_ties(all, out),
        }
    }

    fn write_json(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match answer {
            Answer::Batch(answers) => out.write_all(&answers.text),
            Answer::Digits(geometry, solution) => {
                flips::write_json_with(out, solution, geometry.row_writer(), geometry.names())
            }
            Answer::One(puzzle, solution) => puzzle.write_json(solution, out),
            Answer::All(puzzle, all) => puzzle.write_ties_json(all, out),
        }
    }

    fn unproven(&self, answer: &Answer) -> Option<Unproven> {
        match answer {
            Answer::Batch(answers) => answers.unproven,
            Answer::Digits(_, solution) | Answer::One(_, solution) => Unproven::of(solution),
            Answer::All(_, all) => Unproven::of(all.solution()).map(Unproven::counting_ties),
        }
    }

    fn remark(&self, answer: &Answer) -> Option<String> {
        let Answer::One(puzzle, solution) = answer else { return None };
        match solution.no_plan() {
            Some(NoPlan::Searched(positions)) => Some(explain::all_searched(puzzle, positions)),
            _ => Some(format!("The total cost is {}.", solution.plan()?.cost()?)),
        }
    }

    fn is_batch(&self) -> bool {
        self.settings.is_batch()
    }

    fn unanswered(&self, answer: &Answer) -> usize {
        match answer {
            Answer::Batch(answers) => answers.unanswered,
            _ => 0,
        }
    }

    fn verbs() -> Vec<Verb<Self>> {
        vec![levels::verb(), analyze::verb(), nullity::verb()]
    }
}

impl Check for Options {
    fn check(
        &self,
        puzzles: &Vec<Puzzle>,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        check::check(puzzles, self.is_batch(), output, search)
    }
}

impl Explain for Options {
    fn explain(&self, puzzles: &Vec<Puzzle>, search: &SearchOptions) -> Result<Trace, Error> {
        let mut trace = Trace::default();
        if puzzles.len() > 1 {
            let others = plural(puzzles.len() - 1, "more puzzle");
            trace.step(format!("This is the batch's first puzzle. Left out: {others}."), []);
        }
        explain::explain(&puzzles[0], &puzzles[0].solve(search)?, trace, search)
    }

    fn explain_output(
        &self,
        puzzles: &Vec<Puzzle>,
        output: &mut dyn Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        explain::compare(puzzles, self.is_batch(), output, search)
    }

    fn own_inputs(&self) -> Vec<&Path> {
        self.flags.files()
    }
}

/// A batch of one puzzle.
impl From<Puzzle> for Vec<Puzzle> {
    fn from(puzzle: Puzzle) -> Self {
        vec![puzzle]
    }
}

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let rules = |options: &Self| Rules::clone(&options.settings.rules);
        let generators = Puzzle::generators().into_iter();
        let mut kinds =
            generators.map(|generator| Kind::from_generator(generator, rules)).collect_vec();
        if self.is_batch() {
            kinds.push(Kind::new("pack", "N random boards of 5x5", pack).not_for_stress());
        }
        kinds
    }

    fn shortfall(&self, kind: &str, puzzles: &Vec<Puzzle>) -> Option<&'static str> {
        flips::shortfall(kind, |search| puzzles[0].solve(search))
    }

    fn cells(puzzles: &Vec<Puzzle>) -> usize {
        puzzles.iter().map(|puzzle| puzzle.board.len()).sum()
    }

    fn smaller(puzzles: &Vec<Puzzle>) -> impl Iterator<Item = Vec<Puzzle>> {
        let fewer =
            cuts(puzzles.len(), 1).map(|cut| [&puzzles[..cut.start], &puzzles[cut.end..]].concat());
        fewer.chain(puzzles[0].smaller().map(|first| [&[first], &puzzles[1..]].concat()))
    }
}

fn pack(options: &Options, random: &mut Random, size: Size) -> Result<Vec<Puzzle>, Error> {
    let count = size.count(MAX_PACK)?;
    let blank = inputs::blank(&options.settings.rules, Size::square(5), random)?;
    memory::ensure(count.saturating_mul(PACK_BOARD_BYTES + 2 * blank.board.len()))?;
    Ok((0..count).map(|_| inputs::scrambled(blank.clone(), random)).collect())
}

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Puzzle::judge_sizes()
    }

    fn limits(&self) -> Limits {
        Limits::new(2, 256)
    }

    fn answer_numbers(&self, puzzles: &Vec<Puzzle>) -> Option<Vec<u64>> {
        // Under other rules, even a small board may take long.
        let puzzle = puzzles.first().filter(|_| *self.settings.rules == Rules::default())?;
        Some(vec![puzzle.solve(&SearchOptions::default()).ok()?.plan()?.count()])
    }

    fn package(&self) -> Result<Package, Error> {
        require!(
            *self.settings.rules == Rules::default() && !self.is_batch(),
            "the package states the plain problem, so it takes no rules or --batch"
        );
        Ok(Package::new(
            "Lights Out",
            "The game Lights Out",
            include_str!("../../package/statement.tex"),
            include_str!("../../package/solution.cpp"),
            Mistake::new(
                "first_plan_found",
                "quiet.push_back(old ^ move.presses)",
                "quiet.push_back(old)",
            ),
        ))
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        self.validate_with_warnings(input).map(drop)
    }

    fn validate_with_warnings(&self, input: &mut dyn Read) -> Result<Vec<InputError>, Error> {
        Ok(self.warnings(&Scanner::decode(input, |scanner| self.read(scanner))?))
    }

    fn validate_for_package(&self, input: &mut dyn Read) -> Result<(), Error> {
        crate::judge::package::validate(input)
    }

    fn write_input(&self, puzzles: &Vec<Puzzle>, out: &mut dyn Write) -> io::Result<()> {
        for puzzle in puzzles {
            if self.is_batch() { puzzle.write_line(&mut *out)? } else { puzzle.write(&mut *out)? }
        }
        Ok(())
    }
}
