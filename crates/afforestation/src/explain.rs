//! Why the answer is right.

use std::io::Read;

use grid_core::text::{place, plural};
use grid_core::{BitGrid, Bits, DigitGrid, Error, Plan, SearchOptions, Solution};
use problem_kit::flips::{
    Claim, Story, answer, example_press, nonzero_cells, row_windows, solutions,
};
use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};
use problem_kit::{Judged, Output, Unproven};

use crate::Puzzle;
use crate::fast::Lines;

const TREE: Cell = Cell::tile(Tone::Green, "T", "tree");
const EMPTY: Cell = Cell::tile(Tone::Pale, ".", "empty");

impl Puzzle {
    /// Solves the puzzle, and shows step by step why the answer is right.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self, search: &SearchOptions) -> Result<Trace, Error> {
        Ok(self.explain_solution(&self.solve(search)?))
    }

    /// Shows why a `solution` of this puzzle is right.
    pub fn explain_solution(&self, solution: &Solution) -> Trace {
        let trees = &self.trees;
        let is_wrong = |row, col| !trees.get(row, col);
        let story = story(&is_wrong);
        let mut trace = Trace::default();
        story.opening(
            &mut trace,
            trees.size(),
            "Cover the wood with trees. A summon toggles its whole row and column. The order of \
             summons doesn't matter, and a second summon in one place undoes the first.",
        );
        // A line of odd length has an odd number of empty cells if it has an even number of trees.
        let parities =
            inverted(Lines::parities(trees), trees.cols() % 2 == 1, trees.rows() % 2 == 1);
        trace.step(
            "Count the empty cells in each row and each column, and keep just the parity: 1 for \
             odd, 0 for even.",
            [with_lines(trees, "Parities", "parity", &parities, &corner(trees), |_, _| false)],
        );
        match solution.outcome() {
            Err(witness) => {
                let at = nonzero_cells(witness).next().expect("a witness marks a cell");
                let in_row = (0..trees.cols()).map(|col| (at.0, col));
                let in_col = (0..trees.rows()).filter(|&row| row != at.0).map(|row| (row, at.1));
                let name = format!("a summon at {}", place(at));
                example_press(&mut trace, (witness, 2), &name, Some(at), in_row.chain(in_col));
                story.impossible(&mut trace, witness);
            }
            Ok(plan) => {
                decide(&mut trace, trees, plan, solution.nullity().unwrap_or(0));
                story.solved(&mut trace, plan);
            }
        }
        trace.with_answer(&answer(solution, story.press)).with_unproven(Unproven::of(solution))
    }

    /// Gives the verdict on someone's `output`, and shows its plan beside ours.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(
        &self,
        output: impl Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        let claim = Output::read(output, |output| Claim::read(output, self.trees.size(), false));
        let solution = self.solve(search)?;
        let judged =
            Judged::new(claim, |claim| self.judge(claim, &|_| Ok(solution.clone()), search))?;
        let is_wrong = |row, col| !self.trees.get(row, col);
        Ok(story(&is_wrong).compare(&judged, |plan| self.empty_after(plan), &solution))
    }
}

fn story(is_wrong: &dyn Fn(usize, usize) -> bool) -> Story<'_> {
    Story {
        press: "summon",
        cell: "cell",
        wrong: "empty",
        look: &|_, _, is_empty| if is_empty { EMPTY } else { TREE },
        is_wrong,
    }
}

/// Shows how the lines decide each cell.
fn decide(trace: &mut Trace, trees: &BitGrid, plan: &Plan, nullity: usize) {
    // Inverting every line changes no cell, and gives each line of even length its own parity.
    let is_odd = plan.count() % 2 == 1;
    let lines = inverted(Lines::parities(plan.presses()), is_odd, is_odd);
    let free_lines = match (trees.rows() % 2, trees.cols() % 2) {
        (0, 0) => None,
        (0, _) => Some("rows"),
        (_, 0) => Some("columns"),
        _ => Some("rows and columns"),
    };
    let choice = match free_lines {
        None => "Both sides are even, so each line's switch must be its parity, and there is just \
                 one plan."
            .into(),
        Some(free) => format!(
            "The {free} have odd length, so their switches are free, apart from their sum. Any other \
             switch must be its line's parity. That allows {}, and these switches give the shortest{}.",
            plural(solutions(nullity), "plan"),
            if plan.is_optimal() { "" } else { " found" },
        ),
    };
    trace.step(
        format!(
            "Every plan can be made in this way. Give each row and each column a switch, 0 or 1. Add a \
             cell's two switches, and 1 more if it is empty. Summon where that sum is odd. {choice}"
        ),
        [with_lines(trees, "Switches", "switch", &lines, &corner(trees), |_, _| false)],
    );
    let step = |(turn, window): (usize, Window)| {
        let switch = u8::from(lines.rows.get(turn));
        let other = 1 - switch;
        let is_summoned = |row, col| row <= turn && plan.presses().get(row, col);
        Step::new(
            format!(
                "Row {} has switch {switch}. Summon at its empty cells whose column has {switch}, \
                 and at its trees whose column has {other}.",
                turn + 1
            ),
            [with_lines(
                trees,
                &format!("Down to row {}", turn + 1),
                "switch",
                &lines,
                &window,
                is_summoned,
            )],
        )
    };
    let turns = row_windows(plan.presses());
    trace.series(turns.clone().count() as u64, "row", turns.map(step));

    let done = corner(trees).scene("Afterwards", |row, col| {
        let is_toggled = lines.rows.get(row) ^ lines.cols.get(col) ^ plan.presses().get(row, col);
        if trees.get(row, col) != is_toggled { TREE } else { EMPTY }
    });
    trace.step(
        "Together, the summons toggle each empty cell an odd number of times, and each tree an \
         even number.",
        [done],
    );
}

/// `lines`, with the bits of all rows inverted if `rows`, and those of all columns if `cols`.
fn inverted(lines: Lines, rows: bool, cols: bool) -> Lines {
    let invert = |bits: Bits, by: bool| bits.iter().map(|bit| bit != by).collect();
    Lines { rows: invert(lines.rows, rows), cols: invert(lines.cols, cols) }
}

fn corner(trees: &BitGrid) -> Window {
    Window::near(trees.size(), (0, 0))
}

/// The wood in `window`, with a digit at the end of each line.
fn with_lines(
    trees: &BitGrid,
    caption: &str,
    label: &str,
    lines: &Lines,
    window: &Window,
    is_summoned: impl Fn(usize, usize) -> bool,
) -> Scene {
    let cell = |row, col| {
        let look = if trees.get(row, col) { TREE } else { EMPTY };
        look.marked(is_summoned(row, col), Mark(Outline::Ring, "summon"))
    };
    let digit = |bits: &Bits, line| Cell::note(u8::from(bits.get(line)));
    (window.scene(caption, cell))
        .with_col(window.rows.clone().map(|row| digit(&lines.rows, row)))
        .with_row(label, window.cols.clone().map(|col| digit(&lines.cols, col)))
        .pinning_last_col()
        .pinning_last_row()
}
