use serde_json::json;

use crate::harness::{Sandbox, ruleset, write_folder};

fn shop() -> Sandbox {
    let mut ruleset = ruleset();
    ruleset["items"]["currencies"] = json!([{"id": "coin", "units": [{"id": "bit", "label": "bits", "value": 1}]}]);
    ruleset["items"]["market"] = json!({"prices": [{"id": "fair", "times": 2}], "places": [{"id": "town"}]});
    ruleset["layers"] = json!([{"id": "dark", "catalogs": [{"id": "kit", "hide": {"filter": "light", "above": 0}}]}]);
    let entries = &mut ruleset["catalogs"][0]["entries"];
    entries[0]["item"]["cost"] = json!({"amount": 3, "unit": "bit"});
    entries[1]["item"]["cost"] = json!({"amount": 4, "unit": "bit"});
    entries[1]["filters"] = json!({"light": 1});
    Sandbox::with(&ruleset)
}

#[test]
fn the_name_gives_the_format_and_only_the_game_master_sees_what_a_layer_hides() {
    let sandbox = shop();
    let output = sandbox.run(&["handout", "rules.json", "-o", "list.html", "--place", "town"]).ends(0);
    assert_eq!(output.stdout, "Wrote list.html: 2 items for the players\n");
    assert!(sandbox.read("list.html").contains("<td>Lamp</td><td>8 bits</td>"));
    for (reader, sees_lamp) in [("players", false), ("gm", true)] {
        sandbox.run(&["handout", "rules.json", "-o", "list.MD", "--layer", "dark", "--for", reader]).ends(0);
        let text = sandbox.read("list.MD");
        assert!(
            text.starts_with("# Trial\n") && text.contains("6 bits") && text.contains("Lamp") == sees_lamp,
            "{text}"
        );
    }
}

#[test]
fn a_bad_request_writes_nothing() {
    let sandbox = shop();
    let run = |more: &[&str]| sandbox.run(&[&["handout", "rules.json", "-o"], more].concat());
    assert!(run(&["list.pdf"]).ends(2).stderr.contains("must end in .html or .md"));
    assert!(run(&["list.md", "--place", "towm"]).ends(1).stderr.contains("Did you mean \"town\"?"));
    assert!(run(&["list.md", "--seller", "smith"]).ends(1).stderr.contains("there is no seller \"smith\""));
    run(&["list.md", "--layer", "light"]).ends(1);
    run(&["list.md", "--for", "all"]).ends(2);
    assert!(!sandbox.path("list.md").exists() && !sandbox.path("list.pdf").exists());
}

#[test]
fn the_ruleset_itself_is_never_written_over() {
    let sandbox = shop();
    let before = sandbox.read("rules.json");
    sandbox.write("rules.md", &before);
    sandbox.run(&["handout", "rules.md", "-o", "./rules.md"]).ends(1);
    assert_eq!(sandbox.read("rules.md"), before);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("rules.json", sandbox.path("link.html")).unwrap();
        sandbox.run(&["handout", "rules.json", "-o", "link.html"]).ends(1);
        assert_eq!(sandbox.read("rules.json"), before);
    }
}

#[test]
fn in_a_rulesets_folder_only_an_earlier_handout_is_replaced() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    sandbox.write("pack/README.md", "# Trial\n");
    assert!(sandbox.run(&["handout", "pack", "-o", "pack/README.md"]).ends(1).stderr.contains("is no handout"));
    assert_eq!(sandbox.read("pack/README.md"), "# Trial\n");
    for reader in ["players", "gm"] {
        sandbox.run(&["handout", "pack", "-o", "pack/list.md", "--for", reader]).ends(0);
    }
    assert!(sandbox.read("pack/list.md").contains("Game Master's copy"));
}
