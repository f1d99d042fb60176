//! A plan as a list of steps in words, such as `1. first, 2 times`, and reading such a list back.

use std::collections::HashMap;
use std::io::{self, Write};

use grid_core::text::escaped;
use grid_core::{DigitGrid, Error, Step};
use itertools::Itertools;
use problem_kit::Output;
use problem_kit::flips::NamedStep;

use crate::puzzle::Puzzle;
use crate::solution::Plan;

const BACKWARDS: &str = ", backwards";
/// What comes before the states that a step leaves.
const THEN: &str = " (then ";
/// What stands between the steps of a line in a batch.
pub(crate) const BETWEEN_STEPS: &str = "; ";
/// A longer line is no step, and is not read to its end.
const MAX_LINE_BYTES: usize = 1 << 24;

impl Puzzle {
    /// The presses of `plan`, in an order in which they can be made.
    pub fn steps(&self, plan: &Plan) -> Vec<Step> {
        plan.steps().map_or_else(|| self.steps_of(plan.presses()), <[Step]>::to_vec)
    }

    /// What each of [`Self::buttons`] is called: by its name, or else by its place, counted from 1.
    pub fn button_names(&self) -> Vec<String> {
        let name = |at: (usize, usize)| match self.geometry.button_names() {
            Some(names) => names[at.1].clone(),
            None => self.geometry.button_name(&self.board, at),
        };
        self.buttons().map(name).collect()
    }

    /// The same names, as a step starts. A bare number would run into the number of the step.
    fn names_in_steps(&self) -> Vec<String> {
        let in_text = |name: String| match name.parse::<u64>() {
            Ok(_) => format!("button {name}"),
            Err(_) => escaped(&name),
        };
        self.button_names().into_iter().map(in_text).collect()
    }

    pub(crate) fn named_steps(&self, plan: &Plan) -> Vec<NamedStep> {
        let names = self.button_names();
        self.steps(plan).into_iter().map(|step| NamedStep::new(step, &names[step.button])).collect()
    }

    /// Each step in words.
    pub(crate) fn steps_in_words(&self, steps: &[Step]) -> Vec<String> {
        let names = self.names_in_steps();
        steps
            .iter()
            .map(|step| format!("{}{}", names[step.button], how_often(step.times)))
            .collect()
    }

    /// Writes a numbered line for each step. With labels, it also says what the step's lights show.
    pub(crate) fn write_steps(&self, steps: &[Step], out: &mut dyn Write) -> io::Result<()> {
        let mut game =
            self.rules.notation.has_labels.then(|| (self.clone(), self.buttons().collect_vec()));
        for (number, (step, words)) in (1..).zip(steps.iter().zip(self.steps_in_words(steps))) {
            write!(out, "{number}. {words}")?;
            if let Some((game, buttons)) = &mut game {
                let (row, col) = buttons[step.button];
                let lights = game.play(&[*step]).and_then(|()| game.reach(row, col));
                let shown = lights.map_err(io::Error::other)?.into_iter().map(|(row, col)| {
                    let state = self.rules.state_name(game.board.digit(row, col).unwrap_or(0));
                    match self.geometry.names() {
                        Some(names) => format!("{}={state}", escaped(&names[col])),
                        None => state,
                    }
                });
                write!(out, "{THEN}{})", shown.format(" "))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Reads the steps that follow a count: numbered lines, or the rest of the line in a batch.
    pub(crate) fn read_steps(
        &self,
        output: &mut Output,
        is_batch: bool,
    ) -> Result<Vec<Step>, Error> {
        let buttons: HashMap<String, usize> = self.names_in_steps().into_iter().zip(0..).collect();
        let mut steps = Vec::new();
        while if is_batch {
            steps.is_empty()
        } else {
            output.keyword(&format!("{}.", steps.len() + 1))
        } {
            let scanner = output.next_word();
            let start = scanner.mark();
            let mut line = String::new();
            while let Some(c) = scanner.peek().filter(|&c| c != '\n' && line.len() < MAX_LINE_BYTES)
            {
                line.push(c);
                scanner.bump();
            }
            let texts =
                if is_batch { line.split(BETWEEN_STEPS).collect() } else { vec![&line[..]] };
            for text in texts {
                let Some(step) = read_step(text.trim_end(), &buttons) else {
                    let what = "a button's name, and perhaps `, 2 times` and `, backwards`";
                    return Err(scanner.expected_at(start, what));
                };
                steps.push(step);
            }
        }
        Ok(steps)
    }
}

/// The end of a step: nothing, `, 2 times`, `, backwards` or both.
pub(crate) fn how_often(times: i64) -> String {
    let count = if times.abs() == 1 { String::new() } else { format!(", {} times", times.abs()) };
    count + if times < 0 { BACKWARDS } else { "" }
}

fn read_step(text: &str, buttons: &HashMap<String, usize>) -> Option<Step> {
    if let Some(&button) = buttons.get(text) {
        return Some(Step::new(button, 1));
    }
    let text = text.rsplit_once(THEN).map_or(text, |(step, _)| step);
    let (text, sign) = text.strip_suffix(BACKWARDS).map_or((text, 1), |text| (text, -1));
    let (name, count) = match text.strip_suffix(" times").or(text.strip_suffix(" time")) {
        Some(counted) => counted.rsplit_once(", ")?,
        None => (text, "1"),
    };
    Some(Step::new(*buttons.get(name)?, sign * i64::from(count.parse::<u32>().ok()?)))
}
