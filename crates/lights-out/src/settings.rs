//! The options of Lights Out, declared once for every front end.
//!
//! The command line makes its flags from [`Setting::ALL`], and the page and the JavaScript package
//! take their keys from it. Each says what its user gave as a [`FrontEnd`], and [`Settings::new`]
//! checks that in the same way for all.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::{Scanner, escaped};
use grid_core::{Error, InputError, SearchOptions, require};
use itertools::Itertools;
use problem_kit::Size;

use crate::design::pack::LevelOptions;
use crate::graph::Graph;
use crate::parse;
use crate::puzzle::Puzzle;
use crate::rules::{Goal, Rules};

/// One option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in lower case, with hyphens.
    pub name: &'static str,
    /// What it takes.
    pub takes: Takes,
    /// What it is about.
    pub topic: Topic,
    /// What it means, in one sentence.
    pub help: &'static str,
}

/// What a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Nothing: it is on or off.
    Nothing,
    /// A short value, which the help shows as this placeholder.
    Value(&'static str),
    /// A whole text. On the command line that is a file.
    Text,
}

/// What a [`Setting`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Which plans solve the puzzle.
    Rules,
    /// How to read the input.
    Notation,
    /// What an answer holds. It applies only to solving.
    Answer,
    /// Which levels to make.
    Levels,
}

const fn setting(topic: Topic, name: &'static str, takes: Takes, help: &'static str) -> Setting {
    Setting { name, takes, topic, help }
}

impl Setting {
    /// Every option, in the order of the help.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use {Takes::*, Topic::*};
        &[
            setting(Rules, "states", Value("K"), "The number of states, 2 to 10 [default: 2]"),
            setting(Rules, "torus", Nothing, "Wrap the edges of a picture around"),
            setting(Rules, "pattern", Value("P"), "What a press reaches: plus, x, square, knight, \
                row-column, hex, or a stencil such as 010/101/010 [default: plus]"),
            setting(Rules, "graph", Text, "Take the wiring from this graph: an edge list, a \
                matrix, a dictionary, DIMACS or graph6"),
            setting(Rules, "subtract", Nothing, "Let a press take 1 away from each cell, and not \
                add 1"),
            setting(Rules, "goal", Value("G"), "What to reach: off, on, a digit, uniform, or a \
                position such as 010/111/010 [default: off]"),
            setting(Rules, "goal-symbol", Value("S"), "Reach the state that this symbol stands for \
                in the input"),
            setting(Rules, "goal-board", Text, "Reach the picture in this file"),

            setting(Notation, "symbols", Value("S"), "The symbols of states 0, 1, ... in the \
                input, as in '#O'"),
            setting(Notation, "shape", Value("HxW"), "Cut the cells into boards of this size, \
                whatever the line breaks; reads 0x masks too"),
            setting(Notation, "fill", Value("STATE"), "Read no input, and start with every cell in \
                this state: off, on or a digit"),
            setting(Notation, "batch", Nothing, "Read many puzzles, or a list of graphs in graph6, \
                and answer each on a line"),

            setting(Answer, "all", Nothing, "Count the plans that have the fewest presses, and \
                list up to 1000 of them"),

            setting(Levels, "par", Value("N or A..B"), "The fewest presses of each level: a \
                number, or a range with both ends included"),
            setting(Levels, "count", Value("N"), "The number of levels [default: one for each par]"),
            setting(Levels, "seed", Value("S"), "The same seed gives the same levels, on every \
                platform and in later releases [default: 0]"),
            setting(Levels, "symmetric", Nothing, "Give only levels with a mirror symmetry"),
        ]
    };
}

/// What the user of one front end gave. Each `name` is that of a [`Setting`].
pub trait FrontEnd {
    /// How this front end reports a fault.
    type Error: From<Error>;

    /// The setting as a user writes it here, such as `--goal-board` or `goalBoard`.
    fn spelled(&self, name: &str) -> String;

    /// Whether the setting was given or turned on.
    fn has(&self, name: &str) -> bool;

    /// The value of a setting that takes a [value](Takes::Value), if it was given.
    fn value(&self, name: &str) -> Option<String>;

    /// Runs `read` on the [text](Takes::Text) of a setting that was given.
    ///
    /// # Errors
    /// If the text can't be had, or `read` fails.
    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Self::Error>;

    /// Shows a warning about the text or the value of a setting.
    fn warn(&self, name: &str, warning: &InputError);
}

/// The options that a user gave, checked.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) rules: Arc<Rules>,
    /// For a batch with a list of graphs: the rules with each of them.
    for_each_graph: Vec<Arc<Rules>>,
    fill: Option<u8>,
    is_batch: bool,
    wants_ties: bool,
}

