//! The kernel, in independent parts.
//!
//! If two sets of generators press no button in common, the best plan is the best choice from each.
//! So two parts of 2³⁰ plans cost 2³¹ steps, and not 2⁶⁰.

use std::sync::Arc;

use itertools::Itertools;

use super::code::{Code, KernelGenerator};
use super::costs::Costs;
use crate::{Matrix, Stop};

/// Generators that share no button with any others.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Its buttons, in reading order.
    pub(super) buttons: Arc<[u32]>,
    pub(super) code: Arc<Code>,
}

/// All the sets of presses that change nothing.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub(super) parts: Vec<Part>,
    /// Why some generators are missing, if they are.
    pub(super) cut_short: Option<Stop>,
}

impl Kernel {
    /// The kernel of the buttons that add 1, modulo `states`, to the lights in their `reach`.
    ///
    /// Each of its elements must be exactly one sum of multiples of the `generators`, each taken
    /// fewer times than its choices. The Howell form gives such generators. If the buttons lie on a
    /// grid, their `places` (row and column) make some searches much faster.
    ///
    /// # Panics
    /// If a generator presses a button that `reach` or `places` does not have.
    pub fn new(
        states: u8,
        generators: Vec<KernelGenerator>,
        reach: &[Vec<u32>],
        places: Option<&[(u32, u32)]>,
    ) -> Self {
        let lights =
            reach.iter().flatten().max().map_or(0, |&last| (last as usize).saturating_add(1));
        let mut matrix = Matrix::new(states.into(), lights);
        for lights in reach {
            matrix.push_column(lights.iter().map(|&light| (light, 1)));
        }
        matrix.places = places.map(<[_]>::to_vec);
        Self::of_matrix(&matrix, &Costs::default(), generators)
    }

    /// The kernel of `matrix` that these `generators` span.
    pub(crate) fn of_matrix(
        matrix: &Matrix,
        costs: &Costs,
        mut generators: Vec<KernelGenerator>,
    ) -> Self {
        generators.retain(|generator| !generator.entries.is_empty());
        let mut groups = UnionFind((0..matrix.columns() as u32).collect());
        for generator in &generators {
            for (a, b) in generator.entries.iter().tuple_windows() {
                groups.join(a.0, b.0);
            }
        }
        let mut members = vec![Vec::new(); matrix.columns()];
        // The number of each button within its part.
        let mut numbers = vec![0; matrix.columns()];
        for button in 0..matrix.columns() as u32 {
            let members = &mut members[groups.root(button) as usize];
            numbers[button as usize] = members.len() as u32;
            members.push(button);
        }

        generators.sort_by_cached_key(|generator| groups.root(generator.entries[0].0));
        let by_part =
            generators.into_iter().chunk_by(|generator| groups.root(generator.entries[0].0));
        let mut parts = Vec::new();
        for (root, generators) in &by_part {
            let buttons = &members[root as usize];
            let mut generators = generators.collect_vec();
            for entry in generators.iter_mut().flat_map(|generator| &mut generator.entries) {
                entry.0 = numbers[entry.0 as usize];
            }
            let code = code_of_part(matrix, costs, buttons, generators);
            parts.push(Part { buttons: buttons[..].into(), code: Arc::new(code) });
        }
        Self { parts, cut_short: None }
    }

    /// Notes that some generators are missing, because of `stop`. A search then proves nothing.
    #[must_use]
    pub fn cut_short(self, stop: Stop) -> Self {
        Self { cut_short: Some(stop), ..self }
    }
}

/// The code on `buttons`, whose lights are numbered from 0 without gaps.
fn code_of_part(
    matrix: &Matrix,
    costs: &Costs,
    buttons: &[u32],
    generators: Vec<KernelGenerator>,
) -> Code {
    let columns = buttons.iter().map(|&button| button as usize);
    let mut numbers = rustc_hash::FxHashMap::default();
    for &light in columns.clone().flat_map(|column| matrix.rows_of(column)) {
        numbers.insert(light, 0);
    }
    for (number, (_, slot)) in (0..).zip(numbers.iter_mut().sorted_unstable()) {
        *slot = number;
    }
    let reach = |column| matrix.rows_of(column).iter().map(|light| numbers[light]).collect();
    let amounts = |column| matrix.column(column).map(|entry| entry.1).collect();
    Code {
        modulus: matrix.modulus(),
        costs: costs.of_buttons(columns.clone()),
        generators,
        reach: columns.clone().map(reach).collect(),
        amounts: columns.clone().filter(|_| matrix.has_amounts()).map(amounts).collect(),
        lights: numbers.len(),
        places: matrix.places.as_ref().map(|places| columns.map(|column| places[column]).collect()),
    }
}

/// Disjoint sets with path halving (Tarjan and van Leeuwen, 1984). Each item points towards its root.
struct UnionFind(Vec<u32>);

impl UnionFind {
    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
