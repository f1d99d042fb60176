//! Finding the two sides of a kernel: the presses along one row, or along one column, that change
//! nothing.

use std::collections::BTreeSet;

use base::Error;
use itertools::Itertools;

use crate::algebra::system::System;
use crate::search::budget::Budget;
use crate::search::code::Code;
use crate::search::meter::Meter;
use crate::{Matrix, Stop};

/// The most patterns of one line. The square pattern has K².
const MOST_PATTERNS: usize = 100;

/// The most digits in all the sums of row patterns that are also sums of column patterns.
const MOST_SHARED_DIGITS: usize = 1 << 24;

/// If this many lines in a row have no pattern at the start, the rest are not looked at.
const FIRST_LINES: usize = 3;

/// A row or a column.
pub(super) struct Line {
    /// In rising order.
    pub(super) buttons: Vec<u32>,
    /// All presses of those buttons that change nothing, in rising order. The first is no press.
    pub(super) patterns: Vec<Vec<u8>>,
    generators: Vec<Vec<u8>>,
}

/// Each element of the kernel is a sum of one pattern of each row and one of each column.
pub(super) struct Sides {
    /// The side with fewer choices, which on the board may be the columns.
    pub(super) rows: Vec<Line>,
    pub(super) columns: Vec<Line>,
    /// Each choice of patterns for all rows that the columns can undo.
    shared: Vec<Vec<usize>>,
    states: u8,
}

impl Sides {
    /// `None` if the kernel has other elements too.
    pub(super) fn new(code: &Code, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(places) = &code.places else { return Ok(None) };
        let Some(rows) = lines(code, |at| places[at].0, budget)? else { return Ok(None) };
        let Some(columns) = lines(code, |at| places[at].1, budget)? else { return Ok(None) };
        let [rows, columns] =
            if bits(&rows) <= bits(&columns) { [rows, columns] } else { [columns, rows] };
        let Some(shared) = shared(code, &rows, &columns, budget)? else { return Ok(None) };
        // A subgroup has at most half of the elements, so the logarithms need not be exact.
        let spanned = bits(&rows) + bits(&columns) - (shared.len() as f64).log2();
        let all: f64 = code.generators.iter().map(|at| f64::from(at.choices).log2()).sum();
        Ok((spanned > all - 0.5).then_some(Self { rows, columns, shared, states: code.states() }))
    }

    /// For each row from `first` on, the patterns that must be tried. Of the choices that differ only
    /// by what the columns can undo, this leaves exactly one.
    pub(super) fn choices(&self, first: usize) -> Vec<Vec<usize>> {
        let mut shared = self.shared.iter().collect_vec();
        let of_row = |row: usize| {
            let patterns = &self.rows[row].patterns;
            let undone = shared.iter().map(|choice| &patterns[choice[row]]).unique().collect_vec();
            shared.retain(|choice| choice[row] == 0);
            let is_least = |pattern: &Vec<u8>| {
                undone.iter().all(|other| *pattern <= sum(pattern, other, self.states))
            };
            patterns.iter().positions(is_least).collect()
        };
        (first..self.rows.len()).map(of_row).collect()
    }
}

/// The logarithm of the number of choices on one side.
fn bits(lines: &[Line]) -> f64 {
    lines.iter().map(|line| (line.patterns.len() as f64).log2()).sum()
}

fn sum(a: &[u8], b: &[u8], states: u8) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| (a + b) % states).collect()
}

