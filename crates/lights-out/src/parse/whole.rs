//! Recognising a text as a whole: every grammar that could apply is tried on it.

use std::io::{self, Read};
use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{DigitGrid, Error, memory};

use super::doubts::{self, Doubt, Doubts, Reading};
use super::grammars::{GRAMMARS, Grammar, SIZED};
use super::rows::Rows;
use super::titles::{is_title, numbers};
use super::{boards, clean, game_id, named, words};
use crate::geometry::Geometry;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::syntax::{Fault, Source, before, lines, literal};

pub(super) fn source(text: String, rules: &Rules) -> Result<Source, Error> {
    Source::new(text, |c| words::is_cell(c, rules))
}

/// The first reading that fits, with a warning if another gives other puzzles. If none fits, the
/// error is that of the grammar that got furthest, or that met an operator.
pub(super) fn read(source: &Source, rules: &Arc<Rules>, is_batch: bool) -> Result<Reading, Error> {
    let text = source.body();
    let geometry = Geometry::of_picture(rules);
    if let Some(named) =
        geometry.names().and_then(|names| named::read(text, names, rules, is_batch))
    {
        let geometry = Arc::new(geometry);
        let puzzle = |(place, board)| {
            Puzzle::new(board, geometry.clone(), rules.clone())
                .map_err(|error| source.error(place, error))
        };
        let positions = named.map_err(|fault| source.report(fault))?;
        let puzzles = positions.into_iter().map(puzzle).collect::<Result<_, _>>()?;
        return Ok(Reading { puzzles, doubts: Doubts::default(), is_plain_picture: false });
    }
    let (streamed, has_buttons) = streamed(source, rules, is_batch)?;
    let mut errors = Vec::new();
    let mut chosen = None;
    let is_cut = rules.notation.shape.is_some()
        || rules.have_words()
        || (rules.are_hex() && lines(text).any(|line| line.contains(' ')));
    match streamed {
        _ if has_buttons => return streamed,
        _ if is_cut => {}
        Ok(reading) => chosen = Some(reading),
        Err(error) => errors.push(error),
    }
    let grammars = if chosen.is_some() { &[][..] } else { &GRAMMARS };
    for grammar in grammars.iter().chain(is_batch.then_some(&SIZED)) {
        if !(grammar.may_apply)(text) {
            continue;
        }
        match (attempt(source, grammar, rules, is_batch), &mut chosen) {
            (Ok(reading), None) => chosen = Some(reading),
            (Ok(other), Some(reading)) if other.puzzles != reading.puzzles => {
                let (rows, cols) = other.puzzles[0].board.size();
                let message = format!(
                    "this text can also be read as {}, which gives {rows}x{cols} cells",
                    grammar.name
                );
                let help = "to leave no doubt, write each board on one line, as in 101/010/101";
                let warning = || source.error(text.trim_start(), message).with_help(help);
                reading.doubts.add(Doubt::OtherGrammar, warning);
            }
            (Err(Fault::Other(error)), None) if !matches!(error, Error::Input(_)) => {
                return Err(error);
            }
            (Err(fault @ Fault::Wrong(..)), None) if grammar.name == SIZED.name => {
                errors.insert(0, source.report(fault))
            }
            (Err(fault), None) if grammar.is_usual => errors.push(source.report(fault)),
            _ => {}
        }
    }
    let place = |error: &Error| match error {
        Error::Input(error) => {
            (error.message() == literal::COULD_CHANGE, error.line(), error.column())
        }
        _ => (false, 0, 0),
    };
    chosen.ok_or_else(|| {
        errors.into_iter().rev().max_by_key(place).expect("the picture's grammar is always tried")
    })
}

/// What the streaming grammars make of the text between its titles, and whether that is a button
/// list or a game ID. No other grammar can read those.
fn streamed(
    source: &Source,
    rules: &Arc<Rules>,
    is_batch: bool,
) -> Result<(Result<Reading, Error>, bool), Error> {
    let whole = source.body();
    let is_title = |line: &&str| {
        !line.contains(['[', ']', '{', '}', '=', '|', '/', '"', '\''])
            && line.split_whitespace().take(2).any(|word| is_title(word, rules))
            && is_title(line, rules)
            && !game_id::starts(game_id::unwrapped(line, rules).trim_start().as_bytes(), rules)
    };
    let mut rest = lines(whole).filter(|line| !is_title(line));
    let mut text = whole;
    if let Some(first) = rest.next() {
        let start = before(whole, first).rfind('\n').map_or(0, |end| end + 1);
        let last = whole
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty() && !is_title(line))
            .unwrap_or(first);
        text = &whole[start..source.offset(last) + last.len()];
    }
    let (above, below) = (before(whole, text), &whole[source.offset(text) + text.len()..]);
    let unwrapped;
    if text.contains([':', '%']) {
        memory::ensure(text.len().saturating_mul(3))?;
        unwrapped = game_id::unwrapped(text, rules);
        text = &unwrapped;
    }
    let is_list = |line: &str| {
        line.starts_with('[')
            && line.split_once(']').is_some_and(|(_, rest)| rest.trim_start().starts_with('('))
    };
    let has_buttons = is_list(text.trim_start())
        || lines(text).any(|line| is_list(line) || game_id::starts(line.as_bytes(), rules));
    let line_ends = io::repeat(b'\n').take(above.matches('\n').count() as u64);
    let read = |scanner: &mut Scanner| clean::read(scanner, rules, is_batch).0;
    let mut reading = match Scanner::verbatim(line_ends.chain(text.as_bytes()), read) {
        Ok(reading) => reading,
        Err(error @ Error::Input(_)) => return Ok((Err(error), has_buttons)),
        Err(error) => return Err(error),
    };
    let mut titles = lines(above).chain(lines(below));
    doubt_titles(
        source,
        titles.next().map(|first| (first, 1 + titles.count())),
        &mut reading.doubts,
    );
    if let Some((rows, cols)) = rules.notation.shape
        && reading.puzzles.iter().any(|puzzle| puzzle.board.len() != rows * cols)
    {
        let message =
            "this puzzle gives its own buttons and its own size, so the shape was not used";
        reading.doubts.add(Doubt::OtherGrammar, || source.error(whole.trim_start(), message));
    }
    Ok((Ok(reading), has_buttons))
}

