//! Charges: having them, spending them, getting them back and breaking when they run out.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    questions::uses,
    stats::name,
};
use crate::{
    document::{Change, Node, number},
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{above, dice, is_blank},
            stats_and_fields::type_of,
        },
        model::ItemData,
    },
    shape::{Problems, codes::declare_codes},
};

declare_codes! {
    Error CHARGES_NEVER_SPENT "charges-never-spent" "An item with charges must spend them: in its own use, in a mode, a slaying blow or a spend of its attack, or by absorbing spells while worn. Spending them only in a further use is not enough.";
    Error CHARGES_MISSING "charges-missing" "Something spends or counts charges, so the item must say how many it holds. Add `charges`, and `\"stack\": 1` with it.";
    Error CHARGES_STAT_BELOW_ONE "charges-stat-below-one" "The item reads its number of charges from a stat, so that stat must be at least 1.";
    Error ROLLED_OVER_MAX "rolled-over-max" "The dice that say how many charges or uses a new item has may not roll more than it can hold. Use smaller dice, or raise `max`.";
    Error RECHARGE_AMOUNT_EMPTY "recharge-amount-empty" "A recharge must say how much comes back: `\"max\"`, or `dice`, a `flat` number or both.";
    Error RECHARGE_DEPARTURE "recharge-departure" "To count a wait from the moment a called creature leaves, the Engine must know how long a round lasts. Declare `combat.roundSeconds`, or remove `fromDeparture`.";
    Error BREAKS_EMPTY "breaks-empty" "The die thrown when the last charge is spent must decide something: the faces that break the item (`atMost`), those that give charges back (`regains`), or both.";
    Error BREAKS_OVER_DIE "breaks-over-die" "The highest face that breaks the item must be on the die. Lower `atMost`, or use a larger die.";
    Error BREAKS_BECOMES "breaks-becomes" "An item turns into another when it breaks, so `becomes` needs `atMost` to say which faces break it.";
    Error BREAKS_REGAINS_FACE "breaks-regains-face" "The faces that give charges back must be on the die, and above those that break the item.";
    Error BREAKS_REGAINS_AMOUNT "breaks-regains-amount" "Say how many charges come back: `dice`, a `flat` number or both.";
    Warning USE_OVER_CHARGES "use-over-charges" "The use costs more charges than the item can hold, so it can never be paid for. Lower the cost, or raise `charges.max`.";
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    for further in item.get("moreUses").items() {
        counter(cx, further.get("uses"), problems);
    }
    let Some(charges) = item.get("charges").present() else { return missing(cx, item, problems) };
    let is_spent = item.at("use/charges").exists()
        || item.at("worn/absorbs/charges").exists()
        || spent_by_attack(item).any(Node::exists);
    if !is_spent {
        let message = "Nothing spends these charges. Let the item's own use, or a part of its attack, cost one";
        let problem = add_with_removal(problems, &CHARGES_NEVER_SPENT, charges, message);
        if item.get("use").is_object() {
            problem.or_change("Let the use cost 1 charge", [Change::set(item.address().join("use/charges"), 1)]);
        } else {
            let mut usage = json!({ "kind": "buff", "charges": 1 });
            if let Some(budget) = cx.ruleset.budgets().nth(0).get("id").str() {
                usage["budget"] = budget.into();
            }
            problem.or_change("Add a use that spends one", [Change::Set(item.address().child("use"), usage)]);
        }
    }
    most(cx, item, charges.get("max"), problems);
    counter(cx, charges, problems);
    let amount = charges.at("recharge/amount");
    if is_blank(amount) {
        let problem =
            problems.add(&RECHARGE_AMOUNT_EMPTY, amount, "This gives no charges back. Give dice, a number or \"max\"");
        problem.or_change("Give them all back", [Change::set(amount.address(), "max")]);
    }
    breaks(charges.get("breaksOn"), problems);
}

fn spent_by_attack<'a>(item: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let attack = item.get("attack");
    ["modes", "slay", "spends"].into_iter().flat_map(move |key| attack.get(key).items()).map(|part| part.get("charges"))
}

