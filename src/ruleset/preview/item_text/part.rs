//! One thing that an item does, and the sentence that tells it: the player's own wherever the Engine has one.

use super::{
    describer::{ItemDescriber, Reader},
    disguise,
    text::{figure, flagged, given, plural, prefixed, word},
};
use crate::{
    document::Node,
    ruleset::model::{Item, Ruleset},
    text::words::{capitalised, counted, joined},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Fake,
    Attack,
    Switch,
    Use,
    FurtherUse,
    Charges,
    Worn,
    Carried,
    Requirement,
    Binding,
}

impl Part {
    /// In the order that a designer reads them.
    pub const ALL: [Self; 10] = [
        Self::Fake,
        Self::Attack,
        Self::Switch,
        Self::Use,
        Self::FurtherUse,
        Self::Charges,
        Self::Worn,
        Self::Carried,
        Self::Requirement,
        Self::Binding,
    ];

    /// The key of the item that holds it, or a list of such parts.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fake => "passesFor",
            Self::Attack => "attack",
            Self::Switch => "toggle",
            Self::Use => "use",
            Self::FurtherUse => "moreUses",
            Self::Charges => "charges",
            Self::Worn => "worn",
            Self::Carried => "carried",
            Self::Requirement => "requires",
            Self::Binding => "binds",
        }
    }

    pub fn title<'a>(self, ruleset: Ruleset<'a>, part: Node<'a>) -> &'a str {
        match self {
            Self::Fake => "Fake",
            Self::Attack => "Attack",
            Self::Switch => "Switch",
            Self::Use => "Use",
            Self::FurtherUse => {
                part.get("label").str().filter(|label| !label.trim().is_empty()).unwrap_or("Further use")
            }
            Self::Charges => "Charges",
            Self::Worn => "While worn",
            Self::Carried => "While carried",
            Self::Requirement => "Requirement",
            Self::Binding => ruleset.binding_word(),
        }
    }

    /// What follows the title. It is empty for an effect that the Engine has no words for.
    pub fn sentence<'a>(self, ruleset: Ruleset<'a>, item: Item<'a>, part: Node<'a>) -> String {
        let describer = ItemDescriber::new(ruleset, item, Reader::Player);
        // The charges have a sentence of their own, so no use repeats it.
        let fate = Some(describer.fate_of_charges()).filter(|fate| !fate.is_empty());
        let using = |usage| from_cost(&describer.using(usage)).replace(&prefixed(", ", fate.as_ref()), "");
        let sentence = match self {
            Self::Fake => {
                let real = disguise(ruleset, item).map(Item::label).or(word(part)).unwrap_or("nothing yet");
                format!("Passes for {real}, with {}", counted(item.data.get("tells").len(), "tell"))
            }
            Self::Attack => from_cost(&describer.attack(part).join(". ")),
            Self::Switch => describer.toggle(part),
            Self::Use => using(part),
            Self::FurtherUse => {
                let counter = given(part.get("uses"), |uses| {
                    let recharge = given(uses.get("recharge"), |recharge| describer.recharge(recharge));
                    joined([plural(uses.get("max"), "use"), recharge], ", ")
                });
                joined([using(part.get("use")), counter], ", ")
            }
            Self::Charges => {
                joined([prefixed("Holds ", figure(describer.read(part.get("max")))), describer.fate_of_charges()], ", ")
            }
            Self::Worn | Self::Carried => describer.effect(part),
            Self::Requirement => describer.requirement(part),
            Self::Binding => {
                let anyone = if part.has("needs") || part.has("needsWorn") { "Only some" } else { "Anyone" };
                let who = word(part.get("restriction")).unwrap_or(anyone).to_owned();
                joined([who, flagged(part.get("cursed"), "cursed")], ", ")
            }
        };
        capitalised(&sentence)
    }
}

/// `Use (Action): heals 1d4` as `Action: heals 1d4`, since the title has said the rest.
fn from_cost(line: &str) -> String {
    let parts = line.split_once(" (").and_then(|(_, rest)| rest.split_once("): "));
    parts.map_or_else(|| line.to_owned(), |(cost, what)| joined([cost, what], ": "))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ruleset::{
        fixture::ruleset_with,
        preview::item_text::{Card, Holding},
    };

    fn staff() -> crate::document::Document {
        let staff = json!({
            "stack": 1, "binds": { "cursed": true }, "worn": { "modifiers": [{ "to": "defense", "flat": 1 }] },
            "attack": { "budget": "action", "damage": { "dice": "1d6" }, "reach": 5 },
            "use": { "kind": "heal", "budget": "swift", "amount": { "dice": "1d4" }, "charges": 1 },
            "moreUses": [{ "label": "Spark", "uses": { "max": 2 }, "use": { "kind": "attack", "free": true, "amount": { "flat": 3 } } }],
            "charges": { "max": 3, "recharge": { "rests": ["sleep"], "amount": "max" } },
        });
        ruleset_with(&json!({ "staff": staff }), &json!({}))
    }

    #[test]
    fn each_part_has_a_title_and_a_sentence() {
        let document = staff();
        let ruleset = Ruleset::new(&document);
        let item = ruleset.item("kit/staff").unwrap();
        let told = |part: Part| {
            let node = item.data.get(part.key()).present()?;
            let node = if node.is_list() { node.nth(0) } else { node };
            Some(format!("{} | {}", part.title(ruleset, node), part.sentence(ruleset, item, node)))
        };
        assert_eq!(
            Vec::from_iter(Part::ALL.into_iter().filter_map(told)),
            [
                "Attack | Action: 0 to hit, 1d6 damage. Reach 5 ft",
                "Use | Swift: heals 1d4, spends 1 of 3 charges",
                "Spark | Free: 3 damage, 2 uses",
                "Charges | Holds 3, regains all on Sleep",
                "While worn | +1 Guard",
                "Attuned | Anyone, cursed",
            ]
        );
    }

    #[test]
    fn each_line_of_the_card_knows_its_source() {
        let document = staff();
        let ruleset = Ruleset::new(&document);
        let item = ruleset.item("kit/staff").unwrap();
        let paths = ["attack", "attack", "use", "worn", "charges", "moreUses/0", "stack"];
        let sources = Card::held(ruleset, item, Holding::default()).sources;
        assert_eq!(sources, paths.map(|path| item.data.address().join(path)));
    }
}
