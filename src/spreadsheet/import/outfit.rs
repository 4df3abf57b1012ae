//! What a row that deals damage or protects needs in order to work: a slot, an ability, a reach.

use serde_json::{Value, json};

use crate::{
    document::number,
    ruleset::{
        edit::templates::{Blow, WeaponParts, body_slot, hand_slot, weapon_parts},
        model::{Ruleset, id_of, label_of},
    },
    shape::{Draft, Refusal},
    spreadsheet::{
        lexicon::{self, Synonyms},
        phrases,
    },
    text::words::quoted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Weapon,
    Armor,
}

impl Sort {
    /// What the category of such things may be called. `None` stands for all other things.
    pub fn category_words(sort: Option<Self>) -> Synonyms {
        match sort {
            Some(Self::Weapon) => lexicon::WEAPON,
            Some(Self::Armor) => lexicon::ARMOR,
            None => lexicon::GEAR,
        }
    }

    pub fn category_label(sort: Option<Self>) -> &'static str {
        match sort {
            Some(Self::Weapon) => "Weapon",
            Some(Self::Armor) => "Armor",
            None => "Gear",
        }
    }
}

/// What a row's category, heading and properties say of how a weapon is used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manner {
    pub is_melee: bool,
    pub is_ranged: bool,
    pub is_thrown: bool,
    pub is_two_handed: bool,
    pub has_finesse: bool,
    pub has_reach: bool,
}

impl Manner {
    pub fn note(&mut self, text: &str) {
        for member in phrases::members(text) {
            let (name, _) = phrases::split_property(member);
            let says = |words: Synonyms| words.has(name) || words.occur_in(name);
            self.is_melee |= says(lexicon::MELEE);
            self.is_ranged |= says(lexicon::RANGED);
            self.is_thrown |= says(lexicon::THROWN);
            self.is_two_handed |= says(lexicon::TWO_HANDED) || name.to_lowercase().contains("two-handed");
            self.has_finesse |= says(lexicon::FINESSE);
            self.has_reach |= says(lexicon::REACH);
        }
    }

    /// A weapon with a range shoots, unless it is one that is held and may be thrown.
    pub fn blow(self, has_range: bool) -> Blow {
        let shoots = !self.is_melee && (self.is_ranged || (has_range && !self.is_thrown));
        if shoots { Blow::Ranged } else { Blow::Melee }
    }
}

/// The parts that the templates give. Each is `None` when no row needs it.
#[derive(Default)]
pub(super) struct Outfits {
    /// Melee and ranged. A ruleset without fights has none.
    weapons: Option<[WeaponParts; 2]>,
    body_slots: Option<Value>,
    pub hand_slot: Option<String>,
}

impl Outfits {
    /// Declares the slots that things of these sorts need, and says so in `declared`.
    pub fn new(draft: &mut Draft, sorts: &[Sort], declared: &mut Vec<String>) -> Result<Self, Refusal> {
        let ruleset = Ruleset::new(draft.document());
        let (slots_before, has_fights) = (ruleset.slots().len(), ruleset.at("combat").exists());
        let mut outfits = Self::default();
        if has_fights && sorts.contains(&Sort::Weapon) {
            outfits.weapons = Some([weapon_parts(draft, Blow::Melee)?, weapon_parts(draft, Blow::Ranged)?]);
        }
        if sorts.contains(&Sort::Armor) {
            outfits.body_slots = Some(body_slot(draft)?);
        }
        let ruleset = Ruleset::new(draft.document());
        outfits.hand_slot = hand_slot(ruleset).map(str::to_owned);
        let new_slots = ruleset.slots().items().skip(slots_before);
        declared
            .extend(new_slots.map(|slot| format!("Declare the slot {} as {}", quoted(label_of(slot)), id_of(slot))));
        Ok(outfits)
    }

    /// The keys of an `item` for armor, which protects only while it is worn, or for a shield, which is held.
    pub fn armor(&self, is_shield: bool) -> Option<Value> {
        let worn = self.body_slots.clone()?;
        let held = self.hand_slot.as_ref().filter(|_| is_shield).map(|hands| json!({ hands: 1 }));
        Some(json!({ "slots": held.unwrap_or(worn) }))
    }

    /// The keys of an `item` for such a weapon. In a list that names properties, one that is not two-handed takes one hand.
    pub fn weapon(&self, ruleset: Ruleset<'_>, blow: Blow, manner: Manner, lists_properties: bool) -> Option<Value> {
        let [melee, ranged] = self.weapons.as_ref()?;
        let WeaponParts { mut slots, mut attack } = if blow == Blow::Melee { melee } else { ranged }.clone();
        if let Some(hands) = self.hand_slot.as_deref().filter(|_| manner.is_two_handed || lists_properties) {
            let most = ruleset.slots().by_id(hands).get("count").int().unwrap_or(1);
            slots = json!({ hands: if manner.is_two_handed { most.clamp(1, 2) } else { 1 } });
        }
        if let Some(reach) = attack["reach"].as_f64().filter(|_| manner.has_reach) {
            attack["reach"] = number(2.0 * reach);
        }
        if manner.has_finesse {
            // The Engine takes the best of the abilities that are listed.
            let of = |parts: &WeaponParts| parts.attack["toHit"]["abilities"].as_array().cloned().unwrap_or_default();
            let mut either = [of(melee), of(ranged)].concat();
            either.dedup();
            for part in ["toHit", "damage"] {
                if attack[part]["abilities"].is_array() {
                    attack[part]["abilities"] = either.clone().into();
                }
            }
        }
        Some(json!({ "slots": slots, "attack": attack }))
    }
}
