//! Reading a game ID of Simon Tatham's Flip: `WxH:MATRIX,GRID`.

use grid_core::text::{Scanner, plural};
use grid_core::{BitGrid, Bits, Error};

use crate::geometry::flip::FlipMatrix;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// Whether `WxH:` comes next. Without the colon, `1x1` is a picture.
pub(super) fn is_next(scanner: &mut Scanner) -> bool {
    let head = scanner.ahead(64).iter().take(64);
    let mut head = head.map(|&byte| char::from(byte)).skip_while(char::is_ascii_digit);
    matches!(head.next(), Some('x' | 'X')) && head.find(|c| !c.is_ascii_digit()) == Some(':')
}

pub(super) fn read(scanner: &mut Scanner) -> Result<(Picture, FlipMatrix), Error> {
    let start = scanner.mark();
    let [cols, rows] = [(); 2].map(|()| {
        let side = scanner.digits().unwrap_or(0);
        scanner.bump();
        side
    });
    if !(1..=Puzzle::MAX_BUTTONS as u64).contains(&rows.saturating_mul(cols)) {
        let message = format_args!(
            "a game ID has at least one cell, and the limit is {}",
            Puzzle::MAX_BUTTONS
        );
        return Err(scanner.error_at(start, message));
    }
    let (rows, cols) = (rows as usize, cols as usize);
    let cells = rows * cols;
    let matrix = hexadecimal(scanner, cells * cells, "matrix")?;
    if !scanner.eat(',') {
        return Err(scanner.expected("`,` after the matrix"));
    }
    let board = BitGrid::from_bits(rows, cols, hexadecimal(scanner, cells, "grid")?);
    Ok((board.into(), FlipMatrix(matrix)))
}

/// Reads `len` bits, the most significant first, padded with zeros to a whole digit.
fn hexadecimal(scanner: &mut Scanner, len: usize, what: &str) -> Result<Bits, Error> {
    let mut bits = Bits::default();
    while bits.len() < len {
        let Some(digit) = scanner.peek().and_then(|c| c.to_digit(16)) else {
            return Err(scanner.expected(format_args!(
                "{} for the {what}",
                plural(len.div_ceil(4), "hexadecimal digit")
            )));
        };
        let nibble = u64::from(digit.reverse_bits() >> (u32::BITS - 4));
        let count = 4.min(len - bits.len());
        if nibble >> count != 0 {
            return Err(scanner.error(format_args!("the {what} has a bit set past its end")));
        }
        bits.reserve(4)?;
        bits.push_word(nibble, count);
        scanner.bump();
    }
    Ok(bits)
}
