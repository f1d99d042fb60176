//! Whole rows and columns, 64 cells at a time.

use grid_core::{BitGrid, Bits, low_mask, vectorize};

/// One bit for each row and each column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    pub(crate) rows: Bits,
    pub(crate) cols: Bits,
}

/// The cells of `row` as words, each with its number of cells.
#[inline(always)]
fn words(grid: &BitGrid, row: usize) -> impl Iterator<Item = (u64, usize)> {
    let cols = grid.cols();
    (0..cols).step_by(64).map(move |left| {
        let count = 64.min(cols - left);
        (grid.bits().word_at(row * cols + left) & low_mask(count), count)
    })
}

impl Lines {
    /// Which lines of `grid` hold an odd number of ones.
    pub(crate) fn parities(grid: &BitGrid) -> Self {
        let mut rows = Bits::with_capacity(grid.rows());
        let mut cols = vec![0; grid.cols().div_ceil(64)];
        vectorize!(_ => for row in 0..grid.rows() {
            let mut sum = 0;
            for (col, (word, _)) in cols.iter_mut().zip(words(grid, row)) {
                *col ^= word;
                sum ^= word;
            }
            rows.push(sum.count_ones() % 2 == 1);
        });
        Self { rows, cols: Bits::from_words(cols, grid.cols()) }
    }

    /// The wood that `summons` fill with trees. A cell is toggled once for each summon in its row
    /// or its column.
    pub(crate) fn wood_covered_by(summons: &BitGrid) -> BitGrid {
        Self::parities(summons).toggle_empty(summons)
    }

    /// The empty cells of `trees`, with each of these lines toggled.
    pub(crate) fn toggle_empty(&self, trees: &BitGrid) -> BitGrid {
        let mut bits = Bits::with_capacity(trees.bits().len());
        vectorize!(_ => for row in 0..trees.rows() {
            let invert = if self.rows.get(row) { 0 } else { u64::MAX };
            for (col, (word, count)) in self.cols.words().iter().zip(words(trees, row)) {
                bits.push_word(word ^ col ^ invert, count);
            }
        });
        BitGrid::from_bits(trees.rows(), trees.cols(), bits)
    }

    /// Given the toggled `cols`, toggles the rows that leave the fewest empty cells, an odd number
    /// of rows if `odd` and an even number if not. Also returns how many are left.
    pub(super) fn with_best_rows(trees: &BitGrid, cols: Bits, odd: bool) -> (Self, u64) {
        let mut rows = Bits::with_capacity(trees.rows());
        let mut total = 0;
        // The least extra cost of making the other choice for one row, and that row.
        let mut cheapest = (u64::MAX, 0);
        vectorize!(_ => for row in 0..trees.rows() {
            let mut full = 0;
            for (col, (word, _)) in cols.words().iter().zip(words(trees, row)) {
                full += u64::from((word ^ col).count_ones());
            }
            let empty = trees.cols() as u64 - full;
            rows.push(empty > full);
            total += empty.min(full);
            cheapest = cheapest.min((empty.abs_diff(full), row));
        });
        if (rows.count_ones() % 2 == 1) != odd {
            let (extra_cost, row) = cheapest;
            rows.flip(row);
            total += extra_cost;
        }
        (Self { rows, cols }, total)
    }
}

/// For two odd sides: the best rows to toggle along with `cols`, and the number of summons that
/// this leaves. The total number of toggled lines must be even.
pub(super) fn best_rows(trees: &BitGrid, cols: Bits) -> (Lines, u64) {
    let odd = cols.count_ones() % 2 == 1;
    Lines::with_best_rows(trees, cols, odd)
}
