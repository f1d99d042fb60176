//! A stream of characters that knows its line and column.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::pieces::{PIECE_BYTES, Piece, SLACK, SharedFile, read_at};
use super::quote;
use crate::workers::Workers;
use crate::{Error, InputError};

/// The bytes read at a time: few enough to stay in the cache while they are converted.
const CAPACITY: usize = 1 << 17;
/// The size of the buffer until the text turns out longer, so that a small input starts quickly.
const FIRST_CAPACITY: usize = 1 << 13;
/// The bytes kept behind the position, for quoting in an error.
const BEHIND: usize = 512;
/// How far a reader can go before [`Scanner::whole_text`] no longer has the start of the text.
const HISTORY: usize = 1 << 18;
/// The longest character in UTF-8.
const MAX_CHAR_BYTES: usize = 4;
/// The distance in Unicode from an ASCII character to its full-width form.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// Reads text one character at a time through a fixed buffer, and makes errors that name a place.
pub struct Scanner<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    end: usize,
    /// The bytes that have left the buffer.
    passed: u64,
    line: u64,
    /// The offset of the start of the line, plus the extra bytes of its multi-byte characters so
    /// far. The distance from here is therefore the column in characters.
    line_origin: u64,
    exhausted: bool,
    /// Whether full-width forms and special spaces stay as they are written.
    is_literal: bool,
    failure: Option<io::Error>,
    /// The bytes that have left the buffer, for as long as there are few of them.
    history: Option<Vec<u8>>,
    /// The file behind `source`, if threads may read it.
    shared: Option<SharedFile<'a>>,
    /// Whether threads have read some text, which then never was in the buffer.
    has_skipped: bool,
    /// Whether an error or a warning was made after that.
    has_quoted: Cell<bool>,
}

/// A place in the text.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    offset: u64,
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters, from 1.
    pub column: u64,
}

/// What stands between two values on a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// The number of characters.
    pub len: usize,
    /// The number of commas.
    pub commas: usize,
    /// The number of semicolons.
    pub semicolons: usize,
    /// The number of tabs.
    pub tabs: usize,
    /// The bytes of a gap that is short enough for the vector path.
    pub(super) bytes: Option<[u8; 2]>,
}

impl Gap {
    /// Whether the gap holds a comma or a semicolon.
    pub fn is_punctuated(&self) -> bool {
        self.commas > 0 || self.semicolons > 0
    }

    /// Whether the gap skips a spreadsheet's cell. Beside punctuation, a tab is only padding.
    pub fn skips_a_cell(&self) -> bool {
        if self.is_punctuated() {
            self.commas.saturating_add(self.semicolons) > 1
        } else {
            self.tabs > 1
        }
    }
}

