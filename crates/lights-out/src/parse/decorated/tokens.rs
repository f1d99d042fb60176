//! The tokeniser: it cuts one line into cells and punctuation, and drops the rest.
//!
//! It knows no language. It drops what many of them put around an array: an assignment, the name of
//! a constructor, comments, and the `.0` of a float.

use unicode_segmentation::UnicodeSegmentation;

use super::lines::{is_bar, is_title, mask_digits, truth};
use crate::rules::Rules;
use crate::symbols::VARIATION_SELECTORS;

/// Functions that only wrap their argument. Any other, such as `np.ones`, could change its meaning.
const CONSTRUCTORS: [&str; 13] = [
    "array",
    "asarray",
    "matrix",
    "tensor",
    "list",
    "tuple",
    "vec!",
    "&",
    "of",
    "aslist",
    "listof",
    "arrayof",
    "intarrayof",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A state, or a missing cell. It is `attached` if no gap separates it from the cell before.
    Cell {
        state: Option<u8>,
        attached: bool,
    },
    /// The hexadecimal digits of a whole board.
    Mask(&'a str),
    /// An opening bracket, as the character that will close it.
    Open {
        closer: char,
        is_call: bool,
    },
    Close(char),
    Comma,
    Semicolon,
    /// A `/`, or a `\n` in a string.
    RowEnd,
    Quote,
    Bar,
    Assignment,
    /// A word that is none of these.
    Unknown,
}

pub(super) struct Tokeniser<'a> {
    pub(super) rules: &'a Rules,
    /// Whether the line starts inside a block comment, where a leading `*` is not a cell.
    pub(super) in_comment: bool,
    /// Whether the last line had a cell that was written as a word, such as `True` or `1.0`.
    pub(super) has_words: bool,
}