fn missing(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let (worn, carried) = (item.get("worn"), item.get("carried"));
    let places = uses(item)
        .flat_map(|usage| [usage.get("charges"), usage.get("chargesPerRound")])
        .chain([worn.at("absorbs/charges"), worn.get("paysSlots")])
        .chain([worn, carried].into_iter().flat_map(|it| it.get("whileLeft").items()).map(|it| it.get("charges")))
        .chain(spent_by_attack(item).filter(|place| place.exists() && cx.fight().exists()));
    for place in places.filter(|place| place.exists()) {
        let max = number(place.num().unwrap_or(1.0).max(3.0));
        let add = [
            Change::set(item.address().child("stack"), 1),
            Change::set(item.address().child("charges"), json!({ "max": max })),
        ];
        add_with_removal(problems, &CHARGES_MISSING, place, "This needs charges, and the item holds none")
            .or_change(format!("Give the item {max} charges"), add);
    }
}

fn most(cx: RuleCx<'_>, item: Node<'_>, max: Node<'_>, problems: &mut Problems) {
    let value = item.own_value(max);
    let stat = max.get("stat").str().and_then(|id| cx.stat(id)).filter(|stat| type_of(*stat) == Some("number"));
    let Some(held) = value.num() else { return };
    if held < 1.0 {
        if let Some(stat) = stat {
            let message = format!("{} is this item's number of charges, so it must be at least 1", name(stat));
            problems.add(&CHARGES_STAT_BELOW_ONE, value, message).or_use(1.0);
        }
        return;
    }
    for cost in uses(item).map(|usage| usage.get("charges")).chain(spent_by_attack(item)) {
        if let Some((charges, _)) = above(cost, value) {
            let message = format!("This costs {charges} charges, and the item holds only {held}");
            problems.add(&USE_OVER_CHARGES, cost, message).or_use(held);
        }
    }
}

/// The item's charges, or the counter of a further use.
fn counter(cx: RuleCx<'_>, counter: Node<'_>, problems: &mut Problems) {
    if let Some((rolled, max)) = dice(counter.get("rolled")).zip(counter.get("max").int())
        && rolled.max() > max
    {
        let message = format!("{rolled} can roll {}, and the most this holds is {max}", rolled.max());
        add_with_removal(problems, &ROLLED_OVER_MAX, counter.get("rolled"), message).or_write(
            format!("Let it hold {}", rolled.max()),
            counter,
            "max",
            rolled.max(),
        );
    }
    let departure = counter.at("recharge/after/fromDeparture");
    if departure.is_true() && !cx.fight().has("roundSeconds") {
        let message = "This needs the length of a round, which the fight rules do not give (\"combat.roundSeconds\")";
        add_with_removal(problems, &RECHARGE_DEPARTURE, departure, message).or_declare(
            cx,
            "roundSeconds",
            "Let a round last 6 seconds",
            6.into(),
        );
    }
}

