//! The rules, as flags.

use std::path::PathBuf;
use std::sync::Arc;

use clap::value_parser;
use problem_cli::{Failure, Source};

use crate::graph::Graph;
use crate::parse;
use crate::pattern::Pattern;
use crate::rules::{Goal, Rules};

/// The options that only this problem has. They implement the traits of [`problem_cli`].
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
    /// What a press reaches: plus, x, square, knight, row-column, hex, or a stencil such as
    /// 010/101/010 [default: plus]
    #[arg(long, global = true, value_name = "P")]
    pattern: Option<Pattern>,
    /// Take the wiring from this edge list, adjacency matrix or graph6 file
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) graph: Option<PathBuf>,
    /// Let a press take 1 away from each cell, and not add 1
    #[arg(long, global = true)]
    subtract: bool,
    /// The state to reach: off, on, a digit, or uniform [default: off]
    #[arg(long, global = true, value_name = "G", value_parser = goal)]
    goal: Option<Goal>,
    /// Reach the picture in this file
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) goal_board: Option<PathBuf>,
    /// Read one puzzle a line, and answer each on a line
    #[arg(long, global = true)]
    pub(super) batch: bool,
    /// All of the above, once prepared.
    #[arg(skip)]
    pub(super) rules: Arc<Rules>,
    #[arg(skip)]
    pub(super) is_json: bool,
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

impl Options {
    /// The rules that the flags give.
    pub(super) fn load_rules(&self) -> Result<Rules, Failure> {
        if self.goal.is_some() && self.goal_board.is_some() {
            return Err(Failure::usage("give --goal or --goal-board, not both"));
        }
        let mut rules = Rules::default().states(self.states).torus(self.torus);
        if let Some(symbols) = &self.symbols {
            rules = rules.symbols(symbols);
            let advice = "see --symbols and --states";
            rules.check().map_err(|error| Failure::usage(format_args!("{error}; {advice}")))?;
        }
        if let Some(pattern) = &self.pattern {
            rules = rules.pattern(pattern.clone());
        }
        if let Some(path) = &self.graph {
            if self.torus || self.pattern.is_some() {
                let message = "--graph gives the whole wiring, so it takes no --torus or --pattern";
                return Err(Failure::usage(message));
            }
            rules = rules.graph(Source::new(Some(path)).read(Graph::scan)?);
        }
        rules = rules.subtract(self.subtract);
        if let Some(goal) = &self.goal {
            rules = rules.goal(goal.clone());
        }
        rules.check()?;
        if let Some(path) = &self.goal_board {
            let goal = Source::new(Some(path)).read(|scanner| parse::picture(scanner, &rules))?;
            rules = rules.goal(Goal::Board(goal));
        }
        Ok(rules)
    }
}
