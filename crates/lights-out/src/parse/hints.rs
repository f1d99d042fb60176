//! Naming what a refused text looks like, and how to read it.
//!
//! A hint must be true. So each suggestion is first tried on the text, and is given only if the text
//! then reads. The kinds are in order: an edge list would also read with seven states, but that is
//! not what it means.

use std::sync::Arc;

use grid_core::text::escaped;
use grid_core::{Error, Suggestion};
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::decorated::rows::Rows;
use super::decorated::{self, lines};
use super::game_id;
use crate::graph::Graph;
use crate::rules::Rules;
use crate::symbols::{bare, default_state};

/// A longer text gets no hint, since each try reads all of it.
const MAX_TEXT_BYTES: usize = 1 << 22;
/// A corrected text is shown if it is no longer than this.
const MAX_SHOWN_BYTES: usize = 200;
/// The sides of the square boards that a mask may stand for. The classic game comes first.
const MASK_SIDES: [usize; 4] = [5, 6, 7, 8];

/// What the text looks like, and the alternatives to try.
type Hint = (String, Vec<Suggestion>);

/// A text, and the settings that it was given.
struct Input<'a> {
    text: &'a str,
    rules: Rules,
    is_batch: bool,
}

/// `error`, with the first hint that fits `text`.
pub(super) fn advise(error: Error, text: &str, rules: &Rules, is_batch: bool) -> Error {
    if text.len() > MAX_TEXT_BYTES {
        return error;
    }
    let input = Input { text, rules: rules.clone(), is_batch };
    let kinds = [
        seed,
        markup,
        blank_cells,
        minus_ones,
        buttons,
        boards,
        graph,
        one_a_line,
        honeycomb,
        row_numbers,
        symbols,
        states,
        short_rows,
    ];
    let Some((help, suggestions)) = kinds.iter().find_map(|kind| kind(&input)) else {
        return error;
    };
    suggestions.into_iter().fold(error.without_advice().with_help(help), Error::with_suggestion)
}

/// The settings that cut `text` into the boards that its layout suggests, unless that is the
/// shape that it was read with.
pub(super) fn shape(
    text: &str,
    rules: &Rules,
    is_batch: bool,
    as_read: (usize, usize),
) -> Option<Suggestion> {
    let input = Input { text, rules: rules.clone(), is_batch };
    let whole = || {
        let rows = input.rows(0)?.rows;
        let shape = (rows.len(), rows.first()?.cells.len());
        if shape == as_read { None } else { input.cut(shape) }
    };
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }
    boards(&input).and_then(|mut hint| hint.1.pop()).or_else(whole)
}

impl Input<'_> {
    fn reads(&self, text: &str, rules: Rules, is_batch: bool) -> bool {
        rules.check().is_ok() && decorated::read(text, &Arc::new(rules), is_batch).is_ok()
    }

    /// The rows from `start` on, if they are all cells.
    fn rows(&self, start: usize) -> Option<Rows> {
        let mut rows = Rows::default();
        rows.read(self.text, start, &self.rules, None).ok()?;
        Some(rows)
    }

    /// The settings for boards of this shape, if the text reads with them.
    fn cut(&self, (height, width): (usize, usize)) -> Option<Suggestion> {
        let rules = self.rules.clone().shape(height, width);
        let mut suggestion = Suggestion::default();
        if !self.reads(self.text, rules.clone(), self.is_batch) {
            if !self.reads(self.text, rules, true) {
                return None;
            }
            suggestion = suggestion.turn_on("batch");
        }
        Some(suggestion.set("shape", format!("{height}x{width}")))
    }
}

fn seed(input: &Input) -> Option<Hint> {
    let help = format!("this looks like a random seed of Flip; {}", game_id::WHERE_TO_COPY);
    game_id::is_bare_seed(input.text).then_some((help, Vec::new()))
}

