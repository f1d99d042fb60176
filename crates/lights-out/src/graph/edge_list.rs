//! An edge list or a table of edges, maybe below its size or a header.

use std::collections::{HashMap, HashSet};

use grid_core::memory;
use itertools::Itertools;

use super::reading::{Fit, Reading, is_filler, require};
use crate::syntax::table::{self, Style};
use crate::syntax::{Fault, whole_number};

/// More than the memory that a character of the text takes while the list is read.
pub(super) const BYTES_PER_CHAR: usize = 64;
/// The usual names of the two columns in a table of edges.
const COLUMNS: [&str; 7] = ["from", "to", "source", "target", "src", "dst", "destination"];
/// In a longer list, the first edge has almost no chance to look like the size.
const FEW_EDGES: u64 = 30;
/// What may stand between a vertex and its neighbours. The last three go one way.
const LINKS: [&str; 6] = ["<->", "↔", "--", "-->", "->", "→"];
const DASHES: [&str; 2] = ["-", "–"];

/// A vertex and its neighbours.
#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) from: &'a str,
    pub(super) to: Vec<&'a str>,
    pub(super) is_one_way: bool,
    /// A third column, or NetworkX's attributes.
    pub(super) weight: Option<&'a str>,
    /// Whether it is only one or two names, with no quotes. Such a line may be something else.
    pub(super) is_bare: bool,
}

impl<'a> Line<'a> {
    fn read(text: &'a str) -> Result<Self, Fault<'a>> {
        // NetworkX writes `{}` or `{'weight': 2}` after an edge.
        let end = text.find(" {}").or_else(|| text.find(" {'")).filter(|_| text.ends_with('}'));
        let (mut rest, attributes) = text.split_at(end.unwrap_or(text.len()));
        let from = name(&mut rest)?;
        let link = link_at(rest).or(rest.split_whitespace().next().filter(|w| DASHES.contains(w)));
        rest = rest[link.map_or(0, str::len)..].trim_start();
        let is_one_way = link.is_some_and(|link| LINKS[3..].contains(&link));
        let mut line = Self { text, from, is_one_way, ..Self::default() };
        while rest.trim_start_matches(is_gap).starts_with(|c| c != '#') {
            let has_comma = rest.starts_with([',', ';']);
            rest = rest.trim_start_matches(is_gap);
            let word = name(&mut rest)?;
            if line.to.is_empty() || (link.is_some() && has_comma) {
                line.to.push(word);
            } else {
                // A weight of 0 could mean that there is no edge.
                let is_weight = link.is_none() && word.parse().is_ok_and(f64::is_normal);
                let is_first = line.weight.replace(word).is_none();
                require(is_weight && is_first, word, "expected two ends, and at most a weight")?;
            }
        }
        require(link.is_none() || is_one_way || !line.to.is_empty(), text, "an end is missing")?;
        line.is_bare = !text.starts_with('"') && link.or(line.weight).is_none() && end.is_none();
        line.weight = line.weight.or(attributes.get(1..).filter(|&text| text != "{}"));
        Ok(line)
    }

    fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        std::iter::once(self.from).chain(self.to.iter().copied())
    }
}

fn is_gap(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

fn link_at(rest: &str) -> Option<&'static str> {
    LINKS.into_iter().rfind(|link| rest.starts_with(link))
}

/// Reads a name and the spaces after it.
fn name<'a>(rest: &mut &'a str) -> Result<&'a str, Fault<'a>> {
    let text = *rest;
    let (name, after) = if let Some(quoted) = text.strip_prefix('"') {
        quoted.split_once('"').unwrap_or_default()
    } else {
        let ends = |at: usize| text[at..].starts_with(is_gap) || link_at(&text[at..]).is_some();
        text.split_at(text.char_indices().find(|c| ends(c.0)).map_or(text.len(), |c| c.0))
    };
    require(!name.is_empty(), text, "expected a name, bare or in a pair of quotes")?;
    require(text.starts_with('"') || is_plain(name), text, "a name with punctuation needs quotes")?;
    *rest = after.trim_start();
    Ok(name)
}

/// Whether `word` holds no piece of another notation, which must not become a vertex.
fn is_plain(word: &str) -> bool {
    let count = |c| word.matches(c).count();
    word.chars().all(char::is_alphanumeric)
        || !([('(', ')'), ('[', ']'), ('{', '}')].iter().any(|&(a, b)| count(a) != count(b))
            || ["#", "<-", "```", ";"].iter().chain(&LINKS).any(|mark| word.contains(mark))
            || ["%", ">", "//", "/*", "sep="].iter().any(|mark| word.starts_with(mark))
            || word.starts_with(table::is_bar)
            || word.ends_with([':', '<'])
            || DASHES.contains(&word))
}

pub(super) fn in_lines<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    memory::ensure(graph.body.len().saturating_mul(BYTES_PER_CHAR))?;
    interpret(graph, graph.lines.iter().map(|line| Line::read(line)).try_collect()?)
}

