//! Keys that are spelt outside the schema. A misspelt one compiles and is simply never there, so it is caught here.

use std::{collections::BTreeSet, fs, path::Path};

use super::each_key;
use crate::{
    document::Document,
    ruleset::{
        fixture::STARTERS,
        model::SCHEMA,
        schema::{catalog_file, id_kinds, paths, ruleset},
    },
    shape::{Schema, Type},
};

/// Keys of manifests, translations and the editor's own files, and keys inside parts that the schema leaves opaque.
const UNDESCRIBED: &str = include_str!("undescribed.txt");

/// The names of all keys, and the fixed words that values may be.
fn known_words() -> BTreeSet<String> {
    let listed = UNDESCRIBED.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let mut known: BTreeSet<String> = listed.map(str::to_owned).collect();
    for root in [ruleset(), catalog_file()] {
        each_key(root, &mut Vec::new(), &mut |_, key| {
            known.insert(key.name.to_owned());
            if let Type::Choice(choices) = &key.shape.ty {
                known.extend(choices.iter().filter_map(|(value, _)| value.as_str()).map(str::to_owned));
            }
        });
    }
    known
}

/// The keys that a source text spells: in calls that read or address a value, in lists of keys, and as camel case.
fn spelt_keys(source: &str) -> Vec<&str> {
    const READERS: [&str; 5] = [".get(", ".has(", ".at(", ".child(", ".address("];
    const LISTS: [&str; 3] = ["Keys::Only(", "Keys::Except(", "const USUAL:"];
    let mut keys = Vec::new();
    for reader in READERS {
        let arguments = source.split(reader).skip(1).filter_map(|after| after.strip_prefix('"')?.split('"').next());
        keys.extend(arguments.flat_map(|path| path.split('/')));
    }
    for list in LISTS {
        let lists = source.split(list).skip(1).filter_map(|after| after.split([';', ')']).next());
        keys.extend(lists.flat_map(|list| list.split('"').skip(1).step_by(2)));
    }
    let is_camel_case = |text: &&str| {
        text.starts_with(|c: char| c.is_ascii_lowercase())
            && text.contains(|c: char| c.is_ascii_uppercase())
            && text.chars().all(|c| c.is_ascii_alphabetic() || c == '/')
    };
    keys.extend(source.split('"').filter(is_camel_case).flat_map(|path| path.split('/')));
    keys.retain(|key| key.starts_with(char::is_alphabetic));
    keys
}

/// Each file that reads rulesets, without its tests.
fn sources(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.file_stem().and_then(|stem| stem.to_str()) {
            Some("tests" | "testing" | "fixture" | "schema" | "games") => {}
            _ if path.is_dir() => sources(&path, found),
            _ => {
                let text = fs::read_to_string(&path).unwrap();
                let code = ["#[cfg(test)]\nmod tests {", "#[cfg(test)]\npub const CASES"]
                    .into_iter()
                    .fold(&*text, |code, tests| code.split(tests).next().unwrap());
                found.push((path.display().to_string(), code.to_owned()));
            }
        }
    }
}

fn all_sources() -> Vec<(String, String)> {
    let mut found = Vec::new();
    for folder in ["ruleset", "spreadsheet", "ui", "games/import"] {
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder), &mut found);
    }
    assert!(found.len() > 100);
    found
}

#[test]
fn the_scan_finds_each_way_of_spelling_a_key() {
    let source = r#"item.has("cots"); x.at("use/0/kidn"); match key { "pasesFor" => Keys::Only(&["tgas"]) }"#;
    assert_eq!(spelt_keys(source), ["cots", "use", "kidn", "tgas", "pasesFor"]);
}

#[test]
fn every_key_that_the_code_spells_is_in_the_schema() {
    let (known, sources) = (known_words(), all_sources());
    let unknown: BTreeSet<(&str, &str)> = sources
        .iter()
        .flat_map(|(file, source)| spelt_keys(source).into_iter().map(move |key| (key, file.as_str())))
        .filter(|(key, _)| !known.contains(*key))
        .collect();
    assert!(unknown.is_empty(), "misspelt, or to be added to the schema or to undescribed.txt: {unknown:#?}");
}

#[test]
fn the_path_of_a_list_is_spelt_only_in_the_schema_and_the_model() {
    for (file, source) in all_sources().into_iter().filter(|(file, _)| !file.contains("model")) {
        let spelt = paths::ALL.iter().find(|path| path.contains('/') && source.contains(&format!("\"{path}\"")));
        assert_eq!(spelt, None, "{file} should use `paths` or the model");
    }
}

fn shape_at(document: &Document, path: &str) -> &'static crate::shape::Shape {
    SCHEMA.locate(document, &document.main().address(path)).unwrap_or_else(|| panic!("{path} has no shape")).shape
}

#[test]
fn every_path_has_a_shape_and_every_kind_is_declared_in_its_list() {
    let document = STARTERS[0].document("Trial");
    for path in paths::ALL {
        shape_at(&document, path);
    }
    for kind in id_kinds::ALL.iter().filter(|kind| !kind.list.is_empty()) {
        let member = shape_at(&document, &format!("{}/0", kind.list));
        let id = member.keys().find(|key| key.name == "id").map_or(member, |key| &key.shape);
        assert!(matches!(&id.ty, Type::Text(rule) if rule.declares == Some(kind)), "{}", kind.noun);
    }
}
