//! `validate`: check an input against the judge's exact format and limits.

use std::io::Read;
use std::path::Path;

use grid_core::Error;

use crate::failure::{DONE, Failure, REJECTED};
use crate::streams::{Source, print};

pub(crate) fn run(
    file: Option<&Path>,
    validate: &dyn Fn(&mut dyn Read) -> Result<(), Error>,
) -> Result<u8, Failure> {
    let source = Source::new(file);
    if let Err(error) = source.open().and_then(|mut input| validate(&mut input)) {
        let mut failure = source.failure(&error);
        if matches!(error, Error::Input(_)) {
            failure.status = REJECTED;
        }
        return Err(failure);
    }
    print(|out| writeln!(out, "valid"))?;
    Ok(DONE)
}
