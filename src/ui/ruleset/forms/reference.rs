//! A value reference: typed as a number or a formula, or picked from what is legal in its place.

use std::rc::Rc;

use egui::Ui;
use serde_json::json;

use super::formula;
use crate::{
    document::{Change, Node},
    ruleset::{
        edit::formula::{Formula, Home, is_helper},
        model::{id_of, label_of},
        schema::{id_kinds, paths, roles},
    },
    shape::{Key, Shape, Type},
    text::words::in_sentence,
    ui::{
        editor::form::{Field, Form, Keys, NewThing, PART},
        kit::{
            toast::Toast,
            widgets::{Icon, Picked, dropdown, icon_button, pick_from, text_box, wrapping_box},
        },
    },
};

/// The keys whose value is more than a name.
const NESTED: [&str; 2] = ["itemStat", "listSum"];
/// What a row keeps after the box, for the list, the value and one button.
const AFTER_BOX: f32 = 118.0;

/// Whether a value is a reference, or a bare number where it could be one.
pub fn takes_formula(field: &Field<'_>) -> bool {
    field.resolved().is(roles::REF) || is_number_or_reference(field.shape)
}

fn is_number_or_reference(shape: &Shape) -> bool {
    let Type::Either(forms) = &shape.ty else { return false };
    matches!(&forms[..], [(_, Shape { ty: Type::Number(_), .. }), (_, other)] if other.is(roles::REF))
}

pub fn field<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let ways = if is_number_or_reference(field.shape) { &[] } else { field.ways };
    let field = &Field { ways, ..field.clone() };
    let nested = NESTED.into_iter().filter_map(|key| field.get(key)).find(|nested| nested.node.is_object());
    let (report, ruleset) = (form.cx.report, form.cx.ruleset());
    let problems = if nested.is_some() { report.at(&field.address) } else { report.under(&field.address) };
    let details_id = form.id_of(field).with("details");
    let must_show = nested.as_ref().is_some_and(|nested| !report.under(&nested.address).is_empty());
    let mut shows_details = must_show || ui.data(|data| data.get_temp(details_id)).unwrap_or(false);
    let derived = field.node.get("derived").str().and_then(|id| ruleset.derived().by_id(id).present());
    let own = derived.filter(|derived| is_named_after(*derived, field)).map(|own| Home::Derived(own.address()));
    let own = own.filter(|own| formula::current(form.cx, own).0.is_some());
    let home = own.unwrap_or_else(|| Home::Reference(field.address.clone()));
    form.row_with(ui, field, problems, |form, ui| {
        let reading = field.get("read").filter(|_| field.node.has("liveTrack"));
        let width = (ui.available_size_before_wrap().x - AFTER_BOX).max(PART);
        formula::text_box(form, ui, field, &home, (wrapping_box, width));
        picker(form, ui, field);
        if let Some(reading) = reading {
            form.control(ui, &field.part(reading), PART);
        }
        formula::show_value(form.cx, ui, &home);
        if nested.is_some() {
            shows_details ^= icon_button(ui, Icon::SlidersHorizontal, &format!("Details of {}", field.name)).clicked();
        }
        if let Some(derived) = derived
            && icon_button(ui, Icon::ArrowUpRight, &format!("Go to {}", label_of(derived))).clicked()
        {
            form.cx.go(derived.address());
        }
    });
    ui.data_mut(|data| data.insert_temp(details_id, shows_details));
    if let Some(nested) = nested.filter(|_| shows_details) {
        ui.indent(details_id, |ui| form.page(ui, &nested, Keys::ALL));
    }
}

/// A derived value that bears the name of the place that reads it, as Defense does, is that place's own formula.
fn is_named_after(derived: Node<'_>, field: &Field<'_>) -> bool {
    let is_alike = |key: &Key| key.name == id_of(derived) || key.label.eq_ignore_ascii_case(label_of(derived));
    field.key.is_some_and(is_alike) && !is_helper(derived)
}

/// The box and its list alone, for a line that has other controls too.
pub fn control<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, width: f32) {
    formula::text_box(form, ui, field, &Home::Reference(field.address.clone()), (text_box, width));
    picker(form, ui, field);
}

fn picker<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let button = dropdown(ui, &field.name, "", "", 0.0).on_hover_text("The values of the sheet");
    let home = Home::Reference(field.address.clone());
    // A new value goes last, where no other derived value may read it.
    let is_in_derived = form.cx.ruleset().address(paths::DERIVED).contains(&field.address);
    match pick_from(&button, (!is_in_derived).then_some("New derived value…"), || formula::choices(form.cx, &home)) {
        Some(Picked::Value(term)) => match formula::changes(form.cx, field, &home, &Formula::Term(term)) {
            Ok(changes) => form.cx.edit(format!("Change {}", in_sentence(&field.name)), changes),
            Err(why) => form.cx.toast(Toast::failed(why)),
        },
        Some(Picked::New(name)) => {
            let place = form.place(field, |address, id| Change::Set(address, json!({ "derived": id })));
            let leftovers = form.cx.format_ui.leftovers(form.cx, &field.address);
            let place = Rc::new(move |id: &str| [place(id), leftovers.clone()].concat());
            form.cx.open(NewThing::new(&id_kinds::DERIVED, name, place));
        }
        None => {}
    }
}
