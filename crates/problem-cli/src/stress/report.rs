//! Showing a failing case, and keeping it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grid_core::text::{escaped, plural};
use itertools::Itertools;

use super::trial::Case;
use crate::files::temporary_beside;

/// The most of each text that is shown.
const LINES: usize = 52;
const COLUMNS: usize = 160;

pub(super) fn write<T>(
    out: &mut dyn Write,
    case: &Case<T>,
    expected: &[u8],
    is_shrunk: bool,
) -> io::Result<()> {
    writeln!(out, "{}.", case.reason)?;
    if !is_shrunk {
        writeln!(out, "Shrinking was stopped early, so a smaller input may fail too.")?;
    }
    section(out, "Input", &case.input)?;
    section(out, "Your output", &case.run.stdout)?;
    section(out, "A right output", expected)?;
    if !case.run.stderr.is_empty() {
        let errors = String::from_utf8_lossy(&case.run.stderr);
        section(
            out,
            "The end of your standard error",
            errors.lines().tail(20).join("\n").as_bytes(),
        )?;
    }
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let quoted = words
        .map(|word| shlex::try_quote(&word).map_or_else(|_| escaped(&word), |word| escaped(&word)));
    writeln!(out, "\nTo repeat this run:\n    {}", quoted.format(" "))
}

/// A bounded, harmless copy of `text`, indented under a title.
fn section(out: &mut dyn Write, title: &str, text: &[u8]) -> io::Result<()> {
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
        lines if lines > LINES => writeln!(
            out,
            "    ... and {}; --save keeps the whole case",
            plural(lines - LINES, "more line")
        ),
        _ => Ok(()),
    }
}

/// Saves a case under the first name that is free, and returns the path of its input.
pub(super) fn save(folder: &Path, input: &[u8], expected: &[u8]) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let paths = (1..).map(|number| {
        ["in", "out"].map(|extension| folder.join(format!("stress-{number}.{extension}")))
    });
    let mut free = paths.filter(|paths| paths.iter().all(|path| path.symlink_metadata().is_err()));
    let [input_path, expected_path] = free.next().expect("the numbers don't end");
    let (input, expected) =
        (temporary_beside(&input_path, input)?, temporary_beside(&expected_path, expected)?);
    expected.persist_noclobber(expected_path)?;
    input.persist_noclobber(&input_path)?;
    Ok(input_path)
}
