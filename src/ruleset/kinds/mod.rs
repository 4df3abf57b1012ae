//! The kinds of thing that a ruleset declares and names.

mod declare;

use super::shape::codes::*;
use crate::shape::{Code, Declare, Kind};

/// A kind whose unknown names have that code.
const fn kind(id: &'static str, noun: &'static str, unknown: &'static Code) -> Kind {
    Kind::new(id, noun, Some(unknown))
}

/// A kind of which the editor can declare a new one.
const fn declarable(id: &'static str, noun: &'static str, unknown: &'static Code, declare: Declare) -> Kind {
    Kind { declare: Some(declare), ..kind(id, noun, unknown) }
}

const fn some_of(whole: &'static Kind, part: Kind) -> Kind {
    Kind { whole: Some(whole), ..part }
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
    CATEGORY = declarable("category", "category", &UNKNOWN_CATEGORY, declare::category);
    RARITY = declarable("rarity", "rarity", &UNKNOWN_RARITY, declare::rarity);
    TAG = declarable("tag", "tag", &UNKNOWN_TAG, declare::tag);
    STAT = declarable("stat", "stat", &UNKNOWN_STAT, declare::number_stat);
    STAT_VALUE = Kind::new("stat-value", "stat value", None);
    SLOT = declarable("slot", "slot", &UNKNOWN_SLOT, declare::slot);
    COIN = declarable("coin", "coin", &UNKNOWN_COIN, declare::coin);
    FAMILY = declarable("family", "coin family", &UNKNOWN_COIN_FAMILY, declare::family);
    ITEM = Kind::new("item", "item", None);
    CATALOG = declarable("catalog", "catalog", &UNKNOWN_CATALOG, declare::catalog);
    CATALOG_FILTER = Kind::new("catalog-filter", "catalog filter", None);
    TABLE = declarable("table", "loot table", &UNKNOWN_LOOT_TABLE, declare::loot_table);
    PLACE = declarable("place", "place", &UNKNOWN_PLACE, declare::place);
    SELLER = declarable("seller", "seller", &UNKNOWN_SELLER, declare::seller);
    PRICE_LEVEL = declarable("price-level", "price level", &UNRESOLVED_NAME, declare::price_level);
    GEAR = declarable("gear", "starting kit", &UNRESOLVED_NAME, declare::gear);
    REVEAL = Kind { declare: Some(declare::reveal), ..Kind::new("reveal", "way to reveal fakes", None) };
    LAYER = declarable("layer", "layer", &UNKNOWN_LAYER, declare::layer);
    ABILITY = declarable("ability", "ability", &UNKNOWN_ABILITY, declare::ability);
    SKILL = declarable("skill", "skill", &UNKNOWN_SKILL, declare::skill);
    SAVE = declarable("save", "save", &UNKNOWN_SAVE, declare::save);
    FIELD = declarable("field", "field", &UNRESOLVED_NAME, declare::number_field);
    FIELD_VALUE = Kind::new("field-value", "field value", None);
    DERIVED = declarable("derived", "derived value", &UNKNOWN_DERIVED, declare::derived);
    SECTION = declarable("section", "section", &BASIC_UNKNOWN_SECTION, declare::section);
    LIST = kind("list", "sheet list", &UNRESOLVED_NAME);
    POOL = declarable("pool", "pool", &UNKNOWN_POOL, declare::pool);
    POOL_GROUP = kind("pool-group", "pool group", &UNKNOWN_POOL_GROUP);
    TRACK = declarable("track", "track", &UNRESOLVED_NAME, declare::track);
    STATE = kind("state", "state", &UNRESOLVED_NAME);
    LIVE_TEXT = kind("live-text", "live text", &REST_UNKNOWN_NAME);
    CONDITION = declarable("condition", "condition", &UNKNOWN_CONDITION, declare::condition);
    CONDITION_KIND = kind("condition-kind", "condition kind", &UNKNOWN_CONDITION_OR_KIND);
    REST = declarable("rest", "rest", &UNKNOWN_REST, declare::rest);
    BUDGET = declarable("budget", "budget", &UNKNOWN_BUDGET, declare::budget);
    DAMAGE_TYPE = Kind {
        folded: true,
        ..declarable("damage-type", "damage type", &UNKNOWN_DAMAGE_TYPE, declare::damage_type)
    };
    THREAT_TIER = declarable("threat-tier", "threat tier", &UNKNOWN_THREAT_TIER, declare::threat_tier);
    FIGHT_CHECK = kind("fight-check", "fight check", &UNKNOWN_FIGHT_CHECK);
    SENSE = kind("sense", "sense", &UNKNOWN_SENSE);
    COMPONENT = kind("component", "component", &UNKNOWN_COMPONENT);
    SIZE = kind("size", "size", &UNKNOWN_SIZE);
    CREATURE_TYPE = kind("creature-type", "creature type", &TARGET_UNKNOWN_WORD);
    CREATURE_TAG = kind("creature-tag", "creature tag", &TARGET_UNKNOWN_WORD);
}

pub static NUMBER_STAT: Kind =
    some_of(&STAT, declarable("number-stat", "number stat", &UNKNOWN_STAT, declare::number_stat));
pub static DICE_STAT: Kind = some_of(&STAT, declarable("dice-stat", "dice stat", &UNKNOWN_STAT, declare::dice_stat));
pub static TEXT_STAT: Kind = some_of(&STAT, declarable("text-stat", "text stat", &UNKNOWN_STAT, declare::text_stat));
pub static ENUM_STAT: Kind = some_of(&STAT, kind("enum-stat", "choice stat", &UNKNOWN_STAT));
pub static NUMBER_FIELD: Kind =
    some_of(&FIELD, declarable("number-field", "number field", &VALUE_REF, declare::number_field));
pub static TEXT_FIELD: Kind =
    some_of(&FIELD, declarable("text-field", "text field", &UNKNOWN_CHOICE_FIELD, declare::text_field));
pub static ENUM_FIELD: Kind = some_of(&FIELD, kind("enum-field", "choice field", &UNKNOWN_CHOICE_FIELD));
/// A track that does not count wounds.
pub static PLAIN_TRACK: Kind =
    some_of(&TRACK, declarable("plain-track", "plain track", &UNKNOWN_PLAIN_TRACK, declare::track));
/// A track that `combat.levels` gives effects to.
pub static LEVEL_TRACK: Kind = some_of(&TRACK, kind("level-track", "level track", &UNKNOWN_IMMUNITY));
/// A condition that has an entry in `combat.conditions`.
pub static FIGHT_CONDITION: Kind =
    some_of(&CONDITION, kind("fight-condition", "condition with fight rules", &TARGET_UNKNOWN_WORD));
/// An entry of any catalog. Like an item, it is named `catalog/entry`.
pub static ENTRY: Kind = some_of(&ITEM, Kind::new("entry", "catalog entry", None));
pub static CREATURE: Kind = some_of(&ITEM, Kind::new("creature", "creature", None));

/// Whether things of this kind are entries of catalogs, which are too many to keep in [`Names`](crate::shape::Names).
pub fn is_entry(kind: &Kind) -> bool {
    *kind.owner() == ITEM
}