impl Settings {
    /// Reads and checks all settings but those for levels.
    ///
    /// # Errors
    /// If a value or a text is not valid, or the settings don't agree.
    pub fn new<F: FrontEnd>(given: &F) -> Result<Self, F::Error> {
        let name = |name| given.spelled(name);
        let goals = ["goal", "goal-symbol", "goal-board"];
        require!(
            goals.iter().filter(|goal| given.has(goal)).count() <= 1,
            "give only one of {}, {} and {}",
            name(goals[0]),
            name(goals[1]),
            name(goals[2])
        );
        require!(
            !given.has("graph") || !(given.has("torus") || given.has("pattern")),
            "{} gives the whole wiring, so it takes no {} or {}",
            name("graph"),
            name("torus"),
            name("pattern")
        );
        let fill = match parsed(given, "fill") {
            Ok(Some(Goal::State(state))) => Some(state),
            Ok(None) => None,
            _ => return Err(invalid(given, "fill", "expected off, on, or a digit").into()),
        };
        let (is_batch, wants_ties) = (given.has("batch"), given.has("all"));
        let graphs = match (given.has("graph"), is_batch) {
            (true, true) => given.read("graph", Graph::scan_all)?,
            (true, false) => vec![given.read("graph", Graph::scan)?],
            (false, _) => Vec::new(),
        };
        graphs.iter().flat_map(Graph::warnings).for_each(|warning| given.warn("graph", warning));
        let mut graphs = graphs.into_iter();
        let rules = Arc::new(with_goal(given, without_goal(given, graphs.next())?)?);
        let mut for_each_graph = Vec::from_iter((graphs.len() > 0).then(|| rules.clone()));
        for_each_graph.extend(graphs.map(|graph| Arc::new(Rules::clone(&rules).graph(graph))));
        require!(
            fill.is_none() || rules.has_size(),
            "{} needs a size: add {} HxW, or {} FILE",
            name("fill"),
            name("shape"),
            name("graph")
        );
        Ok(Self { rules, for_each_graph, fill, is_batch, wants_ties })
    }

    /// Reads the settings for levels.
    ///
    /// # Errors
    /// If there is no par, or a value is not valid.
    pub fn levels(given: &impl FrontEnd) -> Result<LevelOptions, Error> {
        let Some(mut wanted) = parsed::<LevelOptions>(given, "par")? else {
            let message = format!("levels need {}, such as 7 or 3..15", given.spelled("par"));
            return Err(Error::Invalid(message));
        };
        if let Some(count) = parsed(given, "count")? {
            wanted = wanted.count(count);
        }
        Ok(wanted.seed(parsed(given, "seed")?.unwrap_or(0)).symmetric(given.has("symmetric")))
    }

    /// The rules, with the notation.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether the input holds many puzzles.
    pub fn is_batch(&self) -> bool {
        self.is_batch
    }

    /// Whether an answer lists all the shortest plans.
    pub fn wants_ties(&self) -> bool {
        self.wants_ties
    }

    /// Checks that the answer can be had with `search`, or by the textbook method if that is `None`.
    ///
    /// # Errors
    /// If ties are wanted, and would not be searched for.
    pub fn check_method(
        given: &impl FrontEnd,
        search: Option<&SearchOptions>,
    ) -> Result<(), Error> {
        let (all, any) = (given.spelled("all"), given.spelled("any"));
        match search {
            _ if !given.has("all") => {}
            Some(search) => {
                require!(!search.wants_any(), "{all} needs the search, which {any} skips")
            }
            None => {
                return Err(Error::Invalid(format!(
                    "the textbook method finds one plan; for {all}, use {} fast",
                    given.spelled("method")
                )));
            }
        }
        Ok(())
    }

    /// The puzzles, if the settings give all of them, so that there is no input.
    pub fn filled(&self) -> Option<Result<Vec<Puzzle>, Error>> {
        let state = self.fill?;
        let fill = |rules: &Arc<Rules>| Puzzle::filled(state, Rules::clone(rules));
        let others = self.for_each_graph.iter().skip(1);
        Some([&self.rules].into_iter().chain(others).map(fill).collect())
    }

    /// The puzzles in `source`: just one, unless it is a batch.
    ///
    /// # Errors
    /// As for [`Puzzle::read`].
    pub fn read(&self, source: impl Read) -> Result<Vec<Puzzle>, Error> {
        Scanner::decode(source, |scanner| self.scan(scanner))
    }

