//! An explanation of Lights Out uses the user's own symbols, labels and names, and each sum in it
//! follows from its pictures.

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use regex_lite::Regex;

use crate::common::*;
use crate::scenes::{captioned, scenes, sentences};

/// Checks a sum as a reader would, given the weight and the number of each cell. `written` is like
/// `2×1 + 1×3 = 5, which leaves 2`. Returns the remainder.
fn check_sum(written: &str, weights: &[i64], numbers: &[i64], modulus: i64) -> i64 {
    let terms = weights.iter().zip_eq(numbers).filter(|(weight, _)| **weight != 0).collect_vec();
    let total: i64 = terms.iter().map(|(weight, number)| *weight * *number).sum();
    let remainder = total.rem_euclid(modulus);
    let products = terms.iter().map(|(weight, number)| format!("{weight}×{number}")).join(" + ");
    let result = format!("{total}, which leaves {remainder}");
    assert_eq!(written, if terms.len() > 9 { result } else { format!("{products} = {result}") });
    remainder
}

/// Checks the proof on `page`, for a board that was `typed` with these symbols.
fn check_proof(page: &str, typed: &[&str], modulus: i64) {
    let scenes = scenes(page);
    let last = |caption: &str| {
        let found = scenes.iter().rfind(|scene| scene.caption == caption);
        found.map(|scene| scene.texts().concat())
    };
    let sentences = sentences(page);
    let proof = sentences.last().unwrap();
    let find = |pattern| Some(Regex::new(pattern).unwrap().captures(proof)?[1].to_owned());
    // A symbol counts as the sentence says, or else it is a number and counts as itself.
    let value = |symbol: &str| match find(r"Count ([^.]*)\.") {
        Some(list) => {
            let mut entries = list.split(", ").map(|entry| entry.split_once(" as ").unwrap());
            entries.find(|entry| entry.0 == symbol).unwrap().1.parse::<i64>().unwrap()
        }
        None => symbol.parse().unwrap(),
    };
    let values = |symbols: &[&str]| symbols.iter().map(|symbol| value(symbol)).collect_vec();
    let digits =
        |cells: Vec<&str>| cells.iter().map(|cell| cell.parse().unwrap_or(0)).collect_vec();

    assert_eq!(last("The puzzle").unwrap(), typed);
    if let Some(counted) = last("The puzzle, counted") {
        assert_eq!(digits(counted), values(typed));
    }
    assert_eq!(find(r"divide by (\d+)"), Some(modulus.to_string()));
    let weights = digits(last("The weights").unwrap());
    let board = find(r"This board gives ([^.]*)\.").unwrap();
    let of_board = check_sum(&board, &weights, &values(typed), modulus);
    let goal = match find(r"The goal, all (\S+),") {
        Some(symbol) => Some(vec![value(&symbol); typed.len()]),
        None => last("The goal").map(|symbols| values(&symbols)),
    };
    let of_goal = match goal {
        Some(goal) => {
            check_sum(&find(r"The goal.* gives ([^.]*)\.").unwrap(), &weights, &goal, modulus)
        }
        None => {
            assert!(proof.ends_with("Every uniform board leaves 0."), "{proof}");
            weights.iter().sum::<i64>() % modulus
        }
    };
    assert_ne!(of_board, of_goal);

    let example = captioned(&scenes, "An example").next().unwrap();
    let weight = |(row, col): (usize, usize)| example.states()[row][col] as i64;
    let sum: i64 = example.find('(').into_iter().chain(example.find('[')).map(weight).sum();
    assert!(
        sum % modulus == 0 && sentences.iter().any(|text| text.ends_with(&format!("to {sum}.")))
    );
}

