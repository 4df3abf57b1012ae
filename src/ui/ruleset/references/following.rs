//! Ids that follow their labels, in a new ruleset that no saved game can name yet.

use crate::{
    document::{Address, Change},
    ruleset::edit::references::{self, Thing},
    ui::editor::cx::Cx,
};

/// True from "New ruleset" until it is exported or closed.
#[derive(Default)]
pub struct IdsFollowLabels(pub bool);

/// The rename that goes with a new label. There is none once the author has given the thing an id of their own.
pub fn follow_label(cx: &mut Cx<'_>, thing: &Address, label: &str) -> Option<Vec<Change>> {
    // The id of a catalog that has a file is the name of that file.
    let follows = cx.memory.get::<IdsFollowLabels>().0 && cx.document.texts().len() == 1;
    let declared = Thing::at(cx.document, thing).filter(|_| follows)?;
    let (draft, list) = (cx.draft(), thing.parent()?);
    let id_for = |label: &str| draft.free_id(&list, label, Some(&declared.id));
    if id_for(cx.document.node(thing).get("label").str()?) != declared.id {
        return None;
    }
    references::rename(cx.document, &declared, &id_for(label)).ok().map(|renaming| renaming.changes)
}
