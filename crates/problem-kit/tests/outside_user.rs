//! The library as a user outside this workspace meets it.

use grid_core::random::Random;
use grid_core::{BitGrid, SearchOptions, plus};
use pretty_assertions::assert_eq;
use problem_kit::flips::{self, Referee};
use problem_kit::trace::{Cell, Mark, Outline, Scene, Tone, Trace};
use problem_kit::{Generator, Output, Size, Strict, Verdict, before_cut, cuts};

/// The verdict on `text` as the plan for one row of lights, or `accepted`.
fn verdict(lights: &[bool], text: &str) -> String {
    let board = BitGrid::from_fn(1, lights.len(), |_, col| lights[col]);
    let referee = Referee {
        noun: "press",
        wants_least: true,
        solve: &|search| plus::solve(&board, search),
        replay: &|plan| Ok((plus::toggled_by(plan) != board).then(|| "a light is on".into())),
    };
    let result = Output::judge(text.as_bytes(), |output| {
        referee.judge_grid(output, (1, lights.len()), true, &SearchOptions::default())
    });
    result.map_or_else(|verdict| verdict.to_string(), |()| "accepted".into())
}

#[test]
fn a_plan_is_judged() {
    // In a row of two lights, either press toggles both.
    assert_eq!(verdict(&[true, true], "1\n0 1\n"), "accepted");
    assert_eq!(verdict(&[true, false], "IMPOSSIBLE"), "accepted");
    for (lights, text, start) in [
        ([true, true], "1 1 0", "wrong answer: fewest, but not the least"),
        ([true, true], "2 0 1", "wrong answer: the count says 2, but the plan has 1 press"),
        ([true, true], "0 0 0", "wrong answer: after these presses, a light is on"),
        ([true, true], "IMPOSSIBLE", "wrong answer: it is not IMPOSSIBLE"),
        ([false, false], "2 1 1", "wrong answer: valid, but 2 presses where 0 suffice"),
        ([true, true], "1 0 x", "unreadable output: line 1, column 5"),
    ] {
        let verdict = verdict(&lights, text);
        assert!(verdict.starts_with(start), "{text}: {verdict}");
    }
}

#[test]
fn a_number_past_32_bits_is_read_whole_or_refused() {
    let judge = |text: &str| {
        Output::judge(text.as_bytes(), |output| {
            Verdict::unless(output.integer("a number")? == 1 << 32, String::new)
        })
    };
    assert!(judge("4294967296").is_ok());
    assert!(matches!(judge("0"), Err(Verdict::Wrong(_))));
    assert!(matches!(judge("04294967296"), Err(Verdict::Unreadable(_))));
    assert!(matches!(judge(&"9".repeat(60)), Err(Verdict::Unreadable(_))));
    assert!(flips::sides(Size::square(1 << 20)).is_err());
}

#[test]
fn an_input_must_have_the_exact_format() {
    let is_valid =
        |text: &str| Strict::read(&mut text.as_bytes(), |input| input.sized_grid(1..=3, 1)).is_ok();
    assert!(is_valid("1 2\n0 1\n"));
    for text in ["1 2\n0 1", "1 2\r\n0 1\r\n", "01 2\n0 1\n", "1 2\n0 2\n", "4294967297 1\n0\n"] {
        assert!(!is_valid(text), "{text:?}");
    }
}

#[test]
fn a_generator_gets_its_options_and_size() {
    let constant: Generator<u8, Vec<u8>> =
        Generator::new("constant", "equal values", |&value, _, size| {
            Ok(vec![value; size.count(5)?])
        });
    let make = |size: &str| constant.make(&7, &mut Random::new(0), size.parse().unwrap());
    assert_eq!(make("3").unwrap(), [7, 7, 7]);
    assert!(make("6").is_err() && make("2x2").is_err());
    assert!(constant.is_for_stress() && !constant.not_for_stress().is_for_stress());
    assert_eq!(cuts(4, 1).collect::<Vec<_>>(), [0..2, 2..4, 0..1, 1..2, 2..3, 3..4]);
    assert_eq!([0, 1].map(|index| before_cut(index, &(1..3))), [0, 3]);
}

#[test]
fn a_trace_is_drawn_in_each_form_and_text_stays_text() {
    let lit = Cell::tile(Tone::Yellow, "#", "<on>").marked(true, Mark(Outline::Ring, "press"));
    let scene = Scene::new("Lamps").with_row("a", [lit, Cell::tile(Tone::Pale, ".", "off")]);
    let mut trace = Trace::default();
    trace.step("Press <1>.", [scene]);

    let text = "1.  Press <1>.\n\n    Lamps\n    a (#) .\n\n    . off   # <on>   ( ) press\n";
    assert_eq!(trace.to_text(), text);
    assert!(trace.to_ansi().contains("\x1b[33m#\x1b[0m"));
    for markup in [trace.to_svg("<title & more>"), trace.to_html("<title & more>")] {
        assert!(markup.contains("&lt;title &amp; more&gt;") && markup.contains("Press &lt;1&gt;."));
        assert!(!markup.contains("<on>"));
        assert!(markup.contains(r#"class="ring""#));
    }
    assert!(Trace::default().to_svg("empty").contains("<title>empty</title>"));
}
