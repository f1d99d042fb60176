//! BlockTheBlockPuzzle, as a maximum flow with an entrance and an exit for each cell.

use std::collections::BTreeMap;

use itertools::iproduct;

/// More than the eight holes that can surround the goal.
const UNBOUNDED: i32 = 20;

type Graph = Vec<BTreeMap<usize, i32>>;

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let side = words.len() - 1;
    let board = words[1..].concat().into_bytes();
    let goal = board.iter().position(|&cell| cell == b'$').unwrap();
    if mistake == "slow-every-set-of-holes" {
        let floor = board.iter().filter(|&&cell| cell == b'.').count();
        for holes in 0..1u128 << floor.min(127) {
            std::hint::black_box(holes);
        }
    }
    let cost = |cell: usize| match (board[cell], mistake) {
        (b'H', _) => 0,
        (b'.', _) | (b'b', "start-dug-out") | (b'$', "goal-dug-out") => 1,
        _ => UNBOUNDED,
    };
    let source = 2 * board.len();
    let mut graph: Graph = vec![BTreeMap::new(); source + 1];
    for (row, col) in
        iproduct!((goal / side % 3..side).step_by(3), (goal % side % 3..side).step_by(3))
    {
        let cell = row * side + col;
        graph[2 * cell].insert(2 * cell + 1, cost(cell));
        if board[cell] == b'b' {
            graph[source].insert(2 * cell, UNBOUNDED);
        }
        for (_, step) in [(row, side), (col, 1)].into_iter().filter(|way| way.0 + 3 < side) {
            let near = cost(cell + step);
            let far = cost(cell + 2 * step);
            let next = cell + 3 * step;
            let pair = if mistake == "lying-needs-both-cells" { near.min(far) } else { near + far };
            graph[2 * cell + 1].insert(2 * next, pair);
            graph[2 * next + 1].insert(2 * cell, pair);
        }
    }
    let is_full = |_: &i32| !push(&mut graph, source, 2 * goal + 1, &mut vec![false; source + 1]);
    match (0..UNBOUNDED).find(is_full).unwrap_or(-1) {
        // As in a solution that has a loop for each number of holes, and lacks one.
        5 if mistake == "five-holes-never-tried" => "6".into(),
        holes => holes.to_string(),
    }
}

/// Sends one more unit from `from` to `sink`, if it can.
fn push(graph: &mut Graph, from: usize, sink: usize, seen: &mut [bool]) -> bool {
    seen[from] = true;
    for (to, capacity) in graph[from].clone() {
        if capacity > 0 && !seen[to] && (to == sink || push(graph, to, sink, seen)) {
            graph[from].insert(to, capacity - 1);
            *graph[to].entry(from).or_default() += 1;
            return true;
        }
    }
    false
}
