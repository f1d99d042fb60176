//! What is measured, and against which target.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::analysis::Published;
use super::pack::Pack;

/// Where a job's puzzle comes from.
#[derive(Clone, Debug)]
pub(super) enum Input {
    /// From the problem's own `gen`.
    Generated { kind: &'static str, size: String },
    /// From a file of the suite, whose index lists its minimum, or `None` if it has no plan. For a
    /// batch that is the sum.
    Listed { path: PathBuf, fewest: Option<u64> },
    /// From a file whose minimum nobody else has proven. Ours must lie within these `bounds`.
    Open { path: PathBuf, bounds: RangeInclusive<u64> },
    /// From a file of the suite, under more rules than its `plain_options`.
    Varied { path: PathBuf, plain_options: String },
    /// There is none: the job is `analyze` on a square board.
    Analyzed(Published),
    /// There is none: the job is `levels` on a square board.
    Designed(Pack),
}

/// What a job's time is divided by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Baseline {
    /// `md5sum` of the same file.
    Md5,
    /// The same binary with `--method textbook`.
    Textbook,
    /// One thread enumerating the 2³² solutions of 39×39.
    Walk,
    /// Starting the binary once for each case. The job is then a `stress` run against that binary.
    Starts,
    /// Ten times the same puzzle under its plain rules, and a hundredth of a walk.
    Allowance,
}

/// One line of the table.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) problem: &'static str,
    pub(super) input: Input,
    pub(super) options: String,
    pub(super) baseline: Baseline,
    /// The most time allowed, in baselines.
    pub(super) ratio: Option<f64>,
    /// The most memory allowed.
    pub(super) megabytes: Option<f64>,
}

impl Job {
    pub(super) fn new(problem: &'static str, kind: &'static str, size: impl ToString) -> Self {
        Self::with_input(problem, Input::Generated { kind, size: size.to_string() })
    }

    pub(super) fn with_input(problem: &'static str, input: Input) -> Self {
        let options = String::new();
        Self { problem, input, options, baseline: Baseline::Md5, ratio: None, megabytes: None }
    }

    /// A Lights Out puzzle with a known answer, timed in walks.
    pub(super) fn listed(path: PathBuf, fewest: Option<u64>) -> Self {
        Self::with_input(LIGHTS, Input::Listed { path, fewest }).against(Baseline::Walk)
    }

    pub(super) fn options(self, options: &str) -> Self {
        Self { options: options.into(), ..self }
    }

    pub(super) fn against(self, baseline: Baseline) -> Self {
        Self { baseline, ..self }
    }

    pub(super) fn within(self, ratio: f64) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    fn megabytes(self, megabytes: f64) -> Self {
        Self { megabytes: Some(megabytes), ..self }
    }

    pub(super) fn name(&self) -> String {
        let input = match &self.input {
            Input::Generated { kind, size } => format!("{kind} {size}"),
            Input::Listed { path, .. } | Input::Open { path, .. } | Input::Varied { path, .. } => {
                path.file_stem().unwrap_or_default().display().to_string()
            }
            Input::Analyzed(published) => format!("analyze {}", published.side),
            Input::Designed(pack) => pack.args().join(" "),
        };
        let without_folder = |word| Path::new(word).file_name().unwrap_or_default().display();
        let options = self.options.split_whitespace().map(without_folder).join(" ");
        format!("{} {input} {options}", self.problem).trim_end().into()
    }
}

const BOXES: &str = "boxes-and-candies";
const COWS: &str = "face-the-right-way";
const WOOD: &str = "afforestation";
const TILES: &str = "fliptile";
const LIGHTS: &str = "lights-out";
const BLOCK: &str = "block-the-block-puzzle";

/// Every job with a generated input, in named groups.
pub(super) fn groups() -> Vec<(&'static str, Vec<Job>)> {
    vec![
        ("contest", contest()),
        ("growth", growth()),
        ("proofs", proofs()),
        ("variants", variants()),
        ("near", near()),
        ("analyses", analyses()),
        ("packs", packs()),
        ("stress", vec![Job::new(TILES, "planted", 4).against(Baseline::Starts).within(1.5)]),
    ]
}

