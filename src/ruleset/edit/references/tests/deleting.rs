use serde_json::{Value, json};

use super::{applied, entry, errors, ruleset, thing, value};
use crate::{
    document::Document,
    ruleset::{
        edit::references::{Fate, Thing, delete, replacements, search, uses_lost},
        examples::EXAMPLES,
        model::{self, Ruleset},
        schema::id_kinds::*,
    },
    shape::Kind,
};

/// The document afterwards, and the pointers of the uses that were left.
fn deleted(document: &Document, kind: &'static Kind, names: &[&str], fate: &Fate) -> (Document, Vec<String>) {
    let things: Vec<_> = names.iter().map(|name| thing(document, kind, name)).collect();
    let deletion = delete(document, &things, fate).unwrap();
    (applied(document, &deletion.changes), deletion.left.iter().map(|left| left.pointer.to_string()).collect())
}

fn tagged() -> Document {
    ruleset(&json!({
        "items/tags": [{"id": "loud", "label": "Loud"}, {"id": "old", "label": "Old"}],
        "items/lootTables/0/entries/1": {"filter": {"category": "supply", "tag": "loud"}},
        "catalogs/0/entries": [
            entry("bell", json!({"tags": ["loud"]})),
            entry("horn", json!({
                "tags": ["old", "loud"], "carried": {"resist": [{"type": "fire", "except": ["loud"]}]},
            })),
        ],
    }))
}

fn item(document: &Document, index: usize) -> Value {
    value(document, &format!("catalogs/0/entries/{index}/item"))
}

#[test]
fn replaced_uses_name_the_other_thing_once() {
    let (after, left) = deleted(&tagged(), &TAG, &["loud"], &Fate::Replace("old".into()));
    assert_eq!([&item(&after, 0)["tags"], &item(&after, 1)["tags"]], [&json!(["old"]); 2]);
    assert_eq!(value(&after, "items/lootTables/0/entries/1/filter/tag"), "old");
    assert_eq!(
        (value(&after, "items/tags"), left, errors(&after)),
        (json!([{"id": "old", "label": "Old"}]), vec![], vec![])
    );

    let document = ruleset(&json!({"catalogs/0/entries": [
        entry("a", json!({"slots": {"hands": 1}})), entry("b", json!({"slots": {"hands": 1, "body": 1}})),
    ]}));
    let (after, _) = deleted(&document, &SLOT, &["hands"], &Fate::Replace("body".into()));
    assert_eq!([&item(&after, 0)["slots"], &item(&after, 1)["slots"]], [&json!({"body": 1}); 2]);
}

#[test]
fn a_removed_use_takes_along_only_what_is_nothing_without_it() {
    let (after, left) = deleted(&tagged(), &TAG, &["loud"], &Fate::Remove);
    assert_eq!(item(&after, 0), json!({"category": "supply"}));
    assert_eq!(item(&after, 1), json!({"category": "supply", "tags": ["old"], "carried": {"resist": ["fire"]}}));
    assert_eq!(value(&after, "items/lootTables/0/entries"), json!([{"coins": "silver", "count": "2d6"}]));
    assert_eq!((left, errors(&after)), (vec![], vec![]));
}

#[test]
fn no_declared_thing_goes_with_a_use() {
    let (after, left) = deleted(&tagged(), &CATEGORY, &["supply"], &Fate::Remove);
    assert_eq!(left.len(), 2);
    assert_eq!(errors(&after), left.iter().rev().map(|at| format!("unknown-category {at}")).collect::<Vec<_>>());
    let (after, left) = deleted(&ruleset(&json!({})), &FAMILY, &["money"], &Fate::Remove);
    assert_eq!(
        (left, value(&after, "items/currencies")),
        (vec!["/items/lootTables/0/entries/0/coins".into()], json!([]))
    );
}

#[test]
fn left_uses_become_errors() {
    let (after, left) = deleted(&tagged(), &TAG, &["loud"], &Fate::Leave);
    assert_eq!((left.len(), errors(&after).len()), (4, 4));
}

#[test]
fn what_only_says_more_about_a_thing_goes_with_it() {
    let document = ruleset(&json!({}));
    assert_eq!(uses_lost(&document, &[thing(&document, &CONDITION, "dazed")]).uses.len(), 1);
    let (after, _) = deleted(&document, &CONDITION, &["dazed"], &Fate::Remove);
    assert_eq!((value(&after, "combat/conditions"), errors(&after)), (Value::Null, vec![]));
    let (after, _) = deleted(&document, &DAMAGE_TYPE, &["sharp", "blunt", "fire"], &Fate::Leave);
    assert_eq!((value(&after, "combat/damageTypes"), errors(&after)), (Value::Null, vec![]));
}

#[test]
fn items_that_name_each_other_go_together_and_a_binding_stays() {
    let document = ruleset(&json!({
        "items/binding": {"label": "Bound", "max": {"const": 1}},
        "catalogs/0/entries": [
            entry("a", json!({})),
            entry("b", json!({"binds": {"needsWorn": [{"anyOf": ["goods/a"]}]}})),
            entry("c", json!({"passesFor": "goods/a"})),
        ],
    }));
    let (after, left) = deleted(&document, &ITEM, &["goods/c", "goods/a"], &Fate::Remove);
    assert_eq!((value(&after, "catalogs/0/entries"), left), (json!([entry("b", json!({"binds": {}}))]), vec![]));
}

#[test]
fn a_catalog_goes_with_its_file() {
    let document = EXAMPLES[2].document();
    let catalog = Ruleset::new(&document).item_catalogs().find(|catalog| catalog.header.has("asset")).unwrap();
    let (after, _) = deleted(&document, &CATALOG, &[catalog.id], &Fate::Remove);
    assert!(after.text(catalog.entries.text().name()).is_none() && Ruleset::new(&after).catalog(catalog.id).is_none());
}

#[test]
fn only_a_stat_of_the_same_type_can_replace_one() {
    let stat = |id| json!({"id": id, "label": id, "type": "dice"});
    let document = ruleset(&json!({"items/stats/1": stat("die"), "items/stats/2": stat("spare")}));
    let choices = replacements(&document, &model::names(Ruleset::new(&document)), &[thing(&document, &STAT, "die")]);
    assert_eq!(choices.iter().map(|choice| &choice.id).collect::<Vec<_>>(), ["spare"]);
}

#[test]
fn each_kind_of_thing_can_be_deleted_in_each_way() {
    let document = EXAMPLES[0].document();
    let (things, names) = (super::renaming::declared(&document), model::names(Ruleset::new(&document)));
    for first in ALL.iter().filter_map(|kind| things.iter().find(|thing| thing.kind == *kind)) {
        let first = std::slice::from_ref(first);
        let other = replacements(&document, &names, first).pop().map(|other| Fate::Replace(other.id));
        for fate in [Fate::Remove, Fate::Leave].into_iter().chain(other) {
            let deletion = delete(&document, first, &fate).unwrap();
            let after = applied(&document, &deletion.changes);
            assert_eq!(Thing::find(&after, first[0].kind, &first[0].name()), None);
            let dangling = search(&after, first).uses.len();
            assert!(!deletion.left.is_empty() || dangling == 0, "{} {fate:?}", first[0].described());
        }
    }
}
