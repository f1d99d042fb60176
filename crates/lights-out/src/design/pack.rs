//! A pack of levels, spread evenly over a range of pars.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

use grid_core::random::Random;
use grid_core::search::Search;
use grid_core::text::plural;
use grid_core::{Error, SearchOptions, Stop, memory, require};
use itertools::Itertools;
use problem_kit::flips::NamedStep;
use problem_kit::json;
use problem_kit::trace::Trace;

use super::bound;
use super::level::{Halt, Level, Prover};
use super::likeness::{self, Seen};
use super::scramble::Scrambler;
use super::source::Source;
use super::space::Space;
use super::tabu::Regions;
use super::workshop::Workshop;
use crate::explain;
use crate::puzzle::Puzzle;

/// The memory of a level beside its cells, and for each cell, with its entry among those seen.
const LEVEL_BYTES: usize = 512;
const CELL_BYTES: usize = 24;
/// The most cells on a contact sheet. A browser is slow to draw more.
const SHEET_CELLS: usize = 100_000;

/// Which levels to make. The default is one level for each par, from seed 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LevelOptions {
    pars: RangeInclusive<u64>,
    pub(crate) count: usize,
    seed: u64,
    symmetric: bool,
}

impl LevelOptions {
    /// The most levels in a pack.
    pub const MAX_COUNT: usize = 1_000_000;

    /// Levels whose pars are spread evenly over `pars`, with both ends included.
    pub fn new(pars: RangeInclusive<u64>) -> Self {
        let width = usize::try_from(pars.end().saturating_sub(*pars.start())).unwrap_or(usize::MAX);
        Self { pars, count: width.saturating_add(1), seed: 0, symmetric: false }
    }

    /// The number of levels.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// A seed gives the same levels on every platform, and in later releases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether every level must have a mirror symmetry.
    pub fn symmetric(self, symmetric: bool) -> Self {
        Self { symmetric, ..self }
    }

    /// How many levels each par should have.
    fn shares(&self) -> BTreeMap<u64, usize> {
        let width = u128::from(self.pars.end() - self.pars.start());
        let count = self.count as u128;
        let mut shares = BTreeMap::new();
        for level in 0..count {
            let offset = if count > width {
                level * (width + 1) / count
            } else {
                (level * width + (count - 1) / 2) / (count - 1).max(1)
            };
            *shares.entry(self.pars.start() + offset as u64).or_default() += 1;
        }
        shares
    }
}

/// Reads the pars: a number such as `7`, or a range with both ends included, such as `3..15`.
impl FromStr for LevelOptions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (low.parse(), high.trim_start_matches('=').parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self::new(low..=high)),
            _ => Err(Error::Invalid(
                "expected a number such as 7, or a rising range such as 3..15".into(),
            )),
        }
    }
}

/// Why a pack has fewer levels than were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// It is proven that the range of pars has no other level.
    NoMore,
    /// It is proven that these pars have no level.
    EmptyPars(Vec<u64>),
    /// No mirror keeps the board, its wiring and its goal.
    NoMirror,
    /// The search ended while it looked for a level of this par. There may be more.
    Stopped(Stop, u64),
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMore => write!(f, "no more exist that are unlike these"),
            Self::EmptyPars(pars) => match &pars[..] {
                [first, .., last] if pars.len() > 4 => {
                    write!(f, "no such level exists for {} pars from {first} to {last}", pars.len())
                }
                _ => write!(f, "no such level of par {} exists", pars.iter().format(", ")),
            },
            Self::NoMirror => write!(f, "no mirror keeps the board, its wiring and its goal"),
            Self::Stopped(stop, par) => write!(f, "{stop} at par {par}, and more may exist"),
        }
    }
}

/// Levels in rising order of par. No two are alike under a symmetry of the board, rules and goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    levels: Vec<Level>,
    shortfall: Option<Shortfall>,
}

impl Puzzle {
    /// Makes levels with this puzzle's shape, buttons and rules. Its states don't matter.
    ///
    /// ```
    /// use lights_out::{LevelOptions, Puzzle, Rules, SearchOptions, Shortfall};
    ///
    /// let shape = Puzzle::filled(0, Rules::default().shape(5, 5))?;
    /// let pack = shape.levels(&LevelOptions::new(1..=1).count(10), &SearchOptions::default())?;
    /// // The 25 single presses are only six levels, once mirror images count as one.
    /// assert_eq!((pack.levels().len(), pack.shortfall()), (6, Some(&Shortfall::NoMore)));
    /// # Ok::<(), lights_out::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the range is empty, the count or the board is past its limit, or the work does not fit in
    /// memory.
    pub fn levels(&self, wanted: &LevelOptions, options: &SearchOptions) -> Result<Pack, Error> {
        let most = LevelOptions::MAX_COUNT;
        require!((1..=most).contains(&wanted.count), "a pack has from 1 to {most} levels");
        require!(!wanted.pars.is_empty(), "the lowest par must come first");
        let space = Space::new(self, &Search::new(options).budget())?;
        let mirrors = if wanted.symmetric { likeness::mirrors(&space) } else { Vec::new() };
        if wanted.symmetric && mirrors.is_empty() {
            return Ok(Pack { levels: Vec::new(), shortfall: Some(Shortfall::NoMirror) });
        }
        let level_bytes = LEVEL_BYTES + CELL_BYTES * (self.board.len() + space.buttons());
        memory::ensure(wanted.count.saturating_mul(level_bytes))?;

        let search = Search::start(options);
        let prover = Prover::new(self, options, search.budget())?;
        let (regions, seen) = (Regions::new(&space), Seen::new(&space));
        let mut shop = Workshop {
            space: &space,
            prover,
            regions,
            mirrors,
            seen,
            layers: None,
            highest_par: *wanted.pars.end(),
        };
        let mut levels = Vec::new();
        let shortfall = fill(&mut levels, wanted, &mut shop)?;
        levels.sort_by_key(Level::par);
        Ok(Pack { levels, shortfall })
    }
}

