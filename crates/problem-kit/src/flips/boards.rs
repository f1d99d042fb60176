//! Making boards, and making them smaller.

use std::ops::Range;

use grid_core::random::Random;
use grid_core::{BitGrid, Error, SearchOptions, Solution, memory, plus};

use crate::size::{Size, before_cut, cuts};

/// The most grids of one bit a cell that a generator holds at one time.
const GRIDS_IN_MEMORY: usize = 5;

/// The sides of `size`, if boards of that size are within our limits and fit in memory.
pub fn sides(size: Size) -> Result<(usize, usize), Error> {
    let (rows, cols) = size.sides();
    BitGrid::check_size(rows, cols)?;
    let cells = rows.checked_mul(cols).ok_or(Error::OutOfMemory)?;
    memory::ensure(cells / 8 * GRIDS_IN_MEMORY)?;
    Ok((rows, cols))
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

/// A plain board on which plans are likely to tie: half of a quiet pattern makes it, so the other
/// half makes it too. If the size has no quiet pattern, this is any solvable board.
pub fn tied_board(random: &mut Random, (rows, cols): (usize, usize)) -> BitGrid {
    let Some(pattern) = plus::quiet_patterns(rows, cols, 1).pop() else {
        return plus::toggled_by(&random.grid(rows, cols));
    };
    // Selection sampling (Knuth, The Art of Computer Programming, 3.4.2, Algorithm S).
    let mut cells = pattern.count_ones();
    let mut wanted = cells / 2;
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

/// A plain board that can't be solved. If every board of the size can, this is any board.
pub fn unsolvable_board(random: &mut Random, (rows, cols): (usize, usize)) -> BitGrid {
    let mut board = plus::toggled_by(&random.grid(rows, cols));
    // On a solvable board, an even number of a quiet pattern's cells is lit. Make it odd.
    if let Some(pattern) = plus::quiet_patterns(rows, cols, 1).pop()
        && let Some((row, col)) = pattern.ones().nth(random.below(pattern.count_ones() as usize))
    {
        board.flip(row, col);
    }
    board
}

/// What a puzzle from the generator `unsolvable` or `ties` lacks of that `kind`, if anything.
pub fn shortfall<G>(
    kind: &str,
    solve: impl FnOnce(&SearchOptions) -> Result<Solution<G>, Error>,
) -> Option<&'static str> {
    if !["unsolvable", "ties"].contains(&kind) {
        return None;
    }
    let solution = solve(&SearchOptions::default().any(true)).ok()?;
    match (kind, solution.plan(), solution.nullity()) {
        ("unsolvable", Some(_), Some(0)) => {
            Some("every board of this size can be solved, and so can this one; try another --size")
        }
        ("unsolvable", Some(_), _) => {
            Some("this board can be solved; try another --seed or --size")
        }
        ("ties", _, Some(0)) => Some(
            "no two plans do the same on a board of this size, so nothing ties; try another --size",
        ),
        ("ties", None, _) => Some("this board has no plan, so nothing ties; try another --seed"),
        _ => None,
    }
}

/// A way to make a board smaller or simpler.
#[derive(Clone, Debug)]
pub struct Edit {
    cut_rows: Range<usize>,
    cut_cols: Range<usize>,
    /// The cell to reset to its plain value.
    pub cleared: Option<(usize, usize)>,
    /// The size afterwards.
    pub size: (usize, usize),
}

impl Edit {
    /// The row and column that a cell had before the edit.
    pub fn source(&self, row: usize, col: usize) -> (usize, usize) {
        (before_cut(row, &self.cut_rows), before_cut(col, &self.cut_cols))
    }
}

/// First the edits that remove rows or columns, in multiples of `step`. Then one edit for each
/// cell that `is_set`, which clears it.
pub fn edits<'a>(
    (rows, cols): (usize, usize),
    step: usize,
    is_set: impl Fn(usize, usize) -> bool + 'a,
) -> impl Iterator<Item = Edit> + 'a {
    let whole = Edit { cut_rows: 0..0, cut_cols: 0..0, cleared: None, size: (rows, cols) };
    let cut = move |cut_rows: Range<usize>, cut_cols: Range<usize>| Edit {
        size: (rows - cut_rows.len(), cols - cut_cols.len()),
        cut_rows,
        cut_cols,
        cleared: None,
    };
    let removals = itertools::interleave(
        cuts(rows, step).map(move |range| cut(range, 0..0)),
        cuts(cols, step).map(move |range| cut(0..0, range)),
    );
    let set = itertools::iproduct!(0..rows, 0..cols).filter(move |&(row, col)| is_set(row, col));
    removals.chain(set.map(move |cell| Edit { cleared: Some(cell), ..whole.clone() }))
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
