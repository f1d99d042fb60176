//! Reading a picture. It declares no size, so a doubtful shape is refused, never guessed.

use grid_core::text::{Mark, Row, RowReader, Scanner};
use grid_core::{BitGrid, Bits, DigitGrid, Error};

use super::alphabet::{Cells, ROWS_HELP};
use crate::parse::doubts::{self, Doubt, Doubts, Spacing};
use crate::parse::titles::{fields, numbers};
use crate::picture::Picture;
use crate::rules::Rules;

/// A picture of fewer cells is copied out of the reader's buffer, so that the buffer is used again.
const SMALL_CELLS: usize = 1 << 16;
/// The look-ahead that is enough to tell a size line from a row.
const SIZE_LINE_BYTES: usize = 512;

/// Reads pictures, one after another.
pub(super) struct PictureReader<'a> {
    cells: RowReader<Cells<'a>, 1>,
    /// Whether a picture ends with its line.
    pub(super) is_one_line: bool,
    rows: usize,
    first: Option<Row>,
    spacing: Spacing,
    pub(super) doubts: Doubts,
    /// Whether every row so far had a line of its own, and no bracket.
    pub(super) is_plain: bool,
    /// Whether a whole row was ever read.
    pub(super) has_read_row: bool,
    /// A row of this picture whose gaps differ.
    uneven_row: Option<Mark>,
}

impl<'a> PictureReader<'a> {
    pub(super) fn new(rules: &'a Rules, is_one_line: bool) -> Self {
        let cells = RowReader::new(Cells::new(rules));
        Self {
            cells,
            is_one_line,
            rows: 0,
            first: None,
            spacing: Spacing::default(),
            doubts: Doubts::default(),
            is_plain: true,
            has_read_row: false,
            uneven_row: None,
        }
    }

    /// Reads the picture that starts here.
    pub(super) fn read(&mut self, scanner: &mut Scanner) -> Result<Picture, Error> {
        let declared = if self.is_one_line { None } else { self.size_line(scanner)? };
        self.cells.alphabet.in_brackets = scanner.eat('[');
        self.is_plain &= !self.cells.alphabet.in_brackets;
        if self.cells.alphabet.in_brackets { self.bracketed(scanner) } else { self.bare(scanner) }?;

        let first = self.first.take().expect("a picture has a row");
        let rows = std::mem::take(&mut self.rows);
        let cols = first.cells;
        if rows == 1 && first.has_uneven_gaps {
            let message =
                "this line separates its cells in more than one way, so it may be several rows";
            return Err(scanner.error_at(first.start, message).with_help(ROWS_HELP));
        }
        if let Some((mark, height, width)) = declared
            && (height, width) != (rows, cols)
        {
            let message = format_args!(
                "this line gives the size {height}x{width}, but the picture below is {rows}x{cols}"
            );
            return Err(scanner
                .error_at(mark, message)
                .with_help("a size line is `ROWS COLUMNS`, and may be left out"));
        }
        let bits = BitGrid::from_bits(rows, cols, self.take_bits());
        self.doubt_mixed_symbols(scanner, &bits);
        if self.cells.alphabet.others.is_empty() {
            return Ok(bits.into());
        }
        let mut others = self.cells.alphabet.others.drain(..).peekable();
        Ok(Picture::from_fn(rows, cols, |row, col| {
            others
                .next_if(|other| other.0 == row * cols + col)
                .map_or(bits.digit(row, col), |other| other.1)
        }))
    }

    /// Doubts a picture that mixes digits and default symbols, or has two symbols for one state, or
    /// may have spaces for its unlit cells.
    fn doubt_mixed_symbols(&mut self, scanner: &Scanner, lit: &BitGrid) {
        let has_digit = std::mem::take(&mut self.cells.alphabet.has_digit);
        if let Some((sign, cell, mark)) = self.cells.alphabet.first_sign.take()
            && has_digit
        {
            let is_mask = matches!(sign, 'x' | 'X') && cell == 1 && !lit.get(0, 0);
            let warning = || scanner.error_at(mark, doubts::mixed_symbols(sign, is_mask));
            self.doubts.add(Doubt::MixedSymbols, warning);
        }
        let Cells { changes, others, .. } = &mut self.cells.alphabet;
        for (last, next, state, cell, mark) in changes.drain(..) {
            let is_other = |cell| others.binary_search_by_key(&cell, |other| other.0).is_ok();
            if (0..cell).any(|cell| u8::from(lit.bits().get(cell)) == state && !is_other(cell)) {
                let warning = || scanner.error_at(mark, doubts::two_symbols(last, next, state));
                self.doubts.add(Doubt::MixedSymbols, warning);
            }
        }
        if let Some(mark) = self.uneven_row.take()
            && lit.count_ones() == lit.bits().len() as u64
        {
            let message = "these spaces were read as gaps; write `.` for each unlit cell";
            self.doubts.add(Doubt::Spaces, || scanner.error_at(mark, message));
        }
    }

    /// Doubts a picture with blank lines between only some rows. `rows` were read up to `last`.
    fn doubt_spacing(&mut self, scanner: &Scanner, rows: usize, last: Mark) {
        if rows > 0 && !self.spacing.add(rows as u64, last.line) {
            let message = if self.is_one_line {
                "a blank line may separate boards here, but each line was read as a puzzle of one row"
            } else {
                doubts::ONE_BOARD
            };
            self.doubts.add(Doubt::BlankLine, || scanner.error_at(last, message));
        }
    }

