use serde_json::{Value, json};

use super::*;
use crate::{
    document::Address,
    ruleset::{
        model::{ItemData, SCHEMA, SellRule},
        schema::paths,
    },
    shape::Draft,
};

/// A shop with these filters, and an item for each of these lists of an id, a category and perhaps a rarity.
fn shop(sells: Value, items: &[&str]) -> Document {
    let entry = |words: &&str| {
        let words: Vec<_> = words.split(' ').collect();
        let mut item = json!({ "category": words[1], "cost": { "amount": 1, "unit": "coin" } });
        if let Some(rarity) = words.get(2) {
            item["rarity"] = json!(rarity);
        }
        json!({ "id": words[0], "label": words[0], "item": item })
    };
    let named = |ids: &[&str]| Value::from_iter(ids.iter().map(|id| json!({ "id": id, "label": id })));
    let patch = json!({
        "base": "market", "S/sells": sells, "items/lootTables": null, "CR/loot": null,
        "items/currencies": [{ "id": "money", "label": "Money", "units": [{ "id": "coin", "label": "coins", "value": 1 }] }],
        "items/rarities": named(&["common", "rare", "epic"]),
        "catalogs/0/entries": Value::from_iter(items.iter().map(entry)),
    });
    document(&patch.to_string())
}

fn seller(document: &Document, index: usize) -> Address {
    Ruleset::new(document).address(paths::SELLERS).child(index)
}

fn sells(document: &Document) -> Value {
    document.node(&seller(document, 0)).get("sells").to_value()
}

fn toggled(document: &Document, index: usize, item: Item<'_>, fallback: Fallback) -> Planned {
    let (ruleset, seller) = (Ruleset::new(document), seller(document, index));
    let change = if shelf(document, index).contains(&item.reference().to_string()) { remove_ware } else { add_ware };
    change(ruleset, &seller, ruleset.item(&item.reference().to_string()).unwrap(), fallback)
}

fn tick(document: &Document, id: &str, fallback: Fallback) -> Planned {
    toggled(document, 0, Ruleset::new(document).item(&format!("goods/{id}")).unwrap(), fallback)
}

/// The wares at the largest place.
fn shelf(document: &Document, seller: usize) -> Vec<String> {
    let world = World::plain(Ruleset::new(document));
    let market = Market::of(&world).unwrap();
    let sold = world.goods().iter().filter(|good| market.terms(good).is_ok() && market.sellers[seller].deals_in(good));
    sold.map(|good| good.item.reference().to_string()).collect()
}

#[test]
fn the_simplest_filter_that_brings_nothing_else_is_added() {
    let before = shop(json!([{ "category": "armor" }]), &["mail armor rare", "axe weapon rare", "club weapon common"]);
    let done = after(&before, tick(&before, "axe", Fallback::Tag));
    assert_eq!(sells(&done), json!([{ "category": "armor" }, { "category": "weapon", "rarity": "rare" }]));
}

#[test]
fn a_rule_is_narrowed_and_widened_again() {
    let before = shop(json!([{ "category": "weapon" }]), &["axe weapon rare", "club weapon common"]);
    let done = after(&before, tick(&before, "axe", Fallback::Tag));
    assert_eq!(sells(&done), json!([{ "category": "weapon", "rarity": "common" }]));
    assert_eq!(sells(&after(&done, tick(&done, "axe", Fallback::Tag))), sells(&before));
    assert!(refusal(tick(&done, "club", Fallback::Tag)).contains("nothing left to sell"));
}

