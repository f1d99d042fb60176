//! A table as rows of fields: between bars, in CSV or TSV, or as a matrix in LaTeX.

use csv_core::{ReadFieldResult, ReaderBuilder};
use grid_core::memory;

use super::literal::Value;
use super::{Fault, lines};

/// The environments of LaTeX that only lay out their entries.
const ENVIRONMENTS: [&str; 3] = ["matrix", "array", "tabular"];
/// What may stand around such an environment.
const MATH_MARKS: [&str; 9] =
    ["$", "\\[", "\\]", "\\(", "\\)", "\\left[", "\\right]", "\\left(", "\\right)"];

/// What separates the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Markdown, or drawn borders.
    Bars,
    /// CSV or TSV, with this separator.
    Separated(u8),
    Latex,
}

impl Style {
    /// The only style that `text` could have. It may still be no table.
    pub(crate) fn of(text: &str) -> Option<Self> {
        if text.contains("\\begin{") {
            return Some(Self::Latex);
        }
        if let Some((separator, _)) = declared_separator(text) {
            return Some(Self::Separated(separator));
        }
        let unquoted = || text.split('"').step_by(2);
        if unquoted().any(|part| part.contains(is_bar)) {
            return Some(Self::Bars);
        }
        let is_used = |&byte: &u8| {
            let last = lines(text).last().unwrap_or("");
            last.split('"').step_by(2).any(|part| part.as_bytes().contains(&byte))
        };
        let is_anywhere = |byte: &u8| unquoted().any(|part| part.as_bytes().contains(byte));
        let separators = || b",;\t".iter().copied();
        separators().find(is_used).or_else(|| separators().find(is_anywhere)).map(Self::Separated)
    }
}

/// Calls `take` with the text and the fields of each row that is not a blank line.
///
/// A field has no padding, quotes or bold marks, but a doubled quote in CSV stays doubled. A title
/// and a [border](is_rule) are rows too, since only the caller can tell them from data.
pub(crate) fn for_each_row<'a>(
    text: &'a str,
    style: Style,
    mut take: impl FnMut(&'a str, &[&'a str]) -> Result<(), Fault<'a>>,
) -> Result<(), Fault<'a>> {
    let mut fields = Vec::new();
    let mut split = |row: &'a str, parts: &mut dyn Iterator<Item = &'a str>| {
        fields.clear();
        for part in parts {
            memory::reserve(&mut fields, 1)?;
            fields.push(part);
        }
        take(row, &fields)
    };
    match style {
        Style::Bars => lines(text).try_for_each(|line| {
            split(line, &mut between_bars(line).split(is_bar).map(|field| unstyled(field.trim())))
        }),
        Style::Latex => latex_body(text)?.split("\\\\").try_for_each(|row| {
            let row = row.trim().trim_start_matches("\\hline").trim_start();
            if row.is_empty() { Ok(()) } else { split(row, &mut row.split('&').map(str::trim)) }
        }),
        Style::Separated(separator) => {
            let mut reader = ReaderBuilder::new().delimiter(separator).build();
            let text = declared_separator(text).map_or(text, |(_, rest)| rest);
            text.lines().filter(|line| !line.trim().is_empty()).try_for_each(|line| {
                if line.matches('"').count() % 2 == 1 {
                    return Err(Fault::Expected(&line[line.len()..], "the closing quote".into()));
                }
                split(line.trim(), &mut csv_fields(&mut reader, line))
            })
        }
    }
}

/// The fields of each row that holds any: of a table in any style, of a nested list, or of words
/// between spaces.
pub(crate) fn fields(text: &str) -> Result<Vec<Vec<&str>>, Fault<'_>> {
    memory::ensure(text.len().saturating_mul(size_of::<&str>()))?;
    let mut rows = Vec::new();
    if lines(text).next().is_some_and(|line| line.contains(['[', '{']) && !line.contains('\\')) {
        let items = |value| match value {
            Value::List(list) => list.items().map(|item| item.value).collect(),
            other => vec![other],
        };
        let outer: Vec<Value> = items(super::literal::parse(text)?);
        let inner = outer.iter().map(|&row| items(row).into_iter().map(Value::place).collect());
        if outer.iter().any(|row| matches!(row, Value::List(_))) || text.contains(';') {
            let is_nested = outer.iter().all(|row| matches!(row, Value::List(_)));
            return if is_nested {
                Ok(inner.collect())
            } else {
                Err(Fault::Expected(text.trim_start(), "a list for each row".into()))
            };
        }
        return Ok(vec![outer.into_iter().map(Value::place).collect()]);
    }
    let Some(style) = Style::of(text) else {
        return Ok(lines(text).map(|line| line.split_whitespace().collect()).collect());
    };
    for_each_row(text, style, |line, fields| {
        if !is_rule(line) && fields.iter().any(|field| !field.is_empty()) {
            rows.push(fields.to_vec());
        }
        Ok(())
    })?;
    Ok(rows)
}

