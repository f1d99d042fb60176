//! Asking for memory in a way that can fail politely.

use std::hint::black_box;

use crate::Error;

/// Below this, a request is not worth a system call to test.
const TRIFLE: usize = 1 << 20;

/// Checks that `bytes` more can be allocated, by reserving and releasing them untouched.
///
/// A solver calls this with the size of its working set before it starts, and then allocates
/// in the ordinary way.
pub fn ensure(bytes: usize) -> Result<(), Error> {
    if bytes >= TRIFLE {
        let mut probe = Vec::<u8>::new();
        probe.try_reserve_exact(bytes.saturating_add(4 * TRIFLE))?;
        black_box(&probe);
    }
    Ok(())
}

/// Makes room for `more` items. Growth is by a quarter, so little address space lies idle.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() < more {
        items.try_reserve_exact(more.max(items.len() / 4))?;
    }
    Ok(())
}
