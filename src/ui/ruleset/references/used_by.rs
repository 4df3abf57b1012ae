//! The list of what names the selected thing.

use egui::Ui;

use super::{links, users_of};
use crate::{
    document::Address,
    ruleset::edit::references::{self, Thing, User},
    text::words::counted,
    ui::{
        editor::cx::Cx,
        kit::{
            background::Background,
            widgets::{caption, failure, hint},
        },
    },
};

#[derive(Default)]
struct UsedBy(Background<(u64, Address), (Address, usize, Vec<User>)>);

/// The end of every preview: what names the selected thing.
pub fn used_by(ui: &mut Ui, cx: &mut Cx<'_>) {
    let header = || cx.navigation.section()?.header_address().cloned();
    let selected = if cx.navigation.selection().member.is_some() { cx.selected() } else { header() };
    let Some(thing) = selected.and_then(|address| Thing::at(cx.document, &address)).filter(|thing| thing.can_be_used())
    else {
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
