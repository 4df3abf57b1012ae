//! The box under a table: a typed name adds a row, and a pasted list adds many.

use egui::{Color32, Event, Id, Key as KeyPress, Ui};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::columns::{CELL_MARGIN, Columns, GRIP};
use crate::{
    document::{Address, Change, number},
    shape::{Draft, Key, Refusal, Shape, Type, refuse},
    text::{
        number::typed as typed_number,
        words::{capitalised, counted, listed, quoted, with_article, without_bullet},
    },
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, TOOLS, fresh, mark_fresh, name::nameable, with_parents},
        },
        kit::{
            theme::{ROW, tokens},
            toast::Toast,
            widgets::{Icon, icon, text_box},
        },
    },
};

/// What is typed in each table's box.
#[derive(Default)]
struct NewRows(FxHashMap<Id, String>);

impl<'a> Form<'_, 'a> {
    pub(super) fn new_row_box(
        &mut self,
        ui: &mut Ui,
        list: &Field<'a>,
        item: &'static Shape,
        noun: &str,
        columns: &Columns,
    ) {
        let id = self.id_of(list).with("new row");
        let mut text = self.cx.memory.get::<NewRows>().0.remove(&id).unwrap_or_default();
        let pasted = if ui.memory(|memory| memory.has_focus(id)) { take_pasted_list(ui) } else { None };
        let response = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = CELL_MARGIN.sum().x;
            ui.add_sized([GRIP + 1.0, ROW], egui::Label::new(icon(Icon::Plus).color(tokens(ui).weak)));
            let edit = text_box(&mut text).id(id).hint_text(format!("Type {}, or paste a list…", with_article(noun)));
            let edit = edit.background_color(Color32::TRANSPARENT).desired_width(columns.width() - GRIP - TOOLS);
            ui.add(edit).accessible_name(format!("New {noun}"))
        });
        let response = response.inner;
        let end = list.address.child(list.node.len());
        if self.cx.navigation.reveal.take_if(|target| *target == end || *target == list.address).is_some() {
            response.request_focus();
            ui.scroll_to_rect(response.rect.expand(ROW), None);
        }
        let [is_entered, is_cancelled] =
            ui.input(|input| [KeyPress::Enter, KeyPress::Escape].map(|key| input.key_pressed(key)));
        let is_done = pasted.is_some() || response.lost_focus();
        if response.lost_focus() && is_entered {
            response.request_focus();
        }
        if is_done {
            let written = format!("{}{}", std::mem::take(&mut text), pasted.unwrap_or_default());
            let keys: Vec<&'static Key> = columns.keys().filter(|key| !["label", "id"].contains(&key.name)).collect();
            if !is_cancelled && !add_rows(self.cx, list, item, noun, &keys, &written) && !written.contains('\n') {
                text = written;
            }
        }
        if !text.is_empty() {
            self.cx.memory.get::<NewRows>().0.insert(id, text);
        }
    }
}

/// A one-line box would run the lines of a paste together.
fn take_pasted_list(ui: &Ui) -> Option<String> {
    ui.input_mut(|input| {
        let is_list = |event: &Event| matches!(event, Event::Paste(text) if text.trim().contains(['\n', '\r', '\t']));
        match input.events.remove(input.events.iter().position(is_list)?) {
            Event::Paste(text) => Some(text),
            _ => None,
        }
    })
}

/// Each row's name and other cells: lines of cells between tabs, or names between commas.
fn split_rows(text: &str) -> Vec<Vec<&str>> {
    let is_lines = text.trim().contains(['\n', '\r', '\t']);
    let ends: &[char] = if is_lines { &['\n', '\r'] } else { &[',', ';', '，', '、', '；'] };
    let cells = |line| {
        without_bullet(line).unwrap_or(line).split('\t').map(str::trim).filter(|cell| !cell.is_empty()).collect()
    };
    text.split(ends).map(cells).filter(|cells: &Vec<&str>| !cells.is_empty()).collect()
}

