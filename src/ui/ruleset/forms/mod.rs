//! The parts of a ruleset that are laid out by hand.

mod companions;
mod entry;
mod fold;
mod kit;
mod layer;
mod loot;
mod reference;
mod seller;

use egui::Ui;

pub(super) use self::companions::add;
use crate::{
    document::Node,
    ruleset::{
        preview::sheet,
        schema::{paths, roles},
    },
    shape::{Key, Shape, Type},
    ui::editor::{
        cx::Cx,
        form::{Field, Form},
    },
};

/// Draws a whole page, if it is one of these.
pub(super) fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) -> bool {
    // In a dialog, such as that for a new seller, a thing has its plain form.
    let list = field.address.parent().filter(|_| field.node.is_object());
    let list = list.filter(|_| form.cx.selected().as_ref() == Some(&field.address));
    let is_page_in = |path| list == Some(form.cx.ruleset().address(path));
    match field.resolved() {
        shape if shape.is(roles::ENTRY) => entry::page(form, ui, field),
        _ if is_page_in(paths::SELLERS) => seller::page(form, ui, field),
        _ if is_page_in(paths::STARTING_GEAR) => kit::page(form, ui, field),
        _ if is_page_in(paths::LAYERS) => layer::page(form, ui, field),
        _ => return false,
    }
    true
}

/// Draws one field, if it is one of these.
pub(super) fn field<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) -> bool {
    let shape = field.resolved();
    match &shape.ty {
        _ if is_reference(shape) => reference::field(form, ui, field),
        _ if shape.is(roles::STAT_READ) && field.node.exists() && is_one_row(field) => {
            form.row(ui, field, |form, ui| {
                ui.weak("from the stat");
                form.inline_controls(ui, field);
            })
        }
        _ if field.node.exists() && is_one_row(field) => form.inline(ui, field),
        Type::Map { key, value, .. } if shape.is(roles::ITEM_STATS) && field.node.exists() => {
            entry::stats(form, ui, field, key, value)
        }
        Type::List { item, .. } if item.is(roles::LOOT_LINE) && field.node.items().all(Node::is_object) => {
            loot::lines(form, ui, field, item)
        }
        _ => return false,
    }
    true
}

pub(super) fn is_reference(shape: &Shape) -> bool {
    shape.is(roles::REF)
}

/// Whether an object is drawn as a row rather than as a group.
pub(super) fn is_one_row(field: &Field<'_>) -> bool {
    let shape = field.resolved();
    let is_clean = || {
        shape.object(field.node).is_some_and(|object| field.node.members().all(|(name, _)| object.key(name).is_some()))
    };
    is_reference(shape)
        || [roles::FILTER, roles::AMOUNT, roles::COST, roles::STAT_READ].into_iter().any(|role| shape.is(role))
            && is_clean()
}

/// A new coin is worth ten of the largest so far, since no two may be worth the same.
pub(super) fn fit_to_list(list: &Field<'_>, new: &mut serde_json::Value) {
    let largest = list.node.items().filter_map(|coin| coin.get("value").int()).max();
    if let Some(largest) = largest.filter(|_| list.key.is_some_and(|key| key.name == "units")) {
        new["value"] = (largest * 10).into();
    }
}

/// What is written before a key's control when it shares a row: `2 d 6`, `1d6 + 2`.
pub(super) fn joint(key: &Key) -> Option<&'static str> {
    match key.name {
        "sides" => Some("d"),
        "flat" => Some("+"),
        _ => None,
    }
}

/// How a value reads in a summary, if not as its parts.
pub(super) fn words(cx: &Cx<'_>, shape: &Shape, node: Node<'_>) -> Option<String> {
    let shape = shape.resolve(node);
    if shape.is(roles::COST) {
        return Some(format!("{} {}", node.get("amount").raw(), node.get("unit").str()?));
    }
    is_reference(shape).then(|| sheet::words(cx.ruleset(), node))
}
