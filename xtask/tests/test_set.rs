//! `tests`: the set is legal, complete and the same on every run, and it catches every known mistake.

use std::fs;
use std::time::Duration;

use itertools::Itertools;
use pretty_assertions::assert_eq;
use xtask::run;
use xtask::workspace::root;

use crate::common::*;

/// A slow solution needs many times the judge's limit, so it is not kept running for all of that.
const SLOW_AFTER: Duration = Duration::from_secs(1);

/// Writes the set into `set`, and returns the paths of its cases without their extensions.
fn write_set(desk: &Desk, problem: &str) -> Vec<String> {
    expect(&desk.run(problem, "tests set", ""), 0, "Wrote");
    let names = fs::read_dir(desk.path("set")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| format!("set/{}", name.display())).sorted().collect_vec();
    let stems =
        names.iter().filter_map(|name| name.strip_suffix(".in")).map(String::from).collect_vec();
    // `oj test` takes nothing else in the folder.
    assert_eq!(
        names,
        stems.iter().flat_map(|stem| [format!("{stem}.in"), format!("{stem}.out")]).collect_vec()
    );
    stems
}

fn is_complete(problem: &str, largest: &str, thin: &[&str]) {
    let desk = Desk::new();
    let stems = write_set(&desk, problem);
    assert!(stems.iter().map(|stem| desk.read(&format!("{stem}.in"))).all_unique());
    for stem in &stems {
        expect(&desk.run(problem, &format!("validate {stem}.in"), ""), 0, "valid");
        if problem != LIGHTS {
            // These answers are unique, and the other solution shares no code with ours.
            let mut other =
                desk.command(SOLUTIONS.to_str().unwrap(), desk.read(&format!("{stem}.in")));
            let other = run::within(HANG, other.arg(problem)).unwrap();
            assert!(other.text() == desk.read(&format!("{stem}.out")), "{stem}");
        }
    }
    // For the block these are all: it reaches the goal from four sides, each shut by two holes.
    let outputs = stems.iter().map(|stem| desk.read(&format!("{stem}.out"))).collect_vec();
    let answer = |output: &String| match problem {
        WOOD | TILES if output.starts_with('I') => None,
        WOOD | TILES => Some(output.matches('1').count()),
        _ => output.lines().next()?.rsplit(' ').next()?.parse().ok(),
    };
    let answers = outputs.iter().filter_map(answer).sorted().dedup().take(9).collect_vec();
    assert_eq!(answers, (0..=8).collect_vec());
    let kinds = desk.kinds(problem);
    for piece in
        kinds.iter().map(String::as_str).chain(["smallest", largest]).chain(thin.iter().copied())
    {
        assert!(stems.iter().any(|stem| stem.contains(&format!("-{piece}"))), "{piece}");
    }
    expect(&desk.bash(&format!("{problem} tests again && diff -r set again")), 0, "Wrote");

    for mistake in mistakes(problem) {
        let is_slow = mistake.starts_with("slow");
        let rejects = |stem: &&String| {
            let mut command =
                desk.command(SOLUTIONS.to_str().unwrap(), desk.read(&format!("{stem}.in")));
            let limit = if is_slow { SLOW_AFTER } else { HANG };
            match run::within(limit, command.args([problem, mistake])) {
                Ok(ran) => {
                    !is_slow
                        && !desk
                            .run(problem, &format!("check {stem}.in -"), ran.stdout)
                            .status
                            .success()
                }
                Err(_) => is_slow,
            }
        };
        assert!(stems.iter().any(|stem| rejects(&stem)), "no case catches {mistake}");
    }
}

#[test]
fn boxes() {
    is_complete(BOXES, "largest-100000", &[]);
    let judged = Desk::new()
        .bash(&format!("{BOXES} judge -- awk -f {}/docs/examples/mine.awk", root().display()));
    expect(&judged, 1, "Wrong answer");
}

#[test]
fn cows() {
    is_complete(COWS, "largest-5000", &[]);
}

#[test]
fn wood() {
    is_complete(WOOD, "largest-1000x1000", &["thin-2x1000", "thin-1000x2"]);
}

#[test]
fn tiles() {
    is_complete(TILES, "largest-15x15", &["thin-1x15", "thin-15x1"]);
}

#[test]
fn block() {
    is_complete(BLOCK, "largest-50", &[]);
    let (desk, solutions) = (Desk::new(), SOLUTIONS.display());
    let catching = format!(
        "{BLOCK} tests set >&2; for input in set/*.in; do
            {solutions} {BLOCK} five-holes-never-tried < $input | cmp -s - ${{input%.in}}.out || echo $input
        done"
    );
    let catching = desk.bash(&catching).text();
    assert!(catching.lines().exactly_one().unwrap().contains("-answer5-"), "{catching}");
}

#[test]
fn lights() {
    is_complete(LIGHTS, "largest-10x10", &["thin-1x10", "thin-10x1"]);
    expect(&Desk::new().run(LIGHTS, "judge -- lights-out --any", ""), 1, "Wrong answer");
}

