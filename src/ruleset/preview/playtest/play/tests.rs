use serde_json::{Value, json};

use super::{deeds::Deed, *};
use crate::{
    document::Document,
    ruleset::{
        fixture::{real_rulesets, ruleset_with},
        model::Ruleset,
        preview::{
            economy::World,
            playtest::{RollChanges, Rolled},
        },
    },
};

/// A ruleset and a character who plays in it.
struct Game {
    document: Document,
    character: TestCharacter,
}

impl Game {
    /// With one of each item, in order, and 20 Health of which 5 are left.
    fn new(items: Value, mut changes: Value) -> Self {
        changes["sheet/live/pools/-"] = json!({ "id": "health", "label": "Health", "max": { "const": 20 } });
        if changes.get("combat/health").is_none() {
            changes["combat/health"] = json!({ "pool": "health" });
        }
        let mut character = TestCharacter::default();
        character.sheet.meters.insert("health".to_owned(), 5.0);
        for id in items.as_object().unwrap().keys() {
            character.add(Thing::Item(format!("kit/{id}")), 1);
        }
        Self { document: ruleset_with(&items, &changes), character }
    }

    fn read<T>(&self, read: impl for<'a> FnOnce(&EquippedCharacter<'_, 'a>) -> T) -> T {
        read(&EquippedCharacter::new(&World::plain(Ruleset::new(&self.document)), &self.character))
    }

    fn keep(&mut self, played: Played) -> String {
        self.character = played.after;
        played.report.join(" ")
    }

    /// The report, or the refusal. `faces` are what the dice show.
    fn does(&mut self, line: usize, deed: Deed, faces: &[u64]) -> String {
        match self.read(|bearer| bearer.perform(line, deed, &mut Roller::replaying(faces))) {
            Ok(played) => self.keep(played),
            Err(why) => format!("Refused: {why}"),
        }
    }

    fn uses(&mut self, faces: &[u64]) -> String {
        self.does(0, Deed::Use(None), faces)
    }

    fn rests(&mut self, id: &str, faces: &[u64]) -> String {
        let played = self.read(|bearer| bearer.rest(id, &mut Roller::replaying(faces)));
        self.keep(played)
    }

    fn block(&self) -> String {
        self.read(|bearer| bearer.block().unwrap())
    }
}

fn wand(charges: Value) -> Value {
    json!({ "wand": { "use": { "kind": "attack", "charges": 1 }, "charges": charges }, "stick": {} })
}

const NO_FOE: &str = "It is aimed at a foe, and there is none here.";

#[test]
fn a_potion_heals_restores_and_is_used_up() {
    let usage = json!({
        "kind": "heal", "consumes": true, "amount": { "dice": "2d4", "flat": 2 },
        "restore": { "pool": "mana", "amount": { "flat": 9 } }, "applies": [{ "condition": "dazed" }],
    });
    let mut game = Game::new(json!({ "potion": { "use": usage } }), json!({}));
    game.character.bag[0].set_count(2);
    game.character.sheet.meters.insert("mana".to_owned(), 1.0);
    assert_eq!(
        game.uses(&[3, 4]),
        "It heals 9. Health 5 → 14 of 20. Mana 1 → 4 of 4. Player now has Dazed. Potion is used up: 1 left."
    );
    assert!(game.uses(&[4, 4]).starts_with("It heals 10. Health 14 → 20 of 20. Mana stays as it is."));
    assert_eq!(game.character.bag, []);
}

#[test]
fn a_heal_clears_one_mark_of_a_wound_track() {
    let track = json!([{ "id": "harm", "label": "Harm", "min": 0, "max": 3, "levels": [{}, {}, {}], "kinds": [] }]);
    let changes = json!({ "sheet/live/tracks": track, "combat/health": { "track": "harm" } });
    let mut game = Game::new(json!({ "salve": { "use": { "kind": "heal", "amount": { "flat": 5 } } } }), changes);
    game.character.sheet.meters.insert("harm".to_owned(), 3.0);
    assert_eq!(game.uses(&[]), "It heals 5. Harm 3 → 2 of 3 marks.");
}

