//! Reading an explanation back from its page, as a screen reader gets it.

use itertools::Itertools;
use regex_lite::Regex;

/// A row and a column, counted from 0.
pub(crate) type At = (usize, usize);

/// A picture's caption and cells.
#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) caption: String,
    /// Each cell with its brackets, if it has any.
    pub(crate) cells: Vec<Vec<String>>,
}

impl Scene {
    pub(crate) fn texts(&self) -> Vec<Vec<&str>> {
        self.cells
            .iter()
            .map(|row| {
                row.iter().map(|cell| cell.trim_matches(['(', ')', '[', ']', '{', '}'])).collect()
            })
            .collect()
    }

    /// The cells whose text or mark starts with `start`.
    pub(crate) fn find(&self, start: char) -> Vec<At> {
        let in_row = |row: usize| {
            self.cells[row]
                .iter()
                .positions(|cell| cell.starts_with(start))
                .map(move |col| (row, col))
        };
        (0..self.cells.len()).flat_map(in_row).collect()
    }

    /// The states of a board, with 0 for a missing cell.
    pub(crate) fn states(&self) -> Vec<Vec<u64>> {
        let state = |text: &&str| text.parse().unwrap_or(u64::from(["#", "T", "B"].contains(text)));
        self.texts().iter().map(|row| row.iter().map(state).collect()).collect()
    }
}

/// The scenes of all steps. A word at the start of a row is taken for its label.
pub(crate) fn scenes(page: &str) -> Vec<Scene> {
    let pre = Regex::new(r"(?s)<pre>(.*?)</pre>").unwrap();
    let label = Regex::new(r"^ *((turn|flip|press) \d+|[a-z]+|\d+) ").unwrap();
    let cell = Regex::new(r"[(\[{]?[^ (\[{)\]}]+[)\]}]?").unwrap();
    let scenes = pre.captures_iter(page).map(|found| {
        let lines = found[1].lines().collect_vec();
        let cells = |line: &&str| {
            // A board of one row has no label.
            let line = if lines.len() == 3 && line.starts_with(' ') {
                (*line).into()
            } else {
                label.replace(line, "")
            };
            cell.find_iter(&line).map(|cell| cell.as_str().into()).collect()
        };
        Scene { caption: lines[0].into(), cells: lines[2..].iter().map(cells).collect() }
    });
    scenes.collect()
}

pub(crate) fn captioned<'a>(
    scenes: &'a [Scene],
    start: &'a str,
) -> impl Iterator<Item = &'a Scene> {
    scenes.iter().filter(move |scene| scene.caption.starts_with(start))
}

/// The sentence of each step.
pub(crate) fn sentences(page: &str) -> Vec<String> {
    let sentence = Regex::new("<section>\n<p>(.*)</p>").unwrap();
    sentence.captures_iter(page).map(|found| found[1].into()).collect()
}
