//! The finished rows of an elimination, packed and stored one after another.
//!
//! An allocation for each row would take a quarter of the elimination's time.

use base::{Error, memory};

use super::blocks::{Block, Packed, ZERO};
use crate::ring::Ring;

/// Each chunk is twice as large as the one before, from 4 KiB up to 8 MiB.
const FIRST_CHUNK_BLOCKS: usize = 1 << 6;
const MAX_CHUNK_BLOCKS: usize = 1 << 17;

/// A row in [`Rows`]: a vector with an entry for each column, without the zeros at its two ends.
#[derive(Clone, Copy)]
pub(super) struct StoredRow {
    first_block: u32,
    chunk: u32,
    start: u32,
    /// Its blocks before it was packed.
    len: u32,
}

impl StoredRow {
    /// The number of blocks of zeros that it starts with.
    #[inline(always)]
    pub(super) fn first_block(self) -> usize {
        self.first_block as usize
    }
}

pub(super) struct Rows {
    ring: Ring,
    /// A chunk never grows past its first capacity, so no row is ever copied.
    chunks: Vec<Vec<Block>>,
    /// For each packed length, the rows of that length whose place is free again.
    removed: Vec<Vec<StoredRow>>,
    bytes: usize,
}

impl Rows {
    pub(super) fn new(ring: Ring) -> Self {
        Self { ring, chunks: Vec::new(), removed: Vec::new(), bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn push(
        &mut self,
        first_block: usize,
        blocks: &[Block],
    ) -> Result<StoredRow, Error> {
        let size = self.ring.packed_len(blocks.len());
        let (chunk, start) = match self.removed.get_mut(size).and_then(Vec::pop) {
            Some(row) => (row.chunk, row.start),
            None => self.new_place(size)?,
        };
        self.ring.pack(blocks, &mut self.chunks[chunk as usize][start as usize..][..size]);
        Ok(StoredRow { first_block: first_block as u32, chunk, start, len: blocks.len() as u32 })
    }

    /// The chunk and the start of `size` more blocks.
    fn new_place(&mut self, size: usize) -> Result<(u32, u32), Error> {
        if self.chunks.last().is_none_or(|last| last.len() + size > last.capacity()) {
            let usual = self.chunks.last().map_or(FIRST_CHUNK_BLOCKS, |last| 2 * last.capacity());
            let capacity = usual.min(MAX_CHUNK_BLOCKS).max(size);
            // The caller needs some memory for each row too.
            memory::ensure(2 * capacity * size_of::<Block>())?;
            self.chunks.push(Vec::with_capacity(capacity));
        }
        let chunk = self.chunks.len() - 1;
        let start = self.chunks[chunk].len();
        self.chunks[chunk].resize(start + size, ZERO);
        self.bytes += size * size_of::<Block>();
        Ok((chunk as u32, start as u32))
    }

    /// Takes a row out, and leaves its place to a later one.
    pub(super) fn remove(&mut self, row: StoredRow) -> Vec<Block> {
        let size = self.get(row).stored.len();
        if self.removed.len() <= size {
            self.removed.resize(size + 1, Vec::new());
        }
        self.removed[size].push(row);
        self.ring.unpack(self.get(row))
    }

    #[inline(always)]
    pub(super) fn get(&self, row: StoredRow) -> Packed<'_> {
        let (chunk, len) = (&self.chunks[row.chunk as usize], row.len as usize);
        Packed { stored: &chunk[row.start as usize..][..self.ring.packed_len(len)], len }
    }
}
