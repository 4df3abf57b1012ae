//! From a small ruleset without items to one that the Engine takes, through the forms alone.

use egui::Key;
use serde_json::json;

use super::Driver;
use crate::{
    ui::editor::command::Command,
    workspace::{Workspace, tests::Scratch},
};

#[test]
fn a_new_ruleset_is_built_broken_mended_and_exported() {
    let mut window = Driver::starter();
    window.tab("Categories").add_row("category", "Blade").add_row("tag", "Keen");
    window.tab("Stats").add_row("stat", "Bulk");
    window.tab("Slots").add_row("slot", "Belt");
    window.tab("Money").add_row("coin", "gold").fill("Worth of gold", "10");

    window.new_item("Sabre").pick("Category", "Blade");
    window.pick("Add to Tags", "Keen");
    window.pick("Add to Stats", "Bulk").fill("Bulk", "2");
    window.pick("Add to Slots", "Belt");
    window.fill("Cost amount", "3").pick("Cost coin", "gold");
    window.click("Attacks").types("1d8");
    let sabre = json!({
        "category": "blade", "tags": ["keen"], "stats": {"bulk": 2}, "slots": {"belt": 1},
        "cost": {"amount": 3, "unit": "gold"},
        "attack": {
            "budget": "action", "toHit": {"abilities": ["might"], "skill": "fighting"},
            "damage": {"dice": "1d8", "abilities": ["might"], "type": "sharp"}, "reach": 2,
        },
    });
    assert_eq!(window.value("catalogs/0/entries/0"), json!({"id": "sabre", "label": "Sabre", "item": sabre}));

    window
        .tab("Loot tables")
        .click("Add loot table")
        .types("Wreck")
        .pick("Add to Lines", "Sabre")
        .fill("Line 2 how many", "1d2");
    assert_eq!(window.value("items/lootTables/1/entries/1"), json!({"item": "goods/sabre", "count": "1d2"}));
    window.tab("Sellers").click("Add seller").types("Cutler").pick("Rule 1 category", "Blade");
    assert_eq!(
        window.value("items/market/sellers"),
        json!([{"id": "cutler", "label": "Cutler", "sells": [{"category": "blade"}]}])
    );
    window
        .tab("Starting gear")
        .click("New kit")
        .types("Duellist")
        .pick("Add to Gives", "Sabre")
        .click("Gives 2 equipped");
    assert_eq!(window.value("items/startingGear/0/lines/1"), json!({"item": "goods/sabre", "equip": true}));
    assert_eq!(window.errors(), [""; 0]);

    window.tab("Slots").select("Belt").run(Command::Delete).click("Leave them, and fix them later").click("Delete");
    assert_eq!((window.errors(), window.badge("Items")), (vec!["unknown-slot"], Some("1 error".into())));
    window.key(Key::F8).click("Add the slot \"belt\"");
    assert_eq!((window.errors(), window.badge("Items")), (Vec::new(), None));
    assert!(window.sees("Sabre [Blade, Keen; Bulk 2; costs 3 gold; attack (Action): "));

    let scratch = Scratch::single();
    window.click("Export…").click("Export to…").give_path(&scratch, "salt.json");
    let exported = Workspace::open(&scratch.path("salt.json")).unwrap();
    assert_eq!(exported.editor.document().main().source(), window.text());
    assert_eq!(exported.editor.report().tally().errors, 0);
}
