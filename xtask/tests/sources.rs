//! Source files. These tests need other compilers, so they run only with `--ignored`, as in `.ci/run`.

use std::fs;

use xtask::run::Ran;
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

/// Runs `verb` on `name`, with shell scripts that stand in for the tools of another machine.
pub(crate) fn with_tools(desk: &Desk, tools: &[(&str, &str)], verb: &str, name: &str) -> Ran {
    fs::create_dir_all(desk.path("tools")).unwrap();
    for (tool, script) in tools {
        desk.write(&format!("tools/{tool}"), format!("#!/bin/bash\nPATH=${{PATH#*:}}\n{script}"));
    }
    desk.bash(&format!(
        "chmod +x tools/*; HANTEN=$$ PATH=$PWD/tools:$PATH exec {BOXES} {verb} '{name}'"
    ))
}

const FEW_CASES: &str = "stress --cases 4 --timeout 60";
const STUB: &str = "echo Get it from the Store. >&2; exit 49";

#[test]
fn a_stub_for_a_compiler_is_not_a_compile_error() {
    for (name, tool) in [("a.c", "cc"), ("a.cpp", "c++"), ("a.rs", "rustc"), ("a.java", "javac")] {
        let ran = with_tools(Desk::new().write(name, ""), &[(tool, STUB)], "judge", name);
        expect(&ran, 2, &format!("`{tool}` cannot build even an empty program"));
        expect(&ran, 2, "Get it from the Store.");
    }
}

#[test]
fn a_signal_ends_the_compiler_and_leaves_no_file() {
    let compiler = "touch $TMPDIR/partial; echo $TMPDIR > folder
        setsid sleep 25 & printf '%s\\n' $$ $! > pids; kill -TERM $HANTEN; wait; touch finished";
    for (name, tool) in [("a.c", "cc"), ("a.java", "javac"), ("a.py", "python3")] {
        for verb in ["stress", "judge", "judge --csv"] {
            let desk = Desk::new();
            expect(&with_tools(desk.write(name, ""), &[(tool, compiler)], verb, name), 130, "");
            assert_eq!(desk.survivors(), [""; 0]);
            assert!(
                !desk.path("finished").exists() && !desk.path(desk.read("folder").trim()).exists()
            );
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn the_first_real_python_3_is_used() {
    let desk = Desk::new();
    desk.write("a.py", PYTHON);
    let mut tools = [("python3", STUB), ("python", "echo 2"), ("py", "exec python3 \"$@\"")];
    expect(&with_tools(&desk, &tools, FEW_CASES, "a.py"), 0, "4 cases");
    tools[2].1 = STUB;
    expect(&with_tools(&desk, &tools, "judge", "a.py"), 2, "found no Python 3");
}

#[test]
#[ignore = "needs c++"]
fn an_old_solution_or_an_old_compiler_gets_an_older_standard() {
    let desk = Desk::new();
    let first_line = r#"scanf("%lld %lld", &n, &x);"#;
    let with_gets = r#"char line[99]; gets(line); sscanf(line, "%lld %lld", &n, &x);"#;
    desk.write("old.cpp", C.replace(first_line, with_gets));
    let ran = desk.run(BOXES, &format!("{FEW_CASES} old.cpp"), "");
    expect(&ran, 0, "with -std=gnu++11");
    expect(&ran, 0, "4 cases");

    let old =
        [("c++", r#"[[ $* != *gnu++20* ]] && exec c++ "$@"; echo No such option >&2; exit 1"#)];
    desk.write("new.cpp", C).write("typo.cpp", C.replace("kept = 0", "kpet = 0"));
    expect(&with_tools(&desk, &old, FEW_CASES, "new.cpp"), 0, "with -std=gnu++17");
    expect(&with_tools(&desk, &old, "judge", "typo.cpp"), 1, "was not declared");
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_without_gccs_header_gets_ours() {
    let desk = Desk::new();
    // GCC's header is in a folder of its own, with those that depend on the machine.
    let hide = r#"header=$(echo '#include <bits/stdc++.h>' | g++ -xc++ -M - | grep -o '/\S*/stdc++.h')
        cp -r "${header%/bits/*}" machine && rm machine/bits/stdc++.h"#;
    expect(&desk.bash(hide), 0, "");
    let compiler = r#"exec g++ -nostdinc++ -isystem /usr/include/c++/$(g++ -dumpversion) -isystem machine "$@""#;
    let source =
        format!("#include <bits/stdc++.h>\nstd::map<int, std::optional<int>> unused;\n{C}");
    let ran = with_tools(desk.write("a.cpp", source), &[("c++", compiler)], FEW_CASES, "a.cpp");
    expect(&ran, 0, "4 cases");
    assert!(!ran.transcript().contains("older version"));
}

#[test]
#[ignore = "needs javac"]
fn java_25_runs_or_asks_for_a_newer_jdk() {
    let main = "void main() { var in = new java.util.Scanner(System.in);
  long n = in.nextLong(), x = in.nextLong(), kept = 0, eaten = 0;
  while (n-- > 0) { long a = in.nextLong(); kept = Math.min(a, x - kept); eaten += a - kept; } System.out.println(eaten); }";
    let desk = Desk::new();
    let version = desk.bash("javac -version").text();
    let version: u32 = version.split([' ', '.', '-', '\n']).nth(1).unwrap().parse().unwrap();
    let (status, phrase) = if version >= 25 { (0, "4 cases") } else { (2, "needs Java 25") };
    for source in [main.replace("System.out", "IO"), format!("class A {{ {main} }}")] {
        desk.write("abc-1.java", source);
        expect(&desk.run(BOXES, &format!("{FEW_CASES} abc-1.java"), ""), status, phrase);
    }
}
