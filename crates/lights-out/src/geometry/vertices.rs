//! The vertices of a graph, in one row. Each is a light and a button.

use std::io::{self, Write};
use std::sync::Arc;

use grid_core::text::plural;
use grid_core::{BitGrid, DigitGrid, Error, require};

use super::symmetry::{self, Symmetry};
use super::{Geometry, write_picture};
use crate::graph::Graph;
use crate::picture::Picture;
use crate::rules::Rules;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Vertices(pub(crate) Arc<Graph>);

impl Geometry for Vertices {
    fn check(&self, board: &Picture, rules: &Rules) -> Result<(), Error> {
        require!(
            !rules.torus && rules.pattern.is_none(),
            "a graph gives the whole wiring, so it takes no torus or pattern"
        );
        let (rows, cols) = board.size();
        let wanted = self.0.reach.len();
        require!(
            (rows, cols) == (1, wanted),
            "the graph needs one row of {}, one for each vertex, but this is {} of {cols}",
            plural(wanted, "state"),
            plural(rows, "row")
        );
        Ok(())
    }

    /// A graph has just one size.
    fn blank_board(&self, _: usize, _: usize) -> Picture {
        BitGrid::new(1, self.0.reach.len()).into()
    }

    fn reach(&self, board: &Picture, place: usize) -> Vec<usize> {
        let vertices = self.0.reach[place].iter().map(|&vertex| vertex as usize);
        vertices.filter(|&vertex| board.at(vertex).is_some()).collect()
    }

    fn reach_in_words(&self) -> &'static str {
        "its vertex and that vertex's neighbours in the graph"
    }

    fn wires(&self, _: &Picture) -> usize {
        self.0.reach.iter().map(Vec::len).sum()
    }

    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        // Vertices are often numbered along a path or around a ring.
        Box::new(symmetry::of_grid(board, true))
    }

    fn write(
        &self,
        board: &Picture,
        rules: &Rules,
        is_one_line: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write_picture(board, rules, is_one_line, out)
    }
}
