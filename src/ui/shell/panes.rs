//! The arrangement of an open document: tabs, list, form, preview, problems and status.

use egui::{CentralPanel, Context, Frame, Panel, Role, ScrollArea, Ui, UiBuilder, UiStackInfo};

use super::{session::Session, status};
use crate::{
    ui::{
        editor::{
            cx::{Action, Cx},
            list, page, problems,
        },
        kit::{
            theme::{self, PADDING, tokens},
            widgets::{Row, scroll_to_focus},
        },
        ruleset::grid,
    },
    workspace::Settings,
};

/// Below this width the tabs show only their icons.
const ROOMY: f32 = 1120.0;
/// Below this width the form and the preview take turns.
const CRAMPED: f32 = 900.0;
/// Below this width the grid needs the preview's room.
const WIDE: f32 = 1600.0;

pub fn show(ui: &mut Ui, session: &mut Session, settings: &mut Settings, queue: &mut Vec<Action>) {
    let (tokens, width) = (tokens(ui), ui.available_width());
    // Panes remember a size for each of the two, so that zooming in and out again restores them.
    let is_roomy = width >= ROOMY;
    let with_grid = grid::is_shown(&mut session.cx(settings, queue));
    let with_preview = shows_preview(session, ui.ctx(), with_grid);
    let bar = Panel::bottom("status").resizable(false).frame(theme::panel(tokens.chrome, PADDING, 0));
    bar.show(ui, |ui| status::show(ui, session, settings, queue));

    let with_problems = session.show_problems;
    let cx = &mut session.cx(settings, queue);
    let tab = cx.navigation.current;
    let strip = Panel::left("tabs").resizable(false).exact_size(if is_roomy { 164.0 } else { 42.0 });
    strip.frame(theme::panel(tokens.chrome, 6, 6)).show(ui, |ui| tab_strip(ui, cx));
    if with_problems {
        let panel = Panel::bottom(("problems", is_roomy))
            .resizable(true)
            .default_size(170.0)
            .size_range(80.0..=(ui.available_height() * 0.6).max(80.0));
        panel.frame(theme::panel(tokens.panel, 6, 2)).show(ui, |ui| problems::show(ui, cx));
    }

    let body = if with_grid { Some(grid::show as _) } else { cx.navigation.tab().body };
    let preview = cx.navigation.tab().preview.filter(|_| with_preview);
    let centre = CentralPanel::no_frame();
    // A tab that is one form has nothing to list.
    let is_one_form = matches!(&cx.navigation.tab().sections[..], [only] if !only.is_list() && only.detail.is_none());
    if body.is_none() && !is_one_form && !cx.navigation.tab().is_one_page {
        let panel = Panel::left(("list", is_roomy))
            .resizable(true)
            .default_size(222.0)
            .size_range(150.0..=(width * 0.3).max(150.0));
        panel.frame(Frame::NONE.inner_margin(6)).show(ui, |ui| on_page(ui, |ui| list::show(ui, cx)));
    }
    match preview {
        Some(preview) if width < CRAMPED => {
            centre.show(ui, |ui| on_page(ui, |ui| preview_pane(ui, cx, preview)));
            return;
        }
        Some(preview) => {
            let most = (ui.available_width() - 380.0).max(260.0);
            let panel =
                Panel::right(("preview", is_roomy)).resizable(true).default_size(360.0).size_range(260.0..=most);
            panel.frame(Frame::NONE).show(ui, |ui| on_page(ui, |ui| preview_pane(ui, cx, preview)));
        }
        None => {}
    }
    crate::ui::editor::glyphs::notice(ui, cx);
    centre.show(ui, |ui| on_page(ui, |ui| body.unwrap_or(page::show)(ui, cx)));
    debug_assert_eq!(tab, cx.navigation.current, "a view changed the tab in the middle of a frame");
}

/// The window is cleared to the colour of the page, which a software renderer does far sooner than it fills it.
/// Scroll areas must still be told of that colour, as their edges fade into it.
fn on_page(ui: &mut Ui, add_contents: impl FnOnce(&mut Ui)) {
    let unpainted = UiStackInfo::default().with_frame(theme::panel(tokens(ui).page, 0, 0));
    ui.scope_builder(UiBuilder::new().ui_stack_info(unpainted), add_contents);
}

fn has_room_for_preview(ctx: &Context, with_grid: bool) -> bool {
    ctx.content_rect().width() >= if with_grid { WIDE } else { CRAMPED }
}

fn shows_preview(session: &Session, ctx: &Context, with_grid: bool) -> bool {
    session.show_preview.unwrap_or_else(|| has_room_for_preview(ctx, with_grid))
}

pub fn toggle_preview(session: &mut Session, ctx: &Context, with_grid: bool) {
    let wanted = !shows_preview(session, ctx, with_grid);
    session.show_preview = (wanted != has_room_for_preview(ctx, with_grid)).then_some(wanted);
}

fn tab_strip(ui: &mut Ui, cx: &mut Cx<'_>) {
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, tab) in cx.navigation.tabs.clone().iter().enumerate() {
            if tab.starts_group {
                ui.separator();
            }
            let mut row = Row::new(tab.title).icon(tab.icon).tally(cx.navigation.tab_tally(index));
            row.role = Role::Tab;
            if row.selected(index == cx.navigation.current).show(ui).clicked() {
                cx.open_tab(index);
            }
        }
    });
}

fn preview_pane(ui: &mut Ui, cx: &mut Cx<'_>, preview: fn(&mut Ui, &mut Cx<'_>)) {
    let scroll = ScrollArea::vertical().id_salt(("preview", cx.navigation.current)).auto_shrink(false);
    scroll.show(ui, |ui| {
        theme::panel(egui::Color32::TRANSPARENT, PADDING, 6).show(ui, |ui| {
            preview(ui, cx);
            cx.format_ui.preview_footer(ui, cx);
            scroll_to_focus(ui);
        })
    });
}
