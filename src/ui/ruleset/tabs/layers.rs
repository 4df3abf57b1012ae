//! The Layers tab, and the switch that turns layers on for every preview.

use egui::{Button, Popup, PopupCloseBehavior, RichText, Ui};

use super::{checks, sections};
use crate::{
    document::Node,
    ruleset::{
        model::{Ruleset, id_of, label_of},
        preview::economy::{LayerChange, Reason, World},
        schema::paths,
    },
    text::words::counted,
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::{
            table::Order,
            theme::tokens,
            widgets::{Icon, caption, hint, icon, wrapped},
        },
        ruleset::{
            context::ActiveLayers,
            preview::{
                beside, cached_preview,
                listing::{Cell, Entry, Listing},
                or_unnamed, selected_in,
            },
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![sections::list(
        ruleset,
        "Layers",
        paths::LAYERS,
        "layer",
        "Variants that a game can switch on: a layer hides items, removes coins or sellers, or replaces loot tables.",
    )];
    Tab::new("Layers", Icon::Layers, sections).preview(preview)
}

/// Draws nothing for a document without layers.
pub fn layer_switch(ui: &mut Ui, cx: &mut Cx<'_>) {
    let layers = cx.ruleset().layers();
    if layers.is_empty() {
        return;
    }
    let active = World::new(cx.ruleset(), &cx.layers()).layers.active;
    let text = match active[..] {
        [] => "Layers".to_owned(),
        [only] if ui.available_width() > 400.0 && label_of(only).len() <= 30 => label_of(only).to_owned(),
        _ => format!("{} on", counted(active.len(), "layer")),
    };
    let face = Button::new((icon(Icon::Layers), text, icon(Icon::ChevronDown))).selected(!active.is_empty()).gap(4.0);
    let button = ui.add(face).accessible_name("Layers in previews");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_max_width(300.0);
        hint(ui, "Show every preview as in a game with");
        for layer in layers.items() {
            switch(ui, cx, layer, or_unnamed(label_of(layer)));
        }
    });
}

/// One layer's tick box, and why it stays off if it does.
fn switch(ui: &mut Ui, cx: &mut Cx<'_>, layer: Node<'_>, label: &str) {
    let ActiveLayers(active) = cx.memory.get();
    let mut is_on = active.iter().any(|id| id == id_of(layer));
    if ui.checkbox(&mut is_on, label).changed() {
        active.retain(|id| id != id_of(layer));
        if is_on {
            active.push(id_of(layer).to_owned());
        }
        ui.request_repaint();
    }
    let dropped = World::new(cx.ruleset(), &cx.layers()).layers.dropped;
    if let Some(dropped) = dropped.iter().find(|dropped| dropped.layer.is_same(layer)) {
        wrapped(ui, RichText::new(dropped.to_string()).color(tokens(ui).warning));
    }
}

#[derive(Clone, Default, PartialEq)]
struct Asked {
    layer: usize,
    order: Order,
}

struct Preview {
    changes: Vec<LayerChange>,
    /// Items that it hides, or leaves with no source.
    lost: Listing,
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(index) = selected_in(cx, paths::LAYERS) else {
        hint(ui, "What a layer changes shows here.");
        return;
    };
    switch(ui, cx, cx.ruleset().layers().nth(index), "On in every preview");
    caption(ui, "What this layer changes", |_| {});
    cx.with_state(|cx, asked: &mut Asked| {
        asked.layer = index;
        let Some(preview) = cached_preview(ui, cx, asked.clone(), work_out) else { return };
        if preview.changes.is_empty() {
            hint(ui, "Nothing yet.");
        }
        for change in &preview.changes {
            beside(ui, Icon::CornerDownRight, |ui| {
                cx.link(ui, &change.what.words, &change.what.address);
                for line in change.effect.lines() {
                    hint(ui, line);
                }
            });
        }
        if !preview.lost.is_empty() {
            caption(ui, &format!("{} lost with it", counted(preview.lost.len(), "item")), |_| {});
            preview.lost.show(ui, cx, "lost", &mut asked.order, 10);
        }
    });
    if let Some(ladder) = cx.ruleset().layers().nth(index).get(paths::LAYER_LADDER).present() {
        checks::chances(ui, cx, ladder.address());
    }
}

/// The layer is taken alone, whichever are on.
fn work_out(world: &World<'_>, asked: &Asked) -> Preview {
    let layer = world.ruleset.layers().nth(asked.layer);
    let (plain, layered) = (World::plain(world.ruleset), World::new(world.ruleset, &[id_of(layer)]));
    if let Some(dropped) = layered.layers.dropped.first() {
        let change = LayerChange { what: Reason::new(dropped.to_string(), layer), effect: String::new() };
        return Preview { changes: vec![change], lost: Listing::default() };
    }
    let lost_anyway = plain.unobtainable();
    let mut stranded = layered.unobtainable();
    stranded.retain(|good| lost_anyway.binary_search_by_key(&good.index, |other| other.index).is_err());
    let hidden = layered.goods().iter().filter(|good| good.is_hidden).map(|good| (good, "hidden"));
    let lost = hidden.chain(stranded.into_iter().map(|good| (good, "found nowhere")));
    let lost = lost.map(|(good, how)| Entry::new(good.item.entry, good.item.label(), [Cell::text(how)]));
    Preview { changes: layered.changes(&plain, layer), lost: Listing::new(["Item", "Now"], lost, asked.order) }
}
