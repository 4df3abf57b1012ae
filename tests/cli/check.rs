use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Output, Sandbox, ruleset, write_folder};

fn errors(output: &Output) -> Vec<Value> {
    output.json()["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|problem| problem["severity"] == "error")
        .cloned()
        .collect()
}

#[test]
fn a_sound_ruleset_passes_and_says_what_was_not_checked() {
    let output = Sandbox::with(&ruleset()).run(&["check", "rules.json"]).ends(0);
    assert_eq!(output.stdout, "rules.json: 0 errors, 0 warnings, 0 notes\n");

    let mut partly_judged = ruleset();
    partly_judged["resolution"]["kind"] = "roll-against".into();
    partly_judged["resolution"]["against"] = "at-most".into();
    let output = Sandbox::with(&partly_judged).run(&["check", "rules.json"]).ends(0);
    assert!(output.stdout.contains("may still refuse them: Checks › Against."), "{output:?}");
}

#[test]
fn json_gives_each_problem_its_file_and_place() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    sandbox.write("pack/catalogs/kit.json", sandbox.read("pack/catalogs/kit.json").replacen("\"tool\"", "\"toll\"", 1));
    for path in ["pack", "pack/ruleset.json", "pack/catalogs/kit.json"] {
        let mut found = errors(&sandbox.run(&["check", path, "--json"]).ends(1));
        assert!(found[0].as_object_mut().unwrap().remove("message").unwrap().as_str().unwrap().contains("toll"));
        let file = ["pack", "catalogs", "kit.json"].join(std::path::MAIN_SEPARATOR_STR);
        let expected = json!({"file": file, "pointer": "/entries/0/item/category", "line": 9, "column": 21,
            "severity": "error", "code": "unknown-category"});
        assert_eq!(found, [expected]);
    }
}

#[test]
fn excerpts_of_a_minified_file_are_short_and_repeats_are_grouped() {
    let mut ruleset = ruleset();
    let entry = |n| json!({"id": format!("e{n}"), "label": format!("剑 {n}"), "item": {"category": "toll"}});
    ruleset["catalogs"][0]["entries"] = (0..500).map(entry).collect();
    let sandbox = Sandbox::new();
    let source = ruleset.to_string();
    sandbox.write("rules.json", &source);
    let output = sandbox.run(&["check", "rules.json"]).ends(1);
    assert!(output.stdout.len() < 2000 && output.stdout.contains("499 more problems"), "{}", output.stdout);
    let first_column = source[..source.find("\"toll\"").unwrap()].chars().count() + 1;
    assert!(output.stdout.contains(&format!("--> rules.json:1:{first_column}\n")), "{}", output.stdout);
    let last_column = source[..source.rfind("\"toll\"").unwrap()].chars().count() + 1;
    assert_eq!(errors(&sandbox.run(&["check", "rules.json", "--json"]))[499]["column"], last_column);
}

#[test]
fn what_is_no_ruleset_gets_one_sentence() {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", r#"{"name": "left-pad", "version": "1.3.0", "scripts": {}}"#);
    sandbox.write("lone.json", r#"{"schemaVersion": 1, "catalog": "kit", "entries": []}"#);
    for (file, words) in [("package.json", "not a Marinara ruleset"), ("lone.json", "needs its ruleset")] {
        let output = sandbox.run(&["check", file]).ends(1);
        assert!(output.stderr.contains(words) && output.stderr.lines().count() == 1, "{output:?}");
        assert_eq!(errors(&sandbox.run(&["check", file, "--json"]).ends(1)).len(), 1);
    }
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let output = Sandbox::with(&ruleset()).run(&["check", "gone.json", "rules.json"]).ends(2);
    assert!(output.stderr.contains("gone.json") && output.stdout.contains("rules.json: 0 errors"), "{output:?}");
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let sandbox = Sandbox::with(&ruleset());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(&["check", "rules.json"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(windows)]
#[test]
fn a_pattern_is_expanded_where_the_shell_does_not() {
    let sandbox = Sandbox::with(&ruleset());
    sandbox.write("second.json", sandbox.read("rules.json"));
    let said = sandbox.run(&["check", "*.json"]).ends(0).stdout;
    assert!(said.contains("rules.json: 0 errors") && said.contains("second.json: 0 errors"), "{said}");
}