/// A table may have names with spaces. Below a header it may have any names, and more columns.
pub(super) fn in_table<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    // The separator is taken from the header, since a weight may have a decimal comma.
    let Some(style) = Style::of(graph.lines[0]).or(Style::of(graph.body)) else { return Ok(()) };
    let (mut lines, mut header) = (Vec::new(), None);
    table::for_each_row(graph.body, style, |text, fields| {
        if is_filler(text) {
            return Ok(());
        }
        let to = fields.iter().copied().skip(1).take(1).filter(|name| !name.is_empty()).collect();
        let weight = fields.iter().copied().skip(2).find(|field| !field.is_empty());
        let line = Line { text, from: fields[0], to, weight, is_bare: true, is_one_way: false };
        header = header.or(is_header(&line).then_some(fields.len()));
        let is_plain = weight.is_none() && fields.iter().flat_map(|f| f.split(' ')).all(is_plain);
        let fits = header.map_or(is_plain, |width| width == fields.len()) && !line.from.is_empty();
        lines.push(line);
        require(fits, text, "expected the two ends of an edge, in the columns of the header")
    })?;
    let spaced = lines.iter().flat_map(Line::names).find(|n| header.is_none() && n.contains(' '));
    graph.doubts.extend(spaced.map(|at| (at, "this was read as one name", "put it in quotes")));
    if lines.iter().all(|line| line.to.is_empty()) { Ok(()) } else { interpret(graph, lines) }
}

fn interpret<'a>(graph: &mut Reading<'a>, mut lines: Vec<Line<'a>>) -> Fit<'a> {
    split_at_hyphens(graph, &mut lines);
    let titles = count_titles(graph, &lines);
    let size = if titles == 0 { size(graph, &lines) } else { None };
    let lines = &lines[titles + usize::from(size.is_some())..];
    wire(graph, lines, size)?;
    graph.is_weak = !lines.is_empty() && lines.iter().all(|l| l.is_bare && l.to.is_empty());
    let doubt = (graph.lines[0], "no edge was found in these names", "write an edge as `A B`");
    graph.doubts.extend(graph.is_weak.then_some(doubt));
    if let Some(weight) = lines.iter().find_map(|line| line.weight) {
        // A matrix has only 0 and 1, and lists of neighbours differ in length.
        graph.is_weak = graph.names == ["0", "1"] && !weight.starts_with('{');
        let is_column = lines.iter().all(|line| line.weight.is_some());
        require(is_column || weight.starts_with('{'), weight, "this may be a weight or a vertex")?;
        let help = "if they are more neighbours, list them as in `1 -- 2, 3`";
        graph.doubts.push((weight, "this column was read as weights, which are unused", help));
    }
    Ok(())
}

/// Makes the graph of these `lines`. It has `size` vertices, if the text says so.
pub(super) fn wire<'a>(graph: &mut Reading<'a>, lines: &[Line<'a>], size: Option<u64>) -> Fit<'a> {
    let (first, uses) = (graph.lines[0], lines.iter().flat_map(Line::names).counts());
    let highest = uses.keys().try_fold(0, |highest, name| Some(number(name)?.max(highest)));
    let (named, lowest) = (uses.len() as u64, u64::from(!uses.contains_key("0")));
    if let (Some(size), Some(highest)) = (size, highest) {
        graph.name(size, lowest..)?;
        let doubt = (first, "the vertices were counted from 1", "to count from 0, add edge `0 0`");
        graph.doubts.extend((lowest == 1 && highest < size).then_some(doubt));
    } else {
        require(size.unwrap_or(named) == named, first, format!("only {named} vertices are named"))?;
        graph.name(named, uses.keys())?;
        let doubt = (first, "numbers that are skipped are no vertices", "put each alone on a line");
        graph.doubts.extend(highest.filter(|&highest| highest >= lowest + named).map(|_| doubt));
    }
    let message = "this line is unlike the others, but it was read as part of the graph";
    graph.doubts.extend(stray(lines, &uses).map(|at| (at, message, "start a remark with `#`")));
    let real = graph.names.iter().find(|name| name.contains('.') && whole_number(name).is_some());
    let doubt = (first, "a number with a point was read as a name", "write `1` for `1.0e+00`");
    graph.doubts.extend(real.map(|_| doubt));
    let names = std::mem::take(&mut graph.names);
    let vertices: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let edges = lines.iter().flat_map(|line| line.to.iter().map(move |&to| (line, to)));
    let edges = edges.map(|(line, to)| ((vertices[line.from], vertices[to]), line));
    let edges = edges.sorted_unstable_by_key(|edge| edge.0).collect_vec();
    edges.iter().try_for_each(|&((from, to), line)| graph.connect(from, to, !line.is_one_way))?;
    graph.names = names;
    let repeat = edges.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1.text);
    let help = "a graph can't give amounts: a press changes each light by one step";
    graph.doubts.extend(repeat.map(|at| (at, "an edge is repeated here, but counts once", help)));
    if let Some((_, line)) = edges.iter().find(|((from, to), line)| from == to && line.is_one_way) {
        graph.check_own_lights(line.text);
    }
    Ok(())
}

