//! `verify` passes on `testdata`, and fails on each thing that it is meant to catch.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::tempdir;
use xtask::verify;
use xtask::workspace::{Problem, root};

use crate::common::{BOXES, PROBLEMS};

const LIMIT: Duration = Duration::from_secs(20);
const INPUT: (&str, &str) = ("a.in", "2 1\n1 1\n");

fn boxes() -> Vec<Problem> {
    PROBLEMS.iter().filter(|problem| problem.name == BOXES).cloned().collect()
}

/// The error of `verify` when these files are the cases of the boxes. It is empty if they pass.
fn error_text(
    problems: &[Problem],
    files: &[(&str, &str)],
    each_needs_a_case: bool,
    limit: Duration,
) -> String {
    let testdata = tempdir().unwrap();
    for (name, text) in files {
        let path = testdata.path().join(BOXES).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    verify::outputs(problems, testdata.path(), each_needs_a_case, limit)
        .err()
        .map(|error| format!("{error:#}"))
        .unwrap_or_default()
}

#[test]
fn testdata_passes() {
    verify::outputs(&PROBLEMS, &root().join("testdata"), true, LIMIT).unwrap();
}

#[test]
fn a_wrong_or_missing_expected_output_fails() {
    let boxes = boxes();
    assert_eq!(error_text(&boxes, &[INPUT, ("a.out", "1\n")], true, LIMIT), "");
    for wrong in ["2\n", "1", "1\r\n", "1 \n"] {
        assert!(error_text(&boxes, &[INPUT, ("a.out", wrong)], true, LIMIT).contains("differs"));
    }
    assert!(error_text(&boxes, &[INPUT], true, LIMIT).contains("its .out file"));
    let accepted = [INPUT, ("a.out", "1\n"), ("refused/b.txt", INPUT.1)];
    assert!(error_text(&boxes, &accepted, true, LIMIT).contains("expected status 2"));
}

#[test]
fn a_problem_with_no_case_fails_except_in_outside_data() {
    let files = [INPUT, ("a.out", "1\n")];
    assert!(error_text(&PROBLEMS, &files, true, LIMIT).contains("fliptile has no case"));
    assert_eq!(error_text(&PROBLEMS, &files, false, LIMIT), "");
    assert!(error_text(&PROBLEMS, &[], false, LIMIT).contains("contains no case"));
}

#[cfg(unix)]
#[test]
fn a_crash_a_hang_and_a_wrong_textbook_method_fail() {
    // The case's option names the script. The textbook run fails, because `sh` has no `--method`.
    let shell = [Problem { name: BOXES.into(), binary: "/bin/sh".into() }];
    for (script, expected) in [
        ("echo 1; kill -SEGV $$", "signal"),
        ("exec sleep 60", "still running"),
        ("echo 1", "the textbook method"),
    ] {
        let files = [INPUT, ("a.out", "1\n"), ("a.args", "script"), ("script", script)];
        let error_text = error_text(&shell, &files, true, Duration::from_secs(2));
        assert!(error_text.contains(expected), "{error_text}");
    }
}

#[test]
fn a_changed_or_missing_snapshot_fails() {
    let copy = tempdir().unwrap();
    for entry in fs::read_dir(root().join("xtask/tests/snapshots")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    let error_text =
        |folder: &Path| verify::snapshots(Some(BOXES), folder).err().map(|error| error.to_string());
    assert_eq!(error_text(copy.path()), None);

    let snapshot = copy.path().join("boxes-and-candies__first-box-over.snap");
    fs::write(&snapshot, fs::read_to_string(&snapshot).unwrap().replace("eaten", "nibbled"))
        .unwrap();
    assert!(error_text(copy.path()).unwrap().contains("nibbled"));
    assert!(snapshot.with_extension("snap.new").exists());

    fs::remove_file(&snapshot).unwrap();
    assert!(
        error_text(copy.path())
            .unwrap()
            .contains("these differ: boxes-and-candies__first-box-over\n")
    );
}
