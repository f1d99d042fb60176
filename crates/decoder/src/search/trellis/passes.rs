//! The passes over the table, and where each entry lies in memory.
//!
//! The table has one *axis* for each vector of the basis that has started and not yet ended. An entry
//! is one multiple of each. A pass makes the next table: it adds the axes that start at its button,
//! and takes the minimum along those that end there.
//!
//! The table is stored in rows. The axes that end last run along a row, as its *lanes*, and the others
//! number the rows. So a pass combines whole rows, which suits vector code. Before an axis of the
//! lanes ends, an extra pass *regroups* the table, with other axes as its lanes.

use std::cmp::Reverse;

use super::basis::Vector;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::costs::Price;

/// Rows are padded to a multiple of this, which is the most lanes of any vector type that we use.
const PADDING: usize = 32;

/// In a row of this many entries, finding the row costs little beside the work on it.
const LONG_ROW: usize = 200;

/// A small table keeps about this many rows, or it would have to be regrouped at every button.
const FEW_ROWS: usize = 16;

/// A growing table with short rows is regrouped once it has this many.
const MANY_ROWS: usize = 4 * FEW_ROWS;

/// An index into the table before a pass, and how often the pass's button is pressed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub(super) source: usize,
    pub(super) digit: u8,
}

impl Point {
    #[inline(always)]
    pub(super) fn plus(self, other: Self, states: u8) -> Self {
        let sum = self.digit + other.digit;
        let digit = if sum >= states { sum - states } else { sum };
        Self { source: self.source + other.source, digit }
    }
}

/// An axis, as one pass sees it. In a list of axes, the first is the one that changes fastest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) radix: u8,
    /// What one more multiple of the vector adds.
    step: Point,
}

/// The number of entries along `axes`.
pub(super) fn size(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| usize::from(axis.radix)).product()
}

/// The point of entry number `index` along `axes`.
pub(super) fn point(axes: &[Axis], mut index: usize, states: u8) -> Point {
    let mut source = 0;
    let mut digit = 0;
    for axis in axes {
        let multiple = index % usize::from(axis.radix);
        index /= usize::from(axis.radix);
        source += multiple * axis.step.source;
        digit += multiple * usize::from(axis.step.digit);
    }
    Point { source, digit: (digit % usize::from(states)) as u8 }
}

/// The points of all entries along `axes`, each added to `first`.
pub(super) fn points(first: Point, axes: &[Axis], states: u8) -> Vec<Point> {
    let mut points = Vec::with_capacity(size(axes));
    points.push(first);
    for axis in axes {
        for earlier in 0..points.len() * usize::from(axis.radix - 1) {
            points.push(points[earlier].plus(axis.step, states));
        }
    }
    points
}

/// How one table is made from the one before it.
#[derive(Debug)]
pub(super) struct Pass {
    /// The button whose presses are counted. It is `None` if the pass regroups the table.
    pub(super) button: Option<usize>,
    pub(super) price: Price,
    pub(super) lanes: Vec<Axis>,
    pub(super) rows: Vec<Axis>,
    /// The multiples of the vectors that end here, from 1 to K in all. The digits include the base.
    pub(super) choices: Vec<Point>,
}

impl Pass {
    pub(super) fn row_len(&self) -> usize {
        size(&self.lanes).next_multiple_of(PADDING)
    }

    /// The entries of the new table, with their padding.
    pub(super) fn table_len(&self) -> usize {
        size(&self.rows) * self.row_len()
    }

    /// The choices that are recorded for each entry. A single one needs no record.
    pub(super) fn recorded_choices(&self) -> usize {
        if self.choices.len() > 1 { self.choices.len() } else { 0 }
    }
}

/// A vector that has started, and the distance between its multiples in the present table.
#[derive(Clone, Copy)]
struct Open<'a> {
    vector: &'a Vector,
    stride: usize,
}

/// The axes of the present table.
#[derive(Default)]
struct Layout<'a> {
    lanes: Vec<Open<'a>>,
    rows: Vec<Open<'a>>,
}

fn entries(open: &[Open]) -> usize {
    open.iter().map(|open| usize::from(open.vector.radix)).product()
}

fn axes(open: &[Open], position: usize) -> Vec<Axis> {
    let axis = |&Open { vector, stride }: &Open| Axis {
        radix: vector.radix,
        step: Point { source: stride, digit: vector.digit(position) },
    };
    open.iter().map(axis).collect()
}

impl Layout<'_> {
    fn must_regroup(&self, position: usize) -> bool {
        self.lanes.iter().any(|open| open.vector.end() == position)
            || (entries(&self.lanes) < LONG_ROW && entries(&self.rows) > MANY_ROWS)
    }

    /// Makes lanes of the axes that end last.
    fn regroup(&mut self, position: usize) {
        // The old lanes come first among the rows, so that neighbouring rows read the same memory.
        self.rows.splice(0..0, self.lanes.drain(..));
        while entries(&self.lanes) < LONG_ROW && entries(&self.rows) > FEW_ROWS {
            let ends = self.rows.iter().map(|open| open.vector.end()).enumerate();
            match ends.min_by_key(|&(_, end)| Reverse(end)) {
                Some((index, end)) if end > position => self.lanes.push(self.rows.remove(index)),
                _ => break,
            }
        }
    }

    /// The pass that makes a table with these axes. The strides then refer to that table.
    fn pass(&mut self, position: usize, button: Option<usize>, choices: Vec<Point>) -> Pass {
        let lanes = axes(&self.lanes, position);
        let pass =
            Pass { button, price: Price::PLAIN, lanes, rows: axes(&self.rows, position), choices };
        for (group, mut stride) in [(&mut self.lanes, 1), (&mut self.rows, pass.row_len())] {
            for open in group {
                open.stride = stride;
                stride *= usize::from(open.vector.radix);
            }
        }
        pass
    }
}

/// All passes, from a table of one entry to a table of one entry. The tables must fit in memory.
pub(super) fn passes(
    order: &[usize],
    basis: &[Vector],
    Coset { code, base }: &Coset,
    budget: &Budget,
) -> Result<Vec<Pass>, Stop> {
    let states = code.states();
    let mut passes = Vec::new();
    let mut layout = Layout::default();
    let mut unstarted = basis.iter().peekable();
    for (position, &button) in order.iter().enumerate() {
        budget.check()?;
        if layout.must_regroup(position) {
            layout.regroup(position);
            passes.push(layout.pass(position, None, vec![Point::default()]));
        }
        while let Some(vector) = unstarted.next_if(|vector| vector.start == position) {
            layout.rows.insert(0, Open { vector, stride: 0 });
        }
        let ending: Vec<Open> =
            layout.rows.extract_if(.., |open| open.vector.end() == position).collect();
        let first = Point { source: 0, digit: base[button] };
        let choices = points(first, &axes(&ending, position), states);
        let price = code.costs.price(button);
        passes.push(Pass { price, ..layout.pass(position, Some(button), choices) });
    }
    Ok(passes)
}
