//! A graph, and reading one from an edge list, an adjacency matrix or graph6.
//!
//! The form can only be told from the whole text, so the text is read first. Then graph6 and the
//! matrix each get a turn, and whatever is neither is an edge list.

mod edge_line;
mod edge_list;
mod graph6;
mod matrix;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

use grid_core::text::Scanner;
use grid_core::{Error, InputError};

use text::{Text, Wiring};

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
    pub const MAX_VERTICES: usize = text::MAX_VERTICES;

    /// Reads a graph in any of three forms. In the first two, `#` starts a comment.
    ///
    /// - An **edge list** has a line such as `A B`, `A,B`, `A - B` or `A -- B` for each edge.
    ///   `A -> B, C` goes one way: button A changes B and C. A name alone is a vertex, and a name
    ///   in quotes may hold spaces. A first line `N M` gives the numbers of vertices and of edges,
    ///   if M lines follow and their vertices fit N.
    /// - An **adjacency matrix** has a 1 in row i and column j if button i changes light j.
    /// - **graph6** is the one-line format of nauty.
    ///
    /// A button always changes its own light, so a loop changes nothing, and neither does a
    /// repeated edge. The vertices of a matrix and of graph6 are named 0, 1, 2, …
    ///
    /// # Errors
    /// If the text can't be read, or is not a graph within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, Self::scan)
    }

    /// Reads a whole input of one graph.
    pub(crate) fn scan(scanner: &mut Scanner) -> Result<Self, Error> {
        Ok(Self::scan_graphs(scanner, false)?.remove(0))
    }

    /// Reads a whole input: every graph of a graph6 list, or the one graph of any other form.
    pub(crate) fn scan_all(scanner: &mut Scanner) -> Result<Vec<Self>, Error> {
        Self::scan_graphs(scanner, true)
    }

    fn scan_graphs(scanner: &mut Scanner, takes_list: bool) -> Result<Vec<Self>, Error> {
        let whole = text::read_all(scanner)?;
        let mut text = Text::new(&whole)?;
        let wirings = if let Some(wirings) = graph6::read(&text, takes_list)? {
            wirings
        } else if let Some(wiring) = matrix::read(&mut text)? {
            vec![wiring]
        } else {
            vec![edge_list::read(&mut text)?]
        };
        let graph = |Wiring { names, mut reach }| {
            for (vertex, reached) in (0..).zip(&mut reach) {
                reached.push(vertex);
                reached.sort_unstable();
                reached.dedup();
            }
            Self { names, reach, warnings: text.warnings.clone() }
        };
        Ok(wirings.into_iter().map(graph).collect())
    }

    /// The names of the vertices, in the order of the lights and of a plan. That is their natural
    /// order, in which `v2` comes before `v10`.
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
