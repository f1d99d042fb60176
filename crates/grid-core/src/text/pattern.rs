//! The vector path of the reader: cells in one regular layout.

use crate::Bits;
use crate::simd::*;

/// The layout that the last cells had, and that the next are expected to have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern {
    /// The byte last seen for each of the codes 0, 1 and 2.
    pub(super) spelling: [Option<u8>; 3],
    /// The bytes between two cells, and how many of them count.
    pub(super) gap: [u8; 2],
    pub(super) gap_len: usize,
}

impl Pattern {
    /// The bytes that `cells` cells take, without a gap after the last.
    #[inline(always)]
    pub(super) fn span(&self, cells: usize) -> usize {
        (cells * (self.gap_len + 1)).saturating_sub(self.gap_len)
    }

    /// Appends to `planes` the cells that match the pattern at the start of `text`, at most
    /// `limit`, and returns their number. 64 readable bytes must follow the last of them.
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        limit: usize,
        planes: &mut [Bits],
    ) -> usize {
        match self.gap_len {
            0 => self.take_every::<S, 1>(simd, text, limit, planes),
            1 => self.take_every::<S, 2>(simd, text, limit, planes),
            _ => self.take_every::<S, 3>(simd, text, limit, planes),
        }
    }

    #[inline(always)]
    fn take_every<S: Simd, const STRIDE: usize>(
        &self,
        simd: S,
        text: &[u8],
        limit: usize,
        planes: &mut [Bits],
    ) -> usize {
        let per_block = 64 / STRIDE;
        // A one at every `STRIDE`th bit, for the `per_block` cells.
        let cell_places = [u64::MAX, 0x5555_5555_5555_5555, 0x1249_2492_4924_9249][STRIDE - 1];
        let mut taken = 0;
        while taken < limit {
            let block = u8x64::from_slice(simd, &text[taken * STRIDE..][..64]);
            let mut found = [0; 3];
            for (found, spelling) in found.iter_mut().zip(self.spelling).take(planes.len() + 1) {
                if let Some(byte) = spelling {
                    *found = positions(block, byte) & cell_places;
                }
            }
            let mut expected = found[0] | found[1] | found[2];
            for place in 1..STRIDE {
                expected |= positions(block, self.gap[place - 1]) & cell_places << place;
            }
            let matched = expected.trailing_ones() as usize;
            if matched == per_block * STRIDE && limit - taken >= per_block {
                // The common case has a branch of its own, so the next load need not wait for
                // `matched`.
                push::<STRIDE>(planes, found, per_block);
                taken += per_block;
            } else {
                let count = matched.div_ceil(STRIDE).min(limit - taken);
                push::<STRIDE>(planes, found, count);
                return taken + count;
            }
        }
        taken
    }
}

#[inline(always)]
fn push<const STRIDE: usize>(planes: &mut [Bits], found: [u64; 3], count: usize) {
    for (plane, &places) in planes.iter_mut().zip(&found[1..]) {
        plane.push_word(compress::<STRIDE>(places), count);
    }
}

/// Packs together every `STRIDE`th bit of `word`, whose other bits are 0. This is the decoding of a
/// Morton code: each step joins neighbouring groups of bits.
#[inline(always)]
fn compress<const STRIDE: usize>(mut word: u64) -> u64 {
    let groups: [u64; 5] = match STRIDE {
        1 => return word,
        2 => [
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0x0000_0000_ffff_ffff,
        ],
        _ => [
            0x10c3_0c30_c30c_30c3,
            0x100f_00f0_0f00_f00f,
            0x001f_0000_ff00_00ff,
            0x001f_0000_0000_ffff,
            0x0000_0000_001f_ffff,
        ],
    };
    for (step, mask) in groups.into_iter().enumerate() {
        word = (word | word >> ((STRIDE - 1) << step)) & mask;
    }
    word
}
