//! The notations that programs write: graph6, DIMACS and a dictionary.

use grid_core::memory;
use itertools::Itertools;

use super::edge_list::{BYTES_PER_CHAR, Line, wire};
use super::reading::{Fit, Reading, require};
use crate::syntax::literal::{self, Item, Value};
use crate::syntax::{Fault, whole_number};

/// The code on each line, if there is a header or most lines are graph6 or its siblings.
pub(super) fn graph6_codes<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_valid = |line: &&&str| match line.strip_prefix([':', '&']) {
        Some(sibling) => split(sibling).is_some(),
        None => split(line).is_some_and(|(_, edges, len)| edges.len() as u64 == len),
    };
    let has_header = lines.first().is_some_and(|line| line.starts_with(">>"));
    let is_graph6 = has_header || 2 * lines.iter().filter(is_valid).count() > lines.len();
    let codes = lines.iter().map(|line| line.trim_start_matches(">>graph6<<"));
    codes.filter(|code| is_graph6 && !code.is_empty()).collect()
}

/// See <https://users.cecs.anu.edu.au/~bdm/data/formats.txt>. Each character holds six bits. The
/// size comes first, and then the upper triangle of the adjacency matrix, column by column.
pub(super) fn graph6<'a>(lines: &'a [&'a str]) -> Result<Reading<'a>, Fault<'a>> {
    let other = "expected graph6, in characters `?` to `~`; sparse6 and digraph6 are not read";
    let (size, edges, len) = split(lines[0]).ok_or_else(|| Fault::Wrong(lines[0], other.into()))?;
    let mut graph = Reading { lines, ..Reading::default() };
    graph.name(size, 0..)?;
    require(edges.len() as u64 == len, lines[0], format_args!("the edges take {len} characters"))?;
    let pairs = (1..size as usize).flat_map(|col| (0..col).map(move |row| (row, col)));
    let bits = edges.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - b'?') >> at & 1));
    let mut edges = pairs.zip(bits).filter(|&(_, bit)| bit == 1);
    edges.try_for_each(|((row, col), _)| graph.connect(row, col, true)).map(|()| graph)
}

/// The number of vertices in graph6, the characters after it, and how many those should be.
fn split(code: &str) -> Option<(u64, &[u8], u64)> {
    let (size, edges) = match code.as_bytes() {
        bytes if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) => return None,
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        rest => rest.split_at_checked(1)?,
    };
    let size = size.iter().fold(0u64, |size, byte| size << 6 | u64::from(byte - b'?'));
    Some((size, edges, (size.saturating_mul(size.saturating_sub(1)) / 2).div_ceil(6)))
}

/// A line `p edge N M`, and then `e U V` for each edge. A line `c …` is a comment.
pub(super) fn dimacs<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    let mut lines = graph.lines.iter().filter(|line| line.split_whitespace().next() != Some("c"));
    let first = lines.next().and_then(|line| line.split_whitespace().collect_tuple());
    let Some(("p", _, size, edges)) = first else { return Ok(()) };
    let size = whole_number(size).ok_or_else(|| Fault::Expected(size, "a number".into()))?;
    graph.name(size, 1..)?;
    if whole_number(edges) != Some(lines.clone().count() as u64) {
        graph.doubts.push((edges, "another number of edges follows", "check that all are there"));
    }
    let vertex = |word| match whole_number(word) {
        Some(vertex) if (1..=size).contains(&vertex) => Ok(vertex as usize - 1),
        _ => Err(Fault::Expected(word, format!("a vertex from 1 to {size}"))),
    };
    lines.try_for_each(|line| match line.split_whitespace().collect_tuple() {
        Some(("e", from, to)) => graph.connect(vertex(from)?, vertex(to)?, true),
        _ => Err(Fault::Expected(line, "`e` and two vertices".into())),
    })
}

/// What each button changes, as in `{0: [1, 2], 1: [0]}`.
pub(super) fn dictionary<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    let first = graph.lines[0];
    let is_code = first.starts_with('{') || literal::assignment(first).is_some();
    let value = is_code.then(|| literal::parse(graph.body)).transpose()?;
    let Some(Value::List(entries)) = value else { return Ok(()) };
    memory::ensure(graph.body.len().saturating_mul(BYTES_PER_CHAR))?;
    let name = |item: Item<'a>| match (item.key, item.value) {
        (None, Value::Text(name)) if !name.is_empty() => Ok(name),
        (None, Value::Atom(name)) if name.chars().all(char::is_alphanumeric) => Ok(name),
        (key, value) => Err(Fault::Expected(key.unwrap_or(value.place()), "a vertex".into())),
    };
    let mut lines = Vec::new();
    for item in entries.items() {
        let (Some(from), Value::List(list)) = (item.key, item.value) else {
            return Err(Fault::Expected(item.value.place(), "a key and its list".into()));
        };
        let to = list.items().map(name).try_collect()?;
        lines.push(Line { text: from, from, to, is_one_way: true, ..Line::default() });
    }
    let mut keys = lines.iter().map(|line| line.from).duplicates();
    keys.try_for_each(|key| require(false, key, "this key is repeated"))?;
    wire(graph, &lines, None)?;
    // Lists that omit their keys may give each edge only once, or all that a button changes.
    graph.reach.iter_mut().for_each(|reached| reached.sort_unstable());
    let reaches = |from: u32, to| graph.reach[from as usize].binary_search(&to).is_ok();
    if !reaches(0, 0) && !(0..).zip(&graph.reach).all(|(a, to)| to.iter().all(|&b| reaches(b, a))) {
        let message = "a button was taken to change its own light and its list, not the reverse";
        graph.doubts.push((first, message, "list an edge at both ends, or each key in its list"));
    }
    Ok(())
}
