//! Reading someone's output as a judge does: words, separated by spaces, tabs or line ends.

use std::fmt::Display;
use std::io::Read;

use grid_core::text::{Scanner, place};
use grid_core::{BitGrid, Bits, Error};
use itertools::iproduct;

use crate::verdict::Verdict;

/// No answer comes near this, and one more digit after a smaller number cannot overflow.
const TOO_LARGE: i128 = i128::MAX / 100;

/// An output that is being judged.
pub struct Output<'a, 'b>(&'a mut Scanner<'b>);

impl<'a, 'b> Output<'a, 'b> {
    /// The output that `scanner` reads.
    pub fn new(scanner: &'a mut Scanner<'b>) -> Self {
        scanner.take_literally();
        Self(scanner)
    }

    /// Runs `check` on the output in `text`.
    pub fn judge(
        text: impl Read,
        check: impl FnOnce(&mut Output) -> Result<(), Verdict>,
    ) -> Result<(), Verdict> {
        Self::read(text, check)
    }

    /// Runs `read` on the output in `text`, and returns what it finds there.
    pub fn read<T>(
        text: impl Read,
        read: impl FnOnce(&mut Output) -> Result<T, Verdict>,
    ) -> Result<T, Verdict> {
        Scanner::decode(text, |scanner| Ok(read(&mut Output::new(scanner))))?
    }

    /// Skips white space, and returns the scanner.
    pub fn next_word(&mut self) -> &mut Scanner<'b> {
        self.0.skip_whitespace();
        self.0
    }

    /// Whether the word that was being read has ended.
    pub fn at_word_end(&mut self) -> bool {
        matches!(self.0.peek(), None | Some(' ' | '\t' | '\n'))
    }

    /// Steps over `keyword`, if it comes next. One that ends in a letter must be a whole word.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let rest = self.next_word().ahead(keyword.len() + 1).strip_prefix(keyword.as_bytes());
        let is_word = keyword.ends_with(char::is_alphabetic);
        let is_next = rest.is_some_and(|rest| {
            !is_word || matches!(rest, [] | [b' ' | b'\t' | b'\r' | b'\n', ..])
        });
        if is_next {
            self.0.advance(keyword.len(), 0);
        }
        is_next
    }

    /// Reads an integer. `what` names it in an error.
    pub fn integer(&mut self, what: impl Display) -> Result<i128, Error> {
        let start = self.next_word().mark();
        let sign = if self.0.eat('-') { -1 } else { 1 };
        let mut value = None;
        while let Some(digit) = self.0.peek().and_then(|c| c.to_digit(10)) {
            // A digit after a leading 0, or after too many others, is left unread: an error below.
            if matches!(value, Some(0 | TOO_LARGE..)) {
                break;
            }
            value = Some(value.unwrap_or(0) * 10 + i128::from(digit));
            self.0.bump();
        }
        match value {
            // As in testlib, -0 is no integer.
            Some(value) if self.at_word_end() && (sign, value) != (-1, 0) => Ok(sign * value),
            _ => Err(self.0.expected_at(start, what)),
        }
    }

    /// Reads a grid of zeros and ones, each a word.
    pub fn grid(&mut self, rows: usize, cols: usize) -> Result<BitGrid, Verdict> {
        let mut bits = Bits::default();
        for cell in iproduct!(0..rows, 0..cols) {
            let place = place(cell);
            let what = format_args!("0 or 1 for {place}");
            let start = self.next_word().mark();
            let value = self.integer(what)?;
            // Several digits are probably a row that was written without spaces.
            if value > 9 {
                let error = self.0.expected_at(start, what);
                return Err(error.with_help("put a space between the values").into());
            }
            Verdict::unless(matches!(value, 0 | 1), || {
                format!("{place} holds {value}, but only 0 and 1 are allowed")
            })?;
            bits.reserve(1)?;
            bits.push(value == 1);
        }
        Ok(BitGrid::from_bits(rows, cols, bits))
    }

    /// Checks that nothing more follows.
    pub fn end(&mut self) -> Result<(), Error> {
        match self.next_word().peek() {
            None => Ok(()),
            Some(_) => Err(self.0.expected("the end of the output")),
        }
    }
}
