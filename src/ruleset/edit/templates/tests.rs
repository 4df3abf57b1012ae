use serde_json::{Value, json};

use super::*;
use crate::{
    document::{Change, Document},
    odds::Dice,
    ruleset::{
        MARINARA,
        examples::EXAMPLES,
        fixture::real_rulesets,
        model::{Item, SCHEMA},
        starter::{self, Roll},
    },
    shape::{Editor, Severity},
};

/// A ruleset under edit, in which nothing that is added may bring an error or a warning.
struct Bench(Editor);

impl Bench {
    fn new(document: Document) -> Self {
        Self(Editor::new(document, &MARINARA))
    }

    fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(self.0.document())
    }

    fn faults(&self) -> Vec<String> {
        let faults = self.0.report().problems().iter().filter(|problem| problem.severity() != Severity::Note);
        faults.map(|problem| format!("{}: {}", problem.code.id, problem.message)).collect()
    }

    /// Gives the new entry, and what else it brought.
    #[track_caller]
    fn try_add(&mut self, template: Template, answers: &Answers) -> Result<(Value, Vec<String>), Refusal> {
        let (before, mut draft) = (self.faults(), Draft::new(self.0.document(), &SCHEMA));
        let made = template.add(&mut draft, answers)?;
        self.0.apply("New item", &draft.into_changes()).unwrap();
        let entry = self.0.document().node(&made.entry).to_value();
        let mut new = self.faults();
        for old in before {
            if let Some(at) = new.iter().position(|fault| *fault == old) {
                new.remove(at);
            }
        }
        assert!(new.is_empty(), "{template:?} in {}: {new:#?}\n{entry}", self.ruleset().root.get("id").raw());
        Ok((entry, made.brings))
    }

    #[track_caller]
    fn add(&mut self, template: Template, change: impl FnOnce(&mut Answers)) -> (Value, Vec<String>) {
        let mut answers = template.defaults(self.ruleset());
        change(&mut answers);
        self.try_add(template, &answers).unwrap_or_else(|refusal| panic!("{template:?}: {refusal}"))
    }

    /// Each template on the ruleset as it came, and then all of them one after another.
    fn add_all(&mut self) {
        for template in Template::ALL {
            if template != Template::Copy || self.ruleset().items().next().is_some() {
                self.add(template, |_| {});
                self.0.undo();
            }
        }
        for template in Template::ALL {
            self.add(template, |_| {});
        }
    }
}

fn interview(ruleset: Ruleset<'_>, template: Template, typed: &Typed) -> Interview {
    Interview::new(ruleset, template, Interview::defaults(ruleset, template, None, typed), typed)
}

fn dice(text: &str) -> Option<Dice> {
    Dice::parse(text)
}

/// An example without some of its parts.
fn without(example: usize, paths: &[&str]) -> Document {
    let mut document = EXAMPLES[example].document();
    let changes: Vec<Change> = paths.iter().map(|path| Change::Remove(document.main().address(path))).collect();
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    document
}

/// An example with little more than its dice.
fn bare(example: usize) -> Document {
    let parts = ["combat", "catalogs", "items", "rests", "layers", "gm/sheetSummary"];
    without(example, &[&parts[..], &["sheet/derived", "sheet/live", "sheet/saves"]].concat())
}

