//! Each form of graph, against the wiring that it was written from.

use grid_core::Error;
use grid_core::random::Random;
use grid_core::text::Scanner;
use itertools::Itertools;
use pretty_assertions::assert_eq;

use super::Graph;

/// Each vertex with the others that it changes, as in `A:B B:A,C`, and the warnings.
fn read(text: &str) -> (String, String) {
    let graph = Graph::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    let vertex = |(number, name): (usize, &String)| {
        let others = graph.reach[number].iter().map(|&other| other as usize);
        let others = others.filter(|&other| other != number).map(|other| &graph.names[other]);
        format!("{name}:{}", others.format(","))
    };
    (graph.names.iter().enumerate().map(vertex).join(" "), graph.warnings.iter().join("\n"))
}

#[test]
fn clear_texts_are_read_with_no_warning() {
    let path = "0:1 1:0,2 2:1";
    let cases = [
        ("0 1\n1 2", path),
        ("# a path\r\n1,2 # last\r\n\r\n0 - 1\r\n1--0;\r\n1 1 {}", path),
        ("3 2\n0 1\n1 2", path),
        ("1 -- 0, 2", path),
        ("Source,Target\nA,B", "A:B B:A"),
        ("from,to\nfront hall,den", "den:front hall front hall:den"),
        ("010\n101\n010", path),
        ("3\n0;1;0\n1;0;1\n0;1;0", path),
        ("[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]", path),
        ("[0 1 0; 1 0 1; 0 1 0]", path),
        ("{{0,1,0},{1,0,1},{0,1,0}}", path),
        ("3\n[[0,1,0],[1,0,1],[0,1,0]]", path),
        ("a = np.array([[1, 1, 0], # [0, 0, 0],\n [1, 1, 1], [0, 1, 1]])", path),
        ("['010', '101', '010']", path),
        ("[[0,\n1,\n0],\n[1, 0,\n1], [0, 1, 0]]", path),
        ("0\t-\t1\n1 – 2", path),
        ("010 / 101 / 010", path),
        ("010/ 101/ 010", path),
        ("sep=;\n0;1.0e+00;0\n1;0;1\n0;1;0", path),
        ("\\begin{pmatrix} 0&1&0 \\\\ 1&0&1 \\\\ 0&1&0 \\end{pmatrix}", path),
        ("```text\n0 1\n1 2\n```", path),
        ("> // a path\n> 0 1\n> 1 2", path),
        ("sep=,\n0,1\n1,2", path),
        ("| 0 | 1 |\n| 1 | 2 |", path),
        ("{0: [1], 1: [0, 2], 2: [1]}", path),
        ("g = {\n '0': ['0', '1'],\n '1': (0, 1, 2),\n '2': {1, 2},\n}", path),
        ("{0: [0, 1], 1: [1]}", "0:1 1:"),
        ("c a path\np edge 4 2\ne 1 2\ne 2 3", "1:2 2:1,3 3:2 4:"),
        ("3 2 {}\n2 0 {}\n2 1 {}", "0:2 1:2 2:0,1,3 3:2"),
        ("01 -- 10\n10 -- 01", "01:10 10:01"),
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
        assert_eq!(read(text), (wiring.into(), String::new()), "{text}");
    }
}

