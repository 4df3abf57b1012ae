//! A plan, line by line: what stands in its way, what it declares, and every old and new value.

use std::sync::Arc;

use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::{
    document::Document,
    ruleset::model::Ruleset,
    spreadsheet::{Declaring, Plan},
    text::words::{counted, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, buttons},
            theme::{GAP, RADIUS, ROW, tokens},
            toast::Toast,
            widgets::{failure, hint, paint_text},
        },
    },
};

pub const WIDTH: f32 = 820.0;

enum Line {
    Issue(usize),
    Error(usize),
    Item(usize),
    Cell(usize, usize),
}

pub struct Review {
    plan: Plan,
    /// The errors that the plan would leave in the ruleset, or why it cannot be applied.
    errors: Vec<String>,
    lines: Vec<Line>,
}

impl Review {
    pub fn new(plan: Plan, document: &Document) -> Self {
        let errors = match plan.changes.is_empty() {
            true => Vec::new(),
            false => plan.new_errors(document).unwrap_or_else(|error| vec![error.to_string()]),
        };
        let mut lines: Vec<Line> =
            (0..plan.issues.len()).map(Line::Issue).chain((0..errors.len()).map(Line::Error)).collect();
        for (index, item) in plan.items.iter().enumerate() {
            lines.push(Line::Item(index));
            lines.extend((0..item.cells.len()).map(|cell| Line::Cell(index, cell)));
        }
        Self { plan, errors, lines }
    }

    /// Draws the review and the dialog's buttons. `is_current` is false while a newer plan is being made.
    pub fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>, label: &str, declaring: &mut Declaring, is_current: bool) -> Flow {
        self.offers(ui, declaring);
        let height = (ui.content_rect().height() - 190.0 - ui.min_rect().height()).clamp(4.0 * ROW, 16.0 * ROW);
        if !self.lines.is_empty() {
            egui::Frame::new().fill(tokens(ui).panel).corner_radius(RADIUS).inner_margin(4).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let area = ScrollArea::vertical().id_salt("review").max_height(height).min_scrolled_height(height);
                area.show_rows(ui, ROW, self.lines.len(), |ui, rows| {
                    self.lines[rows].iter().for_each(|line| self.line(ui, line))
                });
            });
        }
        let mut left_out: Vec<usize> = self.plan.issues.iter().map(|issue| issue.row).collect();
        left_out.dedup();
        ui.horizontal_wrapped(|ui| {
            ui.label(self.plan.summary());
            if !left_out.is_empty() {
                ui.colored_label(tokens(ui).error, format!("{} left out", counted(left_out.len(), "row")));
            }
        });
        let primary = if left_out.is_empty() { "Apply" } else { "Apply the rest" };
        buttons(ui, primary, is_current && !self.plan.changes.is_empty(), || {
            cx.edit(label, self.plan.changes.clone());
            cx.toast(Toast::done(self.plan.summary()));
            let first = self.plan.items.iter().find(|item| item.is_new);
            first.into_iter().for_each(|item| cx.go(item.address.clone()));
        })
    }

    fn offers(&self, ui: &mut Ui, declaring: &mut Declaring) {
        let Declaring::Answered(answers) = declaring else { return };
        if self.plan.missing.is_empty() {
            return;
        }
        hint(ui, "The ruleset does not have these yet. Rows that need one you do not add are left out.");
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for word in &self.plan.missing {
                let key = (word.kind.id, word.label.clone());
                let mut accepted = *answers.get(&key).unwrap_or(&word.accepted);
                if ui.checkbox(&mut accepted, format!("Add the {} {}", word.kind.noun, quoted(&word.label))).changed() {
                    answers.insert(key, accepted);
                    ui.request_repaint();
                }
            }
        });
    }

    fn line(&self, ui: &mut Ui, line: &Line) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let tokens = tokens(ui);
        let shown = |text: &str| if text.is_empty() { "(none)".to_owned() } else { text.to_owned() };
        // Each part with the share of the width at which it starts.
        let parts = match *line {
            Line::Issue(index) => {
                let issue = &self.plan.issues[index];
                vec![(0.0, issue.place(), tokens.error), (0.3, issue.message.clone(), tokens.text)]
            }
            Line::Error(index) => {
                vec![(0.0, "Leaves an error".into(), tokens.warning), (0.3, self.errors[index].clone(), tokens.text)]
            }
            Line::Item(index) => {
                let item = &self.plan.items[index];
                let (verb, colour) = if item.is_new { ("New", tokens.good) } else { ("Changed", tokens.accent) };
                let place = format!("{}, from row {}", item.reference, item.row);
                vec![(0.0, verb.into(), colour), (0.08, item.label.clone(), tokens.strong), (0.65, place, tokens.weak)]
            }
            Line::Cell(index, cell) => {
                let (item, (title, old, new)) = (&self.plan.items[index], &self.plan.items[index].cells[cell]);
                let change =
                    [(0.3, shown(old), tokens.weak), (0.62, "→".into(), tokens.weak), (0.65, shown(new), tokens.text)];
                let values = if item.is_new { vec![(0.3, new.clone(), tokens.text)] } else { change.to_vec() };
                [vec![(0.08, title.clone(), tokens.weak)], values].concat()
            }
        };
        let (room, mut is_cut) = (rect.shrink2(vec2(GAP, 0.0)), false);
        for (index, (start, text, colour)) in parts.iter().enumerate() {
            let end = parts.get(index + 1).map_or(1.0, |next| next.0);
            let span = room.x_range();
            let room = Rect::from_x_y_ranges(egui::lerp(span, *start)..=egui::lerp(span, end) - 4.0, room.y_range());
            is_cut |= paint_text(ui, text, room, Align2::LEFT_CENTER, *colour);
        }
        let whole = |joint| parts.iter().map(|(_, text, _)| text.as_str()).collect::<Vec<_>>().join(joint);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, whole(" ")));
        if is_cut {
            response.on_hover_ui(|ui| drop(ui.label(whole("\n"))));
        }
    }
}

