use serde_json::json;

use super::*;
use crate::{
    document::Document,
    ruleset::{MARINARA, examples::EXAMPLES, fixture},
    shape::{Editor, Severity},
};

fn armoury() -> Editor {
    let items = json!({
        "sword": {
            "summary": "Sharp.", "rarity": "plain", "tags": ["bolt"], "cost": { "amount": 5, "unit": "mark" },
            "attack": { "budget": "action", "damage": { "dice": "1d6", "type": "cut", "bonus": 1 } },
        },
        "coat": { "slots": { "body": 1 }, "stats": { "armor": 8, "weight": 20 } },
        "rope": {},
    });
    let rarities = json!(["plain", "fine", "rare", "epic", "myth"].map(|id| json!({ "id": id, "label": id })));
    let changes = json!({ "combat/damageTypes": ["cut", "fire", "寒冰"], "items/rarities": rarities });
    Editor::new(fixture::ruleset_with(&items, &changes), &MARINARA)
}

fn proposed(editor: &Editor, id: &str) -> (Vec<Address>, Request) {
    let ruleset = Ruleset::new(editor.document());
    propose(ruleset, &[ruleset.item(&format!("kit/{id}")).unwrap()])
}

fn run(editor: &mut Editor, id: &str, adjust: impl FnOnce(&mut Request)) -> (Review, Outcome) {
    let ((bases, mut request), ruleset) = (proposed(editor, id), Ruleset::new(editor.document()));
    adjust(&mut request);
    let review = review(ruleset, &bases, &request);
    let outcome = review.outcome(ruleset, &Declined::default()).unwrap();
    editor.apply("Variants", &outcome.changes).unwrap();
    (review, outcome)
}

fn value(editor: &Editor, id: &str, path: &str) -> Value {
    Ruleset::new(editor.document()).item(&format!("kit/{id}")).unwrap().entry.at(path).to_value()
}

fn set(editor: &mut Editor, id: &str, path: &str, new: impl Into<Value>) {
    let entry = Ruleset::new(editor.document()).item(&format!("kit/{id}")).unwrap().entry.address();
    editor.apply("Change", &[Change::set(entry.join(path), new)]).unwrap();
}

fn labels(editor: &Editor) -> Vec<&str> {
    Ruleset::new(editor.document()).items().map(Item::label).collect()
}

#[test]
fn bonus_variants_follow_their_base_each_a_step_rarer_and_dearer() {
    let mut editor = armoury();
    run(&mut editor, "sword", |request| request.price_factor = 2.5);
    assert_eq!(labels(&editor), ["Sword", "Sword +1", "Sword +2", "Sword +3", "Coat", "Rope"]);
    assert_eq!(
        value(&editor, "sword-plus-2", "item"),
        json!({
            "category": "gear", "rarity": "rare", "tags": ["bolt"], "cost": { "amount": 31, "unit": "mark" },
            "attack": { "budget": "action", "damage": { "dice": "1d6", "type": "cut", "bonus": 3 }, "toHit": { "bonus": 2 } },
        })
    );
}

#[test]
fn armor_gains_in_its_own_stat_whose_limit_rises_with_it() {
    let mut editor = armoury();
    let (_, outcome) = run(&mut editor, "coat", |_| {});
    assert_eq!(value(&editor, "coat-plus-3", "item/stats"), json!({ "armor": 11, "weight": 20 }));
    assert_eq!(outcome.besides, ["The limit of the stat \"Armor\" rises from 9 to 11"]);
}

#[test]
fn a_damage_type_is_added_dealt_instead_or_resisted() {
    let types = Variation::damage_types(Ruleset::new(armoury().document()));
    let mut editor = armoury();
    run(&mut editor, "sword", |request| request.variations = types.clone());
    run(&mut editor, "coat", |request| request.variations = types.clone());
    assert_eq!(value(&editor, "sword-fire", "item/attack/plus"), json!([{ "dice": "1d6", "type": "fire" }]));
    assert_eq!(value(&editor, "coat-fire", "item/worn"), json!({ "resist": ["fire"] }));

    let mut editor = armoury();
    run(&mut editor, "sword", |request| (request.variations, request.extra_damage) = (types, None));
    assert_eq!(labels(&editor)[..4], ["Sword", "Sword (fire)", "Sword (寒冰)", "Coat"]);
    assert_eq!(value(&editor, "sword-fire", "item/attack/damage/type"), "fire");
    assert!(run(&mut editor, "sword", |_| {}).1.changes.is_empty());
}

