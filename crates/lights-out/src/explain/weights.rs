//! The proof that there is no plan, for any modulus: a weighted sum that no press changes.

use grid_core::DigitGrid;
use itertools::Itertools;
use problem_kit::flips::nonzero_cells;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Tone, Window};

use super::look::{MISSING, goal_look, look, number_cell, states_in_words};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::{Goal, Rules};

/// The most products that a sum is written out with.
const MAX_TERMS: usize = 9;

/// The number that state 0 is drawn as, if each state is drawn as the number after the one before.
/// A sum of such numbers differs from the sum of the states by a constant, so it serves as well.
pub(super) fn first_number(rules: &Rules) -> Option<i64> {
    let number = |state: u16| rules.state_name(state as u8).parse::<i32>().ok().map(i64::from);
    let first = number(0)?;
    (0..rules.states).all(|state| number(state) == Some(first + i64::from(state))).then_some(first)
}

/// The proof in words, and pictures that have every number of its sums.
pub(super) fn proof(puzzle: &Puzzle, weights: &Picture) -> (String, Vec<Scene>) {
    let Puzzle { board, rules, geometry, .. } = puzzle;
    let first = first_number(rules);
    let modulus = i64::from(rules.modulus());
    let cols = board.size().1;
    let sum = |state: &dyn Fn(usize) -> u8| {
        let terms = nonzero_cells(weights).map(|(row, col)| {
            let weight = i64::from(weights.number(row, col).unwrap_or(0));
            (weight, first.unwrap_or(0) + i64::from(state(row * cols + col)))
        });
        let total: i64 = terms.clone().map(|(weight, number)| weight * number).sum();
        let mut text = String::new();
        if terms.clone().nth(MAX_TERMS).is_none() {
            text = terms.map(|(weight, number)| format!("{weight}×{number}")).join(" + ") + " = ";
        }
        format!("{text}{total}, which leaves {}", total.rem_euclid(modulus))
    };

    let mut text = "IMPOSSIBLE. ".to_owned();
    if first.is_none() {
        let counted = states_in_words(rules, |state, name| format!("{name} as {state}"));
        text += &format!("Count {counted}. ");
    }
    text += &format!(
        "Multiply each weight by the number on its {}, add up, and divide by {modulus}. No press \
         changes the remainder. This board gives {}. ",
        geometry.light_noun(),
        sum(&|cell| board.at(cell).unwrap_or(0)),
    );
    text += &match rules.goal {
        Goal::Uniform => "Every uniform board leaves 0.".into(),
        Goal::State(state) => {
            format!("The goal, all {}, gives {}.", rules.state_name(state), sum(&|_| state))
        }
        Goal::Board(_) => format!("The goal gives {}.", sum(&|cell| rules.goal_state(0, cell))),
    };

    let window = Window::covering(weights.size(), nonzero_cells(weights));
    let has_weight = Mark(Outline::Frame, "has a weight");
    let mut scenes = vec![
        window.scene("The weights", |row, col| number_cell(weights.number(row, col), has_weight)),
    ];
    let mut show = |caption: &str, states: &Picture, look: &dyn Fn(usize, usize) -> Cell| {
        scenes.push(window.scene(caption, look));
        if first.is_none() {
            let counted = |state| Cell::labelled(Tone::Pale, state, "");
            let cell = |row, col| states.number(row, col).map_or(MISSING, counted);
            scenes.push(window.scene(&format!("{caption}, counted"), cell));
        }
    };
    show("The puzzle", board, &|row, col| look(puzzle, board.number(row, col)));
    if let Goal::Board(goal) = &rules.goal {
        show("The goal", goal, &|row, col| goal_look(puzzle, goal, (row, col)));
    }
    (text, scenes)
}