/// All sums of the `generators`, in rising order. `None` if there are more than `most`.
fn span(
    generators: &[Vec<u8>],
    len: usize,
    states: u8,
    most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vec<u8>>>, Stop> {
    let mut all = BTreeSet::new();
    all.insert(vec![0; len]);
    let mut meter = Meter::new(budget);
    for generator in generators {
        let mut new = all.iter().cloned().collect_vec();
        while !new.is_empty() {
            meter.add(new.len() * len)?;
            new = new.iter().map(|old| sum(old, generator, states)).collect();
            new.retain(|element| all.insert(element.clone()));
            if all.len() > most {
                return Ok(None);
            }
        }
    }
    Ok(Some(all.into_iter().collect()))
}

/// Generators of the kernel of `matrix`, each with a digit for every column. `None` if there are more
/// than `most`.
fn kernel(matrix: &Matrix, most: usize, budget: &Budget) -> Result<Option<Vec<Vec<u8>>>, Stop> {
    budget.check()?;
    let system = System::of_presses(matrix, &|_| budget.check().map_err(|_| Error::Cancelled));
    let system = system.map_err(|_| budget.check().err().unwrap_or(Stop::Memory))?;
    let digits = |(entries, _): (Vec<(u32, u16)>, u16)| {
        let mut digits = vec![0; matrix.columns()];
        entries.into_iter().for_each(|(at, digit)| digits[at as usize] = digit as u8);
        digits
    };
    Ok((system.choices().len() <= most).then(|| system.generators().map(digits).collect()))
}

/// The lines of the buttons that have the same `coordinate`, if they have few patterns, but some.
fn lines(
    code: &Code,
    coordinate: impl Fn(usize) -> u32,
    budget: &Budget,
) -> Result<Option<Vec<Line>>, Stop> {
    let sorted = (0..code.len()).sorted_by_cached_key(|&button| coordinate(button)).collect_vec();
    let mut lines: Vec<Line> = Vec::new();
    for buttons in sorted.chunk_by(|&a, &b| coordinate(a) == coordinate(b)) {
        let lights =
            buttons.iter().flat_map(|&at| &code.reach[at]).sorted_unstable().dedup().collect_vec();
        let mut matrix = Matrix::new(code.modulus, lights.len());
        for &button in buttons {
            let number = |light| lights.partition_point(|&&other| other < light) as u32;
            matrix.push_column(code.wide_wires(button).map(|wire| (number(wire.0), wire.1)));
        }
        let Some(generators) = kernel(&matrix, MOST_PATTERNS, budget)? else { return Ok(None) };
        let Some(patterns) =
            span(&generators, buttons.len(), code.states(), MOST_PATTERNS, budget)?
        else {
            return Ok(None);
        };
        let buttons = buttons.iter().map(|&button| button as u32).collect();
        lines.push(Line { buttons, patterns, generators });
        if lines.len() == FIRST_LINES && bits(&lines) == 0.0 {
            return Ok(None);
        }
    }
    Ok(Some(lines))
}

/// Each choice of patterns for the `rows` whose sum is also one of patterns of the `columns`.
fn shared(
    code: &Code,
    rows: &[Line],
    columns: &[Line],
    budget: &Budget,
) -> Result<Option<Vec<Vec<usize>>>, Stop> {
    let (states, most) = (code.states(), MOST_SHARED_DIGITS / code.len());
    let mut matrix = Matrix::new(code.modulus, code.len());
    for Line { buttons, generators, .. } in rows.iter().chain(columns) {
        for digits in generators {
            matrix.push_column(buttons.iter().zip(digits).map(|(&at, &digit)| (at, digit.into())));
        }
    }
    // The generators of the rows come first in each sum that is 0.
    let of_rows: usize = rows.iter().map(|row| row.generators.len()).sum();
    let in_rows = |multiples: Vec<u8>| {
        let mut plan = vec![0; code.len()];
        for (column, &times) in multiples[..of_rows].iter().enumerate() {
            for (button, digit) in matrix.column(column) {
                plan[button as usize] = (plan[button as usize] + times * digit as u8) % states;
            }
        }
        plan
    };
    let Some(sums) = kernel(&matrix, most, budget)? else { return Ok(None) };
    let generators = sums.into_iter().map(in_rows).collect_vec();
    let size = generators.iter().map(|_| usize::from(states)).fold(1, usize::saturating_mul);
    budget.check_memory(2 * code.len() * size.min(most))?;
    let pattern = |plan: &[u8], row: &Line| {
        let digits = row.buttons.iter().map(|&button| plan[button as usize]).collect_vec();
        row.patterns.partition_point(|pattern| *pattern < digits)
    };
    let choice = |plan: Vec<u8>| rows.iter().map(|row| pattern(&plan, row)).collect();
    Ok(span(&generators, code.len(), states, most, budget)?
        .map(|all| all.into_iter().map(choice).collect()))
}
