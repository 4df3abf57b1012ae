mod additions;
pub mod cases;
mod spellings;

use super::{patterns::*, ruleset};
use crate::{
    document::{Document, Text},
    ruleset::{
        MARINARA,
        fixture::{STARTERS, real_rulesets},
        model::{Ruleset, SYNTAX},
        schema::id_kinds,
    },
    shape::{Declared, Editor, Format, Key, Names, Object, Pattern, Problems, Safety, Shape, ShapeCheck, Type},
};

/// Meets every key under a shape. What is reached by recursion is met once.
fn each_key(shape: &'static Shape, seen: &mut Vec<*const Shape>, meet: &mut dyn FnMut(&[Key], &'static Key)) {
    let lists: Vec<&[Key]> = match &shape.ty {
        Type::Tuple(keys) | Type::Object(Object { keys, .. }) => vec![keys],
        Type::Tagged { variants, .. } => variants.iter().map(|variant| &variant.object.keys[..]).collect(),
        Type::List { item: inner, .. } | Type::Map { value: inner, .. } => return each_key(inner, seen, meet),
        Type::Either(alternatives) => return alternatives.iter().for_each(|(_, inner)| each_key(inner, seen, meet)),
        Type::Recursive(inner) if !seen.contains(&std::ptr::from_ref(inner())) => {
            seen.push(inner());
            return each_key(inner(), seen, meet);
        }
        _ => return,
    };
    for (siblings, key) in lists.into_iter().flat_map(|keys| keys.iter().map(move |key| (keys, key))) {
        meet(siblings, key);
        each_key(&key.shape, seen, meet);
    }
}

