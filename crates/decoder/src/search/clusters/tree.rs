//! The layout of a cluster's tables, by bucket elimination (Dechter, 1999).
//!
//! A *table* stands for some buttons. It has an entry for each pattern of its lights, which holds the
//! least cost at which those buttons flip exactly that pattern. Two tables are *joined* into one for
//! the buttons of both. Once a table has all the buttons of a light, the light is *closed*: only the
//! entries that put it right are kept. The last table has no light left, and holds the minimum.
//!
//! Unlike a trellis, the joins form a tree, which suits a cluster with many arms.

use std::ops::Range;

use base::random::Random;
use itertools::Itertools;

use super::cluster::Cluster;
use super::order::{MAX_WIDTH, Style, closing_order};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::meter::Meter;

/// The measured times to add two entries, to make room for one, and to lay out one table.
const SUM_SECONDS: f64 = 0.12e-9;
const ENTRY_SECONDS: f64 = 1.0e-9;
const TABLE_SECONDS: f64 = 0.15e-6;

/// Another order is tried while the tables would take this many times as long as all tries so far.
const SEARCH_PER_TRIES: f64 = 2.0;
const MOST_TRIES: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Source {
    Button(usize),
    /// The flip that a light needs. Joined to its buttons, it leaves 0 where they put it right.
    Light(usize),
    /// Two earlier tables. The new one has the lights of `big`, and then the others of `small`.
    Join {
        big: usize,
        small: usize,
        closed: Option<u32>,
    },
}

pub(super) struct Table {
    pub(super) source: Source,
    /// Its part of the tree's list of lights. The first is the lowest bit of a pattern.
    lights: Range<usize>,
    /// Its part of the list of all entries.
    pub(super) entries: Range<usize>,
    /// At most 2^rank of its patterns can be made.
    rank: usize,
}

/// Each table comes after the two that it joins.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) tables: Vec<Table>,
    lights: Vec<u32>,
    /// The expected time to fill the tables.
    pub(super) seconds: f64,
}

impl Tree {
    /// The cheapest tree that is worth looking for, if the tables may take so many `seconds`.
    /// `None` if all that were tried are too wide.
    pub(super) fn cheap(
        cluster: &Cluster,
        seconds: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut meter = Meter::new(budget);
        let mut tree = |style| -> Result<Option<Self>, Stop> {
            Ok(closing_order(cluster, &style, &mut meter)?.map(|order| Self::new(cluster, &order)))
        };
        let mut best = tree(Style::plain(cluster))?;
        let mut random = None;
        for tries in 1..MOST_TRIES {
            let least = best.as_ref().map_or(f64::INFINITY, |best| best.seconds);
            if least.min(seconds) <= SEARCH_PER_TRIES * tries as f64 * Self::try_seconds(cluster) {
                break;
            }
            budget.check()?;
            let random = random.get_or_insert_with(|| Random::new(0));
            best = tree(Style::random(cluster, random))?.filter(|new| new.seconds < least).or(best);
        }
        Ok(best)
    }

    /// The time to find and to price one order.
    pub(super) fn try_seconds(cluster: &Cluster) -> f64 {
        TABLE_SECONDS * 2.0 * (cluster.lights.len() + cluster.buttons.len()) as f64
    }

    fn new(cluster: &Cluster, order: &[u32]) -> Self {
        let mut turns = vec![0; order.len()];
        for (turn, &light) in order.iter().enumerate() {
            turns[light as usize] = turn;
        }
        // A table waits in the *bucket* of its light that is closed first.
        let mut buckets = order.iter().map(|_| Vec::with_capacity(8)).collect_vec();
        let wait = |tree: &Self, buckets: &mut [Vec<usize>], table: usize| {
            if let Some(turn) = tree.lights_of(table).iter().map(|&at| turns[at as usize]).min() {
                buckets[turn].push(table);
            }
        };
        let mut tree = Self::default();
        tree.tables.reserve(2 * (order.len() + cluster.buttons.len()));
        tree.lights.reserve(4 * tree.tables.capacity());
        for button in 0..cluster.buttons.len() {
            tree.lights.extend_from_slice(cluster.lights_of(button));
            let table = tree.push(Source::Button(button), 1);
            wait(&tree, &mut buckets, table);
        }
        for (turn, &light) in order.iter().enumerate() {
            let mut bucket = std::mem::take(&mut buckets[turn]);
            bucket.sort_unstable_by_key(|&table| tree.tables[table].lights.len());
            tree.lights.push(light);
            let mut joined = tree.push(Source::Light(light as usize), 0);
            for (at, &table) in bucket.iter().enumerate() {
                joined = tree.join(table, joined, (at + 1 == bucket.len()).then_some(light));
            }
            wait(&tree, &mut buckets, joined);
        }
        tree
    }

