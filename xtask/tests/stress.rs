//! `stress` catches and shrinks the mistakes that people make, and ends whatever the tested program does.

use pretty_assertions::assert_eq;
use xtask::run::{self, Ran};

use crate::common::*;

fn stress(desk: &Desk, problem: &str, options: &str, mistake: &str) -> Ran {
    let mut command = desk.command(problem, "");
    command.arg("stress").args(options.split_whitespace()).arg("--").arg(&*SOLUTIONS);
    run::within(HANG, command.args([problem, mistake])).unwrap()
}

/// Each mistake is caught, with a legal input of at most `most` boxes, cows or cells.
fn catches(problem: &str, most: usize) {
    for mistake in mistakes(problem).iter().filter(|mistake| !mistake.starts_with("slow")) {
        let desk = Desk::new();
        expect(&stress(&desk, problem, "--save .", mistake), 1, "Wrong answer");
        expect(&desk.run(problem, "validate stress-1.in", ""), 0, "valid");
        expect(&desk.run(problem, "check stress-1.in stress-1.out", ""), 0, "accepted");
        let input = desk.read("stress-1.in");
        let cells = match input.split_once('\n').unwrap().1 {
            rows if problem == BLOCK => rows.replace('\n', "").len(),
            values => values.split_whitespace().count(),
        };
        assert!(cells <= most, "{mistake} was shrunk only to\n{input}");
    }
    expect(&stress(&Desk::new(), problem, "", "none"), 0, "Passed 1000 cases");
}

#[test]
fn boxes() {
    catches(BOXES, 4);
}

#[test]
fn cows() {
    catches(COWS, 8);
}

#[test]
fn wood() {
    catches(WOOD, 16);
}

#[test]
fn tiles() {
    catches(TILES, 16);
}

#[test]
fn block() {
    catches(BLOCK, 16);
}

#[test]
fn options_hold_for_the_cases() {
    let desk = Desk::new();
    desk.write("goal", "1_0\n011\n");
    for (problem, options) in [
        (LIGHTS, ""),
        (LIGHTS, "--states 4 --goal uniform"),
        (LIGHTS, "--torus --pattern x --symbols ab"),
        (LIGHTS, "--symbols 12"),
        (LIGHTS, "--batch --goal-board goal"),
        (COWS, "--k 3"),
        (TILES, "--with-count"),
    ] {
        let args = format!("{options} stress --cases 100 -- {problem} {options}");
        expect(&desk.run(problem, &args, ""), 0, "Passed");
    }
    expect(&desk.run(LIGHTS, "stress -- lights-out --any", ""), 1, "valid, but");
    expect(&desk.run(LIGHTS, "--torus stress -- lights-out", ""), 1, "Wrong answer");
}

#[test]
fn a_seed_reports_one_case_on_any_number_of_threads_and_saving_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("stress-1.out", "mine");
    for options in ["--seed 5 --save .", "--seed 5 --save . --threads 1"] {
        expect(&stress(&desk, TILES, options, "first-plan-found"), 1, "To repeat this run");
    }
    assert_eq!(desk.read("stress-2.in"), desk.read("stress-3.in"));
    assert_eq!(desk.read("stress-1.out"), "mine");
    expect(&stress(&desk, TILES, "--save stress-1.out", "first-plan-found"), 4, "cannot write");
}

