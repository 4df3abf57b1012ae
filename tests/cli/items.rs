use serde_json::{Value, json};

use crate::harness::{Sandbox, ruleset, write_folder};

#[test]
fn an_export_imported_unchanged_changes_no_byte() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    let before = sandbox.read("pack/catalogs/kit.json");
    for sheet in ["items.csv", "items.TSV", "items.xlsx"] {
        sandbox.run(&["items", "export", "pack", "-o", sheet]).ends(0);
        assert_eq!(sandbox.run(&["items", "import", "pack", sheet, "--apply"]).ends(0).stdout, "2 unchanged items\n");
    }
    assert_eq!(sandbox.read("pack/catalogs/kit.json"), before);
    assert!(sandbox.read("items.csv").contains("\r\nRope,rope,Kit,Tool,"));
    assert!(
        sandbox.run(&["items", "export", "pack", "-o", "items.pdf"]).ends(2).stderr.contains(".xlsx, .csv or .tsv")
    );
    sandbox.run(&["items", "export", "pack", "-o", "items.csv", "--catalog", "kot"]).ends(1);
}

#[test]
fn changes_are_printed_and_made_only_with_apply() {
    let sandbox = Sandbox::with(&ruleset());
    let before = sandbox.read("rules.json");
    sandbox.write("in.csv", "Thing,Type,Stack\nrope,Tool,3\nPie,Food,\n");
    let args = ["items", "import", "rules.json", "in.csv", "--map", "thing=Name", "--apply"];
    let printed = sandbox.run(&args[..6]).ends(0).stdout;
    assert_eq!(
        printed,
        "Declare the category \"Food\" as food\nChange Rope (kit/rope)\n  Stack size: (none) -> 3\n\
         Add Pie (kit/pie)\n  Category: Food\n1 new item and 1 changed item\n"
    );
    assert_eq!(sandbox.read("rules.json"), before);
    assert_eq!(sandbox.run(&args).ends(0).stdout, printed);
    let saved: Value = serde_json::from_str(&sandbox.read("rules.json")).unwrap();
    assert_eq!(saved["catalogs"][0]["entries"][2], json!({"id": "pie", "label": "Pie", "item": {"category": "food"}}));
    sandbox.run(&["check", "rules.json"]).ends(0);
}

#[test]
fn one_bad_cell_stops_the_whole_import() {
    let sandbox = Sandbox::with(&ruleset());
    let before = sandbox.read("rules.json");
    sandbox.write("in.csv", "Name,Stack\nRope,3\nLamp,\"1,200\"\n");
    let refused = sandbox.run(&["items", "import", "rules.json", "in.csv", "--apply"]).ends(1);
    assert!(refused.stderr.starts_with("Row 3, column B (Stack size): \"1,200\" could be"), "{}", refused.stderr);
    assert_eq!(sandbox.read("rules.json"), before);
    sandbox.run(&["items", "import", "rules.json", "in.csv", "--apply", "--decimal", "point"]).ends(0);
    assert!(sandbox.read("rules.json").contains("\"stack\": 1200"));
    sandbox.run(&["items", "import", "rules.json", "missing.csv"]).ends(2);
}
