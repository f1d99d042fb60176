//! Why the answer is right.

use std::io::Read;

use grid_core::text::plural;
use grid_core::{Bits, Error, SearchOptions, memory};
use itertools::Itertools;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};
use problem_kit::{Judged, Output};

use crate::judge::check;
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

    /// Gives the verdict on someone's `output`, and shows the turns of its K beside those of ours.
    /// `options` limits the threads, as for [`Self::solve_with`].
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(
        &self,
        output: impl Read,
        options: &SearchOptions,
    ) -> Result<Trace, Error> {
        let row = &self.backward;
        let claim = Output::read(output, check::read_claim);
        let best = self.solve_with(options)?;
        let judged = Judged::new(claim, |&claim| self.judge(claim, &best))?;
        let yours = judged.claim().and_then(|&(width, _)| usize::try_from(width).ok());
        let yours = yours.filter(|&width| width != best.width && (1..=row.len()).contains(&width));
        let (sentence, ours) = outcome(row, "Our", best.width);
        let scenes = yours.map(|width| outcome(row, "Your", width).1).into_iter().chain([ours]);
        Ok(judged.trace(&format!("Our {sentence}"), scenes))
    }

    /// [`Self::explain_output`] for an output that has the turns of a given width, or `IMPOSSIBLE`.
    ///
    /// # Errors
    /// If the width is 0, or `output` fails.
    pub fn explain_output_with_width(
        &self,
        output: impl Read,
        width: usize,
    ) -> Result<Trace, Error> {
        require_width(width)?;
        let claim = Output::read(output, check::read_turns);
        let judged = Judged::new(claim, |&turns| check::replay(self, width, turns))?;
        let (sentence, scene) = outcome(&self.backward, "With", width);
        Ok(judged.trace(&sentence, [scene]))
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
    let shown = ranked.into_iter().sorted_unstable();
    let focus = shown.clone().take_while(|&&(width, _)| width != winner).count();
    let turns = shown.clone().map(|&(width, turns)| {
        Cell::labelled(Tone::Pale, turns, "")
            .marked(width == winner, Mark(Outline::Ring, "the winner"))
    });
    let table = Scene::new("The widths that work")
        .with_row("K", shown.map(|&(width, _)| Cell::note(width)))
        .with_row("turns", turns)
        .looking_at((1, focus));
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

/// Where the forced turns of `width` lead, in words and as a picture. `whose` starts its caption.
fn outcome(row: &Bits, whose: &str, width: usize) -> (String, Scene) {
    let pass = greedy_pass(row, width);
    let turns = plural(pass.forced.turns(), "turn");
    match pass.stuck_cow {
        Some(cow) => (
            format!("K = {width} leaves cow {} backward, so the answer is IMPOSSIBLE.", cow + 1),
            stuck_scene(
                row,
                cow,
                &pass.forced,
                &format!("{whose} K = {width}: stuck after {turns}"),
            ),
        ),
        None => (
            format!("K = {width} takes {turns}, and leaves every cow facing forward."),
            turn_table(row, &pass.forced, &format!("{whose} K = {width}: {turns}")),
        ),
    }
}

/// Shows the backward `cow` that is left after the turns `so_far`.
fn show_stuck(trace: &mut Trace, row: &Bits, cow: usize, so_far: &Solution, opening: &str) {
    let width = so_far.width;
    trace.step(
        format!(
            "{opening} With K = {width}, cow {} is still backward after {}. A turn from her would \
             pass the end of the row.",
            cow + 1,
            plural(so_far.turns(), "forced turn"),
        ),
        [stuck_scene(row, cow, so_far, &format!("K = {width}"))],
    );
}

fn stuck_scene(row: &Bits, cow: usize, so_far: &Solution, caption: &str) -> Scene {
    let window = Window::along(row.len(), cow, COWS);
    let cows = after(row, &window, so_far, usize::MAX).into_iter().zip(window.cols.clone());
    let cows = cows.map(|(look, other)| look.marked(other == cow, Mark(Outline::Cross, "stuck")));
    window.table(caption).with_row("start", after(row, &window, so_far, 0)).with_row("end", cows)
}

/// The cows in `window` before the turn of this number, which starts at cow `start`.
fn turned(
    row: &Bits,
    window: &Window,
    solution: &Solution,
    turn: usize,
    start: usize,
) -> Vec<Cell> {
    let cows = after(row, window, solution, turn).into_iter().zip(window.cols.clone());
    let is_turned = |cow| (start..start + solution.width).contains(&cow);
    cows.map(|(look, cow)| look.marked(is_turned(cow), Mark(Outline::Frame, "turned"))).collect()
}

/// Shows each turn, and then all of them in one table.
fn replay(trace: &mut Trace, row: &Bits, solution: &Solution) {
    let width = solution.width;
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
                .with_row("before", turned(row, &window, solution, turn, start))
                .with_row("after", after(row, &window, solution, turn + 1))],
        )
    };
    trace.series(solution.turns(), "turn", solution.starts().enumerate().map(step));
    trace.step(
        format!(
            "K = {width} takes {}, and leaves every cow facing forward.",
            plural(solution.turns(), "turn")
        ),
        [turn_table(row, solution, "The turns")],
    );
}

/// A line for each turn that starts in the window, and a line for the end.
fn turn_table(row: &Bits, solution: &Solution, caption: &str) -> Scene {
    let first = solution.starts().next().unwrap_or(0);
    let window = Window::along(row.len(), first + COWS / 2 - MARGIN, COWS).looking_at((0, first));
    let starts = solution.starts().take_while(|start| window.cols.contains(start)).enumerate();
    let mut table = window.table(caption);
    for (turn, start) in starts {
        table = table
            .with_row(format!("turn {}", turn + 1), turned(row, &window, solution, turn, start));
    }
    table.with_row("end", after(row, &window, solution, usize::MAX))
}
