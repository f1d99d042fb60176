//! `explain --output`: someone's output, with its verdict, beside our answer.

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use regex_lite::Regex;
use serde_json::{Value, json};

use crate::common::*;
use crate::scenes::{At, Scene, captioned, scenes, sentences};

/// The one step that explains `output`. Its sentence must have the verdict that `check` gives.
fn compare(problem: &str, options: &str, input: &str, output: &str) -> (String, Vec<Scene>) {
    let desk = Desk::new();
    desk.write("in", input).write("out", output);
    let ran = desk.run(problem, &format!("explain in --output out --html - {options}"), "");
    expect(&ran, 0, "");
    let sentence = sentences(&ran.text()).into_iter().exactly_one().unwrap();
    println!("{input}\n{output}\n{sentence}");
    let checked = desk.run(problem, &format!("check in out {options}"), "");
    let verdict = ["Accepted.", "Wrong answer:", "Your output can't be read:"];
    assert!(sentence.contains(verdict[checked.status.code().unwrap() as usize]));
    (sentence, scenes(&ran.text()))
}

fn scene<'a>(scenes: &'a [Scene], caption: &'a str) -> &'a Scene {
    captioned(scenes, caption).next().expect(caption)
}

/// Explains every plan that toggles just the `wrong` cells, and a few plans that don't. Returns how
/// many of them were wrong, longer than the best, and tied with it.
fn every_kind_of_plan(
    problem: &str,
    (rows, cols): At,
    wrong: &[At],
    reaches: impl Fn(At, At) -> bool,
) -> [usize; 3] {
    let cells = iproduct!(0..rows, 0..cols).collect_vec();
    let text = |is_one: &dyn Fn(&At) -> bool| {
        let gap = if problem == LIGHTS { "" } else { " " };
        cells.chunks(cols).map(|row| row.iter().map(|at| u8::from(is_one(at))).join(gap)).join("\n")
    };
    let left_wrong = |plan: &[At]| {
        let is_toggled = |cell| plan.iter().filter(|&&at| reaches(at, cell)).count() % 2 == 1;
        cells.iter().copied().filter(|cell| wrong.contains(cell) != is_toggled(*cell)).collect_vec()
    };
    let board = text(&|at| wrong.contains(at) != (problem == WOOD));
    let input = if problem == LIGHTS { board } else { format!("{rows} {cols}\n{board}") };
    let (valid, invalid): (Vec<_>, Vec<_>) =
        cells.iter().copied().powerset().partition(|plan| left_wrong(plan).is_empty());
    // Our plan is the one that the solver prints, which must be one of the shortest.
    let printed = Desk::new().run(problem, "", &input).text();
    let is_printed = |plan: &&Vec<At>| printed.trim_end().ends_with(&text(&|at| plan.contains(at)));
    let best = valid.iter().min_set_by_key(|plan| plan.len()).into_iter().find(is_printed).unwrap();

    let mut counts = [0; 3];
    for plan in valid.iter().chain(invalid.iter().step_by(invalid.len() / 3).take(3)) {
        let count = if problem == LIGHTS { format!("{}\n", plan.len()) } else { String::new() };
        let (sentence, scenes) =
            compare(problem, "", &input, &(count + &text(&|at| plan.contains(at))));
        let left = left_wrong(plan);
        for (caption, own, other) in [("Your plan", plan, best), ("Our plan", best, plan)] {
            let (shared, alone): (Vec<At>, Vec<At>) =
                own.iter().partition(|at| !left.is_empty() || other.contains(at));
            let scene = scene(&scenes, caption);
            assert!(scene.caption.contains(&format!(": {} ", own.len())));
            assert_eq!((scene.find('('), scene.find('[')), (shared, alone));
        }
        assert_eq!(scenes.iter().flat_map(|scene| scene.find('{')).collect_vec(), left);
        if let Some((row, col)) = left.first() {
            assert!(scenes[0].caption.starts_with("After your"));
            assert!(sentence.contains(&format!("row {}, column {} ", row + 1, col + 1)));
            counts[0] += 1;
        } else if plan.len() > best.len() {
            assert!(sentence.contains(&format!("valid, but {} ", plan.len())));
            counts[1] += 1;
        } else if plan != best {
            // Only Fliptile's statement has a rule for ties.
            let verdict =
                if problem == TILES { "not the least in reading order" } else { "Accepted" };
            assert!(sentence.contains(verdict));
            counts[2] += 1;
        }
    }
    counts
}

