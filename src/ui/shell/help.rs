//! The shortcut list and the About box.

use egui::{Context, Grid, Id};

use super::app::{App, Overlay};
use crate::ui::{
    editor::command::COMMANDS,
    kit::{
        modal::{Flow, close_button, modal},
        widgets::{hint, wrapped},
    },
};

pub struct Shortcuts;

impl Overlay for Shortcuts {
    fn show(&mut self, ctx: &Context, _app: &mut App) -> Flow {
        let of_commands = COMMANDS.iter().filter(|info| !info.shortcuts.is_empty());
        let mut lines: Vec<_> =
            of_commands.map(|info| (info.label.trim_end_matches('…'), info.command.shortcut_text(ctx))).collect();
        let others = [
            ("Next or previous control", "Tab, Shift+Tab"),
            ("Move in a list", "Up, Down"),
            ("From a list into its form", "Enter"),
            ("Delete in a list", "Delete"),
            ("Step a number", "Up, Down"),
        ];
        lines.extend(others.map(|(label, keys)| (label, keys.to_owned())));
        modal(ctx, Id::unique("shortcuts"), "Keyboard shortcuts", 680.0, |ui| {
            Grid::new("keys").spacing([24.0, 0.0]).show(ui, |ui| {
                let (left, right) = lines.split_at(lines.len().div_ceil(2));
                for (index, line) in left.iter().enumerate() {
                    for (label, keys) in std::iter::once(line).chain(right.get(index)) {
                        ui.label(*label);
                        ui.weak(keys);
                    }
                    ui.end_row();
                }
            });
            close_button(ui, "Close")
        })
    }
}

pub struct About;

impl Overlay for About {
    fn show(&mut self, ctx: &Context, _app: &mut App) -> Flow {
        modal(ctx, Id::unique("about"), concat!("Rulesmith ", env!("CARGO_PKG_VERSION")), 460.0, |ui| {
            wrapped(ui, concat!(env!("CARGO_PKG_DESCRIPTION"), ". It is not affiliated with the Engine's makers."));
            hint(ui, concat!("Free software under the licence ", env!("CARGO_PKG_LICENSE"), "."));
            ui.collapsing("Licences of the fonts", |ui| hint(ui, include_str!("../../../assets/fonts/LICENSES.txt")));
            close_button(ui, "Close")
        })
    }
}
