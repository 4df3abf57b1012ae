//! Where the lists and blocks of a ruleset are, from its root. A layer's items are at the same paths from the layer.

macro_rules! paths {
    ($($name:ident $path:literal;)*) => {
        $(pub const $name: &str = $path;)*
        #[cfg(test)]
        pub const ALL: &[&str] = &[$($name),*];
    };
}

paths! {
    CATALOGS "catalogs";
    LAYERS "layers";
    RESTS "rests";
    RESOLUTION "resolution";
    PROFICIENCY_TIERS "resolution/proficiencyTiers";
    ABILITY_MODIFIER "resolution/abilityModifier";
    DIFFICULTY_LADDER "resolution/difficultyLadder";
    CATEGORIES "items/categories";
    RARITIES "items/rarities";
    RARITY_CAPS "items/rarityCaps";
    TAGS "items/tags";
    STATS "items/stats";
    SLOTS "items/slots";
    BINDING "items/binding";
    CARRY "items/carry";
    CURRENCIES "items/currencies";
    LOOT_TABLES "items/lootTables";
    STARTING_GEAR "items/startingGear";
    REVEALS "items/revealsFakes";
    MARKET "items/market";
    PRICE_LEVELS "items/market/prices";
    PLACES "items/market/places";
    SELLERS "items/market/sellers";
    UNSOLD "items/market/unsold";
    ABILITIES "sheet/abilities";
    SKILLS "sheet/skills";
    SAVES "sheet/saves";
    FIELDS "sheet/fields";
    DERIVED "sheet/derived";
    SECTIONS "sheet/sections";
    SHEET_LISTS "sheet/lists";
    POOLS "sheet/live/pools";
    TRACKS "sheet/live/tracks";
    LIVE_TEXTS "sheet/live/text";
    STATES "sheet/live/states";
    CONDITIONS "sheet/live/conditions";
    BUDGETS "combat/economy/budgets";
    THREAT_TIERS "combat/threat/tiers";
    CONDITION_EFFECTS "combat/conditions";
    DAMAGE_TYPES "combat/damageTypes";
    FIGHT_CHECKS "combat/checks";
    SENSES "combat/senses";
    COMPONENTS "combat/components";
    SIZES "combat/sizes/order";
    CREATURE_TYPES "combat/creatureTypes/types";
    CREATURE_TAGS "combat/creatureTypes/tags";
}

/// A layer's own ladder, from the layer.
pub const LAYER_LADDER: &str = "difficultyLadder";
