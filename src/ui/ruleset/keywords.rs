//! Designers' words for the parts of a ruleset, by which searches find them. Plurals are found too.

use super::context::{ITEMS_TAB, PLAYTEST_TAB};
use crate::{
    ruleset::{
        model::{Holds, Ruleset},
        schema::paths,
    },
    ui::editor::signposts::Topic,
};

/// By the id of a tab.
const TABS: &[(&str, &str)] = &[
    (ITEMS_TAB, "equipment, gear, inventory, weapon, armor, armour, potion, consumable, magic item, catalog"),
    (PLAYTEST_TAB, "test character, try out, simulate, inventory, bag"),
];

/// By a path in the ruleset's own file.
const VALUES: &[(&str, &str)] = &[
    ("license", "license, licence, copyright, attribution, credit"),
    ("version", "version, release"),
    ("gm", "gm, dm, dungeon master, narrator, referee, prompt, guidance"),
    ("items/propose", "invent, improvise, homebrew"),
    (paths::REVEALS, "fake, counterfeit, forgery, identify, appraise"),
    (paths::CATEGORIES, "item type, kind of item"),
    (paths::RARITIES, "quality, grade, item tier, legendary"),
    (paths::RARITY_CAPS, "power limit, balance"),
    (paths::TAGS, "keyword, trait, weapon property"),
    (paths::STATS, "item property, attribute, weight, armor class"),
    (paths::SLOTS, "equipment, equip, body part, hand, worn, paper doll"),
    (paths::BINDING, "attunement, attune, attuned, binding, bound, bond, soulbound, invest"),
    (paths::CARRY, "encumbrance, encumbered, carrying capacity, weight, load, bulk, inventory"),
    (paths::CURRENCIES, "currency, coin, gold, silver, copper, gp, cash, credit, denomination, exchange rate"),
    (paths::LOOT_TABLES, "treasure, drop, drop table, drop rate, reward, hoard, chest, random table"),
    (paths::SELLERS, "shop, store, merchant, vendor, trader, shopkeeper, stock"),
    (paths::PLACES, "settlement, town, village, city, location"),
    (paths::PRICE_LEVELS, "discount, markup, haggle, bargain, inflation"),
    (paths::MARKET, "economy, trade, buy back, resale, availability"),
    (paths::STARTING_GEAR, "kit, loadout, starting equipment, starter pack, character creation"),
    (paths::ABILITIES, "attribute, ability score, characteristic, strength"),
    (paths::SKILLS, "proficiency, expertise"),
    (paths::SAVES, "saving throw, resistance roll"),
    (paths::FIELDS, "level, class, ancestry, species, background"),
    (paths::DERIVED, "formula, calculated, armor class, ac"),
    (paths::POOLS, "hit point, hp, health, mana, stamina, resource, spell slot"),
    (paths::TRACKS, "wound, stress, exhaustion"),
    (paths::CONDITIONS, "status effect, buff, debuff, ailment, poisoned"),
    (paths::RESTS, "long rest, short rest, sleep, recovery, recharge"),
    (paths::RESOLUTION, "dice, roll, check, core mechanic"),
    (paths::DIFFICULTY_LADDER, "difficulty, dc, difficulty class, target number, ladder"),
    (paths::PROFICIENCY_TIERS, "proficiency, training, rank"),
    ("combat", "battle, fight, initiative, attack roll, defense, defence"),
    (paths::DAMAGE_TYPES, "damage type, element"),
    (paths::BUDGETS, "action, action economy, bonus action, reaction, action point"),
    (paths::CONDITION_EFFECTS, "status effect, buff, debuff"),
    (paths::THREAT_TIERS, "challenge rating, cr, danger"),
    (paths::LAYERS, "variant, optional rule, house rule, game mode, expansion"),
];

const CREATURES: &str = "creature, monster, enemy, foe, npc, mob, bestiary, adversary, opponent, stat block";

pub fn all(ruleset: Ruleset<'_>) -> Vec<(Topic, Vec<String>)> {
    let split = |words: &str| words.split(", ").map(str::to_owned).collect::<Vec<_>>();
    let mut all: Vec<_> = TABS.iter().map(|(id, words)| (Topic::Tab(id), split(words))).collect();
    all.extend(VALUES.iter().map(|(path, words)| (Topic::Value(ruleset.address(path)), split(words))));

    let bestiaries = ruleset.catalogs().filter(|catalog| catalog.holds == Holds::Creatures);
    let mut homes: Vec<_> = bestiaries.map(|catalog| catalog.entries_address()).collect();
    if homes.is_empty() {
        homes.push(ruleset.address("combat"));
    }
    all.extend(homes.into_iter().map(|home| (Topic::Value(home), split(CREATURES))));
    all
}

#[test]
fn every_path_is_one_that_the_schema_knows() {
    use crate::shape::Schema as _;
    let document = crate::ruleset::examples::EXAMPLES[0].document();
    for (path, _) in VALUES {
        let address = Ruleset::new(&document).address(path);
        assert!(crate::ruleset::model::SCHEMA.locate(&document, &address).is_some(), "{path}");
    }
}
