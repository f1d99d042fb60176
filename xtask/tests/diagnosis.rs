//! The line at which a source file goes wrong. These tests need other compilers, so they run only
//! with `--ignored`. In each source, that line ends in the comment `here`.

use pretty_assertions::assert_eq;

use crate::common::*;
use crate::sources::with_tools;

/// The total overflows only if it is 2³¹ or more.
const OVERFLOW: &str = r#"#include <stdio.h>
int main(void) {
    int n, x, kept = 0, eaten = 0, a;
    scanf("%d %d", &n, &x);
    while (scanf("%d", &a) == 1) {
        kept = a < x - kept ? a : x - kept;
        eaten += a - kept; // here
    }
    printf("%d\n", eaten);
}"#;

const OVERFLOW_CASE: &str = "stress --timeout 60 --case 10-past-32-bits-small-3";

fn marked_line(source: &str) -> (usize, &str) {
    let (index, code) = source.lines().enumerate().find(|line| line.1.ends_with(" here")).unwrap();
    (index + 1, code.trim())
}

/// `judge` finds the marked line of `source`, and a fault that has the phrase `fault`.
#[track_caller]
fn finds(name: &str, source: &str, fault: &str) {
    let desk = Desk::new();
    let only = desk.write(name, source).only(BOXES, "past-32-bits");
    let report = desk.json(&format!("{BOXES} judge --json --timeout 60 {only} '{name}'"));
    let mut cases = report["cases"].as_array().unwrap().iter();
    let found = &cases.find(|case| case["verdict"] != "accepted").unwrap()["diagnosis"];
    let (line, code) = marked_line(source);
    assert_eq!((&found["line"], &found["code"]), (&line.into(), &code.into()), "{found}");
    assert!(has_phrase(found["fault"].as_str().unwrap(), fault), "{found}");
}

#[test]
#[ignore = "needs c++ with sanitizers"]
fn the_sanitizers_name_the_fault_and_the_users_own_line() {
    for (statement, fault) in [
        ("std::vector<int> v(n); return v[n];", "an index outside a vector"),
        ("int *a = new int[n]; return a[n];", "heap-buffer-overflow"),
        ("static int a[2]; return a[n];", "index 3 out of bounds"),
        ("return std::vector<int>(n).at(n);", "uncaught exception 'std::out_of_range'"),
        ("assert(n < 0); return 0;", "n < 0"),
        ("return 7 / (n - 3);", "division by zero"),
        (
            "volatile int a[99] = {}; return a[0] + solve(n + 1) + a[1];",
            "the recursion is too deep",
        ),
    ] {
        let source = format!(
            "#include <cassert>\n#include <cstdio>\n#include <vector>
            int solve(int n) {{ {statement} }} // here
            int main() {{ int n; scanf(\"%d\", &n); printf(\"%d\", solve(n) - 99); }}"
        );
        finds("my 1.cpp", &source, fault);
    }
    finds("a.c", OVERFLOW, "signed integer overflow");
}

#[test]
#[ignore = "needs javac and python3"]
fn a_trace_gives_the_last_frame_in_the_users_file() {
    let python = "import fractions
def half(n):
    return fractions.Fraction(n, 0) # here
half(1)";
    finds("a.py", python, "ZeroDivisionError");
    let java = "public class Main {
        static int first() { return new java.util.ArrayList<Integer>().get(0); } // here
        static int[] table = { first() };
        public static void main(String[] args) {} }";
    finds("a.java", java, "java.lang.IndexOutOfBoundsException");
    for (statement, fault) in [
        ("vec![0][n]", "index out of bounds"),
        ("Vec::<i32>::with_capacity(usize::MAX / n).capacity() as i32", "capacity overflow"),
        ("i32::MAX + n as i32", "attempt to add with overflow"),
    ] {
        let source = format!(
            "fn solve(n: usize) -> i32 {{ {statement} }} // here
            fn main() {{ println!(\"{{}}\", solve(std::env::args().count())); }}"
        );
        finds("a.rs", &source, fault);
    }
}

#[test]
#[ignore = "needs cc with sanitizers"]
fn stress_shows_the_line_under_any_limit_on_memory() {
    let desk = Desk::new();
    desk.write("a.c", OVERFLOW);
    let (line, code) = marked_line(OVERFLOW);
    let shown = format!("stops at line {line} of a.c:\n    {code}\n    signed integer overflow");
    let ran = desk.run(BOXES, &format!("{OVERFLOW_CASE} --memory 16 a.c"), "");
    expect(&ran, 1, &format!("address and undefined-behaviour sanitizers, it {shown}"));
    let ran = desk.bash(&format!("ulimit -v 1000000; {BOXES} {OVERFLOW_CASE} a.c"));
    expect(&ran, 1, &format!("the address sanitizer does not work here), it {shown}"));
}

#[test]
#[ignore = "needs cc with sanitizers"]
fn it_says_when_there_is_no_fault_or_no_sanitizer() {
    let desk = Desk::new();
    desk.write("a.c", "void *malloc(unsigned long); int puts(const char *); int main() { malloc(9); puts(\"-1\"); }");
    expect(
        &desk.run(BOXES, &format!("{OVERFLOW_CASE} a.c"), ""),
        1,
        "shows no fault on this input",
    );
    let plain = [("cc", r#"[[ $* != *-fsanitize* ]] && exec cc "$@"; exit 1"#)];
    expect(&with_tools(&desk, &plain, OVERFLOW_CASE, "a.c"), 1, "`cc` has no sanitizers");
}
