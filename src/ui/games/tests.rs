use egui::Key;

use crate::{
    ui::{editor::command::Command, tests::Driver},
    workspace::{Workspace, tests::Scratch},
};

const TABLE: &str = r#"{"Bat": "24/6/0/0/true/1000/767 .90 767 .4/1/.01/4/3/.00/true/3/Bat"}"#;
const PACK: &str = "{Changes: [{Action: 'EditData', Target: 'Data/Monsters', When: {Season: 'winter'}, TextOperations: [\
    {Operation: 'Append', Target: ['Fields', 'Bat', 6], Value: '(O)382 .1', Delimiter: ' '}]}]}";
const DUNGEON: &str = "contentLevel: 30 # c\ndifficulties:\n- name: normal\n  id: 0\n  levelSync: +5\n";
const BOSS: &str = "name: '&cOgre'\nlevel: 10\nuniqueLootList:\n- filename: axe.yml\n  difficultyID: 1\n- axe.yml:.5 # c\nscript: {a: 1}\n";
const CONFIG: &str =
    "slot-pools:\n  '1': [edge]\naffix-pool:\n  edge:\n    name: Edge\n    attribute: LUCK\n    color:\n";

pub fn scratch() -> Scratch {
    let scratch = Scratch::single();
    for (name, text) in [
        ("table.json", TABLE),
        ("pack/content.json", PACK),
        ("em/content_packages/d.yml", DUNGEON),
        ("em/custombosses/ogre.yml", BOSS),
        ("em/customitems/axe.yml", "name: Axe\nitemType: unique\n"),
        ("eq/config.yml", CONFIG),
        ("Mods/a/modinfo.json", r#"{"title": "A"}"#),
        ("Mods/a/data/game.json", r#"{"Axe": {"Cost": {"raw": 1}, "Equip": {}}}"#),
    ] {
        std::fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
        scratch.write(name, text);
    }
    scratch
}

fn open(scratch: &Scratch, name: &str) -> Driver {
    Driver::start().showing(Workspace::open(&scratch.path(name)).unwrap())
}

#[test]
fn looking_at_any_game_changes_nothing() {
    let scratch = scratch();
    for name in ["table.json", "pack", "em", "em/custombosses/ogre.yml", "eq", "Mods", "Mods/a"] {
        let mut window = open(&scratch, name);
        window.visit_everything(usize::MAX);
        assert_eq!(window.workspace().editor.revision(), 0, "{name}");
    }
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn looking_at_real_files_changes_nothing() {
    for name in [
        "stardew/Monsters.id.yaml",
        "stardew/sve-Monsters.json",
        "stardew/sample-content.json",
        "elitemobs/the-climb",
        "elitemobs/loose",
        "equipmod",
        "next-run",
    ] {
        let mut window = Driver::any_script().showing(crate::games::testing::corpus(name));
        window.visit_everything(usize::MAX);
        assert_eq!(window.workspace().editor.revision(), 0, "{name}");
    }
}

#[test]
fn a_monster_is_edited_by_field_and_its_drops_by_row() {
    let scratch = scratch();
    let mut window = open(&scratch, "table.json");
    assert!(window.sees("94%") && !window.sees("1000/767"));
    window.fill("Health", "30").fill("Drops 2 chance", "0.5").pick("Drops 2 item", "Coal ×1–3").click("Flies");
    assert_eq!(window.text(), TABLE.replace("24/6/0/0/true", "30/6/0/0/false").replace("767 .4", "-4 .5"));
    window.click("Burglar's Ring");
    assert!(window.sees("99%"));
    window.click("Remove Drops 2").click("Add monster").types("Imp").key(Key::Enter).fill("Damage", "9");
    assert!(window.text().contains("/767 .90/") && window.value("Imp").as_str().unwrap().starts_with("24/9/"));
}

#[test]
fn a_pack_is_shown_on_the_table_that_the_author_opens_and_checked_for_their_version() {
    let scratch = scratch();
    let mut window = open(&scratch, "pack");
    window.click("Open the game's monster table from a file").give_path(&scratch, "table.json");
    assert!(window.sees("Bat Wing") && !window.sees("Coal"));
    window.click("When Season is winter");
    assert!(window.sees("Coal") && window.problems().is_empty());
    window.fill("Adds 1 chance", "0.25");
    assert_eq!(window.run(Command::Save).text(), PACK.replace("'(O)382 .1'", "\"(O)382 .25\""));
    window.click("1.5");
    assert_eq!((window.problems(), window.workspace().is_modified()), (vec!["sv-drop-id-not-integer"], false));
}

#[test]
fn a_sync_is_fixed_and_typed_with_its_sign() {
    let scratch = scratch();
    let mut window = open(&scratch, "em");
    assert!(window.sees("level 5"));
    window.click("Write '+5'");
    assert!(window.sees("level 35"));
    window.fill("Level sync", "+7").run(Command::Save);
    assert_eq!(scratch.read("em/content_packages/d.yml"), DUNGEON.replace("+5", "'+7'"));
}

#[test]
fn a_line_of_loot_is_edited_by_field_and_a_new_boss_is_a_new_file() {
    let scratch = scratch();
    let mut window = open(&scratch, "em");
    window.tab("Bosses").fill("Chance", "0.25");
    window.click("New boss").types("troll").key(Key::Enter).fill("Level", "12").run(Command::Save);
    assert_eq!(scratch.read("em/custombosses/ogre.yml"), BOSS.replace(":.5", ":0.25"));
    assert!(scratch.read("em/custombosses/troll.yml").ends_with("level: 12\n"));
}

#[test]
fn support_that_rests_on_a_guide_says_so_and_a_renamed_affix_stays_in_its_pool() {
    let scratch = scratch();
    let mut window = open(&scratch, "eq");
    assert!(window.click("Readings chosen").sees("try N is the certain one") && window.sees("No real EquipMod file"));
    window.tab("Affixes").click("Change the id").fill("Id", "keen").key(Key::Enter).fill("Colour", "&c");
    assert_eq!(window.text(), CONFIG.replace("edge", "keen").replace("color:", "color: '&c'"));
    let mut window = open(&scratch, "Mods/a");
    assert!(window.sees("No real Next Run file"));
    window.tab("Lists").click("New list").types("Loot1").key(Key::Enter).run(Command::Save);
    assert!(scratch.read("Mods/a/data/list.json").contains("\"Loot1\": []"));
}

#[test]
fn an_import_is_reviewed_and_is_one_step() {
    let (scratch, mut window) = (scratch(), Driver::starter());
    let before = window.text();
    window.run(Command::ImportGame).click("Open another game's data from a file").give_path(&scratch, "ruleset.json");
    assert!(window.sees("That is a Marinara ruleset"));
    window.click("Open another game's data from a file").give_path(&scratch, "table.json");
    assert!(window.sees("94%") && window.sees("87.7%") && window.sees("Monsters' health") && window.text() == before);
    window.click("Import");
    assert_eq!((window.value("items/lootTables/1/rolls"), window.errors()), (2.into(), Vec::new()));
    assert_eq!(window.run(Command::Undo).text(), before);
}
