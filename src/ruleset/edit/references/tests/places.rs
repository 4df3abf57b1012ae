//! That checks, uses, renaming and deleting agree on every place.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{applied, renaming::declared, text, thing};
use crate::{
    document::{Address, Document},
    ruleset::{
        MARINARA,
        edit::references::{Fate, Thing, delete, rename, search},
        examples::EXAMPLES,
        schema::{
            id_kinds::{self, *},
            places::{Branch, Dangling, Place, Target, Whose},
        },
    },
    shape::{Editor, Format, Kind, Severity},
};

/// One thing of every kind. The first member of a list that a place can be in is kept free for it.
fn declarations() -> Value {
    let one = json!([{"id": "x"}]);
    let second = |thing: Value| json!([{"id": "first"}, thing]);
    json!({
        "resolution": {"kind": "dice-pool", "proficiencyTiers": one, "stances": one},
        "sheet": {
            "sections": one, "abilities": one, "skills": one, "saves": one, "lists": one,
            "fields": [{"id": "x", "type": "enum", "values": ["x", "other"]}],
            "derived": [{"id": "x", "op": "enumTable", "from": {"field": "x"}}],
            "live": {
                "pools": [{"id": "first"}, {"id": "x", "group": "x"}], "text": one, "states": one, "conditions": one,
                "tracks": second(json!({"id": "x", "levels": [], "kinds": one})),
            },
        },
        "rests": one, "layers": one, "gm": {"checkGuidance": "A"}, "party": {"label": "A"}, "battle": {"health": {}},
        "items": {"categories": one, "tags": one, "slots": one, "lootTables": one, "currencies": [{"units": one}]},
        "catalogs": [
            {"id": "own", "filters": one, "entries": [{"id": "first"}, {"id": "x"}]},
            {"id": "x", "holds": "items", "entries": [{"id": "there", "item": {}}]},
        ],
        "combat": {
            "health": {"track": "x"}, "economy": {"budgets": one}, "damageTypes": ["x", "other"], "threat": {"tiers": one},
            "initiative": {"dice": {}}, "checks": one, "senses": one, "components": one, "sizes": {"order": one},
            "creatureTypes": {"types": one, "tags": one}, "conditions": [{}, {"condition": "x"}], "attacks": [{}, {"list": "x"}],
        },
    })
}

/// The value at a path, which is made if need be. An index is into a list, and anything else is a key.
fn reach<'v>(mut value: &'v mut Value, steps: &[&str]) -> &'v mut Value {
    for step in steps {
        value = if *step == "0" {
            if value.as_array().is_none_or(Vec::is_empty) {
                *value = json!([null]);
            }
            &mut value[0]
        } else {
            if !value.is_object() {
                *value = json!({});
            }
            &mut value[*step]
        };
    }
    value
}

struct Trial<'t> {
    path: &'t [&'static str],
    is_key: bool,
    place: Place,
}

