use crate::harness::{Sandbox, ruleset, write_folder};

#[test]
fn only_the_value_changes_however_the_file_is_laid_out() {
    let pretty = format!("{:#}\n", ruleset());
    let layouts =
        [pretty.replace('\n', "\r\n"), pretty.replace("  ", "\t"), ruleset().to_string(), format!("\u{feff}{pretty}")];
    for source in layouts {
        let sandbox = Sandbox::new();
        sandbox.write("rules.json", &source);
        sandbox.run(&["set", "rules.json", "/resolution/difficultyLadder/0/dc", "-5"]).ends(0);
        assert_eq!(sandbox.read("rules.json"), source.replace("10", "-5"));
    }
}

#[test]
fn a_catalog_file_is_named_with_file() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    let before = sandbox.read("pack/catalogs/kit.json");
    sandbox.run(&["set", "pack", "/entries/1/label", "\"灯\"", "--file", "catalogs/kit.json"]).ends(0);
    assert_eq!(sandbox.read("pack/catalogs/kit.json"), before.replace("Lamp", "灯"));
    assert!(!sandbox.path("pack/manifest.json").exists());
}

#[test]
fn a_bad_request_changes_nothing() {
    let sandbox = Sandbox::with(&ruleset());
    let before = sandbox.read("rules.json");
    sandbox.run(&["set", "rules.json", "/name", "Rope"]).ends(2);
    sandbox.run(&["set", "rules.json", "/catalogs/7/label", "\"x\""]).ends(1);
    sandbox.run(&["set", "rules.json", "/name", "1", "--file", "../other.json"]).ends(1);
    assert_eq!(sandbox.read("rules.json"), before);
}

/// A limit on the size of files fails a write half-way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::with(&ruleset());
    let (before, script) =
        (sandbox.read("rules.json"), r#"trap '' XFSZ; ulimit -f 1; exec "$0" set "$1" /name '"New"'"#);
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_rulesmith")]).arg(sandbox.path("rules.json")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains("rules.json: File too large"), "{message}");
    assert_eq!((sandbox.read("rules.json"), std::fs::read_dir(sandbox.path("")).unwrap().count()), (before, 1));
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn a_price_in_a_real_ruleset_is_all_that_changes() {
    for name in ["gravewatch.json", "ember-roads.json"] {
        let path = format!("{}/../shared/corpus/marinara/{name}", env!("CARGO_MANIFEST_DIR"));
        let real = std::fs::read_to_string(path).unwrap();
        let value: serde_json::Value = serde_json::from_str(&real).unwrap();
        let prices = (0..12).map(|catalog| format!("/catalogs/{catalog}/entries/0/item/cost/amount"));
        let (old, pointer) =
            prices.into_iter().find_map(|pointer| Some((value.pointer(&pointer)?.to_string(), pointer))).unwrap();
        for source in
            [real.replace('\n', "\r\n"), real.replace("  ", "\t"), value.to_string(), format!("\u{feff}{real}")]
        {
            let sandbox = Sandbox::new();
            sandbox.write(name, &source);
            sandbox.run(&["set", name, &pointer, "987654"]).ends(0);
            assert!(sandbox.read(name) != source && sandbox.read(name).replace("987654", &old) == source);
        }
    }
}

#[test]
fn commands_that_run_at_once_each_keep_their_value() {
    let sandbox = Sandbox::with(&ruleset());
    let tags: Vec<String> = (0..12).map(|n| format!(r#"{{"id": "t{n}", "label": "T{n}"}}"#)).collect();
    let start = |tag: &String| sandbox.command(&["set", "rules.json", "/items/tags/-", tag]).spawn().unwrap();
    let commands: Vec<_> = tags.iter().map(start).collect();
    for mut command in commands {
        assert!(command.wait().unwrap().success());
    }
    let saved: serde_json::Value = serde_json::from_str(&sandbox.read("rules.json")).unwrap();
    assert_eq!(saved["items"]["tags"].as_array().unwrap().len(), tags.len());
}

#[test]
fn an_empty_pointer_takes_only_a_valid_whole_file() {
    let sandbox = Sandbox::with(&ruleset());
    let before = sandbox.read("rules.json");
    for value in ["1", "{}", "[]", "null", r#"{"amount": 3}"#] {
        assert!(sandbox.run(&["set", "rules.json", "", value]).ends(1).stderr.contains("empty pointer"));
        assert_eq!(sandbox.read("rules.json"), before);
    }
    sandbox.run(&["set", "rules.json", "", &before.replace("Trial", "Other")]).ends(0);
    assert_eq!(sandbox.read("rules.json"), before.replace("Trial", "Other"));
}

#[test]
fn text_needs_no_quotes_that_a_shell_could_take_away() {
    let sandbox = Sandbox::with(&ruleset());
    assert!(sandbox.run(&["set", "rules.json", "/name", "Old Rope"]).ends(2).stderr.contains("add --text"));
    for text in ["Old Rope", "12", "The \"Rope\""] {
        sandbox.run(&["set", "rules.json", "/name", text, "--text"]).ends(0);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&sandbox.read("rules.json")).unwrap()["name"], text);
    }
}
