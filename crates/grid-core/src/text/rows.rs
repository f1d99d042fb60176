//! Rows of one-character cells, with or without separators.

use super::numbers::Numbers;
use super::pattern::Pattern;
use super::pieces::Piece;
use super::quote::plural;
use super::scanner::{Gap, Mark, Scanner};
use crate::{BitGrid, Bits, Error, vectorize};

/// What a character means as a cell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Symbol {
    /// A code below 3. The reader may take more cells with this character without decoding them.
    Common(u8),
    /// A code whose character the reader must pass to [`Alphabet::decode`] every time.
    Rare(u8),
}

/// The symbols of one kind of grid.
pub trait Alphabet {
    /// The meaning of `c`, which stands next in `scanner` and would be cell number `index`.
    fn decode(&mut self, c: char, index: usize, scanner: &Scanner) -> Result<Symbol, Error>;

    /// Whether `c` ends a row, as the end of a line does.
    fn ends_row(&self, _c: char) -> bool {
        false
    }

    /// Advice on how to write rows, for the error that a row separates only some of its cells.
    fn rows_help(&self) -> &'static str {
        "a cell is one character, and each row has a line of its own"
    }
}

/// One row, as read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Where it starts.
    pub start: Mark,
    /// The number of cells.
    pub cells: usize,
    /// Whether it has more cells than the limit. The scanner then stands at the first extra cell.
    pub overflows: bool,
    /// Whether semicolons separate some cells, and something else separates others.
    pub mixes_semicolons: bool,
    /// Whether its gaps differ in any way.
    pub has_uneven_gaps: bool,
}

/// Reads cells into bit planes: bit `p` of each cell's code goes to plane `p`.
#[derive(Debug)]
pub struct RowReader<A, const PLANES: usize> {
    /// The symbols.
    pub alphabet: A,
    /// The cells so far, in reading order.
    pub planes: [Bits; PLANES],
    pattern: Pattern,
}

impl<A: Alphabet, const PLANES: usize> RowReader<A, PLANES> {
    /// A reader with no cells yet.
    pub fn new(alphabet: A) -> Self {
        let planes = std::array::from_fn(|_| Bits::default());
        Self { alphabet, planes, pattern: Pattern::default() }
    }

    /// The number of cells read.
    pub fn cells(&self) -> usize {
        self.planes[0].len()
    }

    fn reserve(&mut self, cells: usize) -> Result<(), Error> {
        self.planes.iter_mut().try_for_each(|plane| plane.reserve(cells))
    }

    /// Takes at least one cell and at most `limit`: as many as follow each other in the pattern.
    fn matching_cells(&mut self, scanner: &mut Scanner, limit: usize) -> Result<usize, Error> {
        let pattern = self.pattern;
        let (text, len) = scanner.window();
        let limit = limit.min((len + pattern.gap_len) / (pattern.gap_len + 1));
        self.reserve(limit)?;
        let taken = vectorize!(simd => pattern.take(simd, text, limit, &mut self.planes));
        if taken == 0 {
            self.cell(scanner)?;
            return Ok(1);
        }
        let breaks_lines = pattern.gap[..pattern.gap_len].contains(&b'\n');
        scanner.advance(pattern.span(taken), if breaks_lines { taken - 1 } else { 0 });
        Ok(taken)
    }

    /// Takes one cell through the alphabet, and notes its character in the pattern.
    #[inline]
    fn cell(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let c = scanner.peek().unwrap_or('\n');
        let code = match self.alphabet.decode(c, self.cells(), scanner)? {
            Symbol::Common(code) => {
                self.pattern.spelling[usize::from(code)] = c.is_ascii().then_some(c as u8);
                code
            }
            Symbol::Rare(code) => code,
        };
        self.reserve(1)?;
        for (place, plane) in self.planes.iter_mut().enumerate() {
            plane.push(code >> place & 1 == 1);
        }
        scanner.bump();
        Ok(())
    }

    /// Steps over the gap after a cell. `None` if the row ends there.
    #[inline]
    fn gap(&self, scanner: &mut Scanner) -> Result<Option<Gap>, Error> {
        let start = scanner.mark();
        let gap = scanner.gap_until(|c| self.alphabet.ends_row(c));
        if scanner.peek().is_none_or(|c| c == '\n' || self.alphabet.ends_row(c)) {
            return Ok(None);
        }
        if gap.skips_a_cell() {
            return Err(scanner.empty_cell(start));
        }
        Ok(Some(gap))
    }

