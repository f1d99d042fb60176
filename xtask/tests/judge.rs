//! `judge`: its verdicts, its measurements and its advice.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::common::*;

/// These leave just the few cases of `all-trees`.
const FEW: &str = "--without random,planted,few-summons,few-gaps,no-trees";

/// An awk program that holds a string of 2ⁿ bytes for some time.
fn holding(doublings: u32, seconds: f32) -> String {
    format!(
        "awk 'BEGIN {{ s = \"x\"; while (n++ < {doublings}) s = s s; system(\"sleep {seconds}\") }}'"
    )
}

#[test]
fn each_solver_is_accepted_and_the_limits_are_the_judges() {
    let desk = Desk::new();
    for (problem, seconds, megabytes) in [
        (BOXES, 2.0, 256),
        (COWS, 2.0, 64),
        (TILES, 2.0, 64),
        (WOOD, 3.0, 128),
        (BLOCK, 2.0, 256),
        (LIGHTS, 2.0, 256),
    ] {
        let limits = desk.json(&format!("{problem} judge --json -- true"))["limits"].take();
        assert_eq!(limits, json!({ "seconds": seconds, "megabytes": megabytes }));
        expect(
            &desk.run(problem, &format!("judge --timeout 60 -- {problem}"), ""),
            0,
            "Accepted: passed",
        );
    }
}

