//! What an item's row in the list shows: its rarity, its price, and whether a layer hides it.

use crate::{
    document::Address,
    ruleset::{
        model::{Amount, ItemData, Layers, Money, label_of},
        schema::id_kinds,
    },
    text::words::joined,
    ui::editor::{cx::Cx, tab::RowLook},
};

pub fn look(cx: &mut Cx<'_>, address: &Address) -> RowLook {
    let ruleset = cx.ruleset();
    let Some((catalog, entry)) = ruleset.entry_at(address) else { return RowLook::default() };
    let (item, layers) = (entry.get("item"), Layers::choose(ruleset, &cx.layers()));
    let rarity = item.rarity().map(|id| ruleset.label(&id_kinds::RARITY, id).to_owned());
    let hidden = layers.hiding(catalog.id, entry).map(|layer| format!("Hidden by {}", label_of(layer)));
    RowLook {
        rank: item.rarity().and_then(|id| cx.report.names.position(&id_kinds::RARITY, id)),
        detail: Money::read(ruleset, &layers).amount(item.cost()).map(Amount::brief).unwrap_or_default(),
        is_dim: hidden.is_some(),
        explanation: joined(rarity.into_iter().chain(hidden), ". "),
    }
}
