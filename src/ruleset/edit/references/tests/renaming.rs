use serde_json::json;

use super::{applied, entry, errors, ruleset, text, thing, value};
use crate::{
    document::{Change, Document, Text},
    ruleset::{
        MARINARA,
        edit::references::{Renaming, Thing, move_items, rename, search, users},
        examples::EXAMPLES,
        model::SYNTAX,
        schema::id_kinds::{self, *},
    },
    shape::{Kind, Schema},
};

/// The fixture, with `y` for the names of one kind and `x` for all others.
fn everywhere(renamed: Option<&Kind>) -> String {
    let spell = |source: String, kind: &&Kind| {
        source.replace(&format!("<{}>", kind.id), if renamed == Some(kind) { "y" } else { "x" })
    };
    id_kinds::ALL.iter().fold(include_str!("everywhere.json").to_owned(), spell)
}

#[test]
fn every_place_is_renamed_and_nothing_that_is_merely_spelt_the_same() {
    let document = text(&everywhere(None));
    let kinds: Vec<_> = id_kinds::ALL.iter().filter(|kind| everywhere(Some(kind)) != everywhere(None)).collect();
    assert_eq!(kinds.len(), 29);
    for kind in kinds {
        let thing = thing(&document, kind, if Thing::has_owner(kind) { "x/x" } else { "x" });
        assert_eq!(Thing::at(&document, &thing.address).as_ref(), Some(&thing));
        let found = applied(&document, &rename(&document, &thing, "y").unwrap().changes).main().source();
        for (found, wanted) in found.lines().zip(everywhere(Some(kind)).lines()) {
            assert_eq!(found, wanted, "{}", kind.noun);
        }
    }
}

#[test]
fn equal_text_at_an_unknown_place_is_reported() {
    let document =
        ruleset(&json!({"combat/novel": {"kind": "weapon", "weapon": 1, "label": "weapon"}, "name": "weapon"}));
    let renaming = rename(&document, &thing(&document, &CATEGORY, "weapon"), "arm").unwrap();
    assert_eq!(renaming.look_alikes, [document.main().address("combat/novel/kind")]);
    assert_eq!(value(&applied(&document, &renaming.changes), "combat/novel/kind"), "weapon");
}

#[test]
fn a_value_that_stands_for_an_ability_is_renamed_with_it_and_not_alone() {
    let document = text(&everywhere(None));
    let refusal = rename(&document, &thing(&document, &STAT_VALUE, "swing/x"), "y").unwrap_err();
    assert_eq!(refusal.to_string(), "It stands for the ability \"x\". Rename that, and it follows");
    let Renaming { changes, look_alikes, .. } = rename(&document, &thing(&document, &ABILITY, "x"), "y").unwrap();
    assert!(changes.contains(&Change::set(document.main().address("sheet/lists/0/columns/1/values/0"), "y")));
    assert_eq!(look_alikes.iter().find(|address| changes.contains(&Change::set((*address).clone(), "y"))), None);
}

#[test]
fn a_rename_that_would_do_harm_is_refused() {
    let document = ruleset(&json!({
        "catalogs/0/entries": [entry("rope", json!({"slots": {"hands": 1, "head": 1}})), entry("lamp", json!({}))],
        "items/lootTables/0/entries/1": {"item": "goods/rope"},
    }));
    let why = |kind, old, new: &str| rename(&document, &thing(&document, kind, old), new).unwrap_err().to_string();
    assert_eq!(why(&CATEGORY, "weapon", "armor"), "There is already the category \"armor\"");
    assert_eq!(why(&ITEM, "goods/rope", "lamp"), "There is already the item \"goods/lamp\"");
    assert_eq!(why(&SKILL, "fighting", "endurance"), "There is already the save \"endurance\"");
    assert_eq!(why(&DAMAGE_TYPE, "sharp", "FIRE"), "There is already the damage type \"fire\"");
    assert!(why(&CATEGORY, "weapon", "Arm").starts_with("\"Arm\" is not an id"));
    assert_eq!(why(&CATEGORY, "weapon", ""), "It must be 1 to 40 characters long");
    assert!(why(&SLOT, "hands", "head").contains("already has \"head\""));
    assert_eq!(why(&ITEM, "goods/rope", &"a".repeat(80)), "A reference to it would be longer than 81 characters");

    let mut broken = ruleset(&json!({"catalogs/2": {"id": "far", "asset": "catalogs/far.json"}}));
    broken.add(Text::new("catalogs/far.json", "{\"entries\": [", SYNTAX));
    let refusal = rename(&broken, &thing(&broken, &CATEGORY, "weapon"), "arm").unwrap_err();
    assert!(refusal.to_string().starts_with("catalogs/far.json has broken syntax"));
}

#[test]
fn of_two_with_one_id_either_is_renamed_alone() {
    let twin = json!({"id": "supply", "label": "Twin"});
    let document = ruleset(&json!({"items/categories/3": twin, "catalogs/0/entries": [entry("rope", json!({}))]}));
    for path in ["items/categories/2", "items/categories/3"] {
        let thing = Thing::at(&document, &document.main().address(path)).unwrap();
        let after = applied(&document, &rename(&document, &thing, "other").unwrap().changes);
        assert_eq!((value(&after, "catalogs/0/entries/0/item/category"), errors(&after)), (json!("supply"), vec![]));
    }
}