    /// Takes what follows `gap`: a run of cells with the same gap, or else a single cell.
    fn cells_after(
        &mut self,
        gap: Gap,
        scanner: &mut Scanner,
        limit: usize,
    ) -> Result<usize, Error> {
        let Some(bytes) = gap.bytes else {
            self.cell(scanner)?;
            return Ok(1);
        };
        self.pattern.gap = bytes;
        self.pattern.gap_len = gap.len;
        self.matching_cells(scanner, limit)
    }

    /// Reads the row that starts here, up to `limit` cells but at least one, and stops at its end.
    pub fn row(&mut self, scanner: &mut Scanner, limit: usize) -> Result<Row, Error> {
        let start = scanner.mark();
        let mut row = Row {
            start,
            cells: 1,
            overflows: false,
            mixes_semicolons: false,
            has_uneven_gaps: false,
        };
        self.cell(scanner)?;
        let mut first_gap = None;
        while let Some(gap) = self.gap(scanner)? {
            let first = *first_gap.get_or_insert(gap);
            if (first.len == 0) != (gap.len == 0) {
                let here = scanner.mark();
                self.cell(scanner)?;
                return Err(scanner
                    .error_at(here, "this row separates some cells but not all")
                    .with_help(self.alphabet.rows_help()));
            }
            row.has_uneven_gaps |= first != gap;
            row.mixes_semicolons |= first.semicolons != gap.semicolons;
            if row.cells >= limit {
                row.overflows = true;
                break;
            }
            row.cells += self.cells_after(gap, scanner, limit - row.cells)?;
        }
        Ok(row)
    }

    /// Reads the row that starts here, which must have `cols` cells and is row `number`.
    pub fn row_of(
        &mut self,
        scanner: &mut Scanner,
        cols: usize,
        number: usize,
    ) -> Result<Row, Error> {
        let row = self.row(scanner, cols)?;
        if row.overflows {
            let wanted = plural(cols, "cell");
            return Err(scanner.expected(format_args!("the end of row {number} after {wanted}")));
        }
        if row.cells < cols {
            let wanted = plural(cols, "cell");
            let found = row.cells;
            return Err(
                scanner.error(format_args!("expected {wanted} in row {number}, found {found}"))
            );
        }
        Ok(row)
    }

    /// At the end of a row, takes up to `limit` more rows with exactly the same layout and no
    /// blank line between them. Returns their number.
    pub fn like_rows(
        &mut self,
        scanner: &mut Scanner,
        cols: usize,
        limit: usize,
    ) -> Result<usize, Error> {
        self.like_rows_after(b'\n', scanner, cols, limit)
    }

    /// [`Self::like_rows`], for rows that each follow the byte `separator`.
    pub fn like_rows_after(
        &mut self,
        separator: u8,
        scanner: &mut Scanner,
        cols: usize,
        limit: usize,
    ) -> Result<usize, Error> {
        let shared = self.rows_in_pieces(separator, scanner, cols, limit)?;
        let (text, len) = scanner.window();
        self.reserve(len)?;
        let (pattern, planes) = (self.pattern, &mut self.planes);
        let (rows, used) = take_rows(pattern, text, len, separator, cols, limit - shared, planes);
        scanner.advance(used, if separator == b'\n' { rows } else { 0 });
        Ok(shared + rows)
    }

    /// The part of [`Self::like_rows_after`] that threads can share.
    fn rows_in_pieces(
        &mut self,
        separator: u8,
        scanner: &mut Scanner,
        cols: usize,
        limit: usize,
    ) -> Result<usize, Error> {
        let pattern = self.pattern;
        let (text, _) = scanner.window();
        let row_bytes = separator_len(separator, text[0]) + pattern.span(cols);
        let convert = |text: &[u8], len, size: usize| {
            let most = size / row_bytes;
            let mut planes: [Bits; PLANES] =
                std::array::from_fn(|_| Bits::with_capacity(most * cols));
            let (rows, used) = take_rows(pattern, text, len, separator, cols, most, &mut planes);
            let lines = if separator == b'\n' { rows } else { 0 };
            (rows == most).then_some(Piece { bytes: 0..used, lines, value: (rows, planes) })
        };
        let planes = &mut self.planes;
        let mut taken = 0;
        let mut room = Ok(());
        scanner.read_pieces(row_bytes, convert, |(rows, pieces)| {
            room = planes.iter_mut().try_for_each(|plane| plane.reserve(rows * cols));
            if room.is_err() || taken + rows > limit {
                return false;
            }
            for (plane, piece) in planes.iter_mut().zip(pieces) {
                vectorize!(_ => plane.push_words(piece.words(), piece.len()));
            }
            taken += rows;
            true
        });
        room.map(|()| taken)
    }

