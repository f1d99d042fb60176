//! Showing a failing case.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use grid_core::text::{escaped, plural};

use super::save::Saved;
use super::trial::Case;
use crate::any_problem::Answer;
use crate::program::Fault;
use crate::shell;
use crate::streams::escaped_path;

/// The most of each text that is shown: enough for a 50 × 50 board with its header.
const LINES: usize = 52;
const COLUMNS: usize = 160;
/// The lines at each end of standard error that are shown: enough for a short stack trace.
const ERROR_LINES: usize = 12;

/// A case of at most this many bytes is written into the `explain` command, so it needs no files.
const INLINE_BYTES: usize = 300;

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

/// Writes our output and the program's standard error. There is no `answer` if a signal came before we had one.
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
    Ok(())
}

pub(super) fn write_repeat(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nTo repeat this run:\n    {}", shell::command(std::env::args_os()))
}

pub(super) fn write_saved(
    out: &mut dyn Write,
    saved: &Saved,
    options: &[OsString],
) -> io::Result<()> {
    let beside =
        if saved.has_expected { "its .out beside it" } else { "no .out, because none is proven" };
    writeln!(out, "\nSaved as {}, with {beside}.", escaped_path(&saved.input))?;
    let Some(output) = &saved.output else { return Ok(()) };
    let word = |path: &Path| {
        let is_like_an_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        shell::command([Path::new(if is_like_an_option { "." } else { "" }).join(path).into()])
    };
    write_explain(out, &word(&saved.input), &word(output), options)
}

/// Without `--save` we write no file, so the shell is to make both from the command itself.
pub(super) fn write_explain_unsaved(
    out: &mut dyn Write,
    case: &Case,
    options: &[OsString],
) -> io::Result<()> {
    if cfg!(windows) || case.input.len() + case.run.stdout.len() > INLINE_BYTES {
        return writeln!(
            out,
            "\nFor a command that shows your output beside ours, add `--save DIR`."
        );
    }
    let file = |text: &[u8]| format!("<(printf %s {})", shell::as_bytes(text));
    write_explain(out, &file(&case.input), &file(&case.run.stdout), options)
}

/// `input` and `output` are already quoted.
fn write_explain(
    out: &mut dyn Write,
    input: &str,
    output: &str,
    options: &[OsString],
) -> io::Result<()> {
    let start = shell::command(std::env::args_os().take(1).chain(options.iter().cloned()));
    writeln!(
        out,
        "\nTo see your output beside ours:\n    {start} explain {input} --output {output}"
    )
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
