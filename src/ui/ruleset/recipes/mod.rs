//! The buttons for recipes: edits of several places that together do one thing that an author asks for.

mod dialog;
mod hiding;
#[cfg(test)]
mod tests;
mod ticking;

use egui::Ui;

use self::dialog::{Candidate, RecipeDialog, Request};
pub use self::{hiding::HideItems, ticking::tick_ware};
use crate::{
    document::{Address, Node},
    ruleset::{
        edit::recipes::{self, Pick, Planned, Total},
        model::{ItemData, Ruleset, Seller, id_of, label_of},
        schema::{id_kinds, paths},
    },
    shape::Refusal,
    text::words::quoted,
    ui::{
        editor::form::{Field, Form},
        kit::widgets::{Icon, quiet_button},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wish {
    CountToward,
    Sell,
    Drop,
    Fake,
    DroppedBy,
}

/// How a wish is put, on its button and in its dialog.
struct Words {
    button: &'static str,
    icon: Icon,
    about: &'static str,
    /// What is picked from.
    noun: &'static str,
    /// The name of the undo step and of the button that makes it.
    deed: &'static str,
}

impl Wish {
    fn words(self) -> Words {
        let words = |button, icon, noun, deed, about| Words { button, icon, about, noun, deed };
        match self {
            Self::CountToward => words(
                "Counts toward…",
                Icon::Sigma,
                "derived value",
                "Count it",
                "Add this stat of a character's items to a number on their sheet. Values that set a limit or a \
                 maximum may not read items, so they are not listed.",
            ),
            Self::Sell => words("Sell it at…", Icon::Store, "seller", "Sell it", "Put this item on a seller's shelf."),
            Self::Drop => {
                words("Drop it from…", Icon::Dices, "loot table", "Drop it", "Give this item a line in a loot table.")
            }
            Self::Fake => words(
                "Make a fake of it…",
                Icon::VenetianMask,
                "seller",
                "Make the fake",
                "Add a worthless copy that a dishonest seller passes off as the real thing. Pick who sells it.",
            ),
            Self::DroppedBy => words(
                "Dropped by…",
                Icon::Skull,
                "creature",
                "Set the loot",
                "Pick the creatures that drop this table when they are defeated.",
            ),
        }
    }

    fn title(self, subject: Node<'_>) -> String {
        let name = quoted(label_of(subject));
        match self {
            Self::CountToward => format!("{name} counts toward"),
            Self::Sell => format!("Sell {name} at"),
            Self::Drop => format!("Drop {name} from"),
            Self::Fake => format!("Make a fake of {name}"),
            Self::DroppedBy => format!("{name} is dropped by"),
        }
    }

    /// What can be picked, and which of those start out picked.
    fn candidates<'a>(self, ruleset: Ruleset<'a>, subject: Node<'a>) -> (Vec<Candidate>, Vec<String>) {
        let candidate = |id: &str, label: &str, detail: &str| Candidate {
            id: id.to_owned(),
            label: label.to_owned(),
            detail: detail.to_owned(),
        };
        let first = |list: Vec<Candidate>| {
            let picked = list.first().map(|first| first.id.clone());
            (list, Vec::from_iter(picked))
        };
        let is_dishonest = |seller: &Node<'_>| !Seller(*seller).is_honest();
        let sellers = ruleset.at(paths::SELLERS).items();
        let seller = |it| candidate(id_of(it), label_of(it), if is_dishonest(&it) { "dishonest" } else { "" });
        match self {
            Self::CountToward => {
                let total = |(total, label): (Total, String)| match total {
                    Total::Derived(id) => candidate(&id, &label, ""),
                    _ => candidate(DEFENSE, &label, "the defense in fights"),
                };
                first(recipes::totals(ruleset).into_iter().map(total).collect())
            }
            Self::Sell if !subject.at("item/passesFor").exists() => first(sellers.map(seller).collect()),
            Self::Sell | Self::Fake => {
                let fence = sellers.clone().find(is_dishonest).map(|fence| id_of(fence).to_owned());
                (sellers.map(seller).collect(), Vec::from_iter(fence))
            }
            Self::Drop => {
                first(ruleset.loot_tables().items().map(|it| candidate(id_of(it), label_of(it), "")).collect())
            }
            Self::DroppedBy => {
                let (mut all, mut picked) = (Vec::new(), Vec::new());
                for (id, entry) in recipes::creatures(ruleset) {
                    let loot = entry.at("creature/loot").str();
                    let other = loot.filter(|table| *table != id_of(subject));
                    let detail = other.map(|table| format!("drops {}", ruleset.label(&id_kinds::TABLE, table)));
                    all.push(candidate(&id, label_of(entry), &detail.unwrap_or_default()));
                    picked.extend((loot == Some(id_of(subject))).then_some(id));
                }
                (all, picked)
            }
        }
    }

    fn plan(self, ruleset: Ruleset<'_>, subject: &Address, request: &Request) -> Planned {
        let (id, new) = (id_of(ruleset.document.node(subject)), request.new.as_deref());
        let pick = new.map_or(Pick::Existing(request.picked.first().map_or("", String::as_str)), Pick::New);
        let item = || {
            let item = ruleset.item_at(subject);
            item.ok_or_else(|| Refusal("This is no longer an item".to_owned()))
        };
        match (self, pick) {
            (Self::CountToward, Pick::New(label)) => {
                recipes::count_toward(ruleset, id, &Total::New(label.to_owned()), request.held)
            }
            (Self::CountToward, Pick::Existing(total)) => {
                let total = if total == DEFENSE { Total::Defense } else { Total::Derived(total.to_owned()) };
                recipes::count_toward(ruleset, id, &total, request.held)
            }
            (Self::Sell, _) => match request.price.as_deref().map(str::trim).filter(|price| !price.is_empty()) {
                Some(price) => recipes::sell_for(ruleset, item()?, pick, price),
                None => recipes::sell_at(ruleset, item()?, pick),
            },
            (Self::Drop, _) => recipes::drop_from(ruleset, item()?, pick),
            (Self::Fake, _) => recipes::make_fake(ruleset, item()?, pick),
            (Self::DroppedBy, _) => recipes::dropped_by(ruleset, id, &request.picked, new),
        }
    }
}

/// Stands for defense among the ids of derived values, none of which has a space.
const DEFENSE: &str = "combat defense";

fn button<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, subject: &Field<'a>, wish: Wish) {
    let words = wish.words();
    if quiet_button(ui, words.icon, words.button).on_hover_text(words.about).clicked() {
        // An id that is still being typed is committed first, so that the plan names the thing by its new id.
        let address = subject.address.clone();
        form.cx.then(move |cx| cx.open(RecipeDialog::new(cx.ruleset(), wish, address)));
    }
}

pub fn on_stat<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, stat: &Field<'a>) {
    if stat.node.get("type").str() == Some("number") {
        button(form, ui, stat, Wish::CountToward);
    }
}

pub fn on_item<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>) {
    let item = entry.node.get("item");
    let (is_carried, is_real) = (!item.is_service(), !item.is_fake());
    for (wish, suits) in [(Wish::Sell, true), (Wish::Drop, is_carried), (Wish::Fake, is_carried && is_real)] {
        if item.is_object() && suits {
            button(form, ui, entry, wish);
        }
    }
    super::variants::on_item(form, ui, entry);
}

pub fn on_table<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, table: &Field<'a>) {
    button(form, ui, table, Wish::DroppedBy);
}
