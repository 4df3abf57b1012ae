use egui::{Key, Modifiers, Role};
use serde_json::{Value, json};

use crate::{
    document::Document,
    ruleset::fixture::ruleset_with,
    ui::{ruleset::context::ActiveLayers, tests::Driver},
    workspace::{Settings, Workspace},
};

fn document(changes: &Value) -> Document {
    let slowed = json!({ "modifiers": [{ "to": "speed", "flat": -5 }] });
    let items = json!({
        "mail": {
            "slots": { "body": 1 }, "stats": { "weight": 12, "armor": 2 },
            "requires": [{ "value": { "abilityScore": "might" }, "atLeast": 13, "otherwise": slowed }],
        },
        "ring": { "binds": {}, "cost": { "amount": 2, "unit": "mark" }, "worn": { "abilities": { "wits": { "add": 2 } } } },
        "band": { "binds": {}, "passesFor": "kit/ring", "tells": [{ "check": { "skill": "lore" }, "dc": 12, "says": "It is brass" }] },
        "salve": { "use": { "kind": "heal", "amount": { "flat": 7 } }, "filters": { "tier": 2 } },
    });
    let mut changes = changes.clone();
    changes["id"] = "trial".into();
    ruleset_with(&items, &changes)
}

fn set_number(window: &mut Driver, name: &str, text: &str) {
    window.find(name, |role| role == Role::SpinButton).focus();
    window.settle().keys(Modifiers::COMMAND, Key::A).types(text).key(Key::Enter);
}

#[test]
fn a_character_is_dressed_without_touching_the_ruleset() {
    let mut window = Driver::open(document(&json!({})));
    let before = window.text();
    window
        .tab("Playtest")
        .pick("Add to bag…", "Mail")
        .click("Equip Mail")
        .pick("Add to bag…", "Ring")
        .click("Attuned Ring");
    assert!(window.sees(
        "load 12 of 10, most 15, encumbered; Attuned 1 of 1; Hands 0 of 2, Body 1 of 1; no coins): Mail (1 worn)"
    ));
    assert!(window.sees("Mail needs Might at least 13 (has 10)") && window.sees("6 → 9"));
    set_number(&mut window, "Might", "13");
    assert!(window.sees("load 12 of 13, most 15;") && !window.sees("Unmet requirements"));
    window.pick("Add to bag…", "Band");
    assert!(window.sees("Attuned is at its most, 1"));
    window.click("Disguise Band").click("Remove Mail");
    assert!(window.sees("Ring (FAKE: really Band)") && window.sees("Body 0 of 1"));
    assert_eq!(window.text(), before);
}

#[test]
fn the_first_stored_format_opens_whole_and_unknown_keys_stay() {
    let mut stored = json!({ "other": 1, "testCharacter": {
        "version": 1, "later": true, "name": "Ada", "company": "leader", "kits": ["scout"],
        "sheet": { "abilities": { "might": 14.0 }, "fields": { "level": 3 }, "training": { "lore": "none" }, "lists": { "pack": [{ "a": 1 }] },
            "meters": { "mana": 2.0 }, "states": { "light": "out" } },
        "bag": [{ "thing": { "item": "kit/mail" }, "count": 1, "equipped": 1, "bound": 0, "unmasked": true }],
    } });
    let mut window = Driver::start();
    window.app().settings.rulesets.insert("trial".to_owned(), stored.clone());
    let mut window = window.showing(Workspace::untitled(document(&json!({})), &crate::ruleset::MARINARA));
    assert!(window.tab("Playtest").sees("Ada's PACK (load 12 of 14"));
    window.click("Take off Mail").click("Equip Mail");
    stored["testCharacter"]["version"] = 2.into();
    assert_eq!(window.app().settings.rulesets["trial"], stored);
}

#[test]
fn a_kit_is_picked_and_taken_under_layers() {
    let options = json!([
        { "label": "Armored", "lines": [{ "item": "kit/mail", "count": 2 }] },
        { "label": "Light", "lines": [{ "oneOf": ["kit/ring", "kit/mail"], "equip": true }] },
    ]);
    let lines = json!([{ "item": "kit/salve" }, { "coins": "mark", "count": 2 }]);
    let kit = json!({ "id": "scout", "label": "Scout", "lines": lines, "choices": [{ "label": "Style", "options": options }] });
    let mut window = Driver::open(document(&json!({ "items/startingGear": [kit] })));
    window.tab("Starting gear").select("Scout");
    assert!(window.sees("Pick an option for Style") && window.sees("2 marks"));
    window.find("Armored", |role| role == Role::RadioButton).click();
    assert!(window.settle().sees("Weighs 24.04 lb, more than the 15 lb Player can still carry."));
    window.app().with_cx(|cx| cx.memory.get::<ActiveLayers>().0.push("poor".to_owned()));
    window.find("Light", |role| role == Role::RadioButton).click();
    window.settle().pick("Pick one", "Mail");
    assert!(window.sees("Not in this game, so left out: Salve") && window.sees("Player took bits x20, Mail."));
    window.click("Take Scout");
    assert!(window.sees("Player already took Scout."));
    assert!(window.tab("Playtest").sees("Coin worth 20 bits): bits ×20 [Coin]; Mail (1 worn)"));
}

