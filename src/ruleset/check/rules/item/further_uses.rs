//! Several uses on one item, and a use whose outcome is rolled from a table.

use super::fixes::{OfferFix, add_with_removal};
#[cfg(test)]
use super::testing;
use crate::{
    document::{Change, Node},
    ruleset::check::rules::lookup::same_label,
    shape::{Problems, codes::declare_codes},
    text::words::{counted, shown},
};

declare_codes! {
    Error MORE_USES_ALONE "more-uses-alone" "Further uses come after the item's own `use`. Give it one, unless the further uses are rolled (`moreUsesRolled`).";
    Error MORE_USE_LABEL "more-use-label" "A further use is named by the `label` beside its `use`, so the use itself may not have another.";
    Error MORE_USE_TWO_COUNTERS "more-use-two-counters" "A further use spends either the item's charges or a counter of its own (`uses`), never both.";
    Error MORE_USE_USES_OF "more-use-uses-of" "`usesOf` shares the counter of another further use. It must give the label of one that has `uses` of its own, and then this one has none.";
    Error MORE_USE_ALONGSIDE "more-use-alongside" "`alongside` sets off other uses of the item at the same time. Each label must name another use whose area is around the user, and that one may not have `alongside` too.";
    Error ROLLED_USES_WEIGHTS "rolled-uses-weights" "Rolled uses need one weight for each further use, in the same order, and at least one weight above 0.";
    Error ROLLED_USES_COUNTERS "rolled-uses-counters" "The roll fills each further use's counter. So each has `uses` of its own, or shares another's with `usesOf` and has a weight of 0.";
    Error USE_TABLE_PAIR "use-table-pair" "A table of outcomes (`useTable`) and the use that rolls on it (`use.rollsTable`) go together. Add the one that is missing, or remove the other.";
    Error USE_TABLE_NESTED "use-table-nested" "Only the item's own `use` can roll on the table of outcomes.";
    Error USE_TABLE_CHARGES "use-table-charges" "The use that rolls on the table pays the charges, so an outcome cannot cost any.";
    Warning MORE_USE_SAME_LABEL "more-use-same-label" "Two further uses with one label look alike in the menu, and whatever names that label finds only the first. Rename one.";
}

pub fn check(item: Node<'_>, problems: &mut Problems) {
    let list = item.get("moreUses");
    if list.exists() && !item.has("use") && !item.has("moreUsesRolled") {
        let problem = problems.add(&MORE_USES_ALONE, list, "These are further uses, and the item has no first \"use\"");
        if let Some(first) = list.nth(0).get("use").present().filter(|_| list.nth(0).len() == 2) {
            let mut usage = first.to_value();
            if let Some(usage) = usage.as_object_mut() {
                usage.insert("label".into(), list.nth(0).get("label").to_value());
            }
            let moved = if list.len() == 1 { list } else { list.nth(0) };
            let changes = [Change::Set(item.address().child("use"), usage), Change::Remove(moved.address())];
            problem.or_change("Make the first one the item's own use", changes);
        }
    }
    for (index, further) in list.items().enumerate() {
        let (label, usage) = (further.get("label"), further.get("use"));
        if list.items().take(index).any(|earlier| same_label(earlier.get("label"), label)) {
            problems.add(&MORE_USE_SAME_LABEL, label, format!("Another use of this item is called {}", shown(label)));
        }
        if usage.has("label") {
            let message = format!("This use is already called {}, so it cannot have a second label", shown(label));
            add_with_removal(problems, &MORE_USE_LABEL, usage.get("label"), message);
        }
        if further.has("uses") && usage.has("charges") {
            let message = "This use spends the item's charges, so it cannot also have a counter of its own";
            add_with_removal(problems, &MORE_USE_TWO_COUNTERS, further.get("uses"), message)
                .or_remove(usage.get("charges"));
        }
        uses_of(list, further, problems);
        further.get("alongside").items().for_each(|name| alongside(item, further, name, problems));
    }
    rolled(list, item.get("moreUsesRolled"), problems);
    table(item, problems);
}

/// The first member of the list, other than `own`, that has this label.
fn other<'a>(list: Node<'a>, own: Node<'_>, label: Node<'_>) -> Option<Node<'a>> {
    list.items().find(|member| !member.is_same(own) && same_label(member.get("label"), label))
}

