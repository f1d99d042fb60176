//! Why the answer is right.

use grid_core::text::{escaped, plural};
use grid_core::{DigitGrid, Error, SearchOptions};
use itertools::Itertools;
use problem_kit::Unproven;
use problem_kit::flips::{
    Story, answer, example_press, kernel, nonzero_cells, solutions, standing,
};
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Goal;
use crate::solution::Plan;
use crate::symbols::bare;
use crate::typo;

const MISSING: Cell = Cell::tile(Tone::Bare, "_", "missing");
const PRESS: Mark = Mark(Outline::Ring, "press");

impl Puzzle {
    /// Solves the puzzle, and gives the reasoning step by step.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self, search: &SearchOptions) -> Result<Trace, Error> {
        explain(self, Trace::default(), search)
    }
}

/// Adds the explanation of `puzzle` to `trace`.
pub(crate) fn explain(
    puzzle: &Puzzle,
    mut trace: Trace,
    search: &SearchOptions,
) -> Result<Trace, Error> {
    let solution = puzzle.solve(search)?;
    let Puzzle { board, rules, .. } = puzzle;
    opening(&mut trace, puzzle);
    if puzzle.plain_board().is_none() {
        wiring(&mut trace, puzzle)?;
    }
    if let Err(witness) = solution.outcome() {
        typo::explain(&mut trace, puzzle, &|state| look(puzzle, state), search)?;
        example(&mut trace, puzzle, witness);
    }

    let goal_number = solution.plan().map_or(0, |plan| goal_of_chase(puzzle, plan));
    let goal = |row, col| rules.goal_state(goal_number, row * board.size().1 + col);
    let story = Story {
        press: "press",
        cell: puzzle.geometry.light_noun(),
        wrong: match rules.goal {
            Goal::Board(_) => "wrong",
            _ if goal(0, 0) == 0 => "lit",
            _ => "unlit",
        },
        look: &|row, col, is_wrong| {
            look(puzzle, board.digit(row, col).map(|_| goal(row, col) ^ u8::from(is_wrong)))
        },
        is_wrong: &|row, col| board.digit(row, col).is_some_and(|state| state != goal(row, col)),
    };
    match solution.outcome() {
        Err(witness) if rules.states == 2 && rules.goals() == 1 => {
            story.impossible(&mut trace, witness)
        }
        Err(weights) => weigh(&mut trace, puzzle, weights),
        Ok(plan) if puzzle.plain_board().is_some() => {
            let nullity = solution.nullity().unwrap_or(0);
            if rules.goals() == 1 {
                story.chase(&mut trace, plan, nullity);
            } else {
                chosen_goal(&mut trace, goal_number);
                story.chase_to_one_goal(&mut trace, plan, nullity);
            }
            story.solved(&mut trace, plan);
        }
        Ok(plan) => {
            equations(&mut trace, puzzle, solution.nullity());
            one_by_one(&mut trace, puzzle, plan)?;
            let is_on_cells = puzzle.geometry.cell_under((0, 0)).is_some();
            if rules.states == 2 && is_on_cells {
                story.solved(&mut trace, plan);
            } else {
                let caption =
                    if is_on_cells { "How often to press" } else { "Presses of each button" };
                trace.step(
                    standing(plan, "press"),
                    beside_board(puzzle, plan.presses(), caption, PRESS),
                );
            }
        }
    }
    let trace = trace.map_scenes(|scene| puzzle.geometry.arranged(scene));
    Ok(trace.with_answer(&answer(&solution, "press")).with_unproven(Unproven::of(&solution)))
}

/// The puzzle's board as it stands.
pub(crate) fn board_scene(puzzle: &Puzzle, caption: &str) -> Scene {
    let window = Window::around(puzzle.board.size(), (0, 0));
    puzzle
        .geometry
        .arranged(window.scene(caption, |row, col| look(puzzle, puzzle.board.digit(row, col))))
}

/// The number of the goal that `plan` reaches on a plain board. The first cell shows which it is.
fn goal_of_chase(puzzle: &Puzzle, plan: &Plan) -> u8 {
    if puzzle.rules.goals() == 1 || puzzle.plain_board().is_none() {
        return 0;
    }
    // On a plain board, the cells that a button reaches are also the buttons that reach its cell.
    let around = puzzle.geometry.wiring.effect(&puzzle.board, 0);
    let presses = around.into_iter().filter_map(|(button, _)| plan.presses().at(button));
    presses.chain(puzzle.board.at(0)).sum::<u8>() % 2
}

