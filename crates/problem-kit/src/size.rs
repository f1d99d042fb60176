//! The size of an input, and the sizes that a judge allows.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use grid_core::{Error, require};

/// `N`, or `HxW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    rows: usize,
    cols: Option<usize>,
}

impl Size {
    /// `N`.
    pub fn square(side: usize) -> Self {
        Self { rows: side, cols: None }
    }

    /// `HxW`.
    pub fn rectangle(rows: usize, cols: usize) -> Self {
        Self { rows, cols: Some(cols) }
    }

    /// The size as one number. `HxW`, or a number above `limit`, is an error.
    pub fn count(self, limit: u64) -> Result<usize, Error> {
        require!(self.cols.is_none(), "this size is one number, not HxW");
        require!(self.rows as u64 <= limit, "the size is past the limit of {limit}");
        Ok(self.rows)
    }

    /// The rows and columns. `N` is a square.
    pub fn sides(self) -> (usize, usize) {
        (self.rows, self.cols.unwrap_or(self.rows))
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| {
            side.parse().ok().filter(|&side| side > 0).ok_or("expected N or HxW, such as 5 or 4x7")
        };
        Ok(match text.split_once(['x', 'X', '×']) {
            Some((rows, cols)) => Self { rows: side(rows)?, cols: Some(side(cols)?) },
            None => Self { rows: side(text)?, cols: None },
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cols {
            Some(cols) => write!(f, "{}x{cols}", self.rows),
            None => write!(f, "{}", self.rows),
        }
    }
}

/// How many sides an input has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// One: a row of N items.
    Row,
    /// Two equal sides.
    Square,
    /// Two sides, which may differ.
    Rectangle,
}

/// The sizes that a judge allows.
#[derive(Clone, Debug)]
pub struct Sizes {
    /// How many sides there are.
    pub shape: Shape,
    /// The least and the greatest side.
    pub sides: RangeInclusive<usize>,
    /// The difference between one side and the next.
    pub step: usize,
    /// The side that `gen` takes by default.
    pub usual: usize,
}

impl Sizes {
    /// The number of allowed sides.
    pub fn side_count(&self) -> usize {
        (self.sides.end() - self.sides.start()) / self.step + 1
    }

    /// The size whose sides have these indices among the allowed sides, where 0 is the smallest.
    /// Only a rectangle uses `second`.
    pub fn nth(&self, first: usize, second: usize) -> Size {
        let side = |index| self.sides.start() + index * self.step;
        match self.shape {
            Shape::Row | Shape::Square => Size::square(side(first)),
            Shape::Rectangle => Size::rectangle(side(first), side(second)),
        }
    }
}

/// Ranges to cut from `len` items, each a multiple of `step` long: halves, quarters, and so on.
pub fn cuts(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    std::iter::successors(Some(len / step / 2), |&units| Some(units / 2))
        .take_while(|&units| units > 0)
        .map(move |units| units * step)
        .flat_map(move |width| {
            (0..len)
                .step_by(width)
                .map(move |start| start.min(len - width))
                .map(move |start| start..start + width)
        })
}

/// The index that an item had before `cut` was removed, given its `index` afterwards.
pub fn before_cut(index: usize, cut: &Range<usize>) -> usize {
    if index < cut.start { index } else { index + cut.len() }
}
