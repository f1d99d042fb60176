//! The notations that need the whole text. Each grammar accounts for every character of it.

mod code;
mod picture;
mod table;

use super::doubts::Doubt;
use super::rows::{Fit, Rows};
use crate::syntax::table::{Style, between_bars, is_bar};
use crate::syntax::{Fault, lines};

pub(super) struct Grammar {
    /// How a warning names this reading.
    pub(super) name: &'static str,
    /// Whether it is the usual reading of its notation, whose fault explains a refusal best.
    pub(super) is_usual: bool,
    /// Whether it is worth trying on a text.
    pub(super) may_apply: fn(&str) -> bool,
    pub(super) read: for<'a> fn(&mut Rows<'a>, &'a str) -> Fit<'a>,
}

/// If several fit a text, the first is used.
pub(super) const GRAMMARS: [Grammar; 6] = [
    Grammar { name: "a picture", is_usual: true, may_apply: |_| true, read: picture::read },
    Grammar {
        name: "code in which `#` and `--` are cells",
        is_usual: false,
        may_apply: |text| is_code(text) && (text.contains(['#', '%']) || text.contains("--")),
        read: |rows, text| {
            code::read(rows, text, false)?;
            // Among digits, these marks are comments.
            match rows.doubts.iter().find(|doubt| doubt.0 == Doubt::MixedSymbols) {
                Some(&(_, sign, _)) => {
                    Err(Fault::Expected(sign, "one symbol for each state".into()))
                }
                None => Ok(()),
            }
        },
    },
    Grammar {
        name: "code",
        is_usual: true,
        may_apply: is_code,
        read: |rows, text| code::read(rows, text, true),
    },
    Grammar {
        name: "a table",
        is_usual: true,
        may_apply: |text| Style::of(text).is_some(),
        read: table::read,
    },
    Grammar {
        name: "strings in which a space is an unlit cell",
        is_usual: false,
        may_apply: |text| text.contains(['"', '\'', '`']) && text.contains(' '),
        read: |rows, text| {
            rows.spaces_are_cells = true;
            code::read(rows, text, true)
        },
    },
    Grammar {
        name: "a picture between bars in which a space is an unlit cell",
        is_usual: false,
        may_apply: |text| {
            let is_padded =
                |line| between_bars(line).starts_with(' ') && between_bars(line).ends_with(' ');
            lines(text).any(|line| line.starts_with(is_bar) && !is_padded(line))
                && text.contains(' ')
        },
        read: |rows, text| {
            rows.spaces_are_cells = true;
            table::read(rows, text)
        },
    },
];

/// A judge's file, in which each board follows its size.
pub(super) const SIZED: Grammar = Grammar {
    name: "boards that each follow their size",
    is_usual: true,
    may_apply: |text| text.trim_start().starts_with(|c: char| c.is_ascii_digit()),
    read: picture::read_sized,
};

fn is_code(text: &str) -> bool {
    text.contains(['[', '{', '(', '"', '\'', '`', '“', '‘'])
}