#[test]
fn each_piece_has_its_own_charges_and_only_its_rest_brings_them_back() {
    let recharge = json!({ "rests": ["sleep"], "amount": { "dice": "1d4" } });
    let mut game = Game::new(wand(json!({ "max": 2, "recharge": recharge })), json!({}));
    game.character.bag[0].set_count(2);
    assert_eq!(game.uses(&[]), format!("{NO_FOE} 1 of 2 charges left."));
    assert!(game.block().contains("Wand ×2 (1 of 2, 2 of 2 charges left)"));
    (0..3).for_each(|_| drop(game.uses(&[])));
    assert_eq!(game.uses(&[]), "Refused: No charges are left");
    assert!(game.rests("nap", &[]).starts_with("Nothing comes back. Wand does not recharge on this rest: 0 of 2"));
    game.rests("sleep", &[1, 4]);
    assert_eq!(game.read(|bearer| bearer.gauges(0)), ["1 of 2, 2 of 2 charges left"]);
}

#[test]
fn the_last_charge_breaks_it_changes_it_or_brings_some_back() {
    let breaks = json!({ "die": 20, "atMost": 1, "regains": { "atLeast": 20, "amount": { "flat": 5 } } });
    let after = |breaks: &Value, face| {
        let mut game = Game::new(wand(json!({ "max": 1, "breaksOn": breaks })), json!({}));
        let report = game.uses(&[face]);
        (
            report.rsplit_once("d20").unwrap().1.to_owned(),
            Vec::from_iter(game.character.bag.iter().map(|it| it.holding.count)),
        )
    };
    assert_eq!(after(&breaks, 1), (": Wand breaks.".to_owned(), vec![1]));
    assert_eq!(after(&breaks, 2), (" and holds.".to_owned(), vec![1, 1]));
    assert_eq!(after(&breaks, 20), (" and regains some: 1 of 1 charges left.".to_owned(), vec![1, 1]));
    let becomes = json!({ "die": 20, "atMost": 1, "becomes": "kit/stick" });
    assert_eq!(after(&becomes, 1), (": Wand becomes Stick.".to_owned(), vec![2]));
}

#[test]
fn overuse_grows_riskier_until_time_recharges_it() {
    let recharge = json!({ "rests": [], "amount": "max", "after": { "days": 1, "hours": { "dice": "1d12" } } });
    let charges = json!({ "max": 1, "overuse": { "chance": 20, "cumulative": true }, "recharge": recharge });
    let mut game = Game::new(wand(charges), json!({}));
    game.uses(&[]);
    assert_eq!(game.uses(&[21]), format!("Used with no charge left, at a risk of 20%, Wand holds. {NO_FOE}"));
    assert_eq!(game.does(0, Deed::Wait, &[7]), "After 1 day and 7 hours: 1 of 1 charges left.");
    game.uses(&[]);
    game.uses(&[21]);
    assert_eq!(game.uses(&[40]), "Used with no charge left, at a risk of 40%, Wand tears apart for nothing.");
    assert_eq!(game.character.bag.len(), 1);
}

#[test]
fn an_item_is_found_with_its_rolled_charges() {
    let game = Game::new(wand(json!({ "max": 5, "rolled": "1d4" })), json!({}));
    let played =
        game.read(|bearer| bearer.receive(Thing::Item("kit/wand".to_owned()), 1, &mut Roller::replaying(&[2])));
    assert_eq!(
        Game { character: played.after, ..game }.read(|bearer| bearer.gauges(0)),
        ["5 of 5, 2 of 5 charges left"]
    );
}

