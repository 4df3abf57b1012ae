//! The Sellers tab. Its preview is the market at one size of place: what the Game Master reads, or one seller's shelf.

mod shelves;

use egui::Ui;

use self::shelves::{Shelves, ware_name};
use super::sections;
use crate::{
    odds::Dice,
    ruleset::{
        model::{Ruleset, label_of},
        preview::economy::{ActiveSeller, Market, Whereabouts, World},
        schema::paths,
    },
    text::{
        marked::{Mark, MarkedText},
        words::{counted, numeral},
    },
    ui::{
        editor::{cx::Cx, form::Table, tab::Tab},
        kit::{
            table::Order,
            widgets::{
                Choice, Icon, caption, copyable_marked, hint, icon_text_button, pick_one, quiet_button, segmented,
            },
        },
        ruleset::{
            preview::{
                cached_preview,
                listing::{Cell, Entry, Listing},
                note_borrowed_items, selected_in,
                tester::readout,
            },
            references::counts,
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::list(ruleset, "Sellers", paths::SELLERS, "seller", "The kinds of shop, and what each of them sells."),
        sections::list(
            ruleset,
            "Place sizes",
            paths::PLACES,
            "place size",
            "How big a place can be, smallest first. Larger places sell more.",
        )
        .table(Table { computed: &[counts::USES], ..Table::default() }),
        sections::list(
            ruleset,
            "Price levels",
            paths::PRICE_LEVELS,
            "price level",
            "What the Game Master may ask, as a multiple of an item's cost.",
        )
        .table(Table::default()),
        sections::form(
            ruleset,
            "Market rules",
            paths::MARKET,
            &["sellers", "places", "prices"],
            "What is sold from which size of place, what is never sold, and what sellers pay.",
        ),
    ];
    Tab::new("Sellers", Icon::Store, sections).preview(preview)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Block,
    Shelf,
}

#[derive(Clone, Default, PartialEq)]
struct Asked {
    view: View,
    /// `None` for the largest place, which has every seller.
    whereabouts: Option<Whereabouts>,
    day: u64,
    /// Among the declared sellers.
    seller: usize,
    wares: Order,
    stock: Order,
}

#[derive(Default)]
struct State {
    asked: Asked,
    /// The place and the seller last selected in the list. The preview follows a new selection.
    selected: [Option<usize>; 2],
}

enum Preview {
    Block(MarkedText),
    Shelf(Box<Shelf>),
}

#[derive(Default)]
struct Shelf {
    notes: Vec<String>,
    wares: Listing,
    stock: Listing,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    if !cx.ruleset().market().is_object() {
        hint(ui, "With a market, what each place sells shows here.");
        return;
    }
    note_borrowed_items(ui, cx);
    cx.with_state(|cx, State { asked, selected }| {
        let [place, seller] = [paths::PLACES, paths::SELLERS].map(|path| selected_in(cx, path));
        if std::mem::replace(selected, [place, seller]) != [place, seller] {
            asked.whereabouts = place.map(Whereabouts::At).or(asked.whereabouts);
            asked.seller = seller.unwrap_or(asked.seller);
        }
        controls(ui, cx, asked);
        match cached_preview(ui, cx, asked.clone(), work_out).as_deref() {
            Some(Some(Preview::Block(text))) => copyable_marked(ui, "Game Master reads", text),
            Some(Some(Preview::Shelf(shelf))) => {
                let Shelf { notes, wares, stock } = &**shelf;
                for note in notes.iter() {
                    hint(ui, note);
                }
                buyers(ui, cx, asked.seller);
                if !wares.is_empty() {
                    caption(ui, &counted(wares.len(), "ware"), |_| {});
                    wares.show(ui, cx, "wares", &mut asked.wares, if stock.is_empty() { 18 } else { 9 });
                }
                if !stock.is_empty() {
                    caption(ui, "In stock on some days", |_| {});
                    stock.show(ui, cx, "stock", &mut asked.stock, 9);
                }
            }
            _ => {}
        }
    });
}

fn controls(ui: &mut Ui, cx: &mut Cx<'_>, asked: &mut Asked) {
    let market = cx.ruleset().market();
    let (places, sellers) = (market.get("places"), market.get("sellers"));
    let largest = Whereabouts::At(places.len().saturating_sub(1));
    asked.whereabouts = asked.whereabouts.filter(|at| match at {
        Whereabouts::At(rank) => *rank < places.len(),
        _ => asked.view == View::Block,
    });
    asked.seller = asked.seller.min(sellers.len().saturating_sub(1));
    let whereabouts = asked.whereabouts.unwrap_or(largest);
    let name = |whereabouts| match whereabouts {
        Whereabouts::At(rank) => label_of(places.nth(rank)),
        Whereabouts::NoMarket => "A place with no market",
        Whereabouts::Unsaid => "No place said yet",
    };
    ui.horizontal_wrapped(|ui| {
        segmented(ui, &mut asked.view, &[(View::Block, "Market day"), (View::Shelf, "Shelf")]);
        if quiet_button(ui, Icon::Table, "All prices…").clicked() {
            cx.open(Shelves::at(if let Whereabouts::At(rank) = whereabouts { rank } else { 0 }));
        }
    });
    ui.horizontal_wrapped(|ui| {
        let elsewhere = [Whereabouts::NoMarket, Whereabouts::Unsaid].into_iter().filter(|_| asked.view == View::Block);
        let choices = (0..places.len()).map(Whereabouts::At).chain(elsewhere).map(|at| Choice::new(at, name(at), ""));
        asked.whereabouts =
            pick_one(ui, "Size of place", name(whereabouts), || choices.collect()).or(asked.whereabouts);
        if asked.view == View::Block {
            asked.day += u64::from(icon_text_button(ui, Icon::Dices, "New day").clicked());
            ui.weak(format!("Day {}", asked.day + 1));
        } else if !sellers.is_empty() {
            let choices = sellers.items().enumerate().map(|(index, seller)| Choice::new(index, label_of(seller), ""));
            let current = label_of(sellers.nth(asked.seller));
            asked.seller = pick_one(ui, "Shelf of", current, || choices.collect()).unwrap_or(asked.seller);
        }
    });
}

/// Whether a seller who is choosy about buyers would sell to the test character.
fn buyers(ui: &mut Ui, cx: &mut Cx<'_>, seller: usize) {
    let only = cx.ruleset().at(paths::SELLERS).nth(seller).get("only");
    let Some(label) = only.get("label").str() else { return };
    let verdict = readout(cx, ("only", seller), |bearer| {
        let verdict = if bearer.sheet.within(only) { "may buy" } else { "is turned away" };
        format!("The test character has {} and {verdict}.", numeral(bearer.sheet.value(only.get("value"))))
    });
    hint(ui, format!("Sells to {label} only. {verdict}"));
}

fn work_out(world: &World<'_>, asked: &Asked) -> Option<Preview> {
    let market = Market::of(world)?;
    let whereabouts = asked.whereabouts.unwrap_or(Whereabouts::At(market.places.len().saturating_sub(1)));
    let (View::Shelf, Whereabouts::At(rank)) = (asked.view, whereabouts) else {
        let sellers = market.sellers.iter().map(|seller| (seller.label, Mark::Heading));
        let items = world.visible_goods().map(|good| (good.item.label(), Mark::Name));
        return Some(Preview::Block(MarkedText::new(market.block(whereabouts, asked.day + 1), sellers.chain(items))));
    };
    let declared = world.ruleset.at(paths::SELLERS).nth(asked.seller).present();
    let seller = market.sellers.iter().find(|seller| declared.is_none_or(|declared| declared.is_same(seller.node)));
    let absent = |note: String| Shelf { notes: vec![note], ..Shelf::default() };
    let shelf = match seller {
        None => absent("A layer that is on removes this seller.".to_owned()),
        Some(seller) if seller.from > rank => {
            absent(format!("Keeps shop only in {}.", market.place_or_larger(seller.from)))
        }
        Some(seller) => shelf(&market, seller, rank, asked),
    };
    Some(Preview::Shelf(shelf.into()))
}

fn shelf<'a>(market: &Market<'_, 'a>, seller: &ActiveSeller<'a>, rank: usize, asked: &Asked) -> Shelf {
    let price = |cost| Cell::price(market.world, market.price(cost));
    let wares: Vec<_> = market.allowed(rank).into_iter().filter(|(good, _)| seller.deals_in(good)).collect();
    let has_limits = wares.iter().any(|(_, terms)| terms.limit.is_some());
    let limit = |dice: Option<Dice>| dice.map_or_else(Cell::none, |dice| Cell::ranked(dice.to_string(), dice.mean()));
    let wares = wares.iter().map(|(good, terms)| {
        let cells = [price(terms.cost)].into_iter().chain(has_limits.then(|| limit(terms.limit)));
        Entry::new(good.item.entry, good.item.label(), cells)
    });
    let stock = market.stock_chances(seller).into_iter().map(|(entry, chance)| {
        Entry::new(entry.good.item.entry, ware_name(entry.good, entry.disguise), [Cell::chance(chance)]).bar(chance)
    });
    let wares = Listing::new(["Item", "Price"].into_iter().chain(has_limits.then_some("A day")), wares, asked.wares);
    let notes = [
        (!seller.is_honest).then(|| "Dishonest: passes fakes off, and warns of no risk.".to_owned()),
        wares.is_empty().then(|| "Has no wares at a place of this size.".to_owned()),
    ];
    let stock = Listing::new(["Item", "Chance a day"], stock, asked.stock);
    Shelf { notes: notes.into_iter().flatten().collect(), wares, stock }
}
