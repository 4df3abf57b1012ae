//! Choosing a file: by the system's own dialog, or by typing a path where there is none.

use std::{
    path::{MAIN_SEPARATOR, Path, PathBuf},
    time::{Duration, Instant},
};

use egui::{
    Context, Id, Key, RichText, ScrollArea, Ui,
    text::{CCursor, CCursorRange},
};

use super::Task;
use crate::{
    ui::{
        app::{App, Overlay},
        cx::Action,
        dialog::{Flow, button_row, modal},
        theme::{ROW, tokens},
        widgets::{Icon, Row, hint, primary_button, text_box, wrapped},
    },
    workspace::{TypedPath, default_folder},
};

/// With no dialog to show, the system answers at once just as if it had been cancelled. No person is that quick.
const TOO_QUICK: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Pick {
    title: String,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Open(&'static [&'static str]),
    Folder,
    Save(String),
}

impl Pick {
    pub fn open(title: &str, extensions: &'static [&'static str]) -> Self {
        Self { title: title.to_owned(), kind: Kind::Open(extensions) }
    }

    pub fn folder(title: &str) -> Self {
        Self { title: title.to_owned(), kind: Kind::Folder }
    }

    pub fn save(title: &str, file_name: &str) -> Self {
        Self { title: title.to_owned(), kind: Kind::Save(file_name.to_owned()) }
    }

    fn ask_system(self, folder: &Path) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new().set_title(self.title).set_directory(folder);
        match self.kind {
            _ if cfg!(test) => None,
            Kind::Open(extensions) => {
                dialog.add_filter("Files that open here", extensions).add_filter("All files", &["*"]).pick_file()
            }
            Kind::Folder => dialog.pick_folder(),
            Kind::Save(name) => dialog.set_file_name(name).save_file(),
        }
    }

    /// A name to save under gets the suggested extension if it has none.
    fn completed(&self, path: PathBuf) -> PathBuf {
        match &self.kind {
            Kind::Save(name) if path.extension().is_none() => {
                path.with_extension(Path::new(name).extension().unwrap_or_default())
            }
            _ => path,
        }
    }
}

type Then = Box<dyn FnOnce(PathBuf, &mut App, &Context)>;

/// Asks for a path, and calls `then` unless the author cancels. A file is replaced only with their consent.
pub fn choose(pick: Pick, then: impl FnOnce(PathBuf, &mut App, &Context) + 'static) -> Action {
    Action::With(Box::new(|app, ctx| {
        let near =
            app.session.as_ref().and_then(|session| session.workspace.path()).or(app.settings.recent.first().cloned());
        let folder = near.and_then(|path| Some(path.parent()?.to_owned())).unwrap_or_else(default_folder);
        let text = folder.join(if let Kind::Save(name) = &pick.kind { name } else { "" }).display().to_string();
        let asked = pick.clone();
        let system = Task::spawn(ctx, move || {
            let start = Instant::now();
            (asked.ask_system(&folder), start.elapsed())
        });
        app.overlays.push(Box::new(Picking {
            pick,
            system: Some(system),
            text,
            typed: None,
            then: Some(Box::new(then)),
        }));
    }))
}

struct Picking {
    pick: Pick,
    system: Option<Task<(Option<PathBuf>, Duration)>>,
    text: String,
    /// What `text` names. `None` when it was changed by other means than typing.
    typed: Option<TypedPath>,
    then: Option<Then>,
}