fn uses_of(list: Node<'_>, further: Node<'_>, problems: &mut Problems) {
    let name = further.get("usesOf");
    let fault = match name.str().map(|_| other(list, further, name)) {
        None => return,
        Some(_) if further.has("uses") => "this use has a counter of its own",
        Some(None) => "no other further use has that label",
        Some(Some(owner)) if !owner.has("uses") || owner.has("usesOf") => "that use has no counter of its own",
        Some(Some(_)) => return,
    };
    add_with_removal(
        problems,
        &MORE_USE_USES_OF,
        name,
        format!("This shares the counter of {}, but {fault}", shown(name)),
    );
}

fn alongside(item: Node<'_>, further: Node<'_>, name: Node<'_>, problems: &mut Problems) {
    let is_main = same_label(item.at("use/label"), name);
    let fault = match if is_main { Some(item) } else { other(item.get("moreUses"), further, name) } {
        _ if name.str().is_none() => return,
        _ if same_label(further.get("label"), name) => "that is this very use",
        None => "no other use of the item has that label",
        Some(holder) if !holder.at("use/area/around").exists() => "that use has no area around the user",
        Some(holder) if !is_main && holder.has("alongside") => "that use sets off others itself",
        Some(_) => return,
    };
    add_with_removal(problems, &MORE_USE_ALONGSIDE, name, format!("This also sets off {}, but {fault}", shown(name)));
}

fn rolled(list: Node<'_>, rolled: Node<'_>, problems: &mut Problems) {
    let weights = rolled.get("weights");
    if !weights.is_list() || (list.exists() && !list.is_list()) {
        return;
    }
    if !list.exists() {
        problems.add(&ROLLED_USES_WEIGHTS, weights, "The item has no further uses to roll").or_remove(rolled);
        return;
    }
    let even = || list.items().map(|further| u8::from(!further.has("usesOf"))).collect::<Vec<_>>();
    if weights.len() != list.len() {
        let (uses, given) = (counted(list.len(), "further use"), counted(weights.len(), "weight"));
        let message = format!("The item has {uses} and this gives {given}. Give one weight for each");
        problems.add(&ROLLED_USES_WEIGHTS, weights, message).or_write(
            "Weigh each counter the same",
            rolled,
            "weights",
            even(),
        );
        return;
    }
    if weights.items().all(|weight| weight.num() == Some(0.0)) {
        let message = "Every weight is 0, so nothing can be rolled";
        problems.add(&ROLLED_USES_WEIGHTS, weights, message).or_write(
            "Weigh each counter the same",
            rolled,
            "weights",
            even(),
        );
    }
    let fault = list.items().zip(weights.items()).find_map(|(further, weight)| match further.has("usesOf") {
        true if weight.num().is_some_and(|weight| weight != 0.0) => {
            Some((further, "shares a counter, so its weight must be 0"))
        }
        false if !further.has("uses") => Some((further, "has no counter (\"uses\") for the roll to fill")),
        _ => None,
    });
    if let Some((further, fault)) = fault {
        let message = format!("{} {fault}", shown(further.get("label")));
        problems.add(&ROLLED_USES_COUNTERS, rolled, message).or_write(
            "Weigh each counter the same",
            rolled,
            "weights",
            even(),
        );
    }
}

