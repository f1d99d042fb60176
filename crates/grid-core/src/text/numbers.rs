//! Whole numbers, however they are separated.

use std::fmt::Display;
use std::ops::RangeInclusive;

use fearless_simd::{i16x16, u8x16, u16x32, u64x4};

use super::pieces::Piece;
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
        let run = plain_numbers(text, len, max, values);
        if run.count > 0 {
            self.other_gap = text[run.last_gap] == b' ';
            scanner.advance(run.used, run.lines);
        }
        run.count
    }

    /// Like [`Self::plain_run`] for at most `limit` numbers, but on the threads of
    /// [`Scanner::decode_file`]. It reads nothing unless much of a file lies ahead.
    ///
    /// Each piece of the text starts with a copy of `empty` as its summary, and `add` adds its
    /// numbers to that, a batch at a time. Returns how many were read, and the summaries in order.
    pub fn plain_pieces<T: Clone + Send + Sync>(
        &mut self,
        scanner: &mut Scanner,
        max: u64,
        limit: usize,
        empty: T,
        add: impl Fn(&mut T, &mut [u64]) + Sync,
    ) -> (usize, Vec<T>) {
        let mut taken = 0;
        let mut summaries = Vec::new();
        if self.bare_comma {
            return (taken, summaries);
        }
        // A number belongs to the piece that has the gap before it.
        let convert = |text: &[u8], len: usize, size| {
            let gap_from = |start| (start..len).find(|&at| matches!(text[at], b' ' | b'\n'));
            let start = gap_from(0)?;
            let len = gap_from(size).map_or(len, |last_gap| last_gap + 1);
            let mut summary = empty.clone();
            let mut batch = [0; BATCH_LEN];
            let mut all = Run { used: start, ..Run::default() };
            loop {
                let run = plain_numbers(&text[all.used..], len - all.used, max, &mut batch);
                if run.count == 0 {
                    break;
                }
                add(&mut summary, &mut batch[..run.count]);
                all.count += run.count;
                all.lines += run.lines;
                all.last_gap = all.used + run.last_gap;
                all.used += run.used;
            }
            let value = (all.count, text[all.last_gap], summary);
            Some(Piece { bytes: start..all.used, lines: all.lines, value })
        };
        scanner.read_pieces(1, convert, |(count, last_gap, summary)| {
            if taken + count > limit {
                return false;
            }
            taken += count;
            self.other_gap = last_gap == b' ';
            summaries.push(summary);
            true
        });
        (taken, summaries)
    }
}

/// The most numbers of a piece that are read at once. Their 8 KiB stay in the first-level cache.
const BATCH_LEN: usize = 1024;

