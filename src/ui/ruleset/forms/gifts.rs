//! What the lines of loot tables and of kits share: one list of all that a line can give, and a box for coins.

use egui::{Response, RichText, Ui};
use serde_json::{Value, json};

use crate::{
    document::{Change, Node},
    ruleset::{
        edit::gifts::Gift,
        model::{ItemData, Ruleset, id_of, label_of},
    },
    text::words::in_sentence,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, Reading},
        },
        kit::{
            theme::tokens,
            toast::Toast,
            widgets::{Choice, Icon, Picked, dropdown, pick_from, quiet_button},
        },
    },
};

/// What tells the lines of a loot table from those of a kit.
pub struct LineSort {
    /// The lines that are no single item or coin.
    pub others: fn(&Cx<'_>, &Field<'_>) -> Vec<Choice<Value>>,
    pub typed: fn(&Gift) -> Result<Value, String>,
    /// Under the list, for what is typed in its search box.
    pub typed_label: &'static str,
}

impl LineSort {
    /// The line that is picked under a button, or the lines that are typed there.
    fn pick(&self, cx: &mut Cx<'_>, button: &Response, line: &Field<'_>) -> Option<Vec<Value>> {
        let ruleset = cx.ruleset();
        let choices = || {
            let coins =
                ruleset.coins().map(|coin| Choice::new(json!({ "coins": id_of(coin) }), label_of(coin), "coins"));
            let items = ruleset.items().filter(|item| !item.is_service()).map(|item| {
                let category = label_of(ruleset.categories().by_id(item.category().unwrap_or_default()));
                Choice::new(json!({ "item": item.reference().to_string() }), item.label(), in_sentence(category))
            });
            let mut others = (self.others)(cx, line);
            let rest = others.split_off(others.len().min(1));
            others.into_iter().chain(coins).chain(items).chain(rest).collect()
        };
        match pick_from(button, Some(self.typed_label), choices)? {
            Picked::Value(line) => Some(vec![line]),
            Picked::New(text) => {
                let lines = Gift::read_list(ruleset, &text).and_then(|gifts| gifts.iter().map(self.typed).collect());
                lines.map_err(|why| cx.toast(Toast::failed(why))).ok()
            }
        }
    }

    /// The dropdown that says what a line gives. Returns the line that is to take its place.
    pub fn picker(
        &self,
        form: &mut Form<'_, '_>,
        ui: &mut Ui,
        line: &Field<'_>,
        words: &str,
        width: f32,
    ) -> Option<Value> {
        let is_faulty = ["item", "coins"].iter().any(|key| !form.cx.report.at(&line.address.child(*key)).is_empty());
        let text = match words {
            "" => RichText::new("Choose…").weak(),
            _ if is_faulty => RichText::new(words).color(tokens(ui).error),
            _ => RichText::new(words),
        };
        let button = dropdown(ui, &format!("{} item", line.name), text, "", width);
        form.claim_picker(&button, words.is_empty());
        let mut picked = self.pick(form.cx, &button, line)?;
        if picked.len() > 1 {
            form.cx.toast(Toast::failed("A line gives one thing. Type several under Add a line"));
            return None;
        }
        picked.pop()
    }

    /// The button under the lines. It keeps the focus, so that Enter adds the next one.
    pub fn add_button(&self, form: &mut Form<'_, '_>, ui: &mut Ui, list: &Field<'_>) {
        let room = form.cx.draft().require_room(&list.address, 1);
        let button = ui.add_enabled_ui(room.is_ok(), |ui| quiet_button(ui, Icon::Plus, "Add a line")).inner;
        let button = button.accessible_name(format!("Add to {}", list.name));
        let button = button.on_disabled_hover_text(room.err().map(|refusal| refusal.0).unwrap_or_default());
        form.claim(&button);
        let Some(next) = Field::at(form.cx, &list.address.child(list.node.len())) else { return };
        let Some(lines) = self.pick(form.cx, &button, &next) else { return };
        let asks_more = lines.iter().any(|line| line.get("oneOf").or(line.get("countFrom")).is_some());
        let added = form.cx.edit_drafted("Add line", |draft| {
            draft.require_room(&list.address, lines.len())?;
            draft.apply([Change::AppendAll(list.address.clone(), lines)])
        });
        if added.is_some() {
            form.cx.reveal(if asks_more { next.address } else { list.address.clone() });
        }
    }

    /// How many coins a line gives: `25`, `2d6`, or with another coin `25 sh`.
    pub fn coins_box<'a>(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, line: &Field<'a>, width: f32) {
        let Some(count) = line.get("count").map(|count| line.part(count)) else { return };
        let read = |cx: &Cx<'_>, text: &str| {
            let gift =
                Gift::read_coins(cx.ruleset(), if text.is_empty() { "1" } else { text }, line.node.get("coins").str())?;
            let new = (self.typed)(&gift)?;
            let keeps_times = new.get("roll").is_some();
            let change = |key: &str| match new.get(key) {
                Some(value) => Some(Change::Set(line.address.child(key), value.clone())),
                None => (key != "times" || !keeps_times).then(|| Change::Remove(line.address.child(key))),
            };
            Ok(["coins", "count", "roll", "times"].into_iter().filter_map(change).collect())
        };
        let amount = line.node.get("roll").present().unwrap_or(count.node);
        let shown = amount.str().map_or_else(|| amount.raw().into_owned(), str::to_owned);
        form.typed_box(
            ui,
            &count,
            width,
            Reading { shown, hint: "1".to_owned(), wanted: "a number", read: &read },
            None,
        );
    }
}

/// The name of the item or the coin that a line gives, or else its id. `None` for any other line.
pub fn name_given<'a>(ruleset: Ruleset<'a>, line: Node<'a>) -> Option<&'a str> {
    let item = line.get("item").str().map(|reference| ruleset.item(reference).map_or(reference, |item| item.label()));
    item.or_else(|| {
        line.get("coins").str().map(|id| ruleset.coins().find(|coin| id_of(*coin) == id).map_or(id, label_of))
    })
}

/// The changes that make a line another one, which keeps these keys unless it has its own.
pub fn replaced(cx: &Cx<'_>, line: &Field<'_>, mut new: Value, kept: &[&str]) -> Vec<Change> {
    for (key, value) in line.node.members().filter(|(key, _)| kept.contains(key)) {
        if new.get(key).is_none() {
            new[key] = value.to_value();
        }
    }
    [Change::Set(line.address.clone(), new)].into_iter().chain(cx.format_ui.leftovers(cx, &line.address)).collect()
}
