//! A graph, and reading one. Each notation is a grammar that must account for the whole text. The
//! first one that fits is used. If none fits, the error comes from the one that got furthest.

mod edge_list;
mod formats;
mod matrix;
pub(crate) mod reading;
#[cfg(test)]
mod tests;

use std::io::Read;

use grid_core::text::Scanner;
use grid_core::{Error, InputError, memory, require};
use itertools::Itertools;

use crate::syntax::{self, Fault, Source, is_comment};
use reading::{Fit, Reading};

type Grammar = for<'a> fn(&mut Reading<'a>) -> Fit<'a>;
const NOTATIONS: [(&str, Grammar); 6] = [
    ("a matrix, such as `[[0, 1], [1, 0]]`", matrix::in_code),
    ("a matrix, such as `[[0, 1], [1, 0]]`", matrix::in_table),
    ("DIMACS, such as `p edge 2 1` above `e 1 2`", formats::dimacs),
    ("a dictionary, such as `{0: [1], 1: [0]}`", formats::dictionary),
    ("edges, such as `A B` or `\"A 1\" -- B, C`", edge_list::in_lines),
    ("edges, such as `A B` or `\"A 1\" -- B, C`", edge_list::in_table),
];

/// A wiring in which each vertex is a light, and a button that changes itself and its neighbours.
///
/// ```
/// use lights_out::{Graph, Puzzle, Rules, SearchOptions};
///
/// let graph = Graph::read("v1 v2\nv2 v10".as_bytes())?;
/// assert_eq!(graph.names(), ["v1", "v2", "v10"]);
/// let puzzle = Puzzle::read("111".as_bytes(), Rules::default().graph(graph))?;
/// let solution = puzzle.solve(&SearchOptions::default())?;
/// assert_eq!(solution.plan().unwrap().presses().to_string(), "010\n");
/// # Ok::<(), lights_out::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    names: Vec<String>,
    /// For each vertex, the vertices that its button changes, in rising order.
    pub(crate) reach: Vec<Vec<u32>>,
    warnings: Vec<InputError>,
}

impl Graph {
    /// The most vertices.
    pub const MAX_VERTICES: usize = reading::MAX_VERTICES;

    /// The graph whose vertices have these `names`, in this order. Each button changes its own
    /// light and its `neighbours`, which count from 0.
    ///
    /// # Errors
    /// Unless the names differ and are within the limit, and each has a list of vertices that exist.
    pub fn new(names: Vec<String>, neighbours: &[Vec<usize>]) -> Result<Self, Error> {
        let (size, most) = (names.len(), Self::MAX_VERTICES);
        require!((1..=most).contains(&size), "a graph has from 1 to {most} vertices, not {size}");
        require!(names.iter().all_unique(), "two vertices have the same name");
        require!(
            neighbours.len() == size && neighbours.iter().flatten().all(|&other| other < size),
            "each vertex needs a list of neighbours that are vertices"
        );
        let reach = neighbours.iter().map(|list| list.iter().map(|&other| other as u32).collect());
        Ok(Self::with_own_lights(names, reach.collect()))
    }

