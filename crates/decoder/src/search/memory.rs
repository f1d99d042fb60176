//! One memory limit for all the tables of a search.
//!
//! An engine that keeps a table keeps a [`Reservation`] beside it. Dropping the engine then frees
//! both, so the account can't drift.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The limit of one search, and how much of it is reserved.
#[derive(Debug)]
pub(crate) struct Account {
    pub(super) limit: usize,
    reserved: AtomicUsize,
    was_crowded: AtomicBool,
}

impl Account {
    pub(super) fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, reserved: 0.into(), was_crowded: false.into() })
    }

    /// Whether `bytes` fit beside all that is reserved.
    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        let fits = bytes <= self.limit.saturating_sub(self.reserved.load(Relaxed));
        if !fits && bytes <= self.limit {
            self.was_crowded.store(true, Relaxed);
        }
        fits
    }

    /// Whether a request since the last call was refused only because of other tables.
    pub(super) fn take_crowded(&self) -> bool {
        self.was_crowded.swap(false, Relaxed)
    }

    /// Counts `bytes` as used, whether they fit or not.
    pub(super) fn hold(self: &Arc<Self>, bytes: usize) -> Reservation {
        self.reserved.fetch_add(bytes, Relaxed);
        Reservation { account: Some(self.clone()), bytes }
    }
}

/// Bytes that count against the limit until this is dropped. The default is none.
#[derive(Debug, Default)]
#[must_use]
pub(crate) struct Reservation {
    account: Option<Arc<Account>>,
    bytes: usize,
}

impl Reservation {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(account) = &self.account {
            account.reserved.fetch_sub(self.bytes, Relaxed);
        }
    }
}
