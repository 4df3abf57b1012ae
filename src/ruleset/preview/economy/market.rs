//! Who sells what, where and at what price, and what they buy back.

use super::{Good, Price, World, dice_in};
use crate::{
    document::Node,
    odds::Dice,
    ruleset::model::{Amount, Filter, Seller, id_of, label_of},
};

#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub node: Node<'a>,
    pub label: &'a str,
    pub times: f64,
}

/// A size of place. Its position in the list is its rank.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub node: Node<'a>,
    pub label: &'a str,
    /// The most that its sellers pay out in a day.
    pub purse: Option<Amount<'a>>,
}

#[derive(Clone, Debug)]
pub struct ActiveSeller<'a> {
    /// The market itself for the one seller that stands in when none is declared.
    pub node: Node<'a>,
    pub label: &'a str,
    /// The rank of the smallest place that has this seller.
    pub from: usize,
    pub is_honest: bool,
    /// Whom alone they sell to.
    pub only: Option<&'a str>,
    /// The table that is rolled for their stock.
    pub stock: Option<Node<'a>>,
    sells: Vec<Filter<'a>>,
}

impl ActiveSeller<'_> {
    /// Whether it is of a kind that they sell and buy.
    pub fn deals_in(&self, good: &Good<'_>) -> bool {
        self.sells.iter().any(|filter| good.matches(*filter))
    }
}

/// What keeps an item out of every seller's wares.
#[derive(Clone, Copy, Debug)]
pub enum Ban<'a> {
    /// It is hidden, or has no cost in this game.
    NoPrice,
    Fake,
    Cursed,
    /// With the filter that says so.
    Unsold(Node<'a>),
}

/// How an item is sold by those who deal in it.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    pub cost: Amount<'a>,
    /// The rank of the smallest place that sells it.
    pub from: usize,
    /// The `place` that says so, of the item or of a rule.
    pub from_rule: Option<Node<'a>>,
    /// How many a place has in a day.
    pub limit: Option<Dice>,
}

#[derive(Clone, Debug)]
pub struct Market<'w, 'a> {
    pub world: &'w World<'a>,
    pub levels: Vec<Level<'a>>,
    pub default_level: Level<'a>,
    pub places: Vec<Place<'a>>,
    /// Those that the layers leave.
    pub sellers: Vec<ActiveSeller<'a>>,
    /// The share of the default price that sellers pay.
    pub buy_back: Option<f64>,
    rules: Vec<(Filter<'a>, Node<'a>)>,
    unsold: Vec<(Filter<'a>, Node<'a>)>,
}

impl<'w, 'a> Market<'w, 'a> {
    /// `None` for a ruleset without a market.
    pub fn of(world: &'w World<'a>) -> Option<Self> {
        let node = Some(world.ruleset.market()).filter(|market| market.is_object())?;
        let level =
            |node: Node<'a>| Level { node, label: label_of(node), times: node.get("times").num().unwrap_or(1.0) };
        let place =
            |node: Node<'a>| Place { node, label: label_of(node), purse: world.money.amount(node.get("purse")) };
        let default = node.get("prices").items().find(|level| level.get("default").is_true());
        let mut market = Self {
            world,
            levels: node.get("prices").items().map(level).collect(),
            default_level: level(default.unwrap_or(node.get("prices").nth(0))),
            places: node.get("places").items().map(place).collect(),
            sellers: Vec::new(),
            buy_back: node.get("buyBack").num(),
            rules: node.get("sold").items().map(|rule| (Filter::read(rule.get("filter")), rule)).collect(),
            unsold: world.unsold().map(|filter| (Filter::read(filter), filter)).collect(),
        };
        market.sellers = world.sellers().map(|seller| market.read_seller(seller)).collect();
        if market.sellers.is_empty() {
            let sells = vec![Filter::default()];
            market.sellers.push(ActiveSeller {
                node,
                label: "Sold here",
                from: 0,
                is_honest: true,
                only: None,
                stock: None,
                sells,
            });
        }
        Some(market)
    }