#[test]
fn every_key_has_help_and_a_short_label_of_its_own() {
    let mut faults = std::collections::BTreeSet::new();
    each_key(ruleset(), &mut Vec::new(), &mut |siblings, key| {
        let is_twin =
            |other: &&Key| other.name == key.name || (other.label == key.label && other.name_only == key.name_only);
        let twins = siblings.iter().filter(is_twin).count();
        let is_worded = |text: &str| text.starts_with(|c: char| !c.is_lowercase()) && !text.ends_with(['.', ':']);
        if twins > 1 || !is_worded(key.label) || !is_worded(key.help) || key.label.len() > 26 {
            faults.insert((key.name, key.label));
        }
    });
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn every_key_starts_with_a_value_of_its_shape() {
    let mut names = crate::ruleset::model::names(Ruleset::new(&STARTERS[0].document("Trial")));
    let address = crate::document::Address::new("", "");
    each_key(ruleset(), &mut Vec::new(), &mut |_, key| {
        let mut shape = key.shape.clone();
        let named = std::cell::RefCell::new(Vec::new());
        if matches!(shape.ty, Type::Text(_) | Type::List { .. } | Type::Map { .. }) {
            shape.change_each(&|inner| {
                if let Type::Text(rule) | Type::Map { key: rule, .. } = &inner.ty {
                    named.borrow_mut().extend(rule.names.iter().flat_map(|naming| naming.kinds.clone()));
                }
            });
        }
        for (kind, id) in named.take().into_iter().flat_map(|kind| [(kind, "a"), (kind, "b")]) {
            let id = if id_kinds::is_entry(kind) { format!("goods/{id}") } else { id.to_owned() };
            let declared = Declared { label: id.clone(), id, address: address.clone() };
            [kind, kind.owner()].into_iter().for_each(|kind| names.add(kind, declared.clone()));
        }
    });
    let mut faults = std::collections::BTreeSet::new();
    each_key(ruleset(), &mut Vec::new(), &mut |_, key| {
        // Text that only the author can supply starts empty.
        let blank = key.blank(&names).to_string().replace("\"\"", "\"A word\"");
        faults.extend(shape_problems(&key.shape, &blank, &names).map(|why| format!("{} {blank}: {why}", key.name)));
    });
    assert!(faults.is_empty(), "{faults:#?}");
}

fn shape_problems(shape: &Shape, source: &str, names: &Names) -> impl Iterator<Item = String> + use<> {
    let (document, mut problems) = (Document::new(Text::new("a", source, SYNTAX)), Problems::default());
    ShapeCheck {
        document: &document,
        names,
        problems: &mut problems,
        on_role: &mut |_, _, _| true,
        declarer: |_| None,
    }
    .check(shape, document.main().root());
    problems.0.into_iter().map(|problem| problem.message)
}

#[test]
fn a_new_thing_of_each_kind_is_declared_and_adds_no_error() {
    let bare = |mut document: Document| {
        let parts = [
            "items",
            "catalogs",
            "sheet/derived/1/of/2",
            "sheet/derived/1/of/1",
            "combat/damageTypes",
            "combat/threat",
        ];
        let changes = parts.map(|path| crate::document::Change::Remove(document.main().address(path)));
        document.apply(&changes, &|_, _| Vec::new()).map(|_| document).unwrap()
    };
    for document in STARTERS.iter().map(|starter| starter.document("Trial")).flat_map(|full| [bare(full.clone()), full])
    {
        for (kind, declare) in id_kinds::ALL.iter().filter_map(|kind| Some((kind, MARINARA.declarer(kind)?))) {
            let mut editor = Editor::new(document.clone(), &MARINARA);
            for id in ["one", "two"] {
                editor.apply("", &declare(editor.document(), kind, id, "New").unwrap()).unwrap();
                assert!(editor.report().names.find(kind, id).is_some(), "{}", kind.noun);
                assert_eq!(editor.report().tally().errors, 0, "{}: {:?}", kind.noun, editor.report().problems());
            }
            assert_eq!(declare(editor.document(), kind, "one", "Again"), None, "{}", kind.noun);
        }
    }
}

#[test]
fn the_first_damage_type_brings_along_the_words_in_use() {
    let source = STARTERS[0].document("Trial").main().source().replace("\"damageTypes\"", "\"$comment\"");
    let mut editor = Editor::new(Document::new(Text::new("a", &source, SYNTAX)), &MARINARA);
    editor.apply("", &MARINARA.declare(editor.document(), &id_kinds::DAMAGE_TYPE, "cold", "Cold").unwrap()).unwrap();
    assert_eq!(Ruleset::new(editor.document()).at("combat/damageTypes").strs().collect::<Vec<_>>(), ["sharp", "cold"]);
}

#[test]
fn patterns_pass_and_refuse_what_the_engine_does() {
    let cases: [(&Pattern, &[&str], &[&str]); 7] = [
        (&ID, &["a", "a_1_"], &["", "1a", "a-b", "A", "é"]),
        (&ENTRY_ID, &["10-foot-pole"], &["a_b", "a--b", "-a", "a-"]),
        (&ITEM_REF, &["a_b/c-d"], &["a", "a/", "/b", "a-b/c", "a/b_c", "a/b/c"]),
        (&ICON, &["ic_a_1"], &["ic_", "ic__a", "a"]),
        (
            &DICE,
            &["2d6", "1d4-0", "999d9999+0009", "1d10"],
            &["d6", "1d1", "1D6", "3", "01d6", "1d06", "1000d6", "1d6+", "1d6+1-1", "1d6+10000"],
        ),
        (&PROMPT_SAFE, &[" ", "{a} }{", "\u{9f}剑"], &["[", "a]", "{{", "}}", "a\n", "\u{85}", "\u{2028}"]),
        (&PLAIN, &["[{{a}}]"], &["\t", "\u{9f}", "\u{2029}"]),
    ];
    for (pattern, passed, refused) in cases {
        assert_eq!(passed.iter().chain([&pattern.example]).find(|text| (pattern.fault)(text).is_some()), None);
        assert_eq!(refused.iter().find(|text| (pattern.fault)(text).is_none()), None);
    }
}

#[test]
fn a_repair_is_safe_only_when_it_keeps_the_meaning() {
    let cases = [
        (&DICE, "1D6 + 1", "1d6+1", Safety::Safe),
        (&DICE, "２ｄ６－１", "2d6-1", Safety::Safe),
        (&DICE, "d8", "1d8", Safety::Safe),
        (&PROMPT_SAFE, "Two \r\n lines", "Two lines", Safety::Safe),
        (&PROMPT_SAFE, "Sword [rare] {{{x}}}", "Sword (rare) {x}", Safety::Guess),
        (&ITEM_REF, "Gear:Long_Sword", "gear/long-sword", Safety::Guess),
    ];
    for (pattern, text, repaired, safety) in cases {
        assert_eq!((pattern.repair)(text), Some((repaired.to_owned(), safety)));
    }
    assert_eq!((DICE.repair)("1d6 2"), None);
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn real_rulesets_have_no_error_and_no_unresolved_name() {
    for document in real_rulesets() {
        let report = MARINARA.checker().check(&document);
        assert_eq!(report.tally().errors, 0);
        assert_eq!(report.problems().iter().find(|problem| *problem.code == super::codes::UNRESOLVED_NAME), None);
    }
}
