//! Files that one side renamed while the other edited them.

use std::{borrow::Cow, sync::Arc};

use rustc_hash::FxHashSet;

use crate::document::{Document, Node, Text};

pub(super) struct Rename {
    pub from: Arc<str>,
    pub to: Arc<str>,
}

impl Rename {
    pub fn apply_to(&self, document: &mut Document) {
        if let Some(text) = document.text(&self.from).map(|text| text.renamed(&self.to)) {
            document.remove(&self.from);
            document.add(text);
        }
    }
}

/// The files of `base` that `editor` changed and that `renamer` has under another name.
pub(super) fn of_edited_files(base: &Document, renamer: &Document, editor: &Document) -> Vec<Rename> {
    let is_new = |text: &&Text| base.text(text.name()).is_none() && editor.text(text.name()).is_none();
    let mut added: Vec<&Text> = renamer.texts().filter(is_new).collect();
    let mut renames = Vec::new();
    for old in base.texts().filter(|old| renamer.text(old.name()).is_none()) {
        if editor.text(old.name()).is_none_or(|edited| edited.same_bytes(old)) {
            continue;
        }
        let scored = added.iter().enumerate().map(|(index, new)| (likeness(old, new), index));
        if let Some((_, index)) = scored.max().filter(|(likeness, _)| *likeness >= 50) {
            renames.push(Rename { from: old.name().clone(), to: added.remove(index).name().clone() });
        }
    }
    renames
}

/// The percentage of two texts' distinct values that both have.
fn likeness(a: &Text, b: &Text) -> usize {
    let [a, b] = [a, b].map(|text| {
        let mut values = FxHashSet::default();
        collect_scalars(text.root(), &mut values);
        values
    });
    a.intersection(&b).count() * 100 / a.len().max(b.len()).max(1)
}

fn collect_scalars<'a>(node: Node<'a>, values: &mut FxHashSet<Cow<'a, str>>) {
    if !node.is_list() && !node.is_object() {
        values.insert(node.raw());
    }
    for inner in node.items().chain(node.members().map(|(_, member)| member)) {
        collect_scalars(inner, values);
    }
}