#[test]
fn a_plan_is_wrong_or_longer_or_loses_on_the_order() {
    let plus = |a: At, b: At| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) <= 1;
    let lines = |a: At, b: At| a.0 == b.0 || a.1 == b.1;
    for problem in [TILES, LIGHTS] {
        assert_eq!(every_kind_of_plan(problem, (1, 5), &[(0, 0), (0, 4)], plus), [3, 0, 1]);
        assert_eq!(every_kind_of_plan(problem, (2, 3), &[], plus), [3, 3, 0]);
    }
    let row = [(0, 0), (0, 1), (0, 2)];
    assert_eq!(every_kind_of_plan(WOOD, (1, 3), &row, lines), [3, 1, 2]);
    assert_eq!(every_kind_of_plan(WOOD, (2, 4), &[(1, 2)], lines), [3, 0, 0]);
}

/// Each row has options, an input, an output, a piece of the sentence, and the captions.
#[track_caller]
fn steps(problem: &str, rows: &[(&str, &str, &str, &str, &[&str])]) {
    for (options, input, output, piece, captions) in rows {
        let (sentence, scenes) = compare(problem, options, input, output);
        assert!(has_phrase(&sentence, piece), "{sentence}");
        assert_eq!(scenes.iter().map(|scene| &scene.caption).collect_vec(), *captions);
    }
}

#[test]
fn an_output_with_no_plan_and_a_board_with_none() {
    let failed = ["After your flips", "Your plan: 1 flip", "The witness"];
    let ours = ["Our plan: 1 flip"];
    steps(
        TILES,
        &[
            ("", "1 2\n1 0", "1 0", "Ours is IMPOSSIBLE", &failed),
            ("", "1 2\n1 0", "IMPOSSIBLE", "Accepted", &["The witness"]),
            ("", "1 2\n1 1", "IMPOSSIBLE", "there is a plan of 1 flip", &ours),
            ("", "1 2\n1 1", "1 x", "line 1, column 3", &ours),
            ("", "1 2\n1 1", "", "the end of the input", &ours),
            (
                "--with-count",
                "1 2\n1 1",
                "2\n0 1",
                "the count says 2",
                &["Your plan: 1 flip", ours[0]],
            ),
        ],
    );
}

#[test]
fn variants_of_lights_out() {
    let plans = ["Your plan: 2 presses", "Our plan: 1 press"];
    let failed = ["After your presses", "Your plan: 1 press", "Our plan: 2 presses"];
    let forbidden = ["Before your step 2, which is forbidden", plans[0], "Our plan: 3 presses"];
    let twice = "2\n1. row 1, column 1\n2. row 1, column 1";
    let batch = "11\n00\n10";
    steps(
        LIGHTS,
        &[
            ("", "[#.] (0) (0,1) (1)", "2\n011", "Ours takes 1 press: button 1.", &plans),
            ("--states 3", "11", "1\n10", "is in state 2, not 0", &failed),
            (
                "--states 3 --two-way",
                "11",
                "2\n1. row 1, column 1, 2 times",
                "valid, but 2",
                &plans,
            ),
            ("--lit-only", "10/00", twice, "is off, so it can't be pressed", &forbidden),
            (
                "--batch",
                batch,
                "1 01\n2 11\nx",
                "puzzle 2 of 3",
                &[plans[0], "Our plan: 0 presses"],
            ),
            ("--batch", batch, "1 01\n0 00\nx", "puzzle 3 of 3", &["The witness"]),
            ("--batch", batch, "1 01\n0 00\nIMPOSSIBLE", "Accepted", &["The witness"]),
        ],
    );
}

#[test]
fn cows() {
    let ours = "Our K = 2: 2 turns";
    steps(
        COWS,
        &[
            ("", "BBFBB", "2 2", "Accepted", &[ours]),
            (
                "",
                "BBFBB",
                "5 1",
                "cow 3 is left backward",
                &["Your K = 5: stuck after 1 turn", ours],
            ),
            ("", "BBFBB", "1 4", "K = 2 takes only 2", &["Your K = 1: 4 turns", ours]),
            ("", "BBFBB", "3 2", "K = 2 reaches it too", &["Your K = 3: 2 turns", ours]),
            ("", "BBFBB", "-1 2", "from 1 to 5", &[ours]),
            ("", "BBFBB", "99999999999999999999 2", "from 1 to 5", &[ours]),
            ("--k 2", "BFB", "IMPOSSIBLE", "takes 2 turns", &["With K = 2: 2 turns"]),
            ("--k 9", "BFB", "1", "can't work", &["With K = 9: stuck after 0 turns"]),
        ],
    );
    let (_, scenes) = compare(COWS, "", "BBFBB", "5 1");
    assert_eq!(scenes[0].find('{'), [(1, 2)]);
}

