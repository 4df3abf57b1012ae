//! What an item does in the Engine's Classic and Tactical fights, which a ruleset without `combat` uses.

use crate::{
    odds::Dice,
    ruleset::{
        model::{Item, ItemData, Ruleset},
        preview::{
            item_text::{charges_held, prefixed},
            sheet::nearest,
        },
        schema::id_kinds,
    },
    text::words::{joined, listed, numeral},
};

/// An amount that averages 7, as a basic weapon does, is 22% of the target's maximum health.
const PERCENT_PER_POINT: f64 = 22.0 / 7.0;

/// A few sentences on an item's use. `None` for an item without one, and in a ruleset that runs its own fights.
pub fn in_engine_fights(ruleset: Ruleset<'_>, item: Item<'_>) -> Option<String> {
    let (data, using) = (item.data, item.data.get("use").present().filter(|_| !ruleset.root.has("combat"))?);
    let (kind, amount, applied) = (using.get("kind").str()?, using.get("amount"), using.get("applies").nth(0));
    let parts = [amount.get("dice").str().and_then(Dice::parse).map(Dice::mean), amount.get("flat").num()];
    let share = parts.into_iter().flatten().reduce(|a, b| a + b).map(|mean| {
        format!("{}% of the target's maximum health", numeral(nearest(mean * PERCENT_PER_POINT).clamp(5.0, 100.0)))
    });
    let status = applied.get("condition").str().map(|id| {
        let rounds = numeral(applied.at("duration/rounds").num().unwrap_or(2.0));
        format!(
            "puts on {} for {rounds} turn{}",
            ruleset.label(&id_kinds::CONDITION, id),
            if rounds == "1" { "" } else { "s" }
        )
    });
    let effect = match (kind, share) {
        _ if using.has("charges") && charges_held(data).is_none() => return refused("its charges have no maximum"),
        _ if using.has("gate") && data.own_value(using.at("gate/difficulty")).num().is_none() => {
            return refused("its check has no difficulty");
        }
        ("heal", None) => return refused("it heals no amount"),
        ("attack", None) if status.is_none() => return refused("it has neither an amount nor a condition"),
        ("heal", Some(share)) => Some(format!("heals {share}")),
        ("attack", Some(share)) => Some(format!("deals {share}{}", prefixed(" as ", using.get("damageType").str()))),
        ("buff", _) => Some("raises defense".to_owned()),
        ("debuff", _) => Some("lowers defense".to_owned()),
        _ => None,
    };
    let does = Some(joined(effect.into_iter().chain(status), " and ")).filter(|does| !does.is_empty());
    let target =
        match using.get("targets").str().unwrap_or(if matches!(kind, "heal" | "buff") { "ally" } else { "enemy" }) {
            "self" => "its user",
            "ally" => "an ally",
            "enemy" => "an enemy",
            _ => "anyone",
        };
    let price = match using.get("charges").num().zip(charges_held(data)) {
        Some((spent, max)) => format!("Each use spends {} of its {} charges", numeral(spent), numeral(max)),
        None if using.get("consumes").is_true() => "It is used up".to_owned(),
        None => "It is not used up".to_owned(),
    };
    let states = [(!data.slots().is_empty() && !data.is_drawn_on_use(ruleset), "equipped"), (data.binds(), "bound")];
    let unused = [
        ("attackRoll", "roll to hit"),
        ("save", "save"),
        ("area", "area"),
        ("temporary", "temporary points"),
        ("restore", "refill of a pool"),
    ];
    let unused = unused.map(|(key, word)| (using.has(key) && using.get(key).bool() != Some(false), word));
    let sentences = [
        Some(format!("Used on {target}, it {}", does.as_deref().unwrap_or("does nothing"))),
        Some(price),
        those(&states).map(|states| format!("It is offered only while {states}")),
        using.has("gate").then(|| "Its check is rolled first, and a failure spends it for nothing".to_owned()),
        those(&unused).map(|unused| format!("These fights ignore its {unused}")),
    ];
    Some(joined(sentences.into_iter().flatten().map(|sentence| sentence + "."), " "))
}

fn refused(why: &str) -> Option<String> {
    Some(format!("It is not offered, because {why}."))
}

/// The words whose flag is on, as a list.
fn those(words: &[(bool, &str)]) -> Option<String> {
    Some(listed(words.iter().filter(|(on, _)| *on).map(|(_, word)| word), "and")).filter(|list| !list.is_empty())
}
