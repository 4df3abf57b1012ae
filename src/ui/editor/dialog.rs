//! Modal dialogs about the open document.

use egui::Ui;

use super::cx::Cx;
use crate::ui::kit::modal::Flow;

pub trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        440.0
    }

    /// Draws the body and ends with [`buttons`](crate::ui::kit::modal::buttons). Escape closes the dialog without a call.
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow;

    /// True while it waits for an outcome that the author must see. Nothing closes it meanwhile.
    fn is_waiting(&self) -> bool {
        false
    }

    /// False for a dialog that keeps addresses, which a change on disk may give to other things. It is then closed.
    fn survives_outside_change(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
