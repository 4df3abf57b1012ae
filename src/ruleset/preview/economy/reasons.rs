//! Why an item has no price, or a place does not sell it.

use super::{Good, Market, World, market::Ban};
use crate::{
    document::{Address, Node},
    ruleset::{
        model::{Amount, Filter, ItemData, id_of, label_of},
        schema::paths,
    },
};

/// Why something is so, and the value that makes it so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub words: String,
    pub address: Address,
}

impl Reason {
    pub fn new(words: impl Into<String>, cause: Node<'_>) -> Self {
        Self { words: words.into(), address: cause.address() }
    }

    fn layer(layer: Node<'_>, does: &str, cause: Node<'_>) -> Self {
        Self::new(format!("The layer {} {does}", label_of(layer)), cause)
    }
}

impl<'a> World<'a> {
    /// The cost that a purchase of an item starts from.
    pub fn buying_cost(&self, good: &Good<'a>) -> Result<Amount<'a>, Reason> {
        good.cost.filter(|_| !good.is_hidden).ok_or_else(|| self.explain_no_price(good))
    }

    fn explain_no_price(&self, good: &Good<'a>) -> Reason {
        if let Some(layer) = self.layers.hiding(good.item.catalog, good.item.entry) {
            return Reason::layer(layer, "hides it", layer.get("catalogs"));
        }
        let cost = good.item.cost();
        let family = self.money.amount(cost).map(|cost| self.money.family(cost.coin).node);
        match family.and_then(|family| self.layers.naming("currencies/removeFamilies", id_of(family))) {
            Some(layer) => Reason::layer(layer, "removes the coins it is priced in", layer.get("currencies")),
            None => Reason::new(if cost.exists() { "Its cost has an error" } else { "It has no cost" }, cost),
        }
    }
}

impl<'a> Market<'_, 'a> {
    /// Everything that keeps an item out of some place's wares, each with the places where it holds.
    pub fn where_not_sold(&self, good: &Good<'a>) -> Vec<(String, Reason)> {
        // Whatever holds at a place holds at every smaller one.
        let reach = |reason: &Reason| {
            (1..self.places.len()).take_while(|rank| self.why_not_sold(good, *rank).contains(reason)).count()
        };
        let reasons = self.why_not_sold(good, 0).into_iter().filter(|_| !self.places.is_empty());
        reasons.map(|reason| (self.place_or_smaller(reach(&reason)), reason)).collect()
    }

    /// Everything that keeps an item out of the wares at a place. Empty when it is sold there.
    pub fn why_not_sold(&self, good: &Good<'a>, rank: usize) -> Vec<Reason> {
        let terms = match self.terms(good) {
            Ok(terms) => terms,
            Err(ban) => return vec![self.explain_ban(good, ban)],
        };
        let too_small = terms.from_rule.filter(|_| terms.from > rank).map(|place| {
            let what = match place.parent().and_then(|rule| rule.get("filter").present()) {
                Some(filter) => format!("A rule sells {}", Filter::read(filter).words(self.world.ruleset)),
                None => "It is set to be sold".to_owned(),
            };
            Reason::new(format!("{what} only in {}", self.place_or_larger(terms.from)), place)
        });
        too_small.into_iter().chain(self.explain_sellers(good, rank)).collect()
    }

    fn explain_ban(&self, good: &Good<'a>, ban: Ban<'a>) -> Reason {
        let data = good.item.data;
        match ban {
            Ban::NoPrice => self.world.explain_no_price(good),
            Ban::Fake => Reason::new("It is a fake, which only a dishonest seller's stock offers", data.passes_for()),
            Ban::Cursed => Reason::new("It is cursed, and no seller sells a cursed item", data.at("binds/cursed")),
            Ban::Unsold(filter) => {
                let does = format!("never sells {}", Filter::read(filter).words(self.world.ruleset));
                match self.world.layers.active.iter().find(|layer| layer.address().contains(&filter.address())) {
                    Some(layer) => Reason::layer(*layer, &does, filter),
                    None => Reason::new(format!("The market {does}"), filter),
                }
            }
        }
    }

    fn explain_sellers(&self, good: &Good<'a>, rank: usize) -> Option<Reason> {
        if let Some(seller) =
            self.sellers.iter().filter(|seller| seller.deals_in(good)).min_by_key(|seller| seller.from)
        {
            let words = format!("The {} keeps shop only in {}", seller.label, self.place_or_larger(seller.from));
            return (seller.from > rank).then(|| Reason::new(words, seller.node.get("place")));
        }
        let declared = self.world.ruleset.at(paths::SELLERS);
        let removed = declared.items().filter(|seller| self.read_seller(*seller).deals_in(good)).find_map(|seller| {
            let layer = self.world.layer_removing(seller)?;
            let does = format!("removes the {}, who sells it", label_of(seller));
            Some(Reason::layer(layer, &does, layer.at("items/market/removeSellers")))
        });
        removed.or_else(|| Some(Reason::new("No seller deals in its category, rarity or tags", declared)))
    }
}
