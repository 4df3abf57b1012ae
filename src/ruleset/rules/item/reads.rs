//! Values written as `{"stat": id}`, which read one of the item's own stats.

#[cfg(test)]
use super::testing;
use super::{
    facts::uses,
    mend::Mend,
    stats::{name, type_of},
};
use crate::{
    document::{Change, Node},
    ruleset::{kinds, rules::Cx},
    shape::{
        Kind, Problems,
        codes::declare_codes,
        words::{listed, quoted, shown},
    },
};

declare_codes! {
    Error STAT_READ_TYPE "stat-read-type" "A value read from a stat needs a stat of the right type: a dice stat for dice, a list of values for an ability or a skill, text or a list of values for a damage type, and a number stat for the rest.";
    Error STAT_READ_VALUES "stat-read-values" "When an ability, a skill or a damage type is read from a stat, every value that the stat offers must be a declared one, whichever value this item has. Correct the stat's values, or declare what they name.";
    Warning STAT_READ_NOT_GIVEN "stat-read-not-given" "A value read from a stat that the item does not give counts as not written, even if the stat has a `default`. Give the item that stat.";
    Warning STAT_READ_RANGE "stat-read-range" "The item's stat holds a number that would be refused if it were written here directly. The Engine imports it, then ignores it or cuts it to fit.";
    Warning HIDDEN_STAT_SHOWN "hidden-stat-shown" "`\"promptVisible\": false` keeps a stat out of the list that the Game Master reads, but an attack or a use that reads the stat still prints its value. If it is a secret, do not read it there.";
}

#[derive(Clone, Copy)]
enum Wanted {
    /// With the limits that a written number has.
    Number(i32, i32),
    Dice,
    Choice(&'static Kind),
    DamageType,
}

use Wanted::{Choice, DamageType, Dice, Number};

static TO_HIT: [(&str, Wanted); 4] = [
    ("abilities", Choice(&kinds::ABILITY)),
    ("skill", Choice(&kinds::SKILL)),
    ("bonus", Number(-100, 100)),
    ("target", Number(1, 100)),
];

static DAMAGE: [(&str, Wanted); 4] =
    [("dice", Dice), ("abilities", Choice(&kinds::ABILITY)), ("bonus", Number(-100, 100)), ("type", DamageType)];

static ATTACK: [(&str, Wanted); 6] = [
    ("reach", Number(0, 10_000)),
    ("range/normal", Number(0, 10_000)),
    ("range/long", Number(0, 10_000)),
    ("versatile/dice", Dice),
    ("clip/max", Number(1, 1000)),
    ("floor", Number(1, 100)),
];

/// Whether the value read at a place is part of the Game Master's line for the item.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Printed,
    Silent,
}

pub fn check(cx: Cx<'_>, item: Node<'_>, problems: &mut Problems) {
    let printed_if = |is_printed| if is_printed { Line::Printed } else { Line::Silent };
    let mut each = |object: Node<'_>, places: &[(&str, Wanted)], line| {
        for (path, wanted) in places.iter().filter(|_| object.exists()) {
            read(cx, item, object.at(path).get("stat"), *wanted, line, problems);
        }
    };
    let (in_fights, attack) = (cx.fight().exists(), item.get("attack"));
    if in_fights {
        each(attack.get("toHit"), &TO_HIT, Line::Printed);
        each(attack.get("damage"), &DAMAGE, Line::Printed);
        each(attack.get("damage"), &[("minimum", Number(0, i32::MAX))], Line::Silent);
        each(attack, &ATTACK, Line::Printed);
    }
    for usage in uses(item) {
        let is_main = usage.is_same(item.get("use"));
        if in_fights {
            each(usage.get("toHit"), &TO_HIT, printed_if(is_main));
        }
        each(usage, &[("saveDifficulty", Number(0, 100))], printed_if(is_main && usage.has("save")));
        each(usage.get("gate"), &[("difficulty", Number(1, 100))], printed_if(is_main));
    }
    // Too few charges is an error of its own.
    each(item.get("charges"), &[("max", Number(i32::MIN, 100))], printed_if(item.at("use/charges").exists()));
}