#[test]
fn a_fake_shows_both_faces_and_follows_the_character() {
    let mut window = Driver::open(document(&json!({})));
    window.tab("Items").select("Band");
    assert!(window.sees("Ring (FAKE: really Band) [Gear]") && window.sees("Band [Gear]"));
    assert!(window.sees("Lore against 12: passive 10, 45% on a roll"));
    set_number(window.click("Test character: Player"), "Wits", "14");
    assert!(window.tab("Items").sees("Lore against 12: passive 12, 55% on a roll"));
}

#[test]
fn a_use_is_told_in_the_engines_fights_only_without_combat() {
    for (changes, is_told) in [(json!({}), false), (json!({ "combat": null }), true)] {
        let mut window = Driver::open(document(&changes));
        assert_eq!(window.tab("Items").select("Salve").sees("heals 22% of the target's maximum health"), is_told);
    }
}

#[test]
fn a_cap_is_tried_on_an_invented_item() {
    let mut window =
        Driver::open(document(&json!({ "items/rarityCaps": [{ "rarity": "fine", "stats": { "armor": 1 } }] })));
    window.app().with_cx(|cx| cx.go(cx.ruleset().address("items/rarityCaps/0")));
    assert!(window.settle().sees("Armor is 1 instead of 9, the most at Fine."));
    assert!(window.pick("Modelled on", "Mail").sees("Like Mail [Gear, Fine; Weight 12, Armor 1;"));
}

#[test]
fn formulas_and_conditions_are_read_as_words() {
    let dazed = json!([{ "condition": "dazed", "effects": ["cannot-react", "cannot-target-source"], "modifiers": [{ "to": "defense", "flat": -1 }] }]);
    let mut window = Driver::open(document(&json!({ "combat/conditions": dazed })));
    assert!(window.tab("Character").sees("6 + Wits modifier + Armor of worn items") && window.sees("4 of 4"));
    assert!(
        window.tab("Combat").sees("Guard = 6 + Wits")
            && window.sees("cannot react; cannot target its source; -1 Guard")
    );
    assert!(window.sees("changes nothing in a fight"));
}

#[test]
fn a_change_is_written_to_the_settings_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Driver::open(document(&json!({})));
    window.app().settings = Settings::load(folder.path());
    window.tab("Playtest").pick("Add to bag…", "Mail").click("Equip Mail");
    assert_eq!(Settings::load(folder.path()).rulesets["trial"]["testCharacter"]["bag"][0]["equipped"], 1);
}

#[test]
fn a_released_character_plays_on_and_is_stored_as_version_2() {
    let (folder, root) = (tempfile::tempdir().unwrap(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    std::fs::copy(root.join("tests/released/format-1/settings.json"), folder.path().join("settings.json")).unwrap();
    let open = || {
        let mut window = Driver::start();
        window.app().settings = Settings::load(folder.path());
        let tidewrack = crate::ruleset::examples::EXAMPLES.iter().find(|example| example.name == "Tidewrack").unwrap();
        window.showing(Workspace::untitled(tidewrack.document(), &crate::ruleset::MARINARA))
    };
    let stored = || Settings::load(folder.path()).rulesets["tidewrack"]["testCharacter"].clone();
    let mut expected = stored();
    assert_eq!(expected["version"], 1);
    open().tab("Playtest").click("Equip Cutlass");
    (expected["version"], expected["bag"][0]["equipped"]) = (2.into(), 1.into());
    assert_eq!(stored(), expected);
    assert!(open().tab("Playtest").sees("Cutlass (1 worn)"));
}

#[test]
fn an_item_is_used_switched_and_recharged_and_all_of_it_is_kept() {
    let items = json!({
        "wand": {
            "use": { "kind": "buff", "charges": 1, "applies": [{ "condition": "burning" }] }, "toggle": { "label": "Glow" },
            "charges": { "max": 2, "recharge": { "rests": ["sleep"], "amount": "max" } },
        },
        "salve": { "use": { "kind": "heal", "consumes": true } },
    });
    let mut window = Driver::open(ruleset_with(&items, &json!({ "id": "trial" })));
    let before = window.text();
    window.tab("Playtest").pick("Add to bag…", "Wand").pick("Add to bag…", "Salve").click("Use Wand");
    assert!(window.sees("Wand (1 of 2 charges left)") && window.sees("Player now has Burning."));
    assert!(window.click("Glow Wand").sees("Glow is on."));
    let piece = window.app().settings.rulesets["trial"]["testCharacter"]["bag"][0]["pieces"][0].clone();
    assert_eq!((&piece["chargesSpent"], &piece["switchedOn"]), (&json!(1), &json!(true)));
    assert!(window.click("Use Salve").sees("Salve is used up: 0 left.") && !window.sees("Use Salve"));
    assert!(window.click("Nap").sees("Wand does not recharge on this rest"));
    assert!(window.click("Sleep").sees("Wand recharges: 2 of 2 charges left."));
    assert!(!window.click("End Burning").sees("Conditions"));
    assert_eq!(window.text(), before);
}

#[test]
fn a_cursed_item_says_so_and_shows_on_the_saves() {
    let worn = json!({ "modifiers": [{ "to": "saves", "saves": ["grit"], "flat": -2 }] });
    let mut window =
        Driver::open(ruleset_with(&json!({ "idol": { "binds": { "cursed": true }, "worn": worn } }), &json!({})));
    window.tab("Playtest").pick("Add to bag…", "Idol").click("Attuned Idol");
    assert!(window.sees("Cursed: a player could not take it off") && !window.sees("Unbind"));
    assert!(window.sees("Idol: -2") && window.sees("0 → -2"));
}
