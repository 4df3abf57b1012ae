//! What a view is given: the document to read, and a queue for all that it wants done.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    path::PathBuf,
};

use super::{command::Command, dialog::Dialog, format_ui::FormatUi, navigation::Navigation, pick::Pick};
use crate::{
    document::{Address, Change, Document, Run},
    shape::{Checker, Draft, Format, Problem, Refusal, Report},
    ui::kit::toast::Toast,
    workspace::{Settings, Store},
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
    /// Runs on the document as it is once all before it is done.
    Then(Continuation),
    /// Work on the document that may take long. No edit comes between it and what it leads to.
    Compute(Box<dyn FnOnce(&Document) -> Outcome + Send>),
    /// Reads files while editing goes on. What it leads to is dropped if the document is closed first.
    Read(Box<dyn FnOnce() -> Outcome + Send>),
    /// Writes a file while editing goes on, and says how that went even if the document is closed first.
    Write(Box<dyn FnOnce() -> Toast + Send>),
    /// Asks for a path, and goes on unless the author cancels.
    PickPath(Pick, WithPath),
    CopyText(String),
    /// Has the document checked by other rules from now on.
    SetChecker(Box<dyn Checker>),
    SaveSettings,
}

pub type Continuation = Box<dyn FnOnce(&mut Cx<'_>)>;
pub type WithPath = Box<dyn FnOnce(&mut Cx<'_>, PathBuf)>;

/// What work on another thread leads to on the UI thread.
pub type Outcome = Box<dyn FnOnce(&mut Cx<'_>) + Send>;

impl Action {
    /// Whether text that is still being typed must be in the document first.
    pub fn needs_typed_text(&self) -> bool {
        !matches!(self, Self::Edit { .. } | Self::Go(_) | Self::Reveal(_) | Self::Toast(_) | Self::Dialog(_))
    }
}

/// What views remember while a document is open, one value of each type.
#[derive(Default)]
pub struct Memory(HashMap<TypeId, Box<dyn Any>>);

impl Memory {
    pub fn get<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value is stored under its own type")
    }
}

/// Raised by whoever makes the report anew.
#[derive(Default)]
pub struct ReportEdition(pub u64);

pub struct Cx<'a> {
    pub document: &'a Document,
    pub format: &'static dyn Format,
    pub format_ui: &'static dyn FormatUi,
    /// The files that the document was read from, once it has some.
    pub store: Option<&'a Store>,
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
    /// The thing that the form shows: a list member, or else the section itself.
    pub fn selected(&self) -> Option<Address> {
        self.navigation.selected()
    }

    /// Changes whenever the report may have, which it also does between two changes of the document.
    pub fn report_key(&mut self) -> u64 {
        self.memory.get::<ReportEdition>().0
    }

    /// Lends a view its remembered state together with this context.
    pub fn with_state<T: Default + 'static, R>(&mut self, view: impl FnOnce(&mut Self, &mut T) -> R) -> R {
        let mut state = std::mem::take(self.memory.get::<T>());
        let result = view(self, &mut state);
        *self.memory.get::<T>() = state;
        result
    }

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

    /// Queues one undo step. `label` follows "Undo" in the menu: "Add seller".
    pub fn edit(&mut self, label: impl Into<String>, changes: impl Into<Vec<Change>>) {
        self.queue.push(Action::Edit { label: label.into(), changes: changes.into(), run: None });
    }

    /// Queues an edit that joins the one before while the same widget keeps the focus.
    pub fn edit_in(&mut self, widget: egui::Id, label: impl Into<String>, changes: impl Into<Vec<Change>>) {
        self.queue.push(Action::Edit { label: label.into(), changes: changes.into(), run: Some(Run(widget.value())) });
    }

    /// Runs `next` on the document as it is once all that is queued so far is done.
    pub fn then(&mut self, next: impl FnOnce(&mut Cx<'_>) + 'static) {
        self.queue.push(Action::Then(Box::new(next)));
    }

    /// Runs something that may take long on a large document, then `next` with its result. No edit comes between.
    pub fn compute<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&Document) -> T + Send + 'static,
        next: impl FnOnce(&mut Cx<'_>, T) + Send + 'static,
    ) {
        self.queue.push(Action::Compute(Box::new(|document| {
            let result = job(document);
            Box::new(|cx| next(cx, result))
        })));
    }

    /// Reads from the disk on another thread, then runs `next` on the document as it is by then.
    pub fn read<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
        next: impl FnOnce(&mut Cx<'_>, T) + Send + 'static,
    ) {
        self.queue.push(Action::Read(Box::new(|| {
            let result = job();
            Box::new(|cx| next(cx, result))
        })));
    }

    /// Writes to the disk on another thread, and shows the toast that this gives.
    pub fn write(&mut self, job: impl FnOnce() -> Toast + Send + 'static) {
        self.queue.push(Action::Write(Box::new(job)));
    }

    /// Asks for a path, and calls `next` unless the author cancels. A file is replaced only with their consent.
    pub fn pick_path(&mut self, pick: Pick, next: impl FnOnce(&mut Cx<'_>, PathBuf) + 'static) {
        self.queue.push(Action::PickPath(pick, Box::new(next)));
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

    pub fn open_tab_with_id(&mut self, id: &str) {
        if let Some(tab) = self.navigation.tab_with_id(id) {
            self.open_tab(tab);
        }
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
