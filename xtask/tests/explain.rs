//! `explain`: its limits, its files and its pictures.

use std::fs;

use pretty_assertions::assert_eq;
use xtask::run;
use xtask::workspace::root;

use crate::common::*;

const CLASSIC: &str = "#####/#####/#####/#####/#####";

#[test]
fn the_largest_inputs_of_the_judges_give_small_pages() {
    let desk = Desk::new();
    let mut cases: Vec<_> =
        PROBLEMS.iter().map(|problem| (problem.name.as_str(), "", "")).collect();
    cases.extend([(TILES, "--size 15", ""), (LIGHTS, "--size 50", "--states 10 --any")]);
    for (problem, size, options) in cases {
        for kind in desk.kinds(problem) {
            let input =
                desk.run(problem, &format!("gen --kind {kind} {size} {options}"), "").stdout;
            expect(
                &desk.run(problem, &format!("explain --html page --svg picture {options}"), input),
                0,
                "",
            );
            assert!(desk.read("page").len() < 5_000_000);
            roxmltree::Document::parse(&desk.read("picture")).unwrap();
        }
    }
}

#[test]
fn omitted_steps_and_unproven_plans_are_labelled() {
    let desk = Desk::new();
    for (problem, made, options, status, piece) in [
        (BOXES, "--kind past-32-bits", "", 0, "Left out: 99959 more pairs"),
        (BOXES, "--kind past-32-bits", "", 0, "(only 1–5 of 100000)"),
        (COWS, "--kind all-backward", "", 0, "Left out: 8 more working widths"),
        (WOOD, "", "", 0, "(only rows 1–20 of 1000, columns 1–20 of 1000)"),
        (TILES, "--size 3x60", "", 0, "Left out: the equations"),
        (TILES, "--size 19", "", 0, "Left out: 12 more patterns"),
        (TILES, "", "--any", 0, "NOT PROVEN"),
        (TILES, "--size 159", "--time-limit 0", 3, "NOT PROVEN"),
        (TILES, "--size 159", "--time-limit 0 --svg -", 3, "NOT PROVEN"),
        (LIGHTS, "--batch --kind pack --size 3", "--batch", 0, "Left out: 2 more puzzles"),
    ] {
        let input = desk.run(problem, &format!("gen {made}"), "").stdout;
        let mut ran = desk.run(problem, &format!("explain {options}"), input);
        ran.stdout = ran.text().replace("\n    ", " ").into();
        expect(&ran, status, piece);
    }
}

#[test]
fn the_last_step_shows_the_answer_of_a_large_input() {
    let desk = Desk::new();
    let generate = |problem, options| desk.run(problem, options, "").text();
    let boxes = format!("100000 2\n{}9 {}", "1 ".repeat(70_000), "1 ".repeat(29_999));
    for (problem, input) in [
        (WOOD, generate(WOOD, "gen --size 1000 --kind few-summons --seed 1")),
        (TILES, generate(TILES, "gen --size 100 --kind few-flips --seed 2")),
        (BOXES, boxes),
    ] {
        let picture = desk.run(problem, "explain --svg -", input).text();
        // One ring is in the legend, which lists only the marks that the pictures have.
        assert_eq!(picture.matches(r#"class="ring""#).count(), 2, "{problem}");
    }
}

#[test]
fn the_answer_comes_first_and_a_variant_states_its_rules() {
    let desk = Desk::new();
    for (problem, options, input, pieces) in [
        (LIGHTS, "", CLASSIC, &["1.  The answer takes 15 presses."][..]),
        (LIGHTS, "--torus --pattern knight", CLASSIC, &["knight's move", "wrap around"]),
        (LIGHTS, "--goal on", "01/11", &["each unlit cell"]),
        (TILES, "", "1 3\n1 1 1", &["1.  The answer takes 1 flip.", "the one in column 2"]),
        (BLOCK, "", "b..$\n", &["1.  The answer is 2 holes.", "same way as route 1", "(⇉)(⇉)"]),
        (COWS, "", "BB", &["1.  The answer is 1 turn, with K = 2.", "number of turns is 1"]),
    ] {
        let text = desk.run(problem, &format!("explain {options}"), input).text();
        let text = text.replace("\n    ", " ");
        assert!(pieces.iter().all(|piece| text.contains(piece)), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn names_and_symbols_stay_text() {
    let desk = Desk::new();
    let name = "<img src=x>\"\u{1b}{steps}&.in";
    desk.write(name, "<&/&&");
    let mut command = desk.command(LIGHTS, "");
    command.args(["explain", name, "--symbols", "<&", "--svg", "picture", "--html", "page"]);
    expect(&run::within(HANG, &mut command).unwrap(), 0, "");
    let picture = desk.read("picture");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    for text in [r#"lights-out: <img src=x>"\u{1b}{steps}&.in"#, "<", "&"] {
        assert!(picture.descendants().any(|node| node.text() == Some(text)), "{text}");
    }
    assert!(["<img", "<&", "\u{1b}"].iter().all(|raw| !desk.read("page").contains(raw)));
}

#[cfg(unix)]
#[test]
fn files_are_written_whole_and_never_over_an_input() {
    let desk = Desk::new();
    desk.write("in", CLASSIC).write("goal", CLASSIC).write("old", "old");
    for (line, status, piece) in [
        ("lights-out explain in --svg ./in", 2, "is an input"),
        ("lights-out explain --html in < in", 2, "is an input"),
        ("ln -s in soft; lights-out explain in --svg soft", 2, "is an input"),
        ("ln in hard; lights-out explain hard --svg in", 2, "is an input"),
        ("lights-out explain in --goal-board goal --svg goal", 2, "is an input"),
        ("lights-out explain in --svg new --html ./new", 2, "the same file"),
        ("echo bad | lights-out explain --svg old", 2, "line 1"),
        ("lights-out explain in --svg old --html missing/page", 4, "cannot write missing/page"),
        ("lights-out explain in --svg .", 4, "cannot write"),
        ("trap '' XFSZ; ulimit -f 1; lights-out explain in --html old", 4, "cannot write old"),
        (
            "mkfifo pipe; cat pipe & lights-out explain in --svg pipe; wait; test -p pipe",
            0,
            "</svg>",
        ),
    ] {
        expect(&desk.bash(line), status, piece);
    }
    assert_eq!([desk.read("in"), desk.read("goal"), desk.read("old")], [CLASSIC, CLASSIC, "old"]);
    assert_eq!(desk.bash("ls -A | xargs").text(), ".stdin goal hard in old pipe soft\n");
    expect(&desk.bash("ln -s old link; lights-out explain in --svg link; cat old"), 0, "</svg>");
}

#[test]
fn colour_follows_the_environment() {
    let desk = Desk::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = desk.command(LIGHTS, CLASSIC);
        command
            .arg("explain")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.to_vec());
        run::within(HANG, &mut command).unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[]) && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

/// `docs/pictures/P.svg` is `P explain --svg` of that problem's showcase, on standard input.
#[test]
fn the_pictures_in_the_manual_are_current() {
    let desk = Desk::new();
    let mut pictures = 0;
    for path in
        fs::read_dir(root().join("docs/pictures")).unwrap().map(|entry| entry.unwrap().path())
    {
        let problem = path.file_stem().unwrap().to_str().unwrap();
        if !PROBLEMS.iter().any(|known| known.name == problem) {
            continue;
        }
        let input = fs::read(root().join("testdata").join(problem).join("showcase.in")).unwrap();
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            desk.run(problem, "explain --svg -", input).text()
        );
        pictures += 1;
    }
    assert!(pictures >= 2);
}
