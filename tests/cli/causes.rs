//! Hand-written and model-written files: each mistake is one problem that names its cause, at its own line.

use crate::harness::{Sandbox, ruleset, write_folder};

const BOSS: &str = "isEnabled: true\nentityType: ZOMBIE\nlevel: 10\nname: Bog\nuniqueLootList:\n- reed_crown.yml:0.5\n";
const ODD_DROPS: &str = r#"{"Changes": [
  { "Action": "EditData", "Target": "Data/Monsters", "Fields": { "Bat": { "6": "767 .9 382" } } }
]}"#;

/// The ruleset with one more key in the item `kit/rope`'s entry.
fn rope_with(member: &str) -> String {
    format!("{:#}\n", ruleset()).replace("\"label\": \"Rope\",", &format!("\"label\": \"Rope\",\n{member},"))
}

fn line_of(source: &str, words: &str) -> u64 {
    source.lines().position(|line| line.contains(words)).unwrap() as u64 + 1
}

/// Expects these errors and warnings and no others: each one's code, its line, and some words of its message.
#[track_caller]
fn check_problems(sandbox: &Sandbox, path: &str, expected: &[(&str, u64, &str)]) {
    let output = sandbox.run(&["check", path, "--json"]).json();
    let found: Vec<_> = output["problems"].as_array().unwrap().iter().filter(|it| it["severity"] != "note").collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (problem, (code, line, words)) in found.into_iter().zip(expected) {
        let has_words = problem["message"].as_str().unwrap().contains(words);
        assert!(problem["code"] == *code && problem["line"] == *line && has_words, "{problem:#}");
    }
}

/// Checks one file, and returns it as `fix` leaves it.
#[track_caller]
fn checked_and_fixed(name: &str, source: &str, expected: &[(&str, u64, &str)]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    check_problems(&sandbox, name, expected);
    sandbox.run(&["fix", name]);
    sandbox.read(name)
}

#[test]
fn a_chat_reply_is_cut_down_to_its_json() {
    let json = rope_with("\"summary\": \"Hemp.\"");
    let reply =
        format!("Sure! Here is your ruleset:\n\n```json\n{json}```\n\nLet me know if you want {{more}} items.\n");
    assert_eq!(checked_and_fixed("a.json", &reply, &[("syntax", 1, "text around the JSON")]), json);
}

#[test]
fn slips_inside_a_text_are_named_and_lose_nothing() {
    for (written, words, fixed) in [
        (
            r#"Sailors call it "the long tail", and trust it."#,
            "quote inside the text",
            r#"Sailors call it \"the long tail\", and trust it."#,
        ),
        (r"A sailor\'s rope.", "no backslash before `'`", "A sailor's rope."),
        (r"Map kept in C:\notes\items.", "written twice", r"Map kept in C:\notes\items."),
    ] {
        let [before, after] = [written, fixed].map(|text| rope_with(&format!("\"summary\": \"{text}\"")));
        assert_eq!(checked_and_fixed("a.json", &before, &[("syntax", line_of(&before, written), words)]), after);
    }
}

#[test]
fn a_comma_in_a_number_is_removed_only_when_it_cannot_be_a_decimal_mark() {
    let version =
        |number: &str| format!("{:#}\n", ruleset()).replacen("\"version\": 1", &format!("\"version\": {number}"), 1);
    for (written, words, fixed) in
        [("1,500", "`1,500` as `1500` or `1.500`", "1,500"), ("1,500,000", "`1500000`", "1500000")]
    {
        assert_eq!(checked_and_fixed("a.json", &version(written), &[("syntax", 4, words)]), version(fixed));
    }
}

#[test]
fn name_and_description_become_label_and_summary() {
    let after = rope_with("\"summary\": \"Hemp.\"");
    let before = after.replace("\"label\": \"Rope\",\n\"summary\"", "\"name\": \"Rope\",\n\"description\"");
    let line = line_of(&before, "Rope");
    let expected = [("unknown-key", line, "\"label\""), ("unknown-key", line + 1, "\"summary\"")];
    assert_eq!(checked_and_fixed("a.json", &before, &expected), after);
}

#[test]
fn a_catalog_file_is_mended_in_the_same_way() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    let source = sandbox.read("pack/catalogs/kit.json").replace("Rope", "所谓\\\"麻绳\\\"").replace('\n', "\r\n");
    let slips = source.replace("\\\"", "\"").replace("label", "name");
    sandbox.write("pack/catalogs/kit.json", format!("好的：\r\n```json\r\n{slips}```\r\n"));
    sandbox.run(&["fix", "pack/catalogs/kit.json"]).ends(0);
    assert_eq!(sandbox.read("pack/catalogs/kit.json"), source);
}

#[test]
fn fix_counts_repeats() {
    let (sandbox, source) = (Sandbox::new(), format!("{:#}\n", ruleset()));
    sandbox.write("a.json", source.replace("\n  ", "\n\u{a0} "));
    let (printed, count) = (sandbox.run(&["fix", "a.json"]).ends(0).stdout, source.matches("\n  ").count());
    assert!(printed.lines().count() == 2 && printed.contains(&format!("({count} times)")), "{printed}");
    assert_eq!(sandbox.read("a.json"), source);
}

