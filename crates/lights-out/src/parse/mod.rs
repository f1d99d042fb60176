//! Reading a puzzle in any of its notations.
//!
//! There are two readers. The [`clean`] one streams, and is as fast as the disk. If it refuses a
//! text, the [`decorated`] one tries again, and drops what code and tables put around a board. If
//! that fails too, [`hints`] looks for settings under which the text does read.

mod clean;
mod decorated;
mod doubts;
mod game_id;
mod hints;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, InputError};

use crate::puzzle::{Notes, Puzzle};
use crate::rules::Rules;
use doubts::{Doubts, Reading};

/// The longest text that the decorated reader takes. It holds all of it in memory.
const MAX_DECORATED_BYTES: usize = 1 << 27;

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
    scanner.keep_start();
    let mut refusal = None;
    if decorated::is_optional(rules) {
        match clean::read(scanner, rules, is_batch) {
            Ok(reading) => {
                let text = if reading.doubts.is_empty() { None } else { whole_text(scanner)? };
                return Ok(with_warnings(reading, text.as_deref(), rules, is_batch));
            }
            Err(error @ Error::Input(_)) => refusal = Some(error),
            Err(error) => return Err(error),
        }
    }
    let Some(text) = whole_text(scanner)? else {
        let message = format!("such a text may have at most {MAX_DECORATED_BYTES} bytes");
        return Err(refusal.unwrap_or(Error::Invalid(message)));
    };
    match decorated::read(&text, rules, is_batch) {
        Ok(reading) => Ok(with_warnings(reading, Some(&text), rules, is_batch)),
        Err(error) => Err(hints::advise(error, &text, rules, is_batch)),
    }
}

/// Reads a whole input of one picture.
pub(crate) fn goal_board(
    scanner: &mut Scanner,
    rules: &Rules,
) -> Result<crate::picture::Picture, Error> {
    Ok(puzzles(scanner, &Arc::new(rules.clone()), false)?.remove(0).board)
}

fn whole_text(scanner: &mut Scanner) -> Result<Option<String>, Error> {
    scanner.whole_text(MAX_DECORATED_BYTES)
}

/// The puzzles of `reading`, with its doubts as the first one's warnings.
fn with_warnings(
    reading: Reading,
    text: Option<&str>,
    rules: &Rules,
    is_batch: bool,
) -> Vec<Puzzle> {
    let Reading { mut puzzles, doubts: Doubts(doubts) } = reading;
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
    puzzles[0].notes = Some(Arc::new(Notes { warnings, is_plain_picture: text.is_none() }));
    puzzles
}
