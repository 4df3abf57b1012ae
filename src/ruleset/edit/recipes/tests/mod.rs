mod hiding;
mod shelf;

use super::*;
use crate::{
    document::Document,
    ruleset::{
        MARINARA,
        check::rules::testing::{document, problems},
        examples::EXAMPLES,
        fixture::real_rulesets,
        model::{Item, Ruleset, id_of},
        preview::{
            economy::{Market, World},
            sheet::formula_words,
        },
    },
    shape::{Editor, Severity},
};

/// The document after a plan, which must add no error and undo in one step.
#[track_caller]
fn after(before: &Document, plan: Planned) -> Document {
    let (plan, mut editor) = (plan.unwrap(), Editor::new(before.clone(), &MARINARA));
    editor.apply("Wire", &plan.changes).unwrap();
    let errors: Vec<_> = editor.report().problems().iter().filter(|it| it.severity() == Severity::Error).collect();
    assert!(errors.is_empty() && !plan.steps.is_empty(), "{:?} gives {errors:#?}", plan.steps);
    let done = editor.document().clone();
    editor.undo();
    assert_eq!(editor.document().main().root().raw(), before.main().root().raw());
    done
}

fn thing(document: &Document) -> Item<'_> {
    Ruleset::new(document).item("goods/thing").unwrap()
}

fn warnings(document: &Document) -> Vec<&'static str> {
    problems(document).iter().filter(|it| it.severity() == Severity::Warning).map(|it| it.code.id).collect()
}

fn formula(document: &Document, id: &str) -> String {
    let ruleset = Ruleset::new(document);
    formula_words(ruleset, ruleset.at("sheet/derived").by_id(id))
}

fn refusal(plan: Planned) -> String {
    plan.unwrap_err().0
}

const WARD: &str = r#""items/stats/-": {"id": "ward", "label": "Ward", "type": "number", "min": 0, "max": 3}"#;

fn counted(patch: &str, total: &Total) -> Document {
    let before = document(&format!("{{{WARD}, {patch}}}"));
    after(&before, count_toward(Ruleset::new(&before), "ward", total, Held::Worn))
}

