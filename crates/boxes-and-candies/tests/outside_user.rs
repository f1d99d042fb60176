//! The library as a user outside this workspace sees it. These tests name no other crate of the
//! workspace, and need no feature.

use boxes_and_candies::{Error, InputError, Puzzle, Random, Shape, Size, Solution, Trace, Verdict};
use pretty_assertions::assert_eq;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_api_of_version_0_1_0_works() {
    let puzzle = Puzzle::new(3, vec![2, 2, 2]).unwrap();
    assert_eq!(Puzzle::read(&b"3 3\n2 2 2\n"[..]).unwrap(), puzzle.clone());
    assert_eq!((puzzle.limit(), puzzle.counts()), (3, &[2, 2, 2][..]));
    assert_eq!((Puzzle::MAX_BOXES, Puzzle::MAX_VALUE), (10u64.pow(8), 10u64.pow(18)));

    let solution: Solution = puzzle.solve().unwrap();
    assert_eq!((solution.eaten(), solution.remaining()), (1u128, &[2, 1, 2][..]));
    assert_eq!(puzzle.solve_textbook().unwrap(), solution.clone());

    let Err(Error::Input(error)) = "1 3\nx".parse::<Puzzle>() else { panic!("this is no puzzle") };
    let error: &InputError = &error;
    assert_eq!(error.line(), 2);
}

#[test]
fn an_output_is_checked_and_the_answer_is_explained() {
    let puzzle: Puzzle = "3 3\n2 2 2\n".parse().unwrap();
    let check = |output: &str| puzzle.check(output.as_bytes());
    check("1\n").unwrap();
    assert!(matches!(check("2"), Err(Verdict::Wrong(_))));
    assert!(matches!(check("what"), Err(Verdict::Unreadable(_))));

    let solution = puzzle.solve().unwrap();
    assert_eq!(written(|out| Puzzle::write_solution(&solution, out)), "1\n");
    let json = written(|out| Puzzle::write_json(&solution, out));
    assert!(json.contains(r#"{"eaten":1,"remaining":[2,1,2]}"#), "{json}");

    let trace: Trace = puzzle.explain().unwrap();
    assert!(trace.to_text().contains("Eat 1 in all."), "{}", trace.to_text());
    assert!(trace.to_svg("My puzzle").contains("My puzzle"));
}

#[test]
fn every_generator_makes_a_valid_input_whose_solution_is_accepted() {
    let sizes = Puzzle::judge_sizes();
    assert_eq!((sizes.shape, sizes.sides), (Shape::Row, 2..=100_000));
    let generators = Puzzle::generators();
    assert!(!generators.is_empty());
    for generator in generators {
        let puzzle = generator.make(&(), &mut Random::new(1), Size::square(9)).unwrap();
        let input = written(|out| puzzle.write(out));
        Puzzle::validate(input.as_bytes()).unwrap();
        assert!(Puzzle::validate(format!(" {input}").as_bytes()).is_err());
        assert_eq!(input.parse::<Puzzle>().unwrap(), puzzle);

        let solution = puzzle.solve().unwrap();
        let output = written(|out| Puzzle::write_solution(&solution, out));
        puzzle.check(output.as_bytes()).unwrap();

        for side in [0, usize::MAX] {
            assert!(generator.make(&(), &mut Random::new(1), Size::square(side)).is_err());
        }
    }
}
