//! The ruleset's name, and the row that leads to its details.

use egui::{Color32, Id, Stroke, TextStyle, TextWrapMode, Ui, WidgetText, vec2};

use crate::ui::{
    editor::{
        cx::Cx,
        form::{Field, Form},
    },
    kit::{
        theme::{self, GAP, ROW, tokens},
        widgets::{Row, worst},
    },
};

const NAME_WIDTH: f32 = 520.0;
const NAME_SIZE: f32 = 20.0;
const BADGE_WIDTH: f32 = 40.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let header = theme::panel(Color32::TRANSPARENT, 16, 10).show(ui, |ui| {
        ui.take_available_width();
        ui.scope(|ui| name(ui, cx));
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| section_row(ui, cx));
    });
    let rect = header.response.rect;
    ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, tokens(ui).line));
}

fn name(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(field) = Field::at(cx, &cx.ruleset().address("name")) else { return };
    ui.set_max_width(ui.available_width().min(NAME_WIDTH));
    let mut form = Form::new(ui, cx, Id::unique("ruleset name"), &field.address);
    if field.node.str().is_none() {
        return form.field(ui, &field);
    }
    form.wants_focus = form.take_reveal(&field.address);
    ui.scope(|ui| {
        ui.style_mut().override_font_id = Some(theme::bold_font(NAME_SIZE));
        form.control(ui, &field, f32::INFINITY);
    });
    form.problems(ui, form.cx.report.under(&field.address));
}

fn section_row(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let tabs = cx.navigation.tabs.clone();
    for (index, section) in tabs[cx.navigation.current].sections.iter().enumerate() {
        let tally = cx.navigation.section_tally(index);
        let title = WidgetText::from(&section.title).into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Body);
        let width = title.size().x + 2.0 * GAP + 2.0 + worst(tally).map_or(0.0, |_| BADGE_WIDTH);
        let row = Row::new(&section.title).tally(tally).selected(index == cx.navigation.selection().section);
        if ui.allocate_ui(vec2(width, ROW), |ui| row.show(ui)).inner.clicked() {
            cx.navigation.select(index, None, cx.document);
        }
    }
}
