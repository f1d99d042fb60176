//! `verify` passes on `testdata`, and fails on each thing that it is meant to catch.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::tempdir;
use xtask::verify;
use xtask::workspace::{self, Problem, root};

const LIMIT: Duration = Duration::from_secs(20);
const BOXES: &str = "boxes-and-candies";
const INPUT: (&str, &str) = ("a.in", "2 1\n1 1\n");

fn boxes() -> Vec<Problem> {
    workspace::build(Some(BOXES)).unwrap()
}

/// What `verify` says of a folder for the boxes with these files; empty if it passes.
fn complaint(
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
    verify::outputs(&workspace::build(None).unwrap(), &root().join("testdata"), true, LIMIT)
        .unwrap();
}

#[test]
fn a_wrong_or_missing_expected_output_fails() {
    let boxes = boxes();
    assert_eq!(complaint(&boxes, &[INPUT, ("a.out", "1\n")], true, LIMIT), "");
    for wrong in ["2\n", "1", "1\r\n", "1 \n"] {
        assert!(complaint(&boxes, &[INPUT, ("a.out", wrong)], true, LIMIT).contains("differs"));
    }
    assert!(complaint(&boxes, &[INPUT], true, LIMIT).contains("its .out file"));
    let accepted = [INPUT, ("a.out", "1\n"), ("refused/b.txt", INPUT.1)];
    assert!(complaint(&boxes, &accepted, true, LIMIT).contains("expected status 2"));
}

#[test]
fn a_problem_with_no_case_fails_except_in_outside_data() {
    let (all, files) = (workspace::build(None).unwrap(), [INPUT, ("a.out", "1\n")]);
    assert!(complaint(&all, &files, true, LIMIT).contains("fliptile has no case"));
    assert_eq!(complaint(&all, &files, false, LIMIT), "");
    assert!(complaint(&all, &[], false, LIMIT).contains("holds no case"));
}

#[cfg(unix)]
#[test]
fn a_crash_a_hang_and_a_wrong_textbook_method_fail() {
    // The case's options carry the script, and the textbook run is told apart by its failing flags.
    let shell = [Problem { name: BOXES.into(), binary: "/bin/sh".into() }];
    for (script, expected) in [
        ("echo 1; kill -SEGV $$", "signal"),
        ("exec sleep 60", "still running"),
        ("echo 1", "the textbook method"),
    ] {
        let files = [INPUT, ("a.out", "1\n"), ("a.args", "script"), ("script", script)];
        let complaint = complaint(&shell, &files, true, Duration::from_secs(2));
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn a_changed_or_missing_snapshot_fails() {
    let copy = tempdir().unwrap();
    for entry in fs::read_dir(root().join("xtask/tests/snapshots")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    let complaint =
        |folder: &Path| verify::snapshots(Some(BOXES), folder).err().map(|error| error.to_string());
    assert_eq!(complaint(copy.path()), None);

    let snapshot = copy.path().join("boxes-and-candies__first-box-over.snap");
    fs::write(&snapshot, fs::read_to_string(&snapshot).unwrap().replace("eaten", "nibbled"))
        .unwrap();
    assert!(complaint(copy.path()).unwrap().contains("nibbled"));
    assert!(snapshot.with_extension("snap.new").exists());

    fs::remove_file(&snapshot).unwrap();
    assert!(complaint(copy.path()).unwrap().contains("first-box-over"));
}
