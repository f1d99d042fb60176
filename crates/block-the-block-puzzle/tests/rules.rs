//! The solvers against a brute force that really rolls the block.

use std::collections::{BTreeSet, HashSet};

use block_the_block_puzzle::{Cell, Puzzle, Solution};
use grid_core::random::Random;
use grid_core::simd::on_each_level;
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

type At = (usize, usize);

fn cells_of(puzzle: &Puzzle, kind: Cell) -> Vec<At> {
    iproduct!(0..puzzle.rows(), 0..puzzle.cols())
        .filter(|&(r, c)| puzzle.cell(r, c) == kind)
        .collect()
}

/// Rolls the block, held as the two cells under it, from every start. Returns the cells that some
/// way to the goal touches, or `None` if there is no way.
fn roll(puzzle: &Puzzle, dug: &[At]) -> Option<Vec<At>> {
    let solid = |(r, c): At| {
        r < puzzle.rows()
            && c < puzzle.cols()
            && puzzle.cell(r, c) != Cell::Hole
            && !dug.contains(&(r, c))
    };
    let mut seen = BTreeSet::new();
    // A breadth-first queue. Each position comes with the index of the one that it was rolled from.
    let mut queue =
        cells_of(puzzle, Cell::Start).into_iter().map(|at| (at, at, None)).collect_vec();
    for index in 0.. {
        let Some(&(a, b, _)) = queue.get(index) else { break };
        if !(solid(a) || solid(b)) || !seen.insert((a, b)) {
            continue;
        }
        if a == b && puzzle.cell(a.0, a.1) == Cell::Goal {
            let way = std::iter::successors(Some(index), |&index| queue[index].2);
            return Some(way.flat_map(|index| [queue[index].0, queue[index].1]).collect());
        }
        for (dr, dc) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let ahead = |(r, c): At| (r.wrapping_add_signed(dr), c.wrapping_add_signed(dc));
            if a == b {
                queue.push((ahead(a), ahead(ahead(a)), Some(index)));
            }
            for (tail, head) in [(a, b), (b, a)] {
                if ahead(tail) == head {
                    queue.push((ahead(head), ahead(head), Some(index)));
                }
            }
        }
    }
    None
}

/// Whether `more` holes can block the goal. One of them must be under any way that still exists.
fn can_block(puzzle: &Puzzle, dug: &[At], more: usize) -> bool {
    let Some(way) = roll(puzzle, dug) else { return true };
    let is_floor = |&(r, c): &At| puzzle.cell(r, c) == Cell::Floor && !dug.contains(&(r, c));
    more > 0
        && way
            .into_iter()
            .unique()
            .filter(is_floor)
            .any(|at| can_block(puzzle, &[dug, &[at]].concat(), more - 1))
}

/// Checks that the holes block the goal, and that the routes prove them the fewest.
fn replay(puzzle: &Puzzle, solution: &Solution) {
    let mut used = Vec::new();
    for route in solution.routes() {
        let kind = |&(r, c): &At| puzzle.cell(r, c);
        assert_eq!(
            (route.first().map(kind), route.last().map(kind)),
            (Some(Cell::Start), Some(Cell::Goal))
        );
        used.extend(route.iter().map(|&at| vec![at]));
        for (&a, &b) in route.iter().tuple_windows() {
            assert!(matches!((a.0.abs_diff(b.0), a.1.abs_diff(b.1)), (0, 3) | (3, 0)));
            let span = iproduct!(a.0.min(b.0)..=a.0.max(b.0), a.1.min(b.1)..=a.1.max(b.1));
            used.push(span.filter(|at| ![a, b].contains(at)).collect());
        }
    }
    for (cells, routes) in used.into_iter().counts() {
        let kinds = cells.iter().map(|&(r, c)| puzzle.cell(r, c)).collect_vec();
        let fixed = kinds.contains(&Cell::Start) || kinds.contains(&Cell::Goal);
        let floor = kinds.iter().filter(|&&kind| kind == Cell::Floor).count();
        assert!(fixed || (solution.holes().is_some() && routes <= floor));
    }
    assert_eq!(solution.routes().len(), solution.holes().map_or(1, <[_]>::len));
    if let Some(holes) = solution.holes() {
        assert!(holes.iter().all(|&(r, c)| puzzle.cell(r, c) == Cell::Floor));
        assert_eq!(roll(puzzle, holes), None);
    }
}

fn random_puzzle(random: &mut Random, rows: usize, cols: usize) -> Puzzle {
    let goal = (random.below(rows), random.below(cols));
    let (holes, starts) = (random.below(45), 1 + random.below(1 + 3000 / (100 + rows * cols)));
    let cell = |row, col| {
        if (row, col) == goal {
            Cell::Goal
        } else if random.chance(starts) {
            Cell::Start
        } else if random.chance(holes) {
            Cell::Hole
        } else {
            Cell::Floor
        }
    };
    Puzzle::from_fn(rows, cols, cell).unwrap()
}

#[test]
fn no_smaller_set_of_holes_blocks_the_goal() {
    let mut random = Random::new(1);
    let mut answers = HashSet::new();
    for (_, rows, cols) in iproduct!(0..25, 1..=8, 1..=8) {
        let puzzle = random_puzzle(&mut random, rows, cols);
        let solution = puzzle.solve().unwrap();
        replay(&puzzle, &solution);
        match solution.holes() {
            None => assert!(roll(&puzzle, &cells_of(&puzzle, Cell::Floor)).is_some()),
            Some([]) => {}
            Some(holes) => assert!(!can_block(&puzzle, &[], holes.len() - 1)),
        }
        answers.insert(solution.holes().map(<[_]>::len));
    }
    assert!(
        [None, Some(0), Some(1), Some(2), Some(3)].iter().all(|answer| answers.contains(answer))
    );
}

#[test]
fn the_methods_dig_the_same_holes_on_larger_boards() {
    let mut random = Random::new(2);
    let sides = [1, 3, 13, 20, 31, 63, 64, 65];
    for (_, rows, cols) in iproduct!(0..20, sides, sides) {
        let puzzle = random_puzzle(&mut random, rows, cols);
        let (fast, textbook) = (puzzle.solve().unwrap(), puzzle.solve_textbook().unwrap());
        replay(&puzzle, &fast);
        replay(&puzzle, &textbook);
        assert_eq!(fast.holes(), textbook.holes());
    }
}

#[test]
fn all_three_forms_read_as_the_same_board() {
    let mut random = Random::new(3);
    for (rows, cols) in iproduct!([1, 4], [1, 63, 64, 65, 200]) {
        let puzzle = random_puzzle(&mut random, rows, cols);
        let row = |r| {
            (0..cols).map(|c| ['.', 'H', 'b', '$'][puzzle.cell(r, c) as usize]).collect::<String>()
        };
        let lines = (0..rows).map(row).join("\n");
        let braced = format!("{{\"{}\"}}", (0..rows).map(row).join("\",\n \""));
        for text in [format!("{rows}\n{lines}\n"), lines.to_lowercase(), braced] {
            on_each_level(|| assert_eq!(text.parse::<Puzzle>().unwrap(), puzzle));
        }
    }
}

#[test]
fn a_board_needs_exactly_one_goal() {
    for cell in [Cell::Floor, Cell::Goal] {
        assert!(Puzzle::from_fn(2, 2, |_, _| cell).is_err());
    }
}
