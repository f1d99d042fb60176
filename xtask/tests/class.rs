//! `judge` on several solutions at once.

use std::fs;

use itertools::Itertools;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use xtask::run::Ran;

use crate::common::*;
use crate::sources::with_tools;

/// This stands in for Python, so that the solutions can be shell scripts.
const PYTHON: &str = r#"case $1 in -c) echo 3;; -m) exec sh -n "$3";; *) exec sh "$2";; esac"#;

fn judge(desk: &Desk, options: &str, last: &str) -> Ran {
    let verb = format!("judge {} {options}", desk.only(BOXES, "limit-zero"));
    with_tools(desk, &[("python3", PYTHON), ("javac", "exit 1")], &verb, last)
}

fn solutions(ran: &Ran) -> Vec<Value> {
    let table: Value =
        serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.transcript()));
    table["solutions"].as_array().unwrap().clone()
}

#[test]
fn each_solution_gets_its_verdict_whatever_the_others_do() {
    let desk = Desk::new();
    let children = "for n in 1 2 3 4 5; do (setsid sleep 25 & echo $! >> pids); done";
    let hog = r#"awk 'BEGIN { s = "x"; while (n++ < 27) s = s s; system("sleep 25") }'"#;
    let class = [
        (
            "a/loops.py",
            format!("{children}; timeout 25 sh -c 'while :; do :; done'"),
            "time_limit_exceeded",
        ),
        ("b-floods.py", format!("{children}; timeout 25 yes"), "output_limit_exceeded"),
        ("c-eats.py", format!("{children}; {hog}"), "memory_limit_exceeded"),
        ("d-forks.py", format!("{children}; exit 1"), "runtime_error"),
        ("e-typo.py", "(".into(), "compile_error"),
        ("f-no-compiler.java", String::new(), "no_verdict"),
        ("g-wrong.py", "echo -1".into(), "wrong_answer"),
        ("h-right.py", BOXES.into(), "accepted"),
    ];
    fs::create_dir_all(desk.path("class/a")).unwrap();
    desk.write("class/notes.txt", "").write("class/.hidden.py", "");
    for (name, script, _) in &class {
        desk.write(&format!("class/{name}"), script);
    }
    let ran = judge(&desk, "--json --timeout 4 --memory 30", "class");
    expect(&ran, 1, "left out 1 file not in C, C++, Rust, Java or Python: class/notes.txt");
    assert_eq!(
        solutions(&ran).iter().map(|row| json!([row["solution"], row["verdict"]])).collect_vec(),
        class.map(|(name, _, verdict)| json!([format!("class/{name}"), verdict]))
    );
    // Each of the four ran only once.
    assert_eq!(desk.read("pids").lines().count(), 20);
    assert_eq!(desk.survivors(), [""; 0]);
}

#[test]
fn text_json_and_csv_agree_with_judging_each_alone() {
    let desk = Desk::new();
    desk.write("right.py", BOXES).write("a.java", "");
    desk.write("small.py", format!("cat > in; grep -q '^100000 ' in && echo -1 || {BOXES} in"));
    let alone: Value =
        serde_json::from_slice(&judge(&desk, "--json --timeout 60", "small.py").stdout).unwrap();
    let mut cases = alone["cases"].as_array().unwrap().iter();
    let failing = cases.find(|case| case["verdict"] != "accepted").unwrap();
    let case = failing["name"].as_str().unwrap();
    assert!(case.ends_with("largest-100000"));

    let both = |format: &str| judge(&desk, &format!("{format} --timeout 60 small.py"), "right.py");
    let rows = solutions(&both("--json"));
    assert_eq!([&rows[0]["case"], &rows[0]["reason"]], [&failing["name"], &failing["reason"]]);
    assert!(rows[1]["case"].is_null() && rows[1]["megabytes"].as_f64().unwrap() > 0.0);
    for (format, pattern) in [
        (
            "",
            format!(
                r"^Solution +Verdict +First failing case +Time +Memory
small.py +Wrong answer +{case} +[\d.]+ s +[\d.]+ MB
right.py +Accepted +[\d.]+ s +[\d.]+ MB\n\nAccepted 1 of 2 solutions."
            ),
        ),
        (
            "--csv",
            format!(
                r#"^"solution","verdict","case","seconds","megabytes","reason"
"small.py","wrong_answer","{case}",[\d.]+,[\d.]+,"Wrong answer: .*"
"right.py","accepted","",[\d.]+,[\d.]+,""\n$"#
            ),
        ),
    ] {
        let ran = both(format);
        expect(&ran, 1, "");
        assert!(regex_lite::Regex::new(&pattern).unwrap().is_match(&ran.text()), "{}", ran.text());
    }
    expect(&judge(&desk, "--timeout 60 right.py", "right.py"), 0, "Accepted 1 of 1 solution");
    expect(&judge(&desk, "--timeout 60 right.py", "a.java"), 3, "a.java: error: `javac` cannot");
}

#[test]
fn a_name_stays_text() {
    let desk = Desk::new();
    let names = [
        ("=1+1.py", r#""'=1+1.py""#),
        (" @a.py", r#""' @a.py""#),
        ("+a.py", r#""'+a.py""#),
        ("a\",=b;=c.py", r#""a"",=b;=c.py""#),
        ("\t=\u{1b}[2J\n.py", r#""\t=\u{1b}[2J\n.py""#),
    ];
    for (name, _) in names {
        desk.write(name, "(");
    }
    let words = names.iter().map(|name| format!("'{}'", name.0)).join(" ");
    fs::create_dir(desk.path("-")).unwrap();
    desk.write("-/a.py", "(");
    let csv = judge(&desk, &format!("--csv {words}"), "-").text();
    let cells = csv.lines().skip(1).map(|line| line.split_once(",\"compile_error\"").unwrap().0);
    let expected = names.iter().map(|name| name.1);
    assert_eq!(cells.collect_vec(), expected.chain([r#""'-/a.py""#]).collect_vec());

    let table = judge(&desk, &words, "-");
    expect(&table, 1, r"\t=\u{1b}[2J\n.py  Compile error");
    assert!(!table.transcript().contains('\u{1b}'));
}

#[test]
fn a_list_that_is_given_wrongly_is_refused_before_any_work() {
    let desk = Desk::new();
    fs::create_dir(desk.path("empty")).unwrap();
    desk.write("a.py", "");
    for (words, piece) in [
        ("empty", "empty has no file that ends in"),
        ("a.py missing.py", "cannot read missing.py"),
        ("a.py notes.txt", "notes.txt is neither a source file nor a folder"),
        ("--json --csv a.py", "cannot be used with"),
        ("a.py -- true", "cannot be used with"),
    ] {
        let ran = desk.run(BOXES, &format!("judge {words}"), "");
        expect(&ran, 2, piece);
        assert_eq!(ran.text(), "");
    }
}