#[test]
fn a_tag_is_the_last_resort_and_goes_when_a_filter_will_do() {
    let before = shop(json!([{ "category": "armor" }]), &["mail armor", "axe weapon", "club weapon"]);
    let one = after(&before, tick(&before, "axe", Fallback::Tag));
    assert_eq!(sells(&one), json!([{ "category": "armor" }, { "tag": "sold_by_shop" }]));
    let both = after(&one, tick(&one, "club", Fallback::Tag));
    assert_eq!(sells(&both), json!([{ "category": "armor" }, { "category": "weapon" }]));
    assert!(!both.main().source().contains("sold_by"));

    let plan = tick(&before, "axe", Fallback::OtherItems).unwrap();
    assert_eq!((plan.cautions, plan.tags_items), (vec![r#""Shop" will also sell 1 other item: "club""#.into()], false));
}

#[test]
fn a_full_list_of_filters_makes_room() {
    let before = shop(json!(["<list>", 12, { "category": "armor" }]), &["mail armor", "axe weapon"]);
    assert_eq!(shelf(&after(&before, tick(&before, "axe", Fallback::Tag)), 0), ["goods/mail", "goods/axe"]);
}

#[test]
fn a_tag_that_another_seller_goes_by_is_left_alone() {
    let plain = shop(json!([{ "category": "armor" }]), &["mail armor", "axe weapon", "club weapon", "pike weapon"]);
    let mut draft = Draft::new(&after(&plain, tick(&plain, "axe", Fallback::Tag)), &SCHEMA);
    draft.duplicate(&seller(&plain, 0)).unwrap();
    let before = draft.document();
    for id in ["axe", "club"] {
        let done = after(before, tick(before, id, Fallback::Tag));
        assert_ne!(shelf(&done, 0), shelf(before, 0));
        assert_eq!(shelf(&done, 1), shelf(before, 1));
    }
}

#[test]
fn a_range_of_rarities_is_several_filters_and_one_rule() {
    let before = shop(json!([{ "category": "weapon" }, { "category": "armor" }]), &["axe weapon rare"]);
    let (mut draft, list) = (Draft::new(&before, &SCHEMA), seller(&before, 0).child("sells"));
    let rule = SellRule { category: Some("weapon"), tag: None, rarities: Some(1..=2) };
    set_sell_rule(&mut draft, &list, 0..1, Some(&rule)).unwrap();
    let weapons = |rarity| json!({ "category": "weapon", "rarity": rarity });
    assert_eq!(sells(draft.document()), json!([weapons("rare"), weapons("epic"), { "category": "armor" }]));
    let rules = SellRule::read_all(Ruleset::new(draft.document()), draft.node(&list));
    assert_eq!((rules.len(), &rules[0]), (2, &(0..2, Some(rule))));

    assert!(set_sell_rule(&mut draft, &list, 0..2, Some(&SellRule::default())).is_err());
    set_sell_rule(&mut draft, &list, 0..2, None).unwrap();
    assert_eq!(sells(draft.document()), json!([{ "category": "armor" }]));
    assert!(set_sell_rule(&mut draft, &list, 0..1, None).is_err());
}

/// Ticks an item, and holds the result against every shelf as it was. Gives the document afterwards.
fn tick_exactly(before: &Document, index: usize, item: Item<'_>) -> Option<Document> {
    let (reference, plan) = (item.reference().to_string(), toggled(before, index, item, Fallback::Tag));
    if let Err(refusal) = &plan {
        let is_last = shelf(before, index) == [reference.clone()];
        assert!(is_last || item.is_fake() || item.is_cursed() || refusal.0.contains("never sells"), "{refusal}");
        return None;
    }
    let done = after(before, plan);
    for other in 0..Ruleset::new(before).sellers().count() {
        let [mut was, mut is] = [before, &done].map(|document| shelf(document, other));
        if other == index {
            assert_ne!(was.contains(&reference), is.contains(&reference), "{reference}");
        }
        // An item that is given a cost comes to every shelf whose filters it fits.
        if other == index || !item.cost().exists() {
            was.retain(|ware| *ware != reference);
            is.retain(|ware| *ware != reference);
        }
        assert_eq!(was, is, "{reference} at seller {index}");
    }
    Some(done)
}

fn tick_everything(before: &Document, step: usize) {
    let ruleset = Ruleset::new(before);
    for index in 0..ruleset.sellers().count() {
        for item in ruleset.items().skip(index % step).step_by(step) {
            tick_exactly(before, index, item);
        }
    }
}

#[test]
fn ticking_any_item_at_any_seller_of_an_example_changes_only_that() {
    for example in EXAMPLES {
        tick_everything(&example.document(), 1);
    }
}

#[test]
fn a_long_run_of_ticks_stays_exact() {
    let mut random = fastrand::Rng::with_seed(16);
    for example in EXAMPLES {
        let mut document = example.document();
        for _ in 0..80 {
            let ruleset = Ruleset::new(&document);
            let item = ruleset.items().nth(random.usize(..ruleset.items().count())).unwrap();
            document = tick_exactly(&document, random.usize(..2), item).unwrap_or_else(|| document.clone());
        }
    }
}

#[test]
fn without_a_tag_every_other_item_that_comes_or_goes_is_told_of() {
    let before = EXAMPLES[0].document();
    for item in Ruleset::new(&before).items() {
        let Ok(plan) = toggled(&before, 0, item, Fallback::OtherItems) else { continue };
        let mut done = before.clone();
        done.apply(&plan.changes, &|_, _| Vec::new()).unwrap();
        let others = shelf(&before, 0).len().abs_diff(shelf(&done, 0).len()) - 1;
        let is_told = plan.cautions.iter().any(|caution| caution.contains(&format!("sell {others} other item")));
        assert!(!plan.tags_items && is_told == (others > 0), "{plan:?}");
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn ticking_an_item_of_a_real_ruleset_changes_only_that() {
    for (document, step) in real_rulesets().iter().zip([1, 1, 90]) {
        tick_everything(document, step);
    }
}
