//! Exit statuses, and the messages that go with them.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use grid_core::{Error, InputError};

use crate::shell;

pub(crate) const DONE: u8 = 0;
pub(crate) const REJECTED: u8 = 1;
pub(crate) const BAD_INPUT: u8 = 2;
pub(crate) const UNPROVEN: u8 = 3;
pub(crate) const WRITE_FAILED: u8 = 4;
/// The status of every failure of `check`.
pub(crate) const NO_VERDICT: u8 = 3;
/// For a program that a signal has ended, a shell reports this plus the number of the signal.
pub(crate) const SIGNAL_BASE: u8 = 128;
/// What a shell reports for Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

/// What messages call the input when it is not a file.
pub(crate) const STANDARD_INPUT: &str = "standard input";

/// Why a verb could not do its work.
#[derive(Debug)]
pub struct Failure {
    pub(crate) status: u8,
    /// The message, with colour codes that are dropped unless it goes to a terminal.
    pub(crate) report: String,
}

impl Failure {
    /// A mistake in the arguments. The exit status is 2.
    pub fn usage(message: impl Display) -> Self {
        Self::new(BAD_INPUT, message)
    }

    pub(crate) fn new(status: u8, message: impl Display) -> Self {
        let title = Level::ERROR.primary_title(message.to_string());
        Self { status, report: Renderer::styled().render(&[Group::with_title(title)]) }
    }

    /// A fault in the input called `name`.
    pub(crate) fn in_input(name: &str, error: &Error) -> Self {
        match error {
            Error::Input(fault) => {
                Self { status: BAD_INPUT, report: report(Level::ERROR, name, fault) }
            }
            Error::Io(error) => Self::new(BAD_INPUT, format_args!("cannot read {name}: {error}")),
            other => Self::new(BAD_INPUT, format_args!("{name}: {other}")),
        }
    }
}

/// An error or a warning about the input called `name`: the message, the marked line and the hints.
pub(crate) fn report(level: Level, name: &str, fault: &InputError) -> String {
    let snippet = fault.excerpt().map(|(text, span)| {
        let line = fault.line() as usize;
        Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(span))
    });
    let file = if name == STANDARD_INPUT { "-" } else { name };
    let suggestions = fault.suggestions().iter().map(|suggestion| shell::flags(suggestion, file));
    let group = Group::with_title(level.primary_title(format!("{name}, {fault}")))
        .elements(snippet)
        .elements(fault.help().map(|help| Level::HELP.message(help)))
        .elements(suggestions.map(|flags| Level::HELP.with_name("try").message(flags)));
    Renderer::styled().render(&[group])
}

/// An error that belongs to no input file, such as a bad option.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(BAD_INPUT, error)
    }
}

/// Writes a line to standard error. An error in doing so is ignored: it cannot be reported.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}