impl Tokeniser<'_> {
    /// The tokens of `line`, each with its offset in it. They end at the first unknown word.
    /// `is_nested` says whether a bracket of an earlier line is open.
    pub(super) fn line<'t>(&mut self, line: &'t str, is_nested: bool) -> Vec<(usize, Token<'t>)> {
        let mut tokens = Vec::new();
        self.has_words = false;
        let mut rest = self.without_comment_marks(line, is_nested);
        let end = rest.as_ptr() as usize - line.as_ptr() as usize + rest.len();
        if !is_nested && let Some(value) = self.assigned_value(rest) {
            tokens.push((end - rest.len(), Token::Assignment));
            rest = value;
        }
        let mut is_call = false;
        while let Some(c) = rest.chars().next() {
            let offset = end - rest.len();
            let mut len = c.len_utf8();
            let token = match c {
                _ if self.is_comment(rest, is_nested || !tokens.is_empty()) => {
                    len = match rest.find("*/") {
                        Some(closing) if rest.starts_with("/*") => closing + "*/".len(),
                        _ => rest.len(),
                    };
                    None
                }
                _ if !self.is_delimiter(c) => {
                    len = rest.find(|c| self.is_delimiter(c)).unwrap_or(rest.len());
                    let (word, after) = rest.split_at(len);
                    if !self.push_cells(word, offset, &mut tokens) {
                        let Some(skipped) = code_len(word, after) else {
                            let first = word
                                .grapheme_indices(true)
                                .find(|(_, symbol)| !self.is_cell(symbol));
                            tokens
                                .push((offset + first.map_or(0, |first| first.0), Token::Unknown));
                            return tokens;
                        };
                        len = skipped;
                        is_call = after.starts_with('(');
                    }
                    None
                }
                '[' => Some(Token::Open { closer: ']', is_call: false }),
                '{' => Some(Token::Open { closer: '}', is_call: false }),
                '(' => Some(Token::Open { closer: ')', is_call: std::mem::take(&mut is_call) }),
                ']' | '}' | ')' => Some(Token::Close(c)),
                ',' => Some(Token::Comma),
                ';' => Some(Token::Semicolon),
                '/' => Some(Token::RowEnd),
                '\\' if rest.starts_with("\\n") => {
                    len += 1;
                    Some(Token::RowEnd)
                }
                '\\' => Some(Token::Unknown),
                _ if is_bar(c) => Some(Token::Bar),
                _ if is_quote(c) => Some(Token::Quote),
                _ => None,
            };
            tokens.extend(token.map(|token| (offset, token)));
            rest = &rest[len..];
        }
        tokens
    }

    fn is_cell(&self, symbol: &str) -> bool {
        symbol == "_" || self.rules.state_of(symbol).is_some()
    }

    fn is_delimiter(&self, c: char) -> bool {
        let is_special = " \t,;/\\[](){}\u{200b}".contains(c) || is_bar(c) || is_quote(c);
        is_special && !self.is_cell(c.encode_utf8(&mut [0; 4]))
    }

    /// Adds the cells or the mask that `word` stands for, and says whether it is such a word.
    fn push_cells<'t>(
        &mut self,
        word: &'t str,
        offset: usize,
        tokens: &mut Vec<(usize, Token<'t>)>,
    ) -> bool {
        let float = word.split_once('.').filter(|(whole, fraction)| {
            whole.parse::<u8>().is_ok() && fraction.trim_end_matches('f').bytes().all(|b| b == b'0')
        });
        // With the symbols `o` and `n`, `on` is two cells.
        let named = match truth(word) {
            Some(state) if !word.graphemes(true).all(|symbol| self.is_cell(symbol)) => Some(state),
            _ => None,
        };
        if let Some(state) = float.and_then(|(whole, _)| self.rules.state_of(whole)).or(named) {
            self.has_words = true;
            tokens.push((offset, Token::Cell { state: Some(state), attached: false }));
            return true;
        }
        if let Some(digits) = mask_digits(word) {
            tokens.push((offset, Token::Mask(digits)));
            return true;
        }
        let symbols = word.grapheme_indices(true);
        let symbols = symbols.filter(|(_, symbol)| !symbol.starts_with(VARIATION_SELECTORS));
        if !symbols.clone().all(|(_, symbol)| self.is_cell(symbol)) {
            return false;
        }
        for (start, symbol) in symbols {
            let cell = Token::Cell { state: self.rules.state_of(symbol), attached: start > 0 };
            tokens.push((offset + start, cell));
        }
        true
    }

    /// `line` without the marks of a comment that holds the board itself.
    fn without_comment_marks<'t>(&mut self, line: &'t str, is_nested: bool) -> &'t str {
        let mut line = line.trim_matches([' ', '\t']);
        // A post quotes a line with `>`.
        if !self.is_cell(">") {
            line = line.trim_start_matches(['>', ' ']);
        }
        if is_nested {
            return line;
        }
        if let Some(rest) = line.strip_prefix("//") {
            return rest.trim_start_matches(['/', '!']);
        }
        if let Some(rest) = line.strip_prefix("/*") {
            line = rest.strip_prefix('*').unwrap_or(rest);
            self.in_comment = true;
        } else if let Some(rest) = line.strip_prefix("* ") {
            // Before digits, the star is a comment's or a list's even if no comment was opened.
            let has_digits = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
            if self.in_comment || (has_digits && self.rules.notation.symbols.is_none()) {
                line = rest;
            }
        } else if self.in_comment && line == "*" {
            line = &line[1..];
        }
        if let Some(rest) = line.strip_suffix("*/")
            && (self.in_comment || rest.is_empty())
        {
            self.in_comment = false;
            line = rest;
        }
        line
    }

    /// What follows `name =` or `name:`, if the line starts so.
    fn assigned_value<'t>(&self, line: &'t str) -> Option<&'t str> {
        if !line.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_') {
            return None;
        }
        if let Some((name, value)) = line.split_once('=')
            && !name.contains(['(', '"'])
            && !self.is_cell("=")
        {
            return Some(value);
        }
        let (_, value) = line.split_once(':')?;
        value.contains(['[', '{', '/', '|']).then_some(value)
    }

    /// Whether a comment starts `rest`. A comment that could be cells must have words in it.
    fn is_comment(&self, rest: &str, follows_data: bool) -> bool {
        follows_data
            && (rest.starts_with("// ")
                || (["//", "/* ", "# ", "% ", "-- "].iter().any(|mark| rest.starts_with(mark))
                    && rest[2..]
                        .split_whitespace()
                        .next()
                        .is_some_and(|word| is_title(word, self.rules))))
    }
}

fn is_quote(c: char) -> bool {
    "\"'`“”‘’".contains(c)
}

/// How much to skip at `word`, which `after` follows, if it is code that says nothing of the cells.
fn code_len(word: &str, after: &str) -> Option<usize> {
    if word == "new" {
        // A type follows, and perhaps its size: `new int[3, 3] {`.
        return Some(word.len() + after.find('{').unwrap_or(after.len()));
    }
    let name = word.rsplit('.').next().unwrap_or(word).to_lowercase();
    let is_constructor = CONSTRUCTORS.contains(&&*name) && after.starts_with(['(', '[']);
    // A `+` joins the strings of two rows.
    (is_constructor || word.starts_with("dtype=") || word == "return" || word == "+")
        .then_some(word.len())
}
