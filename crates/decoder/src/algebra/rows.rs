//! The finished rows of an elimination, stored one after another.
//!
//! An allocation for each row would take a quarter of the elimination's time.

use base::{Error, memory};

use super::blocks::Block;

/// Each chunk is twice as large as the one before, from 4 KiB up to 8 MiB.
const FIRST_CHUNK_BLOCKS: usize = 1 << 6;
const MAX_CHUNK_BLOCKS: usize = 1 << 17;

/// A row in [`Rows`]: a vector with an entry for each column, without the zeros at its two ends.
#[derive(Clone, Copy)]
pub(super) struct StoredRow {
    /// The number of blocks of zeros that it starts with.
    pub(super) first_block: usize,
    chunk: u32,
    start: u32,
    len: u32,
}

#[derive(Default)]
pub(super) struct Rows {
    /// A chunk never grows past its first capacity, so no row is ever copied.
    chunks: Vec<Vec<Block>>,
    bytes: usize,
}

impl Rows {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn push(
        &mut self,
        first_block: usize,
        blocks: &[Block],
    ) -> Result<StoredRow, Error> {
        if self.chunks.last().is_none_or(|last| last.len() + blocks.len() > last.capacity()) {
            let usual = self.chunks.last().map_or(FIRST_CHUNK_BLOCKS, |last| 2 * last.capacity());
            let capacity = usual.min(MAX_CHUNK_BLOCKS).max(blocks.len());
            // The caller needs some memory for each row too.
            memory::ensure(2 * capacity * size_of::<Block>())?;
            self.chunks.push(Vec::with_capacity(capacity));
        }
        let chunk = self.chunks.len() - 1;
        let start = self.chunks[chunk].len() as u32;
        self.chunks[chunk].extend_from_slice(blocks);
        self.bytes += size_of_val(blocks);
        Ok(StoredRow { first_block, chunk: chunk as u32, start, len: blocks.len() as u32 })
    }

    #[inline(always)]
    pub(super) fn get(&self, row: StoredRow) -> &[Block] {
        &self.chunks[row.chunk as usize][row.start as usize..][..row.len as usize]
    }
}
