//! A size on the command line.

use std::str::FromStr;

/// `N`, or `HxW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    rows: usize,
    cols: Option<usize>,
}

impl Size {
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
