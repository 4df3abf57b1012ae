//! Things that a designer wants an item to do. Each adds the likeliest form of that, with all that it needs to work.

#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use super::{
    declare::declare,
    item_keys::{is_worn, suits_item},
    starts::{usual_cell, usual_need},
    templates::{Blow, Template, body_slot, terms, weapon_parts},
};
use crate::{
    document::{Address, Change, Node, number},
    ruleset::{
        model::{Item, ItemData, Ruleset, SCHEMA, id_of},
        schema::{id_kinds, paths},
    },
    shape::{Draft, Refusal, Schema, refuse},
    text::words::free_label,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intention {
    Attacks,
    Heals,
    Harms,
    AppliesCondition,
    Protects,
    GivesBonus,
    NeedsSomething,
    HasCharges,
    MustBeBound,
    SwitchesOn,
    GivesLight,
    WorksWhileWorn,
    WorksWhileCarried,
}

#[derive(Clone, Debug)]
pub struct Addition {
    pub changes: Vec<Change>,
    /// What the author will want to look at first.
    pub address: Address,
}

impl Intention {
    /// Those that get a button. The others are reached by their keys.
    pub const COMMON: [Self; 11] = [
        Self::Attacks,
        Self::Heals,
        Self::Harms,
        Self::AppliesCondition,
        Self::Protects,
        Self::GivesBonus,
        Self::NeedsSomething,
        Self::HasCharges,
        Self::MustBeBound,
        Self::SwitchesOn,
        Self::GivesLight,
    ];

    /// The intention that gives a key of an item its first value.
    pub fn for_key(key: &str) -> Option<Self> {
        Some(match key {
            "attack" => Self::Attacks,
            "use" | "moreUses" => Self::Heals,
            "worn" => Self::WorksWhileWorn,
            "carried" => Self::WorksWhileCarried,
            "charges" => Self::HasCharges,
            "binds" => Self::MustBeBound,
            "toggle" => Self::SwitchesOn,
            "requires" | "userNeeds" => Self::NeedsSomething,
            _ => return None,
        })
    }

    pub fn label(self, ruleset: Ruleset<'_>) -> &str {
        match self {
            Self::MustBeBound if ruleset.binding().exists() => ruleset.binding_word(),
            _ => self.words().0,
        }
    }

    pub fn about(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Attacks => ("Attacks", "It is a weapon"),
            Self::Heals => ("Heals", "Using it gives health back"),
            Self::Harms => ("Harms", "Using it deals damage, as a bomb or a wand does"),
            Self::AppliesCondition => {
                ("Applies a condition", "A hit with it, or using it, puts a condition on an enemy")
            }
            Self::Protects => ("Protects", "Its wearer is harder to hit"),
            Self::GivesBonus => ("Gives a bonus", "Whoever has it rolls better"),
            Self::NeedsSomething => ("Needs something", "It asks a score of whoever wears or uses it"),
            Self::HasCharges => ("Has charges", "It can be used a few times, and then must recharge"),
            Self::MustBeBound => ("Must be bound", "It works only for a character who is bound to it"),
            Self::SwitchesOn => ("Switches on", "It can be switched on and off in a fight, as a flame can"),
            Self::GivesLight => ("Gives light", "It lights the ground around whoever has it"),
            Self::WorksWhileWorn => ("Works while worn", "It does something while it is worn or held"),
            Self::WorksWhileCarried => ("Works while carried", "It does something from inside a pack"),
        }
    }

    /// Whether it can be added to this `item` object.
    pub fn suits(self, ruleset: Ruleset<'_>, item: Node<'_>) -> bool {
        let may_have = |key| suits_item(ruleset, item, key);
        let lacks = |key| may_have(key) && !item.has(key);
        let has_room = |path: &str, most| item.at(path).len() < most;
        let takes_a_use = may_have("use") && has_room("moreUses", 16) && !item.has("moreUsesRolled");
        let takes_a_modifier =
            |key| may_have(key) && item.get(key).get("modifiers").len() < 6 && !item.get(key).has("wornBy");
        let takes_light = may_have("carried") && !gives_light(item) && !item.get(effect_key(item)).has("wornBy");
        match self {
            Self::Attacks => lacks("attack"),
            Self::Heals | Self::Harms => takes_a_use,
            Self::AppliesCondition => takes_a_use && has_room("attack/onHit", 4),
            Self::Protects | Self::WorksWhileWorn => takes_a_modifier("worn"),
            Self::WorksWhileCarried => takes_a_modifier("carried"),
            Self::GivesBonus => takes_a_modifier(effect_key(item)),
            Self::NeedsSomething if asks_of_user(item) => lacks("userNeeds") && !ruleset.abilities().is_empty(),
            Self::NeedsSomething => may_have("requires") && has_room("requires", 4) && !ruleset.abilities().is_empty(),
            Self::HasCharges => lacks("charges"),
            Self::MustBeBound => lacks("binds"),
            Self::SwitchesOn if item.has("attack") => lacks("toggle") && has_room("attack/plus", 3),
            Self::SwitchesOn => lacks("toggle") && (takes_light || gives_light(item)),
            Self::GivesLight => takes_light,
        }
    }

    pub fn add<'a>(self, ruleset: Ruleset<'a>, item: Item<'a>) -> Result<Addition, Refusal> {
        let mut adder = Adder { draft: Draft::new(ruleset.document, &SCHEMA), ruleset, item: item.data };
        let bonus = |to| json!({ "to": to, "flat": 1 });
        let address = match self {
            Self::Attacks => adder.attack()?,
            Self::Heals => {
                let usage = json!({ "kind": "heal", "targets": "ally", "amount": { "dice": "1d6" } });
                adder.usage("Heal", usage)?.join("amount/dice")
            }
            Self::Harms => adder.usage("Harm", adder.harm())?.join("amount/dice"),
            Self::AppliesCondition => adder.condition()?,
            Self::Protects => adder.modifier("worn", bonus("defense"))?.child("flat"),
            Self::GivesBonus => adder.modifier(effect_key(item.data), bonus("checks"))?,
            Self::WorksWhileWorn => adder.modifier("worn", bonus("checks"))?,
            Self::WorksWhileCarried => adder.modifier("carried", bonus("checks"))?,
            Self::NeedsSomething => adder.need()?,
            Self::HasCharges => adder.charges()?,
            Self::MustBeBound => adder.binding()?,
            Self::SwitchesOn => adder.switch()?,
            Self::GivesLight => adder.light()?,
        };
        adder.keep_fakes_alike(item)?;
        Ok(Addition { changes: adder.draft.into_changes(), address })
    }
}

