//! Each explanation, read back from its page and replayed by the puzzle's rules, arrives at the
//! solver's answer. The inputs are seeded, and come from every generator.

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::*;
use crate::scenes::{At, Scene, captioned, scenes};

/// Calls `replay` with the words of an input, the solver's JSON and the explanation's scenes.
fn each_case(
    problem: &str,
    options: &str,
    sizes: &[&str],
    replay: impl Fn(&[&str], &Value, &[Scene]),
) {
    let desk = Desk::new();
    for (seed, (kind, size)) in iproduct!(desk.kinds(problem), sizes).enumerate() {
        // A button list is not a board, so these rules can't replay it.
        if kind == "buttons" {
            continue;
        }
        let input = desk
            .run(problem, &format!("gen --kind {kind} --size {size} --seed {seed} {options}"), "")
            .text();
        let evidence =
            serde_json::from_slice(&desk.run(problem, &format!("--json {options}"), &input).stdout)
                .unwrap();
        let page = desk.run(problem, &format!("explain --html - {options}"), &input).text();
        println!("{problem} {options}\n{input}");
        replay(&input.split_whitespace().collect_vec(), &evidence, &scenes(&page));
    }
}

#[test]
fn boxes() {
    each_case(BOXES, "", &["1", "2", "3", "5"], |input, evidence, scenes| {
        let numbers = input.iter().map(|word| word.parse::<u64>().unwrap()).collect_vec();
        let limit = numbers[1];
        let mut boxes = numbers[2..].to_vec();
        for scene in captioned(scenes, "Boxes") {
            let (holds, eat, left) = scene.states().into_iter().collect_tuple().unwrap();
            let pair = |boxes: &[u64]| scene.find('[').iter().map(|at| boxes[at.1]).sum::<u64>();
            assert_eq!(holds, boxes);
            boxes.iter_mut().zip_eq(eat).for_each(|(count, eaten)| *count -= eaten);
            assert_eq!(left, boxes);
            assert!(pair(&holds) > limit && pair(&left) == limit);
        }
        assert_eq!(json!(boxes), evidence["remaining"]);
        assert_eq!(scenes.last().unwrap().states()[1].iter().sum::<u64>(), evidence["eaten"]);
    });
}

#[test]
fn cows() {
    for options in ["", "--k 3"] {
        each_case(COWS, options, &["1", "2", "7", "12", "22"], |input, evidence, scenes| {
            let start = input[1..].iter().map(|&cow| u64::from(cow == "B")).collect_vec();
            // Turns cow by cow, as far as the row allows.
            let greedy = |width: usize| {
                let mut row = start.clone();
                let mut turns = 0;
                while let Some(cow) =
                    row.iter().position(|&cow| cow == 1).filter(|cow| cow + width <= start.len())
                {
                    row[cow..cow + width].iter_mut().for_each(|cow| *cow ^= 1);
                    turns += 1;
                }
                (row, turns)
            };
            for scene in captioned(scenes, "The widths") {
                let working = (1..=start.len()).map(greedy).filter(|(row, _)| !row.contains(&1));
                assert_eq!(scene.states()[0], working.map(|(_, turns)| turns).collect_vec());
            }
            for scene in captioned(scenes, "K = ") {
                let row = greedy(scene.caption[4..].parse().unwrap()).0;
                assert_eq!(scene.find('{'), [(1, row.iter().position(|&cow| cow == 1).unwrap())]);
                assert_eq!(scene.states(), [start.clone(), row]);
            }
            let mut row = start.clone();
            let mut starts = Vec::new();
            for scene in captioned(scenes, "Turn ") {
                assert_eq!(scene.states()[0], row);
                assert_eq!(scene.find('[').len(), evidence["k"]);
                scene.find('[').iter().for_each(|at| row[at.1] ^= 1);
                assert_eq!(scene.states()[1], row);
                starts.push(scene.find('[')[0].1 + 1);
            }
            assert_eq!(json!(starts), evidence["starts"]);
            assert_eq!(row.contains(&1), evidence["solvable"] == false);
        });
    }
}

