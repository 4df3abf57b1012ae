//! Choosing a file: by the system's own dialog, or by typing a path where there is none.

use std::{
    path::{MAIN_SEPARATOR, Path, PathBuf},
    sync::Arc,
};

use egui::{
    Context, Id, RichText, ScrollArea, Ui,
    text::{CCursor, CCursorRange},
};

use super::{
    Purpose, Request,
    system_dialog::{self, Answer, SystemDialog},
};
use crate::{
    ui::{
        editor::pick::{Kind, Pick},
        kit::{
            background::Background,
            modal::{Flow, button_row, modal},
            theme::{ROW, tokens},
            widgets::{Icon, Row, failure, hint, left_by_enter, primary_button, text_box, wrapped},
        },
        shell::app::{App, Overlay},
    },
    workspace::{Near, Settings, TypedPath, default_folder},
};

/// What a typed text names, with the extension that a save would add.
fn look_up(pick: &Pick, text: &str) -> TypedPath {
    let typed = TypedPath::new(text);
    let completed = pick.completed(typed.path.clone());
    if typed.is_folder || completed == typed.path {
        return typed;
    }
    TypedPath { near: typed.near, ..TypedPath::new(&completed.display().to_string()) }
}

/// Where the author last saved for this purpose.
fn remembered_folder<'a>(
    settings: &'a mut Settings,
    pick: &Pick,
    purpose: &Purpose,
) -> Option<&'a mut Option<PathBuf>> {
    match (&pick.kind, purpose) {
        (Kind::Save(_), Purpose::SaveAs(_)) => Some(&mut settings.save_folder),
        (Kind::Save(_), _) => Some(&mut settings.export_folder),
        _ => None,
    }
}

/// The folder that is offered. For a document that has a file, "Save as" offers the folder of that file.
fn first_folder(app: &mut App, pick: &Pick, purpose: &Purpose) -> PathBuf {
    let parent = |path: PathBuf| path.parent().map(Path::to_owned);
    let own = app.session.as_ref().and_then(|session| session.workspace.path()).and_then(parent);
    let remembered = remembered_folder(&mut app.settings, pick, purpose).and_then(|folder| folder.clone());
    let folder = if matches!(purpose, Purpose::SaveAs(_)) { own.or(remembered) } else { remembered.or(own) };
    folder.or_else(|| app.settings.recent.first().cloned().and_then(parent)).unwrap_or_else(default_folder)
}

/// Asks for a path. A file is replaced only with the author's consent.
pub fn start(app: &mut App, pick: Pick, purpose: Purpose, ctx: &Context) {
    let folder = first_folder(app, &pick, &purpose);
    let mut picking = Picking::new(pick.clone(), purpose, &folder);
    if let Some(dialog) = app.files.system_dialog.clone() {
        picking.system = Some(SystemDialog::open(ctx, move || system_dialog::ask(dialog, &pick, &folder)));
    }
    app.overlays.push(Box::new(picking));
}

struct Picking {
    pick: Pick,
    purpose: Option<Purpose>,
    system: Option<SystemDialog>,
    text: String,
    /// `text` was changed by other means than typing, so the cursor goes to its end.
    was_set: bool,
    /// Enter was pressed, and waits until it is known what `text` names.
    is_entered: bool,
    /// A text, and what it names.
    looked_up: Background<String, Arc<(String, TypedPath)>>,
}

impl Overlay for Picking {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        let mut chosen = None;
        if let Some(answer) = self.system.as_ref().and_then(SystemDialog::poll) {
            self.system = None;
            match answer {
                Answer::Chosen(path) => chosen = Some(path),
                Answer::WouldReplace(path) => self.set_text(path.display().to_string()),
                Answer::Cancelled => return Flow::Close,
                Answer::NoDialog => {}
            }
        }
        let title = self.pick.title.clone();
        let flow = match &mut self.system {
            Some(system) if !system.is_passed_over => {
                system.show_cover(ctx, &title);
                Flow::Stay
            }
            _ if chosen.is_some() => Flow::Close,
            _ => modal(ctx, Id::unique("pick a file"), &title, 560.0, |ui| self.body(ui, &mut chosen)),
        };
        let Some((path, purpose)) = chosen.and_then(|path| Some((path, self.purpose.take()?))) else { return flow };
        if let Some(folder) = remembered_folder(&mut app.settings, &self.pick, &purpose) {
            // JSON cannot hold a path that is not Unicode.
            *folder = path.parent().filter(|folder| folder.to_str().is_some()).map(Path::to_owned);
            app.files.writes.wants_settings_saved = true;
        }
        app.files.request(Request::UsePath(path, purpose));
        Flow::Close
    }
}

