//! The exact input format of the problem package, as `package/statement.tex` gives it.

use std::io::Read;

use grid_core::Error;
use problem_kit::Strict;

/// The most rows, columns, lights and buttons.
const MOST: usize = 10;

pub(crate) fn validate(input: &mut dyn Read) -> Result<(), Error> {
    Strict::read(input, |input| if input.peek() == Some(b'[') { list(input) } else { board(input) })
}

fn board(input: &mut Strict) -> Result<(), Error> {
    let start = input.mark();
    let mut cells = run_of(input, b"01_")?;
    let cols = cells.len();
    input.one_of(b"\n")?;
    while input.peek().is_some() && cells.len() < MOST * cols {
        for _ in 0..cols {
            cells.push(input.one_of(b"01_")?);
        }
        input.one_of(b"\n")?;
    }
    if cells.iter().all(|&cell| cell == b'_') {
        return Err(input.broken(start, "there must be at least one light"));
    }
    Ok(())
}

fn list(input: &mut Strict) -> Result<(), Error> {
    input.one_of(b"[")?;
    let lights = run_of(input, b"01")?.len() as u64;
    input.one_of(b"]")?;
    for _ in 0..MOST {
        input.one_of(b" ")?;
        input.one_of(b"(")?;
        let mut reach = Vec::new();
        while input.peek() != Some(b')') {
            if !reach.is_empty() {
                input.one_of(b",")?;
            }
            let mark = input.mark();
            let light = input.number("a light", 0..=lights - 1)?;
            if reach.contains(&light) {
                return Err(input.broken(mark, "a button must name each light only once"));
            }
            reach.push(light);
        }
        input.one_of(b")")?;
        if input.peek() != Some(b' ') {
            break;
        }
    }
    input.one_of(b"\n").map(drop)
}

/// Reads from 1 to [`MOST`] of the bytes in `allowed`.
fn run_of(input: &mut Strict, allowed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![input.one_of(allowed)?];
    while bytes.len() < MOST && input.peek().is_some_and(|byte| allowed.contains(&byte)) {
        bytes.push(input.one_of(allowed)?);
    }
    Ok(bytes)
}
