//! The dialogs that ask for one value, or one factor, for many items.

use egui::{DragValue, RichText, Ui};

use super::{Place, Shelf, paste::Block};
use crate::{
    document::Document,
    ruleset::{
        model::{Item, ItemData, Ruleset},
        preview::economy::World,
    },
    spreadsheet::{
        Cell, Columns,
        bulk::{self, Rounding},
    },
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, buttons},
            theme::{GAP, tokens},
            widgets::{Choice, Icon, hint, icon_button, left_by_enter, pick_one, pick_value, segmented, text_box},
        },
    },
};

pub struct SetValue {
    /// Each row has one cell, which the value replaces.
    pub block: Block,
    pub text: String,
    /// The revision that the rows were found in.
    pub revision: u64,
    pub is_new: bool,
}

impl Dialog for SetValue {
    fn title(&self) -> String {
        format!("Set a value for {}", counted(self.block.rows.len(), "item"))
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let (columns, target) = (self.block.columns.clone(), &mut self.block.targets[0].1);
        let choices = || {
            let settable = columns.iter().enumerate().skip(Columns::CATALOG + 1);
            settable.map(|(index, column)| Choice::new(index, &column.title, "").help(column.help)).collect()
        };
        let entered = egui::Grid::new("value").num_columns(2).spacing([2.0 * GAP, GAP]).show(ui, |ui| {
            ui.label("Column");
            if let Some(picked) = pick_one(ui, "Column", &columns[*target].title, choices) {
                (*target, self.text, self.is_new) = (picked, String::new(), true);
            }
            ui.end_row();
            ui.label("Value");
            let words = columns[*target].suggestions();
            let value = ui.horizontal(|ui| {
                let value = ui.add(text_box(&mut self.text).desired_width(300.0)).accessible_name("Value");
                if !words.is_empty() {
                    let choices = || words.iter().map(|word| Choice::new((*word).to_owned(), *word, "")).collect();
                    if let Some(word) = pick_value(&icon_button(ui, Icon::ChevronDown, "Pick a value"), choices) {
                        self.text = word;
                    }
                }
                value
            });
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                value.inner.request_focus();
            }
            left_by_enter(&value.inner)
        });
        hint(ui, "An empty value removes it from these items.");
        let mut accepted = entered.inner;
        let flow = buttons(ui, "Set", true, || accepted = true);
        if accepted && cx.revision == self.revision {
            let (cell, label) = (Cell::typed(&self.text), format!("Set {}", columns[*target].title));
            let rows = self.block.rows.iter().map(|(row, place, _)| (*row, *place, vec![cell.clone()])).collect();
            Block { columns, targets: self.block.targets.clone(), rows, ..self.block }.apply(cx, label);
        }
        if accepted || cx.revision != self.revision { Flow::Close } else { flow }
    }
}

pub struct ScalePrices {
    /// The selected items that have a cost.
    pub places: Vec<Place>,
    pub revision: u64,
    pub percent: f64,
    pub rounding: Rounding,
}

const SAMPLES: usize = 6;

impl Dialog for ScalePrices {
    fn title(&self) -> String {
        format!("Scale the prices of {}", counted(self.places.len(), "item"))
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if cx.revision != self.revision {
            return Flow::Close;
        }
        let (shelf, money) = (Shelf::of(cx.ruleset()), World::plain(cx.ruleset()).money);
        egui::Grid::new("scale").num_columns(2).spacing([2.0 * GAP, GAP]).show(ui, |ui| {
            ui.label("New price");
            ui.horizontal(|ui| {
                let percent = DragValue::new(&mut self.percent)
                    .range(0.1..=100_000.0)
                    .suffix("%")
                    .max_decimals(1)
                    .custom_parser(percent_of_old);
                ui.add(percent).accessible_name("Percent of the old price").on_hover_text("Type 120%, or +20%");
                segmented(ui, &mut self.percent, &[(50.0, "Half"), (90.0, "−10%"), (110.0, "+10%"), (200.0, "Double")]);
            });
            ui.end_row();
            ui.label("Round to");
            let roundings =
                [(Rounding::SmallestCoin, "The smallest coin"), (Rounding::OwnCoin, "Each item's own coin")];
            ui.horizontal(|ui| segmented(ui, &mut self.rounding, &roundings));
        });
        ui.separator();
        let (times, items) = (self.percent / 100.0, self.places.iter().filter_map(|place| shelf.item(*place)));
        egui::Grid::new("samples").num_columns(3).spacing([2.0 * GAP, 2.0]).max_col_width(180.0).show(ui, |ui| {
            for item in items.clone().take(SAMPLES) {
                let Some(cost) = money.amount(item.cost()) else { continue };
                ui.add(egui::Label::new(item.label()).truncate());
                ui.weak(cost.to_string());
                ui.label(
                    RichText::new(bulk::scaled(&money, cost, times, self.rounding).to_string()).color(tokens(ui).good),
                );
                ui.end_row();
            }
        });
        if self.places.len() > SAMPLES {
            hint(ui, format!("and {} more", self.places.len() - SAMPLES));
        }
        buttons(ui, "Scale", true, || {
            let (places, rounding) = (self.places.clone(), self.rounding);
            let scale = move |document: &Document| {
                let ruleset = Ruleset::new(document);
                let shelf = Shelf::of(ruleset);
                let items: Vec<Item<'_>> = places.into_iter().filter_map(|place| shelf.item(place)).collect();
                bulk::scale_prices(&World::plain(ruleset).money, &items, times, rounding)
            };
            cx.compute(scale, |cx, changes| cx.edit("Scale prices", changes));
        })
    }
}

/// `120%` is itself; with a sign it is a change, so `+20%` is 120.
fn percent_of_old(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('%').trim().replace('−', "-");
    Some(text.parse::<f64>().ok()? + if text.starts_with(['+', '-']) { 100.0 } else { 0.0 })
}

#[test]
fn a_signed_percentage_is_a_change() {
    assert_eq!(["+20%", "−15 %", "120", "x"].map(percent_of_old), [Some(120.0), Some(85.0), Some(120.0), None]);
}
