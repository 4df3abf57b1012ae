//! Each way in which the Engine spells a path.

use serde_json::{Value, json};

use super::{
    mock::{CHECK, Mock, Reply},
    *,
};
use crate::{
    document::{Document, Syntax, Text},
    ruleset::{model::SYNTAX, package::Options},
};

fn document(main_name: &str, gear: Value) -> Document {
    let ruleset = json!({
        "id": "trial",
        "sheet": {"skills": [{"id": "swim", "ability": "grit"}]},
        "items": {"slots": [{}, {}, {"count": 0}]},
        "words": {"v1": {"old": 1}, "v1.5": {"new": 1}, "7": 1, "two words": 1},
        "catalogs": [gear, {"id": "spells", "entries": [{}, {"mechanics": {"amends": "x"}}]}],
    });
    Document::new(Text::new(main_name, &ruleset.to_string(), SYNTAX))
}

fn folder(manifest: &Value) -> Document {
    let mut document = document("ruleset.json", json!({"id": "gear", "asset": "catalogs/gear.json"}));
    let gear = json!({"schemaVersion": 1, "catalog": "gear", "entries": [{}, {"item": {"cost": 1}}]});
    document.add(Text::new("catalogs/gear.json", &gear.to_string(), SYNTAX));
    document.add(Text::new("manifest.json", &manifest.to_string(), Syntax::JSON));
    document
}

/// Each case is the Engine's path, the address that it leads to, and the message.
#[track_caller]
fn assert_places(document: Document, form: Form, cases: &[(&str, &str, &str)]) {
    let mock = Mock::start();
    mock.next(CHECK, Reply::issues(&cases.iter().map(|(path, ..)| (*path, "Bad")).collect::<Vec<_>>()));
    let verdict = mock.engine().check(&Submission::new(document, form).unwrap()).unwrap();
    assert_eq!(verdict.problems().len(), cases.len());
    for (problem, (path, address, message)) in verdict.problems().iter().zip(cases) {
        assert_eq!((&*problem.address.to_string(), &*problem.message), (*address, *message), "{path}");
    }
}

#[test]
fn in_a_single_file() {
    let cases = [
        ("items.slots.2.count", "mine.json#/items/slots/2/count", "Bad"),
        ("(root)", "mine.json#", "Bad"),
        ("", "mine.json#", "Bad"),
        ("items.slots.1.label", "mine.json#/items/slots/1", "label: Bad"),
        ("items.slots.9.count", "mine.json#/items/slots", "9.count: Bad"),
        ("name", "mine.json#", "name: Bad"),
        ("words.v1.old", "mine.json#/words/v1/old", "Bad"),
        ("words.v1.5.new", "mine.json#/words/v1.5/new", "Bad"),
        ("words.7", "mine.json#/words/7", "Bad"),
        ("words.two words", "mine.json#/words/two words", "Bad"),
        ("identity", "mine.json#", "identity: Bad"),
        ("A sentence. It was cut", "mine.json#", "A sentence. It was cut: Bad"),
    ];
    assert_places(document("mine.json", json!({"id": "gear", "entries": []})), Form::AsKept, &cases);
}

#[test]
fn in_a_package() {
    let cases = [
        ("ruleset.json sheet.skills.0.ability", "ruleset.json#/sheet/skills/0/ability", "Bad"),
        ("ruleset.json (root)", "ruleset.json#", "Bad"),
        ("catalogs/gear.json entries.1.item.cost", "catalogs/gear.json#/entries/1/item/cost", "Bad"),
        ("catalogs/gear.json (root)", "catalogs/gear.json#", "Bad"),
        ("catalogs/gear.json catalog", "catalogs/gear.json#/catalog", "Bad"),
        ("catalogs/gear.json is odd", "catalogs/gear.json#", "catalogs/gear.json is odd: Bad"),
        ("catalogs/lost.json entries.0", "ruleset.json#", "catalogs/lost.json entries.0: Bad"),
        ("manifest files.0.sha256", "manifest.json#/files/0/sha256", "Bad"),
        ("manifest", "manifest.json#", "Bad"),
        ("manifest (root)", "manifest.json#", "Bad"),
        ("spells 1.mechanics.amends", "ruleset.json#/catalogs/1/entries/1/mechanics/amends", "Bad"),
        ("gear 1.item", "catalogs/gear.json#/entries/1/item", "Bad"),
        ("sheet.skills", "ruleset.json#", "sheet.skills: Bad"),
        ("", "ruleset.json#", "Bad"),
    ];
    // The Engine gets to judge even a manifest whose parts are of the wrong type.
    assert_places(folder(&json!({"files": [{"sha256": "0"}], "contributions": 5})), Form::AsKept, &cases);
}

#[test]
fn in_a_folder_that_was_sent_as_a_single_file() {
    let cases = [
        ("catalogs.0.entries.1.item.cost", "catalogs/gear.json#/entries/1/item/cost", "Bad"),
        ("catalogs.0.id", "ruleset.json#/catalogs/0/id", "Bad"),
    ];
    assert_places(folder(&json!({})), Form::Exported(Options::default()), &cases);
}

#[test]
fn in_a_manifest_that_the_export_made_up() {
    let (document, options) = (STARTERS[0].document("Trial"), Options { package: true, ..Options::default() });
    let root = document.main().address("").to_string();
    assert_places(document, Form::Exported(options), &[("manifest name", &root, "manifest name: Bad")]);
}
