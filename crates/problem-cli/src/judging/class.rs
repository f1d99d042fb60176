//! Judging several solutions: one table with a row for each, as text, JSON or CSV.

use std::io::{self, Write};

use grid_core::text::{escaped, plural};
use serde::Serialize;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::report::{NO_VERDICT, Report, VERDICT_WIDTH, key, limits_json};
use super::{Contest, JudgeArgs};
use crate::failure::{DONE, Failure, INTERRUPTED, REJECTED, UNPROVEN, tell};
use crate::program::Given;
use crate::shell;
use crate::streams::{print, progress_bar};

const NAME_TITLE: &str = "Solution";
const CASE_TITLE: &str = "First failing case";

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One row of the table.
#[derive(Clone, Default, Serialize)]
struct Entry {
    solution: String,
    #[serde(serialize_with = "as_key")]
    verdict: &'static str,
    case: Option<String>,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    reason: Option<String>,
    #[serde(skip)]
    status: u8,
}

fn as_key<S: serde::Serializer>(verdict: &str, serializer: S) -> Result<S::Ok, S::Error> {
    key(verdict).serialize(serializer)
}

pub(super) fn judge(
    contest: &Contest,
    solutions: &[Given],
    args: &JudgeArgs,
) -> Result<u8, Failure> {
    let is_text = !args.json && !args.csv;
    let names = solutions.iter().map(|&given| escaped(&name(given)).width());
    let cases = contest.cases.iter().map(|case| case.name.len());
    let widths =
        (names.fold(NAME_TITLE.len(), usize::max), cases.fold(CASE_TITLE.len(), usize::max));
    if is_text {
        print(|out| {
            write_line(out, widths, [NAME_TITLE, "Verdict", CASE_TITLE, "Time", "Memory"])
        })?;
    }
    let mut entries = Vec::new();
    for (index, &given) in solutions.iter().enumerate() {
        let label = format!("{} of {}: {}", index + 1, solutions.len(), escaped(&name(given)));
        let entry = match try_solution(contest, given, label) {
            _ if contest.is_interrupted() => return Ok(INTERRUPTED),
            Ok(entry) => entry,
            Err(failure) if solutions.len() == 1 => return Err(failure),
            // A compiler may be missing for this solution only.
            Err(failure) => {
                tell(format_args!("{}: {}", escaped(&name(given)), failure.report.trim_end()));
                let reason = anstream::adapter::strip_str(&failure.report).to_string();
                Entry {
                    solution: name(given),
                    verdict: NO_VERDICT,
                    reason: Some(reason),
                    status: UNPROVEN,
                    ..Entry::default()
                }
            }
        };
        if is_text {
            print(|out| entry.write_text(out, widths))?;
        }
        entries.push(entry);
    }

    let count = |status| entries.iter().filter(|entry| entry.status == status).count();
    print(|out| {
        if args.csv {
            return write_csv(out, &entries);
        }
        if args.json {
            let limits = limits_json(&contest.limits);
            return writeln!(out, "{}", json!({ "limits": limits, "solutions": entries }));
        }
        write!(out, "\nAccepted {} of {}.", count(DONE), plural(entries.len(), "solution"))?;
        if count(REJECTED) > 0 {
            write!(out, " To see why one fails, judge that file alone.")?;
        }
        writeln!(out)
    })?;
    Ok([REJECTED, UNPROVEN].into_iter().find(|&status| count(status) > 0).unwrap_or(DONE))
}

fn name(given: Given) -> String {
    match given {
        Given::Source(path) => path.to_string_lossy().into_owned(),
        Given::Command(words) => shell::command(words.iter().cloned()),
    }
}

/// Stops at the first case that fails, as a judge does, so that an endless loop costs one time-out.
fn try_solution(contest: &Contest, given: Given, label: String) -> Result<Entry, Failure> {
    let mut report = Report::new(contest.limits, &contest.cases);
    if let Some(program) = contest.build(given, &mut report)? {
        let bar = progress_bar(contest.cases.len() as u64);
        bar.set_message(label);
        for case in &contest.cases {
            report.rows.push(contest.try_case(&program, case)?.0);
            if report.status() == REJECTED || contest.is_interrupted() {
                break;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
    }
    let row = report.deciding_row();
    let rounded = |number: f64, scale: f64| (number * scale).round() / scale;
    Ok(Entry {
        solution: name(given),
        verdict: report.verdict(),
        case: row.map(|row| row.case.name.clone()),
        seconds: report.most_seconds().map(|seconds| rounded(seconds, 1000.0)),
        megabytes: report.most_megabytes().map(|megabytes| rounded(megabytes, 10.0)),
        reason: row.and_then(|row| row.reason()).map(String::from).or(report.compile_error.clone()),
        status: report.status(),
    })
}

impl Entry {
    fn write_text(&self, out: &mut dyn Write, widths: (usize, usize)) -> io::Result<()> {
        let time = self.seconds.map_or(String::new(), |seconds| format!("{seconds:.3} s"));
        let memory = self.megabytes.map_or(String::new(), |used| format!("{used:.1} MB"));
        let case = self.case.as_deref().unwrap_or_default();
        write_line(out, widths, [&escaped(&self.solution), self.verdict, case, &time, &memory])
    }
}

fn write_line(
    out: &mut dyn Write,
    (name_width, case_width): (usize, usize),
    [name, verdict, case, time, memory]: [&str; 5],
) -> io::Result<()> {
    // `format!` counts characters, but those of a Japanese name are two columns wide.
    let gap = " ".repeat(name_width - name.width());
    let line =
        format!("{name}{gap}  {verdict:VERDICT_WIDTH$}  {case:case_width$} {time:>9} {memory:>9}");
    writeln!(out, "{}", line.trim_end())
}

fn write_csv(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let mut table = Vec::new();
    // Some spreadsheets also split cells at semicolons, so all text is quoted.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut table);
    for entry in entries {
        let solution = as_text(&entry.solution);
        let reason = entry.reason.as_deref().map(as_text);
        writer.serialize(Entry { solution, reason, ..entry.clone() })?;
    }
    drop(writer);
    out.write_all(&table)
}

/// `text` on one line, and after an apostrophe if a spreadsheet would take it for a formula.
fn as_text(text: &str) -> String {
    let text = escaped(text);
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}
