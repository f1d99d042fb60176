//! The baseline of the searches: a *walk* is one thread enumerating the 2³² solutions of 39×39.

use std::sync::OnceLock;

use anyhow::Result;
use xshell::cmd;

use crate::workspace::{self, Profile};

/// The program in `examples/walk.rs` enumerates 2²⁸ of the 2³² solutions.
const PARTS: f64 = 16.0;
/// The fastest of this many runs counts, which removes most of the noise.
const RUNS: usize = 3;

/// The time of one walk, estimated from a part of it. Only the first call measures.
pub(super) fn seconds() -> Result<f64> {
    static SECONDS: OnceLock<f64> = OnceLock::new();
    if let Some(&seconds) = SECONDS.get() {
        return Ok(seconds);
    }
    let walk = workspace::example(Profile::Release, "walk")?;
    let shell = workspace::shell()?;
    let mut quickest = f64::MAX;
    for _ in 0..RUNS {
        quickest = quickest.min(cmd!(shell, "{walk}").read()?.parse()?);
    }
    Ok(*SECONDS.get_or_init(|| PARTS * quickest))
}