#[test]
fn no_program_can_hang_it_or_outlive_it() {
    let desk = Desk::new();
    let child = "sleep 600 & echo $! >> pids";
    for (options, script, status, piece) in [
        ("--cases 20", "echo 0".into(), 1, "Wrong answer"),
        ("", "yes".into(), 1, "Endless output"),
        ("", "echo oops >&2; exit 7".into(), 1, "    oops"),
        ("", "kill -SEGV $$".into(), 1, "Crash: signal: 11"),
        ("", r#"printf "\033[2J""#.into(), 1, r"\u{1b}[2J"),
        ("--timeout 0.3", "yes >&2".into(), 1, "Time-out"),
        ("--timeout 0.3", format!("{child}; wait"), 1, "Time-out"),
        ("--timeout 0.3", "exec >&- 2>&-; sleep 600".into(), 1, "Time-out"),
        ("--cases 12", format!("{child}; {BOXES}"), 0, "Passed"),
        // Ctrl-C.
        ("", format!("{child}; kill -INT $HANTEN; wait"), 130, ""),
    ] {
        let ran =
            desk.bash(&format!("HANTEN=$$ exec {BOXES} stress {options} -- sh -c '{script}'"));
        expect(&ran, status, piece);
        assert!(ran.stdout.len() < 20_000);
    }
    assert_eq!(desk.survivors(), [""; 0]);
    expect(&desk.run(BOXES, "stress -- ./missing", ""), 2, "cannot run `./missing`");
}

#[test]
fn the_advice_is_true() {
    let desk = Desk::new();
    desk.write("ft", "#!/bin/sh\necho 0\n").write("mine.py", "print(0)\n");
    for (line, status, piece) in [
        ("chmod +x ft; fliptile stress -- ft", 2, "write ./ft"),
        ("fliptile judge -- ft", 2, "write ./ft"),
        ("fliptile stress -- mine.py", 2, "leave out the `--`"),
        ("fliptile stress ./ft", 2, "put `--` before it"),
        ("TMPDIR=missing fliptile stress -- fliptile", 2, "set TMPDIR"),
        ("TMPDIR=missing fliptile judge mine.py", 2, "set TMPDIR"),
        ("fliptile stress --cases 9 -- fliptile", 0, "The slowest took"),
        ("fliptile stress --case none -- fliptile", 2, "has no case"),
        ("fliptile stress -- seq 99 | grep 'more lines$'", 0, "47 more lines"),
    ] {
        expect(&desk.bash(line), status, piece);
    }
}

#[test]
fn the_command_to_repeat_a_run_repeats_it() {
    let desk = Desk::new();
    desk.write("हिंदी.awk", "END { print 0 }");
    for command in ["awk -f हिंदी.awk", "sh -c $'true\\necho 0' $'\\xff'"] {
        let report = desk.bash(&format!("{BOXES} stress --cases 20 -- {command}")).text();
        assert!(report.starts_with("Wrong answer"), "{report}");
        assert_eq!(desk.bash(report.lines().last().unwrap()).text(), report);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nohup_protects_it() {
    let desk = Desk::new();
    let stress = format!("{BOXES} stress --cases 3 -- sh -c 'kill -HUP $HANTEN; {BOXES}'");
    expect(&desk.bash(&format!("HANTEN=$$ exec nohup {stress}")), 0, "Passed 3 cases");
    expect(&desk.bash(&format!("HANTEN=$$ exec env --default-signal=HUP {stress}")), 130, "");
}

#[test]
fn a_wrong_answer_comes_with_a_command_that_explains_it() {
    let desk = Desk::new();
    // This stands in for the binary, and prints its arguments with the text of each file.
    let show =
        r#"lights-out() { for word; do [ -r "$word" ] && cat -- "$word" || echo "$word"; done; }"#;
    desk.write("mine", "lights-out --symbols ab");
    for save in ["", "--save \"it's here\"", "--save=-x"] {
        let report =
            desk.bash(&format!("{LIGHTS} --torus stress --symbols ab {save} -- sh mine")).text();
        let section = |title: &str| {
            let text = report.split_once(title).unwrap().1.split("\n\n").next().unwrap();
            text.lines().skip(1).map(|line| format!("{}\n", line.trim())).collect::<String>()
        };
        let command = section("To see your output beside ours:");
        let words = desk.bash(&format!("{show}; {command}")).text();
        let (options, files) = words.split_once("explain\n").unwrap();
        assert!(options.contains("--torus\n") && options.contains("--symbols\nab\n"), "{report}");
        assert_eq!(files, format!("{}--output\n{}", section("Input:"), section("Your output:")));
    }
    let crash = desk.run(BOXES, "stress --save crash -- false", "");
    assert!(!crash.text().contains("explain") && !desk.path("crash/yours").exists());
}
