//! Reading a game ID of Simon Tatham's Flip: `WxH:MATRIX,GRID`, alone or in a link to the game.
//!
//! The forms are those that `decode_params` and `validate_desc` accept in his `flip.c`. The height
//! may be left out for a square. A `c` (crosses) or `r` (random) after the size says how the matrix
//! was made, which doesn't matter here.

use grid_core::text::{Scanner, plural};
use grid_core::{BitGrid, Bits, Error};
use itertools::Itertools;

use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// The bytes in which the start of an ID is looked for: enough for the address of a page.
const HEAD_BYTES: usize = 256;
/// The bytes in which a size and the sign after it are looked for.
const SIZE_BYTES: usize = 64;
/// The start of a saved game.
const SAVE_FILE: &[u8] = b"SAVEFILE:41:Simon Tatham's";
/// What people put around an ID or a link.
const WRAPPERS: &str = " \t\r\"'`“”‘’«»<>(),;.";
pub(super) const WHERE_TO_COPY: &str = "open the game in Flip and copy its ID, which has a `:`, from Game > \
                             Specific; on the web page, copy the link \"by game ID\"";

/// Whether a game of Flip comes next: an ID, or a seed or a save file, which [`read`] refuses.
pub(super) fn is_next(scanner: &mut Scanner, rules: &Rules) -> bool {
    starts(head(scanner), rules)
}

/// Whether a game of Flip starts `text`. A word that is all cells under these rules is a picture.
pub(super) fn starts(text: &[u8], rules: &Rules) -> bool {
    let head = &text[..text.len().min(HEAD_BYTES)];
    let is_in_picture = |&byte: &u8| {
        b"_,;/|".contains(&byte)
            || rules.state_of(char::from(byte).encode_utf8(&mut [0; 4])).is_some()
    };
    (starts_with_size(head) || head.starts_with(SAVE_FILE) || address_len(head).is_some())
        && !head.iter().take_while(|byte| byte.is_ascii_graphic()).all(is_in_picture)
}

/// Whether `text` is a seed with no letter after its size, such as `5x5#12345`.
pub(super) fn is_bare_seed(text: &str) -> bool {
    let Some((size, seed)) =
        text.trim_matches(|c| WRAPPERS.contains(c) || c == '\n').split_once('#')
    else {
        return false;
    };
    let is_number = |word: &str| after_number(word.as_bytes()).is_some_and(<[u8]>::is_empty);
    let size = size.rsplit([' ', ':']).next().unwrap_or(size);
    size.splitn(2, ['x', 'X']).all(is_number) && is_number(seed)
}

/// `text` with spaces in place of the label and the quotes of each ID, so that offsets stay the same.
pub(super) fn unwrapped(text: &str, rules: &Rules) -> String {
    let is_wrapper = |c| WRAPPERS.contains(c);
    let unwrap = |line: &'_ str| {
        let is_label = |label: &str| label.trim_start().starts_with(char::is_alphabetic);
        let value = match line.split_once([':', '=']) {
            Some((label, value)) if is_label(label) && !value.starts_with("//") => value,
            _ => line,
        };
        let rest = value.trim_start_matches(is_wrapper);
        if starts(line.trim_start().as_bytes(), rules) || !starts(rest.as_bytes(), rules) {
            return line.to_string();
        }
        let id = rest.trim_end_matches(is_wrapper);
        " ".repeat(line.len() - rest.len()) + id + &" ".repeat(rest.len() - id.len())
    };
    text.split('\n').map(unwrap).join("\n")
}

fn head<'a>(scanner: &'a mut Scanner) -> &'a [u8] {
    let ahead = scanner.ahead(HEAD_BYTES);
    &ahead[..ahead.len().min(HEAD_BYTES)]
}

/// Whether `head` starts as an ID or a seed does. `1x1` and `1x1#1` are pictures, so a seed counts
/// only with the letter that Flip always writes in it.
fn starts_with_size(head: &[u8]) -> bool {
    let head = &head[..head.len().min(SIZE_BYTES)];
    let Some(after_width) = after_number(head) else { return false };
    let after_size = match after_width {
        [b'x' | b'X', height @ ..] => after_number(height).unwrap_or(height),
        // Without a whole matrix after it, `5:` is more likely a label, or two cells.
        [b':', matrix @ ..] => {
            return match matrix.iter().position(|byte| !byte.is_ascii_hexdigit()) {
                Some(len) => len > 0 && matches!(matrix[len], b',' | b'%'),
                None => head.len() == SIZE_BYTES,
            };
        }
        _ => after_width,
    };
    let rest = after_size.strip_prefix(b"c").or(after_size.strip_prefix(b"r"));
    match rest {
        Some(rest) => matches!(rest, [b':' | b'#', ..] | [b'%', b'2' | b'3', ..]),
        None => matches!(after_size, [b':', ..] | [b'%', b'3', b'A' | b'a', ..]),
    }
}

