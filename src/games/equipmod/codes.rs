//! The problems of EquipMod's configuration. How the plugin meets a bad value is not known.

crate::shape::codes::declare_codes! {
    Error FLATTENED "eq-flattened" "A section is empty and its keys stand at the top level, as when the sample is pasted from the manual without its indents.";
    Error WRONG_TYPE "eq-wrong-type" "The value is of the wrong sort, such as `5%` where a number belongs, and cannot work as written.";
    Note UNKNOWN_KEY "eq-unknown-key" "The manual does not list this key. It may be misspelt, or newer than the manual.";
    Warning ENUM "eq-enum" "The manual does not list this word for `level-mode`, `preview-on-close` or `operation`.";
    Error NEGATIVE_COST "eq-negative-cost" "A cost or a lock multiplier is below 0.";
    Warning MULTIPLIERS_SHORT "eq-multipliers-short" "There should be a multiplier for no locks and one for each lock allowed. Further locks use the last one.";
    Warning MULTIPLIERS_FALL "eq-multipliers-fall" "Locking more affixes costs less than locking fewer.";
    Error SLOTS_RANGE "eq-slots-range" "An item has 1 to 4 affix slots.";
    Warning LOCK_ALL "eq-lock-all" "A player can lock every slot, and then pays for a reforge that can change nothing.";
    Error LEVEL_RANGE "eq-level-range" "The starting level must be at least 1, and at most the highest level.";
    Warning LEVEL_KEY "eq-level-key" "A level table's keys are whole numbers from 1 to the highest level, and `default` for chances and pity. This entry is never used.";
    Error CHANCE_OUT_OF_RANGE "eq-chance-out-of-range" "An upgrade chance is a fraction from 0 to 1, not a percentage.";
    Error LEVEL_UNREACHABLE "eq-level-unreachable" "At this level there is neither a chance nor pity, so no affix can ever rise. With several slots that holds for the highest level too, since the other slots rise while one is already there.";
    Note CURVE_REVERSED "eq-curve-reversed" "Upgrading gets easier at a higher level: the chance rises, or the pity falls.";
    Note PITY_OVERRIDDEN "eq-pity-overridden" "A `pity-count` above 0 holds at every level, so the pity table is not used.";
    Warning POOL_EMPTY "eq-pool-empty" "There are no affixes, so the plugin uses its built-in ones.";
    Error UNKNOWN_AFFIX "eq-unknown-affix" "A slot's pool names an affix that `affix-pool` does not have.";
    Note AFFIX_UNUSED "eq-affix-unused" "No slot in use can draw this affix.";
    Warning SLOT_KEY "eq-slot-key" "Slot pools are keyed 1 to 4. This one is never used.";
    Warning SLOT_NO_CANDIDATES "eq-slot-no-candidates" "On some or all items, this slot has no affix to draw.";
    Error AFFIX_KIND "eq-affix-kind" "An affix needs an `attribute` or an `effect`, or it does nothing. Having both is a warning.";
    Note UNKNOWN_EFFECT "eq-unknown-effect" "The manual does not name this effect.";
    Warning GROUP_MISSING "eq-group-missing" "An effect against undead or arthropods needs a list in `combat-groups` that says which creatures those are.";
    Warning WEIGHT "eq-weight" "An affix with a weight of 0 or less is never drawn.";
    Error RANGE_SHAPE "eq-range-shape" "A range is two numbers, the least first.";
    Warning VALUES_GAP "eq-values-gap" "The affix has no range for some levels, which then use its fallback range. This often follows raising the highest level.";
    Warning VALUES_FALL "eq-values-fall" "The affix is weaker at this level than at the one before.";
    Warning PERCENT_SCALE "eq-percent-scale" "With `MULTIPLY_SCALAR_1` a value is a fraction: 0.05 is 5%, and 5 is 500%.";
}
