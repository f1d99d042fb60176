//! Reading a puzzle in any of its notations.
//!
//! Each notation is a strict grammar, which accounts for every character. The [`clean`] ones stream,
//! and are as fast as the disk. If they refuse a text, [`whole`] tries the other [`grammars`] on it.
//! These find [`rows`] of [`words`], which become [`boards`]. If none fits, [`hints`] looks for
//! settings under which one does.

mod boards;
mod clean;
mod doubts;
mod game_id;
mod grammars;
mod hints;
mod named;
pub(crate) mod per_button;
mod rows;
mod titles;
mod whole;
mod words;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, InputError};

use crate::puzzle::{Notes, Puzzle};
use crate::rules::{Goal, Rules};
use crate::syntax::Source;
use doubts::{Doubt, Doubts, Reading};

/// The lines and columns within which a text shows that it is no plain picture.
const FIRST_WORDS: u64 = 256;

impl Puzzle {
    /// Reads a picture, a matrix, a button list or a game ID of Simon Tatham's Flip. A board may
    /// also be pasted from code or from a table. See [`Self::warnings`] afterwards.
    ///
    /// # Errors
    /// If the text can't be read, has a doubtful shape, or is not a puzzle within the limits.
    pub fn read(source: impl Read, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Ok(Scanner::decode(source, |scanner| puzzles(scanner, &Arc::new(rules), false))?.remove(0))
    }

    /// Reads one puzzle a line, or any number of boards if the rules give a [shape](Rules::shape).
    /// The first puzzle has the [warnings](Self::warnings) for the whole text.
    ///
    /// # Errors
    /// If there is no puzzle, or [`Self::read`] would refuse any of them.
    pub fn read_batch(source: impl Read, rules: Rules) -> Result<Vec<Self>, Error> {
        rules.check()?;
        Scanner::decode(source, |scanner| puzzles(scanner, &Arc::new(rules), true))
    }

    /// The places where the text of this puzzle may have meant something else. Each says how it was
    /// read, and suggests the settings for the other reading.
    pub fn warnings(&self) -> &[InputError] {
        self.notes.as_ref().map_or(&[], |notes| &notes.warnings)
    }
}

/// Reads with the default rules.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), Rules::default())
    }
}

/// Reads a whole input. There is at least one puzzle, and only one unless it `is_batch`.
pub(crate) fn puzzles(
    scanner: &mut Scanner,
    rules: &Arc<Rules>,
    is_batch: bool,
) -> Result<Vec<Puzzle>, Error> {
    let (reading, source) =
        recognise(scanner, rules, is_batch, |source| whole::read(source, rules, is_batch))?;
    Ok(with_warnings(reading, source.as_ref().map(Source::body), rules, is_batch))
}

/// The reading of a whole input, and its text if that had to be kept.
fn recognise(
    scanner: &mut Scanner,
    rules: &Arc<Rules>,
    is_batch: bool,
    read_whole: impl FnOnce(&Source) -> Result<Reading, Error>,
) -> Result<(Reading, Option<Source>), Error> {
    scanner.keep_start();
    let mut streamed = None;
    if rules.notation.shape.is_none() && !rules.are_hex() {
        match clean::read(scanner, rules, is_batch) {
            // Only a doubt, or a first line that may be a size, calls for the whole text.
            (Ok(reading), _)
                if reading.doubts.is_empty() && !(is_batch && reading.is_plain_picture) =>
            {
                return Ok((reading, None));
            }
            // A text that fails at once is in another notation.
            (Err(Error::Input(error)), false) if error.line().max(error.column()) < FIRST_WORDS => {
            }
            (result @ (Ok(_) | Err(Error::Input(_))), _) => streamed = Some(result),
            (Err(error), _) => return Err(error),
        }
    }
    let Some(text) = scanner.whole_text(Source::MAX_BYTES)? else {
        let limit = format!(
            "a text that is not a plain picture, or is read with a shape, may have at most {} MiB",
            Source::MAX_BYTES >> 20
        );
        let reading = streamed.unwrap_or(Err(Error::Invalid(limit)))?;
        return Ok((reading, None));
    };
    drop(streamed);
    let source = whole::source(text, rules)?;
    match read_whole(&source) {
        Ok(reading) => Ok((reading, Some(source))),
        Err(error) => Err(hints::advise(error, source.body(), rules, is_batch)),
    }
}

/// Reads a whole input of one position, and makes it the goal of `rules`. Also gives its warnings.
pub(crate) fn goal_board(
    scanner: &mut Scanner,
    rules: &Rules,
) -> Result<(Rules, Vec<InputError>), Error> {
    let with_wildcard = |wildcard| {
        let mut rules = rules.clone();
        rules.notation.wildcard = wildcard;
        Arc::new(rules)
    };
    let mut free = None;
    let (mut reading, _) = recognise(scanner, &with_wildcard(None), false, |source| {
        if !source.body().contains('?') {
            return whole::read(source, &with_wildcard(None), false);
        }
        // The free lights are those in which two readings of `?` differ.
        let mut reading = whole::read(source, &with_wildcard(Some(0)), false)?;
        let other = whole::read(source, &with_wildcard(Some(1)), false)?.puzzles.remove(0).board;
        let board = &reading.puzzles[0].board;
        if *board != other {
            free = Some(board.with_digits(|cell| (board.at(cell) != other.at(cell)).into()));
            reading.doubts.0.retain(|(doubt, _)| *doubt != Doubt::MixedSymbols);
        }
        Ok(reading)
    })?;
    // The puzzle settles the goal's shape.
    reading.doubts.0.retain(|(doubt, _)| !matches!(doubt, Doubt::SquareRow | Doubt::BlankLine));
    let puzzle = with_warnings(reading, None, rules, false).remove(0);
    let warnings = puzzle.warnings().to_vec();
    let rules = Rules { free: free.map(Arc::new), ..rules.clone() };
    Ok((rules.goal(Goal::Board(puzzle.board)), warnings))
}

/// The puzzles of `reading`, with its doubts as the first one's warnings.
fn with_warnings(
    reading: Reading,
    text: Option<&str>,
    rules: &Rules,
    is_batch: bool,
) -> Vec<Puzzle> {
    let Reading { mut puzzles, doubts: Doubts(doubts), is_plain_picture } = reading;
    let mut warnings = Vec::from_iter(doubts::about_goal(rules));
    for (doubt, mut warning) in doubts {
        if let Some(text) = text
            && doubt.is_about_shape()
            && let Some(shape) = hints::shape(text, rules, is_batch, puzzles[0].board.size())
        {
            warning = warning.with_suggestion(shape);
        }
        warnings.push(warning);
    }
    let as_warning = |error| if let Error::Input(warning) = error { Some(warning) } else { None };
    let warnings = warnings.into_iter().filter_map(as_warning).collect();
    puzzles[0].notes = Some(Arc::new(Notes { warnings, is_plain_picture }));
    puzzles
}
