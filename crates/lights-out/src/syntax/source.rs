//! A whole text, and its *frame*: the marks of a fence, a quoted post or a comment around all of it.

use std::fmt::Display;
use std::ops::Range;

use grid_core::text::Scanner;
use grid_core::{Error, InputError, memory};

use super::{Fault, before, lines};

/// A text in plain characters, with `\n` for each line end.
pub(crate) struct Source {
    /// The text as it was written, once the body differs from it.
    whole: Option<String>,
    /// The text with spaces in place of the frame, so that all offsets are kept.
    body: String,
}

impl Source {
    /// The longest text that is held in memory.
    pub(crate) const MAX_BYTES: usize = 1 << 27;

    /// Takes the frame off `whole`. A mark that starts with a character that `is_data` is no frame.
    pub(crate) fn new(whole: String, is_data: impl Fn(char) -> bool) -> Result<Self, Error> {
        memory::ensure(whole.len())?;
        let mut source = Self { body: whole, whole: None };
        if !is_data('>') {
            source.blank(|line| before(line, line.trim_start_matches(['>', ' '])));
        }
        source.blank(
            |line| if is_fence(line) && !line.starts_with(&is_data) { line } else { &line[..0] },
        );
        if lines(&source.body).all(|line| line.starts_with("//")) {
            source.blank(|line| before(line, line.trim_start_matches(['/', '!'])));
        }
        let text = source.body.trim();
        if text.starts_with("/*") && text[2..].find("*/") == text.len().checked_sub(4) {
            let start = source.offset(text);
            let end = start + text.len();
            source.blank_range(end - 2..end);
            source.blank_range(start..start + 2);
            // Stars down the margin belong to the comment, if every later line has one.
            let has_star = |line: &str| line == "*" || line.starts_with("* ");
            let later = source.body[start..].split_once('\n').map_or("", |(_, later)| later);
            if lines(later).all(has_star) {
                source.blank(|line| &line[..usize::from(has_star(line))]);
            }
        }
        Ok(source)
    }

    /// Reads the rest of a text whose frame can't be data.
    pub(crate) fn scan(scanner: &mut Scanner) -> Result<Self, Error> {
        scanner.keep_start();
        let limit =
            || Error::Invalid(format!("this text may have at most {} MiB", Self::MAX_BYTES >> 20));
        let source = Self::new(scanner.whole_text(Self::MAX_BYTES)?.ok_or_else(limit)?, |_| false)?;
        match source.body.find(['\0', char::REPLACEMENT_CHARACTER]) {
            Some(at) => Err(source.report(Fault::Expected(&source.body[at..], "text".into()))),
            None => Ok(source),
        }
    }

    /// The text without its frame. A place is a slice of this.
    pub(crate) fn body(&self) -> &str {
        &self.body
    }

    /// Puts spaces in place of the slice that `part` gives of each trimmed line.
    pub(crate) fn blank(&mut self, mut part: impl FnMut(&str) -> &str) {
        let mut start = 0;
        while let Some(line) = { lines(&self.body[start..]).next() } {
            let part = part(line);
            let range = self.offset(part)..self.offset(part) + part.len();
            start = self.offset(line) + line.len();
            self.blank_range(range);
        }
    }

    fn blank_range(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.whole.get_or_insert_with(|| self.body.clone());
            self.body.replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }

    /// The number of bytes before `place`.
    pub(crate) fn offset(&self, place: &str) -> usize {
        before(&self.body, place).len()
    }

    /// The error for `fault`. This scans the text up to its place, so it takes linear time.
    pub(crate) fn report(&self, fault: Fault) -> Error {
        match fault {
            Fault::Expected(place, what) => self.at(place, |scanner| scanner.expected(what)),
            Fault::Wrong(place, message) => self.error(place, message),
            Fault::Other(error) => error,
        }
    }

    /// An error at the start of `place`.
    pub(crate) fn error(&self, place: &str, message: impl Display) -> Error {
        self.at(place, |scanner| scanner.error(message))
    }

    /// A warning that `place` was read as `message` says. `help` tells how to get the other reading.
    pub(crate) fn warning(&self, place: &str, message: impl Display, help: &str) -> InputError {
        match self.error(place, message).with_help(help) {
            Error::Input(warning) => warning,
            _ => unreachable!("a text in memory can always be scanned"),
        }
    }

    fn at(&self, place: &str, make: impl FnOnce(&Scanner) -> Error) -> Error {
        let whole = self.whole.as_ref().unwrap_or(&self.body);
        let passed = &whole[..whole.floor_char_boundary(self.offset(place))];
        let made = Scanner::verbatim(whole.as_bytes(), |scanner| {
            passed.chars().for_each(|_| scanner.bump());
            scanner.peek();
            Ok(make(scanner))
        });
        made.unwrap_or_else(|error| error)
    }
}

/// Whether `line` opens or closes a block of code in Markdown. One word may name a language.
fn is_fence(line: &str) -> bool {
    let rest = line.trim_start_matches(['`', '~']).trim_start();
    let is_language = rest.starts_with(|c: char| c.is_alphabetic() || c == '{')
        && !rest.contains(['`', '~', '[']);
    (line.starts_with("```") || line.starts_with("~~~")) && (rest.is_empty() || is_language)
}
