//! The two methods against each other. They share no step, and `tests/analysis.rs` compares whichever
//! is cheaper with exhaustion.

use grid_core::SearchOptions;
use grid_core::random::Random;
use grid_core::search::Search;
use grid_core::simd::on_each_level;
use pretty_assertions::assert_eq;

use super::*;
use crate::design::bound::upper_bound;
use crate::{Goal, Picture, Puzzle, Rules};

fn random_list(random: &mut Random, states: u8, lights: usize, buttons: usize) -> Puzzle {
    let list = (0..buttons).map(|_| (0..lights).filter(|_| random.chance(50)).collect()).collect();
    let goal = if random.chance(30) { Goal::Uniform } else { Goal::State(0) };
    let board = Picture::from_fn(1, lights, |_, _| Some(0));
    Puzzle::from_buttons(board, list, Rules::default().states(states).goal(goal)).unwrap()
}

#[test]
fn tallies_and_the_table_agree_and_find_a_hardest_position() {
    let mut random = Random::new(13);
    let options = SearchOptions::default();
    let mut compared = 0;
    // The largest sizes have more combinations than one block holds.
    let sizes = [(2, 18), (3, 10), (4, 8), (5, 7), (6, 6), (7, 5), (8, 5), (9, 5), (10, 4)];
    for (states, most_lights) in sizes.into_iter().cycle().take(72) {
        let lights = most_lights - random.below(3);
        let buttons = lights + 1 + random.below(if states == 2 { 7 } else { 2 });
        let search = Search::start(&options);
        let budget = search.budget();
        let space =
            Space::new(&random_list(&mut random, states, lights, buttons), &budget).unwrap();
        let parts = Parts::new(&space);
        assert!(count(&space, &budget).unwrap().par <= upper_bound(&space, false));
        for part in parts.components.iter().flat_map(|component| &component.part) {
            let Some(tallies) = ByTallies::new(part, f64::INFINITY) else { continue };
            let par_of = |census: &Census| {
                let mut plan = vec![0; buttons];
                for &(button, digit) in &census.hardest {
                    plan[button] = digit;
                }
                let puzzle = space.puzzle.with_board(space.board_of(&plan)).unwrap();
                puzzle.solve(&options).unwrap().plan().unwrap().count() as usize
            };
            let by_table =
                ByTable::new(&space, &part.buttons().collect_vec()).unwrap().run(&budget).unwrap();
            assert_eq!(par_of(&by_table), by_table.counts.len() - 1);
            on_each_level(|| {
                let by_tallies = tallies.run(&budget).unwrap();
                assert_eq!(by_tallies.counts, by_table.counts, "{}", space.puzzle);
                assert_eq!(par_of(&by_tallies), by_table.counts.len() - 1);
            });
            compared += 1;
        }
    }
    assert!(compared > 60);
}
