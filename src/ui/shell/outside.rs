//! Keeping typing with the thing that it was meant for, when a change on disk moves or removes that thing.

use egui::Context;

use super::app::App;
use crate::{
    document::{Address, Document, follow},
    ui::{
        editor::{
            cx::{Action, Cx},
            form,
        },
        kit::toast::Toast,
        ruleset::grid,
    },
};

/// The document and the selection before a change from disk is taken in.
pub struct Before {
    revision: u64,
    document: Document,
    selected: Option<Address>,
}

impl Before {
    pub fn of(cx: &mut Cx<'_>) -> Self {
        Self { revision: cx.revision, document: cx.document.clone(), selected: cx.selected() }
    }
}

/// Call once the change is taken in. What was being typed follows its thing, or stops.
pub fn keep_place(app: &mut App, ctx: &Context, Before { revision, document: before, selected }: Before) {
    let Some(session) = &mut app.session else { return };
    let editor = &session.workspace.editor;
    if editor.revision() == revision || before.differences(editor.document()).next().is_none() {
        return;
    }

    let dialogs = session.dialogs.len();
    session.dialogs.retain(|dialog| dialog.survives_outside_change());
    let mut has_stopped = session.dialogs.len() < dialogs;

    let has_modal = app.has_modal();
    app.with_cx(|cx| {
        let after = cx.document;
        let follow = |address: &Address| follow(address, &before, after);
        form::forget_fresh(cx);
        has_stopped |= !form::follow_pending_id(cx, follow);
        has_stopped |= !form::follow_focus(ctx, cx, follow);
        if selected.is_some_and(|selected| follow(&selected) != cx.selected()) {
            cx.navigation.start_afresh();
            grid::stop_typing(cx);
            if let Some(focused) = ctx.memory(|memory| memory.focused()).filter(|_| !has_modal) {
                ctx.memory_mut(|memory| memory.surrender_focus(focused));
                has_stopped = true;
            }
        }
    });
    if has_stopped {
        let words =
            "What you were editing was changed or removed on disk, so typing there has stopped. Undo brings it back";
        app.queue.push(Action::Toast(Toast::failed(words)));
    }
}