/// A line that may be no part of the graph: a second header, a row with an empty cell, or a line
/// that is joined to no other, and is either the first and in words, or in another kind of names.
fn stray<'a>(lines: &[Line<'a>], uses: &HashMap<&str, usize>) -> Option<&'a str> {
    let classes = [char::is_numeric, char::is_lowercase, char::is_uppercase];
    let kind = |name: &str| classes.map(|class| name.contains(class));
    let is_apart = |line: &Line| line.is_bare && line.names().all(|name| uses[name] == 1);
    let joined = lines.iter().filter(|line| !is_apart(line)).flat_map(Line::names);
    let kinds = std::cell::LazyCell::new(|| joined.map(kind).unique().collect_vec());
    let is_word = |name: &str| name.chars().count() > 1 && name.chars().all(char::is_alphabetic);
    let is_odd = |at, name| (at == 0 && is_word(name)) || !kinds.contains(&kind(name));
    lines.iter().enumerate().find_map(|(at, line)| {
        let is_bad_row = is_header(line) || (line.to.is_empty() && line.text.ends_with(','));
        let is_odd = is_apart(line) && !kinds.is_empty() && line.names().any(|n| is_odd(at, n));
        (is_odd || (line.is_bare && is_bad_row)).then_some(line.text)
    })
}

/// Reads a line `A-B` or `A|B` as an edge, unless another edge has a vertex of that name.
fn split_at_hyphens<'a>(graph: &mut Reading<'a>, lines: &mut [Line<'a>]) {
    let ends = lines.iter().filter(|line| !line.to.is_empty()).flat_map(Line::names);
    let whole: HashSet<&str> = ends.filter(|name| name.contains(['-', '|'])).collect();
    for line in lines.iter_mut().filter(|line| line.is_bare && line.to.is_empty()) {
        if let Some((from, to)) = line.from.split(['-', '|']).collect_tuple()
            && !(whole.contains(line.from) || from.is_empty() || to.is_empty())
        {
            *line = Line { text: line.text, from, to: vec![to], ..Line::default() };
            graph.doubts.push((from, "this word was read as an edge", "put a name in quotes"));
            graph.doubts.dedup_by_key(|doubt| doubt.1);
        }
    }
}

fn is_header(line: &Line) -> bool {
    let is_column = |name| COLUMNS.iter().any(|column| column.eq_ignore_ascii_case(name));
    line.to.len() == 1 && line.names().all(is_column)
}

/// The number of lines down to a header in the first three, or 1 for words above numbers.
fn count_titles<'a>(graph: &mut Reading<'a>, lines: &[Line<'a>]) -> usize {
    let header = lines.iter().take(3).position(is_header);
    let (head, rest) = lines.split_at(header.unwrap_or(0) + 1);
    let above: HashSet<&str> = head.iter().flat_map(Line::names).collect();
    let mut below = rest.iter().flat_map(Line::names);
    let is_text = head[0].is_bare && above.iter().any(|name| name.starts_with(char::is_alphabetic));
    let is_title = header.is_some() || (is_text && below.clone().all(|n| number(n).is_some()));
    if !is_title || rest.is_empty() || below.any(|name| above.contains(name)) {
        return 0;
    }
    // The usual names of the columns, on the first line and on no other, leave no doubt.
    if header != Some(0) {
        let help = "if it is an edge, move it further down";
        graph.doubts.push((head[0].text, "this line was skipped as a header", help));
    }
    head.len()
}

/// The value of a name that is a number with no sign and no leading zero.
fn number(name: &str) -> Option<u64> {
    if name != "0" && name.starts_with(['0', '+']) { None } else { name.parse().ok() }
}

/// N, if the first line is `N M` and the other lines agree with it.
fn size<'a>(graph: &mut Reading<'a>, lines: &[Line<'a>]) -> Option<u64> {
    let (first, rest) = lines.split_first().filter(|(first, _)| first.is_bare)?;
    let (vertices, count) = (number(first.from)?, rest.len() as u64);
    let has_count = first.to.first().map_or(Some(false), |edges| Some(number(edges)? == count))?;
    let names = rest.iter().flat_map(Line::names);
    let numbers: Option<Vec<u64>> = names.clone().map(number).collect();
    let used = || names.clone().unique().count() as u64;
    let fits = match numbers.iter().flatten().copied().minmax().into_option() {
        Some((lowest, highest)) => highest < vertices || (lowest > 0 && highest == vertices),
        None => vertices > 0 && used() <= vertices,
    };
    // A list whose other edges all go upwards would not start with one that goes down.
    let falls = |line: &Line| line.to.iter().any(|to| number(to) < number(line.from));
    if fits && has_count && count < vertices.min(FEW_EDGES) && rest.iter().any(falls) {
        graph.doubts.push((first.text, "this was read as the size", "write an edge as `A -- B`"));
    } else if fits != has_count && count > 0 && (fits || (count > 2 && used() - 1 <= vertices)) {
        let help = "a size line is `VERTICES EDGES`, and then one line for each edge";
        graph.doubts.push((first.text, "this was read as part of the graph, not as a size", help));
    }
    (fits && has_count).then_some(vertices)
}
