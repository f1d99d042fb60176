//! Gathering tokens into rows.
//!
//! A row ends with its line, its bracket or a `/`. Between quotes or bars, one cell is a cell and
//! several are a row. A bracket that holds several rows is a board, and so is a block of rows between
//! titles.

use std::ops::Range;

use grid_core::{Error, memory};

use super::lines::{self, is_bar};
use super::tokens::{Token, Tokeniser};
use crate::rules::Rules;

/// An upper bound on the memory for each byte of a line: its tokens, and room for them to grow.
const TOKEN_BYTES: usize = 2 * size_of::<(usize, Token)>();

/// What is wrong, and its offset in the text.
pub(in crate::parse) enum Fault {
    /// Something else should stand here.
    Expected(usize, String),
    NotACell(usize),
    /// The cells of this row are separated in several ways, so it may be several rows.
    UnevenGaps(usize),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

#[derive(Clone, Default)]
pub(in crate::parse) struct Row {
    pub(in crate::parse) offset: usize,
    pub(in crate::parse) cells: Range<usize>,
    /// The runs of cells with no gap in them.
    pub(in crate::parse) words: usize,
    /// The gaps between words that hold a comma or a semicolon.
    pub(in crate::parse) commas: usize,
    /// The blank lines above it.
    pub(in crate::parse) blank_lines: usize,
    /// Whether a title, an assignment or the end of a board comes before it.
    pub(in crate::parse) starts_board: bool,
    /// Whether it is the first row on a line that starts outside all brackets.
    pub(in crate::parse) starts_line: bool,
}

struct Bracket {
    closer: char,
    is_call: bool,
    /// The number of rows before it.
    first_row: usize,
}

/// The cells of a text, in rows.
#[derive(Default)]
pub(in crate::parse) struct Rows {
    pub(in crate::parse) cells: Vec<Option<u8>>,
    /// The offset of each cell, on a hex board.
    pub(super) offsets: Vec<usize>,
    pub(in crate::parse) rows: Vec<Row>,
    pub(super) titles: Vec<usize>,
    /// The offset of a table's header that counts its columns, but is also valid as cells.
    pub(super) header: Option<usize>,
    /// Whether anything was dropped that the clean reader does not know.
    pub(super) is_decorated: bool,
    /// The row that is being read.
    row: Row,
    brackets: Vec<Bracket>,
    /// The number of cells at the last quote or bar.
    field_start: usize,
    commas_since_cell: usize,
}

impl Rows {
    /// Reads the lines of `text` that start at `start` or later. A mask stands for `mask_cells`.
    pub(in crate::parse) fn read(
        &mut self,
        text: &str,
        start: usize,
        rules: &Rules,
        mask_cells: Option<usize>,
    ) -> Result<(), Fault> {
        let lines = lines::with_offsets(text).filter(|(offset, _)| *offset >= start);
        // In a table, a line of dashes is a border if the other rows have another way to say "off".
        let dashes_are_cells = lines.clone().all(|(_, line)| {
            !line.contains(is_bar) || line.chars().all(|c| "#*xX_-: \t".contains(c) || is_bar(c))
        });
        let mut tokeniser = Tokeniser { rules, in_comment: false, has_words: false };
        for (offset, line) in lines {
            if line.trim().is_empty() {
                self.row.blank_lines += 1;
                continue;
            }
            if lines::is_fence(line) || lines::is_border(line, dashes_are_cells, rules) {
                self.is_decorated = true;
                continue;
            }
            memory::ensure(line.len().saturating_mul(TOKEN_BYTES))?;
            let tokens = tokeniser.line(line, !self.brackets.is_empty());
            if self.is_heading(line, &tokens, rules) {
                self.titles.push(offset + line.len() - line.trim_start().len());
                self.row.starts_board = true;
                self.is_decorated = true;
                continue;
            }
            if self.rows.is_empty() && line.contains(is_bar) && lines::counts_columns(line) {
                self.header = Some(offset);
            }
            self.row.starts_line |= self.brackets.is_empty();
            self.is_decorated |= line.contains(|c: char| !c.is_ascii() || "({\"'`=".contains(c))
                || tokens
                    .first()
                    .is_none_or(|first| first.0 > line.len() - line.trim_start().len());
            self.is_decorated |= tokeniser.has_words;
            self.line(&tokens, offset, rules, mask_cells)?;
        }
        self.end_row()?;
        match self.brackets.last() {
            None => Ok(()),
            Some(open) => {
                Err(Fault::Expected(text.len(), format!("the closing `{}`", open.closer)))
            }
        }
    }

    /// Whether a line is a title, and not a row with a mistake in it.
    fn is_heading(&self, line: &str, tokens: &[(usize, Token)], rules: &Rules) -> bool {
        let is_word =
            |(_, token): &&(usize, Token)| matches!(token, Token::Cell { attached: false, .. });
        let is_refused = tokens.last().is_some_and(|last| last.1 == Token::Unknown);
        let is_prose = tokens.iter().filter(is_word).count() <= 1 && lines::is_title(line, rules);
        let has_brackets = line.contains("[[") || line.ends_with(['[', '{', '(']);
        is_refused
            && self.brackets.is_empty()
            && !has_brackets
            && (is_prose || (self.cells.is_empty() && lines::counts_columns(line)))
    }

