//! A plan, line by line: what it leaves out, what it declares, and every old and new value.

use std::sync::Arc;

use egui::{Align2, Frame, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, text::LayoutJob, vec2};
use rustc_hash::FxHashMap;

use super::questions;
use crate::{
    document::Document,
    ruleset::model::Ruleset,
    spreadsheet::{Answers, Issue, Plan, Question, Topic},
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, buttons},
            theme::{GAP, RADIUS, ROW, bold, tokens},
            toast::Toast,
            widgets::{failure, hint, paint_text, wrapped},
        },
    },
};

pub const WIDTH: f32 = 1160.0;
const MARGIN: f32 = 6.0;
/// No one reads more, and each is laid out in every frame.
const MOST_REMARKS: usize = 200;

enum Line {
    Declared(usize),
    Item(usize),
    Cell(usize, usize),
}

/// Something that does not arrive, or arrives with an error.
struct Remark {
    place: String,
    message: String,
    /// It keeps a whole row out.
    is_refusal: bool,
}

impl Remark {
    fn show(&self, ui: &mut Ui) {
        let (tokens, mut job) = (tokens(ui), LayoutJob::default());
        let place =
            RichText::new(format!("{} ", self.place)).color(if self.is_refusal { tokens.error } else { tokens.weak });
        for part in [place, RichText::new(&self.message).color(tokens.text)] {
            part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
        }
        wrapped(ui, job);
    }
}

pub struct Review {
    plan: Plan,
    remarks: Vec<Remark>,
    lines: Vec<Line>,
}

/// A box of this height, whose contents scroll.
pub fn pane(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let clear_of_scroll_bar = |ui: &mut Ui| {
        ui.set_max_width(ui.available_width() - GAP);
        // A column of a dialog would justify wrapped text.
        ui.vertical(contents);
    };
    framed(ui, name, height, |ui, area| {
        area.show(ui, clear_of_scroll_bar);
    });
}

fn framed(ui: &mut Ui, name: &str, height: f32, show: impl FnOnce(&mut Ui, ScrollArea)) {
    let inside = (height - 2.0 * MARGIN).max(ROW);
    let area = ScrollArea::vertical().id_salt(name).max_height(inside).min_scrolled_height(inside).auto_shrink(false);
    Frame::new().fill(tokens(ui).panel).corner_radius(RADIUS).inner_margin(MARGIN).show(ui, |ui| show(ui, area));
}

fn remarks(plan: &Plan, document: &Document) -> Vec<Remark> {
    let refusal = |(issue, rows): (&Issue, usize)| {
        let place = if rows > 1 { format!("{}, and {} more", issue.place(), rows - 1) } else { issue.place() };
        Remark { place, message: issue.message.clone(), is_refusal: true }
    };
    let labels: FxHashMap<usize, &str> = plan.items.iter().map(|item| (item.row, item.label.as_str())).collect();
    let loss = |loss: &Issue| {
        let named =
            labels.get(&loss.row).zip(loss.column.as_ref()).map(|(label, (_, title))| format!("{label}, {title}"));
        Remark { place: named.unwrap_or_else(|| loss.place()), message: loss.message.clone(), is_refusal: false }
    };
    let errors = match plan.changes.is_empty() {
        true => Vec::new(),
        false => plan.new_errors(document).unwrap_or_else(|error| vec![error.to_string()]),
    };
    let errors =
        errors.into_iter().map(|message| Remark { place: "Leaves an error".into(), message, is_refusal: true });
    let refusals = plan.distinct_issues().into_iter().map(refusal);
    // Text that is cut is often most of what is lost, and would bury the rest.
    let is_cut = |loss: &&Issue| loss.question.is_some_and(|at| plan.questions[at].topic == Topic::LongText);
    let (cuts, others): (Vec<&Issue>, Vec<&Issue>) = plan.losses.iter().partition(is_cut);
    refusals.chain(errors).chain(others.into_iter().chain(cuts).map(loss)).collect()
}

