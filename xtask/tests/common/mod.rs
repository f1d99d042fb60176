//! Running the real binaries, as a user would.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;
use xtask::run::{self, Ran};
use xtask::workspace::{self, Problem, Profile};

pub(crate) const BLOCK: &str = "block-the-block-puzzle";
pub(crate) const BOXES: &str = "boxes-and-candies";
pub(crate) const COWS: &str = "face-the-right-way";
pub(crate) const LIGHTS: &str = "lights-out";
pub(crate) const TILES: &str = "fliptile";
pub(crate) const WOOD: &str = "afforestation";

pub(crate) static PROBLEMS: LazyLock<Vec<Problem>> =
    LazyLock::new(|| workspace::build(Profile::Test, None).unwrap());

/// The program in `xtask/examples/solutions`.
pub(crate) static SOLUTIONS: LazyLock<PathBuf> =
    LazyLock::new(|| workspace::example(Profile::Test, "solutions").unwrap());

/// The mistakes that [`SOLUTIONS`] can make in a problem.
pub(crate) fn mistakes(problem: &str) -> &'static [&'static str] {
    match problem {
        BOXES => &[
            "32-bit-total",
            "first-box-ignored",
            "left-box-first",
            "box-below-zero",
            "slow-one-candy-at-a-time",
        ],
        COWS => &[
            "largest-k",
            "largest-k-of-a-tie",
            "m-k-swapped",
            "turn-past-the-end",
            "slow-cow-by-cow",
        ],
        WOOD => &[
            "rows-and-columns-swapped",
            "crossing-counted-twice",
            "clears-the-wood",
            "slow-pass-over-the-lines",
        ],
        TILES => &[
            "first-plan-found",
            "wrong-tie-break",
            "rows-and-columns-swapped",
            "last-row-unchecked",
            "slow-every-plan",
        ],
        BLOCK => {
            &["lying-needs-both-cells", "start-dug-out", "goal-dug-out", "slow-every-set-of-holes"]
        }
        _ => &[],
    }
}

/// A run that takes longer than this is taken to be stuck.
pub(crate) const HANG: Duration = Duration::from_secs(240);

/// A temporary folder in which commands run.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, to be run in this folder with the binaries on its path.
    pub(crate) fn command(&self, program: &str, input: impl AsRef<[u8]>) -> Command {
        let path = std::env::var_os("PATH").unwrap();
        let ours = PROBLEMS[0].binary.parent().unwrap().to_path_buf();
        let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&path)));
        let mut command = Command::new(program);
        command.env("PATH", path.unwrap()).env("NO_COLOR", "1").current_dir(&self.0);
        command.stdin(File::open(self.write(".stdin", input).path(".stdin")).unwrap());
        command
    }

    /// Runs `problem` with the words of `args`, on `input`.
    pub(crate) fn run(&self, problem: &str, args: &str, input: impl AsRef<[u8]>) -> Ran {
        run::within(HANG, self.command(problem, input).args(args.split_whitespace())).unwrap()
    }

    /// The names of a problem's generators.
    pub(crate) fn kinds(&self, problem: &str) -> Vec<String> {
        let list = self.run(problem, "gen --list", "").text();
        list.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
    }

    /// The option of `judge` that leaves only the cases of `kind`.
    pub(crate) fn only(&self, problem: &str, kind: &str) -> String {
        let mut others = self.kinds(problem);
        others.retain(|other| other != kind);
        format!("--without {}", others.join(","))
    }

    /// The JSON that a line of bash prints.
    pub(crate) fn json(&self, line: &str) -> serde_json::Value {
        let ran = self.bash(line);
        serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.transcript()))
    }

    /// The processes listed in the file `pids` that are still running.
    pub(crate) fn survivors(&self) -> Vec<String> {
        let is_running = |pid: &&str| {
            let ended = format!(
                "ps -p $$ || exit 1; for _ in {{1..100}}; do ps -o stat= -p {pid} | grep -qv Z || exit 0; sleep 0.1; done; exit 1"
            );
            !self.bash(&ended).status.success()
        };
        self.read("pids").lines().filter(is_running).map(String::from).collect()
    }

    /// Runs a line of bash.
    pub(crate) fn bash(&self, line: &str) -> Ran {
        run::within(HANG, self.command("bash", "").args(["-c", line])).unwrap()
    }
}

/// Checks the status of a run, and that its output contains the phrase `piece`, unless that is empty.
#[track_caller]
pub(crate) fn expect(ran: &Ran, status: i32, piece: &str) {
    let transcript = ran.transcript();
    assert!(
        ran.status.code() == Some(status) && (piece.is_empty() || has_phrase(&transcript, piece)),
        "expected status {status} and {piece:?}, got:\n{transcript}"
    );
}

/// Whether `text` contains `phrase`, without cutting a word or a number at either end.
pub(crate) fn has_phrase(text: &str, phrase: &str) -> bool {
    let is_cut = |left: &str, right: &str| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    };
    text.match_indices(phrase).any(|(start, _)| {
        !is_cut(&text[..start], phrase) && !is_cut(phrase, &text[start + phrase.len()..])
    })
}

#[test]
fn a_phrase_does_not_match_a_part_of_a_number() {
    assert!(has_phrase("from 1 to 100, found 101", "from 1 to 100"));
    assert!(!has_phrase("from 1 to 1000", "from 1 to 100"));
    assert!(!has_phrase("12 turns", "2 turns"));
    assert!(!has_phrase("invalid", "valid"));
}

/// Settings under which a snapshot's file has exactly the name that the test gives.
pub(crate) fn snapshot_settings() -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings
}
