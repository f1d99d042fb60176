//! The file of `--graph`.
#![no_main]

use std::collections::HashSet;

use hanten_fuzz::ByteByByte;
use libfuzzer_sys::fuzz_target;
use lights_out::{DigitGrid, Graph, Puzzle, Rules, SearchOptions};

/// Graphs up to this size are solved too.
const SMALL: usize = 40;

fuzz_target!(|text: &[u8]| {
    let graph = Graph::read(text).ok();
    assert_eq!(graph, Graph::read(ByteByByte(text)).ok(), "the result depends on the source");
    let Some(graph) = graph else { return };
    if text.is_ascii() {
        let fenced = [b"```\n", text, b"\n```\n"].concat();
        assert_eq!(Graph::read(&*fenced).ok().as_ref(), Some(&graph), "a fence changes it");
    }
    let vertices = graph.names().len();
    assert_eq!(HashSet::<&String>::from_iter(graph.names()).len(), vertices, "a name is repeated");
    if vertices > SMALL {
        return;
    }

    // Whatever a press makes can be solved.
    let mut puzzle = Puzzle::filled(0, Rules::default().graph(graph)).unwrap();
    puzzle.press(0, vertices - 1).unwrap();
    assert_eq!(puzzle.board().digit(0, vertices - 1), Some(1), "a button misses its own light");
    let solution = puzzle.solve(&SearchOptions::default().any(true)).unwrap();
    for vertex in 0..vertices {
        if solution.plan().unwrap().presses().digit(0, vertex) == Some(1) {
            puzzle.press(0, vertex).unwrap();
        }
    }
    assert!(puzzle.is_solved());
});