#[test]
fn further_uses_spend_their_own_or_a_shared_counter() {
    let usage = json!({ "kind": "attack" });
    let more = json!([{ "label": "Spark", "uses": { "max": 2 }, "use": usage }, { "label": "Flash", "usesOf": "spark", "use": usage }]);
    let mut game = Game::new(json!({ "rod": { "use": usage, "moreUses": more } }), json!({}));
    assert_eq!(game.does(0, Deed::Use(Some(0)), &[]), format!("{NO_FOE} Spark: 1 of 2 uses left."));
    assert_eq!(game.does(0, Deed::Use(Some(1)), &[]), format!("{NO_FOE} Spark: 0 of 2 uses left."));
    assert_eq!(game.does(0, Deed::Use(Some(0)), &[]), "Refused: No uses are left");
    assert_eq!(game.uses(&[]), NO_FOE);
}

#[test]
fn a_failed_gate_spends_it_for_nothing_and_counts_items_that_help_the_skill() {
    let gate = json!({ "check": { "skill": "lore" }, "difficulty": 16, "unless": { "value": { "field": "level" }, "atLeast": 5 } });
    let items = json!({
        "scroll": { "use": { "kind": "heal", "amount": { "flat": 1 }, "consumes": true, "gate": gate } },
        "lens": { "carried": { "modifiers": [{ "to": "checks", "skills": ["lore"], "flat": 2 }] } },
    });
    let mut game = Game::new(items, json!({}));
    game.character.bag[0].set_count(3);
    let failed = "Its check against 16, a 35% chance, is failed, so it does nothing. Scroll is used up: 2 left.";
    assert_eq!(game.uses(&[350_001]), failed);
    assert!(game.uses(&[350_000]).contains("is passed. It heals 1."));
    game.character.sheet.fields.insert("level".to_owned(), 5.into());
    assert!(game.uses(&[]).starts_with("It heals 1."));
}

#[test]
fn a_use_may_backfire_or_roll_on_its_table() {
    let backfires = json!({ "chance": 10, "amount": { "flat": 3 }, "instead": true, "destroys": true });
    let table = json!([{ "weight": 3, "label": "Smoke" }, { "weight": 1, "label": "Mending", "use": { "kind": "heal", "amount": { "flat": 2 } } }]);
    let horn = json!({ "use": { "kind": "utility", "rollsTable": true, "backfires": backfires }, "useTable": table });
    let mut game = Game::new(json!({ "horn": horn }), json!({}));
    assert_eq!(game.uses(&[11, 4]), "Its table gives: Mending. It heals 2. Health 5 → 7 of 20.");
    assert_eq!(game.uses(&[10]), "It backfires on its user for 3. Health 7 → 4 of 20. Horn is destroyed.");
}

#[test]
fn an_item_is_used_only_while_worn_unless_using_draws_it() {
    let items = json!({ "bell": { "slots": { "hand": 1 }, "binds": {}, "use": { "kind": "attack" } } });
    let mut game = Game::new(items.clone(), json!({}));
    assert_eq!(game.uses(&[]), "Refused: It must be equipped first");
    game.does(0, Deed::Equip, &[]);
    assert_eq!(game.uses(&[]), "Refused: Tick Attuned first");
    let mut game = Game::new(items, json!({ "items/drawOnUse": { "categories": ["gear"] } }));
    game.does(0, Deed::Bind, &[]);
    assert_eq!(game.uses(&[]), format!("Using Bell equips it. {NO_FOE}"));
}

fn armoury(attack: Value) -> Game {
    let items = json!({ "bow": { "slots": { "hand": 2 }, "attack": attack }, "bolt": { "tags": ["bolt"] }, "barb": { "tags": ["bolt"] } });
    let mut game = Game::new(items, json!({}));
    game.character.bag[2].set_count(3);
    game.does(0, Deed::Equip, &[]);
    game
}

