//! The dialog in which the items that a layer hides are ticked.

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui};
use rustc_hash::FxHashSet;

use super::dialog::show_plan;
use crate::{
    document::Address,
    ruleset::{
        edit::recipes::{Planned, hide_items},
        model::{Item, ItemData, ItemRef, Ruleset, label_of, layer_hides},
        schema::id_kinds,
    },
    text::words::{counted, joined, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            cached::Cached,
            modal::{Flow, buttons},
            theme::ROW,
            widgets::{caption, card, failure, hint, scroll_to_focus},
        },
        ruleset::item_ticks::{self, Clicked, Narrowing, TickRow},
    },
};

const PLAN_HEIGHT: f32 = 104.0;

pub struct HideItems {
    layer: Address,
    title: String,
    narrowing: Narrowing,
    rows: Cached<Narrowing, Vec<TickRow>>,
    hidden: Arc<FxHashSet<Arc<str>>>,
    /// Counts the changes to `hidden`.
    edits: u64,
    /// With the revision and the count of edits that it is for.
    plan: Background<(u64, u64), ((u64, u64), Planned)>,
}

impl HideItems {
    pub fn new(ruleset: Ruleset<'_>, layer: Address) -> Self {
        let node = ruleset.document.node(&layer);
        let hidden = ruleset.items().filter(|item| layer_hides(node, *item));
        Self {
            title: format!("Items that {} hides", quoted(label_of(node))),
            hidden: Arc::new(hidden.map(|item| item.reference().to_string().into()).collect()),
            layer,
            narrowing: Narrowing::default(),
            rows: Cached::default(),
            edits: 0,
            plan: Background::default(),
        }
    }

    fn items(&mut self, ui: &mut Ui, ruleset: Ruleset<'_>) {
        ui.horizontal(|ui| {
            self.narrowing.pickers(ui, ruleset);
            self.narrowing.search_box(ui);
        });
        let rows = self.rows.get(self.narrowing.clone(), || {
            let is_shown = self.narrowing.test();
            ruleset.items().filter(|item| is_shown(*item)).map(|item| row(ruleset, item)).collect()
        });
        let mut turned: Option<(&[TickRow], bool)> = None;
        ui.horizontal(|ui| {
            for (label, hides) in [("Tick all of these", true), ("Untick them", false)] {
                if ui.add_enabled(!rows.is_empty(), egui::Button::new(label)).clicked() {
                    turned = Some((rows, hides));
                }
            }
            let counts = format!("{} listed, {} ticked in all", counted(rows.len(), "item"), self.hidden.len());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(counts));
        });
        // Steady heights keep the rows still under the pointer as the plan grows.
        let height = (ui.content_rect().height() - PLAN_HEIGHT - 340.0).clamp(3.0 * ROW, 16.0 * ROW);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            let is_ticked = |index: usize| self.hidden.contains(&rows[index].reference);
            if let Some(Clicked::Tick(index)) = item_ticks::show(ui, rows, false, is_ticked) {
                turned = Some((&rows[index..=index], !is_ticked(index)));
            }
            scroll_to_focus(ui);
        });
        let Some((rows, hides)) = turned else { return };
        let hidden = Arc::make_mut(&mut self.hidden);
        for row in rows {
            if hides {
                hidden.insert(row.reference.clone());
            } else {
                hidden.remove(&row.reference);
            }
        }
        self.edits += 1;
        ui.request_repaint();
    }
}

fn row<'a>(ruleset: Ruleset<'a>, item: Item<'a>) -> TickRow {
    let kinds = [(&id_kinds::CATEGORY, item.category()), (&id_kinds::RARITY, item.rarity())];
    let value = joined(kinds.into_iter().filter_map(|(kind, id)| Some(ruleset.label(kind, id?))), " · ");
    TickRow { value, ..TickRow::new(item) }
}

impl Dialog for HideItems {
    fn survives_outside_change(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        hint(
            ui,
            "While this layer is on, a ticked item is not sold, dropped or given. Items added later are not hidden.",
        );
        self.items(ui, cx.ruleset());
        let key = (cx.revision, self.edits);
        let plan = self.plan.get(ui.ctx(), key, || {
            let (document, layer, hidden) = (cx.document.clone(), self.layer.clone(), self.hidden.clone());
            move || {
                let hidden = hidden.iter().filter_map(|reference| ItemRef::parse(reference)).collect();
                (key, hide_items(Ruleset::new(&document), &layer, &hidden))
            }
        });
        caption(ui, "What will be done", |_| {});
        card(ui, |ui| {
            let area = ScrollArea::vertical().id_salt("plan").max_height(PLAN_HEIGHT).min_scrolled_height(PLAN_HEIGHT);
            area.auto_shrink(false).show(ui, |ui| match plan {
                Ok(Some((_, plan))) => show_plan(ui, plan),
                Ok(None) => {}
                Err(why) => failure(ui, why),
            });
        });
        let ready = match plan {
            Ok(Some((made_for, Ok(plan)))) if *made_for == key && !plan.changes.is_empty() => Some(plan),
            _ => None,
        };
        buttons(ui, "Apply", ready.is_some(), || {
            if let Some(plan) = ready {
                cx.edit("Change hidden items", plan.changes.clone());
            }
        })
    }
}
