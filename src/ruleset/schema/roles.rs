//! The marks on shapes by which rules, forms and previews know a kind of value wherever it occurs.

use crate::shape::Role;

/// Any value reference. One of the next five roles follows it.
pub const REF: Role = Role("value reference");
/// It must resolve, and may read neither live state nor held items.
pub const FIXED_REF: Role = Role("fixed reference");
/// It must resolve.
pub const LIVE_REF: Role = Role("live reference");
/// The Engine checks only its shape.
pub const LOOSE_REF: Role = Role("loose reference");
/// Like [`FIXED_REF`], on the sheet.
pub const BASIC_FIXED_REF: Role = Role("fixed reference of the basics");
/// Like [`LIVE_REF`], on the sheet, in a rest or in `combat`.
pub const BASIC_LIVE_REF: Role = Role("live reference of the basics");

/// `{"stat": id}`, which reads the item's own stat. One of the next five roles follows it and says what is wanted.
pub const STAT_READ: Role = Role("stat read");
pub const READS_NUMBER: Role = Role("reads a number");
pub const READS_DICE: Role = Role("reads dice");
pub const READS_ABILITY: Role = Role("reads an ability");
pub const READS_SKILL: Role = Role("reads a skill");
pub const READS_DAMAGE_TYPE: Role = Role("reads a damage type");

/// A member of `catalogs`.
pub const CATALOG_HEADER: Role = Role("catalog header");
/// The list of the entries of a catalog.
pub const ENTRIES: Role = Role("entries");
/// An entry of a catalog of any kind.
pub const ENTRY: Role = Role("entry");
/// The `stats` map of an item.
pub const ITEM_STATS: Role = Role("item stats");
/// A choice of items by rarity, category and tag.
pub const FILTER: Role = Role("filter");
/// Dice, a flat number or both.
pub const AMOUNT: Role = Role("amount");
/// So many dice of so many sides, as an object.
pub const THROW: Role = Role("throw");
/// An amount of one coin.
pub const COST: Role = Role("cost");
/// A number that a roll must reach, on the scale of the ruleset's ladder.
pub const DIFFICULTY: Role = Role("difficulty");
pub const BOUNDS: Role = Role("bounds");
pub const LIGHT: Role = Role("light");
pub const RECHARGE: Role = Role("recharge");
/// A test of a target whose names the Engine resolves. Its `except` and the members of its `anyOf` have this role too.
pub const TARGET_TEST: Role = Role("target test");
/// An item's `worn`, `carried` or `requires[].otherwise`.
pub const EFFECT: Role = Role("effect");
pub const MODIFIER: Role = Role("modifier");
/// A condition as a use or an action puts it on.
pub const APPLIED: Role = Role("applied condition");
pub const LOOT_LINE: Role = Role("loot line");
pub const HIDE_WHEN: Role = Role("hide when");
/// The Engine has rules inside this value that the editor does not know.
pub const NOT_CHECKED: Role = Role("not checked");

/// A table of thresholds, which must rise.
pub const STEPS: Role = Role("steps");
/// A list that moves each track at most once.
pub const TRACK_MOVES: Role = Role("track moves");
/// `catalog/entry`, of which the Engine checks the catalog alone.
pub const IN_CATALOG: Role = Role("in a catalog");
