use egui::{Key, Role};
use egui_kittest::kittest::NodeT;
use serde_json::json;

use crate::{
    document::Document,
    ruleset::fixture::ruleset_with,
    ui::{editor::command::Command, tests::Driver},
};

/// A d20 with no naturals. The foes have a defense of 11, so every weapon hits half the time.
fn armory(more_foes: usize) -> Document {
    let weapon = |dice: &str, damage_type: &str, bits: i64| {
        let attack = json!({ "budget": "action", "damage": { "dice": dice, "type": damage_type } });
        json!({ "slots": { "hand": 1 }, "cost": { "amount": bits, "unit": "bit" }, "attack": attack })
    };
    let mut items = json!({ "dirk": weapon("1d3", "cut", 50), "sword": weapon("1d7", "cut", 10), "torch": weapon("1d5", "fire", 2) });
    items["torch"]["attack"]["onHit"] = json!([{ "condition": "burning", "atLeast": 0 }]);
    let foe = |label: &str, immune: &[&str], bite: i64| {
        let bite = json!({ "id": "bite", "name": "Bite", "budget": "action", "toHit": 0, "damage": { "flat": bite } });
        json!({ "id": label.to_lowercase(), "label": label, "creature": { "defense": 11, "health": 1, "immune": immune, "actions": [bite] } })
    };
    let mut foes = vec![foe("Wolf", &[], 2), foe("Imp", &["fire"], 4), foe("Ooze", &["cut"], 1)];
    foes.extend((0..more_foes).map(|number| foe(&format!("Rat{number}"), &[], 1)));
    let changes = json!({
        "combat/kind": "attack-vs-defense", "combat/health": { "pool": "mana" },
        "combat/attackRoll": { "dice": { "count": 1, "sides": 20 } },
        "catalogs/-": { "id": "foes", "holds": "creatures", "entries": foes },
    });
    ruleset_with(&items, &changes)
}

fn on_balance(more_foes: usize) -> Driver {
    let mut window = Driver::open(armory(more_foes));
    window.run(Command::Problems).tab("Balance");
    window
}

fn cell(window: &Driver, name: &str) -> String {
    window.find(name, |role| role == Role::GridCell).value().unwrap()
}

/// The names of the rows, from the top.
fn rows(window: &Driver) -> Vec<String> {
    let cells =
        window.harness.root().children_recursive().filter(|node| node.accesskit_node().role() == Role::GridCell);
    let mut names: Vec<_> =
        cells.filter_map(|node| Some((node.rect().top(), node.accesskit_node().label()?))).collect();
    names.sort_by(|a, b| a.0.total_cmp(&b.0));
    names.into_iter().map(|(_, name)| name).filter(|name| !name.contains(',')).collect()
}

#[test]
fn the_table_shows_each_measure_and_sorts_by_any_column() {
    let mut window = on_balance(0);
    assert_eq!(rows(&window), ["Sword", "Torch", "Dirk"]);
    assert_eq!(
        [cell(&window, "Sword, Wolf"), cell(&window, "Sword, Ooze"), cell(&window, "Torch, Average")],
        ["2.00", "0", "1.00"]
    );
    assert_eq!(cell(&window, "Torch"), "the conditions that a hit puts on");
    assert_eq!(rows(window.click("Sort by Imp")), ["Sword", "Dirk", "Torch"]);
    assert_eq!(rows(window.click("Sort by Imp")), ["Torch", "Dirk", "Sword"]);
    assert_eq!(rows(window.click("Sort by Cost")), ["Torch", "Sword", "Dirk"]);
    assert_eq!(rows(window.click("Sort by Weapon")), ["Dirk", "Sword", "Torch"]);
    assert_eq!(cell(window.click("To hit"), "Dirk, Ooze"), "50%");
    window.click("Turns to win");
    assert_eq!([cell(&window, "Dirk, Ooze"), cell(&window, "Dirk, Median")], ["never", "2.00"]);
}

#[test]
fn the_picked_pair_is_shown_in_full_and_follows_the_arrow_keys() {
    let mut window = on_balance(0);
    assert!(window.sees("Sword against Wolf"));
    assert!(window.click("Torch, Imp").sees("says “50% to hit, about 3 damage”. A hit really deals 0."));
    assert!(window.sees("The numbers leave out the conditions that a hit puts on."));
    assert!(window.key(Key::ArrowRight).key(Key::ArrowDown).sees("Dirk against Ooze"));
    assert!(window.key(Key::Enter).sees("50% to hit, 0 a turn"));
}

#[test]
fn many_creatures_are_searched_and_turned_into_rows() {
    let mut window = on_balance(300);
    assert!(!window.sees("Rat299"));
    assert_eq!(cell(window.fill("Find creatures", "rat299"), "Sword, Rat299"), "2.00");
    window.fill("Find creatures", "").click("Swap rows and columns").click("Sort by Torch").click("Sort by Torch");
    assert_eq!(rows(&window)[0], "Imp");
    assert!(window.fill("Find weapons", "no such").sees("Nothing matches"));
}

#[test]
fn creatures_are_set_against_the_test_character() {
    let mut window = on_balance(0);
    assert_eq!(rows(window.click("Creatures attack")), ["Imp (Bite)", "Wolf (Bite)", "Ooze (Bite)"]);
    assert_eq!([cell(&window, "Imp (Bite), To hit"), cell(&window, "Imp (Bite), Damage a turn")], ["75%", "3.00"]);
    assert!(window.sees("Imp (Bite) against Player"));
}

#[test]
fn the_attack_card_follows_edits_and_leads_to_its_cell() {
    let mut window = Driver::open(armory(0));
    assert!(window.run(Command::Problems).tab("Items").select("Dirk").sees("50% to hit, 1 a turn"));
    assert!(window.fill("Damage dice", "1d9").sees("50% to hit, 2.5 a turn"));
    let text = window.text();
    assert!(window.pick("Odds against", "Ooze").sees("50% to hit, 0 a turn"));
    assert!(window.click("Compare in Balance").sees("Dirk against Ooze"));
    assert_eq!(window.text(), text);
}

#[test]
fn the_overview_names_a_weapon_that_a_cheaper_one_beats() {
    let mut window = Driver::open(armory(0));
    assert!(window.tab("Overview").sees("1 weapon that a cheaper one beats"));
    assert!(window.sees("Dirk, 50 bits, Sword, 10 bits") && window.sees("averaged over 3 creatures"));
}
