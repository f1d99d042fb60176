//! The streaming reader, for text that holds a puzzle and nothing else.

mod alphabet;
mod buttons;
mod picture;

use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, memory};

use super::doubts::{Doubt, Reading};
use super::game_id;
use crate::geometry::Geometry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use picture::PictureReader;

/// A batch checks the memory whenever it has read this much more text. Many small allocations can
/// exhaust the memory as well as one large one.
const CHECK_EVERY_BYTES: usize = 1 << 16;
/// The most memory that so much text can take once it is read, for puzzles of one cell.
const CHECKED_BYTES: usize = 64 * CHECK_EVERY_BYTES;

/// Reads a whole input of one puzzle, or of one puzzle a line. Also says whether any row was read.
pub(super) fn read(
    scanner: &mut Scanner,
    rules: &Arc<Rules>,
    is_batch: bool,
) -> (Result<Reading, Error>, bool) {
    let pictures = PictureReader::new(rules, is_batch);
    let mut reader =
        PuzzleReader { pictures, rules, picture_geometry: Arc::new(Geometry::of_picture(rules)) };
    let puzzles = if is_batch { reader.batch(scanner) } else { reader.single(scanner) };
    let PictureReader { mut doubts, is_plain: is_plain_picture, has_read_row, .. } =
        reader.pictures;
    // Blank lines between the puzzles of a batch matter only if its lines may be rows of boards.
    let is_row =
        |puzzle: &Puzzle| puzzle.board.size().0 == 1 && !puzzle.is_list() && rules.graph.is_none();
    if is_batch && !doubts.is_empty() && !puzzles.iter().flatten().all(is_row) {
        doubts.0.retain(|(doubt, _)| *doubt != Doubt::BlankLine);
    }
    (puzzles.map(|puzzles| Reading { puzzles, doubts, is_plain_picture }), has_read_row)
}

/// Reads puzzles, one after another.
struct PuzzleReader<'a> {
    pictures: PictureReader<'a>,
    rules: &'a Arc<Rules>,
    /// The geometry that all pictures share.
    picture_geometry: Arc<Geometry>,
}

impl PuzzleReader<'_> {
    fn single(&mut self, scanner: &mut Scanner) -> Result<Vec<Puzzle>, Error> {
        scanner.next_line()?;
        let puzzle = self.read(scanner)?;
        scanner.end_input("the puzzle")?;
        Ok(vec![puzzle])
    }

    fn batch(&mut self, scanner: &mut Scanner) -> Result<Vec<Puzzle>, Error> {
        let mut puzzles = Vec::new();
        let mut unchecked = 0;
        while scanner.next_line()? {
            let puzzle = self.read(scanner)?;
            scanner.end_line("the puzzle")?;
            unchecked += scanner.mark().column;
            if unchecked > CHECK_EVERY_BYTES as u64 {
                unchecked = 0;
                memory::ensure(CHECKED_BYTES)?;
            }
            memory::reserve(&mut puzzles, 1)?;
            puzzles.push(puzzle);
        }
        if puzzles.is_empty() {
            return Err(scanner.expected("a puzzle on each line"));
        }
        Ok(puzzles)
    }

    fn read(&mut self, scanner: &mut Scanner) -> Result<Puzzle, Error> {
        let start = scanner.mark();
        let (board, geometry) = self.board_and_geometry(scanner)?;
        let puzzle = Puzzle::new(board, geometry, self.rules.clone())
            .map_err(|error| scanner.error_at(start, error))?;
        self.pictures.doubts.check_row(&puzzle, |message| scanner.error_at(start, message));
        Ok(puzzle)
    }

    fn board_and_geometry(
        &mut self,
        scanner: &mut Scanner,
    ) -> Result<(Picture, Arc<Geometry>), Error> {
        if game_id::is_next(scanner, self.rules) {
            if self.rules.states != 2
                || self.rules.sizes.is_some()
                || self.rules.notation.symbols.is_some()
            {
                return Err(scanner.error("a game ID has two states, and takes no symbols"));
            }
            let (board, matrix) = game_id::read(scanner)?;
            (self.pictures.has_read_row, self.pictures.is_plain) = (true, false);
            return Ok((board, Arc::new(Geometry::of_flip(matrix))));
        }
        let is_bracketed = scanner.peek() == Some('[');
        let board = match self.rules.have_words() {
            true => buttons::lights_as_words(scanner, self.rules)?,
            false => self.pictures.read(scanner)?,
        };
        if is_bracketed
            && let Some(list) = buttons::read(scanner, board.size().1, self.pictures.is_one_line)?
        {
            let board = buttons::numbers(scanner, board, self.rules)?;
            return Ok((board, Arc::new(Geometry::of_list(list))));
        }
        Ok((board, self.picture_geometry.clone()))
    }
}
