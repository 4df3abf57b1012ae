//! The uses of declared things in the window: who uses one, and renaming, deleting and moving it without breaking them.

pub mod counts;
mod deleting;
mod following;
mod min_version;
mod moving;
mod renaming;
#[cfg(test)]
mod tests;
mod used_by;

use egui::{RichText, Role, ScrollArea, Ui};

pub use deleting::delete;
pub use following::{IdsFollowLabels, follow_label};
pub use min_version::api_status;
pub use moving::{can_move, offer_move};
pub use renaming::rename;
pub use used_by::used_by;

use crate::{
    document::{Address, Document},
    ruleset::edit::references::{self, Found, User},
    text::words::joined,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{ROW, tokens},
            widgets::Row,
        },
    },
};

/// Rows that lead to their values, in a box of at most `most` rows. Returns whether one was followed.
fn links(ui: &mut Ui, cx: &mut Cx<'_>, id: &str, users: &[User], most: usize) -> bool {
    rows(ui, cx, id, users.len(), most, |index| {
        let User { noun, label, place, first, count } = &users[index];
        let detail = joined([noun.as_str(), place], " · ");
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

fn users_of(document: &Document, found: &Found) -> Vec<User> {
    references::users(document, found.uses.iter().map(|found| &found.address))
}