/// A table that leaves some cells empty.
fn blank_cells(input: &Input) -> Option<Hint> {
    let has_digits = input.text.contains(|c: char| c.is_ascii_digit());
    let off =
        if has_digits || input.rules.symbols.is_some() { input.rules.get_symbol(0) } else { "." };
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for line in input.text.lines().map(str::trim) {
        let Some(line) = line.strip_prefix(lines::is_bar) else { continue };
        let line = line.strip_suffix(lines::is_bar).unwrap_or(line);
        if !line.contains("--") {
            rows.push(line.split(lines::is_bar).map(str::trim).collect());
        } else if rows.len() == 1 && rows[0].concat().is_empty() {
            // Markdown needs a header, so an empty one is no row.
            rows.clear();
        }
    }
    let filled = |row: &Vec<&str>| {
        row.iter().map(|&cell| if cell.is_empty() { off } else { cell }).join(" ")
    };
    let corrected = rows.iter().map(filled).join("/");
    let has_blanks = rows.iter().flatten().any(|cell| cell.is_empty());
    let help = format!(
        "fill each blank cell, with `{}` if it is off or `_` if it is missing",
        escaped(off)
    );
    (has_blanks && input.reads(&corrected, input.rules.clone(), false))
        .then(|| (with_text(&help, &corrected), Vec::new()))
}

/// The states 1 and -1.
fn minus_ones(input: &Input) -> Option<Hint> {
    let mut words = input.text.split(|c: char| !c.is_ascii_digit() && !"-.#".contains(c));
    let corrected = input.text.replace("-1", "0");
    let are_signs = input.text.contains("-1")
        && input.text.trim().contains([' ', '\t', ','])
        && words.all(|word| ["", "1", "-1"].contains(&word));
    (are_signs && input.reads(&corrected, input.rules.clone(), input.is_batch))
        .then(|| ("a state can't be negative; write 0 for off and 1 for on".into(), Vec::new()))
}

fn markup(input: &Input) -> Option<Hint> {
    let text = input.text.trim();
    let help = if text.starts_with('<')
        && text.ends_with('>')
        && (text.contains("</") || text.contains("/>"))
    {
        "this looks like XML, but a batch needs one board a line; take the text out of the tags, as \
         with: sed -n 's/.*<string>\\(.*\\)<.*/\\1/p'"
            .into()
    } else if text.starts_with(['[', '{']) && text.contains('{') && text.contains("\":") {
        // The key that a bracket follows most likely holds the board.
        let keys = text.split('"').tuple_windows().filter(|(key, after)| {
            key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                && after.strip_prefix(':').is_some_and(|value| value.trim_start().starts_with('['))
        });
        let key = keys.last().map_or("board", |(key, _)| key);
        format!(
            "this looks like JSON, but a batch needs one board a line; take the boards out, as \
             with: jq -c '.. | .{key}? // empty'"
        )
    } else {
        return None;
    };
    Some((help, Vec::new()))
}

/// Buttons that are written as vectors, or whose lights count from 1.
fn buttons(input: &Input) -> Option<Hint> {
    let line = input.text.lines().find(|line| line.contains(']') && line.contains('('))?;
    let (lights, rest) = line.trim().split_once(']')?;
    let numbers = |button: &str| -> Option<Vec<usize>> {
        let words = button.split(')').next()?.split([',', ' ']).filter(|word| !word.is_empty());
        words.map(|word| word.parse().ok()).collect()
    };
    let buttons: Vec<Vec<usize>> = rest.split('(').skip(1).map(numbers).collect::<Option<_>>()?;
    let count =
        lights.graphemes(true).filter(|symbol| input.rules.state_of(symbol).is_some()).count();
    let are_vectors = buttons
        .iter()
        .all(|button| button.len() == count && button.iter().all(|&value| value <= 1));
    let (what, lists): (_, Vec<Vec<usize>>) = if are_vectors {
        let list = |vector: &Vec<usize>| vector.iter().positions(|&value| value == 1).collect();
        let what =
            "these buttons look like vectors; write the same buttons as lists of their lights";
        (what, buttons.iter().map(list).collect())
    } else {
        let list = |button: &Vec<usize>| button.iter().map(|light| light.checked_sub(1)).collect();
        let lists = buttons.iter().map(list).collect::<Option<_>>()?;
        ("lights count from 0, so take 1 from each number", lists)
    };
    let lists = lists.iter().map(|list| format!("({})", list.iter().format(",")));
    let corrected = format!("{lights}] {}", lists.format(" "));
    let is_cause = !input.reads(line, input.rules.clone(), false);
    (is_cause && input.reads(&corrected, input.rules.clone(), false))
        .then(|| (with_text(what, &corrected), Vec::new()))
}

