//! `judge` names the dimension of the input that makes a solution slow.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::common::*;

fn judge(problem: &str, kind: &str, command: &str) -> Value {
    let desk = Desk::new();
    let only = desk.only(problem, kind);
    desk.json(&format!("{problem} judge --json --timeout 1 {only} -- {command}"))
}

/// Judges the known slow solution of `problem` on the cases of one kind.
fn blames(problem: &str, kind: &str, dimension: &str) -> Value {
    let mistake = mistakes(problem).iter().find(|mistake| mistake.starts_with("slow")).unwrap();
    let report = judge(problem, kind, &format!("{} {problem} {mistake}", SOLUTIONS.display()));
    assert_eq!(report["verdict"], "time_limit_exceeded");
    assert_eq!(report["bottleneck"]["dimension"], dimension, "{}", report["bottleneck"]);
    report
}

#[test]
fn eating_one_candy_at_a_time_depends_on_the_values() {
    assert!(blames(BOXES, "nine-digits", "values")["growth"].is_null());
}

#[test]
fn turning_cow_by_cow_depends_on_n() {
    blames(COWS, "alternating", "n");
}

#[test]
fn a_pass_over_the_lines_for_each_cell_depends_on_both_sides() {
    blames(WOOD, "no-trees", "rows_and_columns");
}

#[test]
fn trying_every_plan_depends_on_both_sides() {
    blames(TILES, "all-black", "rows_and_columns");
}

#[test]
fn trying_every_set_of_holes_depends_on_n() {
    blames(BLOCK, "far-corner", "n");
}

#[test]
fn each_number_of_the_first_line_is_told_from_the_other() {
    for (problem, kind, condition, dimension) in [
        (TILES, "all-white", "$first = 15", "rows"),
        (TILES, "all-white", "$second = 15", "columns"),
        (BOXES, "nine-digits", "$first = 100000", "n"),
        (BOXES, "nine-digits", "$first = 5", "none"),
    ] {
        let script = format!("sh -c 'read first second; if [ {condition} ]; then sleep 20; fi'");
        let found = judge(problem, kind, &script)["bottleneck"].take();
        assert_eq!(found["dimension"], dimension, "{found}");
    }
}
