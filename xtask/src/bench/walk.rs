//! The unit of the searches' targets.

use std::sync::OnceLock;

use anyhow::Result;
use xshell::cmd;

use super::measure::Cost;
use crate::workspace;

/// The time of one walk: sixteen times the quickest of three sixteenths, timed once a run.
pub(super) fn cost() -> Result<Cost> {
    static SECONDS: OnceLock<f64> = OnceLock::new();
    if let Some(&seconds) = SECONDS.get() {
        return Ok(Cost { seconds, megabytes: 0.0 });
    }
    let walk = workspace::build_targets(&["--package=xtask".into(), "--example=walk".into()])?
        .remove(0)
        .binary;
    let shell = workspace::shell()?;
    let mut quickest = f64::MAX;
    for _ in 0..3 {
        quickest = quickest.min(cmd!(shell, "{walk}").read()?.parse()?);
    }
    Ok(Cost { seconds: *SECONDS.get_or_init(|| 16.0 * quickest), megabytes: 0.0 })
}