fn with_text(help: &str, corrected: &str) -> String {
    if corrected.len() > MAX_SHOWN_BYTES {
        return help.into();
    }
    format!("{help}: {}", escaped(corrected))
}

/// Masks, a count and then boards, several boards, or the rows of a board run together.
fn boards(input: &Input) -> Option<Hint> {
    let hint = |help: &str, shape| Some((help.into(), vec![input.cut(shape)?]));
    if input.rules.graph.is_some() {
        return None;
    }
    if let Some(shape) = input.rules.shape {
        let rules = input.rules.clone().shape(shape.0, shape.1);
        let suggestions = vec![Suggestion::default().turn_on("batch")];
        let help = "this holds several boards of that shape".into();
        return input.reads(input.text, rules, true).then_some((help, suggestions));
    }
    let mut words = input.text.split(|c: char| !c.is_alphanumeric());
    if words.any(|word| lines::mask_digits(word).is_some()) {
        let help = "this looks like hexadecimal masks; give the board's shape, and bit 0 is its top \
                    left cell";
        return MASK_SIDES.into_iter().find_map(|side| hint(help, (side, side)));
    }
    let square = |cells: usize| (cells > 4 && cells.isqrt().pow(2) == cells).then(|| cells.isqrt());
    if let Some((numbers, rest)) = decorated::first_numbers(input.text)
        && let [count] = numbers[..]
        && let Some(Rows { rows, .. }) = input.rows(rest)
        && !rows.is_empty()
        && rows.len() % count == 0
    {
        if rows.len() == count
            && rows.iter().all(|row| row.cells.len() == count)
            && square(count).is_none()
        {
            let help = format!(
                "the first line looks like the board's side; remove it, or write `{count} {count}`"
            );
            return Some((help, Vec::new()));
        }
        let shape = match (rows.len() / count, rows[0].cells.len()) {
            (1, cells) => square(cells).map_or((1, cells), |side| (side, side)),
            shape => shape,
        };
        return hint("the first line looks like the number of boards; give their shape", shape);
    }
    let rows = input.rows(0)?;
    let spacing = rows.spacing();
    let boards = rows.boards(|row| row.blank_lines > spacing).collect_vec();
    let first = &boards.first()?[0];
    let cells = first.cells.len();
    if cells == 1 || !rows.rows.iter().all(|row| row.cells.len() == cells) {
        return None;
    }
    if boards.len() > 1 && boards[0].len() > 1 && boards.iter().map(|rows| rows.len()).all_equal() {
        return hint("this looks like several boards; give their shape", (boards[0].len(), cells));
    }
    if boards[0].len() > 1 && !input.is_batch {
        return None;
    }
    let help = "this line may hold all the rows of a board; give its shape";
    if (2..cells).contains(&first.words) && cells % first.words == 0 {
        return hint(help, (first.words, cells / first.words));
    }
    hint(help, square(cells).map(|side| (side, side))?)
}

/// An edge list, or graph6.
fn graph(input: &Input) -> Option<Hint> {
    let lines = input.text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let words = |line: &str| {
        line.split([' ', '\t', ',', '-'])
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect_vec()
    };
    let edges = lines.map(words).collect_vec();
    // The first line may give the size. The rows of a board would repeat, or hold a state twice.
    let are_edges = edges.len() > 2
        && edges.iter().all(|edge| edge.len() == 2 && !edge[0].ends_with(['.', ')', ':']))
        && edges[1..].iter().all(|edge| edge[0] != edge[1])
        && edges[1..].iter().all_unique()
        && edges[1..].iter().flatten().unique().count() > 2;
    let is_word = matches!(&edges[..], [line] if line.len() == 1 && line[0].len() > 3);
    let is_graph = are_edges || input.text.contains("->") || is_word;
    let graph = Graph::read(input.text.as_bytes()).ok()?;
    if !is_graph || graph.names().len() < 2 || input.rules.graph.is_some() {
        return None;
    }
    let help = "this looks like a graph; give it as the wiring, in place of the input, and give the \
                lights as one row or fill them";
    Some((
        help.into(),
        vec![Suggestion::default().set("graph", Suggestion::THIS_FILE).set("fill", 1)],
    ))
}

