//! What works by being used: potions, poisons, flasks, wands and scrolls.

use serde_json::{Value, json};

use super::{
    Answers, Hindrance, Regains, Spell,
    builder::{Builder, amount},
    defaults::cell,
};
use crate::{
    document::{Node, number},
    ruleset::{
        model::{Ruleset, id_of},
        schema::{id_kinds, paths},
    },
    shape::{Refusal, refuse},
    text::words::quoted,
};

pub(super) fn potion(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    item["use"] = healing(builder, answers)?;
    item["use"]["consumes"] = true.into();
    Ok(())
}

pub(super) fn poison(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    let mut usage = hindering(builder, answers)?;
    if answers.amount.is_some() {
        deal(builder, answers, &mut usage)?;
    }
    usage["consumes"] = true.into();
    item["use"] = usage;
    Ok(())
}

pub(super) fn flask(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    let mut usage = harming(builder, answers)?;
    if let Some(size) = answers.burst.filter(|size| *size > 0.0 && cell(builder.ruleset()).is_some()) {
        usage["targets"] = "any".into();
        usage["area"] = json!({ "shape": "burst", "size": number(size) });
        usage["friendlyFire"] = true.into();
    }
    usage["consumes"] = true.into();
    item["use"] = usage;
    Ok(())
}

pub(super) fn wand(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    item["use"] = spell(builder, answers)?;
    item["use"]["charges"] = 1.into();
    item["stack"] = 1.into();
    item["charges"] = json!({ "max": answers.charges });
    if answers.binds {
        item["binds"] = json!({});
    }
    let regained = match answers.regains {
        Regains::All => json!("max"),
        Regains::Amount(dice) => amount(dice),
        Regains::Nothing => return Ok(()),
    };
    let Some(rest) = &answers.rest else { return refuse("Say on which rest its charges come back") };
    let rest = builder.find_or_declare(&id_kinds::REST, rest)?;
    item["charges"]["recharge"] = json!({ "rests": [rest], "amount": regained });
    Ok(())
}

pub(super) fn scroll(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    item["use"] = spell(builder, answers)?;
    item["use"]["consumes"] = true.into();
    if let Some(skill) = &answers.skill {
        let check = json!({ "skill": builder.find_or_declare(&id_kinds::SKILL, skill)? });
        item["use"]["gate"] = json!({ "check": check, "difficulty": answers.difficulty.clamp(1, 100) });
    }
    Ok(())
}

fn spell(builder: &mut Builder<'_>, answers: &Answers) -> Result<Value, Refusal> {
    match answers.spell {
        Spell::Harms => harming(builder, answers),
        Spell::Heals => healing(builder, answers),
        Spell::Hinders => hindering(builder, answers),
    }
}

/// A use that takes the main action and reaches as far as the answers say.
fn aimed(ruleset: Ruleset<'_>, kind: &str, targets: &str, answers: &Answers) -> Value {
    let mut usage = json!({ "kind": kind, "targets": targets });
    if let Some(budget) = ruleset.budgets().nth(0).present() {
        usage["budget"] = id_of(budget).into();
    }
    if let Some(range) = answers.distance.filter(|_| cell(ruleset).is_some()) {
        usage["range"] = number(range);
    }
    usage
}

fn healing(builder: &mut Builder<'_>, answers: &Answers) -> Result<Value, Refusal> {
    let Some(healed) = answers.amount else { return refuse("Say how much it heals") };
    let mut usage = aimed(builder.ruleset(), "heal", "ally", answers);
    usage["amount"] = amount(healed);
    Ok(usage)
}

fn harming(builder: &mut Builder<'_>, answers: &Answers) -> Result<Value, Refusal> {
    let mut usage = aimed(builder.ruleset(), "attack", "enemy", answers);
    deal(builder, answers, &mut usage)?;
    resist(builder, answers, "half", &mut usage)?;
    Ok(usage)
}

fn hindering(builder: &mut Builder<'_>, answers: &Answers) -> Result<Value, Refusal> {
    let Some(name) = &answers.condition else { return refuse("Name the condition that it puts on") };
    let condition = builder.find_or_declare(&id_kinds::CONDITION, name)?;
    give_effect(builder, &condition, answers.hindrance)?;
    let mut usage = aimed(builder.ruleset(), "debuff", "enemy", answers);
    usage["applies"] = json!([{ "condition": condition, "duration": { "rounds": answers.rounds } }]);
    resist(builder, answers, "negates", &mut usage)?;
    Ok(usage)
}

fn deal(builder: &mut Builder<'_>, answers: &Answers, usage: &mut Value) -> Result<(), Refusal> {
    let Some(dice) = answers.amount else { return refuse("Say how much damage it deals") };
    usage["amount"] = amount(builder.damage(dice));
    if let Some(word) = &answers.damage_type {
        usage["damageType"] = builder.damage_type(word)?.into();
    }
    Ok(())
}

fn resist(builder: &mut Builder<'_>, answers: &Answers, on_success: &str, usage: &mut Value) -> Result<(), Refusal> {
    if let Some(save) = &answers.save {
        usage["save"] = json!({ "save": builder.find_or_declare(&id_kinds::SAVE, save)?, "onSuccess": on_success });
        usage["saveDifficulty"] = answers.difficulty.clamp(0, 100).into();
    }
    Ok(())
}

/// Makes a condition that does nothing in a fight do something.
pub(super) fn give_effect(builder: &mut Builder<'_>, condition: &str, hindrance: Hindrance) -> Result<(), Refusal> {
    let ruleset = builder.ruleset();
    if !ruleset.at("combat").exists() || ruleset.has_fight_effect(condition) {
        return Ok(());
    }
    // One point counts for more on a few small dice than on a d20.
    let less = if ruleset.at("combat/attackRoll/dice/sides").int() >= Some(20) { -2 } else { -1 };
    let (key, value, words) = match hindrance {
        Hindrance::Weakens => (
            "modifiers",
            json!([{ "to": "attacks", "flat": less }, { "to": "checks", "flat": less }]),
            format!("{less} on attacks and checks"),
        ),
        Hindrance::Exposes => ("modifiers", json!([{ "to": "defense", "flat": less }]), format!("{less} to defense")),
        Hindrance::Holds => ("effects", json!(["speed-zero"]), "cannot move".to_owned()),
        Hindrance::Stuns => ("effects", json!(["cannot-act"]), "cannot act".to_owned()),
    };
    let (list, idle) =
        (ruleset.address(paths::CONDITION_EFFECTS), ruleset.fight_rules(condition).present().map(Node::address));
    builder.say(format!("Give {} an effect: {words}", quoted(ruleset.label(&id_kinds::CONDITION, condition))));
    match idle {
        Some(effect) => builder.draft.set(effect.child(key), value),
        None => builder.draft.append(&list, json!({ "condition": condition, key: value })).map(drop),
    }
}
