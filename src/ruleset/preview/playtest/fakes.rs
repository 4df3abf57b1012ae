//! A character's chance to see through a fake.

use super::{
    EquippedCharacter, Thing,
    roll::{Lean, check_totals},
};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData, id_of, label_of},
        preview::item_text::disguise,
        schema::id_kinds,
    },
};

/// What a lean is worth where no dice are rolled.
const LEAN_POINTS: f64 = 5.0;

/// A tell of the fake, or the seller's manner, as one character meets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    /// The skill, ability or value that is checked.
    pub label: String,
    pub dc: f64,
    pub says: String,
    /// Why the character cannot try it.
    pub closed: Option<&'static str>,
    pub passive: f64,
    /// Of a roll succeeding. `None` when the ruleset's dice are of a kind whose odds are not worked out.
    pub chance: Option<f64>,
    /// Of a roll succeeding by enough to name the fake.
    pub naming_chance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spotting {
    pub clues: Vec<Clue>,
    /// The chance that the character warns someone else who is about to buy it.
    pub warning: Option<f64>,
    /// The clue that is rolled when the character looks it over.
    pub inspected: Option<usize>,
    /// What the Game Master reads for each way of seeing through fakes.
    pub reveals: Vec<String>,
}

impl Spotting {
    /// `seller` is the dishonest seller who offers the fake, and is absent for one in a bag.
    pub fn new<'a>(bearer: &EquippedCharacter<'_, 'a>, fake: Item<'a>, seller: Node<'a>) -> Self {
        let ruleset = bearer.world.ruleset;
        let tells = fake.data.get("tells").items().map(|tell| clue(bearer, tell, ruleset.at("items/namesItAt").num()));
        let clues: Vec<_> =
            tells.chain(seller.get("manner").present().map(|manner| clue(bearer, manner, None))).collect();
        let mut open = clues.iter().enumerate().filter(|(_, clue)| clue.closed.is_none());
        let inspected = open.clone().min_by(|(_, a), (_, b)| (a.dc - a.passive).total_cmp(&(b.dc - b.passive)));
        let warning = match ruleset.at("items/warnBy").str() {
            Some("roll") => {
                open.map(|(_, clue)| Some(1.0 - clue.chance?)).product::<Option<f64>>().map(|missed| 1.0 - missed)
            }
            _ => Some(open.any(|(_, clue)| clue.passive >= clue.dc).into()),
        };
        let shown = disguise(ruleset, fake).unwrap_or(fake).label();
        let reveal = |way| format!("{} on {shown}: {}", label_of(way), revealed(way, fake));
        let reveals = ruleset.list(&id_kinds::REVEAL).items().map(reveal).collect();
        Self { warning, inspected: inspected.map(|(index, _)| index), reveals, clues }
    }
}

fn clue(bearer: &EquippedCharacter<'_, '_>, tell: Node<'_>, names_at: Option<f64>) -> Clue {
    let (sheet, ruleset, check) = (&bearer.sheet, bearer.world.ruleset, tell.get("check"));
    let kinds = [("skill", &id_kinds::SKILL), ("ability", &id_kinds::ABILITY), ("value/derived", &id_kinds::DERIVED)];
    let label = kinds.into_iter().find_map(|(key, kind)| Some(ruleset.label(kind, check.at(key).str()?)));
    let holds = |key| tell.get(key).items().any(|bounds| sheet.within(bounds));
    let (modifier, lean) =
        (sheet.check(check), Lean { helped: holds("advantageIf"), hindered: holds("disadvantageIf") });
    let is_carried =
        |reference: &str| bearer.character.bag.iter().any(|line| line.thing == Thing::Item(reference.to_owned()));
    let bars = [
        (!sheet.meets(tell, "needs"), "The sheet does not meet its needs"),
        (tell.has("carries") && !tell.at("carries/anyOf").strs().any(is_carried), "The bag lacks what it asks for"),
    ];
    let (dc, totals) = (tell.get("dc").num().unwrap_or(1.0), check_totals(sheet, modifier, lean));
    Clue {
        label: label.unwrap_or("check").to_owned(),
        dc,
        says: tell.get("says").str().unwrap_or_default().to_owned(),
        closed: bars.into_iter().find_map(|(holds, why)| holds.then_some(why)),
        passive: ruleset.at("items/passiveBase").num().unwrap_or(10.0) + modifier + lean.sign() * LEAN_POINTS,
        chance: totals.as_ref().map(|totals| totals.at_least(dc)),
        naming_chance: totals.zip(names_at).map_or(0.0, |(totals, margin)| totals.at_least(dc + margin)),
    }
}

fn revealed(way: Node<'_>, fake: Item<'_>) -> String {
    let lists = |list: Node<'_>, wanted: &str| list.strs().any(|listed| listed == wanted);
    let is_broad = way.get("tags").is_empty() && way.get("items").is_empty();
    let is_tagged = fake.tags().any(|tag| lists(way.get("tags"), tag));
    if lists(fake.data.get("foolsReveal"), id_of(way)) {
        "it looks genuine".to_owned()
    } else if is_broad || is_tagged || lists(way.get("items"), &fake.reference().to_string()) {
        format!("it is a fake: really {}", fake.label())
    } else {
        "they cannot tell".to_owned()
    }
}
