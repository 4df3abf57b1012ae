use std::{path::Path, process::Command};

use serde_json::{Value, json};

use crate::harness::{Sandbox, ruleset};

#[test]
fn knows_the_ids_of_the_ruleset() {
    let schema = Sandbox::with(&ruleset()).run(&["schema", "rules.json"]).ends(0).json();
    let item =
        schema["definitions"].as_object().unwrap().values().find(|part| part["properties"]["passesFor"].is_object());
    assert_eq!(item.unwrap()["properties"]["category"]["enum"], json!(["tool"]));
}

/// Where Python's `jsonschema` finds fault with a value, after it has checked the schema itself.
fn faults(sandbox: &Sandbox, value: &Value) -> String {
    const SCRIPT: &str = "import json, jsonschema
schema, value = (json.load(open(name, encoding='utf-8')) for name in ('schema.json', 'value.json'))
jsonschema.Draft7Validator.check_schema(schema)
for fault in jsonschema.Draft7Validator(schema).iter_errors(value): print(*fault.absolute_path, sep='/')";
    sandbox.write("value.json", value.to_string());
    let output = Command::new("python3").args(["-c", SCRIPT]).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[test]
#[ignore = "needs Python's jsonschema and the real rulesets in ../shared/corpus"]
fn another_validator_passes_the_real_rulesets_and_refuses_an_unknown_category() {
    let corpus = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara"));
    let folder =
        ["5e/ruleset.json", "5e/catalogs/equipment.json", "5e/catalogs/magic_items.json", "5e/catalogs/spells.json"];
    let mut refused = 0;
    for files in [&["gravewatch.json"][..], &["ember-roads.json"], &folder] {
        let sandbox = Sandbox::new();
        sandbox.write("schema.json", sandbox.run(&["schema", corpus.join(files[0]).to_str().unwrap()]).ends(0).stdout);
        for file in files {
            let mut value: Value = serde_json::from_slice(&std::fs::read(corpus.join(file)).unwrap()).unwrap();
            assert_eq!(faults(&sandbox, &value), "", "{file}");
            let lists = (0..12).map(|index| format!("catalogs/{index}/entries")).chain(["entries".to_owned()]);
            let mut categories = lists.map(|list| format!("{list}/0/item/category"));
            if let Some(path) = categories.find(|path| value.pointer(&format!("/{path}")).is_some()) {
                *value.pointer_mut(&format!("/{path}")).unwrap() = "nonsense".into();
                assert_eq!(faults(&sandbox, &value), path);
                refused += 1;
            }
        }
    }
    assert_eq!(refused, 4);
}
