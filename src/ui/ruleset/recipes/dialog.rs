//! The dialog of a recipe: what to pick from, the plan in words, and one button that carries it out.

use egui::{ScrollArea, Ui};

use super::Wish;
use crate::{
    document::Address,
    ruleset::{
        edit::recipes::{Held, Planned},
        model::Ruleset,
    },
    shape::Severity,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            cached::Cached,
            modal::{Flow, buttons},
            theme::{GAP, ROW, tokens},
            widgets::{
                Icon, bullet, caption, card, hint, icon, left_by_enter, search_box, segmented, severity_icon, text_box,
            },
        },
    },
};

/// A longer list scrolls, and can be searched.
const VISIBLE_ROWS: usize = 6;

pub struct Candidate {
    pub id: String,
    pub label: String,
    pub detail: String,
}

/// What the author has picked so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub picked: Vec<String>,
    /// The label of a new one, while that is picked.
    pub new: Option<String>,
    pub held: Held,
    /// As typed, for an item that is to be sold and has no cost.
    pub price: Option<String>,
}

pub struct RecipeDialog {
    wish: Wish,
    subject: Address,
    title: String,
    candidates: Vec<Candidate>,
    query: String,
    /// The candidates that the query finds.
    shown: Vec<usize>,
    request: Request,
    /// For a revision and a request.
    plan: Cached<(u64, Request), Planned>,
}

impl RecipeDialog {
    pub fn new(ruleset: Ruleset<'_>, wish: Wish, subject: Address) -> Self {
        let node = ruleset.document.node(&subject);
        let (mut candidates, picked) = wish.candidates(ruleset, node);
        // What starts out picked must be in view, however long the list.
        candidates.sort_by_key(|candidate| !picked.contains(&candidate.id));
        let starts_new = if wish == Wish::DroppedBy { candidates.is_empty() } else { picked.is_empty() };
        let is_unpriced = !node.at("item/cost").exists() && !node.at("item/passesFor").exists();
        let price = (wish == Wish::Sell && is_unpriced && ruleset.coins().next().is_some()).then(String::new);
        let request = Request { picked, new: starts_new.then(String::new), held: Held::Worn, price };
        let (title, shown) = (wish.title(node), (0..candidates.len()).collect());
        Self { wish, subject, title, candidates, query: String::new(), shown, request, plan: Cached::default() }
    }

    /// A checkbox where several can be picked, and else a radio button. Says whether it was clicked.
    fn mark(&self, ui: &mut Ui, mut is_on: bool, label: &str) -> bool {
        if self.wish == Wish::DroppedBy { ui.checkbox(&mut is_on, label) } else { ui.radio(is_on, label) }.clicked()
    }

    fn existing(&mut self, ui: &mut Ui) {
        if self.candidates.len() > VISIBLE_ROWS && search_box(ui, &mut self.query, "Search").changed() {
            let query = self.query.trim().to_lowercase();
            let is_found = |index: &usize| self.candidates[*index].label.to_lowercase().contains(&query);
            self.shown = (0..self.candidates.len()).filter(is_found).collect();
        }
        let height = self.candidates.len().min(VISIBLE_ROWS) as f32 * (ROW + ui.spacing().item_spacing.y);
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        list.show_rows(ui, ROW, self.shown.len(), |ui, rows| {
            for row in rows {
                let candidate = &self.candidates[self.shown[row]];
                let is_on = self.request.picked.contains(&candidate.id);
                let line = ui.horizontal(|ui| {
                    ui.set_height(ROW);
                    let is_clicked = self.mark(ui, is_on, &candidate.label);
                    if !candidate.detail.is_empty() {
                        ui.weak(&candidate.detail);
                    }
                    is_clicked
                });
                match line.inner {
                    false => {}
                    true if self.wish != Wish::DroppedBy => {
                        (self.request.picked, self.request.new) = (vec![candidate.id.clone()], None);
                    }
                    true if is_on => self.request.picked.retain(|id| *id != candidate.id),
                    true => self.request.picked.push(candidate.id.clone()),
                }
            }
        });
    }

    /// Says whether Enter was pressed in the name.
    fn new_one(&mut self, ui: &mut Ui) -> bool {
        let noun = self.wish.words().noun;
        let is_clicked = self.mark(ui, self.request.new.is_some(), &format!("New {noun}"));
        if is_clicked && self.wish == Wish::DroppedBy {
            self.request.new = self.request.new.is_none().then(String::new);
        } else if is_clicked {
            self.request.picked.clear();
            self.request.new.get_or_insert_default();
        }
        let Some(label) = &mut self.request.new else { return false };
        let name = text_box(label).hint_text("Name").char_limit(80).desired_width(f32::INFINITY);
        let name = ui.add(name).accessible_name(format!("Name of the new {noun}"));
        let is_entered = left_by_enter(&name);
        if is_clicked || ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        is_entered
    }
}

impl Dialog for RecipeDialog {
    fn survives_outside_change(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let words = self.wish.words();
        hint(ui, words.about);
        ui.add_space(GAP);
        if !self.candidates.is_empty() {
            self.existing(ui);
        }
        let mut accepted = ui.horizontal(|ui| self.new_one(ui)).inner;
        if let Some(price) = &mut self.request.price {
            ui.add_space(GAP);
            accepted |= ui.horizontal(|ui| price_box(ui, price)).inner;
        }
        if self.wish == Wish::CountToward {
            ui.add_space(GAP);
            let options = [(Held::Worn, "While worn"), (Held::All, "Whenever carried")];
            ui.horizontal(|ui| segmented(ui, &mut self.request.held, &options));
        }
        let plan = self
            .plan
            .get((cx.revision, self.request.clone()), || self.wish.plan(cx.ruleset(), &self.subject, &self.request));
        ui.add_space(GAP);
        caption(ui, "What will be done", |_| {});
        card(ui, |ui| show_plan(ui, plan));

        let ready = plan.as_ref().ok().filter(|plan| !plan.changes.is_empty());
        let flow = buttons(ui, words.deed, ready.is_some(), || accepted = true);
        let Some(plan) = ready.filter(|_| accepted) else { return flow };
        cx.edit(words.deed, plan.changes.clone());
        Flow::Close
    }
}

/// Says whether Enter was pressed in it.
fn price_box(ui: &mut Ui, price: &mut String) -> bool {
    ui.label("Cost");
    let text = text_box(price).hint_text("An amount and a coin").desired_width(f32::INFINITY);
    left_by_enter(&ui.add(text).accessible_name("Cost of the item"))
}

pub fn show_plan(ui: &mut Ui, plan: &Planned) {
    match plan {
        Err(refusal) => {
            hint(ui, refusal.to_string());
        }
        Ok(plan) if plan.changes.is_empty() => {
            hint(ui, "Nothing changes until you choose something else");
        }
        Ok(plan) => {
            for step in &plan.steps {
                bullet(ui, icon(Icon::Check).color(tokens(ui).accent), step);
            }
            for caution in &plan.cautions {
                bullet(ui, severity_icon(ui, Severity::Note), caution);
            }
        }
    }
}
