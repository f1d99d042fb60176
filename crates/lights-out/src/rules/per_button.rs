//! A number for each button, such as its cost, laid out like a plan.

use itertools::Itertools;

/// The rows of numbers that a text may mean. `12` is one number or two, and only the puzzle tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerButton(pub(crate) Vec<Vec<Vec<u32>>>);

impl PerButton {
    pub(crate) fn of_row(numbers: impl IntoIterator<Item: Into<u32>>) -> Self {
        Self(vec![vec![numbers.into_iter().map(Into::into).collect()]])
    }

    /// The numbers in reading order, for a plan whose rows have so many `buttons`. They must be in
    /// such rows, or else in one row or one column.
    pub(crate) fn fitted(&self, buttons: &[usize]) -> Option<Vec<u32>> {
        let fits = |rows: &&Vec<Vec<u32>>| {
            let lengths = rows.iter().map(Vec::len).filter(|&len| len > 0).collect_vec();
            let is_line = lengths.len() == 1 || lengths.iter().all(|&len| len == 1);
            lengths.iter().eq(buttons.iter().filter(|&&len| len > 0))
                || (is_line && lengths.iter().sum::<usize>() == buttons.iter().sum::<usize>())
        };
        self.0.iter().find(fits).map(|rows| rows.concat())
    }
}
