//! Reading a puzzle in any of its notations.

mod buttons;
mod game_id;
mod picture;
mod symbols;

use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, memory};

use crate::puzzle::Wiring;
use crate::{Picture, Puzzle, Rules};
use picture::PictureReader;

/// Reads a whole input of one puzzle.
pub(crate) fn puzzle(scanner: &mut Scanner, rules: &Arc<Rules>) -> Result<Puzzle, Error> {
    scanner.next_line()?;
    let puzzle = next_puzzle(scanner, &mut PictureReader::new(rules, false), rules)?;
    let help = "for one puzzle a line, use --batch";
    scanner.end_input("the puzzle").map_err(|error| error.with_help(help))?;
    Ok(puzzle)
}

/// Reads a whole input of one puzzle a line.
pub(crate) fn batch(scanner: &mut Scanner, rules: &Arc<Rules>) -> Result<Vec<Puzzle>, Error> {
    let (mut reader, mut puzzles) = (PictureReader::new(rules, true), Vec::new());
    let mut unchecked = 0;
    while scanner.next_line()? {
        let puzzle = next_puzzle(scanner, &mut reader, rules)?;
        scanner.end_line("the puzzle")?;
        // Many small allocations can exhaust memory as well as one large one.
        unchecked +=
            2 * puzzle.board.len() + if puzzle.wiring == Wiring::Stencil { 64 } else { 4096 };
        if unchecked > 1 << 22 {
            memory::ensure(std::mem::take(&mut unchecked).min(1 << 24))?;
        }
        memory::reserve(&mut puzzles, 1)?;
        puzzles.push(puzzle);
    }
    if puzzles.is_empty() { Err(scanner.expected("a puzzle on each line")) } else { Ok(puzzles) }
}

/// Reads a whole input of one picture.
pub(crate) fn picture(scanner: &mut Scanner, rules: &Rules) -> Result<Picture, Error> {
    scanner.next_line()?;
    let picture = PictureReader::new(rules, false).read(scanner)?;
    scanner.end_input("the picture").map(|()| picture)
}

fn next_puzzle(
    scanner: &mut Scanner,
    reader: &mut PictureReader,
    rules: &Arc<Rules>,
) -> Result<Puzzle, Error> {
    let start = scanner.mark();
    let (board, wiring) = if game_id::is_next(scanner) {
        if rules.states != 2 || rules.symbols.is_some() {
            return Err(scanner.error(
                "a game ID has two states and no symbols, so --states and --symbols don't apply",
            ));
        }
        game_id::read(scanner)?
    } else {
        let is_bracketed = scanner.peek() == Some('[');
        let board = reader.read(scanner)?;
        let buttons = if is_bracketed {
            buttons::read(scanner, board.size().1, reader.is_one_line)?
        } else {
            None
        };
        (board, buttons.map_or(Wiring::Stencil, |buttons| Wiring::List(Arc::new(buttons))))
    };
    Puzzle::new(board, wiring, rules.clone()).map_err(|error| scanner.error_at(start, error))
}
