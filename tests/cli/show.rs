use serde_json::json;

use crate::harness::{Output, Sandbox, ruleset};

/// Runs `show` and these words on a ruleset with a small economy, and an error that no preview minds.
fn show(words: &str) -> Output {
    let mut ruleset = ruleset();
    ruleset["version"] = json!("wrong");
    ruleset["catalogs"][0]["entries"][0]["item"]["cost"] = json!({"amount": 3, "unit": "mark"});
    ruleset["items"]["currencies"] = json!([{"id": "coin", "label": "Coin", "units": [
        {"id": "bit", "label": "bits", "value": 1}, {"id": "mark", "label": "marks", "value": 10}
    ]}]);
    ruleset["items"]["lootTables"] = json!([{"id": "shed", "label": "Shed", "entries": [
        {"filter": {"category": "tool"}}, {"coins": "mark", "count": "1d4"}
    ]}]);
    ruleset["items"]["market"] = json!({
        "prices": [{"id": "fair", "label": "fair", "times": 1, "default": true}, {"id": "dear", "label": "dear", "times": 1.5}],
        "places": [{"id": "town", "label": "town"}],
        "sold": [{"filter": {"category": "tool"}, "limited": "1d999"}]
    });
    ruleset["layers"] = json!([
        {"id": "lean", "label": "Lean", "currencies": {"removeUnits": ["mark"]}},
        {"id": "barter", "label": "Barter", "conflicts": ["lean"], "currencies": {"removeFamilies": ["coin"]}}
    ]);
    let mut args: Vec<&str> = words.split(' ').collect();
    args.insert(1, "rules.json");
    Sandbox::with(&ruleset).run(&[&["show"], &args[..]].concat())
}

#[test]
fn loot_odds_come_as_json_or_a_table() {
    let tool = |id: &str| json!({"drop": id, "chance": 0.25, "mean": 0.25});
    assert_eq!(
        show("loot shed --json --layer lean").ends(0).json(),
        json!({"nothing": 0.5, "drops": [tool("kit/rope"), tool("kit/lamp")]})
    );
    let text = show("loot shed").ends(0).stdout;
    assert!(text.contains("Drop\n     50%      1.25  marks (mark)\n"), "{text}");
    assert!(text.contains("Chance of nothing: 0%\nMean worth: 2 marks\nMean income: "), "{text}");
}

#[test]
fn a_market_day_follows_its_seed() {
    let day = |seed: u8| show(&format!("market --place town --seed {seed}")).ends(0).stdout;
    assert!(day(1).starts_with("MARKET: Here, a town.") && day(1).contains("\n- Sold here: Rope 3 marks ("));
    assert_eq!(day(1), show("market --place town").stdout);
    assert_ne!(day(1), day(2));
}

#[test]
fn a_price_takes_a_level_a_count_and_layers() {
    assert_eq!(show("price kit/rope").ends(0).stdout, "3 marks\n");
    assert_eq!(show("price kit/rope --level dear --count 3").ends(0).stdout, "13 marks and 5 bits\n");
    let both = show("price kit/rope --layer barter --layer lean").ends(0);
    assert_eq!(both.stdout, "30 bits\n");
    assert_eq!(both.stderr, "warning: Barter stays off, since it conflicts with Lean\n");
}

#[test]
fn paying_gives_coins_and_change_or_a_reason() {
    assert_eq!(
        show("pay 3 bit --purse mark=2 --json").ends(0).json(),
        json!({"paid": {"mark": 1}, "change": {"bit": 7}})
    );
    assert_eq!(
        show("pay 3 Bits --purse mark=1,bit=1").ends(0).stdout,
        "Paid with marks ×1 and bits ×1; bits ×8 back.\n"
    );
    for (words, reason) in [
        ("3 bit --purse ", "cannot-afford"),
        ("3 bit --purse", "cannot-afford"),
        ("3 bit --purse mark=1 --layer lean", "cannot-afford"),
        ("1 mark --purse bit=10 --layer lean", "unknown-coin"),
        ("1 bit --purse groat=1", "unknown-coin"),
        ("1 bit --purse bit=1 --layer barter", "no-currencies"),
    ] {
        assert_eq!(show(&format!("pay {words} --json")).ends(1).json(), json!({"refused": reason}), "{words}");
    }
    assert!(show("pay 1 bit --purse bit=-1 --json").ends(2).stderr.contains("\"bit=-1\" in --purse"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (words, cause) in [
        ("loot shad", "no loot table \"shad\". Did you mean \"shed\"?"),
        ("loot shed --layer war", "no layer \"war\". Choose from lean or barter"),
        ("market --place city", "no place \"city\""),
        ("price kit/roap", "Did you mean \"kit/rope\"?"),
        ("price kit/rope --level free", "no price level \"free\""),
        ("price kit/lamp", "It has no cost"),
        ("price kit/rope --layer barter", "The layer Barter removes the coins"),
    ] {
        let output = show(words).ends(1);
        assert!(output.stdout.is_empty() && output.stderr.contains(cause), "{words}: {}", output.stderr);
    }
}

#[test]
fn an_item_is_shown_to_either_reader_under_layers() {
    assert_eq!(show("item kit/rope --as gm").ends(0).stdout, "Rope [Tool; costs 3 marks]\n");
    assert_eq!(show("item kit/rope --as card").ends(0).stdout, "Rope\nTool\n");
    assert_eq!(show("item kit/rope --as picker --layer lean").ends(0).stdout, "Rope\nTool\nPrice in bits: 30\n");
    assert!(show("item kit/rop").ends(1).stderr.contains("Did you mean \"kit/rope\"?"));
}
