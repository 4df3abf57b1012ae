//! The box for a cost, which takes `25`, `25 sh` or `1 gp 5 sp`.

use egui::Ui;

use crate::{
    document::Change,
    ruleset::model::{Layers, Money, PriceReader},
    ui::editor::{
        cx::Cx,
        form::{Field, Form, Reading, with_parents},
    },
};

pub const WIDTH: f32 = 84.0;

/// It shows the amount alone, and goes before the coin's dropdown. A first cost that names no coin is in the `usual` one.
pub fn amount_box<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, cost: &Field<'a>, usual: Option<&str>) {
    let read = |cx: &Cx<'_>, text: &str| {
        let money = Money::read(cx.ruleset(), &Layers::default());
        let known = [cost.node.get("unit").str(), usual].into_iter().flatten().find_map(|id| money.coin(id));
        let implied = known.or(money.coins.first().copied()).map(|coin| coin.id);
        let value = PriceReader::new(&money).read(text, implied, None)?;
        Ok(with_parents(cx, Change::Set(cost.address.clone(), value)))
    };
    let (shown, hint) = (cost.node.get("amount").raw().into_owned(), "none".to_owned());
    let field = Field { name: format!("{} amount", cost.name), label: HELP.to_owned(), ..cost.clone() };
    form.typed_box(ui, &field, WIDTH, Reading { shown, hint, wanted: "a price", read: &read }, None);
}

const HELP: &str = "An amount, with its coin if you like: 25, 25 sh, 1 gp 5 sp";

pub fn row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, cost: &Field<'a>) {
    form.row(ui, cost, |form, ui| {
        amount_box(form, ui, cost, None);
        if let Some(coin) = cost.get("unit").filter(|_| cost.node.exists()) {
            form.control(ui, &cost.part(coin), WIDTH);
        }
    });
}
