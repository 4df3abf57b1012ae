//! What holds for all four games.

use std::path::{Path, PathBuf};

use proptest::{prelude::*, sample::Index};

use super::{
    Setup,
    preview::{Answers, Preview, figure},
    testing::{game, things},
};
use crate::{
    document::{Change, Node},
    shape::Editor,
    testing::{any_json, seeded},
    workspace::Workspace,
};

fn every_node<'a>(node: Node<'a>, found: &mut Vec<Node<'a>>) {
    found.push(node);
    node.items().chain(node.members().map(|(_, member)| member)).for_each(|member| every_node(member, found));
}

fn preview_everything(editor: &Editor) {
    let (game, document, setup, answers) = (game(editor), editor.document(), Setup::default(), Answers::new());
    things(editor).iter().for_each(|thing| drop(game.previewed(document, &setup, thing, &answers)));
    game.offer(document, &setup, &mut Preview::new(&answers));
}

#[test]
fn figures_are_short_and_grouped() {
    assert_eq!(
        [0.04166, 65.3621, 2028.534, -1720084.0, f64::INFINITY].map(figure),
        ["0.0417", "65.36", "2,028.53", "-1,720,084", "never"]
    );
}

const SAMPLES: [(&str, &str); 6] = [
    (
        "a.json",
        r#"{"Changes": [{"Action": "EditData", "Target": "Data/Monsters", "When": {"a": 1}, "Entries": {"Bat": "9/1/0/0/true/0/1 1/0/0/1/1/0/true/1/B"},
        "Fields": {"Bat": {"6": "1 .5"}}, "TextOperations": [{"Operation": "Append", "Target": ["Entries", "Bat"], "Value": "/x"}]}]}"#,
    ),
    (
        "a.yml",
        "contentLevel: 9\ndifficulties:\n- {name: a, id: 0, levelSync: '+5'}\n- name: b\n  levelSync: 3\ndungeonObjectives: [a.yml]",
    ),
    (
        "a.yml",
        "level: 5\nhealthMultiplier: 2\nphases: ['a.yml:0.5']\npowers: [a, {filename: b, difficultyID: [1]}]\nuniqueLootList:\n- a:0.5\n- {filename: b, amount: 2}",
    ),
    (
        "a.yml",
        "costs: {money: 1, lock-multipliers: [1]}\nlevels: {start: 1, max: 3, pity: {1: 5}, upgrade-chance: {default: 0}}\naffix-slots: 2\nmax-locked-affixes: 1\naffix-pool: {a: {weight: 1, values: {1: [1, 2]}}}",
    ),
    (
        "game.json",
        r#"{"A": {"Mob": {"type": "Mages"}, "Cost": {"raw": 1}, "Shop": {"type": "Shop"}, "Item": {}}, "B": {"Res": {}}}"#,
    ),
    ("list.json", r#"{"Loot1": [{"obj": "A", "min": 1, "max": 2, "chance": 3}], "Mages2": {"A": {"chance": 1}}}"#),
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn checks_previews_and_fixes_cope_with_any_value_anywhere(
        (name, source) in prop::sample::select(&SAMPLES[..]),
        damage in prop::collection::vec((any::<Index>(), prop_oneof![any_json(), prop::sample::select(vec![(1i64 << 52).into(), (-1i64 << 52).into(), 1e300.into(), ":=/{{".into()])]), 1..4),
    ) {
        let mut editor = super::testing::open(&[(name, source)], name);
        for (pick, value) in damage {
            let mut nodes = Vec::new();
            every_node(editor.document().main().root(), &mut nodes);
            let change = Change::Set(pick.get(&nodes).address(), value);
            editor.apply("Damage", &[change]).unwrap();
            preview_everything(&editor);
        }
        for fix in editor.report().clone().problems().iter().flat_map(|problem| &problem.fixes) {
            if editor.apply("Fix", &fix.changes).is_ok() {
                editor.undo();
            }
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn every_file_of_the_corpus_saves_byte_for_byte_and_an_edit_changes_only_its_value() {
    let (corpus, copy) =
        (Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus")), tempfile::tempdir().unwrap());
    for path in
        ["stardew", "elitemobs", "equipmod", "next-run"].into_iter().flat_map(|game| files_under(&corpus.join(game)))
    {
        let to = copy.path().join(path.strip_prefix(corpus).unwrap());
        std::fs::create_dir_all(to.parent().unwrap()).unwrap();
        std::fs::write(to, std::fs::read(path).unwrap()).unwrap();
    }
    let files: Vec<PathBuf> =
        files_under(copy.path()).into_iter().filter(|path| !path.ends_with("SOURCES.md")).collect();
    assert!(files.len() > 30);
    for path in files {
        let (before, mut workspace) = (std::fs::read_to_string(&path).unwrap(), Workspace::open(&path).unwrap());
        let tally = workspace.editor.report().tally();
        assert!(tally.errors == 0 && (tally.warnings == 0 || path.extension().unwrap() == "yml"), "{path:?}");
        preview_everything(&workspace.editor);
        let name = path.file_name().unwrap().to_str().unwrap();
        let text = workspace.editor.document().texts().find(|text| text.name().ends_with(name)).unwrap().clone();
        let mut nodes = Vec::new();
        every_node(text.root(), &mut nodes);
        for node in nodes.into_iter().filter(|node| node.as_text().is_some()).step_by(7).take(12) {
            workspace.editor.apply("Set", &[Change::set(node.address(), 98765)]).unwrap();
            workspace.save().unwrap();
            let expected = format!("{}98765{}", &before[..node.range().start], &before[node.range().end..]);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
            workspace.editor.undo();
        }
        workspace.save().unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), before);
    }
}
