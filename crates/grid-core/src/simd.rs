//! The choice of vector instructions, made at run time.
//!
//! A kernel is written once, generic over [`Simd`] and marked `#[inline(always)]`.
//! [`vectorize!`](crate::vectorize) compiles it for every instruction set and runs the best one
//! that this CPU has.

use std::cell::Cell;

pub use fearless_simd::prelude::*;
pub use fearless_simd::{Level, dispatch, i16x32, i32x16, i64x8, mask8x64, u8x64, u64x8};

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Evaluates an expression with the best instruction set enabled.
#[doc(hidden)]
#[macro_export]
macro_rules! vectorize {
    ($simd:pat => $body:expr) => {
        $crate::simd::dispatch!($crate::simd::level(), $simd => $body)
    };
}

/// The instruction set that kernels use on this thread.
#[inline]
pub fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Runs `work` with kernels held to `level`.
pub(crate) fn with_level<T>(level: Level, work: impl FnOnce() -> T) -> T {
    let before = FORCED.replace(Some(level));
    let result = work();
    FORCED.set(before);
    result
}

/// Runs `test` on the portable path, and again on each faster one that this CPU has.
pub fn on_each_level(mut test: impl FnMut()) {
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels.extend(Level::new().as_avx512().map(Level::Avx512));
    }
    for level in levels {
        with_level(level, &mut test);
    }
}

/// One bit for each byte of `block` that equals `byte`.
#[inline(always)]
pub(crate) fn positions<S: Simd>(block: u8x64<S>, byte: u8) -> u64 {
    block.simd_eq(byte).to_bitmask()
}