/// Replays a flip puzzle in which a press at one cell `reaches` another, on a board of a size.
fn flips(problem: &str, options: &str, states: u64, reaches: impl Fn(At, At, At) -> bool) {
    each_case(
        problem,
        options,
        &["2x4", "2x3", "3x1", "4", "5", "6x5"],
        |input, evidence, scenes| {
            let mut board = scenes[0].states();
            let last = (scenes.iter())
                .rfind(|scene| scene.caption != "The puzzle" && !scene.caption.ends_with("counted"))
                .unwrap();
            let size = (board.len(), board[0].len());
            let typed = input[if problem == LIGHTS { 0 } else { 2 }..].concat();
            assert_eq!(board.concat().iter().join(""), typed.replace('_', "0"));
            let cells = iproduct!(0..size.0, 0..size.1)
                .filter(|at| scenes[0].cells[at.0][at.1] != "_")
                .collect_vec();
            let digits = |key: &str| {
                evidence[key]
                    .as_array()
                    .unwrap()
                    .iter()
                    .flat_map(|row| row.as_str().unwrap().chars())
                    .map(|digit| digit.to_digit(10).map_or(0, u64::from))
                    .collect_vec()
            };
            if evidence["solvable"] == false {
                let weights = digits("witness");
                let example = captioned(scenes, "An example").exactly_one().ok().unwrap();
                let pressed = example.find('(')[0];
                let reached = cells.iter().copied().filter(|&at| reaches(size, pressed, at));
                assert_eq!(
                    example.find('['),
                    reached.clone().filter(|&at| at != pressed).collect_vec()
                );
                let sum: u64 = reached.map(|at| weights[at.0 * size.1 + at.1]).sum();
                assert!(sum > 0 && sum % states == 0);
                return assert_eq!(
                    last.find('['),
                    cells.into_iter().filter(|at| weights[at.0 * size.1 + at.1] > 0).collect_vec()
                );
            }

            let press = |board: &mut Vec<Vec<u64>>, at: At, times: u64| {
                for &(row, col) in cells.iter().filter(|&&cell| reaches(size, at, cell)) {
                    board[row][col] = (board[row][col] + times) % states;
                }
            };
            for pattern in captioned(scenes, "Pattern") {
                let mut after = board.clone();
                pattern.find('+').into_iter().for_each(|at| press(&mut after, at, 1));
                assert!(
                    after == board && !pattern.find('+').is_empty() && pattern.find('(').is_empty()
                );
            }
            let plan = digits("presses");
            let mut pressed = Vec::new();
            for scene in captioned(scenes, "Before").chain(captioned(scenes, "Down to").last()) {
                assert!(
                    scene.states().iter().zip(&board).all(|(shown, row)| shown[..size.1] == *row)
                );
                for at in scene.find('(') {
                    press(&mut board, at, plan[at.0 * size.1 + at.1]);
                    pressed.push(at);
                }
            }
            assert_eq!(
                captioned(scenes, "Afterwards").map(Scene::states).collect_vec(),
                [board.clone()]
            );
            let goal = if options.contains("uniform") {
                board[0][0]
            } else {
                u64::from(problem == WOOD || options == "--goal on")
            };
            assert!(cells.iter().all(|at| board[at.0][at.1] == goal));
            assert_eq!(last.find('('), pressed);
            assert_eq!(
                pressed.iter().map(|at| plan[at.0 * size.1 + at.1]).sum::<u64>(),
                evidence["count"]
            );

            // The chosen effects belong to the first row's presses, and cancel the last row's lights.
            for table in captioned(scenes, "Effect") {
                let chosen = table.find('[').into_iter().map(|at| at.0).dedup().collect_vec();
                assert!(chosen.iter().eq(pressed.iter().filter(|at| at.0 == 0).map(|at| &at.1)));
                let changes = |col: usize| {
                    chosen
                        .iter()
                        .chain([&size.1])
                        .filter(|&&row| table.cells[row][col].contains('*'))
                        .count()
                };
                assert!((0..size.1).all(|col| changes(col) % 2 == 0));
            }
        },
    );
}

fn plus(_: At, press: At, cell: At) -> bool {
    press.0.abs_diff(cell.0) + press.1.abs_diff(cell.1) <= 1
}

#[test]
fn tiles() {
    flips(TILES, "", 2, plus);
}

#[test]
fn wood() {
    flips(WOOD, "", 2, |_, press, cell| press.0 == cell.0 || press.1 == cell.1);
}

#[test]
fn lights() {
    for options in ["", "--goal on", "--goal uniform"] {
        flips(LIGHTS, options, 2, plus);
    }
    let around = |side: usize, a: usize, b: usize| a.abs_diff(b).min(side - a.abs_diff(b));
    flips(LIGHTS, "--states 4 --torus", 4, |size, a, b| {
        around(size.0, a.0, b.0) + around(size.1, a.1, b.1) <= 1
    });
}

/// Whether the block can roll from a start to the goal, by the statement's rules.
fn reaches_goal(board: &[Vec<&str>]) -> bool {
    let cell =
        |(row, col): At| board.get(row).and_then(|cells| cells.get(col)).copied().unwrap_or("H");
    let mut seen =
        iproduct!(0..board.len(), 0..board[0].len()).filter(|&at| cell(at) == "b").collect_vec();
    let mut next = 0;
    while let Some(&(row, col)) = seen.get(next) {
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let [near, far, end] = [1, 2, 3].map(|by| {
                (row.wrapping_add_signed(down * by), col.wrapping_add_signed(right * by))
            });
            if (cell(near) != "H" || cell(far) != "H") && cell(end) != "H" && !seen.contains(&end) {
                seen.push(end);
            }
        }
        next += 1;
    }
    seen.into_iter().any(|at| cell(at) == "$")
}

#[test]
fn block() {
    each_case(BLOCK, "", &["4", "5", "7", "9", "10", "13", "4x11"], |input, evidence, scenes| {
        let mut board = scenes[0].texts();
        let last = scenes.last().unwrap();
        assert_eq!(board.concat().concat(), input[1..].concat());
        let routes =
            captioned(scenes, "Route ").chain(captioned(scenes, "The route that")).collect_vec();
        assert_eq!(routes.len(), evidence["routes"].as_array().unwrap().len());
        for route in routes {
            // The route must work alone, so dig out every floor cell that has no arrow.
            let mut alone = route.texts();
            alone.iter_mut().flatten().filter(|cell| **cell == ".").for_each(|cell| *cell = "H");
            assert!(reaches_goal(&alone));
        }
        let holes = last.find('(');
        assert_eq!(
            json!(holes.iter().map(|at| [at.0 + 1, at.1 + 1]).collect_vec()),
            evidence["cells"]
        );
        if evidence["holes"] == -1 {
            board.iter_mut().flatten().filter(|cell| **cell == ".").for_each(|cell| *cell = "H");
        }
        holes.into_iter().for_each(|(row, col)| board[row][col] = "H");
        assert_eq!(reaches_goal(&board), evidence["holes"] == -1);
    });
}
