//! Reading a puzzle in any of its notations.

mod buttons;
mod game_id;
mod picture;
mod symbols;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, Suggestion, memory};

use crate::geometry::Geometry;
use crate::geometry::list::ButtonList;
use crate::picture::Picture;
use crate::puzzle::{Puzzle, picture_geometry};
use crate::rules::Rules;
use picture::PictureReader;

/// A batch checks the memory whenever it has read this much more text. Many small allocations can
/// exhaust the memory as well as one large one.
const CHECK_EVERY_BYTES: usize = 1 << 16;
/// The most memory that so much text can take once it is read, for puzzles of one cell.
const CHECKED_BYTES: usize = 64 * CHECK_EVERY_BYTES;

impl Puzzle {
    /// Reads a picture, a bracketed matrix, a button list or a game ID of Simon Tatham's Flip.
    ///
    /// # Errors
    /// If the text can't be read, has a doubtful shape, or is not a puzzle within the limits.
    pub fn read(source: impl Read, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Scanner::decode(source, |scanner| puzzle(scanner, &Arc::new(rules)))
    }

    /// Reads one puzzle a line.
    ///
    /// # Errors
    /// If there is no puzzle, or [`Self::read`] would refuse any of the lines.
    pub fn read_batch(source: impl Read, rules: Rules) -> Result<Vec<Self>, Error> {
        rules.check()?;
        Scanner::decode(source, |scanner| batch(scanner, &Arc::new(rules)))
    }
}

/// Reads with the default rules.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), Rules::default())
    }
}

/// Reads a whole input of one puzzle.
pub(crate) fn puzzle(scanner: &mut Scanner, rules: &Arc<Rules>) -> Result<Puzzle, Error> {
    scanner.next_line()?;
    let puzzle = PuzzleReader::new(rules, false).read(scanner)?;
    scanner.end_input("the puzzle").map_err(|error| {
        let error = error.with_help("read one puzzle a line as a batch");
        error.with_suggestion(Suggestion::default().turn_on("batch"))
    })?;
    Ok(puzzle)
}

/// Reads a whole input of one puzzle a line.
pub(crate) fn batch(scanner: &mut Scanner, rules: &Arc<Rules>) -> Result<Vec<Puzzle>, Error> {
    let mut reader = PuzzleReader::new(rules, true);
    let mut puzzles = Vec::new();
    let mut unchecked = 0;
    while scanner.next_line()? {
        let puzzle = reader.read(scanner)?;
        scanner.end_line("the puzzle")?;
        unchecked += scanner.mark().column;
        if unchecked > CHECK_EVERY_BYTES as u64 {
            unchecked = 0;
            memory::ensure(CHECKED_BYTES)?;
        }
        memory::reserve(&mut puzzles, 1)?;
        puzzles.push(puzzle);
    }
    if puzzles.is_empty() { Err(scanner.expected("a puzzle on each line")) } else { Ok(puzzles) }
}

/// Reads a whole input of one picture.
#[cfg(feature = "cli")]
pub(crate) fn picture(scanner: &mut Scanner, rules: &Rules) -> Result<Picture, Error> {
    scanner.next_line()?;
    let picture = PictureReader::new(rules, false).read(scanner)?;
    scanner.end_input("the picture")?;
    Ok(picture)
}

/// Reads puzzles, one after another.
struct PuzzleReader<'a> {
    pictures: PictureReader<'a>,
    rules: &'a Arc<Rules>,
    /// The geometry that all pictures share.
    picture_geometry: Arc<dyn Geometry>,
}

impl<'a> PuzzleReader<'a> {
    fn new(rules: &'a Arc<Rules>, is_one_line: bool) -> Self {
        let pictures = PictureReader::new(rules, is_one_line);
        Self { pictures, rules, picture_geometry: picture_geometry(rules) }
    }

    fn read(&mut self, scanner: &mut Scanner) -> Result<Puzzle, Error> {
        let start = scanner.mark();
        let (board, geometry) = self.board_and_geometry(scanner)?;
        Puzzle::new(board, geometry, self.rules.clone())
            .map_err(|error| scanner.error_at(start, error))
    }

    fn board_and_geometry(
        &mut self,
        scanner: &mut Scanner,
    ) -> Result<(Picture, Arc<dyn Geometry>), Error> {
        if game_id::is_next(scanner) {
            if self.rules.states != 2 || self.rules.symbols.is_some() {
                return Err(scanner.error("a game ID has two states, and takes no symbols"));
            }
            let (board, matrix) = game_id::read(scanner)?;
            return Ok((board, Arc::new(matrix)));
        }
        let is_bracketed = scanner.peek() == Some('[');
        let board = self.pictures.read(scanner)?;
        if is_bracketed
            && let Some(list) = buttons::read(scanner, board.size().1, self.pictures.is_one_line)?
        {
            return Ok((board, Arc::new(ButtonList(list))));
        }
        Ok((board, self.picture_geometry.clone()))
    }
}
