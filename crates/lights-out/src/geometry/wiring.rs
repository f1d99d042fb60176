//! The *wiring*: what each button adds to each light. Solving, playing, checking and designing all
//! read it through [`Wiring::effect`].

use std::sync::Arc;

use grid_core::{Bits, DigitGrid};
use itertools::{Itertools, chain};

use crate::buttons::Buttons;
use crate::graph::Graph;
use crate::pattern::{self, PLUS};
use crate::picture::Picture;

/// A wiring in its shortest form. A plain board may have 10¹⁰ buttons, so it is not always a matrix.
///
/// Each method gets the board, for its size and its missing cells, so one wiring serves many boards.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// Every button reaches the same pattern: rows down and columns right, in reading order.
    Stencil { offsets: Vec<(isize, isize)>, torus: bool },
    /// A button reaches its whole row and column, with or without a wrap.
    RowColumn,
    /// A button reaches its vertex and that vertex's neighbours.
    Graph(Arc<Graph>),
    /// For each button, its lights as they were given. None is listed twice.
    List(Vec<Vec<usize>>),
    /// Each button has its own amounts.
    Amounts(Arc<Buttons>),
    /// A square matrix, row by row: bit `cell` of row `place` is set if that button reaches the cell.
    Bits(Bits),
}

impl Wiring {
    /// The cells that the button at `place` changes, in rising order, each with the amount.
    pub(crate) fn effect(&self, board: &Picture, place: usize) -> Vec<(usize, i32)> {
        if let Self::Amounts(buttons) = self {
            return buttons.effects[place].clone();
        }
        let is_there = |&cell: &usize| board.at(cell).is_some();
        self.reach(board, place).into_iter().filter(is_there).map(|cell| (cell, 1)).collect()
    }

    /// The cells that the button at `place` reaches, missing ones too, in rising order.
    fn reach(&self, board: &Picture, place: usize) -> Vec<usize> {
        let (rows, cols) = board.size();
        let (row, col) = board.place(place);
        match self {
            Self::Stencil { offsets, torus } => {
                let mut cells = Vec::with_capacity(offsets.len());
                for &(down, right) in offsets {
                    if let Some(row) = moved(row, down, rows, *torus)
                        && let Some(col) = moved(col, right, cols, *torus)
                    {
                        cells.push(row * cols + col);
                    }
                }
                // On a small torus a press may reach a cell twice, which counts once.
                cells.sort_unstable();
                cells.dedup();
                cells
            }
            Self::RowColumn => {
                let above = (col..place).step_by(cols);
                let below = (place + cols..board.len()).step_by(cols);
                chain!(above, row * cols..(row + 1) * cols, below).collect()
            }
            Self::Graph(graph) => graph.reach[place].iter().map(|&cell| cell as usize).collect(),
            Self::List(buttons) => buttons[place].iter().copied().sorted_unstable().collect(),
            Self::Amounts(buttons) => buttons.effects[place].iter().map(|entry| entry.0).collect(),
            Self::Bits(bits) => bits.slice(place * board.len(), board.len()).ones().collect(),
        }
    }

    /// The end of the sentence "A press reaches…".
    pub(crate) fn in_words(&self) -> &'static str {
        match self {
            Self::Stencil { offsets, .. } => pattern::in_words(offsets).1,
            Self::RowColumn => "every cell in its row and in its column",
            Self::Graph(_) => "its vertex and that vertex's neighbours in the graph",
            Self::List(_) | Self::Amounts(_) => "the lights that its button lists",
            Self::Bits(_) => "the cells that the game ID gives for its button",
        }
    }

    /// The name of the pattern, if the wiring comes from one.
    pub(crate) fn pattern_name(&self) -> Option<&'static str> {
        match self {
            Self::Stencil { offsets, .. } => Some(pattern::in_words(offsets).0),
            Self::RowColumn => Some("row-column"),
            _ => None,
        }
    }

    /// An upper bound on the lengths of all effects together, for a check of the memory.
    pub(crate) fn wires(&self, board: &Picture) -> usize {
        let (rows, cols) = board.size();
        match self {
            Self::Stencil { offsets, .. } => board.len().saturating_mul(offsets.len()),
            Self::RowColumn => board.len() * (rows + cols - 1),
            Self::Graph(graph) => graph.reach.iter().map(Vec::len).sum(),
            Self::List(buttons) => buttons.iter().map(Vec::len).sum(),
            Self::Amounts(buttons) => buttons.effects.iter().map(Vec::len).sum(),
            Self::Bits(bits) => bits.count_ones() as usize,
        }
    }

    /// Whether a press reaches a cell and its four neighbours, with no wrap.
    pub(crate) fn is_plus(&self) -> bool {
        matches!(self, Self::Stencil { offsets, torus: false } if *offsets == PLUS)
    }
}

/// The row or column `offset` away from `from`, unless that is off the board.
fn moved(from: usize, offset: isize, side: usize, torus: bool) -> Option<usize> {
    let to = from as isize + offset;
    if torus {
        return Some(to.rem_euclid(side as isize) as usize);
    }
    usize::try_from(to).ok().filter(|&to| to < side)
}
