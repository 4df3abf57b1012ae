//! The preview of a creature.

use egui::{CursorIcon, FontId, Label, RichText, Sense, TextFormat, Ui, text::LayoutJob};

use super::cached_preview;
use crate::{
    document::Address,
    ruleset::preview::{
        economy::World,
        stat_block::{StatBlock, StatLine},
    },
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{self, tokens},
            widgets::{caption, card, hint, wrapped},
        },
    },
};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, entry: Address) {
    caption(ui, "Stat block", |_| {});
    let work = |world: &World<'_>, entry: &Address| StatBlock::new(world, world.ruleset.document.node(entry));
    let Some(block) = cached_preview(ui, cx, entry, work) else { return };
    if let Some(address) = stat_card(ui, &block, Sense::click()) {
        cx.go(address);
    }
}

/// Gives the place where a line that was clicked is written.
pub fn stat_card(ui: &mut Ui, block: &StatBlock, sense: Sense) -> Option<Address> {
    let mut clicked = None;
    card(ui, |ui| {
        wrapped(ui, RichText::new(&block.name).heading().strong());
        for text in [&block.tier, &block.summary].into_iter().filter(|text| !text.is_empty()) {
            hint(ui, text);
        }
        for (title, lines) in &block.parts {
            ui.separator();
            if !title.is_empty() {
                ui.label(RichText::new(*title).font(theme::bold_font(theme::SMALL)).color(tokens(ui).accent));
            }
            for line in lines {
                let shown = show_line(ui, line, sense);
                if sense.senses_click() && shown.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                    clicked = Some(line.address.clone());
                }
            }
        }
    });
    clicked
}

fn show_line(ui: &mut Ui, line: &StatLine, sense: Sense) -> egui::Response {
    let mut job = LayoutJob::default();
    job.append(&line.name, 0.0, TextFormat::simple(theme::bold_font(theme::TEXT), tokens(ui).strong));
    job.append(&format!(" {}", line.text), 3.0, TextFormat::simple(FontId::proportional(theme::TEXT), tokens(ui).text));
    ui.add(Label::new(job).wrap().sense(sense))
}

#[cfg(test)]
mod tests {
    use crate::ui::tests::Driver;

    #[test]
    fn a_creature_shows_its_own_numbers_as_they_are_typed() {
        let mut window = Driver::example();
        window.tab("Combat").select("Rival wrecker");
        assert!(window.sees("Boathook +3 to hit") && window.sees("Defense 11"));
        assert!(window.fill("Defense", "17").sees("Defense 17"));
        assert!(window.text().contains(r#""defense": 17"#));
    }
}
