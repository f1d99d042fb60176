//! graph6, as defined in <https://users.cecs.anu.edu.au/~bdm/data/formats.txt>.
//!
//! Each character holds six bits. The number of vertices comes first, and then the upper triangle
//! of the adjacency matrix, column by column.

use grid_core::Error;
use grid_core::text::plural;

use super::text::{Text, Wiring};

const HEADER: &str = ">>graph6<<";
/// The characters for the values 0 and 63.
const LOWEST: u8 = b'?';
const HIGHEST: u8 = b'~';
const BITS_PER_CHAR: usize = 6;

/// Reads the text, if it has the header or each of its lines is valid graph6.
pub(super) fn read(text: &Text, takes_list: bool) -> Result<Option<Vec<Wiring>>, Error> {
    let first = text.lines[0];
    let is_sibling = first.strip_prefix([':', '&']).is_some_and(|rest| split(rest).is_some());
    if is_sibling || first.starts_with(">>sparse6<<") || first.starts_with(">>digraph6<<") {
        let error = text.error(first, "this looks like sparse6 or digraph6, which are not read");
        return Err(error.with_help("give the graph as graph6, an edge list or a matrix"));
    }
    let lines = text.lines.iter().map(|line| line.strip_prefix(HEADER).unwrap_or(line));
    let codes = lines.filter(|code| !code.is_empty());
    if !first.starts_with(HEADER) && !codes.clone().all(is_valid) {
        return Ok(None);
    }
    if let Some(second) = codes.clone().nth(1).filter(|_| !takes_list) {
        let error = text.error(second, "expected the end of the file after one graph in graph6");
        return Err(error.with_help("keep one graph in the file; only a batch takes a list"));
    }
    let mut codes = codes.peekable();
    if codes.peek().is_none() {
        return Err(text.error(first, "expected a graph after this header"));
    }
    codes.map(|code| decode(text, code)).collect::<Result<_, _>>().map(Some)
}

fn decode(text: &Text, code: &str) -> Result<Wiring, Error> {
    let Some((vertices, triangle)) = split(code) else {
        return Err(text.error(code, "expected graph6: a size and edges, in characters `?` to `~`"));
    };
    let size = text.check_size(code, vertices)?;
    if !is_valid(code) {
        let wanted = plural(triangle_len(vertices), "character");
        let found = triangle.len();
        let message = format!("graph6 of size {size} has {wanted} for its edges, not {found}");
        return Err(text.error(code, message));
    }

    let mut wiring = Wiring::new(0..size);
    let pairs = (1..size).flat_map(|col| (0..col).map(move |row| (row, col)));
    let bits = triangle.iter().flat_map(|byte| {
        (0..BITS_PER_CHAR).rev().map(move |shift| (byte - LOWEST) >> shift & 1 == 1)
    });
    for ((row, col), is_edge) in pairs.zip(bits) {
        if is_edge {
            wiring.connect(row, col)?;
            wiring.connect(col, row)?;
        }
    }
    Ok(wiring)
}

/// The number of vertices, and the characters after it.
fn split(code: &str) -> Option<(u64, &[u8])> {
    if !code.bytes().all(|byte| (LOWEST..=HIGHEST).contains(&byte)) {
        return None;
    }
    let (size, triangle) = match code.as_bytes() {
        [HIGHEST, HIGHEST, rest @ ..] => rest.split_at_checked(6)?,
        [HIGHEST, rest @ ..] => rest.split_at_checked(3)?,
        rest => rest.split_at_checked(1)?,
    };
    let size = size.iter().fold(0, |size, byte| size << BITS_PER_CHAR | u64::from(byte - LOWEST));
    Some((size, triangle))
}

/// The number of characters for the edges.
fn triangle_len(vertices: u64) -> u64 {
    (vertices.saturating_mul(vertices.saturating_sub(1)) / 2).div_ceil(BITS_PER_CHAR as u64)
}

fn is_valid(code: &str) -> bool {
    split(code).is_some_and(|(vertices, triangle)| triangle.len() as u64 == triangle_len(vertices))
}
