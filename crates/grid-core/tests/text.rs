//! The reader and the writer against plain string handling.

use std::io::Read;

use grid_core::random::Random;
use grid_core::simd::on_each_level;
use grid_core::text::{Layout, Numbers, Scanner, read_sized_grid, write_grid};
use grid_core::{BitGrid, Error};
use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A source that gives one byte at a time, which keeps the reader off its vector path.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn text(grid: &BitGrid, gap: &str, end: &str) -> String {
    let row = |r| (0..grid.cols()).map(|c| u8::from(grid.get(r, c))).join(gap) + end;
    (0..grid.rows()).map(row).collect()
}

fn read(source: impl Read) -> Result<BitGrid, Error> {
    Scanner::decode(source, read_sized_grid)
}

fn numbers(source: impl Read, count: usize) -> Result<Vec<u64>, Error> {
    Scanner::decode(source, |scanner| {
        let (mut numbers, mut values, mut len) = (Numbers::default(), vec![0; count], 0);
        while len < count {
            values[len] = numbers.next(scanner, "a value", 0..=10u64.pow(18))?;
            len += 1 + numbers.plain_run(scanner, 10u64.pow(18), &mut values[len + 1..]);
        }
        scanner.end_input("the values").map(|()| values)
    })
}

fn place<T>(result: Result<T, Error>) -> Result<T, (u64, u64)> {
    result.map_err(|error| match error {
        Error::Input(error) => (error.line(), error.column()),
        other => panic!("{other}"),
    })
}

#[test]
fn grids_are_written_and_read_in_every_layout() {
    let sizes = iproduct!([1, 3], [1, 2, 21, 22, 31, 32, 33, 63, 64, 65, 129]);
    for (rows, cols) in sizes.chain([(30_000, 3), (2, 70_000)]) {
        let grid = Random::new(1).grid(rows, cols);
        for (gap, end) in
            iproduct!([" ", "", ",", "\t", ", ", " ; ", "\u{3000}"], ["\n", "\r\n", ",,\n\n"])
        {
            let input = format!("{rows} {cols}\n{}", text(&grid, gap, end));
            on_each_level(|| {
                assert!(read(input.as_bytes()).unwrap() == grid, "{rows}x{cols} {gap:?} {end:?}")
            });
        }
        for (gap, layout) in [(" ", Layout::SPACED), ("", Layout::PACKED)] {
            on_each_level(|| {
                let mut written = Vec::new();
                write_grid(&mut written, &grid, layout).unwrap();
                assert!(written == text(&grid, gap, "\n").as_bytes());
            });
        }
    }
}

#[test]
fn saved_forms_give_the_clean_grid() {
    let expected = BitGrid::from_fn(2, 2, |row, col| row == col);
    let utf16: Vec<u8> =
        "\u{feff}2 2\r\n1 0\r\n0 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&utf16[..]).unwrap(), expected);
    for input in
        ["\u{feff}2 2\n1 0\n0 1", "\n 2,2,,\n,,\n\t10 \n0;1\n\n", "２\u{a0}２\r１０\r０\u{3000}１"]
    {
        assert_eq!(read(input.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn faults_are_placed_by_line_and_character() {
    let faults: [(&[u8], _); 11] = [
        (b"", (1, 1)),
        (b"Title\n1 1\n0", (1, 1)),
        (b"0 1\n", (1, 1)),
        (b"100000 100001\n", (1, 8)),
        // A size at the limit reserves nothing. It is past the limit of a 32-bit target.
        (b"100000 100000\n", if usize::BITS >= 64 { (2, 1) } else { (1, 8) }),
        (b"2 2\n1 0\n1\n", (3, 2)),
        (b"2 2\n1 0\n1 0 1\n", (3, 5)),
        (b"1 2\n1,,0\n", (2, 2)),
        (b"1 3\n10 1\n", (2, 4)),
        (b"1 2\n1 \xff\n", (2, 3)),
        ("1 3\n１\u{3000}０ 2\n".as_bytes(), (2, 5)),
    ];
    for (input, expected) in faults {
        assert_eq!(place(read(input)), Err(expected), "{}", input.escape_ascii());
    }
}

#[test]
fn numbers_of_every_length_are_read_across_buffers() {
    let mut random = Random::new(2);
    let values = (0..30_000).map(|i| random.between(0, 10u64.pow(i % 19))).collect_vec();
    for gap in [" ", "\n", "\r\n", ",", ", "] {
        let input = values.iter().join(gap);
        on_each_level(|| assert!(numbers(input.as_bytes(), values.len()).unwrap() == values));
    }
}

#[test]
fn a_thousands_separator_is_not_a_gap() {
    for input in ["5 1,234", "1,234 5", "5,1,000", "1,234\t5", "5;1,5"] {
        assert!(numbers(input.as_bytes(), 3).is_err(), "{input}");
    }
    assert_eq!(numbers(&b"5 7\n1,234,0"[..], 5).unwrap(), [5, 7, 1, 234, 0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn a_damaged_grid_reads_the_same_at_both_speeds(
        (rows, cols, seed) in (1..5usize, 1..70usize, any::<u64>()),
        gap in prop::sample::select(&[" ", "", ", "]),
        at in any::<prop::sample::Index>(),
        byte in prop::sample::select(b"01 ,\n\r\t2\xff"),
    ) {
        let body = text(&Random::new(seed).grid(rows, cols), gap, "\n");
        let mut input = format!("{rows} {cols}\n{body}").into_bytes();
        *at.get_mut(&mut input) = byte;
        on_each_level(|| assert_eq!(place(read(&input[..])), place(read(Drip(&input)))));
    }

    #[test]
    fn damaged_numbers_read_the_same_at_both_speeds(
        input in "([0-9]{1,20}[ \n]){0,12}[0-9 ,;x\r\n]{0,6}",
        count in 1..14usize,
    ) {
        let bytes = input.as_bytes();
        let slowly = place(numbers(Drip(bytes), count));
        on_each_level(|| assert_eq!(place(numbers(bytes, count)), slowly));
    }
}
