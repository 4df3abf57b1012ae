//! Keeping the focused control in view.

use egui::Ui;

use crate::ui::kit::theme::ROW;

/// Call last inside a scroll area, so that Tab never leads out of sight.
pub fn scroll_to_focus(ui: &Ui) {
    let (key, focused) = (ui.scope_id().with("focused"), ui.memory(|memory| memory.focused()));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, None), focused)) == focused {
        return;
    }
    let control = focused.and_then(|id| ui.read_response(id)).filter(|control| control.layer_id == ui.layer_id());
    if let Some(control) =
        control.filter(|control| ui.min_rect().intersects(control.rect) && !ui.clip_rect().contains_rect(control.rect))
    {
        ui.scroll_to_rect(control.rect.expand2(egui::vec2(0.0, ROW)), None);
    }
}