#[test]
fn every_template_is_clean_in_the_examples_and_the_starters() {
    let starters = [(Roll::D20, true), (Roll::TwoD6, false), (Roll::PoolOfD6, true), (Roll::PoolOfD10, false)]
        .map(|(roll, has_pack)| starter::Answers { roll, has_pack, ..Default::default() }.document().unwrap());
    for document in EXAMPLES.iter().map(|example| example.document()).chain(starters) {
        Bench::new(document).add_all();
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn every_template_is_clean_in_the_real_rulesets() {
    for document in real_rulesets() {
        Bench::new(document).add_all();
    }
}

#[test]
fn every_template_brings_what_a_bare_ruleset_lacks() {
    for example in [0, 1] {
        Bench::new(bare(example)).add_all();
    }
    let document = bare(0);
    let missing = |template: Template| {
        let ruleset = Ruleset::new(&document);
        template.missing(ruleset, &template.defaults(ruleset))
    };
    assert_eq!(
        missing(Template::Monster),
        [Need::Health, Need::Fights, Need::ThreatTier, Need::Catalog(Holds::Creatures)]
    );
    assert_eq!(missing(Template::Wand), [Need::Categories, Need::Catalog(Holds::Items), Need::Rest]);
}

#[test]
fn where_there_can_be_no_fights_a_weapon_says_why() {
    let mut draft = Draft::new(&bare(1), &SCHEMA);
    draft.set(draft.document().main().address("resolution/kind"), "dice-highest").unwrap();
    let answers = Template::MeleeWeapon.defaults(Ruleset::new(draft.document()));
    let refusal = Template::MeleeWeapon.add(&mut draft, &answers).unwrap_err();
    assert_eq!(refusal.0, "The Engine has no fights for checks that keep the highest die");
}

#[test]
fn what_is_declared_in_a_chinese_ruleset_is_in_chinese() {
    let mut bench = Bench::new(bare(1));
    bench.add(Template::RangedWeapon, |answers| answers.name = "神臂弓".into());
    let ruleset = bench.ruleset();
    assert_eq!(ruleset.slots().to_value(), json!([{ "id": "hands", "label": "双手", "count": 2 }]));
    assert_eq!(Vec::from_iter(ruleset.items().map(Item::label)), ["神臂弓", "箭"]);
}

#[test]
fn a_weapon_keeps_in_stats_what_the_others_keep_there() {
    let mut bench = Bench::new(EXAMPLES[1].document());
    let (entry, _) = bench.add(Template::MeleeWeapon, |answers| {
        (answers.amount, answers.ability) = (dice("3d6"), Some("身法".into()));
    });
    assert_eq!(
        (&entry["item"]["stats"]["damage"], &entry["item"]["stats"]["style"]),
        (&json!("3d10"), &json!("grace"))
    );
    assert_eq!(entry["item"]["attack"]["toHit"], json!({ "abilities": { "stat": "style" }, "skill": "arms" }));
    // The stat has no value for this ability.
    let (entry, _) = bench.add(Template::MeleeWeapon, |answers| answers.ability = Some("wits".into()));
    assert_eq!(entry["item"]["attack"]["toHit"]["abilities"], json!(["wits"]));
}

#[test]
fn a_ranged_weapon_brings_ammunition_only_when_there_is_none() {
    let mut bench = Bench::new(EXAMPLES[0].document());
    let mut shooting = |name: &str| bench.add(Template::RangedWeapon, |answers| answers.ammunition = Some(name.into()));
    let brought = shooting("Bolts").1;
    assert!(
        brought[0] == "Add the tag \"Bolts\"" && brought[1].starts_with("Add the item \"Bolts\" at "),
        "{brought:?}"
    );
    for (name, tag) in [("bolt", "bolts"), ("arrows", "arrow"), ("Reed arrow", "arrow")] {
        let (entry, brings) = shooting(name);
        assert_eq!((entry["item"]["attack"]["ammo"]["tag"].as_str(), brings.len()), (Some(tag), 0));
    }
}

#[test]
fn the_parts_of_a_weapon_read_no_stat() {
    let mut draft = Draft::new(&EXAMPLES[1].document(), &SCHEMA);
    let parts = weapon_parts(&mut draft, Blow::Melee).unwrap();
    let attack =
        json!({ "budget": "action", "toHit": { "abilities": ["might"], "skill": "arms" }, "damage": {}, "reach": 2 });
    assert_eq!(parts, WeaponParts { slots: json!({ "hands": 1 }), attack });
    assert!(weapon_parts(&mut Draft::new(&bare(0), &SCHEMA), Blow::Ranged).is_err());
}

#[test]
fn armor_and_a_shield_both_count_toward_the_defense() {
    // Only the best suit counts here, so a shield cannot use its stat.
    let mut bench = Bench::new(EXAMPLES[2].document());
    assert_eq!(bench.add(Template::Armor, |_| {}).0["item"]["stats"]["plating"], 1);
    assert_eq!(
        bench.add(Template::Shield, |_| {}).0["item"]["worn"]["modifiers"],
        json!([{ "to": "defense", "flat": 1 }])
    );

    let mut bench = Bench::new(bare(0));
    assert_eq!(bench.add(Template::Armor, |answers| answers.protection = 9.0).0["item"]["stats"]["armor"], 9);
    assert_eq!(bench.ruleset().derived().by_id("defense").at("of").nth(1).at("itemStat/stat").str(), Some("armor"));
    assert_eq!(bench.add(Template::Shield, |_| {}).0["item"]["stats"]["armor"], 1);
}

#[test]
fn a_monster_has_the_numbers_of_its_tier() {
    let mut bench = Bench::new(EXAMPLES[0].document());
    let (entry, _) = bench.add(Template::Monster, |answers| {
        (answers.tier, answers.attack_name) = (Some("Terror".into()), "Crushing jaws".into());
    });
    let (creature, action) = (&entry["creature"], &entry["creature"]["actions"][0]);
    assert_eq!([&creature["health"], &creature["defense"], &action["toHit"]], [51, 15, 7]);
    assert_eq!([&action["id"], &action["damage"]["dice"]], ["crushing_jaws", "4d6"]);
}

#[test]
fn a_copy_of_any_item_is_clean_and_a_name_is_taken_once() {
    let document = EXAMPLES[0].document();
    let (ruleset, mut bench) = (Ruleset::new(&document), Bench::new(document.clone()));
    for item in ruleset.items().filter(|item| !item.is_fake()) {
        let (entry, _) = bench.try_add(Template::Copy, &copying::answers_of(ruleset, item)).unwrap();
        assert_eq!(entry["item"], item.data.to_plain_value());
    }
    let answers = Answers { name: " boathook".into(), ..Template::Ring.defaults(ruleset) };
    assert_eq!(bench.try_add(Template::Ring, &answers).unwrap_err().0, "The name is taken by \"Boathook\"");
}

#[test]
fn a_weapon_has_only_what_most_weapons_have() {
    let (entry, _) = Bench::new(EXAMPLES[0].document()).add(Template::MeleeWeapon, |_| {});
    let damage = json!({ "dice": { "stat": "damage" }, "abilities": ["haul"], "type": "edge" });
    assert_eq!((&entry["item"]["attack"]["damage"], &entry["item"]["attack"]["strikes"]), (&damage, &Value::Null));
}

#[test]
fn each_answer_reads_back_from_the_text_that_shows_it() {
    for document in EXAMPLES.iter().map(|example| example.document()).chain([bare(1)]) {
        let ruleset = Ruleset::new(&document);
        for template in Template::ALL.into_iter().filter(|it| *it != Template::Copy || ruleset.items().count() > 0) {
            let first = interview(ruleset, template, &Typed::new());
            let typed = first.asked().map(|asked| (asked.question, asked.text.clone())).collect();
            let second = interview(ruleset, template, &typed);
            assert!(second.faulty().is_none(), "{:?}", second.faulty());
            let made = |interview: &Interview| {
                let mut draft = Draft::new(&document, &SCHEMA);
                template.add(&mut draft, &interview.answers).unwrap();
                draft.into_changes()
            };
            assert_eq!(made(&first), made(&second), "{template:?}");
        }
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn whatever_is_typed_gives_no_error_or_is_refused(
        example in 0..4usize,
        template in proptest::sample::select(Template::ALL.to_vec()),
        edits in proptest::collection::vec((0..40usize, 0..60usize), 1..6),
    ) {
        const WORDS: [&str; 20] = [
            "", "0", "1", "2", "-3", "0.5", "100", "9999", "d6", "3D8 - 2", "999d9999", "２ｄ６", "Salt rot", "瘴气",
            "[x]", "a, b", "Weapon", "5 gu", "Heals", "Hinders",
        ];
        let document = EXAMPLES.get(example).map_or_else(|| bare(0), |example| example.document());
        let (ruleset, mut typed) = (Ruleset::new(&document), Typed::new());
        for (question, word) in edits {
            let so_far = interview(ruleset, template, &typed);
            let asked = so_far.asked().nth(question % so_far.asked().count()).unwrap();
            let words: Vec<&str> = asked.options.iter().map(String::as_str).chain(WORDS).collect();
            typed.insert(asked.question, words[word % words.len()].to_owned());
        }
        let mut draft = Draft::new(&document, &SCHEMA);
        if template.add(&mut draft, &interview(ruleset, template, &typed).answers).is_ok() {
            let report = |document: &Document| Editor::new(document.clone(), &MARINARA).report().clone();
            let after = report(draft.document());
            proptest::prop_assert!(after.tally().errors <= report(&document).tally().errors, "{typed:?}: {:#?}", after.problems());
        }
    }
}
