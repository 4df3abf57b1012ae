//! Text in a box that is not a value yet, such as `-` or `1.`.

use egui::{Id, Ui};

use crate::document::Node;

#[derive(Clone)]
struct Kept {
    text: String,
    /// The document's text for the value as of the last keystroke. If that changes by other means, the draft is void.
    written: Option<String>,
}

/// What a box shows: the author's own spelling while they type, else the document's.
pub struct Draft {
    id: Id,
    pub text: String,
    /// The text is the author's, and may not be in the document.
    pub is_own: bool,
}

impl Draft {
    pub fn load(ui: &Ui, id: Id, node: Node<'_>) -> Self {
        let written = node.str().map_or_else(|| node.raw().into_owned(), str::to_owned);
        let kept = ui.data(|data| data.get_temp::<Kept>(id));
        let kept = kept.filter(|kept| kept.written.as_ref().is_none_or(|old| *old == written));
        let is_own = kept.is_some();
        ui.data_mut(|data| match &kept {
            Some(kept) => drop(data.insert_temp(id, Kept { written: Some(written.clone()), text: kept.text.clone() })),
            None => data.remove::<Kept>(id),
        });
        Self { id, text: kept.map_or(written, |kept| kept.text), is_own }
    }

    /// Keeps the text after a keystroke, whatever that made of the document.
    pub fn keep(&self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(self.id, Kept { text: self.text.clone(), written: None }));
    }

    pub fn discard(&self, ui: &Ui) {
        ui.data_mut(|data| data.remove::<Kept>(self.id));
    }
}