/// Adds all that the list does not have yet, as one undo step, or none. Returns whether the text is dealt with.
fn add_rows(
    cx: &mut Cx<'_>,
    list: &Field<'_>,
    item: &'static Shape,
    noun: &str,
    keys: &[&'static Key],
    text: &str,
) -> bool {
    let (mut draft, mut added, mut known) = (cx.draft(), 0, Vec::new());
    for cells in split_rows(text) {
        let is_named = |label: &str| label.trim().to_lowercase() == cells[0].to_lowercase();
        if draft.node(&list.address).items().filter_map(|member| member.get("label").str()).any(is_named) {
            known.push(quoted(cells[0]));
            continue;
        }
        let row = add_row(cx, &mut draft, list, item, noun, cells[0]);
        if let Err(why) = row.and_then(|row| fill(cx, &mut draft, &row, keys, &cells)) {
            cx.toast(Toast::failed(format!("Nothing was added. {why}")));
            return false;
        }
        // A table that is a section of its own has rows that can be named from the same page, and their ids must hold.
        if cx.navigation.section().is_some_and(|section| section.table.is_none()) {
            mark_fresh(cx, list.address.child(list.node.len() + added));
        }
        added += 1;
    }
    if added > 0 {
        let what = if added == 1 { noun.to_owned() } else { counted(added, noun) };
        cx.edit(format!("Add {what}"), draft.into_changes());
        if added > 1 || text.contains('\n') {
            cx.toast(Toast::done(format!("Added {}", counted(added, noun))));
        }
    }
    if !known.is_empty() {
        cx.toast(Toast::done(format!("{} already in the list: {}", capitalised(noun), listed(known, "and"))));
    }
    true
}

fn add_row(
    cx: &Cx<'_>,
    draft: &mut Draft,
    list: &Field<'_>,
    item: &'static Shape,
    noun: &str,
    name: &str,
) -> Result<Address, Refusal> {
    draft.require_room(&list.address, 1)?;
    let label = draft.checked_label(&list.address, name, noun)?;
    if label != name {
        return refuse(format!("{} is too long for a name", quoted(name)));
    }
    let address = list.address.child(draft.node(&list.address).len());
    let id_key = item.keys().find(|key| key.name == "id");
    let rule = id_key.and_then(|key| if let Type::Text(rule) = &key.shape.ty { Some(rule) } else { None });
    let id = draft.free_id_by(rule, &list.address, &label, None);

    // The format's own way to declare such a thing also makes whatever it needs, but it chooses the list.
    let declared = rule.and_then(|rule| cx.format.declare(draft.document(), rule.declares?, &id, &label));
    let is_in_this_list = |changes: &Vec<Change>| {
        let mut trial = Draft::new(draft.document(), cx.format);
        trial.apply(changes.clone()).is_ok() && trial.node(&address).exists()
    };
    if let Some(changes) = declared.filter(is_in_this_list) {
        return draft.apply(changes).map(|()| address);
    }
    let so_far = Field::new(list.shape, list.key, draft.node(&list.address), list.address.clone());
    let shape = item.resolve(so_far.node.nth(0));
    let mut value = fresh(cx, &Field::new(shape, None, draft.node(&address), address.clone()).named(&label));
    value["label"] = label.into();
    if id_key.is_some() {
        value["id"] = id.into();
    }
    cx.format_ui.fit_to_list(cx, &so_far, &mut value);
    let append = Change::Append(list.address.clone(), value);
    let changes = if so_far.node.exists() { vec![append] } else { with_parents(cx, append) };
    draft.apply(changes).map(|()| address)
}

/// Puts each cell after the name in the next column that can take it.
fn fill(cx: &Cx<'_>, draft: &mut Draft, row: &Address, keys: &[&'static Key], cells: &[&str]) -> Result<(), Refusal> {
    let mut keys = keys.iter();
    for cell in &cells[1..] {
        let Some((key, value)) = keys.find_map(|key| Some((key, cell_value(cx, key, cell)?))) else {
            return refuse(format!("No column takes {}, which comes after {}", quoted(cell), quoted(cells[0])));
        };
        draft.set(row.child(key.name), value)?;
    }
    Ok(())
}

fn cell_value(cx: &Cx<'_>, key: &Key, cell: &str) -> Option<Value> {
    let is_cell = |word: &str| word.to_lowercase() == cell.to_lowercase();
    match (&key.shape.ty, typed_number(cell)) {
        (Type::Number(_), typed) => typed.map(number),
        (Type::Text(rule), None) => match &rule.names {
            Some(naming) => {
                let mut declared = nameable(cx, naming).into_iter();
                declared.find(|thing| is_cell(&thing.label) || is_cell(&thing.id)).map(|thing| thing.id.into())
            }
            None => rule.allows(cell).then(|| cell.into()),
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::split_rows;

    #[test]
    fn a_list_is_read_as_people_write_one() {
        for text in [
            "Axe, Bow;Club ",
            "Axe\r\n\r\nBow\r\nClub\r\n",
            "- Axe\n• Bow\n* Club",
            "1. Axe\n2)\tBow\n3. Club",
            "Axe、Bow，Club",
        ] {
            assert_eq!(split_rows(text), [["Axe"], ["Bow"], ["Club"]], "{text:?}");
        }
        assert_eq!(split_rows("Rope, hempen\t2\n10 feet\t\t3"), [["Rope, hempen", "2"], ["10 feet", "3"]]);
        assert!(split_rows(" , \n").is_empty());
    }
}
