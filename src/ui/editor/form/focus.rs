//! Which field has the focus, so that the focus can stay with it when a change on disk moves it.

use egui::{Context, Id, TextEdit};

use super::{Field, Form};
use crate::{document::Address, ui::editor::cx::Cx};

#[derive(Default)]
struct LastFocused(Option<FocusedField>);

struct FocusedField {
    form: Id,
    depth: usize,
    address: Address,
}

/// The id of a field's control, in a form whose root is `depth` steps deep.
pub(super) fn widget_id(form: Id, depth: usize, address: &Address) -> Id {
    form.with(address.steps().get(depth..))
}

impl Form<'_, '_> {
    pub(super) fn note_focus(&mut self, field: &Field<'_>) {
        let focused = FocusedField { form: self.id, depth: self.depth, address: field.address.clone() };
        self.cx.memory.get::<LastFocused>().0 = Some(focused);
    }
}

/// Moves the focus and the cursor to where `follow` says the focused field now is. Returns false if it is gone.
pub fn follow_focus(ctx: &Context, cx: &mut Cx<'_>, follow: impl Fn(&Address) -> Option<Address>) -> bool {
    let Some(FocusedField { form, depth, address }) = cx.memory.get::<LastFocused>().0.take() else { return true };
    let old = widget_id(form, depth, &address);
    if !ctx.memory(|memory| memory.has_focus(old)) {
        return true;
    }
    let Some(new) = follow(&address).map(|address| widget_id(form, depth, &address)) else {
        ctx.memory_mut(|memory| memory.surrender_focus(old));
        return false;
    };
    if new != old {
        TextEdit::load_state(ctx, old).unwrap_or_default().store(ctx, new);
        ctx.memory_mut(|memory| memory.request_focus(new));
        keep_cursor(ctx, new);
        super::id::move_pending_id(cx, old, new);
    }
    true
}

/// Marks a box that took over the focus in the middle of typing, and so must not select all of its text.
#[derive(Clone, Default)]
struct KeepsCursor;

pub(super) fn keep_cursor(ctx: &Context, widget: Id) {
    ctx.data_mut(|data| data.insert_temp(widget, KeepsCursor));
}

pub(super) fn take_keeps_cursor(ctx: &Context, widget: Id) -> bool {
    ctx.data_mut(|data| data.remove_temp::<KeepsCursor>(widget)).is_some()
}