    /// Reads cells however they are spread over lines, until there are `limit` or the text ends.
    pub fn sequence(&mut self, scanner: &mut Scanner, limit: usize) -> Result<(), Error> {
        let mut gap = None;
        while self.cells() < limit {
            let wanted = limit - self.cells();
            if let Some(gap) = gap {
                self.cells_after(gap, scanner, wanted)?;
            } else {
                (self.pattern.gap, self.pattern.gap_len) = match scanner.ahead(1).first() {
                    Some(b'\r') => (*b"\r\n", 2),
                    _ => (*b"\n\0", 1),
                };
                if !scanner.next_line()? {
                    break;
                }
                self.matching_cells(scanner, wanted)?;
            }
            gap = self.gap(scanner)?;
        }
        Ok(())
    }
}

/// The bytes before a row, of which the first is `first`: a line feed may follow a carriage return.
#[inline(always)]
fn separator_len(separator: u8, first: u8) -> usize {
    1 + usize::from(separator == b'\n' && first == b'\r')
}

/// Appends to `planes` up to `limit` rows of `text[..len]`, each after its `separator`. Returns the
/// number of rows taken, and the number of bytes that they use.
fn take_rows<const PLANES: usize>(
    pattern: Pattern,
    text: &[u8],
    len: usize,
    separator: u8,
    cols: usize,
    limit: usize,
    planes: &mut [Bits; PLANES],
) -> (usize, usize) {
    let before = planes[0].len();
    let span = pattern.span(cols);
    vectorize!(simd => {
        let mut rows = 0;
        let mut used = 0;
        while rows < limit {
            let start = used + separator_len(separator, text[used]);
            let end = start + span;
            if end >= len
                || text[start - 1] != separator
                || ![b'\r', b'\n', separator].contains(&text[end])
            {
                break;
            }
            if pattern.take(simd, &text[start..], cols, planes) < cols {
                for plane in planes {
                    plane.resize(before + rows * cols);
                }
                break;
            }
            rows += 1;
            used = end;
        }
        (rows, used)
    })
}

/// The digits 0 and 1.
struct Binary;

impl Alphabet for Binary {
    #[inline]
    fn decode(&mut self, c: char, _: usize, scanner: &Scanner) -> Result<Symbol, Error> {
        match c {
            '0' | '1' => Ok(Symbol::Common(c as u8 - b'0')),
            _ => Err(scanner.expected("0 or 1")),
        }
    }
}

/// Reads a whole input of a line `ROWS COLS` and that many zeros and ones.
pub fn read_sized_grid(scanner: &mut Scanner) -> Result<BitGrid, Error> {
    let mut numbers = Numbers::default();
    let rows = numbers.next(scanner, "the number of rows", 1..=BitGrid::MAX_SIDE)? as usize;
    let cols = numbers.next(scanner, "the number of columns", 1..=BitGrid::MAX_SIDE)? as usize;
    BitGrid::check_size(rows, cols).map_err(|error| numbers.error(scanner, error))?;
    scanner.end_line("the size")?;

    let mut reader = RowReader::<_, 1>::new(Binary);
    let mut read = 0;
    while read < rows {
        if !scanner.next_line()? {
            return Err(scanner.expected(format_args!("row {} of {rows}", read + 1)));
        }
        reader.row_of(scanner, cols, read + 1)?;
        read += 1 + reader.like_rows(scanner, cols, rows - read - 1)?;
    }
    scanner.end_input(plural(rows, "row"))?;
    let [bits] = reader.planes;
    Ok(BitGrid::from_bits(rows, cols, bits))
}
