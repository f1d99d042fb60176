//! A table: a cell in each field, or a whole row between two bars.

use crate::parse::doubts::Doubt;
use crate::parse::rows::{Fit, Rows};
use crate::parse::titles::{counts_columns, is_title, label};
use crate::parse::words::{self, meaning};
use crate::syntax::table::{Style, between_bars, for_each_row, is_bar, is_rule};
use crate::syntax::{Fault, lines};

pub(super) const BORDER: &str = "this line was skipped as a border, but its symbols are also cells";

pub(super) fn read<'a>(rows: &mut Rows<'a>, text: &'a str) -> Fit<'a> {
    let rules = rows.rules;
    let style = Style::of(text).unwrap_or(Style::Bars);
    // Dashes are cells if other rows have them too, or have no other symbol for that state.
    let others = || {
        lines(text).filter(|line| line.contains(is_bar) && !is_rule(line) && !is_title(line, rules))
    };
    let is_like_dash = |symbol| rules.state_of(symbol) == rules.state_of("-");
    let has_dashes = others().any(|line| line.contains('-'));
    let dashes_are_cells = has_dashes || !others().flat_map(words::symbols).any(is_like_dash);
    let mut number = 0;
    let mut follows_rule = false;
    for_each_row(text, style, |line, mut fields| {
        number += 1;
        let is_cells =
            |field: &&str| field.split_whitespace().all(|word| meaning(word, rules).is_ok());
        if style == Style::Bars && is_rule(line) {
            let is_row = line.contains(is_bar)
                && fields.iter().all(is_cells)
                && (fields.len() == 1 || fields.iter().all(|field| field.chars().count() <= 1));
            // Markdown has its rule on the second line.
            let is_markdown = !follows_rule && number > 1 && rows.rows.len() <= 1;
            let is_dashes = !line.contains(['+', '=', ':']);
            let is_border = !is_row || (is_dashes && !dashes_are_cells);
            if is_row && is_border && !is_markdown {
                rows.doubt(Doubt::Border, line, BORDER);
            } else if !is_border && is_markdown && is_dashes && !has_dashes && fields.len() > 1 {
                rows.doubt(Doubt::Border, line, "this line was read as cells, not as a border");
            }
            if is_border {
                follows_rule = true;
                return Ok(());
            }
        }
        let is_first = rows.cells.is_empty() && !follows_rule && !rows.spaces_are_cells;
        if style != Style::Bars || (is_first && fields.concat().is_empty()) {
            // A spreadsheet pads its rows, and Markdown needs a header even if it is empty.
            while let [rest @ .., ""] = fields
                && style != Style::Latex
            {
                fields = rest;
            }
        }
        let is_header = rows.cells.is_empty() && counts_columns(line);
        if fields.is_empty() || label(line, rules).is_some_and(|(_, rest)| rest.is_empty()) {
            return Ok(());
        } else if !fields.iter().all(is_cells) && (is_header || is_title(line, rules)) {
            rows.title(line);
            return Ok(());
        } else if is_header && style == Style::Bars {
            let message = "this line was read as cells; remove it if it only numbers the columns";
            rows.doubt(Doubt::Header, line, message);
        }
        rows.row.starts_line |= style != Style::Latex;
        let first_row = rows.rows.len();
        match fields {
            [field] if style == Style::Bars && line.starts_with(is_bar) => {
                let inside = between_bars(line);
                if rows.spaces_are_cells && inside.contains(' ') {
                    rows.doubt(
                        Doubt::Spaces,
                        inside,
                        "each space between the bars was read as an unlit cell",
                    );
                }
                rows.field(if inside.trim() == *field { inside } else { field })?;
            }
            _ if rows.spaces_are_cells || (style == Style::Bars && !line.contains(is_bar)) => {
                return Err(Fault::Expected(line, "a row between bars".into()));
            }
            _ => {
                for field in fields {
                    if !rows.is_one_cell(field) && !line.starts_with(is_bar) {
                        return Err(Fault::Expected(line, "one cell in each field".into()));
                    }
                    rows.field(field)?;
                }
            }
        }
        rows.end_board(first_row)
    })
}
