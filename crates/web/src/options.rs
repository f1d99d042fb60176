//! The flags of the command line, in camel case. A flag that names a file takes that file's text.

use std::num::NonZeroUsize;
use std::time::Duration;

use grid_core::{Error, SearchOptions, require};
use lights_out::{Goal, Graph, Puzzle, Rules, Size};
use serde::Deserialize;

/// The default for the search's tables, in megabytes. A phone may end a page that takes more.
const MEMORY_LIMIT: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Options {
    states: Option<u8>,
    symbols: Option<String>,
    torus: bool,
    pattern: Option<String>,
    graph: Option<String>,
    subtract: bool,
    goal: Option<Word>,
    goal_symbol: Option<String>,
    goal_board: Option<String>,
    shape: Option<Word>,
    fill: Option<Word>,
    batch: bool,
    pub(crate) all: bool,

    any: bool,
    time_limit: Option<f64>,
    memory_limit: Option<usize>,
    threads: Option<NonZeroUsize>,
    pub(crate) method: Method,

    pub(crate) par: Option<Word>,
    pub(crate) count: Option<usize>,
    pub(crate) seed: Option<Word>,
    pub(crate) symmetric: bool,

    pub(crate) k: Option<NonZeroUsize>,
    pub(crate) with_count: bool,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    #[default]
    Fast,
    Textbook,
}

/// The value of a flag that may be a number, such as `3`, or a text, such as `"3..15"`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a whole number that is not negative")]
pub(crate) enum Word {
    Number(u64),
    Text(String),
}

impl Word {
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

/// The error for a bad value of the option `name`.
pub(crate) fn invalid<E: ToString>(name: &str) -> impl Fn(E) -> Error {
    move |error| Error::Invalid(format!("the option `{name}`: {}", error.to_string()))
}

impl Options {
    pub(crate) fn search(&self) -> Result<SearchOptions, Error> {
        require!(!(self.all && self.any), "`all` needs the search, which `any` skips");
        let megabytes = self.memory_limit.unwrap_or(MEMORY_LIMIT);
        let mut search = SearchOptions::default()
            .any(self.any)
            .memory_limit(megabytes.saturating_mul(1_000_000));
        if let Some(threads) = self.threads {
            search = search.threads(threads);
        }
        let Some(seconds) = self.time_limit else { return Ok(search) };
        Ok(search.time_limit(Duration::try_from_secs_f64(seconds).map_err(invalid("timeLimit"))?))
    }

    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        let goals = [self.goal.is_some(), self.goal_symbol.is_some(), self.goal_board.is_some()];
        require!(
            goals.into_iter().filter(|&is_given| is_given).count() <= 1,
            "give only one of the options `goal`, `goalSymbol` and `goalBoard`"
        );
        let states = self.states.unwrap_or(2);
        let mut rules = Rules::default().states(states).torus(self.torus).subtract(self.subtract);
        if let Some(symbols) = &self.symbols {
            rules = rules.symbols(symbols);
        }
        if let Some(pattern) = &self.pattern {
            rules = rules.pattern(pattern.parse().map_err(invalid("pattern"))?);
        }
        if let Some(graph) = &self.graph {
            rules = rules.graph(Graph::read(graph.as_bytes()).map_err(invalid("graph"))?);
        }
        if let Some(shape) = &self.shape {
            let (rows, cols) = shape.text().parse::<Size>().map_err(invalid("shape"))?.sides();
            rules = rules.shape(rows, cols);
        }
        if let Some(goal) = &self.goal {
            rules = rules.goal(goal.text().parse().map_err(invalid("goal"))?);
        }
        if let Some(symbol) = &self.goal_symbol {
            rules = rules.goal_symbol(symbol)?;
        }
        if let Some(text) = &self.goal_board {
            let goal =
                Puzzle::read(text.as_bytes(), rules.clone()).map_err(invalid("goalBoard"))?;
            rules = rules.goal(Goal::Board(goal.board().clone()));
        }
        Ok(rules)
    }

    /// The Lights Out puzzles in `text`: just one, unless it is a batch.
    pub(crate) fn puzzles(&self, text: &str) -> Result<Vec<Puzzle>, Error> {
        if self.batch && self.fill.is_none() {
            return Puzzle::read_batch(text.as_bytes(), self.rules()?);
        }
        Ok(vec![self.puzzle(text)?])
    }

    /// The Lights Out puzzle in `text`, or the one that `fill` asks for.
    pub(crate) fn puzzle(&self, text: &str) -> Result<Puzzle, Error> {
        let Some(fill) = &self.fill else { return Puzzle::read(text.as_bytes(), self.rules()?) };
        require!(text.trim().is_empty(), "the option `fill` gives the board, so it takes no text");
        match fill.text().parse() {
            Ok(Goal::State(state)) => Puzzle::filled(state, self.rules()?),
            _ => Err(invalid("fill")("expected off, on, or a digit")),
        }
    }
}