/// How a cell in `state` is drawn.
fn look(puzzle: &Puzzle, state: Option<u8>) -> Cell {
    let Some(state) = state.map(usize::from) else { return MISSING };
    let colours = [Tone::Yellow, Tone::Blue, Tone::Green, Tone::Red];
    let tone = if state == 0 { Tone::Dark } else { colours[(state - 1) % colours.len()] };
    let meaning = if puzzle.rules.states == 2 { ["off", "on"][state] } else { "" };
    match &puzzle.rules.notation.symbols {
        Some(symbols) => Cell::labelled(tone, escaped(bare(&symbols.0[state])), meaning),
        None if puzzle.rules.states == 2 => Cell::tile(tone, [".", "#"][state], meaning),
        None => Cell::labelled(tone, state, meaning),
    }
}

fn scene(puzzle: &Puzzle, caption: &str, states: &Picture) -> Scene {
    Window::near(states.size(), (0, 0))
        .scene(caption, |row, col| look(puzzle, states.digit(row, col)))
}

/// The board, and the `digits` of a plan or a witness, with `mark` on all but the zeros.
fn beside_board(puzzle: &Puzzle, digits: &Picture, caption: &str, mark: Mark) -> [Scene; 2] {
    let window = Window::covering(digits.size(), nonzero_cells(digits));
    let board = if digits.size() == puzzle.board.size() {
        window.scene("The puzzle", |row, col| look(puzzle, puzzle.board.digit(row, col)))
    } else {
        scene(puzzle, "The puzzle", &puzzle.board)
    };
    let digits = window.scene(caption, |row, col| match digits.digit(row, col) {
        None => MISSING,
        Some(0) => Cell::tile(Tone::Pale, ".", ""),
        Some(digit) => Cell::labelled(Tone::Pale, digit, "").marked(true, mark),
    });
    [board, digits]
}

/// States the rules.
fn opening(trace: &mut Trace, puzzle: &Puzzle) {
    let states = puzzle.rules.states;
    let cell = puzzle.geometry.light_noun();
    let mut scenes = vec![scene(puzzle, "The puzzle", &puzzle.board)];
    let goal = match &puzzle.rules.goal {
        Goal::State(state) if states == 2 => {
            format!("Turn every light {}", ["off", "on"][usize::from(*state)])
        }
        Goal::State(state) => format!("Bring every {cell} to state {state}"),
        Goal::Uniform => format!("Make all {cell}s alike"),
        Goal::Board(goal) => {
            scenes.push(scene(puzzle, "The goal", goal));
            "Reach the goal".into()
        }
    };
    let press = match states {
        _ if puzzle.plain_board().is_some() => "toggles a cell and its four neighbours".into(),
        2 => format!("toggles each {cell} that it reaches"),
        _ if puzzle.rules.subtract => {
            format!("takes 1 from each {cell} that it reaches, and after 0 comes {}", states - 1)
        }
        _ => format!("adds 1 to each {cell} that it reaches, and after {} comes 0", states - 1),
    };
    trace.step(
        format!(
            "{goal}. A press {press}. The order of presses doesn't matter, and {states} presses \
             of one button change nothing."
        ),
        scenes,
    );
}

/// States what a press reaches, and shows it for one button.
fn wiring(trace: &mut Trace, puzzle: &Puzzle) -> Result<(), Error> {
    let board = &puzzle.board;
    let mut rules = format!("A press reaches {}.", puzzle.geometry.wiring.in_words());
    if puzzle.rules.torus {
        rules += " The edges wrap around: left joins right, and top joins bottom.";
    }
    rules += puzzle.geometry.remarks(board);
    // In a corner the wrap shows, and in the middle the whole pattern does.
    let (rows, cols) = puzzle.plan_size();
    let wanted = if puzzle.rules.torus { (0, 0) } else { (rows / 2, cols / 2) };
    let distance = |at: &(usize, usize)| at.0.abs_diff(wanted.0) + at.1.abs_diff(wanted.1);
    let at = puzzle.buttons().min_by_key(distance).expect("a puzzle has a button");
    let reach = puzzle.reach(at.0, at.1)?;
    let under = puzzle.geometry.cell_under(at);
    let window = Window::covering(board.size(), under.into_iter().chain(reach.iter().copied()));
    let scene = window.scene(
        &format!("The reach of {}", puzzle.geometry.button_name(&puzzle.board, at)),
        |row, col| {
            let look = match board.digit(row, col) {
                None => MISSING,
                Some(_) if reach.contains(&(row, col)) => Cell::tile(Tone::Blue, "*", "changes"),
                Some(_) => Cell::tile(Tone::Pale, ".", "stays"),
            };
            look.marked(under == Some((row, col)), PRESS)
        },
    );
    trace.step(rules, [scene]);
    Ok(())
}

