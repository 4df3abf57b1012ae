//! The commands on other games' files.

use serde_json::json;

use crate::harness::Sandbox;

const TABLE: &str = r#"{"Bat": "24/6/0/0/true/1000/767 .9 767 .4 -4 .1/1/.01/4/3/.00/true/3/Bat"}"#;
const PACK: &str = "{Changes: [{Action: 'EditData', Target: 'Data/Monsters', // more wings\n  TextOperations: [\
    {Operation: 'Append', Target: ['Fields', 'Bat', 6], Value: '(O)767 1', Delimiter: ' '}]}]}";

#[test]
fn set_reaches_inside_a_monster_s_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", TABLE);
    sandbox.run(&["set", "a.json", "/Bat/drops/1/chance", "0.25"]).ends(0);
    sandbox.run(&["set", "a.json", "/Bat/drops/-", r#"{"item": 80, "chance": 1}"#]).ends(0);
    sandbox.run(&["set", "a.json", "/Bat/name", "\"a/b\""]).ends(1);
    assert_eq!(sandbox.read("a.json"), TABLE.replace(".4 -4 .1", ".25 -4 .1 80 1"));
}

#[test]
fn a_pack_is_previewed_on_a_base_and_checked_for_a_version() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", TABLE);
    sandbox.write("content.json", PACK);
    sandbox.run(&["show", "loot", "content.json", "Bat"]).ends(1);
    let odds = sandbox.run(&["show", "loot", "content.json", "Bat", "--base", "a.json", "--json"]).ends(0).json();
    assert_eq!(
        (&odds["drops"][0]["chance"], &odds["drops"][1]),
        (&json!(1.0), &json!({"drop": "382", "chance": 0.1, "mean": 0.2}))
    );
    sandbox.run(&["check", "content.json"]).ends(0);
    let found = sandbox.run(&["check", "content.json", "--game-version", "1.5", "--json"]).ends(1).json();
    assert_eq!(
        (&found["problems"][0]["code"], &found["problems"][0]["line"]),
        (&json!("sv-drop-id-not-integer"), &json!(2))
    );
    sandbox.run(&["check", "a.json", "--base", "content.json"]).ends(1);
}

#[test]
fn fix_quotes_a_sync_and_a_boss_drops_by_difficulty() {
    let sandbox = Sandbox::new();
    let package = "contentLevel: 30\ndifficulties:\n- name: normal # easy\n  id: 0\n  levelSync: +5\n";
    sandbox.write("p/content_packages/d.yml", package);
    sandbox.write("p/customitems/axe.yml", "material: IRON_AXE");
    sandbox.write("p/custombosses/ogre.yml", "uniqueLootList:\n- {filename: axe, chance: 0.5, difficultyID: 1}");
    sandbox.run(&["fix", "p"]).ends(0);
    assert_eq!(sandbox.read("p/content_packages/d.yml"), package.replace("+5", "'+5'"));
    let drops = |more: &[&str]| {
        sandbox.run(&[&["show", "loot", "p", "ogre", "--json"], more].concat()).ends(0).json()["drops"].clone()
    };
    assert_eq!(drops(&[]), json!([]));
    assert_eq!(
        drops(&["--difficulty", "hard", "--players", "2"]),
        json!([{"drop": "axe.yml", "chance": 0.75, "mean": 1.0}])
    );
}

#[test]
fn a_mod_s_file_is_named_from_the_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("Mods/a/modinfo.json", r#"{"title": "A"}"#);
    sandbox.write("Mods/a/data/game.json", r#"{"Axe": {"Cost": {"raw": 1}}}"#);
    sandbox.run(&["set", "Mods/a", "/Axe/Cost/raw", "2", "--file", "data/game.json"]).ends(0);
    assert_eq!(sandbox.read("Mods/a/data/game.json"), r#"{"Axe": {"Cost": {"raw": 2}}}"#);
}

#[test]
fn a_packed_xnb_file_is_refused_with_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("Monsters.xnb", b"XNBw\x05\x81\x00\xff");
    let found = sandbox.run(&["check", "Monsters.xnb", "--json"]).ends(1).json();
    assert!(found["problems"][0]["message"].as_str().unwrap().contains("Unpack"));
}
