//! What the items a character holds do to the sheet.

use super::{Sheet, in_range};
use crate::{
    document::Node,
    ruleset::{
        model::{Filter, Item, ItemData, id_of},
        preview::item_text::Holding,
    },
};

/// All that a character has of one item. A fake is the item it truly is.
#[derive(Clone, Copy, Debug)]
pub struct Held<'a> {
    pub item: Item<'a>,
    pub holding: Holding,
}

/// A held item as the sheet counts it.
#[derive(Clone, Copy, Debug)]
pub struct Stack<'a> {
    pub item: Item<'a>,
    pub count: u32,
    /// The pieces that are equipped if the item takes slots, and bound if it binds.
    pub worn: u32,
    /// Whether it is bound to someone who does not meet its `binds.needs`, and so counts as not worn.
    pub is_refused: bool,
}

impl<'a> Stack<'a> {
    pub(super) fn new(Held { item, holding }: Held<'a>, bare: &Sheet<'a>) -> Self {
        let binds = item.data.get("binds");
        let asked = [(!item.slots().is_empty(), holding.equipped), (binds.exists(), holding.bound)];
        let ready = asked.into_iter().filter(|(is_asked, _)| *is_asked).map(|(_, pieces)| pieces).min();
        let is_refused = holding.bound > 0 && !bare.may_use(binds, "needs");
        let worn = ready.filter(|_| !is_refused).unwrap_or(0).min(holding.count);
        Self { item, count: holding.count, worn, is_refused }
    }

    /// The one effect that applies, however many pieces there are.
    pub fn effect(self) -> Node<'a> {
        self.item.data.get(if self.worn > 0 { "worn" } else { "carried" })
    }
}

impl<'a> Sheet<'a> {
    /// Whether the character meets an item's needs, or has them waived.
    pub fn may_use(&self, holder: Node<'_>, key: &str) -> bool {
        self.meets(holder, key) || self.value(self.ruleset.at("items/needsWaivedBy")) > 0.0
    }

    /// The same sheet with one piece of a stack worn, whatever the item asks of its wearer.
    pub fn waiving_needs(mut self, stack: usize) -> Self {
        let Some(refused) = self.stacks.get_mut(stack).filter(|stack| stack.is_refused) else { return self };
        (refused.worn, refused.is_refused) = (1, false);
        self.worked_out()
    }

    /// The `requires` entries of a worn item that the character falls short of.
    pub fn unmet(&self, stack: Stack<'a>) -> impl Iterator<Item = Node<'a>> {
        stack.item.data.get("requires").items().filter(move |entry| stack.worn > 0 && !self.within(*entry))
    }

    /// The effects that a stack has on the character: those of its unmet requirements, and then its own.
    pub fn effects_of(&self, stack: Stack<'a>) -> impl Iterator<Item = Node<'a>> {
        self.unmet(stack).map(|requirement| requirement.get("otherwise")).chain([stack.effect()])
    }

    /// An ability's score with what items add to it or set it to.
    pub(super) fn raised(&self, ability: Node<'_>, own: f64) -> f64 {
        let changes = self.stacks.iter().map(|stack| stack.effect().get("abilities").get(id_of(ability)));
        let plain: f64 =
            changes.clone().filter(|change| !change.has("max")).filter_map(|change| change.get("add").num()).sum();
        let score = changes.clone().filter_map(|change| change.get("set").num()).fold(own + plain, f64::max);
        let capped = changes.filter_map(|change| change.get("add").num().zip(change.get("max").num()));
        capped.fold(in_range(score, ability), |score, (add, max)| in_range((score + add).min(max), ability).max(score))
    }

    pub(super) fn proficiency_from_items(&self) -> f64 {
        self.stacks.iter().filter_map(|stack| stack.effect().get("proficiencyBonus").num()).sum()
    }

    pub(super) fn item_stat(&self, query: Node<'_>) -> f64 {
        let (stat, pick) = (query.get("stat").str(), query.get("pick").str());
        let found = self.stacks.iter().filter_map(|stack| {
            let pieces = match query.get("from").str() {
                Some("worn") => stack.worn,
                Some("carried") => stack.count - stack.worn,
                _ => stack.count,
            };
            let in_slot = query.get("slot").str().is_none_or(|slot| stack.item.slots().has(slot));
            let value = stat.map(|stat| stack.item.data.get("stats").get(stat));
            let counts =
                value.is_none_or(|value| value.exists() && value.bool() != Some(false) && value.str() != Some(""));
            let number = if pick == Some("count") { counts.then_some(1.0) } else { value?.num() };
            number
                .filter(|_| pieces > 0 && in_slot && Filter::read(query).matches(stack.item))
                .map(|number| (number, f64::from(pieces)))
        });
        let result = match pick {
            Some("max") => found.map(|(number, _)| number).reduce(f64::max),
            Some("min") => found.map(|(number, _)| number).reduce(f64::min),
            _ => found.map(|(number, pieces)| number * pieces).reduce(|a, b| a + b),
        };
        result.or(query.get("default").num()).unwrap_or(0.0)
    }
}