fn one_a_line(input: &Input) -> Option<Hint> {
    let has_puzzles = input.text.trim().contains('\n') && input.text.contains(['/', '|', '[', ':']);
    if input.is_batch || !has_puzzles || !input.reads(input.text, input.rules.clone(), true) {
        return None;
    }
    let help =
        "this looks like one puzzle a line; if it is one board, write its rows alone, one a line";
    Some((help.into(), vec![Suggestion::default().turn_on("batch")]))
}

fn honeycomb(input: &Input) -> Option<Hint> {
    let rules = input.rules.clone().pattern("hex".parse().ok()?);
    let is_spaced = input.text.lines().any(|line| line.trim().contains(' '));
    (is_spaced && input.rules.pattern.is_none() && input.reads(input.text, rules, input.is_batch))
        .then(|| {
            let help = "rows that are indented by half a cell make a hex board".into();
            (help, vec![Suggestion::default().set("pattern", "hex")])
        })
}

/// A first column that counts the rows.
fn row_numbers(input: &Input) -> Option<Hint> {
    let is_row = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let rows =
        input.text.lines().filter(is_row).filter(|line| !lines::is_title(line, &input.rules));
    let is_gap = |c: char| " \t,;:|".contains(c);
    let rows = rows.filter_map(|line| line.trim_start_matches(is_gap).split_once(is_gap));
    let rows = rows.map(|(number, cells)| (number.trim_end_matches(['.', ')']), cells));
    let (numbers, mut cells): (Vec<_>, Vec<_>) = rows.unzip();
    // The first line may number the columns.
    let skipped = (0..2).find(|&skipped| {
        numbers.len() > skipped && lines::counts_columns(&numbers[skipped..].join(" "))
    })?;
    let rest = cells.split_off(skipped).iter().map(|row| row.trim_matches(is_gap)).join("\n");
    let help = "the first column looks like row numbers; remove it, and any line of column numbers";
    input.reads(&rest, input.rules.clone(), false).then(|| (help.into(), Vec::new()))
}

/// The different symbols in `text`, in order. Lines of prose are left out unless there is no other.
fn distinct_symbols<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    let lines = text.lines().filter(|line| !lines::is_fence(line) && !line.trim().is_empty());
    let values = lines.map(|line| line.rsplit(['=']).next().unwrap_or(line)).collect_vec();
    let is_row = |line: &&str| !lines::is_title(line, rules);
    let rows = if values.iter().any(is_row) {
        values.into_iter().filter(is_row).collect()
    } else {
        values
    };
    let is_decoration =
        |c: char| c.is_whitespace() || ",;/|[](){}\"'_".contains(c) || lines::is_box_drawing(c);
    let symbols = rows.into_iter().flat_map(|row| row.graphemes(true)).map(bare);
    symbols.filter(|symbol| !symbol.starts_with(is_decoration)).unique().sorted().collect()
}

/// Symbols that are not the default ones.
fn symbols(input: &Input) -> Option<Hint> {
    let mut found = distinct_symbols(input.text, &input.rules);
    let is_default = |symbol: &&str| symbol.starts_with(|c| default_state(c).is_some());
    let states = usize::from(input.rules.states);
    // One stray symbol among the usual ones is more likely a typing error.
    let is_stray = found.len() > states && found.iter().filter(|own| is_default(own)).count() > 1;
    let are_digits = found.iter().all(|symbol| symbol.parse::<u8>().is_ok());
    if input.rules.symbols.is_some() || found.iter().all(is_default) || are_digits || is_stray {
        return None;
    }
    if found.len() == 1 {
        found.insert(0, ".");
    }
    let count = u8::try_from(found.len()).ok()?;
    let mut orders = vec![found.concat()];
    if count == 2 {
        orders.push(found.iter().rev().join(""));
    }
    let suggestion = |order: String| {
        let rules = input.rules.clone().states(count).symbols(&order);
        let named = Input { rules: rules.clone(), ..*input };
        let mut suggestion = Suggestion::default();
        if !input.reads(input.text, rules, input.is_batch) {
            suggestion = boards(&named)?.1.pop()?;
        }
        if count != input.rules.states {
            suggestion = suggestion.set("states", count);
        }
        Some(suggestion.set("symbols", order))
    };
    let help = match count {
        2 => "name the two symbols, with the one for off first",
        _ => {
            "name the symbols in the order in which a press moves through them, with the goal first"
        }
    };
    Some((help.into(), orders.into_iter().map(suggestion).collect::<Option<_>>()?))
}

