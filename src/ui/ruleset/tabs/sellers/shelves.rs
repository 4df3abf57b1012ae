//! The wide view of the market: every shelf at every price level, and every item against every size of place.

use egui::Ui;

use crate::{
    odds::{Dice, percent},
    ruleset::{
        model::{Amount, label_of},
        preview::economy::{ActiveSeller, Good, Market, Price, World},
    },
    text::words::{capitalised, counted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            table::Order,
            theme::ROW,
            widgets::{Choice, copy_button, hint, pick_one, search_box, segmented},
        },
        ruleset::preview::{
            cached_preview,
            listing::{Cell, Entry, Listing},
        },
    },
};

#[derive(Clone, Copy, PartialEq)]
enum View {
    Prices,
    Places,
}

#[derive(Clone, PartialEq)]
pub struct Shelves {
    view: View,
    rank: usize,
    /// In any letter case, part of the name of an item or a seller.
    search: String,
    order: Order,
}

impl Shelves {
    pub fn at(rank: usize) -> Self {
        Self { view: View::Prices, rank, search: String::new(), order: Order::default() }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if segmented(ui, &mut self.view, &[(View::Prices, "Shelves and prices"), (View::Places, "Items by place")]) {
            self.order = Order::default();
        }
        if self.view == View::Prices {
            let places = cx.ruleset().places();
            let choices = places.items().enumerate().map(|(rank, place)| Choice::new(rank, label_of(place), ""));
            self.rank =
                pick_one(ui, "Shelves at", label_of(places.nth(self.rank)), || choices.collect()).unwrap_or(self.rank);
        }
        search_box(ui, &mut self.search, "Find an item or a seller");
    }
}

impl Dialog for Shelves {
    fn title(&self) -> String {
        "The whole market".to_owned()
    }

    fn width(&self) -> f32 {
        1400.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        ui.horizontal(|ui| self.controls(ui, cx));
        let rows = ((ui.content_rect().height() - 250.0) / ROW).max(3.0) as usize;
        let mut is_followed = false;
        if let Some(listing) = cached_preview(ui, cx, self.clone(), work_out) {
            // A steady height keeps the search box from moving as the rows dwindle.
            ui.vertical(|ui| {
                ui.set_min_height((rows + 1) as f32 * ROW);
                if listing.is_empty() {
                    hint(ui, if self.search.is_empty() { "Nothing is sold here." } else { "Nothing matches." });
                } else {
                    is_followed = listing.show(ui, cx, "market", &mut self.order, rows);
                }
            });
            ui.horizontal(|ui| {
                copy_button(ui, "Copy the table", || listing.to_text());
                hint(ui, format!("{}. Click one to open its item.", counted(listing.len(), "row")));
            });
        }
        close_button(ui, "Close").closed_if(is_followed)
    }
}

/// An item's name, with what it is passed off as.
pub fn ware_name(good: &Good<'_>, disguise: Option<&Good<'_>>) -> String {
    let own = good.item.label();
    disguise.map_or_else(|| own.to_owned(), |real| format!("{own}, as {}", real.item.label()))
}

fn work_out(world: &World<'_>, asked: &Shelves) -> Listing {
    let Some(market) = Market::of(world) else { return Listing::default() };
    let search = asked.search.trim().to_lowercase();
    let is_wanted = |name: &str| search.is_empty() || name.to_lowercase().contains(&search);
    match asked.view {
        View::Prices => prices(&market, asked, is_wanted),
        View::Places => places(&market, asked.order, is_wanted),
    }
}

fn prices<'a>(market: &Market<'_, 'a>, asked: &Shelves, is_wanted: impl Fn(&str) -> bool) -> Listing {
    let (world, allowed) = (market.world, market.allowed(asked.rank));
    let entry =
        |seller: &ActiveSeller<'a>, good: &Good<'a>, disguise: Option<&Good<'a>>, cost: Amount<'a>, supply: Cell| {
            let name = ware_name(good, disguise);
            let prices = market.levels.iter().map(|level| Cell::price(world, Price::of(cost, level.times)));
            let offer = market.buy_back.map(|_| match market.offer(seller, disguise.unwrap_or(good)) {
                Some(offer) if market.exceeds_purse(asked.rank, offer) => {
                    Cell::ranked("more than the purse", offer.owed as f64)
                }
                Some(offer) => Cell::price(world, offer),
                None => Cell::none(),
            });
            let cells = [Cell::text(seller.label), supply].into_iter().chain(prices).chain(offer);
            (is_wanted(&name) || is_wanted(seller.label)).then(|| Entry::new(good.item.entry, name, cells))
        };
    let mut entries = Vec::new();
    for seller in market.present(asked.rank) {
        entries.extend(
            allowed
                .iter()
                .filter(|(good, _)| seller.deals_in(good))
                .filter_map(|(good, terms)| entry(seller, good, None, terms.cost, steady_supply(terms.limit))),
        );
        entries.extend(market.stock_chances(seller).into_iter().filter_map(|(stocked, chance)| {
            entry(seller, stocked.good, stocked.disguise, stocked.cost, chance_supply(chance))
        }));
    }
    let levels = market.levels.iter().map(|level| format!("{} ×{}", capitalised(level.label), level.times));
    let titles = ["Item", "Seller", "Supply"].map(str::to_owned).into_iter().chain(levels);
    Listing::new(titles.chain(market.buy_back.map(|_| "Bought back for".to_owned())), entries, asked.order)
}

fn places<'a>(market: &Market<'_, 'a>, order: Order, is_wanted: impl Fn(&str) -> bool) -> Listing {
    let stock = market.stock_by_item();
    let entries = market.world.visible_goods().filter_map(|good| {
        let (from, limit) = (market.sold_from(good), market.terms(good).ok().and_then(|terms| terms.limit));
        let stock = stock.get(&good.index).map_or(&[][..], Vec::as_slice);
        let cells = (0..market.places.len()).map(|rank| {
            let present = stock.iter().filter(|(seller, _)| seller.from <= rank);
            let chance = 1.0 - present.map(|(_, chance)| 1.0 - chance).product::<f64>();
            if from.is_some_and(|from| from <= rank) { steady_supply(limit) } else { chance_supply(chance) }
        });
        let dealers = market.sellers.iter().filter(|seller| from.is_some() && seller.deals_in(good));
        let mut sellers = dealers.chain(stock.iter().map(|(seller, _)| *seller));
        let is_shown = is_wanted(good.item.label()) || sellers.any(|seller| is_wanted(seller.label));
        is_shown.then(|| Entry::new(good.item.entry, good.item.label(), cells))
    });
    let titles = market.places.iter().map(|place| capitalised(place.label));
    Listing::new(["Item".to_owned()].into_iter().chain(titles), entries, order).matrix()
}

/// Supplies sort from wares with no limit, through limited ones, down to stock by its chance.
fn steady_supply(limit: Option<Dice>) -> Cell {
    limit.map_or(Cell::ranked("always", 3.0), |limit| Cell::ranked(format!("{limit} a day"), 2.0))
}

fn chance_supply(chance: f64) -> Cell {
    if chance > 0.0 { Cell::ranked(format!("{} of days", percent(chance)), chance) } else { Cell::none() }
}
