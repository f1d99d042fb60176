//! Reading an input in a judge's exact format.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use grid_core::Error;
use grid_core::text::{Mark, Scanner};
use itertools::Itertools;

/// One more than the 20 digits of `u64::MAX`, so that a longer number fails to parse.
const MAX_DIGITS: usize = 21;

/// Reads an input byte for byte. Any extra space or other line ending is an error.
pub struct Strict<'a, 'b>(&'a mut Scanner<'b>);

impl Strict<'_, '_> {
    /// Runs `read`, which must take the whole of `input`.
    pub fn read(
        input: &mut dyn Read,
        read: impl FnOnce(&mut Strict) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Scanner::verbatim(input, |scanner| {
            read(&mut Strict(scanner))?;
            if scanner.ahead(1).is_empty() {
                Ok(())
            } else {
                Err(scanner.expected("the end of the input"))
            }
        })
    }

    /// The next byte, which is not read yet.
    pub fn peek(&mut self) -> Option<u8> {
        self.0.ahead(1).first().copied()
    }

    /// Reads one of the bytes in `allowed`.
    pub fn one_of(&mut self, allowed: &[u8]) -> Result<u8, Error> {
        let Some(byte) = self.peek().filter(|byte| allowed.contains(byte)) else {
            let name = |&byte: &u8| match byte {
                b' ' => "one space".into(),
                b'\n' => "a line feed".into(),
                _ => format!("`{}`", char::from(byte)),
            };
            return Err(self.0.expected(allowed.iter().map(name).join(" or ")));
        };
        self.0.advance(1, usize::from(byte == b'\n'));
        Ok(byte)
    }

    /// Reads the space after a value, or the line feed after the last of its line.
    pub fn after_value(&mut self, is_last: bool) -> Result<(), Error> {
        self.one_of(if is_last { b"\n" } else { b" " }).map(drop)
    }

    /// Reads a number in `range`, with no sign and no leading 0.
    pub fn number(&mut self, what: impl Display, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let ahead = self.0.ahead(MAX_DIGITS);
        let len = ahead.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        let digits = &ahead[..len];
        let is_padded = len > 1 && digits[0] == b'0';
        let value = std::str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        if let Some(value) = value
            && range.contains(&value)
            && !is_padded
        {
            self.0.advance(len, 0);
            return Ok(value);
        }
        let rule = if is_padded { " with no leading 0" } else { "" };
        Err(self.0.expected(format_args!("{what} from {} to {}{rule}", range.start(), range.end())))
    }

    /// Reads `ROWS COLS`, each a multiple of `step` among `sides`, and that many zeros and ones.
    pub fn sized_grid(&mut self, sides: RangeInclusive<usize>, step: usize) -> Result<(), Error> {
        let mut side = |what: &str, is_last| {
            let start = self.mark();
            let side = self.number(what, *sides.start() as u64..=*sides.end() as u64)? as usize;
            if side % step != 0 {
                return Err(self
                    .0
                    .expected_at(start, format_args!("{what} to be a multiple of {step}")));
            }
            self.after_value(is_last).map(|()| side)
        };
        let rows = side("the number of rows", false)?;
        let cols = side("the number of columns", true)?;
        for _ in 0..rows {
            for col in 0..cols {
                self.one_of(b"01")?;
                self.after_value(col + 1 == cols)?;
            }
        }
        Ok(())
    }

    /// The place of the next byte.
    pub fn mark(&self) -> Mark {
        self.0.mark()
    }

    /// The error that `rule` is broken at `mark`.
    pub fn broken(&self, mark: Mark, rule: &str) -> Error {
        self.0.error_at(mark, rule)
    }
}