impl Picking {
    fn new(pick: Pick, purpose: Purpose, folder: &Path) -> Self {
        Self {
            text: folder.join(if let Kind::Save(name) = &pick.kind { name } else { "" }).display().to_string(),
            pick,
            purpose: Some(purpose),
            system: None,
            was_set: true,
            is_entered: false,
            looked_up: Background::default(),
        }
    }

    fn set_text(&mut self, text: String) {
        self.text = text;
        self.was_set = true;
    }

    fn body(&mut self, ui: &mut Ui, chosen: &mut Option<PathBuf>) -> Flow {
        let label = hint(ui, "Type or paste a path");
        // A whole path typed after the suggested folder replaces it.
        if let Some(at) = self.text.rfind("//").filter(|at| *at > 0 && !self.text.contains(':')) {
            self.text.drain(..=at);
            self.was_set = true;
        }
        let mut field = text_box(&mut self.text).desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.clone().labelled_by(label.id);
        let is_entered = left_by_enter(&response);
        if self.was_set {
            field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.text.chars().count()))));
            field.state.store(ui.ctx(), response.id);
        }
        if std::mem::take(&mut self.was_set) || is_entered {
            response.request_focus();
        }
        self.is_entered = is_entered || (self.is_entered && !response.changed());
        let looked_up = self.looked_up.get(ui.ctx(), self.text.clone(), || {
            let (pick, text) = (self.pick.clone(), self.text.clone());
            move || {
                let typed = look_up(&pick, &text);
                Arc::new((text, typed))
            }
        });
        let looked_up = looked_up.inspect_err(|why| failure(ui, why)).ok().flatten().cloned();
        let clicked = self.listing(ui, looked_up.as_deref().map_or(&[], |(_, typed)| &typed.near));
        let typed = looked_up.as_deref().filter(|(text, _)| *text == self.text).map(|(_, typed)| typed);
        let is_entered = typed.is_some() && std::mem::take(&mut self.is_entered);

        let is_save = matches!(self.pick.kind, Kind::Save(_));
        let replaces = is_save && typed.is_some_and(|typed| typed.is_file);
        let usable = typed.filter(|typed| match is_save {
            true => !typed.is_folder && !self.text.trim().is_empty(),
            false => typed.is_file || typed.is_folder,
        });
        let (verb, why_not) = match is_save {
            true => (if replaces { "Replace" } else { "Save" }, "Add a file name"),
            false => ("Open", "Nothing is at this path"),
        };
        if replaces {
            wrapped(ui, RichText::new("A file of this name is there already").color(tokens(ui).warning));
        }
        let flow = button_row(ui, |ui| {
            let button = ui.add_enabled_ui(usable.is_some(), |ui| primary_button(ui, verb)).inner;
            if (button.on_disabled_hover_text(why_not).clicked() || (is_entered && !replaces))
                && let Some(typed) = usable
            {
                *chosen = Some(typed.path.clone());
            }
            if ui.button("Cancel").clicked() { Flow::Close } else { Flow::Stay }
        });
        if let Some(text) = clicked {
            self.set_text(text);
        }
        flow
    }

    /// What the typed folder holds. Returns the path of a row that was clicked.
    fn listing(&self, ui: &mut Ui, entries: &[Near]) -> Option<String> {
        let area = ScrollArea::vertical().max_height(8.0 * ROW).min_scrolled_height(8.0 * ROW).auto_shrink(false);
        let rows = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW, entries.len(), |ui, rows| {
                let mut clicked = None;
                for near in &entries[rows] {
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

#[cfg(test)]
mod tests {
    use egui::Key;

    use super::*;
    use crate::ui::tests::Driver;

    /// A window behind a system dialog that will give this answer once the tasks are released.
    fn behind_dialog(answer: Answer) -> Driver {
        let mut window = Driver::start();
        window.tasks.hold();
        let mut picking = Picking::new(Pick::open("Open", &["json"]), Purpose::Open, Path::new(""));
        picking.system = Some(SystemDialog::open(&window.harness.ctx, || answer));
        window.app().overlays.push(Box::new(picking));
        window.settle();
        window
    }

    #[test]
    fn our_picker_stays_away_while_the_systems_is_open_and_both_end_together() {
        let mut window = behind_dialog(Answer::Cancelled);
        assert!(window.key(Key::Escape).sees("Choose in the other window") && !window.sees("Type or paste a path"));
        window.tasks.release();
        assert!(!window.settle().app().has_modal());
    }

    #[test]
    fn a_path_is_typed_where_the_system_has_no_dialog_or_never_shows_it() {
        let mut window = behind_dialog(Answer::NoDialog);
        window.tasks.release();
        assert!(window.settle().sees("Type or paste a path"));
        assert!(behind_dialog(Answer::Cancelled).click("No other window? Type a path").sees("Type or paste a path"));
    }
}