impl Review {
    pub fn new(plan: Plan, document: &Document) -> Self {
        let mut lines = Vec::new();
        for (index, item) in plan.items.iter().enumerate() {
            lines.push(Line::Item(index));
            lines.extend((0..item.cells.len()).map(|cell| Line::Cell(index, cell)));
        }
        lines.extend((0..plan.declared.len()).map(Line::Declared));
        Self { remarks: remarks(&plan, document), plan, lines }
    }

    pub fn questions(&self) -> &[Question] {
        &self.plan.questions
    }

    pub fn open_questions(&self) -> usize {
        self.questions().iter().filter(|question| question.answer.is_none() && question.rows > 0).count()
    }

    /// The room between what a dialog has drawn and its buttons.
    pub fn height(ui: &Ui) -> f32 {
        (ui.content_rect().height() - 190.0 - ui.min_rect().height()).clamp(6.0 * ROW, 24.0 * ROW)
    }

    /// What is left out, above what changes. `unread` says what the plan does not know to be left out.
    pub fn show(&self, ui: &mut Ui, unread: &[String], height: f32) {
        let (bottom, count) = (ui.cursor().top() + height, unread.len() + self.remarks.len());
        if count == 0 {
            ui.horizontal(|ui| ui.label(bold("Nothing is left out").color(tokens(ui).good)));
        } else {
            ui.horizontal(|ui| {
                ui.label(bold("Left out"));
                ui.weak(count.to_string());
            });
            let wanted = (count as f32 * 1.5 * ROW + 2.0 * MARGIN).min(height / 3.0);
            pane(ui, "left out", wanted, |ui| self.show_remarks(ui, unread));
        }
        ui.horizontal(|ui| {
            ui.label(bold("Changes"));
            ui.weak(self.plan.summary());
        });
        framed(ui, "changes", bottom - ui.cursor().top(), |ui, area| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW, self.lines.len(), |ui, rows| {
                self.lines[rows].iter().for_each(|line| self.line(ui, line));
            });
        });
    }

    fn show_remarks(&self, ui: &mut Ui, unread: &[String]) {
        let shown = &self.remarks[..self.remarks.len().min(MOST_REMARKS)];
        let (refusals, losses) = shown.split_at(shown.partition_point(|remark| remark.is_refusal));
        refusals.iter().for_each(|remark| remark.show(ui));
        for sentence in unread {
            wrapped(ui, sentence);
        }
        losses.iter().for_each(|remark| remark.show(ui));
        if self.remarks.len() > MOST_REMARKS {
            hint(ui, format!("And {} more", self.remarks.len() - MOST_REMARKS));
        }
    }

    /// `is_current` is false while a newer plan is being made. Nothing is applied while `open` questions wait.
    pub fn buttons(&self, ui: &mut Ui, cx: &mut Cx<'_>, label: &str, is_current: bool, open: usize) -> Flow {
        let (left_out, tokens) = (self.plan.rows_left_out(), tokens(ui));
        let status = match (open, left_out) {
            (0, 0) => None,
            (0, rows) => Some((format!("{} left out", counted(rows, "row")), tokens.error)),
            _ => Some((format!("Answer {} first", counted(open, "question")), tokens.warning)),
        };
        let primary = if left_out == 0 || open > 0 { "Apply" } else { "Apply the rest" };
        let corner = ui.cursor().left_top() + vec2(0.0, 1.5 * GAP);
        if let Some((text, colour)) = status {
            let room = Rect::from_min_size(corner, vec2(ui.available_width() / 2.0, ROW));
            let builder =
                egui::UiBuilder::new().max_rect(room).layout(egui::Layout::left_to_right(egui::Align::Center));
            ui.new_child(builder).colored_label(colour, text);
        }
        buttons(ui, primary, is_current && open == 0 && !self.plan.changes.is_empty(), || {
            cx.edit(label, self.plan.changes.clone());
            cx.toast(Toast::done(self.plan.summary()));
            let first = self.plan.items.iter().find(|item| item.is_new);
            first.into_iter().for_each(|item| cx.go(item.address.clone()));
        })
    }

    fn line(&self, ui: &mut Ui, line: &Line) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let tokens = tokens(ui);
        let shown = |text: &str| if text.is_empty() { "(none)".to_owned() } else { text.to_owned() };
        // Each part with the share of the width at which it starts.
        let parts = match *line {
            Line::Declared(index) => vec![(0.0, self.plan.declared[index].clone(), tokens.text)],
            Line::Item(index) => {
                let item = &self.plan.items[index];
                let (verb, colour) = if item.is_new { ("New", tokens.good) } else { ("Changed", tokens.accent) };
                let place = format!("{}, from row {}", item.reference, item.row);
                vec![(0.0, verb.into(), colour), (0.12, item.label.clone(), tokens.strong), (0.55, place, tokens.weak)]
            }
            Line::Cell(index, cell) => {
                let (item, (title, old, new)) = (&self.plan.items[index], &self.plan.items[index].cells[cell]);
                let change =
                    [(0.55, shown(old), tokens.weak), (0.73, "→".into(), tokens.weak), (0.77, shown(new), tokens.text)];
                let values = if item.is_new { vec![(0.55, new.clone(), tokens.text)] } else { change.to_vec() };
                [vec![(0.12, title.clone(), tokens.weak)], values].concat()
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
    /// The review for `key`, or the one before it until that is ready, and whether it is the one for `key`.
    ///
    /// Where there is none, it draws why and the dialog's buttons, and gives what they say.
    pub fn latest(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        key: K,
        plan: impl FnOnce(Ruleset<'_>, &K) -> Plan + Send + 'static,
    ) -> Result<(&Review, bool), Flow> {
        let prepare = || {
            let (document, key) = (cx.document.clone(), key.clone());
            move || {
                let review = Review::new(plan(Ruleset::new(&document), &key), &document);
                (key, review)
            }
        };
        match self.0.get(ui, key.clone(), prepare) {
            Ok(Some((made_for, review))) => return Ok((review, *made_for == key)),
            Err(why) => failure(ui, why),
            Ok(None) => drop(hint(ui, "Working out the changes…")),
        }
        Err(buttons(ui, "Apply", false, || {}))
    }
}

type MakePlan = dyn Fn(Ruleset<'_>, &Answers) -> Plan + Send + Sync;

/// The review of an edit to cells of the grid.
pub struct ReviewCells {
    label: String,
    /// The edit names rows as they were in this revision.
    revision: u64,
    plan: Arc<MakePlan>,
    answers: Answers,
    reviews: Reviews<Answers>,
}

impl ReviewCells {
    pub fn new(
        cx: &Cx<'_>,
        label: String,
        plan: impl Fn(Ruleset<'_>, &Answers) -> Plan + Send + Sync + 'static,
    ) -> Self {
        let (answers, reviews) = Default::default();
        Self { label, revision: cx.revision, plan: Arc::new(plan), answers, reviews }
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
        let (plan, key) = (self.plan.clone(), self.answers.clone());
        let (review, is_current) = match self.reviews.latest(ui, cx, key, move |ruleset, key| plan(ruleset, key)) {
            Ok(latest) => latest,
            Err(flow) => return flow,
        };
        let height = Review::height(ui).min(16.0 * ROW);
        if review.questions().is_empty() {
            review.show(ui, &[], height);
        } else {
            ui.columns_const(|[left, right]| {
                pane(left, "questions", height, |ui| questions::show(ui, review.questions(), &mut self.answers));
                review.show(right, &[], height);
            });
        }
        review.buttons(ui, cx, &self.label, is_current, 0)
    }
}
