//! A problem package in Kattis's legacy format: <https://www.kattis.com/problem-package-format/spec/legacy.html>.
//!
//! Both validators are copies of this binary, so a judge needs nothing installed.

use std::path::Path;

use super::TestCase;
use crate::any_problem::AnyProblem;
use crate::failure::{Failure, tell};
use crate::files::{NewFile, resolved};
use crate::package::Package;

/// The samples are the first cases of this label, which a person can still solve by hand.
const SAMPLE_LABEL: &str = "-small-";
const SAMPLES: usize = 2;

/// The files of the package in `folder`, given each case with its answer.
pub(super) fn package(
    problem: &dyn AnyProblem,
    cases: Vec<(TestCase, Vec<u8>)>,
    folder: &Path,
) -> Result<Vec<NewFile>, Failure> {
    let package = problem.package()?;
    let Package { title, source, statement, accepted, mistake } = package;
    let limits = problem.limits();
    let seconds = limits.time.as_secs_f64();
    let yaml = format!(
        "problem_format_version: legacy\nname: {title}\nsource: {source}\nvalidation: custom\n\
         # The time limit is {seconds} s. This format has no key for it, so it is in .timelimit.\n\
         limits:\n  memory: {}\n",
        limits.megabytes
    );
    let mut files = vec![
        NewFile::new("problem.yaml", yaml),
        NewFile::new(".timelimit", format!("{seconds}\n")),
        NewFile::new(
            "problem_statement/problem.en.tex",
            format!("\\problemname{{{title}}}\n\n{statement}"),
        ),
        NewFile::new("submissions/accepted/solution.cpp", accepted),
        NewFile::new(
            format!("submissions/wrong_answer/{}.cpp", mistake.name),
            package.wrong_solution(),
        ),
    ];

    let binary = std::env::current_exe().and_then(std::fs::read);
    let binary = binary.map_err(|error| Failure::in_input("this program", &error.into()))?;
    for (place, verb, flags) in [
        ("input_validators", "validate", "--kattis --package"),
        ("output_validators", "check", "--kattis"),
    ] {
        let run = format!("#!/bin/sh\nexec \"$(dirname \"$0\")/solver\" {verb} {flags} \"$@\"\n");
        // An archive may have lost the permissions.
        let build = "#!/bin/sh\ncd \"$(dirname \"$0\")\" && chmod +x run solver\n";
        files.push(NewFile::program(format!("{place}/{verb}/build"), build));
        files.push(NewFile::program(format!("{place}/{verb}/run"), run));
        files.push(NewFile::program(format!("{place}/{verb}/solver"), binary.clone()));
    }

    let mut samples = 0;
    for (TestCase { name, kind, input, .. }, answer) in cases {
        let is_sample = samples < SAMPLES && name.contains(SAMPLE_LABEL);
        samples += usize::from(is_sample);
        let stem = format!("data/{}/{name}", if is_sample { "sample" } else { "secret" });
        files.push(NewFile::new(format!("{stem}.in"), input));
        files.push(NewFile::new(format!("{stem}.ans"), answer));
        if !is_sample {
            files.push(NewFile::new(
                format!("{stem}.desc"),
                format!("{}\n", problem.kinds()[kind].about),
            ));
        }
    }

    let folder = resolved(folder);
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        tell(
            "warning: a judge wants the folder's name to have only a to z and digits, so rename it",
        );
    }
    Ok(files)
}
