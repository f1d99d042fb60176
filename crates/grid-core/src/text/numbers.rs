//! Whole numbers, however they are separated.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::scanner::{Mark, Scanner};
use crate::simd::*;
use crate::{Error, low_mask, vectorize};

/// Reads the numbers at the start of a text, and makes sure that `1,000` is not taken for two.
#[derive(Debug, Default)]
pub struct Numbers {
    /// Where the last number that [`Self::next`] read starts.
    last: Option<Mark>,
    /// Whether two numbers on this line were separated by a comma with no space.
    bare_comma: bool,
    /// Whether two numbers on this line were separated in any other way.
    other_gap: bool,
}

const NO_GROUPING: &str = "write numbers without a thousands separator: 1000, not 1,000";

impl Numbers {
    /// Reads the next number, which is `what` and must lie in `range`.
    pub fn next(
        &mut self,
        scanner: &mut Scanner,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64, Error> {
        let after_comma = self.separator(scanner)?;
        let start = scanner.mark();
        let is_first = self.last.replace(start).is_none();
        let starts_with_zero = scanner.peek() == Some('0');
        let value = scanner.digits();
        let digits = scanner.mark().column - start.column;
        let ends = matches!(scanner.peek(), None | Some(' ' | '\t' | ',' | ';' | '\n'));
        if digits == 0 && is_first && scanner.peek().is_some_and(|c| !"+-\0\u{fffd}".contains(c)) {
            let help = "the input starts with this number; remove any title line above it";
            return Err(scanner.expected(what).with_help(help));
        }
        if digits == 0 && ends {
            return Err(scanner.expected(what));
        }
        let Some(value) = value.filter(|value| ends && range.contains(value)) else {
            let (low, high) = range.into_inner();
            let what = format_args!("{what} (a whole number from {low} to {high})");
            return Err(scanner.expected_at(start, what));
        };
        if after_comma && starts_with_zero && digits > 1 {
            let message = "this value follows a comma and starts with a needless 0";
            return Err(scanner.error_at(start, message).with_help(NO_GROUPING));
        }
        Ok(value)
    }

    /// An error at the number that [`Self::next`] read last.
    pub fn error(&self, scanner: &Scanner, message: impl Display) -> Error {
        scanner.error_at(self.last.unwrap_or(scanner.mark()), message)
    }

    /// Steps to the next number, and says whether a comma stands before it.
    fn separator(&mut self, scanner: &mut Scanner) -> Result<bool, Error> {
        if self.last.is_none() {
            scanner.next_line()?;
            return Ok(false);
        }
        let start = scanner.mark();
        let gap = scanner.gap();
        if scanner.at_line_end() {
            self.bare_comma = false;
            self.other_gap = false;
            scanner.next_line()?;
            return Ok(false);
        }
        if gap.skips_a_cell() {
            return Err(scanner.empty_cell(start));
        }
        if gap.len == 1 && gap.commas == 1 {
            self.bare_comma = true;
        } else {
            self.other_gap = true;
        }
        if self.bare_comma && self.other_gap {
            let message = "this line has a comma between digits, and other gaps between values";
            return Err(scanner.error_at(start, message).with_help(NO_GROUPING));
        }
        Ok(gap.commas > 0)
    }

    /// After a number, reads on while the numbers are at most `max` and follow a single space or
    /// line feed. Returns how many it stored in `values`; what comes after is for [`Self::next`].
    pub fn plain_run(&mut self, scanner: &mut Scanner, max: u64, values: &mut [u64]) -> usize {
        if self.bare_comma {
            return 0;
        }
        let (text, len) = scanner.window();
        let run = vectorize!(simd => take_numbers(simd, text, len, max, values));
        if run.count > 0 {
            self.other_gap = text[run.last_gap] == b' ';
            scanner.advance(run.used, run.lines);
        }
        run.count
    }
}

/// What the vector path has read.
#[derive(Default)]
struct Run {
    /// The numbers stored.
    count: usize,
    /// The bytes that they and their gaps take.
    used: usize,
    /// The line feeds among those bytes.
    lines: usize,
    /// The index of the gap before the last number.
    last_gap: usize,
}

/// Converts the numbers in `text[..len]`, which starts at the gap before the first.
#[inline(always)]
fn take_numbers<S: Simd>(simd: S, text: &[u8], len: usize, max: u64, values: &mut [u64]) -> Run {
    let mut run = Run::default();
    let mut gap = 0;
    if len == 0 || !matches!(text[0], b' ' | b'\n') {
        return run;
    }
    for base in (1..len).step_by(64) {
        let block = u8x64::from_slice(simd, &text[base..base + 64]);
        let gaps = positions(block, b' ') | positions(block, b'\n');
        let digits = (block - b'0').simd_lt(10).to_bitmask();
        let plain = ((gaps | digits) & low_mask(len - base)).trailing_ones() as usize;
        let mut ends = gaps & low_mask(plain);
        while ends != 0 {
            let end = base + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let value = match end - gap - 1 {
                digits @ 1..=8 => eight_digits(text, gap + 1, digits),
                digits @ 9..=16 => {
                    eight_digits(text, gap + 1, digits - 8) * 100_000_000
                        + eight_digits(text, end - 8, 8)
                }
                digits @ 17..=19 => {
                    eight_digits(text, gap + 1, digits - 16) * 10_000_000_000_000_000
                        + eight_digits(text, end - 16, 8) * 100_000_000
                        + eight_digits(text, end - 8, 8)
                }
                _ => return run,
            };
            if value > max || run.count >= values.len() {
                return run;
            }
            values[run.count] = value;
            let lines = run.lines + usize::from(text[gap] == b'\n');
            run = Run { count: run.count + 1, used: end, lines, last_gap: gap };
            gap = end;
        }
        if plain < 64 {
            break;
        }
    }
    run
}

/// The value of the 1 to 8 digits at `start`: neighbours are joined in pairs, fours and eights.
/// See Lemire, "Number parsing at a gigabyte per second" (2021).
#[inline(always)]
fn eight_digits(text: &[u8], start: usize, count: usize) -> u64 {
    let bytes = text[start..start + 8].try_into().expect("a slice of eight bytes");
    let ones = (u64::from_le_bytes(bytes) & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * count);
    let pairs = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
