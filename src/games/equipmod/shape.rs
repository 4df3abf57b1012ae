//! The keys of `config.yml`. Defaults are the manual's values.

use std::sync::LazyLock;

use serde_json::json;

use super::codes::UNKNOWN_AFFIX;
use crate::games::{text, texts};
use crate::shape::{Kind, Shape, build::*};

pub static AFFIX: Kind = Kind::new("affix", "affix", Some(&UNKNOWN_AFFIX));

pub const EFFECTS: [&str; 5] =
    ["RANGED_DAMAGE", "ARMOR_PIERCE", "UNDEAD_DAMAGE", "ARTHROPOD_DAMAGE", "DAMAGE_REDUCTION"];

fn affix() -> Shape {
    let range = tuple(keys! {
        req "min" any_num(), "Least", "The lowest value drawn";
        req "max" any_num(), "Most", "The highest value drawn";
    });
    let operations = [
        ("ADD_NUMBER", "Add a number"),
        ("MULTIPLY_SCALAR_1", "Add a percentage"),
        ("ADD_SCALAR", "Add a share of the base"),
    ];
    object! {
        opt "name" text(), "Name", "What players read", .everyday();
        opt "color" text(), "Colour", "A code such as &c", .start("&f").everyday();
        opt "weight" any_num(), "Weight", "Its share of its slot's draw", .start(10).everyday();
        opt "attribute" text(), "Attribute", "A Minecraft attribute, such as ATTACK_DAMAGE", .start("ATTACK_DAMAGE").everyday();
        opt "effect" text(), "Effect", "In place of an attribute: RANGED_DAMAGE, ARMOR_PIERCE, UNDEAD_DAMAGE, ARTHROPOD_DAMAGE or DAMAGE_REDUCTION", .start("RANGED_DAMAGE");
        opt "operation" labelled(&operations), "Applied as", "For a percentage, 0.01 is 1%";
        opt "value-min" any_num(), "Fallback least", "For a level that has no range";
        opt "value-max" any_num(), "Fallback most", "For a level that has no range";
        opt "values" map(text(), range, 0, MANY), "Range by level", "A value is drawn evenly from its level's range", .everyday();
        opt "targets" texts(), "Only on", "The materials it can appear on. None means any";
    }
}

pub static CONFIG: LazyLock<Shape> = LazyLock::new(|| {
    let gui = object! {
        opt "title" text(), "Title", "With & colour codes";
        opt "preview-on-close" labelled(&[("ABANDON", "Discard it"), ("CONFIRM", "Keep it")]), "On closing", "What happens to a result that is still on show";
        opt "close-confirm" boolean(), "Ask first", "Before a result is discarded", .default(true);
    };
    let costs = object! {
        opt "money" any_num(), "Base gold", "For every reforge", .default(500).everyday();
        opt "per-level-money" any_num(), "Gold per level", "Times the item's highest level", .default(50).everyday();
        opt "material" text(), "Material", "Paid along with the gold", .default("DIAMOND").everyday();
        opt "material-amount" any_int(), "Material amount", "It does not grow with the level", .default(1).everyday();
        opt "lock-multipliers" list(any_num(), 0, MANY), "Lock multipliers", "The cost with no locks, one, two, and three or more", .start(json!([1, 2, 4, 16])).everyday();
    };
    let levels = object! {
        opt "max" any_int(), "Highest level", "Of one affix slot", .default(10).everyday();
        opt "start" any_int(), "Starting level", "Of each slot", .default(1).everyday();
        opt "upgrade-chance" map(text(), any_num(), 0, MANY), "Upgrade chance", "By level, from 0 to 1. \"default\" serves the levels not listed", .everyday();
        opt "pity" map(text(), any_int(), 0, MANY), "Pity", "By level, the try on which an upgrade is certain", .everyday();
        opt "pity-count" any_int(), "Pity at every level", "Above 0, it replaces the pity table", .default(0);
    };
    let pool = list(either([("Affix", string(1, MANY).names(&AFFIX)), ("Every affix", only("ALL"))]), 0, MANY);
    object! {
        opt "lang" text(), "Language", "zh_cn or en_us", .default("zh_cn");
        opt "level-mode" labelled(&[("CATEGORY", "The player, by kind of gear"), ("ITEM", "The item")]), "Levels belong to", "Whether all weapons, or all armour, share their levels";
        opt "gui" gui, "Reforge window", "What players see";
        opt "costs" costs, "Costs", "Of one reforge", .everyday();
        opt "levels" levels, "Levels", "Each paid reforge may raise one slot by a level", .everyday();
        opt "pity-count" any_int(), "Pity at every level", "Above 0, it replaces the pity table", .unlisted();
        opt "combat-groups" map(text(), texts(), 0, MANY), "Combat groups", "The creatures that each effect hits";
        opt "affix-slots" any_int(), "Affix slots", "From 1 to 4", .default(4).everyday();
        opt "max-locked-affixes" any_int(), "Most locks", "How many affixes a player can keep through a reforge", .default(3).everyday();
        opt "allowed-item-types" texts(), "Allowed items", "The materials that can be reforged. None means all";
        opt "slot-pools" map(text(), pool, 0, MANY), "Slot pools", "The affixes that each slot draws from. None means all", .everyday();
        opt "affix-pool" map(string(1, MANY).declares(&AFFIX), affix(), 0, MANY), "Affixes", "Every affix, by id";
    }
});
