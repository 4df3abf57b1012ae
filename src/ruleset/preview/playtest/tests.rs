use serde::Deserialize;
use serde_json::{Value, json};

use super::*;
use crate::{
    odds::Roller,
    ruleset::{
        fixture::{real_rulesets, ruleset_with},
        model::ItemData,
        preview::{economy::World, sheet::Sheet},
    },
};

/// Runs a test on the fixture with these items and changes, for a character given as stored.
fn with_bearer<T>(
    items: &Value,
    changes: &Value,
    character: &Value,
    test: impl for<'a> FnOnce(&EquippedCharacter<'_, 'a>) -> T,
) -> T {
    let (document, layers) =
        (ruleset_with(items, changes), Vec::<String>::deserialize(&character["layers"]).unwrap_or_default());
    let character = TestCharacter::deserialize(character).unwrap();
    test(&EquippedCharacter::new(&World::new(Ruleset::new(&document), &layers), &character))
}

fn goods() -> Value {
    let needs = json!([{ "value": { "field": "level" }, "atLeast": 5 }]);
    json!({
        "mail": {
            "slots": { "body": 1 }, "stats": { "weight": 10, "armor": 2 }, "cost": { "amount": 3, "unit": "mark" },
            "requires": [{ "value": { "abilityScore": "might" }, "atLeast": 13, "otherwise": { "modifiers": [{ "to": "speed", "flat": -5 }] } }],
        },
        "axe": { "slots": { "hand": 1 }, "stats": { "weight": 2 }, "cost": { "amount": 5, "unit": "bit" } },
        "pike": { "slots": { "hand": 2 }, "stats": { "weight": 6 }, "filters": { "tier": 2 } },
        "ring": { "binds": { "needsWorn": [{ "anyOf": ["kit/mail"] }] }, "worn": { "abilities": { "wits": { "add": 2 } } } },
        "crown": { "binds": { "needs": needs }, "userNeeds": needs },
    })
}

fn full_bag() -> Value {
    json!({ "name": "Ada", "bag": [
        { "thing": { "item": "kit/mail" }, "equipped": 1 },
        { "thing": { "coin": "bit" }, "count": 12 },
        { "thing": { "item": "kit/ring" }, "bound": 1 },
        { "thing": { "coin": "mark" } },
        { "thing": { "plain": "Letter" }, "count": 2 },
        { "thing": { "item": "kit/gone" } },
    ] })
}

#[test]
fn the_inventory_block_and_the_chips() {
    with_bearer(&goods(), &json!({}), &full_bag(), |bearer| {
        assert_eq!(
            bearer.block().unwrap(),
            "PLAYER INVENTORY (load 10.26 of 10, most 15, encumbered; Attuned 1 of 1; Hands 0 of 2, Body 1 of 1; Coin worth 22 bits): \
             Mail (1 worn) [Gear; Weight 10, Armor 2; costs 3 marks; needs Might 13, otherwise -5 speed]; bits ×12 [Coin]; \
             Ring (1 attuned) [Gear; worn: +2 Wits]; marks [Coin]; Letter ×2\n\
             Party members not listed carry nothing, coins included."
        );
        let chips: Vec<_> = bearer.chips().into_iter().map(|(text, _)| text).collect();
        let load = "Load 10.26/10 lb, at most 15 lb · Encumbered";
        assert_eq!(chips, [load, "Attuned 1/1", "Hands 0/2", "Body 1/1", "Coin: marks x1, bits x12 (worth 22 bits)"]);
    });
}

#[test]
fn the_block_is_headed_by_the_place_in_the_party() {
    let bare = json!({ "items/carry": null, "items/binding": null, "items/slots": null });
    let block = |company: &str, layers: &[&str], bag: &[&str]| {
        let bag: Value = bag.iter().map(|name| json!({ "thing": { "plain": name } })).collect();
        with_bearer(
            &json!({}),
            &bare,
            &json!({ "name": "Ada", "company": company, "layers": layers, "bag": bag }),
            |bearer| bearer.block(),
        )
    };
    assert_eq!(block("alone", &["barter"], &[]), None);
    assert_eq!(
        block("director", &["barter"], &["Map"]).unwrap(),
        "PARTY PACK - the party's one shared pack, everything the party carries: Map"
    );
    assert_eq!(
        block("leader", &[], &[]).unwrap(),
        "Ada's PACK (no coins) - the only bag in the party, everything the party carries: nothing"
    );
    assert_eq!(block("companion", &["barter"], &["Map"]).unwrap(), "PARTY INVENTORY:\n- Ada: Map");
    assert_eq!(
        block("companion", &[], &["Map"]).unwrap(),
        "PARTY INVENTORY:\n- Player (no coins): nothing\n- Ada (no coins): Map\nParty members not listed carry nothing, coins included."
    );
}

