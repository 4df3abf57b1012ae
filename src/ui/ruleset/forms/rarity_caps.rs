//! The cap on invented items, which the file lists apart and an author thinks of as part of a rarity.

use egui::{Align2, Ui};
use serde_json::json;

use crate::{
    document::{Address, Change, Node},
    ruleset::{
        model::{Ruleset, id_of, label_of},
        schema::paths,
    },
    text::words::{in_sentence, joined},
    ui::{
        editor::{
            cx::Cx,
            form::{Computed, Field, Form, Keys},
        },
        kit::{
            theme::{GAP, tokens},
            widgets::{Icon, paint_text, quiet_button},
        },
    },
};

pub const COLUMN: Computed = Computed { title: "Cap on invented items", width: 260.0, cell: summary };

pub fn cap_of<'a>(ruleset: Ruleset<'a>, rarity: Node<'_>) -> Option<Node<'a>> {
    ruleset.at(paths::RARITY_CAPS).items().find(|cap| cap.get("rarity").str() == Some(id_of(rarity)))
}

pub fn address(cx: &Cx<'_>, rarity: &Field<'_>) -> Option<Address> {
    cap_of(cx.ruleset(), rarity.node).map(|cap| cap.address())
}

fn summary<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, rarity: &Field<'a>) {
    let ruleset = form.cx.ruleset();
    let Some(cap) = cap_of(ruleset, rarity.node) else { return };
    let stat = |(id, most): (&str, Node<'_>)| {
        let label = ruleset.at(paths::STATS).by_id(id).present().map_or(id, label_of);
        format!("{} {}", in_sentence(label), most.raw())
    };
    let bonus = cap.get("bonus").present().map(|bonus| format!("bonus {}", bonus.raw()));
    let words = joined(cap.get("stats").members().map(stat).chain(bonus), ", ");
    let room = ui.max_rect().with_min_x(ui.max_rect().left() + GAP);
    paint_text(ui, words, room, Align2::LEFT_CENTER, tokens(ui).text);
}

pub fn under_row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, rarity: &Field<'a>) {
    match address(form.cx, rarity).and_then(|cap| Field::at(form.cx, &cap)) {
        Some(cap) => {
            let cap = Field { removal: Some(Change::Remove(cap.address.clone())), ..cap.named(COLUMN.title) };
            form.group(ui, &cap, |form, ui| {
                form.keys_and_offers(ui, &cap, Keys::Except(&["rarity"]), |_| true);
            });
        }
        None => {
            let button = quiet_button(ui, Icon::Plus, "Cap what the Game Master invents of this rarity");
            if button.clicked() {
                let caps = form.cx.ruleset().address(paths::RARITY_CAPS);
                let cap = json!({ "rarity": id_of(rarity.node), "bonus": 1 });
                form.cx.edit_drafted("Add rarity cap", |draft| draft.append(&caps, cap));
            }
        }
    }
}

/// The caps that are no row's: of a rarity that is unknown, or that has one already.
pub fn without_a_row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, rarities: &Field<'a>) {
    let ruleset = form.cx.ruleset();
    let Some(caps) = Field::at(form.cx, &ruleset.address(paths::RARITY_CAPS)) else { return };
    if caps.node.exists() && !caps.node.is_list() {
        return form.field(ui, &caps);
    }
    form.problems(ui, form.cx.report.at(&caps.address));
    let owned: Vec<Node<'_>> = rarities.node.items().filter_map(|rarity| cap_of(ruleset, rarity)).collect();
    for cap in caps.node.items().filter(|cap| owned.iter().all(|own| !own.is_same(*cap))) {
        if let Some(cap) = Field::at(form.cx, &cap.address()) {
            form.field(ui, &Field { removal: Some(Change::Remove(cap.address.clone())), ..cap.named("Rarity cap") });
        }
    }
}