#[test]
fn each_fault_gets_its_verdict() {
    let desk = Desk::new();
    desk.write("hog", holding(26, 600.0));
    for (options, command, verdict) in [
        ("", "sh -c 'echo oops >&2; exit 3'".into(), "runtime_error"),
        ("", "echo hello".into(), "unreadable_output"),
        ("", "yes".into(), "output_limit_exceeded"),
        ("--timeout 0.1", "sleep 600".into(), "time_limit_exceeded"),
        ("--timeout 60 --memory 20", holding(25, 0.0), "memory_limit_exceeded"),
        // It would never end, and the memory is a child's.
        ("--timeout 60 --memory 20", "sh -c 'sh hog & wait'".into(), "memory_limit_exceeded"),
    ] {
        let table =
            desk.json(&format!("{WOOD} judge --json {FEW} {options} -- {command}; test $? = 1"));
        assert_eq!(
            (&table["verdict"], &table["passed"]),
            (&json!(verdict), &json!(0)),
            "{command}"
        );
        assert!(table["growth"].is_null());
        let cases = table["cases"].as_array().unwrap();
        assert!(cases.iter().all(|case| case["verdict"] == verdict && case["seconds"].is_number()));
    }
    expect(
        &desk.bash(&format!("{BOXES} stress --memory 20 --timeout 60 -- sh hog")),
        1,
        "Too much memory",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_leaves_the_group_is_still_measured_and_killed() {
    let desk = Desk::new();
    desk.write("hog", format!("echo $$ >> pids; exec {}", holding(26, 600.0)));
    desk.write("idle", "echo $$ >> pids; exec sleep 600");
    for (line, verdict) in [
        (format!("judge {FEW} --timeout 0.3 -- timeout 600 sh idle"), "Time limit exceeded"),
        ("stress --timeout 0.3 -- sh -c 'timeout 600 sh idle; :'".into(), "Time-out"),
        (
            format!("judge {FEW} --timeout 60 --memory 20 -- sh -c '(setsid sh hog &); sleep 600'"),
            "Memory limit exceeded",
        ),
    ] {
        expect(&desk.bash(&format!("{WOOD} {line}")), 1, verdict);
    }
    let alive = desk.bash("ps -o stat= -p $(paste -sd, pids) | grep -vc Z");
    assert_eq!(alive.text(), "0\n");
}

#[test]
fn a_crash_shows_both_ends_of_standard_error_and_the_stack_is_the_judges() {
    let desk = Desk::new();
    desk.write("crash", "(printf 'cause\\there\\n'; seq 9999; ulimit -s) >&2; exit 1");
    for verb in [format!("judge {FEW}"), "stress".into()] {
        let ran = desk.bash(&format!("ulimit -Ss 8192; {WOOD} {verb} -- sh crash"));
        for piece in ["    cause    here\n    1\n", "    ...\n", "    9999\n    131072\n"] {
            expect(&ran, 1, piece);
        }
    }
}

#[test]
fn a_command_that_is_given_wrongly_gets_advice() {
    let desk = Desk::new();
    desk.write("script", "#!/bin/sh\r\n");
    expect(&desk.run(BOXES, "judge python3 mine.py", ""), 2, "`--` and then a command");
    expect(&desk.run(BOXES, "judge -- ./script", ""), 2, "chmod +x");
    expect(&desk.bash(&format!("chmod +x script; {BOXES} judge -- ./script")), 2, "CRLF");
}

#[test]
fn the_memory_is_that_of_the_program_alone() {
    let desk = Desk::new();
    // The judge itself holds more than 12 MB of cases here.
    let small = desk.json(&format!("{WOOD} judge --json --memory 12 -- true"));
    assert!(
        small["cases"]
            .as_array()
            .unwrap()
            .iter()
            .all(|case| case["verdict"] == "unreadable_output")
    );
    let large =
        desk.json(&format!("{WOOD} judge --json {FEW} --timeout 60 -- {}", holding(24, 0.0)));
    assert!(large["cases"][0]["megabytes"].as_f64().unwrap() >= 16.0);
}

#[test]
fn a_wrong_answer_comes_with_a_command_that_shrinks_it() {
    let desk = Desk::new();
    let solution = format!("{} {BOXES} 32-bit-total", SOLUTIONS.display());
    let judged = desk.bash(&format!("{BOXES} judge --without random --timeout 60 -- {solution}"));
    expect(&judged, 1, "Wrong answer: this is the right total cut to 32 bits");
    let text = judged.text();
    let command = text.lines().last().unwrap();
    expect(&desk.bash(&format!("{command} | grep -A1 Input")), 0, "    3");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_progress_and_only_the_failures_and_a_pipe_gets_every_row() {
    let desk = Desk::new();
    desk.write("mine", format!("cat > in; grep -qx '2 2' in && exit 1; {WOOD} in"));
    let line = format!("{WOOD} judge {FEW} --timeout 60 -- sh mine");
    let rows = |text: &str, verdict: &str| text.matches(&format!("  {verdict}  ")).count();
    let piped = desk.bash(&line).text();
    let cases = piped.lines().take_while(|line| !line.is_empty()).count();
    assert_eq!((rows(&piped, "Accepted"), rows(&piped, "Runtime error")), (cases - 1, 1));

    let on_terminal = desk.bash(&format!("TERM=xterm script -qec '{line}' /dev/null"));
    expect(&on_terminal, 1, &format!("Runtime error: passed {} of {cases} cases", cases - 1));
    let screen = on_terminal.text();
    assert_eq!((rows(&screen, "Accepted"), rows(&screen, "Runtime error")), (0, 1));
    assert!(screen.contains('░'), "{screen}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_orphan_in_its_own_group_is_ended_by_both_verbs() {
    let desk = Desk::new();
    desk.write("idle", "echo $$ >> pids; touch $1; exec sleep 25");
    let orphan = "(timeout 25 sh idle ready$$ &); until [ -e ready$$ ]; do sleep 0.01; done";
    for verb in [format!("judge --csv {FEW}"), "stress --case 01-random-smallest-2x2".into()] {
        for (timeout, ending, status) in [
            (1, "sleep 10", 1),
            (60, WOOD, 0),
            (60, "kill -TERM $HANTEN; sleep 10", 130),
            // A common way for a script to end its children. Its group is not that of this test.
            (60, "kill 0", 1),
        ] {
            desk.write("mine", format!("{orphan}; {ending}"));
            let line = format!("HANTEN=$$ exec {WOOD} {verb} --timeout {timeout} -- sh mine");
            expect(&desk.bash(&line), status, "");
            assert_eq!(desk.survivors(), [""; 0], "{verb}: {ending}");
        }
    }
}