#[test]
fn a_second_run_from_any_of_them_finds_the_settings_again_and_updates_from_the_base() {
    let mut editor = armoury();
    run(&mut editor, "sword", |request| (request.price_factor, request.rarity_step) = (3.0, 2));
    assert!(run(&mut editor, "sword-plus-2", |_| {}).1.changes.is_empty());

    set(&mut editor, "sword", "label", "Blade");
    set(&mut editor, "sword", "item/attack/damage/dice", "1d8");
    set(&mut editor, "sword", "item/cost/amount", 10);
    set(&mut editor, "sword-plus-3", "label", "Dawnbringer");
    let (review, outcome) = run(&mut editor, "sword", |_| {});
    let State::Exists(differences) = &review.variants[0].state else { panic!("it exists") };
    let told: Vec<[&str; 2]> = differences.iter().map(|it| [&*it.before, &*it.after]).collect();
    assert_eq!(told, [["Sword +1", "Blade +1"], ["15 marks", "30 marks"], ["1d6", "1d8"]]);
    assert_eq!((outcome.made, outcome.updated), (0, 3));
    assert_eq!(labels(&editor)[..4], ["Blade", "Blade +1", "Blade +2", "Dawnbringer"]);
}

#[test]
fn what_is_declined_stays_as_it_is() {
    let mut editor = armoury();
    run(&mut editor, "sword", |request| request.variations = vec![Variation::Plus(2)]);
    set(&mut editor, "sword-plus-2", "summary", "My own words.");
    let ((bases, request), ruleset) = (proposed(&editor, "sword"), Ruleset::new(editor.document()));
    let review = review(ruleset, &bases, &Request { variations: Variation::BONUSES.to_vec(), ..request });
    let summary = ruleset.item("kit/sword-plus-2").unwrap().entry.address().child("summary");
    let declined = Declined { variants: ["Sword +1".to_owned()].into(), values: [summary].into() };
    editor.apply("Variants", &review.outcome(ruleset, &declined).unwrap().changes).unwrap();
    assert_eq!(labels(&editor)[..4], ["Sword", "Sword +2", "Sword +3", "Coat"]);
    assert_eq!(value(&editor, "sword-plus-2", "summary"), "My own words.");
}

#[test]
fn an_item_that_cannot_vary_says_why() {
    let mut editor = armoury();
    let (review, _) = run(&mut editor, "rope", |request| request.variations = Variation::BONUSES.to_vec());
    assert_eq!(review.refusals, ["\"Rope\" neither attacks nor protects, so it has no number to raise"]);
    set(&mut editor, "sword", "item/attack/toHit", "high");
    assert_eq!(run(&mut editor, "sword", |_| {}).0.refusals, ["\"Sword\" has an error that must be mended first"]);
}

/// Varies up to `most` items of a ruleset in both ways.
fn assert_adds_no_error_and_settles(document: &Document, most: usize) {
    let ruleset = Ruleset::new(document);
    let chosen: Vec<Item<'_>> = ruleset.items().filter(|item| can_vary(ruleset, *item)).take(most).collect();
    let (bases, request) = propose(ruleset, &chosen);
    let types = Variation::damage_types(ruleset).into_iter().take(2).collect();
    for variations in [Variation::BONUSES.to_vec(), types] {
        let (request, mut editor) =
            (Request { variations, ..request.clone() }, Editor::new(document.clone(), &MARINARA));
        let outcome = review(ruleset, &bases, &request).outcome(ruleset, &Declined::default()).unwrap();
        assert_eq!(outcome.changes.is_empty(), request.variations.is_empty() || bases.is_empty());
        editor.apply("Variants", &outcome.changes).unwrap();
        let errors: Vec<_> = editor.report().problems().iter().filter(|it| it.severity() == Severity::Error).collect();
        assert!(errors.is_empty(), "{errors:#?}");

        let varied = Ruleset::new(editor.document());
        let again: Vec<Item<'_>> =
            chosen.iter().filter_map(|item| varied.item(&item.reference().to_string())).collect();
        let second = review(varied, &propose(varied, &again).0, &request).outcome(varied, &Declined::default());
        assert_eq!(second.unwrap().changes, []);
    }
}

#[test]
fn variants_of_the_examples_are_valid_and_a_second_run_changes_nothing() {
    for example in EXAMPLES {
        assert_adds_no_error_and_settles(&example.document(), usize::MAX);
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn variants_of_real_items_are_valid_and_a_second_run_changes_nothing() {
    for document in fixture::real_rulesets() {
        assert_adds_no_error_and_settles(&document, 120);
    }
}
