//! The rules, as flags.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::value_parser;
use problem_cli::{Failure, Size, Source};

use crate::graph::Graph;
use crate::parse;
use crate::pattern::Pattern;
use crate::puzzle::Puzzle;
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
    #[arg(long, global = true, value_name = "G")]
    goal: Option<Goal>,
    /// Reach the state that this symbol stands for in the input
    #[arg(long, global = true, value_name = "S", allow_hyphen_values = true)]
    goal_symbol: Option<String>,
    /// Reach the picture in this file
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) goal_board: Option<PathBuf>,
    /// Cut the cells into boards of this size, whatever the line breaks; reads 0x masks too
    #[arg(long, global = true, value_name = "HxW")]
    shape: Option<Size>,
    /// Read no input, and start with every cell in this state: off, on or a digit
    #[arg(long, global = true, value_name = "STATE", value_parser = state)]
    pub(super) fill: Option<u8>,
    /// Read one puzzle a line, or many boards of one --shape, and answer each on a line
    #[arg(long, global = true)]
    pub(super) batch: bool,
    /// Count the plans that have the fewest presses, and list up to 1000 of them
    #[arg(long, help_heading = None)]
    pub(super) all: bool,
    /// The rules above, once prepared.
    #[arg(skip)]
    pub(super) rules: Arc<Rules>,
    #[arg(skip)]
    pub(super) is_json: bool,
}

fn state(text: &str) -> Result<u8, &'static str> {
    match text.parse() {
        Ok(Goal::State(state)) => Ok(state),
        _ => Err("expected off, on, or a digit"),
    }
}

impl Options {
    /// The puzzle that gives a verb its shape: the one in `file`, or else a blank one of the rules.
    pub(super) fn shape_puzzle(&self, file: Option<&Path>) -> Result<Puzzle, Failure> {
        if file.is_none() && self.has_size() {
            return Ok(Puzzle::filled(0, Rules::clone(&self.rules))?);
        }
        if file.is_none() && std::io::stdin().is_terminal() {
            return Err(Failure::usage(
                "give a shape: --shape HxW, --graph FILE, or a puzzle's FILE",
            ));
        }
        let source = Source::new(file);
        let puzzle = source.read(|scanner| parse::puzzles(scanner, &self.rules, false))?.remove(0);
        puzzle.warnings().iter().for_each(|warning| source.warn(warning));
        Ok(puzzle)
    }

    fn has_size(&self) -> bool {
        self.shape.is_some() || self.graph.is_some() || self.goal_board.is_some()
    }

    /// The rules that the flags give.
    pub(super) fn load_rules(&self) -> Result<Rules, Failure> {
        let goals = [self.goal.is_some(), self.goal_symbol.is_some(), self.goal_board.is_some()];
        if goals.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Failure::usage("give only one of --goal, --goal-symbol and --goal-board"));
        }
        if self.fill.is_some() && !self.has_size() {
            return Err(Failure::usage("--fill needs a size: add --shape HxW, or --graph FILE"));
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
            let source = Source::new(Some(path));
            let graph = source.read(Graph::scan)?;
            for warning in graph.warnings() {
                source.warn(warning);
            }
            rules = rules.graph(graph);
        }
        rules = rules.subtract(self.subtract);
        if let Some((rows, cols)) = self.shape.map(Size::sides) {
            rules = rules.shape(rows, cols);
        }
        rules.check()?;
        if let Some(goal) = &self.goal {
            rules = rules.goal(goal.clone());
            rules.check().map_err(|error| match goal {
                Goal::State(state) if rules.state_of(&state.to_string()).is_some() => {
                    Failure::usage(format_args!(
                        "{error}; for the symbol, try --goal-symbol {state}"
                    ))
                }
                _ => error.into(),
            })?;
        }
        if let Some(symbol) = &self.goal_symbol {
            rules = rules.goal_symbol(symbol)?;
        }
        if let Some(path) = &self.goal_board {
            let source = Source::new(Some(path));
            let goal = source.read(|scanner| parse::goal_board(scanner, &rules))?;
            rules = rules.goal(Goal::Board(goal));
        }
        Ok(rules)
    }
}
