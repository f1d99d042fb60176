//! Showing a failing case, and keeping it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grid_core::text::{escaped, plural};

use super::trial::Case;
use crate::any_problem::Answer;
use crate::files::temporary_beside;
use crate::program::Fault;
use crate::shell;

/// The most of each text that is shown: enough for a 50 × 50 board with its header.
const LINES: usize = 52;
const COLUMNS: usize = 160;
/// The lines at each end of standard error that are shown: enough for a short stack trace.
const ERROR_LINES: usize = 12;

/// What is said of a long text that `--save` writes.
const SAVED: &str = "; --save keeps them all";

/// Writes the first part of the report, which needs no search.
pub(super) fn write_case(
    out: &mut dyn Write,
    case: &Case,
    is_fully_shrunk: bool,
) -> io::Result<()> {
    writeln!(out, "{}.", case.reason)?;
    if !is_fully_shrunk {
        writeln!(out, "Shrinking was stopped early, so a smaller input may fail too.")?;
    }
    if case.fault == Fault::TimeOut {
        writeln!(out, "To learn how slow it is, use `judge` in place of `stress`.")?;
    }
    section(out, "Input", &case.input, SAVED)?;
    section(out, "Your output", &case.run.stdout, "")
}

/// Writes the rest of the report. There is no `answer` if a signal came before we had one.
pub(super) fn write_answer(
    out: &mut dyn Write,
    case: &Case,
    answer: Option<&Answer>,
) -> io::Result<()> {
    match answer {
        Some(Answer { text, unproven: None }) => section(out, "A right output", text, SAVED)?,
        Some(Answer { text, unproven: Some(unproven) }) => {
            section(out, "Our best output", text, "")?;
            writeln!(out, "{}", unproven.sentence())?;
        }
        None => writeln!(out, "\nThe work on our own output was interrupted.")?,
    }
    if !case.run.stderr.is_empty() {
        let errors = case.run.error_lines(ERROR_LINES).join("\n");
        section(out, "Your standard error", errors.as_bytes(), "")?;
    }
    writeln!(out, "\nTo repeat this run:\n    {}", shell::command(std::env::args_os()))
}

/// Writes the start of `text` under a title, with its control characters escaped. If lines are left
/// out, `advice` follows their number.
fn section(out: &mut dyn Write, title: &str, text: &[u8], advice: &str) -> io::Result<()> {
    writeln!(out, "\n{title}:")?;
    let text = String::from_utf8_lossy(text);
    for line in text.lines().take(LINES) {
        let cut = line.char_indices().nth(COLUMNS).map_or(line.len(), |(cut, _)| cut);
        writeln!(
            out,
            "    {}{}",
            escaped(&line[..cut]),
            if cut < line.len() { " ..." } else { "" }
        )?;
    }
    match text.lines().count() {
        0 => writeln!(out, "    (nothing)"),
        lines if lines > LINES => {
            writeln!(out, "    ... and {}{advice}", plural(lines - LINES, "more line"))
        }
        _ => Ok(()),
    }
}

/// Saves a case under the first name that is free, and returns the path of its input.
pub(super) fn save(folder: &Path, input: &[u8], expected: Option<&[u8]>) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let input_path = folder.join(format!("stress-{number}.in"));
        let expected_path = input_path.with_extension("out");
        if input_path.symlink_metadata().is_err() && expected_path.symlink_metadata().is_err() {
            let input_file = temporary_beside(&input_path, input)?;
            if let Some(expected) = expected {
                temporary_beside(&expected_path, expected)?.persist_noclobber(expected_path)?;
            }
            input_file.persist_noclobber(&input_path)?;
            return Ok(input_path);
        }
        number += 1;
    }
}
