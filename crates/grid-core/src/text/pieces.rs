//! Reading the regular stretches of a large file on several threads.
//!
//! The text ahead is cut into *pieces* of one size. Each thread reads a piece at a time into its own
//! buffer, and converts it by the vector path. A piece counts only if it starts exactly where the
//! one before it ended, so the first byte that the vector path does not expect ends the stretch.
//! The scanner goes on from there.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::workers::Workers;

/// The usual size of a piece: small enough to stay in the cache while it is converted.
pub(super) const PIECE_BYTES: usize = 1 << 17;
/// Fewer pieces than this are not worth starting threads for. After a stretch, so many are left to
/// the scanner, so that little work is lost on a text that is not regular.
const MIN_PIECES: u64 = 32;
/// A thread also sees this much of the next piece, to finish a value that lies across the cut.
const OVERLAP: usize = 32;
const CACHE_LINE: usize = 64;
/// The slack after the text, so that a vector load near the end stays inside the buffer.
pub(super) const SLACK: usize = 128;

/// What the vector path made of one piece.
pub(super) struct Piece<T> {
    /// The bytes that it took, counted from the start of the piece. They are all ASCII.
    pub(super) bytes: Range<usize>,
    /// The line feeds among them.
    pub(super) lines: usize,
    pub(super) value: T,
}

/// The pieces that were taken, one directly after another.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    /// The offset after their last byte.
    pub(super) end: u64,
    pub(super) lines: u64,
    /// The offset after their last line feed, if they have one.
    pub(super) line_start: Option<u64>,
}

/// A regular file that threads can read at any offset. Offsets count from the start of the text.
pub(super) struct SharedFile<'a> {
    pub(super) file: &'a File,
    /// Where the text starts in the file.
    pub(super) start: u64,
    /// The length of the text.
    pub(super) len: u64,
    pub(super) workers: &'a Workers,
    pub(super) piece_bytes: usize,
    /// No stretch starts before this offset.
    pub(super) next_try: u64,
}

/// Puts the pieces back in order, and passes them on.
struct Queue<T, F> {
    /// The pieces that wait for an earlier one, by number, each with its start.
    waiting: BTreeMap<u64, Option<(u64, Stretch, T)>>,
    next: u64,
    is_closed: bool,
    taken: Stretch,
    take: F,
}

impl<T, F: FnMut(T) -> bool> Queue<T, F> {
    /// Adds a piece, or `None` for one that could not be read. Says whether more are wanted.
    fn add(&mut self, number: u64, piece: Option<(u64, Stretch, T)>) -> bool {
        self.waiting.insert(number, piece);
        while !self.is_closed
            && let Some(piece) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            if let Some((start, stretch, value)) = piece
                && start == self.taken.end
                && (self.take)(value)
            {
                self.taken.end = stretch.end;
                self.taken.lines += stretch.lines;
                self.taken.line_start = stretch.line_start.or(self.taken.line_start);
            } else {
                self.is_closed = true;
            }
        }
        !self.is_closed
    }
}

impl SharedFile<'_> {
    /// Whether a stretch may start at `offset`, with pieces that are multiples of `unit` bytes.
    #[inline]
    pub(super) fn is_ready(&self, offset: u64, unit: usize) -> bool {
        offset >= self.next_try
            && unit <= self.piece_bytes
            && self.len.saturating_sub(offset) >= MIN_PIECES * self.piece_bytes as u64
            && self.workers.threads() > 1
    }

    /// Reads from `offset` on. `convert` gets a buffer, the length of the text in it, and the length
    /// of the piece, which is a multiple of `unit`. `take` gets the values in order, until it
    /// refuses one.
    pub(super) fn stretch<T: Send>(
        &mut self,
        offset: u64,
        unit: usize,
        convert: impl Fn(&[u8], usize, usize) -> Option<Piece<T>> + Sync,
        take: impl FnMut(T) -> bool + Send,
    ) -> Stretch {
        let size = self.piece_bytes / unit * unit;
        let read = |number: u64, buffer: &mut [u8]| {
            let origin = offset + number * size as u64;
            // Some CPUs copy several times faster if both sides lie alike in their cache lines.
            let shift = (self.start + origin).wrapping_sub(buffer.as_ptr().addr() as u64);
            let buffer = &mut buffer[shift as usize % CACHE_LINE..];
            // After a failure, the scanner reads these bytes again, and reports it.
            let len =
                read_at(self.file, &mut buffer[..size + OVERLAP], self.start + origin).ok()?;
            let Piece { bytes, lines, value } =
                convert(buffer, len, size).filter(|piece| !piece.bytes.is_empty())?;
            let [start, end] = [bytes.start, bytes.end].map(|index| origin + index as u64);
            let last_feed = if lines > 0 { memchr::memrchr(b'\n', &buffer[bytes]) } else { None };
            let line_start = last_feed.map(|index| start + index as u64 + 1);
            Some((start, Stretch { end, lines: lines as u64, line_start }, value))
        };
        let taken = Stretch { end: offset, ..Stretch::default() };
        let queue = Queue { waiting: BTreeMap::new(), next: 0, is_closed: false, taken, take };
        let queue = Mutex::new(queue);
        let next = AtomicU64::new(0);
        let Ok(()) = self.workers.run(self.workers.threads() as u64, |_| {
            let mut buffer = vec![0; CACHE_LINE + size + OVERLAP + SLACK];
            loop {
                let number = next.fetch_add(1, Relaxed);
                let piece = read(number, &mut buffer);
                let is_last = piece.is_none();
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                if !queue.add(number, piece) || is_last {
                    return Ok::<(), std::convert::Infallible>(());
                }
            }
        });
        let taken = queue.into_inner().unwrap_or_else(PoisonError::into_inner).taken;
        self.next_try = taken.end + MIN_PIECES * self.piece_bytes as u64;
        taken
    }
}

/// Reads at `offset`. On Windows this moves the file's cursor.
pub(super) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    cfg_select! {
        unix => std::os::unix::fs::FileExt::read_at(file, buffer, offset),
        windows => std::os::windows::fs::FileExt::seek_read(file, buffer, offset),
        _ => {
            let _ = (file, buffer, offset);
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

#[cfg(all(test, any(unix, windows)))]
mod tests;
