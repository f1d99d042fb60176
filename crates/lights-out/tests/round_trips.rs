//! What we write, we must read back: under the same options, it is the same puzzle.

use itertools::{Itertools, iproduct};
use lights_out::{Goal, Graph, LevelOptions, Puzzle, Random, Rules, SearchOptions, Size};
use pretty_assertions::assert_eq;

const PATTERNS: [&str; 7] = ["plus", "x", "square", "knight", "row-column", "hex", "011/110/000"];
/// Single cells, thin boards, squares, and rows with a square number of cells.
const SIZES: [(usize, usize); 9] =
    [(1, 1), (1, 2), (2, 1), (2, 2), (1, 9), (3, 1), (3, 3), (2, 5), (4, 3)];
const SYMBOLS: [(u8, Option<&str>); 8] = [
    (2, None),
    (3, None),
    (10, None),
    (2, Some("-+")),
    (2, Some("10")),
    (2, Some("⬛💡")),
    (3, Some("123")),
    (4, Some("NESW")),
];

/// Each kind of geometry, with each kind of symbols. The other rules are chosen at random.
fn all_rules(random: &mut Random) -> Vec<(Rules, Size)> {
    let mut all = Vec::new();
    for ((states, symbols), (rows, cols)) in iproduct!(SYMBOLS, SIZES) {
        let mut base = Rules::default().states(states).subtract(random.chance(30));
        if let Some(symbols) = symbols {
            base = base.symbols(symbols);
        }
        base = base.goal([Goal::State(0), Goal::State(1), Goal::Uniform][random.below(3)].clone());
        let size = Size::rectangle(rows, cols);
        let path = (0..rows * cols).map(|at| format!("v{at} v{}", at + 1)).join("\n");
        all.push((base.clone().graph(Graph::read(path.as_bytes()).unwrap()), size));
        all.push((base.clone(), size));
        for pattern in PATTERNS {
            let torus = pattern != "hex" && random.chance(30);
            let rules = base.clone().pattern(pattern.parse().unwrap()).torus(torus);
            all.extend([(rules.clone().shape(rows, cols), size), (rules, size)]);
        }
    }
    all
}

fn reads_back(puzzles: &[Puzzle]) {
    let mut lines = Vec::new();
    for puzzle in puzzles {
        let rules = puzzle.rules();
        let mut line = Vec::new();
        puzzle.write_line(&mut line).unwrap();
        lines.extend(&line);
        for text in [puzzle.to_string(), String::from_utf8(line).unwrap()] {
            let read = Puzzle::read(text.as_bytes(), rules.clone());
            assert_eq!(read.as_ref().ok(), Some(puzzle), "{text}{read:?} {rules:?}");
        }
    }
    let Some(first) = puzzles.first() else { return };
    let read = Puzzle::read_batch(&lines[..], first.rules().clone());
    assert_eq!(read.as_deref().ok(), Some(puzzles), "{}{read:?}", String::from_utf8_lossy(&lines));
}

#[test]
fn generated_puzzles_read_back() {
    let mut random = Random::new(1);
    let mut made = 0;
    for ((rules, size), generator) in iproduct!(all_rules(&mut random), Puzzle::generators()) {
        // A list takes no pattern, graph or shape.
        let puzzles = (0..3).map_while(|_| generator.make(&rules, &mut random, size).ok());
        let puzzles = puzzles.collect_vec();
        made += puzzles.len();
        reads_back(&puzzles);
    }
    assert!(made > 15_000, "{made}");
}

#[test]
fn levels_read_back() {
    let mut random = Random::new(2);
    for (rules, size) in all_rules(&mut random).into_iter().step_by(3) {
        let shape = Puzzle::generators()[0].make(&rules, &mut random, size).unwrap();
        let pack = shape.levels(&LevelOptions::new(1..=2), &SearchOptions::default()).unwrap();
        reads_back(&pack.levels().iter().map(|level| level.puzzle().clone()).collect_vec());
    }
}

#[test]
fn games_of_flip_read_back() {
    let mut puzzle: Puzzle = "3x2:c1a2241d1,a4".parse().unwrap();
    let positions = (0..3).map(|col| puzzle.press(1, col).map(|()| puzzle.clone()).unwrap());
    reads_back(&positions.collect_vec());
}