    /// Adds a table on the lights that were just added to the list.
    fn push(&mut self, source: Source, rank: usize) -> usize {
        let last = self.tables.last().map(|last| (last.lights.end, last.entries.end));
        let (first_light, first_entry) = last.unwrap_or_default();
        let lights = first_light..self.lights.len();
        let entries = first_entry..first_entry.saturating_add(1 << lights.len());
        self.seconds += TABLE_SECONDS + ENTRY_SECONDS * (1 << lights.len()) as f64;
        self.tables.push(Table { source, rank: rank.min(lights.len()), lights, entries });
        self.tables.len() - 1
    }

    fn join(&mut self, a: usize, b: usize, closed: Option<u32>) -> usize {
        // All the entries of one are added to each possible entry of the other.
        let sums =
            |big: usize, small: usize| self.tables[big].lights.len() + self.tables[small].rank;
        let (big, small) = if sums(a, b) <= sums(b, a) { (a, b) } else { (b, a) };
        let bits = sums(big, small) - usize::from(closed.is_some());
        self.seconds += SUM_SECONDS * (1u64 << bits) as f64;

        let start = self.lights.len();
        for at in self.tables[big].lights.clone().chain(self.tables[small].lights.clone()) {
            let light = self.lights[at];
            if Some(light) != closed && !self.lights[start..].contains(&light) {
                self.lights.push(light);
            }
        }
        self.push(Source::Join { big, small, closed }, self.tables[a].rank + self.tables[b].rank)
    }

    fn lights_of(&self, table: usize) -> &[u32] {
        &self.lights[self.tables[table].lights.clone()]
    }

    /// The number of entries in all tables.
    pub(super) fn entries(&self) -> usize {
        self.tables.last().map_or(0, |last| last.entries.end)
    }

    /// How the patterns of a join's tables fit together.
    #[inline]
    pub(super) fn fit(&self, big: usize, small: usize, closed: Option<u32>) -> Fit {
        let of_big = self.lights_of(big);
        let place = |light| of_big.iter().position(|&other| other == light);
        let mut fit = Fit { places: [0; MAX_WIDTH], shared: 0, closed: closed.and_then(place) };
        let mut new_places = of_big.len()..;
        for (bit, &light) in self.lights_of(small).iter().enumerate() {
            let old_place = place(light);
            fit.shared |= usize::from(old_place.is_some()) << bit;
            fit.places[bit] = old_place.or_else(|| new_places.next()).unwrap_or(0) as u8;
        }
        fit
    }
}

/// A *full* pattern of a join has a bit for each light of its two tables, the closed one too. It
/// starts with the bits of the big table.
pub(super) struct Fit {
    /// Where each bit of the small table stands in a full pattern.
    places: [u8; MAX_WIDTH],
    /// The bits of the small table whose lights the big one also has.
    pub(super) shared: usize,
    /// Where the closed light stands in a full pattern.
    pub(super) closed: Option<usize>,
}

impl Fit {
    /// The full pattern for a `pattern` of the small table.
    #[inline]
    pub(super) fn spread(&self, mut pattern: usize) -> usize {
        let mut full = 0;
        while pattern > 0 {
            full |= 1 << self.places[pattern.trailing_zeros() as usize];
            pattern &= pattern - 1;
        }
        full
    }

    /// The pattern that a `full` one shows on the first `width` lights of the small table.
    pub(super) fn gather(&self, full: usize, width: usize) -> usize {
        (0..width).map(|bit| (full >> self.places[bit] & 1) << bit).sum()
    }

    /// A `full` pattern without the closed light.
    #[inline]
    pub(super) fn close(&self, full: usize) -> usize {
        self.closed.map_or(full, |bit| full >> (bit + 1) << bit | full & ((1 << bit) - 1))
    }

    /// A `pattern` of the joined table, with a 0 for the closed light.
    pub(super) fn open(&self, pattern: usize) -> usize {
        self.closed.map_or(pattern, |bit| pattern >> bit << (bit + 1) | pattern & ((1 << bit) - 1))
    }
}
