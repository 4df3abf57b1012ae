//! What holds for the safe fixes of all five formats: they lose nothing, and their cost follows the input.

use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::testing::{codes, open};
use crate::{
    document::{Change, Dialect, Node},
    shape::{Editor, Severity, safe_fixes},
    testing::{same_data, seeded},
};

/// A file without errors, and the pointer of a text in it that may say anything.
#[derive(Clone, Copy, Debug)]
struct Sample {
    name: &'static str,
    source: &'static str,
    free_text: &'static str,
}

const RULESET: Sample =
    Sample { name: "a.json", source: include_str!("../../tests/fixtures/dice-sum.json"), free_text: "name" };
const STARDEW: Sample = Sample {
    name: "content.json",
    source: r#"{
  "Changes": [{
    "LogName": "Bats",
    "Action": "EditData",
    "Target": "Data/Monsters",
    "Fields": { "Bat": { "0": 30, "11": 0.1 } }
  }]
}"#,
    free_text: "Changes/0/LogName",
};
const NEXT_RUN: Sample = Sample {
    name: "modinfo.json",
    source: "{\n  \"title\": \"Axes\",\n  \"author\": \"Kim\",\n  \"order\": 2\n}",
    free_text: "title",
};
const ELITEMOBS: Sample = Sample {
    name: "a.yml",
    source: "isEnabled: true\nentityType: ZOMBIE\nname: Ogre\nlevel: 4\nhealthMultiplier: 30\nuniqueLootList:\n- a.yml:0.5\n",
    free_text: "name",
};
const EQUIPMOD: Sample = Sample {
    name: "config.yml",
    source: "costs:\n  money: 500\naffix-slots: 1\naffix-pool:\n  luck:\n    name: Luck\n    weight: 10\n    attribute: LUCK\n",
    free_text: "affix-pool/luck/name",
};

const MEANT_TEXTS: [&str; 12] = [
    r"C:\notes\items",
    r"C:\notes\test",
    r"saves\today",
    "Kessler's Yard",
    "The “Kessler” Yard",
    "A 5\" nail",
    "Plain words",
    "长剑，短刀",
    "&6Big Boss",
    "&cHard &lmode",
    "#ff0000",
    "007",
];

impl Sample {
    fn open(self, source: &str) -> Editor {
        let mut editor = open(&[(self.name, self.source)], self.name);
        let file = editor.document().main().name().clone();
        editor.apply("Type", &[Change::Rewrite { file, text: source.to_owned() }]).unwrap();
        editor
    }

    /// The source with its free text typed in this way.
    fn typed(self, typed: &str) -> String {
        let editor = self.open(self.source);
        let mut source = self.source.to_owned();
        source.replace_range(editor.document().node(&editor.document().main().address(self.free_text)).range(), typed);
        source
    }

    fn fixed(self, source: &str) -> String {
        let mut editor = self.open(source);
        fix_all(&mut editor);
        editor.document().main().source()
    }
}

/// Returns how many changes it took, each of which is a scan of the file.
fn fix_all(editor: &mut Editor) -> usize {
    let fixes = safe_fixes(editor.document(), editor.format());
    editor.apply("Fix all", &fixes.changes).unwrap();
    fixes.changes.len()
}

fn errors(editor: &Editor) -> Vec<String> {
    let errors = editor.report().problems().iter().filter(|problem| problem.severity() == Severity::Error);
    errors.map(|problem| format!("{} at {}", problem.code.id, problem.address)).collect()
}

fn scalars<'a>(node: Node<'a>, found: &mut Vec<Node<'a>>) {
    found.extend(node.as_text().map(|_| node));
    for member in node.items().chain(node.members().map(|(_, member)| member)) {
        scalars(member, found);
    }
}

