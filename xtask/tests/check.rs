//! `check`: its verdicts, its reasons and its protocols.

use xtask::verify::cases::cases;
use xtask::workspace::root;

use crate::common::*;

/// Each row is an input, an output, the status, and a piece of the message.
#[track_caller]
fn verdicts(problem: &str, options: &str, rows: &[(&str, &str, i32, &str)]) {
    let desk = Desk::new();
    for (input, output, status, piece) in rows {
        desk.write("in", input).write("out", output);
        expect(&desk.run(problem, &format!("check in out {options}"), ""), *status, piece);
    }
}

#[test]
fn every_expected_output_is_accepted_however_it_is_saved() {
    let desk = Desk::new();
    for problem in PROBLEMS.iter() {
        let cases = cases(&root().join("testdata").join(&problem.name)).unwrap();
        for case in cases.iter().filter(|case| !case.refused) {
            let answer = case.input.with_extension("out");
            let saved = std::fs::read_to_string(&answer).unwrap().replace('\n', "  \r\n");
            let output = desk.write("out", format!("\u{feff}{saved}\r\n")).path("out");
            let args = ["check", "-", output.to_str().unwrap(), answer.to_str().unwrap()];
            expect(&case.run(problem, &args, HANG).unwrap(), 0, "accepted");
        }
    }
}

#[test]
fn boxes() {
    let full = "5 0\n1000000000 1000000000 1000000000 1000000000 1000000000";
    verdicts(
        BOXES,
        "",
        &[
            (full, "705032704", 1, "the right total cut to 32 bits"),
            ("3 0\n1000000000 1000000000 1000000000", "-1294967296", 1, "cut to 32 bits"),
            (full, "705032705", 1, "too few"),
            ("3 3\n2 2 2", "2", 1, "eating 2 is too many: 1 will do"),
            ("3 3\n2 2 2", "0", 1, "too few: some pair stays above x"),
            ("2 3\n3 2", "0", 1, "too few: some pair stays above x"),
            ("2 3\n5 0", "0", 1, "the first box alone is above x"),
            ("1 3\n5", "0", 0, "accepted"),
            ("1 3\n5", "-1", 1, "-1 is negative, but the answer is 0"),
            ("3 3\n2 2 2", "-4294967295", 1, "is negative"),
            ("3 3\n2 2 2", "", 2, "found the end of the input"),
            ("3 3\n2 2 2", "1 1", 2, "expected the end of the output"),
            ("3 3\n2 2 2", "1.0", 2, "`1.0`"),
            ("3 3\n2 2 2", "01", 2, "`01`"),
            ("3 3\n2 2 2", &"9".repeat(60), 2, "line 1, column 1"),
            ("3 3\n2 2", "1", 3, "count 3 of 3"),
        ],
    );
}

#[test]
fn cows() {
    verdicts(
        COWS,
        "",
        &[
            ("BBFBB", "2 2", 0, "accepted"),
            ("BBFBB", "3 2", 1, "M is right, but K = 2 reaches it too"),
            ("BBFBB", "1 4", 1, "K = 1 does take 4 turns, but K = 2 takes only 2"),
            ("BBFBB", "2 3", 1, "K = 2 takes 2 turns, not 3"),
            ("BBFBB", "5 1", 1, "K = 5 can't work: cow 3 is left backward"),
            ("BBFBB", "6 1", 1, "it must be from 1 to 5"),
            ("BBFBB", "0 1", 1, "it must be from 1 to 5"),
            ("BFB", "2 1", 1, "swapped: print K, then M"),
            ("BFB", "1", 2, "the number of turns M"),
        ],
    );
    verdicts(
        COWS,
        "--k 2",
        &[
            ("BFB", "2", 0, "accepted"),
            ("BFB", "IMPOSSIBLE", 1, "takes 2 turns, not IMPOSSIBLE"),
            ("BFF", "IMPOSSIBLE", 0, "accepted"),
            ("BFF", "2", 1, "can't work"),
        ],
    );
}

#[test]
fn tiles() {
    let tie = "1 5\n1 0 0 0 1";
    let pair = "1 2\n1 0";
    verdicts(
        TILES,
        "",
        &[
            (tie, "1 0 1 1 0", 1, "fewest, but not the least in reading order"),
            (tie, "0 0 0 0 0", 1, "after these flips, row 1, column 1 is still black"),
            (tie, "1 0 0 0 0", 1, "row 1, column 2 is now black"),
            (tie, "IMPOSSIBLE", 1, "there is a plan of 3 flips"),
            (tie, "0 1 1 0", 2, "row 1, column 5"),
            (tie, "01101", 2, "`01101`"),
            (tie, "0 1 2 0 1", 1, "row 1, column 3 holds 2"),
            (tie, "0 1 9 0 1", 1, "row 1, column 3 holds 9"),
            (tie, "0 1 10 1", 2, "put a space between the values"),
            ("1 5\n0 0 0 0 0", "1 1 0 1 1", 1, "valid, but 4 flips where 0 suffice"),
            ("2 3\n1 1 1\n0 1 0", "0 0\n1 0\n0 0", 1, "works with rows and columns swapped"),
            ("2 3\n1 1 1\n0 1 0", "0 0 0\n0 1 0", 1, "row 1, column 1 is still black"),
            (pair, "1 0", 1, "no plan works"),
            (pair, "IMPOSSIBLE!", 2, "`IMPOSSIBLE!`"),
            (pair, "impossible", 2, "`impossible`"),
        ],
    );
    verdicts(
        TILES,
        "--with-count",
        &[
            (tie, "2\n0 1 1 0 1", 1, "the count says 2, but the plan has 3"),
            ("2 2\n1 1\n1 0", "2\n1 0\n0 0", 1, "but the plan has 1 flip\n"),
        ],
    );
    verdicts(TILES, "--any", &[(tie, "1 0 1 1 0", 0, "accepted"), (tie, "1 0 1 1 1", 1, "black")]);
}

