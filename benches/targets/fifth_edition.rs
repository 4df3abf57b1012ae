//! The real 5e ruleset from the test data, and a copy of it that is filled up with its own items.

use std::{fs, io, path::Path};

use serde_json::{Value, json};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara/5e");
/// The twelfth catalog holds its spells.
const CATALOGS: usize = 11;
const ENTRIES: usize = 2000;
pub const ITEMS: usize = CATALOGS * ENTRIES;

/// What stands between two entries in its catalog files.
const JOINT: &str = "\n    },\n    {\n";

fn read(name: &str) -> io::Result<String> {
    fs::read_to_string(Path::new(FOLDER).join(name))
}

/// Each entry as it is written, without its outer braces.
fn entries_of(catalog: &str) -> io::Result<Vec<String>> {
    let text = read(&format!("catalogs/{catalog}.json"))?;
    let entries = &text[text.find("\n      \"id\"").unwrap() + 1..text.rfind("\n    }").unwrap()];
    Ok(entries.split(JOINT).map(str::to_owned).collect())
}

/// The entry with a number after its id and its name.
fn numbered(entry: &str, number: usize) -> String {
    let mut entry = entry.to_owned();
    for (key, joint) in [("\"id\": \"", '-'), ("\"label\": \"", ' ')] {
        let start = entry.find(key).unwrap() + key.len();
        entry.insert_str(start + entry[start..].find("\",").unwrap(), &format!("{joint}{number}"));
    }
    entry
}

/// Writes it as a folder, and says how many bytes that took.
pub fn write_filled(folder: &Path) -> io::Result<usize> {
    let mut ruleset: Value = serde_json::from_str(&read("ruleset.json")?)?;
    let mut catalogs = Vec::new();
    for id in ["equipment", "magic_items"] {
        catalogs.push((id.to_owned(), entries_of(id)?));
    }
    let real: Vec<String> = catalogs.iter().flat_map(|(_, entries)| entries.clone()).collect();
    let headers = ruleset["catalogs"].as_array_mut().unwrap();
    for id in (catalogs.len()..CATALOGS).map(|number| format!("more_{number}")) {
        headers.push(json!({ "id": id, "label": id, "holds": "items", "asset": format!("catalogs/{id}.json") }));
        catalogs.push((id, Vec::new()));
    }
    let filters = headers.iter().find(|header| header["id"] == "magic_items").unwrap()["filters"].clone();
    for header in headers.iter_mut().filter(|header| header["holds"] == "items") {
        header["filters"] = filters.clone();
    }
    let mut files = vec![
        ("ruleset.json".to_owned(), format!("{ruleset:#}")),
        ("catalogs/spells.json".to_owned(), read("catalogs/spells.json")?),
    ];
    let mut copies = real.iter().cycle().enumerate().map(|(number, entry)| numbered(entry, number));
    for (id, mut entries) in catalogs {
        entries.extend(copies.by_ref().take(ENTRIES - entries.len()));
        let head = format!("\"schemaVersion\": 1,\n  \"catalog\": \"{id}\"");
        let text = format!("{{\n  {head},\n  \"entries\": [\n    {{\n{}\n    }}\n  ]\n}}\n", entries.join(JOINT));
        files.push((format!("catalogs/{id}.json"), text));
    }
    fs::create_dir_all(folder.join("catalogs"))?;
    files.iter().map(|(name, text)| fs::write(folder.join(name), text).map(|()| text.len())).sum()
}
