//! Starting gear: which keys of a line go together. What a line names is checked with the items in view.

use super::{
    RuleCx,
    lookup::{has_no_members, later_repeats},
    stats_and_fields::prompt_markup,
};
use crate::{
    document::{Change, Node},
    ruleset::model::Ruleset,
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error GEAR_EMPTY "gear-empty" "A kit of starting gear must give something: at least one line or one choice.";
    Error GEAR_ROLL_NEEDS_COINS "gear-roll-needs-coins" "Only an amount of coins can be rolled, read from the sheet or multiplied. Items have a plain `count`.";
    Error GEAR_ROLL_OR_READ "gear-roll-or-read" "An amount of coins is either rolled or read from the sheet, never both.";
    Error GEAR_TIMES "gear-times" "`times` multiplies a `roll` or a `countFrom`. For a fixed amount, write it as the `count`.";
    Error GEAR_EQUIP "gear-equip" "Only a catalog item can start out equipped, not coins or a plain named item.";
    Error GEAR_PLAIN_REFUSED "gear-plain-refused" "A ruleset that refuses items outside its catalogs cannot hand one out as starting gear.";
    Warning GEAR_COUNT_IGNORED "gear-count-ignored" "When coins are rolled or read from the sheet, the line's `count` plays no part. `times` multiplies them.";
    Warning GEAR_PICK_REPEATED "gear-pick-repeated" "A list to pick from offers the same item twice.";
}

/// The lines of every kit, those of its choices included.
pub fn lines(ruleset: Ruleset<'_>) -> impl Iterator<Item = Node<'_>> {
    ruleset.starting_gear().items().flat_map(|kit| {
        let options = kit.get("choices").items().flat_map(|choice| choice.get("options").items());
        std::iter::once(kit).chain(options).flat_map(|holder| holder.get("lines").items())
    })
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    for kit in ruleset.starting_gear().items().filter(|kit| kit.is_object()) {
        if has_no_members(kit.get("lines")) && has_no_members(kit.get("choices")) {
            problems.add(&GEAR_EMPTY, kit, "This kit gives nothing. Add a line or a choice");
        }
        prompt_markup(kit.get("summary"), problems);
    }
    let refuses_plain = ruleset.at("items/freeform").str() == Some("refuse");
    for line in lines(ruleset) {
        amount(line, problems);
        if line.has("equip") && !line.has("item") && !line.has("oneOf") {
            let message = "Only an item from a catalog can be equipped";
            problems.add(&GEAR_EQUIP, line.get("equip"), message).fix_by_removing(Safety::Guess);
        }
        if let Some(name) = line.get("name").present().filter(|_| refuses_plain) {
            let message =
                format!("{} is a plain item, and this ruleset refuses items outside its catalogs", shown(name));
            let allow = Change::Remove(ruleset.address("items/freeform"));
            problems.add(&GEAR_PLAIN_REFUSED, name, message).fix(Safety::Guess, "Allow plain items", [allow]);
        }
        let (picks, repeats) = (line.get("oneOf"), later_repeats(line.get("oneOf"), |item| item));
        for repeat in &repeats {
            let problem = problems.add(&GEAR_PICK_REPEATED, *repeat, format!("{} is offered already", shown(*repeat)));
            if picks.len() - repeats.len() >= 2 {
                problem.fix_by_removing(Safety::Safe);
            }
        }
    }
}

fn amount(line: Node<'_>, problems: &mut Problems) {
    let [roll, read, times] = ["roll", "countFrom", "times"].map(|key| line.get(key));
    let written: Vec<Node<'_>> = [roll, read, times].into_iter().filter(|node| node.exists()).collect();
    if written.is_empty() {
        return;
    }
    if !line.has("coins") {
        let changes: Vec<Change> = written.iter().map(|node| Change::Remove(node.address())).collect();
        let message = "Only coins can be rolled, read from the sheet or multiplied";
        problems.add_under(&GEAR_ROLL_NEEDS_COINS, line, "coins", message).fix(
            Safety::Guess,
            "Use a plain count",
            changes,
        );
    } else if roll.exists() && read.exists() {
        let message = "These coins are both rolled and read from the sheet. Keep one";
        problems.add(&GEAR_ROLL_OR_READ, roll, message).fix_by_removing(Safety::Guess);
    } else if !roll.exists() && !read.exists() {
        let message = "There is no roll or sheet value here to multiply";
        problems.add(&GEAR_TIMES, times, message).fix_by_removing(Safety::Guess);
    } else if line.get("count").int().is_some_and(|count| count != 1) {
        let message = "This count is ignored, because the amount is rolled or read from the sheet";
        problems.add(&GEAR_COUNT_IGNORED, line.get("count"), message).fix_by_removing(Safety::Guess);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "gear-empty" at "items/startingGear/0": { "base": "gear", "L": null } => { "L": {"name": "Rope"} };
    "gear-roll-needs-coins" at "L/coins": { "base": "gear", "L/roll": "1d6", "L/times": 2 } => { "L/item": null, "L/coins": "silver" };
    "gear-roll-or-read" at "L/roll": { "base": "gear", "L": {"coins": "silver", "roll": "1d6", "countFrom": {"const": 1}} } => { "L/roll": null };
    "gear-times" at "L/times": { "base": "gear", "L": {"coins": "silver", "times": 10} } => { "L/countFrom": {"abilityScore": "mind"} };
    "gear-equip" at "L/equip": { "base": "gear", "L": {"name": "Rope", "equip": true} } => { "L": {"item": "goods/thing", "equip": true} };
    "gear-plain-refused" at "items/startingGear/0/choices/0/options/1/lines/0/name": {
        "base": "gear", "items/freeform": "refuse",
        "items/startingGear/0/choices": [{"label": "C", "options": [{"label": "A", "lines": [{"coins": "silver"}]}, {"label": "B", "lines": [{"name": "Rope"}]}]}]
    } => { "items/freeform": "plain" };
    "gear-count-ignored" at "L/count": { "base": "gear", "L": {"coins": "silver", "roll": "1d6", "count": 5} } => { "L/roll": null };
    "gear-pick-repeated" at "L/oneOf/2": {
        "base": "gear", "catalogs/0/entries/-": {"id": "b", "label": "B", "item": {"category": "supply"}},
        "L": {"oneOf": ["goods/thing", "goods/b", "goods/b"]}
    } => { "L/oneOf/2": null };
    "prompt-markup" at "items/startingGear/0/summary": { "base": "gear", "items/startingGear/0/summary": "a\nb" } => { "items/startingGear/0/summary": "a b\n" };
};
