//! A pack of levels, spread evenly over a range of pars.

use std::fmt;
use std::io::{self, Write};

use grid_core::random::Random;
use grid_core::search::Search;
use grid_core::text::plural;
use grid_core::{Error, SearchOptions, Stop, memory};
use itertools::Itertools;
use problem_kit::flips::NamedStep;
use problem_kit::json;
use problem_kit::trace::Trace;

use super::bound;
use super::highest::Highest;
use super::level::{Halt, Level, Prover};
use super::likeness::{self, Seen};
use super::rating::Rater;
use super::scramble::Scrambler;
use super::source::Source;
use super::space::Space;
use super::tabu::Regions;
use super::wanted::LevelOptions;
use super::workshop::Workshop;
use crate::explain;
use crate::puzzle::Puzzle;

/// The memory of a level beside its cells, and for each cell, with its entry among those seen.
const LEVEL_BYTES: usize = 512;
const CELL_BYTES: usize = 24;
/// The most cells on a contact sheet. A browser is slow to draw more.
const SHEET_CELLS: usize = 100_000;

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
    /// Present if a par above it was asked for.
    highest: Option<Highest>,
    /// The number of levels that were made and skipped.
    skipped: usize,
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
    /// If the range is empty, the count or the board is past its limit, an option doesn't suit the
    /// range or the rules, or the work does not fit in memory.
    pub fn levels(&self, wanted: &LevelOptions, options: &SearchOptions) -> Result<Pack, Error> {
        wanted.check(&self.rules)?;
        let space = Space::new(self, &Search::new(options).budget())?;
        let mirrors = if wanted.symmetric { likeness::mirrors(&space) } else { Vec::new() };
        if wanted.symmetric && mirrors.is_empty() {
            let shortfall = Some(Shortfall::NoMirror);
            return Ok(Pack { levels: Vec::new(), shortfall, highest: None, skipped: 0 });
        }
        let level_bytes = LEVEL_BYTES + CELL_BYTES * (self.board.len() + space.buttons());
        memory::ensure(wanted.total().saturating_mul(level_bytes))?;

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
            wanted,
            rater: Rater::new(&space),
        };
        let mut levels = Vec::new();
        let shortfall = fill(&mut levels, &mut shop)?;
        levels.sort_by_cached_key(Level::par);
        drop(shop);
        let missed = match &shortfall {
            Some(Shortfall::EmptyPars(pars)) => pars.last().copied(),
            Some(Shortfall::Stopped(Stop::TimeLimit, par)) => Some(*par),
            _ => None,
        };
        let reached = levels.last().map_or(0, Level::par);
        let highest = missed.filter(|&par| par > reached).and_then(|par| {
            Highest::find(&space, reached, options).filter(|highest| highest.par < par)
        });
        let skipped = levels.drain(..wanted.skipped().min(levels.len())).len();
        Ok(Pack { levels, shortfall, highest, skipped })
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
fn fill(levels: &mut Vec<Level>, shop: &mut Workshop) -> Result<Option<Shortfall>, Error> {
    let wanted = shop.wanted;
    let mut highest = bound::upper_bound(shop.space, wanted.unique);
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
                shop.prover.budget.report_results_left((wanted.total() - levels.len()) as u64);
                let level =
                    if par > highest || par % unit != 0 { Ok(None) } else { source.next(shop) };
                match level {
                    Ok(Some(mut level)) => {
                        if wanted.rated && levels.len() >= wanted.skipped() {
                            level.rating =
                                match shop.rater.rate(level.puzzle().board(), &shop.prover) {
                                    Ok(rating) => Some(rating),
                                    Err(Halt::Stopped(_)) => None,
                                    Err(Halt::Failed(error)) => return Err(error),
                                };
                        }
                        levels.push(level);
                    }
                    Ok(None) if is_first_round => {
                        empty_pars.push(par);
                        // A harder level would give one of this par, with some presses removed.
                        let takes_any = !wanted.symmetric && !wanted.has_filter();
                        if takes_any && costs.len() <= 1 && par % unit == 0 {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    greedy: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chase: Option<bool>,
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

    /// The [shortfall](Self::shortfall) in words. If a par was too high, it also says which is the
    /// highest, or the highest that a brief search found.
    pub fn shortfall_message(&self) -> Option<String> {
        Some(match (self.shortfall.as_ref()?, self.highest) {
            (Shortfall::NoMore, _) if self.skipped > 0 => {
                let length = self.skipped + self.levels.len();
                format!("the series ends after {}", plural(length, "level"))
            }
            (Shortfall::Stopped(stop, par), Some(highest)) => {
                format!("{stop} at par {par}; {highest}")
            }
            (shortfall, Some(highest)) => format!("{shortfall}; {highest}"),
            (shortfall, None) => shortfall.to_string(),
        })
    }

    /// Writes each level on a line, as [`Puzzle::read_batch`] reads it.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.levels.iter().try_for_each(|level| level.puzzle().write_line(&mut out))
    }

    /// Writes a line of JSON for each level: its `board` as that line, its `par`, and its `presses`.
    /// Where digits can't show a plan, it also has `steps`. A rated level has `ties`, `greedy` and
    /// `chase`, where they apply.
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
            let rating = level.rating();
            let line = Json {
                board,
                par: level.par(),
                presses,
                steps,
                ties: rating.and_then(|rating| rating.ties.as_ref()).map(ToString::to_string),
                greedy: rating.map(|rating| rating.greedy),
                chase: rating.and_then(|rating| rating.chase),
            };
            json::write_line(&mut out, &line)?;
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
