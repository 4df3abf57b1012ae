//! The Character tab: the parts of a sheet.

use egui::Ui;
use serde_json::json;

use super::sections;
use crate::{
    document::Change,
    ruleset::{model::Ruleset, schema::paths},
    ui::{
        editor::{
            form::{Field, Form, Keys, Table},
            tab::Tab,
        },
        kit::{
            theme::GAP,
            widgets::{Icon, hint, quiet_button},
        },
        ruleset::{preview::blank_sheet, references::counts},
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let used = Table { computed: &[counts::USES], ..Table::default() };
    let sections = vec![
        sections::list(ruleset, "Abilities", paths::ABILITIES, "ability", "The scores that every character has.")
            .table(Table { keys: &["label", "min", "max", "default", "short"], ..used }),
        sections::list(ruleset, "Skills", paths::SKILLS, "skill", "What a character can be trained in.").table(used),
        sections::list(ruleset, "Saves", paths::SAVES, "save", "The rolls that resist an effect.").table(used),
        sections::list(
            ruleset,
            "Fields",
            paths::FIELDS,
            "field",
            "What a player writes on the sheet, such as a level.",
        ),
        sections::list(
            ruleset,
            "Derived values",
            paths::DERIVED,
            "derived value",
            "Formulas. Each may read those above it.",
        ),
        sections::list(ruleset, "Pools", paths::POOLS, "pool", "What is spent and restored, such as health."),
        sections::list(
            ruleset,
            "Tracks",
            paths::TRACKS,
            "track",
            "Counters that move in play, such as stress or wounds.",
        ),
        sections::list(
            ruleset,
            "Conditions",
            paths::CONDITIONS,
            "condition",
            "States that an item or a blow can put on someone.",
        )
        .extra(fight_effect),
        sections::list(ruleset, "Rests", paths::RESTS, "rest", "Ways to recover. Items with charges recharge on them."),
    ];
    Tab::new("Character", Icon::User, sections).preview(blank_sheet::character)
}

/// The other half of a condition, which the file keeps under `combat`.
fn fight_effect<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, condition: &Field<'a>) {
    let (ruleset, id) = (form.cx.ruleset(), condition.node.get("id").str());
    ui.add_space(GAP);
    let effect = id.and_then(|id| ruleset.fight_rules(id).present());
    match effect.and_then(|effect| Field::at(form.cx, &effect.address())) {
        Some(effect) => {
            let effect = Field { removal: Some(Change::Remove(effect.address.clone())), ..effect.named("In a fight") };
            form.group(ui, &effect, |form, ui| form.page(ui, &effect, Keys::Except(&["condition"])));
        }
        None if !ruleset.root.has("combat") => {
            hint(ui, "A condition changes numbers only once the Combat tab has fight rules.");
        }
        None => {
            if quiet_button(ui, Icon::Plus, "Give it an effect in a fight").clicked() {
                form.cx.edit(
                    "Add condition effect",
                    [Change::Append(ruleset.address(paths::CONDITION_EFFECTS), json!({ "condition": id }))],
                );
            }
        }
    }
}
