//! The check of `lights-out levels` by the solver.

use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use xshell::{Shell, cmd};

/// A pack of levels on a square board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pack {
    pub(super) side: usize,
    pub(super) lowest_par: u64,
    pub(super) highest_par: u64,
    pub(super) count: usize,
    /// Whether it takes `--unique` and `--no-shortcut`.
    pub(super) is_filtered: bool,
}

impl Pack {
    /// The verb and its arguments.
    pub(super) fn args(&self) -> Vec<String> {
        let mut args = vec![
            "levels".into(),
            format!("--shape={0}x{0}", self.side),
            format!("--par={}..{}", self.lowest_par, self.highest_par),
            format!("--count={}", self.count),
        ];
        if self.is_filtered {
            args.extend(["--unique".into(), "--no-shortcut".into()]);
        }
        args
    }

    /// Fails unless there are enough different levels, and their pars rise through the whole range.
    pub(super) fn check(&self, binary: &Path, options: &str) -> Result<()> {
        let shell = Shell::new()?;
        let options = &options.split_whitespace().collect_vec();
        let args = self.args();
        let levels = cmd!(shell, "{binary} {options...} {args...}").read()?;
        let count = levels.lines().unique().count();
        ensure!(count == self.count, "there are {count} different levels");

        let answers = cmd!(shell, "{binary} {options...} --batch").stdin(levels).read()?;
        let par = |line: &str| line.split(' ').next().unwrap_or_default().parse::<u64>();
        let pars: Vec<_> = answers.lines().map(par).dedup().try_collect()?;
        ensure!(
            pars == (self.lowest_par..=self.highest_par).collect_vec(),
            "the pars are {pars:?}"
        );
        Ok(())
    }
}
