//! A batch against its puzzles, each read and solved alone.

use grid_core::SearchOptions;
use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::batch::Answers;
use crate::{Goal, Puzzle, Rules};

/// Around the edges of a word, of a table and of a block.
const SIZES: [(usize, usize); 10] =
    [(1, 1), (2, 3), (4, 4), (5, 5), (7, 9), (1, 64), (65, 1), (8, 16), (3, 43), (1, 513)];

/// Boards of each size, some with a missing cell, in an order in which shapes repeat and return.
fn pictures(random: &mut Random, states: u8) -> Vec<String> {
    let picture = |(_, (rows, cols), turn)| {
        let mut cell = |index| match index {
            1 if turn == 2 => "_".into(),
            _ => random.below(states.into()).to_string(),
        };
        (0..rows).map(|row| (0..cols).map(|col| cell(row * cols + col)).join("")).join("/")
    };
    iproduct!(0..2, SIZES, 0..3).map(picture).collect()
}

fn agree(lines: &[String], rules: Rules) {
    let text = lines.join("\n");
    let options = SearchOptions::default();
    for is_json in [false, true] {
        let mut alone = Answers::new(is_json);
        for line in lines {
            let puzzle = Puzzle::read(line.as_bytes(), rules.clone()).unwrap();
            alone.push(&puzzle, &puzzle.solve(&options).unwrap()).unwrap();
        }
        on_each_level(|| {
            let puzzles = Puzzle::read_batch(text.as_bytes(), rules.clone());
            let together = Answers::solve(&puzzles.unwrap(), &options, is_json, false).unwrap();
            assert_eq!(str::from_utf8(&together.text), str::from_utf8(&alone.text), "{rules:?}");
        });
    }
}

#[test]
fn pictures_get_the_answers_that_they_get_alone() {
    let mut random = Random::new(1);
    let goals = [Goal::State(0), Goal::State(1), Goal::Uniform];
    for (states, torus, goal) in iproduct!([2, 3, 4], [false, true], goals) {
        let rules = Rules::default().states(states).torus(torus).goal(goal);
        agree(&pictures(&mut random, states), rules);
    }
}

#[test]
fn button_lists_get_the_answers_that_they_get_alone() {
    let mut random = Random::new(2);
    let mut lines = Vec::new();
    for (lights, buttons) in [(3, 1), (4, 4), (4, 4), (5, 15), (5, 16), (125, 128), (125, 129)] {
        let button = |_| format!("({})", (0..lights).filter(|_| random.chance(50)).join(","));
        let buttons = (0..buttons).map(button).join(" ");
        for _ in 0..3 {
            lines.push(format!("[{}] {buttons}", (0..lights).map(|_| random.below(2)).join("")));
        }
    }
    agree(&lines, Rules::default());
}

#[test]
fn both_methods_write_the_same_batch() {
    let lines = pictures(&mut Random::new(3), 2);
    // The textbook method takes narrow boards with no cell missing.
    let is_plain = |line: &&String| line.split('/').all(|row| row.len() <= 9 && !row.contains('_'));
    let text = lines.iter().filter(is_plain).join("\n");
    let puzzles = Puzzle::read_batch(text.as_bytes(), Rules::default()).unwrap();
    for is_json in [false, true] {
        let fast = Answers::solve(&puzzles, &SearchOptions::default(), is_json, false).unwrap();
        let textbook = Answers::solve_textbook(&puzzles, is_json).unwrap();
        assert_eq!(str::from_utf8(&textbook.text), str::from_utf8(&fast.text));
    }
}
