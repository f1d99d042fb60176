//! One answer: its JSON, and its other forms, which are made only when they are asked for.

use std::io;

use grid_core::Error;
use problem_kit::trace::Trace;
use pyo3::prelude::*;

use crate::message::Raised;

/// A step's button, the button's name, and how often it is pressed.
pub(crate) type NamedStep = (usize, String, i64);

/// What an answer of any kind can give.
pub(crate) trait Forms: Send + Sync {
    /// What the command prints.
    fn write(&self, out: &mut Vec<u8>, as_json: bool) -> io::Result<()>;

    /// The explanation whose last step pictures the answer.
    fn trace(&self) -> Result<Option<Trace>, Error> {
        Ok(None)
    }

    fn steps(&self) -> Option<Vec<NamedStep>> {
        None
    }
}

#[pyclass(frozen, module = "hanten._native")]
pub(crate) struct Answer {
    forms: Box<dyn Forms>,
    /// The number of columns of the board and of a plan.
    #[pyo3(get)]
    widths: (usize, usize),
    /// Whether the lights are a list, and no picture.
    #[pyo3(get)]
    is_list: bool,
}

impl Answer {
    pub(crate) fn new(forms: impl Forms + 'static, widths: (usize, usize), is_list: bool) -> Self {
        Self { forms: Box::new(forms), widths, is_list }
    }
}

#[pymethods]
impl Answer {
    fn text(&self, as_json: bool) -> PyResult<String> {
        let mut bytes = Vec::new();
        self.forms.write(&mut bytes, as_json)?;
        Ok(String::from_utf8(bytes)?)
    }

    fn svg(&self) -> Result<Option<String>, Raised> {
        Ok(self.forms.trace()?.map(|trace| trace.to_svg("hanten")))
    }

    fn steps(&self) -> Option<Vec<NamedStep>> {
        self.forms.steps()
    }
}
