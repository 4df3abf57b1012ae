//! Lists: names and choices as chips, single values as rows, objects as groups.

use egui::{Button, Response, RichText, Ui};

use super::{Field, Form, fresh, name::nameable, new, scalar::number_or_text, start_on, summary::title, with_parents};
use crate::{
    document::{Address, Change},
    shape::{Shape, TextRule, Type},
    text::words::in_sentence,
    ui::kit::{
        theme::tokens,
        widgets::{Choice, Icon, icon, icon_button, pick_value, quiet_button, reorder},
    },
};

/// The members of a longer list start folded.
const UNFOLDED: usize = 3;

impl<'a> Form<'_, 'a> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &Field<'a>, item: &'static Shape) {
        let members = self.members(field, item);
        let is_pair = |member: &Field<'_>| {
            self.cx.format_ui.lists_pairs_as_rows()
                && member.shape.object(member.node).is_some_and(|object| super::object::is_pair(object, member))
        };
        let is_chip = |member: &Field<'_>| member.node.str().is_some();
        match &item.ty {
            Type::Text(TextRule { names: Some(_), .. }) | Type::Choice(_) if members.iter().all(is_chip) => {
                self.row(ui, field, |form, ui| form.chips(ui, field, item, &members));
            }
            _ if members
                .iter()
                .all(|member| member.is_scalar() || self.cx.format_ui.is_one_row(member) || is_pair(member)) =>
            {
                self.stacked(ui, field, item, members);
            }
            _ => {
                let adder = |form: &mut Self, ui: &mut Ui| form.add_member(ui, field, item);
                self.group_with(ui, field, true, adder, |form, ui| {
                    for (index, member) in members.iter().enumerate() {
                        form.member(ui, field, member, index);
                    }
                });
            }
        }
    }

    pub fn members(&self, field: &Field<'a>, item: &'static Shape) -> Vec<Field<'a>> {
        let len = field.node.len();
        let min = if let Type::List { min, .. } = field.resolved().ty { min } else { 0 };
        // An optional list that may not be empty, or that holds mere words, goes with its last member.
        let goes_with_last = len == 1 && field.is_optional() && (min > 0 || super::is_scalar(item));
        let member = |index: usize| {
            let member = field.member(item, index.into()).named(format!("{} {}", field.name, index + 1));
            let gone = if goes_with_last { &field.address } else { &member.address };
            Field { removal: (goes_with_last || len > min).then(|| Change::Remove(gone.clone())), ..member }
        };
        (0..len).map(member).collect()
    }

    fn member(&mut self, ui: &mut Ui, list: &Field<'a>, member: &Field<'a>, index: usize) {
        let is_packed = self.unpacked(ui, &member.with_ways(), |form, ui, fields| {
            let label = title(form.cx, fields.shape, fields.node).unwrap_or_else(|| fields.label.clone());
            let heading = form.object_group(ui, &Field { label, ..fields.clone() }, list.node.len() <= UNFOLDED);
            form.drop_on(ui, &heading, list, index);
        });
        if is_packed {
            return;
        }
        if member.shape.object(member.node).is_none()
            || !member.node.is_object()
            || self.cx.format_ui.is_one_row(member)
        {
            return self.field(ui, member);
        }
        let label = title(self.cx, member.shape, member.node).unwrap_or_else(|| member.label.clone());
        let member = &Field { label, ..member.with_ways() };
        let heading = self.object_group(ui, member, list.node.len() <= UNFOLDED);
        self.drop_on(ui, &heading, list, index);
    }

    pub fn drop_on(&mut self, ui: &Ui, handle: &Response, list: &Field<'_>, index: usize) {
        if let Some((from, to)) = reorder(ui, handle, self.id_of(list), index) {
            self.cx.edit("Reorder", [Change::Move { list: list.address.clone(), from, to }]);
        }
    }

    /// One row for each member, with the list's label beside the first and the add button under the last.
    fn stacked(&mut self, ui: &mut Ui, field: &Field<'a>, item: &'static Shape, members: Vec<Field<'a>>) {
        let is_empty = members.is_empty();
        for (index, member) in members.into_iter().enumerate() {
            let label = if index == 0 { field.label.clone() } else { String::new() };
            self.field(ui, &Field { label, ..member });
        }
        let label = if is_empty { field.label.clone() } else { String::new() };
        let footer = Field { label, removal: field.removal.clone().filter(|_| is_empty), ..field.clone() };
        self.row_with(ui, &footer, self.cx.report.at(&field.address), |form, ui| form.add_member(ui, field, item));
    }

    /// A button that adds a member. Where members come in several sorts, it asks which.
    pub fn add_member(&mut self, ui: &mut Ui, field: &Field<'a>, item: &'static Shape) {
        self.add_member_saying(ui, field, item, "Add");
    }

    /// Like [`add_member`](Self::add_member), with other words on the button.
    pub fn add_member_saying(&mut self, ui: &mut Ui, field: &Field<'a>, item: &'static Shape, words: &str) {
        let (len, noun) = (field.node.len(), new::singular(&field.name));
        let max = if let Type::List { max, .. } = field.resolved().ty { max } else { len };
        let button = ui.add_enabled_ui(len < max, |ui| quiet_button(ui, Icon::Plus, words)).inner;
        let button = button.accessible_name(format!("Add to {}", field.name));
        let button = button.on_disabled_hover_text(format!("This list takes at most {max}"));
        self.claim(&button);
        let member = field.member(item, len.into()).named(format!("{noun} {}", len + 1));
        let sorts = sorts(item).filter(|_| !self.cx.format_ui.chooses_own_sort(item));
        let mut value = match &sorts {
            Some(sorts) => {
                let Some((index, name)) = pick_value(&button, || self.sort_choices(item, sorts)) else {
                    return;
                };
                let mut value = self.fresh_sort(&member, index);
                if let Some((key, name)) = rival_keys(item).get(index).zip(name) {
                    value[key.name] = name.into();
                }
                value
            }
            None if button.clicked() => fresh(self.cx, &member),
            None => return,
        };
        self.cx.format_ui.fit_to_list(self.cx, field, &mut value);
        self.cx.edit(
            format!("Add to {}", in_sentence(&field.name)),
            with_parents(self.cx, Change::Append(field.address.clone(), value)),
        );
        start_on(self.cx, member.address);
    }

    /// Each sort, and then each thing that a sort can name, so that typing an item's name is enough.
    fn sort_choices(&self, item: &'static Shape, sorts: &[&str]) -> Vec<Choice<(usize, Option<String>)>> {
        let mut choices: Vec<_> =
            sorts.iter().enumerate().map(|(index, label)| Choice::new((index, None), *label, "")).collect();
        for (index, key) in rival_keys(item).into_iter().enumerate() {
            let Type::Text(TextRule { names: Some(naming), .. }) = &key.shape.ty else { continue };
            let things = nameable(self.cx, naming).into_iter();
            choices.extend(things.map(|thing| Choice::new((index, Some(thing.id)), thing.label, key.label)));
        }
        choices
    }

    fn fresh_sort(&self, member: &Field<'a>, index: usize) -> serde_json::Value {
        if let Type::Either(alternatives) = &member.shape.ty {
            return fresh(self.cx, &Field { shape: &alternatives[index].1, ..member.clone() });
        }
        let mut value = fresh(self.cx, member);
        let rivals = rival_keys(member.shape);
        if let (Some(members), Some(key)) = (value.as_object_mut(), rivals.get(index)) {
            members.retain(|name, _| rivals.iter().all(|rival| rival.name != name));
            members.shift_insert(0, key.name.to_owned(), fresh(self.cx, &member.child(key)));
        }
        value
    }

    pub(super) fn member_menu(&mut self, ui: &mut Ui, list: &Address, index: usize, len: usize) {
        for (label, to) in [("Move up", index.checked_sub(1)), ("Move down", Some(index + 1).filter(|to| *to < len))] {
            if let (true, Some(to)) = (ui.add_enabled(to.is_some(), Button::new(label)).clicked(), to) {
                self.cx.edit(label, [Change::Move { list: list.clone(), from: index, to }]);
            }
        }
        if ui.button("Duplicate").clicked() {
            self.cx.edit_drafted("Duplicate", |draft| draft.duplicate(&list.child(index)));
        }
    }

    pub fn chips(&mut self, ui: &mut Ui, field: &Field<'a>, item: &'static Shape, members: &[Field<'a>]) {
        for member in members {
            let name = member.node.str().unwrap_or_default();
            let label = match &item.ty {
                Type::Text(TextRule { names: Some(naming), .. }) => self.find(naming, name).map(|found| found.label),
                Type::Choice(choices) => {
                    choices.iter().find(|(value, _)| value == name).map(|(_, label)| label.clone())
                }
                _ => None,
            };
            let label = label.unwrap_or_else(|| if name.is_empty() { "Not picked" } else { name }.to_owned());
            let has_problem = !self.cx.report.at(&member.address).is_empty();
            let text = RichText::new(&label).color(if has_problem { tokens(ui).error } else { tokens(ui).text });
            let chip = Button::new((text, icon(Icon::X).size(11.0).weak())).corner_radius(12).gap(4.0);
            let chip = ui
                .add(chip.wrap_mode(egui::TextWrapMode::Extend))
                .accessible_name(format!("Remove {label} from {}", field.name));
            if chip.on_hover_text(format!("Remove {name}")).clicked() {
                let removal = member.removal.clone().or(Some(Change::Remove(member.address.clone())));
                self.cx.edit(format!("Remove {label}"), self.taking_away(&Field { removal, ..member.clone() }));
            }
        }
        let button = icon_button(ui, Icon::Plus, &format!("Add to {}", field.name));
        self.claim(&button);
        let taken: Vec<&str> = field.node.strs().collect();

        let unpicked = taken.iter().position(|name| name.is_empty());
        let place = self.place(field, move |list, name| match unpicked {
            Some(at) => Change::set(list.child(at), name),
            None => Change::Append(list, name.into()),
        });
        match &item.ty {
            Type::Text(TextRule { names: Some(naming), .. }) => {
                self.pick_name(&button, field, naming, None, &taken, place)
            }
            Type::Choice(choices) => {
                let free = choices
                    .iter()
                    .filter_map(|(value, label)| Some((value.as_str().filter(|name| !taken.contains(name))?, label)));
                let choices = || free.map(|(name, label)| Choice::new(name, label, "")).collect();
                if let Some(name) = pick_value(&button, choices) {
                    self.cx.edit(format!("Add to {}", in_sentence(&field.name)), place(name));
                }
            }
            _ => {}
        }
    }
}

/// The keys of which a member has exactly one.
fn rival_keys(item: &'static Shape) -> Vec<&'static crate::shape::Key> {
    let Type::Object(object) = &item.ty else { return Vec::new() };
    let group = object.one_of.iter().find(|group| group.exclusive);
    object.keys.iter().filter(|key| !key.unlisted && group.is_some_and(|group| group.includes(key.name))).collect()
}

/// The labels of the sorts of member that a list takes, when there are several.
fn sorts(item: &'static Shape) -> Option<Vec<&'static str>> {
    let labels: Vec<&str> = match &item.ty {
        Type::Either(alternatives) if number_or_text(item).is_none() => {
            alternatives.iter().map(|(label, _)| *label).collect()
        }
        _ => rival_keys(item).iter().map(|key| key.label).collect(),
    };
    (labels.len() > 1).then_some(labels)
}
