use super::{
    codes::CODES,
    difficulty::{Difficulties, Sync},
    preview::health,
};
use crate::{
    document::{Address, Change, Syntax, Text},
    games::{Setup, checking, drops::tries_for, testing::*},
    shape::{Editor, safe_fixes},
};

const DUNGEON: &str =
    "dungeonSizeCategory: lair\nworldName: w\ndifficulties:\n- {name: normal, id: 0}\n- {name: hard, id: 1}\n";

fn lone(source: &str) -> Editor {
    open(&[("a.yml", source)], "a.yml")
}

/// A level 60 package with these difficulties, or with other keys too after a line break.
fn package(difficulties: &str) -> Editor {
    let level = if difficulties.contains("contentLevel") { "" } else { "contentLevel: 60\n" };
    lone(&format!("{level}difficulties: {difficulties}\n"))
}

/// A plugin folder whose boss has these keys.
fn boss(keys: &str) -> Editor {
    let boss = format!("spawnLocations: ['w,0,0,0']\n{keys}\n");
    let items = [
        ("customitems/x/axe.yml", "name: '&6Axe'"),
        ("customitems/axe_hard.yml", ""),
        ("customitems/off.yml", "isEnabled: no"),
    ];
    open(&[&[("content_packages/d.yml", DUNGEON), ("custombosses/b.yml", &boss)], &items[..]].concat(), "")
}

fn entry(entry: &str) -> Editor {
    boss(&format!("uniqueLootList:\n- {entry}"))
}

const PACKAGE_CASES: &[(&str, &str, &str)] = &[
    ("em-sync-unquoted-plus", "[{name: hard, id: 1, levelSync: +5}]", "[{name: hard, id: 1, levelSync: '+5'}]"),
    ("em-sync-unquoted-plus", "[{name: hard, id: 1, levelSync: -0}]", "[{name: hard, id: 1, levelSync: '-0'}]"),
    ("em-sync-unquoted-minus", "[{name: hard, levelSync: -5}]", "[{name: hard, levelSync: '-5'}]"),
    ("em-sync-zero", "[{name: normal, levelSync: '+5'}, {name: hard, levelSync: '0'}]", "[{name: hard, levelSync: 0}]"),
    ("em-sync-lost-plus", "[{name: hard, levelSync: 5}]", "[{name: hard, levelSync: 5}]\ncontentLevel: 10"),
    ("em-sync-unreadable", "[{name: hard, levelSync: 60.0}]", "[{name: hard, levelSync: '60'}]"),
    (
        "em-sync-no-level",
        "[{name: hard, levelSync: '+5'}]\ncontentLevel: -1",
        "[{name: hard, levelSync: '+5'}]\ncontentLevel: -1\ncontentType: dynamic_dungeon\ndungeonSizeCategory: LAIR",
    ),
    (
        "em-sync-order",
        "[{name: normal, levelSync: 55}, {name: hard, levelSync: '+0'}]",
        "[{name: hard, levelSync: 55}, {name: normal, levelSync: '+0'}]",
    ),
    ("em-difficulty-name", "[{name: 1, id: 1}]", "[{name: '1', id: 1}]"),
    ("em-difficulty-name", "[{name: a, id: 0}, {name: a, id: 1}]", "[{name: a, id: 0}, {name: b, id: 1}]"),
    ("em-difficulty-key", "[{name: hard, levelsync: 50}]", "[{name: hard, levelSync: 50}]"),
    ("em-difficulty-no-id", "[{name: hard}]", "[{name: hard, id: 1}]"),
    ("em-difficulty-same-tier", "[{name: easy}, {name: normal}]", "[{name: easy}, {name: medium}, {name: hard}]"),
    ("em-difficulty-custom", "[{name: Nightmare, id: 3}]", "[{name: '&cHard', id: tough}]"),
    ("em-size-category", "[]\ncontentType: HUB", "[]"),
    ("em-player-count", "[]\nminPlayerCount: 6", "[]\nminPlayerCount: 5"),
    ("yaml-syntax", "[]\nname: &2[lvl 10] Climb", "[]\nname: '&2[lvl 10] Climb'"),
    ("yaml-duplicate-key", "[]\nname: a\nname: b", "[]\nname: a"),
    ("yaml-colour-anchor", "[]\nname: &6Big Boss", "[]\nname: &a x\nsong: *a\ninfo: |\n  Difficulty: &cHard"),
    ("yaml-colour-anchor", "[]\ninfo:\n- &cPrice: 5", "[]\ninfo: &unused\n  a: 5"),
    ("yaml-ambiguous-scalar", "[{name: hard, levelSync: 050}]", "[]\nisEnabled: yes\nsong: 010"),
];

