//! The Game Master's entry for something in a bag.

use std::fmt;

use super::{
    Counter, Holding, Piece,
    describer::{ItemDescriber, Reader, charges_held},
    text::{aside, prefixed, shortened},
};
use crate::ruleset::{
    model::{Amount, Item},
    preview::economy::World,
};

/// Prints as `Hand axe ×2 (1 worn) [Weapon, Common; costs 4 marks]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GmEntry {
    pub name: String,
    pub count: u128,
    /// What is worn and bound, and the charges left.
    pub marks: Vec<String>,
    /// The parts of the bracket.
    pub facts: Vec<String>,
}

impl GmEntry {
    /// One new, unworn piece. A fake is still in its disguise.
    pub fn new(world: &World<'_>, item: Item<'_>) -> Self {
        Self::held(world, item, Holding::default())
    }

    pub fn held(world: &World<'_>, item: Item<'_>, holding: Holding) -> Self {
        Self::in_play(world, item, holding, &[])
    }

    /// With what is left in the first pieces. The others are new.
    pub fn in_play(world: &World<'_>, item: Item<'_>, holding: Holding, pieces: &[Piece]) -> Self {
        let mask = holding.mask(world.ruleset, item);
        let name =
            mask.map_or(item.label().to_owned(), |mask| format!("{} (FAKE: really {})", mask.label(), item.label()));
        let bound = world.ruleset.binding().get("label").str().map_or("bound".to_owned(), str::to_lowercase);
        // Charged items do not stack, so each piece has a count of its own.
        let shown = mask.unwrap_or(item);
        let charges = Counter::charges(shown).filter(|_| charges_held(shown.data).is_some());
        let charges = charges.map(|it| it.words((0..holding.count as usize).map(|index| it.left_in(pieces, index))));
        let marks = [
            (holding.equipped > 0).then(|| format!("{} worn", holding.equipped)),
            (holding.bound > 0).then(|| format!("{} {bound}", holding.bound)),
            charges,
        ];
        Self {
            name,
            count: holding.count.into(),
            marks: marks.into_iter().flatten().collect(),
            facts: facts(world, item),
        }
    }

    pub fn coins(world: &World<'_>, amount: Amount<'_>) -> Self {
        let facts = vec![world.money.family(amount.coin).label.to_owned()];
        Self { name: amount.coin.label.to_owned(), count: amount.count, marks: Vec::new(), facts }
    }

    /// Something that is no item of the ruleset.
    pub fn plain(name: &str, count: u32) -> Self {
        Self { name: name.to_owned(), count: count.into(), marks: Vec::new(), facts: Vec::new() }
    }
}

fn facts(world: &World<'_>, item: Item<'_>) -> Vec<String> {
    let describer = ItemDescriber::new(world.ruleset, item, Reader::GameMaster);
    let mut facts = vec![
        describer.kind_words().join(", "),
        describer.stats().join(", "),
        prefixed("costs ", world.shown_cost(item)),
    ];
    match describer.rules() {
        rules if rules.is_empty() => facts.extend(item.entry.get("summary").str().map(shortened)),
        rules => facts.extend(rules),
    }
    facts.retain(|fact| !fact.is_empty());
    facts
}

impl fmt::Display for GmEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.name,
            prefixed(" ×", Some(self.count).filter(|n| *n > 1)),
            aside(&self.marks.join(", "))
        )?;
        match self.facts.join("; ").trim() {
            "" => Ok(()),
            facts => write!(f, " [{facts}]"),
        }
    }
}
