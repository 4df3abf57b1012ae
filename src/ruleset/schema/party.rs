//! The sheet that a party shares, progress clocks, and the numbers lent to the Engine's own fights.

use super::{prelude::*, sheet};
use crate::shape::Type;

/// The same shape on the party's sheet, where it declares and names nothing of a character's.
fn of_party(mut shape: Shape) -> Shape {
    shape.change_each(&|inner| {
        inner.roles.clear();
        if let Type::Text(rule) | Type::Map { key: rule, .. } = &mut inner.ty {
            (rule.declares, rule.names) = (None, None);
        }
    });
    shape
}

pub fn party() -> Shape {
    let from_members = object! {
        req "field" id(), "Party field", "The number field of the party that is filled in";
        opt "count" flag(), "Counts members", "It holds the number of members";
        opt "sum" typed_field(&[&NUMBER_FIELD]), "Adds up", "It holds the total of this field over all members";
    };
    let advancement = object! {
        opt "fields" list(id(), 0, 24), "Fields", "The party's fields that grow";
        opt "text" text(400), "Guidance", "What the Game Master is told about it";
    };
    object! {
        req "label" label(), "Name", "What the party's sheet is called", .start("Party").everyday();
        opt "fields" list(of_party(sheet::field()), 0, 160), "Fields", "What the players fill in together", .everyday();
        opt "pools" list(of_party(sheet::pool()), 0, 60), "Pools", "Points that the party shares", .everyday();
        opt "lists" list(of_party(sheet::table()), 0, 12), "Lists", "Tables on the party's sheet";
        opt "builder" any_object(), "Builder", "The steps of making a party", .unlisted();
        opt "fromMembers" some(from_members.exactly_one(&["count", "sum"], &PARTY_SHAPE), 8), "From the members",
            "Fields that are worked out from the characters";
        opt "advancement" advancement, "Advancement", "How the party grows";
        opt "summary" of_party(sheet::summary()), "Summary", "The parts of it that the Game Master sees";
        opt "text" text(400), "Guidance", "What the Game Master is told about it";
    }
}

pub fn clocks() -> Shape {
    object! {
        opt "sizes" set(int(2, 12), 6), "Sizes", "How many segments a clock may have", .start(json!([4, 6, 8]));
        opt "max" int(1, 12), "At most", "How many clocks can run at once", .start(6);
        opt "text" text(400), "Guidance", "What the Game Master is told about them";
    }
}

pub fn battle() -> Shape {
    let health = object! {
        opt "pool" declared(&POOL), "Pool", "Damage is taken from this pool";
        opt "track" declared(&TRACK), "Track", "Damage is marked on this track";
    };
    let energy = object! { req "pool" declared(&POOL), "Pool", "The pool that skills spend"; };
    let slot = object! {
        req "pool" declared(&POOL), "Pool", "The pool that holds the slots";
        req "level" int(1, 9), "Level", "The level of these slots";
    };
    let always = object! {
        req "column" id(), "Column", "The column that is compared";
        req "equals" cell(), "Equals", "What its cell must hold";
    };
    let skills = object! {
        req "list" declared(&LIST), "List", "The list whose rows are the skills";
        opt "onlyWhen" id(), "Only when ticked", "Only rows in which this column is ticked";
        opt "alwaysWhen" always, "Always when", "Rows that count even when they are not ticked";
    };
    object! {
        req "health" health.exactly_one(&[], &ONE_KEY), "Health", "What damage wears down";
        opt "energy" energy, "Energy", "What skills cost";
        opt "slots" list(slot, 0, 12), "Spell slots", "Pools that pay for spells by level";
        opt "skills" list(skills, 0, 8), "Skills", "Where a character's fight skills are listed";
    }
}
