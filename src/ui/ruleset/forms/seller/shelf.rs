//! A seller's wares with their prices, among all the items that can be ticked in and out.

use egui::Ui;

use crate::{
    document::Address,
    ruleset::{
        model::{ItemData, Seller},
        preview::economy::{Ban, Good, Market, World},
    },
    text::words::{counted, joined},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::GAP,
            widgets::{hint, segmented},
        },
        ruleset::{
            item_ticks::{self, Clicked, Narrowing, TickRow},
            preview::{cached_preview, note_borrowed_items},
            recipes::tick_ware,
        },
    },
};

#[derive(Clone, Default, PartialEq)]
struct Asked {
    seller: Option<Address>,
    shows_all: bool,
    narrowing: Narrowing,
}

#[derive(Default)]
struct Shelf {
    seller: Option<Address>,
    /// How many there are, whichever are shown.
    wares: usize,
    rows: Vec<TickRow>,
    is_sold: Vec<bool>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, seller: &Address) {
    cx.with_state(|cx, asked: &mut Asked| {
        if asked.seller.replace(seller.clone()).as_ref() != Some(seller) {
            asked.narrowing = Narrowing::default();
        }
        ui.add_space(GAP);
        ui.separator();
        ui.horizontal(|ui| {
            segmented(ui, &mut asked.shows_all, &[(false, "On the shelf"), (true, "All items")]);
            asked.narrowing.search_box(ui);
        });
        if asked.shows_all {
            ui.horizontal_wrapped(|ui| asked.narrowing.pickers(ui, cx.ruleset()));
        }
        let shelf = cached_preview(ui, cx, asked.clone(), work_out);
        let Some(shelf) = shelf.filter(|shelf| shelf.seller == asked.seller) else { return };
        match item_ticks::show(ui, &shelf.rows, true, |index| shelf.is_sold[index]) {
            Some(Clicked::Open(index)) => {
                if let Some(item) = cx.ruleset().item(&shelf.rows[index].reference) {
                    cx.go(item.entry.address());
                }
            }
            Some(Clicked::Tick(index)) => tick_ware(cx, seller, &shelf.rows[index].reference, !shelf.is_sold[index]),
            None => {}
        }
        let words = match shelf.wares {
            _ if shelf.rows.is_empty() && (asked.shows_all || !asked.narrowing.search.is_empty()) => {
                "No item matches.".to_owned()
            }
            0 => "Nothing is on the shelf. Add a rule, or tick some of all items.".to_owned(),
            wares => format!("{} on the shelf, at the usual price level.", counted(wares, "ware")),
        };
        hint(ui, words);
        note_borrowed_items(ui, cx);
    });
}

/// What is ticked is what the file says, whichever layers are on. Prices and notes follow the layers.
fn work_out(layered: &World<'_>, asked: &Asked) -> Shelf {
    let plain = World::plain(layered.ruleset);
    let mut shelf = Shelf { seller: asked.seller.clone(), ..Shelf::default() };
    let (Some(market), Some(in_play), Some(seller)) = (Market::of(&plain), Market::of(layered), &asked.seller) else {
        return shelf;
    };
    let sells: Vec<_> = Seller(plain.ruleset.document.node(seller)).sells().collect();
    let is_sold = |good| market.terms(good).is_ok() && sells.iter().any(|filter| Good::matches(good, *filter));
    let mut goods: Vec<_> = plain.goods().iter().map(|good| (good, is_sold(good))).collect();
    shelf.wares = goods.iter().filter(|(_, is_sold)| *is_sold).count();
    if asked.shows_all {
        let is_shown = asked.narrowing.test();
        goods.retain(|(good, _)| is_shown(good.item));
    } else {
        // A search also finds what is not on the shelf yet, after what is.
        let search = asked.narrowing.search_only();
        let is_found = search.test();
        goods.retain(|(good, is_sold)| is_found(good.item) && (*is_sold || !search.search.trim().is_empty()));
        goods.sort_by_key(|(good, is_sold)| (!is_sold, good.cost.map(|cost| market.price(cost).owed)));
    }
    for (good, is_sold) in goods {
        let is_enabled = matches!(market.terms(good), Ok(_) | Err(Ban::NoPrice));
        shelf.rows.push(TickRow { is_enabled, ..row(&in_play, &layered.goods()[good.index]) });
        shelf.is_sold.push(is_sold);
    }
    shelf
}

fn row<'a>(market: &Market<'_, 'a>, good: &Good<'a>) -> TickRow {
    let note = match market.terms(good) {
        Ok(terms) => {
            let from = (terms.from > 0).then(|| format!("from {} up", market.place_label(terms.from)));
            joined(from.into_iter().chain(terms.limit.map(|limit| format!("{limit} a day"))), ", ")
        }
        Err(Ban::NoPrice) if good.is_hidden => "hidden by a layer".to_owned(),
        Err(Ban::NoPrice) if good.item.cost().exists() => "no price in this game".to_owned(),
        Err(Ban::NoPrice) => "has no cost".to_owned(),
        Err(Ban::Fake) => "a fake, only ever in daily stock".to_owned(),
        Err(Ban::Cursed) => "cursed, so never sold".to_owned(),
        Err(Ban::Unsold(_)) => "the market never sells it".to_owned(),
    };
    let value = good.cost.map(|cost| market.world.say(market.price(cost))).unwrap_or_default();
    TickRow { note, value, ..TickRow::new(good.item) }
}
