//! Input past a limit, or too large for the available memory.

use itertools::iproduct;
use pretty_assertions::assert_eq;

use crate::common::*;

/// `rows N TEXT` prints TEXT on N lines, and `row N TEXT` prints it N times on one.
const MAKERS: &str = r#"rows() { yes -- "$2" | head -n "$1"; }; row() { rows "$@" | tr -d '\n'; }"#;

/// Checks that `command` refuses what `input` prints, within `megabytes` of address space.
/// The message must contain the phrase `reason`.
#[track_caller]
fn refuses(megabytes: u32, input: &str, command: &str, reason: &str) {
    let line = format!("{MAKERS}; {{ {input}; }} | (ulimit -v {megabytes}000; {command})");
    let ran = Desk::new().bash(&line);
    let is_refused = ran.status.code() == Some(2) && has_phrase(&ran.stderr, reason);
    assert!(is_refused && ran.stderr.len() < 1000, "{input} | {command}:\n{}", ran.stderr);
    assert_eq!(ran.text(), "");
}

#[test]
fn just_past_each_limit_the_limit_is_named() {
    for (input, command, limit) in [
        ("echo 100000001 5", BOXES, "from 1 to 100000000"),
        ("echo 1 1000000000000000001 1", BOXES, "from 0 to 1000000000000000000"),
        ("echo 1 1 1000000000000000001", BOXES, "from 0 to 1000000000000000000"),
        ("echo 100000001", COWS, "from 1 to 100000000"),
        ("row 100000001 F", COWS, "limit of 100000000 cows"),
        ("echo 100000001 1", TILES, "from 1 to 100000000"),
        ("echo 1 100000001", WOOD, "from 1 to 100000000"),
        ("echo 100000 100001", TILES, "limit of 10000000000 cells"),
        ("echo 100001 100000", WOOD, "limit of 10000000000 cells"),
        ("echo 1000000001", BLOCK, "from 1 to 1000000000"),
        ("echo 1000001; row 1000 .", BLOCK, "limit of 1000000000 cells"),
        ("row 100000001 0", LIGHTS, "from 1 to 100000000"),
        ("rows 501 $(row 500 1)", "lights-out --torus", "limit of 250000 cells"),
        ("rows 501 $(row 500 1)", "lights-out --states 3", "limit of 250000 cells"),
        ("rows 501 _$(row 499 1)", LIGHTS, "limit of 250000 cells"),
        ("echo [$(row 10001 .)] '(0)'", LIGHTS, "limit of 10000 lights"),
        ("echo [.] $(row 10001 '(0) ')", LIGHTS, "limit of 10000 buttons"),
        ("echo 101x100:0,0", LIGHTS, "limit is 10000"),
        ("echo 1", "lights-out --pattern 11111111111", "at most 9"),
        ("echo 1", "lights-out --states 257", "2 to 256"),
        ("row 50001 B", "face-the-right-way --method textbook", "at most 50000 cows"),
    ] {
        refuses(1000, input, command, limit);
    }
}

#[test]
fn a_declared_size_reserves_nothing() {
    for (size, problem) in [
        ("100000 100000", TILES),
        ("100000 100000", WOOD),
        ("100000000 5", "boxes-and-candies --json"),
        ("100000000", COWS),
        ("1000000000", BLOCK),
    ] {
        refuses(40, &format!("echo {size}"), problem, "the end of the input");
    }
}

#[test]
fn a_million_stray_letters_get_a_short_message() {
    for (problem, verb) in iproduct!(PROBLEMS.iter(), ["", "explain"]) {
        refuses(40, "row 1000000 z", &format!("{} {verb}", problem.name), "line 1, column 1");
    }
}

#[test]
fn input_that_does_not_fit_in_memory_gets_a_message() {
    let wide = "echo 10000 30000; rows 10000 $(row 30000 1)";
    for (input, command) in [
        ("echo 9000000 5; rows 9000000 7", "boxes-and-candies --json"),
        ("echo 9000000 5; rows 9000000 7", "boxes-and-candies explain"),
        ("echo 100000000; rows 100000 $(row 1000 B)", "face-the-right-way --method fast"),
        (wide, TILES),
        (wide, WOOD),
        (wide, LIGHTS),
        ("rows 499 $(row 500 1)", "lights-out --states 7 --torus --pattern square --any"),
        ("echo 'b$'$(row 9998 .); rows 9000 $(row 10000 .)", BLOCK),
    ] {
        refuses(30, input, command, "not enough memory");
    }
}

#[test]
fn a_batch_takes_little_memory_a_board() {
    let line = format!("{MAKERS}; rows 100000 010/111/010 | (ulimit -v 60000; lights-out --batch)");
    assert_eq!(Desk::new().bash(&line).text(), "1 000/010/000\n".repeat(100_000));
}