fn read(cx: Cx<'_>, item: Node<'_>, place: Node<'_>, wanted: Wanted, line: Line, problems: &mut Problems) {
    let Some((id, stat)) = place.str().and_then(|id| Some((id, cx.stat(id)?))) else { return };
    if type_of(stat).is_none() {
        return;
    }
    let value = item.get("stats").get(id);
    if !wanted.takes(stat) {
        wrong_type(cx, place, stat, wanted, problems);
    } else if let Some(kind) = wanted.names().filter(|kind| strangers(cx, stat, kind).next().is_some()) {
        let strangers = listed(strangers(cx, stat, kind).map(quoted), "or");
        let message =
            format!("Every value of {} must be a declared {}, and there is no {strangers}", name(stat), kind.noun);
        problems.add(&STAT_READ_VALUES, place, message);
    } else if !value.exists() {
        let message = format!("This reads {}, which the item does not give, so it counts as not written", name(stat));
        let problem = problems.add(&STAT_READ_NOT_GIVEN, place, message);
        if let Some(default) = stat.get("default").present() {
            let give = [Change::Set(item.address().child("stats").child(id), default.to_value())];
            problem.or_change(format!("Give it {} {}", name(stat), shown(default)), give);
        }
    } else if let (Number(min, max), Some(number)) = (wanted, value.num())
        && !(min.into()..=max.into()).contains(&number)
    {
        let limit = if number < min.into() { format!("at least {min}") } else { format!("at most {max}") };
        problems.add(
            &STAT_READ_RANGE,
            place,
            format!("{} is {}, and this should be {limit}", name(stat), shown(value)),
        );
    } else if line == Line::Printed && stat.get("promptVisible").bool() == Some(false) {
        let message = format!("{} is hidden from the Game Master, who still reads its value here", name(stat));
        problems.add(&HIDDEN_STAT_SHOWN, place, message);
    }
}

fn wrong_type(cx: Cx<'_>, place: Node<'_>, stat: Node<'_>, wanted: Wanted, problems: &mut Problems) {
    let noun = match wanted {
        Number(..) => "a number stat",
        Dice => "a dice stat",
        Choice(_) => "a stat with a list of values",
        DamageType => "a text stat or one with a list of values",
    };
    let problem = problems.add(&STAT_READ_TYPE, place, format!("This must read {noun}, and {} is not one", name(stat)));
    for other in cx.ruleset.at("items/stats").items().filter(|other| wanted.takes(*other)).take(3) {
        problem.or_change(format!("Read {}", name(other)), [Change::Set(place.address(), other.get("id").to_value())]);
    }
}

/// The values of a stat that name nothing of a kind.
fn strangers<'a>(cx: Cx<'_>, stat: Node<'a>, kind: &Kind) -> impl Iterator<Item = &'a str> {
    stat.get("values").strs().filter(move |value| !cx.names.accepts(kind, value))
}

impl Wanted {
    fn takes(self, stat: Node<'_>) -> bool {
        matches!(
            (self, type_of(stat)),
            (Number(..), Some("number"))
                | (Dice, Some("dice"))
                | (Choice(_) | DamageType, Some("enum"))
                | (DamageType, Some("text"))
        )
    }

    fn names(self) -> Option<&'static Kind> {
        match self {
            Choice(kind) => Some(kind),
            DamageType => Some(&kinds::DAMAGE_TYPE),
            Number(..) | Dice => None,
        }
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "stat-read-type" at "A/damage/dice/stat": {
        "items/stats/-": { "id": "hit", "label": "Hit", "type": "dice" },
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": { "stat": "armor" } } }
    } => { "combat": null, "catalogs/1": null };
    "stat-read-type" at "U/saveDifficulty/stat": {
        "combat": null, "catalogs/1": null, "items/stats/-": { "id": "hit", "label": "Hit", "type": "dice" },
        "U": { "kind": "buff", "saveDifficulty": { "stat": "hit" } }
    } => { "U/saveDifficulty/stat": "armor" };
    "stat-read-values" at "A/toHit/abilities/stat": {
        "items/stats/-": { "id": "swing", "label": "Swing", "type": "enum", "values": ["might", "luck"] }, "I/stats": { "swing": "might" },
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "toHit": { "abilities": { "stat": "swing" } }, "damage": { "dice": "1d6" } }
    } => { "items/stats/1/values/1": "mind" };
    "stat-read-values" at "A/damage/type/stat": {
        "items/stats/-": { "id": "harm", "label": "Harm", "type": "enum", "values": [" Fire", "acid"] },
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6", "type": { "stat": "harm" } } }
    } => { "combat/damageTypes": null };
    "stat-read-not-given" at "A/damage/bonus/stat": {
        "items/stats/0/default": 2, "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "bonus": { "stat": "armor" } } }
    } => { "I/stats": { "armor": 0 } };
    "stat-read-range" at "A/floor/stat": {
        "I/stats": { "armor": 0 }, "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" }, "floor": { "stat": "armor" } }
    } => { "I/stats/armor": 1 };
    "hidden-stat-shown" at "A/damage/bonus/stat": {
        "items/stats/0/promptVisible": false, "I/stats": { "armor": 1 },
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "bonus": { "stat": "armor" } } }
    } => { "A": null, "U": { "kind": "buff", "free": true, "saveDifficulty": { "stat": "armor" } } };
};
