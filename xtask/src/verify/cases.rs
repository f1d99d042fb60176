//! The cases in a problem's folder.
//!
//! ```text
//! NAME.in, NAME.out      an input and the expected output
//! beyond-the-judge/…     the same, outside the judge's format or limits
//! with-options/NAME.*    the same, with the options in NAME.args
//! refused/NAME.txt       an input that must get status 2, with NAME.args if it needs options
//! ```
//!
//! The folder itself contains only `.in` and `.out` files, as `oj test` requires, and they pass `validate`.
//! A case with `showcase` in its name has its explanation checked too.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::run::{self, Ran};
use crate::workspace::Problem;

/// One input.
#[derive(Debug)]
pub struct Case {
    /// The file's stem, after the name of its subfolder if it is in one.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// The options that it is solved with.
    pub options: Vec<String>,
    /// Whether it is a bad input.
    pub refused: bool,
}

/// The cases in `folder`, in order. A folder that does not exist has none.
pub fn cases(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (subfolder, extension) in
        [("", "in"), ("beyond-the-judge", "in"), ("with-options", "in"), ("refused", "txt")]
    {
        let folder = folder.join(subfolder);
        if !folder.is_dir() {
            continue;
        }
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?
        {
            let input = entry?.path();
            if input.extension().is_none_or(|found| found != extension) {
                continue;
            }
            let stem = input.file_stem().unwrap_or_default().to_string_lossy();
            let name =
                if subfolder.is_empty() { stem.into() } else { format!("{subfolder}__{stem}") };
            let args = input.with_extension("args");
            let options = if args.exists() { fs::read_to_string(args)? } else { String::new() };
            let options = options.split_whitespace().map(String::from).collect();
            cases.push(Case { name, input, options, refused: subfolder == "refused" });
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}

impl Case {
    /// Whether its explanation is checked too.
    pub fn is_showcase(&self) -> bool {
        self.name.contains("showcase")
    }

    /// Runs `problem` in the case's folder, with `args` and the case's options.
    pub fn run(&self, problem: &Problem, args: &[&str], limit: Duration) -> Result<Ran> {
        let mut command = Command::new(&problem.binary);
        command.args(args).args(&self.options).stdin(File::open(&self.input)?);
        command.current_dir(self.input.parent().context("a case lies in a folder")?);
        run::within(limit, command.env("NO_COLOR", "1"))
    }
}
