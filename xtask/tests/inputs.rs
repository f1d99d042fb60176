//! `validate` and `gen`.

use itertools::{Itertools, iproduct};
use pretty_assertions::{assert_eq, assert_ne};

use crate::common::*;

#[test]
fn validate_names_the_place_and_the_rule() {
    let desk = Desk::new();
    for (problem, input, piece) in [
        (BOXES, "1 3\n2\n", "line 1, column 1: expected N from 2 to 100000"),
        (BOXES, "100001 3\n", "N from 2 to 100000"),
        (BOXES, "2 3\n2 1000000001\n", "line 2, column 3: expected count 2 from 0 to 1000000000"),
        (BOXES, "2 3\n2 02\n", "no leading 0"),
        (BOXES, "2 3\n2  2\n", "line 2, column 3"),
        (BOXES, "2 3\n2 2 \n", "line 2, column 4: expected a line feed"),
        (BOXES, "2 3\r\n2 2\r\n", "carriage return"),
        (BOXES, "2 3\n2 2", "expected a line feed"),
        (BOXES, "2 3\n2 2\n\n", "line 3, column 1: expected the end of the input"),
        (BOXES, "\u{feff}2 3\n2 2\n", "byte-order mark"),
        (BOXES, "", "line 1, column 1"),
        (COWS, "2\nB\nf\n", "line 3, column 1: expected `F` or `B`"),
        (COWS, "5001\n", "N from 1 to 5000"),
        (TILES, "16 1\n", "rows from 1 to 15"),
        (TILES, "1 2\n10\n", "line 2, column 2: expected one space"),
        (WOOD, "2 3\n", "line 1, column 3: expected the number of columns to be a multiple of 2"),
        (WOOD, "1002 2\n", "rows from 2 to 1000"),
        (BLOCK, "3\nb$.\n...\n..$\n", "line 4, column 3: there must be exactly one goal"),
        (BLOCK, "3\n.$.\n...\n...\n", "at least one start"),
        (BLOCK, "3\n.b.\n...\n...\n", "there must be a goal"),
        (BLOCK, "3\nb..$\n....\n....\n", "line 2, column 4: expected a line feed"),
        (LIGHTS, "101\n10\n", "line 2"),
    ] {
        expect(&desk.run(problem, "validate", input), 1, piece);
    }
    expect(&desk.run(BOXES, "validate missing", ""), 2, "cannot read");
}

#[test]
fn every_kind_is_valid_at_its_default_size_and_solved_at_awkward_ones() {
    let desk = Desk::new();
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        for kind in desk.kinds(name) {
            let made = desk.run(name, &format!("gen --kind {kind}"), "");
            expect(&desk.run(name, "validate", made.stdout), 0, "valid");
            for size in ["1", "2", "64", "1x7", "65x1"] {
                let made = desk.run(name, &format!("gen --kind {kind} --size {size}"), "");
                if made.status.success() {
                    expect(&desk.run(name, "", made.stdout), 0, "");
                } else {
                    expect(&made, 2, "this size is one number");
                }
            }
        }
    }
}

#[test]
fn kinds_are_what_they_are_named() {
    let desk = Desk::new();
    for seed in 0..10 {
        let made =
            |problem, kind| desk.run(problem, &format!("gen --seed {seed} --kind {kind}"), "");
        let answer = |problem, kind| desk.run(problem, "", made(problem, kind).stdout).text();
        for problem in [TILES, LIGHTS] {
            assert_eq!(answer(problem, "unsolvable"), "IMPOSSIBLE\n");
            let plan = answer(problem, "planted");
            assert!(plan.starts_with(|first: char| first.is_ascii_digit()), "{plan}");
        }
        assert!(answer(BOXES, "past-32-bits").trim().parse::<u64>().unwrap() > u32::MAX.into());
        let boxes = made(BOXES, "first-box-over").text();
        let values =
            boxes.split_whitespace().map(|word| word.parse::<u64>().unwrap()).collect_vec();
        assert!(values[2] > values[1]);
    }
}

#[test]
fn a_seed_gives_the_same_bytes_in_every_version() {
    let _settings = snapshot_settings().bind_to_scope();
    let desk = Desk::new();
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let made = desk.kinds(name).into_iter().map(|kind| {
            let args = format!("gen --seed 7 --size 5 --kind {kind}");
            format!("$ {name} {args}\n{}", desk.run(name, &args, "").transcript())
        });
        insta::assert_snapshot!(format!("inputs__{name}"), made.collect::<String>(), "gen");
        assert_ne!(desk.run(name, "gen", "").stdout, desk.run(name, "gen --seed 1", "").stdout);
    }
}

#[test]
fn gen_refuses_what_it_cannot_make() {
    let desk = Desk::new();
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        expect(&desk.run(name, "gen --kind none", ""), 2, "no kind is called `none`");
        expect(&desk.run(name, "gen --size 0", ""), 2, "N or HxW");
        for (kind, size) in iproduct!(desk.kinds(name), ["100000001", "18446744073709551615"]) {
            let ran = desk.run(name, &format!("gen --kind {kind} --size {size}"), "");
            let phrase = match name.as_str() {
                BLOCK => "limit of 1000000000 cells",
                BOXES | COWS => "limit of 100000000",
                LIGHTS if kind == "buttons" => "limit of 10000",
                _ => "from 1 to 100000000",
            };
            expect(&ran, 2, phrase);
        }
    }
}
