//! Every `console` block in the manual is run, and must print what the manual shows.

use std::fs;

use pretty_assertions::assert_eq;
use xtask::workspace::root;

use crate::common::Desk;

#[test]
fn the_manual_shows_real_output() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut commands = 0;
    for page in pages.chain([root().join("README.md")]) {
        // Each page runs in a folder of its own, from which the repository's data can be seen.
        let desk = Desk::new();
        for name in ["testdata", "docs"] {
            std::os::unix::fs::symlink(root().join(name), desk.path(name)).unwrap();
        }
        for block in fs::read_to_string(&page).unwrap().split("```console").skip(1) {
            for step in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = desk.bash(&format!("exec 2>&1; {line}")).text();
                assert_eq!(shown.trim_end(), printed.trim_end(), "{}: {line}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}
