//! What rides on a weapon's hit: extra damage, conditions, slaying blows and spent charges.

#[cfg(test)]
use super::testing;
use super::{
    applied,
    fixes::{OfferFix, add_with_removal},
    properties::offer_stack_of_one,
    questions::may_stack,
};
use crate::{
    document::Node,
    ruleset::check::rules::{
        RuleCx,
        lookup::{has_any, is_blank},
    },
    shape::{Problems, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error ON_HIT_TWO_CLOCKS "on-hit-two-clocks" "A condition from a weapon's hit lasts for a number of rounds or until a save ends it. Keep `rounds` or `saveEnds`, not both.";
    Error ATTACK_NEEDS_ADVANTAGE "attack-needs-advantage" "Advantage and disadvantage roll an attack twice, which the fight rules must allow. Switch on `advantage` in `combat.attackRoll` or `combat.pool`.";
    Error SPEND_USES_STACK "spend-uses-stack" "A counter of uses belongs to one weapon, so the item must say `\"stack\": 1`.";
    Error OF_NEEDS_ROUNDS "of-needs-rounds" "`of` says whose rounds are counted, so it needs `rounds` beside it.";
    Error SLAY_SAVED "slay-saved" "`saved` is what happens to a target that makes its save, so the blow needs a `save`.";
    Error SPEND_COUNTER "spend-counter" "A spend is paid from exactly one place: the item's `charges`, or `uses` of its own.";
    Error SPEND_AMOUNT "spend-amount" "A spend must buy something: damage in `amount` (`dice`, `flat` or both) or a condition in `onHit`. A `save` or a `drain` acts on the damage, so it needs `amount`.";
    Error SPEND_STEP_CHARGES "spend-step-charges" "`chargeStep` lets more charges buy more damage, so the spend must be paid in `charges`.";
    Error SPEND_STEP_AMOUNT "spend-step-amount" "Say what each further charge adds: `dice`, a `flat` number or both.";
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let Some(attack) = item.get("attack").present() else { return };
    for around in attack.get("modes").items().map(|mode| mode.get("aroundHit")) {
        of_needs_rounds(around, around, problems);
    }
    for slay in attack.get("slay").items() {
        applied::end_together(cx, slay.get("saved"), problems);
        if slay.has("saved") && !slay.has("save") {
            add_with_removal(
                problems,
                &SLAY_SAVED,
                slay.get("saved"),
                "This happens on a successful save, and the blow allows none",
            );
        }
    }
    attack.get("spends").items().filter(|it| it.is_object()).for_each(|it| spend(it, problems));
    if cx.fight().exists() {
        in_a_fight(cx, item, attack, problems);
    }
}

fn in_a_fight(cx: RuleCx<'_>, item: Node<'_>, attack: Node<'_>, problems: &mut Problems) {
    for hit in attack.get("onHit").items() {
        applied::does_something(cx, hit, problems);
        if hit.has("rounds") && hit.has("saveEnds") {
            let message = "This lasts some rounds and also until a save ends it. Keep one of the two";
            add_with_removal(problems, &ON_HIT_TWO_CLOCKS, hit.get("rounds"), message).or_remove(hit.get("saveEnds"));
        }
    }
    for versus in attack.get("against").items() {
        advantage(cx, versus.get("mode"), problems);
    }
    advantage(cx, attack.at("othersWhileMarked/mode"), problems);
    for slay in attack.get("slay").items() {
        for applied in slay.get("saved").items() {
            applied::in_a_fight(cx, applied, problems);
            applied::does_something(cx, applied, problems);
        }
    }
    for spend in attack.get("spends").items() {
        spend.get("onHit").items().for_each(|hit| applied::does_something(cx, hit, problems));
        if spend.has("uses") && !item.has("charges") && may_stack(item) {
            let message = "A weapon that counts its uses must have a stack size of 1";
            offer_stack_of_one(item, problems.add(&SPEND_USES_STACK, spend.get("uses"), message));
        }
    }
}

fn advantage(cx: RuleCx<'_>, mode: Node<'_>, problems: &mut Problems) {
    if mode.str().is_none() {
        return;
    }
    let (roll, pool) = (cx.fight().get("attackRoll"), cx.fight().get("pool"));
    if roll.get("advantage").bool().or(pool.get("advantage").bool()) != Some(true) {
        let message = format!("Attacks never roll twice in this ruleset's fights, so there is no {}", shown(mode));
        let problem = add_with_removal(problems, &ATTACK_NEEDS_ADVANTAGE, mode, message);
        if let Some(block) =
            [("attackRoll/advantage", roll), ("pool/advantage", pool)].iter().find(|it| it.1.is_object())
        {
            problem.or_declare(cx, block.0, "Let attacks roll twice", true.into());
        }
    }
}

/// `of` without `rounds` in a condition, reported at `place`.
fn of_needs_rounds(condition: Node<'_>, place: Node<'_>, problems: &mut Problems) {
    if condition.has("of") && !condition.has("rounds") {
        let message = "\"of\" says whose rounds are counted, and there is no number of rounds";
        problems
            .add(&OF_NEEDS_ROUNDS, place, message)
            .or_write("Let it last 1 round", condition, "rounds", 1)
            .or_remove(condition.get("of"));
    }
}

fn spend(spend: Node<'_>, problems: &mut Problems) {
    let (charges, uses, step) = (spend.get("charges"), spend.get("uses"), spend.get("chargeStep"));
    if charges.exists() && uses.exists() {
        let message = "This is paid both in charges and in uses of its own. Keep one of the two";
        add_with_removal(problems, &SPEND_COUNTER, uses, message).or_remove(charges);
    } else if !charges.exists() && !uses.exists() {
        let message = "This costs nothing. Let it spend charges, or give it uses of its own";
        problems
            .add_under(&SPEND_COUNTER, spend, "uses", message)
            .or_write("Let it cost 1 charge", spend, "charges", 1)
            .or_write("Give it 1 use of its own", spend, "uses/max", 1);
    } else if step.exists() && !charges.exists() {
        add_with_removal(
            problems,
            &SPEND_STEP_CHARGES,
            step,
            "More charges can buy more only if the spend is paid in charges",
        );
    }
    let amount = spend.get("amount");
    if is_blank(amount) || (!amount.exists() && (!spend.has("onHit") || has_any(spend, &["save", "drain"]))) {
        let message = match spend.has("onHit") && !amount.exists() {
            true => "A save or a drain acts on the spend's damage, and it has none",
            false => "This buys nothing. Give it damage dice, a number or a condition",
        };
        problems
            .add_under(&SPEND_AMOUNT, spend, "amount", message)
            .or_write("Make it 1d6", spend, "amount/dice", "1d6")
            .or_remove(amount);
    }
    if is_blank(step.get("amount")) {
        let message = "A further charge adds nothing. Give dice or a number";
        problems.add(&SPEND_STEP_AMOUNT, step.get("amount"), message).or_write(
            "Make it 1d6",
            step,
            "amount/dice",
            "1d6",
        );
    }
    spend.get("onHit").items().for_each(|hit| of_needs_rounds(hit, hit.get("of"), problems));
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" } } };
    "on-hit-two-clocks" at "A/onHit/0/rounds": {
        "A/onHit": [{ "condition": "dazed", "atLeast": 1, "rounds": 2, "saveEnds": { "save": "endurance", "difficulty": 9, "at": "turn-end" } }]
    } => { "combat": null, "catalogs/1": null };
    "attack-needs-advantage" at "A/against/0/mode": { "combat/attackRoll/advantage": null, "A/against": [{ "marked": "dazed", "mode": "advantage" }] }
        => { "combat/attackRoll/advantage": true };
    "attack-needs-advantage" at "A/othersWhileMarked/mode": {
        "base": "pool", "combat/pool/advantage": false, "A/othersWhileMarked": { "condition": "dazed", "mode": "disadvantage" }
    } => { "combat/pool/advantage": true };
    "spend-uses-stack" at "A/spends/0/uses": { "A/spends": [{ "label": "Sear", "uses": { "max": 2 }, "amount": { "flat": 2 } }] } => { "I/stack": 1 };
    "of-needs-rounds" at "A/modes/0/aroundHit": { "A/modes": [{
        "id": "clap", "label": "Clap", "aroundHit": { "within": 2, "save": { "save": "endurance", "difficulty": 9 }, "condition": "dazed", "of": "source" }
    }] } => { "A/modes/0/aroundHit/rounds": 1 };
    "of-needs-rounds" at "A/spends/0/onHit/0/of": {
        "I/stack": 1, "A/spends": [{ "label": "Sear", "uses": { "max": 2 }, "onHit": [{ "condition": "dazed", "of": "source" }] }]
    } => { "A/spends/0/onHit/0/rounds": 1 };
    "slay-saved" at "A/slay/0/saved": { "A/slay": [{ "saved": [{ "condition": "dazed", "duration": "instant" }] }] }
        => { "A/slay/0/save": { "save": "endurance", "difficulty": 9 } };
    "spend-counter" at "A/spends/0/uses": { "I/stack": 1, "A/spends": [{ "label": "Sear", "amount": { "flat": 2 } }] } => { "A/spends/0/uses": { "max": 1 } };
    "spend-counter" at "A/spends/0/uses": {
        "I/stack": 1, "I/charges": { "max": 3 }, "A/spends": [{ "label": "Sear", "charges": 1, "uses": { "max": 1 }, "amount": { "flat": 2 } }]
    } => { "A/spends/0/uses": null };
    "spend-amount" at "A/spends/0/amount": { "I/stack": 1, "A/spends": [{ "label": "Sear", "uses": { "max": 1 }, "amount": {} }] }
        => { "A/spends/0/amount/flat": 0 };
    "spend-amount" at "A/spends/0/amount": {
        "I/stack": 1, "A/spends": [{ "label": "Sear", "uses": { "max": 1 }, "drain": {}, "onHit": [{ "condition": "dazed" }] }]
    } => { "A/spends/0/drain": null };
    "spend-step-charges" at "A/spends/0/chargeStep": {
        "I/stack": 1, "A/spends": [{ "label": "Sear", "uses": { "max": 1 }, "amount": { "flat": 2 }, "chargeStep": { "max": 2, "amount": { "flat": 1 } } }]
    } => { "I/charges": { "max": 3 }, "A/spends/0/uses": null, "A/spends/0/charges": 1 };
    "spend-step-amount" at "A/spends/0/chargeStep/amount": {
        "I/stack": 1, "I/charges": { "max": 3 },
        "A/spends": [{ "label": "Sear", "charges": 1, "amount": { "flat": 2 }, "chargeStep": { "max": 2, "amount": {} } }]
    } => { "A/spends/0/chargeStep/amount/dice": "1d4" };
};
