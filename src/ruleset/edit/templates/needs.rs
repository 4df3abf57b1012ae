//! The parts of a ruleset that a template cannot do without, and the least that supplies each.

use serde_json::{Value, json};

use super::{
    Answers, Hindrance, Regains, Spell, Template,
    builder::{Builder, pool_die},
    terms,
    uses::give_effect,
};
use crate::{
    document::{Change, Node},
    ruleset::{
        edit::item_keys::has_health,
        model::{Holds, Ruleset},
        schema::{id_kinds, paths},
    },
    shape::{Draft, Refusal, refuse},
    text::words::{from_id, quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Categories,
    Health,
    Fights,
    ThreatTier,
    Catalog(Holds),
    Binding,
    Rest,
    Money,
}

impl Template {
    /// What the ruleset lacks for these answers, in the order in which [`add`](Self::add) supplies it.
    pub fn missing(self, ruleset: Ruleset<'_>, answers: &Answers) -> Vec<Need> {
        use Template::*;
        let heals = self == HealingPotion || (matches!(self, Wand | Scroll) && answers.spell == Spell::Heals);
        let fights =
            matches!(self, MeleeWeapon | RangedWeapon | Shield | Armor | Monster) || (heals && !has_health(ruleset));
        let lacks_fights = fights && !ruleset.at("combat").exists();
        let has_catalog = answers.catalog.is_some() || ruleset.catalogs().any(|catalog| catalog.holds == self.holds());
        let binds = self == CursedItem || (matches!(self, Wand | Ring) && answers.binds);
        let lacks = [
            (Need::Categories, self != Monster && !ruleset.root.has("items")),
            (Need::Health, lacks_fights && health(ruleset).is_none()),
            (Need::Fights, lacks_fights),
            (Need::ThreatTier, self == Monster && ruleset.threat_tiers().is_empty()),
            (Need::Catalog(self.holds()), !has_catalog),
            (Need::Binding, binds && !ruleset.binding().exists()),
            (Need::Rest, self == Wand && answers.regains != Regains::Nothing && ruleset.rests().is_empty()),
            (Need::Money, self == Service && ruleset.coins().next().is_none()),
        ];
        lacks.into_iter().filter(|(_, is_lacking)| *is_lacking).map(|(need, _)| need).collect()
    }
}

/// Says how many items a character may have bound, without which no item can bind.
pub fn add_binding(draft: &mut Draft) -> Result<(), Refusal> {
    Need::Binding.add(&mut Builder::new(draft))
}

impl Need {
    /// As it follows "This ruleset has no".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Categories => "item categories",
            Self::Health => "health pool",
            Self::Fights => "fight rules",
            Self::ThreatTier => "threat tiers",
            Self::Catalog(Holds::Creatures) => "catalog of creatures",
            Self::Catalog(_) => "catalog of items",
            Self::Binding => "rule for binding items",
            Self::Rest => "rests",
            Self::Money => "coins",
        }
    }

    pub(super) fn add(self, builder: &mut Builder<'_>) -> Result<(), Refusal> {
        let ruleset = builder.ruleset();
        match self {
            Self::Categories => builder.declare(&id_kinds::CATEGORY, terms::GEAR.label(ruleset), json!({})).map(drop),
            Self::Health => {
                let max = if ruleset.rolls_pools() { 7 } else { 10 };
                let label = builder.draft.free_label(&ruleset.address(paths::POOLS), terms::HEALTH.label(ruleset));
                builder.declare(&id_kinds::POOL, &label, json!({ "max": { "const": max } })).map(drop)
            }
            Self::Fights => add_fights(builder),
            Self::ThreatTier => {
                builder.declare(&id_kinds::THREAT_TIER, terms::MINOR_FOE.label(ruleset), json!({})).map(drop)
            }
            Self::Catalog(holds) => {
                let term = if holds == Holds::Creatures { &terms::FOES } else { &terms::GOODS };
                let label = builder.draft.free_label(&ruleset.address(paths::CATALOGS), term.label(ruleset));
                builder.declare_catalog(holds, &label).map(drop)
            }
            Self::Binding => {
                let label = terms::BINDING.label(ruleset);
                builder.say(format!("Add {}: a character can be bound to 3 items", quoted(label)));
                builder.set(paths::BINDING, json!({ "label": label, "max": { "const": 3 } }))
            }
            // The answers name these, and they are declared where they are written.
            Self::Rest | Self::Money => Ok(()),
        }
    }
}

