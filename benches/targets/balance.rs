//! The Balance table: the weapons of 5e, or as many generated ones, against 300 generated creatures.

use std::path::Path;

use fastrand::Rng;
use rulesmith::bench::{Arena, Balance, Change, Narrowing, Ruleset, TestCharacter, Workspace, World};
use serde_json::{Value, json};

use super::{Plan, Sample, Samples, fifth_edition, median, row, timed};

const CREATURES: usize = 300;
/// A quarter of generated items are weapons, which makes as many as 5e has.
const GENERATED_ITEMS: usize = 4 * 52;

pub fn table(_: &Samples) {
    let (mut workspace, whose) = match Workspace::open(Path::new(fifth_edition::FOLDER)) {
        Ok(workspace) => (workspace, "weapons of 5e"),
        Err(_) => (Sample::new("weapons", Plan::of(GENERATED_ITEMS)).open(), "generated weapons"),
    };
    let ruleset = Ruleset::new(workspace.editor.document());
    let catalog = json!({ "id": "bestiary", "label": "Bestiary", "holds": "creatures", "entries": bestiary(ruleset) });
    let address = ruleset.address("catalogs");
    workspace.editor.apply("Add creatures", &[Change::Append(address, catalog)]).unwrap();

    let fill = || {
        let world = World::plain(Ruleset::new(workspace.editor.document()));
        Balance::of_weapons(&Arena::new(&world, TestCharacter::blank()).unwrap(), &Narrowing::default())
    };
    let (balance, own) = (fill(), median(5, || timed(fill)));
    assert!(balance.targets.len() == CREATURES && !balance.is_cut_short);
    let what = format!("The Balance table: {} {whose} against {CREATURES} creatures", balance.ratings().len());
    row(&what, format!("{own:.0} ms"), "1 s, off the UI thread", own < 1000.0);
}

/// From rats to dragons, with rolled health, and with the ruleset's own types of creature and of damage.
fn bestiary(ruleset: Ruleset<'_>) -> Vec<Value> {
    let damage_types: Vec<&str> = ruleset.at("combat/damageTypes").strs().collect();
    let types: Vec<&str> =
        ruleset.at("combat/creatureTypes/types").items().filter_map(|it| it.get("id").str()).collect();
    let mut random = Rng::with_seed(5);
    let creature = |number: usize| {
        let hit_dice = 1 + number * 30 / CREATURES;
        let [resist, immune, vulnerable] = [4, 2, 1].map(|most| {
            let count = random.usize(0..=most);
            random.choose_multiple(damage_types.iter(), count)
        });
        json!({ "id": format!("creature-{number}"), "label": format!("Creature {number}"), "creature": {
            "health": { "dice": format!("{hit_dice}d{}", 2 * random.usize(3..=10)), "flat": hit_dice * random.usize(0..6) },
            "defense": random.usize(8..=22), "type": random.choice(&types),
            "resist": resist, "immune": immune, "vulnerable": vulnerable,
        } })
    };
    (0..CREATURES).map(creature).collect()
}
