//! An edge list, with or without a first line that gives its size.

use std::collections::{HashMap, HashSet};

use grid_core::text::plural;
use grid_core::{Error, memory};
use itertools::Itertools;

use super::edge_line::{Line, Link};
use super::text::{Text, Wiring};

/// More than the memory that a character of the text takes while the list is read.
const BYTES_PER_CHAR: usize = 64;

/// The usual names of the two columns in a table of edges.
const COLUMN_TITLES: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

pub(super) fn read(text: &mut Text) -> Result<Wiring, Error> {
    let chars: usize = text.lines.iter().map(|line| line.len() + 1).sum();
    memory::ensure(chars.saturating_mul(BYTES_PER_CHAR))?;
    let mut lines: Vec<Line> =
        text.lines.iter().map(|line| Line::read(text, line)).try_collect()?;
    split_at_hyphens(text, &mut lines);

    let later_names: HashSet<&str> = lines[1..].iter().flat_map(Line::names).collect();
    let declared = declared_names(text, &lines, &later_names)?;
    if declared.is_some() || is_title(text, &lines[0], &later_names) {
        lines.remove(0);
    } else if lines.iter().all(|line| line.to.is_empty() && line.is_bare) {
        let message = "this was read as a list of vertices, with no edge";
        text.warn(lines[0].from, message, "write an edge as `A B`; graph6 must be complete");
    }
    let names = match declared {
        Some(names) => names,
        None => lines.iter().flat_map(Line::names).unique().map(String::from).collect(),
    };
    text.check_size(text.lines[0], names.len() as u64)?;
    let names = names.iter().sorted_by_cached_key(|&name| (natural_key(name), name)).collect_vec();

    let vertices: HashMap<&str, usize> = names.iter().map(|name| name.as_str()).zip(0..).collect();
    let mut wiring = Wiring::new(&names);
    for line in &lines {
        let from = vertices[line.from];
        for to in line.to.iter().map(|name| vertices[name]) {
            wiring.connect(from, to)?;
            if line.link == Link::BothWays {
                wiring.connect(to, from)?;
            }
        }
    }
    Ok(wiring)
}

/// Reads a line `A-B` as an edge, unless another edge has a vertex of that name.
fn split_at_hyphens(text: &mut Text, lines: &mut [Line]) {
    let edges = lines.iter().filter(|line| !line.to.is_empty());
    let hyphenated: HashSet<&str> =
        edges.flat_map(Line::names).filter(|name| name.contains('-')).collect();
    let mut first = None;
    for line in lines.iter_mut().filter(|line| line.is_bare && line.to.is_empty()) {
        if !hyphenated.contains(line.from)
            && let Some((from, to)) = line.from.split('-').collect_tuple()
            && !from.is_empty()
            && !to.is_empty()
        {
            first.get_or_insert(from);
            *line = Line { from, to: vec![to], link: Link::BothWays, is_bare: false };
        }
    }
    if let Some(place) = first {
        let help = "write an edge as `A - B`, or put the name of one vertex in double quotes";
        text.warn(place, "a lone word with a hyphen was read as an edge", help);
    }
}

/// The value of a name that is a number with no sign and no leading zero.
fn number(name: &str) -> Option<u64> {
    if name != "0" && name.starts_with(['0', '+']) { None } else { name.parse().ok() }
}

/// All vertices, if the first line is `N M`. `used` holds the names in the other lines.
fn declared_names(
    text: &mut Text,
    lines: &[Line],
    used: &HashSet<&str>,
) -> Result<Option<Vec<String>>, Error> {
    const SIZE_HELP: &str = "a size line is `VERTICES EDGES`, and then one line for each edge";
    let first = &lines[0];
    if !first.is_bare {
        return Ok(None);
    }
    let Some(vertices) = number(first.from) else { return Ok(None) };
    let numbers: Option<Vec<u64>> = used.iter().map(|name| number(name)).collect();
    let range = numbers.iter().flatten().copied().minmax().into_option();
    let fits = match range {
        Some((0, highest)) => highest < vertices,
        Some((_, highest)) => highest <= vertices,
        None => used.len() as u64 <= vertices && vertices > 0,
    };
    let Some(second) = first.to.first() else {
        if fits && !used.is_empty() {
            text.warn(first.from, "this number was read as a vertex, not as a count", SIZE_HELP);
        }
        return Ok(None);
    };
    let Some(edges) = number(second) else { return Ok(None) };
    let following = lines.len() as u64 - 1;
    if !fits || edges != following {
        // A size line with a slip in it would add a wrong edge.
        let has_one_stray =
            edges == following && edges > 2 && used.len() as u64 <= vertices.saturating_add(1);
        if (fits && following > 0) || has_one_stray {
            let reason = if fits {
                format!("it is followed by {}, not {edges}", plural(following, "line"))
            } else {
                format!("the vertices below don't fit a count of {vertices}")
            };
            let message = format!("this line was read as an edge, not as a size: {reason}");
            text.warn(first.from, message, SIZE_HELP);
        }
        return Ok(None);
    }

    let size = text.check_size(first.from, vertices)?;
    if numbers.is_none() {
        if used.len() < size {
            let message =
                format!("this line gives {size} vertices, but only {} have a name", used.len());
            let help = "remove this line, and give each vertex with no edge a line of its own";
            return Err(text.error(first.from, message).with_help(help));
        }
        return Ok(Some(used.iter().map(|name| name.to_string()).collect()));
    }
    let lowest = usize::from(!used.contains("0"));
    if lowest == 1 && !used.contains(first.from) {
        let message = format!("no edge has vertex 0 or {size}; the vertices were counted from 1");
        let help = "to count from 0, add the loop `0 0` and count it as an edge";
        text.warn(first.from, message, help);
    }
    Ok(Some((lowest..lowest + size).map(|vertex| vertex.to_string()).collect()))
}

/// Whether the first line names the columns of a table. If so, this warns that it is skipped.
fn is_title(text: &mut Text, first: &Line, used: &HashSet<&str>) -> bool {
    if used.is_empty() || first.names().any(|name| used.contains(name)) {
        return false;
    }
    let words = first.names().map(str::to_lowercase).collect_vec();
    let is_above_numbers = first.is_bare
        && first.names().any(|name| name.starts_with(char::is_alphabetic))
        && used.iter().all(|name| number(name).is_some());
    let is_title = is_above_numbers || COLUMN_TITLES.iter().any(|titles| words == titles);
    if is_title {
        let help = "if it is part of the graph, move it further down";
        text.warn(first.from, "this line was skipped as a title", help);
    }
    is_title
}

/// The runs of digits and of other characters in a name, in a form that compares in natural order.
/// Of two numbers, the shorter is less. Any number is less than any other run.
fn natural_key(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return (usize::MAX, run);
        }
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        (run.len() - zeros, &run[zeros..])
    })
    .collect()
}
