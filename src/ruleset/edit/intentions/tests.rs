use super::*;
use crate::{
    document::Document,
    ruleset::{
        MARINARA,
        edit::item_keys::GROUPS,
        examples::EXAMPLES,
        fixture::{STARTERS, real_rulesets},
    },
    shape::{Editor, Severity},
};

fn item_at<'a>(document: &'a Document, entry: &Address) -> Item<'a> {
    Ruleset::new(document).item_at(entry).unwrap()
}

fn faults(editor: &Editor) -> Vec<&str> {
    let faults = editor.report().problems().iter().filter(|problem| problem.severity() != Severity::Note);
    faults.map(|problem| problem.code.id).collect()
}

/// Adds it if it suits the item, and says whether it did.
fn add_cleanly(editor: &mut Editor, entry: &Address, intention: Intention) -> bool {
    let (ruleset, item) = (Ruleset::new(editor.document()), item_at(editor.document(), entry));
    if !intention.suits(ruleset, item.data) {
        return false;
    }
    let (before, addition) = (faults(editor).len(), intention.add(ruleset, item).unwrap());
    editor.apply("Add", &addition.changes).unwrap();
    let item = editor.document().node(entry).raw();
    assert!(faults(editor).len() <= before, "{intention:?} gave {:?} in {item}", faults(editor));
    assert!(editor.document().node(&addition.address).exists(), "{intention:?} in {item}");
    true
}

fn add_each_to_every_item(document: &Document, step: usize) {
    let mut editor = Editor::new(document.clone(), &MARINARA);
    for item in Ruleset::new(document).items().step_by(step) {
        for intention in Intention::COMMON {
            if add_cleanly(&mut editor, &item.entry.address(), intention) {
                editor.undo();
            }
        }
    }
}

#[test]
fn no_intention_brings_a_problem_to_an_item_of_the_examples() {
    for example in EXAMPLES {
        add_each_to_every_item(&example.document(), 1);
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn no_intention_brings_a_problem_to_a_real_item() {
    for (document, step) in real_rulesets().iter().zip([1, 1, 3]) {
        add_each_to_every_item(document, step);
    }
}

fn with_new_item(document: Document, template: Template) -> (Editor, Address) {
    let mut draft = crate::shape::Draft::new(&document, &SCHEMA);
    let made = template.add(&mut draft, &template.defaults(Ruleset::new(&document))).unwrap();
    let mut editor = Editor::new(document, &MARINARA);
    editor.apply("New item", &draft.into_changes()).unwrap();
    (editor, made.entry)
}

#[test]
fn any_two_intentions_go_together_on_a_blank_item() {
    for starter in STARTERS {
        let (mut editor, entry) = with_new_item(starter.document("Test"), Template::PlainItem);
        for first in Intention::COMMON {
            assert!(add_cleanly(&mut editor, &entry, first), "{first:?}");
            for second in Intention::COMMON.into_iter().chain([Intention::WorksWhileWorn, Intention::WorksWhileCarried])
            {
                if add_cleanly(&mut editor, &entry, second) {
                    editor.undo();
                }
            }
            editor.undo();
        }
    }
}

#[test]
fn charges_take_the_place_of_being_used_up() {
    let (mut editor, entry) = with_new_item(STARTERS[0].document("Test"), Template::HealingPotion);
    add_cleanly(&mut editor, &entry, Intention::HasCharges);
    let item = item_at(editor.document(), &entry).data;
    assert_eq!((item.at("use/charges").int(), item.at("use/consumes").exists()), (Some(1), false));
}

#[test]
fn a_service_is_offered_only_what_concerns_its_sale() {
    let (editor, entry) = with_new_item(STARTERS[0].document("Test"), Template::Service);
    let (ruleset, item) = (Ruleset::new(editor.document()), item_at(editor.document(), &entry).data);
    assert_eq!(Intention::COMMON.into_iter().find(|intention| intention.suits(ruleset, item)), None);
    let keys = GROUPS.iter().flat_map(|(_, keys)| *keys).copied().filter(|key| *key != "sold");
    assert_eq!(Vec::from_iter(keys.filter(|key| suits_item(ruleset, item, key))), ["risky", "aliases", "icon"]);
}
