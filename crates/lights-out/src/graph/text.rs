//! What the readers of all forms of graph share: the text, and the wiring that they make of it.

use std::fmt::Display;

use grid_core::text::Scanner;
use grid_core::{Error, InputError, memory};

pub(super) const MAX_VERTICES: usize = 250_000;

/// More than the memory for one vertex: its name, its list, and its entry in a hash table.
const VERTEX_BYTES: usize = 256;

/// Reads the rest of the input, in plain characters.
pub(super) fn read_all(scanner: &mut Scanner) -> Result<String, Error> {
    let mut whole = String::new();
    while let Some(c) = scanner.peek() {
        if c == '\0' || c == char::REPLACEMENT_CHARACTER {
            return Err(scanner.expected("a graph"));
        }
        whole.try_reserve(c.len_utf8())?;
        whole.push(c);
        scanner.bump();
    }
    Ok(whole)
}

/// The text of a graph. A place in it is given as a slice of it.
pub(super) struct Text<'a> {
    whole: &'a str,
    /// The lines that are neither blank nor comments, trimmed. There is at least one.
    pub(super) lines: Vec<&'a str>,
    pub(super) warnings: Vec<InputError>,
}

impl<'a> Text<'a> {
    pub(super) fn new(whole: &'a str) -> Result<Self, Error> {
        let mut text = Self { whole, lines: Vec::new(), warnings: Vec::new() };
        for line in whole.lines().map(str::trim) {
            if !line.is_empty() && !line.starts_with('#') {
                memory::reserve(&mut text.lines, 1)?;
                text.lines.push(line);
            }
        }
        if text.lines.is_empty() {
            let message = "expected an edge list, an adjacency matrix or graph6, found no graph";
            return Err(text.error(whole, message));
        }
        Ok(text)
    }

    /// An error at the start of `place`. It scans the text up to there, so it takes linear time.
    pub(super) fn error(&self, place: &str, message: impl Display) -> Error {
        let offset = place.as_ptr().addr() - self.whole.as_ptr().addr();
        let error = Scanner::verbatim(self.whole.as_bytes(), |scanner| {
            self.whole[..offset].chars().for_each(|_| scanner.bump());
            Ok(scanner.error(message))
        });
        error.unwrap_or_else(|error| error)
    }

    /// Notes that `place` was read as `message` says. `help` tells how to get the other reading.
    pub(super) fn warn(&mut self, place: &str, message: impl Display, help: &str) {
        if let Error::Input(warning) = self.error(place, message).with_help(help) {
            self.warnings.push(warning);
        }
    }

    /// Checks the number of `vertices` that the text has at `place`.
    pub(super) fn check_size(&self, place: &str, vertices: u64) -> Result<usize, Error> {
        if !(1..=MAX_VERTICES as u64).contains(&vertices) {
            let message = format!("a graph has from 1 to {MAX_VERTICES} vertices, not {vertices}");
            return Err(self.error(place, message));
        }
        memory::ensure(vertices as usize * VERTEX_BYTES)?;
        Ok(vertices as usize)
    }
}

/// A graph as its text gives it.
pub(super) struct Wiring {
    pub(super) names: Vec<String>,
    /// For each vertex, those that its button changes: in any order, and maybe repeated.
    pub(super) reach: Vec<Vec<u32>>,
}

impl Wiring {
    /// These vertices, with no edge yet.
    pub(super) fn new(names: impl IntoIterator<Item: ToString>) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
        Self { reach: vec![Vec::new(); names.len()], names }
    }

    /// Lets the button of `from` change the light of `to`.
    pub(super) fn connect(&mut self, from: usize, to: usize) -> Result<(), Error> {
        // The extra place is for the button's own light.
        memory::reserve(&mut self.reach[from], 2)?;
        self.reach[from].push(to as u32);
        Ok(())
    }
}
