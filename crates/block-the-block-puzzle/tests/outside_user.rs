//! The library as a user outside this workspace sees it. These tests name no other crate of the
//! workspace, and need no feature.

use block_the_block_puzzle::{
    Cell, Error, InputError, Puzzle, Random, Shape, Size, Solution, Trace, Verdict,
};
use pretty_assertions::assert_eq;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_api_of_version_0_1_0_works() {
    let puzzle =
        Puzzle::from_fn(1, 4, |_, col| [Cell::Start, Cell::Floor, Cell::Hole, Cell::Goal][col])
            .unwrap();
    assert_eq!(Puzzle::read(&b"b.H$"[..]).unwrap(), puzzle.clone());
    assert_eq!((puzzle.rows(), puzzle.cols(), puzzle.cell(0, 2)), (1, 4, Cell::Hole));
    assert_eq!(Puzzle::MAX_CELLS, 10u64.pow(9));

    let solution: Solution = puzzle.solve().unwrap();
    assert_eq!(solution.holes(), Some(&[(0, 1)][..]));
    assert_eq!(solution.routes(), [vec![(0, 0), (0, 3)]]);
    assert_eq!(puzzle.solve_textbook().unwrap(), solution.clone());

    let Err(Error::Input(error)) = "1\nx".parse::<Puzzle>() else { panic!("this is no puzzle") };
    let error: &InputError = &error;
    assert_eq!(error.line(), 2);
}

#[test]
fn an_output_is_checked_and_the_answer_is_explained() {
    let puzzle: Puzzle = "b..$\n....\nHHHH\nHHHH".parse().unwrap();
    let check = |output: &str| puzzle.check(output.as_bytes());
    check("2\n").unwrap();
    assert!(matches!(check("1"), Err(Verdict::Wrong(_))));
    assert!(matches!(check("what"), Err(Verdict::Unreadable(_))));

    let solution = puzzle.solve().unwrap();
    assert_eq!(written(|out| Puzzle::write_solution(&solution, out)), "2\n");
    let json = written(|out| Puzzle::write_json(&solution, out));
    assert!(json.contains(r#""holes":2,"cells":[[1,2],[1,3]]"#), "{json}");

    let trace: Trace = puzzle.explain().unwrap();
    assert!(trace.to_text().contains("2 holes will keep the block"), "{}", trace.to_text());
    assert!(trace.to_svg("My puzzle").contains("My puzzle"));
}

#[test]
fn every_generator_makes_a_valid_input_whose_solution_is_accepted() {
    let sizes = Puzzle::judge_sizes();
    assert_eq!((sizes.shape, sizes.sides), (Shape::Square, 3..=50));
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