#[test]
fn boxes_show_where_the_total_passes_yours() {
    // Boxes 1 and 2 need 1. With box 3 they need 3 from that box, and box 4 needs 1 more.
    for (output, piece, marked) in [
        ("0", "The first 2 boxes alone need 1.", vec![(3, 1)]),
        ("3", "The first 3 boxes alone need 4.", vec![(3, 2)]),
        ("5", "Accepted", vec![]),
        ("6", "Our answer is 5, and yours is 6.", vec![]),
        ("-2", "is negative", vec![]),
    ] {
        let (sentence, scenes) = compare(BOXES, "", "4 3\n2 2 5 2", output);
        assert!(sentence.contains(piece));
        assert_eq!(scenes[0].states()[3], [0, 1, 4, 5]);
        assert_eq!(scenes[0].find('{'), marked);
    }
}

#[test]
fn the_verdict_and_the_picture_of_the_block_name_the_same_routes_and_holes() {
    let desk = Desk::new();
    let place = Regex::new(r"row (\d+), column (\d+)").unwrap();
    let mut verdicts = 0;
    for (kind, seed) in iproduct!(desk.kinds(BLOCK), 0..3) {
        let input =
            desk.run(BLOCK, &format!("gen --kind {kind} --size 13 --seed {seed}"), "").text();
        let evidence: Value =
            serde_json::from_slice(&desk.run(BLOCK, "--json", &input).stdout).unwrap();
        let holes = evidence["holes"].as_i64().unwrap();
        if holes < 1 {
            continue;
        }
        let named = |claim: i64| {
            desk.write("out", claim.to_string());
            let verdict = desk.run(BLOCK, "check - out", &input).stderr;
            let number = |digits: &str| digits.parse::<u64>().unwrap();
            let places = place.captures_iter(&verdict);
            places.map(|found| json!([number(&found[1]), number(&found[2])])).collect_vec()
        };
        let (sentence, scenes) = compare(BLOCK, "", &input, &(holes + 1).to_string());
        assert!(sentence.contains(&format!("Our answer is {holes}, and yours is {}.", holes + 1)));
        let drawn = scenes[0].find('(').into_iter().map(|(row, col)| json!([row + 1, col + 1]));
        assert_eq!(named(holes + 1), drawn.collect_vec());
        let starts =
            evidence["routes"].as_array().unwrap().iter().map(|route| &route[0]).collect_vec();
        let too_few = named(holes - 1);
        assert!(!too_few.is_empty() && too_few.iter().all(|start| starts.contains(&start)));
        verdicts += 1;
    }
    assert!(verdicts >= 5);
}

#[cfg(unix)]
#[test]
fn the_output_may_be_any_stream_and_is_never_replaced() {
    let desk = Desk::new();
    desk.write("in", "1 2\n1 1\n").write("out", "0 0\n").write("tag", "<b>\u{1b}");
    for (line, status, piece) in [
        ("fliptile in | fliptile explain in --output -", 0, "Accepted"),
        ("fliptile explain --output out < in", 0, "Wrong answer"),
        ("yes 1 | fliptile explain in --output -", 0, "can't be read"),
        ("echo 1 01 | lights-out explain --shape 1x2 --fill on --output -", 0, "Accepted"),
        ("fliptile explain --output - < in", 2, "only one of the files"),
        ("fliptile explain in --output missing", 2, "cannot read missing"),
        ("fliptile explain in --output .", 2, "not judged"),
        ("fliptile explain in --output out --svg ./out", 2, "is an input"),
        ("fliptile explain in --output - --html out < out", 2, "is an input"),
        ("fliptile explain in --output tag --svg picture --html page", 0, ""),
    ] {
        expect(&desk.bash(line), status, piece);
    }
    assert_eq!(desk.read("out"), "0 0\n");
    roxmltree::Document::parse(&desk.read("picture")).unwrap();
    assert!(desk.read("page").contains("&lt;b&gt;") && !desk.read("page").contains('\u{1b}'));
}