#[test]
fn each_sum_follows_from_its_picture() {
    let desk = Desk::new();
    for (notation, symbols) in [
        ("--states 3", &["0", "1", "2"][..]),
        ("--states 3 --symbols 123", &["1", "2", "3"]),
        ("--states 3 --symbols 321", &["3", "2", "1"]),
        ("--states 3 --symbols RGB", &["R", "G", "B"]),
        ("--labels red,green,blue", &["red", "green", "blue"]),
        ("--labels 12,3,6,9", &["12", "3", "6", "9"]),
        ("--labels 5,6,7,8,9,10", &["5", "6", "7", "8", "9", "10"]),
    ] {
        // The board has the first symbol everywhere, but for one cell.
        let board = |side: usize, place: usize, symbol: usize| {
            (0..side * side)
                .map(|cell| symbols[if cell == place { symbol } else { 0 }])
                .collect_vec()
        };
        let text = |cells: &[&str], side| cells.chunks(side).map(|row| row.join(" ")).join("\n");
        let mut proofs = 0;
        let named_goal = format!("--goal-symbol {}", symbols[1]);
        for (side, goal) in
            iproduct!([2, 4], ["", "--goal uniform", &named_goal, "--goal-board goal"])
        {
            desk.write("goal", text(&board(side, 0, 2), side));
            let typed = board(side, 1, 1);
            let ran = desk.run(
                LIGHTS,
                &format!("explain --html - {notation} {goal}"),
                text(&typed, side),
            );
            expect(&ran, 0, "");
            if ran.text().contains("The answer is IMPOSSIBLE") {
                println!("{notation} {goal} {side}");
                check_proof(&ran.text(), &typed, symbols.len() as i64);
                proofs += 1;
            }
        }
        assert!(proofs >= 3, "{notation}");
    }
}

#[test]
fn the_sentences_use_the_symbols_that_the_pictures_show() {
    let desk = Desk::new();
    let hidden = Regex::new(r"\b(state \d|off|lit|unlit|(is|light) on)\b").unwrap();
    for (options, input, piece) in [
        ("--states 3 --symbols 123", "12/11", "Bring every cell to 1. A press adds 1"),
        ("--states 3 --symbols 123", "12/11", "row 1, column 1 to 3"),
        ("--labels red,green,blue", "red green/red red", "in the order red, green, blue"),
        ("--symbols XO", "OO/OX", "Bring every cell to X."),
        ("--symbols XO", "OX", "marked cells that are wrong"),
        ("--symbols XO --goal uniform", "OO/OX", "turns every light X"),
        ("--symbols XO --lit-only", "OX/XX", "while its own light is at X"),
    ] {
        let page = desk.run(LIGHTS, &format!("explain --html - {options}"), input).text();
        let text = sentences(&page).join(" ");
        assert!(text.contains(piece) && !hidden.is_match(&text), "{options}: {text}");
    }
    for (options, input, output, piece) in [
        ("--states 3 --symbols 123", "22", "1\n10", "is in state 3, not 1"),
        ("--symbols XO", "OX", "0\n00", "is in state O, not X"),
        ("--symbols XO --lit-only", "OX/XX", "1\n1. row 2, column 2", "is at X, so it can't"),
    ] {
        desk.write("out", output);
        expect(&desk.run(LIGHTS, &format!("check - out {options}"), input), 1, piece);
    }
}

#[test]
fn a_graph_is_shown_with_its_edges_and_its_presses_are_named() {
    let desk = Desk::new();
    desk.write("house", "hall kitchen\nhall study\nstudy porch_at_the_back\n");
    let page = desk.run(LIGHTS, "explain --graph house --fill on --html -", "").text();
    let answer = "2 presses, in any order: kitchen; porch_at_the_back. No plan has fewer.";
    assert_eq!(sentences(&page).last().unwrap(), answer);
    let picture = page.rsplit("<pre>").next().unwrap().split("</pre>").next().unwrap();
    assert_eq!(
        picture.lines().map(|line| line.split_whitespace().join(" ")).collect_vec(),
        [
            "Where to press",
            "hall # joined to kitchen, study",
            "kitchen (#) joined to hall",
            "porch_at_the_back (#) joined to study",
            "study # joined to hall, porch_at_the_back",
        ]
    );
}

#[test]
fn the_last_step_leads_with_the_plan_under_the_names_of_its_buttons() {
    let desk = Desk::new();
    desk.write("levers", "brass: north, east\niron: east\n");
    for (options, input, caption) in [
        ("", "11/10", "Where to press"),
        ("--states 3", "22/20", "How often to press"),
        ("--lit-only", "10/00", "Where to press"),
        ("--buttons levers", "north=1 east=0", "Presses of each button brass iron"),
    ] {
        let page = desk.run(LIGHTS, &format!("explain --html - {options}"), input).text();
        let last_step = page.rsplit("<section>").next().unwrap();
        let first_picture = last_step.split("<pre>").nth(1).unwrap();
        let words = first_picture.split_whitespace().join(" ");
        assert!(words.starts_with(caption), "{first_picture}");
    }
}
