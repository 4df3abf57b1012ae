//! When each command is available, and what it does.

use egui::Context;

use super::{
    app::App,
    engine::{EngineAddress, OpenFromEngine},
    files::{self, Leave},
    help, manual,
    new_ruleset::NewRuleset,
    palette::Palette,
    panes,
    session::Session,
};
use crate::{
    document::Address,
    shape::Editor,
    ui::{
        editor::{
            command::{Command, Needs},
            cx::Cx,
            list, members, problems, source,
        },
        games,
        kit::theme,
        ruleset::{
            catalog_files::CatalogFiles,
            engine::{CheckWithEngine, ConnectionForm},
            export::ExportDialog,
            grid,
            handout::HandoutDialog,
            new_item, references, spreadsheet, variants,
        },
    },
    workspace::{Theme, Workspace},
};

impl App {
    pub fn is_available(&self, command: Command) -> bool {
        let Some(Session { workspace: Workspace { editor, .. }, navigation, .. }) = &self.session else {
            return command.info().needs == Needs::Nothing;
        };
        match command {
            Command::Undo => editor.history().undo_label().is_some(),
            Command::Redo => editor.history().redo_label().is_some(),
            Command::Back => navigation.can_go_back(),
            Command::Forward => navigation.can_go_forward(),
            Command::ShowSource => navigation.selected().is_some(),
            Command::Add => navigation.section().is_some_and(|section| section.is_list()),
            Command::MoveToCatalog => {
                navigation.selection().member.is_some()
                    && navigation.section().is_some_and(|list| list.header.is_some())
            }
            Command::Find => navigation.tab().body.is_none(),
            Command::NextThing | Command::PreviousThing => {
                navigation.tab().body.is_none() && !navigation.tab().is_one_page
            }
            Command::Duplicate | Command::Delete | Command::MoveUp | Command::MoveDown => {
                navigation.selection().member.is_some()
            }
            _ => command.info().needs != Needs::Ruleset || crate::games::of(editor.format()).is_none(),
        }
    }

