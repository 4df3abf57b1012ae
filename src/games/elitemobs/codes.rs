//! The problems of EliteMobs files.

crate::shape::codes::declare_codes! {
    Warning SYNC_UNQUOTED_PLUS "em-sync-unquoted-plus" "Without quotes, YAML drops the sign of `+5` or `-0`, so a sync meant to follow the dungeon's level becomes a fixed level, or none. Write `'+5'`.";
    Note SYNC_UNQUOTED_MINUS "em-sync-unquoted-minus" "An unquoted negative sync works. In quotes it matches the positive ones, which need them.";
    Warning SYNC_ZERO "em-sync-zero" "A sync of 0 means no sync at all, which makes this difficulty looser than the others. `'+0'` syncs to the dungeon's own level.";
    Note SYNC_LOST_PLUS "em-sync-lost-plus" "A very low fixed sync was probably once `+N`, and lost its sign when the plugin saved the file.";
    Error SYNC_UNREADABLE "em-sync-unreadable" "A level sync is a whole number, with a sign if it follows the dungeon's level. Anything else means no sync.";
    Warning SYNC_NO_LEVEL "em-sync-no-level" "A sync with a sign counts from `contentLevel`, so outside a dynamic dungeon that must be above 0.";
    Warning SYNC_ORDER "em-sync-order" "A harder difficulty allows higher gear than an easier one. Harder difficulties should sync lower.";
    Error DIFFICULTY_NAME "em-difficulty-name" "Each difficulty needs a name of its own, as text. Of two with one name, only the first can be chosen.";
    Warning DIFFICULTY_KEY "em-difficulty-key" "A difficulty has only `name`, `levelSync` and `id`, in exactly that case. Other keys are ignored.";
    Note DIFFICULTY_NO_ID "em-difficulty-no-id" "Current EliteMobs infers a difficulty's tier from its name. Version 10.7 does not: without an `id`, all filtered loot drops and no filtered power applies.";
    Warning DIFFICULTY_SAME_TIER "em-difficulty-same-tier" "Two difficulties count as the same tier, so they share all loot and powers.";
    Note DIFFICULTY_CUSTOM "em-difficulty-custom" "The difficulty is none of the three known tiers. Only a filter that gives its own id matches it.";
    Error SIZE_CATEGORY "em-size-category" "A content package needs a known `dungeonSizeCategory`, or the rest of its file is not read.";
    Warning PLAYER_COUNT "em-player-count" "The dungeon needs more players than it admits, so it can never start.";
    Error LOOT_SHAPE "em-loot-shape" "Loot is a list, and each entry names an item file, a material, coins or a command. In the short form `file.yml:0.5` there is no space after the colon.";
    Error LOOT_FIELD "em-loot-field" "The loot entry has an unknown or repeated field, and current EliteMobs refuses it.";
    Error CHANCE_NOT_NUMBER "em-chance-not-number" "A chance is a plain number from 0 to 1. Current EliteMobs refuses the entry, and 10.7 may drop it every time.";
    Error AMOUNT_NOT_INTEGER "em-amount-not-integer" "An amount is a whole number. Current EliteMobs refuses anything else, ranges such as `2~5` too.";
    Warning CHANCE_OUT_OF_RANGE "em-chance-out-of-range" "A chance is a fraction from 0 to 1, not a percentage.";
    Note NEVER_DROPS "em-never-drops" "With a chance of 0, or an amount below 1, this entry never gives anything.";
    Error FILTER_EMPTY "em-filter-empty" "A `difficultyID` needs at least one id, as text or a number. To match every difficulty, leave it out.";
    Warning FILTER_UNMATCHED "em-filter-unmatched" "No difficulty of the boss's dungeon matches this value, so it never applies there.";
    Note FILTER_NEEDS_CURRENT "em-filter-needs-current" "Version 10.7 takes a single `difficultyID` on loot and a list on a power, and ignores one in a line of text. Only current EliteMobs reads this one as meant.";
    Note FILTER_NAME_MISMATCH "em-filter-name-mismatch" "The item's file name says one difficulty and its filter another.";
    Warning ITEM_MISSING "em-item-missing" "No enabled item has this file name, so the entry never drops. Names are case-sensitive.";
    Warning BOSS_MISSING "em-boss-missing" "A phase or an objective names a boss file that does not exist. It is not reported for a dungeon or a boss that is disabled, nor for a dungeon none of whose bosses is installed.";
    Warning MISSPELT_KEY "em-misspelt-key" "The key is nearly one that the plugin reads. Keys are case-sensitive, and the plugin ignores any other without a word.";
    Warning STRAY_LOOT_FIELD "em-stray-loot-field" "A field such as `chance` stands outside the loot entry that it was meant for, so the entry keeps its default: with no chance, it always drops.";
    Warning FULL_WIDTH "em-full-width" "The parts of a line of loot, a phase or an objective are separated by a plain `:` or `=`. The plugin takes a full-width `：` or `＝` for part of the file name.";
    Warning FILE_ENDING "em-file-ending" "The plugin loads only files whose names end in `.yml`, in small letters.";
    Warning DUPLICATE_FILE "em-duplicate-file" "A file is known by its bare name, whatever folder it is in. Of two with one name, the plugin keeps only one.";
    Warning LEVEL "em-level" "A boss's level is a whole number or `dynamic`. Anything else counts as 1.";
    Warning HEALTH_MULTIPLIER "em-health-multiplier" "A health multiplier must be a number above 0. Anything else counts as 1.";
    Warning ENCHANTMENT_FORMAT "em-enchantment-format" "An enchantment or potion effect is a name, a comma and a level. Without the comma it is skipped, and an unreadable level counts as 1.";
    Warning ENUM "em-enum" "The value is not one that the plugin knows for `itemType`, `scalability` or `contentType`.";
}
