//! A literal in code, in the syntax that most languages share.
//!
//! ```text
//! statement = [target "=" | "return"] items up to the end of the line
//! items     = item, separated by `,`, `;` or spaces; `+` may join two strings
//! item      = [key ":"] value
//! value     = [constructor] "[" items "]", or the same in () or {}  |  string  |  atom
//! ```
//!
//! A comment is dropped whole. Any other operator or call could change the value, so it is a fault.
//! No tree is built: a [`List`] is a checked slice, which is read again when its items are wanted.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_till, take_until, take_while};

use super::{Fault, before};

/// Functions that only wrap their arguments, in lower case and without their module.
const CONSTRUCTORS: &str = "array asarray matrix tensor list tuple vec! &vec! & c rbind of aslist \
                            listof arrayof intarrayof booleanarrayof mutablelistof dataframe";
const QUOTES: &str = "\"'`“”‘’";
const MAX_DEPTH: usize = 16;
pub(crate) const COULD_CHANGE: &str =
    "this operator or call could change the values; run the code, and paste its result";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    /// A number or another bare word. It is not checked, so it may be `-1` or `1+x`.
    Atom(&'a str),
    /// What stands between quotes, with its escapes as they are written.
    Text(&'a str),
    /// A list, a tuple, a set or a dictionary.
    List(List<'a>),
}

impl<'a> Value<'a> {
    pub(crate) fn place(self) -> &'a str {
        match self {
            Self::Atom(text) | Self::Text(text) | Self::List(List { text, .. }) => text,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct List<'a> {
    /// What stands between the brackets.
    text: &'a str,
    grammar: Grammar,
}

impl<'a> List<'a> {
    pub(crate) fn items(self) -> impl Iterator<Item = Item<'a>> + Clone {
        let mut items = Items::new(self.text, self.grammar, 1);
        std::iter::from_fn(move || items.next().ok().flatten())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    /// The key in a dictionary, without its quotes.
    pub(crate) key: Option<&'a str>,
    pub(crate) value: Value<'a>,
    /// The `,` or `;` before it.
    pub(crate) separator: Option<char>,
    /// Whether a line ends between it and the item before.
    pub(crate) starts_line: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grammar {
    /// Whether `#`, `%` and `--` always start comments, as `//` and `/*` do, or only before a word.
    pub(crate) has_all_comments: bool,
}

/// The value of a text that holds one statement with one value, and otherwise only comments.
pub(crate) fn parse(mut text: &str) -> Result<Value<'_>, Fault<'_>> {
    let grammar = Grammar { has_all_comments: true };
    let (_, values) = grammar.statement(&mut text)?;
    grammar.skip(&mut text, true);
    let mut items = values.items();
    match (items.next(), items.next()) {
        (Some(Item { key: None, value, .. }), None) if text.is_empty() => Ok(value),
        (None, _) => Err(Fault::Expected(text, "a value".into())),
        (_, second) => {
            let place = second.map_or(text, |item| item.value.place());
            Err(Fault::Expected(place, "nothing after the value".into()))
        }
    }
}

/// The target and the rest, if `text` starts with something like `let b: [u8; 3] =` or `return`.
pub(crate) fn assignment(text: &str) -> Option<(&str, &str)> {
    let is_in_target = |c: char| c.is_alphanumeric() || " \t_$@.:;,[]<>*&?{}".contains(c);
    let start = one_of(|c: char| c.is_alphabetic() || "_$@".contains(c));
    let target = (start, take_while(0.., is_in_target)).take();
    let mut rest = text;
    let assigned: Result<_, EmptyError> =
        terminated(target, one_of(['=', '-'])).parse_next(&mut rest);
    match (assigned, before(text, rest)) {
        // With `*=` or `>=`, the operator is another one.
        (Ok(target), head)
            if head.ends_with('=') && !target.ends_with(['*', '&', '<', '>', '.']) =>
        {
            Some((target.trim_end_matches([' ', ':']), rest))
        }
        (Ok(target), head) if head.ends_with("<-") => {
            Some((target.trim_end_matches([' ', '<']), rest))
        }
        _ => text.strip_prefix("return ").map(|rest| (&text[..0], rest)),
    }
}

impl Grammar {
    /// Reads the target, if there is one, and the values up to a line end outside all brackets.
    pub(crate) fn statement<'a>(
        self,
        input: &mut &'a str,
    ) -> Result<(Option<&'a str>, List<'a>), Fault<'a>> {
        self.skip(input, true);
        let target = assignment(input).map(|(target, rest)| {
            *input = rest;
            self.skip(input, true);
            target
        });
        let mut items = Items::new(input, self, 0);
        while items.next()?.is_some() {}
        items.skip();
        if !items.rest.is_empty() && !items.rest.starts_with('\n') {
            return Err(Fault::Expected(items.rest, "the end of the statement".into()));
        }
        let text = before(input, items.rest);
        *input = items.rest;
        Ok((target, List { text, grammar: self }))
    }

    /// Steps over spaces and comments, and over line ends too if it `crosses_lines`.
    pub(crate) fn skip(self, input: &mut &str, crosses_lines: bool) {
        loop {
            *input = input.trim_start_matches(|c: char| {
                (c.is_whitespace() || c == '\u{200b}') && (crosses_lines || c != '\n')
            });
            if !input.starts_with(['/', '#', '%', '-']) || self.comment(input).is_none() {
                return;
            }
        }
    }

    fn comment(self, input: &mut &str) -> Option<()> {
        let block = |open, close| delimited(open, take_until(0.., close), close);
        let line = |mark| preceded(mark, take_till(0.., '\n'));
        let mut found: Result<_, EmptyError> =
            opt(alt((block("/*", "*/"), line("//")))).parse_next(input);
        let text = input.trim_start_matches(['#', '%', '-']).strip_prefix(' ').unwrap_or("");
        let has_word = text.chars().take(3).filter(|&c| c.is_alphabetic() && c != 'x').count() == 3;
        // Dropping `#if 0` would keep the rows that it turns off.
        if found == Ok(None) && (self.has_all_comments || has_word) && !input.starts_with("#if") {
            let blocks = alt((block("--[[", "]]"), block("%{", "%}"), block("#=", "=#")));
            found = opt(alt((blocks, line("#"), line("%"), line("--")))).parse_next(input);
        }
        found.ok()?.map(drop)
    }
}

/// Reads the items of one list, or of a statement at depth 0.
#[derive(Clone)]
struct Items<'a> {
    rest: &'a str,
    grammar: Grammar,
    depth: usize,
    previous: Option<Value<'a>>,
}

impl<'a> Items<'a> {
    fn new(rest: &'a str, grammar: Grammar, depth: usize) -> Self {
        Self { rest, grammar, depth, previous: None }
    }

    fn next(&mut self) -> Result<Option<Item<'a>>, Fault<'a>> {
        let start = self.rest;
        let after = start.trim_start_matches(' ');
        let operand = after.strip_prefix('%').or(after.strip_prefix("//")).map(str::trim_start);
        if self.depth == 0 && operand.is_some_and(|rest| rest.starts_with(char::is_numeric)) {
            return Err(could_change(after));
        }
        self.skip();
        let separator = self.rest.chars().next().filter(|c| matches!(c, ',' | ';'));
        if separator.is_some() && self.previous.is_some() {
            self.rest = &self.rest[1..];
            self.skip();
        } else if let Some(Value::Text(_)) = self.previous
            && let Some(mut joined) = self.rest.trim_start().strip_prefix('+')
        {
            self.grammar.skip(&mut joined, true);
            if !joined.starts_with(is_quote) {
                return Err(could_change(self.rest));
            }
            self.rest = joined;
        }
        if let Some(keyword) = self.rest.strip_prefix("dtype=") {
            self.rest = keyword.trim_start_matches(|c| is_in_atom(c) || is_quote(c));
            return Ok(None);
        }
        if self.rest.is_empty() || self.rest.starts_with([']', ')', '}', '\n']) {
            return Ok(None);
        }
        let gap = before(start, self.rest);
        if gap.is_empty() && self.previous.is_some() {
            return Err(could_change(self.rest));
        }
        let mut key = None;
        let mut value = self.value()?;
        if !matches!(value, Value::List(_))
            && let Some(rest) = self.rest.trim_start_matches(' ').strip_prefix(':')
        {
            self.rest = rest;
            self.grammar.skip(&mut self.rest, true);
            (key, value) = (Some(value.place()), self.value()?);
        }
        self.previous = Some(value);
        Ok(Some(Item { key, value, separator, starts_line: gap.contains('\n') }))
    }

    fn skip(&mut self) {
        self.grammar.skip(&mut self.rest, self.depth > 0);
    }

    fn value(&mut self) -> Result<Value<'a>, Fault<'a>> {
        if self.rest.starts_with(is_quote) {
            return self.string();
        }
        if self.rest.starts_with(['n', '[']) {
            let _ = opt(array_type).parse_next(&mut self.rest);
        }
        let word = &self.rest[..self.rest.find(|c| !is_in_atom(c)).unwrap_or(self.rest.len())];
        let comment = word.as_bytes().windows(2).position(|pair| matches!(pair, b"//" | b"/*"));
        let word = &word[..comment.unwrap_or(word.len())];
        let after = &self.rest[word.len()..];
        let closer = match after.chars().next() {
            Some('[') => ']',
            Some('(') => ')',
            Some('{') => '}',
            _ if word.is_empty() => return Err(Fault::Expected(after, "a value".into())),
            _ => {
                self.rest = after;
                return Ok(Value::Atom(word));
            }
        };
        if !word.is_empty() && !is_constructor(word) {
            return Err(could_change(word));
        }
        if self.depth == MAX_DEPTH {
            return Err(Fault::Wrong(after, "these brackets are nested too deeply".into()));
        }
        let mut items = Self::new(&after[1..], self.grammar, self.depth + 1);
        let mut count = 0;
        while items.next()?.is_some() {
            count += 1;
        }
        let text = before(&after[1..], items.rest);
        items.skip();
        let Some(rest) = items.rest.strip_prefix(closer) else {
            return Err(Fault::Expected(items.rest, format!("the closing `{closer}`")));
        };
        self.rest = rest;
        Ok(match items.previous {
            // The brackets of a call are no level of the list that it wraps.
            Some(only @ Value::List(_)) if count == 1 && closer == ')' && !word.is_empty() => only,
            _ => Value::List(List { text, grammar: self.grammar }),
        })
    }

    fn string(&mut self) -> Result<Value<'a>, Fault<'a>> {
        let quoted = |open, close| delimited(open, take_until(0.., close), close);
        let same = |quote| quoted(quote, quote);
        let long = alt((same("\"\"\""), same("'''"), same("```")));
        let short = alt((same("\""), same("'"), same("`"), quoted("“", "”"), quoted("‘", "’")));
        let start = self.rest;
        let text: Result<_, EmptyError> = alt((long, short)).parse_next(&mut self.rest);
        text.map(Value::Text).map_err(|_| Fault::Wrong(start, "this quote is never closed".into()))
    }
}

/// Steps over `new int[3][]` or Go's `[][]int`, up to the `{` that follows.
fn array_type(input: &mut &str) -> Result<(), EmptyError> {
    let is_in_type = |c: char| c.is_alphanumeric() || " \t\n_[]<>,.".contains(c);
    let size = ('[', take_while(0.., |c: char| c.is_ascii_digit()), ']');
    let go = (repeat::<_, _, (), _, _>(1.., size), take_while(1.., char::is_alphanumeric));
    let new = ("new", one_of([' ', '[']), take_while(0.., is_in_type));
    alt((new.void(), go.void())).parse_next(input)?;
    if input.starts_with('{') { Ok(()) } else { Err(EmptyError) }
}

fn is_constructor(word: &str) -> bool {
    let (module, name) = word.rsplit_once('.').unwrap_or(("", word));
    module.chars().all(|c| c.is_alphanumeric() || "._".contains(c))
        && CONSTRUCTORS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

fn is_quote(c: char) -> bool {
    QUOTES.contains(c)
}

fn is_in_atom(c: char) -> bool {
    c.is_ascii_alphanumeric() || !(c.is_whitespace() || ",;:=()[]{}".contains(c) || is_quote(c))
}

/// The fault for an operator or a call.
pub(crate) fn could_change(place: &str) -> Fault<'_> {
    Fault::Wrong(place, COULD_CHANGE.into())
}