/// The text after the digits that start `text`, if there are any.
fn after_number(text: &[u8]) -> Option<&[u8]> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 { None } else { Some(&text[digits..]) }
}

/// If `head` starts with a link to Flip's page on any host, the length of that link up to its `#`.
fn address_len(head: &[u8]) -> Option<usize> {
    // The rows of a picture end here, at little cost.
    if !matches!(head.first()?, b'a'..=b'w' | b'y' | b'z') {
        return None;
    }
    let len = head.iter().take_while(|&&byte| byte.is_ascii_graphic() && byte != b'#').count();
    let path = head[..len].split(|&byte| byte == b'?').next()?;
    let pages = [&b"/flip.html"[..], b"/flip", b"/flip/"];
    if pages.iter().any(|page| path.ends_with(page)) { Some(len) } else { None }
}

pub(super) fn read(scanner: &mut Scanner) -> Result<(Picture, Bits), Error> {
    if head(scanner).starts_with(SAVE_FILE) {
        return Err(scanner.error("this is a saved game, not a game ID").with_help(WHERE_TO_COPY));
    }
    if let Some(len) = address_len(head(scanner)) {
        scanner.advance(len, 0);
        if !scanner.eat('#') || !scanner.peek().is_some_and(|c| c.is_ascii_digit()) {
            return Err(scanner.error("this link holds no game ID").with_help(WHERE_TO_COPY));
        }
    }
    let (rows, cols) = size(scanner)?;
    let cells = rows * cols;
    let matrix = hexadecimal(scanner, cells * cells, "matrix")?;
    if !eat_sign(scanner, b',') {
        return Err(scanner.expected("`,` after the matrix"));
    }
    let board = BitGrid::from_bits(rows, cols, hexadecimal(scanner, cells, "grid")?);
    Ok((board.into(), matrix))
}

/// Reads up to and including the `:`, and returns the rows and columns.
fn size(scanner: &mut Scanner) -> Result<(usize, usize), Error> {
    let start = scanner.mark();
    let cols = scanner.digits().unwrap_or(0);
    let has_height = scanner.eat('x') || scanner.eat('X');
    let rows = if has_height { scanner.digits().unwrap_or(0) } else { cols };
    if matches!(scanner.peek(), Some('c' | 'r')) {
        scanner.bump();
    }
    if eat_sign(scanner, b'#') {
        let message = "this is a random seed, from which only Flip can make the board";
        return Err(scanner.error_at(start, message).with_help(WHERE_TO_COPY));
    }
    if !eat_sign(scanner, b':') {
        return Err(scanner.expected("`:` after the size").with_help(WHERE_TO_COPY));
    }
    if !(1..=Puzzle::MAX_BUTTONS as u64).contains(&rows.saturating_mul(cols)) {
        let message = format_args!(
            "a game ID has at least one cell, and the limit is {}",
            Puzzle::MAX_BUTTONS
        );
        return Err(scanner.error_at(start, message));
    }
    Ok((rows as usize, cols as usize))
}

/// Steps over `sign` if it is next, as itself or percent-encoded as in a link.
fn eat_sign(scanner: &mut Scanner, sign: u8) -> bool {
    if scanner.peek() != Some('%') {
        return scanner.eat(sign.into());
    }
    let encoded = format!("%{sign:02x}");
    let next = scanner.ahead(encoded.len()).get(..encoded.len());
    let is_next = next.is_some_and(|next| next.eq_ignore_ascii_case(encoded.as_bytes()));
    if is_next {
        scanner.advance(encoded.len(), 0);
    }
    is_next
}

/// Reads `len` bits, the most significant first, padded with zeros to a whole digit.
fn hexadecimal(scanner: &mut Scanner, len: usize, what: &str) -> Result<Bits, Error> {
    let mut bits = Bits::default();
    while bits.len() < len {
        let Some(digit) = scanner.peek().and_then(|c| c.to_digit(16)) else {
            return Err(scanner.expected(format_args!(
                "{} for the {what}",
                plural(len.div_ceil(4), "hexadecimal digit")
            )));
        };
        let nibble = u64::from(digit.reverse_bits() >> (u32::BITS - 4));
        let count = 4.min(len - bits.len());
        if nibble >> count != 0 {
            return Err(scanner.error(format_args!("the {what} has a bit set past its end")));
        }
        bits.reserve(4)?;
        bits.push_word(nibble, count);
        scanner.bump();
    }
    Ok(bits)
}
