//! Which layers take effect, and which entries they hide.

use std::fmt;

use super::{Item, Ruleset, id_of, label_of};
use crate::document::Node;

#[derive(Clone, Debug, Default)]
pub struct Layers<'a> {
    /// In declared order.
    pub active: Vec<Node<'a>>,
    /// Those that were asked for and do not take effect.
    pub dropped: Vec<Dropped<'a>>,
    /// Each active `hide` rule with its layer and the id of its catalog.
    hides: Vec<(Node<'a>, &'a str, Node<'a>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dropped<'a> {
    pub layer: Node<'a>,
    /// The earlier layer that it conflicts with. Without one, it would have made the ruleset invalid.
    pub conflict: Option<Node<'a>>,
}

impl fmt::Display for Dropped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stays off, since it ", label_of(self.layer))?;
        match self.conflict {
            Some(other) => write!(f, "conflicts with {}", label_of(other)),
            None => f.write_str("would make the ruleset invalid"),
        }
    }
}

impl<'a> Layers<'a> {
    pub fn choose(ruleset: Ruleset<'a>, wanted: &[impl AsRef<str>]) -> Self {
        let mut layers = Self::default();
        let names = |layer: Node<'_>, other: Node<'_>| layer.get("conflicts").strs().any(|id| id == id_of(other));
        for layer in ruleset.layers().items().filter(|layer| wanted.iter().any(|id| id.as_ref() == id_of(*layer))) {
            let conflict = layers.active.iter().copied().find(|other| names(layer, *other) || names(*other, layer));
            if conflict.is_some() || takes_smallest_coin(ruleset, layer) || layers.empties_a_field(ruleset, layer) {
                layers.dropped.push(Dropped { layer, conflict });
            } else {
                layers.active.push(layer);
                layers.hides.extend(layer.get("catalogs").items().map(|rule| (layer, id_of(rule), rule.get("hide"))));
            }
        }
        layers
    }

    /// Whether a layer, with those already active, would leave an enum field of the sheet without values.
    fn empties_a_field(&self, ruleset: Ruleset<'a>, layer: Node<'a>) -> bool {
        layer.get("fields").items().any(|narrowed| {
            let all = self.listed("fields").chain(layer.get("fields").items());
            let removed =
                all.filter(|other| id_of(*other) == id_of(narrowed)).flat_map(|other| other.get("removeValues").strs());
            let values = ruleset.fields().by_id(id_of(narrowed)).get("values");
            !values.is_empty() && values.strs().all(|value| removed.clone().any(|gone| gone == value))
        })
    }

    /// The members of the list at `path` in every active layer.
    pub fn listed(&self, path: &'static str) -> impl Iterator<Item = Node<'a>> + Clone {
        self.active.iter().flat_map(move |layer| layer.at(path).items())
    }

    /// The first active layer whose list at `path` holds this id.
    pub fn naming(&self, path: &str, id: &str) -> Option<Node<'a>> {
        self.active.iter().copied().find(|layer| layer.at(path).strs().any(|named| named == id))
    }

    /// The first active layer that hides an entry of a catalog of any kind.
    pub fn hiding(&self, catalog: &str, entry: Node<'_>) -> Option<Node<'a>> {
        self.hides.iter().find(|(_, id, rule)| *id == catalog && rule_hides(*rule, entry)).map(|(layer, ..)| *layer)
    }
}

/// Whether a layer removes a coin of value 1 and leaves its family, in which no change could then be made.
fn takes_smallest_coin(ruleset: Ruleset<'_>, layer: Node<'_>) -> bool {
    let removes = |key, thing| layer.get("currencies").get(key).strs().any(|id| id == id_of(thing));
    let kept = ruleset.currencies().items().filter(|family| !removes("removeFamilies", *family));
    let mut coins = kept.flat_map(|family| family.get("units").items());
    coins.any(|coin| coin.get("value").int() == Some(1) && removes("removeUnits", coin))
}

/// Whether a layer hides an item while it is on.
pub fn layer_hides(layer: Node<'_>, item: Item<'_>) -> bool {
    layer.get("catalogs").items().any(|rule| id_of(rule) == item.catalog && rule_hides(rule.get("hide"), item.entry))
}

/// Whether a layer's `hide` hides an entry of its catalog.
pub fn rule_hides(rule: Node<'_>, entry: Node<'_>) -> bool {
    let Some(value) = rule.get("filter").str().map(|filter| entry.get("filters").get(filter)) else { return false };
    if let Some(number) = value.num() {
        return rule.get("above").num().is_some_and(|bound| number > bound)
            || rule.get("below").num().is_some_and(|bound| number < bound);
    }
    let mut words = value.str().into_iter().chain(value.strs()).peekable();
    match (rule.get("equals").str(), rule.get("notIn")) {
        (Some(wanted), _) => words.any(|word| word == wanted),
        (None, kept) => kept.is_list() && words.peek().is_some() && !words.any(|word| kept.strs().any(|k| k == word)),
    }
}
