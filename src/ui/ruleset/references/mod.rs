//! The uses of declared things in the window: who uses one, and renaming, deleting and moving it without breaking them.

pub mod counts;
mod deleting;
mod following;
mod min_version;
mod moving;
#[cfg(test)]
mod tests;

use egui::{RichText, Role, ScrollArea, Ui};

pub use deleting::delete;
pub use following::{IdsFollowLabels, follow_label};
pub use min_version::api_status;
pub use moving::{can_move, offer_move};

use crate::{
    document::{Address, Change, Document},
    ruleset::edit::references::{self, Found, Thing, User},
    shape::Refusal,
    text::words::{counted, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, close_button},
            theme::{GAP, ROW, tokens},
            toast::Toast,
            widgets::{Row, caption, failure, hint, wrapped},
        },
    },
};

/// The thing that is declared at an address.
fn thing_at(cx: &Cx<'_>, address: &Address) -> Option<Thing> {
    Thing::at(cx.document, address)
}

/// Changes the id at an address, and every use of it, as one undo step.
pub fn rename(cx: &mut Cx<'_>, address: &Address, new: &str) {
    let Some(thing) = thing_at(cx, address) else { return cx.edit("Rename", [Change::set(address.clone(), new)]) };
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
        let (old, new) = (format!("catalogs/{}.json", thing.id), format!("catalogs/{new}.json"));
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

/// Rows that lead to their values, in a box of at most `most` rows. Returns whether one was followed.
fn links(ui: &mut Ui, cx: &mut Cx<'_>, id: &str, users: &[User], most: usize) -> bool {
    rows(ui, cx, id, users.len(), most, |index| {
        let User { noun, label, place, first, count } = &users[index];
        let detail = [noun.as_str(), place].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        (label.clone(), if *count > 1 { format!("{detail} +{}", count - 1) } else { detail }, first)
    })
}

/// `row` gives a row's label, its detail and where it leads. Only those in view are laid out.
fn rows<'a>(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    id: &str,
    len: usize,
    most: usize,
    row: impl Fn(usize) -> (String, String, &'a Address),
) -> bool {
    let mut went = false;
    // Half a row more shows that the list goes on.
    let height = ROW * if len > most { most as f32 + 0.5 } else { len as f32 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show_rows(ui, ROW, len, |ui, visible| {
            for (label, detail, address) in visible.map(&row) {
                let mut link = Row::new(RichText::new(&label).color(tokens(ui).accent)).detail(&detail);
                link.role = Role::Link;
                if link.show(ui).accessible_name(format!("Go to {label}")).on_hover_text(&detail).clicked() {
                    cx.go(address.clone());
                    went = true;
                }
            }
        });
    });
    went
}

fn users_of(document: &crate::document::Document, found: &Found) -> Vec<User> {
    references::users(document, found.uses.iter().map(|found| &found.address))
}

#[derive(Default)]
struct UsedBy(Background<(u64, Address), (Address, usize, Vec<User>)>);

/// The end of every preview: what names the selected thing.
pub fn used_by(ui: &mut Ui, cx: &mut Cx<'_>) {
    let header = || cx.navigation.section()?.header_address().cloned();
    let selected = if cx.navigation.selection().member.is_some() { cx.selected() } else { header() };
    let Some(thing) = selected.and_then(|address| thing_at(cx, &address)).filter(|thing| thing.can_be_used()) else {
        return;
    };
    cx.with_state(|cx, UsedBy(background): &mut UsedBy| {
        let address = thing.address.clone();
        let answer = background.get(ui.ctx(), (cx.revision, address.clone()), || {
            let (document, thing) = (cx.document.clone(), thing.clone());
            move || {
                let found = references::uses_lost(&document, std::slice::from_ref(&thing));
                (thing.address, found.uses.len(), users_of(&document, &found))
            }
        });
        let answer = match answer {
            Ok(answer) => answer,
            Err(why) => {
                caption(ui, "Used by", |_| {});
                return failure(ui, why);
            }
        };
        let Some((_, count, users)) = answer.filter(|(of, ..)| *of == address) else { return };
        caption(ui, "Used by", |ui| {
            if *count > 0 {
                ui.weak(counted(*count, "use"));
            }
        });
        if users.is_empty() {
            hint(ui, format!("Nothing refers to this {} by its id", thing.noun(cx.document)));
        } else {
            links(ui, cx, "used by", users, 10);
        }
    });
}
