//! Errors and warnings, with the command line's words and with options spelled as in Python.

use std::ffi::CString;

use grid_core::{Error, InputError, Suggested, Suggestion};
use itertools::Itertools;
use pyo3::exceptions::{PyMemoryError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// An exception. The libraries' errors turn into it by `?`.
pub(crate) struct Raised(PyErr);

impl Raised {
    /// The exception for `error`, whose message starts with `source`.
    pub(crate) fn new(source: &str, error: Error) -> Self {
        Self(match error {
            Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            Error::Input(fault) => PyValueError::new_err(format!("{source}{}", describe(&fault))),
            other => PyValueError::new_err(format!("{source}{other}")),
        })
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self::new("", error)
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}

/// Gives a warning that points at the line which called the package.
pub(crate) fn warn(py: Python, message: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 2)
}

/// The message, the line that it is about, and the advice.
pub(crate) fn describe(fault: &InputError) -> String {
    let mut lines = vec![fault.to_string()];
    lines.extend(fault.excerpt().map(|(text, _)| format!("in: {text}")));
    lines.extend(fault.help().map(|help| format!("help: {help}")));
    lines.extend(fault.suggestions().iter().map(|settings| format!("try: {}", spelled(settings))));
    lines.join("\n  ")
}

/// The settings as keyword arguments: `states=3, symbols="#O"`.
fn spelled(suggestion: &Suggestion) -> String {
    let argument = |(name, value): &(&str, Suggested)| {
        let value = match value {
            Suggested::On => "True".into(),
            Suggested::Input => "this_text".into(),
            Suggested::Value(value) if *name == "states" && !value.contains(',') => value.clone(),
            Suggested::Value(value) => {
                format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
            }
        };
        format!("{}={value}", name.replace('-', "_"))
    };
    suggestion.values().iter().map(argument).join(", ")
}
