//! What only the Game Master is told: fakes, curses, risks, dishonest sellers and what the layers take out.

use super::{Body, Chapter, Row, Section};
use crate::{
    document::Node,
    ruleset::{
        model::{ItemData, Ruleset, Seller, label_of},
        preview::{
            economy::{Good, World},
            item_text::{prefixed, value_name},
        },
        schema::id_kinds,
    },
    text::words::{joined, numeral},
};

/// Whether the players must not see it. A fake or a curse that is written with an error is still kept from them.
pub fn has_secret(good: &Good<'_>) -> bool {
    good.is_fake()
        || good.item.data.has("tells")
        || good.item.data.at("binds/cursed").present().is_some_and(|cursed| cursed.bool() != Some(false))
}

/// A few words for a row that names an item. They are empty for an ordinary one.
pub fn marks<'a>(world: &World<'a>, good: &Good<'a>) -> String {
    let cursed = good.is_cursed().then(|| "Cursed".to_owned());
    joined(fake(world, good).into_iter().chain(cursed), ". ")
}

/// The same for a row of a price list, where the seller's warning belongs too.
pub fn marks_on_sale<'a>(world: &World<'a>, good: &Good<'a>) -> String {
    joined([marks(world, good)].into_iter().chain(risk(good)), ". ")
}

/// A line for each thing about an item.
pub fn of_item<'a>(world: &World<'a>, good: &Good<'a>) -> Vec<String> {
    let cursed = good.is_cursed().then(|| "Cursed: once it is bound, a player cannot take it off".to_owned());
    let tells = good.item.data.get("tells").items().map(|tell| format!("Tell, {}", clue(world.ruleset, tell)));
    fake(world, good).into_iter().chain(tells).chain(cursed).chain(risk(good)).chain(hidden(world, good)).collect()
}

/// `None` for an honest one.
pub fn of_seller<'a>(world: &World<'a>, seller: Seller<'a>) -> Option<String> {
    let manner = seller.0.get("manner").present().map(|manner| clue(world.ruleset, manner));
    (!seller.is_honest()).then(|| format!("Dishonest{}", prefixed(". Manner, ", manner)))
}

fn fake<'a>(world: &World<'a>, good: &Good<'a>) -> Option<String> {
    let reference = good.item.passes_for().present()?.str().unwrap_or_default();
    Some(format!("FAKE: passes for {}", world.good(reference).map_or(reference, |real| real.item.label())))
}

fn risk(good: &Good<'_>) -> Option<String> {
    good.item.data.get("risky").str().map(|risk| format!("An honest seller warns: {risk}"))
}

fn hidden<'a>(world: &World<'a>, good: &Good<'a>) -> Option<String> {
    world.layers.hiding(good.item.catalog, good.item.entry).map(|layer| format!("Hidden by {}", label_of(layer)))
}

/// A tell or a seller's manner: `Lore 12: it is brass`.
fn clue<'a>(ruleset: Ruleset<'a>, clue: Node<'a>) -> String {
    let named = |key, kind| clue.get("check").get(key).str().map(|id| ruleset.label(kind, id).to_owned());
    let check = named("skill", &id_kinds::SKILL).or_else(|| named("ability", &id_kinds::ABILITY));
    let check = check.unwrap_or_else(|| value_name(ruleset, clue.at("check/value")));
    format!("{check}{}{}", prefixed(" ", clue.get("dc").num().map(numeral)), prefixed(": ", clue.get("says").str()))
}

/// Those of the whole ruleset, whichever place or seller the price list is for.
pub fn chapter<'a>(world: &World<'a>) -> Chapter {
    let row = |name: &str, secret: String| Row { name: name.to_owned(), secret, ..Row::default() };
    let items = |is_listed: fn(&Good<'_>) -> bool| {
        let listed = world.goods().iter().filter(|good| is_listed(good));
        Vec::from_iter(listed.map(|good| row(good.item.label(), of_item(world, good).join(". "))))
    };
    let hidden = world.goods().iter().filter_map(|good| Some(row(good.item.label(), hidden(world, good)?)));
    let removed = world.ruleset.sellers().filter_map(|Seller(seller)| {
        Some(row(label_of(seller), format!("Taken out by {}", label_of(world.layer_removing(seller)?))))
    });
    let lists: [(&str, &'static [&str], Vec<Row>); 4] = [
        ("Fakes", &["Item"], items(|good| good.is_fake())),
        ("Curses", &["Item"], items(|good| good.is_cursed() && !good.is_fake())),
        ("Items that are not in this game", &["Item"], hidden.collect()),
        ("Sellers who are not in this game", &["Seller"], removed.collect()),
    ];
    let lists = lists.into_iter().filter(|(.., rows)| !rows.is_empty());
    let sections = lists.map(|(title, columns, rows)| Section::new(title, Body::Table { columns, rows }));
    Chapter { title: "Secrets", intro: Vec::new(), sections: sections.collect() }
}
