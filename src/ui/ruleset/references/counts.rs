//! The column of a table that says how much each of its rows is used.

use egui::{RichText, Ui};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::{Address, Document},
    ruleset::{
        edit::references::{Thing, search},
        model::Ruleset,
    },
    text::words::counted,
    ui::{
        editor::form::{Computed, Field, Form},
        kit::{background::Background, theme::GAP},
    },
};

pub const ITEMS: Computed = Computed { title: "Items", width: 52.0, cell: items };
pub const USES: Computed = Computed { title: "Uses", width: 52.0, cell: uses };

#[derive(Clone, Copy, Default)]
struct Count {
    items: usize,
    uses: usize,
}

/// For each list, the counts of its members by their ids.
#[derive(Default)]
struct Counts(FxHashMap<Address, Background<u64, FxHashMap<String, Count>>>);

fn items<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, row: &Field<'a>) {
    cell(form, ui, row, |count| (count.items, "item"));
}

fn uses<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, row: &Field<'a>) {
    cell(form, ui, row, |count| (count.uses, "use"));
}

fn cell(form: &mut Form<'_, '_>, ui: &mut Ui, row: &Field<'_>, shown: fn(Count) -> (usize, &'static str)) {
    let (Some(list), Some(id)) = (row.address.parent(), row.node.get("id").str()) else { return };
    let (document, revision) = (form.cx.document, form.cx.revision);
    let background = form.cx.memory.get::<Counts>().0.entry(list.clone()).or_default();
    let counts = background.get(ui.ctx(), revision, || {
        let document = document.clone();
        move || count(&document, &list)
    });
    ui.add_space(GAP);
    match counts.map(|counts| counts.and_then(|counts| counts.get(id))) {
        Ok(Some(count)) => {
            let (number, noun) = shown(*count);
            let text = RichText::new(number.to_string());
            let label = ui.label(if number == 0 { text.weak() } else { text });
            label.accessible_name(format!("{}: {}", row.name, counted(number, noun)));
        }
        Ok(None) => {}
        Err(why) => {
            ui.weak("?").on_hover_text(why);
        }
    }
}

fn count(document: &Document, list: &Address) -> FxHashMap<String, Count> {
    let ruleset = Ruleset::new(document);
    let things: Vec<Thing> =
        document.node(list).items().filter_map(|member| Thing::at(document, &member.address())).collect();
    let mut counts = vec![Count::default(); things.len()];
    let mut seen = FxHashSet::default();
    for found in search(document, &things).uses {
        let count = &mut counts[found.thing];
        count.uses += 1;
        let item = ruleset.entry_at(&found.address).filter(|(_, entry)| entry.has("item"));
        if item.is_some_and(|(_, entry)| seen.insert((found.thing, entry.address()))) {
            count.items += 1;
        }
    }
    things.into_iter().map(|thing| thing.id).zip(counts).collect()
}
