//! The box for a thing's own id. It commits on Enter or on leaving the box, as a rename.

use egui::{Id, Key, Ui};

use super::{Field, Form, new};
use crate::{
    document::Address,
    shape::Type,
    text::words::quoted,
    ui::{
        editor::cx::Cx,
        kit::{toast::Toast, widgets::text_box},
    },
};

/// An id being typed. It is kept outside the form, so that it is committed even if the form is never drawn again.
#[derive(Default)]
struct Pending(Option<Typing>);

struct Typing {
    widget: Id,
    address: Address,
    /// The id when typing began. If the document no longer has it there, the text is dropped.
    old: Option<String>,
    text: String,
}

pub fn pending_id_field(cx: &mut Cx<'_>) -> Option<Id> {
    cx.memory.get::<Pending>().0.as_ref().map(|typing| typing.widget)
}

/// Keeps an id that is being typed with its thing, wherever `follow` says that now is. Returns false if it is gone.
pub fn follow_pending_id(cx: &mut Cx<'_>, follow: impl Fn(&Address) -> Option<Address>) -> bool {
    let pending = &mut cx.memory.get::<Pending>().0;
    let Some(typing) = pending.take() else { return true };
    *pending = follow(&typing.address).map(|address| Typing { address, ..typing });
    pending.is_some()
}

pub(super) fn move_pending_id(cx: &mut Cx<'_>, from: Id, to: Id) {
    if let Some(typing) = cx.memory.get::<Pending>().0.as_mut().filter(|typing| typing.widget == from) {
        typing.widget = to;
    }
}

pub fn commit_pending_id(cx: &mut Cx<'_>) {
    let Some(Typing { address, old, text, .. }) = cx.memory.get::<Pending>().0.take() else { return };
    let (new, current) = (text.trim(), cx.document.node(&address).str());
    if current != old.as_deref() || current == Some(new) {
        return;
    }
    new::forget_fresh(cx);
    let rule =
        cx.format.locate(cx.document, &address).map(|located| &located.shape.resolve(cx.document.node(&address)).ty);
    match rule {
        Some(Type::Text(rule)) if !rule.allows(new) => {
            let why = rule.pattern.and_then(|pattern| (pattern.fault)(new));
            let why = why.unwrap_or_else(|| format!("It must be {} to {} characters long", rule.min, rule.max));
            cx.toast(Toast::failed(format!("The id was not changed to {}. {why}", quoted(new))));
        }
        _ => cx.format_ui.rename(cx, &address, new),
    }
}

impl<'a> Form<'_, 'a> {
    pub(super) fn id_box(&mut self, ui: &mut Ui, field: &Field<'a>, width: f32) {
        let (widget, old) = (self.id_of(field), field.node.str().map(str::to_owned));
        let typed = self.cx.memory.get::<Pending>().0.as_ref().filter(|typing| typing.widget == widget);
        let mut text = typed.map(|typing| typing.text.clone()).or(old.clone()).unwrap_or_default();
        let response = self.boxed(ui, field, text_box(&mut text), width);
        if response.changed() {
            if pending_id_field(self.cx).is_some_and(|other| other != widget) {
                commit_pending_id(self.cx);
            }
            self.cx.memory.get::<Pending>().0 = Some(Typing { widget, address: field.address.clone(), old, text });
        }
        if pending_id_field(self.cx) == Some(widget) {
            match ui.input(|input| [Key::Enter, Key::Escape].map(|key| input.key_pressed(key))) {
                [true, _] => commit_pending_id(self.cx),
                [_, true] => self.cx.memory.get::<Pending>().0 = None,
                _ => {}
            }
        }
    }
}
