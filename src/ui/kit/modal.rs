//! The frame and the closing buttons that every modal shares.

use egui::{Align, Context, Id, Key, Layout, Modal, Modifiers, Popup, ScrollArea, Ui};

use super::{
    theme::GAP,
    widgets::{primary_button, scroll_to_focus},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

impl Flow {
    #[must_use]
    pub fn closed_if(self, is_done: bool) -> Self {
        if is_done { Self::Close } else { self }
    }
}

/// A modal that fits the window however small that is. Escape closes only the topmost.
pub fn modal(ctx: &Context, id: Id, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> Flow) -> Flow {
    let had_popup = Popup::is_any_open(ctx);
    let room = ctx.content_rect().size();
    let frame = egui::Frame::window(&ctx.global_style());
    let response = Modal::new(id).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(room.x - 60.0));
        let height = room.y - 110.0;
        ui.set_max_height(height + 40.0);
        ui.heading(title);
        ui.add_space(GAP);
        ScrollArea::vertical()
            .max_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                let flow = body(ui);
                scroll_to_focus(ui);
                flow
            })
            .inner
    });
    let escaped = || ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    if response.is_top_modal && !had_popup && escaped() { Flow::Close } else { response.inner }
}

/// The closing row: a primary button and "Cancel". Calls `accept` on the first.
pub fn buttons(ui: &mut Ui, primary: &str, enabled: bool, accept: impl FnOnce()) -> Flow {
    button_row(ui, |ui| {
        let accepted = ui.add_enabled_ui(enabled, |ui| primary_button(ui, primary)).inner.clicked();
        if accepted {
            accept();
        }
        if ui.button("Cancel").clicked() || accepted { Flow::Close } else { Flow::Stay }
    })
}

/// The closing row of a dialog that has nothing to cancel.
pub fn close_button(ui: &mut Ui, label: &str) -> Flow {
    button_row(ui, |ui| if primary_button(ui, label).clicked() { Flow::Close } else { Flow::Stay })
}

/// Lays buttons out from the right.
pub fn button_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(1.5 * GAP);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}
