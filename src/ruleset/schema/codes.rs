//! The problems that the shape of a ruleset raises by itself.

use crate::shape::codes::declare_codes;

declare_codes! {
    Error BAD_ID "bad-id" "An id is written in lower-case Latin letters and digits. Entries and rulesets join words with hyphens (`long-sword`); everything else starts with a letter and joins words with underscores (`hit_points`).";
    Error BAD_REFERENCE "bad-reference" "An item or other entry is named by the id of its catalog, a slash and its own id, as in `gear/long-sword`.";
    Error BAD_DICE "bad-dice" "Dice are written like `2d6` or `1d8+3`: a count from 1 to 999, a lower-case `d`, 2 to 9999 sides, and perhaps a number to add or take away. There are no spaces.";
    Error BAD_CHARACTER "bad-character" "The text holds a character that the Engine refuses there. No label or summary may hold a line break or a tab, and text that the Game Master reads may not hold square brackets or double braces either.";

    Error UNKNOWN_CATEGORY "unknown-category" "A category must be declared in `items.categories` before an item or a filter can name it.";
    Error UNKNOWN_RARITY "unknown-rarity" "A rarity must be declared in `items.rarities` before an item, a cap or a filter can name it.";
    Error UNKNOWN_TAG "unknown-tag" "A tag must be declared in `items.tags` before an item, a filter or a weapon's ammunition can name it.";
    Error UNKNOWN_STAT "unknown-stat" "A stat must be declared in `items.stats` before an item can have it or anything can read it.";
    Error UNKNOWN_SLOT "unknown-slot" "A slot must be declared in `items.slots` before an item can take it.";
    Error UNKNOWN_COIN "unknown-coin" "A coin must be one of the `units` of a family in `items.currencies`. It is named by its id, not by its label.";
    Error UNKNOWN_COIN_FAMILY "unknown-coin-family" "A layer can remove only a family that `items.currencies` declares.";
    Error UNKNOWN_PLACE "unknown-place" "A size of place must be declared in `items.market.places`.";
    Error UNKNOWN_SELLER "unknown-seller" "A layer can remove only a seller that `items.market.sellers` declares.";
    Error UNKNOWN_LOOT_TABLE "unknown-loot-table" "A loot table must be declared in `items.lootTables` before a seller can stock it or a layer can replace it.";
    Error UNKNOWN_LAYER "unknown-layer" "A layer can conflict only with another layer of this ruleset.";
    Error UNKNOWN_CATALOG "unknown-catalog" "No catalog of this ruleset has that id.";
    Error UNKNOWN_ABILITY "unknown-ability" "An ability must be declared in `sheet.abilities` before an item can roll with it or change it.";
    Error UNKNOWN_SKILL "unknown-skill" "A skill must be declared in `sheet.skills` before an item can roll with it or change it.";
    Error UNKNOWN_SAVE "unknown-save" "A save must be declared in `sheet.saves` before an item can call for it or change it.";
    Error UNKNOWN_CONDITION "unknown-condition" "A condition must be declared in `sheet.live.conditions` before an item can put it on or test for it.";
    Error UNKNOWN_CONDITION_OR_KIND "unknown-condition-or-kind" "This must be a condition, or a word from the `kinds` of an entry of `combat.conditions`.";
    Error UNKNOWN_IMMUNITY "unknown-immunity" "An immunity names a condition, a kind of condition, or a track that `combat.levels` gives effects to.";
    Error UNKNOWN_DAMAGE_TYPE "unknown-damage-type" "Once `combat.damageTypes` exists, every damage type must be in it. Letter case does not count. Without that list, any word will do.";
    Error UNKNOWN_BUDGET "unknown-budget" "What an attack or a use spends must be declared in `combat.economy.budgets`.";
    Error UNKNOWN_REST "unknown-rest" "A rest must be declared in `rests` before an item can recharge on it.";
    Error UNKNOWN_POOL "unknown-pool" "A pool must be declared in `sheet.live.pools` before an item can restore it.";
    Error UNKNOWN_POOL_GROUP "unknown-pool-group" "A pool group exists once some pool has it as its `group`.";
    Error UNKNOWN_PLAIN_TRACK "unknown-plain-track" "A use can move only a track of `sheet.live.tracks` that does not count wounds.";
    Error UNKNOWN_SENSE "unknown-sense" "A sense must be declared in `combat.senses`.";
    Error UNKNOWN_COMPONENT "unknown-component" "A component must be declared in `combat.components`.";
    Error UNKNOWN_FIGHT_CHECK "unknown-fight-check" "A check made in a fight must be declared in `combat.checks`. The id of a skill will not do.";
    Error UNKNOWN_SIZE "unknown-size" "A size must be declared in `combat.sizes.order`.";
    Error UNKNOWN_THREAT_TIER "unknown-threat-tier" "A threat tier must be declared in `combat.threat.tiers`.";
    Error UNKNOWN_DERIVED "unknown-derived" "A derived value must be declared in `sheet.derived`.";
    Error UNKNOWN_CHOICE_FIELD "unknown-choice-field" "This must be a field of the sheet whose type is `text` or `enum`.";
    Error TARGET_UNKNOWN_WORD "target-unknown-word" "A test of a target can name only the types and tags of `combat.creatureTypes`, and only conditions that have an entry in `combat.conditions`.";
    Error VALUE_REF "value-ref" "A value from the sheet has exactly one source, and that source must exist and be of the right type. Where the value is worked out before play, as a carrying limit is, it may not read pools, tracks or held items, not even through a derived value.";
    Error DANGLING_NAME "dangling-name" "A part of the ruleset outside its items, such as a spell, a contest or a rule for checks, names something that is not declared. Declare it again, or change the name.";
    Warning UNRESOLVED_NAME "unresolved-name" "The name matches nothing that the ruleset declares. The Engine does not check it at import, so in play it silently matches nothing or counts as 0.";

    Error EMPTY_OBJECT "empty-object" "The object says nothing. Give it at least one of its keys, or leave it out.";
    Error ONE_KEY "one-key" "The object takes exactly one of several keys, such as a check that rolls either a skill or an ability.";
    Error FILTER_EMPTY "filter-empty" "A filter needs a rarity, a category or a tag.";
    Error BOUNDS_EMPTY "bounds-empty" "A test of a value needs a lowest value, a highest value or both.";
    Error SOLD_EMPTY "sold-empty" "A rule on where something is sold needs a place, a limited stock or both.";
    Error CLAUSE_EMPTY "clause-empty" "Damage needs dice, a flat number or both.";
    Error LOOT_LINE_KIND "loot-line-kind" "A line of a loot table gives exactly one of these: an item, a random item that fits a filter, or coins.";
    Error GEAR_LINE_KIND "gear-line-kind" "A line of starting gear gives exactly one of these: an item, coins, a choice of items, or a plain named thing.";
    Error WHILE_LEFT_SOURCE "while-left-source" "An effect that lasts while something is left watches either the item's charges or the counter of one further use.";
    Error EFFECT_WARD_SOURCE "effect-ward-source" "An immunity that holds against some sources only must say which: certain creatures, certain catalogs or both.";
    Error VERSUS_WHO "versus-who" "A bonus against some targets must say which: by a test of the target, by a mark, or by both.";
    Error VERSUS_WHAT "versus-what" "A bonus against some targets must give something: a bonus to hit, advantage or disadvantage, or ignoring cover or long range.";
    Error USE_FAILED_BY "use-failed-by" "A badly failed save is measured in one way: by how far it fell short, or by its total.";
    Error STEPS_ORDER "steps-order" "In a table of steps, each threshold must be higher than the one before it.";
    Error TRACK_TWICE "track-twice" "One use may move each track only once.";
    Error CATALOG_FILTER_FIELD "catalog-filter-field" "A catalog's filter can start from a field only if `sheet.fields` declares it.";

    Error BASIC_REF "basic-ref" "A value that the sheet, a rest or `combat` reads has exactly one source, and that source must exist and be of the right type.";
    Error BASIC_UNKNOWN_SECTION "basic-unknown-section" "A section must be declared in `sheet.sections`.";
    Error SKILL_UNKNOWN_ABILITY "skill-unknown-ability" "The ability of a skill or a save must be declared in `sheet.abilities`.";
    Error HIDE_COMPARISON "hide-comparison" "A rule for hiding compares its field in exactly one way: `equals`, `notEquals` or `in`.";
    Error HIDE_UNKNOWN_FIELD "hide-unknown-field" "A rule for hiding reads a field, which must be declared in `sheet.fields`.";
    Error DERIVED_TABLE_SOURCE "derived-table-source" "A table by choice reads a choice field or a live state. A table by words reads a text field or a choice field.";
    Error POOL_PAYS "pool-pays" "A pool can pay for a group only if another pool is in that group and it is not the pool's own.";
    Error SUMMARY_UNKNOWN "summary-unknown" "The Game Master's summary can list only the fields, derived values and lists that the sheet declares.";
    Error RESTORE_TARGET "restore-target" "Each thing that a rest restores is exactly one of these: a pool, a pool group, a track, a state, or the pools of a list.";
    Error RESTORE_TO_OR_BY "restore-to-or-by" "A rest either sets a value (`to`) or moves it (`by`), never both.";
    Error RESTORE_UNKNOWN "restore-unknown" "A rest can restore only what the sheet declares. A list must have pools, and a kind must be one of its wound track's.";
    Error REST_UNKNOWN_NAME "rest-unknown-name" "A rest can clear or put on only the conditions and live texts that the sheet declares.";
    Error HEALTH_UNKNOWN "health-unknown" "Health in a fight must be a pool or a track that the sheet declares.";
    Error INITIATIVE_SOURCE "initiative-source" "Initiative comes from dice or from a pool of dice, never from both.";
    Error INITIATIVE_STRAY_KEY "initiative-stray-key" "A modifier and a declared ability go with initiative dice. A flat addition goes with an initiative pool, which only a pool fight can have.";
    Error COMBAT_UNKNOWN_BUDGET "combat-unknown-budget" "What a part of `combat` spends must be declared in `combat.economy.budgets`.";
    Error CONDITION_UNDECLARED "condition-undeclared" "A condition must be declared in `sheet.live.conditions` before `combat.conditions` can say what it does.";
    Error CREATURE_TIER "creature-tier" "Every creature has a threat tier, which must be declared in `combat.threat.tiers`.";
    Error CREATURE_LOOT_TABLE "creature-loot-table" "A table that a creature drops or carries must be declared in `items.lootTables`.";
    Error CREATURE_INVENTORY_LINE "creature-inventory-line" "A line of a creature's inventory is either an item or a loot table.";
    Error CREATURE_UNKNOWN_NAME "creature-unknown-name" "The abilities, saves, conditions, budgets and item tags that a creature names must be declared.";
    Error CREATURE_DAMAGE_TYPE "creature-damage-type" "Once `combat.damageTypes` exists, every damage type that a creature deals or resists must be in it.";
    Error PARTY_SHAPE "party-shape" "A party's sheet needs a field or a pool, and its fields, pools and lists draw their ids from one stock. It has no sections. A pool's maximum is a number or one of the party's number fields, and so is what is filled in from the members, by either counting them or adding up.";
    Error ACTION_DAMAGE_EMPTY "action-damage-empty" "The damage of a creature's action needs dice, a flat number or both.";
}
