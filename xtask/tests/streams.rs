//! Files and streams that can't be read or written.

use itertools::iproduct;
use pretty_assertions::assert_eq;

use crate::common::*;

const WRITERS: [&str; 9] = [
    "in",
    "--json in",
    "explain in",
    "explain in --svg -",
    "validate in",
    "gen",
    "completions zsh",
    "--help",
    "--version",
];

/// A folder in which `in` is a small input of `problem`.
fn desk_for(problem: &str) -> Desk {
    let desk = Desk::new();
    desk.write("in", desk.run(problem, "gen --size 4", "").stdout);
    desk
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_status_4() {
    for (problem, args) in iproduct!(PROBLEMS.iter(), WRITERS) {
        let name = &problem.name;
        let desk = desk_for(name);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = desk.command(name, "").args(args.split(' ')).stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), ran.stderr), (Some(0), vec![]), "{name} {args}");
        expect(&desk.bash(&format!("{name} {args} > /dev/full")), 4, "cannot write the output");
    }
    let desk = Desk::new();
    expect(&desk.run(TILES, "man missing", ""), 4, "cannot write missing/fliptile.1");
    expect(&desk.bash("fliptile missing 2> /dev/full"), 2, "");
}

#[test]
fn what_cannot_be_read_is_named() {
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let desk = desk_for(name);
        for (verb, file) in iproduct!(["", "explain", "validate"], [".", "missing"]) {
            let ran = desk.run(name, &format!("{verb} {file}"), "");
            expect(&ran, 2, &format!("cannot read {file}:"));
            assert_eq!(ran.text(), "");
        }
        for (files, bad) in [(". in", "."), ("in missing", "missing"), ("in .", ".")] {
            let ran = desk.run(name, &format!("check {files}"), "");
            expect(&ran, 3, &format!("cannot read {bad}:"));
        }
    }
}

#[test]
fn a_file_name_need_not_be_text() {
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let desk = desk_for(name);
        let line = format!(
            r"f=$'\xff\e'; cp in $f && {name} $f > $f.out && {name} explain $f --html $f.html &&
            {name} validate $f && {name} check $f $f.out"
        );
        expect(&desk.bash(&line), 0, "accepted");
        expect(&desk.bash(&format!(r"{name} $'\xfe\e'")), 2, "cannot read \u{fffd}\\u{1b}");
    }
}