fn table(item: Node<'_>, problems: &mut Problems) {
    let (rolls, table) = (item.at("use/rollsTable"), item.get("useTable"));
    if rolls.is_true() && !table.exists() {
        add_with_removal(
            problems,
            &USE_TABLE_PAIR,
            rolls,
            "This rolls on a table of outcomes, and the item has no \"useTable\"",
        );
    } else if table.exists() && !rolls.exists() {
        let message = "Nothing rolls on this table. The item's own use must say \"rollsTable\"";
        add_with_removal(problems, &USE_TABLE_PAIR, table, message).or_write(
            "Let the use roll on it",
            item,
            "use/rollsTable",
            true,
        );
    }
    let nested = table.items().chain(item.get("moreUses").items()).map(|holder| holder.at("use/rollsTable"));
    for rolls in nested.filter(|rolls| rolls.is_true()) {
        add_with_removal(
            problems,
            &USE_TABLE_NESTED,
            rolls,
            "Only the item's own use can roll on the table of outcomes",
        );
    }
    for charges in table.items().filter_map(|outcome| outcome.at("use/charges").present()) {
        add_with_removal(
            problems,
            &USE_TABLE_CHARGES,
            charges,
            "An outcome costs no charges: the use that rolls it pays them",
        );
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "I/stack": 1, "U": { "kind": "buff", "free": true }, "I/moreUses": [
        { "label": "Spark", "use": { "kind": "buff", "free": true }, "uses": { "max": 3 } },
        { "label": "Glow", "use": { "kind": "buff", "free": true } }
    ] };
    "more-uses-alone" at "I/moreUses": { "U": null, "I/moreUses/0": null }
        => { "I/moreUses/0/uses": { "max": 2 }, "I/moreUsesRolled": { "dice": "1d2", "weights": [1] } };
    "more-use-label" at "I/moreUses/0/use/label": { "I/moreUses/0/use/label": "Flash" } => { "I/moreUses/0/use/label": null, "U/label": "Flash" };
    "more-use-two-counters" at "I/moreUses/0/uses": { "I/charges": { "max": 3 }, "U/charges": 1, "I/moreUses/0/use/charges": 1 }
        => { "I/moreUses/0/uses": null };
    "more-use-uses-of" at "I/moreUses/1/usesOf": { "I/moreUses/1/usesOf": "Glow" } => { "I/moreUses/1/usesOf": " spark" };
    "more-use-uses-of" at "I/moreUses/0/usesOf": { "I/moreUses/0/usesOf": "Glow", "I/moreUses/1/uses": { "max": 1 } } => { "I/moreUses/0/uses": null };
    "more-use-uses-of" at "I/moreUses/1/usesOf": { "I/moreUses/1/usesOf": "Spark", "I/moreUses/0/uses": null } => { "I/moreUses/0/uses": { "max": 1 } };
    "more-use-alongside" at "I/moreUses/1/alongside/0": { "I/moreUses/1/alongside": ["SPARK"] }
        => { "I/moreUses/0/use/area": { "shape": "burst", "size": 4, "around": true } };
    "more-use-alongside" at "I/moreUses/1/alongside/0": { "I/moreUses/1/alongside": ["Flash"], "U/area": { "shape": "burst", "size": 4, "around": true } }
        => { "U/label": "flash" };
    "rolled-uses-weights" at "I/moreUsesRolled/weights": { "I/moreUses/1/usesOf": "Spark", "I/moreUsesRolled": { "dice": "1d4", "weights": [1] } }
        => { "I/moreUsesRolled/weights": [1, 0] };
    "rolled-uses-weights" at "I/moreUsesRolled/weights": { "I/moreUses/1/usesOf": "Spark", "I/moreUsesRolled": { "dice": "1d4", "weights": [0, 0] } }
        => { "I/moreUsesRolled/weights/0": 5 };
    "rolled-uses-counters" at "I/moreUsesRolled": { "I/moreUsesRolled": { "dice": "1d4", "weights": [1, 1] } } => { "I/moreUses/1/uses": { "max": 4 } };
    "rolled-uses-counters" at "I/moreUsesRolled": { "I/moreUses/1/usesOf": "Spark", "I/moreUsesRolled": { "dice": "1d4", "weights": [1, 1] } }
        => { "I/moreUsesRolled/weights/1": 0 };
    "use-table-pair" at "U/rollsTable": { "U/rollsTable": true } => { "I/useTable": [{ "weight": 1, "label": "Rain" }, { "weight": 1, "label": "Frogs" }] };
    "use-table-pair" at "I/useTable": { "I/useTable": [{ "weight": 1, "label": "Rain" }, { "weight": 1, "label": "Frogs" }] } => { "U/rollsTable": true };
    "use-table-nested" at "I/moreUses/1/use/rollsTable": { "I/moreUses/1/use/rollsTable": true } => { "I/moreUses/1/use/rollsTable": null };
    "use-table-charges" at "I/useTable/1/use/charges": {
        "I/charges": { "max": 3 }, "U/charges": 1, "U/rollsTable": true,
        "I/useTable": [{ "weight": 1, "label": "Rain" }, { "weight": 1, "label": "Frogs", "use": { "kind": "buff", "free": true, "charges": 1 } }]
    } => { "I/useTable/1/use/charges": null };
    "more-use-same-label" at "I/moreUses/1/label": { "I/moreUses/1/label": "spark" } => { "I/moreUses/1/label": "Sparks" };
};
