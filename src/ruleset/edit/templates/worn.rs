//! What works by being worn or held: armor, shields, rings, curses and lights.

use serde_json::{Value, json};

use super::{
    Answers, Bonus, BonusTo, Template,
    builder::{Builder, add_tag},
    guard::{guard_for, guards},
    peers::{Peers, commonest},
    terms,
    weapon::held,
};
use crate::{
    document::{Node, number},
    ruleset::{
        edit::recipes::{Held, Total, count_toward},
        model::{ItemData, Ruleset, SCHEMA},
        schema::{id_kinds, paths},
    },
    shape::{Draft, Refusal, refuse},
    text::words::numeral,
};

/// The `slots` of something that is worn on the body, with a slot declared if there is none for that.
pub fn body_slot(draft: &mut Draft) -> Result<Value, Refusal> {
    on_body(&mut Builder::new(draft))
}

fn on_body(builder: &mut Builder<'_>) -> Result<Value, Refusal> {
    let ruleset = builder.ruleset();
    let known = usual_slot(ruleset, Template::Armor).or(terms::BODY.find_in(ruleset.slots()));
    let slot = match known {
        Some(slot) => slot.to_owned(),
        None => builder.declare(&id_kinds::SLOT, terms::BODY.label(ruleset), json!({}))?,
    };
    Ok(json!({ slot: 1 }))
}

fn usual_slot(ruleset: Ruleset<'_>, template: Template) -> Option<&str> {
    let peers = Peers::of(ruleset, template);
    commonest(peers.items.iter().flat_map(|item| item.slots().members().map(|(slot, _)| slot)))
}

/// Makes armor or a shield count, by the stat that the ruleset has for that, by a new one, or else by a modifier.
pub(super) fn protect(
    builder: &mut Builder<'_>,
    ruleset: Ruleset<'_>,
    template: Template,
    answers: &Answers,
    item: &mut Value,
) -> Result<(), Refusal> {
    let guard = guard_for(ruleset, template);
    item["slots"] = match guard.and_then(|guard| guard.read.get("slot").str()) {
        Some(slot) => json!({ slot: 1 }),
        None if template == Template::Shield => held(builder, 1)?,
        None => on_body(builder)?,
    };
    if let Some(tag) = guard.and_then(|guard| guard.read.get("tag").str()) {
        add_tag(item, tag.to_owned())?;
    }
    let stat = match guard {
        Some(guard) => Some(guard.stat.to_owned()),
        None if guards(ruleset).is_empty() => new_guard(builder)?,
        None => None,
    };
    match stat {
        Some(stat) => builder.give_stat(item, &stat, answers.protection)?,
        None if answers.protection.fract() != 0.0 || !(1.0..=100.0).contains(&answers.protection) => {
            return refuse("Protection is a whole number from 1 to 100");
        }
        None => item["worn"] = json!({ "modifiers": [{ "to": "defense", "flat": number(answers.protection) }] }),
    }
    // Where all armor asks for training, so does this, unless the Game Master would read only half of that.
    let peers = Peers::of(ruleset, template);
    if let Some(requires) = peers.plainest().get("requires").present().filter(|_| peers.all_have("requires")) {
        let is_told = |need: Node<'_>| need.get("otherwise").has("modifiers") || need.get("otherwise").has("effects");
        if requires.items().all(is_told) {
            item["requires"] = requires.to_plain_value();
        } else {
            builder
                .caution("Others of its sort ask something of their wearer. To ask the same, start from one of them");
        }
    }
    Ok(())
}

/// Counts a stat for armor toward the defense, and declares it if need be. `None` when there is no room for that.
fn new_guard(builder: &mut Builder<'_>) -> Result<Option<String>, Refusal> {
    let ruleset = builder.ruleset();
    let is_number = |id: &&str| ruleset.stats().by_id(id).get("type").str() == Some("number");
    let mut trial = Draft::new(ruleset.document, &SCHEMA);
    let mut declarer = Builder::new(&mut trial);
    let stat = match terms::ARMOR.find_in(ruleset.stats()).filter(is_number) {
        Some(id) => Ok(id.to_owned()),
        None => {
            let max = if ruleset.fights_with_pools() { 2 } else { 8 };
            declarer.declare(&id_kinds::STAT, terms::ARMOR.label(ruleset), json!({ "max": max }))
        }
    };
    let Ok(stat) = stat else { return Ok(None) };
    let Ok(plan) = count_toward(declarer.ruleset(), &stat, &Total::Defense, Held::Worn) else { return Ok(None) };
    let declared = declarer.finish(ruleset.address(paths::STATS)).brings;
    builder.draft.apply(trial.into_changes())?;
    declared.into_iter().for_each(|step| builder.say(step));
    builder.follow(plan).map(|()| Some(stat))
}

