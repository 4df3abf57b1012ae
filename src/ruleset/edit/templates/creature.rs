//! A monster whose numbers are those of a threat tier.

use serde_json::{Value, json};

use super::{
    Answers,
    builder::{Builder, amount, find, pool_die, prose},
    defaults::cell,
    peers::median,
    terms,
};
use crate::{
    document::{Node, number},
    odds::Dice,
    ruleset::{
        edit::gifts::Gift,
        model::{Ruleset, id_of},
        preview::{economy::all_creatures, sheet::Sheet},
        schema::id_kinds,
    },
    shape::{Refusal, refuse},
    text::words::{id_from_label, quoted},
};

const MOST_LOOT_LINES: usize = 48;

/// The `creature` object.
pub(super) fn at_tier(builder: &mut Builder<'_>, ruleset: Ruleset<'_>, answers: &Answers) -> Result<Value, Refusal> {
    let named = |kind, name: &String| {
        find(ruleset, kind, name).ok_or_else(|| Refusal(format!("There is no {} {}", kind.noun, quoted(name))))
    };
    let tier = match &answers.tier {
        Some(name) => ruleset.threat_tiers().by_id(named(&id_kinds::THREAT_TIER, name)?),
        None => ruleset.threat_tiers().nth(0),
    };
    let usual = |key| median(all_creatures(ruleset).filter_map(|(_, entry)| entry.get("creature").get(key).num()));
    let mut creature = json!({
        "tier": id_of(tier),
        "health": number(middle(tier.get("health")).round().max(1.0)),
        "defense": tier.get("defense").int().unwrap_or(0),
        "initiativeModifier": number(usual("initiativeModifier").unwrap_or(0.0)),
    });

    let name = Some(answers.attack_name.trim()).filter(|name| !name.is_empty()).unwrap_or(terms::ATTACK.label(ruleset));
    let name = prose(name, 80, "The name of an attack")?;
    let Some(budget) = ruleset.budgets().nth(0).get("id").str() else {
        return refuse("The fight rules have no budget for an attack to spend");
    };
    let damage = builder.damage(answers.amount.unwrap_or_else(|| tier_damage(ruleset, tier)));
    let mut action = json!({
        "id": id_from_label(terms::id_stem(name), '_', "attack", |_| false), "name": name, "budget": budget,
        "toHit": tier.get("toHit").int().unwrap_or(0), "damage": amount(damage),
    });
    if let Some(word) = &answers.damage_type {
        action["damage"]["type"] = builder.damage_type(word)?.into();
    }
    if let Some(cell) = cell(ruleset) {
        let walk = || Some(Sheet::blank(ruleset).value(ruleset.at("combat/economy/movement"))).filter(|far| *far > 0.0);
        creature["speed"] = number(usual("speed").or_else(walk).unwrap_or(6.0 * cell).min(10_000.0));
        let distance = answers.distance.unwrap_or(cell);
        action[if distance > 2.0 * cell { "range" } else { "reach" }] = number(distance);
    }
    creature["actions"] = json!([action]);
    if let Some(drops) = &answers.loot {
        creature["loot"] = loot_table(builder, ruleset, &answers.name, drops)?.into();
    }
    Ok(creature)
}

/// The id of the table that `drops` names, or else of a new one with a line for each thing that it lists.
fn loot_table(builder: &mut Builder<'_>, ruleset: Ruleset<'_>, monster: &str, drops: &str) -> Result<String, Refusal> {
    if let Some(table) = find(ruleset, &id_kinds::TABLE, drops) {
        return Ok(table.to_owned());
    }
    let lines: Result<Vec<Value>, String> =
        Gift::read_list(ruleset, drops).and_then(|gifts| gifts.iter().map(Gift::loot_line).collect());
    let lines = lines.map_err(Refusal)?;
    if lines.len() > MOST_LOOT_LINES {
        return refuse(format!("A loot table has at most {MOST_LOOT_LINES} lines"));
    } else if lines.len() > 1 {
        builder.caution("It drops one of these each time");
    }
    let label = builder.draft.free_label(&ruleset.list_address(&id_kinds::TABLE), format!("{monster} loot").trim());
    builder.declare(&id_kinds::TABLE, &label, json!({ "entries": lines }))
}

/// Halfway between the two ends of a tier's range.
fn middle(range: Node<'_>) -> f64 {
    let low = range.nth(0).num().unwrap_or(1.0);
    low.midpoint(range.nth(1).num().unwrap_or(low))
}

/// Dice that deal about the middle of a tier's damage on a hit.
pub(super) fn tier_damage(ruleset: Ruleset<'_>, tier: Node<'_>) -> Dice {
    let wanted = middle(tier.get("damagePerRound")).clamp(1.0, 3000.0);
    let dice = match pool_die(ruleset) {
        Some(sides) => {
            let target = ruleset.at("combat/pool/damageTarget").num().or(ruleset.at("resolution/target/default").num());
            let faces = f64::from(sides);
            let chance = ((faces - target.unwrap_or(faces / 2.0) + 1.0) / faces).clamp(0.1, 1.0);
            // The successes to spare on a hit add about one die.
            Dice::new((wanted / chance - 1.0).round().clamp(1.0, 999.0) as u16, sides, 0)
        }
        None if wanted < 2.0 => None,
        None if wanted < 3.0 => Dice::new(1, 4, 0),
        None => {
            let count = (wanted / 3.5).floor().max(1.0);
            Dice::new(count as u16, 6, (wanted - 3.5 * count).round().max(0.0) as i32)
        }
    };
    dice.unwrap_or(Dice::fixed(1))
}
