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

/// Runs `show attack` and these words on a ruleset with one weapon, which a layer hides, and one creature.
fn attack(words: &str, change: impl FnOnce(&mut serde_json::Value)) -> Output {
    let mut ruleset = ruleset();
    ruleset["resolution"]["proficiencyTiers"] = json!([{"id": "none"}, {"id": "trained", "flat": 1}]);
    ruleset["sheet"]["abilities"] = json!([{"id": "might", "min": -1, "max": 3, "default": 0}]);
    ruleset["sheet"]["skills"] = json!([{"id": "brawl", "ability": "might"}]);
    ruleset["combat"] = json!({"kind": "attack-vs-defense", "attackRoll": {
        "dice": {"count": 1, "sides": 4}, "naturals": {"max": "critical"}, "critical": "max-dice"
    }});
    let torch = json!({"id": "torch", "label": "火把", "filters": {"age": 2}, "item": {"toggle": {"label": "Flame"}, "attack": {
        "toHit": {"skill": "brawl"}, "damage": {"dice": "1d2"}, "plus": [{"flat": 10, "when": "toggled"}], "onHit": [{}]
    }}});
    ruleset["catalogs"][0]["entries"][1] = torch;
    let foes = json!({"id": "foes", "holds": "creatures", "entries": [{"id": "rat", "creature": {"defense": 4, "health": 1}}]});
    ruleset["catalogs"].as_array_mut().unwrap().push(foes);
    ruleset["layers"] = json!([{"id": "old", "catalogs": [{"id": "kit", "hide": {"filter": "age", "above": 1}}]}]);
    change(&mut ruleset);
    let words: Vec<&str> = words.split(' ').collect();
    Sandbox::with(&ruleset).run(&[&["show", "attack", "rules.json"], &words[..]].concat())
}

#[test]
fn attack_odds_come_as_json_or_a_table() {
    let outcome = |amount: i64, chance: f64| json!({"amount": amount, "chance": chance});
    let plain = attack("kit/torch --against foes/rat --json", |_| {}).ends(0);
    let damage = [outcome(0, 0.75), outcome(3, 0.125), outcome(4, 0.125)];
    assert_eq!(plain.json(), json!({"hit": 0.25, "critical": 0.25, "meanOnHit": 3.5, "mean": 0.875, "damage": damage}));
    assert_eq!(plain.stderr, "warning: The numbers leave out the conditions that a hit puts on.\n");

    let flags = "kit/torch --against foes/rat --ability might=２ --training brawl=trained --toggled --layer old";
    let able = attack(&format!("{flags} --json"), |_| {}).ends(0);
    assert_eq!([&able.json()["hit"], &able.json()["mean"], &able.json()["damage"][0]["amount"]], [1.0, 12.0, 11.0]);
    assert!(able.stderr.contains("a layer hides kit/torch"), "{}", able.stderr);
    let text = attack(flags, |_| {}).ends(0).stdout;
    for wanted in ["火把 (Flame on) against rat\n", "100% (25% critical)\n", "   37.5%  11\n", "about 12 damage"] {
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn an_attack_that_cannot_be_worked_out_says_why() {
    for (words, status, why) in [
        ("kit/rope --against foes/rat", 1, "it has no attack"),
        ("kit/torch --against foes/rats", 1, "Did you mean \"foes/rat\"?"),
        ("kit/torch --against foes/rat --ability wits=1", 1, "there is no ability \"wits\""),
        ("kit/torch --against foes/rat --ability might=4", 1, "runs from -1 to 3"),
        ("kit/torch --against foes/rat --ability might=1.5", 2, "not a whole number"),
        ("kit/torch --against foes/rat --training brawl", 2, "an id, then ="),
        ("kit/torch --against foes/rat --training brawl=best", 1, "there is no training rank"),
    ] {
        let stderr = attack(words, |_| {}).ends(status).stderr;
        assert!(stderr.contains(why), "{stderr}");
    }
    let words = "kit/torch --against foes/rat --json";
    assert!(attack(words, |ruleset| ruleset["combat"]["kind"] = json!("symbol-pool")).ends(1).stdout.is_empty());
    let styled = attack(words, |ruleset| ruleset["combat"]["initiative"] = json!({"resource": {}})).ends(0);
    assert_eq!(styled.json(), json!({"hit": 0.25, "critical": 0.25, "meanOnHit": null, "mean": null, "damage": []}));
}
