//! `validate`: check an input against the judge's exact format and limits.

use std::io::Read;
use std::path::Path;

use grid_core::{Error, InputError};

use crate::failure::{DONE, Failure, REJECTED};
use crate::input::Input;
use crate::judge::Judge;
use crate::streams::{Source, print};

/// Checks a text, and gives its warnings.
type Validate<'a> = dyn Fn(&mut dyn Read) -> Result<Vec<InputError>, Error> + 'a;

pub(crate) fn run<P: Judge>(problem: &P, file: Option<&Path>) -> Result<u8, Failure> {
    if Input::given(problem, file)?.is_none() {
        check_text(Source::new(file), &|input| problem.validate_with_warnings(input))?;
    }
    print(|out| writeln!(out, "valid"))?;
    Ok(DONE)
}

fn check_text(source: Source, validate: &Validate) -> Result<(), Failure> {
    match source.open().and_then(|mut input| validate(&mut input)) {
        Ok(warnings) => {
            for warning in &warnings {
                source.warn(warning);
            }
            Ok(())
        }
        Err(error @ Error::Input(_)) => Err(Failure { status: REJECTED, ..source.failure(&error) }),
        Err(error) => Err(source.failure(&error)),
    }
}