    /// The cells read so far.
    fn take_bits(&mut self) -> Bits {
        let buffer = &mut self.cells.planes[0];
        let bits = if buffer.len() < SMALL_CELLS { buffer.clone() } else { std::mem::take(buffer) };
        buffer.resize(0);
        bits
    }

    /// Steps over a first line of two numbers that can't be a row of what follows.
    fn size_line(&self, scanner: &mut Scanner) -> Result<Option<(Mark, usize, usize)>, Error> {
        let ahead = scanner.ahead(SIZE_LINE_BYTES);
        let text: String = String::from_utf8_lossy(&ahead[..ahead.len().min(SIZE_LINE_BYTES)])
            .chars()
            .map(Scanner::plain)
            .collect();
        let mut lines = text.lines().filter(|line| fields(line).next().is_some());
        let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return Ok(None) };
        let Some(&[rows, cols]) = numbers(first).as_deref() else { return Ok(None) };
        let is_cell = |word| self.cells.alphabet.rules.state_of(word).is_some();
        if fields(first).all(is_cell) && fields(second).flat_map(str::chars).count() == 2 {
            return Ok(None);
        }
        let mark = scanner.mark();
        self.cells
            .alphabet
            .rules
            .check_size(rows, cols, false)
            .map_err(|error| scanner.error(error))?;
        scanner.skip_while(|c| c != '\n');
        scanner.next_line().map(|_| Some((mark, rows, cols)))
    }

    /// The most cells that this picture may have.
    fn max_cells(&self) -> u64 {
        self.cells.alphabet.rules.max_cells(!self.cells.alphabet.others.is_empty())
    }

    fn max_rows(&self, cols: usize) -> usize {
        (self.max_cells() / cols as u64).min(BitGrid::MAX_SIDE) as usize
    }

    fn row(&mut self, scanner: &mut Scanner) -> Result<Row, Error> {
        self.rows += 1;
        let row = match self.first {
            None => self.cells.row(scanner, self.max_cells().min(BitGrid::MAX_SIDE) as usize)?,
            Some(first) => self.cells.row_of(scanner, first.cells, self.rows)?,
        };
        self.first.get_or_insert(row);
        self.has_read_row = true;
        if row.has_uneven_gaps {
            self.uneven_row.get_or_insert(row.start);
        }
        self.doubt_spacing(scanner, 1, row.start);
        if row.mixes_semicolons {
            let message = "this row has `;` beside another separator, so it may be several rows";
            return Err(scanner.error_at(row.start, message).with_help(ROWS_HELP));
        }
        let Cells { rules, others, .. } = &self.cells.alphabet;
        let size =
            rules.check_size(self.rows, row.cells + usize::from(row.overflows), !others.is_empty());
        size.map(|()| row).map_err(|error| scanner.error_at(row.start, error))
    }

    /// Reads rows that are separated by `/` or `|` on one line, or else by line ends.
    fn bare(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let first = self.row(scanner)?;
        let is_slashed = !scanner.at_line_end();
        if is_slashed {
            self.is_plain = false;
            let most = self.max_rows(first.cells) - self.rows;
            self.rows += self.cells.like_rows_after(b'/', scanner, first.cells, most)?;
        }
        while scanner.eat('/') || scanner.eat('|') {
            scanner.gap();
            if !scanner.at_line_end() {
                self.row(scanner)?;
            }
        }
        while !self.is_one_line && scanner.next_line()? {
            if !is_slashed && scanner.mark().column != first.start.column {
                let help = "write `_` for a missing cell, and start all rows in one column";
                return Err(scanner
                    .error("this row is not indented as the first is")
                    .with_help(help));
            }
            if is_slashed {
                return Err(mixed_row_ends(scanner));
            }
            let row = self.row(scanner)?;
            if !scanner.at_line_end() {
                return Err(mixed_row_ends(scanner));
            }
            if row.start.column == 1 {
                let most = self.max_rows(row.cells);
                let more = self.cells.like_rows(scanner, row.cells, most - self.rows)?;
                self.rows += more;
                self.doubt_spacing(scanner, more, scanner.mark());
            }
        }
        Ok(())
    }

    /// Reads `0 1; 1 0]` or `[0,1],[1,0]]`.
    fn bracketed(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let is_one_line = self.is_one_line;
        let is_blank = |c| c == ' ' || c == '\t' || (c == '\n' && !is_one_line);
        scanner.skip_while(is_blank);
        let is_nested = scanner.peek() == Some('[');
        loop {
            if is_nested && !scanner.eat('[') {
                return Err(scanner.expected("`[` before a row, or the closing `]`"));
            }
            scanner.skip_while(is_blank);
            self.row(scanner)?;
            if is_nested && !scanner.eat(']') {
                return Err(scanner.expected("`]` after the row"));
            }
            scanner.skip_while(|c| is_blank(c) || ",;/|".contains(c));
            if scanner.eat(']') {
                return Ok(());
            }
            if scanner.at_line_end() {
                return Err(scanner.expected("the closing `]`"));
            }
        }
    }
}

fn mixed_row_ends(scanner: &Scanner) -> Error {
    scanner
        .error("this picture has several lines, and also `/` or `|`")
        .with_help("separate rows in one way only")
}
