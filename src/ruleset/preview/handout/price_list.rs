//! The price list: a table for each seller, or without a market one for each category.

use std::collections::BTreeSet;

use super::{Audience, Body, Chapter, Request, Row, Section, Unfit, cards::by_category, secrets};
use crate::{
    odds::percent,
    ruleset::{
        model::{Family, Seller, id_of, label_of},
        preview::economy::{ActiveSeller, Good, Market, Terms, World},
        schema::paths,
    },
    text::words::{joined, numeral},
};

pub const TITLE: &str = "Price list";
const COLUMNS: &[&str] = &["Item", "Price"];

pub struct PriceList<'w, 'a> {
    pub chapter: Chapter,
    /// The labels of the seller and the place that it is limited to.
    pub scope: Vec<&'a str>,
    /// The items that get a card, in catalog order.
    pub goods: Vec<&'w Good<'a>>,
}

impl<'w, 'a> PriceList<'w, 'a> {
    pub fn new(world: &'w World<'a>, request: &Request) -> Result<Self, Unfit> {
        let is_limited = request.place.is_some() || request.seller.is_some();
        let mut list = match Market::of(world) {
            Some(market) => Shelves::new(&market, request)?.list(),
            None if is_limited => return Err(Unfit::NoMarket),
            None => Self::at_cost(world, request.audience),
        };
        if request.audience == Audience::GameMaster && !is_limited {
            list.goods = world.goods().iter().collect();
        }
        if list.chapter.sections.is_empty() {
            list.chapter.intro = vec!["Nothing is on sale.".to_owned()];
        } else {
            list.chapter.intro.extend(world.money.families.iter().filter_map(exchange_rates));
        }
        Ok(list)
    }

    fn at_cost(world: &'w World<'a>, audience: Audience) -> Self {
        let is_for_gm = audience == Audience::GameMaster;
        let goods = Vec::from_iter(world.visible_goods().filter(|good| is_for_gm || !secrets::has_secret(good)));
        let mut priced = Vec::from_iter(goods.iter().copied().filter(|good| good.cost.is_some()));
        priced.sort_by_key(|good| good.cost.map(|cost| (cost.coin.family, cost.worth())));
        let row = |good: &Good<'a>| Row {
            name: good.item.label().to_owned(),
            note: if good.is_service() { "a service".to_owned() } else { String::new() },
            secret: if is_for_gm { secrets::marks_on_sale(world, good) } else { String::new() },
            figures: vec![world.shown_cost(good.item).map(|cost| cost.to_string()).unwrap_or_default()],
        };
        let sections = by_category(world, &priced).into_iter().map(|(category, goods)| {
            Section::new(category, Body::Table { columns: COLUMNS, rows: goods.into_iter().map(row).collect() })
        });
        let chapter = Chapter { title: TITLE, intro: Vec::new(), sections: sections.collect() };
        Self { chapter, scope: Vec::new(), goods }
    }
}

/// `1 crown = 5 shillings, 1 shilling = 12 pennies.`
fn exchange_rates(family: &Family<'_>) -> Option<String> {
    let coins = family.coins_in_play();
    let rates = coins.clone().filter_map(|coin| {
        let smaller = coins.clone().find(|other| other.value < coin.value && coin.value.is_multiple_of(other.value))?;
        Some(format!("{} = {}", coin.times(1), smaller.times(coin.value / smaller.value)))
    });
    Some(joined(rates, ", ")).filter(|rates| !rates.is_empty()).map(|rates| rates + ".")
}

/// The part of a market that a request asks for.
struct Shelves<'m, 'w, 'a> {
    market: &'m Market<'w, 'a>,
    is_for_gm: bool,
    place: Option<usize>,
    seller: Option<&'m ActiveSeller<'a>>,
}

impl<'m, 'w, 'a> Shelves<'m, 'w, 'a> {
    fn new(market: &'m Market<'w, 'a>, request: &Request) -> Result<Self, Unfit> {
        let unknown = |noun, name: &str, path| {
            let known = market.world.ruleset.at(path).items().map(|node| id_of(node).to_owned()).collect();
            Unfit::Unknown { noun, name: name.to_owned(), known }
        };
        let find_place = |name| market.place_named(name).ok_or_else(|| unknown("place", name, paths::PLACES));
        let place = request.place.as_deref().map(find_place).transpose()?;
        let find_seller = |name| {
            let node = market.seller_named(name).ok_or_else(|| unknown("seller", name, paths::SELLERS))?;
            let (seller, active) = (label_of(node).to_owned(), market.sellers.iter().find(|it| it.node.is_same(node)));
            match active {
                Some(active) if place.is_none_or(|rank| active.from <= rank) => Ok(active),
                Some(active) => Err(Unfit::Absent { seller, reach: market.place_or_larger(active.from) }),
                None => {
                    let layer = market.world.layer_removing(node).map_or("", label_of).to_owned();
                    Err(Unfit::Removed { seller, layer })
                }
            }
        };
        let seller = request.seller.as_deref().map(find_seller).transpose()?;
        Ok(Self { market, is_for_gm: request.audience == Audience::GameMaster, place, seller })
    }