/// Where an effect works as the item now is.
fn effect_key(item: Node<'_>) -> &'static str {
    if is_worn(item) { "worn" } else { "carried" }
}

fn gives_light(item: Node<'_>) -> bool {
    item.at("worn/light").exists() || item.at("carried/light").exists()
}

/// A requirement is for wearers, so something that is only used asks in another way.
fn asks_of_user(item: Node<'_>) -> bool {
    item.has("use") && !is_worn(item)
}

struct Adder<'a> {
    draft: Draft,
    /// The ruleset and the item as they were before.
    ruleset: Ruleset<'a>,
    item: Node<'a>,
}

impl<'a> Adder<'a> {
    /// A pool ruleset throws damage as its own die.
    fn damage_dice(&self, count: u32) -> String {
        let sides = if self.ruleset.rolls_pools() { self.ruleset.pool_sides() } else { 6 };
        format!("{count}d{sides}")
    }

    fn budget(&self) -> Option<&'a str> {
        self.ruleset.budgets().nth(0).get("id").str()
    }

    fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<Address, Refusal> {
        let address = self.item.address().join(path);
        self.draft.set(address.clone(), value).map(|()| address)
    }

    fn wear(&mut self) -> Result<(), Refusal> {
        if !is_worn(self.item) {
            let slots = body_slot(&mut self.draft)?;
            self.set("slots", slots)?;
        }
        Ok(())
    }

    /// The attack of a new melee weapon.
    fn attack(&mut self) -> Result<Address, Refusal> {
        let mut parts = weapon_parts(&mut self.draft, Blow::Melee)?;
        let usual = Template::MeleeWeapon.defaults(self.ruleset);
        let mut damage = parts.attack["damage"].take();
        damage["dice"] = usual.amount.map(|dice| dice.to_string()).into();
        if let Some(word) = usual.damage_type {
            damage["type"] = word.into();
        }
        parts.attack["damage"] = self.in_usual_order("attack/damage", damage);
        if !is_worn(self.item) {
            self.set("slots", parts.slots)?;
        }
        Ok(self.set("attack", self.in_usual_order("attack", parts.attack))?.join("damage/dice"))
    }

    fn harm(&self) -> Value {
        json!({ "kind": "attack", "targets": "enemy", "amount": { "dice": self.damage_dice(2) } })
    }

    /// The item's use, or a further one if it has that. Charges pay for it, or else the item itself unless it is worn.
    fn usage(&mut self, label: &str, mut usage: Value) -> Result<Address, Refusal> {
        if let Some(budget) = self.budget() {
            usage["budget"] = budget.into();
        }
        let is_spent = self.item.get("use").present().map_or(!is_worn(self.item), |first| first.has("consumes"));
        if self.draft.node(&self.item.address()).has("charges") {
            usage["charges"] = 1.into();
        } else if is_spent {
            usage["consumes"] = true.into();
        }
        if !self.item.has("use") {
            return self.set("use", self.in_usual_order("use", usage));
        }
        let others = self.item.get("moreUses").items().filter_map(|further| further.get("label").str());
        let label = free_label(label, |label| others.clone().any(|other| other.trim().eq_ignore_ascii_case(label)));
        let further = json!({ "label": label, "use": self.in_usual_order("use", usage) });
        Ok(self.draft.append(&self.item.address().child("moreUses"), further)?.child("use"))
    }

    fn in_usual_order(&self, path: &str, object: Value) -> Value {
        let order = SCHEMA.key_order(self.ruleset.document, &self.item.address().join(path));
        order.into_iter().filter_map(|key| Some((key, object.get(key)?.clone()))).collect()
    }

    /// On a hit with a weapon, with a use that harms, or else by a use of its own that a save resists.
    fn condition(&mut self) -> Result<Address, Refusal> {
        let (condition, item) = (self.hindering_condition()?, self.item.address());
        if self.item.has("attack") {
            let on_hit = json!({ "condition": condition, "atLeast": 1, "rounds": 2 });
            return self.draft.append(&item.join("attack/onHit"), on_hit);
        }
        let applied = json!({ "condition": condition, "duration": { "rounds": 2 } });
        if self.item.at("use/kind").str() == Some("attack") && self.item.at("use/applies").is_empty() {
            return self.draft.append(&item.join("use/applies"), applied);
        }
        let mut usage = json!({ "kind": "debuff", "targets": "enemy", "applies": [applied] });
        if let Some(save) = terms::ENDURANCE.find_or_first(self.ruleset.saves()) {
            usage["save"] = json!({ "save": save, "onSuccess": "negates" });
            usage["saveDifficulty"] = self.ruleset.fair_difficulty().clamp(0, 100).into();
        }
        Ok(self.usage("Hinder", usage)?.join("applies/0"))
    }

    /// A condition that does something in a fight, short of stopping its holder if there is such a one.
    fn hindering_condition(&mut self) -> Result<String, Refusal> {
        let effects = self.ruleset.at(paths::CONDITION_EFFECTS).items().filter(|effect| effect.len() > 1);
        let stops = |effect: &Node<'_>| effect.get("effects").strs().any(|word| word == "cannot-act");
        let poison = terms::POISONED.find_in(self.ruleset.conditions());
        let mildest = effects.min_by_key(|effect| (effect.get("condition").str() != poison, stops(effect)));
        let has_fights = self.ruleset.at("combat").exists();
        let any = poison.or(self.ruleset.conditions().nth(0).get("id").str()).filter(|_| !has_fights);
        if let Some(known) = mildest.and_then(|effect| effect.get("condition").str()).or(any) {
            return Ok(known.to_owned());
        }
        let (draft, list) = (&mut self.draft, self.ruleset.address(paths::CONDITIONS));
        let label = draft.free_label(&list, "Weakened");
        let id = draft.free_id(&list, &label, None);
        declare(draft, &id_kinds::CONDITION, &id, &label)?;
        if has_fights {
            let effect = json!({ "condition": id, "modifiers": [{ "to": "attacks", "flat": -1 }] });
            self.draft.append(&self.ruleset.address(paths::CONDITION_EFFECTS), effect)?;
        }
        Ok(id)
    }

    fn modifier(&mut self, effect: &str, modifier: Value) -> Result<Address, Refusal> {
        if effect == "worn" {
            self.wear()?;
        }
        self.draft.append(&self.item.address().child(effect).child("modifiers"), modifier)
    }

    fn need(&mut self) -> Result<Address, Refusal> {
        let Some(mut need) = usual_need(self.ruleset) else { return refuse("The ruleset has no ability to ask for") };
        if asks_of_user(self.item) {
            return self.draft.append(&self.item.address().child("userNeeds"), need);
        }
        self.wear()?;
        let hindered = if self.item.has("attack") { "attacks" } else { "checks" };
        need["otherwise"] = json!({ "modifiers": [{ "to": hindered, "flat": -1 }] });
        self.draft.append(&self.item.address().child("requires"), need)
    }

    fn charges(&mut self) -> Result<Address, Refusal> {
        let mut charges = json!({ "max": 3 });
        let last_rest = self.ruleset.rests().items().last().map(id_of);
        if let Some(rest) = terms::SLEEP.find_in(self.ruleset.rests()).or(last_rest) {
            charges["recharge"] = json!({ "rests": [rest], "amount": "max" });
        }
        self.set("stack", 1)?;
        let address = self.set("charges", charges)?;
        if self.item.has("use") {
            self.draft.apply([Change::Remove(self.item.address().join("use/consumes"))])?;
            self.set("use/charges", 1)?;
        } else {
            self.usage("Harm", self.harm())?;
        }
        Ok(address.child("max"))
    }

    fn binding(&mut self) -> Result<Address, Refusal> {
        if !self.ruleset.binding().exists() {
            let binding = json!({ "label": "Attunement", "max": { "const": 3 } });
            self.draft.set(self.ruleset.address(paths::BINDING), binding)?;
        }
        self.set("binds", json!({}))
    }

    /// A weapon deals more while it is on. Anything else shines.
    fn switch(&mut self) -> Result<Address, Refusal> {
        let label = if self.item.has("attack") {
            let extra = json!({ "dice": self.damage_dice(1), "when": "toggled" });
            self.draft.append(&self.item.address().join("attack/plus"), extra)?;
            "Power"
        } else {
            if !gives_light(self.item) {
                self.light()?;
            }
            "Light"
        };
        let budget = self.budget().unwrap_or("action");
        Ok(self.set("toggle", json!({ "label": label, "budget": budget }))?.child("label"))
    }

    /// As far as a torch: four cells of the board.
    fn light(&mut self) -> Result<Address, Refusal> {
        let reach = number(4.0 * usual_cell(self.ruleset));
        self.set(&format!("{}/light", effect_key(self.item)), json!({ "bright": reach, "dim": reach }))
    }

    /// A fake takes the slots of the real thing, and is bound when that is.
    fn keep_fakes_alike(&mut self, real: Item<'_>) -> Result<(), Refusal> {
        let (reference, now) = (real.reference().to_string(), self.draft.node(&self.item.address()));
        let slots = now.slots().present().filter(|_| self.item.slots().is_empty()).map(Node::to_value);
        let binds = (now.binds() && !self.item.binds()).then(|| json!({}));
        let mut changes = Vec::new();
        for fake in self.ruleset.items().filter(|item| item.passes_for().str() == Some(&reference)) {
            changes.extend(slots.clone().map(|slots| Change::Set(fake.data.address().child("slots"), slots)));
            changes.extend(binds.clone().map(|binds| Change::Set(fake.data.address().child("binds"), binds)));
        }
        self.draft.apply(changes)
    }
}
