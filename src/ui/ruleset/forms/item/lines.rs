//! Rows that read as sentences. What they have drawn is noted, and the rest of an object gets the generic form.

use std::sync::Arc;

use egui::{Align, Align2, Label, Layout, Rect, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::{
    document::Address,
    ruleset::model::Item,
    shape::{Need, Problem, Severity, Type},
    text::words::{in_sentence, joined},
    ui::{
        editor::form::{Field, Form, TOOLS},
        kit::{
            theme::{self, GAP, ROW, tokens},
            widgets::{Icon, paint_text, text_width},
        },
        ruleset::forms::amount::keys_in_one_box,
    },
};

const LEAD: f32 = 72.0;
/// More generic rows than this are folded.
const UNFOLDED: usize = 2;

/// The field at a path of keys. None when a value on the way has the wrong type, which the generic form then shows.
pub fn at<'a>(field: &Field<'a>, path: &str) -> Option<Field<'a>> {
    path.split('/').try_fold(field.clone(), |parent, key| parent.get(key).filter(|field| !field.has_wrong_type()))
}

/// Like [`at`], for a value that is there.
pub fn given<'a>(field: &Field<'a>, path: &str) -> Option<Field<'a>> {
    at(field, path).filter(|field| field.node.exists())
}

pub struct Lines<'l, 'f, 'a> {
    pub form: &'l mut Form<'f, 'a>,
    pub item: Item<'a>,
    /// The values that are on the page, with all that is inside them.
    drawn: Vec<Address>,
    told: Vec<Arc<Problem>>,
    /// The fields that got a control of their own.
    pub controls: Vec<Field<'a>>,
    /// The objects and lists that were drawn piece by piece.
    pub opened: Vec<Field<'a>>,
    /// The room for the word that leads a line.
    pub lead: f32,
    is_line_revealed: bool,
}

impl<'l, 'f, 'a> Lines<'l, 'f, 'a> {
    pub fn new(form: &'l mut Form<'f, 'a>, item: Item<'a>) -> Self {
        Self {
            form,
            item,
            drawn: Vec::new(),
            told: Vec::new(),
            controls: Vec::new(),
            opened: Vec::new(),
            lead: LEAD,
            is_line_revealed: false,
        }
    }