/// A slip at one value that leaves its meaning as it was, and what must still be in the file afterwards.
fn slip(source: &str, node: Node<'_>, kind: u8) -> (String, &'static str) {
    let (before, raw, after) = (&source[..node.range().start], node.raw(), &source[node.range().end..]);
    let key = node.key_range().map_or("", |range| &source[range]);
    let line = before.rsplit('\n').next().unwrap_or_default();
    match (node.text().syntax().dialect, kind) {
        (Dialect::Yaml, 0) => (format!("{before}&base {raw}{after}"), "&base"),
        (Dialect::Yaml, 1) => (format!("{before}&d {raw}{after}"), "&d"),
        (Dialect::Yaml, 2) => (format!("{before}&a # note\n        {raw}{after}"), "# note"),
        (Dialect::Yaml, 3) if node.str().is_some() => (format!("{before}&6x !!str {raw}{after}"), "!!str"),
        (Dialect::Yaml, 4) if !key.is_empty() => (format!("{before}{raw} # why\n{line}{raw}{after}"), "# why"),
        (Dialect::Yaml, _) if !key.is_empty() => (format!("{before}{raw}\n{line}{raw}{after}"), ""),
        (Dialect::Yaml, _) => (source.to_owned(), ""),
        (_, 0) => (format!("{before}{raw}{}", after.replacen(",\n", "\n", 1)), ""),
        (_, 1) => (format!("{before}\u{a0}{raw}{}", after.replacen(",\n", "，\n", 1)), ""),
        (_, 2) => (format!("```json\n{source}\n```"), ""),
        (_, 3) => (format!("{before}/* note */ {raw}{after}"), "/* note */"),
        (_, 4) if !key.is_empty() => (format!("{before}\"draft\", {key}: {raw}{after}"), "\"draft\""),
        _ if !key.is_empty() => (format!("{before}{raw}, {key}: {raw}{after}"), ""),
        _ => (source.to_owned(), ""),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn safe_fixes_keep_what_was_meant_and_bring_no_error(
        sample in prop::sample::select(&[RULESET, STARDEW, NEXT_RUN, ELITEMOBS, EQUIPMOD][..]),
        meant in prop::sample::select(&MEANT_TEXTS[..]),
        (quotes, slip_kind, place) in (0..6u8, 0..6u8, any::<Index>()),
    ) {
        let typed = match quotes {
            0 => format!("\"{meant}\""),
            1 => format!("'{meant}'"),
            2 => format!("'{}'", meant.replace('\'', "\\'")),
            3 => format!("“{meant}”"),
            4 => meant.to_owned(),
            _ => json!(meant).to_string(),
        };
        let valid = sample.open(&sample.typed("\"PLACE\""));
        let (text, mut values) = (valid.document().main(), Vec::new());
        prop_assert_eq!(errors(&valid), [""; 0]);
        scalars(text.root(), &mut values);
        values.retain(|value| value.str() != Some("PLACE"));
        let (damaged, kept) = slip(&text.source(), *place.get(&values), slip_kind);

        let mut editor = sample.open(&damaged.replace("\"PLACE\"", &typed));
        let (errors_before, was_broken) = (errors(&editor), editor.document().main().is_broken());
        fix_all(&mut editor);
        let (fixed, source) = (editor.document().main(), editor.document().main().source());
        let reads = fixed.root().follow(&fixed.address(sample.free_text).pointer).str();
        let is_untouched = source.contains(&typed) || (!fixed.is_broken() && source.contains(meant));
        prop_assert!((reads == Some(meant) || is_untouched) && source.contains(kept), "{typed} in {source}");
        prop_assert!(errors(&editor).iter().all(|error| errors_before.contains(error)), "{source}");
        if !was_broken {
            let without_free_text = |mut data: Value| {
                *data.pointer_mut(&format!("/{}", sample.free_text)).unwrap() = Value::Null;
                data
            };
            let [expected, found] = [text, fixed].map(|text| without_free_text(text.root().to_value()));
            prop_assert!(same_data(&found, &expected), "{source}");
        }
    }
}

#[test]
fn a_path_keeps_its_backslashes() {
    for path in [r#""C:\notes\items""#, r#""C:\notes\test""#, r"'C:\notes\items'"] {
        assert_eq!(RULESET.fixed(&RULESET.typed(path)), RULESET.typed(path));
    }
    let mut editor = RULESET.open(&RULESET.typed(r#""C:\notes\items""#));
    let escape = editor.report().problems().iter().find(|problem| problem.code.id == "syntax").unwrap().fixes.clone();
    editor.apply("Escape it", &escape[0].changes).unwrap();
    assert_eq!(editor.document().main().source(), RULESET.typed(r#""C:\\notes\\items""#));
    assert_eq!(RULESET.fixed(&RULESET.typed(r#""Two\nLines""#)), RULESET.typed(r#""Two Lines""#));
}

#[test]
fn wrong_quotes_are_mended_only_when_the_end_of_the_text_is_sure() {
    assert_eq!(RULESET.fixed(&RULESET.typed(r"'Kessler\'s Yard'")), RULESET.typed("\"Kessler's Yard\""));
    for unsure in ["'Kessler's Yard'", "“The “Kessler” Yard”"] {
        assert_eq!(RULESET.fixed(&RULESET.typed(unsure)), RULESET.typed(unsure));
    }
}

#[test]
fn a_colour_code_is_quoted_and_an_anchor_is_not() {
    assert_eq!(ELITEMOBS.fixed(&ELITEMOBS.typed("&6Big Boss # c")), ELITEMOBS.typed("'&6Big Boss' # c"));
    for anchored in ["&base Ogre", "&a Ogre", "&6x # note\n  Ogre", "&6x !!str Ogre"] {
        assert_eq!(ELITEMOBS.fixed(&ELITEMOBS.typed(anchored)), ELITEMOBS.typed(anchored));
    }
    let money = EQUIPMOD.source.replace("500", "&cBase 500");
    assert_eq!(EQUIPMOD.fixed(&money), money);
}

#[test]
fn a_repeat_that_says_the_same_does_not_take_a_different_one_with_it() {
    let source = RULESET.typed(r#""A", "name": "A", "version": 77"#).replace("77", "77, \"version\": 1");
    assert_eq!(RULESET.fixed(&source), source);
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[track_caller]
fn check_fixed_in_few_scans(sample: Sample, before: &str, after: &str) {
    let mut editor = sample.open(before);
    let scans = fix_all(&mut editor);
    assert_eq!(editor.document().main().source(), after);
    assert!(scans <= 3, "{scans} scans");
}

#[test]
fn many_fixes_take_no_more_scans_than_a_few() {
    let boss = |line: &dyn Fn(usize) -> String| format!("name: a\nuniqueLootList:\n{}", lines(300, line));
    check_fixed_in_few_scans(
        ELITEMOBS,
        &boss(&|n| format!("- a{n}.yml: 0.5\n")),
        &boss(&|n| format!("- a{n}.yml:0.5\n")),
    );
    let boss = |line: &dyn Fn(usize) -> String| format!("name: a\ndeathMessages:\n{}", lines(300, line));
    check_fixed_in_few_scans(
        ELITEMOBS,
        &boss(&|n| format!("- &6Hi{n} you\n")),
        &boss(&|n| format!("- '&6Hi{n} you'\n")),
    );

    let pack = |health: &str, chance: &str| {
        let drops = format!("766 {chance} ").repeat(40);
        let entries =
            lines(150, |n| format!("M{n}: \"{health}/5/0/0/false/0/{}/1/0/4/2/0/true/3/G\",\n", drops.trim()));
        format!("{{Changes: [{{Action: 'EditData', Target: 'Data/Monsters', Entries: {{\n{entries}}}}}]}}")
    };
    check_fixed_in_few_scans(STARDEW, &pack("24.0", "0,5"), &pack("24", ".5"));
}

#[test]
fn many_repeats_of_a_key_are_each_reported_and_removed_together() {
    let repeated = format!("{}{}", "k: 1\n".repeat(2500), ELITEMOBS.source);
    assert_eq!(codes(&ELITEMOBS.open(&repeated)).iter().filter(|code| **code == "yaml-duplicate-key").count(), 2499);
    check_fixed_in_few_scans(ELITEMOBS, &repeated, &format!("k: 1\n{}", ELITEMOBS.source));
    let info = |repeats: usize| format!("{{{}\"order\": 1}}", "\"title\": \"A\", ".repeat(repeats));
    check_fixed_in_few_scans(NEXT_RUN, &info(2500), &info(1));
}

#[test]
fn name_and_description_are_renamed_wherever_a_label_and_a_summary_belong() {
    for example in crate::ruleset::examples::EXAMPLES {
        let document = example.document();
        let renamed =
            |source: String| source.replace("\"label\":", "\"name\":").replace("\"summary\":", "\"description\":");
        let files: Vec<_> = document.texts().map(|text| (&**text.name(), renamed(text.source()))).collect();
        let mut editor = open(&Vec::from_iter(files.iter().map(|(name, source)| (*name, source.as_str()))), files[0].0);
        let others: Vec<_> = errors(&editor).into_iter().filter(|error| !error.starts_with("unknown-key")).collect();
        assert_eq!(others, [""; 0]);
        fix_all(&mut editor);
        assert_eq!(errors(&editor), [""; 0]);
        assert!(document.texts().all(|text| editor.document().text(text.name()).unwrap().same_bytes(text)));
    }
}

#[test]
fn another_word_for_a_key_is_left_to_the_author_when_it_has_a_rival_or_would_not_fit() {
    let long = format!("\"description\": \"{}\", \"x\":", "a".repeat(500));
    for keys in [r#""description": "A", "desc":"#, &long] {
        let source = RULESET.source.replacen("\"summary\":", keys, 1);
        assert_eq!(RULESET.fixed(&source), source);
    }
}
