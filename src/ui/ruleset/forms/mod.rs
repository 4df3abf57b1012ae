//! The parts of a ruleset that are laid out by hand.

pub(super) mod amount;
mod checks;
mod companions;
mod cost;
mod derived;
mod difficulty;
mod entry;
mod fold;
mod formula;
mod gifts;
mod item;
mod kit;
mod layer;
mod loot;
pub(super) mod rarity_caps;
mod reference;
mod seller;
#[cfg(test)]
mod tests;

use egui::Ui;

pub(super) use self::{companions::add, layer::emptied_group};
use super::references::counts;
use crate::{
    document::Node,
    ruleset::{
        edit::resolution,
        preview::sheet,
        schema::{id_kinds::COIN, paths, roles},
    },
    shape::{Key, Shape, Type},
    text::words::in_sentence,
    ui::editor::{
        cx::Cx,
        form::{Field, Form, Table, is_flat, singular},
    },
};

/// Draws a whole page, if it is one of these.
pub(super) fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) -> bool {
    // In a dialog, such as that for a new seller, a thing has its plain form.
    let list = field.address.parent().filter(|_| field.node.is_object());
    let list = list.filter(|_| form.cx.selected().as_ref() == Some(&field.address));
    let is_page_in = |path| list == Some(form.cx.ruleset().address(path));
    match field.resolved() {
        shape if shape.is(roles::ENTRY) => match field.get("item").filter(|data| data.node.is_object()) {
            Some(data) => item::page(form, ui, field, &data),
            None => entry::page(form, ui, field),
        },
        _ if field.address == form.cx.ruleset().address(paths::RESOLUTION) => checks::page(form, ui, field),
        _ if field.address.parent() == Some(form.cx.ruleset().address(paths::DERIVED)) => {
            derived::page(form, ui, field)
        }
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
        _ if reference::takes_formula(field) => reference::field(form, ui, field),
        _ if let Some(whole) = amount::WholeAmount::of(field) => {
            form.row(ui, &Field { ways: &[], ..field.clone() }, |form, ui| whole.show(form, ui, field));
        }
        _ if let Some(among) = amount_led_by(form.cx, field) => among.row(form, ui),
        _ if shape.is(roles::THROW) && checks::is_plain_throw(field.node) => {
            checks::dice(form, ui, Some(field.clone()))
        }
        _ if shape.is(roles::COST) && (!field.node.exists() || is_one_row(field)) => cost::row(form, ui, field),
        _ if shape.is(roles::STAT_READ) && field.node.exists() && is_one_row(field) => {
            form.row(ui, field, |form, ui| {
                ui.weak("from the stat");
                form.inline_controls(ui, field);
            })
        }
        _ if field.node.exists() && is_one_row(field) => form.inline(ui, field),
        Type::List { item, .. } if item.is(roles::LOOT_LINE) && field.node.items().all(Node::is_object) => {
            loot::lines(form, ui, field, item)
        }
        Type::List { item, .. } if field.node.exists() && is_flat(item.resolve(field.node.nth(0))) => {
            table(form, ui, field, item);
        }
        _ => return false,
    }
    true
}

/// The amount whose box stands where this key would.
fn amount_led_by<'a>(cx: &Cx<'a>, field: &Field<'a>) -> Option<amount::AmountAmongKeys<'a>> {
    let object = Field::at(cx, &field.address.parent().filter(|_| amount::is_dice(field.shape))?)?;
    let leads = amount::keys_in_one_box(&object).first() == field.key.map(|key| &key.name);
    amount::AmountAmongKeys::of(&object).filter(|_| leads)
}

/// Draws the control of a single value, if it is one of these.
pub(super) fn control<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, width: f32) -> bool {
    let takes_number_too = matches!(&field.shape.ty, Type::Either(forms) if matches!(forms[0].1.ty, Type::Number(_)));
    match field.resolved() {
        shape if shape.is(roles::DIFFICULTY) => difficulty::control(form, ui, field),
        shape if amount::is_dice(shape) && !takes_number_too => amount::dice_box(form, ui, field, width),
        _ => return false,
    }
    true
}

/// A list of small named things inside a page, such as coins.
fn table<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, list: &Field<'a>, item: &Shape) {
    let noun = in_sentence(&singular(&list.label));
    if declares_coins(item) {
        form.table(ui, list, &Table { computed: &[counts::ITEMS], ..Table::default() }, &noun, None);
        return;
    }
    form.group_with(
        ui,
        list,
        true,
        |_, _| {},
        |form, ui| {
            form.table(ui, list, &Table::default(), &noun, None);
        },
    );
}

fn declares_coins(member: &Shape) -> bool {
    member.keys().any(|key| matches!(&key.shape.ty, Type::Text(rule) if rule.declares == Some(&COIN)))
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

/// A new coin is worth ten of the largest so far, since no two may be worth the same. A ladder goes on rising.
pub(super) fn fit_to_list(cx: &Cx<'_>, list: &Field<'_>, new: &mut serde_json::Value) {
    let largest = list.node.items().filter_map(|coin| coin.get("value").int()).max();
    match (list.key.map(|key| key.name), largest) {
        (Some("units"), Some(largest)) => new["value"] = largest.saturating_mul(10).into(),
        (Some(paths::LAYER_LADDER), _) => resolution::continue_ladder(cx.ruleset(), list.node, new),
        _ => {}
    }
}

/// What is written before a key's control when it shares a row: `2 d 6`.
pub(super) fn joint(key: &Key) -> Option<&'static str> {
    (key.name == "sides").then_some("d")
}

/// How a value reads in a summary, if not as its parts.
pub(super) fn words(cx: &Cx<'_>, shape: &Shape, node: Node<'_>) -> Option<String> {
    let shape = shape.resolve(node);
    if shape.is(roles::COST) {
        return Some(format!("{} {}", node.get("amount").raw(), node.get("unit").str()?));
    }
    is_reference(shape).then(|| sheet::words(cx.ruleset(), node))
}
