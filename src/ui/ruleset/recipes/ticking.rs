//! Ticking an item onto a seller's shelf or off it. Whatever touches more than that item is shown first.

use egui::Ui;

use super::dialog::show_plan;
use crate::{
    document::{Address, Document},
    ruleset::{
        edit::recipes::{Fallback, Planned, add_ware, remove_ware},
        model::{Ruleset, label_of},
    },
    shape::refuse,
    text::words::quoted,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, buttons},
            toast::Toast,
            widgets::{caption, card, hint},
        },
    },
};

struct TickWare {
    title: String,
    deed: &'static str,
    exact: Planned,
    /// Offered when the exact plan takes a tag.
    tagless: Option<Planned>,
    fallback: Fallback,
}

pub fn tick_ware(cx: &mut Cx<'_>, seller: &Address, reference: &str, is_sold: bool) {
    let (seller, reference) = (seller.clone(), reference.to_owned());
    cx.compute(
        move |document| TickWare::new(document, &seller, &reference, is_sold),
        |cx, tick| match &tick.exact {
            Err(refusal) if tick.tagless.is_none() => cx.refuse(refusal),
            Ok(plan) if plan.cautions.is_empty() && plan.steps.len() == 1 => {
                cx.edit(tick.deed, plan.changes.clone());
                cx.toast(Toast::done(plan.steps.concat()));
            }
            _ => cx.open(tick),
        },
    );
}

impl TickWare {
    fn new(document: &Document, seller: &Address, reference: &str, is_sold: bool) -> Self {
        let ruleset = Ruleset::new(document);
        let item = ruleset.item(reference);
        let plan = |fallback| match item {
            Some(item) if is_sold => add_ware(ruleset, seller, item, fallback),
            Some(item) => remove_ware(ruleset, seller, item, fallback),
            None => refuse("This is no longer an item"),
        };
        let exact = plan(Fallback::Tag);
        let tagless = (!exact.as_ref().is_ok_and(|plan| !plan.tags_items))
            .then(|| plan(Fallback::OtherItems))
            .filter(|plan| plan.as_ref().is_ok_and(|plan| !plan.tags_items));
        let [what, who] = [item.map_or(reference, |item| item.label()), label_of(document.node(seller))].map(quoted);
        let (title, deed) = match is_sold {
            true => (format!("Sell {what} at {who}"), "Put it on the shelf"),
            false => (format!("Stop selling {what} at {who}"), "Take it off the shelf"),
        };
        Self { title, deed, exact, tagless, fallback: Fallback::Tag }
    }
}

impl Dialog for TickWare {
    fn survives_outside_change(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        hint(ui, "A seller goes by categories, rarities and tags, and cannot name a single item.");
        if self.tagless.is_some() {
            ui.radio_value(&mut self.fallback, Fallback::Tag, "Only this item, with a tag");
            ui.radio_value(&mut self.fallback, Fallback::OtherItems, "Also the items like it, with no tag");
        }
        let plan = self.tagless.as_ref().filter(|_| self.fallback == Fallback::OtherItems).unwrap_or(&self.exact);
        caption(ui, "What will be done", |_| {});
        card(ui, |ui| show_plan(ui, plan));
        buttons(ui, self.deed, plan.is_ok(), || {
            if let Ok(plan) = plan {
                cx.edit(self.deed, plan.changes.clone());
            }
        })
    }
}
