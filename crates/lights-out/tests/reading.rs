//! Boards as people have them: each form reads as meant, or warns, or is refused with a true hint.

use grid_core::random::Random;
use itertools::{Itertools, iproduct};
use lights_out::{DigitGrid, Error, Goal, InputError, Picture, Puzzle, Rules, Suggestion};
use pretty_assertions::assert_eq;

fn read(text: &str, rules: &Rules, is_batch: bool) -> Result<Vec<Puzzle>, InputError> {
    let puzzles = if is_batch {
        Puzzle::read_batch(text.as_bytes(), rules.clone())
    } else {
        Puzzle::read(text.as_bytes(), rules.clone()).map(|puzzle| vec![puzzle])
    };
    puzzles.map_err(|error| match error {
        Error::Input(error) => error,
        other => panic!("{other} in {text}"),
    })
}

/// The boards as `ROW/ROW ROW/ROW`.
fn boards(puzzles: &[Puzzle]) -> String {
    puzzles.iter().map(|puzzle| puzzle.board().to_string().trim_end().replace('\n', "/")).join(" ")
}

/// Reads `text` as `suggestion` says.
fn follow(text: &str, suggestion: &Suggestion, mut is_batch: bool) -> String {
    let mut rules = Rules::default();
    for setting in suggestion.settings() {
        match setting {
            ("batch", None) => is_batch = true,
            ("states", Some(states)) => rules = rules.states(states.parse().unwrap()),
            ("symbols", Some(symbols)) => rules = rules.symbols(symbols),
            ("pattern", Some(pattern)) => rules = rules.pattern(pattern.parse().unwrap()),
            ("shape", Some(shape)) => {
                let (rows, cols) = shape.split_once('x').unwrap();
                rules = rules.shape(rows.parse().unwrap(), cols.parse().unwrap());
            }
            other => panic!("{other:?}"),
        }
    }
    let puzzles = read(text, &rules, is_batch).unwrap();
    boards(&puzzles)
}

/// A form: the text before the rows, between them and after them; then the same for a row's cells.
const FORMS: [[&str; 6]; 20] = [
    ["board = [", ", ", "]", "[", ", ", "]"],
    ["let g: [[u8; 9]; 9] = [\n  ", ",\n  ", ",\n];", "[", ", ", "]"],
    ["np.array([", ",\n          ", "], dtype=int)", "[", ", ", "]"],
    ["import numpy\nA = numpy.asarray((", ", ", "))", "(", ",", ",)"],
    ["[", "\n ", "]", "[", ". ", ".]"],
    ["[", ", ", "]", "[", ".0, ", ".0]"],
    ["int g[3][4] = {\n", ", // a row\n", "\n};", "{", ",", "}"],
    ["new int[][] {", ", ", "}", "{", ", ", "}"],
    ["vec![", ", ", "]", "vec![", ", ", "]"],
    ["{\n", ",\n", "\n};", "", ", ", ""],
    ["A = [", "; ", "];", "", " ", ""],
    ["[", ", ", "]", "'", "", "'"],
    ["s = \"\"\"\n", "\n", "\n\"\"\"", "", "", ""],
    ["\"", "\\n", "\"", "", "", ""],
    ["", "\r\n", "", "\"", "\";\"", "\""],
    ["```text\n", "\n", "\n```", "", " ", ""],
    ["+---+---+\n", "\n+---+---+\n", "\n+---+---+", "| ", " | ", " |"],
    ["╔═╗\n", "\n", "\n╚═╝", "║", "", "║"],
    ["/*\n", "\n", "\n */", " * ", " ", ""],
    ["[\n", ",\n", "\n]", " [\n  ", ",\n  ", "\n ]"],
];

