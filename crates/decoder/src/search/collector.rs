//! Collecting the ties of one coset, whose least cost is already proven.
//!
//! An engine has two ways to report them. It may offer every tie as it meets it, as often as it
//! likes, and they go into a set. Or it may count them by itself, and [settle](Collector::settle)
//! the matter. Only the second way works if there are too many to store.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use base::memory;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::memory::{Account, Reservation};
use super::presses::Presses;
use super::ties::Ties;

/// While a hash set grows, its old and its new table have about this many slots for each item.
const SLOTS_PER_ITEM: usize = 4;

/// A set that threads share. If it outgrows its memory, all of it is lost.
#[derive(Debug)]
pub(super) struct BoundedSet<T> {
    items: Mutex<Option<(FxHashSet<T>, Reservation)>>,
    item_bytes: usize,
    account: Arc<Account>,
}

impl<T: Hash + Eq> BoundedSet<T> {
    /// A set whose items each own `heap_bytes`.
    fn new(account: Arc<Account>, heap_bytes: usize) -> Self {
        let item_bytes = SLOTS_PER_ITEM * size_of::<T>() + heap_bytes;
        Self { items: Mutex::new(Some(Default::default())), item_bytes, account }
    }

    /// Adds `item`, and says whether the set is still whole.
    fn insert(&self, item: T) -> bool {
        let mut guard = self.items.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((items, reserved)) = &mut *guard else { return false };
        if !items.insert(item) {
            return true;
        }
        let bytes = items.len().saturating_mul(self.item_bytes);
        // Half of the limit is left to the engines that count without a set.
        let is_allowed = bytes <= self.account.limit / 2 && self.account.has_room(self.item_bytes);
        // Each time the set has doubled, ask the system whether it can double again.
        if is_allowed && (!items.len().is_power_of_two() || memory::ensure(2 * bytes).is_ok()) {
            *reserved = self.account.hold(bytes);
        } else {
            *guard = None;
        }
        guard.is_some()
    }

    /// Takes the items out. `None` if they were lost.
    pub(super) fn take(&self) -> Option<FxHashSet<T>> {
        Some(self.items.lock().unwrap_or_else(PoisonError::into_inner).take()?.0)
    }
}

/// The ties of one coset, as the engines report them.
#[derive(Debug)]
pub(crate) struct Collector {
    /// How many ties to list. It is at least 1.
    pub(super) listed: usize,
    is_binary: bool,
    offered: BoundedSet<Presses>,
    settled: Mutex<Option<Ties>>,
    /// Whether the running engine has met a tie that could not be stored.
    has_overflow: AtomicBool,
}

impl Collector {
    /// A collector for plans of `buttons` buttons, whose sets take their memory from `account`.
    pub(super) fn new(listed: usize, modulus: u16, buttons: usize, account: Arc<Account>) -> Self {
        let is_binary = modulus == 2;
        let plan_bytes = if is_binary { buttons.div_ceil(8) } else { buttons };
        Self {
            listed,
            is_binary,
            offered: BoundedSet::new(account, plan_bytes),
            settled: Mutex::new(None),
            has_overflow: AtomicBool::new(false),
        }
    }

    /// A set for an engine that has shorter names for its plans.
    pub(super) fn new_set<T: Hash + Eq + Copy>(&self) -> BoundedSet<T> {
        BoundedSet::new(self.offered.account.clone(), 0)
    }

    /// Adds `tie` to `set`. If that fails, the running engine is stopped at its next check.
    pub(super) fn store<T: Hash + Eq>(&self, set: &BoundedSet<T>, tie: T) {
        if !set.insert(tie) {
            self.has_overflow.store(true, Relaxed);
        }
    }

    pub(super) fn offer(&self, tie: Presses) {
        // Engines differ in the form of their plans, and the set needs one form.
        let tie = if self.is_binary { Presses::Bits(tie.into_bits()) } else { tie };
        self.store(&self.offered, tie);
    }

    /// Notes all the ties at once.
    pub(super) fn settle(&self, ties: Ties) {
        *self.settled.lock().unwrap_or_else(PoisonError::into_inner) = Some(ties);
    }

    pub(super) fn has_overflow(&self) -> bool {
        self.has_overflow.load(Relaxed)
    }

    /// Lets the next engine run.
    pub(super) fn clear_overflow(&self) {
        self.has_overflow.store(false, Relaxed);
    }

    /// The ties, once an engine has ended its proof. `None` if they did not fit in memory.
    pub(super) fn take_ties(&self) -> Option<Ties> {
        if let Some(ties) = self.settled.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Some(ties);
        }
        let plans = self.offered.take()?;
        let count = plans.len().into();
        let listed = self.listed.min(plans.len());
        Some(Ties {
            count,
            first: plans.into_iter().k_smallest_by(listed, Presses::cmp_in_reading_order).collect(),
        })
    }
}
