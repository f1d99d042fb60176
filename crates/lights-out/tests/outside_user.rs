//! The library as another crate uses it. It needs no feature.

use std::panic::{RefUnwindSafe, UnwindSafe};

use lights_out::{
    BitGrid, DigitGrid, Error, Goal, Pattern, Picture, Plan, Puzzle, Random, Rules, SearchOptions,
    Size, Solution, Verdict,
};
use pretty_assertions::assert_eq;

fn can_be_shared<T: Clone + Eq + Send + Sync + UnwindSafe + RefUnwindSafe>(_: &T) {}

#[test]
fn puzzles_are_built_read_and_solved() -> Result<(), Error> {
    let all_on: Picture = BitGrid::from_fn(5, 5, |_, _| true).into();
    let plus: Pattern = "plus".parse()?;
    let rules = Rules::default().states(2).torus(false).pattern(plus).symbols("-O");
    let puzzle = Puzzle::from_picture(all_on, rules.clone().goal(Goal::State(0)))?;
    can_be_shared(&puzzle);
    assert_eq!(Puzzle::read("OOOOO\n".repeat(5).as_bytes(), rules.clone())?, puzzle);
    let solution: Solution = puzzle.solve(&SearchOptions::default())?;
    // OEIS A075464 and A159257.
    assert_eq!(solution.plan().map(Plan::count), Some(15));
    assert_eq!(rules.nullity(5, 5)?, 2);
    assert_eq!(puzzle.solve_textbook()?, solution);

    let lights = Picture::from_fn(1, 2, |_, col| Some(col as u8));
    let list = Puzzle::from_buttons(lights, vec![vec![0, 1]], Rules::default())?;
    let solution = list.solve(&SearchOptions::default())?;
    assert_eq!(solution.witness().map(DigitGrid::sum), Some(2));
    assert_eq!([Puzzle::MAX_CELLS, Puzzle::MAX_BUTTONS], [250_000, 10_000]);
    Ok(())
}

#[test]
fn outputs_are_checked_and_answers_explained() -> Result<(), Error> {
    let search = SearchOptions::default();
    let puzzle: Puzzle = "110/100/000".parse()?;
    assert!(puzzle.check(&b"1\n100\n000\n000\n"[..], &search).is_ok());
    assert!(matches!(puzzle.check(&b"IMPOSSIBLE"[..], &search), Err(Verdict::Wrong(_))));
    assert!(puzzle.explain(&search)?.to_svg("A corner").contains("1 press. No plan has fewer"));

    let planted = Puzzle::generators()[0];
    let made = planted.make(&Rules::default().states(3), &mut Random::new(1), Size::square(4))?;
    let mut output = Vec::new();
    made.write_solution(&made.solve(&search)?, &mut output)?;
    assert!(output[0].is_ascii_digit() && made.check(&output[..], &search).is_ok());
    Ok(())
}

#[test]
fn an_error_names_no_flag() {
    let texts = ["12", "1O", "10/01\n11", "[10] (0)\n[10] (0)", "1x1:8,8", "[1] (0)"];
    let rules = [Rules::default(), Rules::default().symbols("a"), Rules::default().torus(true)];
    let mut errors = 0;
    for (text, rules) in itertools::iproduct!(texts, rules) {
        let Err(error) = Puzzle::read(text.as_bytes(), rules) else { continue };
        assert!(!format!("{error:?}").contains("--"), "{error:?}");
        errors += 1;
    }
    assert_eq!(errors, 16);
}