#[test]
fn doubtful_texts_get_a_warning() {
    let cases = [
        ("0 1\n0 0", "0:1 1:", "not as edges"),
        ("1-2\n2-3", "1:2 2:1,3 3:2", "as an edge"),
        ("3 5\n1 2\n2 3", "1:2 2:1,3 3:2,5 5:3", "not as a size"),
        ("3 1\n1 2", "1:2 2:1 3:", "from 1"),
        ("3\n0 1\n1 2", "0:1 1:0,2 2:1 3:", "not as a size"),
        ("3 2\n2 0\n2 1", "0:2 1:2 2:0,1", "as the size"),
        ("0 1\n1 3", "0:1 1:0,3 3:1", "skipped"),
        ("Rooms,Rooms\nto,from\nA,B", "A:B B:A", "header"),
        ("| from | to | km |\n|---|---|---|\n| A | B | 2 |", "A:B B:A", "weights"),
        ("from;to;km\na;b;1,5", "a:b b:a", "weights"),
        ("2.0 3.0", "2.0:3.0 3.0:2.0", "a point"),
        ("a b,c", "a b:c c:a b", "one name"),
        ("u v\n1 2", "1:2 2:1", "header"),
        ("graph TD\nA --> B", "A:B B: TD:graph graph:TD", "unlike"),
        ("a b\nb c\nEND", "END: a:b b:a,c c:b", "unlike"),
        ("a,b\nb,", "a:b b:a", "unlike"),
        ("0 1 1\n1 2 0.5", "0:1 1:0,2 2:1", "weights"),
        ("3 2\n0 1 7\n1 2 7", "0:1 1:0,2 2:1", "weights"),
        ("a b {}\nb c {'weight': 2}", "a:b b:a,c c:b", "weights"),
        ("110\n001\n001", "0:1 1:2 2:", "own light"),
        ("a -> a, b\nb -> a", "a:b b:a", "own light"),
        ("{0: [0, 1], 1: [0]}", "0:1 1:0", "own light"),
        ("{0: [1, 2], 1: [0]}", "0:1,2 1:0 2:", "not the reverse"),
        ("a -> b, b", "a:b b:", "repeated"),
        ("p edge 2 2\ne 1 2", "1:2 2:1", "number of edges"),
        ("IheA@GUA", "IheA@GUA:", "no edge"),
    ];
    for (text, wiring, words) in cases {
        let (found, warnings) = read(text);
        assert_eq!(found, wiring, "{text}");
        assert!(warnings.contains(words), "{text}: {warnings}");
    }
}

#[test]
fn a_list_in_graph6_gives_each_graph() {
    let all = |text: &str| Scanner::decode(text.as_bytes(), Graph::scan_all);
    let one = |text: &str| Graph::read(text.as_bytes()).unwrap();
    assert_eq!(all(">>graph6<<Bg\nA_\n").unwrap(), [one("0 1\n1 2"), one("0 -- 1")]);
    assert_eq!(all(">>graph6<<\nBg\n").unwrap(), [one("0 1\n1 2")]);
    assert_eq!(all("a b\nb c").unwrap(), [one("a b\nb c")]);
    assert!(all("Bg\nBw\nBww\nBo").unwrap_err().to_string().starts_with("line 3,"));
}

#[test]
fn an_error_names_its_place() {
    let cases = [
        ("# nothing", (1, 1), "no graph"),
        ("é b\né c 0.5", (2, 5), "weight"),
        ("A -> B 3", (1, 8), "weight"),
        ("A B C", (1, 5), "two ends"),
        ("A - B - C", (1, 7), "punctuation"),
        ("0 1 2\n1 2\n2", (1, 5), "weight"),
        ("0 1 1\n1 0 1", (1, 1), "square"),
        ("0 2 1\n2 0 3\n1 3 0", (3, 5), "weight"),
        ("010\n102\n010", (2, 3), "0 or 1"),
        ("[[0,1],[0,0]].T", (1, 14), "could change"),
        ("{0: [1], 0: [2]}", (1, 10), "repeated"),
        ("{0: [1], 1: None}", (1, 13), "its list"),
        ("p edge 2 1\ne 1 3", (2, 5), "from 1 to 2"),
        ("A: B", (1, 1), "punctuation"),
        ("A B\n(1, 2)", (2, 1), "punctuation"),
        ("\"\" 0", (1, 1), "a name"),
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
        let lines = edges.iter().map(|(a, b)| format!("e {} {}", a + 1, b + 1)).join("\n");
        let dimacs = format!("p edge {size} {}\n{lines}", edges.len());
        let entry = |a| format!("{a}: {:?}", (0..size).filter(|&b| is_edge(a, b)).collect_vec());
        let dictionary = format!("{{{}}}", (0..size).map(entry).join(", "));
        let mut values = if size < 63 { vec![size] } else { vec![63, 0, size / 64, size % 64] };
        for six in pairs.chunks(6) {
            values.push(six.iter().positions(|&(a, b)| is_edge(a, b)).map(|at| 32 >> at).sum());
        }
        let graph6 = values.into_iter().map(|value| char::from(63 + value as u8)).collect();

        let vertex = |a| format!("{a}:{}", (0..size).filter(|&b| is_edge(a, b)).format(","));
        let reach = |text: &str| Graph::read(text.as_bytes()).unwrap().reach;
        assert_eq!(reach(&dimacs), reach(&list));
        for text in [list, matrix, graph6, dictionary] {
            assert_eq!(read(&text), ((0..size).map(vertex).join(" "), String::new()), "{text}");
        }
    }
}