/// [`take_numbers`], with the best instruction set.
fn plain_numbers(text: &[u8], len: usize, max: u64, values: &mut [u64]) -> Run {
    vectorize!(simd => take_numbers(simd, text, len, max, values))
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

/// The numbers that are found before any is converted. With many, each loop runs long. With few,
/// little work is lost when a number turns out not to be plain.
const STRETCH: usize = 128;
/// The places of gaps are stored this many at a time, so that the number of gaps in a block rarely
/// decides a branch. See Langdale and Lemire, "Parsing gigabytes of JSON per second" (2019).
const GAPS_AT_ONCE: usize = 8;
/// The gap before a stretch and those in it, with room for all of one more block. With a length that
/// is a power of two, taking an index modulo the length is cheaper than checking it.
type Gaps = [usize; (2 + STRETCH + 64).next_power_of_two()];

/// The bytes of a vector that hold one number.
const SLOT: usize = 16;

/// Converts the numbers in `text[..len]`, which starts at the gap before the first.
#[inline(always)]
fn take_numbers<S: Simd>(simd: S, text: &[u8], len: usize, max: u64, values: &mut [u64]) -> Run {
    let mut run = Run::default();
    if len < 2 || !matches!(text[..2], [b' ' | b'\n', b'0'..=b'9']) {
        return run;
    }
    let mut gaps: Gaps = [0; _];
    loop {
        let found = find_gaps(simd, text, run.used, len, &mut gaps);
        let room = &mut values[run.count..];
        let wanted = found.min(room.len());
        let taken = convert(simd, text, &gaps, max, &mut room[..wanted]);
        if taken > 0 {
            run.count += taken;
            run.last_gap = gaps[taken - 1];
            run.used = gaps[taken];
        }
        if taken < STRETCH {
            break;
        }
    }
    for base in (0..run.used).step_by(64) {
        let block = u8x64::from_slice(simd, &text[base..base + 64]);
        run.lines += (positions(block, b'\n') & low_mask(run.used - base)).count_ones() as usize;
    }
    run
}

/// Stores in `gaps` the place `start`, and then the places of the next gaps in `text[..len]`, for
/// as long as only digits stand between them. Returns the number of those next gaps.
#[inline(always)]
fn find_gaps<S: Simd>(simd: S, text: &[u8], start: usize, len: usize, gaps: &mut Gaps) -> usize {
    gaps[0] = start;
    let mut found = 0;
    let mut base = start + 1;
    while base < len && found < STRETCH {
        let block = u8x64::from_slice(simd, &text[base..base + 64]);
        let mut ends = positions(block, b' ') | positions(block, b'\n');
        let digits = (block - b'0').simd_lt(10).to_bitmask();
        let plain = (ends | digits) & low_mask(len - base);
        let is_last = plain != u64::MAX;
        if is_last {
            ends &= low_mask(plain.trailing_ones() as usize);
        }
        let mut next = 1 + found;
        found += ends.count_ones() as usize;
        while ends != 0 {
            // With a fixed step, the compiler would make slower vector code of this.
            for _ in 0..GAPS_AT_ONCE {
                gaps[next % gaps.len()] = base + ends.trailing_zeros() as usize;
                next += usize::from(ends != 0);
                ends &= ends.wrapping_sub(1);
            }
        }
        if is_last {
            break;
        }
        base += 64;
    }
    found
}

/// Fills `values` with the numbers between `gaps`, up to the first that is empty, too long or above
/// `max`. Returns how many it stored.
#[inline(always)]
fn convert<S: Simd>(simd: S, text: &[u8], gaps: &Gaps, max: u64, values: &mut [u64]) -> usize {
    let mut taken = 0;
    while taken < values.len() {
        let rooms = values[taken..].as_chunks_mut::<4>().0;
        for (room, gaps) in rooms.iter_mut().zip(gaps[taken..].array_windows().step_by(4)) {
            let Some(four) = four_numbers(simd, text, gaps, max) else { break };
            *room = four;
            taken += 4;
        }
        if taken < values.len()
            && let Some(value) = one_number(text, gaps[taken], gaps[taken + 1])
            && value <= max
        {
            values[taken] = value;
            taken += 1;
        } else {
            break;
        }
    }
    taken
}

/// The numbers between five `gaps`, if each fits a slot and is at most `max`. Neighbouring digits
/// are joined in pairs, fours, eights and sixteens.
#[inline(always)]
fn four_numbers<S: Simd>(simd: S, text: &[u8], gaps: &[usize; 5], max: u64) -> Option<[u64; 4]> {
    let first = slot(simd, text, gaps[0], gaps[1])?.combine(slot(simd, text, gaps[1], gaps[2])?);
    let second = slot(simd, text, gaps[2], gaps[3])?.combine(slot(simd, text, gaps[3], gaps[4])?);
    // Each lane of 16 bits holds two digits a and b. The high byte of the product is 10·a + b.
    let ones: u16x32<S> = first.combine(second).bitcast();
    let pairs: i16x32<S> = ((ones * u16::from_ne_bytes([1, 10])) >> 8).bitcast();
    let (low, high) =
        pairs.pairwise_dot_product(i16x32::from_fn(simd, |lane| [100, 1][lane % 2])).split();
    let fours = low.saturating_narrow(high);
    let eights = fours.pairwise_dot_product(i16x16::from_fn(simd, |lane| [10_000, 1][lane % 2]));
    let eights: u64x4<S> = eights.bitcast();
    let mut halves = [eights & u64::from(u32::MAX), eights >> 32];
    if cfg!(target_endian = "big") {
        halves.reverse();
    }
    let values = halves[0] * 100_000_000 + halves[1];
    if values.simd_gt(max).any_true() { None } else { Some(values.into()) }
}

/// The digits between `gap` and `end` as values from 0 to 9, after as many zeros as fill a slot.
#[inline(always)]
fn slot<S: Simd>(simd: S, text: &[u8], gap: usize, end: usize) -> Option<u8x16<S>> {
    // Subtracting 255 clears a byte, and subtracting `0` leaves the value of a digit.
    const SUBTRAHENDS: [[u8; SLOT]; 2] = [[u8::MAX; SLOT], [b'0'; SLOT]];
    let digits = end - gap - 1;
    if !(1..=SLOT).contains(&digits) {
        return None;
    }
    let bytes = u8x16::from_slice(simd, text[..end].last_chunk::<SLOT>()?);
    let subtrahends = &SUBTRAHENDS.as_flattened()[digits..digits + SLOT];
    Some(bytes.saturating_sub(u8x16::from_slice(simd, subtrahends)))
}

/// The number between `gap` and `end`, if it has 1 to 19 digits.
#[inline(always)]
fn one_number(text: &[u8], gap: usize, end: usize) -> Option<u64> {
    match end - gap - 1 {
        digits @ 1..=8 => Some(eight_digits(text, gap + 1, digits)),
        digits @ 9..=16 => Some(
            eight_digits(text, gap + 1, digits - 8) * 100_000_000 + eight_digits(text, end - 8, 8),
        ),
        digits @ 17..=19 => Some(
            eight_digits(text, gap + 1, digits - 16) * 10_000_000_000_000_000
                + eight_digits(text, end - 16, 8) * 100_000_000
                + eight_digits(text, end - 8, 8),
        ),
        _ => None,
    }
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

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::random::Random;

    /// The naive twin of `take_numbers`: the values, the bytes used and the line feeds.
    fn take_slowly(text: &str, max: u64, room: usize) -> (Vec<u64>, usize, usize) {
        let mut values = Vec::new();
        let mut used = 0;
        // The last word may go on after the text, so it is never taken.
        for word in text[1..].split([' ', '\n']).dropping_back(1).take(room) {
            match word.parse() {
                Ok(value) if value <= max && word.len() < 20 => values.push(value),
                _ => break,
            }
            used += 1 + word.len();
        }
        (values, used, text[..used].matches('\n').count())
    }

    #[test]
    fn a_run_ends_where_a_plain_loop_ends_it() {
        let mut random = Random::new(1);
        let faults = ["", "7", "1x", "1,2", "99999999999", "00000000000000000001"];
        for (longest, fault, _) in iproduct!([1, 3, 9, 16, 17, 18], faults, 0..8) {
            let number = |_| {
                let digits = random.between(1, longest) as u32;
                random.between(0, 10u64.pow(digits) - 1).to_string()
            };
            let mut words = (0..3 * STRETCH).map(number).collect_vec();
            words.insert(random.below(words.len()), fault.into());
            let text: String =
                words.iter().flat_map(|word| [[" ", "\n"][random.below(2)], word]).collect();
            let padded = text.clone() + &"1 ".repeat(64);
            let max = 10u64.pow(longest as u32);
            let room = random.below(4 * STRETCH);
            on_each_level(|| {
                let mut values = vec![0; room];
                let bytes = padded.as_bytes();
                let run = plain_numbers(bytes, text.len(), max, &mut values);
                values.truncate(run.count);
                assert_eq!((values, run.used, run.lines), take_slowly(&text, max, room));
            });
        }
    }
}
