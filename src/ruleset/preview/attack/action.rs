//! A creature's action as an attack.

use super::{
    amount::Amount,
    folded, owned_words,
    pace::{Pace, spends_of},
    phrases_for,
    profile::{Attack, Blow, OnSave},
    whole_at,
};
use crate::{
    document::Node,
    ruleset::model::{Ruleset, id_of},
};

const LEFT_OUT: &[(&str, &str)] = &[
    ("applies", "the conditions that it puts on"),
    ("recharge", "the wait until it recharges"),
    ("uses", "its limited uses"),
    ("signature", "the points that it costs"),
    ("reaction", "that it is only a reaction"),
    ("lair", "that it is only a lair action"),
    ("area", "its other targets"),
    ("charge", "its charge"),
    ("reducesMax", "the maximum health that it takes"),
    ("targetHolds", "the condition that its target must have"),
    ("targetTypes", "its limit to some targets"),
    ("slaysHealthAtMost", "slaying outright"),
    ("slaysOnFailedSave", "slaying outright"),
    ("dropsOnFailedSave", "slaying outright"),
];

pub fn name(action: Node<'_>) -> &str {
    action.get("name").str().unwrap_or(id_of(action))
}

/// `None` for an action that deals no damage of its own.
pub fn read(ruleset: Ruleset<'_>, creature: Node<'_>, action: Node<'_>) -> Option<Attack> {
    let damage = action.get("damage").present()?;
    // The only word that `when` may be is the one for two hands.
    let is_two_handed = |other: &Node<'_>| other.get("when").str().is_some();
    let in_two_hands =
        damage.get("alternatives").items().find(is_two_handed).filter(|_| !creature.get("shield").is_true());
    let has_one_target = whole_at(action.get("targetCount")).unwrap_or(1) <= 1;
    let mut attack = Attack {
        to_hit: whole_at(action.get("toHit")).filter(|_| !action.get("autoHit").is_true()),
        ability: action.get("ability").str().map(str::to_owned),
        blow: if action.has("range") && !action.has("reach") { Blow::Ranged } else { Blow::Melee },
        is_weapon: has_one_target,
        damage: Amount::read(in_two_hands.unwrap_or(damage)),
        damage_type: damage.get("type").str().map(folded).unwrap_or_default(),
        qualities: [owned_words(action.get("qualities")), owned_words(damage.get("qualities"))].concat(),
        on_save: action.get("save").present().map(|save| match save.get("onSuccess").str() {
            Some("half") => OnSave::Half,
            Some("negates") => OnSave::Nothing,
            _ => OnSave::All,
        }),
        pace: Pace::steady(spends_of(ruleset, action.get("budget").str())),
        left_out: phrases_for(action, LEFT_OUT),
        ..Attack::default()
    };
    attack.add_clauses(ruleset, damage.get("plus"), false);
    if !has_one_target {
        attack.left_out.push("its other targets".to_owned());
    }
    if damage.get("alternatives").items().any(|other| !is_two_handed(&other)) {
        attack.left_out.push("its damage when wounded".to_owned());
    }
    if !ruleset.fights_with_pools() {
        attack.note_dice_limit();
    }
    Some(attack)
}
