//! Allocation that returns an error when memory runs out.
//!
//! An ordinary allocation that fails ends the program. These functions return
//! [`Error::OutOfMemory`] instead.
//!
//! Compute a size with saturating arithmetic. A product that overflows then becomes `usize::MAX`,
//! which is refused. This matters most on 32-bit targets such as WebAssembly.
//!
//! ```
//! use hanten_base::memory;
//!
//! assert!(memory::ensure(1000).is_ok());
//! assert!(memory::ensure((usize::MAX / 2).saturating_mul(8)).is_err());
//! ```

use std::hint::black_box;

use crate::Error;

/// A smaller request is not tested, because the system call would cost more than the allocation.
const MIN_TESTED_BYTES: usize = 1 << 20;

/// Added to each tested request, to leave room for the small allocations that are not tested.
const HEADROOM_BYTES: usize = 4 * MIN_TESTED_BYTES;

/// Checks that `bytes` more can be allocated, by reserving and releasing them untouched.
///
/// A solver calls this with the size of its working set before it starts, and then allocates
/// in the ordinary way.
pub fn ensure(bytes: usize) -> Result<(), Error> {
    if bytes >= MIN_TESTED_BYTES {
        let mut probe = Vec::<u8>::new();
        probe.try_reserve_exact(bytes.saturating_add(HEADROOM_BYTES))?;
        black_box(&probe);
    }
    Ok(())
}

/// Makes room for `more` items. The vector grows by a quarter, to waste little address space.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() < more {
        items.try_reserve_exact(more.max(items.len() / 4))?;
    }
    Ok(())
}
