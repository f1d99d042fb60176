//! The forms of a game of Flip.

use lights_out::{DigitGrid, Error, Puzzle, Rules};
use pretty_assertions::assert_eq;

/// Crosses on 2x2: the rows of the matrix are 1110, 1101, 1011 and 0111. The top row is lit.
const GAME: &str = "edb7,c";
const PAGE: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/flip.html";

#[test]
fn each_form_of_an_id_is_the_same_puzzle() {
    let puzzle: Puzzle = format!("2x2:{GAME}").parse().unwrap();
    assert_eq!(puzzle.board().to_string(), "11\n00\n");
    assert_eq!(puzzle.reach(1, 1).unwrap(), [(0, 1), (1, 0), (1, 1)]);
    let pages = [PAGE, "example.org/flip.html?dark", "file:///games/flip.html", "http://a.b/flip"];
    let starts = pages.map(|page| format!("{page}#"));
    for start in starts.iter().map(String::as_str).chain([""]) {
        for size in ["2", "2c", "2r", "2x2", "2x2c", "2x2r"] {
            let id = format!("{start}{size}:{GAME}\n");
            let encoded = format!("{start}{size}%3A{}", GAME.replace(',', "%2c"));
            for text in [&id, &encoded] {
                assert_eq!(text.parse::<Puzzle>().unwrap(), puzzle, "{text}");
            }
            let batch = Puzzle::read_batch((id + &encoded).as_bytes(), Rules::default());
            assert_eq!(batch.unwrap(), [puzzle.clone(), puzzle.clone()]);
        }
    }
}

#[test]
fn a_long_id_may_leave_out_its_height() {
    // Each button reaches all 36 cells, and all are lit.
    let game = format!("{},{}", "f".repeat(36 * 36 / 4), "f".repeat(36 / 4));
    let puzzle: Puzzle = format!("6:{game}").parse().unwrap();
    assert_eq!(puzzle.to_string(), format!("6x6:{game}\n"));
}

#[test]
fn a_game_without_its_id_is_refused_with_the_place_to_copy_it_from() {
    for (text, what) in [
        ("5x5c#12345".into(), "random seed"),
        ("5r#12345".into(), "random seed"),
        (format!("{PAGE}#5x5c%2312345"), "random seed"),
        (format!("{PAGE}#5x5#12345"), "random seed"),
        (format!("{PAGE}#5x5c"), "after the size"),
        (PAGE.into(), "no game ID"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n".into(), "saved"),
    ] {
        let Err(Error::Input(error)) = text.parse::<Puzzle>() else { panic!("{text} was read") };
        assert!(error.message().contains(what), "{text}: {error}");
        assert!(error.help().unwrap().contains("Game > Specific"), "{text}");
    }
}

#[test]
fn a_picture_that_looks_like_a_seed_stays_a_picture() {
    for (text, states, cols) in [("1x1#1", 2, 5), ("1#0", 2, 3), ("5x5#12345", 6, 9)] {
        let puzzle = Puzzle::read(text.as_bytes(), Rules::default().states(states)).unwrap();
        assert_eq!(puzzle.board().size(), (1, cols));
    }
    let puzzle = Puzzle::read("1:1".as_bytes(), Rules::default().symbols("1:")).unwrap();
    assert_eq!(puzzle.board().to_string(), "010\n");
}