/// Shows one press that reaches a cell of `witness`, if there is one.
fn example(trace: &mut Trace, puzzle: &Puzzle, witness: &Picture) {
    for at in puzzle.buttons() {
        let reach = puzzle.reach(at.0, at.1).unwrap_or_default();
        if reach.iter().any(|&(row, col)| witness.digit(row, col) > Some(0)) {
            let name = format!("a press of {}", puzzle.geometry.button_name(&puzzle.board, at));
            let under = puzzle.geometry.cell_under(at);
            return example_press(
                trace,
                (witness, puzzle.rules.states),
                &name,
                under,
                reach.into_iter(),
            );
        }
    }
}

/// Says which uniform goal the plan of a plain board reaches. The other can be reached too, because
/// some presses toggle every cell (Sutner, 1989).
fn chosen_goal(trace: &mut Trace, goal_number: u8) {
    let [chosen, other] = if goal_number == 0 { ["off", "on"] } else { ["on", "off"] };
    trace.step(
        format!(
            "There are two goals. The plan below turns every light {chosen}. The other goal, with \
             every light {other}, has just as many solutions."
        ),
        [],
    );
}

/// Says where the plan comes from, and how many others there are.
fn equations(trace: &mut Trace, puzzle: &Puzzle, nullity: Option<usize>) {
    let scope =
        if puzzle.rules.goals() > 1 { " for each uniform goal that can be reached" } else { "" };
    let others = match nullity {
        None => String::new(),
        Some(0) => format!(" {} So there is just one solution{scope}.", kernel(0, "press")),
        Some(nullity) => {
            format!(
                " {} So there are {} solutions{scope}.",
                kernel(nullity, "press"),
                solutions(nullity)
            )
        }
    };
    trace.step(
        format!(
            "How often to press each button is unknown, and each {} gives one equation for those \
             unknowns, modulo {}. The plan comes from solving these equations.{others}",
            puzzle.geometry.light_noun(),
            puzzle.rules.states
        ),
        [],
    );
}

/// Makes the presses of `plan` in reading order.
fn one_by_one(trace: &mut Trace, puzzle: &Puzzle, plan: &Plan) -> Result<(), Error> {
    let matrix = puzzle.matrix()?;
    let presses = plan.presses().cells().flatten().collect_vec();
    let buttons = puzzle.buttons().collect_vec();
    let cols = puzzle.board.size().1;
    let step = |button: usize| {
        let reach = matrix.rows_of(button);
        let reaches = |(row, col): (usize, usize)| reach.contains(&((row * cols + col) as u32));
        let before = puzzle.played(&matrix, &puzzle.board, presses[..button].iter().copied());
        let under = puzzle.geometry.cell_under(buttons[button]);
        let name = puzzle.geometry.button_name(&puzzle.board, buttons[button]);
        let focus = under.unwrap_or((0, reach.first().map_or(0, |&light| light as usize)));
        let scene =
            Window::near(before.size(), focus).scene(&format!("Before {name}"), |row, col| {
                look(puzzle, before.digit(row, col))
                    .marked(reaches((row, col)), Mark(Outline::Frame, "reached"))
                    .marked(under == Some((row, col)), PRESS)
            });
        let times = match presses[button] {
            1 => String::new(),
            times => format!(", {times} times"),
        };
        let cells = plural(reach.len(), puzzle.geometry.light_noun());
        let but = if under.is_none_or(reaches) { "" } else { ", but not its own" };
        Step::new(format!("Press {name}{times}. It reaches {cells}{but}."), [scene])
    };
    let pressed = presses.iter().positions(|&times| times > 0);
    trace.series(pressed.clone().count() as u64, "button", pressed.map(step));
    let after = puzzle.played(&matrix, &puzzle.board, presses.iter().copied());
    trace.step("That is the goal.", [scene(puzzle, "Afterwards", &after)]);
    Ok(())
}

/// Ends `trace` with a witness of any modulus.
fn weigh(trace: &mut Trace, puzzle: &Puzzle, weights: &Picture) {
    let states = u64::from(puzzle.rules.states);
    let sum = |state: &dyn Fn(usize) -> u8| {
        let term = |cell| u64::from(weights.at(cell).unwrap_or(0) * state(cell));
        (0..weights.len()).map(term).sum::<u64>() % states
    };
    let goal = if puzzle.rules.goals() > 1 { "every uniform board" } else { "the goal" };
    trace.step(
        format!(
            "IMPOSSIBLE. Multiply each state by its weight, and add up modulo {states}. No press \
             changes that sum. It is {} for this board, and {} for {goal}.",
            sum(&|cell| puzzle.board.at(cell).unwrap_or(0)),
            sum(&|cell| puzzle.rules.goal_state(0, cell)),
        ),
        beside_board(puzzle, weights, "The weights", Mark(Outline::Frame, "has a weight")),
    );
}