#[test]
fn every_form_reads_as_the_board_that_was_written() {
    let mut random = Random::new(1);
    let sizes = [(2, 2), (3, 4), (5, 5), (2, 63), (3, 64), (65, 3)];
    for (form, (rows, cols), states) in iproduct!(FORMS, sizes, [2, 3, 10]) {
        let [before, between, after, open, gap, close] = form;
        let board = Picture::from_fn(rows, cols, |_, _| Some(random.below(states) as u8));
        let row = |row| (0..cols).map(|col| board.digit(row, col).unwrap()).join(gap);
        let body = (0..rows).map(|number| format!("{open}{}{close}", row(number))).join(between);
        let text = format!("{before}{body}{after}");
        let rules = Rules::default().states(states as u8);
        for rules in [rules.clone(), rules.shape(rows, cols)] {
            let puzzles =
                read(&text, &rules, false).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(puzzles[0].board(), &board, "{text}");
            let titles = usize::from(text.starts_with("import"));
            assert_eq!(puzzles[0].warnings().len(), titles, "{text}");
        }
    }
}

#[test]
fn other_forms_read_as_meant() {
    let plain = Rules::default();
    let hex = Rules::default().pattern("hex".parse().unwrap());
    for (text, rules, is_batch, expected, warnings) in [
        ("[[True, false], [FALSE, true]]", plain.clone(), false, "10/01", 0),
        ("| 1 | 0 |\n|---|:-:|\n| 0 | 1 |", plain.clone(), false, "10/01", 0),
        ("|1|0|\n|-|-|\n|0|1|", plain.clone(), false, "10/01", 0),
        ("|   |   |\n|---|---|\n| - | x |\n| - | - |", plain.clone(), false, "01/00", 0),
        ("|--x|\n|---|\n|x--|", plain.clone(), false, "001/000/100", 0),
        ("| a | b |\n|---|---|\n| 1 | 0 |", plain.clone(), false, "10", 1),
        ("b = [[1,0],\n # [0,0],\n [1,1]]", plain.clone(), false, "10/11", 0),
        ("{{1,0},\n//{0,0},\n/* {0,1}, */ {1,1}}", plain.clone(), false, "10/11", 0),
        ("b = [1 0\n% 0 0\n1 1];", plain.clone(), false, "10/11", 0),
        ("b = {{1,0},\n-- {0,0},\n{1,1}}", plain.clone(), false, "10/11", 0),
        ("b = [1 0 1\n# 0 0\n1 1 0]", plain.clone(), false, "101/110", 0),
        ("b = [[#,.],[.,#]]", plain.clone(), false, "10/01", 0),
        ("10\n// 00\n11", plain.clone(), false, "10/11", 1),
        ("['# #', ' ##']", plain.clone(), false, "101/011", 0),
        ("['# #', '# #']", plain.clone(), false, "11/11", 1),
        ("|#  |\n| # |", plain.clone(), false, "100/010", 1),
        ("xxx\nx#x\nxxx", plain.clone(), false, "111/111/111", 1),
        ("['--', '-.']", plain.clone(), false, "00/00", 1),
        ("#./..\nx-/--", plain.clone(), true, "10/00 10/00", 0),
        ("| 1 | 0 |\n| 0 | 1 |\n| - | - |", plain.clone(), false, "10/01", 1),
        ("| **1** | 0 |\n|---|---|\n| __X__ | __X__ |", plain.clone(), false, "10/11", 1),
        ("1.000000000000000000e+00 0.000000000000000000e+00", plain.clone(), false, "10", 0),
        ("[0b10, 0b11]", plain.clone(), false, "10/11", 0),
        ("$A = \\begin{pmatrix}1 & 0 \\\\ 1 & 1\\end{pmatrix}$", plain.clone(), false, "10/11", 0),
        ("sep=;\n1;0\n1;1", plain.clone(), false, "10/11", 0),
        ("int b[2][3] = {1,1,0,0,1,1};", plain.clone(), false, "110011", 1),
        ("2\n2\n10\n01\n1 3\n101", plain.clone(), true, "10/01 101", 0),
        ("2 2\n10\n01\n1 3\n101\n0 0", plain.clone(), true, "10/01 101", 0),
        ("1_0_/_0_1\n0_0_/_1_1", hex.clone().shape(2, 2), true, "1_0_/_0_1 0_0_/_1_1", 0),
        ("[101] (0,1) (2)", plain.clone().shape(1, 3), false, "101", 0),
        ("2x1:f,8", plain.clone().shape(1, 2), false, "10", 0),
        ("on off\nOFF On", plain.clone(), false, "10/01", 0),
        ("'on'\n'no'", plain.clone().symbols("on"), false, "01/10", 0),
        ("> 1 0\n> 0 1", plain.clone(), false, "10/01", 0),
        ("1c#1", plain.clone().states(3).symbols("1c#"), false, "0120", 0),
        ("flip/flip", plain.clone().states(4).symbols("flip"), false, "0123/0123", 0),
        ("\"2x1:f,8\"", plain.clone(), false, "10", 0),
        ("Game ID: 2x1:f,8", plain.clone(), false, "10", 0),
        ("<https://example.org/flip.html#2x1:f,8>", plain.clone(), false, "10", 0),
        ("id = '2x1:f,8';\n“2x1:f,4”", plain.clone(), true, "10 01", 0),
        ("1 2 3\n1 0 1", plain.clone(), false, "101", 1),
        ("# Level 1 (easy)\n\n10\n01", plain.clone(), false, "10/01", 1),
        ("Level 3\n2 2\n10\n01", plain.clone(), false, "10/01", 1),
        ("```\n[.#] (0) (0,1)\n```", plain.clone(), false, "01", 0),
        ("1 0\n\n0 1\n\n1 1", plain.clone(), false, "10/01/11", 0),
        ("❤️🖤\n🖤❤", plain.clone().symbols("🖤❤️"), false, "10/01", 0),
        ("❤️🖤", plain.clone().symbols("🖤❤"), false, "10", 0),
        ("a = [[1,0],[0,1]]\nb = [[1,1]]", plain.clone(), true, "10/01 11", 0),
        ("\"10/01\",\n\"11/00\"", plain.clone(), true, "10/01 11/00", 0),
        ("{0x1, 0x2CuL}", plain.clone().shape(2, 3), true, "100/000 001/101", 0),
        ("1\n1 0\n0 1", plain.clone().shape(2, 2), true, "10/01", 0),
        ("1\n0\n0\n1", plain.clone().shape(2, 2), true, "10/01", 0),
        ("2 2\n1 0 0 1", plain.clone().shape(2, 2), false, "10/01", 0),
        (" # .\n# _ #\n . #", hex.clone(), false, "_1_0_/1___1/_0_1_", 0),
        ("  1\n0   1", hex.clone(), false, "_1_/0_1", 0),
        ("_1_/0_1", hex.clone(), true, "_1_/0_1", 0),
        ("1001", hex.shape(2, 2), false, "1_0_/_0_1", 0),
        ("1,2,3", plain.clone().states(3).symbols("123"), false, "012", 0),
        ("1,2,3", plain.clone().states(3).symbols("123").goal(Goal::State(1)), false, "012", 1),
        (
            "1,2,3",
            plain.clone().states(3).symbols("123").goal_symbol("2").unwrap(),
            false,
            "012",
            0,
        ),
    ] {
        let puzzles =
            read(text, &rules, is_batch).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            (&*boards(&puzzles), puzzles[0].warnings().len()),
            (expected, warnings),
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_text_keeps_its_reading_and_suggests_the_other() {
    for (text, is_batch, as_read, as_meant) in [
        ("10\n01\n\n11\n00", false, "10/01/11/00", "10/01 11/00"),
        ("10\n01\n\n11\n00", true, "10 01 11 00", "10/01 11/00"),
        ("10\n\n01\n\n\n11\n\n00", false, "10/01/11/00", "10/01 11/00"),
        ("'10'\n'01'\n\n'11'\n'00'", false, "10/01/11/00", "10/01 11/00"),
        ("100010001", false, "100010001", "100/010/001"),
        ("100010001\n111000111", true, "100010001 111000111", "100/010/001 111/000/111"),
        ("0x11", false, "0111", "10001/00000/00000/00000/00000"),
        ("* 1 0\n* 0 1", false, "110/101", "10/01"),
    ] {
        let puzzles = read(text, &Rules::default(), is_batch).unwrap();
        assert_eq!(boards(&puzzles), as_read);
        let [warning] = puzzles[0].warnings() else {
            panic!("{text}: {:?}", puzzles[0].warnings())
        };
        assert_eq!(follow(text, &warning.suggestions()[0], is_batch), as_meant);
    }
}

#[test]
fn following_a_hint_reads_the_text_as_meant() {
    for (text, meanings) in [
        ("2\n1 0\n0 1\n1 1\n0 0", &["10/01 11/00"][..]),
        ("0x1f, 0x20", &["11111/00000/00000/00000/00000 00000/10000/00000/00000/00000"]),
        ("one\n10\n01\ntwo\n11\n00", &["10/01 11/00"]),
        ("[[[1,0],[0,1]], [[1,1],[0,0]]]", &["10/01 11/00"]),
        ("101 010", &["101/010"]),
        ("10/01\n11/00", &["10/01 11/00"]),
        ("10/01\n11", &["10/01 11"]),
        ("2 3\n120\n012", &["120/012"]),
        ("○●\n●●", &["01/11", "10/00"]),
        ("Level 2\nO#\n##", &["10/00", "01/11"]),
        ("RG\nBR", &[]),
        ("[(0,2),(3,4)]", &[]),
        ("[\"0-2\", \"3-4\"]", &[]),
        ("0 2\n2 1", &["02/21"]),
        ("1 3 2 1", &["1321", "0210"]),
        (" 1 0\n1 1 1", &["_1_0_/1_1_1"]),
    ] {
        let error = read(text, &Rules::default(), false).expect_err(text);
        let read = error.suggestions().iter().map(|hint| follow(text, hint, false)).collect_vec();
        assert_eq!(read, meanings, "{text}");
    }
}

#[test]
fn a_hint_shows_the_corrected_text_or_names_the_form() {
    for (text, ending) in [
        ("##\n#", ": ##/#_"),
        (" #\n###", ": _#_/###"),
        ("1 1 0\n0 1", ": 110/01_"),
        ("[#.#] (1,3) (2)", ": [#.#] (0,2) (1)"),
        ("[#.#] (1,0,1) (0,1,1)", ": [#.#] (0,2) (1,2)"),
        ("3 2\n1 2\n2 3", "or fill them"),
        ("  A B\n1 1 0\n2 0 1\n3 1 1", "line of column numbers"),
        ("3 3\n10\n01", "may be left out"),
        ("3 3\n1 0\n0 1", "may be left out"),
        ("5x5#12345", "\"by game ID\""),
        ("| x |   | x |\n|   | x |   |", ": x . x/. x ."),
        ("1. 101\n2. 010\n3. 111", "line of column numbers"),
        ("3\n101\n010\n111", "write `3 3`"),
        ("1 -1\n-1 1", "1 for on"),
        ("A -> B", "or fill them"),
        ("[{\"grid\": [[1,0]]}]", "'.. | .grid? // empty'"),
    ] {
        let error = read(text, &Rules::default(), false).expect_err(text);
        assert!(error.help().is_some_and(|help| help.ends_with(ending)), "{text}: {error:?}");
    }
}

#[test]
fn no_advice_is_better_than_false_advice() {
    for text in ["5 x 3\n101\n010", "[[1;0];[0;1]]", "101\n010\n-----\n111\n000"] {
        let error = read(text, &Rules::default(), false).expect_err(text);
        assert_eq!((error.help(), error.suggestions().len()), (None, 0), "{text}");
    }
    for text in ["1x1#1", "- 1 0\n- 0 1"] {
        let puzzles = read(text, &Rules::default(), false).unwrap();
        assert!(puzzles[0].warnings()[0].suggestions().is_empty(), "{text}");
    }
}

#[test]
fn what_could_mean_something_else_is_refused() {
    let shaped = Rules::default().shape(2, 2);
    for (text, rules, is_batch) in [
        ("np.ones((1, 1))", Rules::default(), false),
        ("np.array([1,0,0,1]).reshape(2,2)", Rules::default(), false),
        ("g = [[1,0]] * 2", Rules::default(), false),
        ("g = [[1,0],[0,1]", Rules::default(), false),
        ("1\t\t1\n1\t1\t", Rules::default(), false),
        ("\t1\t1\n1\t1", Rules::default(), false),
        ("[1] ]", Rules::default(), false),
        ("(1,,0)", Rules::default(), false),
        ("(1 0, 0 1)", Rules::default(), false),
        ("| 1 |   | 0 |", Rules::default(), false),
        ("[10] (0,1) (1,1)", Rules::default(), false),
        ("NaN,1,0\n0,1,0", Rules::default(), false),
        ("1O1\n010", Rules::default(), false),
        ("```\n 11\n11\n```", Rules::default(), false),
        ("1 0\n0 1", Rules::default().pattern("hex".parse().unwrap()), false),
        ("10010", shaped.clone(), true),
        ("10011001", shaped.clone(), false),
        ("0x10", shaped.clone(), false),
        ("3\n1001\n0110", shaped.clone(), true),
        ("one\n100\ntwo\n10110", shaped, true),
    ] {
        assert!(read(text, &rules, is_batch).is_err(), "{text}");
    }
}

#[test]
fn an_operator_or_a_call_is_refused_where_it_stands() {
    let before = ["~", "!", "-", "1 - ", "not ", "reversed(", "np.flipud("].map(|code| (code, ""));
    let after = ["'", ".T", "[::-1]", " % 2", " * 2", "\nb.reverse()", "\n.reverse()"];
    for (before, after) in before.into_iter().chain(after.map(|code| ("", code))) {
        let board = format!("b = {before}np.array([[1, 0], [1, 1]])");
        let error = read(&format!("{board}{after}"), &Rules::default(), false).unwrap_err();
        let expected = match after.chars().next() {
            None => (1, 5),
            Some('\n') => (2, 1),
            Some(first) => (1, board.len() as u64 + 1 + u64::from(first == ' ')),
        };
        assert_eq!((error.line(), error.column()), expected, "{board}{after}: {error}");
    }
}

#[test]
fn a_hint_keeps_the_number_of_states_and_guesses_no_order() {
    let error = read("NESW", &Rules::default().states(4), false).unwrap_err();
    assert!(error.suggestions().is_empty() && error.help().unwrap().contains("order"));
    let error = read("[333] (0,1) (1,2) (1)", &Rules::default().states(3), false).unwrap_err();
    assert_eq!(error.suggestions(), [Suggestion::default().set("symbols", "123")]);
}

#[test]
fn a_text_past_the_limit_is_no_syntax_error() {
    let endless = std::io::Read::chain(&b"b = ["[..], std::io::repeat(b' '));
    let error = Puzzle::read(endless, Rules::default()).unwrap_err();
    assert!(matches!(&error, Error::Invalid(message) if message.contains("128 MiB")), "{error}");
}

#[test]
fn no_mixture_of_fragments_panics() {
    let pieces = [
        "0",
        "1",
        "2",
        "_",
        "#",
        " ",
        " ",
        "\n",
        "\n",
        ",",
        ";",
        "/",
        "|",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "\"",
        "=",
        "ab",
        "0x1",
        "1.",
        "/*",
        "*/",
        "* ",
        "//",
        "é",
        "\u{fe0f}",
        "│",
        "-",
        "new",
        "0b1",
        "%",
        "&",
        "\\begin{matrix}",
        "\\end{matrix}",
        "'",
        "+",
        ">",
        "```",
        "\\",
        "\t",
        ":",
        "\u{2003}",
    ];
    let hex = Rules::default().pattern("hex".parse().unwrap());
    let rules =
        [Rules::default(), Rules::default().shape(1, 2), hex, Rules::default().symbols("é\"")];
    let mut random = Random::new(2);
    let mut accepted = 0;
    for (_, rules) in iproduct!(0..3000, &rules) {
        let text = (0..random.below(10)).map(|_| pieces[random.below(pieces.len())]).join("");
        let Ok(puzzles) = read(&text, rules, random.chance(30)) else { continue };
        let again = read(&puzzles[0].to_string(), rules, false);
        assert_eq!(
            again.map(|again| again[0].board().sum()).ok(),
            Some(puzzles[0].board().sum()),
            "{text:?}"
        );
        accepted += 1;
    }
    assert!(accepted > 100);
}
