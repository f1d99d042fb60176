//! Why the answer is right.

use std::io::Read;

use grid_core::Error;
use grid_core::text::{place, plural};
use itertools::Itertools;
use problem_kit::trace::{self, Mark, Outline, Scene, Tone, Trace, Window};
use problem_kit::{Judged, Output};

use crate::judge::check::read_claim;
use crate::{Cell, Puzzle, Solution};

type At = (usize, usize);

/// The routes in the legend. There are at most two from each side of the goal.
const ROUTE_NAMES: [&str; 8] =
    ["route 1", "route 2", "route 3", "route 4", "route 5", "route 6", "route 7", "route 8"];

/// What a scene adds to the board.
#[derive(Clone, Copy, Default)]
struct Layers<'a> {
    has_spots: bool,
    routes: &'a [Vec<At>],
    /// The routes before those, which are not drawn.
    skipped_routes: usize,
    new_holes: &'a [At],
}

impl Puzzle {
    /// Solves the puzzle, and shows step by step why the answer is right.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self) -> Result<Trace, Error> {
        let solution = self.solve()?;
        let routes = solution.routes();
        let spots = Layers { has_spots: true, ..Layers::default() };
        let mut trace = Trace::default();
        trace.step(
            "Dig the fewest holes that keep the block from standing on the goal. Upright, it \
             falls into a hole. Lying, it falls only if both of its cells are holes.",
            [scene(self, "The board", Layers::default())],
        );
        trace.step(
            "Tipping over and rising again moves the block three cells. So on its way to the goal \
             it stands only in rows and columns that are a multiple of 3 away from the goal's.",
            [scene(self, "Where the block can stand", spots)],
        );
        let (conclusion, last_scene) = conclusion(self, &solution);
        let Some(new_holes) = solution.holes() else {
            trace.step(conclusion, [last_scene]);
            return Ok(trace.with_answer("The answer is -1: no holes can stop the block."));
        };

        for (number, route) in (1..).zip(routes) {
            let rule = match number {
                1 => {
                    " One hole closes a standing place. A lying place takes a hole for each floor \
                     cell, so it may carry that many routes."
                }
                _ => {
                    " With the routes before it, no place carries more routes than the holes that \
                     would close it."
                }
            };
            let repeat = match routes[..number - 1].iter().position(|other| other == route) {
                Some(other) => format!(" It goes the same way as route {}.", other + 1),
                None => String::new(),
            };
            let layers =
                Layers { routes: &routes[number - 1..number], skipped_routes: number - 1, ..spots };
            trace.step(
                format!(
                    "Route {number} starts at {}, and takes {}.{repeat}{rule}",
                    place(route[0]),
                    plural(route.len() - 1, "roll")
                ),
                [scene(self, &format!("Route {number}"), layers)],
            );
        }
        trace.step(conclusion, [last_scene]);
        Ok(trace.with_answer(&format!("The answer is {}.", plural(new_holes.len(), "hole"))))
    }

    /// Gives the verdict on someone's `output`, and shows our holes with the routes that need them.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(&self, output: impl Read) -> Result<Trace, Error> {
        let judged = Judged::new(Output::read(output, read_claim), |&claimed| self.judge(claimed))?;
        let solution = self.solve()?;
        let (sentence, scene) = conclusion(self, &solution);
        let yours =
            judged.claim().map_or(String::new(), |claimed| format!(", and yours is {claimed}"));
        Ok(judged
            .trace(&format!("Our answer is {}{yours}. {sentence}", solution.answer()), [scene]))
    }
}

/// The answer with its proof, in words and as a picture.
fn conclusion(puzzle: &Puzzle, solution: &Solution) -> (String, Scene) {
    let routes = solution.routes();
    let layers = Layers { has_spots: true, routes, ..Layers::default() };
    let Some(new_holes) = solution.holes() else {
        let sentence = format!(
            "From {}, the block reaches the goal and always has a start or the goal under it. \
             Those can't be dug out, so the answer is -1.",
            place(routes[0][0])
        );
        return (sentence, scene(puzzle, "The route that can't be cut", layers));
    };
    let sentence = match new_holes.len() {
        0 => "0 holes are needed: no start has a route to the goal.".into(),
        count => format!(
            "{} will keep the block from the goal, and {} that fewer won't. Dig at {}.",
            plural(count, "hole"),
            if count == 1 { "the route shows".into() } else { format!("{count} routes show") },
            new_holes.iter().copied().map(place).join("; "),
        ),
    };
    let caption = "The routes, and the holes that cut them";
    (sentence, scene(puzzle, caption, Layers { new_holes, ..layers }))
}

/// The part of the board that has the new holes, or else the routes, or else the goal.
fn scene(puzzle: &Puzzle, caption: &str, layers: Layers) -> Scene {
    let places = match layers.new_holes {
        [] => layers.routes.concat(),
        holes => holes.to_vec(),
    };
    let window =
        Window::covering((puzzle.rows, puzzle.cols), places.into_iter().chain([puzzle.goal]));
    let cell = |row: usize, col: usize| {
        let is_spot = layers.has_spots && puzzle.is_spot(row, col);
        let look = match puzzle.cell(row, col) {
            Cell::Floor if is_spot => trace::Cell::tile(Tone::Blue, "o", "floor to stand on"),
            Cell::Floor => trace::Cell::tile(Tone::Pale, ".", "floor"),
            Cell::Hole => trace::Cell::tile(Tone::Dark, "H", "hole"),
            Cell::Start => trace::Cell::labelled(Tone::Green, "b", "start"),
            Cell::Goal => trace::Cell::labelled(Tone::Yellow, "$", "goal"),
        };
        look.marked(layers.new_holes.contains(&(row, col)), Mark(Outline::Ring, "new hole"))
    };
    let mut scene = window.scene(caption, cell);
    for (number, route) in (layers.skipped_routes..).zip(layers.routes) {
        let rolls = route.iter().copied().tuple_windows();
        scene = window.with_route(scene, number, ROUTE_NAMES[number], rolls);
    }
    scene
}
