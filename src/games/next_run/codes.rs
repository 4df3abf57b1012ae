//! The problems of Next Run mods.

crate::shape::codes::declare_codes! {
    Warning LOOSE_JSON "nr-loose-json" "Comments and trailing commas are not JSON, and the game may refuse the file.";
    Error MODINFO_MISSING "nr-modinfo-missing" "The game skips a mod folder that has no `modinfo.json`.";
    Note MODINFO_TITLE "nr-modinfo-title" "The mod has no title to show in the Workshop.";
    Warning ORDER_TYPE "nr-order-type" "A mod's `order` must be a number. The mod with the higher one wins.";
    Warning ORDER_TIE "nr-order-tie" "Two mods of the same order set one value differently, so which one wins is not certain.";
    Note OVERRIDDEN "nr-overridden" "A mod with a higher order sets this value too, and wins.";
    Note WORKSHOP_COPY "nr-workshop-copy" "This is a subscribed Workshop mod, which the game overwrites at every start unless you are its author. To build on it, remove its Workshop keys and rename its folder.";
    Note UNKNOWN_COMPONENT "nr-unknown-component" "The guide does not list this component, though the game has some that it leaves out. It is a warning when the name is one letter or a capital away from a known one.";
    Note UNKNOWN_FIELD "nr-unknown-field" "The guide does not list this field, though the game has some that it leaves out. It is a warning when the name is one letter or a capital away from a known one.";
    Error WRONG_TYPE "nr-wrong-type" "The value is of the wrong sort, such as a number in quotes.";
    Warning NULL "nr-null" "The guide gives no way to delete something, and `null` is taken as a value. To stop an entry from dropping, give it a chance of 0.";
    Warning ENUM "nr-enum" "The guide does not list this word for this field.";
    Warning MIN_MAX "nr-min-max" "After merging, the least is above the most.";
    Warning NEGATIVE "nr-negative" "A chance, a quantity, a price or a number of shop slots is below 0.";
    Error ENTRY_NO_OBJ "nr-entry-no-obj" "A list entry needs an `obj`, which says what it gives and which of the game's entries it changes.";
    Note CHANCE_SCALE "nr-chance-scale" "One list mixes chances below 1 with chances of 10 or more, as if fractions and percentages were confused.";
    Note LIST_REPLACED "nr-list-replaced" "A list of plain values is not merged: the mod's list replaces the game's. It is a warning when values are lost that way.";
    Warning LIST_DEAD "nr-list-dead" "After merging, every chance in the list is 0. Needs the game's own data.";
    Warning COST_PAIR "nr-cost-pair" "A cost has a number and no resource, or a resource and no number. Needs the game's own data.";
    Warning UNKNOWN_ENTITY "nr-unknown-entity" "Neither the game nor a mod has an entity with this id. Needs the game's own data.";
    Warning UNKNOWN_LIST "nr-unknown-list" "Neither the game nor a mod has a list with this name. Needs the game's own data.";
    Warning UNKNOWN_SLOT "nr-unknown-slot" "No entity's `Slot` has this name. Needs the game's own data.";
    Warning NO_PRICE "nr-no-price" "A shop offers something that has no `Cost`. Needs the game's own data.";
    Note LEARN_TOO_MANY "nr-learn-too-many" "The class learns more than its list holds. Needs the game's own data.";
    Note NO_CHANGE "nr-no-change" "The mod repeats the game's own value, which only overrides other mods. Needs the game's own data.";
    Warning LANGUAGE_FILE "nr-language-file" "The game reads only text files named for one of its 13 languages, such as `enUS.json`.";
}
