//! The middle of the window: the form of the selected thing, or what its section is for.

use egui::{Align, Color32, Id, Label, Layout, Popup, RichText, ScrollArea, Ui};

use super::{
    members,
    tab::{Content, Section, member_label},
    tables_page,
};
use crate::{
    document::Change,
    text::words::{capitalised, plural},
    ui::{
        editor::{
            command::Command,
            cx::Cx,
            form::{Field, Form, Keys},
        },
        kit::{
            theme::{self, GAP},
            widgets::{
                Icon, empty_state, hint, icon_button, icon_text_button, primary_button, quiet_button, scroll_to_focus,
            },
        },
    },
};

/// Wider than this, a label is too far from its value's tools.
pub(super) const WIDEST_FORM: f32 = 760.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (tabs, selection) = (cx.navigation.tabs.clone(), cx.navigation.selection().clone());
    let tab = &tabs[cx.navigation.current];
    let Some(section) = tab.sections.get(selection.section) else {
        if let Some(view) = tab.when_empty {
            view(ui, cx);
        }
        return;
    };
    if let Some(text) = cx.document.text(&section.address.file).filter(|text| text.is_broken()) {
        let about = format!("The syntax of {} is broken, so forms cannot edit it.", text.name());
        if empty_state(ui, Icon::FileWarning, "This file needs mending", &about, Some("Open in Source")) {
            cx.go_to_source(text.address(""));
        }
        return;
    }
    if tab.is_one_page || section.table.is_some() {
        return tables_page::show(ui, cx);
    }
    let id = Id::unique(("form", cx.navigation.current, selection.handle));
    scrolled(ui, id, |ui| {
        ui.set_width(ui.available_width().min(WIDEST_FORM));
        match (section.content, &selection.member) {
            (Content::Things(_), Some(step)) => thing(ui, cx, section, step, id),
            (Content::Things(_), None) => list_itself(ui, cx, section, selection.section, id),
            (Content::Form(keys), _) => single(ui, cx, section, keys, id),
        }
        ui.add_space(4.0 * GAP);
    });
    // A value that has no row, such as one inside a part that is only kept, has now been reached as nearly as can be.
    if cx.navigation.selection().handle == selection.handle {
        cx.navigation.reveal = None;
    }
}

/// The margins of a page, which scrolls and keeps the focus in view.
pub fn scrolled(ui: &mut Ui, id_salt: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id_salt).auto_shrink(false).animated(false).show(ui, |ui| {
        theme::panel(Color32::TRANSPARENT, 16, 12).show(ui, |ui| {
            contents(ui);
            scroll_to_focus(ui);
        });
    });
}

fn heading(ui: &mut Ui, title: &str, tools: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            tools(ui);
            let title = Label::new(RichText::new(title).heading().strong()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
        });
    });
}

fn form<'a>(ui: &mut Ui, cx: &mut Cx<'a>, section: &Section, field: &Field<'a>, keys: Keys, id: Id) {
    let mut form = Form::new(ui, cx, id, &field.address);
    if !section.actions.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for action in &section.actions {
                action(&mut form, ui, field);
            }
        });
    }
    ui.add_space(GAP);
    form.page(ui, field, keys);
    for extra in &section.extras {
        extra(&mut form, ui, field);
    }
}

fn thing(ui: &mut Ui, cx: &mut Cx<'_>, section: &Section, step: &crate::document::Step, id: Id) {
    let Some(field) = Field::at(cx, &section.address.child(step.clone())) else { return };
    let label = member_label(cx, field.node, step);
    heading(ui, &label, |ui| {
        Popup::menu(&icon_button(ui, Icon::Ellipsis, "More actions")).show(|ui| members::menu(ui, cx));
        for (symbol, command) in [(Icon::Trash2, Command::Delete), (Icon::CopyPlus, Command::Duplicate)] {
            if icon_button(ui, symbol, &format!("{} this {}", command.info().label, section.noun())).clicked() {
                cx.run(command);
            }
        }
    });
    form(ui, cx, section, &field.named(label), Keys::ALL, id);
}

fn list_itself(ui: &mut Ui, cx: &mut Cx<'_>, section: &Section, index: usize, id: Id) {
    let header = section.header_address().and_then(|header| Field::at(cx, header));
    let (noun, hidden) = section.header.as_ref().map_or(("", &[][..]), |header| (header.noun, header.hidden));
    let (is_empty, problems) = (cx.document.node(&section.address).is_empty(), cx.report.at(&section.address));
    let add = format!("New {}", section.noun());
    let has_problems =
        !problems.is_empty() || header.as_ref().is_some_and(|header| !cx.report.under(&header.address).is_empty());
    let is_asked_for = ui.data_mut(|data| {
        let is_asked_for = data.get_temp_mut_or(id.with("header"), false);
        *is_asked_for |= header
            .as_ref()
            .zip(cx.navigation.reveal.as_ref())
            .is_some_and(|(header, target)| header.address.contains(target));
        *is_asked_for
    });
    if is_empty && !has_problems && !is_asked_for {
        empty_state(ui, cx.navigation.tab().icon, &format!("No {} yet", plural(section.noun())), section.about, None);
        ui.vertical_centered(|ui| {
            members::add_from(&primary_button(ui, &add), cx, index);
            if let Some(header) = &header
                && quiet_button(ui, Icon::Settings2, &format!("{} settings", capitalised(noun))).clicked()
            {
                cx.reveal(header.address.child("label"));
            }
        });
        return;
    }
    heading(ui, &section.title, |ui| {
        if let Some(header) = &header
            && icon_button(ui, Icon::Trash2, &format!("Delete this {noun}")).clicked()
            && !cx.format_ui.delete(cx, &header.address)
        {
            cx.edit(format!("Delete {}", section.title), [Change::Remove(header.address.clone())]);
        }
    });
    hint(ui, section.about);
    ui.add_space(GAP);
    members::add_from(&icon_text_button(ui, Icon::Plus, &add), cx, index);
    ui.add_space(GAP);
    let mut form = Form::new(ui, cx, id, header.as_ref().map_or(&section.address, |header| &header.address));
    form.problems(ui, problems);
    if let Some(header) = &header {
        form.page(ui, header, Keys::Except(hidden));
        // The list's own problems are shown above.
        for address in hidden.iter().map(|key| header.address.child(*key)).filter(|key| *key != section.address) {
            form.problems(ui, form.cx.report.at(&address));
        }
    }
}

fn single(ui: &mut Ui, cx: &mut Cx<'_>, section: &Section, keys: Keys, id: Id) {
    let Some(field) = Field::at(cx, &section.address).map(|field| field.named(&section.title)) else { return };
    if !field.node.exists() && matches!(keys, Keys::Except(_)) {
        if empty_state(ui, cx.navigation.tab().icon, &section.title, section.about, Some("Set it up")) {
            Form::new(ui, cx, id, &field.address).add(&field);
        }
        return;
    }
    heading(ui, &section.title, |ui| {
        if let Some(removal) = field.removal.clone().filter(|_| keys == Keys::ALL)
            && icon_button(ui, Icon::Trash2, &format!("Remove {}", section.title.to_lowercase())).clicked()
        {
            cx.edit(format!("Remove {}", section.title.to_lowercase()), [removal]);
        }
    });
    if !section.about.is_empty() {
        hint(ui, section.about);
    }
    form(ui, cx, section, &field, keys, id);
}
