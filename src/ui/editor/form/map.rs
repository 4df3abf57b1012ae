//! Objects whose keys are data, such as an item's slots.

use std::rc::Rc;

use egui::Ui;

use super::{Field, Form, fresh};
use crate::{
    document::Change,
    shape::{Shape, TextRule},
    text::words::in_sentence,
    ui::kit::widgets::{Choice, Icon, Picked, pick_from, quiet_button},
};

impl<'a> Form<'_, 'a> {
    pub fn map(&mut self, ui: &mut Ui, field: &Field<'a>, rule: &'static TextRule, value: &'static Shape) {
        let adder = |form: &mut Self, ui: &mut Ui| {
            let (blank, address) = (fresh(form.cx, &field.member(value, "".into())), field.address.clone());
            form.add_entry(ui, field, rule, move |name| vec![Change::Set(address.child(name), blank.clone())]);
        };
        self.group_with(ui, field, true, adder, |form, ui| {
            form.entries(field, rule, value).iter().for_each(|member| form.field(ui, member));
        });
    }

    /// A field for each member, labelled by the thing that its key names.
    pub fn entries(&self, field: &Field<'a>, rule: &TextRule, value: &'static Shape) -> Vec<Field<'a>> {
        let goes_with_last = field.node.len() == 1 && field.is_optional();
        let entry = |(name, _): (&str, _)| {
            let label = rule
                .names
                .as_ref()
                .and_then(|naming| self.find(naming, name))
                .map_or(name.to_owned(), |found| found.label);
            let member = field.member(value, name.into()).named(label);
            Field {
                removal: Some(Change::Remove(if goes_with_last { &field.address } else { &member.address }.clone())),
                ..member
            }
        };
        field.node.members().map(entry).collect()
    }

    /// A button that picks a new key: a declared thing, one of the `values` beside the map, or any word.
    pub fn add_entry(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        rule: &'static TextRule,
        place: impl Fn(&str) -> Vec<Change> + 'static,
    ) {
        let button = quiet_button(ui, Icon::Plus, "Add").accessible_name(format!("Add to {}", field.name));
        let taken: Vec<&str> = field.node.members().map(|(name, _)| name).collect();
        if let Some(naming) = &rule.names {
            return self.pick_name(&button, field, naming, None, &taken, Rc::new(place));
        }
        let choices = || {
            let values = field.node.parent().into_iter().flat_map(|parent| parent.get("values").strs());
            values
                .filter(|value| !taken.contains(value))
                .map(|value| Choice::new(value.to_owned(), value, ""))
                .collect()
        };
        if let Some(Picked::Value(name) | Picked::New(name)) = pick_from(&button, Some("Use what is typed"), choices)
            && !name.is_empty()
            && !taken.contains(&name.as_str())
        {
            self.cx.edit(format!("Add to {}", in_sentence(&field.name)), place(&name));
        }
    }
}
