//! Changing an id together with its uses.

use egui::Ui;

use super::links;
use crate::{
    document::{Address, Change, Document},
    ruleset::{
        edit::references::{self, Thing, User},
        model::files::catalog_file,
    },
    shape::Refusal,
    text::words::{counted, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            theme::GAP,
            toast::Toast,
            widgets::{hint, wrapped},
        },
    },
};

/// Changes the id at an address, and every use of it, as one undo step.
pub fn rename(cx: &mut Cx<'_>, address: &Address, new: &str) {
    let Some(thing) = Thing::at(cx.document, address) else {
        return cx.edit("Rename", [Change::set(address.clone(), new)]);
    };
    let new = new.to_owned();
    let job = move |document: &Document| (references::rename(document, &thing, &new), thing, new);
    cx.compute(job, |cx, (renaming, thing, new)| finish_rename(cx, renaming, &thing, &new));
}

fn finish_rename(cx: &mut Cx<'_>, renaming: Result<references::Renaming, Refusal>, thing: &Thing, new: &str) {
    let renaming = match renaming {
        Ok(renaming) => renaming,
        Err(why) => return cx.toast(Toast::failed(format!("The id was not changed to {}. {why}", quoted(new)))),
    };
    cx.edit(format!("Rename {}", thing.described()), renaming.changes);
    let done = format!("Renamed {} to {}, with {}", quoted(&thing.id), quoted(new), counted(renaming.uses, "use"));
    if !renaming.look_alikes.is_empty() {
        // The file of a catalog has another name afterwards, so the values are looked up in the changed document.
        let (old, new) = (catalog_file(&thing.id), catalog_file(new));
        cx.then(move |cx| {
            let is_renamed = |address: &&mut Address| *address.file == old && cx.document.text(&old).is_none();
            let mut places = renaming.look_alikes;
            for address in places.iter_mut().filter(is_renamed) {
                address.file = new.as_str().into();
            }
            cx.open(LookAlikes { done, users: references::users(cx.document, &places) });
        });
    } else if renaming.uses > 0 {
        cx.toast(Toast::done(done));
    }
}

struct LookAlikes {
    done: String,
    users: Vec<User>,
}

impl Dialog for LookAlikes {
    fn title(&self) -> String {
        "Some text was left as it is".to_owned()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        wrapped(ui, format!("{}.", self.done));
        hint(
            ui,
            "These places hold the old word too, but Rulesmith does not know what it means there. If one of \
             them names the same thing, change it by hand.",
        );
        ui.add_space(GAP);
        let went = links(ui, cx, "look-alikes", &self.users, 8);
        close_button(ui, "Close").closed_if(went)
    }
}
