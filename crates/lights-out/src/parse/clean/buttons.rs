//! Reading the buttons of a list: `(3) (1,3) (2) {4,1,3}`.

use grid_core::text::Scanner;
use grid_core::{Error, memory};

use crate::parse::words::expected_cell;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// Reads the buttons that follow the lights, if any do.
pub(super) fn read(
    scanner: &mut Scanner,
    lights: usize,
    is_one_line: bool,
) -> Result<Option<Vec<Vec<usize>>>, Error> {
    let is_gap = |c| matches!(c, ' ' | '\t' | ',' | ';') || (c == '\n' && !is_one_line);
    scanner.skip_while(is_gap);
    if !matches!(scanner.peek(), Some('(' | '{')) {
        return Ok(None);
    }
    if lights > Puzzle::MAX_BUTTONS {
        return Err(scanner
            .error(format_args!("the list is past the limit of {} lights", Puzzle::MAX_BUTTONS)));
    }
    let mut buttons = Vec::new();
    // For each light, the number of the last button that listed it.
    let mut listed_by = vec![usize::MAX; lights];
    while scanner.peek() == Some('(') {
        if buttons.len() == Puzzle::MAX_BUTTONS {
            return Err(scanner.error(format_args!(
                "the list is past the limit of {} buttons",
                Puzzle::MAX_BUTTONS
            )));
        }
        scanner.bump();
        scanner.skip_while(|c| c == ' ');
        let mut button = Vec::new();
        while !scanner.eat(')') {
            let start = scanner.mark();
            let Some(light) = scanner.digits().filter(|&light| light < lights as u64) else {
                return Err(scanner
                    .expected_at(start, format_args!("a light from 0 to {}, or `)`", lights - 1)));
            };
            let light = light as usize;
            if std::mem::replace(&mut listed_by[light], buttons.len()) == buttons.len() {
                return Err(
                    scanner.error_at(start, format_args!("this button lists light {light} twice"))
                );
            }
            memory::reserve(&mut button, 1)?;
            button.push(light);
            let start = scanner.mark();
            if scanner.gap().skips_a_cell() {
                return Err(scanner.empty_cell(start));
            }
        }
        buttons.push(button);
        scanner.skip_while(is_gap);
    }
    Ok(Some(buttons))
}

/// Reads the `{…}` after the buttons. It is ignored unless there are counters, for which it replaces
/// the `lights`.
pub(super) fn numbers(
    scanner: &mut Scanner,
    lights: Picture,
    rules: &Rules,
) -> Result<Picture, Error> {
    if !rules.counters {
        if scanner.eat('{') {
            scanner.skip_while(|c| !matches!(c, '}' | '\n' | '\0' | '\u{fffd}'));
            if !scanner.eat('}') {
                return Err(scanner.expected("the closing `}`"));
            }
        }
        return Ok(lights);
    }
    if !scanner.eat('{') {
        return Err(scanner.expected("the numbers that the counters must reach, as in {3,5}"));
    }
    scanner.skip_while(|c| c == ' ');
    let mut numbers = Vec::new();
    for counter in 0..lights.len() {
        let start = scanner.mark();
        let number = scanner.digits().and_then(|number| i32::try_from(number).ok());
        let what = format_args!("a number for counter {counter}, counted from 0");
        numbers.push(number.ok_or_else(|| scanner.expected_at(start, what))? as u32);
        if scanner.gap().skips_a_cell() {
            return Err(scanner.empty_cell(start));
        }
    }
    if !scanner.eat('}') {
        return Err(scanner.expected(format_args!("`}}` after {} numbers", lights.len())));
    }
    Ok(lights.with_numbers(|counter| numbers[counter]))
}

/// Reads lights such as `[12 3 9]`, whose states are words or longer numbers.
pub(super) fn lights_as_words(scanner: &mut Scanner, rules: &Rules) -> Result<Picture, Error> {
    let mut states = Vec::new();
    let is_open = scanner.eat('[');
    scanner.skip_while(|c| c == ' ');
    while states.is_empty() || !scanner.eat(']') {
        let start = scanner.mark();
        let mut word = String::new();
        while let Some(c) = scanner.peek().filter(|&c| !" ,]\n".contains(c) && word.len() < 256) {
            word.push(c);
            scanner.bump();
        }
        let state = rules.state_of(&word).filter(|_| is_open && states.len() < Puzzle::MAX_CELLS);
        states.push(Some(state.ok_or_else(|| scanner.expected_at(start, expected_cell(rules)))?));
        scanner.eat(',');
        scanner.skip_while(|c| c == ' ');
    }
    Ok(Picture::from_cells((1, states.len()), states))
}
