//! Deleting things, and asking what becomes of their uses.

use egui::Ui;

use super::{links, rows, users_of};
use crate::{
    document::Address,
    ruleset::edit::references::{self, Fate, Thing, User},
    shape::Declared,
    text::words::{counted, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, buttons},
            theme::GAP,
            toast::Toast,
            widgets::{Choice, caption, hint, pick_one, wrapped},
        },
    },
};

/// Deletes the things declared at these addresses, asking first if they are in use. Returns false, having done
/// nothing, when the addresses are not those of declared things.
pub fn delete(cx: &mut Cx<'_>, addresses: &[Address]) -> bool {
    let things: Option<Vec<Thing>> = addresses.iter().map(|address| Thing::at(cx.document, address)).collect();
    let Some(things) = things.filter(|things| !things.is_empty()) else { return false };
    let name = match &things[..] {
        [thing] => quoted(thing.label(cx.document)),
        _ => counted(things.len(), things[0].noun(cx.document)),
    };
    let found = references::uses_lost(cx.document, &things);
    if found.uses.is_empty() && found.look_alikes.is_empty() {
        finish(cx, &name, &things, &Fate::Leave);
        return true;
    }
    let removal = references::delete(cx.document, &things, &Fate::Remove).unwrap_or_default();
    let others = references::replacements(cx.document, &cx.report.names, &things);
    let must_replace = !removal.left.is_empty() && !others.is_empty();
    cx.open(Deleting {
        revision: cx.revision,
        count: found.uses.len(),
        users: users_of(cx.document, &found),
        look_alikes: references::users(cx.document, &found.look_alikes),
        removed: references::users(cx.document, removal.removed.iter().rev()),
        left: removal.left.len(),
        answer: if must_replace { Answer::Replace } else { Answer::Remove },
        replacement: None,
        name,
        things,
        others,
    });
    true
}

fn finish(cx: &mut Cx<'_>, name: &str, things: &[Thing], fate: &Fate) {
    match references::delete(cx.document, things, fate) {
        Ok(deletion) => cx.edit(format!("Delete {name}"), deletion.changes),
        Err(why) => cx.toast(Toast::failed(format!("Nothing was deleted. {why}"))),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Replace,
    Remove,
    Leave,
}

struct Deleting {
    /// All that follows is true of this revision only.
    revision: u64,
    name: String,
    things: Vec<Thing>,
    count: usize,
    users: Vec<User>,
    look_alikes: Vec<User>,
    /// What goes if the uses are removed, and how many of them cannot.
    removed: Vec<User>,
    left: usize,
    others: Vec<Declared>,
    answer: Answer,
    replacement: Option<usize>,
}

impl Deleting {
    /// Returns whether a link was followed.
    fn question(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let subject = if self.things.len() == 1 { "It is" } else { "They are" };
        wrapped(ui, format!("{subject} used in {}.", counted(self.count, "place")));
        let mut went = links(ui, cx, "uses", &self.users, 5);
        ui.add_space(GAP);
        if !self.others.is_empty() {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.answer, Answer::Replace, "Use another instead");
                let current = self.replacement.map_or("Pick one", |index| &self.others[index].label);
                let choice = |(index, other): (usize, &Declared)| Choice::new(index, &other.label, &other.id);
                let picked =
                    pick_one(ui, "Replacement", current, || self.others.iter().enumerate().map(choice).collect());
                if picked.is_some() {
                    (self.answer, self.replacement) = (Answer::Replace, picked);
                }
            });
        }
        ui.radio_value(&mut self.answer, Answer::Remove, "Remove the uses");
        ui.radio_value(&mut self.answer, Answer::Leave, "Leave them, and fix them later");
        if self.answer == Answer::Remove {
            if !self.removed.is_empty() {
                caption(ui, "Parts that are removed", |_| ());
                went |= rows(ui, cx, "removed", self.removed.len(), 4, |index| {
                    let User { label, place, first, count, .. } = &self.removed[index];
                    let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                    (format!("{}{more}", if place.is_empty() { "All" } else { place }), format!("of {label}"), first)
                });
            }
            if self.left > 0 {
                let stay = counted(self.left, "use");
                hint(ui, format!("{stay} cannot be removed without deleting more, and will name nothing."));
            }
        }
        went
    }
}

impl Dialog for Deleting {
    fn title(&self) -> String {
        format!("Delete {}?", self.name)
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if cx.revision != self.revision {
            cx.toast(Toast::failed("The ruleset changed meanwhile, so nothing was deleted"));
            return Flow::Close;
        }
        let mut went = self.count > 0 && self.question(ui, cx);
        if !self.look_alikes.is_empty() {
            caption(ui, "Spelt the same", |_| ());
            hint(ui, "Rulesmith does not know what the word means in these places, and leaves them as they are.");
            went |= links(ui, cx, "look-alikes", &self.look_alikes, 3);
        }
        let fate = match self.answer {
            Answer::Replace => self.replacement.map(|index| Fate::Replace(self.others[index].id.clone())),
            Answer::Remove => Some(Fate::Remove),
            Answer::Leave => Some(Fate::Leave),
        };
        let accept = || fate.iter().for_each(|fate| finish(cx, &self.name, &self.things, fate));
        buttons(ui, "Delete", fate.is_some(), accept).closed_if(went)
    }
}
