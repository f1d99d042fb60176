//! Reading the buttons of a list: `(3) (1,3) (2) {ignored}`.

use grid_core::text::Scanner;
use grid_core::{Error, memory};

use crate::puzzle::Puzzle;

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
    if scanner.eat('{') {
        scanner.skip_while(|c| !matches!(c, '}' | '\n' | '\0' | '\u{fffd}'));
        if !scanner.eat('}') {
            return Err(scanner.expected("the closing `}`"));
        }
    }
    Ok(Some(buttons))
}
