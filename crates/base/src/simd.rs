//! Vector instructions (SIMD), chosen at run time.
//!
//! A vector routine is written once, generic over [`Simd`] and marked `#[inline(always)]`.
//! [`vectorize!`](crate::vectorize) compiles it for every instruction set of the target, and runs
//! the best one that this CPU has. The vector types come from the `fearless_simd` crate.
//!
//! ```
//! use hanten_base::simd::*;
//! use hanten_base::vectorize;
//!
//! #[inline(always)]
//! fn count_spaces<S: Simd>(simd: S, text: &[u8; 64]) -> u32 {
//!     u8x64::from_slice(simd, text).simd_eq(b' ').to_bitmask().count_ones()
//! }
//!
//! on_each_level(|| assert_eq!(vectorize!(simd => count_spaces(simd, &[b' '; 64])), 64));
//! ```

use std::cell::Cell;
use std::mem::discriminant;

#[doc(no_inline)]
pub use fearless_simd::prelude::*;
#[doc(no_inline)]
pub use fearless_simd::{Level, dispatch, i16x32, i32x16, i64x8, mask8x64, u8x64, u64x8};
use itertools::Itertools;

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Evaluates an expression with the best instruction set enabled. See [`simd`](crate::simd).
///
/// In `vectorize!(simd => body)`, `simd` is the token that vector types are built with. Write `_`
/// in its place for a plain loop, which the compiler can vectorize by itself.
#[macro_export]
macro_rules! vectorize {
    ($simd:pat => $body:expr) => {
        $crate::simd::dispatch!($crate::simd::level(), $simd => $body)
    };
}

/// The instruction set that [`vectorize!`](crate::vectorize) uses on this thread.
#[inline]
pub fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Runs `work` with the instruction set fixed at `level`.
pub(crate) fn with_level<T>(level: Level, work: impl FnOnce() -> T) -> T {
    let before = FORCED.replace(Some(level));
    let result = work();
    FORCED.set(before);
    result
}

/// Runs `test` once for each instruction set that is compiled in and that this CPU has.
///
/// Scalar code comes first, if `hanten-base` has its feature `scalar`. The next is the target's
/// baseline: SSE2 on x86-64, Neon on 64-bit Arm, and scalar code where the target has no vectors.
pub fn on_each_level(mut test: impl FnMut()) {
    for level in levels() {
        with_level(level, &mut test);
    }
}

/// The instruction sets that this CPU has, from the slowest up.
fn levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let faster = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let faster = [Some(best)];
    #[cfg(any(test, feature = "scalar"))]
    let slowest = [Level::fallback(), Level::baseline()];
    #[cfg(not(any(test, feature = "scalar")))]
    let slowest = [Level::baseline()];
    slowest.into_iter().chain(faster.into_iter().flatten()).unique_by(discriminant)
}

/// One bit for each byte of `block` that equals `byte`.
#[inline(always)]
pub fn positions<S: Simd>(block: u8x64<S>, byte: u8) -> u64 {
    block.simd_eq(byte).to_bitmask()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_is_dispatched_to_once() {
        let mut seen = Vec::new();
        on_each_level(|| seen.push(discriminant(&vectorize!(simd => simd.level()))));
        assert!(seen.iter().all_unique());
        assert_eq!(seen[0], discriminant(&Level::fallback()));
        assert_eq!(seen.last(), Some(&discriminant(&Level::new())));

        // Each x86 level includes the one before it, so the best level tells how many there are.
        #[cfg(all(target_arch = "x86_64", not(target_feature = "sse4.2")))]
        match Level::new() {
            Level::Avx512(_) => assert_eq!(seen.len(), 5),
            Level::Avx2(_) => assert_eq!(seen.len(), 4),
            Level::Sse4_2(_) => assert_eq!(seen.len(), 3),
            _ => assert_eq!(seen.len(), 2),
        }
    }
}
