use serde_json::json;

use crate::harness::{Sandbox, ruleset, write_folder};

#[test]
fn changes_the_id_and_its_uses_and_no_other_byte() {
    let mut rules = ruleset();
    rules["sheet"]["novel"] = "tool".into();
    let sandbox = Sandbox::with(&rules);
    let before = sandbox.read("rules.json");
    let output = sandbox.run(&["rename", "rules.json", "category", "tool", "gear"]).ends(0);
    assert_eq!(output.stdout, "Renamed the category \"tool\" to \"gear\", with 2 uses\n");
    assert!(output.stderr.contains("/sheet/novel"));
    let wanted = before.replace("y\": \"tool\"", "y\": \"gear\"").replace("d\": \"tool\"", "d\": \"gear\"");
    assert_eq!(sandbox.read("rules.json"), wanted);
}

#[test]
fn a_clash_changes_nothing() {
    let sandbox = Sandbox::with(&ruleset());
    let before = sandbox.read("rules.json");
    let output = sandbox.run(&["rename", "rules.json", "item", "kit/rope", "kit/lamp"]).ends(1);
    assert!(output.stderr.contains("There is already the item \"kit/lamp\""));
    assert_eq!(sandbox.read("rules.json"), before);
}

#[test]
fn a_catalog_takes_its_file_along_in_a_folder_and_in_a_package_file() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    sandbox.run(&["export", "pack", "--package", "-o", "trial.ruleset.json"]).ends(0);
    for (path, file) in [("pack", "pack/ruleset.json"), ("trial.ruleset.json", "trial.ruleset.json")] {
        let before = sandbox.read(file);
        sandbox.run(&["rename", path, "catalog", "kit", "pile"]).ends(0);
        assert!(sandbox.read(file).contains("catalogs/pile.json") && !sandbox.read(file).contains("kit.json"));
        assert_eq!(sandbox.path("pack/catalogs/kit.json").exists(), path != "pack");
        sandbox.run(&["check", path]).ends(0);
        sandbox.run(&["rename", path, "catalog", "pile", "kit"]).ends(0);
        assert_eq!(sandbox.read(file), before);
    }
}

#[test]
fn another_catalog_moves_the_item() {
    let mut rules = ruleset();
    let more = json!({"id": "more", "label": "More", "holds": "items", "entries": []});
    rules["catalogs"].as_array_mut().unwrap().push(more);
    rules["items"]["lootTables"] = json!([{"id": "finds", "label": "Finds", "entries": [{"item": "kit/rope"}]}]);
    let sandbox = Sandbox::with(&rules);
    sandbox.run(&["rename", "rules.json", "item", "kit/rope", "more/cord"]).ends(0);
    let after: serde_json::Value = serde_json::from_str(&sandbox.read("rules.json")).unwrap();
    assert_eq!(after["catalogs"][1]["entries"], json!([{"id": "cord", "label": "Rope", "item": {"category": "tool"}}]));
    assert_eq!(after["items"]["lootTables"][0]["entries"][0]["item"], "more/cord");
}

#[test]
fn a_catalog_that_cannot_be_read_stops_a_rename_and_a_count_of_uses() {
    for content in [None, Some(&b"{}\0\xff"[..]), Some(b"[]")] {
        let sandbox = Sandbox::new();
        crate::harness::write_folder(&sandbox);
        match content {
            Some(content) => sandbox.write("pack/catalogs/kit.json", content),
            None => std::fs::remove_file(sandbox.path("pack/catalogs/kit.json")).unwrap(),
        }
        let before = sandbox.read("pack/ruleset.json");
        for args in [&["rename", "pack", "category", "tool", "gear"][..], &["uses", "pack", "category", "tool"]] {
            assert!(sandbox.run(args).ends(1).stderr.contains("catalogs/kit.json"));
        }
        assert_eq!(sandbox.read("pack/ruleset.json"), before);
    }
}
