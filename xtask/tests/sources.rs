//! Source files. These tests need other compilers, so they run only with `--ignored`, as in `.ci/run`.

use std::fs;

use xtask::workspace::root;

use crate::common::*;

const C: &str = r#"#include <stdio.h>
#include <math.h>
#ifndef ONLINE_JUDGE
#error Many solutions read a file here.
#endif
int main(void) { long long n, x, kept = 0, eaten = 0, a; scanf("%lld %lld", &n, &x);
  while (scanf("%lld", &a) == 1) { kept = llround(fmin(a, x - kept)); eaten += a - kept; } printf("%lld\n", eaten); }"#;
const RUST: &str = r#"fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
  let v: Vec<i64> = text.split_whitespace().map(|w| w.parse().unwrap()).collect(); let (mut kept, mut eaten) = (0, 0);
  for &a in &v[2..] { kept = a.min(v[1] - kept); eaten += a - kept; } println!("{eaten}"); }"#;
const JAVA: &str = "package my.own;
class Helper { public static void main(String[] args) {} }
/*
public class Old */ public class Main { public static void main(String[] args) { var in = new java.util.Scanner(System.in);
  long n = in.nextLong(), x = in.nextLong(), kept = 0, eaten = 0;
  while (n-- > 0) { long a = in.nextLong(); kept = Math.min(a, x - kept); eaten += a - kept; } System.out.println(eaten); } }";
const PYTHON: &str = "n, x = map(int, input().split())
kept = eaten = 0
for a in map(int, input().split()):
    kept = min(a, x - kept)
    eaten += a - kept
print(eaten)";

#[test]
#[ignore = "needs cc, javac and python3"]
fn each_language_is_built_elsewhere_and_a_compile_error_is_shown() {
    for (name, source) in
        [("my first.c", C), ("my first.rs", RUST), ("mine.java", JAVA), ("mine.py", PYTHON)]
    {
        let desk = Desk::new();
        desk.write(name, source);
        expect(
            &desk.bash(&format!("{BOXES} stress --cases 12 --timeout 60 '{name}' && ls | wc -l")),
            0,
            "cases.\n1",
        );
        desk.write(name, format!("{source}\n)\u{1b}"));
        expect(&desk.bash(&format!("{BOXES} stress '{name}'")), 2, "Compile error");
        let judged = desk.bash(&format!("{BOXES} judge '{name}'"));
        expect(&judged, 1, "Compile error");
        assert!(!judged.stdout.contains(&0x1b));
    }
}

#[test]
#[ignore = "needs c++"]
fn the_solutions_of_each_package_get_their_verdicts() {
    for problem in PROBLEMS.iter().map(|problem| &problem.name) {
        let desk = Desk::new();
        expect(&desk.run(problem, "tests --kattis p", ""), 0, "Wrote");
        let judge =
            |folder| desk.bash(&format!("{problem} judge --timeout 60 p/submissions/{folder}/*"));
        expect(&judge("accepted"), 0, "Accepted: passed");
        expect(&judge("wrong_answer"), 1, "Wrong answer: passed");
    }
}

#[test]
#[ignore = "needs c++, javac and python3"]
fn a_topcoder_class_needs_a_driver_and_the_manual_has_one() {
    let manual = fs::read_to_string(root().join("docs/stress.md")).unwrap();
    for (language, name, class) in [
        (
            "cpp",
            "b.cpp",
            "#include <string>\n#include <vector>\nstruct BlockTheBlockPuzzle { int minimumHoles(std::vector<std::string> b) { return 90 + b.size(); } };",
        ),
        (
            "java",
            "b.java",
            "public class BlockTheBlockPuzzle { public int minimumHoles(String[] b) { return 90 + b.length; } }",
        ),
        (
            "python",
            "b.py",
            "BASE = 90\nclass BlockTheBlockPuzzle:\n    def minimumHoles(self, b):\n        return BASE + len(b)",
        ),
    ] {
        let desk = Desk::new();
        expect(
            &desk.write(name, class).run(BLOCK, &format!("stress {name}"), ""),
            2,
            "TopCoder class",
        );
        let driver =
            manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
        desk.write(name, format!("{class}\n{driver}"));
        expect(
            &desk.run(BLOCK, &format!("stress --timeout 60 {name}"), ""),
            1,
            "Your output:\n    93",
        );
    }
}
