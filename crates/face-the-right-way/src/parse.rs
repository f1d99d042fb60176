//! Reading the input.

use std::io::Read;
use std::str::FromStr;

use grid_core::Error;
use grid_core::text::{Alphabet, Numbers, RowReader, Scanner, Symbol, plural};

use crate::Puzzle;

impl Puzzle {
    /// Reads the judge's format: the number of cows, which may be left out, then `F` or `B` for
    /// each.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// The letters of a row: `F` is read as 0, and `B` as 1.
struct Facing;

impl Alphabet for Facing {
    #[inline]
    fn decode(&mut self, c: char, _: usize, scanner: &Scanner) -> Result<Symbol, Error> {
        match c {
            'F' | 'f' => Ok(Symbol::Common(0)),
            'B' | 'b' => Ok(Symbol::Common(1)),
            _ => Err(scanner.expected("F or B")),
        }
    }
}

pub(crate) fn puzzle(scanner: &mut Scanner) -> Result<Puzzle, Error> {
    scanner.next_line()?;
    let declared = match scanner.peek() {
        Some('F' | 'f' | 'B' | 'b') => None,
        _ => {
            let cows =
                Numbers::default().next(scanner, "the number of cows", 1..=Puzzle::MAX_COWS)?;
            scanner.gap();
            Some(cows as usize)
        }
    };

    let mut reader = RowReader::<_, 1>::new(Facing);
    reader.sequence(scanner, declared.unwrap_or(Puzzle::MAX_COWS as usize))?;
    let [backward] = reader.planes;
    match declared {
        Some(cows) if backward.len() < cows => {
            return Err(scanner.expected(format_args!("cow {} of {cows}", backward.len() + 1)));
        }
        Some(cows) => scanner.end_input(plural(cows, "cow"))?,
        None => scanner.end_input(format_args!("the limit of {} cows", Puzzle::MAX_COWS))?,
    }
    Ok(Puzzle { backward })
}
