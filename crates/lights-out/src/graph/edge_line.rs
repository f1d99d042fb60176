//! One line of an edge list.

use grid_core::Error;
use grid_core::text::escaped;
use itertools::Itertools;

use super::text::Text;

const EDGE_HELP: &str = "write one edge a line, as in `A B`, or several as in `A -- B, C`; put a \
                         name with spaces or punctuation in double quotes";

/// The most characters of a word that an error shows.
const SHOWN_CHARS: usize = 24;

/// What may stand between a vertex and its neighbours, even with no space around it.
const LINKS: [(&str, Link); 6] = [
    ("<->", Link::BothWays),
    ("↔", Link::BothWays),
    ("-->", Link::OneWay),
    ("->", Link::OneWay),
    ("→", Link::OneWay),
    ("--", Link::BothWays),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    BothWays,
    OneWay,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Name,
    Comma,
    Link(Link),
}

/// A vertex and its neighbours.
pub(super) struct Line<'a> {
    pub(super) from: &'a str,
    pub(super) to: Vec<&'a str>,
    pub(super) link: Link,
    /// Whether it is only names, with no dash, arrow or quotes. Such a line may have been meant
    /// as something else.
    pub(super) is_bare: bool,
}

impl<'a> Line<'a> {
    pub(super) fn read(text: &Text, line: &'a str) -> Result<Self, Error> {
        // NetworkX writes `{}` after an edge that has no attributes.
        let tokens = tokens(text, line.strip_suffix(" {}").unwrap_or(line))?;
        let refuse = |place, message| text.error(place, message).with_help(EDGE_HELP);
        let Some((&(Token::Name, from), rest)) = tokens.split_first() else {
            return Err(refuse(line, "expected the name of a vertex"));
        };
        let (link, rest) = match rest {
            [(Token::Link(link), _), rest @ ..] => (Some(*link), rest),
            _ => (None, rest),
        };
        if link == Some(Link::BothWays) && rest.is_empty() {
            return Err(refuse(line, "this edge has only one end"));
        }
        let mut to = Vec::new();
        let mut follows_name = false;
        for &(token, word) in rest {
            let is_extra = if link.is_some() { follows_name } else { !to.is_empty() };
            match token {
                Token::Name if is_extra && word.parse::<f64>().is_ok() => {
                    let message = "this third column may be a weight or another neighbour";
                    return Err(text.error(word, message).with_help(
                        "edges have no weights here, and a matrix holds only 0 and 1; remove the \
                         weights, or list neighbours as in `1 -- 2, 3`",
                    ));
                }
                Token::Name if is_extra => return Err(refuse(word, "an edge has only two ends")),
                Token::Name => to.push(word),
                Token::Comma => {}
                Token::Link(_) => {
                    return Err(refuse(word, "a dash or an arrow must follow the first name"));
                }
            }
            follows_name = token == Token::Name;
        }
        let is_bare = link.is_none() && !line.starts_with('"');
        Ok(Self { from, to, link: link.unwrap_or(Link::BothWays), is_bare })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.from).chain(self.to.iter().copied())
    }
}

fn link_at(rest: &str) -> Option<(&'static str, Link)> {
    LINKS.into_iter().find(|(written, _)| rest.starts_with(written))
}

/// The tokens of a line up to its comment, each with its text.
fn tokens<'a>(text: &Text, line: &'a str) -> Result<Vec<(Token, &'a str)>, Error> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while !rest.is_empty() && !rest.starts_with('#') {
        let (token, word, after) = if let Some((written, link)) = link_at(rest) {
            (Token::Link(link), rest, &rest[written.len()..])
        } else if let Some(after) = rest.strip_prefix([',', ';']) {
            (Token::Comma, rest, after)
        } else if let Some(quoted) = rest.strip_prefix('"') {
            let Some((name, after)) = quoted.split_once('"').filter(|split| !split.0.is_empty())
            else {
                return Err(text.error(rest, "expected a name and a closing quote"));
            };
            (Token::Name, name, after)
        } else {
            let ends_word = |&(at, c): &(usize, char)| {
                c.is_whitespace() || c == ',' || c == ';' || link_at(&rest[at..]).is_some()
            };
            let end = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
            let (word, after) = rest.split_at(end);
            (bare_word(text, word)?, word, after)
        };
        tokens.push((token, word));
        rest = after.trim_start();
    }
    Ok(tokens)
}

/// A dash or a name. Pieces of other notations are refused, so that they don't become vertices.
fn bare_word(text: &Text, word: &str) -> Result<Token, Error> {
    if word == "-" || word == "–" {
        return Ok(Token::Link(Link::BothWays));
    }
    let is_unbalanced =
        |&(open, close): &(char, char)| word.matches(open).count() != word.matches(close).count();
    let is_doubtful = [('(', ')'), ('[', ']'), ('{', '}')].iter().any(is_unbalanced)
        || word.contains('#')
        || word.contains("<-")
        || word.starts_with(['%', '>'])
        || word.starts_with("//")
        || word.ends_with([':', '<']);
    if is_doubtful {
        let start = escaped(&word.chars().take(SHOWN_CHARS).join(""));
        let message = format!("`{start}` has punctuation that may not be part of a name");
        return Err(text.error(word, message).with_help(EDGE_HELP));
    }
    Ok(Token::Name)
}