#[test]
fn wood() {
    verdicts(
        WOOD,
        "",
        &[
            ("2 2\n0 0\n0 1", "0 1\n0 0", 1, "row 2, column 1 has no tree"),
            ("1 3\n0 0 0", "1 0 0", 0, "accepted"),
            ("1 3\n0 0 0", "0 1 0", 0, "accepted"),
            ("1 3\n0 0 0", "1 1 1", 1, "valid, but 3 summons where 1 suffices"),
        ],
    );
}

#[test]
fn block() {
    let board = "b..$\n....\nHHHH\nHHHH";
    verdicts(
        BLOCK,
        "",
        &[
            (board, "1", 1, "1 hole won't do: it takes 2"),
            (board, "3", 1, "2 holes will do, not 3: dig at row 1, column 2; row 1, column 3"),
            (board, "-1", 1, "2 holes will do"),
            ("bb.$", "1", 1, "can't be blocked: the start at row 1, column 1"),
            ("bHH$", "1", 1, "out of reach already"),
        ],
    );
}

#[test]
fn lights() {
    verdicts(
        LIGHTS,
        "",
        &[
            ("#...#", "3\n01101", 0, "accepted"),
            ("#...#", "3\n10110", 0, "accepted"),
            ("#...#", "2\n10110", 1, "wrong answer: the count says 2"),
            ("#...#", "3\n10110\n1", 2, "out, line 3, column 1: expected the end of the output"),
            ("##", "1\n1_", 2, "a digit for row 1, column 2"),
            ("#...#", "2\n10100", 1, "row 1, column 3 is on"),
            ("#...#", "3\n1011", 2, "a digit for row 1, column 5"),
            ("#...#", "3\n101100", 2, "the end of row 1"),
            ("#...#", "4\n20110", 1, "pressed 2 times or more"),
            ("#_#", "2\n101", 2, "`_` for row 1, column 2"),
            ("[#.] (0) (0,1) (1)", "2\n011", 1, "valid, but 2 presses where 1 suffices"),
            ("[#.] (0) (0,1) (1)", "1\n010", 1, "light 1 (counted from 0) is on"),
        ],
    );
    verdicts(LIGHTS, "--states 3", &[("11", "1\n10", 1, "is in state 2, not 0")]);
    verdicts(LIGHTS, "--goal uniform", &[("##.", "0\n000", 1, "the first cell is in state 1")]);
    verdicts(
        LIGHTS,
        "--batch",
        &[
            ("#/#\n#.", "1 1/0\n1 10", 1, "puzzle 2: after these presses"),
            ("#/#", "1 1/0/", 2, "the end of row 2"),
        ],
    );
}

#[test]
fn without_a_proof_only_a_plan_that_meets_the_bound_is_accepted() {
    verdicts(
        LIGHTS,
        "--time-limit 0",
        &[("##...", "1\n10000", 0, "accepted"), ("..#..", "2\n11000", 3, "not proven")],
    );
    // The bound says nothing of which plan is least in reading order.
    verdicts(TILES, "--time-limit 0", &[("1 5\n1 1 0 0 0", "1 0 0 0 0", 3, "not proven")]);
}

#[test]
fn an_error_that_is_not_about_the_output_is_status_3() {
    let desk = Desk::new();
    desk.write("in", "3 3\n2 2 2\n").write("right", "1\n").write("wrong", "2\n").write("empty", "");
    for (args, piece) in [
        ("check in right wrong", "is itself wrong"),
        ("check in wrong wrong", "is itself wrong"),
        ("check in right empty", "is itself wrong"),
        ("check in missing", "cannot read missing"),
        ("check in", "Usage"),
        ("check - -", "only one"),
    ] {
        expect(&desk.run(BOXES, args, ""), 3, piece);
    }

    desk.write("in", desk.run(TILES, "gen --size 159", "").stdout);
    desk.write("out", desk.run(TILES, "in --time-limit 1", "").stdout);
    expect(&desk.run(TILES, "check in out --time-limit 0", ""), 3, "not proven");
}

#[test]
fn kattis_gets_its_statuses_and_its_message() {
    let desk = Desk::new();
    desk.write("in", "3 3\n2 2 2\n").write("ans", "1\n");
    for (output, status, message) in
        [("1", 42, "accepted"), ("2", 43, "too many"), ("", 43, "unreadable")]
    {
        expect(&desk.run(BOXES, "check --kattis in ans ./", output), status, "");
        assert!(desk.read("judgemessage.txt").contains(message));
    }
    expect(&desk.run(BOXES, "check --kattis in ans missing/", "1"), 3, "cannot write");
}
