//! Hints for a text that is not a picture at all.

use grid_core::{Suggested, Suggestion};
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::input::{Hint, Input, with_text};
use crate::graph::Graph;
use crate::parse::game_id;

pub(super) fn seed(input: &Input) -> Option<Hint> {
    let help = format!("this looks like a random seed of Flip; {}", game_id::WHERE_TO_COPY);
    game_id::is_bare_seed(input.text).then_some((help, Vec::new()))
}

pub(super) fn markup(input: &Input) -> Option<Hint> {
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
pub(super) fn buttons(input: &Input) -> Option<Hint> {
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

/// An edge list, or graph6.
pub(super) fn graph(input: &Input) -> Option<Hint> {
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
    Some((help.into(), vec![Suggestion::default().with("graph", Suggested::Input).set("fill", 1)]))
}