/// Whether `c` stands between the columns of a table.
pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Whether `c` is one of the characters that borders are drawn with.
pub(crate) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '+' | '=' | ':' | '\u{2500}'..='\u{257f}') && !is_bar(c)
}

/// Whether `line` has the look of a horizontal border. On a board, dashes may also be cells.
pub(crate) fn is_rule(line: &str) -> bool {
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || is_bar(c) || c == ' ')
}

/// A trimmed `line` without the bars at its ends.
pub(crate) fn between_bars(line: &str) -> &str {
    let line = line.strip_prefix(is_bar).unwrap_or(line);
    line.strip_suffix(is_bar).unwrap_or(line)
}

/// `field` without Markdown's marks for bold or for code.
fn unstyled(field: &str) -> &str {
    let inside = |mark: &str| {
        let inner = field.strip_prefix(mark)?.strip_suffix(mark)?;
        inner.contains(|c| !mark.contains(c)).then_some(inner)
    };
    ["**", "__", "`"].into_iter().find_map(inside).unwrap_or(field)
}

/// The separator that a first line such as `sep=,` names, and the text after that line.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.trim_start().split_once('\n')?;
    match first.trim_matches(['"', ' ']).strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some((separator, rest)),
        _ => None,
    }
}

/// The fields of one line. The reader finds where each ends, so that they can be slices.
fn csv_fields<'a>(reader: &mut csv_core::Reader, line: &'a str) -> impl Iterator<Item = &'a str> {
    reader.reset();
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut field = text;
        let mut len = 0;
        while len < text.len() {
            let (result, read, _) = reader.read_field(&text.as_bytes()[len..], &mut [0; 64]);
            len += read;
            if let ReadFieldResult::Field { .. } = result {
                (field, rest) = (&text[..len - 1], Some(&text[len..]));
                break;
            }
        }
        let field = field.trim();
        Some(field.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(field))
    })
}

/// What stands between `\begin{…}` and `\end{…}`. Around them there may be only `A =` and the marks
/// of a formula, since anything else, such as `^T`, could change the matrix.
fn latex_body(text: &str) -> Result<&str, Fault<'_>> {
    fn after_marks(mut text: &str) -> &str {
        loop {
            text = text.trim_start();
            match MATH_MARKS.iter().find_map(|mark| text.strip_prefix(mark)) {
                Some(rest) => text = rest,
                None => return text,
            }
        }
    }
    let mut start = after_marks(text);
    if let Some((_, value)) = super::literal::assignment(start) {
        start = after_marks(value);
    }
    let opened = start.strip_prefix("\\begin{").and_then(|rest| rest.split_once('}'));
    let is_known = |name: &str| ENVIRONMENTS.iter().any(|known| name.ends_with(known));
    let Some((name, mut body)) = opened.filter(|(name, _)| is_known(name)) else {
        return Err(Fault::Expected(start, "a matrix, such as `\\begin{bmatrix}`".into()));
    };
    if !name.ends_with("matrix") {
        // The alignment of the columns comes first.
        body = body.split_once('}').map_or(body, |(_, rest)| rest);
    }
    let closer = format!("\\end{{{name}}}");
    let Some((body, after)) = body.split_once(&closer) else {
        return Err(Fault::Expected(&text[text.len()..], format!("`{closer}`")));
    };
    match after_marks(after) {
        "" => Ok(body),
        rest => Err(Fault::Expected(rest, "nothing after the matrix".into())),
    }
}
