//! The replies that only the page reads. The package's are compared with the binaries' under Node.js.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

fn call(request: Value) -> Value {
    serde_json::from_str(&crate::call(&request.to_string())).unwrap()
}

#[test]
fn a_press_changes_the_cells_that_it_reaches() {
    let options = json!({ "states": 3 });
    let reply =
        call(json!({ "verb": "press", "text": "00_/020", "options": options, "steps": [[4, 1]] }));
    assert_eq!(reply["value"]["cells"], json!([0, 1, null, 1, 0, 1]));
    assert_eq!(reply["value"]["line"], "01_/101");
}

#[test]
fn a_built_list_reads_back_from_its_line() {
    let wiring = json!([[0, 1], [1], [0, 2], []]);
    let request = json!({ "verb": "build", "cells": [[1, 0, 1]], "wiring": wiring, "options": {} });
    let line = &call(request)["value"]["line"];
    assert_eq!(
        call(json!({ "verb": "read", "text": line, "options": {} }))["value"]["board"]["wiring"],
        json!([[[0, 1], [1, 1]], [[1, 1]], [[0, 1], [2, 1]], []])
    );
    let plan = call(json!({ "verb": "plan", "text": line, "options": {} }));
    assert_eq!(plan["value"]["steps"], json!([[2, 1]]));
}

#[test]
fn an_unsolvable_board_has_a_witness_and_typos() {
    // Both presses change both cells.
    let plan = &call(json!({ "verb": "plan", "text": "10", "options": {} }))["value"];
    assert_eq!(plan["witness"], json!([1, 1]));
    assert_eq!(plan["typos"], json!([{ "cell": 0, "state": 0 }, { "cell": 1, "state": 1 }]));
}

#[test]
fn bad_requests_get_messages() {
    let cases = [
        ("11", json!({ "colours": 3 }), "unknown field `colours`"),
        ("11", json!({ "states": 257 }), "from 2 to 256 states"),
        ("11", json!({ "states": 0, "symbols": "ab" }), "from 2 to 256 states"),
        ("11", json!({ "goal": "up" }), "the option `goal`"),
        ("12", json!({}), "line 1, column 2"),
        ("", json!({ "fill": "on", "shape": "101x3" }), "is 100x100"),
    ];
    for (text, options, expected) in cases {
        let reply = call(json!({ "verb": "read", "text": text, "options": options }));
        assert!(reply["error"]["message"].as_str().unwrap().contains(expected), "{reply}");
    }
    for cells in [json!([]), json!([[]]), json!([[0], [0, 0]]), json!([[200]])] {
        assert!(
            call(json!({ "verb": "build", "cells": cells, "options": {} }))["error"].is_object()
        );
    }
}

#[test]
fn the_package_has_a_type_for_every_setting() {
    let types = include_str!("../engine/options.ts");
    for setting in lights_out::Setting::ALL {
        let key = crate::options::camel_case(setting.name);
        assert!([":", "?:"].iter().any(|end| types.contains(&format!("  {key}{end}"))), "{key}");
    }
}