#[test]
fn nothing_is_overwritten_and_no_answer_is_unproven() {
    let desk = Desk::new();
    let last = write_set(&desk, TILES).pop().unwrap();
    expect(
        &desk.bash(&format!("rm set/*; echo mine > {last}.out; fliptile tests set")),
        2,
        "exists",
    );
    assert_eq!(desk.bash("cat set/*; ls -A set | wc -l").text(), "mine\n1\n");
    expect(&desk.run(TILES, "tests hurried --time-limit 0", ""), 3, "not proven");
    expect(&desk.run(TILES, "tests other --without none", ""), 2, "no kind is called");
    expect(&desk.run(COWS, "tests other --kattis --k 3", ""), 2, "takes no --k");
    assert!(!desk.path("hurried").exists() && !desk.path("other").exists());
}

#[test]
fn a_package_has_working_validators() {
    let desk = Desk::new();
    expect(&desk.run(TILES, "tests --kattis my-tiles", ""), 0, "only a to z");
    assert!(desk.read("my-tiles/problem.yaml").contains("memory: 64"));
    let each = "cd my-tiles; for input in data/*/*.in; do
        input_validators/validate/run < $input; test $? = 42 || exit 1
        output_validators/check/run $input ${input%.in}.ans . < ${input%.in}.ans; test $? = 42 || exit 1
    done; ls data/sample | wc -l";
    expect(&desk.bash(each), 0, "4");
    expect(&desk.bash("echo 0 | my-tiles/input_validators/validate/run"), 43, "error");
}

/// DOMjudge keeps only `build` and `run` executable. It builds as one user who may write to the
/// folder, and owns none of its files. Only root can play that user, so others build as themselves.
#[test]
fn a_package_works_as_domjudge_uses_it() {
    let desk = Desk::new();
    let steps = format!(
        r#"set -e; {BLOCK} tests --kattis block; chmod 755 .; mkdir -m 777 build feedback
        cp block/output_validators/*/* build; chmod 644 build/solver
        [ $(id -u) != 0 ] || other='setpriv --reuid 65534 --regid 65534 --clear-groups'
        (cd build; $other ./build); input=$(ls block/data/sample/*.in | head -n 1); set +e
        $other build/run $input ${{input%.in}}.ans feedback/ < ${{input%.in}}.ans; right=$?
        echo 9 | $other build/run $input ${{input%.in}}.ans feedback/; echo statuses $right $?"#
    );
    expect(&desk.bash(&steps), 0, "statuses 42 43");
    assert!(desk.read("feedback/judgemessage.txt").starts_with("wrong answer"));
    let statement = desk.read("block/problem_statement/problem.txt");
    for piece in ["1 x 1 x 2", "(3 <= N <= 50)", "'$' for the goal", "\nInput\n", "Sample output 2"]
    {
        assert!(statement.contains(piece), "{statement}");
    }
}

#[test]
fn a_set_appears_whole_or_not_at_all() {
    let desk = Desk::new();
    // The signal comes as soon as anything is there. If the set is whole by then, that is right too.
    let interrupted = r#"mkdir here; fliptile tests --kattis here/tiles & shopt -s dotglob nullglob
        until files=(here/*); [ ${#files[@]} != 0 ]; do :; done; kill $!; wait
        [ -d here/tiles ] || fliptile tests --kattis here/tiles
        fliptile tests --kattis whole && diff -r whole here/tiles && echo left: here/*"#;
    expect(&desk.bash(interrupted), 0, "left: here/tiles\n");
    let blocked =
        "mkdir old; touch old/data; fliptile tests --kattis old; echo left: $? $(ls -A old)";
    expect(&desk.bash(blocked), 0, "left: 4 data\n");
    expect(
        &desk.bash("cd old; fliptile tests . && ls -A | grep -cv '\\.in$\\|\\.out$'"),
        0,
        "\n1\n",
    );
}

#[test]
fn the_package_of_lights_out_allows_just_what_its_statement_does() {
    let desk = Desk::new();
    let stems = write_set(&desk, LIGHTS);
    let validate = |text: &str| desk.run(LIGHTS, "validate --kattis --package", text);
    for stem in stems {
        expect(&validate(&desk.read(&format!("{stem}.in"))), 42, "valid");
    }
    let tall = "1\n".repeat(11);
    let many_buttons = format!("[1]{}\n", " (0)".repeat(11));
    let boards = ["", "10", "#.\n", "1 0\n", "10\n1\n", "10\n\n", "__\n", "10101010101\n", &tall];
    let lists = ["[10]\n", "[10] (2)\n", "[10] (0,0)\n", "[10] (0,)\n", "[10] (0", &many_buttons];
    for text in boards.into_iter().chain(lists) {
        expect(&validate(text), 43, "error");
    }
}

#[test]
fn the_top_level_of_testdata_suits_the_judges() {
    let desk = Desk::new();
    for problem in PROBLEMS.iter().map(|problem| &problem.name) {
        let folder = root().join("testdata").join(problem);
        let each =
            format!("for f in {}/*.in; do {problem} validate $f || exit 1; done", folder.display());
        expect(&desk.bash(&each), 0, "valid");
    }
}
