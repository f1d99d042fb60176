//! `validate`: hold an input to the judge's exact format and limits.

use std::path::Path;

use grid_core::Error;

use crate::Judge;
use crate::failure::{DONE, Failure, REJECTED};
use crate::streams::{Source, print};

pub(crate) fn run<P: Judge>(problem: &P, file: Option<&Path>) -> Result<u8, Failure> {
    let source = Source::new(file);
    match source.open().and_then(|mut input| problem.validate(&mut input)) {
        Ok(()) => print(|out| writeln!(out, "valid")).map(|()| DONE),
        Err(error @ Error::Input(_)) => Err(Failure { status: REJECTED, ..source.blame(&error) }),
        Err(error) => Err(source.blame(&error)),
    }
}
