//! Values written as `{"stat": id}`, which read one of the item's own stats.

use std::sync::LazyLock;

#[cfg(test)]
use super::testing;
use super::{fixes::OfferFix, stats::name};
use crate::{
    document::{Change, Node},
    ruleset::{
        check::rules::{RuleCx, stats_and_fields::type_of},
        schema::{self, id_kinds, roles},
    },
    shape::{Kind, Problems, Shape, Type, codes::declare_codes},
    text::words::{listed, quoted, shown},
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
    Number(f64, f64),
    Dice,
    Choice(&'static Kind),
    DamageType,
}

use Wanted::{Choice, DamageType, Dice, Number};

/// Whether the value read at a place is part of the Game Master's line for the item.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Printed,
    Silent,
}

/// The places of an item where the schema lets a stat be read, as a tree of keys.
enum Places {
    Read(Wanted),
    Keys(Vec<(&'static str, Places)>),
    Members(Box<Places>),
}

static PLACES: LazyLock<Option<Places>> =
    LazyLock::new(|| Places::of(&schema::entry().keys().find(|key| key.name == "item")?.shape, &[]));

impl Places {
    /// `entered` holds the recursive shapes on the way here. None is entered twice.
    fn of(shape: &'static Shape, entered: &[*const Shape]) -> Option<Self> {
        match &shape.ty {
            Type::Recursive(inner) if entered.contains(&std::ptr::from_ref(inner())) => None,
            Type::Recursive(inner) => Self::of(inner(), &[entered, &[inner()]].concat()),
            Type::Either(alternatives) => match &alternatives[..] {
                [(_, written), (_, read)] if read.is(roles::STAT_READ) => Some(Self::Read(Wanted::of(written, read))),
                _ => alternatives.iter().find_map(|(_, shape)| Self::of(shape, entered)),
            },
            Type::List { item, .. } => Self::of(item, entered).map(|places| Self::Members(Box::new(places))),
            _ => {
                let keys: Vec<_> =
                    shape.keys().filter_map(|key| Some((key.name, Self::of(&key.shape, entered)?))).collect();
                (!keys.is_empty()).then_some(Self::Keys(keys))
            }
        }
    }

    /// Meets each stat id that is read under a value, with the keys that lead to it.
    fn visit<'a>(&self, node: Node<'a>, path: &mut Vec<&str>, meet: &mut dyn FnMut(&[&str], Node<'a>, Wanted)) {
        match self {
            _ if !node.exists() => {}
            Self::Read(wanted) => meet(path, node.get("stat"), *wanted),
            Self::Members(places) => {
                for member in node.items() {
                    places.visit(member, path, meet);
                }
            }
            Self::Keys(keys) => {
                for (key, places) in keys {
                    path.push(key);
                    places.visit(node.get(key), path, meet);
                    path.pop();
                }
            }
        }
    }
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let Some(places) = &*PLACES else { return };
    places.visit(item, &mut Vec::new(), &mut |path, place, wanted| {
        let is_for_fights = path.contains(&"attack") || path.contains(&"toHit");
        if is_for_fights && !cx.fight().exists() {
            return;
        }
        let is_printed = match path {
            ["attack", "damage", "minimum"] => false,
            ["use", "saveDifficulty"] => item.get("use").has("save"),
            ["charges", ..] => item.at("use/charges").exists(),
            _ => matches!(path, ["attack" | "use", ..]),
        };
        // Too few charges is an error of its own.
        let wanted = match (path, wanted) {
            (["charges", ..], Number(_, max)) => Number(f64::NEG_INFINITY, max),
            _ => wanted,
        };
        read(cx, item, place, wanted, if is_printed { Line::Printed } else { Line::Silent }, problems);
    });
}

fn read(cx: RuleCx<'_>, item: Node<'_>, place: Node<'_>, wanted: Wanted, line: Line, problems: &mut Problems) {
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
        && !(min..=max).contains(&number)
    {
        let limit = if number < min { format!("at least {min}") } else { format!("at most {max}") };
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

fn wrong_type(cx: RuleCx<'_>, place: Node<'_>, stat: Node<'_>, wanted: Wanted, problems: &mut Problems) {
    let noun = match wanted {
        Number(..) => "a number stat",
        Dice => "a dice stat",
        Choice(_) => "a stat with a list of values",
        DamageType => "a text stat or one with a list of values",
    };
    let problem = problems.add(&STAT_READ_TYPE, place, format!("This must read {noun}, and {} is not one", name(stat)));
    for other in cx.ruleset.stats().items().filter(|other| wanted.takes(*other)).take(3) {
        problem.or_change(format!("Read {}", name(other)), [Change::Set(place.address(), other.get("id").to_value())]);
    }
}

/// The values of a stat that name nothing of a kind.
fn strangers<'a>(cx: RuleCx<'_>, stat: Node<'a>, kind: &Kind) -> impl Iterator<Item = &'a str> {
    stat.get("values").strs().filter(move |value| !cx.names.accepts(kind, value))
}

impl Wanted {
    fn of(written: &Shape, read: &Shape) -> Self {
        match &written.ty {
            _ if read.is(roles::READS_DICE) => Dice,
            _ if read.is(roles::READS_ABILITY) => Choice(&id_kinds::ABILITY),
            _ if read.is(roles::READS_SKILL) => Choice(&id_kinds::SKILL),
            _ if read.is(roles::READS_DAMAGE_TYPE) => DamageType,
            Type::Number(number) => Number(number.min, number.max),
            _ => Number(0.0, f64::INFINITY),
        }
    }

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
            DamageType => Some(&id_kinds::DAMAGE_TYPE),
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
