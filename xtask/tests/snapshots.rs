//! What the binaries print for every case, as snapshots named `problem__case`.

use std::panic::catch_unwind;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use xtask::verify::cases::{Case, cases};
use xtask::verify::{ONLY_VARIABLE, SNAPSHOTS_VARIABLE};
use xtask::workspace::{self, Problem, Profile, root};

use crate::common::snapshot_settings;

const LIMIT: Duration = Duration::from_secs(20);

/// Each command, followed by what it printed.
fn transcript(problem: &Problem, case: &Case, runs: &[&[&str]]) -> Result<String> {
    let run = |args: &&[&str]| {
        let words = args.iter().copied().chain(case.options.iter().map(String::as_str));
        let line = ["$", &problem.name].into_iter().chain(words).join(" ");
        Ok(format!("{line}\n{}", case.run(problem, args, LIMIT)?.transcript()))
    };
    runs.iter().map(run).collect()
}

#[test]
fn outputs_match_their_snapshots() -> Result<()> {
    let only = std::env::var(ONLY_VARIABLE).ok().filter(|name| !name.is_empty());
    let mut snapshots = Vec::new();
    for problem in workspace::build(Profile::Test, only.as_deref())? {
        for case in cases(&root().join("testdata").join(&problem.name))? {
            let mut take = |suffix: &str, runs: &[&[&str]]| {
                let name = format!("{}__{}{suffix}", problem.name, case.name);
                transcript(&problem, &case, runs).map(|text| snapshots.push((name, text)))
            };
            take(
                "",
                if case.refused { &[&[]] } else { &[&[], &["--json"], &["--method", "textbook"]] },
            )?;
            if case.is_showcase() {
                take("__explain", &[&["explain"]])?;
                take("__svg", &[&["explain", "--svg", "-"]])?;
            }
        }
    }

    assert!(!snapshots.is_empty(), "there is no case");

    let mut settings = snapshot_settings();
    settings.set_omit_expression(true);
    if let Some(folder) = std::env::var_os(SNAPSHOTS_VARIABLE) {
        settings.set_snapshot_path(folder);
    }
    let _bound = settings.bind_to_scope();
    // Continue after a difference, so that one run saves every changed snapshot for review.
    snapshots.retain(|(name, text)| {
        catch_unwind(|| insta::assert_snapshot!(name.as_str(), text)).is_err()
    });
    assert!(
        snapshots.is_empty(),
        "these differ: {}",
        snapshots.iter().map(|(name, _)| name).join(", ")
    );
    Ok(())
}