fn contest() -> Vec<Job> {
    let cows =
        ["random", "all-backward", "alternating", "one-defect", "single-backward", "planted"];
    let mut jobs = vec![
        Job::new(TILES, "random", 10_000).within(0.25).megabytes(100.0),
        Job::new(WOOD, "random", 10_000).within(0.25).megabytes(100.0),
        Job::new(BOXES, "nine-digits", 10_000_000).within(0.3).megabytes(32.0),
    ];
    jobs.extend(cows.map(|kind| Job::new(COWS, kind, 10_000_000).within(8.0).megabytes(100.0)));
    jobs.push(Job::new(COWS, "many-widths", 10_000_000).within(40.0));
    let block = Job::new(BLOCK, "far-corner", 6001).against(Baseline::Textbook);
    jobs.push(block.within(0.1).megabytes(4.0 * 6001.0 * 6001.0 / 1e6));
    jobs
}

/// Ten times the size, and thin boards.
fn growth() -> Vec<Job> {
    vec![
        Job::new(TILES, "planted", 31_620),
        Job::new(TILES, "random", "3x1000000"),
        Job::new(TILES, "random", "1000000x3"),
        Job::new(WOOD, "random", 31_622),
        Job::new(WOOD, "random", "4x1000000"),
        Job::new(WOOD, "random", "1000000x4"),
        Job::new(BOXES, "nine-digits", 100_000_000),
        Job::new(COWS, "random", 100_000_000),
        Job::new(COWS, "many-widths", 100_000_000),
        Job::new(BLOCK, "far-corner", 6001),
        Job::new(BLOCK, "far-corner", 18_976),
        Job::new(BLOCK, "far-corner", "3x1000000"),
        Job::new(BLOCK, "far-corner", "1000000x3"),
    ]
}

fn proofs() -> Vec<Job> {
    let walks =
        |kind, side: usize, most| Job::new(TILES, kind, side).against(Baseline::Walk).within(most);
    let mut jobs = vec![
        walks("planted", 39, 1.0 / 500.0),
        walks("planted", 79, 6.0).megabytes(4000.0),
        walks("all-black", 79, 6.0).megabytes(4000.0),
        Job::new(TILES, "planted", 79).options("--threads 1").against(Baseline::Walk),
        Job::new(WOOD, "planted", "21x501").against(Baseline::Walk),
        Job::new(WOOD, "planted", 31).against(Baseline::Walk),
        Job::new(WOOD, "planted", "999x1000"),
    ];
    let sides = (1..=130).filter(|side| ![79, 123].contains(side));
    jobs.extend(sides.map(|side| walks("all-black", side, 20.0).megabytes(4000.0)));
    jobs
}

fn variants() -> Vec<Job> {
    let walks = |kind, size: &str, options| {
        Job::new(LIGHTS, kind, size).options(options).against(Baseline::Walk)
    };
    vec![
        Job::new(LIGHTS, "random", 10_000).within(0.25).megabytes(100.0),
        walks("planted", "300", "--any --torus").within(0.25).megabytes(500.0),
        walks("missing-cells", "300", "--any").within(0.25).megabytes(500.0),
        walks("planted", "100", "--any --states 3").within(0.25).megabytes(500.0),
        // Both have nullity 32.
        walks("planted", "34", "--torus").within(0.5),
        walks("buttons", "1600x1568", "").within(0.5),
        // These have 10⁸ and 3¹⁶ solutions.
        walks("buttons", "400x392", "--states 10").within(1.0),
        walks("buttons", "400x384", "--states 3").within(1.0),
        Job::new(LIGHTS, "pack", 1_000_000).options("--batch").within(20.0),
        walks("planted", "18", "--torus --pattern square").within(2.0),
        walks("planted", "12", "--torus --pattern square --states 3").within(2.0),
        walks("planted", "9", "--torus --pattern square --states 4").within(2.0),
        // The limits.
        walks("planted", "500", "--any --torus"),
        walks("missing-cells", "500", "--any"),
        walks("planted", "500", "--any --states 3").megabytes(190.0),
        walks("planted", "500", "--any --torus --states 10").megabytes(280.0),
        walks("buttons", "10000", "--any"),
        walks("buttons", "10000", "--any --states 10"),
    ]
}

