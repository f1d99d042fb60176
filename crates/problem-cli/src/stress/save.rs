//! Keeping a failing case in a folder.

use std::io;
use std::path::{Path, PathBuf};

use grid_core::Stop;

use super::trial::Case;
use crate::any_problem::Answer;
use crate::failure::Failure;
use crate::files::{self, temporary_beside, write_failure};
use crate::program::Fault;

/// The subfolder for the program's own output. `oj test` allows no third file beside a case.
const YOURS: &str = "yours";

pub(super) struct Saved {
    pub(super) input: PathBuf,
    pub(super) has_expected: bool,
    /// The program's output, which is kept if it is a wrong answer.
    pub(super) output: Option<PathBuf>,
}

/// Saves a case under the first name that is free. Our output is saved only if it is known to pass.
pub(super) fn save(folder: &Path, case: &Case, answer: Option<&Answer>) -> Result<Saved, Failure> {
    let answer = answer
        .filter(|answer| answer.unproven.is_none_or(|unproven| unproven.stop == Stop::NotSought));
    let is_wrong = case.fault == Fault::WrongAnswer;
    let mut number = 1;
    let [input, expected, output] = loop {
        let out = format!("stress-{number}.out");
        let input = folder.join(format!("stress-{number}.in"));
        let paths = [input, folder.join(&out), folder.join(YOURS).join(&out)];
        if paths.iter().all(|path| path.symlink_metadata().is_err()) {
            break paths;
        }
        number += 1;
    };
    let mut contents = Vec::new();
    contents.extend(is_wrong.then_some((&*output, &*case.run.stdout)));
    contents.extend(answer.map(|answer| (&*expected, &*answer.text)));
    contents.push((&input, &case.input));
    write_new(&contents).map_err(|error| write_failure(folder, &error))?;
    Ok(Saved { input, has_expected: answer.is_some(), output: is_wrong.then_some(output) })
}

/// No file appears before all are ready, and none is replaced.
fn write_new(contents: &[(&Path, &[u8])]) -> io::Result<()> {
    let mut ready = Vec::new();
    for (path, content) in contents {
        std::fs::create_dir_all(files::folder(path))?;
        ready.push((path, temporary_beside(path, content)?));
    }
    for (path, file) in ready {
        file.persist_noclobber(path)?;
    }
    Ok(())
}
