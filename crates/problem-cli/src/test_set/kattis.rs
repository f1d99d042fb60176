//! A problem package in Kattis's legacy format: <https://www.kattis.com/problem-package-format/spec/legacy.html>.
//!
//! Both validators are copies of this binary, so a judge needs nothing installed.

use std::path::Path;

use itertools::Itertools;

use super::TestCase;
use super::folder::NewFile;
use crate::any_problem::AnyProblem;
use crate::failure::{Failure, tell};
use crate::files::resolved;
use crate::package::Package;

/// The samples are the first cases of this label, which a person can still solve by hand.
const SAMPLE_LABEL: &str = "-small-";
const SAMPLES: usize = 2;

/// An archive may have lost the permissions. DOMjudge builds as a user who may write to the folder
/// but does not own its files, so only copies of them can be made executable.
const BUILD: &str = r#"#!/bin/sh
set -e
cd "$(dirname "$0")"
for file in run solver; do
    cp "$file" "$file.new"
    chmod 755 "$file.new"
    mv -f "$file.new" "$file"
done
"#;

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
        files.push(NewFile::program(format!("{place}/{verb}/build"), BUILD));
        files.push(NewFile::program(format!("{place}/{verb}/run"), run));
        files.push(NewFile::program(format!("{place}/{verb}/solver"), binary.clone()));
    }

    // DOMjudge imports no LaTeX.
    let mut text = format!("{title}\n\n{}", plain_text(statement)).into_bytes();
    let mut samples = 0;
    for (TestCase { name, kind, input, .. }, answer) in cases {
        let is_sample = samples < SAMPLES && name.contains(SAMPLE_LABEL);
        samples += usize::from(is_sample);
        if is_sample {
            text.extend(format!("\nSample input {samples}\n").bytes().chain(input.clone()));
            text.extend(format!("\nSample output {samples}\n").bytes().chain(answer.clone()));
        }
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
    files.push(NewFile::new("problem_statement/problem.txt", text));

    let folder = resolved(folder);
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        tell(
            "warning: a judge wants the folder's name to have only a to z and digits, so rename it",
        );
    }
    Ok(files)
}

/// A statement without its LaTeX. Only the commands that our statements use are known.
fn plain_text(statement: &str) -> String {
    let commands = [("\\section*{", ""), ("\\emph{", ""), ("\\texttt{", "'")];
    let mut text = statement.to_owned();
    for (command, quote) in commands {
        while let Some((before, rest)) = text.split_once(command)
            && let Some((argument, after)) = rest.split_once('}')
        {
            text = [before, quote, argument, quote, after].concat();
        }
    }
    let symbols = |piece: &str| {
        piece.replace('$', "").replace("\\le", "<=").replace("\\times", "x").replace("\\,", ",")
    };
    text.split("\\$").map(symbols).join("$")
}
