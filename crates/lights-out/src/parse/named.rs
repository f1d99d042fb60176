//! A position that names its lights: `outer=2 middle=5`.

use std::collections::HashMap;

use grid_core::text::escaped;

use super::words::{self, Word};
use crate::picture::Picture;
use crate::rules::Rules;
use crate::syntax::{Fault, lines};

const GAPS: [char; 5] = [' ', '\t', '\n', ',', ';'];

/// The positions in `text`, each with its place. `None` if it does not start with `NAME=STATE`.
pub(super) fn read<'a>(
    text: &'a str,
    names: &[String],
    rules: &Rules,
    is_batch: bool,
) -> Option<Result<Vec<(&'a str, Picture)>, Fault<'a>>> {
    let (name, value) = text.split_once('=')?;
    let is_name = names.iter().any(|known| known == name.trim());
    let is_code = value.trim_start().starts_with(['[', '(', '{', '"', '\'']);
    if is_code || !(is_name || value.contains('=')) || name.contains(['(', '[']) {
        return None;
    }
    let numbers = names.iter().map(String::as_str).zip(0..).collect();
    let texts = if is_batch { lines(text).collect() } else { vec![text.trim()] };
    Some(
        texts.into_iter().map(|text| Ok((text, position(text, names, &numbers, rules)?))).collect(),
    )
}

fn position<'a>(
    mut text: &'a str,
    names: &[String],
    numbers: &HashMap<&str, usize>,
    rules: &Rules,
) -> Result<Picture, Fault<'a>> {
    let mut states = vec![None; names.len()];
    while !text.is_empty() {
        let Some((name, rest)) = text.split_once('=') else {
            return Err(Fault::Expected(text, "a light and its state, as in `outer=2`".into()));
        };
        let Some(&light) = numbers.get(name.trim_end()) else {
            return Err(Fault::Expected(name, "the name of a light".into()));
        };
        let rest = rest.trim_start();
        let (word, rest) = rest.split_at(rest.find(GAPS).unwrap_or(rest.len()));
        let state = match words::meaning(word, rules)? {
            Word::Value(state) => state,
            _ => rules.state_of(word),
        };
        let state = state.ok_or_else(|| words::not_a_cell(word, rules))?;
        if states[light].replace(state).is_some() {
            return Err(Fault::Wrong(name, "this light is given twice".into()));
        }
        text = rest.trim_start_matches(GAPS);
    }
    match states.iter().position(Option::is_none) {
        Some(light) => {
            Err(Fault::Expected(text, format!("a state for `{}`", escaped(&names[light]))))
        }
        None => Ok(Picture::from_cells((1, names.len()), states)),
    }
}
