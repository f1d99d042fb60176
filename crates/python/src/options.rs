//! Keyword arguments: the limits of a search, and the settings of Lights Out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use grid_core::text::Scanner;
use grid_core::{Error, InputError, SearchOptions};
use lights_out::{FrontEnd, Graph, Setting, Takes, Topic};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::message::{Raised, describe};
use crate::numbers::whole;

/// The search's options. Python has checked the names of the `limits`.
pub(crate) fn search_options(limits: &Bound<PyDict>) -> Result<SearchOptions, Raised> {
    let mut search = SearchOptions::default();
    for (name, value) in limits {
        let name: String = name.extract()?;
        let invalid = |expected| Error::Invalid(format!("`{name}` must be {expected}"));
        let positive = || {
            let number = whole(&value).ok().and_then(|number| usize::try_from(number).ok());
            number.and_then(NonZeroUsize::new).ok_or_else(|| invalid("a whole number from 1 up"))
        };
        search = match name.as_str() {
            "any" => search.any(value.extract().map_err(|_| invalid("True or False"))?),
            "threads" => search.threads(positive()?),
            "memory_limit" => search.memory_limit(positive()?.get().saturating_mul(1_000_000)),
            _ => {
                let seconds = value.extract::<f64>().ok().filter(|&seconds| seconds >= 0.0);
                let seconds = seconds.ok_or_else(|| invalid("a number of seconds"))?;
                search.time_limit(Duration::from_secs_f64(seconds.min(u32::MAX.into())))
            }
        };
    }
    Ok(search)
}

/// For each setting: its name, what it takes, and whether it is for levels.
#[pyfunction]
pub(crate) fn settings() -> Vec<(String, &'static str, bool)> {
    let row = |setting: &Setting| {
        let takes = match setting.takes {
            Takes::Nothing => "nothing",
            Takes::Text => "text",
            _ => "value",
        };
        (setting.name.replace('-', "_"), takes, setting.topic == Topic::Levels)
    };
    Setting::ALL.iter().map(row).collect()
}

/// The names of a graph's vertices, and for each the vertices that it reaches.
pub(crate) type Adjacency = (Vec<String>, Vec<Vec<usize>>);

/// The settings that were given.
pub(crate) struct Given {
    /// The value or the text of each, by its name on the command line.
    values: HashMap<String, Vec<u8>>,
    graph: Option<Graph>,
    pub(crate) warnings: RefCell<Vec<String>>,
}

impl Given {
    pub(crate) fn new(
        values: HashMap<String, Vec<u8>>,
        graph: Option<Adjacency>,
    ) -> Result<Self, Error> {
        let graph = graph.map(|(names, neighbours)| Graph::new(names, &neighbours)).transpose()?;
        Ok(Self { values, graph, warnings: RefCell::default() })
    }
}

impl FrontEnd for Given {
    type Error = Raised;

    fn spelled(&self, name: &str) -> String {
        format!("`{}`", name.replace('-', "_"))
    }

    fn has(&self, name: &str) -> bool {
        self.values.contains_key(name) || (name == "graph" && self.graph.is_some())
    }

    fn value(&self, name: &str) -> Option<String> {
        self.values.get(name).map(|value| String::from_utf8_lossy(value).into())
    }

    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Raised> {
        Scanner::decode(&self.values[name][..], read)
            .map_err(|error| Raised::new(&format!("{}, ", self.spelled(name)), error))
    }

    fn graph(&self) -> Option<Graph> {
        self.graph.clone()
    }

    fn warn(&self, name: &str, warning: &InputError) {
        self.warnings.borrow_mut().push(format!("{}, {}", self.spelled(name), describe(warning)));
    }
}
