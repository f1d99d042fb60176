//! Why the answer is right.

mod look;
mod rules;

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, NoPlan, SearchOptions};
use itertools::Itertools;
use problem_kit::Unproven;
use problem_kit::flips::{Story, answer, example_press, kernel, solutions, standing};
use problem_kit::trace::{Mark, Outline, Step, Trace, Window};

use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Goal;
use crate::solution::{Plan, Solution};
use crate::steps::{BETWEEN_STEPS, how_often};
use crate::typo;
pub(crate) use look::board_scene;
use look::{PRESS, beside_board, look, scene};

/// The most steps that the last sentence lists.
const MAX_LISTED_STEPS: usize = 40;

impl Puzzle {
    /// Solves the puzzle, and gives the reasoning step by step.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self, search: &SearchOptions) -> Result<Trace, Error> {
        self.explain_solution(&self.solve(search)?, search)
    }

    /// The reasoning for a `solution` of this puzzle. `search` limits the look for mistyped cells.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain_solution(
        &self,
        solution: &Solution,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        explain(self, solution, Trace::default(), search)
    }
}

/// Adds the explanation of `puzzle` to `trace`.
pub(crate) fn explain(
    puzzle: &Puzzle,
    solution: &Solution,
    mut trace: Trace,
    search: &SearchOptions,
) -> Result<Trace, Error> {
    rules::opening(&mut trace, puzzle);
    if puzzle.plain_board().is_none() {
        rules::wiring(&mut trace, puzzle)?;
    }
    let mut opening = answer(solution, "press");
    match solution.no_plan() {
        Some(NoPlan::Searched(positions)) => trace.step(
            format!("IMPOSSIBLE. {}", all_searched(puzzle, positions)),
            [scene(puzzle, "The puzzle", &puzzle.board)],
        ),
        Some(NoPlan::Stopped { lower_bound, stop }) => {
            opening = "The answer is NOT KNOWN.".into();
            let bound = format!("If there is one, it {}.", at_least(puzzle, lower_bound));
            let scenes = [scene(puzzle, "The puzzle", &puzzle.board)];
            trace.step(format!("No plan was found: {stop}. {bound}"), scenes);
        }
        _ => evidence(&mut trace, puzzle, solution, search)?,
    }
    let trace = trace.map_scenes(|scene| puzzle.geometry.arranged(scene));
    Ok(trace.with_answer(&opening).with_unproven(Unproven::of(solution)))
}

/// The evidence of a search that found no plan among so many `positions`.
pub(crate) fn all_searched(puzzle: &Puzzle, positions: u64) -> String {
    match positions {
        _ if puzzle.rules.counters => {
            format!(
                "Every way to add up to these numbers was ruled out, in {}.",
                plural(positions, "case")
            )
        }
        1 => "No press leads to another position, and this one is not the goal.".into(),
        _ => format!("All {positions} reachable positions were searched, and none is the goal."),
    }
}

fn at_least(puzzle: &Puzzle, bound: u64) -> String {
    match puzzle.rules.costs {
        Some(_) => format!("costs at least {bound}"),
        None => format!("takes at least {}", plural(bound, "press")),
    }
}

