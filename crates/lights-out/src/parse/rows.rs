//! The rows of cells that a grammar finds, with its doubts about them.

use grid_core::{Error, memory};

use super::doubts::{self, Doubt};
use super::words::{self, Cell, Word, not_a_cell};
use crate::rules::Rules;
use crate::symbols::bare;
use crate::syntax::{Fault, before};

pub(super) type Fit<'a> = Result<(), Fault<'a>>;

/// A text may have millions of rows, so this is small.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    offset: u32,
    /// The number of its first cell, and of the cell after its last.
    pub(super) start: u32,
    pub(super) end: u32,
    /// The blank lines above it.
    pub(super) blank_lines: u8,
    /// Whether a title, a label or the end of a board comes before it.
    pub(super) starts_board: bool,
    /// Whether it is the first row on a line that starts outside all brackets.
    pub(super) starts_line: bool,
    /// Whether its cells are separated in several ways, so that it may be several rows.
    pub(super) is_uneven: bool,
}

impl Row {
    pub(super) fn len(&self) -> usize {
        (self.end - self.start) as usize
    }
}

pub(super) struct Rows<'a> {
    pub(super) text: &'a str,
    pub(super) rules: &'a Rules,
    pub(super) cells: Vec<Cell>,
    /// The offset of each cell, on a hex board.
    pub(super) offsets: Vec<usize>,
    pub(super) rows: Vec<Row>,
    /// The row that is being read, or the next one.
    pub(super) row: Row,
    /// The first doubt of each kind.
    pub(super) doubts: Vec<(Doubt, &'a str, String)>,
    /// The first title, and the number of titles.
    pub(super) titles: Option<(&'a str, usize)>,
    /// Whether a space between quotes or bars is an unlit cell, and not a gap.
    pub(super) spaces_are_cells: bool,
    /// Whether a cell was more than a symbol, as `True` and `1.0` are.
    pub(super) has_values: bool,
    /// The first symbol that was seen for each state.
    spellings: Vec<(u8, &'a str)>,
    /// The first row between quotes or bars, and a later one that has its spaces elsewhere.
    first_field: Option<&'a str>,
    ragged_field: Option<&'a str>,
    /// The words in this row, its first separator, and the separators since its last word.
    words: usize,
    first_separator: Option<char>,
    separators: (Option<char>, usize),
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, rules: &'a Rules) -> Self {
        Self {
            text,
            rules,
            cells: Vec::new(),
            offsets: Vec::new(),
            rows: Vec::new(),
            row: Row::default(),
            doubts: Vec::new(),
            titles: None,
            spaces_are_cells: false,
            has_values: false,
            spellings: Vec::new(),
            first_field: None,
            ragged_field: None,
            words: 0,
            first_separator: None,
            separators: (None, 0),
        }
    }

    pub(super) fn place(&self, row: &Row) -> &'a str {
        &self.text[row.offset as usize..]
    }

    pub(super) fn doubt(&mut self, doubt: Doubt, place: &'a str, message: impl ToString) {
        if self.doubts.iter().all(|earlier| earlier.0 != doubt) {
            self.doubts.push((doubt, place, message.to_string()));
        }
    }

    pub(super) fn title(&mut self, line: &'a str) {
        self.titles.get_or_insert((line, 0)).1 += 1;
        self.row.starts_board = true;
    }

    /// Notes a `,` or a `;` between two words.
    pub(super) fn separator(&mut self, separator: char) {
        self.separators = (Some(separator), self.separators.1 + 1);
    }

    /// Adds words with gaps between them. A `/` or a `|` ends a row, and rows so joined are a board.
    pub(super) fn words(&mut self, mut text: &'a str) -> Fit<'a> {
        let first_row = self.rows.len();
        let mut is_joined = false;
        while !text.is_empty() {
            let len = text.find([' ', '\t', '\u{200b}', ',', ';', '/', '|']).unwrap_or(text.len());
            if len > 0 {
                self.word(&text[..len])?;
            }
            let mut rest = text[len..].chars();
            match rest.next() {
                Some(separator @ (',' | ';')) => self.separator(separator),
                Some('/' | '|') if self.words == 0 => return Err(not_a_cell(text, self.rules)),
                Some('/' | '|') => {
                    is_joined = true;
                    self.end_row()?;
                }
                _ => {}
            }
            text = rest.as_str();
        }
        if is_joined && self.rules.notation.shape.is_none() {
            self.end_board(first_row)
        } else {
            Ok(())
        }
    }

    /// Adds what stands between quotes or bars: one cell of this row, or else a row of its own.
    pub(super) fn field(&mut self, field: &'a str) -> Fit<'a> {
        if self.is_one_cell(field) {
            return self.spaced(field);
        }
        self.end_row()?;
        self.spaced(field)?;
        self.end_row()
    }

    pub(super) fn is_one_cell(&self, field: &str) -> bool {
        let word = if self.spaces_are_cells { field } else { field.trim() };
        words::symbols(word).nth(1).is_none()
            || matches!(words::meaning(word, self.rules), Ok(Word::Value(_)))
    }

    /// Adds a field whose spaces may be cells.
    fn spaced(&mut self, field: &'a str) -> Fit<'a> {
        if field.is_empty() || (field.trim().is_empty() && !self.spaces_are_cells) {
            return Err(Fault::Wrong(field, "this cell is empty".into()));
        }
        if !self.spaces_are_cells {
            let first = *self.first_field.get_or_insert(field);
            let mut pairs = words::symbols(first).zip(words::symbols(field));
            if pairs.any(|(a, b)| (a == " ") != (b == " ")) {
                self.ragged_field.get_or_insert(field);
            }
            return self.words(field);
        }
        self.start_word(field)?;
        words::symbols(field).try_for_each(|symbol| match words::cell(symbol, self.rules) {
            _ if symbol == " " => self.push(symbol, Some(0)),
            // Where another symbol is off, a space may as well be a missing cell.
            Some(cell) if cell != Some(0) && symbol.parse::<u8>().is_err() => {
                self.symbol(symbol, cell)
            }
            _ => Err(Fault::Wrong(field, "a space can't be a cell beside these symbols".into())),
        })
    }

    fn word(&mut self, word: &'a str) -> Fit<'a> {
        let rules = self.rules;
        let size = rules.notation.shape.map(|(rows, cols)| rows * cols);
        let meaning = words::meaning(word, rules)?;
        self.has_values |= !matches!(meaning, Word::Symbols);
        let is_row = matches!(meaning, Word::Binary(_) | Word::Mask(_));
        if is_row {
            self.end_row()?;
        }
        self.start_word(word)?;
        match (meaning, size) {
            (Word::Value(cell), _) => self.push(word, cell)?,
            (Word::Symbols, _) => words::symbols(word)
                .try_for_each(|symbol| self.symbol(symbol, words::cell(symbol, rules).flatten()))?,
            (Word::Binary(digits), _) => {
                let mut bits = digits.bytes().filter(|&digit| digit != b'_');
                if rules.notation.shape.is_some_and(|(_, cols)| bits.clone().count() > cols) {
                    let message = "these bits were read as written, so bit 0 is the last cell";
                    self.doubt(Doubt::Bits, word, message);
                }
                bits.try_for_each(|digit| self.push(word, Some(digit - b'0')))?;
            }
            (Word::Mask(_), None) => return Err(not_a_cell(word, rules)),
            (Word::Mask(digits), Some(size)) => {
                let nibbles = digits.chars().rev().filter_map(|c| c.to_digit(16));
                let mut bits = nibbles.flat_map(|nibble| (0..4).map(move |bit| nibble >> bit & 1));
                self.row.starts_board = true;
                (0..size)
                    .try_for_each(|_| self.push(word, Some(bits.next().unwrap_or(0) as u8)))?;
                if bits.any(|bit| bit == 1) {
                    return Err(Fault::Expected(word, format!("a mask of at most {size} bits")));
                }
            }
        }
        if is_row { self.end_row() } else { Ok(()) }
    }

    fn start_word(&mut self, word: &'a str) -> Fit<'a> {
        let (separator, count) = std::mem::take(&mut self.separators);
        match self.words {
            0 => self.row.offset = before(self.text, word).len() as u32,
            _ if count > 1 => {
                return Err(Fault::Expected(word, "no empty cell before this one".into()));
            }
            1 => self.first_separator = separator,
            _ => self.row.is_uneven |= separator != self.first_separator,
        }
        self.words += 1;
        Ok(())
    }

    /// Adds the cell of a symbol. If default symbols are mixed, some may be a frame or a sign.
    fn symbol(&mut self, symbol: &'a str, cell: Cell) -> Fit<'a> {
        if let Some(state) = cell
            && self.rules.notation.symbols.is_none()
            && !self.spellings.contains(&(state, bare(symbol)))
        {
            let first = |text: &str| text.chars().next().unwrap_or(' ');
            for (known, other) in self.spellings.clone() {
                let (a, b) = (first(other), first(symbol));
                if a.is_ascii_digit() != b.is_ascii_digit() {
                    let sign = if b.is_ascii_digit() { other } else { symbol };
                    self.doubt(
                        Doubt::MixedSymbols,
                        sign,
                        doubts::mixed_symbols(first(sign), false),
                    );
                } else if known == state {
                    self.doubt(Doubt::MixedSymbols, symbol, doubts::two_symbols(a, b, state));
                }
            }
            self.spellings.push((state, bare(symbol)));
        }
        self.push(symbol, cell)
    }

    fn push(&mut self, place: &str, cell: Cell) -> Fit<'a> {
        if self.rules.are_hex() {
            memory::reserve(&mut self.offsets, 1)?;
            self.offsets.push(before(self.text, place).len());
        }
        memory::reserve(&mut self.cells, 1)?;
        self.cells.push(cell);
        Ok(())
    }

    pub(super) fn end_row(&mut self) -> Fit<'a> {
        let words = std::mem::take(&mut self.words);
        if self.rows.last().map_or(0, |last| last.end as usize) == self.cells.len() {
            return Ok(());
        }
        let mut row = std::mem::take(&mut self.row);
        row.end = u32::try_from(self.cells.len()).map_err(|_| Error::OutOfMemory)?;
        if let Some(last) = self.rows.last() {
            row.start = last.end;
            let between = before(self.place(last), self.place(&row)).split_inclusive('\n');
            let blank = between.filter(|line| line.ends_with('\n') && line.trim().is_empty());
            row.blank_lines = blank.take(u8::MAX.into()).count() as u8;
        }
        row.is_uneven |= words != 1 && words != row.len();
        memory::reserve(&mut self.rows, 1)?;
        self.rows.push(row);
        Ok(())
    }

    /// Ends the row. If there are several from `first_row` on, they are a whole board.
    pub(super) fn end_board(&mut self, first_row: usize) -> Fit<'a> {
        self.end_row()?;
        if self.rows.len() - first_row > 1 {
            self.rows[first_row].starts_board = true;
            self.row.starts_board = true;
        }
        Ok(())
    }

    /// Checks what can only be known at the end of the text.
    pub(super) fn finish(&mut self) -> Fit<'a> {
        self.end_row()?;
        if self.rows.is_empty() {
            let place = self.titles.map_or(self.text.trim_start(), |(first, _)| first);
            return Err(not_a_cell(place, self.rules));
        }
        match self.ragged_field {
            Some(field) if !self.has_values && !self.rules.are_hex() => {
                let message =
                    "the spaces here are not where the first row has them, so they may be cells";
                Err(Fault::Wrong(field, message.into()))
            }
            _ => Ok(()),
        }
    }

    /// The blank lines that every row has above it. More than that suggests a new board.
    pub(super) fn spacing(&self) -> u8 {
        self.rows.iter().skip(1).map(|row| row.blank_lines).min().unwrap_or(0)
    }

    /// The rows of each board. Besides brackets and titles, `starts_board` may start one.
    pub(super) fn boards(
        &self,
        starts_board: impl Fn(&Row) -> bool,
    ) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(move |_, row| !row.starts_board && !starts_board(row))
    }
}
