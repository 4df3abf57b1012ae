//! The problems of Stardew Valley's monster data.

crate::shape::codes::declare_codes! {
    Error TOO_FEW_FIELDS "sv-too-few-fields" "A monster's line needs 15 fields (13 in version 1.5). The game throws when a monster with fewer spawns.";
    Warning EXTRA_FIELDS "sv-extra-fields" "The line has more than 15 fields. Most often the shown name holds a slash, which starts a new field.";
    Error BAD_INTEGER "sv-bad-integer" "The field must be a whole number, with no point, comma or exponent. It is only a warning for a field that the game does not read, or reads leniently.";
    Error BAD_NUMBER "sv-bad-number" "The field or chance must be a plain number, such as `.75`. The game throws when the monster spawns.";
    Error BAD_BOOLEAN "sv-bad-boolean" "The field must be `true` or `false`. The game throws when the monster spawns.";
    Warning DECIMAL_COMMA "sv-decimal-comma" "The game reads a comma as a thousands mark, so `0,05` is 5. Write a point.";
    Error DROPS_ODD "sv-drops-odd" "A drop list is pairs of an id and a chance. With a word left over, the game throws.";
    Error DROPS_SPACING "sv-drops-spacing" "Version 1.5 throws on an empty drop list or a stray space in one. It writes `80 0` for no drops.";
    Error DROP_ID_NOT_INTEGER "sv-drop-id-not-integer" "Version 1.5 takes only whole numbers as item ids.";
    Warning CHANCE_OUT_OF_RANGE "sv-chance-out-of-range" "A drop's chance is a fraction from 0 to 1, not a percentage. At 1 or more it always drops, and at 0 or less never.";
    Warning DROP_PAIR_SWAPPED "sv-drop-pair-swapped" "The id looks like a chance. The id comes first, then the chance.";
    Warning NEGATIVE_ID_UNKNOWN "sv-negative-id-unknown" "In a drop list a negative id is not a category. It gives 1 to 3 of a resource: -0 copper, -2 iron, -4 coal, -6 gold, -10 iridium, -12 wood, -14 stone.";
    Warning RESOURCE_ID_UNSIGNED "sv-resource-id-unsigned" "This id is a resource's short code without its minus, and so names something else, such as a stone node.";
    Warning HEALTH_NOT_POSITIVE "sv-health-not-positive" "The monster has no health. For a mine monster, health below 0 or damage below -1 is an error: the game throws when it rolls their bonus.";
    Note COINS_UNUSED "sv-coins-unused" "Monsters never drop the coins in their line, so changing them does nothing.";
    Note NEVER_HIT "sv-never-hit" "Every attack on this monster misses. A mine monster's dodge chance doubles once the mine's bottom is reached.";
    Warning UNKNOWN_MONSTER "sv-unknown-monster" "The patch edits a monster that neither the game nor this pack has, so it is skipped unless another mod adds it. Keys are case-sensitive.";
    Note NEW_MONSTER "sv-new-monster" "The game spawns only the monsters its code knows. A new key needs another mod to use it.";
    Warning MONSTER_MISSING "sv-monster-missing" "The game throws when it spawns a monster that the table lacks. It is only a note when just the two monsters of version 1.6 are absent.";
    Error FIELD_INDEX "sv-field-index" "A patch names a field by its number, from 0 to 14.";
    Error FIELD_SLASH "sv-field-slash" "A single field's value cannot hold a slash. Content Patcher refuses the whole patch.";
    Error APPEND_DELIMITER "sv-append-delimiter" "Adding to a drop list needs `\"Delimiter\": \" \"`. Without it the new id runs into the last chance.";
    Note REPLACES_DROPS "sv-replaces-drops" "The patch overwrites a whole drop list, and with it whatever other mods added. An `Append` operation adds a drop and keeps the rest.";
    Error FILE_MISSING "sv-file-missing" "A patch includes or loads a file that is not in the pack, so Content Patcher skips it. The path runs from the folder of content.json, and its letter case does not matter.";
    Error UNKNOWN_WORD "sv-unknown-word" "A patch's `Action`, or a text operation's `Operation`, `ReplaceMode` or first `Target`, is not a word that Content Patcher knows. It skips the patch.";
    Warning MISSPELT_KEY "sv-misspelt-key" "Content Patcher ignores a key that it does not know, and all that is under it. Letter case does not matter.";
    Warning MISSPELT_TARGET "sv-misspelt-target" "The patch's target is nearly `Data/Monsters`. The game has no such asset, so the patch never applies.";
}
