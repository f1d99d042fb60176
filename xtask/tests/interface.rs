//! What other programs rely on: the options, and the keys of the JSON.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Deserializer, Map, Value};
use xtask::verify::cases::cases;
use xtask::workspace::root;

use crate::common::*;

#[test]
fn the_help_of_every_verb() {
    let _settings = snapshot_settings().bind_to_scope();
    let desk = Desk::new();
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let help = desk.run(name, "--help", "").text();
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let verbs = listed.filter_map(|line| line.strip_prefix("  ")?.split_whitespace().next());
        let of_verbs = verbs.map(|verb| {
            format!(
                "\n$ {name} {verb} --help\n{}",
                desk.run(name, &format!("{verb} --help"), "").transcript()
            )
        });
        let text = help.clone() + &of_verbs.collect::<String>();
        insta::assert_snapshot!(format!("interface__{name}__help"), text, "--help");
        let version = format!("{name} {}\n", env!("CARGO_PKG_VERSION"));
        expect(&desk.run(name, "--version", ""), 0, &version);
    }
}

#[test]
#[cfg(unix)]
fn the_example_in_the_help_can_be_pasted() {
    let desk = Desk::new();
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let help = desk.run(name, "--help", "").text();
        let example = help.split_once("Example:\n").unwrap().1.lines().next().unwrap().trim();
        let input = example.strip_suffix(&format!("| {name}")).unwrap();
        expect(&desk.bash(&format!("{input} > in; {example} | {name} check in -")), 0, "accepted");
    }
}

fn type_of(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Number(_) => "number".into(),
        Value::String(_) => "string".into(),
        Value::Array(items) => format!("[{}]", items.first().map(type_of).unwrap_or_default()),
        Value::Object(_) => "object".into(),
    }
}

#[test]
fn the_keys_of_the_json() {
    let _settings = snapshot_settings().bind_to_scope();
    for problem in PROBLEMS.iter() {
        let mut shapes = BTreeSet::new();
        for case in cases(&root().join("testdata").join(&problem.name)).unwrap() {
            let json = case.run(problem, &["--json"], HANG).unwrap().stdout;
            for object in Deserializer::from_slice(&json).into_iter::<Map<_, _>>() {
                let keys = object.unwrap().into_iter();
                shapes.insert(
                    keys.map(|(key, value)| format!("{key}: {}", type_of(&value))).join(", "),
                );
            }
        }
        insta::assert_snapshot!(
            format!("interface__{}__keys", problem.name),
            shapes.iter().join("\n"),
            "--json"
        );
    }
}
