//! What cells do to an item, bulk edits, sorting and filtering.

use serde_json::json;

use super::*;
use crate::{ruleset::preview::economy::World, spreadsheet::bulk::Rounding};

#[test]
fn one_cell_changes_only_its_own_characters() {
    let mut bench = Bench::tidewrack();
    let before = bench.0.document().main().source();
    bench.import("Name,Cost,Weight\nSignal pistol,77 gulls,2.0\n");
    let expected = before.replace(r#""amount": 9, "unit": "gull""#, r#""amount": 77, "unit": "gull""#);
    assert_eq!(bench.0.document().main().source(), expected);
}

#[test]
fn objects_come_and_go_with_their_cells() {
    let mut bench = Bench::tidewrack();
    let before = bench.value("storm-lantern", "item");
    bench.import("Id,attack.budget,attack.damage.dice,Cursed,Must be bound\nstorm-lantern,action,1d4,no,no\n");
    assert_eq!(bench.value("storm-lantern", "item/attack"), json!({ "budget": "action", "damage": { "dice": "1d4" } }));
    assert_eq!(bench.value("storm-lantern", "item/binds"), Value::Null);
    bench.import("Id,attack.damage.dice,attack.budget,Cursed\nstorm-lantern,,,yes\n");
    bench.import("Id,Cursed\nstorm-lantern,\n");
    assert_eq!(bench.value("storm-lantern", "item/binds"), json!({}));
    bench.import("Id,Must be bound\nstorm-lantern,no\n");
    assert_eq!(bench.value("storm-lantern", "item"), before);
}

#[test]
fn an_empty_cell_removes_a_value_unless_it_is_skipped() {
    let mut bench = Bench::tidewrack();
    let options = ImportOptions { skip_empty: true, ..ImportOptions::default() };
    assert_eq!(bench.plan_with(b"Name,Weight\nHemp line,\n", &options).unchanged, 1);
    bench.import("Name,Weight\nHemp line,\n");
    assert_eq!(bench.value("hemp-line", "item/stats"), Value::Null);
}

#[test]
fn a_plan_knows_the_errors_that_it_would_bring() {
    let bench = Bench::tidewrack();
    let errors = |sheet| bench.plan(sheet).new_errors(bench.0.document()).unwrap();
    assert_eq!(errors("Name,Stack\nCutlass,2\n"), [""; 0]);
    assert!(errors("Name,attack.budget\nCutlass,\n")[0].starts_with("Cutlass: "));
}

#[test]
fn tags_are_added_once_and_the_list_goes_with_the_last() {
    let mut bench = Bench::tidewrack();
    let both = |bench: &Bench, edit: fn(&[Item<'_>], &str) -> Vec<Change>| {
        edit(&[bench.item("cutlass"), bench.item("gutting-knife"), bench.item("fowling-bow")], "light")
    };
    let tags =
        |bench: &Bench| json!(["cutlass", "gutting-knife", "fowling-bow"].map(|id| bench.value(id, "item/tags")));
    bench.apply(&both(&bench, bulk::add_tag));
    assert_eq!(tags(&bench), json!([["light"], ["light"], ["two_handed", "light"]]));
    bench.apply(&both(&bench, bulk::remove_tag));
    assert_eq!(tags(&bench), json!([null, null, ["two_handed"]]));
}

#[test]
fn scaled_prices_change_coin_only_when_they_must() {
    let bench = Bench::tidewrack();
    let money = World::plain(bench.ruleset()).money;
    let scaled = |count, coin, times, rounding| {
        bulk::scaled(&money, money.coin(coin).unwrap().times(count), times, rounding).to_string()
    };
    assert_eq!(scaled(5, "gull", 2.0, Rounding::SmallestCoin), "10 gulls");
    assert_eq!(scaled(1, "anchor", 1.5, Rounding::SmallestCoin), "15 gulls");
    assert_eq!(scaled(3, "gull", 1.1, Rounding::SmallestCoin), "40 sprats");
    assert_eq!(scaled(3, "gull", 1.1, Rounding::OwnCoin), "3 gulls");
    assert_eq!(scaled(1, "sprat", 0.1, Rounding::SmallestCoin), "1 sprat");
    assert_eq!(scaled(0, "gull", 3.0, Rounding::OwnCoin), "0 gulls");
    assert_eq!(scaled(9, "gull", 1e300, Rounding::SmallestCoin), "1000000000 gulls");
}

#[test]
fn columns_sort_and_filter_by_what_their_cells_mean() {
    let bench = Bench::tidewrack();
    let columns = bench.columns();
    let column = |key| &columns[columns.position(key).unwrap()];
    let ids = ["cutlass", "hemp-line", "corposant-sabre", "cork-jack"];
    let sorted = |key, descending| {
        let mut ids = ids;
        let key = |id| SortKey::of(column(key), bench.item(id));
        ids.sort_by(|a, b| key(a).compare(&key(b), descending));
        ids
    };
    assert_eq!(sorted("cost", false), ["hemp-line", "cutlass", "cork-jack", "corposant-sabre"]);
    assert_eq!(sorted("rarity", true), ["corposant-sabre", "cork-jack", "cutlass", "hemp-line"]);
    assert_eq!([sorted("stats.armor", false)[0], sorted("stats.armor", true)[0]], ["cork-jack"; 2]);
    let passing = |key, text| {
        let filter = Filter::parse(column(key), text);
        ids.into_iter().filter(|id| filter.passes(column(key), bench.item(id))).collect::<Vec<_>>()
    };
    assert_eq!(passing("cost", "> 4 gulls"), ["corposant-sabre", "cork-jack"]);
    assert_eq!(passing("rarity", ">= prized"), ["corposant-sabre", "cork-jack"]);
    assert_eq!(passing("stats.weight", "<3.5"), ["cutlass", "corposant-sabre"]);
    assert_eq!(passing("category", "!WEAP"), ["hemp-line", "cork-jack"]);
    assert_eq!(passing("slots", "="), ["hemp-line"]);
}
