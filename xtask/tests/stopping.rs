//! Searches that end early: by a signal, by a limit, or because the verdict is known.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pretty_assertions::assert_eq;
use serde_json::Value;
use xtask::run::Ran;

use crate::common::*;

const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

/// Far longer than `HANG`, so that a search that does not stop fails its test.
const NO_LIMIT: &str = "--time-limit 100000 --threads 1";

/// A program that runs until a test signals it. It writes to the files `out` and `err`.
struct Running<'a> {
    desk: &'a Desk,
    child: Child,
}

impl<'a> Running<'a> {
    fn start(desk: &'a Desk, problem: &str, args: &str) -> Self {
        Self::spawn(desk, &mut Self::command(desk, problem, args))
    }

    fn command(desk: &Desk, problem: &str, args: &str) -> Command {
        let mut command = desk.command(problem, "");
        command.args(NO_LIMIT.split(' ')).args(args.split(' '));
        command.stdout(File::create(desk.path("out")).unwrap());
        command.stderr(File::create(desk.path("err")).unwrap());
        command
    }

    fn spawn(desk: &'a Desk, command: &mut Command) -> Self {
        Self { desk, child: command.spawn().unwrap() }
    }

    /// Waits until the program catches SIGTERM, which it does once it has something to lose.
    fn wait_for_handler(&self) {
        wait_until(|| {
            let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
            u64::from_str_radix(mask, 16).unwrap() >> (SIGTERM - 1) & 1 == 1
        });
    }

    fn signal(&self, signal: i32) {
        expect(&self.desk.bash(&format!("kill -{signal} {}", self.child.id())), 0, "");
    }

    fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    fn finish(mut self) -> Ran {
        wait_until(|| self.has_ended());
        let status = self.child.wait().unwrap();
        Ran { status, stdout: self.desk.read("out").into(), stderr: self.desk.read("err") }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        // Both fail only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < HANG, "still waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A folder in which `in` is a board whose minimum no search proves. For `fliptile` its nullity
/// is 128.
fn desk_with_hard_board(problem: &str, options: &str) -> Desk {
    let desk = Desk::new();
    let input = desk.run(problem, &format!("gen --kind planted --size 159 {options}"), "");
    desk.write("in", input.stdout);
    desk
}

fn json(ran: &Ran) -> Value {
    serde_json::from_slice(&ran.stdout).unwrap()
}

#[test]
fn a_signal_gives_the_best_plan_so_far() {
    for (problem, signal) in [(TILES, SIGINT), (TILES, SIGTERM), (LIGHTS, SIGTERM), (WOOD, SIGINT)]
    {
        let desk = desk_with_hard_board(problem, "");
        let running = Running::start(&desk, problem, "in");
        running.wait_for_handler();
        running.signal(signal);
        expect(&running.finish(), 3, "the search was interrupted");
        expect(&desk.run(problem, "check --any in out", ""), 0, "accepted");
    }
}

#[test]
fn the_two_signals_of_timeout_count_as_one() {
    let desk = desk_with_hard_board(TILES, "");
    // `timeout` passes on a signal as it sends its own: to its child, and then to its group.
    let script = format!(
        "timeout 100000 sh -c 'echo $$ > pid; exec {TILES} {NO_LIMIT} in --json' &
        until grep -qs '^SigCgt.*[4567cdef]...$' /proc/$(cat pid 2> /dev/null)/status; do sleep 0.01; done
        kill $!; wait $!"
    );
    let ran = desk.bash(&script);
    expect(&ran, 3, "the search was interrupted");
    assert_eq!(json(&ran)["stop"], "cancelled");
}

#[test]
fn a_second_signal_ends_the_program() {
    // The plan is larger than a pipe holds, and nobody reads it.
    let desk = Desk::new();
    desk.write("in", desk.run(WOOD, "gen --kind planted --size 999", "").stdout);
    let mut command = Running::command(&desk, WOOD, "in");
    let mut running = Running::spawn(&desk, command.stdout(Stdio::piped()));
    running.wait_for_handler();
    wait_until(|| {
        running.signal(SIGINT);
        running.has_ended()
    });
    assert_eq!(running.finish().status.signal(), Some(SIGINT));
}

#[test]
fn a_signal_before_any_plan_has_its_usual_effect() {
    let desk = Desk::new();
    let mut command = Running::command(&desk, TILES, "-");
    let running = Running::spawn(&desk, command.stdin(Stdio::piped()));
    running.signal(SIGTERM);
    let ran = running.finish();
    assert_eq!((ran.status.signal(), ran.text()), (Some(SIGTERM), String::new()));
}

#[test]
fn an_interrupted_batch_gives_the_other_puzzles_their_first_plans() {
    let desk = desk_with_hard_board(LIGHTS, "--batch");
    desk.write("in", format!("010/111/010\n{}010/111/010\n", desk.read("in").repeat(3)));
    let running = Running::start(&desk, LIGHTS, "--batch in");
    running.wait_for_handler();
    running.signal(SIGINT);
    expect(&running.finish(), 3, "the search was interrupted");
    expect(&desk.run(LIGHTS, "--batch check --any in out", ""), 0, "accepted");
}

#[test]
fn a_batch_that_is_interrupted_in_an_elimination_keeps_its_finished_lines() {
    let desk = Desk::new();
    let rules = "--batch --any --torus --states 10";
    let large = desk.run(LIGHTS, &format!("{rules} gen --kind random --size 500"), "").text();
    let interrupt = |input: String| {
        desk.write("in", input);
        let running = Running::start(&desk, LIGHTS, &format!("{rules} in"));
        running.wait_for_handler();
        running.signal(SIGTERM);
        running.finish()
    };
    let ran = interrupt(format!("9\n{large}9\n"));
    expect(&ran, 3, "the last 2 puzzles");
    assert_eq!(ran.text(), "1 1\n");

    let ran = interrupt(large);
    expect(&ran, 128 + SIGTERM, "");
    assert_eq!(ran.text(), "");
}

#[test]
fn stress_can_be_interrupted_and_calls_no_unproven_plan_right() {
    let desk = Desk::new();
    let args = "--shape 159x159 stress --cases 1 --timeout 0 --save . -- sleep 600";
    let running = Running::start(&desk, LIGHTS, args);
    wait_until(|| desk.read("out").contains("Your output"));
    running.signal(SIGINT);
    let ran = running.finish();
    expect(&ran, 1, "not proven the fewest: the search was interrupted");
    assert!(!ran.text().contains("A right output"));
    assert!(desk.path("stress-1.in").exists() && !desk.path("stress-1.out").exists());
}

#[test]
fn check_rejects_a_plan_once_it_has_beaten_it() {
    for problem in [TILES, LIGHTS, WOOD] {
        let desk = desk_with_hard_board(problem, "");
        desk.write("out", desk.run(problem, "in --any", "").stdout);
        expect(&desk.run(problem, &format!("check in out {NO_LIMIT}"), ""), 1, "valid, but");
    }
}

#[test]
fn a_count_that_meets_its_bound_is_called_proven() {
    let desk = Desk::new();
    // One summon is needed, and on a single row each summon does the same.
    let ties = "Only the choice among ties is not";
    desk.write("wood", "1 3\n0 0 0\n")
        .write("tiles", "1 5\n1 1 0 0 0\n")
        .write("plan", "1 0 0 0 0");
    let equal_buttons = format!("[1]{}", " (0)".repeat(200));
    for (problem, args, input) in [
        (WOOD, "wood", ""),
        (WOOD, "explain wood", ""),
        (TILES, "check tiles plan", ""),
        (LIGHTS, "--batch", &equal_buttons),
    ] {
        let ran = desk.run(problem, &format!("{args} --time-limit 0"), input);
        expect(&ran, 3, ties);
        let text = ran.transcript().to_lowercase();
        assert!(!text.contains("not proven the fewest") && !text.contains("<="), "{text}");
    }
}

#[test]
fn json_gives_the_lower_bound_and_why_the_search_stopped() {
    let desk = Desk::new();
    assert_eq!(
        desk.run(TILES, "--json", "1 1\n1").text(),
        r#"{"solvable":true,"nullity":0,"count":1,"optimal":true,"presses":["1"],"lower_bound":1}"#
            .to_owned()
            + "\n"
    );
    desk.write("in", desk.run(WOOD, "gen --kind planted --size 21", "").stdout);
    let fewest = json(&desk.run(WOOD, "in --json --memory-limit 1", ""));
    assert_eq!((&fewest["lower_bound"], &fewest["stop"]), (&fewest["count"], &Value::Null));
    for (option, status, stop) in [
        ("--any", 0, "not_sought"),
        ("--time-limit 0", 3, "time_limit"),
        ("--memory-limit 0", 3, "memory"),
    ] {
        let ran = desk.run(WOOD, &format!("in --json {option}"), "");
        expect(&ran, status, "");
        assert_eq!(json(&ran)["stop"], stop);
        assert!(json(&ran)["lower_bound"].as_u64().unwrap() < fewest["count"].as_u64().unwrap());
    }
}
