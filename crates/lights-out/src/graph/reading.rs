//! What each grammar is given, and what it makes of it.

use grid_core::memory;
use itertools::Itertools;

use crate::syntax::{Fault, is_comment, table};

pub(super) const MAX_VERTICES: usize = 250_000;
/// More than the memory for one vertex: its name, its list, and its entry in a hash table.
pub(super) const VERTEX_BYTES: usize = 256;

/// A grammar's verdict. If the text does not even look like its notation, it names no vertex.
pub(super) type Fit<'a> = Result<(), Fault<'a>>;

#[derive(Default)]
pub(super) struct Reading<'a> {
    pub(super) body: &'a str,
    /// The lines that are neither blank nor comments, trimmed. There is at least one.
    pub(super) lines: &'a [&'a str],
    pub(super) names: Vec<String>,
    /// For each vertex, those that its button changes: in any order, and maybe repeated.
    pub(super) reach: Vec<Vec<u32>>,
    /// Each is a place, how it was read, and how to get the other reading.
    pub(super) doubts: Vec<(&'a str, &'static str, &'static str)>,
    /// Whether almost any text can be read so. Then it does not excuse a fault of another grammar.
    pub(super) is_weak: bool,
}

impl<'a> Reading<'a> {
    /// Makes `size` vertices with these `names`, in natural order.
    pub(super) fn name(&mut self, size: u64, names: impl Iterator<Item: ToString>) -> Fit<'a> {
        let limit = format_args!("a graph has from 1 to {MAX_VERTICES} vertices, not {size}");
        require((1..=MAX_VERTICES as u64).contains(&size), self.lines[0], limit)?;
        memory::ensure(size as usize * VERTEX_BYTES)?;
        let names = names.take(size as usize).map(|name| name.to_string()).collect_vec();
        let sorted = names.iter().sorted_by_cached_key(|&n| (natural_key(n).collect_vec(), n));
        (self.names, self.reach) = (sorted.cloned().collect(), vec![Vec::new(); names.len()]);
        Ok(())
    }

    /// Lets the button of `from` change the light of `to`, and maybe also the reverse.
    pub(super) fn connect(&mut self, from: usize, to: usize, is_mutual: bool) -> Fit<'a> {
        // The extra place is for the button's own light.
        memory::reserve(&mut self.reach[from], 2)?;
        self.reach[from].push(to as u32);
        if is_mutual { self.connect(to, from, false) } else { Ok(()) }
    }

    pub(super) fn check_own_lights(&mut self, place: &'a str) {
        let own = (0..).zip(&self.reach).filter(|(own, reached)| reached.contains(own)).count();
        let message = "only some buttons list their own light, but each was taken to change it";
        let doubt = (place, message, "if some don't, give a button list, not a graph");
        self.doubts.extend((1..self.reach.len()).contains(&own).then_some(doubt));
    }
}

/// Whether a row of a table is a comment, a border or only empty cells.
pub(super) fn is_filler(row: &str) -> bool {
    is_comment(row) || table::is_rule(row) || row.chars().all(|c| ",;| \t".contains(c))
}

pub(super) fn require(holds: bool, place: &str, message: impl ToString) -> Fit<'_> {
    if holds { Ok(()) } else { Err(Fault::Wrong(place, message.to_string())) }
}

/// The runs of digits and of other characters in a name, in a form that compares in natural order.
/// Of two numbers, the shorter is less. Any number is less than any other run.
pub(crate) fn natural_key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        (if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX }, &run[zeros..])
    })
}