fn breaks(breaks: Node<'_>, problems: &mut Problems) {
    if !breaks.is_object() {
        return;
    }
    let (die, at_most, regains) = (breaks.get("die"), breaks.get("atMost"), breaks.get("regains"));
    if !at_most.exists() && !regains.exists() {
        let message = "This die decides nothing. Say which faces break the item, or which give charges back";
        problems.add_under(&BREAKS_EMPTY, breaks, "atMost", message).or_write(
            "Let it break on a 1",
            breaks,
            "atMost",
            1,
        );
    } else if !at_most.exists() && breaks.has("becomes") {
        let message = "The item never breaks, so it never becomes another. Say which faces break it";
        add_with_removal(problems, &BREAKS_BECOMES, breaks.get("becomes"), message).or_write(
            "Let it break on a 1",
            breaks,
            "atMost",
            1,
        );
    }
    if let Some((face, sides)) = above(at_most, die) {
        problems.add(&BREAKS_OVER_DIE, at_most, format!("A d{sides} has no face {face}")).or_use(1.0);
    }
    let at_least = regains.get("atLeast");
    if let Some((face, sides)) = above(at_least, die) {
        problems.add(&BREAKS_REGAINS_FACE, at_least, format!("A d{sides} has no face {face}")).or_use(sides);
    } else if let Some((face, breaking)) = at_least.num().zip(at_most.num()).filter(|(face, breaking)| face <= breaking)
    {
        let message = format!("Faces up to {breaking} break the item, so {face} cannot also give charges back");
        problems.add(&BREAKS_REGAINS_FACE, at_least, message).or_use(breaking + 1.0);
    }
    let amount = regains.get("amount");
    if is_blank(amount) {
        let message = "This gives no charges back. Give dice or a number";
        problems.add(&BREAKS_REGAINS_AMOUNT, amount, message).or_write("Make it 1", amount, "flat", 1);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "I/stack": 1, "I/charges": { "max": 3 }, "U": { "kind": "buff", "free": true, "charges": 1 } };
    "charges-never-spent" at "I/charges": {
        "U/charges": null, "I/moreUses": [{ "label": "Spark", "use": { "kind": "buff", "free": true, "charges": 1 } }]
    } => { "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" }, "modes": [{ "id": "hot", "label": "Hot", "charges": 1 }] } };
    "charges-missing" at "U/charges": { "I/charges": null } => { "U/charges": null };
    "charges-missing" at "A/slay/0/charges": {
        "I": { "category": "weapon", "slots": { "hands": 1 } },
        "A": { "budget": "action", "damage": { "dice": "1d6" }, "slay": [{ "charges": 1 }] }
    } => { "combat": null, "catalogs/1": null };
    "charges-stat-below-one" at "I/stats/armor": { "I/charges/max": { "stat": "armor" }, "I/stats": { "armor": 0 } } => { "I/stats": null };
    "rolled-over-max" at "I/charges/rolled": { "I/charges/rolled": "1d3+1" } => { "I/charges/rolled": "1d4-1" };
    "rolled-over-max" at "I/moreUses/0/uses/rolled": {
        "I/moreUses": [{ "label": "Spark", "use": { "kind": "buff", "free": true }, "uses": { "max": 5, "rolled": "1d6" } }]
    } => { "I/moreUses/0/uses/max": 6 };
    "recharge-amount-empty" at "I/charges/recharge/amount": { "I/charges/recharge": { "rests": ["sleep"], "amount": {} } }
        => { "I/charges/recharge/amount": { "flat": 0 } };
    "recharge-departure" at "I/charges/recharge/after/fromDeparture": {
        "I/charges/recharge": { "rests": [], "amount": "max", "after": { "days": 1, "fromDeparture": true } }
    } => { "combat/roundSeconds": 6 };
    "breaks-empty" at "I/charges/breaksOn/atMost": { "I/charges/breaksOn": { "die": 20 } }
        => { "I/charges/breaksOn/regains": { "atLeast": 20, "amount": { "flat": 1 } } };
    "breaks-over-die" at "I/charges/breaksOn/atMost": { "I/charges/breaksOn": { "die": 6, "atMost": 7 } } => { "I/charges/breaksOn/atMost": 6 };
    "breaks-becomes" at "I/charges/breaksOn/becomes": {
        "catalogs/0/entries/-": { "id": "stick", "label": "Stick", "item": { "category": "supply" } },
        "I/charges/breaksOn": { "die": 6, "becomes": "goods/stick", "regains": { "atLeast": 6, "amount": { "flat": 1 } } }
    } => { "I/charges/breaksOn/atMost": 1 };
    "breaks-regains-face" at "I/charges/breaksOn/regains/atLeast": {
        "I/charges/breaksOn": { "die": 6, "regains": { "atLeast": 7, "amount": { "flat": 1 } } }
    } => { "I/charges/breaksOn/die": 7 };
    "breaks-regains-face" at "I/charges/breaksOn/regains/atLeast": {
        "I/charges/breaksOn": { "die": 6, "atMost": 2, "regains": { "atLeast": 2, "amount": { "flat": 1 } } }
    } => { "I/charges/breaksOn/atMost": 1 };
    "breaks-regains-amount" at "I/charges/breaksOn/regains/amount": { "I/charges/breaksOn": { "die": 6, "regains": { "atLeast": 6, "amount": {} } } }
        => { "I/charges/breaksOn/regains/amount/dice": "1d4" };
    "use-over-charges" at "U/charges": { "U/charges": 4 } => { "U/charges": 3 };
};
