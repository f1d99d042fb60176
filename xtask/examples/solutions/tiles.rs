//! Fliptile, with a row in a word and its first column in the highest bit.

use itertools::Itertools;

use crate::{grid_text, read_grid};

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let grid = read_grid(words, mistake);
    let cols = grid[0].len();
    let word = |row: &Vec<bool>| row.iter().fold(0, |word, &cell| word << 1 | u32::from(cell));
    let black = grid.iter().map(word).collect_vec();
    let chase = |first: u32| {
        let mut above = 0;
        let mut row = first;
        let mut plan = [0; 15];
        for (black, flips) in black.iter().zip(&mut plan) {
            *flips = row;
            let below = (black ^ above ^ row ^ row << 1 ^ row >> 1) & ((1 << cols) - 1);
            above = row;
            row = below;
        }
        if row == 0 || mistake == "last-row-unchecked" { Some(plan) } else { None }
    };
    let in_order = |first: u32| match mistake {
        "wrong-tie-break" => first.reverse_bits() >> (32 - cols),
        _ => first,
    };
    if mistake == "slow-every-plan" {
        for plan in 0..1u128 << (black.len() * cols).min(127) {
            std::hint::black_box(plan);
        }
    }
    let mut plans = (0..1 << cols).map(in_order).filter_map(chase);
    let best = match mistake {
        "first-plan-found" => plans.next(),
        _ => plans.min_by_key(|plan| plan.iter().map(|row| row.count_ones()).sum::<u32>()),
    };
    let cells = |row: &u32| (0..cols).rev().map(|bit| row >> bit & 1 == 1).collect();
    best.map_or("IMPOSSIBLE".into(), |plan| {
        grid_text(&plan[..black.len()].iter().map(cells).collect_vec())
    })
}