/// What a fight could count health on.
fn health(ruleset: Ruleset<'_>) -> Option<Value> {
    let starts_full = |id: &&str| ruleset.pools().by_id(id).get("start").str() != Some("empty");
    let pool = ruleset.at("battle/health/pool").str().or(terms::HEALTH.find_in(ruleset.pools()));
    pool.filter(starts_full).map(|id| json!({ "pool": id }))
}

/// The plainest fight that the ruleset's dice allow, made to suit the items that there are.
fn add_fights(builder: &mut Builder<'_>) -> Result<(), Refusal> {
    let document = builder.draft.document().clone();
    let ruleset = Ruleset::new(&document);
    match ruleset.resolution().get("kind").str() {
        Some("dice-highest") => return refuse("The Engine has no fights for checks that keep the highest die"),
        Some("symbol-pool") => return refuse("Fights with symbol dice need rules of their own. Add them under Combat"),
        _ => {}
    }
    let Some(health) = health(ruleset) else { return refuse("Fights need a pool for health") };
    let budgets = budgets(ruleset);
    let mut combat = match pool_die(ruleset) {
        Some(sides) => json!({
            "kind": "dice-pool", "health": health, "defense": { "const": 1 },
            "initiative": { "dice": { "count": 1, "sides": sides } }, "pool": {},
        }),
        None => {
            let number = |key, most, usual| {
                let written = ruleset.at("resolution/dice").get(key).int();
                written.filter(|number| (1..=most).contains(number)).unwrap_or(usual)
            };
            let (count, sides) = (number("count", 10, 1), number("sides", 1000, 20));
            let dice = json!({ "count": count, "sides": sides });
            json!({
                "kind": "attack-vs-defense", "health": health, "defense": { "const": count * (sides + 1) / 2 },
                "initiative": { "dice": dice }, "attackRoll": { "dice": dice },
            })
        }
    };
    if let Some(defense) = terms::DEFENSE.find_in(ruleset.derived()) {
        combat["defense"] = json!({ "derived": defense });
    }
    combat["economy"] = json!({ "budgets": budgets });
    if ruleset.items().any(|item| item.data.get("attack").has("reach") || item.data.get("attack").has("range")) {
        combat["economy"]["movement"] = json!({ "const": 12 });
        combat["distance"] = json!({ "label": "m", "perCell": 2 });
    }
    builder.set("combat", combat)?;
    builder.set("coverage/combat", true)?;
    builder.say("Add simple fight rules, which you can change under Combat");

    let unpaid = uses(ruleset).filter(|usage| !usage.has("budget") && !usage.has("free"));
    let paid: Vec<Change> =
        unpaid.map(|usage| Change::Set(usage.address().child("budget"), budgets[0]["id"].clone())).collect();
    if !paid.is_empty() {
        builder.say("Make the uses of the other items take an action in a fight");
    }
    builder.draft.apply(paid)?;

    let harmful = uses(ruleset).filter(|usage| matches!(usage.get("kind").str(), Some("attack" | "debuff")));
    let on_hit = ruleset.items().flat_map(|item| item.data.at("attack/onHit").items());
    let applied = harmful.flat_map(|usage| usage.get("applies").items()).chain(on_hit);
    for id in applied.filter_map(|applied| applied.get("condition").str()) {
        if ruleset.conditions().by_id(id).exists() {
            give_effect(builder, id, Hindrance::Weakens)?;
        }
    }
    Ok(())
}

/// The budgets that items already name, or else one action.
fn budgets(ruleset: Ruleset<'_>) -> Vec<Value> {
    let parts = ruleset.items().flat_map(|item| ["attack", "toggle", "forms"].map(|key| item.data.get(key)));
    let mut ids: Vec<&str> = Vec::new();
    for id in parts.chain(uses(ruleset)).filter_map(|part| part.get("budget").str()) {
        if !ids.contains(&id) && ids.len() < 8 {
            ids.push(id);
        }
    }
    if ids.is_empty() {
        return vec![json!({ "id": "action", "label": terms::ACTION.label(ruleset), "per": "turn" })];
    }
    ids.into_iter().map(|id| json!({ "id": id, "label": from_id(id), "per": "turn" })).collect()
}

fn uses(ruleset: Ruleset<'_>) -> impl Iterator<Item = Node<'_>> {
    let holders = ruleset.items().flat_map(|item| {
        [item.data].into_iter().chain(item.data.get("moreUses").items()).chain(item.data.get("useTable").items())
    });
    holders.map(|holder| holder.get("use")).filter(|usage| usage.is_object())
}
