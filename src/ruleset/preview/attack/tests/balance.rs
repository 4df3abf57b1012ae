use super::*;

fn weapon(dice: &str, damage_type: &str, bits: i64) -> Value {
    let attack = json!({ "damage": { "dice": dice, "type": damage_type } });
    json!({ "slots": { "hand": 1 }, "cost": { "amount": bits, "unit": "bit" }, "attack": attack })
}

fn armory() -> Duel {
    let mut duel = d20();
    duel.items = json!({
        "blade": weapon("1d8", "cut", 10), "dirk": weapon("1d4", "cut", 20), "torch": weapon("1d4", "fire", 30),
        "twin": weapon("1d8", "cut", 40), "brand": weapon("1d6", "cut", 500), "sham": weapon("9d6", "cut", 1), "rope": {},
    });
    duel.items["brand"]["toggle"] = json!({ "label": "Flames" });
    duel.items["brand"]["attack"]["plus"] = json!([{ "dice": "2d6", "type": "fire", "when": "toggled" }]);
    duel.items["dirk"]["attack"]["modes"] =
        json!([{ "id": "blast", "label": "Blast", "charges": 1, "plus": [{ "flat": 50 }] }]);
    duel.items["sham"]["passesFor"] = json!("kit/blade");
    duel.creatures["ghost"] =
        json!({ "defense": 13, "health": { "dice": "2d6" }, "immune": ["cut"], "filters": { "tier": 2 } });
    duel.creatures["giant"] = json!({ "defense": 13, "health": 80, "regenerates": {} });
    duel
}

fn names(balance: &Balance) -> Vec<String> {
    balance.lines.iter().map(|line| format!("{} {}", line.label, line.manner).trim().to_owned()).collect()
}

#[test]
fn each_way_of_each_weapon_has_a_line_that_agrees_with_its_report() {
    let balance = armory().balance();
    assert_eq!(names(&balance), ["Blade", "Dirk", "Dirk Blast", "Torch", "Twin", "Brand", "Brand Flames on", "Sham"]);
    assert_eq!(balance.targets[2].left_out, ["the creature's regeneration"]);
    assert_eq!(balance.lines[2].left_out, ["running out of charges"]);
    assert_eq!(balance.lines[0].figures[1].misleading_forecast, Some(4.5));
    let compare = |arena: &Arena<'_, '_>| {
        for line in &balance.lines {
            let AttackId::Weapon(reference, way) = &line.id else { panic!("{:?} is no weapon", line.id) };
            for (foe, figures) in arena.foes().iter().zip(&line.figures) {
                let report = arena.weapon_report(arena.world.ruleset.item(reference).unwrap(), *way, foe)?;
                let own = (report.odds.hit, report.damage_per_turn(), report.turns.map(|turns| turns.mean));
                assert_eq!((figures.hit, figures.damage_per_turn, figures.turns), own);
            }
        }
        Ok(())
    };
    armory().in_arena(compare).unwrap();
}

#[test]
fn only_a_cheaper_true_weapon_that_is_never_worse_beats_another() {
    let beaten = |duel: &Duel| {
        let said = |rating: &Rating<'_>| Some(format!("{} by {}", rating.line.label, rating.beaten_by?.label));
        duel.balance().ratings().iter().filter_map(said).collect::<Vec<_>>()
    };
    assert_eq!(beaten(&armory()), ["Dirk by Blade"]);
    // With the ghost gone, nothing is left that only fire hurts.
    let hide = json!({ "id": "mortal", "catalogs": [{ "id": "foes", "hide": { "filter": "tier", "above": 1 } }] });
    let mortal = Duel { layers: vec!["mortal"], ..armory().rule("layers/-", hide) };
    assert_eq!(beaten(&mortal), ["Dirk by Blade", "Torch by Blade"]);
    let balance = mortal.balance();
    assert_exact([balance.ratings()[0].mean, balance.ratings()[4].mean], [0.45 * 4.5, 0.45 * 10.5]);
}

#[test]
fn practice_targets_stand_in_for_missing_creatures() {
    let balance = Duel { creatures: json!({}), ..armory() }.balance();
    let labels: Vec<_> = balance.targets.iter().map(|target| target.label.as_str()).collect();
    assert_eq!(labels, ["Defense 6", "Defense 8", "Defense 10", "Defense 12", "Defense 14"]);
    assert!(balance.is_practice() && !armory().balance().is_practice());
}

#[test]
fn creatures_attack_with_each_action_that_deals_damage() {
    let actions = json!([
        { "id": "howl" }, { "name": "Bite", "toHit": 0, "damage": { "flat": 2 } }, { "name": "Frenzy", "sequence": [] },
    ]);
    let duel = armory().foe(json!({ "actions": actions }));
    let narrowing = Narrowing { creatures: "O".to_owned(), ..Narrowing::default() };
    let balance = duel.in_arena(|arena| Ok(Balance::of_creatures(arena, &narrowing))).unwrap();
    assert_eq!(names(&balance), ["foe Bite"]);
    assert_eq!(balance.lines[0].left_out, ["its sequence of attacks (Frenzy)"]);
    assert_exact([balance.lines[0].figures[0].turns.unwrap()], [2.0 / 0.75]);
    assert_eq!(balance.passed_over, [("ghost".to_owned(), NoOdds::NoDamagingAction)]);
}
