//! Starting gear that a new character cannot take.

use super::index::Index;
use crate::{
    ruleset::{
        check::rules::RuleCx,
        model::label_of,
        preview::{
            economy::World,
            item_text::{hundredths, prefixed},
            playtest::{exceeds, heaviest},
            sheet::{Character, Sheet},
        },
        schema::paths,
    },
    shape::{Problems, codes::declare_codes},
    text::words::{listed, quoted},
};

declare_codes! {
    Warning GEAR_TOO_HEAVY "gear-too-heavy" "The Engine refuses a whole kit that would pass the character's carrying limit. The kit is weighed with its heaviest options and its coins at their highest roll, against the limit of a blank sheet.";
}

/// The references that name something by its id, and where that is declared.
const NAMED: [(&str, &str); 4] = [
    ("derived", paths::DERIVED),
    ("field", paths::FIELDS),
    ("abilityScore", paths::ABILITIES),
    ("abilityMod", paths::ABILITIES),
];

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, index: &Index<'_>, problems: &mut Problems) {
    let (kits, limit) = (ruleset.starting_gear(), ruleset.carry().get("limit"));
    // A limit that names nothing reads 0, and has an error of its own.
    let dangles = |(key, path)| limit.get(key).str().is_some_and(|id| !ruleset.at(path).by_id(id).exists());
    if kits.is_empty() || limit.is_empty() || NAMED.into_iter().any(dangles) {
        return;
    }
    let (world, sheet) = (World::plain(ruleset), Sheet::fixed(ruleset, Character::blank()));
    let (limit, unit) = (sheet.value(limit), prefixed(" ", ruleset.carry().get("unit").str()));
    let item_weight =
        |reference: &str| index.target(reference).and_then(|target| target.item).map_or(0.0, |item| item.weight);
    for kit in kits.items() {
        let (weight, options) = heaviest(&world, &sheet, kit, item_weight);
        if weight > 0.0 && exceeds(weight, limit) {
            let picked =
                (!options.is_empty()).then(|| listed(options.iter().map(|option| quoted(label_of(*option))), "and"));
            let (weight, picked, limit) = (hundredths(weight), prefixed(" with ", picked), hundredths(limit));
            let message = format!(
                "This kit can weigh {weight}{unit}{picked}, and a blank character can carry only {limit}{unit}"
            );
            problems.add_under(&GEAR_TOO_HEAVY, kit, "label", message);
        }
    }
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "gear-too-heavy" at "items/startingGear/0/label": {
        "base": "gear", "I/stats": {"armor": 2}, "items/carry": {"stat": "armor", "encumberedAbove": {"const": 1}, "limit": {"const": 4}},
        "items/startingGear/0/choices": [{"label": "C", "options": [
            {"label": "Light", "lines": [{"name": "Note"}]}, {"label": "Heavy", "lines": [{"item": "goods/thing", "count": 2}]}
        ]}]
    } => { "I/stats/armor": 1, "items/carry/limit/const": 3 };
};
