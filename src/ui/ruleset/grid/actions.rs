//! What is done to all of the selected items, each as one undo step.

use egui::Response;

use super::{
    Grid,
    bulk::{ScalePrices, SetValue},
    switch,
};
use crate::{
    document::Address,
    ruleset::{edit::declare, model::ItemData, schema::id_kinds},
    spreadsheet::{
        Cell, Columns,
        bulk::{self, Rounding},
    },
    text::words::{counted, id_from_label},
    ui::{
        kit::{
            toast::Toast,
            widgets::{Choice, Picked, pick_from, pick_value},
        },
        ruleset::references,
    },
};

impl Grid<'_, '_> {
    /// Shows the cursor's value in its item's form.
    pub(super) fn open_form(&mut self) {
        let cursor = self.state.selection.cursor;
        let Some(item) = self.item(cursor.row) else { return };
        let address = self.column(cursor.column).node(item).address();
        self.cx.then(move |cx| {
            switch(cx, false);
            cx.go(address);
        });
    }

    pub(super) fn duplicate(&mut self) {
        let items = self.selected_items();
        self.cx.edit_drafted(format!("Duplicate {}", counted(items.len(), "item")), |draft| {
            bulk::duplicate(draft, &items)
        });
    }

    pub(super) fn delete(&mut self) {
        let entries = self.selected_entries();
        if !entries.is_empty() && !references::delete(self.cx, &entries) {
            self.cx.toast(Toast::failed("Nothing was deleted. Give each selected item an id first"));
        }
    }

    pub(super) fn offer_move(&mut self) {
        let entries = self.selected_entries();
        match entries.first().is_some_and(|entry| references::can_move(self.cx, entry)) {
            true => references::offer_move(self.cx, &entries),
            false => self.cx.toast(Toast::failed("There is no other catalog of items to move to")),
        }
    }

    fn selected_entries(&self) -> Vec<Address> {
        self.selected_places().into_iter().filter_map(|place| self.shelf.address(place)).collect()
    }

    pub(super) fn ask_for_value(&mut self) {
        let cursor = self.state.selection.cursor;
        let column = Some(self.shown[cursor.column]).filter(|column| *column > Columns::CATALOG);
        let column = column.unwrap_or(self.columns.category);
        let text = self.item(cursor.row).map(|item| self.columns[column].cell(item).text()).unwrap_or_default();
        let block = self.block_of(&Cell::Empty, vec![(cursor.column, column)]);
        self.cx.open(SetValue { block, text, revision: self.cx.revision, is_new: true });
    }

    pub(super) fn ask_for_scale(&mut self) {
        let mut places = self.selected_places();
        places.retain(|place| self.shelf.item(*place).is_some_and(|item| item.cost().exists()));
        if places.is_empty() {
            return self.cx.toast(Toast::failed("None of the selected items has a cost"));
        }
        self.cx.open(ScalePrices {
            places,
            revision: self.cx.revision,
            percent: 110.0,
            rounding: Rounding::SmallestCoin,
        });
    }

    pub(super) fn add_tag_from(&mut self, button: &Response) {
        let names = self.cx.report.names.clone();
        let choices =
            || names.all(&id_kinds::TAG).iter().map(|tag| Choice::new(tag.id.clone(), &tag.label, &tag.id)).collect();
        let (tag, declaration) = match pick_from(button, Some("New tag"), choices) {
            Some(Picked::Value(tag)) => (tag, None),
            Some(Picked::New(typed)) => {
                let label = Some(typed.trim()).filter(|label| !label.is_empty()).unwrap_or("New tag");
                let id = id_from_label(label, '_', "tag", |id| names.accepts(&id_kinds::TAG, id));
                let declaration = declare::declaration(self.cx.document, &id_kinds::TAG, &id, label);
                (id, declaration)
            }
            None => return,
        };
        let changes = bulk::add_tag(&self.selected_items(), &tag);
        self.cx.toast(Toast::done(format!("Added the tag to {}", counted(changes.len(), "item"))));
        self.cx.edit("Add a tag", [changes, declaration.unwrap_or_default()].concat());
    }

    pub(super) fn remove_tag_from(&mut self, button: &Response) {
        let choices = || {
            let mut counts = std::collections::BTreeMap::<&str, usize>::new();
            let tags = self.selected_items().into_iter().flat_map(|item| item.tags());
            tags.for_each(|tag| *counts.entry(tag).or_default() += 1);
            let label = |tag| self.cx.ruleset().label(&id_kinds::TAG, tag);
            counts
                .into_iter()
                .map(|(tag, count)| Choice::new(tag.to_owned(), label(tag), counted(count, "item")))
                .collect()
        };
        if let Some(tag) = pick_value(button, choices) {
            self.cx.edit("Remove a tag", bulk::remove_tag(&self.selected_items(), &tag));
        }
    }
}