const ENTRY_CASES: &[(&str, &str, &str)] = &[
    ("em-loot-shape", "axe.yml: 0.5", "axe.yml:0.5"),
    ("em-loot-shape", "axe.yml:0.5:a:b", "axe.yml:0.5:a"),
    ("em-loot-field", "filename=axe.yml:chanse=1", "FileName=axe:CHANCE=1"),
    ("em-loot-field", "{filename: axe.yml, chance: 1, Chance: 1}", "command=say a:b:chance=1"),
    ("em-chance-not-number", "axe.yml:5%", "{filename: axe.yml, chance: '0.5'}"),
    ("em-amount-not-integer", "{material: ARROW, amount: 2~5}", "currencyAmount=50:chance=0.5"),
    ("em-chance-out-of-range", "material=ARROW:chance=25", "minecraft:type=ARROW:chance=1"),
    ("em-never-drops", "axe.yml:0", "axe.yml"),
    ("em-filter-empty", "{filename: axe.yml, difficultyID: []}", "{filename: axe.yml, difficultyID: 0}"),
    ("em-filter-unmatched", "{filename: axe.yml, difficultyID: 2}", "{filename: axe.yml, difficultyID: Hard}"),
    ("em-filter-needs-current", "{filename: axe.yml, difficultyID: [0, 1]}", "{filename: axe.yml, difficultyID: 1}"),
    (
        "em-filter-name-mismatch",
        "{filename: axe_hard.yml, difficultyID: 0}",
        "{filename: axe_hard.yml, difficultyID: 1}",
    ),
    ("em-item-missing", "ax.yml:0.5", "axe:0.5"),
    ("em-item-missing", "off.yml", "axe.yml"),
    ("em-full-width", "axe.yml：0.5", "command=say 注意：小心"),
    ("em-full-width", "filename=axe.yml：chance＝0.5", "filename=axe.yml:chance=0.5"),
    ("em-stray-loot-field", "filename: axe.yml\nchance: 0.05", "filename: axe.yml\n  chance: 0.05\nlevel: 4"),
    ("em-stray-loot-field", "axe.yml\nchance: 0.05\namount: 2", "axe.yml"),
    ("em-stray-loot-field", "axe.yml\nlevel: 4\nchance: 0.05", "axe.yml\nlevel: 4\npermission: a"),
    ("em-loot-shape", "filename: axe.yml\n- chance: 0.05", "axe.yml"),
    ("em-loot-shape", "axe.yml\n- chance: 0.05", "axe.yml"),
    ("yaml-colon", "filename:axe.yml\n  chance:0.5", "axe:0.5\npowers:\n- summon:once:x\ninfo:\n- 注意：小心"),
    ("yaml-colon", "filename：axe.yml", "filename: axe.yml"),
    ("yaml-odd-space", "filename: axe.yml\n\u{a0}\u{a0}chance: 0.05", "axe.yml\ninfo:\n- \u{3000}\u{3000}从前"),
];

const BOSS_CASES: &[(&str, &str, &str)] = &[
    (
        "em-filter-needs-current",
        "powers: [{filename: p.yml, difficultyID: 1}]",
        "powers: [{filename: p.yml, difficultyID: [1]}]",
    ),
    ("em-boss-missing", "phases: ['second.yml:0.5']", "phases: ['b.yml:0.5']"),
    ("em-boss-missing", "phases: ['second.yml:0.5']", "isEnabled: false\nphases: ['second.yml:0.5']"),
    ("em-full-width", "phases: ['b.yml：0.5']", "name: 甲：乙"),
    ("em-misspelt-key", "uniquelootlist: [axe.yml]", "deathMessage: a\ndeathMessages: [a]\nmyOwnNote: 1"),
    ("em-misspelt-key", "healthMultipler: 5", "damageModifiers: []"),
    ("em-misspelt-key", "lootList: [axe.yml]", "spawnLocation: a"),
    ("em-misspelt-key", "powers: [{filename: p.yml, dificultyID: [1]}]", "powers: [{filename: p.yml, amount: 2}]"),
    ("yaml-odd-space", "level: 10\u{a0}", "name: Bog\u{a0}King"),
    ("em-level", "level: high", "level: '10'"),
    ("em-health-multiplier", "healthMultiplier: 0", "healthMultiplier: 0.1"),
];

const ITEM_CASES: &[(&str, &str, &str)] = &[
    ("em-enchantment-format", "enchantments: ['SHARPNESS:3']", "enchantments: ['SHARPNESS,3']"),
    ("em-enchantment-format", "enchantments: ['SHARPNESS，3']", "enchantments: []"),
    ("em-misspelt-key", "itemType: unique\nenchantmnets: []", "itemType: unique\ncustomModelID: 1"),
    ("em-enum", "itemType: uniqe", "itemType: unique"),
];

const FILE_CASES: &[(&str, &str, &str)] = &[("em-duplicate-file", "customitems/x/a.yml", "custombosses/a.yml")];

