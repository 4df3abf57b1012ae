//! A small setting, from "New ruleset" to an exported file, with no raw JSON.

use serde_json::json;

use super::Driver;
use crate::{
    ruleset::{
        fixture::STARTERS,
        model::Ruleset,
        preview::{
            economy::{Market, World},
            item_text::GmEntry,
        },
    },
    ui::editor::command::Command,
    workspace::{Workspace, tests::Scratch},
};

impl Driver {
    /// A new item of a category, with a cost and a weight.
    fn ware(&mut self, label: &str, category: &str) -> &mut Self {
        self.new_item(label).pick("Category", category).fill("Cost amount", "5").fill("Weight", "1")
    }

    fn kit(&mut self, label: &str, item: &str, ability: &str) -> &mut Self {
        self.click("Add kit").types(label).pick("Gives 1 item", item);
        self.click("Summary, group and whom it suits")
            .click("Add Suggested when")
            .pick("Value", ability)
            .fill("At least", "2")
    }
}

/// Builds the setting on a starter, exports it, and opens what was exported.
fn built_on(starter: usize) -> Workspace {
    let mut window = Driver::open(STARTERS[starter].document("Marches"));
    window.tab("Slots").click("Set up carrying").click("Add Limit").click("Set up binding");
    window.tab("Stats").add_row("stat", "Ward");
    window.click("More about Ward").click("Counts toward…").click("Count it");

    window.ware("Arrow", "Supply").pick_new("Add to Tags", "New tag…", "Arrow");
    window.ware("Bow", "Weapon").click("Attacks");
    window.click("Add Ammunition").pick("More for Attack", "Range");
    window.click("Sell it at…").types("Fletcher").click("Sell it");
    window.ware("Warded coat", "Armor").pick("Add to Stats", "Ward").pick("Add to Slots", "Body");

    window.ware("Poison", "Supply").click("Applies a condition").click("Remove Save");
    window.pick_new("Conditions 1 condition", "New condition…", "Poisoned");
    window.click("Give it an effect in a fight").click("Add Modifiers").fill("Bonus or penalty", "-1").click("Done");
    window.click("Drop it from…").click("New loot table").types("Nest").click("Drop it");

    window.ware("Wand", "Weapon").click("Attuned").click("Harms").click("Has charges");
    window.click("Make a fake of it…").types("Fence").click("Make the fake");

    window.tab("Loot tables").select("Nest").click("Dropped by…").click("New creature").types("Spider");
    window.click("Set the loot");
    window.tab("Starting gear").kit("Hunter", "Bow", "Agility").kit("Witch", "Wand", "Mind");

    let scratch = Scratch::folder();
    window.run(Command::Export).click("Export to…").give_path(&scratch, "marches.json");
    assert!(window.sees("Import agents"));
    Workspace::open(&scratch.path("marches.json")).unwrap()
}

fn assert_plays(exported: &Workspace) {
    let tally = exported.editor.report().tally();
    assert_eq!((tally.errors, tally.warnings), (0, 0), "{:#?}", exported.editor.report().problems());
    let ruleset = Ruleset::new(exported.editor.document());
    let (world, at) = (World::plain(ruleset), |path| ruleset.document.node(&ruleset.address(path)).to_value());
    let line = |id| GmEntry::new(&world, ruleset.item(id).unwrap()).to_string();
    assert!(line("goods/bow").ends_with("range 20 m, ammunition Arrow (1 an attack)]"), "{}", line("goods/bow"));
    assert!(line("goods/poison").ends_with("use (Action): Poisoned, used up]"));
    assert!(line("goods/wand").ends_with(", spends 1 of 3 charges, regains all on A night's sleep]"));
    assert!(line("goods/warded-coat").contains("Ward 1") && at("sheet/derived/1/of").to_string().contains("ward"));
    assert_eq!(
        at("combat/conditions/1"),
        json!({"condition": "poisoned", "modifiers": [{"to": "checks", "flat": -1}]})
    );
    assert_eq!([at("items/carry/stat"), at("items/binding/label")], ["weight", "Attuned"]);
    assert_eq!(
        [at("catalogs/1/entries/1/creature/loot"), at("items/lootTables/1/entries/0/item")],
        ["nest", "goods/poison"]
    );
    assert_eq!(at("items/startingGear/1/fits"), json!({"value": {"abilityScore": "mind"}, "atLeast": 2}));

    let market = Market::of(&world).unwrap();
    let (stocked, _) = market.stock_chances(&market.sellers[1])[0];
    assert_eq!([stocked.good.item.label(), stocked.shown().item.label()], ["Wand (fake)", "Wand"]);
}

#[test]
fn a_setting_is_built_on_summed_dice() {
    assert_plays(&built_on(0));
}

#[test]
fn a_setting_is_built_on_dice_pools() {
    assert_plays(&built_on(1));
}

#[test]
fn what_a_new_key_cannot_be_without_comes_with_it_in_one_step() {
    let mut window = Driver::starter();
    let before = window.new_item("Wand").click("Harms").text();
    window.pick("Everything it can have", "Charges");
    let item = window.value("catalogs/0/entries/0/item");
    assert_eq!(([&item["stack"], &item["use"]["charges"]], window.errors()), ([&json!(1), &json!(1)], vec![]));
    assert_eq!(window.run(Command::Undo).text(), before);
}