#[test]
fn shots_come_from_the_first_line_of_ammunition_then_the_next() {
    let mut game = armoury(json!({ "ammo": { "tag": "bolt" }, "modes": [{ "label": "Volley", "ammo": 3 }] }));
    assert_eq!(game.does(0, Deed::Attack(Some(0)), &[]), "Bolt 1 → 0. Barb 3 → 1.");
    assert_eq!(game.does(0, Deed::Attack(Some(0)), &[]), "Refused: It takes 3 Bolt from the bag");
    assert_eq!(game.does(0, Deed::Attack(None), &[]), "Barb 1 → 0.");
    assert_eq!(game.read(|bearer| bearer.gauges(0)), ["Bolt: 0 in the bag"]);
}

#[test]
fn a_clip_is_shot_empty_and_reloaded_with_what_the_bag_has() {
    let mut game = armoury(json!({ "ammo": { "tag": "bolt", "perAttack": 3 }, "clip": { "max": 3 } }));
    assert_eq!(game.does(0, Deed::Reload, &[]), "Refused: It is full");
    assert_eq!(game.does(0, Deed::Attack(None), &[]), "0 of 3 loaded.");
    assert_eq!(game.rests("sleep", &[]), "Nothing comes back.");
    assert_eq!(game.does(0, Deed::Reload, &[]), "3 of 3 loaded. Bolt 1 → 0. Barb 3 → 1.");
    game.does(0, Deed::Attack(None), &[]);
    assert_eq!(game.does(0, Deed::Reload, &[]), "1 of 3 loaded. Barb 1 → 0.");
    assert_eq!(game.does(0, Deed::Attack(None), &[]), "Refused: It takes 3 loaded");
    assert_eq!(game.does(0, Deed::Reload, &[]), "Refused: The bag has no Bolt");
}

#[test]
fn a_switch_frees_slots_and_needs_them_back() {
    let items = json!({
        "shield": { "slots": { "hand": 1 }, "toggle": { "label": "Hover", "freesSlots": true } },
        "pike": { "slots": { "hand": 2 } },
    });
    let mut game = Game::new(items, json!({}));
    game.does(0, Deed::Equip, &[]);
    assert_eq!(game.does(1, Deed::Equip, &[]), "Refused: No room in Hands");
    assert_eq!(game.does(0, Deed::SwitchOn, &[]), "Hover is on: it takes no slot.");
    game.does(1, Deed::Equip, &[]);
    assert!(game.block().contains("Hands 2 of 2"));
    assert_eq!(game.does(0, Deed::SwitchOff, &[]), "Refused: No room in Hands");
}

#[test]
fn binding_unmasks_a_fake_and_only_the_game_master_lifts_its_curse() {
    let items = json!({ "band": { "binds": { "cursed": true }, "passesFor": "kit/ring" }, "ring": { "binds": {} } });
    let mut game = Game::new(items, json!({}));
    game.does(0, Deed::Disguise, &[]);
    assert_eq!(game.does(0, Deed::Bind, &[]), "That shows it for what it is: Band.");
    let curses = game.read(|bearer| [bearer.curse(0), bearer.curse(1)]);
    assert_eq!(
        curses[0].as_deref(),
        Some("Cursed: a player could not take it off, give it away, drop it or untick Attuned.")
    );
    assert_eq!(curses[1], None);
    assert!(game.does(0, Deed::Unbind, &[]).starts_with("Only the Game Master can do that."));
}

