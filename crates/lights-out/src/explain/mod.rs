//! Why the answer is right.

mod compare;
mod look;
mod rules;
mod weights;

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, NoPlan, SearchOptions};
use itertools::Itertools;
use problem_kit::Unproven;
use problem_kit::flips::{
    Story, answer, example_press, kernel, nonzero_cells, solutions, standing,
};
use problem_kit::trace::{Mark, Outline, Scene, Step, Trace, Window};

use crate::geometry::Layout;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Goal;
use crate::solution::{Plan, Solution};
use crate::steps::{BETWEEN_STEPS, how_often};
use crate::typo;
#[cfg(feature = "cli")]
pub(crate) use compare::compare;
pub(crate) use look::board_scene;
use look::{PRESS, fits_on_board, look, plan_scene, presses_of, scene};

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
    match (solution.plan(), solution.witness()) {
        (Some(plan), _) => show_plan(&mut trace, puzzle, plan, solution.nullity())?,
        (_, witness) => {
            // With ordered play, a repair of the equations need not give a plan.
            if witness.is_some() && !puzzle.rules.are_ordered() {
                typo::explain(
                    &mut trace,
                    puzzle,
                    &|state| look(puzzle, state.map(u32::from)),
                    search,
                )?;
            }
            if let Some(witness) = witness.filter(|_| puzzle.rules.are_classic()) {
                example(&mut trace, puzzle, witness);
            }
            let (sentence, scenes) = no_plan(puzzle, solution);
            trace.step(sentence, scenes);
        }
    }
    let opening = match solution.no_plan() {
        Some(NoPlan::Stopped { .. }) => "The answer is NOT KNOWN.".into(),
        _ => answer(solution, "press"),
    };
    let trace = trace.map_scenes(|scene| puzzle.arranged(scene));
    Ok(trace.with_answer(&opening).with_unproven(Unproven::of(solution)))
}

/// Why `solution` has no plan, in words and in pictures.
fn no_plan(puzzle: &Puzzle, solution: &Solution) -> (String, Vec<Scene>) {
    let rules = &puzzle.rules;
    let sentence = match (solution.no_plan(), solution.outcome()) {
        (Some(NoPlan::Searched(positions)), _) => {
            format!("IMPOSSIBLE. {}", all_searched(puzzle, positions))
        }
        (Some(NoPlan::Stopped { lower_bound, stop }), _) => format!(
            "No plan was found: {stop}. If there is one, it {}.",
            at_least(puzzle, lower_bound)
        ),
        // A reader can count the wrong cells only if they all look alike.
        (_, Err(witness))
            if rules.states == 2 && rules.are_classic() && matches!(rules.goal, Goal::State(_)) =>
        {
            let (sentence, scene) = with_story(puzzle, 0, |story| story.proof(witness));
            return (sentence, vec![scene]);
        }
        (_, Err(weights)) => return weights::proof(puzzle, weights),
        (_, Ok(_)) => unreachable!("the solution has no plan"),
    };
    (sentence, vec![scene(puzzle, "The puzzle", &puzzle.board)])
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

/// Calls `tell` with the words and the pictures for two states, and the goal of this number.
fn with_story<T>(puzzle: &Puzzle, goal_number: u8, tell: impl FnOnce(&Story) -> T) -> T {
    let Puzzle { board, rules, .. } = puzzle;
    let goal = |row, col| rules.goal_state(goal_number, row * board.size().1 + col);
    let story = Story {
        press: "press",
        cell: puzzle.geometry.light_noun(),
        wrong: match rules.goal {
            Goal::Board(_) => "wrong",
            _ if rules.notation.symbols.is_some() => "wrong",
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
    tell(&story)
}

/// Adds the steps that lead to `plan`.
fn show_plan(
    trace: &mut Trace,
    puzzle: &Puzzle,
    plan: &Plan,
    nullity: Option<usize>,
) -> Result<(), Error> {
    let rules = &puzzle.rules;
    let goal_number = goal_of_chase(puzzle, plan);
    if puzzle.plain_board().is_some() {
        with_story(puzzle, goal_number, |story| {
            if rules.goals() == 1 {
                story.chase(trace, plan, nullity.unwrap_or(0));
            } else {
                chosen_goal(trace, puzzle, goal_number);
                story.chase_to_one_goal(trace, plan, nullity.unwrap_or(0));
            }
            story.solved(trace, plan);
        });
        return Ok(());
    }

    if !rules.are_ordered() && !rules.counters {
        equations(trace, puzzle, nullity);
    }
    one_by_one(trace, puzzle, plan)?;
    let presses = presses_of(puzzle, plan);
    let window = Window::covering(presses.size(), nonzero_cells(&presses));
    let is_on_board = fits_on_board(puzzle, &presses);
    let caption = match puzzle.is_list() {
        true => "Presses of each button",
        false if is_on_board => "Where to press",
        false => "How often to press",
    };
    let mut scenes = vec![plan_scene(puzzle, &window, caption, &presses, |_| PRESS)];
    if puzzle.is_list() {
        scenes.push(scene(puzzle, "The puzzle", &puzzle.board));
    } else if !is_on_board {
        scenes.push(
            window.scene("The puzzle", |row, col| look(puzzle, puzzle.board.number(row, col))),
        );
    }
    trace.step(plan_in_words(puzzle, plan), scenes);
    Ok(())
}

/// The count of `plan`, and whether it is proven the best. Its steps are listed too, unless a picture
/// of a board says all about them.
fn plan_in_words(puzzle: &Puzzle, plan: &Plan) -> String {
    if puzzle.rules.are_classic() && !matches!(puzzle.layout(), Layout::Graph | Layout::List) {
        return standing(plan, "press");
    }
    let steps = puzzle.steps(plan);
    if steps.is_empty() {
        return standing(plan, "press");
    }
    let mut text = plural(plan.count(), "press");
    text.extend(plan.cost().map(|cost| format!(" at a cost of {cost}")));
    text += match steps.len() {
        1 => ": ",
        _ if puzzle.rules.are_ordered() => ", in this order: ",
        _ => ", in any order: ",
    };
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
fn chosen_goal(trace: &mut Trace, puzzle: &Puzzle, goal_number: u8) {
    let [chosen, other] =
        [goal_number, 1 - goal_number].map(|state| puzzle.rules.state_name(state));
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