    /// Reads an edge list (`A B`, or one way `A -> B, C`), a table of edges, an adjacency matrix,
    /// a dictionary (`{0: [1], 1: [0]}`), DIMACS or graph6. The manual has the details.
    ///
    /// A button always changes its own light, so a loop changes nothing, and neither does a
    /// repeated edge. The vertices of a matrix and of graph6 are named 0, 1, 2, …
    ///
    /// # Errors
    /// If the text can't be read, or is not a graph within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, Self::scan)
    }

    pub(crate) fn scan(scanner: &mut Scanner) -> Result<Self, Error> {
        Ok(Self::scan_graphs(scanner, false)?.remove(0))
    }

    /// Reads a whole input: every graph of a graph6 list, or the one graph of any other form.
    pub(crate) fn scan_all(scanner: &mut Scanner) -> Result<Vec<Self>, Error> {
        Self::scan_graphs(scanner, true)
    }

    fn scan_graphs(scanner: &mut Scanner, takes_list: bool) -> Result<Vec<Self>, Error> {
        let mut whole = String::new();
        while let Some(c) = scanner.peek() {
            if c == '\0' || c == char::REPLACEMENT_CHARACTER {
                return Err(scanner.expected("a graph"));
            }
            whole.try_reserve(c.len_utf8())?;
            whole.push(c);
            scanner.bump();
        }
        // The header of graph6 starts like a quoted post.
        let has_header = whole.contains("6<<");
        let source = Source::new(whole, |c| c == '>' && has_header)?;
        let lines = syntax::lines(source.body()).filter(|l| !is_comment(l) || l.starts_with('-'));
        memory::ensure(lines.clone().count().saturating_mul(4 * size_of::<&str>()))?;
        let lines: Vec<&str> = lines.collect();
        // No other notation can find an edge in graph6.
        let codes = formats::graph6_codes(&lines);
        if lines.is_empty() {
            return Err(source.error(source.body(), "expected edges or a matrix, found no graph"));
        } else if codes.is_empty() {
            return Ok(vec![Self::recognise(&source, &lines)?]);
        } else if let Some(second) = codes.get(1).filter(|_| !takes_list) {
            let error = source.error(second, "expected the end of the file after one graph");
            return Err(error.with_help("keep one graph in it; only a batch takes a graph6 list"));
        }
        // The graphs of a long list have about ten vertices each.
        memory::ensure(codes.len().saturating_mul(10 * reading::VERTEX_BYTES))?;
        let read = |code| formats::graph6(code).map_err(|fault| source.report(fault));
        codes.chunks(1).map(|code| Ok(Self::of_reading(&source, read(code)?))).collect()
    }

    fn recognise(source: &Source, lines: &[&str]) -> Result<Self, Error> {
        let (mut fits, mut faults) = (Vec::<(&str, Self)>::new(), Vec::new());
        for (notation, grammar) in NOTATIONS {
            // Only a matrix of two vertices is narrow enough to be edges as well.
            let is_settled = fits.iter().any(|fit| fit.0 == notation || fit.1.names.len() > 2);
            let mut reading = Reading { body: source.body(), lines, ..Reading::default() };
            match if is_settled { Ok(()) } else { grammar(&mut reading) } {
                Err(Fault::Other(error)) => return Err(error),
                Err(fault @ (Fault::Expected(place, _) | Fault::Wrong(place, _))) => {
                    faults.push((source.offset(place), fault, notation));
                }
                _ if reading.names.is_empty() || (reading.is_weak && !faults.is_empty()) => {}
                _ => fits.push((notation, Self::of_reading(source, reading))),
            }
        }
        let mut fits = fits.into_iter();
        let Some((used, mut graph)) = fits.next() else {
            let nearest = faults.into_iter().rev().max_by_key(|fault| fault.0);
            let (_, fault, notation) = nearest.expect("an edge list always applies");
            return Err(source.report(fault).with_help(format!("expected {notation}")));
        };
        // A reading with doubts of its own is no rival.
        if let Some((other, _)) = fits.find(|fit| fit.1.warnings.is_empty() && fit.1 != graph) {
            let message = format!("this was read as {used}, not as {other}");
            graph.warnings.push(source.warning(lines[0], message, "write an edge with `--`"));
        }
        Ok(graph)
    }

    fn of_reading(source: &Source, Reading { names, reach, doubts, .. }: Reading) -> Self {
        let warnings = doubts.iter().map(|(place, what, help)| source.warning(place, what, help));
        Self { warnings: warnings.collect(), ..Self::with_own_lights(names, reach) }
    }

    fn with_own_lights(names: Vec<String>, mut reach: Vec<Vec<u32>>) -> Self {
        for (vertex, reached) in (0..).zip(&mut reach) {
            reached.push(vertex);
            reached.sort_unstable();
            reached.dedup();
        }
        Self { names, reach, warnings: Vec::new() }
    }

    /// The names of the vertices, in the order of the lights and of a plan. For a text that is
    /// their natural order, in which `v2` comes before `v10`.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The places where the text could have been read in another way.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }
}

/// Equal graphs may come from different texts, so their warnings are not compared.
impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.reach == other.reach
    }
}

impl Eq for Graph {}
