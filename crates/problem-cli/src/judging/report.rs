//! One solution's table and summary, as text and as JSON.

use std::io::{self, Write};

use grid_core::text::{escaped, plural};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Row;
use super::bottleneck::Bottleneck;
use super::growth::{Growth, Law};
use crate::failure::{DONE, REJECTED, UNPROVEN};
use crate::package::Limits;
use crate::program::{BYTES_PER_MB, Fault, Judged};
use crate::shell;
use crate::test_set::TestCase;

/// The length of the longest verdict.
pub(super) const VERDICT_WIDTH: usize = 21;
pub(super) const NO_VERDICT: &str = "No verdict";

pub(super) struct Report<'a> {
    limits: Limits,
    cases: &'a [TestCase],
    pub(super) compile_error: Option<String>,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) bottleneck: Option<Bottleneck>,
    pub(super) growth: Option<Growth>,
}

/// A verdict as JSON and CSV write it.
pub(super) fn key(verdict: &str) -> String {
    verdict.to_lowercase().replace(' ', "_")
}

pub(super) fn limits_json(limits: &Limits) -> Value {
    json!({ "seconds": limits.time.as_secs_f64(), "megabytes": limits.megabytes })
}

impl Row<'_> {
    /// The verdict as judges name it.
    fn verdict(&self) -> &'static str {
        match self.judged {
            Judged::Passed => "Accepted",
            Judged::Failed(Fault::WrongAnswer, _) => "Wrong answer",
            Judged::Failed(Fault::Unreadable, _) => "Unreadable output",
            Judged::Failed(Fault::Crash, _) => "Runtime error",
            Judged::Failed(Fault::TimeOut, _) => "Time limit exceeded",
            Judged::Failed(Fault::TooMuchMemory, _) => "Memory limit exceeded",
            Judged::Failed(Fault::TooMuchOutput, _) => "Output limit exceeded",
            Judged::Undecided(_) | Judged::Interrupted => NO_VERDICT,
        }
    }

    pub(super) fn reason(&self) -> Option<&str> {
        match &self.judged {
            Judged::Failed(_, reason) | Judged::Undecided(reason) => Some(reason),
            Judged::Passed | Judged::Interrupted => None,
        }
    }

    fn megabytes(&self) -> Option<f64> {
        Some(self.peak_bytes? as f64 / BYTES_PER_MB as f64)
    }

    /// The command that shrinks this case, if a smaller one would help.
    fn stress_command(&self) -> Option<String> {
        if matches!(self.fault()?, Fault::TimeOut | Fault::TooMuchMemory) {
            return None;
        }
        let mut words = Vec::new();
        let mut given = std::env::args_os();
        words.extend(given.next());
        words.extend(given.by_ref().take_while(|word| word != "judge"));
        words.extend(["stress", "--case", &self.case.name].map(Into::into));
        // `stress` has the same options, but for these two.
        while let Some(word) = given.next() {
            if word == "--without" {
                given.next();
            } else if word == "--" {
                words.push(word);
                words.extend(given.by_ref());
            } else if word != "--json" && !word.as_encoded_bytes().starts_with(b"--without=") {
                words.push(word);
            }
        }
        Some(shell::command(words))
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(limits: Limits, cases: &'a [TestCase]) -> Self {
        Self {
            limits,
            cases,
            compile_error: None,
            rows: Vec::new(),
            bottleneck: None,
            growth: None,
        }
    }

    /// As on a judge, the first case that fails decides.
    pub(super) fn deciding_row(&self) -> Option<&Row<'a>> {
        let failed = self.rows.iter().find(|row| row.fault().is_some());
        failed.or_else(|| self.rows.iter().find(|row| row.reason().is_some()))
    }

    pub(super) fn verdict(&self) -> &'static str {
        if self.compile_error.is_some() {
            return "Compile error";
        }
        self.deciding_row().map_or("Accepted", Row::verdict)
    }

    pub(super) fn status(&self) -> u8 {
        match self.deciding_row().map(Row::fault) {
            None if self.compile_error.is_none() => DONE,
            Some(None) => UNPROVEN,
            _ => REJECTED,
        }
    }

    pub(super) fn most_seconds(&self) -> Option<f64> {
        self.rows.iter().map(|row| row.time.as_secs_f64()).reduce(f64::max)
    }

    pub(super) fn most_megabytes(&self) -> Option<f64> {
        self.rows.iter().filter_map(Row::megabytes).reduce(f64::max)
    }

    fn passed(&self) -> usize {
        self.rows.iter().filter(|row| row.reason().is_none()).count()
    }

    pub(super) fn write_row(&self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        let width = self.cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
        let memory = row.megabytes().map_or(String::new(), |used| format!("{used:7.1} MB"));
        let seconds = row.time.as_secs_f64();
        writeln!(
            out,
            "{:width$}  {:VERDICT_WIDTH$} {seconds:6.3} s{memory}",
            row.case.name,
            row.verdict()
        )
    }

    pub(super) fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(messages) = &self.compile_error {
            return writeln!(out, "Compile error.\n\n{messages}");
        }
        writeln!(
            out,
            "{}: passed {} of {}. At most {:.3} s of {} s, and {:.1} MB of {} MB.",
            self.verdict(),
            self.passed(),
            plural(self.rows.len(), "case"),
            self.most_seconds().unwrap_or_default(),
            self.limits.time.as_secs_f64(),
            self.most_megabytes().unwrap_or_default(),
            self.limits.megabytes,
        )?;
        for row in self.rows.iter().unique_by(|row| row.verdict()) {
            let Some(reason) = row.reason() else { continue };
            writeln!(out, "\nCase {}. {reason}.", row.case.name)?;
            for line in &row.error_lines {
                writeln!(out, "    {}", escaped(line))?;
            }
            if let Some(diagnosis) = &row.diagnosis {
                writeln!(out, "{diagnosis}")?;
            }
            if let Some(command) = row.stress_command() {
                writeln!(out, "To shrink this case and see it:\n    {command}")?;
            }
            if let (Some(Fault::TimeOut), Some(bottleneck)) = (row.fault(), &self.bottleneck) {
                writeln!(out, "{}", bottleneck.sentence)?;
            }
            if let (Some(Fault::TimeOut), Some(growth)) = (row.fault(), &self.growth) {
                writeln!(out, "{growth}")?;
            }
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let row = |row: &Row| {
            json!({
                "name": row.case.name,
                "verdict": key(row.verdict()),
                "seconds": row.time.as_secs_f64(),
                "megabytes": row.megabytes(),
                "reason": row.reason(),
                "stress": row.stress_command(),
                "diagnosis": row.diagnosis,
            })
        };
        let growth = self.growth.as_ref().map(|growth| {
            let mut value = json!({
                "kind": growth.kind,
                "n": growth.largest,
                "seconds": growth.seconds,
                "sentence": growth.to_string(),
            });
            match growth.law {
                Law::Power(exponent) => value["exponent"] = json!(exponent),
                Law::Exponential(base) => value["base"] = json!(base),
            }
            value
        });
        let report = json!({
            "verdict": key(self.verdict()),
            "passed": self.passed(),
            "limits": limits_json(&self.limits),
            "cases": self.rows.iter().map(row).collect::<Value>(),
            "bottleneck": self.bottleneck,
            "growth": growth,
            "compile_error": self.compile_error,
        });
        writeln!(out, "{report}")
    }
}
