use itertools::Itertools;

use super::literal::{self, Value};
use super::table::{self, Style};
use super::{Source, whole_number};

fn shown(value: Value) -> String {
    let Value::List(list) = value else { return value.place().into() };
    let item = |item: literal::Item| {
        item.key.map_or("".into(), |key| format!("{key}:")) + &shown(item.value)
    };
    format!("[{}]", list.items().map(item).join(" "))
}

#[test]
fn a_literal_keeps_its_values_and_drops_its_comments() {
    for (text, expected) in [
        ("g = {0: [1, 2], 'a b': ()} # {3: 4}", "[0:[1 2] a b:[]]"),
        ("> ```c\n> int b[2] = {1, /* 2, */ 3};\n> ```", "[1 3]"),
        ("np.array([[0., 1.],\n # [1, 1],\n [1, 0]], dtype=int)", "[[0. 1.] [1 0]]"),
        ("b := [][]int{{1}, {0}}", "[[1] [0]]"),
    ] {
        let source = Source::new(text.into(), |_| false).unwrap();
        assert_eq!(shown(literal::parse(source.body()).unwrap()), expected);
    }
    for (text, column) in
        [("b = ~[1]", 5), ("[1].T", 4), ("[1]'", 4), ("[1] % 2", 5), ("f([1])", 1)]
    {
        let source = Source::new(text.into(), |_| false).unwrap();
        let error = source.report(literal::parse(source.body()).unwrap_err()).to_string();
        assert!(error.starts_with(&format!("line 1, column {column}:")), "{text}: {error}");
    }
}

#[test]
fn each_style_of_table_gives_its_fields() {
    for text in [
        "| **a b** | c |\n| d | |",
        "sep=;\n\"a b\";c\nd;",
        "a b\tc\nd\t",
        "$M = \\begin{pmatrix} a b & c \\\\ d & \\end{pmatrix}$",
    ] {
        let mut rows = Vec::new();
        let read = table::for_each_row(text, Style::of(text).unwrap(), |_, fields| {
            rows.push(fields.to_vec());
            Ok(())
        });
        assert_eq!((read.is_ok(), rows), (true, vec![vec!["a b", "c"], vec!["d", ""]]), "{text}");
    }
}

#[test]
fn only_an_exact_whole_number_has_a_value() {
    let words = ["0.", "1.000000000000000000e+00", "1.2E1", "255", "1.0f"];
    assert_eq!(words.map(whole_number), [0, 1, 12, 255, 1].map(Some));
    assert_eq!(
        ["", ".", "1.5", "01", "-1", "1e-1", "1e99", "1.0.", "e1"].map(whole_number),
        [None; 9]
    );
}
