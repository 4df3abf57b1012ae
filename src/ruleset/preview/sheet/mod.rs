//! A character's sheet: the value of every reference and derived value, and formulas read as words.
//!
//! A name that does not resolve reads 0, as it does in play. So does a formula that depends on itself.

mod character;
mod derived;
mod held;
mod reference;
#[cfg(test)]
mod tests;
mod words;

use rustc_hash::FxHashMap;

pub use character::{Character, Row, blank_value};
pub use derived::inputs_of;
pub use held::{Held, Stack};
pub use words::{formula_words, words};

use crate::{
    document::Node,
    ruleset::model::{Ruleset, id_of},
};

/// A character with every derived value worked out. Making one reads the whole `sheet` block, so keep it.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    pub ruleset: Ruleset<'a>,
    pub character: &'a Character,
    fields: FxHashMap<&'a str, Node<'a>>,
    scores: FxHashMap<&'a str, f64>,
    derived: FxHashMap<&'a str, f64>,
    /// The same character without live state or items. `None` when this is that sheet.
    fixed: Option<Box<Self>>,
    stacks: Vec<Stack<'a>>,
}

impl<'a> Sheet<'a> {
    /// A new character as play begins, holding nothing.
    pub fn blank(ruleset: Ruleset<'a>) -> Self {
        Self::fixed(ruleset, Character::blank()).holding(&[])
    }

    /// Without live state or items, which is how limits, maximums and starting gear read a character.
    pub fn fixed(ruleset: Ruleset<'a>, character: &'a Character) -> Self {
        let fields = ruleset.fields().items().map(|field| (id_of(field), field)).collect();
        let (scores, derived) = Default::default();
        Self { ruleset, character, fields, scores, derived, fixed: None, stacks: Vec::new() }.worked_out()
    }

    /// The same character in play: with live state, and with these items.
    pub fn holding(&self, held: &[Held<'a>]) -> Self {
        let fixed = self.without_play();
        let in_play = |stacks| Self { fixed: Some(Box::new(fixed.clone())), stacks, ..fixed.clone() }.worked_out();
        let bare = in_play(Vec::new());
        if held.is_empty() { bare } else { in_play(held.iter().map(|held| Stack::new(*held, &bare)).collect()) }
    }

    /// The sheet without live state or items.
    pub fn without_play(&self) -> &Self {
        self.fixed.as_deref().unwrap_or(self)
    }

    pub fn stacks(&self) -> &[Stack<'a>] {
        &self.stacks
    }

    pub fn derived(&self, id: &str) -> f64 {
        self.derived.get(id).copied().unwrap_or(0.0)
    }

    pub fn score(&self, ability: &str) -> f64 {
        self.scores.get(ability).copied().unwrap_or(0.0)
    }

    pub fn modifier(&self, ability: &str) -> f64 {
        let rule = self.ruleset.ability_modifier();
        self.scores.get(ability).map_or(0.0, |score| match rule.get("op").str() {
            Some("floorHalfMinusTen") => ((score - 10.0) / 2.0).floor(),
            Some("stepTable") => derived::step(rule.get("table"), *score),
            _ => *score,
        })
    }

    /// Whether a `{value, atLeast, atMost}` holds.
    pub fn within(&self, bounds: Node<'_>) -> bool {
        let value = self.value(bounds.get("value"));
        bounds.get("atLeast").num().is_none_or(|least| value >= least)
            && bounds.get("atMost").num().is_none_or(|most| value <= most)
    }

    /// Whether the bounds listed under `key` hold: all of them, or any one when `<key>Any` is on.
    pub fn meets(&self, holder: Node<'_>, key: &str) -> bool {
        let mut needs = holder.get(key).items().map(|bounds| self.within(bounds)).peekable();
        let one_is_enough = holder.get(&format!("{key}Any")).is_true() && needs.peek().is_some();
        if one_is_enough { needs.any(|met| met) } else { needs.all(|met| met) }
    }

    /// Scores first, then derived values; and both again when a score is itself a formula.
    fn worked_out(mut self) -> Self {
        let abilities = self.ruleset.abilities().items();
        for ability in abilities.clone() {
            let own = self.character.abilities.get(id_of(ability)).copied().or(ability.get("default").num());
            self.scores.insert(id_of(ability), self.raised(ability, own.unwrap_or(0.0)));
        }
        self.derive();
        let total = |ability: Node<'_>| ability.get("value").items().map(|part| self.value(part)).sum::<f64>().floor();
        let computed = abilities.filter(|ability| ability.has("value"));
        let computed: Vec<_> =
            computed.map(|ability| (id_of(ability), self.raised(ability, in_range(total(ability), ability)))).collect();
        if !computed.is_empty() {
            self.scores.extend(computed);
            self.derive();
        }
        self
    }

    /// Top to bottom, so each value sees only those above it.
    fn derive(&mut self) {
        self.derived.clear();
        let proficiency = self.ruleset.at("resolution/proficiency/bonus/derived").str();
        for formula in self.ruleset.derived().items() {
            let from_items = if proficiency == Some(id_of(formula)) { self.proficiency_from_items() } else { 0.0 };
            let value = self.formula(formula) + from_items;
            self.derived.entry(id_of(formula)).or_insert(value);
        }
    }
}

/// A number held between the `min` and `max` of a declaration, which may be missing or the wrong way round.
pub fn in_range(value: f64, declaration: Node<'_>) -> f64 {
    let below_max = declaration.get("max").num().map_or(value, |max| value.min(max));
    declaration.get("min").num().map_or(below_max, |min| below_max.max(min))
}

/// To the nearest whole number, with halves going up as in JavaScript: -2.5 gives -2.
pub fn nearest(value: f64) -> f64 {
    if value - value.floor() >= 0.5 { value.ceil() } else { value.floor() }
}

/// Rounded as a `round` says, which is down when it is absent.
pub fn rounded(value: f64, how: Node<'_>) -> f64 {
    match how.str() {
        Some("up") => value.ceil(),
        Some("nearest") => nearest(value),
        _ => value.floor(),
    }
}
