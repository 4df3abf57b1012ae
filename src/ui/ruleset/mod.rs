//! A Marinara ruleset in the window: its tabs, its hand-laid-out forms and its dialogs.

pub mod catalog_files;
mod context;
pub mod engine;
pub mod export;
mod forms;
pub mod grid;
pub mod handout;
mod item_ticks;
mod keywords;
pub mod new_item;
pub mod preview;
mod recipes;
pub mod references;
pub mod spreadsheet;
mod tabs;
mod unjudged;
pub mod variants;

use egui::Ui;
use serde_json::Value;

use super::editor::{
    cx::Cx,
    form::{Field, Form},
    format_ui::FormatUi,
    signposts::Topic,
    tab::Tab,
};
use crate::{
    document::{Address, Change, Document, Node},
    engine::ENGINE_REFUSES,
    ruleset::{
        edit::{formula, offers, starts},
        model::Ruleset,
    },
    shape::{Code, Format, Key, Shape},
};

pub struct RulesetUi;

impl FormatUi for RulesetUi {
    fn tabs(&self, document: &Document, _format: &dyn Format) -> Vec<Tab> {
        tabs::all(Ruleset::new(document))
    }

    fn keywords(&self, document: &Document) -> Vec<(Topic, Vec<String>)> {
        keywords::all(Ruleset::new(document))
    }

    fn add(&self, cx: &mut Cx<'_>, section: usize) {
        new_item::add_at_once(cx, section);
    }

    fn delete(&self, cx: &mut Cx<'_>, address: &Address) -> bool {
        references::delete(cx, std::slice::from_ref(address))
    }

    fn rename(&self, cx: &mut Cx<'_>, id: &Address, new: &str) {
        references::rename(cx, id, new);
    }

    fn follow_label(&self, cx: &mut Cx<'_>, thing: &Address, label: &str) -> Vec<Change> {
        references::follow_label(cx, thing, label).unwrap_or_default()
    }

    fn can_move(&self, cx: &Cx<'_>, thing: &Address) -> bool {
        references::can_move(cx, thing)
    }

    fn page<'a>(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) -> bool {
        forms::page(form, ui, field)
    }

    fn field<'a>(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) -> bool {
        forms::field(form, ui, field)
    }

    fn control<'a>(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, width: f32) -> bool {
        forms::control(form, ui, field, width)
    }

    fn keys_in_one_box(&self, object: &Field<'_>) -> &'static [&'static str] {
        forms::amount::keys_in_one_box(object)
    }

    fn is_one_row(&self, field: &Field<'_>) -> bool {
        forms::is_one_row(field)
    }

    fn chooses_own_sort(&self, shape: &Shape) -> bool {
        forms::is_reference(shape)
    }

    fn joint(&self, key: &Key) -> Option<&'static str> {
        forms::joint(key)
    }

    fn summary(&self, cx: &Cx<'_>, shape: &Shape, node: Node<'_>) -> Option<String> {
        forms::words(cx, shape, node)
    }

    fn is_offered(&self, cx: &Cx<'_>, object: &Address, key: &Key) -> bool {
        offers::is_offered(cx.ruleset(), object, key.name)
    }

    fn improve_new(&self, cx: &Cx<'_>, field: &Field<'_>, new: &mut Value) {
        starts::improve(cx.ruleset(), &field.address, field.shape, field.key, new);
    }

    fn leftovers(&self, cx: &Cx<'_>, value: &Address) -> Vec<Change> {
        let helpers = formula::helpers_of(cx.ruleset(), cx.document.node(value));
        helpers.into_iter().chain(forms::emptied_group(cx.ruleset(), value)).map(Change::Remove).collect()
    }

    fn fit_to_list(&self, cx: &Cx<'_>, list: &Field<'_>, new: &mut Value) {
        forms::fit_to_list(cx, list, new);
    }

    fn add_field(&self, cx: &mut Cx<'_>, field: &Field<'_>, changes: Vec<Change>) {
        forms::add(cx, field, changes);
    }

    fn toolbar(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        tabs::layers::layer_switch(ui, cx);
    }

    fn verdict_tooltip(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        unjudged::show(ui, cx);
    }

    fn are_alike(&self, code: &Code) -> bool {
        code != &ENGINE_REFUSES
    }

    fn problem_tools(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        engine::CheckWithEngine::button(ui, cx);
    }

    fn status(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        catalog_files::size_status(ui, cx);
        references::api_status(ui, cx);
    }

    fn preview_footer(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        references::used_by(ui, cx);
    }
}
