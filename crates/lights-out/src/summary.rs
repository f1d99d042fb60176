//! Saying what was read. Some texts fit several puzzles, and no reader can tell them apart. Seeing
//! the puzzle described is then the user's only defence.

use grid_core::DigitGrid;
use grid_core::text::{escaped, plural};
use itertools::Itertools;

use crate::puzzle::Puzzle;
use crate::rules::Goal;

/// A larger board, or a longer list of buttons, would push the answer off the screen.
const MAX_DRAWN_ROWS: usize = 20;
const MAX_DRAWN_COLS: usize = 40;

impl Puzzle {
    /// One sentence on this puzzle and its rules. Further lines draw a small board that was not
    /// written as a plain picture, and say what each button of a small graph changes.
    ///
    /// ```
    /// let puzzle: lights_out::Puzzle = "level = [[0, 1], [1, 1]]".parse()?;
    /// let lines = ["Read a 2×2 board: 2 states, plus pattern, goal all off.", "  0 1", "  1 1"];
    /// assert_eq!(puzzle.summary(), lines.join("\n"));
    /// # Ok::<(), lights_out::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        summary(std::slice::from_ref(self))
    }

    fn rules_in_words(&self) -> String {
        let rules = &self.rules;
        let mut words = vec![plural(rules.states, "state")];
        words.extend(self.geometry.wiring.pattern_name().map(|name| format!("{name} pattern")));
        if rules.torus {
            words.push("wrapped edges".into());
        }
        if rules.subtract {
            words.push("a press subtracts".into());
        }
        words.push(match &rules.goal {
            Goal::State(state) => format!("goal all {}", rules.state_name(*state)),
            Goal::Uniform => "goal all alike".into(),
            Goal::Board(_) => "goal as given".into(),
        });
        words.join(", ")
    }

    fn drawing(&self) -> Vec<String> {
        let (rows, cols) = self.board.size();
        let gap = if self.geometry.is_indented() { " " } else { "_" };
        let symbol =
            |row, col| self.board.digit(row, col).map_or(gap, |at| self.rules.get_symbol(at));
        let mut lines = Vec::new();
        if let Some(names) = self.geometry.names()
            && cols <= MAX_DRAWN_ROWS
        {
            for (place, name) in names.iter().enumerate() {
                let effect = self.geometry.wiring.effect(&self.board, place);
                let changed = effect.iter().map(|&(light, _)| &names[light]).format(", ");
                lines.push(format!("{name} is {}, and changes {changed}", symbol(0, place)));
            }
        } else if !self.was_plain_picture() && rows <= MAX_DRAWN_ROWS && cols <= MAX_DRAWN_COLS {
            let separator = if self.geometry.is_indented() { "" } else { " " };
            lines
                .extend((0..rows).map(|row| (0..cols).map(|col| symbol(row, col)).join(separator)));
        }
        lines
    }
}

/// The summary of a whole input, which shows the first of its `puzzles`.
pub(crate) fn summary(puzzles: &[Puzzle]) -> String {
    let first = &puzzles[0];
    let opening = match puzzles.len() {
        1 => "Read".into(),
        count => format!("Read {count} puzzles. The first is"),
    };
    let mut text =
        format!("{opening} {}: {}.", first.geometry.in_words(&first.board), first.rules_in_words());
    for line in first.drawing() {
        text += &format!("\n  {}", escaped(line.trim_end()));
    }
    text
}
