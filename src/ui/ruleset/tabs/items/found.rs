//! Where an item is found, and why a place does not sell it.

use egui::Ui;

use crate::{
    odds::percent,
    ruleset::{
        model::Item,
        preview::economy::{Market, Reason, Source, SourceKind, World},
    },
    text::words::{capitalised, counted},
    ui::{
        editor::cx::Cx,
        kit::{
            table::Order,
            widgets::{Icon, caption, hint, wrapped},
        },
        ruleset::preview::{
            beside, cached_preview,
            listing::{Cell, Entry, Listing},
            or_unnamed,
        },
    },
};

/// More creatures, kits and items than this go in a table of their own.
const MOST_SPELT_OUT: usize = 6;

#[derive(Clone, Default, PartialEq)]
struct Asked {
    reference: String,
    order: Order,
}

struct Preview {
    sources: Vec<Source>,
    others: Listing,
    /// What to say when nothing gives it.
    nowhere: Option<&'static str>,
    /// Each with the places where it holds.
    not_sold: Vec<(String, Reason)>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, item: Item<'_>) {
    caption(ui, "Where is it found?", |_| {});
    cx.with_state(|cx, asked: &mut Asked| {
        asked.reference = item.reference().to_string();
        let Some(preview) = cached_preview(ui, cx, asked.clone(), work_out) else { return };
        let Some(preview) = &*preview else { return };
        if let Some(words) = preview.nowhere {
            hint(ui, words);
        }
        let (sold, given) = preview.sources.split_at(
            preview
                .sources
                .iter()
                .take_while(|source| matches!(source.kind, SourceKind::Seller | SourceKind::Stock))
                .count(),
        );
        spell_out(ui, cx, sold);
        for (places, reason) in &preview.not_sold {
            beside(ui, Icon::Ban, |ui| {
                wrapped(ui, format!("Not a regular ware in {places}"));
                cx.link(ui, &reason.words, &reason.address);
            });
        }
        spell_out(ui, cx, given);
        if !preview.others.is_empty() {
            hint(ui, format!("And {}", counted(preview.others.len(), "other source")));
            preview.others.show(ui, cx, "sources", &mut asked.order, MOST_SPELT_OUT);
        }
    });
}

/// One link for each thing, however many ways it gives the item.
fn spell_out(ui: &mut Ui, cx: &mut Cx<'_>, sources: &[Source]) {
    for ways in sources.chunk_by(|a, b| a.address == b.address) {
        beside(ui, symbol(ways[0].kind), |ui| {
            cx.link(ui, or_unnamed(&ways[0].label), &ways[0].address);
            for way in ways.iter() {
                hint(ui, terms(way));
            }
        });
    }
}

fn symbol(kind: SourceKind) -> Icon {
    match kind {
        SourceKind::Seller | SourceKind::Stock => Icon::Store,
        SourceKind::Table => Icon::Dices,
        SourceKind::Creature => Icon::Skull,
        SourceKind::Kit => Icon::Backpack,
        SourceKind::Item => Icon::Package,
    }
}

fn terms(source: &Source) -> String {
    let detail = &source.detail;
    match (source.kind, source.chance.map(percent)) {
        (SourceKind::Seller, _) => format!("Sold in {detail}"),
        (SourceKind::Stock, Some(chance)) => format!("In stock on {chance} of days in {detail}"),
        (SourceKind::Table, Some(chance)) => format!("Drops in {chance} of rolls, {detail}"),
        (_, Some(chance)) => format!("{} in {chance} of fights", capitalised(detail)),
        (_, None) => capitalised(detail),
    }
}

fn work_out(world: &World<'_>, asked: &Asked) -> Option<Preview> {
    let good = world.good(&asked.reference)?;
    let mut sources = world.sources(good);
    let nowhere = sources.is_empty().then(|| {
        if good.is_hidden {
            "Nowhere: a layer that is on hides it."
        } else if world.is_gm_to_give(good) {
            "Nothing sells, drops or gives it. Only the Game Master can hand it out."
        } else {
            "Nothing sells, drops or gives it, and the Game Master may not simply hand it out."
        }
    });
    let is_other = |source: &Source| matches!(source.kind, SourceKind::Creature | SourceKind::Kit | SourceKind::Item);
    let is_many = sources.iter().filter(|source| is_other(source)).count() > MOST_SPELT_OUT;
    let others = sources.extract_if(.., |source| is_many && is_other(source)).map(|source| {
        let how = if source.kind == SourceKind::Kit { "starting gear".to_owned() } else { source.detail };
        let cells =
            vec![Cell::text(source.label), Cell::text(how), source.chance.map_or_else(Cell::none, Cell::chance)];
        Entry { address: source.address, bar: 0.0, cells }
    });
    let others = Listing::new(["Source", "How", "Chance"], others, asked.order);
    let not_sold = Market::of(world).map(|market| market.where_not_sold(good)).unwrap_or_default();
    Some(Preview { sources, others, nowhere, not_sold })
}
