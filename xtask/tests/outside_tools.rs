//! The arguments and the verdicts that testlib and Kattis expect.

use pretty_assertions::assert_eq;

use crate::common::*;

#[test]
fn what_testlib_rejects_is_rejected() {
    let desk = Desk::new();
    desk.write("boxes", "2 5\n1 1\n").write("tiles", "1 2\n0 0\n").write("lights", "10\n10\n");
    for (problem, args, output, status) in [
        (BOXES, "check boxes -", "\u{feff}0\r\n", 0),
        (BOXES, "check boxes -", "-0", 2),
        (BOXES, "check boxes -", "０", 2),
        (BOXES, "check boxes -", "0\u{a0}", 2),
        (TILES, "check tiles -", "0\u{3000}0", 2),
        (TILES, "check tiles -", "0 -0", 2),
        (LIGHTS, "check --batch lights -", "IMPOSSIBLE\r\nIMPOSSIBLE", 0),
        (LIGHTS, "check --batch lights -", "IMPOSSIBLEIMPOSSIBLE", 2),
    ] {
        expect(&desk.run(problem, args, output), status, "");
    }
}

#[test]
fn testlibs_arguments_are_taken() {
    let desk = Desk::new();
    desk.write("in", "2 0\n1 1\n")
        .write("right", "2\n")
        .write("wrong", "1\n")
        .write("odd", "<é>\n");
    for (output, answer, status, outcome) in [
        ("right", "right", 0, "accepted"),
        ("wrong", "right", 1, "wrong-answer"),
        ("odd", "right", 2, "presentation-error"),
        ("right", "wrong", 3, "fail"),
    ] {
        let args = format!("check --testset tests in {output} {answer} report -appes --group 1");
        expect(&desk.run(BOXES, &args, ""), status, "");
        let report = desk.read("report");
        assert!(report.is_ascii());
        let report = roxmltree::Document::parse(&report).unwrap();
        assert_eq!(report.root_element().attribute("outcome"), Some(outcome));
    }
    expect(&desk.run(BOXES, "check in wrong right report", ""), 1, "");
    assert!(desk.read("report").starts_with("wrong answer: eating 1"));
    expect(&desk.run(BOXES, "check in right right report extra", ""), 3, "-appes");
    expect(&desk.run(BOXES, "check in right right --typo", ""), 3, "--help");
    expect(&desk.run(BOXES, "check in wrong right in", ""), 3, "is an input");
    expect(&desk.run(BOXES, "validate --testset tests --group 1 in", ""), 0, "valid");
    let polygon = "validate --testOverviewLogFileName log --testMarkupFileName markup --testCase 1 \
        --testCaseFileName case";
    expect(&desk.run(BOXES, polygon, "2 0\n1 1\n"), 0, "valid");
    assert_eq!(desk.read("log"), "");
    expect(&desk.run(BOXES, "validate in --testOverviewLogFileName in", ""), 2, "is an input");
}

#[test]
fn kattiss_arguments_are_taken() {
    let desk = Desk::new();
    desk.write("in", "2 0\n1 1\n").write("empty", "");
    for (args, input, status) in [
        ("check --kattis in empty . case_sensitive float_tolerance 1e-6", "2", 42),
        ("check --kattis in empty ./ space_change_sensitive", "1", 43),
        ("validate --kattis", "2 0\n1 1\n", 42),
        ("validate --kattis max_n 5", "2 0\n1 1\n", 42),
        ("validate --kattis", "2 0\n1 1", 43),
    ] {
        expect(&desk.run(BOXES, args, input), status, "");
    }
    // Our own options count among the words. On a ring of three, any press flips every light.
    desk.write("ring", "111\n");
    expect(&desk.run(LIGHTS, "check --kattis ring empty . a b --torus", "1 001"), 42, "");
    expect(&desk.run(LIGHTS, "check --kattis ring empty . a b", "1 001"), 43, "");
}

#[test]
fn usage_errors_are_plain() {
    let desk = Desk::new();
    for args in ["--\u{1b}[2J", "gen --size \u{1b}[2J", "a \u{1b}[2J", "--method \u{1b}]0;x\u{7}"] {
        let mut command = desk.command(TILES, "");
        command.args(args.split(' ')).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        let ran = xtask::run::within(HANG, &mut command).unwrap();
        expect(&ran, 2, r"\u{1b}");
        assert!(!["\u{1b}[2J", "\u{1b}]"].iter().any(|code| ran.transcript().contains(code)));
    }
    for args in ["a.in b.in", "a b", "chek a b"] {
        expect(&desk.run(TILES, args, ""), 2, "give one input file");
    }
}

#[test]
fn gen_warns_if_the_size_has_no_board_of_the_kind() {
    let desk = Desk::new();
    for (problem, kind) in [(TILES, "unsolvable"), (LIGHTS, "unsolvable"), (TILES, "ties")] {
        expect(&desk.run(problem, &format!("gen --kind {kind} --size 3"), ""), 0, "warning");
        assert!(desk.run(problem, &format!("gen --kind {kind} --size 4"), "").stderr.is_empty());
    }
}

#[test]
#[cfg(unix)]
fn writing_a_picture_keeps_logs_and_permissions() {
    let desk = Desk::new();
    desk.write("in", "1");
    for (line, status, piece) in [
        (
            "echo kept > log; lights-out explain in --svg /dev/stdout >> log; head -n 2 log",
            0,
            "kept\n<svg",
        ),
        (
            "echo kept > log; lights-out explain in --svg /dev/fd/3 3>> log; head -n 2 log",
            0,
            "kept\n<svg",
        ),
        (
            "echo kept > log; lights-out in > out; lights-out check in out out /dev/stdout >> log; cat log",
            0,
            "kept\n",
        ),
        ("touch own; chmod 600 own; lights-out explain in --svg own; ls -l own", 0, "-rw-------"),
        ("echo kept > fixed; chmod 444 fixed; lights-out explain in --svg fixed", 4, "read-only"),
    ] {
        expect(&desk.bash(line), status, piece);
    }
    assert_eq!(desk.read("fixed"), "kept\n");
}