impl Trial<'_> {
    /// A ruleset with this name at the place, and with whatever gives the name its meaning there.
    fn document(&self, name: &str) -> (Document, Address) {
        let spelt = |(at, step): (usize, &&'static str)| match *step {
            "[]" => "0",
            "<k>" if self.is_key && at + 1 == self.path.len() => name,
            "<k>" => "x",
            key => key,
        };
        let steps: Vec<&str> = self.path.iter().enumerate().map(spelt).collect();
        let holder =
            |outward: usize| &steps[..(0..steps.len()).rev().filter(|at| steps[*at] != "0").nth(outward).unwrap()];
        let mut root = declarations();
        if steps.starts_with(&["catalogs", "0", "entries", "0", "creature"]) {
            root["catalogs"][0]["holds"] = json!("creatures");
            root["catalogs"][0]["entries"][0]["creature"] = json!({"actions": [{"id": "first"}, {"id": "x"}]});
        } else {
            root["catalogs"][0]["entries"][0]["rows"] = json!([]);
        }
        let mut set = |holder: &[&str], key: &str, value: Value| *reach(reach(&mut root, holder), &[key]) = value;
        match self.place.target {
            Target::Trainable => set(holder(0), "what", json!("skills")),
            Target::Migrated => set(&steps[..5], "rename", json!("field")),
            Target::FieldValue(Whose::Beside(outward, key)) | Target::WoundKind(Whose::Beside(outward, key)) => {
                set(holder(outward), key, json!("x"));
            }
            Target::AppliedBeside => set(holder(0), "condition", json!("x")),
            Target::AppliedBy(outward) => set(holder(outward), "applies", json!([{"condition": "x"}])),
            Target::EntryOfCatalogBeside => set(holder(0), "catalog", json!("own")),
            _ => {}
        }
        *reach(&mut root, &steps) = if self.is_key { json!(1) } else { json!(name) };
        let document = text(&root.to_string());
        let address = document.main().address(&steps.join("/"));
        (document, address)
    }

    /// What is named, by its kind and its name, and how the place spells it. `None` for what is no one thing.
    fn named(&self) -> Option<(&'static Kind, &'static str, &'static str)> {
        let is_in_creature = self.path.get(4) == Some(&"creature");
        Some(match self.place.target {
            Target::Declared(kinds) => (kinds[0].owner(), "x", "x"),
            Target::Trainable => (&SKILL, "x", "x"),
            Target::AttackList => (&LIST, "x", "x"),
            Target::Migrated => (&FIELD, "x", "x"),
            Target::FieldValue(_) => (&FIELD_VALUE, "x/x", "x"),
            Target::WoundKind(_) => (&WOUND_KIND, "x/x", "x"),
            Target::PoolOrRow => (&POOL, "x", "x"),
            Target::ConditionOrEffect | Target::AppliedBeside | Target::AppliedBy(_) => (&CONDITION, "x", "x"),
            Target::OwnAction if is_in_creature => (&ACTION, "own/first/x", "x"),
            Target::OwnAction | Target::AnyAction => return None,
            Target::Entry => (&ITEM, "x/there", "x/there"),
            Target::Sibling | Target::EntryOfCatalogBeside | Target::AnyEntry => (&ITEM, "own/x", "x"),
        })
    }

    fn fault(&self) -> Option<String> {
        let (document, address) = self.document(if self.place.target == Target::Entry { "x/gone" } else { "gone" });
        let report = MARINARA.checker().check(&document);
        let about_it = report.at(&address).iter().filter(|problem| problem.message.contains("gone\""));
        let severities: Vec<Severity> = about_it.map(|problem| problem.severity()).collect();
        let is_refused = self.place.dangling <= Dangling::Refused;
        // Another rule may fault the value or its list first, since the ruleset around it is not a valid one.
        let has_error = |at: &Address| report.at(at).iter().any(|own| own.severity() == Severity::Error);
        let is_faulted = (severities.is_empty() && has_error(&address))
            || (self.path.last() == Some(&"[]")
                && severities.len() < 2
                && address.parent().is_some_and(|list| has_error(&list)));
        if severities != [if is_refused { Severity::Error } else { Severity::Warning }] && !(is_faulted && is_refused) {
            return Some(format!("a dangling name gives {severities:?}"));
        }

        let (kind, name, spelling) = self.named()?;
        let (document, address) = self.document(spelling);
        let thing = thing(&document, kind, name);
        let count = |document: &Document, thing: &Thing, at: &Address| {
            search(document, std::slice::from_ref(thing)).uses.iter().filter(|found| found.address == *at).count()
        };
        if count(&document, &thing, &address) != 1 {
            return Some("it is not one use".to_owned());
        }
        let renamed = applied(&document, &rename(&document, &thing, "y").unwrap().changes);
        let is_renamed = match self.is_key {
            true => renamed.node(&address.parent()?).has("y"),
            false => renamed.node(&address).str().is_some_and(|text| text.ends_with('y')),
        };
        if !is_renamed {
            return Some("it is not renamed".to_owned());
        }
        let deletion = delete(&document, std::slice::from_ref(&thing), &Fate::Remove).unwrap();
        let is_left = deletion.left.contains(&address);
        let may_stay = NEEDED.iter().any(|end| self.path.join(".").ends_with(end));
        (is_left && !may_stay).then(|| "it is left when the uses are removed".to_owned())
    }
}

/// What holds these cannot do without them, and never goes with a use.
const NEEDED: &[&str] = &[
    "health.pool",
    "health.track",
    "creature.tier",
    "derived.[].from.field",
    "derived.[].from.liveState",
    "derived.[].table.<k>",
];

