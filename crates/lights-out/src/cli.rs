//! The problem on the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Arg, ArgMatches, Command, value_parser};
use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions, require};
use problem_cli::flips::{self, IMPOSSIBLE};
use problem_cli::{Failure, Problem, Size, Source, Unproven};

use crate::batch::Answers;
use crate::{Goal, Pattern, Puzzle, Rules, Solution, parse};

/// The options that only this problem has.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Rules")]
pub struct Options {
    /// The number of states, 2 to 10
    #[arg(long, global = true, value_name = "K", default_value_t = 2)]
    #[arg(value_parser = value_parser!(u8).range(2..=10))]
    states: u8,
    /// The symbols of states 0, 1, ... in the input, as in '#O'
    #[arg(long, global = true, value_name = "S", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// Wrap the edges of a picture around
    #[arg(long, global = true)]
    torus: bool,
    /// What a press reaches: plus, x, square, or a stencil such as 010/101/010 [default: plus]
    #[arg(long, global = true, value_name = "P")]
    pattern: Option<Pattern>,
    /// The state to reach: off, on, a digit, or uniform [default: off]
    #[arg(long, global = true, value_name = "G", value_parser = goal)]
    goal: Option<Goal>,
    /// Reach the picture in this file
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) goal_board: Option<PathBuf>,
    /// Read one puzzle a line, and answer each on a line
    #[arg(long, global = true)]
    pub(crate) batch: bool,
    /// All of the above, once prepared.
    #[arg(skip)]
    pub(crate) rules: Arc<Rules>,
    #[arg(skip)]
    is_json: bool,
}

fn goal(text: &str) -> Result<Goal, &'static str> {
    match text.as_bytes() {
        b"off" => Ok(Goal::State(0)),
        b"on" => Ok(Goal::State(1)),
        b"uniform" => Ok(Goal::Uniform),
        [digit @ b'0'..=b'9'] => Ok(Goal::State(digit - b'0')),
        _ => Err("expected off, on, a digit, or uniform"),
    }
}

pub enum Answer {
    One(Solution),
    Batch(Answers),
}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str = "Solve Lights Out and its variants in the fewest presses";
    const HELP: &'static str = "\
Input, in any of these forms:
  a picture      digits, `.` or `-` off, `#` `*` `x` on, `_` missing; a row a line, or 110/100/000
  a matrix       [0 1; 1 0] or [[0,1],[1,0]]
  a button list  [.##.] (3) (1,3) (2), with lights counted from 0
  a Flip ID      WxH:MATRIX,GRID
Output: the number of presses and then the plan, or IMPOSSIBLE.

Example:
  echo '##./#.#/.##' | lights-out";
    const SEARCHES: bool = true;

    /// Just one, unless it is a batch.
    type Puzzle = Vec<Puzzle>;
    type Solution = Answer;

    fn prepare(&mut self, is_json: bool) -> Result<(), Failure> {
        require!(
            self.goal.is_none() || self.goal_board.is_none(),
            "give --goal or --goal-board, not both"
        );
        let goal = self.goal.clone().unwrap_or(Goal::State(0));
        let rules = Rules {
            states: self.states,
            torus: self.torus,
            pattern: self.pattern.clone(),
            goal,
            symbols: None,
        };
        let mut rules = self.symbols.iter().fold(rules, |rules, symbols| rules.symbols(symbols));
        rules.check()?;
        if let Some(path) = &self.goal_board {
            rules.goal = Goal::Board(
                Source::new(Some(path)).read(|scanner| parse::picture(scanner, &rules))?,
            );
        }
        (self.rules, self.is_json) = (Arc::new(rules), is_json);
        Ok(())
    }

    fn read(&self, scanner: &mut Scanner) -> Result<Vec<Puzzle>, Error> {
        if self.batch {
            parse::batch(scanner, &self.rules)
        } else {
            Ok(vec![parse::puzzle(scanner, &self.rules)?])
        }
    }

    fn solve(&self, puzzles: &Vec<Puzzle>, search: &SearchOptions) -> Result<Answer, Error> {
        if self.batch {
            return Answers::solve(puzzles, search, self.is_json).map(Answer::Batch);
        }
        puzzles[0].solve(search).map(Answer::One)
    }

    fn solve_textbook(&self, puzzles: &Vec<Puzzle>) -> Result<Answer, Error> {
        if self.batch {
            return Answers::solve_textbook(puzzles, self.is_json).map(Answer::Batch);
        }
        puzzles[0].solve_textbook().map(Answer::One)
    }

    fn write(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match answer {
            Answer::Batch(answers) => out.write_all(&answers.text),
            Answer::One(solution) => match solution.plan() {
                None => writeln!(out, "{IMPOSSIBLE}"),
                Some(plan) => {
                    writeln!(out, "{}", plan.count()).and_then(|()| plan.presses().write(out))
                }
            },
        }
    }

    fn write_json(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match answer {
            Answer::Batch(answers) => out.write_all(&answers.text),
            Answer::One(solution) => flips::write_json(out, solution),
        }
    }

    fn unproven(&self, answer: &Answer) -> Option<Unproven> {
        match answer {
            Answer::Batch(answers) => answers.unproven,
            Answer::One(solution) => Unproven::of(solution),
        }
    }

    fn own_verb() -> Option<Command> {
        let size = Arg::new("size")
            .value_name("HxW")
            .help("The rows and columns")
            .required(true)
            .value_parser(value_parser!(Size));
        Some(
            Command::new("nullity")
                .about("Print the dimension of the presses that change nothing")
                .arg(size),
        )
    }

    fn run_own_verb(&self, matches: &ArgMatches) -> Result<String, Error> {
        let is_unused = self.symbols.is_none()
            && self.goal.is_none()
            && self.goal_board.is_none()
            && !self.batch;
        require!(is_unused, "of the rules, only --torus and --pattern apply to nullity");
        let (rows, cols) = matches.get_one::<Size>("size").expect("the size is required").sides();
        Ok(self.rules.nullity(rows, cols)?.to_string())
    }
}