    /// Reads a whole input. With a list of graphs, that is one position for each, or one for all.
    pub(crate) fn scan(&self, scanner: &mut Scanner) -> Result<Vec<Puzzle>, Error> {
        if self.for_each_graph.is_empty() {
            return parse::puzzles(scanner, &self.rules, self.is_batch);
        }
        let mut rows = Rules::clone(&self.rules);
        let size = |rules: &Arc<Rules>| rules.get_graph().map(|graph| graph.names().len());
        if !self.for_each_graph.iter().map(size).all_equal() {
            rows.graph = None;
        }
        let rows = parse::puzzles(scanner, &Arc::new(rows), true)?;
        let graphs = self.for_each_graph.len();
        require!(
            rows.len() == 1 || rows.len() == graphs,
            "there are {graphs} graphs and {} positions; give one for each graph, or one for all",
            rows.len()
        );
        let on_graph = |(number, (rules, row)): (usize, (&Arc<Rules>, &Puzzle))| {
            let puzzle = Puzzle::from_picture(row.board.clone(), Rules::clone(rules));
            let puzzle =
                puzzle.map_err(|error| Error::Invalid(format!("graph {number}: {error}")))?;
            Ok(Puzzle { notes: row.notes.clone(), ..puzzle })
        };
        (1..).zip(self.for_each_graph.iter().zip(rows.iter().cycle())).map(on_graph).collect()
    }
}

/// The error for a bad value of the setting `name`.
fn invalid(given: &impl FrontEnd, name: &str, reason: impl Display) -> Error {
    let value = escaped(&given.value(name).unwrap_or_default());
    Error::Invalid(format!("invalid value '{value}' for {}: {reason}", given.spelled(name)))
}

fn parsed<T: FromStr<Err: Display>>(given: &impl FrontEnd, name: &str) -> Result<Option<T>, Error> {
    let value = given.value(name).map(|value| value.parse()).transpose();
    value.map_err(|reason| invalid(given, name, reason))
}

/// The rules and the notation that a goal is read with.
fn without_goal(given: &impl FrontEnd, graph: Option<Graph>) -> Result<Rules, Error> {
    let mut rules = Rules::default().states(parsed(given, "states")?.unwrap_or(2));
    rules.check().map_err(|error| invalid(given, "states", error))?;
    if let Some(symbols) = given.value("symbols") {
        rules = rules.symbols(&symbols);
        let advice = format!("see {} and {}", given.spelled("symbols"), given.spelled("states"));
        rules.check().map_err(|error| Error::Invalid(format!("{error}; {advice}")))?;
    }
    rules = rules.torus(given.has("torus")).subtract(given.has("subtract"));
    if let Some(pattern) = parsed(given, "pattern")? {
        rules = rules.pattern(pattern);
    }
    if let Some(graph) = graph {
        rules = rules.graph(graph);
    }
    if let Some((rows, cols)) = parsed(given, "shape")?.map(Size::sides) {
        rules = rules.shape(rows, cols);
    }
    rules.check()?;
    Ok(rules)
}

fn with_goal<F: FrontEnd>(given: &F, rules: Rules) -> Result<Rules, F::Error> {
    if let Some(symbol) = given.value("goal-symbol") {
        return Ok(rules.goal_symbol(&symbol)?);
    }
    if given.has("goal-board") {
        let (goal, warnings) =
            given.read("goal-board", |scanner| parse::goal_board(scanner, &rules))?;
        warnings.iter().for_each(|warning| given.warn("goal-board", warning));
        return Ok(rules.goal(Goal::Board(goal)));
    }
    let Some(text) = given.value("goal") else { return Ok(rules) };
    let goal = text.parse().or_else(|_| {
        let position = Scanner::decode(text.as_bytes(), |text| parse::goal_board(text, &rules));
        let expected = "expected off, on, a digit, uniform, or a position such as 010/111/010";
        let (board, warnings) = position.map_err(|error| match error {
            Error::Input(fault) if fault.column() > 1 => invalid(given, "goal", fault.message()),
            _ => invalid(given, "goal", expected),
        })?;
        warnings.iter().for_each(|warning| given.warn("goal", warning));
        Ok::<_, Error>(Goal::Board(board))
    })?;
    let rules = rules.goal(goal);
    match (rules.check(), &rules.goal) {
        (Err(error), Goal::State(state)) if rules.state_of(&state.to_string()).is_some() => {
            let setting = given.spelled("goal-symbol");
            Err(Error::Invalid(format!("{error}; for the symbol, try {setting} {state}")).into())
        }
        (checked, _) => Ok(checked.map(|()| rules)?),
    }
}
