//! Grids of bits as text, 64 cells at a time.

use std::io::{self, Write};

use crate::simd::*;
use crate::{BitGrid, vectorize};

/// The bytes gathered before each write: the usual capacity of a pipe.
const CHUNK: usize = 1 << 16;

/// Room after a chunk for the two vectors of one step, a line feed, and some to spare.
const SLACK: usize = 256;

/// How cells are written as text.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The bytes for 0 and for 1.
    pub symbols: [u8; 2],
    /// Whether a space stands between the cells of a row.
    pub spaced: bool,
}

impl Layout {
    /// `1 0 1`
    pub const SPACED: Self = Self { symbols: *b"01", spaced: true };
    /// `101`
    pub const PACKED: Self = Self { symbols: *b"01", spaced: false };
}

/// Writes `grid`, one line for each row.
pub fn write_grid(out: &mut dyn Write, grid: &BitGrid, layout: Layout) -> io::Result<()> {
    vectorize!(simd => write_rows(simd, out, grid, layout))
}

/// Writes what [`read_sized_grid`](super::read_sized_grid) reads.
pub fn write_sized_grid(out: &mut dyn Write, grid: &BitGrid) -> io::Result<()> {
    writeln!(out, "{} {}", grid.rows(), grid.cols())?;
    write_grid(out, grid, Layout::SPACED)
}

#[inline(always)]
fn write_rows<S: Simd>(
    simd: S,
    out: &mut dyn Write,
    grid: &BitGrid,
    layout: Layout,
) -> io::Result<()> {
    let zero = u8x64::splat(simd, layout.symbols[0]);
    let one = u8x64::splat(simd, layout.symbols[1]);
    let space = u8x64::splat(simd, b' ');
    let cols = grid.cols();
    // Each store writes whole vectors; what passes the end of a row is overwritten by the next.
    let mut buffer = vec![0; CHUNK.min(grid.bits().len().saturating_mul(2)) + SLACK];
    let mut len = 0;
    for row in 0..grid.rows() {
        for left in (0..cols).step_by(64) {
            if len >= CHUNK {
                out.write_all(&buffer[..len])?;
                len = 0;
            }
            let word = grid.bits().word_at(row * cols + left);
            let digits = mask8x64::from_bitmask(simd, word).select(one, zero);
            let count = 64.min(cols - left);
            if layout.spaced {
                let (first, second) = digits.interleave(space);
                first.store_slice(&mut buffer[len..len + 64]);
                second.store_slice(&mut buffer[len + 64..len + 128]);
                len += 2 * count;
            } else {
                digits.store_slice(&mut buffer[len..len + 64]);
                len += count;
            }
        }
        len += usize::from(!layout.spaced);
        buffer[len - 1] = b'\n';
        // Standard output passes whole lines on in one system call, without copying them.
        if len >= CHUNK / 2 && len + cols * 2 >= CHUNK {
            out.write_all(&buffer[..len])?;
            len = 0;
        }
    }
    out.write_all(&buffer[..len])
}