    pub(super) fn read_seller(&self, node: Node<'a>) -> ActiveSeller<'a> {
        ActiveSeller {
            node,
            label: label_of(node),
            from: self.rank(node.get("place")),
            is_honest: Seller(node).is_honest(),
            only: node.at("only/label").str(),
            stock: Seller(node).stock_table().and_then(|id| self.world.table(id)),
            sells: Seller(node).sells().collect(),
        }
    }

    fn rank(&self, id: Node<'_>) -> usize {
        id.str().and_then(|id| self.places.iter().position(|place| id_of(place.node) == id)).unwrap_or(0)
    }

    /// The rank of the place with this id or label.
    pub fn place_named(&self, name: &str) -> Option<usize> {
        position_named(self.places.iter().map(|place| place.node), name)
    }

    /// The seller with this id or label, even one that a layer takes out.
    pub fn seller_named(&self, name: &str) -> Option<Node<'a>> {
        let mut sellers = self.world.ruleset.sellers().map(|Seller(node)| node);
        position_named(sellers.clone(), name).and_then(|index| sellers.nth(index))
    }

    pub fn level_named(&self, name: &str) -> Option<Level<'a>> {
        position_named(self.levels.iter().map(|level| level.node), name).map(|index| self.levels[index])
    }

    pub fn place_label(&self, rank: usize) -> &'a str {
        self.places.get(rank).map_or("place", |place| place.label)
    }

    /// The sellers at a place, in declared order.
    pub fn present(&self, rank: usize) -> impl Iterator<Item = &ActiveSeller<'a>> + Clone {
        self.sellers.iter().filter(move |seller| seller.from <= rank)
    }

    /// The price of one at the default level.
    pub fn price(&self, cost: Amount<'a>) -> Price<'a> {
        Price::of(cost, self.default_level.times)
    }

    pub fn terms(&self, good: &Good<'a>) -> Result<Terms<'a>, Ban<'a>> {
        let cost = match good.cost {
            _ if good.is_hidden => return Err(Ban::NoPrice),
            _ if good.is_fake() => return Err(Ban::Fake),
            _ if good.is_cursed() => return Err(Ban::Cursed),
            cost => cost.ok_or(Ban::NoPrice)?,
        };
        if let Some((_, filter)) = self.unsold.iter().find(|(filter, _)| good.matches(*filter)) {
            return Err(Ban::Unsold(*filter));
        }
        // The place and the limit may come from different rules.
        let rules = self.rules.iter().filter(|(filter, _)| good.matches(*filter)).map(|(_, rule)| *rule);
        let first = |key| {
            [good.item.data.get("sold")].into_iter().chain(rules.clone()).find_map(|rule| rule.get(key).present())
        };
        let from_rule = first("place");
        let from = from_rule.map_or(0, |id| self.rank(id));
        Ok(Terms { cost, from, from_rule, limit: first("limited").and_then(dice_in) })
    }

    /// Every item that a place lets its sellers sell, cheapest first. A seller's wares are those they deal in.
    pub fn allowed(&self, rank: usize) -> Vec<(&'w Good<'a>, Terms<'a>)> {
        let with_terms = self.world.goods().iter().filter_map(|good| Some((good, self.terms(good).ok()?)));
        let mut allowed: Vec<_> = with_terms.filter(|(_, terms)| terms.from <= rank).collect();
        allowed.sort_by_cached_key(|(_, terms)| self.price(terms.cost).owed);
        allowed
    }

    /// The rank of the smallest place where it is among someone's wares. Every larger place sells it too.
    pub fn sold_from(&self, good: &Good<'a>) -> Option<usize> {
        let seller = self.sellers.iter().filter(|seller| seller.deals_in(good)).map(|seller| seller.from).min()?;
        Some(self.terms(good).ok()?.from.max(seller)).filter(|rank| *rank < self.places.len())
    }

    /// What a seller pays for one, if they buy it.
    pub fn offer(&self, seller: &ActiveSeller<'a>, good: &Good<'a>) -> Option<Price<'a>> {
        let cost = good.cost.filter(|_| !good.is_hidden && !good.is_service() && seller.deals_in(good))?;
        Some(Price::of(cost, self.default_level.times * self.buy_back?))
    }

    /// Whether a sale is refused at a place even on a fresh day, for being worth more than its purse.
    pub fn exceeds_purse(&self, rank: usize, offer: Price<'a>) -> bool {
        let purse = self.places.get(rank).and_then(|place| place.purse);
        purse.is_some_and(|purse| purse.coin.family == offer.coin.family && offer.owed > purse.worth())
    }
}

/// An id, or else a label, whatever its case and spacing.
fn position_named<'a>(mut things: impl Iterator<Item = Node<'a>> + Clone, name: &str) -> Option<usize> {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let name = plain(name);
    let by_id = things.clone().position(|thing| plain(id_of(thing)) == name);
    by_id.or_else(|| things.position(|thing| plain(label_of(thing)) == name))
}