    pub(super) fn run(&mut self, command: Command, ctx: &Context) {
        if !self.is_available(command) {
            return;
        }
        let in_grid = self.with_cx(grid::is_shown) == Some(true);
        match command {
            Command::New => self.overlays.push(Box::new(NewRuleset::default())),
            Command::Open => files::ask_for_file(self),
            Command::OpenFolder => files::ask_for_folder(self),
            Command::Save => files::save(self, None),
            Command::SaveAs => files::save_as(self, None),
            Command::Changes => files::show_changes(self),
            Command::Export => self.in_document(|cx| cx.open(ExportDialog::new(cx))),
            Command::Handout => self.in_document(|cx| cx.open(HandoutDialog::default())),
            Command::CatalogFiles => self.in_document(|cx| cx.open(CatalogFiles)),
            Command::ImportGame => self.in_document(games::import::start),
            Command::ImportItems => self.in_document(spreadsheet::start_import),
            Command::ExportItems => self.in_document(spreadsheet::start_export),
            Command::CheckWithEngine => self.in_document(CheckWithEngine::start),
            Command::OpenFromEngine => self.overlays.push(Box::new(OpenFromEngine::default())),
            Command::EngineAddress => {
                self.overlays.push(Box::new(EngineAddress(ConnectionForm::new(ctx, &self.settings))));
            }
            Command::Close => files::unless_unsaved(self, Leave::Close),
            Command::Quit => files::unless_unsaved(self, Leave::Quit),

            Command::Undo => self.undo_or_redo(ctx, Editor::undo),
            Command::Redo => self.undo_or_redo(ctx, Editor::redo),
            Command::NewItem => self.in_document(new_item::open),
            Command::UseAsTemplate => self.in_document(new_item::open_like_selected),
            Command::Add => self.in_document(|cx| cx.format_ui.add(cx, cx.navigation.selection().section)),
            Command::Duplicate if in_grid => self.in_document(grid::duplicate),
            Command::Duplicate => self.in_document(members::duplicate),
            Command::Delete if in_grid => self.in_document(grid::delete),
            Command::Delete => self.in_document(members::delete),
            Command::MoveUp => self.in_document(|cx| members::shift(cx, -1)),
            Command::MoveDown => self.in_document(|cx| members::shift(cx, 1)),
            Command::MoveToCatalog if in_grid => self.in_document(grid::offer_move),
            Command::MoveToCatalog => self.in_document(|cx| references::offer_move(cx, cx.selected().as_slice())),
            Command::Variants => self.in_document(variants::start),
            Command::CopyItems => self.in_document(spreadsheet::copy),
            Command::PasteItems => self.in_document(spreadsheet::start_paste),
            Command::FixAll => self.in_document(problems::fix_all),

            Command::Palette => self.overlays.push(Box::new(Palette::default())),
            Command::Find if in_grid => self.in_document(grid::focus_search),
            // A page of tables has no list to search, and the palette finds its rows.
            Command::Find if self.with_cx(|cx| cx.navigation.tab().is_one_page) == Some(true) => {
                self.overlays.push(Box::new(Palette::default()));
            }
            Command::Find => self.in_document(list::focus_search),
            Command::ShowSource => self.in_document(show_source),
            Command::Back => self.in_document(|cx| cx.navigation.go_back(cx.document)),
            Command::Forward => self.in_document(|cx| cx.navigation.go_forward(cx.document)),
            Command::NextTab => self.in_document(|cx| step_tab(cx, 1)),
            Command::PreviousTab => self.in_document(|cx| step_tab(cx, -1)),
            Command::NextThing if in_grid => self.in_document(|cx| grid::turn_page(cx, 1)),
            Command::NextThing => self.in_document(|cx| list::step(cx, 1)),
            Command::PreviousThing if in_grid => self.in_document(|cx| grid::turn_page(cx, -1)),
            Command::PreviousThing => self.in_document(|cx| list::step(cx, -1)),
            Command::Grid => self.in_document(grid::toggle),
            Command::Problems => {
                if let Some(session) = &mut self.session {
                    session.show_problems = !session.show_problems;
                }
            }
            Command::NextProblem => self.in_document(problems::go_to_next),
            Command::Preview => {
                if let Some(session) = &mut self.session {
                    panes::toggle_preview(session, ctx, in_grid);
                }
            }
            Command::ZoomIn => self.set_zoom(ctx, ctx.zoom_factor() + 0.1),
            Command::ZoomOut => self.set_zoom(ctx, ctx.zoom_factor() - 0.1),
            Command::ZoomReset => self.set_zoom(ctx, 1.0),
            Command::LightTheme => self.set_theme(ctx, Theme::Light),
            Command::DarkTheme => self.set_theme(ctx, Theme::Dark),
            Command::SystemTheme => self.set_theme(ctx, Theme::System),

            Command::Manual => {
                if let Some(path) = self.manual_path.clone() {
                    self.files.writes.start(ctx, move || manual::open(&path));
                }
            }
            Command::Shortcuts => self.overlays.push(Box::new(help::Shortcuts)),
            Command::About => self.overlays.push(Box::new(help::About)),
        }
    }

    fn set_zoom(&mut self, ctx: &Context, zoom: f32) {
        let zoom = (zoom * 10.0).round().clamp(5.0, 30.0) / 10.0;
        self.settings.zoom = Some(zoom);
        ctx.set_zoom_factor(zoom);
    }

    fn set_theme(&mut self, ctx: &Context, theme: Theme) {
        self.settings.theme = theme;
        ctx.set_theme(theme::preference(theme));
    }

    /// Undoes or redoes, and shows where the change was unless the view has no forms to show it in.
    fn undo_or_redo(&mut self, ctx: &Context, step: fn(&mut Editor) -> Option<Address>) {
        self.work(
            ctx,
            move |editor| (editor.document().clone(), step(editor)),
            |app, (before, place)| {
                app.with_cx(|cx| match place {
                    _ if cx.navigation.tab().body.is_some() && cx.navigation.section().is_none() => {
                        source::show_change(cx, &before)
                    }
                    Some(place) if cx.navigation.owner(&place).is_some() => cx.go(place),
                    _ => {}
                });
            },
        );
    }
}

fn show_source(cx: &mut Cx<'_>) {
    if let Some(address) = cx.selected() {
        cx.navigation.go_to_source(&address);
    }
}

/// Goes round from the last tab to the first.
fn step_tab(cx: &mut Cx<'_>, by: isize) {
    let tab = (cx.navigation.current as isize + by).rem_euclid(cx.navigation.tabs.len() as isize);
    cx.navigation.open_tab(tab as usize);
}
