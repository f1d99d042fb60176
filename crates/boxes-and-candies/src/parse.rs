//! Reading the input, a batch of counts at a time.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Numbers, Scanner, plural};
use grid_core::{Error, memory};

use crate::Puzzle;

/// The most counts that are read at once. Their 8 KiB stay in the first-level cache.
const BATCH_LEN: usize = 1024;

impl Puzzle {
    /// Reads the judge's format: `N x`, then the N counts.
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

/// An input whose first two numbers have been read.
pub(crate) struct Input {
    pub(crate) boxes: usize,
    pub(crate) limit: u64,
    numbers: Numbers,
}

impl Input {
    pub(crate) fn start(scanner: &mut Scanner) -> Result<Self, Error> {
        let mut numbers = Numbers::default();
        let boxes = numbers.next(scanner, "the number of boxes", 1..=Puzzle::MAX_BOXES)? as usize;
        let limit = numbers.next(scanner, "the limit x", 0..=Puzzle::MAX_VALUE)?;
        Ok(Self { boxes, limit, numbers })
    }

    /// Reads the rest, and passes the counts to `take`, one batch at a time.
    pub(crate) fn finish(
        self,
        scanner: &mut Scanner,
        mut take: impl FnMut(&mut [u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { boxes, mut numbers, .. } = self;
        let mut batch = [0; BATCH_LEN];
        let mut read = 0;
        while read < boxes {
            let batch = &mut batch[..(boxes - read).min(BATCH_LEN)];
            // The first count goes through the reader that reports errors. The fast reader then
            // takes counts for as long as they are valid.
            let what = format_args!("count {} of {boxes}", read + 1);
            batch[0] = numbers.next(scanner, what, 0..=Puzzle::MAX_VALUE)?;
            let len = 1 + numbers.plain_run(scanner, Puzzle::MAX_VALUE, &mut batch[1..]);
            take(&mut batch[..len])?;
            read += len;
        }
        scanner.end_input(plural(boxes, "count"))
    }
}

pub(crate) fn puzzle(scanner: &mut Scanner) -> Result<Puzzle, Error> {
    let input = Input::start(scanner)?;
    let mut puzzle = Puzzle { limit: input.limit, counts: Vec::new() };
    input.finish(scanner, |counts| {
        memory::reserve(&mut puzzle.counts, counts.len())?;
        puzzle.counts.extend_from_slice(counts);
        Ok(())
    })?;
    Ok(puzzle)
}
