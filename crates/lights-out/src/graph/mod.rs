//! A graph, and reading one from an edge list, an adjacency matrix or graph6.

use std::io::Read;

use grid_core::text::Scanner;
use grid_core::{Error, InputError};

/// A wiring in which each vertex is a light, and a button that changes itself and its neighbours.
#[derive(Clone, Debug)]
pub struct Graph {
    names: Vec<String>,
    /// For each vertex, the vertices that its button changes, in rising order.
    pub(crate) reach: Vec<Vec<u32>>,
    warnings: Vec<InputError>,
}

impl Graph {
    /// Reads a graph.
    ///
    /// # Errors
    /// If the text can't be read, or is not a graph within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, Self::scan)
    }

    /// Reads a whole input of one graph.
    pub(crate) fn scan(scanner: &mut Scanner) -> Result<Self, Error> {
        Err(scanner.error("no form of graph can be read yet"))
    }

    /// The names of the vertices, in the order of the lights and of a plan.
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