#[test]
fn a_rest_restores_by_its_rows() {
    let pool = |id: &str, max: u32| json!({ "id": id, "group": "dice", "max": { "const": max } });
    let rest = json!({
        "id": "camp", "clear": { "conditions": "all" }, "puts": [{ "condition": "burning" }],
        "restore": [
            { "pool": "health", "by": { "fractionOfMax": 0.33, "round": "up" } },
            { "poolGroup": "dice", "by": { "fractionOfMax": 0.5 }, "shared": true },
            { "pool": "mana", "to": 0, "when": { "value": { "field": "level" }, "atLeast": 2 } },
            { "state": "lamp", "to": "default" },
        ],
    });
    let changes = json!({
        "rests/-": rest, "sheet/live/pools/a": pool("d8", 2), "sheet/live/pools/b": pool("d6", 5),
        "sheet/live/states": [{ "id": "lamp", "label": "Lamp", "values": ["lit", "out"] }],
    });
    let mut game = Game::new(json!({ "cloak": { "carried": { "conditionImmunities": ["burning"] } } }), changes);
    let sheet = &mut game.character.sheet;
    sheet.meters.extend([("d8".to_owned(), 0.0), ("d6".to_owned(), 0.0)]);
    sheet.states.insert("lamp".to_owned(), "out".to_owned());
    sheet.conditions.insert("dazed".to_owned());
    assert_eq!(
        game.rests("camp", &[]),
        "Health 5 → 12 of 20. d8 0 → 2 of 2. d6 0 → 1 of 5. Lamp is now lit. Dazed ends. Cloak keeps Burning off."
    );
}

#[test]
fn saves_take_in_items_unmet_requirements_and_conditions() {
    let unmet = json!([{ "value": { "field": "level" }, "atLeast": 5, "otherwise": { "failsSaves": ["dodge"] } }]);
    let modifiers = json!([
        { "to": "saves", "flat": 1 }, { "to": "saves", "saves": ["grit"], "flat": 2, "against": { "damage": ["poison"] } },
        { "to": "checks", "flat": 4 },
    ]);
    let items = json!({
        "cloak": { "slots": { "body": 1 }, "worn": { "modifiers": modifiers }, "requires": unmet },
        "charm": { "carried": { "effects": ["own-saves-advantage"], "saves": ["grit"] } },
    });
    let dazed = json!([{ "condition": "dazed", "modifiers": [{ "to": "saves", "dice": "1d4", "minus": true }] }]);
    let mut game = Game::new(items, json!({ "resolution/advantage": true, "combat/conditions": dazed }));
    let save = |game: &Game, id: &str| {
        game.read(|bearer| {
            let changes = RollChanges::of(&bearer.sheet, Rolled::Save(bearer.world.ruleset.saves().by_id(id)));
            format!("{} | {} | {}", changes.flat, changes.remark(&bearer.sheet), changes.causes.join("; "))
        })
    };
    assert_eq!(save(&game, "dodge"), "0 |  | ");
    game.does(0, Deed::Equip, &[]);
    assert_eq!(save(&game, "dodge"), "1 | always fails | Cloak: fails; Cloak: +1");
    game.character.sheet.conditions.insert("dazed".to_owned());
    assert_eq!(
        save(&game, "grit"),
        "1 | -1d4, advantage | Cloak: +1, +2 against poison; Charm: advantage; Dazed: -1d4"
    );
}

#[test]
#[ignore = "needs ../shared and its real rulesets"]
fn every_offer_of_every_real_item_plays_and_keeps_the_bag_in_order() {
    let mut roller = Roller::seeded(1);
    for document in real_rulesets() {
        let references = Vec::from_iter(Ruleset::new(&document).items().map(|item| item.reference().to_string()));
        let mut game = Game { document, character: TestCharacter::default() };
        for reference in references {
            game.character = TestCharacter::default();
            let played = game.read(|bearer| bearer.receive(Thing::Item(reference.clone()), 2, &mut roller));
            game.keep(played);
            for _ in 0..8 {
                let offers = game.read(|bearer| bearer.offers(0));
                let Some(offer) = offers.get(roller.face(offers.len() as u64) as usize - 1) else { break };
                let outcome = game.read(|bearer| bearer.perform(0, offer.deed, &mut roller));
                assert_eq!(outcome.as_ref().err(), offer.refusal.as_ref(), "{reference}");
                outcome.into_iter().for_each(|played| drop(game.keep(played)));
                for line in &game.character.bag {
                    let most = line.holding.equipped.max(line.holding.bound).max(line.pieces.len() as u32);
                    assert!(most <= line.holding.count, "{reference}");
                }
            }
        }
    }
}