/// The latest review for some options, made off the UI thread.
pub struct Reviews<K>(Background<K, (K, Review)>);

impl<K> Default for Reviews<K> {
    fn default() -> Self {
        Self(Background::default())
    }
}

impl<K: Clone + PartialEq + Send + 'static> Reviews<K> {
    /// Shows the review for `key`, or the one before it until that is ready.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        (label, key): (&str, K),
        declaring: &mut Declaring,
        plan: impl FnOnce(Ruleset<'_>, &K) -> Plan + Send + 'static,
    ) -> Flow {
        let prepare = || {
            let (document, key) = (cx.document.clone(), key.clone());
            move || {
                let review = Review::new(plan(Ruleset::new(&document), &key), &document);
                (key, review)
            }
        };
        match self.0.get(ui, key.clone(), prepare) {
            Ok(Some((made_for, review))) => review.show(ui, cx, label, declaring, *made_for == key),
            Err(why) => {
                failure(ui, why);
                buttons(ui, "Apply", false, || {})
            }
            Ok(None) => {
                hint(ui, "Working out the changes…");
                buttons(ui, "Apply", false, || {})
            }
        }
    }
}

type MakePlan = dyn Fn(Ruleset<'_>, &Declaring) -> Plan + Send + Sync;

/// The review of an edit to cells of the grid.
pub struct ReviewCells {
    label: String,
    /// The edit names rows as they were in this revision.
    revision: u64,
    plan: Arc<MakePlan>,
    declaring: Declaring,
    reviews: Reviews<Declaring>,
}

impl ReviewCells {
    pub fn new(
        cx: &Cx<'_>,
        label: String,
        plan: impl Fn(Ruleset<'_>, &Declaring) -> Plan + Send + Sync + 'static,
    ) -> Self {
        let (declaring, reviews) = Default::default();
        Self { label, revision: cx.revision, plan: Arc::new(plan), declaring, reviews }
    }
}

impl Dialog for ReviewCells {
    fn title(&self) -> String {
        self.label.clone()
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if cx.revision != self.revision {
            return Flow::Close;
        }
        let (plan, key) = (self.plan.clone(), self.declaring.clone());
        self.reviews.show(ui, cx, (&self.label, key), &mut self.declaring, move |ruleset, key| plan(ruleset, key))
    }
}
