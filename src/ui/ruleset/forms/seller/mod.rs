//! A seller's page: who they are, the rules of what they sell, and the shelf that those rules fill.

mod rules;
mod shelf;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::fold::fold;
use crate::{
    document::Node,
    ruleset::model::Seller,
    text::words::{capitalised, joined},
    ui::editor::form::{Field, Form, Keys},
};

const UNFOLDED: &[&str] = &["label", "id", "place", "sells"];

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, seller: &Field<'a>) {
    form.keys(ui, seller, Keys::Only(&["label", "id"]));
    if let Some(place) = seller.get("place") {
        form.field(ui, &Field { hint: Some("Every place"), ..place });
    }
    let heading = ("Stock and buyers", &*summary(seller.node));
    fold(
        form,
        ui,
        seller,
        heading,
        |key| !UNFOLDED.contains(&key),
        |form, ui| {
            form.keys_and_offers(ui, seller, Keys::Except(UNFOLDED), |_| true);
        },
    );
    if let Some(sells) = seller.get("sells") {
        rules::show(form, ui, &sells);
    }
    shelf::show(ui, form.cx, &seller.address);
}

fn summary(seller: Node<'_>) -> String {
    let parts = [
        seller.has("stock").then(|| "daily stock".to_owned()),
        (!Seller(seller).is_honest()).then(|| "dishonest".to_owned()),
        seller.at("only/label").str().map(|buyers| format!("only to {buyers}")),
    ];
    capitalised(&joined(parts.into_iter().flatten(), ", "))
}
