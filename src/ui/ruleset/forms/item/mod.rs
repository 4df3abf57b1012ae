//! An item's page: a header, a card for each thing that it does, and the ways to give it more.
//!
//! The header and the cards lay out the usual keys by hand, through [`Lines`]. Whatever they leave out gets the generic
//! form, so no key depends on being remembered here.

mod attack;
mod attack_odds;
mod card;
mod controls;
mod effect;
mod header;
mod intentions;
mod lines;
mod offers;
mod parts;
#[cfg(test)]
mod tests;
mod usage;

use egui::Ui;

use self::{
    card::Card,
    lines::{Lines, at, given},
};
use crate::{
    document::Address,
    ruleset::{model::Item, preview::item_text::Part},
    shape::{Type, has_right_type},
    text::words::{capitalised, joined},
    ui::{
        editor::form::{Field, Form, summary},
        kit::theme::GAP,
    },
};

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>, data: &Field<'a>) {
    let catalog = form.cx.ruleset().entry_at(&entry.address).map_or("", |(catalog, _)| catalog.id);
    let item = Item { catalog, entry: entry.node, data: data.node };
    let mut page = Lines::new(form, item);
    header::show(&mut page, ui, entry, data);
    ui.add_space(GAP / 2.0);

    let mut cards: Vec<Card<'a>> =
        Part::ALL.into_iter().flat_map(|part| part_cards(page.form, data, item, part)).collect();
    cards.extend(other_cards(page.form, data, &cards));
    let is_alone = cards.len() == 1;
    cards.extend(
        ["aliases", "filters"]
            .into_iter()
            .filter_map(|key| given(entry, key))
            .map(|field| plain_card(page.form, field)),
    );
    for card in &cards {
        page.mark_drawn(card.covered());
        card.show(page.form, ui, is_alone && card.part.is_some(), |form, ui| {
            parts::show(&mut Lines::new(form, item), ui, card, data)
        });
    }
    page.rest(ui, entry);
    intentions::show(page.form, ui, entry, data, item);
}

/// One card for a part that the item has, or one for each in a list of them.
fn part_cards<'a>(form: &Form<'_, 'a>, data: &Field<'a>, item: Item<'a>, part: Part) -> Vec<Card<'a>> {
    let Some(field) = given(data, part.key()) else { return Vec::new() };
    let fields = match &field.shape.ty {
        Type::List { item, .. } => form.members(&field, item),
        _ => vec![field],
    };
    let ruleset = form.cx.ruleset();
    let card = |field: Field<'a>| {
        let sentence = part.sentence(ruleset, item, field.node);
        let sentence = if sentence.is_empty() { plain_words(form, &field) } else { sentence };
        let title = part.title(ruleset, field.node);
        let beside = if part == Part::Fake { &["tells", "foolsReveal"][..] } else { &[] };
        let beside: Vec<Address> = beside.iter().map(|key| data.address.child(*key)).collect();
        let dependents = if part == Part::Charges { charges_spent(item) } else { beside.clone() };
        Card { part: Some(part), field: field.named(title), sentence, beside, dependents }
    };
    fields.into_iter().filter(|field| has_right_type(field.shape, field.node)).map(card).collect()
}

fn charges_spent(item: Item<'_>) -> Vec<Address> {
    let uses = std::iter::once(item.data).chain(item.data.get("moreUses").items()).map(|holder| holder.get("use"));
    let costs = uses.flat_map(|usage| ["charges", "chargeStep", "chargesPerRound"].map(|key| usage.get(key)));
    costs.filter(|cost| cost.exists()).map(|cost| cost.address()).collect()
}

/// A card for each rarer key that holds more than a row can.
fn other_cards<'a>(form: &Form<'_, 'a>, data: &Field<'a>, cards: &[Card<'a>]) -> Vec<Card<'a>> {
    let is_taken = |name: &str, field: &Field<'_>| {
        matches!(name, "stats" | "slots" | "cost")
            || Part::ALL.iter().any(|part| part.key() == name)
            || cards.iter().any(|card| card.beside.contains(&field.address))
    };
    let holds_objects = |field: &Field<'_>| field.node.is_object() || field.node.nth(0).is_object();
    let fields = data.node.members().filter_map(|(name, _)| at(data, name).filter(|field| !is_taken(name, field)));
    fields.filter(holds_objects).map(|field| plain_card(form, field)).collect()
}

fn plain_card<'a>(form: &Form<'_, 'a>, field: Field<'a>) -> Card<'a> {
    let is_needs = field.key.is_some_and(|key| key.name == "userNeeds");
    let beside = Vec::from_iter(field.address.parent().filter(|_| is_needs).map(|item| item.child("userNeedsAny")));
    Card { part: None, sentence: plain_words(form, &field), field, dependents: beside.clone(), beside }
}

/// For what the Engine has no sentence for: each key's label with its values.
fn plain_words(form: &Form<'_, '_>, field: &Field<'_>) -> String {
    if field.shape.object(field.node).is_none() {
        return capitalised(&summary(form.cx, field.shape, field.node));
    }
    let told = field.node.members().filter_map(|(name, _)| field.get(name)).map(|part| {
        let values = if part.node.is_true() { String::new() } else { summary(form.cx, part.shape, part.node) };
        let repeats_label = values.starts_with(&part.label.to_lowercase());
        if repeats_label { capitalised(&values) } else { joined([part.label, values], ": ") }
    });
    joined(told, ". ")
}
