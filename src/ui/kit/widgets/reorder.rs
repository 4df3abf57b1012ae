//! Dragging a row to another place in its list.

use egui::{CursorIcon, Id, Response, Stroke, Ui};

use crate::ui::kit::theme::tokens;

struct Dragged {
    list: Id,
    index: usize,
}

/// Makes `row`, which must sense drags, both a source and a target. Gives the old and the new index on a drop.
pub fn reorder(ui: &Ui, row: &Response, list: Id, index: usize) -> Option<(usize, usize)> {
    row.dnd_set_drag_payload(Dragged { list, index });
    if row.dragged() {
        ui.set_cursor_icon(CursorIcon::Grabbing);
    }
    let from =
        row.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.list == list && dragged.index != index)?.index;
    let y = if from < index { row.rect.bottom() } else { row.rect.top() };
    ui.painter().hline(row.rect.x_range(), y, Stroke::new(2.0, tokens(ui).accent));
    row.dnd_release_payload::<Dragged>().map(|_| (from, index))
}
