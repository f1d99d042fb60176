//! The unit of the searches' targets.

use std::sync::OnceLock;

use anyhow::Result;
use xshell::cmd;

use crate::workspace;

/// The time of one walk: sixteen times the quickest of three sixteenths, timed once a run.
pub(super) fn seconds() -> Result<f64> {
    static SECONDS: OnceLock<f64> = OnceLock::new();
    if let Some(&seconds) = SECONDS.get() {
        return Ok(seconds);
    }
    let walk = workspace::example("walk")?;
    let shell = workspace::shell()?;
    let mut quickest = f64::MAX;
    for _ in 0..3 {
        quickest = quickest.min(cmd!(shell, "{walk}").read()?.parse()?);
    }
    Ok(*SECONDS.get_or_init(|| 16.0 * quickest))
}
