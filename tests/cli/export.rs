use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::{Sandbox, ruleset, write_folder};

fn parsed(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

/// The members of a package file, once its manifest has been shown to tell the truth about them.
fn members(package: &Value) -> Vec<(String, String)> {
    let decode =
        |encoded: &Value| String::from_utf8(BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap()).unwrap();
    let members: Vec<_> =
        package["files"].as_object().unwrap().iter().map(|(path, data)| (path.clone(), decode(data))).collect();
    let hash = |text: &str| Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let files = members.iter().map(|(path, text)| json!({"path": path, "sha256": hash(text), "bytes": text.len()}));
    assert_eq!(package["manifest"]["files"], files.collect::<Value>());
    assert_eq!(
        package["manifest"]["contributions"]["assets"]["paths"],
        members.iter().map(|(path, _)| &**path).collect::<Value>()
    );
    members
}

fn with_entries(count: usize, summary: usize) -> Value {
    let mut ruleset = ruleset();
    let entry = |n| json!({"id": format!("e{n}"), "label": format!("E {n}"), "summary": "a \" ".repeat(summary), "item": {"category": "tool"}});
    ruleset["catalogs"][0]["entries"] = (0..count).map(entry).collect();
    ruleset
}

#[test]
fn a_single_file_is_the_same_text_in_plain_utf8() {
    let (sandbox, source) = (Sandbox::new(), format!("{:#}\r\n", ruleset()));
    let wide: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [source.clone().into_bytes(), format!("\u{feff}{source}").into_bytes(), wide] {
        sandbox.write("rules.json", bytes);
        sandbox.run(&["export", "rules.json", "-o", "out.json"]).ends(0);
        assert_eq!(sandbox.read("out.json"), source);
    }
    sandbox.run(&["export", "rules.json", "-o", "rules.json"]).ends(1);
}

#[test]
fn a_folder_becomes_either_form_and_a_package_file_opens_again() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    let translation = r#"{"_meta": {"locale": "de"}, "ruleset": {"Rope": "Seil"}}"#;
    sandbox.write("pack/locales/de.json", translation);
    sandbox.run(&["export", "pack", "-o", ".", "--package"]).ends(0);
    let name = "trial-1.0.0.ruleset.json";
    let paths = ["ruleset.json", "catalogs/kit.json", "locales/de.json"];
    assert_eq!(
        members(&parsed(&sandbox, name)),
        paths.map(|path| (path.to_owned(), sandbox.read(&format!("pack/{path}"))))
    );
    assert_eq!(parsed(&sandbox, name)["manifest"]["capabilityApi"], json!({"major": 1, "minor": 811}));
    for path in ["pack", name] {
        sandbox.run(&["export", path, "-o", "single.json"]).ends(0);
        assert_eq!(parsed(&sandbox, "single.json"), ruleset());
    }
    sandbox.run(&["set", name, "/entries/0/label", "\"Cord\"", "--file", "catalogs/kit.json"]).ends(0);
    let after = members(&parsed(&sandbox, name));
    assert_eq!(
        (&*after[1].1, &*after[2].1),
        (&*sandbox.read("pack/catalogs/kit.json").replace("Rope", "Cord"), translation)
    );
    sandbox.run(&["check", name]).ends(0);
}

#[test]
fn errors_write_nothing_and_only_keys_like_no_other_can_be_let_pass() {
    for (key, status) in [("glimmers", 0), ("stak", 1), ("categry", 1)] {
        let mut ruleset = ruleset();
        ruleset["catalogs"][0]["entries"][0]["item"][key] = 1.into();
        let sandbox = Sandbox::with(&ruleset);
        let refused = sandbox.run(&["export", "rules.json", "-o", "out.json", "--bump"]).ends(1);
        assert_eq!(refused.stderr.contains("--allow-unknown-keys"), status == 0, "{refused:?}");
        assert!(!sandbox.path("out.json").exists() && parsed(&sandbox, "rules.json") == ruleset);
        sandbox.run(&["export", "rules.json", "-o", "out.json", "--allow-unknown-keys"]).ends(status);
    }
}

#[test]
fn each_bump_gives_a_version_that_was_not_used_before() {
    let sandbox = Sandbox::with(&ruleset());
    for version in [2, 3] {
        sandbox.run(&["export", "rules.json", "-o", "out.json", "--bump"]).ends(0);
        assert_eq!(parsed(&sandbox, "out.json")["version"], version);
    }
}

#[test]
fn a_large_ruleset_is_compacted_or_sent_to_the_package() {
    let sandbox = Sandbox::with(&with_entries(1500, 50));
    sandbox.run(&["check", "rules.json"]).ends(1);
    sandbox.run(&["export", "rules.json", "-o", "out.json"]).ends(0);
    assert_eq!(sandbox.read("out.json"), with_entries(1500, 50).to_string());

    let sandbox = Sandbox::with(&with_entries(1500, 70));
    assert!(sandbox.run(&["export", "rules.json", "-o", "out.json"]).ends(1).stderr.contains("as a package"));
    sandbox.run(&["export", "rules.json", "-o", "out.json", "--package"]).ends(0);
    assert_eq!(parsed(&sandbox, "out.json")["manifest"]["capabilityApi"]["minor"], 49);
    assert_eq!(members(&parsed(&sandbox, "out.json"))[1].0, "catalogs/kit.json");
}
