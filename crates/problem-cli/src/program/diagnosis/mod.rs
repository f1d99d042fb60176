//! Finding the line of a source file at which a run went wrong.
//!
//! Python, Java and Rust say that themselves when they crash. C and C++ run on past a bad index or an
//! overflow, so they are built again with sanitizers, and run on the same input.

mod traces;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grid_core::text::escaped;
use serde::Serialize;

use super::process::shortened;
use super::source::{Language, SourceFile};
use super::{Allowance, Ending, Fault, Program, Run, meter};
use crate::streams::escaped_path;
use traces::{Finding, NO_STACK};

/// A checked build gets this many times the program's time and memory, and the extra amounts too.
const CHECKED_FACTOR: u32 = 3;
const EXTRA_TIME: Duration = Duration::from_secs(20);
const EXTRA_MEGABYTES: u64 = 256;

#[derive(Serialize)]
pub(crate) struct Diagnosis {
    /// How the fault was found, or why none was.
    sentence: String,
    fault: Option<String>,
    line: Option<usize>,
    /// The text of that line.
    code: Option<String>,
}

impl Program {
    /// Looks for the cause of `fault`, which ended `run` on `input`.
    pub(crate) fn diagnose(
        &self,
        fault: Fault,
        input: &[u8],
        run: &Run,
        interrupted: &AtomicBool,
    ) -> Option<Diagnosis> {
        let source = self.source.as_ref()?;
        if matches!(fault, Fault::TimeOut | Fault::TooMuchOutput) {
            return None;
        }
        if !matches!(source.language, Language::C | Language::Cpp)
            && let Some(finding) = read(source, run)
            && finding.line.is_some()
        {
            return Some(Diagnosis::found("It", finding, source));
        }
        let diagnosis = match source.checked(interrupted)? {
            Err(sentence) => Diagnosis::nothing(sentence.clone()),
            Ok(build) => {
                let run =
                    meter::run(&build.command(), input, self.checked_allowance(), interrupted);
                let run = run.ok()?.ok()?;
                let subject = format!("Built again with {}, it", build.checks);
                // The checks need more stack, so they can overflow one that was large enough.
                let has_ended_well = matches!(fault, Fault::WrongAnswer | Fault::Unreadable);
                match read(source, &run).filter(|found| !has_ended_well || found.fault != NO_STACK)
                {
                    Some(finding) => Diagnosis::found(&subject, finding, source),
                    None if run.ending == Ending::Finished => {
                        Diagnosis::nothing(format!("{subject} shows no fault on this input."))
                    }
                    None => Diagnosis::nothing(format!("{subject} does not show where it fails.")),
                }
            }
        };
        // The stack may be as large as the memory, so an endless recursion exceeds that limit before
        // it crashes. The checks find no other cause of too much memory.
        if fault == Fault::TooMuchMemory && diagnosis.fault.as_deref() != Some(NO_STACK) {
            return None;
        }
        (!interrupted.load(Relaxed)).then_some(diagnosis)
    }

    fn checked_allowance(&self) -> Allowance {
        let more_memory = |limit: u64| {
            limit.saturating_mul(CHECKED_FACTOR.into()).saturating_add(EXTRA_MEGABYTES)
        };
        Allowance {
            time: self.allowance.time * CHECKED_FACTOR + EXTRA_TIME,
            megabytes: self.allowance.megabytes.map(more_memory),
        }
    }
}

fn read(source: &SourceFile, run: &Run) -> Option<Finding> {
    let errors = String::from_utf8_lossy(&run.stderr);
    let lines: Vec<_> = errors.lines().collect();
    let file = source.path.file_name()?.to_string_lossy();
    match source.language {
        Language::C | Language::Cpp if run.ending == Ending::Finished => None,
        Language::C | Language::Cpp => traces::sanitizers(&lines, &file),
        Language::Rust => traces::rust(&lines, &file),
        Language::Java => traces::java(&lines),
        Language::Python => traces::python(&lines, &file),
    }
}

impl Diagnosis {
    fn nothing(sentence: String) -> Self {
        Self { sentence, fault: None, line: None, code: None }
    }

    fn found(subject: &str, Finding { fault, line }: Finding, source: &SourceFile) -> Self {
        let code = line.and_then(|line| source.text.lines().nth(line.checked_sub(1)?));
        let sentence = match line {
            Some(line) => {
                format!("{subject} stops at line {line} of {}:", escaped_path(&source.path))
            }
            None => format!("{subject} stops with this fault:"),
        };
        let code = code.map(|code| shortened(&code.trim().replace('\t', " ")));
        Self { sentence, fault: Some(shortened(&fault)), line, code }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)?;
        for text in self.code.iter().chain(&self.fault) {
            write!(f, "\n    {}", escaped(text))?;
        }
        Ok(())
    }
}