const NAME_CASES: &[(&str, &str, &str)] = &[("em-file-ending", "custombosses/a.YML", "a.YML")];

#[test]
fn each_code_fires_and_stays_quiet() {
    check_cases(package, PACKAGE_CASES);
    check_cases(entry, ENTRY_CASES);
    check_cases(boss, BOSS_CASES);
    check_cases(|keys| lone(&format!("material: BOW\n{keys}")), ITEM_CASES);
    check_cases(|path| open(&[("customitems/a.yml", ""), (path, "")], ""), FILE_CASES);
    check_cases(|path| open(&[(path, "entityType: ZOMBIE")], path), NAME_CASES);
    check_covered(
        &[CODES, &checking::CODES[2..]].concat(),
        &[PACKAGE_CASES, ENTRY_CASES, BOSS_CASES, ITEM_CASES, FILE_CASES, NAME_CASES],
    );
}

#[test]
fn an_unquoted_plus_is_fixed_by_quoting_and_nothing_else_changes() {
    let before = "contentLevel: 60\r\ndifficulties:\r\n- name: normal\r\n  id: 0\r\n  levelSync: +5 # easier\r\n";
    let mut editor = lone(before);
    editor.apply("Fix", &safe_fixes(editor.document(), editor.format()).changes).unwrap();
    assert_eq!((editor.document().main().source(), codes(&editor)), (before.replace("+5", "'+5'"), vec![]));
}

#[test]
fn fields_that_lost_their_entry_are_one_problem_and_move_back_as_they_are_spelt() {
    let after = "uniqueLootList:\r\n  - filename: a.yml\r\n    chance: .05 # rare\r\n    amount: 2\r\nlevel: 4\r\n";
    for before in [after.replace("    ", ""), after.replace("    chance", "  - chance")] {
        let mut editor = lone(&before);
        let report = editor.report().clone();
        let loud: Vec<_> = report.problems().iter().filter(|problem| problem.code.id != "not-checked").collect();
        assert_eq!(loud.len(), 1, "{loud:?}");
        editor.apply("Fix", &loud[0].fixes[0].changes).unwrap();
        assert_eq!(editor.document().main().source(), after);
    }
}

#[test]
fn a_missing_boss_is_reported_only_in_a_dungeon_that_is_enabled_and_installed() {
    let found = |package: &str, boss_path: &str, boss: &str| {
        codes(&open(&[("content_packages/d.yml", package), (boss_path, boss)], "")).join(" ")
    };
    let (one, other) = ("dungeonObjectives: [bog_king.yml]\n", "custombosses/mudling.yml");
    let placed = format!("{one}worldName: bog\ndungeonConfigFolderName: hall\n");
    let two = "dungeonObjectives: [bog_king.yml, mudling.yml]\n";
    assert_eq!(found(one, other, ""), "em-boss-missing");
    assert_eq!(found(&format!("{one}isEnabled: false"), other, ""), "");
    assert_eq!(found(&placed, other, ""), "not-checked");
    assert_eq!(found(two, "custombosses/wolf.yml", ""), "not-checked");
    assert_eq!(found(two, other, ""), "em-boss-missing");
    assert_eq!(found(&placed, other, "spawnLocations: ['bog,0,0,0']"), "em-boss-missing");
    assert_eq!(found(&placed, "custombosses/hall/mudling.yml", ""), "em-boss-missing");
    assert_eq!(found(&placed, "custombosses/bog_kign.yml", ""), "em-boss-missing");
}

#[test]
fn a_lone_file_says_what_it_skips_and_one_in_its_folder_is_checked_alone() {
    assert_eq!(codes(&lone("uniqueLootList: [a.yml, b.yml]")), ["not-checked"]);
    let files = [("custombosses/x/a.yml", "uniqueLootList: [ax.yml]"), ("customitems/axe.yml", "itemType: odd")];
    assert_eq!(codes(&open(&files, "custombosses/x/a.yml")), ["em-item-missing"]);
}

#[test]
fn a_change_to_one_file_is_seen_by_the_checks_of_another() {
    let mut editor = entry("{filename: axe.yml, difficultyID: 1}");
    let changes = [
        Change::set(Address::new("customitems/x/axe.yml", "isEnabled"), false),
        Change::Remove(Address::new("content_packages/d.yml", "difficulties/1")),
    ];
    for (change, code) in changes.into_iter().zip(["em-item-missing", "em-filter-unmatched"]) {
        editor.apply("Edit", &[change]).unwrap();
        assert_eq!(codes(&editor), [code]);
        editor.undo();
        assert_eq!(codes(&editor), [""; 0]);
    }
}

