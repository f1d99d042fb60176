//! A row of lights, and separate buttons that each list the lights that they change.

use std::io::{self, Write};

use grid_core::{DigitGrid, Error, require};
use itertools::Itertools;

use super::symmetry::{self, Symmetry};
use super::{Geometry, check_no_pattern, rows_text};
use crate::picture::Picture;
use crate::rules::Rules;

/// The most buttons in a list, and the most lights.
pub(crate) const MAX_BUTTONS: usize = 10_000;

/// For each button, its lights as they were given. None is listed twice.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ButtonList(pub(crate) Vec<Vec<usize>>);

impl Geometry for ButtonList {
    fn check(&self, board: &Picture, rules: &Rules) -> Result<(), Error> {
        check_no_pattern(rules)?;
        let (rows, lights) = board.size();
        require!(
            rows == 1 && board.missing().next().is_none(),
            "the lights of a button list are one row, with none missing"
        );
        require!(
            (1..=MAX_BUTTONS).contains(&self.0.len()) && lights <= MAX_BUTTONS,
            "a list has at least one button, and the limit is {MAX_BUTTONS} buttons and as many \
             lights"
        );
        require!(
            self.0.iter().flatten().all(|&light| light < lights),
            "a button lists a light that is not there"
        );
        Ok(())
    }

    fn reach(&self, _: &Picture, place: usize) -> Vec<usize> {
        self.0[place].iter().copied().sorted_unstable().collect()
    }

    fn reach_in_words(&self) -> &'static str {
        "the lights that its button lists"
    }

    fn wires(&self, _: &Picture) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        // Lights are often numbered along a row or around a ring.
        Box::new(symmetry::of_grid(board, true))
    }

    fn separate_buttons(&self) -> Option<usize> {
        Some(self.0.len())
    }

    fn write(
        &self,
        board: &Picture,
        rules: &Rules,
        _: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write!(out, "[{}]", rows_text(board, rules, ""))?;
        for button in &self.0 {
            write!(out, " ({})", button.iter().format(","))?;
        }
        writeln!(out)
    }
}
