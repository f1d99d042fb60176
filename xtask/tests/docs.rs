//! Every `console` block in the manual is run, and must print what the manual shows.
#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::Result;
use pretty_assertions::assert_eq;
use xtask::run;
use xtask::workspace::{self, root};

#[test]
fn the_manual_shows_real_output() -> Result<()> {
    let problems = workspace::build(None)?;
    let path =
        format!("{}:{}", problems[0].binary.parent().unwrap().display(), std::env::var("PATH")?);
    let pages = fs::read_dir(root().join("docs"))?
        .map(|entry| entry.unwrap().path())
        .chain([root().join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        // Each page runs in a folder of its own, from which the repository's data can be seen.
        let folder = tempfile::tempdir()?;
        for name in ["testdata", "docs"] {
            std::os::unix::fs::symlink(root().join(name), folder.path().join(name))?;
        }
        for block in fs::read_to_string(&page)?.split("```console").skip(1) {
            for step in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                let mut shell = Command::new("bash");
                shell
                    .arg("-c")
                    .arg(format!("exec 2>&1; {line}"))
                    .env("PATH", &path)
                    .env("NO_COLOR", "1");
                let ran = run::within(
                    Duration::from_secs(60),
                    shell.current_dir(&folder).stdin(Stdio::null()),
                )?;
                assert_eq!(shown.trim_end(), ran.text().trim_end(), "{}: {line}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
    Ok(())
}
