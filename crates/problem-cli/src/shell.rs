//! Writing arguments so that they can be pasted into a POSIX shell.

use std::ffi::OsString;

use grid_core::text::escaped;
use grid_core::{Suggested, Suggestion};
use itertools::Itertools;

/// `word` as one argument, with no character that a terminal would act on.
pub(crate) fn quoted(word: &str) -> String {
    if escaped(word) == word
        && let Ok(quoted) = shlex::try_quote(word)
    {
        return quoted.into_owned();
    }
    as_bytes(word.as_bytes())
}

/// Between `$'` and `'`, a shell reads `\n` and `\xHH` as the bytes that they stand for.
pub(crate) fn as_bytes(word: &[u8]) -> String {
    format!("$'{}'", word.escape_ascii())
}

/// The command line that has these words, even if one is not UTF-8.
pub(crate) fn command(words: impl IntoIterator<Item = OsString>) -> String {
    let quote =
        |word: OsString| word.to_str().map_or_else(|| as_bytes(word.as_encoded_bytes()), quoted);
    words.into_iter().map(quote).join(" ")
}

/// The settings of `suggestion` as flags: `--states 3 --symbols '#O'`. The input is `file`.
pub(crate) fn flags(suggestion: &Suggestion, file: &str) -> String {
    let flag = |(name, value): &(&str, Suggested)| match value {
        Suggested::On => format!("--{name}"),
        Suggested::Input => format!("--{name} {}", quoted(file)),
        // After a space, this value would be read as another flag.
        Suggested::Value(value) if value.starts_with('-') => format!("--{name}={}", quoted(value)),
        Suggested::Value(value) => format!("--{name} {}", quoted(value)),
    };
    suggestion.values().iter().map(flag).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_become_flags() {
        let suggestion = Suggestion::default().set("states", 3).set("symbols", "#O");
        assert_eq!(flags(&suggestion.turn_on("batch"), "-"), "--states 3 --symbols '#O' --batch");
        assert_eq!(flags(&Suggestion::default().set("symbols", "-x"), "-"), "--symbols=-x");
    }

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_a_quoted_word_back() {
        for word in [
            "",
            "a b",
            "it's",
            "$HOME`x`!\\",
            "○●",
            "❤\u{fe0f}",
            "\x1b[2Ja'\n",
            "\u{202e}1",
            "हिंदी.awk",
        ] {
            let quoted = quoted(word);
            assert!(!quoted.contains(['\x1b', '\n', '\u{202e}']), "{quoted:?}");
            let script = format!("printf %s {quoted}");
            let run = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(run.stdout, word.as_bytes(), "{quoted}");
        }
    }
}
