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
    /// The number of counts that have been read.
    read: usize,
    batch: [u64; BATCH_LEN],
}

impl Input {
    pub(crate) fn start(scanner: &mut Scanner) -> Result<Self, Error> {
        let mut numbers = Numbers::default();
        let boxes = numbers.next(scanner, "the number of boxes", 1..=Puzzle::MAX_BOXES)? as usize;
        let limit = numbers.next(scanner, "the limit x", 0..=Puzzle::MAX_VALUE)?;
        Ok(Self { boxes, limit, numbers, read: 0, batch: [0; BATCH_LEN] })
    }

    /// Reads the next counts. After the last, it checks that the input ends, and gives `None`.
    pub(crate) fn batch(&mut self, scanner: &mut Scanner) -> Result<Option<&mut [u64]>, Error> {
        let Self { boxes, read, .. } = *self;
        if read == boxes {
            return scanner.end_input(plural(boxes, "count")).map(|()| None);
        }
        let batch = &mut self.batch[..(boxes - read).min(BATCH_LEN)];
        // The first count goes through the reader that reports errors. The fast reader then takes
        // counts for as long as they are valid.
        let what = format_args!("count {} of {boxes}", read + 1);
        batch[0] = self.numbers.next(scanner, what, 0..=Puzzle::MAX_VALUE)?;
        let len = 1 + self.numbers.plain_run(scanner, Puzzle::MAX_VALUE, &mut batch[1..]);
        self.read += len;
        Ok(Some(&mut batch[..len]))
    }

    /// Reads the next counts on several threads, if it can. See [`Numbers::plain_pieces`].
    #[cfg(feature = "cli")]
    pub(crate) fn pieces<T: Clone + Send + Sync>(
        &mut self,
        scanner: &mut Scanner,
        empty: T,
        add: impl Fn(&mut T, &mut [u64]) + Sync,
    ) -> Vec<T> {
        let left = self.boxes - self.read;
        let (read, pieces) =
            self.numbers.plain_pieces(scanner, Puzzle::MAX_VALUE, left, empty, add);
        self.read += read;
        pieces
    }
}

pub(crate) fn puzzle(scanner: &mut Scanner) -> Result<Puzzle, Error> {
    let mut input = Input::start(scanner)?;
    let mut puzzle = Puzzle { limit: input.limit, counts: Vec::new() };
    while let Some(counts) = input.batch(scanner)? {
        memory::reserve(&mut puzzle.counts, counts.len())?;
        puzzle.counts.extend_from_slice(counts);
    }
    Ok(puzzle)
}