#[test]
fn what_the_bag_changes_and_asks_for() {
    let mut character = full_bag();
    character["bag"][5] = json!({ "thing": { "item": "kit/crown" }, "bound": 1 });
    with_bearer(&goods(), &json!({}), &character, |bearer| {
        let shifts: Vec<_> = bearer.shifts().iter().map(|s| format!("{} {} {}", s.label, s.without, s.with)).collect();
        assert_eq!(shifts, ["Wits 10 12", "Guard 6 9", "Lore 0 1"]);
        assert_eq!(bearer.effects(), ["Ring: +2 Wits"]);
        let expected = [
            "Mail needs Might at least 13 (has 10), so: -5 speed",
            "Crown counts as not worn: it needs Level at least 5 (has 1)",
            "Crown cannot be used: it needs Level at least 5 (has 1)",
        ];
        assert_eq!(bearer.shortfalls(), expected);
    });
}

#[test]
fn equipping_and_binding_are_refused_with_a_reason() {
    let reasons = |character: &Value| {
        with_bearer(&goods(), &json!({}), character, |bearer| {
            let item = |reference| bearer.world.ruleset.item(reference).unwrap();
            [bearer.why_not_equip(item("kit/mail")), bearer.why_not_bind(item("kit/ring"))]
                .map(Option::unwrap_or_default)
        })
    };
    assert_eq!(reasons(&json!({})), ["", "It needs Mail worn first"]);
    assert_eq!(reasons(&full_bag()), ["No room in Body", "Attuned is at its most, 1"]);
}

fn kits() -> Value {
    let options = json!([
        { "label": "Arms", "lines": [{ "oneOf": ["kit/axe", "kit/pike"], "count": 2, "equip": true }] },
        { "label": "Mail", "lines": [{ "item": "kit/mail", "count": 9 }], "offeredWhen": { "const": 0 } },
    ]);
    let lines = json!([
        { "item": "kit/axe" }, { "name": "Map" }, { "name": "MAP" }, { "coins": "mark", "countFrom": { "const": 2.9 }, "times": 5 },
        { "coins": "bit", "roll": "2d4", "times": 10 },
    ]);
    json!({ "items/startingGear": [
        { "id": "scout", "label": "Scout", "group": "job", "lines": lines, "choices": [{ "label": "Extra", "options": options }] },
        { "id": "guard", "label": "Guard", "group": "job", "fits": { "value": { "field": "level" }, "atLeast": 2 }, "lines": [{ "item": "kit/pike" }] },
    ] })
}

fn take(kit: usize, pick: &str, character: &Value) -> Result<Taken, String> {
    let picks = Picks { options: [(0, 0)].into(), items: [((Some(0), 0), pick.to_owned())].into(), again: false };
    with_bearer(&goods(), &kits(), character, |bearer| {
        Kit::new(bearer, bearer.world.ruleset.at("items/startingGear").nth(kit)).take(&picks, None)
    })
}