/// Adds the steps that lead to the plan, or to the witness.
fn evidence(
    trace: &mut Trace,
    puzzle: &Puzzle,
    solution: &Solution,
    search: &SearchOptions,
) -> Result<(), Error> {
    let Puzzle { board, rules, .. } = puzzle;
    if let Some(witness) = solution.witness() {
        // With ordered play, a repair of the equations need not give a plan.
        if !rules.are_ordered() {
            typo::explain(trace, puzzle, &|state| look(puzzle, state.map(u32::from)), search)?;
        }
        if rules.are_classic() {
            example(trace, puzzle, witness);
        }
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
            look(
                puzzle,
                board.digit(row, col).map(|_| (goal(row, col) ^ u8::from(is_wrong)).into()),
            )
        },
        is_wrong: &|row, col| board.digit(row, col).is_some_and(|state| state != goal(row, col)),
    };
    match solution.outcome() {
        Err(witness) if rules.states == 2 && rules.goals() == 1 && rules.are_classic() => {
            story.impossible(trace, witness)
        }
        Err(weights) => weigh(trace, puzzle, weights),
        Ok(plan) if puzzle.plain_board().is_some() => {
            let nullity = solution.nullity().unwrap_or(0);
            if rules.goals() == 1 {
                story.chase(trace, plan, nullity);
            } else {
                chosen_goal(trace, goal_number);
                story.chase_to_one_goal(trace, plan, nullity);
            }
            story.solved(trace, plan);
        }
        Ok(plan) => {
            if !rules.are_ordered() && !rules.counters {
                equations(trace, puzzle, solution.nullity());
            }
            one_by_one(trace, puzzle, plan)?;
            let is_on_cells = puzzle.geometry.cell_under((0, 0)).is_some();
            if !rules.are_classic() {
                trace.step(steps_and_standing(puzzle, plan), [scene(puzzle, "The puzzle", board)]);
            } else if rules.states == 2 && is_on_cells {
                story.solved(trace, plan);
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
    Ok(())
}

/// The plan in words, and whether it is proven the best.
fn steps_and_standing(puzzle: &Puzzle, plan: &Plan) -> String {
    let steps = puzzle.steps(plan);
    if steps.is_empty() {
        return standing(plan, "press");
    }
    let mut text = plural(plan.count(), "press");
    text.extend(plan.cost().map(|cost| format!(" at a cost of {cost}")));
    text += if puzzle.rules.are_ordered() { ", in this order: " } else { ", in any order: " };
    text += &puzzle.steps_in_words(&steps[..steps.len().min(MAX_LISTED_STEPS)]).join(BETWEEN_STEPS);
    text += if steps.len() > MAX_LISTED_STEPS { "; and more. " } else { ". " };
    text + &match (plan.stop(), plan.cost()) {
        (Some(stop), _) if !plan.meets_bound() => {
            format!(
                "NOT PROVEN the best: {stop}. Every plan {}.",
                at_least(puzzle, plan.lower_bound())
            )
        }
        (_, Some(_)) => "No plan costs less.".into(),
        (_, None) => "No plan has fewer.".into(),
    }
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

/// Shows one press that reaches a cell of `witness`, if there is one.
fn example(trace: &mut Trace, puzzle: &Puzzle, witness: &Picture) {
    for at in puzzle.buttons() {
        let reach = puzzle.reach(at.0, at.1).unwrap_or_default();
        if reach.iter().any(|&(row, col)| witness.digit(row, col) > Some(0)) {
            let name = format!("a press of {}", puzzle.geometry.button_name(&puzzle.board, at));
            let under = puzzle.geometry.cell_under(at);
            return example_press(
                trace,
                (witness, puzzle.rules.get_states()),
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
            puzzle.rules.modulus()
        ),
        [],
    );
}

/// Makes the steps of `plan`, one after another.
fn one_by_one(trace: &mut Trace, puzzle: &Puzzle, plan: &Plan) -> Result<(), Error> {
    let Puzzle { board, geometry, .. } = puzzle;
    let (steps, buttons) = (puzzle.steps(plan), puzzle.buttons().collect_vec());
    let mut game = puzzle.clone();
    let shown = steps.iter().map_while(|step| {
        let at = buttons[step.button];
        let reach = puzzle.reach(at.0, at.1).ok()?;
        let under = geometry.cell_under(at);
        let name = geometry.button_name(board, at);
        let window =
            Window::near(board.size(), under.or(reach.first().copied()).unwrap_or_default());
        let scene = window.scene(&format!("Before {name}"), |row, col| {
            look(puzzle, game.board.number(row, col))
                .marked(reach.contains(&(row, col)), Mark(Outline::Frame, "reached"))
                .marked(under == Some((row, col)), PRESS)
        });
        game.play(&[*step]).ok()?;
        let cells = plural(reach.len(), geometry.light_noun());
        let but =
            if under.is_none_or(|cell| reach.contains(&cell)) { "" } else { ", but not its own" };
        let times = how_often(step.times);
        Some(Step::new(format!("Press {name}{times}. It reaches {cells}{but}."), [scene]))
    });
    trace.series(
        steps.len() as u64,
        if puzzle.rules.are_ordered() { "step" } else { "button" },
        shown,
    );
    let mut after = puzzle.clone();
    after.play(&steps)?;
    trace.step("That is the goal.", [scene(puzzle, "Afterwards", &after.board)]);
    Ok(())
}

/// Ends `trace` with a witness of any modulus.
fn weigh(trace: &mut Trace, puzzle: &Puzzle, weights: &Picture) {
    let rules = &puzzle.rules;
    let modulus = u64::from(rules.modulus());
    let sum = |state: &dyn Fn(usize) -> u8| {
        let term = |cell| u64::from(weights.number_at(cell).unwrap_or(0)) * u64::from(state(cell));
        (0..weights.len()).map(term).sum::<u64>() % modulus
    };
    let goal = if rules.goals() > 1 { "every uniform board" } else { "the goal" };
    let mut text = format!(
        "IMPOSSIBLE. Multiply each state by its weight, and add up modulo {modulus}. No press \
         changes that sum. It is {} for this board, and {} for {goal}.",
        sum(&|cell| puzzle.board.at(cell).unwrap_or(0)),
        sum(&|cell| rules.goal_state(0, cell)),
    );
    if rules.notation.symbols.is_some() {
        let value = |state| format!("{} as {state}", rules.state_name(state as u8));
        text += &format!(" The sum counts {}.", (0..rules.states).map(value).join(", "));
    }
    trace.step(
        text,
        beside_board(puzzle, weights, "The weights", Mark(Outline::Frame, "has a weight")),
    );
}