impl<'a> Scanner<'a> {
    /// Runs `read` on the text of `source`: UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode<T>(
        source: impl Read,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Self::decode_shared(source, None, read)
    }

    /// Like [`Self::decode`], from the position of `file` on. If it is a large regular file,
    /// `workers` share the stretches that have one layout.
    ///
    /// The result is the same. Messages quote the text that the scanner holds, so if one is made
    /// after such a stretch, `read` runs a second time, on one thread.
    pub fn decode_file<T>(
        file: &File,
        workers: &Workers,
        read: impl Fn(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Self::decode_in_pieces(file, workers, PIECE_BYTES, read)
    }

    pub(super) fn decode_in_pieces<T>(
        mut file: &File,
        workers: &Workers,
        piece_bytes: usize,
        read: impl Fn(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let metadata = file.metadata()?;
        if metadata.is_file() {
            let start = file.stream_position()?;
            // After a byte-order mark, the bytes of the text are not those of the file.
            let mut first = [0];
            if read_at(file, &mut first, start).is_ok() && first.is_ascii() {
                let len = metadata.len().saturating_sub(start);
                let shared = SharedFile { file, start, len, workers, piece_bytes, next_try: 0 };
                file.seek(SeekFrom::Start(start))?;
                let result = Self::decode_shared(file, Some(shared), |scanner| {
                    let result = read(scanner);
                    let has_message = result.is_err() || scanner.has_quoted.get();
                    if scanner.has_skipped && has_message { Ok(None) } else { result.map(Some) }
                });
                if let Some(result) = result.transpose() {
                    return result;
                }
            }
            file.seek(SeekFrom::Start(start))?;
        }
        Self::decode(file, read)
    }

    fn decode_shared<T>(
        source: impl Read,
        shared: Option<SharedFile>,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // The page has only strings to read, and the decoder's tables would be a seventh of its size.
        if cfg!(hanten_strings_only) {
            return Self::run(source, shared, read);
        }
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self::run(text, shared, read)
    }

    /// Runs `read` on the bytes of `source` as they are.
    pub fn verbatim<T>(
        source: impl Read,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Self::run(source, None, read)
    }

    fn run<T>(
        mut source: impl Read,
        shared: Option<SharedFile>,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut scanner = Scanner {
            source: &mut source,
            buffer: vec![0; FIRST_CAPACITY + SLACK],
            position: 0,
            end: 0,
            passed: 0,
            line: 1,
            line_origin: 0,
            exhausted: false,
            is_literal: false,
            failure: None,
            history: None,
            shared,
            has_skipped: false,
            has_quoted: Cell::new(false),
        };
        // The decoder's first read is just the three bytes that could be a byte-order mark.
        scanner.ahead(MAX_CHAR_BYTES);
        let result = read(&mut scanner);
        // To `read`, a failed source looks like one that ended, so the failure replaces its result.
        match scanner.failure {
            Some(failure) => Err(failure.into()),
            None => result,
        }
    }

    /// Reads on until `wanted` bytes, at most [`BEHIND`], lie ahead or the source ends.
    #[cold]
    fn refill(&mut self, wanted: usize) {
        let dropped = self.position.saturating_sub(BEHIND);
        match &mut self.history {
            Some(history) if history.len() < HISTORY => history.extend(&self.buffer[..dropped]),
            history => *history = None,
        }
        self.buffer.copy_within(dropped..self.end, 0);
        self.passed += dropped as u64;
        self.position -= dropped;
        self.end -= dropped;
        if self.passed >= FIRST_CAPACITY as u64 / 2 {
            self.buffer.resize(CAPACITY + SLACK, 0);
        }
        let limit = self.buffer.len() - SLACK;
        while !self.exhausted && self.end - self.position < wanted {
            match self.source.read(&mut self.buffer[self.end..limit]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    self.exhausted = true;
                }
            }
        }
    }

    /// Keeps the start of the text, for [`Self::whole_text`]. Call it before reading.
    pub fn keep_start(&mut self) {
        if self.passed == 0 {
            self.history = Some(Vec::new());
        }
    }

    /// The text from its start to its end, for a second try at reading it. Characters are in their
    /// [plain](Self::plain) form, at the same lines and columns. The scanner is then used up.
    ///
    /// `None` if the start was not [kept](Self::keep_start), if the reader went far into the text,
    /// or if the text is longer than `limit` bytes.
    ///
    /// # Errors
    /// If the source fails, or the text does not fit in memory.
    pub fn whole_text(&mut self, limit: usize) -> Result<Option<String>, Error> {
        let Some(mut bytes) = self.history.take() else { return Ok(None) };
        bytes.extend(&self.buffer[..self.end]);
        if !std::mem::replace(&mut self.exhausted, true) {
            let rest = limit.saturating_sub(bytes.len()) as u64 + 1;
            self.source.take(rest).read_to_end(&mut bytes)?;
        }
        if bytes.len() > limit {
            return Ok(None);
        }
        // Two copies are made, and a byte that is not text becomes three.
        crate::memory::ensure(bytes.len().saturating_mul(4))?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        Ok(Some(text.chars().map(Self::plain).collect()))
    }

    /// The bytes ahead: at least `wanted` of them, unless the text ends sooner.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.end - self.position < wanted && !self.exhausted {
            self.refill(wanted);
        }
        &self.buffer[self.position..self.end]
    }

    /// The buffer from the position on, and how much of it is text. [`SLACK`] bytes follow that.
    #[inline]
    pub(super) fn window(&self) -> (&[u8], usize) {
        (&self.buffer[self.position..], self.end - self.position)
    }

    /// Steps over `len` bytes of ASCII, which hold `lines` line feeds.
    #[inline]
    pub fn advance(&mut self, len: usize, lines: usize) {
        if lines > 0 {
            let text = &self.buffer[self.position..self.position + len];
            let tail = memchr::memrchr(b'\n', text).map_or(len, |last| len - 1 - last);
            self.line += lines as u64;
            self.line_origin = self.offset() + (len - tail) as u64;
        }
        self.position += len;
    }

    /// Steps over a [stretch](SharedFile::stretch) that threads read, if one may start here.
    #[inline]
    pub(super) fn read_pieces<T: Send>(
        &mut self,
        unit: usize,
        convert: impl Fn(&[u8], usize, usize) -> Option<Piece<T>> + Sync,
        take: impl FnMut(T) -> bool + Send,
    ) {
        let offset = self.offset();
        // WebAssembly has no files, and this keeps the code for them out of its modules.
        if cfg!(target_family = "wasm") || self.history.is_some() || self.failure.is_some() {
            return;
        }
        let Some(shared) = self.shared.as_mut().filter(|shared| shared.is_ready(offset, unit))
        else {
            return;
        };
        let stretch = shared.stretch(offset, unit, convert, take);
        if stretch.end > offset {
            (self.passed, self.position, self.end) = (stretch.end, 0, 0);
            self.line += stretch.lines;
            self.line_origin = stretch.line_start.unwrap_or(self.line_origin);
            (self.exhausted, self.has_skipped) = (false, true);
        }
        let unread = shared.start + self.passed + self.end as u64;
        if let Err(error) = shared.file.seek(SeekFrom::Start(unread)) {
            (self.failure, self.exhausted) = (Some(error), true);
        }
    }

    #[cfg(test)]
    pub(super) fn has_skipped(&self) -> bool {
        self.has_skipped
    }

    /// The next character as it is written, and its length. Invalid bytes are U+FFFD.
    #[inline]
    fn next_written(&mut self) -> Option<(char, usize)> {
        let &byte = self.ahead(1).first()?;
        if byte.is_ascii() {
            return Some((char::from(byte), 1));
        }
        let ahead = self.ahead(MAX_CHAR_BYTES);
        let valid = ahead[..ahead.len().min(MAX_CHAR_BYTES)].utf8_chunks().next()?.valid();
        Some(valid.chars().next().map_or(('\u{fffd}', 1), |c| (c, c.len_utf8())))
    }

    /// The plain character that `c` stands for: full-width forms and special spaces become ASCII.
    #[inline]
    pub fn plain(c: char) -> char {
        match c {
            '\r' => '\n',
            '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => ' ',
            '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
            _ => c,
        }
    }

    /// From now on, only line ends are made [plain](Self::plain), as a judge would read the text.
    pub fn take_literally(&mut self) {
        self.is_literal = true;
    }

    /// The next character in its [plain](Self::plain) form. Every kind of line end is `\n`.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        let (c, _) = self.next_written()?;
        Some(if !c.is_ascii() && self.is_literal { c } else { Self::plain(c) })
    }

    /// Steps over the next character.
    #[inline]
    pub fn bump(&mut self) {
        let Some((c, len)) = self.next_written() else { return };
        self.position += len;
        self.line_origin += len as u64 - 1;
        if c == '\r' && self.ahead(1).first() == Some(&b'\n') {
            self.position += 1;
        }
        if c == '\r' || c == '\n' {
            self.line += 1;
            self.line_origin = self.offset();
        }
    }

    /// Steps over the next character if it is `wanted`.
    #[inline]
    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    /// Steps over the characters that `skips` accepts.
    #[inline]
    pub fn skip_while(&mut self, skips: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&skips) {
            self.bump();
        }
    }

    /// Reads the digits that come next, if any do. A value past `u64::MAX` becomes `u64::MAX`.
    #[inline]
    pub fn digits(&mut self) -> Option<u64> {
        let mut value = None;
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(10))
            && value != Some(u64::MAX)
        {
            value = Some(value.unwrap_or(0u64).saturating_mul(10).saturating_add(digit.into()));
            self.bump();
        }
        value
    }

    /// Steps over spaces, tabs and line ends.
    pub fn skip_whitespace(&mut self) {
        self.skip_while(|c| matches!(c, ' ' | '\t' | '\n'));
    }

    /// Whether the line, or the text, ends here.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        matches!(self.peek(), None | Some('\n'))
    }

    /// Steps over the separators on this line, up to a character that `ends` accepts.
    #[inline]
    pub fn gap_until(&mut self, ends: impl Fn(char) -> bool) -> Gap {
        let mut gap = Gap { bytes: Some([0; 2]), ..Gap::default() };
        while let Some(c @ (' ' | '\t' | ',' | ';')) = self.peek()
            && !ends(c)
        {
            // A stream can be longer than a 32-bit `usize` counts.
            gap.commas = gap.commas.saturating_add(usize::from(c == ','));
            gap.semicolons = gap.semicolons.saturating_add(usize::from(c == ';'));
            gap.tabs = gap.tabs.saturating_add(usize::from(c == '\t'));
            match &mut gap.bytes {
                Some(bytes) if gap.len < 2 => bytes[gap.len] = c as u8,
                _ => gap.bytes = None,
            }
            gap.len = gap.len.saturating_add(1);
            self.bump();
        }
        gap
    }

    /// Steps over the separators on this line.
    #[inline]
    pub fn gap(&mut self) -> Gap {
        self.gap_until(|_| false)
    }

    /// Steps to the next value, over line ends and lines with only separators. False at the end.
    #[inline]
    pub fn next_line(&mut self) -> Result<bool, Error> {
        loop {
            let start = self.mark();
            let gap = self.gap();
            match self.peek() {
                None => return Ok(false),
                Some('\n') => self.bump(),
                Some(_) if gap.is_punctuated() => return Err(self.empty_cell(start)),
                Some(_) => return Ok(true),
            }
        }
    }

    /// Checks that the line holds nothing more after `what`.
    pub fn end_line(&mut self, what: &str) -> Result<(), Error> {
        self.gap();
        if self.at_line_end() {
            return Ok(());
        }
        Err(self.expected(format_args!("the end of the line after {what}")))
    }

    /// Checks that the text holds nothing more after `what`.
    pub fn end_input(&mut self, what: impl Display) -> Result<(), Error> {
        self.skip_while(|c| matches!(c, ' ' | '\t' | ',' | ';' | '\n'));
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.expected(format_args!("the end of the input after {what}"))),
        }
    }

    #[inline]
    fn offset(&self) -> u64 {
        self.passed + self.position as u64
    }

    /// The place of the next character.
    #[inline]
    pub fn mark(&self) -> Mark {
        let offset = self.offset();
        Mark { offset, line: self.line, column: offset - self.line_origin + 1 }
    }

    /// Where `mark` lies in the buffer, if it still does.
    fn index_of(&self, mark: Mark) -> Option<usize> {
        mark.offset.checked_sub(self.passed).map(|index| index as usize)
    }

    /// An error at `mark`.
    #[cold]
    pub fn error_at(&self, mark: Mark, message: impl Display) -> Error {
        self.has_quoted.set(self.has_skipped);
        let excerpt =
            self.index_of(mark).and_then(|at| quote::excerpt(&self.buffer[..self.end], at));
        let Mark { line, column, .. } = mark;
        InputError::new(line, column, message.to_string(), excerpt).into()
    }

    /// An error at the next character.
    #[cold]
    pub fn error(&self, message: impl Display) -> Error {
        self.error_at(self.mark(), message)
    }

    /// The error "expected `what`, found ...", with the word that stands at `mark`.
    #[cold]
    pub fn expected_at(&self, mark: Mark, what: impl Display) -> Error {
        let found = self.index_of(mark).map(|at| quote::describe(&self.buffer[at..self.end]));
        let found = found.as_deref().unwrap_or("a very long word");
        self.error_at(mark, format_args!("expected {what}, found {found}"))
    }

    /// The error "expected `what`, found ...", with the word that comes next.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Error {
        self.expected_at(self.mark(), what)
    }

    /// The error for a gap, starting at `mark`, in which a value is missing.
    #[cold]
    pub fn empty_cell(&self, mark: Mark) -> Error {
        self.error_at(mark, "expected a value, found an empty cell inside the row")
    }
}
