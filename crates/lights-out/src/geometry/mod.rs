//! A *geometry* makes the wiring of a puzzle, and says where its lights and buttons are drawn, what
//! they are called, and which symmetries may hold. Only this folder asks which kind it is.
//!
//! Cells are numbered in the reading order of the board. A button is numbered by its *place*, in
//! the reading order of a plan. A missing cell keeps its number, and has no button.

pub(crate) mod hex;
mod names;
pub(crate) mod symmetry;
pub(crate) mod wiring;
mod write;

use grid_core::text::plural;
use grid_core::{BitGrid, Bits, DigitGrid, Error, require};

use crate::buttons::MAX_BUTTONS;
use crate::pattern::{HEX, Kind};
use crate::picture::Picture;
use crate::rules::Rules;
use symmetry::Symmetry;
use wiring::Wiring;

/// The highest number that a counter can have to reach.
pub(crate) const MAX_COUNT: u32 = 1_000_000_000;
/// The most cells for `row-column`. Its matrix has no narrow band, so elimination takes cubic time.
const MAX_ROW_COLUMN_CELLS: usize = 10_000;
/// A torus of more cells has too many shifts to list.
const MAX_LISTED_TORUS: usize = 256;

/// Where the lights and the buttons of a puzzle are drawn, and how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A rectangle, in which each cell is a button.
    Grid,
    /// A hex board, as a picture with [doubled columns](crate::Pattern::is_hex).
    Honeycomb,
    /// One row, with a light and a button for each vertex.
    Graph,
    /// One row of lights, and a separate row of buttons.
    List,
    /// A game of Simon Tatham's Flip: a rectangle that brings its own wiring.
    Flip,
}

#[derive(Debug, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "the command line names it in a public trait, but is optional")]
pub struct Geometry {
    pub(crate) wiring: Wiring,
    pub(crate) layout: Layout,
}

impl Geometry {
    /// The geometry that `rules` give a picture.
    pub(crate) fn of_picture(rules: &Rules) -> Self {
        if let Some(graph) = &rules.graph {
            return Self { wiring: Wiring::Graph(graph.clone()), layout: Layout::Graph };
        }
        if let Some(buttons) = &rules.buttons {
            return Self { wiring: Wiring::Amounts(buttons.clone()), layout: Layout::List };
        }
        let (wiring, layout) = match rules.pattern.clone().unwrap_or_default().0 {
            Kind::Stencil(offsets) => {
                (Wiring::Stencil { offsets, torus: rules.torus }, Layout::Grid)
            }
            Kind::RowColumn => (Wiring::RowColumn, Layout::Grid),
            Kind::Hex => (Wiring::Stencil { offsets: HEX.into(), torus: false }, Layout::Honeycomb),
        };
        Self { wiring, layout }
    }

    /// Separate buttons, each with the lights that it changes.
    pub(crate) fn of_list(buttons: Vec<Vec<usize>>) -> Self {
        Self { wiring: Wiring::List(buttons), layout: Layout::List }
    }

    /// A game of Flip, with the matrix of its ID.
    pub(crate) fn of_flip(matrix: Bits) -> Self {
        Self { wiring: Wiring::Bits(matrix), layout: Layout::Flip }
    }

    /// Checks that this geometry suits `board` and `rules`.
    pub(crate) fn check(&self, board: &Picture, rules: &Rules) -> Result<(), Error> {
        let (rows, cols) = board.size();
        if self.layout == Layout::Honeycomb {
            hex::check(board, rules)?;
        }
        rules.check_size(rows, cols, board.missing().next().is_some())?;
        require!(
            !rules.counters || self.layout == Layout::List,
            "`counters` are for a button list, such as [..] (0) (0,1) {{3,2}}"
        );
        if matches!(self.wiring, Wiring::List(_) | Wiring::Bits(_)) {
            require!(
                !rules.torus && rules.pattern.is_none(),
                "a torus and a pattern apply to pictures only, and this puzzle gives its own buttons"
            );
            require!(
                !rules.have_one_row(),
                "this puzzle gives its own buttons, so it takes no graph and no other buttons"
            );
        }
        match &self.wiring {
            Wiring::Stencil { .. } => {}
            Wiring::RowColumn => require!(
                board.len() <= MAX_ROW_COLUMN_CELLS,
                "a board of {rows}x{cols} is past the limit of {MAX_ROW_COLUMN_CELLS} cells for \
                 `row-column`"
            ),
            Wiring::Graph(graph) => {
                require!(
                    !rules.torus && rules.pattern.is_none(),
                    "a graph gives the whole wiring, so it takes no torus or pattern"
                );
                require!(
                    (rows, cols) == (1, graph.reach.len()),
                    "the graph needs one row of {}, one for each vertex, but this is {} of {cols}",
                    plural(graph.reach.len(), "state"),
                    plural(rows, "row")
                );
            }
            Wiring::List(buttons) => {
                require!(
                    rows == 1 && board.missing().next().is_none(),
                    "the lights of a button list are one row, with none missing"
                );
                require!(
                    (1..=MAX_BUTTONS).contains(&buttons.len()) && cols <= MAX_BUTTONS,
                    "a list has at least one button, and the limit is {MAX_BUTTONS} buttons and as \
                     many lights"
                );
                require!(
                    buttons.iter().flatten().all(|&light| light < cols),
                    "a button lists a light that is not there"
                );
                require!(
                    board.highest() <= MAX_COUNT,
                    "a counter is past the limit of {MAX_COUNT}"
                );
            }
            Wiring::Amounts(buttons) => require!(
                (rows, cols) == (1, buttons.lights) && board.missing().next().is_none(),
                "the buttons need one row of {}{}, but this has {}",
                plural(buttons.lights, "state"),
                self.names()
                    .map_or(String::new(), |names| format!(", for {}", names::listed(names))),
                board.len() - board.missing().count()
            ),
            Wiring::Bits(matrix) => require!(
                board.len().checked_pow(2) == Some(matrix.len()),
                "the board does not have the size of the game ID's matrix"
            ),
        }
        Ok(())
    }