    /// For values that something else draws, problems and all.
    pub fn mark_drawn<'x>(&mut self, addresses: impl IntoIterator<Item = &'x Address>) {
        for address in addresses {
            self.told.extend_from_slice(self.form.cx.report.under(address));
            self.drawn.push(address.clone());
        }
    }

    /// Call before drawing a field's control, which takes the focus if the field or a part around it is revealed.
    pub fn begin(&mut self, field: &Field<'a>) {
        let item = self.item.data.address();
        let is_meant = |target: &mut Address| {
            field.address.contains(target) || (target.contains(&field.address) && !target.contains(&item))
        };
        self.form.wants_focus = self.form.cx.navigation.reveal.take_if(is_meant).is_some();
        self.is_line_revealed |= self.form.wants_focus;
        self.cover(field);
    }

    /// Notes that the line stands for this field, without a control that could take the focus.
    pub fn cover(&mut self, field: &Field<'a>) {
        self.drawn.push(field.address.clone());
        self.controls.push(field.clone());
    }

    pub fn line(&mut self, ui: &mut Ui, lead: &str, content: impl FnOnce(&mut Self, &mut Ui)) {
        self.line_with(ui, lead, None, content);
    }

    /// A line for an optional value or a member of a list, with the button that removes it.
    pub fn line_of(&mut self, ui: &mut Ui, lead: &str, owner: &Field<'a>, content: impl FnOnce(&mut Self, &mut Ui)) {
        self.line_with(ui, lead, Some(owner), content);
    }

    fn line_with(
        &mut self,
        ui: &mut Ui,
        lead: &str,
        owner: Option<&Field<'a>>,
        content: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let whole = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
        let tools = match owner {
            Some(owner) if owner.key.is_none() => TOOLS,
            Some(_) => ROW,
            None => 0.0,
        };
        let right = (whole.right() - tools).max(whole.left() + self.lead + ROW);
        let column = Rect::from_x_y_ranges(whole.left() + self.lead..=right, whole.y_range());
        let salt = (lead, owner.map(|owner| self.form.id_of(owner)));
        let mut inner =
            ui.new_child(UiBuilder::new().id_salt(salt).max_rect(column).layout(Layout::top_down(Align::Min)));
        let first = self.drawn.len();
        inner.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            content(self, ui);
        });
        self.form.wants_focus = false;
        let report = self.form.cx.report;
        let own = owner.into_iter().flat_map(|owner| report.at(&owner.address));
        let problems: Vec<_> =
            own.chain(self.drawn[first..].iter().flat_map(|address| report.under(address))).collect();
        let worst = problems.iter().map(|problem| problem.severity()).min();
        self.tell(&mut inner, problems);

        let mut whole = whole.with_max_y(inner.min_rect().bottom());
        if !lead.is_empty() {
            let colour = worst.map_or(tokens(ui).weak, |severity| tokens(ui).severity(severity));
            let room = whole.with_max_x(column.left() - 2.0).translate(vec2(0.0, 4.0));
            let mut margin = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
            let label = margin.add(Label::new(RichText::new(lead).color(colour)).wrap());
            whole.max.y = whole.max.y.max(label.rect.bottom());
            if let Some(key) = owner.and_then(|owner| owner.key) {
                label.on_hover_text(key.help);
            }
        }
        if let Some(owner) = owner {
            self.form.tools(ui, owner, whole);
        }
        ui.advance_cursor_after_rect(whole);
        if std::mem::take(&mut self.is_line_revealed) {
            ui.scroll_to_rect(whole.expand(2.0 * ROW), None);
        }
    }

    /// Shows those of these problems that no line has shown yet.
    fn tell<'p>(&mut self, ui: &mut Ui, problems: impl IntoIterator<Item = &'p Arc<Problem>>) {
        let first = self.told.len();
        for problem in problems {
            if !self.told.iter().any(|told| Arc::ptr_eq(told, problem)) {
                self.told.push(problem.clone());
            }
        }
        self.form.problems(ui, &self.told[first..]);
    }

    /// Draws each object of a list by `draw`, and under it whatever that leaves out.
    pub fn each(&mut self, ui: &mut Ui, list: Option<Field<'a>>, draw: impl Fn(&mut Self, &mut Ui, &Field<'a>)) {
        let Some(list) = list else { return };
        let Type::List { item, .. } = &list.resolved().ty else { return };
        for member in self.form.members(&list, item).iter().filter(|member| member.node.is_object()) {
            draw(self, ui, member);
            self.rest(ui, member);
        }
    }

    /// Generic rows for all of a value that is not drawn yet.
    pub fn rest(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let rows = self.leftovers(ui, field);
        self.generic_rows(ui, &rows);
    }

    /// Like [`rest`](Self::rest), for one key of an object whose other keys are drawn elsewhere.
    pub fn rest_of_key(&mut self, ui: &mut Ui, object: &Field<'a>, key: &str) {
        match object.get(key).filter(|field| field.node.exists() && !self.drawn.contains(&field.address)) {
            Some(field) if self.drawn.iter().any(|drawn| field.address.contains(drawn)) => self.rest(ui, &field),
            Some(field) => self.generic_rows(ui, &[field]),
            None => {}
        }
    }

    /// Like [`rest`](Self::rest), behind a line that names the rows when they are many.
    pub fn rest_folded(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let (rows, id) = (self.leftovers(ui, field), self.form.id_of(field).with("rest"));
        let is_needed = |row: &Field<'_>| {
            let mut problems = self.form.cx.report.under(&row.address).iter();
            self.form.holds_reveal(&row.address) || problems.any(|problem| problem.severity() != Severity::Note)
        };
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false) || rows.iter().any(is_needed);
        if rows.len() > UNFOLDED {
            let words = format!("Also set: {}", joined(rows.iter().map(|row| in_sentence(&row.label)), ", "));
            is_open ^= disclosure(ui, &format!("Details of {}", field.name), &words, is_open).clicked();
        }
        ui.data_mut(|data| data.insert_temp(id, is_open));
        if is_open || rows.len() <= UNFOLDED {
            self.generic_rows(ui, &rows);
        }
    }

    /// Their controls line up with those of the lines, if every label is short enough for that.
    fn generic_rows(&mut self, ui: &mut Ui, rows: &[Field<'a>]) {
        let fits =
            |row: &Field<'_>| row.is_scalar() && row.rivals.len() < 2 && text_width(ui, &row.label) + GAP <= self.lead;
        let split = rows.iter().all(fits).then(|| ui.cursor().left() + self.lead);
        let mut draw = |form: &mut Form<'_, 'a>| rows.iter().for_each(|row| form.field(ui, row));
        match split {
            Some(split) => self.form.with_split(split, draw),
            None => draw(self.form),
        }
    }

    /// Finds what has no control yet, shows the problems that belong to none of that, and counts the whole as drawn.
    fn leftovers(&mut self, ui: &mut Ui, field: &Field<'a>) -> Vec<Field<'a>> {
        let mut rows = Vec::new();
        self.collect(field, &mut rows);
        self.mark_drawn(rows.iter().map(|row| &row.address));
        self.tell(ui, self.form.cx.report.under(&field.address));
        self.drawn.push(field.address.clone());
        rows
    }

    fn collect(&mut self, field: &Field<'a>, rows: &mut Vec<Field<'a>>) {
        self.opened.push(field.clone());
        let in_one_box = keys_in_one_box(field);
        let is_in_box = |part: &Field<'_>| part.key.is_some_and(|key| in_one_box.contains(&key.name));
        for part in self.parts_of(field) {
            if self.drawn.contains(&part.address) {
                continue;
            }
            // The box of an amount stands at its dice, whichever of its keys is set.
            if let Some(dice) = field.get("dice").filter(|_| is_in_box(&part) && part.node.exists()) {
                self.mark_drawn(&Vec::from_iter(in_one_box.iter().map(|key| field.address.child(*key))));
                rows.push(dice);
                continue;
            }
            let is_required = field.node.exists() && part.key.is_some_and(|key| key.need == Need::Required);
            if self.drawn.iter().any(|drawn| part.address.contains(drawn)) {
                self.collect(&part, rows);
            } else if part.node.exists() || is_required || !self.form.cx.report.under(&part.address).is_empty() {
                rows.push(part.among_rivals(field));
            }
        }
    }

    /// The members of a list, or every key that an object has or may have.
    fn parts_of(&self, field: &Field<'a>) -> Vec<Field<'a>> {
        match &field.resolved().ty {
            Type::List { item, .. } => self.form.members(field, item),
            Type::Object(object) => {
                let unknown = field.node.members().filter(|(name, _)| object.key(name).is_none());
                let unknown = unknown.map(|(name, _)| field.unknown_key(name));
                object.keys.iter().map(|key| field.child(key)).chain(unknown).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A low, dim line that unfolds something.
fn disclosure(ui: &mut Ui, name: &str, words: &str, is_open: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, name));
    let colour = if response.has_focus() {
        tokens(ui).accent
    } else if response.hovered() {
        tokens(ui).strong
    } else {
        tokens(ui).weak
    };
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, chevron.unicode(), theme::icon_font(12.0), colour);
    let room = rect.with_min_x(rect.left() + 2.0 * GAP);
    let is_cut = paint_text(ui, RichText::new(words).small(), room, Align2::LEFT_CENTER, colour);
    if is_cut { response.on_hover_text(words) } else { response }
}
