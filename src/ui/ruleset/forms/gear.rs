//! A line of starting gear in one row: what, how many, and whether it is equipped.

use egui::Ui;

use crate::{
    document::Change,
    ruleset::schema::roles,
    ui::editor::form::{Field, Form, fresh},
};

const GIVES: [&str; 3] = ["item", "coins", "name"];

/// Whether a line has only what the row can show. Any other is drawn as a group.
pub fn is_short_line(line: &Field<'_>) -> bool {
    let keys = || line.node.members().map(|(name, _)| name);
    let fits = |name| GIVES.contains(&name) || name == "count" || (name == "equip" && line.node.has("item"));
    line.resolved().is(roles::GEAR_LINE) && keys().filter(|name| GIVES.contains(name)).count() == 1 && keys().all(fits)
}

pub fn line<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, line: &Field<'a>) {
    let Some(gives) = GIVES.into_iter().filter_map(|key| line.get(key)).find(|part| part.node.exists()) else { return };
    let mut gives = form.with_rivals(line, gives);
    for amount in ["roll", "countFrom"].into_iter().filter_map(|key| line.get(key)).filter(|_| line.node.has("coins")) {
        let changes = vec![
            Change::Set(amount.address.clone(), fresh(form.cx, &amount)),
            Change::Remove(line.address.child("count")),
        ];
        gives.swaps.insert(0, (amount.name, changes));
    }
    let row = Field { label: gives.label.clone(), swaps: gives.swaps.clone(), ..line.clone() };
    form.row(ui, &row, |form, ui| {
        form.control(ui, &line.part(Field { key: None, ..gives }), 150.0);
        line.get("count").inspect(|count| form.control(ui, &line.part(count.clone()), 48.0));
        if let Some(equip) = line.get("equip").filter(|_| line.node.has("item")) {
            form.control(ui, &line.part(equip), 0.0);
        }
    });
}
