//! Checking the options that a user gave, in the same way for every front end.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::{Scanner, escaped};
use grid_core::{Error, InputError, SearchOptions, require};
use itertools::Itertools;
use problem_kit::Size;

use crate::buttons::Buttons;
use crate::design::wanted::LevelOptions;
use crate::graph::Graph;
use crate::parse;
use crate::puzzle::Puzzle;
use crate::rules::{Goal, Rules};

/// What the user of one front end gave. Each `name` is that of a [`Setting`](crate::Setting).
pub trait FrontEnd {
    /// How this front end reports a fault.
    type Error: From<Error>;

    /// The setting as a user writes it here, such as `--goal-board` or `goalBoard`.
    fn spelled(&self, name: &str) -> String;

    /// Whether the setting was given or turned on.
    fn has(&self, name: &str) -> bool;

    /// The value of a setting that takes a [value](crate::Takes::Value), if it was given.
    fn value(&self, name: &str) -> Option<String>;

    /// Runs `read` on the [text](crate::Takes::Text) of a setting that was given.
    ///
    /// # Errors
    /// If the text can't be had, or `read` fails.
    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Self::Error>;

    /// The setting `graph`, if it was given as a value and not as a text.
    fn graph(&self) -> Option<Graph> {
        None
    }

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
        let conflicts = [
            ("graph", "gives the whole wiring", &["torus", "pattern"][..]),
            ("buttons", "gives the whole wiring", &["torus", "pattern", "graph", "shape"]),
            ("labels", "names the states", &["symbols"]),
            ("all", "lists presses in any order", &["no-wrap", "lit-only"]),
            (
                "counters",
                "rises from zero to the numbers of a button list",
                &[
                    "states",
                    "labels",
                    "goal",
                    "goal-symbol",
                    "goal-board",
                    "buttons",
                    "graph",
                    "pattern",
                    "torus",
                    "subtract",
                    "two-way",
                    "no-wrap",
                    "lit-only",
                    "fill",
                    "shape",
                ],
            ),
        ];
        for (setting, reason, others) in conflicts {
            if given.has(setting)
                && let Some(other) = others.iter().find(|other| given.has(other))
            {
                let (setting, other) = (name(setting), name(other));
                let message = format!("{setting} {reason}, so it does not go with {other}");
                return Err(Error::Invalid(message).into());
            }
        }
        let (is_batch, wants_ties) = (given.has("batch"), given.has("all"));
        let graphs = match given.graph() {
            None if given.has("graph") && is_batch => given.read("graph", Graph::scan_all)?,
            None if given.has("graph") => vec![given.read("graph", Graph::scan)?],
            graph => Vec::from_iter(graph),
        };
        graphs.iter().flat_map(Graph::warnings).for_each(|warning| given.warn("graph", warning));
        let mut graphs = graphs.into_iter();
        let rules = with_goal(given, with_wiring(given, lights(given)?, graphs.next())?)?;
        let rules = Arc::new(with_limits_on_presses(given, rules)?);
        let fill = given.value("fill").map(|text| state(&text, &rules).ok_or(()));
        let fill = fill
            .transpose()
            .map_err(|()| invalid(given, "fill", "expected off, on, or a state"))?;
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
        if let Some(skip) = parsed(given, "skip")? {
            wanted = wanted.skip(skip);
        }
        Ok(wanted
            .seed(parsed(given, "seed")?.unwrap_or(0))
            .symmetric(given.has("symmetric"))
            .unique(given.has("unique"))
            .no_shortcut(given.has("no-shortcut")))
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

/// The rules for the states of the lights, and how those are written.
fn lights(given: &impl FrontEnd) -> Result<Rules, Error> {
    let labels = given.value("labels");
    let labels = labels.as_deref().map(|labels| labels.split(',').collect_vec());
    let sizes: Vec<u16> = match (given.value("states"), &labels) {
        (Some(sizes), _) => {
            let sizes = sizes.split(',').map(|size| size.trim().parse()).try_collect();
            sizes.map_err(|_| {
                invalid(
                    given,
                    "states",
                    "expected a number from 2 to 256, or a list such as 4,6,12",
                )
            })?
        }
        (_, Some(labels)) => vec![labels.len().try_into().unwrap_or(u16::MAX)],
        _ => vec![2],
    };
    let mut rules = Rules::default().sizes(&sizes);
    let cause = if given.has("states") { "states" } else { "labels" };
    rules.check().map_err(|error| invalid(given, cause, error))?;
    if let Some(labels) = &labels {
        rules = rules.labels(labels);
    }
    if let Some(symbols) = given.value("symbols") {
        rules = rules.symbols(&symbols);
    }
    rules.check().map_err(|error| {
        let cause = given.spelled(if labels.is_some() { "labels" } else { "symbols" });
        Error::Invalid(format!("{error}; see {cause} and {}", given.spelled("states")))
    })?;
    Ok(rules.counters(given.has("counters")))
}

fn with_wiring<F: FrontEnd>(
    given: &F,
    rules: Rules,
    graph: Option<Graph>,
) -> Result<Rules, F::Error> {
    let mut rules = rules.torus(given.has("torus")).subtract(given.has("subtract"));
    if let Some(pattern) = parsed(given, "pattern")? {
        rules = rules.pattern(pattern);
    }
    if let Some(graph) = graph {
        rules = rules.graph(graph);
    }
    if given.has("buttons") {
        let buttons = given.read("buttons", Buttons::scan)?;
        buttons.warnings().iter().for_each(|warning| given.warn("buttons", warning));
        rules = rules.buttons(buttons);
    }
    if let Some((rows, cols)) = parsed(given, "shape")?.map(Size::sides) {
        rules = rules.shape(rows, cols);
    }
    rules.check()?;
    Ok(rules)
}

/// Adds the rules that only a whole puzzle can be checked against, which a goal is not.
fn with_limits_on_presses<F: FrontEnd>(given: &F, rules: Rules) -> Result<Rules, F::Error> {
    let mut rules = rules.two_way(given.has("two-way")).steps(given.has("steps"));
    rules = rules.no_wrap(given.has("no-wrap")).lit_only(given.has("lit-only"));
    if given.has("costs") {
        rules.costs = Some(Arc::new(given.read("costs", parse::per_button::costs)?));
    }
    if given.has("locked") {
        let locked = given.read("locked", |scanner| parse::per_button::locked(scanner, &rules))?;
        rules.locked = Some(Arc::new(locked));
    }
    rules.check()?;
    Ok(rules)
}

/// The state that `text` names: by its label if there are labels, and otherwise by its number.
fn state(text: &str, rules: &Rules) -> Option<u8> {
    match text.parse() {
        _ if rules.notation.has_labels => rules.state_of(text),
        Ok(Goal::State(state)) => Some(state),
        _ => rules.state_of(text).filter(|_| rules.have_words()),
    }
}

fn with_goal<F: FrontEnd>(given: &F, rules: Rules) -> Result<Rules, F::Error> {
    if let Some(symbol) = given.value("goal-symbol") {
        return Ok(rules.goal_symbol(&symbol)?);
    }
    let read = |scanner: &mut Scanner| parse::goal_board(scanner, &rules);
    let (name, (rules, warnings)) = match given.value("goal") {
        None if given.has("goal-board") => ("goal-board", given.read("goal-board", read)?),
        None => return Ok(rules),
        Some(text) => match state(&text, &rules) {
            Some(_) if rules.notation.has_labels => return Ok(rules.goal_symbol(&text)?),
            Some(state) => return Ok(with_numbered_goal(given, rules, state)?),
            None if text == "uniform" => return Ok(rules.goal(Goal::Uniform)),
            None => {
                let position = Scanner::decode(text.as_bytes(), read).map_err(|error| {
                    let forms =
                        "expected off, on, a state, uniform, or a position such as 010/111/010";
                    match error {
                        Error::Input(fault)
                            if text.contains(['/', ' ', '=', ','])
                                || rules.notation.has_labels
                                || text.starts_with(char::is_numeric) =>
                        {
                            invalid(given, "goal", fault.message())
                        }
                        _ => invalid(given, "goal", forms),
                    }
                });
                ("goal", position?)
            }
        },
    };
    warnings.iter().for_each(|warning| given.warn(name, warning));
    Ok(rules)
}

fn with_numbered_goal(given: &impl FrontEnd, rules: Rules, state: u8) -> Result<Rules, Error> {
    let rules = rules.goal(Goal::State(state));
    match rules.check() {
        Err(error) if rules.state_of(&state.to_string()).is_some() => {
            let setting = given.spelled("goal-symbol");
            Err(Error::Invalid(format!("{error}; for the symbol, try {setting} {state}")))
        }
        checked => checked.map(|()| rules),
    }
}
