//! Saying what was read. Some texts fit several puzzles, and no reader can tell them apart. Seeing
//! the puzzle described is then the user's only defence.

use grid_core::DigitGrid;
use grid_core::text::{escaped, plural};
use itertools::Itertools;

use crate::buttons::effect_text;
use crate::puzzle::Puzzle;
use crate::rules::Goal;

/// A larger board, or a longer list of buttons, would push the answer off the screen.
const MAX_DRAWN_ROWS: usize = 20;
const MAX_DRAWN_COLS: usize = 40;

impl Puzzle {
    /// One sentence on this puzzle and its rules. Further lines draw a small board that was not
    /// written as a plain picture, and say what each button changes, if they are few.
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
        let mut words = vec![match &rules.sizes {
            _ if rules.counters => "counters that rise from zero".into(),
            Some(sizes) if sizes.len() <= MAX_DRAWN_ROWS => {
                format!("{} states", sizes.iter().format("/"))
            }
            Some(_) => format!("up to {} states", rules.states),
            None => plural(rules.states, "state"),
        }];
        words.extend(self.geometry.wiring.pattern_name().map(|name| format!("{name} pattern")));
        let locked =
            rules.locked.as_ref().map_or(0, |_| self.buttons().count() - self.usable().len());
        let locked_words = plural(locked, "locked button");
        let others = [
            (rules.torus, "wrapped edges"),
            (rules.subtract, "a press subtracts"),
            (rules.two_way, "two-way buttons"),
            (rules.no_wrap, "lights stop at their ends"),
            (rules.lit_only, "only lit buttons work"),
            (rules.costs.is_some(), "costs as given"),
            (locked > 0, &locked_words),
        ];
        words.extend(others.into_iter().filter(|other| other.0).map(|other| other.1.to_owned()));
        words.push(match &rules.goal {
            _ if rules.counters => "goal as given".into(),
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
        if self.rules.have_one_row() {
            if cols.max(self.plan_size().1) > MAX_DRAWN_ROWS {
                return lines;
            }
            let names = self.geometry.names();
            let light =
                |at: usize| names.map_or(format!("light {}", at + 1), |names| names[at].clone());
            lines
                .push((0..cols).map(|col| format!("{}={}", light(col), symbol(0, col))).join(", "));
            for (name, (_, place)) in self.button_names().iter().zip(self.buttons()) {
                let effect = self.geometry.wiring.effect(&self.board, place);
                lines.push(format!("{name} changes {}", effect_text(&effect, light)));
            }
        } else if !self.was_plain_picture()
            && !self.rules.counters
            && rows <= MAX_DRAWN_ROWS
            && cols <= MAX_DRAWN_COLS
        {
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
