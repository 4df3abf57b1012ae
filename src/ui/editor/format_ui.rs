//! What a format adds to the generic editor.

use egui::Ui;
use serde_json::Value;

use super::{
    cx::Cx,
    form::{Field, Form},
    members,
    signposts::Topic,
    tab::Tab,
};
use crate::{
    document::{Address, Change, Document, Node},
    shape::{Code, Format, Key, Shape},
    text::words::in_sentence,
};

/// Each default is what the shape alone gives.
pub trait FormatUi {
    /// Every tab but Source.
    fn tabs(&self, document: &Document, format: &dyn Format) -> Vec<Tab>;

    /// Other words that a search finds tabs, sections and fields by.
    fn keywords(&self, _document: &Document) -> Vec<(Topic, Vec<String>)> {
        Vec::new()
    }

    /// Adds a thing to a section of the tab in view.
    fn add(&self, cx: &mut Cx<'_>, section: usize) {
        members::append_new(cx, section);
    }

    /// Deletes a value together with what names it. Returns false, having done nothing, if it is a plain value.
    fn delete(&self, _cx: &mut Cx<'_>, _address: &Address) -> bool {
        false
    }

    /// Changes the id at an address.
    fn rename(&self, cx: &mut Cx<'_>, id: &Address, new: &str) {
        cx.edit("Rename", [Change::set(id.clone(), new)]);
    }

    /// The changes that keep the id of a thing that is not fresh in step with its new label, where it should be.
    fn follow_label(&self, _cx: &mut Cx<'_>, _thing: &Address, _label: &str) -> Vec<Change> {
        Vec::new()
    }

    /// Whether the thing at an address has another list to move to.
    fn can_move(&self, _cx: &Cx<'_>, _thing: &Address) -> bool {
        false
    }

    /// Draws a whole page by hand. Returns whether it did.
    fn page<'a>(&self, _form: &mut Form<'_, 'a>, _ui: &mut Ui, _field: &Field<'a>) -> bool {
        false
    }

    /// Draws one field by hand. Returns whether it did.
    fn field<'a>(&self, _form: &mut Form<'_, 'a>, _ui: &mut Ui, _field: &Field<'a>) -> bool {
        false
    }

    /// Draws the control of one single value by hand. Returns whether it did.
    fn control<'a>(&self, _form: &mut Form<'_, 'a>, _ui: &mut Ui, _field: &Field<'a>, _width: f32) -> bool {
        false
    }

    /// The keys of an object that [`field`](Self::field) draws as one box when it is given the first of them.
    fn keys_in_one_box(&self, _object: &Field<'_>) -> &'static [&'static str] {
        &[]
    }

    /// Whether [`field`](Self::field) draws this object as a row rather than as a group.
    fn is_one_row(&self, _field: &Field<'_>) -> bool {
        false
    }

    /// Whether a list's members of two keys are drawn as rows.
    fn lists_pairs_as_rows(&self) -> bool {
        false
    }

    /// Whether a value's own control chooses its sort, so that adding one need not ask.
    fn chooses_own_sort(&self, _shape: &Shape) -> bool {
        false
    }

    /// Whether a number may stand where the shape has text.
    fn reads_numbers_as_text(&self) -> bool {
        false
    }

    /// What is written before a key's control when it shares a row.
    fn joint(&self, _key: &Key) -> Option<&'static str> {
        None
    }

    /// How a value reads in a summary, if not as its parts.
    fn summary(&self, _cx: &Cx<'_>, _shape: &Shape, _node: Node<'_>) -> Option<String> {
        None
    }

    /// Whether an object may be given a key beside those that it has.
    fn is_offered(&self, _cx: &Cx<'_>, _object: &Address, _key: &Key) -> bool {
        true
    }

    /// Makes the blank value that a field starts with what an author most likely means.
    fn improve_new(&self, _cx: &Cx<'_>, _field: &Field<'_>, _new: &mut Value) {}

    /// The changes that remove what is there only for this value's sake. They go after those that remove the value.
    fn leftovers(&self, _cx: &Cx<'_>, _value: &Address) -> Vec<Change> {
        Vec::new()
    }

    /// Adjusts a new member to those that a list has already.
    fn fit_to_list(&self, _cx: &Cx<'_>, _list: &Field<'_>, _new: &mut Value) {}

    /// Makes the changes that add a field, with any that must come with it.
    fn add_field(&self, cx: &mut Cx<'_>, field: &Field<'_>, changes: Vec<Change>) {
        cx.edit(format!("Add {}", in_sentence(&field.name)), changes);
    }

    /// Drawn in the toolbar, from the right.
    fn toolbar(&self, _ui: &mut Ui, _cx: &mut Cx<'_>) {}

    /// Drawn in the tooltip of the toolbar's badge: what the verdict leaves out.
    fn verdict_tooltip(&self, _ui: &mut Ui, _cx: &mut Cx<'_>) {}

    /// Whether the problems with a code are so alike that many of them can be listed as one.
    fn are_alike(&self, _code: &Code) -> bool {
        true
    }

    /// Drawn above the list of problems, from the right.
    fn problem_tools(&self, _ui: &mut Ui, _cx: &mut Cx<'_>) {}

    /// Drawn at the end of the status bar.
    fn status(&self, _ui: &mut Ui, _cx: &mut Cx<'_>) {}

    /// Drawn under every preview.
    fn preview_footer(&self, _ui: &mut Ui, _cx: &mut Cx<'_>) {}
}
