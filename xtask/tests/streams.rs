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
    expect(&desk.run(TILES, "man new/pages", ""), 0, "");
    expect(
        &desk.run(TILES, "man new/pages/fliptile.1", ""),
        4,
        "cannot write new/pages/fliptile.1",
    );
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
fn a_large_file_is_read_as_a_pipe_is() {
    let cases = [
        ("boxes-and-candies", "--kind nine-digits --size 500000"),
        ("fliptile", "--kind planted --size 40000x65"),
        ("lights-out", "--kind planted --size 80000x64"),
    ];
    for (name, size) in cases {
        let desk = Desk::new();
        let mut text = desk.run(name, &format!("gen {size}"), "").stdout;
        let solve = if name == "boxes-and-candies" { name.into() } else { format!("{name} --any") };
        for status in [0, 2] {
            desk.write("in", &text).write("titled", [b"title\n", &text[..]].concat());
            let piped = desk.bash(&format!("cat in | {solve}"));
            expect(&piped, status, "");
            let one_thread = desk.bash(&format!("{solve} --threads 1 < in"));
            for line in [format!("{solve} < in"), format!("{{ read -r; {solve}; }} < titled")] {
                let ran = desk.bash(&line);
                expect(&ran, status, "");
                assert!(ran.stdout == piped.stdout && ran.stdout == one_thread.stdout, "{line}");
                assert_eq!(ran.stderr, one_thread.stderr, "{line}");
            }
            let late = text.len() - 1000;
            text[late] = b'?';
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

#[test]
fn a_terminal_is_told_what_was_read() {
    let desk = Desk::new();
    desk.write("code.txt", "b = [[0, 1], [1, 1]]").write("path.txt", "hall a\u{202e}b");
    // `script` runs a command on a terminal of its own.
    let told = |args: &str| {
        let ran = desk.bash(&format!("script -qec 'lights-out {args} >/dev/null' /dev/null"));
        ran.text().replace('\r', "")
    };
    let expected = "Read a 2×2 board: 2 states, plus pattern, goal all off.\n  0 1\n  1 1\n";
    assert_eq!(told("code.txt"), expected);
    let expected = "Read an 8×3 board: 3 states, x pattern, wrapped edges, goal all alike.\n";
    desk.write("plain.txt", "012\n".repeat(8));
    assert_eq!(told("plain.txt --states 3 --pattern x --torus --goal uniform"), expected);
    assert!(told("--graph path.txt --fill on").contains("hall changes a\\u{202e}b, hall"));
    assert_eq!(desk.run("lights-out", "code.txt", "").transcript(), "1\n00\n01\n");
}
