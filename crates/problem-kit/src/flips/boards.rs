//! Making boards, and making them smaller.

use grid_core::random::Random;
use grid_core::{BitGrid, Error, memory, plus};

use crate::{Size, before_cut, cuts};

/// The sides of `size`, if boards of that size are within our limits and fit in memory.
pub fn sides(size: Size) -> Result<(usize, usize), Error> {
    let (rows, cols) = size.sides();
    BitGrid::check_size(rows, cols)?;
    memory::ensure(rows * cols / 8 * 5).map(|()| (rows, cols))
}

/// A grid with one to three ones.
pub fn few_ones(random: &mut Random, (rows, cols): (usize, usize)) -> BitGrid {
    let mut grid = BitGrid::new(rows, cols);
    for _ in 0..=random.below(3) {
        let (row, col) = (random.below(rows), random.below(cols));
        if !grid.get(row, col) {
            grid.flip(row, col);
        }
    }
    grid
}

/// A plain board on which plans are likely to tie: it is made by half of a pattern that changes
/// nothing, so the other half makes it too. Where there is no such pattern, any solvable board.
pub fn tied_board(random: &mut Random, (rows, cols): (usize, usize)) -> BitGrid {
    let Some(pattern) = plus::quiet_patterns(rows, cols, 1).pop() else {
        return plus::toggled_by(&random.grid(rows, cols));
    };
    let (mut cells, mut wanted) = (pattern.count_ones(), pattern.count_ones() / 2);
    let mut half = BitGrid::new(rows, cols);
    for (row, col) in pattern.ones() {
        if random.between(1, cells) <= wanted {
            half.flip(row, col);
            wanted -= 1;
        }
        cells -= 1;
    }
    plus::toggled_by(&half)
}

/// A plain board that can't be solved. Where every board can, any board.
pub fn unsolvable_board(random: &mut Random, (rows, cols): (usize, usize)) -> BitGrid {
    let mut board = plus::toggled_by(&random.grid(rows, cols));
    // A solvable board meets a quiet pattern in an even number of lit cells.
    if let Some(pattern) = plus::quiet_patterns(rows, cols, 1).pop()
        && let Some((row, col)) = pattern.ones().nth(random.below(pattern.count_ones() as usize))
    {
        board.flip(row, col);
    }
    board
}

/// A way to make a board smaller or simpler.
#[derive(Clone, Debug)]
pub struct Edit {
    rows: std::ops::Range<usize>,
    cols: std::ops::Range<usize>,
    /// The cell to be made plain.
    pub cleared: Option<(usize, usize)>,
    /// The size afterwards.
    pub size: (usize, usize),
}

impl Edit {
    /// The old place of a cell.
    pub fn source(&self, row: usize, col: usize) -> (usize, usize) {
        (before_cut(row, &self.rows), before_cut(col, &self.cols))
    }
}

/// Cuts of rows and of columns in multiples of `step`, and then each cell that `is_set` cleared.
pub fn edits<'a>(
    (rows, cols): (usize, usize),
    step: usize,
    is_set: impl Fn(usize, usize) -> bool + 'a,
) -> impl Iterator<Item = Edit> + 'a {
    let whole = Edit { rows: 0..0, cols: 0..0, cleared: None, size: (rows, cols) };
    let cut = move |cut_rows: std::ops::Range<usize>, cut_cols: std::ops::Range<usize>| Edit {
        size: (rows - cut_rows.len(), cols - cut_cols.len()),
        rows: cut_rows,
        cols: cut_cols,
        cleared: None,
    };
    let cut = itertools::interleave(
        cuts(rows, step).map(move |range| cut(range, 0..0)),
        cuts(cols, step).map(move |range| cut(0..0, range)),
    );
    let set = itertools::iproduct!(0..rows, 0..cols).filter(move |&(row, col)| is_set(row, col));
    cut.chain(set.map(move |cell| Edit { cleared: Some(cell), ..whole.clone() }))
}

/// Smaller grids, and grids with one more cell that is `plain`.
pub fn smaller_grids(
    grid: &BitGrid,
    step: usize,
    plain: bool,
) -> impl Iterator<Item = BitGrid> + '_ {
    edits((grid.rows(), grid.cols()), step, move |row, col| grid.get(row, col) != plain).map(
        move |edit| {
            BitGrid::from_fn(edit.size.0, edit.size.1, |row, col| {
                let (row, col) = edit.source(row, col);
                if edit.cleared == Some((row, col)) { plain } else { grid.get(row, col) }
            })
        },
    )
}