/// What makes the levels of one par.
enum Maker {
    Digits(Source),
    Any(Scrambler),
}

impl Maker {
    fn new(par: u64, seed: u64, space: &Space) -> Self {
        // Each par has a stream of its own, so its levels are the same in any range.
        let random = Random::new(Random::new(seed).word() ^ par);
        match space.states {
            Some(states) => Self::Digits(Source::new(par, random, states)),
            None => Self::Any(Scrambler::new(par, random, &space.machine)),
        }
    }

    fn next(&mut self, shop: &mut Workshop) -> Result<Option<Level>, Halt> {
        match self {
            Self::Digits(source) => source.next(shop),
            Self::Any(scrambler) => scrambler.next(shop),
        }
    }
}

/// Takes one level of each par in turn, so that a pack that is cut short still spans the range.
fn fill(
    levels: &mut Vec<Level>,
    wanted: &LevelOptions,
    shop: &mut Workshop,
) -> Result<Option<Shortfall>, Error> {
    let mut highest = bound::upper_bound(shop.space);
    // Every par is a multiple of what divides all costs.
    let costs = shop.space.dials.iter().map(|dial| u64::from(dial.cost)).unique().collect_vec();
    let divides_all = |unit: &u64| costs.iter().all(|cost| cost % unit == 0);
    let unit = (1..=*costs.first().unwrap_or(&1)).rfind(divides_all).expect("1 divides every cost");
    let mut empty_pars = Vec::new();
    // The levels that a par lacks, if it has any at all. The other pars make up for them.
    let mut owed = 0;
    let shares = wanted.shares().into_iter();
    let mut open = shares
        .map(|(par, share)| (par, share, Maker::new(par, wanted.seed, shop.space)))
        .collect_vec();
    let mut is_first_round = true;
    while !open.is_empty() && (owed > 0 || open.iter().any(|(_, share, _)| *share > 0)) {
        let mut still_open = Vec::new();
        for (par, mut share, mut source) in open {
            if share == 0 && owed > 0 {
                owed -= 1;
                share = 1;
            }
            if share > 0 {
                shop.prover.budget.report_results_left((wanted.count - levels.len()) as u64);
                let level =
                    if par > highest || par % unit != 0 { Ok(None) } else { source.next(shop) };
                match level {
                    Ok(Some(level)) => levels.push(level),
                    Ok(None) if is_first_round => {
                        empty_pars.push(par);
                        // A harder level would give one of this par, with some presses removed.
                        if !wanted.symmetric && costs.len() <= 1 && par % unit == 0 {
                            highest = highest.min(par.saturating_sub(1));
                        }
                        continue;
                    }
                    Ok(None) => {
                        owed += share;
                        continue;
                    }
                    Err(Halt::Stopped(stop)) => return Ok(Some(Shortfall::Stopped(stop, par))),
                    Err(Halt::Failed(error)) => return Err(error),
                }
                share -= 1;
            }
            still_open.push((par, share, source));
        }
        open = still_open;
        is_first_round = false;
    }
    if !empty_pars.is_empty() {
        return Ok(Some(Shortfall::EmptyPars(empty_pars)));
    }
    Ok(if owed > 0 { Some(Shortfall::NoMore) } else { None })
}

#[derive(serde::Serialize)]
struct Json {
    board: String,
    par: u64,
    presses: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<NamedStep>>,
}

impl Pack {
    /// The levels, in rising order of par.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Why there are fewer levels than were asked for, if there are.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.shortfall.as_ref()
    }

    /// Writes each level on a line, as [`Puzzle::read_batch`] reads it.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.levels.iter().try_for_each(|level| level.puzzle().write_line(&mut out))
    }

    /// Writes a line of JSON for each level: its `board` as that line, its `par`, and its `presses`.
    /// Where digits can't show a plan, it also has `steps`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        for level in &self.levels {
            let mut line = Vec::new();
            level.puzzle().write_line(&mut line)?;
            let board = String::from_utf8_lossy(&line).trim_end().into();
            let presses = level.puzzle().geometry.rows(level.presses());
            let puzzle = level.puzzle();
            let steps = puzzle.rules.have_steps().then(|| puzzle.named_steps(level.plan()));
            json::write_line(&mut out, &Json { board, par: level.par(), presses, steps })?;
        }
        Ok(())
    }

    /// A contact sheet in SVG: each level, with its number and its par.
    pub fn to_svg(&self, title: &str) -> String {
        let cells = self.levels.first().map_or(1, |level| level.puzzle().board().len());
        let shown = self.levels.len().min(SHEET_CELLS.div_ceil(cells));
        let scenes = (1..).zip(&self.levels[..shown]).map(|(number, level)| {
            explain::board_scene(level.puzzle(), &format!("Level {number}: par {}", level.par()))
        });
        let has_costs = self.levels.iter().any(|level| level.plan().cost().is_some());
        let meaning = if has_costs { "least cost" } else { "fewest presses" };
        let mut sentence =
            format!("{}. Par is the proven {meaning}.", plural(self.levels.len(), "level"));
        if shown < self.levels.len() {
            sentence += &format!(" Only the first {shown} are drawn.");
        }
        let mut trace = Trace::default();
        trace.step(sentence, scenes);
        trace.to_svg(title)
    }
}
