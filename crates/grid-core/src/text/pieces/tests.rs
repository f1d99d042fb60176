use std::cell::Cell;
use std::fmt::Debug;
use std::io::{Seek, SeekFrom, Write};

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;

use super::*;
use crate::Error;
use crate::random::Random;
use crate::text::{Numbers, Scanner, read_sized_grid};

const JUNK: [&str; 12] =
    ["x", "2", "0", " ", ",", "\n", "\n\n", "\r", "\r\n", "１", "\u{feff}", "99999999999999999999"];

/// `text` as it is, in the encodings that have a byte-order mark, and with one fault each.
fn variants(text: &str, random: &mut Random) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut all = vec![text.into(), text.trim_end().into(), marked.into(), wide];
    all.push(text.repeat(2).into());
    for junk in JUNK {
        let (head, tail) = text.split_at(random.below(text.len()));
        all.push([head, junk, &tail[random.below(2)..]].concat().into());
    }
    let (head, tail) = text.split_at(random.below(text.len()));
    all.extend([head.into(), [head, &tail[1..]].concat().into()]);
    all
}

/// Checks that `read` gives the same in pieces as in a stream, and ends at the same line and
/// column. Returns whether any piece was used for that result.
fn compare<T: Debug>(
    text: &[u8],
    piece_bytes: usize,
    workers: &Workers,
    read: impl Fn(&mut Scanner) -> Result<T, Error>,
) -> bool {
    let has_skipped = Cell::new(false);
    let read = |scanner: &mut Scanner| {
        let result = read(scanner).map(|value| (value, scanner.mark()));
        has_skipped.set(scanner.has_skipped());
        result
    };
    let expected = Scanner::decode(text, read);
    // The text starts in the middle of the file.
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&[b"1 1\n0", text].concat()).unwrap();
    file.seek(SeekFrom::Start(5)).unwrap();
    let found = Scanner::decode_in_pieces(&file, workers, piece_bytes, read);
    assert_eq!(format!("{found:?}"), format!("{expected:?}"), "pieces of {piece_bytes}");
    has_skipped.get()
}

#[test]
fn rows_in_pieces_are_the_rows_of_the_stream() {
    let mut random = Random::new(1);
    let workers = Workers::default();
    for (cols, gap, end) in iproduct!([1, 2, 63, 64, 65], ["", " ", ", "], ["\n", "\r\n"]) {
        let rows = 200;
        let row = |_| random.bits(cols).iter().map(u8::from).join(gap) + end;
        let text = format!("{rows} {cols}{end}{}", (0..rows).map(row).join(""));
        let piece_bytes = random.between(text.len() as u64 / 150 + 2, text.len() as u64 / 50) as _;
        let is_shared = compare(text.as_bytes(), piece_bytes, &workers, read_sized_grid);
        // Pieces need both symbols to have been seen, and a short first row may lack one.
        assert!(is_shared || workers.threads() == 1 || cols <= 2);
        for text in variants(&text, &mut random) {
            compare(&text, piece_bytes, &workers, read_sized_grid);
        }
    }
}

/// Reads a count, and that many numbers.
fn read_numbers(scanner: &mut Scanner) -> Result<Vec<u64>, Error> {
    let max = 10u64.pow(18);
    let mut numbers = Numbers::default();
    let count = numbers.next(scanner, "the count", 0..=10_000)? as usize;
    let mut values = Vec::new();
    while values.len() < count {
        values.push(numbers.next(scanner, "a value", 0..=max)?);
        let keep = |piece: &mut Vec<u64>, batch: &mut [u64]| piece.extend_from_slice(batch);
        let (_, pieces) =
            numbers.plain_pieces(scanner, max, count - values.len(), Vec::new(), keep);
        values.extend(pieces.concat());
    }
    scanner.end_input("the values")?;
    Ok(values)
}

#[test]
fn numbers_in_pieces_are_the_numbers_of_the_stream() {
    let mut random = Random::new(2);
    let workers = Workers::default();
    let gaps: [&[&str]; 4] = [&[" "], &["\n"], &[" ", " ", "\n"], &["\r\n"]];
    for (longest, gaps, piece_bytes) in iproduct!([1, 9, 18], gaps, [20, 63, 64, 65]) {
        let mut text = "1500".to_owned();
        for _ in 0..1500 {
            let digits = random.between(1, longest) as u32;
            text += gaps[random.below(gaps.len())];
            text += &random.between(0, 10u64.pow(digits) - 1).to_string();
        }
        text += "\n";
        let is_shared = compare(text.as_bytes(), piece_bytes, &workers, read_numbers);
        assert_eq!(is_shared, workers.threads() > 1 && gaps != ["\r\n"]);
        for text in variants(&text, &mut random) {
            compare(&text, piece_bytes, &workers, read_numbers);
        }
    }
}

#[test]
fn a_comma_after_pieces_is_judged_by_the_gaps_in_them() {
    let workers = Workers::default();
    for (before, gap) in iproduct!(600..620, [" ", "\n"]) {
        let text = format!("{}\n1\n{}1,1\n", before + 3, format!("1{gap}").repeat(before));
        compare(text.as_bytes(), 16, &workers, read_numbers);
    }
}

#[test]
fn one_thread_reads_no_pieces() {
    let text = format!("999 2\n{}", "0 1\n".repeat(999));
    let workers = Workers::new(Some(std::num::NonZeroUsize::MIN));
    assert!(!compare(text.as_bytes(), 16, &workers, read_sized_grid));
}
