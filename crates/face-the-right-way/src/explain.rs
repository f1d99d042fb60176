//! Why the answer is right.

use grid_core::text::plural;
use grid_core::{Bits, Error, memory};
use itertools::Itertools;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::puzzle::require_width;
use crate::textbook::greedy_pass;
use crate::{Puzzle, Solution, fast};

/// The most cows in a scene. At three characters each, a line fits in 80 columns.
const COWS: usize = 22;

/// The most widths in the table of widths. Their numbers are longer, so fewer fit in a line.
const WIDTHS: usize = 12;

/// The cows that are shown before a turn, so that the reader sees where it starts.
const MARGIN: usize = 2;

/// The memory for the fast method, and for the list of all widths that work.
const BYTES_PER_COW: usize = 2;

impl Puzzle {
    /// Solves the puzzle, and shows step by step why the answer is right.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self) -> Result<Trace, Error> {
        self.trace(None)
    }

    /// Shows step by step how many turns one width takes, or why it does not work.
    ///
    /// # Errors
    /// If the width is 0, or the work does not fit in memory.
    pub fn explain_with_width(&self, width: usize) -> Result<Trace, Error> {
        require_width(width)?;
        self.trace(Some(width))
    }

    fn trace(&self, width: Option<usize>) -> Result<Trace, Error> {
        let row = &self.backward;
        memory::ensure(row.len() * BYTES_PER_COW)?;
        let mut trace = Trace::default();
        trace.step(
            "Make every cow face forward, turning K neighbours at a time. The first backward cow \
             can be turned forward only by a turn that starts at her, so once K is chosen, every \
             turn is forced.",
            [Window::along(row.len(), 0, COWS).scene("The cows", |_, cow| look(row.get(cow)))],
        );
        let width = match width {
            Some(width) => width,
            None => compare_widths(&mut trace, row),
        };
        let pass = greedy_pass(row, width);
        let answer = if let Some(cow) = pass.stuck_cow {
            show_stuck(&mut trace, row, cow, &pass.forced, "IMPOSSIBLE.");
            "IMPOSSIBLE".into()
        } else {
            replay(&mut trace, row, &pass.forced);
            plural(pass.forced.turns(), "turn")
        };
        Ok(trace.with_answer(&format!("The answer is {answer}, with K = {width}.")))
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
            "Try every K. The least number of turns is {fewest}, and the smallest K that takes so few is \
             {winner}.{rest}"
        ),
        [table],
    );

    let fails = |width: &usize| working.binary_search_by_key(width, |working| working.0).is_err();
    if let Some(width) = (2..=row.len()).find(fails) {
        let pass = greedy_pass(row, width);
        let cow = pass.stuck_cow.expect("this width does not work");
        show_stuck(trace, row, cow, &pass.forced, "A K that does not work gets stuck.");
    }
    winner
}

/// The cows in `window` after the first `turns` turns.
fn after(row: &Bits, window: &Window, solution: &Solution, turns: usize) -> Vec<Cell> {
    let cows = &window.cols;
    // Whether an odd number of turns starts or ends at each cow.
    let mut edges = vec![false; cows.len() + 1];
    for start in solution.starts().take(turns) {
        for edge in [start, start + solution.width] {
            edges[edge.clamp(cows.start, cows.end) - cows.start] ^= true;
        }
    }
    let mut is_turned = false;
    let mut cells = Vec::new();
    for (cow, edge) in cows.clone().zip(edges) {
        is_turned ^= edge;
        cells.push(look(row.get(cow) != is_turned));
    }
    cells
}

/// Shows the backward `cow` that is left after the turns `so_far`.
fn show_stuck(trace: &mut Trace, row: &Bits, cow: usize, so_far: &Solution, opening: &str) {
    let window = Window::along(row.len(), cow, COWS);
    let cows = after(row, &window, so_far, usize::MAX).into_iter().zip(window.cols.clone());
    let cows = cows.map(|(look, other)| look.marked(other == cow, Mark(Outline::Cross, "stuck")));
    let width = so_far.width;
    let start = after(row, &window, so_far, 0);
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

/// Shows each turn, and then all of them in one table.
fn replay(trace: &mut Trace, row: &Bits, solution: &Solution) {
    let width = solution.width;
    let turned = |window: &Window, turn: usize, start: usize| {
        let cows = after(row, window, solution, turn).into_iter().zip(window.cols.clone());
        cows.map(move |(look, cow)| {
            look.marked((start..start + width).contains(&cow), Mark(Outline::Frame, "turned"))
        })
    };
    let step = |(turn, start): (usize, usize)| {
        let window = Window::along(row.len(), start + width.min(COWS - 2 * MARGIN) / 2, COWS);
        let window = window.looking_at((0, start));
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
    let first = solution.starts().next().unwrap_or(0);
    let window = Window::along(row.len(), first + COWS / 2 - MARGIN, COWS).looking_at((0, first));
    let starts = solution.starts().take_while(|start| window.cols.contains(start)).enumerate();
    let mut table = window.table("The turns");
    for (turn, start) in starts {
        table = table.with_row(format!("turn {}", turn + 1), turned(&window, turn, start));
    }
    trace.step(
        format!(
            "K = {width} takes {}, and leaves every cow facing forward.",
            plural(solution.turns(), "turn")
        ),
        [table.with_row("end", after(row, &window, solution, usize::MAX))],
    );
}
