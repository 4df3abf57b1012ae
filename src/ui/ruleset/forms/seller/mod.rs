//! A seller's page: who they are, the rules of what they sell, and the shelf that those rules fill.

mod rules;
mod shelf;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::fold::fold;
use crate::{
    document::Node,
    ruleset::{
        model::{Ruleset, Seller},
        schema::id_kinds,
    },
    text::words::{capitalised, joined},
    ui::editor::form::{Field, Form, Keys},
};

const UNFOLDED: &[&str] = &["label", "id", "sells"];

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, seller: &Field<'a>) {
    form.keys(ui, seller, Keys::Only(&["label", "id"]));
    let heading = ("Place, stock and buyers", &*summary(form.cx.ruleset(), seller.node));
    fold(
        form,
        ui,
        seller,
        heading,
        |key| !UNFOLDED.contains(&key),
        |form, ui| {
            form.keys(ui, seller, Keys::Except(UNFOLDED));
            form.add_buttons(ui, std::slice::from_ref(seller), Keys::Except(UNFOLDED), |_| true);
        },
    );
    if let Some(sells) = seller.get("sells") {
        rules::show(form, ui, &sells);
    }
    shelf::show(ui, form.cx, &seller.address);
}

fn summary<'a>(ruleset: Ruleset<'a>, seller: Node<'a>) -> String {
    let place = seller.get("place").str().map(|id| format!("from {} up", ruleset.label(&id_kinds::PLACE, id)));
    let parts = [
        Some(place.unwrap_or_else(|| "in every place".to_owned())),
        seller.has("stock").then(|| "daily stock".to_owned()),
        (!Seller(seller).is_honest()).then(|| "dishonest".to_owned()),
        seller.at("only/label").str().map(|buyers| format!("only to {buyers}")),
    ];
    capitalised(&joined(parts.into_iter().flatten(), ", "))
}
