//! What a view is given: the document to read, and a queue for all that it wants done.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
};

use super::{app::App, command::Command, dialog::Dialog, navigation::Navigation, toast::Toast};
use crate::{
    document::{Address, Change, Document, Run},
    ruleset::model::Ruleset,
    shape::{Draft, Format, Problem, Refusal, Report},
    workspace::Settings,
};

/// Done after the frame is drawn, in order. Only here does a document change, so nothing can bypass undo.
pub enum Action {
    Edit {
        label: String,
        changes: Vec<Change>,
        run: Option<Run>,
    },
    /// Shows a value: its tab, its row and its field.
    Go(Address),
    /// Scrolls to a field of the form in view, and focuses it.
    Reveal(Address),
    Command(Command),
    Toast(Toast),
    Dialog(Box<dyn Dialog>),
    /// Anything else that needs the whole application.
    With(AppAction),
}

pub type AppAction = Box<dyn FnOnce(&mut App, &egui::Context)>;

/// What views remember while a document is open, one value of each type.
#[derive(Default)]
pub struct Memory(HashMap<TypeId, Box<dyn Any>>);

impl Memory {
    pub fn get<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value is stored under its own type")
    }
}

/// The layers that are switched on for every preview.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActiveLayers(pub Vec<String>);

pub struct Cx<'a> {
    pub document: &'a Document,
    pub format: &'static dyn Format,
    /// Without the problems that the author has muted.
    pub report: &'a Report,
    /// Changes whenever the document does.
    pub revision: u64,
    /// A view never changes the tab here, since the rest of the frame is drawn for the tab that it began with. It
    /// queues the change with [`go`](Self::go), [`open_tab`](Self::open_tab) or the like.
    pub navigation: &'a mut Navigation,
    pub memory: &'a mut Memory,
    pub settings: &'a mut Settings,
    pub queue: &'a mut Vec<Action>,
}

impl<'a> Cx<'a> {
    pub fn is_ruleset(&self) -> bool {
        super::tabs::is_ruleset(self.format)
    }

    pub fn ruleset(&self) -> Ruleset<'a> {
        Ruleset::new(self.document)
    }

    /// The thing that the form shows: a list member, or else the section itself.
    pub fn selected(&self) -> Option<Address> {
        self.navigation.selected()
    }

    pub fn layers(&mut self) -> Vec<String> {
        self.memory.get::<ActiveLayers>().0.clone()
    }

    /// Lends a view its remembered state together with this context.
    pub fn with_state<T: Default + 'static, R>(&mut self, view: impl FnOnce(&mut Self, &mut T) -> R) -> R {
        let mut state = std::mem::take(self.memory.get::<T>());
        let result = view(self, &mut state);
        *self.memory.get::<T>() = state;
        result
    }

    /// Queues one undo step. `label` follows "Undo" in the menu: "Add seller".
    pub fn draft(&self) -> Draft {
        Draft::new(self.document, self.format)
    }

    /// Makes a drafted edit, or says why not. Gives what the drafting gave.
    pub fn edit_drafted<T>(
        &mut self,
        label: impl Into<String>,
        build: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
    ) -> Option<T> {
        let mut draft = self.draft();
        let built = build(&mut draft).inspect_err(|refusal| self.refuse(refusal)).ok()?;
        self.edit(label, draft.into_changes());
        Some(built)
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        self.queue.push(Action::Toast(Toast::failed(refusal)));
    }

    pub fn edit(&mut self, label: impl Into<String>, changes: impl Into<Vec<Change>>) {
        self.queue.push(Action::Edit { label: label.into(), changes: changes.into(), run: None });
    }

    /// Queues an edit that joins the one before while the same widget keeps the focus.
    pub fn edit_in(&mut self, widget: egui::Id, label: impl Into<String>, changes: impl Into<Vec<Change>>) {
        self.queue.push(Action::Edit { label: label.into(), changes: changes.into(), run: Some(Run(widget.value())) });
    }

    /// Runs `next` on the document as it is once all that is queued so far is done.
    pub fn then(&mut self, next: impl FnOnce(&mut Cx<'_>) + 'static) {
        self.queue.push(Action::With(Box::new(|app, _| app.with_cx(next).unwrap_or_default())));
    }

    /// Runs something that may take long on a large document, then `next` with its result. No edit comes between.
    pub fn work_out<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&Document) -> T + Send + 'static,
        next: impl FnOnce(&mut Cx<'_>, T) + 'static,
    ) {
        self.queue.push(Action::With(Box::new(|app, ctx| {
            app.work(
                ctx,
                |editor| job(editor.document()),
                |app, result| {
                    app.with_cx(|cx| next(cx, result));
                },
            );
        })));
    }

    pub fn go(&mut self, address: Address) {
        self.queue.push(Action::Go(address));
    }

    pub fn go_to_source(&mut self, address: Address) {
        self.then(move |cx| cx.navigation.go_to_source(&address));
    }

    pub fn go_to_problem(&mut self, problem: &Problem) {
        let problem = problem.clone();
        self.then(move |cx| cx.navigation.go_to_problem(&problem, cx.document));
    }

    pub fn open_tab(&mut self, tab: usize) {
        self.then(move |cx| cx.navigation.open_tab(tab));
    }

    pub fn reveal(&mut self, address: Address) {
        self.queue.push(Action::Reveal(address));
    }

    pub fn run(&mut self, command: Command) {
        self.queue.push(Action::Command(command));
    }

    pub fn toast(&mut self, toast: Toast) {
        self.queue.push(Action::Toast(toast));
    }

    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.queue.push(Action::Dialog(Box::new(dialog)));
    }

    /// Text that leads to a value.
    pub fn link(&mut self, ui: &mut egui::Ui, text: &str, to: &Address) {
        if ui.link(text).clicked() {
            self.go(to.clone());
        }
    }
}