    fn line(
        &mut self,
        tokens: &[(usize, Token)],
        line_offset: usize,
        rules: &Rules,
        mask_cells: Option<usize>,
    ) -> Result<(), Fault> {
        let mut previous = None;
        for &(offset, token) in tokens {
            let offset = line_offset + offset;
            match token {
                Token::Cell { state, attached } => {
                    self.cell(state, attached, offset)?;
                    if rules.are_hex() {
                        self.offsets.push(offset);
                    }
                }
                Token::Mask(digits) => self.mask(digits, offset, mask_cells)?,
                Token::Open { closer, is_call } => {
                    self.end_row()?;
                    self.is_decorated |= !self.brackets.is_empty();
                    memory::reserve(&mut self.brackets, 1)?;
                    self.brackets.push(Bracket { closer, is_call, first_row: self.rows.len() });
                }
                Token::Close(closer) => self.close(closer, offset)?,
                Token::Semicolon if !self.brackets.is_empty() => self.end_row()?,
                Token::Comma | Token::Semicolon => self.commas_since_cell += 1,
                Token::RowEnd => self.end_row()?,
                Token::Bar if previous == Some(Token::Bar) => return Err(Fault::NotACell(offset)),
                Token::Bar | Token::Quote => {
                    self.is_decorated |= previous.is_none();
                    if self.cells.len() - self.field_start > 1 {
                        self.end_row()?;
                    }
                    self.field_start = self.cells.len();
                }
                Token::Assignment => self.row.starts_board = true,
                Token::Unknown => return Err(Fault::NotACell(offset)),
            }
            previous = Some(token);
        }
        // The row of a nested bracket may be wrapped over several lines.
        let is_nested = self.brackets.iter().rev().filter(|open| !open.is_call).nth(1).is_some();
        if !is_nested {
            self.end_row()?;
        }
        Ok(())
    }

    fn cell(&mut self, state: Option<u8>, attached: bool, offset: usize) -> Result<(), Fault> {
        if self.row.words == 0 {
            self.row.offset = offset;
            self.row.cells.start = self.cells.len();
        } else if self.commas_since_cell > 1 {
            return Err(Fault::Expected(offset, "no empty cell before this one".into()));
        } else {
            self.row.commas += self.commas_since_cell;
        }
        self.commas_since_cell = 0;
        self.row.words += usize::from(!attached || self.row.words == 0);
        memory::reserve(&mut self.cells, 1)?;
        self.cells.push(state);
        Ok(())
    }

    /// Adds a whole board as one row, with bit 0 first.
    fn mask(&mut self, digits: &str, offset: usize, cells: Option<usize>) -> Result<(), Fault> {
        let Some(cells) = cells else { return Err(Fault::NotACell(offset)) };
        let nibbles = digits.chars().rev().filter_map(|c| c.to_digit(16));
        let mut bits = nibbles.flat_map(|nibble| (0..4).map(move |bit| (nibble >> bit) as u8 & 1));
        self.end_row()?;
        self.row.starts_board = true;
        for index in 0..cells {
            self.cell(Some(bits.next().unwrap_or(0)), index > 0, offset)?;
        }
        if bits.any(|bit| bit == 1) {
            return Err(Fault::Expected(offset, format!("a mask of at most {cells} bits")));
        }
        self.end_row()
    }

    fn close(&mut self, closer: char, offset: usize) -> Result<(), Fault> {
        self.end_row()?;
        match self.brackets.pop() {
            Some(open) if open.closer == closer => {
                if self.rows.len() - open.first_row > 1 {
                    self.rows[open.first_row].starts_board = true;
                    self.row.starts_board = true;
                }
                Ok(())
            }
            Some(open) => Err(Fault::Expected(offset, format!("the closing `{}`", open.closer))),
            None => Err(Fault::NotACell(offset)),
        }
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        self.field_start = self.cells.len();
        if self.row.words > 0 {
            self.row.cells.end = self.cells.len();
            memory::reserve(&mut self.rows, 1)?;
            self.rows.push(std::mem::take(&mut self.row));
        }
        Ok(())
    }

    /// The blank lines that every row has above it. More than that suggests a new board.
    pub(in crate::parse) fn spacing(&self) -> usize {
        self.rows.iter().skip(1).map(|row| row.blank_lines).min().unwrap_or(0)
    }

    /// The rows of each board. Besides brackets and titles, `starts_board` may start one.
    pub(in crate::parse) fn boards(
        &self,
        starts_board: impl Fn(&Row) -> bool,
    ) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(move |_, row| !row.starts_board && !starts_board(row))
    }
}
