//! The library as a user outside this workspace sees it. These tests name no other crate of the
//! workspace, and need no feature.

use std::num::NonZeroUsize;

use face_the_right_way::{
    Error, InputError, Puzzle, Random, SearchOptions, Shape, Size, Solution, Trace, Verdict,
};
use pretty_assertions::assert_eq;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_api_of_version_0_1_0_works() {
    let row = [true, true, false, true, false, true, true];
    let puzzle = Puzzle::new(row).unwrap();
    assert_eq!(Puzzle::read(&b"7\nB\nB\nF\nB\nF\nB\nB\n"[..]).unwrap(), puzzle.clone());
    assert_eq!(puzzle.backward().len(), 7);
    assert!(puzzle.backward().eq(row));
    assert_eq!(Puzzle::MAX_COWS, 10u64.pow(8));

    let solution: Solution = puzzle.solve().unwrap();
    assert_eq!((solution.width(), solution.turns()), (3usize, 3u64));
    assert!(solution.starts().clone().eq([0, 2, 4]));
    assert_eq!(puzzle.solve_textbook().unwrap(), solution.clone());
    assert_eq!(puzzle.solve_with_width(3).unwrap(), Some(solution));
    assert_eq!(puzzle.solve_with_width(2).unwrap(), None);

    let Err(Error::Input(error)) = "1\nx".parse::<Puzzle>() else { panic!("this is no puzzle") };
    let error: &InputError = &error;
    assert_eq!(error.line(), 2);
}

#[test]
fn an_output_is_checked_and_the_answer_is_explained() {
    let puzzle: Puzzle = "BBFBFBB".parse().unwrap();
    let check = |output: &str| puzzle.check(output.as_bytes(), &SearchOptions::default());
    check("3 3\n").unwrap();
    assert!(matches!(check("1 5"), Err(Verdict::Wrong(_))));
    assert!(matches!(check("what"), Err(Verdict::Unreadable(_))));

    let solution = puzzle.solve().unwrap();
    assert_eq!(written(|out| Puzzle::write_solution(&solution, out)), "3 3\n");
    let json = written(|out| Puzzle::write_json(&solution, out));
    assert!(json.contains(r#"{"k":3,"turns":3,"starts":[1,3,5]}"#), "{json}");

    let trace: Trace = puzzle.explain().unwrap();
    assert!(trace.to_text().contains("K = 3 takes 3 turns"), "{}", trace.to_text());
    assert!(trace.to_svg("My puzzle").contains("My puzzle"));
}

#[test]
fn a_given_width_is_checked_explained_and_written() {
    let puzzle: Puzzle = "BBFBFBB".parse().unwrap();
    for (width, output, json) in [
        (3, "3\n", r#"{"solvable":true,"k":3,"turns":3,"starts":[1,3,5]}"#),
        (2, "IMPOSSIBLE\n", r#"{"solvable":false,"k":2,"turns":null,"starts":[]}"#),
    ] {
        let solution = puzzle.solve_with_width(width).unwrap();
        let solution = solution.as_ref();
        assert_eq!(written(|out| Puzzle::write_solution_with_width(solution, out)), output);
        assert_eq!(written(|out| Puzzle::write_json_with_width(solution, width, out)).trim(), json);
        puzzle.check_with_width(output.as_bytes(), width).unwrap();
        assert!(matches!(puzzle.check_with_width(&b"4"[..], width), Err(Verdict::Wrong(_))));
        let text = puzzle.explain_with_width(width).unwrap().to_text();
        assert_eq!(text.contains("IMPOSSIBLE"), solution.is_none());
    }
    assert!(matches!(puzzle.check_with_width(&b"4"[..], 0), Err(Verdict::Undecided(_))));
    assert!(puzzle.explain_with_width(0).is_err());
}

#[test]
fn the_thread_limit_does_not_change_the_solution() {
    // Each of the 240 divisors of this length works, which is enough work for two jobs.
    let cows = 720_720;
    let puzzle = Puzzle::new(vec![true; cows]).unwrap();
    for threads in [1, 2] {
        let options = SearchOptions::default().threads(NonZeroUsize::new(threads).unwrap());
        let solution = puzzle.solve_with(&options).unwrap();
        assert_eq!((solution.width(), solution.turns()), (cows, 1));
    }
}

#[test]
fn every_generator_makes_a_valid_input_whose_solution_is_accepted() {
    let sizes = Puzzle::judge_sizes();
    assert_eq!((sizes.shape, sizes.sides), (Shape::Row, 1..=5000));
    let generators = Puzzle::generators();
    assert!(!generators.is_empty());
    for generator in generators {
        let puzzle = generator.make(&None, &mut Random::new(1), Size::square(9)).unwrap();
        let input = written(|out| puzzle.write(out));
        Puzzle::validate(input.as_bytes()).unwrap();
        assert!(Puzzle::validate(format!(" {input}").as_bytes()).is_err());
        assert_eq!(input.parse::<Puzzle>().unwrap(), puzzle);

        let solution = puzzle.solve().unwrap();
        let output = written(|out| Puzzle::write_solution(&solution, out));
        puzzle.check(output.as_bytes(), &SearchOptions::default()).unwrap();

        for side in [0, usize::MAX] {
            assert!(generator.make(&None, &mut Random::new(1), Size::square(side)).is_err());
        }
    }
}
