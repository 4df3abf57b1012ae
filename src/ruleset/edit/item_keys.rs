//! Which keys are worth offering on an item: those that the Engine would take beside the ones it has.

use crate::{
    document::Node,
    ruleset::{
        model::{ItemData, Ruleset},
        schema::paths,
    },
};

/// The keys of an item and of its entry, under the headings that they are offered by.
pub const GROUPS: [(&str, &[&str]); 6] = [
    ("In a fight", &["attack", "toggle", "ammoRider", "forms"]),
    ("When it is used", &["use", "moreUses", "charges", "useTable", "moreUsesRolled", "stores"]),
    ("While it is held", &["worn", "carried", "statsIf", "touchHarms"]),
    ("Who may have it", &["requires", "binds", "userNeeds", "userNeedsAny"]),
    ("Buying and selling", &["sold", "service", "risky", "passesFor", "tells", "foolsReveal"]),
    ("Finding it", &["aliases", "icon", "filters"]),
];

/// Whether an item may be given one of the keys of [`GROUPS`], `slots` or `stack`.
pub fn suits_item(ruleset: Ruleset<'_>, item: Node<'_>, key: &str) -> bool {
    let has_fights = ruleset.at("combat").exists();
    let is_on_sale = item.cost().exists() || item.is_fake();
    match key {
        "aliases" | "icon" => true,
        "filters" => ruleset.entry_at(&item.address()).is_some_and(|(catalog, _)| catalog.header.has("filters")),
        "sold" => is_on_sale && ruleset.market().exists(),
        "risky" => is_on_sale,
        _ if item.is_service() => false,
        "service" => item
            .members()
            .all(|(key, _)| matches!(key, "category" | "rarity" | "tags" | "stats" | "cost" | "sold" | "risky")),
        "attack" => has_fights && can_be_worn(item),
        "worn" | "requires" => can_be_worn(item),
        "toggle" | "forms" => has_fights,
        // A fake is bound exactly when the real thing is.
        "binds" => !item.is_fake(),
        "ammoRider" => has_fights && item.tags().next().is_some(),
        "moreUses" | "useTable" | "userNeeds" => item.has("use"),
        "moreUsesRolled" => item.get("moreUses").items().any(|further| further.has("uses")),
        "userNeedsAny" => item.has("userNeeds"),
        "touchHarms" => has_health(ruleset),
        "statsIf" => ruleset.stats().items().any(|stat| stat.get("type").str() == Some("number")),
        "tells" => item.is_fake(),
        "foolsReveal" => item.is_fake() && !ruleset.at(paths::REVEALS).is_empty(),
        _ => true,
    }
}

/// Whether fights of either kind say what health is.
pub(super) fn has_health(ruleset: Ruleset<'_>) -> bool {
    ruleset.at("combat/health").exists() || ruleset.at("battle/health").exists()
}

pub fn is_worn(item: Node<'_>) -> bool {
    !item.slots().is_empty() || item.binds()
}

/// A fake cannot be given a slot, since it takes those of the real thing.
fn can_be_worn(item: Node<'_>) -> bool {
    is_worn(item) || !item.is_fake()
}

/// Whether an attack may be given the key at this path.
pub fn suits_attack(ruleset: Ruleset<'_>, item: Node<'_>, path: &str) -> bool {
    let attack = item.get("attack");
    match path {
        "reach" | "range" => ruleset.at("combat/distance").exists(),
        "versatile" => !item.slots().is_empty(),
        "offHand" => ruleset.at("combat/offHand").exists(),
        "toHit/target" => ruleset.rolls_pools(),
        "damage/minimum" => ruleset.fights_with_pools(),
        "damage/rerollUpTo" => !ruleset.rolls_pools(),
        "damage/oneHanded" => attack.at("damage/sheetBonus").exists(),
        "ammo/recover" => !attack.has("clip"),
        "clip" => !attack.at("ammo/recover").exists(),
        _ => true,
    }
}

/// Whether a use of an item may be given the key at this path.
pub fn suits_use(ruleset: Ruleset<'_>, item: Node<'_>, usage: Node<'_>, path: &str) -> bool {
    let kind = usage.get("kind").str().unwrap_or_default();
    let (rolls, deals) = (usage.get("attackRoll").is_true(), usage.has("amount") && kind != "heal");
    match path {
        "free" => !usage.has("budget"),
        "budget" => ruleset.at("combat").exists() && !usage.has("free"),
        "consumes" => !usage.has("charges"),
        "charges" => item.has("charges") && !usage.has("consumes"),
        "chargeStep" | "chargesPerRound" => usage.has("charges"),
        "plus" | "damageType" => deals,
        "amountAdd" | "amountAgainst" => usage.has("amount"),
        "toHit" => rolls,
        "toHit/target" => ruleset.rolls_pools(),
        "halfOnMiss" => rolls && deals,
        "saveDifficulty" => !usage.has("sheetDifficulty"),
        "sheetDifficulty" => !usage.has("saveDifficulty"),
        "restore" => matches!(kind, "heal" | "buff"),
        "temporary" => !ruleset.at("combat/health/track").exists(),
        "zone" | "clears" | "friendlyFire" => usage.has("area"),
        "pushesOutSaved" => usage.has("area") && usage.has("save"),
        "stabilizes" => ruleset.at("combat/dying").exists(),
        "teleport" => ruleset.at("combat/distance").exists() && !usage.has("area"),
        "repeats" => usage.get("concentration").is_true(),
        "rollsTable" => item.has("useTable"),
        _ => true,
    }
}