#[test]
fn every_place_is_checked_found_renamed_and_removed() {
    let branches = Branch::all_places();
    let mut trials = Vec::new();
    for (path, branch) in &branches {
        for (places, is_key) in [(&branch.as_value, false), (&branch.as_key, true)] {
            // A laxer place never comes into play behind one that takes the same text.
            let (entries, others): (Vec<&Place>, Vec<&Place>) =
                places.iter().partition(|place| place.target == Target::Entry);
            let firsts = entries.first().into_iter().chain(others.first());
            trials.extend(firsts.map(|place| Trial { path, is_key, place: **place }));
        }
    }
    let fault = |trial: &Trial<'_>| Some(format!("{}: {}", trial.path.join("."), trial.fault()?));
    let faults: Vec<String> = trials.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "of {} places:\n{}", trials.len(), faults.join("\n"));
    assert!(trials.len() > 4000, "{}", trials.len());
}

fn faults_after_deleting_each_thing(document: &Document) -> Vec<String> {
    let (mut editor, mut faults) = (Editor::new(document.clone(), &MARINARA), Vec::new());
    for thing in declared(document) {
        let things = std::slice::from_ref(&thing);
        let deletion = delete(document, things, &Fate::Leave).unwrap();
        if deletion.left.is_empty() {
            continue;
        }
        editor.apply("Delete", &deletion.changes).unwrap();
        let uses = search(editor.document(), things).uses;
        let unnoticed = uses.iter().filter(|found| editor.report().at(&found.address).is_empty());
        faults.extend(unnoticed.map(|found| format!("{} at {}", thing.described(), found.address)));
        editor.undo();
    }
    faults
}

#[test]
fn every_use_of_a_deleted_thing_in_the_examples_is_a_problem() {
    let faults = EXAMPLES.par_iter().flat_map(|example| faults_after_deleting_each_thing(&example.document()));
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn removing_the_uses_in_the_real_rulesets_leaves_only_the_dangling_names_that_it_says() {
    let mut faults = Vec::new();
    for document in &crate::ruleset::fixture::real_rulesets()[..2] {
        let mut editor = Editor::new(document.clone(), &MARINARA);
        for thing in declared(document) {
            let deletion = delete(document, std::slice::from_ref(&thing), &Fate::Remove).unwrap();
            editor.apply("Delete", &deletion.changes).unwrap();
            let dangling = editor.report().problems().iter().filter(|problem| problem.code.id == "dangling-name");
            let dangling: Vec<String> = dangling.map(|problem| problem.address.to_string()).collect();
            if dangling.len() > deletion.left.len() {
                faults.push(format!("{}: {dangling:?}", thing.described()));
            }
            editor.undo();
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_uses_of_an_action_go_when_it_goes() {
    let actions =
        json!([{"id": "bite", "budget": "x"}, {"id": "all", "sequence": [{"action": "bite"}, {"action": "all"}]}]);
    let mut root = declarations();
    root["catalogs"][0] =
        json!({"id": "own", "holds": "creatures", "entries": [{"id": "a", "creature": {"actions": actions}}]});
    let document = text(&root.to_string());
    let after =
        applied(&document, &delete(&document, &[thing(&document, &BUDGET, "x")], &Fate::Remove).unwrap().changes);
    let left = super::value(&after, "catalogs/0/entries/0/creature/actions");
    assert_eq!(left, json!([{"id": "all", "sequence": [{"action": "all"}]}]));
}

#[test]
#[ignore = "needs the cases in ../shared/cases"]
fn the_expected_renames_leave_no_old_name() {
    let cases = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/seam"));
    let read = |path: &str| serde_json::from_str::<Value>(&std::fs::read_to_string(cases.join(path)).unwrap()).unwrap();
    for case in read("renames.json").as_array().unwrap() {
        let mut root = read(&format!("{}.json", case["ruleset"].as_str().unwrap()));
        for step in case["patch"].as_array().unwrap() {
            let (holder, key) = step["path"].as_str().unwrap().rsplit_once('/').unwrap();
            match root.pointer_mut(holder).unwrap() {
                Value::Array(list) => list.push(step["value"].clone()),
                object => object[key] = step["value"].clone(),
            }
        }
        let [kind, old, new] = [0, 1, 2].map(|at| case["rename"][at].as_str().unwrap());
        let (document, kind) = (text(&root.to_string()), id_kinds::ALL.iter().find(|known| known.id == kind).unwrap());
        let after = applied(&document, &rename(&document, &thing(&document, kind, old), new).unwrap().changes);
        assert!(!after.main().source().contains(&format!("\"{old}\"")), "{}", case["id"]);
    }
}
