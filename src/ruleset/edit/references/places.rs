//! What names mean in the parts of a ruleset that the shape does not describe: spells, the rest of `combat`, and so on.
//!
//! Places are written as [`Mention::is_at`] reads them.

use crate::{
    ruleset::schema::id_kinds::*,
    shape::{Kind, uses::Mention},
};

type Table = &'static [(&'static [&'static Kind], &'static [&'static str])];

/// These come first, and hold even in foreign parts. No id can be spelt `itemStat`, since ids have no capitals.
static CERTAIN: Table = &[
    (&[&STAT], &["itemStat/stat"]),
    (&[&CATEGORY], &["itemStat/category"]),
    (&[&TAG], &["itemStat/tag"]),
    (&[&SLOT], &["itemStat/slot", "/catalogs/from/sheet/slots/*"]),
    (&[&FIELD], &["/party/fromMembers/sum", "/layers/fields/id"]),
];

/// Parts whose names are those of another sheet, or of an older version of this one.
const FOREIGN: [&str; 3] = ["party", "sheet/migrations", "catalogs/from"];

/// The first row that has a place says what is named there. A row without kinds is for words that only look like names.
static PLACES: Table = &[
    (&[], &["save|modifiers/against/qualities", "rows/values/#", "id|label|name|summary|column|nameColumn|blow"]),
    (&[&SLOT], &["freeSlot", "takes|drops/slots"]),
    (&[&COIN], &["material/worth/unit"]),
    (
        &[&TAG],
        &[
            "resist|immune/except",
            "mechanics|actions|onDeath|damage|attackRows|conjures|weapon|unless/qualities",
            "reaction|also/against/qualities",
            "remap|weapons|held|holding|material|takes|drops|corrodesWeapons|suppresses|wears/tags",
            "attackRows|afterAttack|weapon|grants/items/tags|notTags",
            "wielding/only/tags|notTags",
            "conjures/binds/tags|notTags",
            "creature/wears",
            "forHolds",
        ],
    ),
    (&[&CATALOG], &["catalogs|casts|unlessCatalogs|endsWhenHarmedFrom|catalog"]),
    (
        &[&ABILITY],
        &[
            "ability|abilityScore|abilityMod|checkAbility|abilities",
            "abilityChoices/*",
            "abilities|raises|abilityAtMost|abilityAtLeast/#",
        ],
    ),
    (&[&SKILL], &["skill|skills|skillMod", "sheet/skills/#"]),
    (&[&SAVE], &["save|saves|saveMod|failsSaves|evasion", "save/or", "saves/#", "sheet/saveTiers/#"]),
    (&[&SKILL, &SAVE], &["sheet/bonuses/#"]),
    (
        &[&FIELD],
        &["field|fields|abilityModFromField|tagsFrom|resistIn|atTypesIn|damageTypeIn", "budget/level", "fields/#"],
    ),
    (&[&DERIVED], &["derived", "derivedChanges/#"]),
    (&[&SECTION], &["section"]),
    (&[&LIST], &["list|listPools", "sheet/lists/#"]),
    (&[&POOL, &POOL_GROUP], &["cost/pool"]),
    (&[&POOL], &["pool|livePool", "display/pools"]),
    (&[&POOL_GROUP], &["poolGroup", "recovers/group"]),
    (&[&TRACK], &["track|liveTrack", "/resolution/penaltyFrom", "/combat/dying/successes|failures"]),
    (&[&STATE], &["liveState|state"]),
    (&[&LIVE_TEXT], &["concentration/text"]),
    (&[&CONDITION, &CONDITION_KIND, &TRACK], &["conditionImmunities"]),
    (&[&CONDITION, &CONDITION_KIND], &["conditions"]),
    (
        &[&CONDITION],
        &[
            "condition|holding|keepsOn|marked|endsWith|endsOnTarget|endsCondition|unlessImposing|userHolds",
            "conditionImmune|notImmuneTo|targetHolds|fromSelf|targetHoldsFromSelf|remainingOf|tamedWhile|savesUnless",
            "falling/prone",
            "fall|hardLanding/applies|when",
            "failures/becomes",
            "endsWhenHolder/gains",
            "dismisses/while",
        ],
    ),
    (&[&REST], &["rests|blocksRests|atRest", "oncePerTarget/until"]),
    (&[&BUDGET], &["budget|reload|refillsEveryTurn|commandedWith", "/combat/conditions/exclusive"]),
    (
        &[&DAMAGE_TYPE],
        &[
            "damageType|damageTypes|damageTypeChoice|resist|immune|vulnerable|healedBy|immuneTo|onTypes",
            "damage|plus|alternatives|harm|harms|harmsOnFail|harmsPuller|falling|resist|immune/type",
            "against/damage",
            "burns/by",
        ],
    ),
    (&[&THREAT_TIER], &["destroysUpTo/tier"]),
    (&[&FIGHT_CHECK], &["check|checks|escapeChecks", "contest/attacker|defender", "/combat/hiding/stealth|perception"]),
    (&[&SENSE], &["sense|pierced|seeIn", "senses/#"]),
    (&[&COMPONENT], &["components"]),
    (&[&SIZE], &["size|upToSize|atLeastSize|targetsUpTo"]),
    (&[&CREATURE_TYPE], &["creature/type", "types|asTypes|fromTypes", "creatureTypes/default"]),
    (&[&CREATURE_TAG], &["creature|breath|exempt|waterOnly|is|not|targetIs|sourceIs|except|anyOf/tags"]),
];

/// The kinds that a place names, which are none for a word that only looks like a name. `None` for an unknown place.
pub fn kinds_at(mention: &Mention<'_, '_>) -> Option<&'static [&'static Kind]> {
    let find = |table: Table| table.iter().find(|(_, places)| places.iter().any(|place| mention.is_at(place)));
    let is_own = || !FOREIGN.iter().any(|path| mention.is_under(path));
    find(CERTAIN).or_else(|| find(PLACES).filter(|_| is_own())).map(|(kinds, _)| *kinds)
}
