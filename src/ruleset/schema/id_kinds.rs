//! The kinds of thing that a ruleset declares and names.

use super::{codes::*, paths};
use crate::shape::{Code, Kind};

/// A kind whose unknown names have that code.
const fn kind(id: &'static str, noun: &'static str, unknown: &'static Code) -> Kind {
    Kind::new(id, noun, Some(unknown))
}

/// A kind that is declared in the list at this path.
const fn listed(list: &'static str, kind: Kind) -> Kind {
    Kind { list, ..kind }
}

const fn some_of(whole: &'static Kind, part: Kind) -> Kind {
    Kind { whole: Some(whole), list: whole.list, ..part }
}

/// Declares a static for each kind, and a list of them.
macro_rules! kinds {
    ($(#[$doc:meta])* $list:ident: $($name:ident = $kind:expr;)*) => {
        $(pub static $name: Kind = $kind;)*
        $(#[$doc])*
        pub static $list: &[&Kind] = &[$(&$name),*];
    };
}

kinds! {
    /// Every kind that has ids of its own.
    ALL:
    CATEGORY = listed(paths::CATEGORIES, kind("category", "category", &UNKNOWN_CATEGORY));
    RARITY = listed(paths::RARITIES, kind("rarity", "rarity", &UNKNOWN_RARITY));
    TAG = listed(paths::TAGS, kind("tag", "tag", &UNKNOWN_TAG));
    STAT = listed(paths::STATS, kind("stat", "stat", &UNKNOWN_STAT));
    STAT_VALUE = Kind::new("stat-value", "stat value", None);
    SLOT = listed(paths::SLOTS, kind("slot", "slot", &UNKNOWN_SLOT));
    COIN = kind("coin", "coin", &UNKNOWN_COIN);
    FAMILY = listed(paths::CURRENCIES, kind("family", "coin family", &UNKNOWN_COIN_FAMILY));
    ITEM = Kind::new("item", "item", None);
    CATALOG = listed(paths::CATALOGS, kind("catalog", "catalog", &UNKNOWN_CATALOG));
    CATALOG_FILTER = Kind::new("catalog-filter", "catalog filter", None);
    TABLE = listed(paths::LOOT_TABLES, kind("table", "loot table", &UNKNOWN_LOOT_TABLE));
    PLACE = listed(paths::PLACES, kind("place", "place", &UNKNOWN_PLACE));
    SELLER = listed(paths::SELLERS, kind("seller", "seller", &UNKNOWN_SELLER));
    PRICE_LEVEL = listed(paths::PRICE_LEVELS, kind("price-level", "price level", &UNRESOLVED_NAME));
    GEAR = listed(paths::STARTING_GEAR, kind("gear", "starting kit", &UNRESOLVED_NAME));
    REVEAL = listed(paths::REVEALS, Kind::new("reveal", "way to reveal fakes", None));
    LAYER = listed(paths::LAYERS, kind("layer", "layer", &UNKNOWN_LAYER));
    PROFICIENCY_TIER = listed(paths::PROFICIENCY_TIERS, kind("proficiency-tier", "training rank", &DANGLING_NAME));
    STANCE = kind("stance", "stance", &DANGLING_NAME);
    ABILITY = listed(paths::ABILITIES, kind("ability", "ability", &UNKNOWN_ABILITY));
    SKILL = listed(paths::SKILLS, kind("skill", "skill", &UNKNOWN_SKILL));
    SAVE = listed(paths::SAVES, kind("save", "save", &UNKNOWN_SAVE));
    FIELD = listed(paths::FIELDS, kind("field", "field", &UNRESOLVED_NAME));
    FIELD_VALUE = Kind::new("field-value", "field value", None);
    DERIVED = listed(paths::DERIVED, kind("derived", "derived value", &UNKNOWN_DERIVED));
    SECTION = listed(paths::SECTIONS, kind("section", "section", &BASIC_UNKNOWN_SECTION));
    LIST = listed(paths::SHEET_LISTS, kind("list", "sheet list", &UNRESOLVED_NAME));
    POOL = listed(paths::POOLS, kind("pool", "pool", &UNKNOWN_POOL));
    POOL_GROUP = kind("pool-group", "pool group", &UNKNOWN_POOL_GROUP);
    TRACK = listed(paths::TRACKS, kind("track", "track", &UNRESOLVED_NAME));
    WOUND_KIND = Kind::new("wound-kind", "kind of wound", None);
    STATE = listed(paths::STATES, kind("state", "state", &UNRESOLVED_NAME));
    LIVE_TEXT = kind("live-text", "live text", &REST_UNKNOWN_NAME);
    CONDITION = listed(paths::CONDITIONS, kind("condition", "condition", &UNKNOWN_CONDITION));
    CONDITION_KIND = kind("condition-kind", "condition kind", &UNKNOWN_CONDITION_OR_KIND);
    REST = listed(paths::RESTS, kind("rest", "rest", &UNKNOWN_REST));
    BUDGET = listed(paths::BUDGETS, kind("budget", "budget", &UNKNOWN_BUDGET));
    DAMAGE_TYPE = listed(paths::DAMAGE_TYPES, Kind { folded: true, ..kind("damage-type", "damage type", &UNKNOWN_DAMAGE_TYPE) });
    THREAT_TIER = listed(paths::THREAT_TIERS, kind("threat-tier", "threat tier", &UNKNOWN_THREAT_TIER));
    ACTION = Kind::new("action", "action", None);
    FIGHT_CHECK = kind("fight-check", "fight check", &UNKNOWN_FIGHT_CHECK);
    SENSE = kind("sense", "sense", &UNKNOWN_SENSE);
    COMPONENT = kind("component", "component", &UNKNOWN_COMPONENT);
    SIZE = kind("size", "size", &UNKNOWN_SIZE);
    CREATURE_TYPE = listed(paths::CREATURE_TYPES, kind("creature-type", "creature type", &TARGET_UNKNOWN_WORD));
    CREATURE_TAG = listed(paths::CREATURE_TAGS, kind("creature-tag", "creature tag", &TARGET_UNKNOWN_WORD));
}

pub static NUMBER_STAT: Kind = some_of(&STAT, kind("number-stat", "number stat", &UNKNOWN_STAT));
pub static DICE_STAT: Kind = some_of(&STAT, kind("dice-stat", "dice stat", &UNKNOWN_STAT));
pub static TEXT_STAT: Kind = some_of(&STAT, kind("text-stat", "text stat", &UNKNOWN_STAT));
pub static ENUM_STAT: Kind = some_of(&STAT, kind("enum-stat", "choice stat", &UNKNOWN_STAT));
pub static NUMBER_FIELD: Kind = some_of(&FIELD, kind("number-field", "number field", &VALUE_REF));
pub static TEXT_FIELD: Kind = some_of(&FIELD, kind("text-field", "text field", &UNKNOWN_CHOICE_FIELD));
pub static ENUM_FIELD: Kind = some_of(&FIELD, kind("enum-field", "choice field", &UNKNOWN_CHOICE_FIELD));
/// A track that does not count wounds.
pub static PLAIN_TRACK: Kind = some_of(&TRACK, kind("plain-track", "plain track", &UNKNOWN_PLAIN_TRACK));
pub static WOUND_TRACK: Kind = some_of(&TRACK, kind("wound-track", "wound track", &DANGLING_NAME));
/// A track that `combat.levels` gives effects to.
pub static LEVEL_TRACK: Kind = some_of(&TRACK, kind("level-track", "level track", &UNKNOWN_IMMUNITY));
/// A condition that has an entry in `combat.conditions`.
pub static FIGHT_CONDITION: Kind =
    some_of(&CONDITION, kind("fight-condition", "condition with fight rules", &TARGET_UNKNOWN_WORD));
/// An entry of any catalog. Like an item, it is named `catalog/entry`.
pub static ENTRY: Kind = some_of(&ITEM, Kind::new("entry", "catalog entry", None));
pub static CREATURE: Kind = some_of(&ITEM, Kind::new("creature", "creature", None));

/// Kinds that draw their ids from one stock: no id may be in both of a pair.
pub static RIVALS: [[&Kind; 2]; 3] = [[&SKILL, &SAVE], [&FIELD, &DERIVED], [&TRACK, &POOL]];

/// Whether things of this kind are entries of catalogs, which are too many to keep in [`Names`](crate::shape::Names).
pub fn is_entry(kind: &Kind) -> bool {
    *kind.owner() == ITEM
}
