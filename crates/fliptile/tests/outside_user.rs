//! The library as a user outside this workspace sees it. These tests name no other crate of the
//! workspace, and need no feature.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fliptile::{
    BitGrid, Error, InputError, Plan, Progress, Puzzle, Random, SearchOptions, Shape, Size,
    Solution, Stop, Trace, Verdict,
};
use pretty_assertions::assert_eq;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_api_of_version_0_1_0_works() {
    let grid = BitGrid::from_fn(1, 5, |_, col| col == 0 || col == 4);
    let puzzle = Puzzle::new(grid.clone()).unwrap();
    assert_eq!(Puzzle::read(&b"1 5\n1 0 0 0 1\n"[..]).unwrap(), puzzle.clone());
    assert_eq!(puzzle.black(), &grid);

    let options = SearchOptions::default()
        .any(false)
        .time_limit(Duration::from_secs(600))
        .threads(NonZeroUsize::MIN)
        .memory_limit(1 << 30)
        .cancel_on(Arc::new(AtomicBool::new(false)))
        .on_progress(|progress: Progress| assert!(progress.lower_bound <= progress.best));
    let solution: Solution = puzzle.solve(&options).unwrap();
    let plan: &Plan = solution.plan().unwrap();
    assert_eq!(plan.presses().to_string(), "01101\n");
    assert_eq!((plan.count(), plan.lower_bound(), plan.is_optimal()), (3, 3, true));
    assert_eq!(plan.stop(), None::<Stop>);
    assert_eq!(solution.nullity(), Some(1));
    assert_eq!(puzzle.solve_textbook().unwrap().plan(), Some(plan));

    let unsolvable: Puzzle = "1 2\n0 1\n".parse().unwrap();
    assert!(unsolvable.solve(&options).unwrap().outcome().is_err());

    let Err(Error::Input(error)) = "1 1\nx".parse::<Puzzle>() else { panic!("this is no puzzle") };
    let error: &InputError = &error;
    assert_eq!(error.line(), 2);
}

#[test]
fn an_output_is_checked_and_the_answer_is_explained() {
    let puzzle: Puzzle = "1 5\n1 0 0 0 1\n".parse().unwrap();
    let check = |output: &str| puzzle.check(output.as_bytes(), &SearchOptions::default());
    check("0 1 1 0 1\n").unwrap();
    assert!(matches!(check("1 0 1 1 0"), Err(Verdict::Wrong(_))));
    assert!(matches!(check("what"), Err(Verdict::Unreadable(_))));

    let solution = puzzle.solve(&SearchOptions::default()).unwrap();
    assert_eq!(written(|out| Puzzle::write_solution(&solution, out)), "0 1 1 0 1\n");
    let json = written(|out| Puzzle::write_json(&solution, out));
    assert!(json.contains(r#""presses":["01101"]"#), "{json}");

    let trace: Trace = puzzle.explain(&SearchOptions::default()).unwrap();
    assert!(trace.to_text().contains("3 flips"), "{}", trace.to_text());
    assert!(trace.to_svg("My puzzle").contains("My puzzle"));
}

#[test]
fn an_output_may_start_with_its_count() {
    let puzzle: Puzzle = "1 5\n1 0 0 0 1\n".parse().unwrap();
    let options = SearchOptions::default();
    let solution = puzzle.solve(&options).unwrap();
    let output = written(|out| Puzzle::write_solution_with_count(&solution, out));
    assert_eq!(output, "3\n0 1 1 0 1\n");
    puzzle.check_with_count(output.as_bytes(), &options).unwrap();
    let miscounted = puzzle.check_with_count(&b"2\n0 1 1 0 1\n"[..], &options);
    assert!(matches!(miscounted, Err(Verdict::Wrong(_))));
}

#[test]
fn every_generator_makes_a_valid_input_whose_solution_is_accepted() {
    let sizes = Puzzle::judge_sizes();
    assert_eq!((sizes.shape, sizes.sides), (Shape::Rectangle, 1..=15));
    let generators = Puzzle::generators();
    assert!(!generators.is_empty());
    for generator in generators {
        let puzzle = generator.make(&(), &mut Random::new(1), Size::square(5)).unwrap();
        let input = written(|out| puzzle.write(out));
        Puzzle::validate(input.as_bytes()).unwrap();
        assert!(Puzzle::validate(format!(" {input}").as_bytes()).is_err());
        assert_eq!(input.parse::<Puzzle>().unwrap(), puzzle);

        let solution = puzzle.solve(&SearchOptions::default()).unwrap();
        let output = written(|out| Puzzle::write_solution(&solution, out));
        puzzle.check(output.as_bytes(), &SearchOptions::default()).unwrap();

        for side in [0, usize::MAX] {
            assert!(generator.make(&(), &mut Random::new(1), Size::square(side)).is_err());
        }
    }
}