/// Boards that are up to three presses from their goal, at sizes where the rules allow many plans.
fn near() -> Vec<Job> {
    let boards = [
        ("19", ""),
        ("17", "--torus"),
        ("20", "--torus --pattern x"),
        ("20", "--pattern square"),
        ("18", "--torus --pattern square"),
        ("20", "--pattern knight"),
        ("15", "--torus --pattern knight"),
        ("19", "--pattern row-column"),
        ("18", "--states 3 --torus"),
        ("20", "--states 3 --pattern square"),
        ("19", "--states 3 --pattern row-column"),
        ("20", "--states 4 --torus"),
        ("18", "--states 4 --torus --pattern square"),
        ("20", "--states 5 --torus"),
        ("20", "--states 5 --torus --pattern knight"),
        ("20", "--states 10 --pattern square"),
        ("11", "--states 10 --pattern row-column"),
        ("19", "--goal uniform --pattern row-column"),
        ("18", "--goal uniform --states 3 --torus --pattern square"),
        ("20", "--goal uniform --states 10 --torus"),
    ];
    let job = |(size, options)| {
        Job::new(LIGHTS, "few-presses", size).options(options).against(Baseline::Walk).within(0.02)
    };
    boards.map(job).into()
}

/// The pars are from William Boyles, <https://github.com/wmboyles/LightsOut-Math>, and the tables
/// are OEIS A079873 and A079875.
fn analyses() -> Vec<Job> {
    let job = |side, par, is_proven, by_par| {
        let published = Published { side, par, is_proven, by_par };
        Job::with_input(LIGHTS, Input::Analyzed(published)).against(Baseline::Walk)
    };
    vec![
        job(5, 15, true, Some("by-par-classic.txt")).within(0.05),
        job(5, 24, true, Some("by-par-three-states.txt")).options("--states 3").within(5.0),
        job(4, 7, true, None).within(1.0),
        job(9, 37, false, None).within(1.0),
        job(11, 65, true, None).within(1.0),
        job(14, 123, true, None).within(1.0),
        job(16, 124, false, None).within(1.0),
        job(17, 199, true, None).within(1.0),
    ]
}

fn packs() -> Vec<Job> {
    let pack = |side, lowest_par, highest_par, count| Pack {
        side,
        lowest_par,
        highest_par,
        count,
        is_filtered: false,
    };
    let job = |pack| Job::with_input(LIGHTS, Input::Designed(pack)).against(Baseline::Walk);
    vec![
        job(pack(5, 3, 15, 1000)).within(0.05),
        // Above par 13, every position has several shortest plans.
        job(Pack { is_filtered: true, ..pack(5, 3, 13, 1000) }).within(0.05),
        job(pack(5, 15, 15, 100)).within(0.05),
        job(pack(9, 35, 35, 100)).within(1.0),
        job(pack(5, 24, 24, 100)).options("--states 3").within(1.0),
    ]
}

/// The small hard puzzles in `folder`.
pub(super) fn hard(folder: &Path) -> Result<Vec<Job>> {
    suite(folder, |file| if file == "colour-21.txt" { 0.02 } else { 2.0 }, 2000.0)
}

/// The large sparse puzzles in `folder`.
pub(super) fn wide(folder: &Path) -> Result<Vec<Job>> {
    let (walks, megabytes) = (0.1, 500.0);
    let mut jobs = suite(folder, |_| walks, megabytes)?;
    let path = folder.join("colour-41-dense.txt");
    if path.is_file() {
        // These are the linear bound, and the plan that Tesseract finds.
        let job = Job::with_input(LIGHTS, Input::Open { path, bounds: 101..=112 });
        jobs.push(job.against(Baseline::Walk).within(walks).megabytes(megabytes));
    }
    Ok(jobs)
}

/// The suite in `folder`, with the `walks` that each file may take. After a line of titles, each line
/// of its `index.tsv` has a file, the options of `lights-out` and the fewest presses.
fn suite(folder: &Path, walks: impl Fn(&str) -> f64, megabytes: f64) -> Result<Vec<Job>> {
    let index = folder.join("index.tsv");
    let text = std::fs::read_to_string(&index)
        .with_context(|| format!("cannot read {}", index.display()))?;
    let mut jobs = Vec::new();
    for line in text.lines().skip(1) {
        let [file, options, fewest, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{}: {line:?} has fewer than three columns", index.display());
        };
        let fewest = fewest
            .parse()
            .with_context(|| format!("{}: {line:?} has no count", index.display()))?;
        let job = Job::listed(folder.join(file), Some(fewest));
        jobs.push(job.options(options).within(walks(file)).megabytes(megabytes));
    }
    Ok(jobs)
}
