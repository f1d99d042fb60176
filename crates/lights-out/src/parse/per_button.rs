//! Reading the costs of the buttons, and which of them are locked.

use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error};
use itertools::Itertools;

use crate::rules::{PerButton, Rules};
use crate::syntax::{Fault, Source, table, whole_number};

/// Reads rows of whole numbers. As in a plan, digits need no gaps, and `_` stands for no button.
pub(crate) fn costs(scanner: &mut Scanner) -> Result<PerButton, Error> {
    let source = Source::scan(scanner)?;
    let mut rows = Vec::new();
    for row in table::fields(source.body()).map_err(|fault| source.report(fault))? {
        // A `/` ends a row, as in a picture.
        rows.push(Vec::new());
        for (index, word) in row.iter().flat_map(|field| field.split('/').enumerate()) {
            rows.extend((index > 0).then(Vec::new));
            rows.last_mut().into_iter().for_each(|row| row.extend(word.split_whitespace()));
        }
    }
    let number = |word: &&str| whole_number(word).and_then(|number| u32::try_from(number).ok());
    let numbers = |row: &Vec<&str>| {
        row.iter().filter(|word| **word != "_").map(number).collect::<Option<Vec<u32>>>()
    };
    let digits = |row: &Vec<&str>| -> Option<Vec<u32>> {
        let word = row.iter().exactly_one().ok()?;
        word.chars().filter(|&c| c != '_').map(|c| c.to_digit(10)).collect()
    };
    let readings: [Option<_>; 2] =
        [rows.iter().map(numbers).collect(), rows.iter().map(digits).collect()];
    let readings: Vec<_> = readings.into_iter().flatten().collect();
    match rows.iter().flatten().find(|word| **word != "_" && number(word).is_none()) {
        Some(word) if readings.is_empty() => {
            Err(source.report(Fault::Expected(word, "a whole number for each button".into())))
        }
        _ => Ok(PerButton(readings)),
    }
}

/// Reads a picture of two states, in which the locked buttons are on.
pub(crate) fn locked(scanner: &mut Scanner, rules: &Rules) -> Result<PerButton, Error> {
    let pattern = rules.pattern.clone().filter(|pattern| pattern.is_hex());
    let rules = Arc::new(Rules { pattern, ..Rules::default() });
    let picture = super::puzzles(scanner, &rules, false)?.remove(0).board;
    let (rows, cols) = picture.size();
    let row = |row| (0..cols).filter_map(|col| picture.number(row, col)).collect();
    Ok(PerButton(vec![(0..rows).map(row).collect()]))
}