/// The text without a first line of two numbers that looks like a size, even a wrong one.
fn below_size_line<'a>(input: &Input<'a>) -> &'a str {
    let Some((numbers, rest)) = decorated::first_numbers(input.text) else { return input.text };
    let below = &input.text[rest..];
    let Some(next) = below.lines().find(|line| !line.trim().is_empty()) else { return input.text };
    let words = next.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let is_unlike_rows = words.count() != 2 || input.reads(below, input.rules.clone(), false);
    if numbers.len() == 2 && !input.is_batch && is_unlike_rows { below } else { input.text }
}

/// Digits that are too high. If none is 0, the states may count from 1.
fn states(input: &Input) -> Option<Hint> {
    let found = distinct_symbols(below_size_line(input), &input.rules);
    // Beside a sign for "on", as in `5 x 3`, a high digit is no state.
    if found.iter().any(|symbol| ["x", "X", "#", "*"].contains(symbol)) {
        return None;
    }
    let highest = found.iter().filter_map(|symbol| symbol.parse::<u8>().ok()).max()?;
    let rules = input.rules.clone().states(highest + 1);
    if highest < input.rules.states || !input.reads(input.text, rules, input.is_batch) {
        return None;
    }
    let mut suggestions = vec![Suggestion::default().set("states", highest + 1)];
    let mut help = format!("for more than {} states, give their number", input.rules.states);
    if !found.iter().any(|symbol| ["0", ".", "-"].contains(symbol)) {
        help += "; if they count from 1, name their symbols too";
        let mut from_one = Suggestion::default();
        if highest != input.rules.states {
            from_one = from_one.set("states", highest);
        }
        suggestions.push(from_one.set("symbols", (1..=highest).join("")));
    }
    Some((help, suggestions))
}

/// Rows of different lengths, or with spaces where cells are missing.
fn short_rows(input: &Input) -> Option<Hint> {
    let lines = input.text.split(['\n', '/']).filter(|line| !line.trim().is_empty());
    let is_spaced = lines.clone().any(|line| line.trim().contains([' ', ',']))
        && lines
            .clone()
            .flat_map(|line| line.split([' ', ',']))
            .all(|word| word.chars().count() < 2);
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = lines.clone().map(indent).min()?;
    let row = |line: &str| {
        let line = line[margin..].trim_end();
        if is_spaced {
            "_".repeat(indent(line) / 2) + &line.replace([' ', ','], "")
        } else {
            line.replace(' ', "_")
        }
    };
    let rows = lines.map(row).collect_vec();
    let len = |row: &String| row.graphemes(true).count();
    let width = rows.iter().map(len).max()?;
    // A line of dashes that is longer than all the rows separates boards.
    let is_ruled =
        rows.iter().filter(|row| len(row) == width).all(|row| row.trim_matches('-').is_empty());
    if input.is_batch
        || is_ruled
        || rows.len() < 2
        || rows.len().saturating_mul(width) > MAX_TEXT_BYTES
    {
        return None;
    }
    let corrected = rows.iter().map(|row| row.clone() + &"_".repeat(width - len(row))).join("/");
    let is_changed = corrected.matches('_').count() > input.text.matches('_').count();
    (is_changed && input.reads(&corrected, input.rules.clone(), false))
        .then(|| (with_text("write `_` for each missing cell", &corrected), Vec::new()))
}
