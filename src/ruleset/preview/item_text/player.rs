//! What the player sees of an item: its details card and its row in the picker.

use std::fmt;

use super::{
    Counter, Holding, Piece,
    describer::{ItemDescriber, Reader, charges_held},
    text::{figure, number_at, word},
};
use crate::{
    document::{Address, Node},
    ruleset::{
        model::{Item, ItemData, Ruleset},
        preview::economy::World,
    },
    text::words::joined,
};

/// What goes between stats, and between the parts of a footer.
const DOT: &str = " · ";

/// The details card. Its fields are in the order they are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub name: String,
    pub chips: Vec<String>,
    /// Drawn on one line, joined by ` · `.
    pub stats: Vec<String>,
    pub rules: Vec<String>,
    /// Shots loaded, charges and uses left, and what is stored: a line each.
    pub counters: Vec<String>,
    pub summary: Option<String>,
    /// The stack size and what binding it means: a line each.
    pub notes: Vec<String>,
    /// The value that each of the rules, the counters and the notes tells of, in that order.
    pub sources: Vec<Address>,
}

impl Card {
    /// One new, unworn piece. A fake shows the card of the item it passes for.
    pub fn new(world: &World<'_>, item: Item<'_>) -> Self {
        Self::held(world.ruleset, item, Holding::default())
    }

    pub fn held<'a>(ruleset: Ruleset<'a>, item: Item<'a>, holding: Holding) -> Self {
        Self::in_play(ruleset, item, holding, &Piece::default())
    }

    /// With what is left in one piece.
    pub fn in_play<'a>(ruleset: Ruleset<'a>, item: Item<'a>, holding: Holding, piece: &Piece) -> Self {
        let item = holding.mask(ruleset, item).unwrap_or(item);
        let (describer, data) = (ItemDescriber::new(ruleset, item, Reader::Player), item.data);
        let left = |counter: Counter<'a>| counter.words([piece.left(counter)]);
        let own =
            Counter::clip(item).into_iter().chain(Counter::charges(item).filter(|_| charges_held(data).is_some()));
        let uses = |more: Node<'a>| Some((more, left(Counter::uses(more)?)));
        let stores = |stores| (stores, format!("Holds nothing yet, up to {} levels", number_at(stores, "levels")));
        let counters = (own.map(|counter| (counter.node, left(counter))))
            .chain(data.get("moreUses").items().filter_map(uses))
            .chain(data.get("stores").present().map(stores));
        let (stack, binds) = (data.get("stack"), data.get("binds"));
        let notes = [
            figure(stack).map(|size| (stack, format!("One stack holds up to {size}."))),
            word(binds.get("restriction")).map(|words| (binds, words.to_owned())),
            (data.is_cursed() && holding.bound > 0).then(|| (binds, "Cursed: it stays bound.".to_owned())),
        ];
        let groups = [describer.rules_with_sources(), counters.collect(), notes.into_iter().flatten().collect()];
        let sources = groups.iter().flatten().map(|(source, _)| source.address()).collect();
        let [rules, counters, notes] = groups.map(|group| group.into_iter().map(|(_, line)| line).collect());
        Self {
            name: item.label().to_owned(),
            chips: describer.kind_words(),
            stats: describer.stats(),
            rules,
            counters,
            summary: word(item.entry.get("summary")).map(str::to_owned),
            notes,
            sources,
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head = [self.name.clone(), self.chips.join(", "), self.stats.join(DOT)];
        let lines = head.iter().chain(&self.rules).chain(&self.counters).chain(&self.summary).chain(&self.notes);
        f.write_str(&joined(lines, "\n"))
    }
}

/// A row of the dialog in which the player adds items. Its fields are in the order they are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PickerRow {
    pub name: String,
    pub chips: Vec<String>,
    pub summary: Option<String>,
    /// Drawn on one line, joined by ` · `.
    pub stats: Vec<String>,
    pub rules: Vec<String>,
    /// The price and the stack size, drawn on one line, joined by ` · `.
    pub footer: Vec<String>,
}

/// Why the picker has no row for an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unlisted {
    #[error("The player's picker leaves out services")]
    Service,
    #[error("The player's picker leaves out items that a layer hides")]
    Hidden,
}

impl PickerRow {
    pub fn new(world: &World<'_>, item: Item<'_>) -> Result<Self, Unlisted> {
        if item.is_service() {
            return Err(Unlisted::Service);
        }
        if world.hides(item) {
            return Err(Unlisted::Hidden);
        }
        let describer = ItemDescriber::new(world.ruleset, item, Reader::Player);
        let price = world.shown_cost(item).map(|cost| format!("Price in {}: {}", cost.coin_name(), cost.count));
        let stack = figure(item.data.get("stack")).map(|stack| format!("Stacks of {stack}"));
        Ok(Self {
            name: item.label().to_owned(),
            chips: describer.kind_words(),
            summary: word(item.entry.get("summary")).map(str::to_owned),
            stats: describer.stats(),
            rules: describer.rules(),
            footer: price.into_iter().chain(stack).collect(),
        })
    }
}

impl fmt::Display for PickerRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head =
            [self.name.clone(), self.chips.join(", "), self.summary.clone().unwrap_or_default(), self.stats.join(DOT)];
        f.write_str(&joined(head.iter().chain(&self.rules).chain([&self.footer.join(DOT)]), "\n"))
    }
}