#[test]
fn a_damage_type_is_found_in_any_letter_case() {
    let document = ruleset(&json!({"catalogs/0/entries": [entry("cloak", json!({"carried": {"resist": [" Fire"]}}))]}));
    let after =
        applied(&document, &rename(&document, &thing(&document, &DAMAGE_TYPE, "fire"), "heat").unwrap().changes);
    assert_eq!(value(&after, "catalogs/0/entries/0/item/carried/resist"), json!(["heat"]));
}

#[test]
fn moved_items_keep_their_spelling_their_uses_and_their_filters() {
    let mut rope = entry("rope", json!({"cost": {"amount": 1, "unit": "silver"}}));
    rope["filters"] = json!({"tier": 2});
    let document = ruleset(&json!({
        "catalogs/0/filters": [{"id": "tier", "label": "Tier", "type": "number"}],
        "catalogs/0/entries": [rope, entry("lamp", json!({})), entry("twine", json!({"passesFor": "goods/rope"}))],
        "catalogs/2": {"id": "more", "label": "More", "holds": "items", "entries": [entry("lamp", json!({}))]},
        "items/lootTables/0/entries/1": {"item": "goods/rope"},
    }));
    let document = text(&document.main().source().replace("\"tier\": 2", "\"tier\": 2.50"));
    let moving = |ids: &[&str], to| {
        let items = ids.iter().map(|id| (thing(&document, &ITEM, &format!("goods/{id}")), (*id).to_owned()));
        move_items(&document, &items.collect::<Vec<_>>(), to)
    };
    let after = applied(&document, &moving(&["twine", "rope"], "more").unwrap().changes);
    let ids =
        |path| value(&after, path).as_array().unwrap().iter().map(|entry| entry["id"].clone()).collect::<Vec<_>>();
    assert_eq!([ids("catalogs/0/entries"), ids("catalogs/2/entries")], [vec!["lamp"], vec!["lamp", "rope", "twine"]]);
    assert_eq!(value(&after, "catalogs/2/entries/2/item/passesFor"), "more/rope");
    assert_eq!(value(&after, "items/lootTables/0/entries/1/item"), "more/rope");
    assert!(after.main().source().contains("2.50"));
    assert_eq!(errors(&after), [""; 0]);
    assert_eq!(
        moving(&["lamp"], "more").unwrap_err().to_string(),
        "\"More\" already has an entry with the id \"lamp\""
    );
    assert_eq!(moving(&["lamp"], "foes").unwrap_err().to_string(), "\"Foes\" holds another sort of entry");
}

#[test]
fn uses_are_told_by_whose_they_are() {
    let attack = json!({"budget": "action", "damage": {"dice": "1d6"}, "clip": {"max": 1, "reload": "action"}});
    let document = ruleset(
        &json!({"catalogs/0/entries": [entry("gun", json!({"attack": attack}))], "combat/offHand/budget": "action"}),
    );
    let found = search(&document, &[thing(&document, &BUDGET, "action")]);
    let users = users(&document, found.uses.iter().map(|found| &found.address));
    let told = users.iter().map(|user| format!("{} {}: {} ×{}", user.noun, user.label, user.place, user.count));
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "Item gun: Attack › Spends ×2",
            "Creature Footpad: Actions › Spends ×1",
            "Ruleset Combat: Off hand › Spends ×1"
        ]
    );
}

pub fn declared(document: &Document) -> Vec<Thing> {
    let mut things = Vec::new();
    for text in document.texts() {
        let Some(shape) = MARINARA.shape(document, text) else { continue };
        shape.walk(text.root(), &mut |visit| {
            let declares = visit.text().is_some_and(|(rule, _)| rule.declares.is_some());
            things.extend(declares.then(|| Thing::at(document, &visit.node.address())).flatten());
            true
        });
    }
    things
}

/// Renames things in turn and back. No rename may leave an error.
fn rename_there_and_back(document: &Document, things: impl Iterator<Item = Thing>) {
    let is_as_before = |now: &Document| {
        now.texts().len() == document.texts().len()
            && now.texts().zip(document.texts()).all(|(a, b)| a.name() == b.name() && a.same_bytes(b))
    };
    let mut editor = crate::shape::Editor::new(document.clone(), &crate::ruleset::MARINARA);
    for old in things {
        match rename(editor.document(), &old, "zq9") {
            Err(why) if *old.kind == STAT_VALUE && why.to_string().starts_with("It stands for") => continue,
            renaming => editor.apply("There", &renaming.unwrap().changes).unwrap(),
        }
        assert!(!is_as_before(editor.document()), "{}", old.described());
        assert_eq!(editor.report().tally().errors, 0, "{}", old.described());
        let new = thing(editor.document(), old.kind, &old.name_for("zq9"));
        editor.write(None, "Back", &rename(editor.document(), &new, &old.id).unwrap().changes).unwrap();
        assert!(is_as_before(editor.document()), "{}", old.described());
    }
}

#[test]
fn the_first_thing_of_each_kind_in_the_examples_is_renamed_and_back() {
    for document in EXAMPLES.iter().map(|example| example.document()) {
        let things = declared(&document);
        let firsts = id_kinds::ALL.iter().filter_map(|kind| things.iter().find(|thing| thing.kind == *kind).cloned());
        rename_there_and_back(&document, firsts);
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn every_id_of_the_real_rulesets_is_renamed_and_back() {
    for document in crate::ruleset::fixture::real_rulesets() {
        rename_there_and_back(&document, declared(&document).into_iter());
    }
}