/// Reads with one grammar. With a shape, a first line may give the number of boards or their size.
fn attempt<'a>(
    source: &'a Source,
    grammar: &Grammar,
    rules: &'a Arc<Rules>,
    is_batch: bool,
) -> Result<Reading, Fault<'a>> {
    let text = source.body();
    let read = |part| {
        let mut rows = Rows::new(text, rules);
        (grammar.read)(&mut rows, part)?;
        rows.finish()?;
        reading(source, &rows, rules, is_batch)
    };
    let first = lines(text).next().unwrap_or(text);
    let below = &text[source.offset(first) + first.len()..];
    let count = match (numbers(first).as_deref(), rules.notation.shape) {
        _ if grammar.name == SIZED.name => None,
        (Some(&[count]), Some(_)) if is_batch || count == 1 => Some(count),
        (Some(&[rows, cols]), Some(shape)) if (rows, cols) == shape => Some(1),
        _ => None,
    };
    let Some(count) = count else { return read(text) };
    match (read(below), read(text)) {
        // The line is a whole board too. It is one if the next line is written like it.
        (Ok(mut counted), Ok(mut all)) if counted.puzzles.len() == count => {
            let is_board = lines(below).next().is_some_and(|next| next.len() == first.len());
            let (reading, how) = if is_board {
                (&mut all, "a board, not as a count")
            } else {
                (&mut counted, "a count, not as a board")
            };
            reading
                .doubts
                .add(Doubt::Header, || source.error(first, format!("this line was read as {how}")));
            Ok(if is_board { all } else { counted })
        }
        (Ok(counted), _) if counted.puzzles.len() == count => Ok(counted),
        (_, Ok(all)) => Ok(all),
        (Ok(counted), _) => {
            let message =
                format!("the number of boards below is {}, not {count}", counted.puzzles.len());
            Err(Fault::Wrong(first, message))
        }
        (Err(fault), _) => Err(fault),
    }
}

/// The puzzles of `rows`.
fn reading<'a>(
    source: &Source,
    rows: &Rows<'a>,
    rules: &Arc<Rules>,
    is_batch: bool,
) -> Result<Reading, Fault<'a>> {
    let is_cut = rules.notation.shape.is_some();
    let geometry = Arc::new(Geometry::of_picture(rules));
    let mut doubts = Doubts::default();
    for (doubt, place, message) in &rows.doubts {
        doubts.add(*doubt, || source.error(place, message));
    }
    let mut puzzles = Vec::new();
    boards::for_each(rows, is_batch, |place, board| {
        let puzzle = Puzzle::new(board, geometry.clone(), rules.clone());
        let puzzle = puzzle.map_err(|error| Fault::Wrong(place, error.to_string()))?;
        if !is_cut {
            doubts.check_row(&puzzle, |message| source.error(place, message));
        }
        memory::reserve(&mut puzzles, 1)?;
        puzzles.push(puzzle);
        Ok(())
    })?;
    let spacing = rows.spacing();
    if let Some(row) = rows.rows.iter().skip(1).find(|row| row.blank_lines > spacing)
        && !is_cut
        && puzzles.len() == 1
    {
        doubts.add(Doubt::BlankLine, || source.error(rows.place(row), doubts::ONE_BOARD));
    }
    doubt_titles(source, rows.titles, &mut doubts);
    let is_row = |line: &str| line.chars().all(|c| words::is_cell(c, rules) || c == ' ');
    let is_plain_picture =
        lines(rows.text).all(is_row) && rows.rows.len() == puzzles[0].board.size().0;
    Ok(Reading { puzzles, doubts, is_plain_picture })
}

fn doubt_titles(source: &Source, titles: Option<(&str, usize)>, doubts: &mut Doubts) {
    let Some((first, count)) = titles else { return };
    let message = match count {
        1 => "this line was skipped as a title".into(),
        _ => format!("{count} lines were skipped as titles, and this is the first"),
    };
    doubts.add(Doubt::Title, || source.error(first, message));
}