#[test]
fn files_that_share_a_name_in_the_game_are_told_apart() {
    let editor =
        open(&[("custombosses/ogre.yml", "name: $level &cOgre"), ("custombosses/ogre_p2.yml", "name: Ogre")], "");
    assert_eq!(things(&editor).into_iter().map(|thing| thing.label).collect::<Vec<_>>(), ["Ogre", "Ogre (p2)"]);
}

#[test]
fn syncs_and_tiers_are_read_as_the_plugin_reads_them() {
    let text = Text::new(
        "a",
        "[50, '50', '+5', '+0', '-0', '-10', -10, '-70', +5, 050, +0, -0, '0', 60.0, '+ 5']",
        Syntax::YAML,
    );
    let levels: Vec<i64> =
        text.root().items().map(|node| Sync::read(node).and_then(|sync| sync.at(60)).unwrap_or(0)).collect();
    assert_eq!(levels, [50, 50, 65, 60, 60, 50, 50, 1, 5, 40, 0, 0, 0, 0, 0]);
    let of = |list: &str| Difficulties::of(Text::new("a", &format!("difficulties: {list}"), Syntax::YAML).root());
    let tiers = |names: [&str; 3]| {
        of(&format!("[{{name: {}}}]", names.join("}, {name: "))).all.into_iter().map(|one| one.tier).collect::<String>()
    };
    assert_eq!(
        [["normal", "hard", "mythic"], ["Easy", "Medium", "Hard"], ["easy", "normal", "hard"]].map(tiers),
        ["012", "012", "001"]
    );
    assert_eq!(
        ["tough", "hard", "1", "3"].map(|value| of("[{name: '&cHard', id: tough}]").tier(value)),
        ["1", "1", "1", "3"]
    );
}

#[test]
fn health_and_drops_grow_with_the_party() {
    assert_eq!([1, 2, 3, 4, 5].map(|players| health(10, 4.0, players, 0.0)), [35.0, 52.5, 78.75, 105.0, 131.25]);
    assert_eq!(
        [health(50, 1.0, 5, 0.0), health(60, 2.5, 2, 0.0), health(50, 1.0, 5, 2048.0)],
        [8400.0, 33600.0, 2048.0]
    );
    let editor = entry(
        "axe.yml:0.05\n- {filename: axe_hard.yml, chance: 0.2, difficultyID: 1}\npowers: [{filename: zap.yml, difficultyID: [1]}]",
    );
    let normal = game(&editor).loot(editor.document(), &Setup::default(), "b", None).unwrap();
    check_near(normal.odds(5).drops[0].chance, 0.226219, 1e-6);
    assert_eq!((normal.lines.len(), tries_for(0.5, 0.05), tries_for(0.9, 0.05)), (1, 14.0, 45.0));
    let hard = previewed(&editor, &Setup::default(), "B", &[("difficulty", 1.0), ("players", 3.0)]);
    check_shows(&hard, &["Axe hard | 48.8% | 0.6", "Zap"]);
}

#[test]
fn an_edit_keeps_the_form_of_a_loot_entry() {
    for (before, field, after) in [
        ("a.yml:.25:vip", "chance", "a.yml:2:vip"),
        ("a.yml", "chance", "a.yml:2"),
        ("a.yml:.25", "amount", "filename=a.yml:chance=.25:amount=2"),
        ("FileName=a.yml:Chance=0.50:amount=1", "amount", "FileName=a.yml:Chance=0.50:amount=2"),
        ("{filename: a.yml, Chance: 1}", "chance", "{filename: a.yml, Chance: 2}"),
    ] {
        let mut editor = lone(&format!("uniqueLootList:\n- {before} # c\n"));
        assert_eq!(
            after_set(&mut editor, &format!("uniqueLootList/0/{field}"), 2),
            format!("uniqueLootList:\n- {after} # c\n")
        );
    }
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn the_real_mistakes_are_found() {
    let found = |path: &str| {
        codes(&corpus(&format!("elitemobs/{path}")).editor)
            .into_iter()
            .filter(|code| *code != "not-checked")
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found("the-climb"),
        ["em-item-missing", "em-filter-needs-current", "em-boss-missing", "em-boss-missing", "em-boss-missing"]
    );
    assert_eq!(found("loose/dark_cathedral_lair.yml"), ["em-sync-zero"]);
    assert_eq!(found("loose/craftenmines_lab_sanctum.yml"), ["em-sync-order", "em-sync-order"]);
    let editor = corpus("elitemobs/the-climb").editor;
    for (difficulty, anything) in [("normal", [0.36, 0.737856, 0.892626]), ("2", [0.2, 0.488, 0.67232])] {
        let list = game(&editor)
            .loot(editor.document(), &Setup::default(), "the_climb_bone_champion", Some(difficulty))
            .unwrap();
        [1, 3, 5]
            .into_iter()
            .zip(anything)
            .for_each(|(players, chance)| check_near(1.0 - list.odds(players).nothing, chance, 1e-6));
    }
}
