//! The check of `lights-out analyze` against published figures.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::workspace;

/// What is published about one square board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Published {
    pub(super) side: usize,
    /// The par of the hardest position.
    pub(super) par: u64,
    /// Whether the upper bound must meet that par.
    pub(super) is_proven: bool,
    /// The table in `../shared/data/tables` that has a par and its positions on each line.
    pub(super) by_par: Option<&'static str>,
}

impl Published {
    /// The verb and its arguments.
    pub(super) fn args(&self) -> [String; 3] {
        ["analyze".into(), "--json".into(), format!("--shape={0}x{0}", self.side)]
    }

    /// Fails unless the analysis has these figures, and the solver confirms the par of its board.
    pub(super) fn check(&self, binary: &Path, options: &str) -> Result<()> {
        let shell = Shell::new()?;
        let options = &options.split_whitespace().collect::<Vec<_>>();
        let args = self.args();
        let analysis: Value =
            serde_json::from_str(&cmd!(shell, "{binary} {options...} {args...}").read()?)?;
        let hardest = &analysis["hardest"];
        ensure!(hardest["par"] == self.par, "expected par {}: {hardest}", self.par);
        let bound = hardest["upper_bound"].as_u64().context("there is no bound")?;
        ensure!(bound == self.par || (bound > self.par && !self.is_proven), "the bound is {bound}");

        let board = hardest["board"].as_str().context("there is no board")?;
        let solved = cmd!(shell, "{binary} {options...}").stdin(board).read()?;
        let count = solved.lines().next().unwrap_or_default();
        ensure!(count == self.par.to_string(), "the board takes {count} presses");

        let Some(name) = self.by_par else { return Ok(()) };
        ensure!(analysis["by_par"].is_array(), "the positions are not counted by par");
        let path = workspace::root().join("../shared/data/tables").join(name);
        if !path.exists() {
            eprintln!("The counts by par are not compared: {} is absent.", path.display());
            return Ok(());
        }
        let table = std::fs::read_to_string(&path)?;
        let counts: Value = table.split_whitespace().skip(1).step_by(2).collect();
        ensure!(analysis["by_par"] == counts, "the counts by par differ from {name}");
        Ok(())
    }
}
