//! The monkey's folder, with files of every format.

use serde_json::json;

use crate::{
    document::{Change, Document},
    ruleset::examples::EXAMPLES,
    workspace::tests::Scratch,
};

pub const RULESET: &str = "tidewrack.json";
/// Has an error, a second catalog of items, a word that is spelt like an id, and two items of one cost.
pub const FAULTY: &str = "faulty.json";
/// A ruleset whose catalogs are files.
pub const FOLDER: &str = "yard";
pub const SHEET: &str = "sheet.csv";
pub const OF_OTHER_GAMES: [&str; 7] = ["table.json", "pack", "em", "em/custombosses/ogre.yml", "eq", "Mods", "Mods/a"];

pub fn scratch() -> Scratch {
    let scratch = crate::ui::games::tests::scratch();
    scratch.write(RULESET, EXAMPLES[0].document().main().source());
    scratch.write(FAULTY, faulty().main().source());
    for text in EXAMPLES[2].document().texts() {
        scratch.write(&format!("{FOLDER}/{}", text.name()), text.source());
    }
    scratch.write(SHEET, "Name,Category,Weight\nOar,Weapon,2\nCutlass,Gear,x\n");
    scratch
}

fn faulty() -> Document {
    let mut document = EXAMPLES[0].document();
    let item = |id: &str, label: &str, amount: u32| {
        let cost = json!({"amount": amount, "unit": "sprat"});
        json!({"id": id, "label": label, "item": {"category": "weapon", "cost": cost}})
    };
    let entries = [item("pin", "Pin", 1), item("mast", "Mast", 900), item("keel", "Keel", 900)];
    let catalogs = json!([
        {"id": "goods", "label": "Goods", "holds": "items", "entries": entries},
        {"id": "relics", "label": "Relics", "holds": "items", "entries": []},
    ]);
    let address = |path| document.main().address(path);
    let changes = [Change::set(address("catalogs"), catalogs), Change::set(address("combat/novel"), "weapon")];
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    document
}