    fn list(&self) -> PriceList<'w, 'a> {
        let rank = self.place.unwrap_or(usize::MAX);
        let mut allowed = self.market.allowed(rank);
        allowed.retain(|(good, _)| self.is_for_gm || !secrets::has_secret(good));
        allowed.sort_by_key(|(_, terms)| terms.cost.coin.family);
        let is_asked_for = |seller: &&ActiveSeller<'a>| self.seller.is_none_or(|only| only.node.is_same(seller.node));
        let (mut sections, mut listed) = (Vec::new(), BTreeSet::new());
        for seller in self.market.present(rank).filter(is_asked_for) {
            let wares = allowed.iter().filter(|(good, _)| seller.deals_in(good));
            listed.extend(wares.clone().map(|(good, _)| good.index));
            let mut rows = Vec::from_iter(wares.map(|(good, terms)| self.ware(seller, good, terms)));
            if self.is_for_gm {
                rows.extend(self.stock(seller, &mut listed));
            }
            if !rows.is_empty() || seller.stock.is_some() {
                sections.push(self.section(seller, rows));
            }
        }
        let scope = self.seller.map(|seller| seller.label).into_iter();
        PriceList {
            chapter: Chapter { title: TITLE, intro: self.intro(), sections },
            scope: scope.chain(self.place.map(|rank| self.market.place_label(rank))).collect(),
            goods: listed.into_iter().map(|index| &self.market.world.goods()[index]).collect(),
        }
    }

    fn intro(&self) -> Vec<String> {
        let market = self.market;
        let buy_back = |share: f64| {
            format!(
                "Sellers buy back what they deal in, at {}% of these prices.",
                numeral((share * 1e4).round() / 100.0)
            )
        };
        let mut intro = Vec::from_iter(market.buy_back.map(buy_back));
        if self.is_for_gm {
            let levels = market.levels.iter().map(|level| format!("{} ×{}", level.label, numeral(level.times)));
            intro.push(format!("Price level: {}. All levels: {}.", market.default_level.label, joined(levels, ", ")));
            let places = market.places.iter().enumerate().filter(|(rank, _)| self.place.is_none_or(|it| it == *rank));
            let purses = places.filter_map(|(_, place)| Some(format!("{} {}", place.label, place.purse?)));
            let purses = Some(joined(purses, ", ")).filter(|purses| !purses.is_empty() && market.buy_back.is_some());
            intro.extend(purses.map(|purses| format!("The most paid out in a day: {purses}.")));
        }
        intro
    }

    fn section(&self, seller: &ActiveSeller<'a>, rows: Vec<Row>) -> Section {
        let notes = [
            self.reach(seller.from, 0).map(|reach| format!("Found in: {reach}.")),
            seller.only.map(|buyers| format!("Sells only to {buyers}.")),
            seller.stock.filter(|_| !self.is_for_gm).map(|_| "Ask what else has come in today.".to_owned()),
        ];
        Section {
            notes: notes.into_iter().flatten().collect(),
            secrets: Vec::from_iter(
                secrets::of_seller(self.market.world, Seller(seller.node)).filter(|_| self.is_for_gm),
            ),
            ..Section::new(seller.label, Body::Table { columns: COLUMNS, rows })
        }
    }

    /// The places from a rank up, unless the list is for one place or those are all that are in question.
    fn reach(&self, from: usize, smallest: usize) -> Option<String> {
        let larger = if from + 1 < self.market.places.len() { " or larger" } else { " only" };
        (self.place.is_none() && from > smallest).then(|| format!("{}{larger}", self.market.place_label(from)))
    }

    fn ware(&self, seller: &ActiveSeller<'a>, good: &Good<'a>, terms: &Terms<'a>) -> Row {
        let notes = [
            good.is_service().then(|| "a service".to_owned()),
            self.reach(terms.from, seller.from),
            terms.limit.map(|limit| if self.is_for_gm { format!("{limit} a day") } else { "few in stock".to_owned() }),
        ];
        Row {
            name: good.item.label().to_owned(),
            note: joined(notes.into_iter().flatten(), " · "),
            secret: if self.is_for_gm { secrets::marks_on_sale(self.market.world, good) } else { String::new() },
            figures: vec![self.market.world.say(self.market.price(terms.cost))],
        }
    }

    /// All that the seller may have in stock, cheapest first. Each item is added to `listed`.
    fn stock(&self, seller: &ActiveSeller<'a>, listed: &mut BTreeSet<usize>) -> Vec<Row> {
        let (world, mut stock) = (self.market.world, self.market.stock_chances(seller));
        stock.sort_by_key(|(entry, _)| (entry.cost.coin.family, entry.cost.worth(), entry.shown().index));
        listed.extend(stock.iter().flat_map(|(entry, _)| [entry.good.index, entry.shown().index]));
        let rows = stock.iter().map(|(entry, chance)| Row {
            name: entry.shown().item.label().to_owned(),
            note: format!("in stock on {} of days", percent(*chance)),
            secret: match entry.disguise {
                Some(_) => format!("FAKE: really {}", entry.good.item.label()),
                None => secrets::marks_on_sale(world, entry.good),
            },
            figures: vec![world.say(self.market.price(entry.cost))],
        });
        rows.collect()
    }
}
