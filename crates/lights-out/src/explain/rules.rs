//! The first steps of an explanation: the rules, and what a press does.

use grid_core::{DigitGrid, Error};
use itertools::Itertools;
use problem_kit::trace::{Cell, Tone, Trace, Window};

use super::look::{MISSING, PRESS, goal_look, scene, states_in_words};
use super::weights::first_number;
use crate::puzzle::Puzzle;
use crate::rules::Goal;

/// The most locked buttons that a sentence names.
const MAX_NAMED: usize = 8;

/// States the rules.
pub(super) fn opening(trace: &mut Trace, puzzle: &Puzzle) {
    let Puzzle { board, geometry, rules, .. } = puzzle;
    let cell = geometry.light_noun();
    let mut scenes = vec![scene(puzzle, "The puzzle", board)];
    let mut text = match &rules.goal {
        _ if rules.counters => "The pictures show what is left to add to each counter".into(),
        Goal::State(state) if rules.states == 2 && rules.notation.symbols.is_none() => {
            format!("Turn every light {}", ["off", "on"][usize::from(*state)])
        }
        Goal::State(state) if rules.notation.symbols.is_some() => {
            format!("Bring every {cell} to {}", rules.state_name(*state))
        }
        Goal::State(state) => format!("Bring every {cell} to state {state}"),
        Goal::Uniform => format!("Make all {cell}s alike"),
        Goal::Board(goal) => {
            let window = Window::near(goal.size(), (0, 0));
            scenes.push(window.scene("The goal", |row, col| goal_look(puzzle, goal, (row, col))));
            "Reach the goal".into()
        }
    };
    text += &format!(". A press {}.", effect_of_a_press(puzzle));
    let lit_only = format!("A button doesn't work while its own light is {}.", rules.unlit());
    let sentences = [
        (rules.two_way, "A button can also be pressed backwards."),
        (rules.no_wrap, "A press is forbidden if it would take a light past either end."),
        (rules.lit_only, &lit_only),
        (rules.costs.is_some(), "Each button has its own cost, and the total cost counts."),
    ];
    for (_, sentence) in sentences.into_iter().filter(|&(holds, _)| holds) {
        text += &format!(" {sentence}");
    }
    if rules.locked.is_some() {
        let usable = puzzle.usable();
        let is_locked =
            |at: &(usize, usize)| usable.binary_search_by_key(at, |button| button.at).is_err();
        let locked = puzzle.buttons().filter(is_locked).collect_vec();
        let names =
            locked.iter().take(MAX_NAMED).map(|&at| geometry.button_name(board, at)).join("; ");
        let more = if locked.len() > MAX_NAMED { "; and others" } else { "" };
        if !locked.is_empty() {
            text += &format!(" Locked, so never pressed: {names}{more}.");
        }
    }
    text += &match rules.modulus() {
        _ if rules.are_ordered() => " So the order of presses matters.".into(),
        _ if rules.counters => " The order of presses doesn't matter.".into(),
        modulus => format!(
            " The order of presses doesn't matter, and {modulus} presses of one button change nothing."
        ),
    };
    trace.step(text, scenes);
}

/// The end of the sentence "A press…".
fn effect_of_a_press(puzzle: &Puzzle) -> String {
    let rules = &puzzle.rules;
    let cell = puzzle.geometry.light_noun();
    let amount = if rules.buttons.is_some() { "an amount" } else { "1" };
    let (first, last) = (rules.state_name(0), rules.state_name((rules.states - 1) as u8));
    let wrap = match rules.subtract {
        _ if rules.no_wrap => String::new(),
        _ if rules.sizes.is_some() => {
            ", and each light wraps around after its own last state".into()
        }
        true => format!(", and after {first} comes {last}"),
        false => format!(", and after {last} comes {first}"),
    };
    match rules.states {
        _ if puzzle.plain_board().is_some() => "toggles a cell and its four neighbours".into(),
        _ if rules.counters => {
            "adds 1 to each counter that it reaches, and none may pass its number".into()
        }
        2 if rules.buttons.is_none() && !rules.no_wrap => {
            format!("toggles each {cell} that it reaches")
        }
        _ if rules.notation.symbols.is_some() && first_number(rules).is_none() => format!(
            "moves each {cell} that it reaches {} {} in the order {}{wrap}",
            if rules.buttons.is_some() { "some places" } else { "one place" },
            if rules.subtract { "back" } else { "on" },
            states_in_words(rules, |_, name| name),
        ),
        _ if rules.subtract => format!("takes {amount} from each {cell} that it reaches{wrap}"),
        _ => format!("adds {amount} to each {cell} that it reaches{wrap}"),
    }
}

/// States what a press reaches, and shows it for one button.
pub(super) fn wiring(trace: &mut Trace, puzzle: &Puzzle) -> Result<(), Error> {
    let Puzzle { board, geometry, .. } = puzzle;
    let mut rules = format!("A press reaches {}.", geometry.wiring.in_words());
    if puzzle.rules.torus {
        rules += " The edges wrap around: left joins right, and top joins bottom.";
    }
    rules += geometry.remarks(board);
    // In a corner the wrap shows, and in the middle the whole pattern does.
    let (rows, cols) = puzzle.plan_size();
    let wanted = if puzzle.rules.torus { (0, 0) } else { (rows / 2, cols / 2) };
    let distance = |at: &(usize, usize)| at.0.abs_diff(wanted.0) + at.1.abs_diff(wanted.1);
    let at = puzzle.buttons().min_by_key(distance).expect("a puzzle has a button");
    let amounts = puzzle.amounts(at.0, at.1)?;
    let under = geometry.cell_under(at);
    let window = Window::covering(
        board.size(),
        under.into_iter().chain(amounts.iter().map(|entry| entry.0)),
    );
    let caption = format!("The reach of {}", geometry.button_name(board, at));
    let scene = window.scene(&caption, |row, col| {
        let look = match amounts.iter().find(|entry| entry.0 == (row, col)) {
            _ if board.digit(row, col).is_none() => MISSING,
            Some((_, amount)) if puzzle.rules.buttons.is_some() => {
                Cell::labelled(Tone::Blue, format!("{amount:+}"), "changes")
            }
            Some(_) => Cell::tile(Tone::Blue, "*", "changes"),
            None => Cell::tile(Tone::Pale, ".", "stays"),
        };
        look.marked(under == Some((row, col)), PRESS)
    });
    trace.step(rules, [scene]);
    Ok(())
}