#[test]
fn the_dialog_lists_kits_and_lines() {
    let sections =
        |character: Value| with_bearer(&goods(), &kits(), &character, |bearer| format!("{:?}", kit_sections(bearer)));
    assert_eq!(sections(json!({})), r#"[("Gear", [1]), ("For any character", [0])]"#);
    assert_eq!(
        sections(json!({ "sheet": { "fields": { "level": 2 } } })),
        r#"[("Fits Player's sheet", [1]), ("For any character", [0])]"#
    );
    with_bearer(&goods(), &kits(), &json!({ "layers": ["poor"] }), |bearer| {
        let kit = Kit::new(bearer, bearer.world.ruleset.at("items/startingGear").nth(0));
        let pick = kit.node.get("choices").nth(0).get("options").nth(0).get("lines").nth(0);
        let lines: Vec<_> =
            kit.node.get("lines").items().chain([pick]).filter_map(|line| kit.line_text(line)).collect();
        assert_eq!(lines, ["Axe", "Map", "MAP", "100 bits", "2d4 x 10 bits, rolled when taken", "Pick one (2 of it)"]);
        assert_eq!(kit.pickable(pick).len(), 1);
        assert_eq!(kit.take(&Picks::default(), None), Err("Pick an option for Extra".to_owned()));
        let picks =
            Picks { options: [(0, 0)].into(), items: [((Some(0), 0), "kit/axe".to_owned())].into(), again: false };
        let rolled = kit.take(&picks, Some(&mut Roller::replaying(&[1, 3]))).unwrap();
        assert_eq!(rolled.entries, ["Axe x3", "Map x2", "bits x140"]);
    });
}

#[test]
fn a_kit_is_merged_weighed_and_put_on() {
    let taken = take(0, "kit/axe", &json!({})).unwrap();
    assert_eq!(taken.remarks, ["Weighs 6.2 lb; Player can carry 15 lb more."]);
    assert_eq!(taken.journal, "Starting gear: Scout\nPlayer took Axe x3, Map x2, marks x10.");
    assert_eq!([taken.equipped, taken.unequipped], [["Axe x2"], ["Axe"]]);
    let after = serde_json::to_value(taken.after.unwrap()).unwrap();
    assert_eq!(after["bag"][0]["equipped"], 2);
    assert_eq!(take(1, "", &after).unwrap().after, Err("A bag takes one kit of each group"));
}

#[test]
fn a_kit_is_refused_or_cut_down() {
    let holding_axe = json!({ "bag": [{ "thing": { "item": "kit/axe" }, "count": 2 }] });
    let heavy = take(0, "kit/pike", &holding_axe).unwrap();
    assert_eq!(heavy.remarks, ["Weighs 12.2 lb, more than the 11 lb Player can still carry."]);
    assert!(heavy.journal.ends_with("Pike x2. Player already had Axe.") && heavy.after == Err("It is too heavy"));
    let hidden = take(1, "", &json!({ "layers": ["poor"] })).unwrap();
    assert_eq!(hidden.remarks[..2], ["Nothing of this gear is in this game.", "Not in this game, so left out: Pike"]);
    assert!(take(0, "kit/mail", &json!({})).is_err());
}

#[test]
fn the_heaviest_choice_skips_options_not_offered() {
    let document = ruleset_with(&goods(), &kits());
    let ruleset = Ruleset::new(&document);
    let weight = |reference: &str| ruleset.item(reference).unwrap().weight(ruleset);
    let (most, options) =
        heaviest(&World::plain(ruleset), &Sheet::blank(ruleset), ruleset.at("items/startingGear").nth(0), weight);
    assert!((most - 15.8).abs() < 1e-9 && options[0].get("label").str() == Some("Arms"));
}

fn spot(tells: &Value, changes: &Value, character: &Value) -> Spotting {
    let jinx = json!({ "carried": { "modifiers": [{ "to": "checks", "dice": "1d2", "minus": true }, { "to": "checks", "flat": 9, "skills": ["lore"] }] } });
    let items = json!({ "gem": {}, "glass": { "passesFor": "kit/gem", "tags": ["bolt"], "tells": tells, "foolsReveal": ["sniff"] }, "jinx": jinx });
    with_bearer(&items, changes, character, |bearer| {
        let ruleset = bearer.world.ruleset;
        Spotting::new(bearer, ruleset.item("kit/glass").unwrap(), ruleset.at("items/market/sellers").nth(0))
    })
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64) {
    assert!((found.unwrap() - expected).abs() < 1e-12, "{found:?} is not {expected}");
}

#[test]
fn the_best_open_tell_is_rolled() {
    let lore = json!({ "skill": "lore" });
    let tells = json!([{ "check": lore, "dc": 1, "carries": { "anyOf": ["kit/gem"] } }, { "check": lore, "dc": 14 }, { "check": lore, "dc": 13 }]);
    let mut sage = json!({ "sheet": { "abilities": { "wits": 16 } } });
    let spotting = spot(&tells, &json!({ "items/namesItAt": 5 }), &sage);
    assert_eq!((spotting.inspected, spotting.warning, spotting.clues[0].closed.is_some()), (Some(2), Some(1.0), true));
    assert_near(spotting.clues[2].chance, 0.55);
    assert_near(Some(spotting.clues[2].naming_chance), 0.3);
    assert_eq!(spot(&tells, &json!({}), &json!({})).warning, Some(0.0));
    assert_near(spot(&tells, &json!({ "items/warnBy": "roll" }), &sage).warning, 1.0 - 0.5 * 0.45);
    sage["bag"] = json!([{ "thing": { "item": "kit/jinx" } }]);
    let jinxed = spot(&tells, &json!({}), &sage);
    assert_near(jinxed.clues[2].chance, 0.475);
    assert_eq!(jinxed.clues[2].passive, 13.0);
}

#[test]
fn a_manner_leans_and_never_names() {
    let manner =
        json!({ "check": { "ability": "wits" }, "dc": 11, "advantageIf": [{ "value": { "const": 1 }, "atLeast": 1 }] });
    let changes = json!({ "items/market": { "sellers": [{ "manner": manner }] }, "items/namesItAt": 1, "resolution/advantage": true });
    let clue = spot(&json!([]), &changes, &json!({})).clues.remove(0);
    assert_eq!((clue.passive, clue.naming_chance), (15.0, 0.0));
    assert_near(clue.chance, 0.75);
}

#[test]
fn a_pool_counts_successes() {
    let chance = |dice: u32, dc: u32, rule: &str, value: Value| {
        let mut resolution = json!({ "kind": "dice-pool", "target": { "default": 7 }, "pool": { "min": 1, "max": 3 } });
        resolution[rule] = value;
        let tells = json!([{ "check": { "value": { "const": dice } }, "dc": dc }]);
        spot(&tells, &json!({ "resolution": resolution }), &json!({})).clues[0].chance
    };
    assert_near(chance(9, 3, "die", json!({ "sides": 10 })), 0.064);
    assert_near(chance(0, 2, "explode", json!({ "from": 10 })), 0.04);
    assert_near(chance(1, 2, "double", json!({ "from": 9 })), 0.2);
    assert_near(chance(2, 1, "cancel", json!({ "upTo": 1 })), 0.16 + 2.0 * 0.4 * 0.5);
    assert_eq!(chance(2, 1, "kind", json!("symbol-pool")), None);
}

#[test]
fn ways_of_seeing_through_a_fake() {
    let ways = json!([{ "id": "sniff" }, { "id": "scry" }, { "id": "tap", "tags": ["bolt"] }, { "id": "bite", "items": ["kit/jinx"] }]);
    let named = "it is a fake: really Glass";
    let expected = [
        "sniff on Gem: it looks genuine",
        &format!("scry on Gem: {named}"),
        &format!("tap on Gem: {named}"),
        "bite on Gem: they cannot tell",
    ];
    assert_eq!(spot(&json!([]), &json!({ "items/revealsFakes": ways }), &json!({})).reveals, expected);
}

#[test]
fn caps_hold_an_invented_item() {
    let worn = json!({ "modifiers": [{ "to": "defense", "flat": 1 }, { "to": "speed", "flat": 9 }, { "to": "saves", "flat": 2, "mode": "advantage" }] });
    let items = json!({ "helm": { "stats": { "armor": 3 }, "cost": { "amount": 1, "unit": "bit" }, "worn": worn } });
    let caps = json!([{ "rarity": "plain", "stats": { "armor": 1 }, "bonus": 0 }, { "rarity": "fine", "stats": { "armor": 4 }, "bonus": 1 }]);
    let document = ruleset_with(&items, &json!({ "items/rarityCaps": caps }));
    let world = World::plain(Ruleset::new(&document));
    let told =
        "The most at each rarity: plain armor 1, worn or carried bonus 0; fine armor 4, worn or carried bonus 1.";
    assert_eq!(caps_told(world.ruleset).unwrap(), told);
    let copied = Invention::new(&world, "plain", world.ruleset.item("kit/helm"));
    assert_eq!(copied.allowed.to_string(), "Like Helm [Gear, Plain; Armor 1; worn: +9 speed, advantage on saves]");
    let greedy = Invention::new(&world, "fine", None);
    assert_eq!(
        greedy.allowed.to_string(),
        "Invented item [Gear, Fine; Armor 4; worn: +1 on attacks, -1 on checks, +1 Might]"
    );
    let notes = [
        "Armor is 4 instead of 9, the most at Fine.",
        "A bonus while worn is +1 instead of +3, the most at Fine.",
        "A bonus in dice cannot be held to Fine's most, so +1d4 while worn was left out.",
        "A bonus while worn is +1 instead of +3, the most at Fine.",
        "An ability set by an invented item cannot be held to Fine's most, so it was left out.",
    ];
    assert_eq!(greedy.notes, notes);
}

#[test]
fn uses_in_the_engines_own_fights() {
    let said = |item: Value, changes: Value| {
        let document = ruleset_with(&json!({ "thing": item }), &changes);
        let ruleset = Ruleset::new(&document);
        in_engine_fights(ruleset, ruleset.item("kit/thing").unwrap())
    };
    let without_combat = |item| said(item, json!({ "combat": null })).unwrap();
    let tonic = |flat: u32| json!({ "use": { "kind": "heal", "amount": { "flat": flat }, "consumes": true } });
    assert_eq!(said(tonic(7), json!({})), None);
    for (flat, share) in [(1, 5), (7, 22), (99, 100)] {
        assert_eq!(
            without_combat(tonic(flat)),
            format!("Used on an ally, it heals {share}% of the target's maximum health. It is used up.")
        );
    }
    let blast = json!({ "kind": "attack", "amount": { "dice": "2d6", "flat": 3 }, "damageType": "fire", "applies": [{ "condition": "dazed" }], "save": {}, "charges": 1 });
    assert_eq!(
        without_combat(json!({ "use": blast, "charges": { "max": 3 }, "slots": { "hand": 1 } })),
        "Used on an enemy, it deals 31% of the target's maximum health as fire and puts on Dazed for 2 turns. Each use spends 1 of \
         its 3 charges. It is offered only while equipped. These fights ignore its save."
    );
    assert_eq!(without_combat(json!({ "use": { "kind": "heal" } })), "It is not offered, because it heals no amount.");
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn every_real_item_can_be_held_and_every_real_kit_taken() {
    for document in real_rulesets() {
        let mut hoarder = TestCharacter::default();
        for item in Ruleset::new(&document).items() {
            hoarder.add(Thing::Item(item.reference().to_string()), 1);
        }
        let world = World::plain(Ruleset::new(&document));
        let (bearer, blank) =
            (EquippedCharacter::new(&world, &hoarder), EquippedCharacter::new(&world, TestCharacter::blank()));
        let block = bearer.block().unwrap();
        for item in world.ruleset.items() {
            assert!(block.contains(item.label()), "the block lacks {}", item.label());
            let clues = Spotting::new(&blank, item, item.data.absent()).clues;
            assert!(clues.iter().all(|clue| clue.chance.is_some()), "{}", item.label());
        }
        for kit in world.ruleset.at("items/startingGear").items().map(|kit| Kit::new(&blank, kit)) {
            let mut picks = Picks::default();
            let choices = kit.node.get("choices").items().map(|choice| choice.get("options").nth(0)).enumerate();
            for (choice, holder) in choices.map(|(choice, option)| (Some(choice), option)).chain([(None, kit.node)]) {
                picks.options.extend(choice.map(|choice| (choice, 0)));
                let firsts = holder.get("lines").items().map(|line| line.get("oneOf").nth(0).str()).enumerate();
                picks.items.extend(firsts.filter_map(|(line, first)| Some(((choice, line), first?.to_owned()))));
            }
            assert_eq!(kit.take(&picks, None).map(|taken| taken.after.err()), Ok(None), "{:?}", kit.node.get("id"));
        }
    }
}

#[test]
fn a_kit_is_worth_from_its_cheapest_picks_to_its_dearest() {
    let kit = json!({ "id": "kit", "label": "Kit", "lines": [{ "item": "goods/thing", "count": 2 }, { "name": "Hat" }],
        "choices": [{ "label": "Purse", "options": [
            { "label": "Sure", "lines": [{ "coins": "coin", "count": 15 }] },
            { "label": "Rolled", "lines": [{ "coins": "coin", "roll": "1d4", "times": 10 }] },
        ] }] });
    let money = json!([{ "id": "money", "label": "Money", "units": [{ "id": "coin", "label": "coins", "value": 1 }] }]);
    let patch =
        json!({ "items/startingGear": [kit], "items/currencies": money, "I/cost": { "amount": 3, "unit": "coin" } });
    let document = crate::ruleset::check::rules::testing::document(&patch.to_string());
    let world = World::plain(Ruleset::new(&document));
    let (pricer, kit) = (KitPricer::new(&world), world.ruleset.starting_gear().nth(0));
    assert_eq!([pricer.lines(kit), pricer.kit(kit)].map(|worth| pricer.say(&worth)), ["6 coins", "16 to 46 coins"]);
}
