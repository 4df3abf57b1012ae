//! Adding, duplicating, deleting and moving the things of a list.

use egui::{Button, Response, Ui};

use super::tab::{Section, member_id, member_label, member_steps};
use crate::{
    document::{Address, Change, Step},
    shape::Type,
    ui::editor::{
        command::Command,
        cx::{Action, Cx},
        form::{self, Field},
    },
};

pub fn add_label(cx: &Cx<'_>, section: &Section) -> String {
    let is_alike = |other: &&Section| other.content == section.content;
    let has_siblings = cx.navigation.tab().sections.iter().filter(is_alike).count() > 1;
    match has_siblings {
        true => format!("Add {} to {}", section.noun(), section.title),
        false => format!("Add {}", section.noun()),
    }
}

/// Adds to a section when its button is clicked.
pub fn add_from(button: &Response, cx: &mut Cx<'_>, section: usize) {
    if !button.clicked() {
        return;
    }
    let tabs = cx.navigation.tabs.clone();
    let Some(list) = tabs[cx.navigation.current].sections.get(section) else { return };
    match list.add_dialog {
        Some(open) => open(cx, &list.address),
        None => cx.format_ui.add(cx, section),
    }
}

/// Adds a blank thing with a free name to the end of a section's list, and selects it.
pub fn append_new(cx: &mut Cx<'_>, section: usize) {
    let tabs = cx.navigation.tabs.clone();
    let Some(section) = tabs[cx.navigation.current].sections.get(section) else { return };
    let list = cx.document.node(&section.address);
    let label = cx.draft().free_label(&section.address, &format!("New {}", section.noun()));
    let Some(member) = Field::at(cx, &section.address.child(list.len())).map(|member| member.named(&label)) else {
        return;
    };
    if let Err(full) = cx.draft().require_room(&section.address, 1) {
        return cx.refuse(&full);
    }
    let changes = declaration(cx, &member, section).unwrap_or_else(|| {
        let mut value = form::fresh(cx, &member);
        if let Some(header) = &section.header
            && let Some(inner) = member.get(header.member_key)
        {
            value[header.member_key] = form::fresh(cx, &inner);
        }
        if let Some(list) = Field::at(cx, &section.address) {
            cx.format_ui.fit_to_list(cx, &list, &mut value);
        }
        form::with_parents(cx, Change::Append(section.address.clone(), value))
    });
    cx.edit(format!("Add {}", section.noun()), changes);
    show_last(cx, section.address.clone());
}

/// The format's own way to declare such a thing, which also makes whatever it needs.
fn declaration(cx: &Cx<'_>, member: &Field<'_>, section: &Section) -> Option<Vec<Change>> {
    let object = match &member.shape.ty {
        Type::Tagged { variants, .. } => &variants.first()?.object,
        _ => member.shape.object(member.node)?,
    };
    let shape = &object.key("id").filter(|_| section.header.is_none())?.shape;
    let Type::Text(rule) = &shape.ty else { return None };
    let id = cx.draft().free_id(&section.address, &member.name, None);
    cx.format.declare(cx.document, rule.declares?, &id, &member.name)
}

/// Once the queued edits are made, selects the last thing of a list for naming.
pub fn show_last(cx: &mut Cx<'_>, list: Address) {
    cx.then(move |cx| {
        if let Some(step) = member_steps(cx.document.node(&list)).pop() {
            show_new(cx, list.child(step));
        }
    });
}

/// Selects a new thing with its name ready to be typed over, and lets its id and those inside it follow their names.
pub fn show_new(cx: &mut Cx<'_>, thing: Address) {
    show_copy(cx, thing.clone());
    form::mark_fresh_within(cx, &thing);
}

/// The parts of a copy may name each other already, so only its own id follows its name.
fn show_copy(cx: &mut Cx<'_>, thing: Address) {
    let name = ["label", "name"].into_iter().find(|key| cx.document.node(&thing).has(key));
    cx.navigation.go(&name.map_or_else(|| thing.clone(), |key| thing.child(key)), cx.document);
    form::mark_fresh(cx, thing);
}

/// The list of the selected thing, and its place there.
fn selected(cx: &Cx<'_>) -> Option<(Address, Step)> {
    Some((cx.navigation.section()?.address.clone(), cx.navigation.selection().member.clone()?))
}

fn selected_label(cx: &Cx<'_>, list: &Address, step: &Step) -> String {
    member_label(cx, cx.document.node(list).step(step), step)
}

pub fn duplicate(cx: &mut Cx<'_>) {
    let Some((list, step)) = selected(cx) else { return };
    let label = format!("Duplicate {}", selected_label(cx, &list, &step));
    if let Some(copy) = cx.edit_drafted(label, |draft| draft.duplicate(&list.child(step))) {
        cx.then(move |cx| show_copy(cx, copy));
    }
}

pub fn delete(cx: &mut Cx<'_>) {
    let Some((list, step)) = selected(cx) else { return };
    if cx.format_ui.delete(cx, &list.child(step.clone())) {
        return;
    }
    let must_not_be_empty = Field::at(cx, &list)
        .filter(|field| matches!(field.shape.ty, Type::List { min: 1.., .. }) && field.node.len() == 1);
    let removal = must_not_be_empty.and_then(|field| field.removal).unwrap_or(Change::Remove(list.child(step.clone())));
    cx.edit(format!("Delete {}", selected_label(cx, &list, &step)), [removal]);
}

pub fn shift(cx: &mut Cx<'_>, by: isize) {
    let Some((list, Step::Index(from))) = selected(cx) else { return };
    let node = cx.document.node(&list);
    let Some(to) = from.checked_add_signed(by).filter(|to| *to < node.len()) else { return };
    // A thing with an id is followed by the selection anyway, but in a table the focus must move too.
    let is_row = cx.navigation.section().is_some_and(|section| section.table.is_some());
    let follow = (is_row || member_id(node.nth(from), &from.into()).is_none()).then(|| list.child(to));
    cx.edit("Reorder", [Change::Move { list, from, to }]);
    cx.queue.extend(follow.map(Action::Go));
    cx.navigation.show_row = true;
}

/// What can be done with the selected thing.
pub fn menu(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.set_min_width(200.0);
    let to_catalog = cx.selected().filter(|thing| cx.format_ui.can_move(cx, thing)).map(|_| Command::MoveToCatalog);
    let of_tab = cx.navigation.tab().commands.iter().copied();
    let own = [Command::Duplicate, Command::MoveUp, Command::MoveDown].into_iter();
    commands(ui, cx, own.chain(of_tab).chain(to_catalog).chain([Command::Delete]));
}

/// A menu's line for each command.
pub fn commands(ui: &mut Ui, cx: &mut Cx<'_>, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        let label = command.info().label;
        if ui.add(Button::new(label).shortcut_text(command.shortcut_text(ui.ctx()))).accessible_name(label).clicked() {
            cx.run(command);
        }
    }
}
