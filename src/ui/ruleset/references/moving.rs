//! Moving entries to another catalog.

use egui::Ui;

use crate::{
    document::Address,
    ruleset::{
        edit::references::{self, Renaming, Thing},
        model::Catalog,
        schema::id_kinds,
    },
    shape::Refusal,
    text::words::{counted, quoted},
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            cached::Cached,
            modal::{Flow, buttons},
            theme::{GAP, tokens},
            toast::Toast,
            widgets::{hint, wrapped},
        },
    },
};

/// The other catalogs that hold such entries as the one at an address.
fn targets<'a>(cx: &Cx<'a>, entry: &Address) -> Vec<Catalog<'a>> {
    let own = cx.ruleset().entry_at(entry).map(|(catalog, _)| catalog);
    cx.ruleset()
        .catalogs()
        .filter(|other| own.is_some_and(|own| own.holds == other.holds && own.id != other.id))
        .collect()
}

pub fn can_move(cx: &Cx<'_>, entry: &Address) -> bool {
    !targets(cx, entry).is_empty()
}

/// Asks which catalog these entries are to move to.
pub fn offer_move(cx: &mut Cx<'_>, entries: &[Address]) {
    let things =
        entries.iter().filter_map(|entry| Thing::at(cx.document, entry)).filter(|thing| id_kinds::is_entry(thing.kind));
    let items: Vec<(Thing, String)> = things.map(|thing| (thing.clone(), thing.id)).collect();
    let Some((first, _)) = items.first() else { return cx.toast(Toast::failed("Select an item to move")) };
    let mut catalogs = targets(cx, &first.address);
    if items.iter().any(|(item, _)| item.owner != first.owner) {
        catalogs.extend(first.owner.as_deref().and_then(|own| cx.ruleset().catalog(own)));
    }
    if catalogs.is_empty() {
        return cx.toast(Toast::failed("There is no other catalog to move to. Add one first"));
    }
    let name = match &items[..] {
        [_] => quoted(first.label(cx.document)),
        _ => counted(items.len(), first.noun(cx.document)),
    };
    let catalogs = catalogs.iter().map(|catalog| (catalog.id.to_owned(), catalog.label().to_owned())).collect();
    cx.open(Moving { revision: cx.revision, name, items, catalogs, chosen: 0, plan: Cached::default() });
}

struct Moving {
    revision: u64,
    name: String,
    items: Vec<(Thing, String)>,
    /// The id and the label of each.
    catalogs: Vec<(String, String)>,
    chosen: usize,
    plan: Cached<usize, Result<Renaming, Refusal>>,
}

impl Dialog for Moving {
    fn title(&self) -> String {
        format!("Move {} to", self.name)
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if cx.revision != self.revision {
            cx.toast(Toast::failed("The ruleset changed meanwhile, so nothing was moved"));
            return Flow::Close;
        }
        for (index, (id, label)) in self.catalogs.iter().enumerate() {
            ui.radio_value(&mut self.chosen, index, if label.trim().is_empty() { id } else { label });
        }
        ui.add_space(GAP);
        let (to, label) = &self.catalogs[self.chosen];
        let plan = self.plan.get(self.chosen, || references::move_items(cx.document, &self.items, to));
        match plan {
            Ok(plan) if plan.uses > 0 => hint(ui, format!("{} will follow.", counted(plan.uses, "reference"))),
            Ok(_) => hint(ui, "No reference needs to change."),
            Err(why) => wrapped(ui, egui::RichText::new(why.to_string()).color(tokens(ui).error)),
        };
        hint(ui, "Saved games know an item by its catalog and id, so they will not find a moved one.");
        buttons(ui, "Move", plan.is_ok(), || {
            let Ok(plan) = plan else { return };
            cx.edit(format!("Move {} to {label}", self.name), plan.changes.clone());
            let first = format!("{to}/{}", self.items[0].1);
            cx.then(move |cx| {
                if let Some(item) = Thing::find(cx.document, &id_kinds::ITEM, &first) {
                    cx.go(item.declaration());
                }
            });
        })
    }
}