#[test]
fn another_tool_s_ruleset_gets_one_sentence_and_an_unfinished_one_opens() {
    let sandbox = Sandbox::new();
    for foreign in [
        r#"{"id": "tea", "name": "Tea", "version": "1.0.0", "dice": {}, "resolution": {"mode": "one"}, "attributes": [], "skills": []}"#,
        r#"{"name": "main", "target": "branch", "rules": []}"#,
    ] {
        sandbox.write("other/ruleset.json", foreign);
        for path in ["other", "other/ruleset.json"] {
            check_problems(&sandbox, path, &[("cannot-open", 1, "Not a Marinara Engine ruleset")]);
        }
    }
    sandbox.write("ruleset.json", r#"{"schemaVersion": 1, "id": "tea", "name": "Tea", "author": "Me"}"#);
    assert!(sandbox.run(&["check", "ruleset.json"]).ends(1).stdout.contains("missing-key"));
}

#[test]
fn slips_of_yaml_are_named_at_their_own_line() {
    let named = |name: &str| BOSS.replace("Bog", name);
    for (before, problem, after) in [
        (named("'&6Warden's Shade'"), ("yaml-syntax", 4, "apostrophe"), named("'&6Warden''s Shade'")),
        (
            named("Bog\nhealthMultiplier:4"),
            ("yaml-syntax", 5, "space after the colon"),
            named("Bog\nhealthMultiplier: 4"),
        ),
        (BOSS.replacen(' ', "\u{a0}", 1), ("yaml-syntax", 1, "no-break space"), BOSS.to_owned()),
        (format!("```yml\n{BOSS}```\n"), ("yaml-syntax", 1, "Markdown fence"), BOSS.to_owned()),
        (BOSS.replace("entityType: ", "entityType："), ("yaml-syntax", 2, "full-width"), BOSS.to_owned()),
        (BOSS.replace("yml:", "yml："), ("em-full-width", 6, "full-width `：`"), BOSS.to_owned()),
    ] {
        assert_eq!(checked_and_fixed("a.yml", &before, &[problem]), after);
    }
}

#[test]
fn keys_that_elitemobs_ignores_are_warned_of() {
    let misspelt = BOSS.replace("uniqueLootList", "uniquelootlist") + "healthMultipler: 5\n";
    let expected = [("em-misspelt-key", 5, "\"uniqueLootList\""), ("em-misspelt-key", 7, "\"healthMultiplier\"")];
    checked_and_fixed("a.yml", &misspelt, &expected);
    let outdented = BOSS.replace("reed_crown.yml:0.5", "filename: reed_crown.yml\nchance: 0.05");
    checked_and_fixed("a.yml", &outdented, &[("em-stray-loot-field", 7, "\"chance\" belongs to no loot entry")]);
}

#[test]
fn a_boss_opens_under_any_name() {
    for name in ["a.YML", "a.yml.txt"] {
        assert_eq!(checked_and_fixed(name, BOSS, &[]), BOSS);
    }
}

#[test]
fn a_disabled_dungeon_needs_no_bosses() {
    let sandbox = Sandbox::new();
    sandbox.write("em/dungeonpackages/hall.yml", "isEnabled: false\ndungeonObjectives:\n- filename=bog_king.yml\n");
    sandbox.write("em/custombosses/mudling.yml", "entityType: ZOMBIE\n");
    assert!(sandbox.run(&["check", "em"]).ends(0).stdout.contains("0 errors, 0 warnings, 0 notes"));
}

#[test]
fn an_include_in_another_letter_case_is_checked() {
    let own_patch = r#"{"Action": "EditData", "Target": "Data/Monsters", "Fields": {"Bat": {"0": 30}}},"#;
    for first in [own_patch, ""] {
        let sandbox = Sandbox::new();
        let include = r#"{"Action": "Include", "FromFile": "code/other/beasts.json"}"#;
        sandbox.write("cp/content.json", format!(r#"{{"Format": "2.0.0", "Changes": [{first}{include}]}}"#));
        check_problems(&sandbox, "cp", &[("sv-file-missing", 1, "code/other/beasts.json")]);
        sandbox.write("cp/code/Other/Beasts.json", ODD_DROPS);
        check_problems(&sandbox, "cp", &[("sv-drops-odd", 2, "odd number")]);
    }
}

#[test]
fn a_pack_s_misspelt_words_are_reported_and_an_xnb_target_is_understood() {
    let action = ODD_DROPS.replace("EditData", "EditDate");
    checked_and_fixed("a.json", &action, &[("sv-unknown-word", 2, "\"EditDate\"")]);
    checked_and_fixed("a.json", &ODD_DROPS.replace("Fields", "Field"), &[("sv-misspelt-key", 2, "\"Field\"")]);
    checked_and_fixed("a.json", &ODD_DROPS.replace("Monsters", "Monsters.xnb"), &[("sv-drops-odd", 2, "odd number")]);
}
