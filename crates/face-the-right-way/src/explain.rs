//! Why the answer is right.

use grid_core::text::plural;
use grid_core::{Bits, Error, SearchOptions, memory};
use itertools::Itertools;
use problem_cli::trace::{Cell, Explain, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::cli::Options;
use crate::textbook::{self, Stuck};
use crate::{Puzzle, Solution, fast};

/// The most cows in a scene, and the most widths.
const COWS: usize = 22;
const WIDTHS: usize = 12;

impl Explain for Options {
    fn explain(&self, puzzle: &Puzzle, _: &SearchOptions) -> Result<Trace, Error> {
        let row = &puzzle.backward;
        memory::ensure(row.len() * 2)?;
        let mut trace = Trace::default();
        trace.step(
            "Make every cow face forward, turning K neighbours at a time. The first backward cow \
             can be mended only by a turn that starts at her, so once K is chosen, every turn is \
             forced.",
            [Window::along(row.len(), 0, COWS).scene("The cows", |_, cow| look(row.get(cow)))],
        );
        let width = self.width().unwrap_or_else(|| compare_widths(&mut trace, row));
        match textbook::pass(row, width) {
            Ok(solution) => replay(&mut trace, row, &solution),
            Err(stuck) => get_stuck(&mut trace, row, &stuck, "IMPOSSIBLE."),
        }
        Ok(trace)
    }
}

fn look(is_backward: bool) -> Cell {
    if is_backward {
        Cell::labelled(Tone::Red, "B", "backward")
    } else {
        Cell::labelled(Tone::Pale, "F", "forward")
    }
}

/// Shows the widths that work and one that doesn't, and returns the winner.
fn compare_widths(trace: &mut Trace, row: &Bits) -> usize {
    let working = fast::working_widths(row);
    let ranked =
        working.iter().k_smallest_by_key(WIDTHS, |&&(width, turns)| (turns, width)).collect_vec();
    let (winner, fewest) = *ranked[0];
    if fewest == 0 {
        trace.step("No cow faces backward, so every K takes no turn, and the smallest is 1.", []);
        return winner;
    }
    let shown = ranked.into_iter().sorted();
    let turns = shown.clone().map(|&(width, turns)| {
        Cell::labelled(Tone::Pale, turns, "")
            .marked(width == winner, Mark(Outline::Ring, "the winner"))
    });
    let table = Scene::new("The widths that work")
        .with_row("K", shown.map(|&(width, _)| Cell::note(width)))
        .with_row("turns", turns);
    let rest = match working.len().saturating_sub(WIDTHS) {
        0 => String::new(),
        rest => format!(" Left out: {}, none better.", plural(rest, "more working width")),
    };
    trace.step(
        format!(
            "Try every K. The fewest turns are {fewest}, and the smallest K that takes so few is \
             {winner}.{rest}"
        ),
        [table],
    );

    let fails = |width: &usize| working.binary_search_by_key(width, |working| working.0).is_err();
    if let Some(Err(stuck)) = (2..=row.len()).find(fails).map(|width| textbook::pass(row, width)) {
        get_stuck(trace, row, &stuck, "Each other K gets stuck.");
    }
    winner
}

/// The cows in `window` after the first `turns` turns.
fn after(row: &Bits, window: &Window, solution: &Solution, turns: usize) -> Vec<Cell> {
    let Window { cols: cows, .. } = window;
    // Whether an odd number of turns starts or ends at each cow.
    let mut edges = vec![false; cows.len() + 1];
    for start in solution.starts().take(turns) {
        for edge in [start, start + solution.width] {
            edges[edge.clamp(cows.start, cows.end) - cows.start] ^= true;
        }
    }
    let mut is_turned = false;
    let cow = |(cow, edge): (usize, bool)| {
        is_turned ^= edge;
        look(row.get(cow) != is_turned)
    };
    cows.clone().zip(edges).map(cow).collect()
}

fn get_stuck(trace: &mut Trace, row: &Bits, Stuck { cow, so_far }: &Stuck, opening: &str) {
    let window = Window::along(row.len(), *cow, COWS);
    let cows = after(row, &window, so_far, usize::MAX).into_iter().zip(window.cols.clone());
    let cows = cows.map(|(look, other)| look.marked(other == *cow, Mark(Outline::Cross, "stuck")));
    let (width, start) = (so_far.width, after(row, &window, so_far, 0));
    trace.step(
        format!(
            "{opening} With K = {width}, cow {} is still backward after {}. A turn from her would \
             pass the end of the row.",
            cow + 1,
            plural(so_far.turns(), "forced turn"),
        ),
        [window.table(&format!("K = {width}")).with_row("start", start).with_row("end", cows)],
    );
}

fn replay(trace: &mut Trace, row: &Bits, solution: &Solution) {
    let width = solution.width;
    let turned = |window: &Window, turn: usize, start: usize| {
        let cows = after(row, window, solution, turn).into_iter().zip(window.cols.clone());
        cows.map(move |(look, cow)| {
            look.marked((start..start + width).contains(&cow), Mark(Outline::Frame, "turned"))
        })
    };
    let step = |(turn, start): (usize, usize)| {
        let window = Window::along(row.len(), start + width.min(COWS - 4) / 2, COWS);
        let scene = window.table(&format!("Turn {}", turn + 1));
        let cows = if width == 1 {
            "her".into()
        } else {
            format!("cows {} to {}", start + 1, start + width)
        };
        Step::new(
            format!(
                "With K = {width}, cow {} is now the first that faces backward. Turn {cows}.",
                start + 1
            ),
            [scene
                .with_row("before", turned(&window, turn, start))
                .with_row("after", after(row, &window, solution, turn + 1))],
        )
    };
    trace.series(solution.turns(), "turn", solution.starts().enumerate().map(step));

    // A line for each turn that starts in the window, and a line for the end.
    let window = Window::along(
        row.len(),
        solution.starts().next().unwrap_or(0).saturating_add(COWS / 2 - 2),
        COWS,
    );
    let starts = solution.starts().take_while(|start| window.cols.contains(start)).enumerate();
    let table = starts.fold(window.table("The turns"), |table, (turn, start)| {
        table.with_row(format!("turn {}", turn + 1), turned(&window, turn, start))
    });
    trace.step(
        format!(
            "K = {width} takes {}, and leaves every cow facing forward.",
            plural(solution.turns(), "turn")
        ),
        [table.with_row("end", after(row, &window, solution, usize::MAX))],
    );
}