    /// The board of a size that a user gives as `HxW`, with every cell in state 0. The size must
    /// have passed [`Rules::check_size`]. A graph or a set of buttons has just one size.
    pub(crate) fn blank_board(&self, rows: usize, cols: usize) -> Picture {
        match (&self.wiring, self.layout) {
            (Wiring::Graph(graph), _) => BitGrid::new(1, graph.reach.len()).into(),
            (Wiring::Amounts(buttons), _) => BitGrid::new(1, buttons.lights).into(),
            (_, Layout::Honeycomb) => hex::blank_board(rows, cols),
            _ => BitGrid::new(rows, cols).into(),
        }
    }

    /// The rows and columns of a plan.
    pub(crate) fn plan_size(&self, board: &Picture) -> (usize, usize) {
        match &self.wiring {
            Wiring::List(buttons) => (1, buttons.len()),
            Wiring::Amounts(buttons) => (1, buttons.effects.len()),
            _ => board.size(),
        }
    }

    /// The cell that the button in this row and column of a plan lies on, unless it is separate.
    pub(crate) fn cell_under(&self, button: (usize, usize)) -> Option<(usize, usize)> {
        (self.layout != Layout::List).then_some(button)
    }

    /// The cell of the button's own light: the one under it, or the one that has its name.
    pub(crate) fn light_of(&self, board: &Picture, button: (usize, usize)) -> Option<usize> {
        if let Some((row, col)) = self.cell_under(button) {
            return Some(row * board.size().1 + col);
        }
        let name = &self.button_names()?[button.1];
        self.names()?.iter().position(|light| light == name)
    }

    /// `board`, as one row if its rows hold just the lights of separate buttons.
    pub(crate) fn in_shape(&self, board: Picture) -> Picture {
        match &self.wiring {
            Wiring::Amounts(buttons) if board.len() == buttons.lights => {
                Picture::from_cells((1, buttons.lights), board.cells().collect())
            }
            _ => board,
        }
    }

    /// Whether a plan has a button in this row and column.
    pub(crate) fn has_button(&self, board: &Picture, (row, col): (usize, usize)) -> bool {
        let (rows, cols) = self.plan_size(board);
        let is_there = |(row, col)| board.digit(row, col).is_some();
        row < rows && col < cols && self.cell_under((row, col)).is_none_or(is_there)
    }

    /// Whether all buttons reach the same pattern. Their rows and columns then help the search.
    pub(crate) fn is_regular(&self) -> bool {
        matches!(self.wiring, Wiring::Stencil { .. })
    }

    /// The mirrors, turns and shifts of `board` that may keep the wiring.
    pub(crate) fn symmetries<'a>(
        &self,
        board: &'a Picture,
    ) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        match (&self.wiring, self.layout) {
            (_, Layout::Honeycomb) => Box::new(symmetry::of_honeycomb(board)),
            // Lights are often numbered along a row or around a ring.
            (_, Layout::Graph | Layout::List) | (Wiring::Stencil { torus: true, .. }, _) => {
                Box::new(symmetry::of_grid(board, true))
            }
            _ => Box::new(symmetry::of_grid(board, false)),
        }
    }

    /// Whether any renaming that keeps the wiring counts as a symmetry, and not only those listed.
    pub(crate) fn allows_renaming(&self, board: &Picture, rules: &Rules) -> bool {
        matches!(self.layout, Layout::Graph | Layout::List)
            || (rules.torus && board.len() > MAX_LISTED_TORUS)
    }
}