pub(super) fn ring(
    builder: &mut Builder<'_>,
    ruleset: Ruleset<'_>,
    answers: &Answers,
    item: &mut Value,
) -> Result<(), Refusal> {
    if answers.bonus.amount == 0 {
        return refuse("A ring needs a bonus other than 0");
    }
    on_finger(builder, ruleset, answers.binds, item)?;
    if answers.binds {
        item["binds"] = json!({});
    }
    give(&answers.bonus, &mut item["worn"])
}

pub(super) fn cursed(
    builder: &mut Builder<'_>,
    ruleset: Ruleset<'_>,
    answers: &Answers,
    item: &mut Value,
) -> Result<(), Refusal> {
    if answers.penalty.amount == 0 {
        return refuse("A curse needs a penalty other than 0");
    } else if answers.bonus.amount != 0 && answers.bonus.to == answers.penalty.to {
        return refuse("The bonus and the penalty go to the same thing. Change one of them");
    }
    on_finger(builder, ruleset, true, item)?;
    item["binds"] = json!({ "cursed": true });
    give(&answers.bonus, &mut item["worn"])?;
    give(&Bonus { amount: -answers.penalty.amount.abs(), to: answers.penalty.to.clone() }, &mut item["worn"])
}

/// What binds is worn without a slot, so none is declared for it.
fn on_finger(builder: &mut Builder<'_>, ruleset: Ruleset<'_>, binds: bool, item: &mut Value) -> Result<(), Refusal> {
    let slot = match terms::FINGERS.find_in(ruleset.slots()) {
        Some(slot) => slot.to_owned(),
        None if binds => return Ok(()),
        None => builder.declare(&id_kinds::SLOT, terms::FINGERS.label(ruleset), json!({ "count": 2 }))?,
    };
    item["slots"] = json!({ slot: 1 });
    Ok(())
}

/// Adds a bonus to an effect.
fn give(bonus: &Bonus, effect: &mut Value) -> Result<(), Refusal> {
    if bonus.amount == 0 {
        return Ok(());
    } else if !(-100..=100).contains(&bonus.amount) {
        return refuse("A bonus or a penalty is at most 100");
    }
    let mut modifier = match &bonus.to {
        BonusTo::Ability(id) => {
            effect["abilities"][id] = json!({ "add": bonus.amount });
            return Ok(());
        }
        BonusTo::Defense => json!({ "to": "defense" }),
        BonusTo::Attacks => json!({ "to": "attacks" }),
        BonusTo::Damage => json!({ "to": "damage" }),
        BonusTo::Saves => json!({ "to": "saves" }),
        BonusTo::Checks => json!({ "to": "checks" }),
        BonusTo::Skill(id) => json!({ "to": "checks", "skills": [id] }),
        BonusTo::Save(id) => json!({ "to": "saves", "saves": [id] }),
    };
    modifier["flat"] = bonus.amount.into();
    match effect["modifiers"].as_array_mut() {
        Some(modifiers) => modifiers.push(modifier),
        None => effect["modifiers"] = json!([modifier]),
    }
    Ok(())
}

pub(super) fn light(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    let Some(radius) = answers.distance.filter(|radius| *radius > 0.0) else { return refuse("Say how far it shines") };
    let light = json!({ "light": { "bright": number(radius), "dim": number(radius) } });
    if answers.hands == 0 {
        item["carried"] = light;
    } else {
        (item["slots"], item["worn"]) = (held(builder, answers.hands)?, light);
    }
    let unit = builder.ruleset().at("combat/distance/label").str().map(|unit| format!(" {unit}")).unwrap_or_default();
    builder.caution(format!(
        "It gives bright light for {}{unit}, and dim light as far again. The Engine leaves that off the card",
        numeral(radius)
    ));
    Ok(())
}
