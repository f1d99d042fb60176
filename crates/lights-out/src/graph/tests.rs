//! Each form of graph, against the wiring that it was written from.

use grid_core::Error;
use grid_core::random::Random;
use itertools::Itertools;
use pretty_assertions::assert_eq;

use super::Graph;

/// Each vertex with the others that it changes, as in `A:B B:A,C`, and the number of warnings.
fn read(text: &str) -> (String, usize) {
    let graph = Graph::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    let vertex = |(number, name): (usize, &String)| {
        let others = graph.reach[number].iter().map(|&other| other as usize);
        let others = others.filter(|&other| other != number).map(|other| &graph.names[other]);
        format!("{name}:{}", others.format(","))
    };
    (graph.names.iter().enumerate().map(vertex).join(" "), graph.warnings.len())
}

#[test]
fn clear_texts_are_read_with_no_warning() {
    let path = "0:1 1:0,2 2:1";
    let cases = [
        ("0 1\n1 2", path),
        ("# a path\r\n1,2 # last\r\n\r\n0 - 1\r\n1--0;\r\n1 1 {}", path),
        ("3 2\n0 1\n1 2", path),
        ("1 -- 0, 2", path),
        ("010\n101\n010", path),
        ("3\n0;1;0\n1;1;1\n0;1;0", path),
        ("[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]", path),
        ("[0 1 0; 1 0 1; 0 1 0]", path),
        ("{{0,1,0},{1,0,1},{0,1,0}}", path),
        (">>graph6<<Bg", path),
        (">>graph6<<~~?????Bg", path),
        ("0 1\n1 0", "0:1 1:0"),
        ("[[0,1],[0,0]]", "0:1 1:"),
        // The example in the definition of graph6.
        ("DQc", "0:2,4 1:3 2:0 3:1,4 4:0,3"),
        ("4 1\n1 4", "1:4 2: 3: 4:1"),
        ("3 1\n0 1", "0:1 1:0 2:"),
        ("2 1\nB A", "A:B B:A"),
        ("1 2\n2 3\n3 1", "1:2,3 2:1,3 3:1,2"),
        ("00 01\n01 11", "00:01 01:00,11 11:01"),
        ("v10->v2, w\nv1", "v1: v2: v10:v2,w w:"),
        ("\"New York\" top-left\ntop-left", "New York:top-left top-left:New York"),
    ];
    for (text, wiring) in cases {
        assert_eq!(read(text), (wiring.into(), 0), "{text}");
    }
}

#[test]
fn doubtful_texts_get_a_warning() {
    let cases = [
        ("0 1\n0 0", "0:1 1:"),
        ("1-2\n2-3", "1:2 2:1,3 3:2"),
        ("3 5\n1 2\n2 3", "1:2 2:1,3 3:2,5 5:3"),
        ("3 1\n1 2", "1:2 2:1 3:"),
        ("3\n0 1\n1 2", "0:1 1:0,2 2:1 3:"),
        ("Source,Target\nA,B", "A:B B:A"),
        ("u v\n1 2", "1:2 2:1"),
        ("IheA@GUA", "IheA@GUA:"),
    ];
    for (text, wiring) in cases {
        assert_eq!(read(text), (wiring.into(), 1), "{text}");
    }
}

#[test]
fn an_error_names_its_place() {
    let cases = [
        ("# nothing", (1, 1), "no graph"),
        ("é b\né c 0.5", (2, 5), "weight"),
        ("A -> B 3", (1, 8), "weight"),
        ("A B C", (1, 5), "two ends"),
        ("A - B - C", (1, 7), "first name"),
        ("A: B", (1, 1), "punctuation"),
        ("A B\n(1, 2)", (2, 1), "punctuation"),
        ("A \"B", (1, 3), "quote"),
        ("010\n10\n010", (2, 1), "square"),
        (">>graph6<<IheA", (1, 11), "8 characters"),
        ("Bg\nBw", (2, 1), "one graph"),
        (":Fa@x^", (1, 1), "sparse6"),
        ("250001 1\n0 1", (1, 1), "250000"),
        (">>graph6<<~~~~~~~~", (1, 11), "250000"),
        ("3 1\nA B", (1, 1), "only 2"),
        ("A \0", (1, 3), "not text"),
    ];
    for (text, place, words) in cases {
        let Err(Error::Input(error)) = Graph::read(text.as_bytes()) else { panic!("{text}") };
        assert_eq!((error.line(), error.column()), place, "{text}");
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn random_graphs_read_alike_in_every_form() {
    let mut random = Random::new(1);
    for size in [3, 4, 10, 11, 62, 63, 64, 65] {
        let pairs = (1..size).flat_map(|col| (0..col).map(move |row| (row, col))).collect_vec();
        let edges = pairs.iter().filter(|&&pair| pair == (0, 1) || random.chance(30)).collect_vec();
        let is_edge = |a: usize, b: usize| edges.contains(&&(a.min(b), a.max(b)));

        let lines = edges.iter().map(|(a, b)| format!("{a} {b}")).join("\n");
        let list = format!("{size} {}\n{lines}", edges.len());
        let row = |a| (0..size).map(|b| u8::from(is_edge(a, b))).join(" ");
        let matrix = format!("{size}\n{}", (0..size).map(row).join("\n"));
        let mut values = if size < 63 { vec![size] } else { vec![63, 0, size / 64, size % 64] };
        for six in pairs.chunks(6) {
            values.push(six.iter().positions(|&(a, b)| is_edge(a, b)).map(|at| 32 >> at).sum());
        }
        let graph6 = values.into_iter().map(|value| char::from(63 + value as u8)).collect();

        let vertex = |a| format!("{a}:{}", (0..size).filter(|&b| is_edge(a, b)).format(","));
        for text in [list, matrix, graph6] {
            assert_eq!(read(&text), ((0..size).map(vertex).join(" "), 0), "{text}");
        }
    }
}
