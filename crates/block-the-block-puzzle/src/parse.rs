//! Reading the input, in its three forms.

use std::io::Read;
use std::str::FromStr;

use grid_core::Error;
use grid_core::text::{Alphabet, Numbers, RowReader, Scanner, Symbol, plural};

use crate::Puzzle;

const MAX_CELLS: usize = Puzzle::MAX_CELLS as usize;

impl Puzzle {
    /// Reads the rows, alone or after their number, or TopCoder's own `{"b..$", "...."}`.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// The symbols of a board. Bit 0 of a symbol means a hole, and bit 1 a start.
struct Cells {
    /// The index of the goal, once it has been read.
    goal: Option<usize>,
    /// Whether each row ends with a quote.
    quoted: bool,
}

impl Alphabet for Cells {
    fn decode(&mut self, c: char, index: usize, scanner: &Scanner) -> Result<Symbol, Error> {
        match c {
            '.' => Ok(Symbol::Common(0)),
            'H' | 'h' => Ok(Symbol::Common(1)),
            'b' | 'B' => Ok(Symbol::Common(2)),
            '$' if self.goal.is_some() => {
                Err(scanner.error("expected one goal `$`, found a second"))
            }
            '$' => {
                self.goal = Some(index);
                Ok(Symbol::Rare(0))
            }
            _ => Err(scanner.expected("`.`, `H`, `b` or `$`")),
        }
    }

    fn ends_row(&self, c: char) -> bool {
        self.quoted && c == '"'
    }
}

/// The rows so far.
struct Board {
    reader: RowReader<Cells, 2>,
    rows: usize,
    cols: usize,
}

impl Board {
    fn row(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        self.rows += 1;
        if self.rows == 1 {
            let row = self.reader.row(scanner, MAX_CELLS)?;
            self.cols = row.cells;
            // A first row that is too long was cut at the limit. Counting it twice reports that.
            return self.check_size(scanner, 1 + usize::from(row.overflows));
        }
        self.check_size(scanner, self.rows)?;
        self.reader.row_of(scanner, self.cols, self.rows).map(drop)
    }

    fn check_size(&self, scanner: &Scanner, rows: usize) -> Result<(), Error> {
        if rows.saturating_mul(self.cols) <= MAX_CELLS {
            return Ok(());
        }
        Err(scanner.error(format_args!("the board is past the limit of {MAX_CELLS} cells")))
    }

    /// Reads one row from each line.
    fn lines(&mut self, scanner: &mut Scanner, declared: Option<usize>) -> Result<(), Error> {
        while declared != Some(self.rows) && scanner.next_line()? {
            self.row(scanner)?;
            self.check_size(scanner, declared.unwrap_or(0))?;
            let most = declared.unwrap_or(MAX_CELLS / self.cols);
            self.rows += self.reader.like_rows(scanner, self.cols, most - self.rows)?;
        }
        match declared {
            Some(rows) if self.rows < rows => {
                Err(scanner.expected(format_args!("row {} of {rows}", self.rows + 1)))
            }
            _ => Ok(()),
        }
    }

    /// Reads `"row", "row"}`.
    fn strings(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        scanner.skip_whitespace();
        while !scanner.eat('}') {
            if !scanner.eat('"') {
                return Err(scanner.expected("a row in quotes, or `}`"));
            }
            self.row(scanner)?;
            if !scanner.eat('"') {
                return Err(scanner.expected("the closing quote of the row"));
            }
            scanner.skip_while(|c| matches!(c, ' ' | '\t' | '\n' | ',' | ';'));
        }
        Ok(())
    }
}

pub(crate) fn puzzle(scanner: &mut Scanner) -> Result<Puzzle, Error> {
    scanner.next_line()?;
    let quoted = scanner.eat('{');
    let mut board =
        Board { reader: RowReader::new(Cells { goal: None, quoted }), rows: 0, cols: 0 };
    if quoted {
        board.strings(scanner)?;
    } else if scanner.peek().is_some_and(|c| ".HhbB$".contains(c)) {
        board.lines(scanner, None)?;
    } else {
        let rows = Numbers::default().next(scanner, "the number of rows", 1..=Puzzle::MAX_CELLS)?;
        scanner.end_line("the number of rows")?;
        board.lines(scanner, Some(rows as usize))?;
    }
    let Board { reader, rows, cols } = board;
    let end = scanner.mark();
    scanner.end_input(plural(rows, "row"))?;

    let Some(goal) = reader.alphabet.goal else {
        return Err(scanner.error_at(end, "expected one goal `$`, but the board has none"));
    };
    let [holes, starts] = reader.planes;
    Ok(Puzzle { rows, cols, goal: (goal / cols, goal % cols), holes, starts })
}