impl Overlay for Picking {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        let mut chosen = None;
        if let Some(answer) = self.system.as_ref().and_then(Task::poll) {
            self.system = None;
            match answer {
                Ok((Some(path), _)) if self.pick.completed(path.clone()) == path => chosen = Some(path),
                // The system did not ask about replacing the file with the extension added.
                Ok((Some(path), _)) => {
                    let typed = TypedPath::new(&self.pick.completed(path).display().to_string());
                    chosen = (!typed.is_file).then(|| typed.path.clone());
                    (self.text, self.typed) = (typed.path.display().to_string(), None);
                }
                Ok((None, took)) if took > TOO_QUICK => return Flow::Close,
                _ => {}
            }
        }
        let flow =
            modal(ctx, Id::unique("pick a file"), &self.pick.title.clone(), 560.0, |ui| self.body(ui, &mut chosen));
        let Some((path, then)) = chosen.and_then(|path| Some((path, self.then.take()?))) else { return flow };
        app.queue.push(Action::With(Box::new(|app, ctx| then(path, app, ctx))));
        Flow::Close
    }
}

impl Picking {
    fn body(&mut self, ui: &mut Ui, chosen: &mut Option<PathBuf>) -> Flow {
        let label = hint(
            ui,
            if self.system.is_some() { "Choose in the other window, or type a path" } else { "Type or paste a path" },
        );
        // A whole path typed after the suggested folder replaces it.
        if let Some(at) = self.text.rfind("//").filter(|at| *at > 0 && !self.text.contains(':')) {
            self.text.drain(..=at);
            self.typed = None;
        }
        let mut field = text_box(&mut self.text).desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.clone().labelled_by(label.id);
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.typed.is_none() {
            field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.text.chars().count()))));
            field.state.store(ui.ctx(), response.id);
        }
        if self.typed.is_none() || is_entered {
            response.request_focus();
        }
        let mut typed = self.typed.take().filter(|_| !response.changed()).unwrap_or_else(|| TypedPath::new(&self.text));
        let is_save = matches!(self.pick.kind, Kind::Save(_));
        if is_save && !typed.is_folder && self.pick.completed(typed.path.clone()) != typed.path {
            typed = TypedPath {
                near: typed.near,
                ..TypedPath::new(&self.pick.completed(typed.path).display().to_string())
            };
        }
        let clicked = self.listing(ui, &typed);
        let (verb, is_usable) = match is_save {
            true => (if typed.is_file { "Replace" } else { "Save" }, !typed.is_folder && !self.text.trim().is_empty()),
            false => ("Open", typed.is_file || typed.is_folder),
        };
        if is_save && typed.is_file {
            wrapped(ui, RichText::new("A file of this name is there already").color(tokens(ui).warning));
        }
        let flow = button_row(ui, |ui| {
            let button = ui.add_enabled_ui(is_usable, |ui| primary_button(ui, verb)).inner;
            let why_not = if is_save { "Add a file name" } else { "Nothing is at this path" };
            if button.on_disabled_hover_text(why_not).clicked() || (is_entered && is_usable && verb != "Replace") {
                *chosen = Some(typed.path.clone());
            }
            if ui.button("Cancel").clicked() { Flow::Close } else { Flow::Stay }
        });
        match clicked {
            Some(text) => self.text = text,
            None => self.typed = Some(typed),
        }
        flow
    }

    /// What the typed folder holds. Returns the path of a row that was clicked.
    fn listing(&self, ui: &mut Ui, typed: &TypedPath) -> Option<String> {
        let area = ScrollArea::vertical().max_height(8.0 * ROW).min_scrolled_height(8.0 * ROW).auto_shrink(false);
        let rows = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW, typed.near.len(), |ui, rows| {
                let mut clicked = None;
                for near in &typed.near[rows] {
                    if Row::new(&near.name)
                        .icon(if near.is_folder { Icon::Folder } else { Icon::File })
                        .show(ui)
                        .clicked()
                    {
                        let name = if let Kind::Save(name) = &self.pick.kind { name } else { "" };
                        let path = near.path.display().to_string();
                        let in_folder = format!("{}{MAIN_SEPARATOR}{name}", path.trim_end_matches(MAIN_SEPARATOR));
                        clicked = Some(if near.is_folder { in_folder } else { path });
                    }
                }
                clicked
            })
        });
        rows.inner.inner
    }
}
