//! The Playtest tab: the test character's sheet and bag, and what the Game Master is told of them.

mod bag;
mod line;
mod playing;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

use egui::{Align, Layout, ScrollArea, Ui};

use super::items::in_play::ENGINE_FIGHTS;
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData, label_of},
        preview::playtest::{Carried, EquippedCharacter, caps_told, in_engine_fights},
        schema::paths,
    },
    text::marked::{Mark, MarkedText},
    ui::{
        editor::{
            cx::Cx,
            tab::{Tab, View},
        },
        kit::{
            theme::{self, PADDING},
            widgets::{Icon, caption, copyable_marked, hint, wrapped},
        },
        ruleset::{
            context::PLAYTEST_TAB,
            preview::{kept::save_when_idle, tester::readout},
        },
    },
};

/// Below this width the bag goes above the sheet instead of beside it.
const TWO_COLUMNS: f32 = 620.0;

pub fn tab() -> Tab {
    Tab {
        id: Some(PLAYTEST_TAB),
        starts_group: true,
        ..Tab::custom("Playtest", Icon::FlaskConical, body).preview(preview)
    }
}

fn body(ui: &mut Ui, cx: &mut Cx<'_>) {
    save_when_idle(ui, cx);
    let mut column = |ui: &mut Ui, name: &str, views: &[View]| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            theme::panel(egui::Color32::TRANSPARENT, PADDING, 6).show(ui, |ui| {
                for view in views {
                    view(ui, cx);
                }
            });
        });
    };
    if ui.available_width() < TWO_COLUMNS {
        column(ui, "both", &[bag::show, sheet::show]);
    } else {
        ui.columns(2, |halves| {
            for (half, (name, view)) in halves.iter_mut().zip([("sheet", sheet::show as View), ("bag", bag::show)]) {
                half.with_layout(Layout::top_down(Align::Min), |ui| column(ui, name, &[view]));
            }
        });
    }
}

/// What the Game Master is given for the test character.
struct Prompt {
    block: Option<MarkedText>,
    instructions: MarkedText,
    /// Each usable item's name, and what it does in the Engine's own fights.
    fights: Vec<(String, String)>,
}

impl Prompt {
    fn new(bearer: &EquippedCharacter<'_, '_>) -> Self {
        let ruleset = bearer.world.ruleset;
        let in_fights = |item: Item<'_>| Some((item.label().to_owned(), in_engine_fights(ruleset, item)?));
        let instructions: Vec<_> = bearer.world.instructions().into_iter().chain(caps_told(ruleset)).collect();
        let fights = bearer.carried.iter().copied().filter_map(Carried::item).filter_map(in_fights).collect();
        let disguises = bearer.carried.iter().filter_map(|carried| ruleset.item(carried.item()?.passes_for().str()?));
        let carried = bearer.carried.iter().map(|carried| carried.name()).chain(disguises.map(Item::label));
        let lists = [ruleset.places(), ruleset.at(paths::PRICE_LEVELS), ruleset.loot_tables(), ruleset.rarities()];
        let declared = lists.into_iter().flat_map(Node::items).chain(ruleset.coins()).map(label_of);
        Self {
            block: bearer.block().map(|block| MarkedText::new(block, carried.map(|name| (name, Mark::Name)))),
            instructions: MarkedText::new(instructions.join("\n"), declared.map(|name| (name, Mark::Name))),
            fights,
        }
    }
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let prompt = readout(cx, (), Prompt::new);
    match &prompt.block {
        Some(block) => copyable_marked(ui, "Game Master's inventory", block),
        None => {
            caption(ui, "Game Master's inventory", |_| {});
            hint(ui, "With an empty bag and no coins in the game, the Game Master is told nothing.");
        }
    }
    if !prompt.fights.is_empty() {
        caption(ui, ENGINE_FIGHTS, |_| {});
        for (name, effect) in &prompt.fights {
            wrapped(ui, theme::bold(name));
            wrapped(ui, effect);
        }
    }
    if !prompt.instructions.text.is_empty() {
        copyable_marked(ui, "Game Master's instructions", &prompt.instructions);
        hint(ui, "“…” stands for the Engine's fixed wording.");
    }
}