#[test]
fn a_stat_joins_the_sum_that_defense_is() {
    let done = counted(r#""gm/sheetSummary": null"#, &Total::Defense);
    assert_eq!(formula(&done, "defense"), "10 + Agility modifier + Armor of worn items + Ward of worn items");
    assert_eq!(Ruleset::new(&done).at("gm/sheetSummary/derived").raw(), r#"["defense"]"#);
    let again = count_toward(Ruleset::new(&done), "ward", &Total::Defense, Held::All);
    assert_eq!(refusal(again), r#""Ward" already counts toward "Defense""#);
}

#[test]
fn a_constant_defense_becomes_a_derived_value() {
    let done = counted(r#""combat/defense": {"const": 12}"#, &Total::Defense);
    assert_eq!(Ruleset::new(&done).at("combat/defense/derived").str(), Some("defense_2"));
    assert_eq!(formula(&done, "defense_2"), "12 + Ward of worn items");
}

#[test]
fn a_formula_that_is_no_sum_is_kept_whole() {
    let scaled =
        r#"{"id": "dodge", "label": "Dodge", "op": "scale", "of": {"abilityMod": "agility"}, "multiplier": 2}"#;
    let done = counted(&format!(r#""sheet/derived/-": {scaled}"#), &Total::Derived("dodge".into()));
    assert_eq!(formula(&done, "dodge"), "Dodge before items + Ward of worn items");
    assert_eq!(formula(&done, "dodge_base"), "Agility modifier × 2, rounded down");
}

#[test]
fn values_that_something_fixed_reads_are_not_offered() {
    let sum = |id: &str, of: &str| format!(r#"{{"id": "{id}", "label": "{id}", "op": "sum", "of": [{of}]}}"#);
    let values = [sum("free", r#"{"const": 1}"#), sum("cap", r#"{"const": 4}"#), sum("built", r#"{"const": 1}"#)];
    let before = document(&format!(
        r#"{{{WARD}, "sheet/derived/2": {}, "sheet/derived/3": {}, "sheet/derived/4": {},
            "sheet/skills/0/cap": {{"derived": "cap"}}, "items/binding": {{"label": "Bound", "max": {{"skillMod": "fighting"}}}},
            "sheet/builder": {{"steps": [{{"count": {{"derived": "built"}}}}]}},
            "I/userNeeds": [{{"value": {{"derived": "free"}}, "atLeast": 1}}]}}"#,
        values[0], values[1], values[2]
    ));
    let ruleset = Ruleset::new(&before);
    let labels: Vec<String> = totals(ruleset).into_iter().map(|(_, label)| label).collect();
    assert_eq!(labels, ["Defense", "free"]);
    assert!(refusal(count_toward(ruleset, "ward", &Total::Derived("max_health".into()), Held::Worn)).contains("limit"));
}

#[test]
fn a_defense_that_must_stay_fixed_is_built_upon() {
    let done = counted(r#""combat/defense": {"derived": "max_health"}"#, &Total::Defense);
    assert_eq!(formula(&done, "defense_2"), "Maximum health + Ward of worn items");
}

fn wares(document: &Document, seller: usize) -> Vec<String> {
    let world = World::plain(Ruleset::new(document));
    let market = Market::of(&world).unwrap();
    let sold = market.allowed(0).into_iter().filter(|(good, _)| market.sellers[seller].deals_in(good));
    sold.map(|(good, _)| good.item.id().to_owned()).collect()
}

#[test]
fn selling_makes_the_money_the_market_and_the_seller() {
    let other = r#"{"id": "other", "label": "Other", "item": {"category": "supply"}}"#;
    let before = document(&format!(
        r#"{{"items/currencies": null, "items/lootTables": null, "CR/loot": null, "catalogs/0/entries/-": {other}}}"#
    ));
    let plan = sell_at(Ruleset::new(&before), thing(&before), Pick::New("铁匠"));
    assert_eq!(
        plan.as_ref().unwrap().steps,
        [
            "Add a market, with one size of place and one price level",
            r#"Add the seller "铁匠""#,
            "Add money, with a single kind of coin",
            r#"Give "Thing" a cost of 1 coin, for you to change"#,
            r#"Add the tag "Sold by 铁匠""#,
            r#"Let "铁匠" sell items with that tag"#,
            r#"Put the tag "Sold by 铁匠" on "Thing""#,
        ]
    );
    let done = after(&before, plan);
    assert_eq!((wares(&done, 0), warnings(&done)), (vec!["thing".to_owned()], vec![]));

    let (ruleset, seller) = (Ruleset::new(&done), Pick::Existing("seller_1"));
    assert_eq!(refusal(sell_at(ruleset, thing(&done), seller)), r#""铁匠" already sells this"#);
    let both = after(&done, sell_at(ruleset, ruleset.item("goods/other").unwrap(), seller));
    assert_eq!(wares(&both, 0), ["thing", "other"]);
    assert!(Ruleset::new(&both).at("items/tags").is_empty());
}

#[test]
fn what_cannot_be_sold_says_why() {
    let sell = |patch: &str, pick| {
        let before = document(&format!(r#"{{"base": "market", "I/category": "armor", {patch}}}"#));
        refusal(sell_at(Ruleset::new(&before), thing(&before), pick))
    };
    let shop = Pick::Existing("shop");
    assert!(sell(r#""I/binds": {"cursed": true}"#, shop).contains("cursed"));
    assert_eq!(sell(r#""items/market/unsold": [{"category": "armor"}]"#, shop), "The market never sells Armor");
    assert_eq!(sell(r#""version": 2"#, Pick::New(" shop ")), r#"There is already a seller called "shop""#);
    assert_eq!(sell(r#""version": 2"#, Pick::New(" ")), "Give the new seller a name");
    assert!(sell(r#""version": 2"#, Pick::New("A [b]")).contains("square brackets"));
}

#[test]
fn a_fake_reaches_a_dishonest_sellers_shelf() {
    let before = document(
        r#"{"I/slots": {"body": 1}, "I/binds": {}, "items/binding": {"label": "Bound", "max": {"const": 1}}}"#,
    );
    let done = after(&before, make_fake(Ruleset::new(&before), thing(&before), Pick::New("Fence")));
    let world = World::plain(Ruleset::new(&done));
    let market = Market::of(&world).unwrap();
    let stock = market.stock_chances(&market.sellers[0]);
    let offered: Vec<_> = stock.iter().map(|(it, chance)| (it.good.item.id(), it.shown().item.id(), *chance)).collect();
    assert_eq!((offered, warnings(&done)), (vec![("fake-thing", "thing", 1.0)], vec![]));

    let ruleset = Ruleset::new(&done);
    let twice = after(&done, make_fake(ruleset, thing(&done), Pick::Existing("fence")));
    assert_eq!(Ruleset::new(&twice).at("items/lootTables").by_id("fence_stock").get("entries").len(), 2);
    assert!(
        refusal(make_fake(ruleset, ruleset.item("goods/fake-thing").unwrap(), Pick::Existing("fence")))
            .contains("itself")
    );
}

#[test]
fn an_item_joins_a_table_once() {
    let before = document("{}");
    let plan = drop_from(Ruleset::new(&before), thing(&before), Pick::Existing("pockets"));
    assert_eq!(
        plan.as_ref().unwrap().steps,
        [r#"Add a line for "Thing" to "Pockets", which 50% of its picks will draw"#]
    );
    let done = after(&before, plan);
    assert!(refusal(drop_from(Ruleset::new(&done), thing(&done), Pick::Existing("pockets"))).contains("already"));
}

#[test]
fn a_new_creature_brings_its_catalog_and_tier() {
    for base in ["sum", "pool"] {
        let before = document(&format!(r#"{{"base": "{base}", "catalogs/1": null, "combat/threat": null}}"#));
        let done = after(&before, dropped_by(Ruleset::new(&before), "pockets", &[], Some("Cave rat")));
        let found: Vec<_> = creatures(Ruleset::new(&done)).map(|(id, it)| (id, it.at("creature/loot").str())).collect();
        assert_eq!((found, warnings(&done)), (vec![("creatures/cave-rat".to_owned(), Some("pockets"))], vec![]));
    }
}

#[test]
fn a_creature_left_out_no_longer_drops_the_table() {
    let before = document("{}");
    let done = after(&before, dropped_by(Ruleset::new(&before), "pockets", &[], None));
    assert!(!Ruleset::new(&done).at("catalogs").nth(1).get("entries").nth(0).get("creature").has("loot"));
    let back = after(&done, dropped_by(Ruleset::new(&done), "pockets", &["foes/footpad".to_owned()], None));
    assert!(dropped_by(Ruleset::new(&back), "pockets", &["foes/footpad".to_owned()], None).unwrap().changes.is_empty());
}

/// Every action on a spread of the items, and on every stat and table, of one ruleset.
fn wire_everything(before: &Document) {
    let ruleset = Ruleset::new(before);
    let ids = |path| ruleset.at(path).items().map(id_of);
    let mut plans = Vec::new();
    for item in ruleset.items().step_by(ruleset.items().count() / 3 + 1) {
        let seller = ids("items/market/sellers").next().map_or(Pick::New("Pedlar"), Pick::Existing);
        plans.extend([sell_at(ruleset, item, Pick::New("Pedlar")), make_fake(ruleset, item, seller)]);
        plans.push(drop_from(ruleset, item, Pick::New("Finds")));
    }
    let stat = ruleset.at("items/stats").items().find(|stat| stat.get("type").str() == Some("number")).map(id_of);
    plans.extend(totals(ruleset).iter().map(|(total, _)| count_toward(ruleset, stat.unwrap(), total, Held::All)));
    plans.extend(ids("items/lootTables").take(1).map(|table| dropped_by(ruleset, table, &[], Some("Stray"))));
    plans.retain(Result::is_ok);
    assert!(plans.len() > 6);
    plans.into_iter().for_each(|plan| drop(after(before, plan)));
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn no_plan_adds_an_error_to_a_real_ruleset() {
    real_rulesets().iter().for_each(wire_everything);
}

#[test]
fn no_plan_adds_an_error_to_an_example() {
    EXAMPLES.iter().for_each(|example| wire_everything(&example.document()));
}
