//! Why a puzzle could not be read or solved.

use std::collections::TryReserveError;
use std::ops::Range;

/// Why a puzzle could not be read, built or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a valid puzzle.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The text could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The values break a rule or a limit, or the method does not apply to them.
    #[error("{0}")]
    Invalid(String),
    /// The puzzle is within the limits, but there is not enough memory for it.
    #[error("there is not enough memory for an input of this size")]
    OutOfMemory,
    /// The caller cancelled the work before there was any answer.
    #[error("the work was interrupted before there was a plan")]
    Cancelled,
}

/// Returns an [`Error::Invalid`] with a formatted message, unless a condition holds.
///
/// ```
/// fn half(number: u32) -> Result<u32, hanten_base::Error> {
///     hanten_base::require!(number % 2 == 0, "{number} is odd");
///     Ok(number / 2)
/// }
/// assert_eq!(half(3).unwrap_err().to_string(), "3 is odd");
/// ```
#[macro_export]
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Error::Invalid(format!($($message)+)).into());
        }
    };
}

impl Error {
    /// Sets the [help](InputError::help) of an [`Error::Input`]. Other errors stay as they are.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        if let Self::Input(InputError(detail)) = &mut self {
            detail.help = Some(help.into());
        }
        self
    }

    /// Removes the help and the suggestions, so that better ones can be added.
    pub fn without_advice(mut self) -> Self {
        if let Self::Input(InputError(detail)) = &mut self {
            detail.help = None;
            detail.suggestions.clear();
        }
        self
    }

    /// Adds settings under which the text may be read. Several suggestions are alternatives.
    pub fn with_suggestion(mut self, suggestion: Suggestion) -> Self {
        if let Self::Input(InputError(detail)) = &mut self {
            detail.suggestions.push(suggestion);
        }
        self
    }
}

/// Settings to try together, such as three states and the symbols `123`.
///
/// A library does not know how its caller spells a setting. So it gives the names and values, and
/// a command line can show them as flags, or a page as a button.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Suggestion(Vec<(&'static str, Suggested)>);

/// What a [`Suggestion`] gives to one setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggested {
    /// The setting takes no value, and is turned on.
    On,
    /// This value.
    Value(String),
    /// The text that is being read. A command line shows its file's name.
    Input,
}

impl Suggestion {
    /// How [`Self::set`] and [`Self::settings`], which deal in text, spell [`Suggested::Input`].
    pub const THIS_FILE: &str = "this file";

    /// Also gives `value` to the setting `name`.
    pub fn with(mut self, name: &'static str, value: Suggested) -> Self {
        self.0.push((name, value));
        self
    }

    /// Also gives the setting `name` a value.
    pub fn set(self, name: &'static str, value: impl ToString) -> Self {
        match value.to_string() {
            value if value == Self::THIS_FILE => self.with(name, Suggested::Input),
            value => self.with(name, Suggested::Value(value)),
        }
    }

    /// Also turns on the setting `name`, which takes no value.
    pub fn turn_on(self, name: &'static str) -> Self {
        self.with(name, Suggested::On)
    }

    /// The name of each setting, and what it is given.
    pub fn values(&self) -> &[(&'static str, Suggested)] {
        &self.0
    }

    /// The same as text: the name of each setting, and its value if it takes one.
    pub fn settings(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.iter().map(|(name, value)| match value {
            Suggested::On => (*name, None),
            Suggested::Value(value) => (*name, Some(value.as_str())),
            Suggested::Input => (*name, Some(Self::THIS_FILE)),
        })
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// An error at one place in a text.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
pub struct InputError(Box<Detail>);

#[derive(Clone, Debug)]
struct Detail {
    line: u64,
    column: u64,
    message: String,
    help: Option<String>,
    suggestions: Vec<Suggestion>,
    excerpt: Option<(String, Range<usize>)>,
}

impl InputError {
    /// An error with no help and no suggestions. Each argument is what the method of its name returns.
    pub fn new(
        line: u64,
        column: u64,
        message: String,
        excerpt: Option<(String, Range<usize>)>,
    ) -> Self {
        Self(Box::new(Detail {
            line,
            column,
            message,
            help: None,
            suggestions: Vec::new(),
            excerpt,
        }))
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, in characters, counted from 1.
    pub fn column(&self) -> u64 {
        self.0.column
    }

    /// What stood there and what was expected.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to correct the text, if the message does not make that clear.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Other settings under which the text may be read. Each is an alternative.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.0.suggestions
    }

    /// A short piece of the line with control characters escaped, and the range of bytes in it
    /// that is wrong.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }
}
