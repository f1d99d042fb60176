//! Writing JSON whose long arrays are never held in memory.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

/// Writes `value` on one line.
pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // The serializer makes many tiny writes, which are cheap only on a buffer of a known type.
    let mut out = BufWriter::new(out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Harmless))?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// Also escapes the characters that JSON allows, but that a terminal would act on or hide.
struct Harmless;

impl serde_json::ser::Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // Nearly all text is rows of digits. A fold has no early exit, so it becomes vector code.
        if text.bytes().fold(0, u8::max) <= b'~' {
            return out.write_all(text.as_bytes());
        }
        for c in text.chars() {
            if c == '\'' || c.escape_debug().len() == 1 {
                write!(out, "{c}")?;
            } else {
                c.encode_utf16(&mut [0; 2])
                    .iter()
                    .try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            }
        }
        Ok(())
    }
}

/// An array of the items of an iterator.
#[derive(Debug)]
pub struct Array<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A string of a value's [`Display`] text.
#[derive(Debug)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn control_characters_are_escaped_and_read_back() {
        let name = "é'\u{1b}\u{7f}\u{9b}\u{202e}\u{e0041}灯";
        let mut line = Vec::new();
        super::write_line(&mut line, &name).unwrap();
        let expected = r#""é'\u001b\u007f\u009b\u202e\udb40\udc41灯""#;
        assert_eq!(str::from_utf8(&line).unwrap().trim_end(), expected);
        assert_eq!(serde_json::from_slice::<String>(&line).unwrap(), name);
    }
}
