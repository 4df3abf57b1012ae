//! The real 5e ruleset from the test data, and a copy of it that is filled up with its own items.

use std::{fs, io, path::Path};

use serde_json::{Value, json};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara/5e");
/// The twelfth catalog holds its spells.
const CATALOGS: usize = 11;
const ENTRIES: usize = 2000;
pub const ITEMS: usize = CATALOGS * ENTRIES;

fn read(name: &str) -> io::Result<Value> {
    Ok(serde_json::from_slice(&fs::read(Path::new(FOLDER).join(name))?)?)
}

/// Writes it as a folder, and says how many bytes that took. Each copy of an item has its own id and name.
pub fn write_filled(folder: &Path) -> io::Result<usize> {
    let mut ruleset = read("ruleset.json")?;
    let mut catalogs = vec![read("catalogs/equipment.json")?, read("catalogs/magic_items.json")?];
    let real: Vec<Value> = catalogs.iter().flat_map(|catalog| catalog["entries"].as_array().unwrap().clone()).collect();
    for id in (catalogs.len()..CATALOGS).map(|number| format!("more_{number}")) {
        catalogs.push(json!({ "schemaVersion": 1, "catalog": id, "entries": [] }));
        let header = json!({ "id": id, "label": id, "holds": "items", "asset": format!("catalogs/{id}.json") });
        ruleset["catalogs"].as_array_mut().unwrap().push(header);
    }
    let mut copies = real.iter().cycle().cloned().enumerate().map(|(number, mut entry)| {
        for (key, joint) in [("id", '-'), ("label", ' ')] {
            entry[key] = format!("{}{joint}{number}", entry[key].as_str().unwrap()).into();
        }
        // Each catalog declares its own filters.
        entry.as_object_mut().unwrap().shift_remove("filters");
        entry
    });
    fs::create_dir_all(folder.join("catalogs"))?;
    let mut files = vec![
        ("ruleset.json".to_owned(), format!("{ruleset:#}")),
        ("catalogs/spells.json".to_owned(), read("catalogs/spells.json")?.to_string()),
    ];
    for mut catalog in catalogs {
        let entries = catalog["entries"].as_array_mut().unwrap();
        entries.extend(copies.by_ref().take(ENTRIES - entries.len()));
        let lines = entries.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n");
        let id = catalog["catalog"].as_str().unwrap();
        let text = format!("{{\"schemaVersion\": 1, \"catalog\": \"{id}\", \"entries\": [\n{lines}\n]}}\n");
        files.push((format!("catalogs/{id}.json"), text));
    }
    files.iter().map(|(name, text)| fs::write(folder.join(name), text).map(|()| text.len())).sum()
}
