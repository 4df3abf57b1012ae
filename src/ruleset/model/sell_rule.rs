//! A seller's filters as an author says them. A filter has one rarity, so "Rare or better" is a run of several.

use std::ops::{Range, RangeInclusive};

use super::{Filter, Ruleset, id_of};
use crate::document::Node;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SellRule<'a> {
    pub category: Option<&'a str>,
    pub tag: Option<&'a str>,
    /// Positions among the ruleset's rarities, which go from the commonest. `None` takes any item.
    pub rarities: Option<RangeInclusive<usize>>,
}

impl<'a> SellRule<'a> {
    /// The rules in a list of filters, each with the positions of the filters that it stands for. A member that is
    /// more or other than a filter of a known rarity has no rule.
    pub fn read_all(ruleset: Ruleset<'a>, filters: Node<'a>) -> Vec<(Range<usize>, Option<Self>)> {
        let mut rules: Vec<(Range<usize>, Option<Self>)> = Vec::new();
        for (index, node) in filters.items().enumerate() {
            let rule = Self::read(ruleset, node);
            if let Some((members, Some(last))) = rules.last_mut()
                && let Some(joined) = rule.as_ref().and_then(|rule| last.joined(rule))
            {
                (members.end, *last) = (index + 1, joined);
            } else {
                rules.push((index..index + 1, rule));
            }
        }
        rules
    }

    fn read(ruleset: Ruleset<'a>, node: Node<'a>) -> Option<Self> {
        let filter = Filter::read(node);
        let rarities = match filter.rarity {
            Some(id) => Some(ruleset.rarities().items().position(|rarity| id_of(rarity) == id)?),
            None => None,
        };
        let rule = Self { category: filter.category, tag: filter.tag, rarities: rarities.map(|rank| rank..=rank) };
        (node.is_object() && node.members().count() == filter.conditions()).then_some(rule)
    }

    /// Both as one rule, when they differ only in rarities that are neighbours.
    fn joined(&self, next: &Self) -> Option<Self> {
        let (own, other) = self.rarities.as_ref().zip(next.rarities.as_ref())?;
        let touches = own.end() + 1 == *other.start() || other.end() + 1 == *own.start();
        let rarities = Some(*own.start().min(other.start())..=*own.end().max(other.end()));
        (touches && (self.category, self.tag) == (next.category, next.tag)).then_some(Self { rarities, ..*self })
    }

    pub fn filters(&self, ruleset: Ruleset<'a>) -> Vec<Filter<'a>> {
        let filter = |rarity| Filter { rarity, category: self.category, tag: self.tag };
        match self.rarities.clone() {
            Some(ranks) => ranks.map(|rank| filter(Some(id_of(ruleset.rarities().nth(rank))))).collect(),
            None => vec![filter(None)],
        }
    }
}
