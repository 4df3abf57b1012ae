//! A page of small things: one section as a table, or all sections of a tab one under another.

use egui::{Id, RichText, Ui};

use super::{
    cx::Cx,
    form::{Field, Form, Keys, Table},
    page::{WIDEST_FORM, scrolled},
    tab::{Content, Section},
};
use crate::{
    document::Step,
    ui::kit::{
        theme::GAP,
        widgets::{Icon, hint, icon_button, icon_text_button},
    },
};

/// From this width on, two half sections stand side by side.
const ROOM_FOR_TWO: f32 = 680.0;
const WIDEST: f32 = 980.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (tabs, tab) = (cx.navigation.tabs.clone(), cx.navigation.current);
    let (sections, selected) = (&tabs[tab].sections, cx.navigation.selection().section);
    let shown = if tabs[tab].is_one_page { 0..sections.len() } else { selected..selected + 1 };
    let id = Id::unique(("tables", tab));
    scrolled(ui, id.with(shown.start), |ui| {
        ui.set_width(ui.available_width().min(WIDEST));
        let mut indices = shown.peekable();
        while let Some(index) = indices.next() {
            let pairs = sections[index].is_half && ui.available_width() >= ROOM_FOR_TWO;
            match indices.next_if(|next| pairs && sections[*next].is_half) {
                Some(next) => ui.columns_const(|[left, right]| {
                    section(left, cx, &sections[index], index, id);
                    section(right, cx, &sections[next], next, id);
                }),
                None => section(ui, cx, &sections[index], index, id),
            }
            ui.add_space(1.5 * GAP);
        }
    });
    // A value that has no control has now been reached as nearly as can be.
    cx.navigation.reveal = None;
}

fn section(ui: &mut Ui, cx: &mut Cx<'_>, section: &Section, index: usize, page: Id) {
    let Some(field) = Field::at(cx, &section.address).map(|field| field.named(&section.title)) else { return };
    let id = page.with(index);
    let builder = egui::UiBuilder::new().scope_id(id).layout(egui::Layout::top_down(egui::Align::Min));
    ui.scope_builder(builder, |ui| match (section.content, &section.table) {
        (Content::Things(noun), table) => {
            heading(ui, section, |_| {});
            rows(ui, cx, &field, &table.unwrap_or_default(), noun, index, id);
        }
        (Content::Form(keys), _) => form(ui, cx, section, &field, keys, id),
    });
}

/// The title, then what `tools` adds, and what the section is for: beside them where it fits.
fn heading(ui: &mut Ui, section: &Section, tools: impl FnOnce(&mut Ui)) {
    let about = RichText::new(section.about).weak();
    let is_beside = ui.horizontal(|ui| {
        ui.label(RichText::new(&section.title).heading().strong());
        tools(ui);
        let galley = egui::WidgetText::from(about).into_galley(
            ui,
            Some(egui::TextWrapMode::Extend),
            f32::INFINITY,
            egui::TextStyle::Body,
        );
        let fits = !section.is_half && galley.size().x <= ui.available_width();
        if fits {
            ui.label(galley);
        }
        fits
    });
    if !is_beside.inner {
        hint(ui, section.about);
    }
}

fn rows<'a>(ui: &mut Ui, cx: &mut Cx<'a>, list: &Field<'a>, table: &Table, noun: &str, section: usize, id: Id) {
    let selection = cx.navigation.selection();
    let selected = match selection.member {
        Some(Step::Index(row)) if selection.section == section => Some(row),
        _ => None,
    };
    if let Some(row) = Form::new(ui, cx, id, &list.address.prefix(0)).table(ui, list, table, noun, selected) {
        cx.navigation.point_at(section, Some(row.into()), cx.document);
        ui.request_repaint();
    }
}

fn form<'a>(ui: &mut Ui, cx: &mut Cx<'a>, section: &Section, field: &Field<'a>, keys: Keys, id: Id) {
    ui.set_max_width(ui.available_width().min(WIDEST_FORM));
    let name = section.title.to_lowercase();
    heading(ui, section, |ui| {
        if let Some(removal) = field.removal.clone()
            && icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked()
        {
            cx.edit(format!("Remove {name}"), [removal]);
        }
    });
    let mut form = Form::new(ui, cx, id, &field.address);
    if field.node.exists() {
        return form.page(ui, field, keys);
    }
    form.problems(ui, form.cx.report.under(&field.address));
    let button = icon_text_button(ui, Icon::Plus, &format!("Set up {name}"));
    if form.take_reveal(&field.address) {
        button.request_focus();
    }
    if button.clicked() {
        form.add(field);
    }
}
