//! `items import` with lists that other people wrote.

use serde_json::{Value, json};

use crate::harness::{Output, Sandbox};

/// Three coins, a weight in lb, three tags, and fights in metres.
fn base() -> Value {
    serde_json::from_str(include_str!("../lists/base.json")).unwrap()
}

/// One coin, no weight and no items.
fn bare() -> Value {
    let mut ruleset = base();
    ruleset["items"]["stats"].as_array_mut().unwrap().pop();
    ruleset["items"]["currencies"][0]["units"] = json!([{ "id": "silver", "label": "silver", "value": 1 }]);
    ruleset["items"]["lootTables"][0]["entries"][0]["coins"] = "silver".into();
    ruleset["catalogs"][0]["entries"] = json!([]);
    ruleset
}

struct Trial(Sandbox);

impl Trial {
    fn new(ruleset: &Value, list: impl AsRef<[u8]>) -> Self {
        let sandbox = Sandbox::with(ruleset);
        sandbox.write("list", list);
        Self(sandbox)
    }

    fn run(&self, flags: &[&str]) -> Output {
        self.0.run(&[&["items", "import", "rules.json", "list", "--apply"], flags].concat())
    }

    /// Imports the list, which must leave no error and change nothing the second time.
    #[track_caller]
    fn import(self, flags: &[&str]) -> Self {
        self.run(flags).ends(0);
        self.0.run(&["check", "rules.json"]).ends(0);
        let once = self.0.read("rules.json");
        self.run(flags).ends(0);
        assert_eq!(self.0.read("rules.json"), once);
        self
    }

    fn saved(&self) -> Value {
        serde_json::from_str(&self.0.read("rules.json")).unwrap()
    }

    fn value(&self, id: &str, pointer: &str) -> Value {
        let saved = self.saved();
        let entry = saved["catalogs"][0]["entries"].as_array().unwrap().iter().find(|entry| entry["id"] == id);
        entry.unwrap_or_else(|| panic!("no item {id}")).pointer(pointer).cloned().unwrap_or_default()
    }
}

#[track_caller]
fn imported(list: impl AsRef<[u8]>, flags: &[&str]) -> Trial {
    Trial::new(&base(), list).import(flags)
}

#[test]
fn a_list_without_a_header_loses_no_row() {
    let list = "Tin cup,Supply,Common\nTin plate,Supply,Common\n";
    for flags in [&["--map", "A=Name", "--map", "B=Category", "--map", "C=Rarity"][..], &["--no-header"]] {
        let trial = imported(list, flags);
        assert_eq!(["tin-cup", "tin-plate"].map(|id| trial.value(id, "/item/rarity")), ["common"; 2]);
    }
    let unsure = Trial::new(&base(), "Tin cup\nTin plate\n");
    let warned = unsure.run(&["--all", "Category=Supply"]).ends(0).stderr;
    assert!(warned.contains("row 1 was taken as the header. If it is an item, add --no-header"), "{warned}");
    assert_eq!(unsure.import(&["--all", "Category=Supply", "--no-header"]).value("tin-cup", "/label"), "Tin cup");
}

#[test]
fn tags_are_not_split_inside_brackets_and_none_is_no_tag() {
    let list = "Name,Category,Tags\nSling,Weapon,\"Ammunition (range 30/120; bullet), Light\"\n\
                Hatchet,Weapon,Thrown (range 20/60)\nAwl,Weapon,None\nPick,Weapon,N/A\n";
    let notes = Trial::new(&base(), list).run(&[]).ends(0).stderr;
    assert!(
        notes.contains("\"bullet\" is left out") && notes.contains("(Attack / Range / Normal): This is left out"),
        "{notes}"
    );
    let trial = imported(list, &[]);
    let tags = ["sling", "hatchet", "awl", "pick"].map(|id| trial.value(id, "/item/tags"));
    assert_eq!(json!(tags), json!([["ammunition", "light"], ["thrown"], null, null]));
    assert_eq!(trial.saved()["items"]["tags"], base()["items"]["tags"]);
}

#[test]
fn weights_have_units_and_fractions() {
    let list = "Name,Category,Weight\nClub,Weapon,2 lb.\nDart,Weapon,1/4 lb.\nPot,Supply,½\nPan,Supply,3 lb\n";
    let trial = imported(list, &[]);
    assert_eq!(["club", "dart", "pot", "pan"].map(|id| trial.value(id, "/item/stats/weight")), [2.0, 0.25, 0.5, 3.0]);
}

#[test]
fn another_unit_is_refused_until_a_flag_says_what_it_is() {
    let list = "Name,Category,Weight (kg)\nPot,Supply,2\nPan,Supply,3\n";
    let refusal = Trial::new(&base(), list).run(&["--declare-all"]).ends(1).stderr;
    assert!(refusal.contains("--same \"kg=2.2046 lb\" converts them; --same kg=lb keeps the numbers"), "{refusal}");
    assert_eq!(imported(list, &["--same", "kg=2.2046 lb"]).value("pot", "/item/stats/weight"), 4.41);
    assert_eq!(imported(list, &["--same", "kg=lb"]).value("pot", "/item/stats/weight"), 2);
}

const FOREIGN: &str = "Name,Category,Cost,Weight,Damage type\nClub,Weapon,1 sp,2,bludgeoning\n\
                       Axe,Weapon,5 gp,4,slashing\nSword,Weapon,9 gp,3,Slashing\n";

#[test]
fn a_refusal_says_once_for_each_word_what_settles_it() {
    let trial = Trial::new(&bare(), FOREIGN);
    let refused = trial.run(&[]).ends(1);
    for offer in ["--same bludgeoning=blunt", "--same slashing=ID", "--same \"gp=10 silver\""] {
        assert_eq!(refused.stderr.matches(offer).count(), 1, "{offer}: {}", refused.stderr);
    }
    assert!(refused.stderr.contains("has 3 problems") && refused.stdout.contains("Declare the stat \"Weight\""));
    let misfit = trial.run(&["--declare-all", "--same", "slashing=shrap"]).ends(1).stderr;
    assert!(misfit.contains("The ruleset has no \"shrap\""), "{misfit}");
    assert_eq!(trial.saved(), bare());
}

#[test]
fn foreign_words_are_matched_or_declared() {
    let flags = ["--same", "bludgeoning=blunt", "--same", "SLASHING=sharp", "--same", "gp=20 silver"];
    let matched = Trial::new(&bare(), FOREIGN).import(&flags);
    assert_eq!(["club", "sword"].map(|id| matched.value(id, "/item/attack/damage/type")), ["blunt", "sharp"]);
    assert_eq!(
        matched.saved()["items"]["currencies"][0]["units"][1],
        json!({ "id": "gp", "label": "gold", "value": 20 })
    );
    assert_eq!(matched.value("axe", "/item/stats/weight"), 4);

    let declared = Trial::new(&bare(), FOREIGN).import(&["--declare-all"]).saved();
    assert_eq!(declared["combat"]["damageTypes"], json!(["sharp", "blunt", "fire", "bludgeoning", "slashing"]));
    assert_eq!(declared["items"]["currencies"][0]["units"][1]["value"], 10);
}

#[test]
fn a_column_is_matched_to_a_stat_or_becomes_one() {
    let list = "Name,Category,Heft,Crit,Loud\nPot,Supply,2,x3,yes\n";
    let hints = Trial::new(&base(), list).run(&[]).ends(0).stderr;
    assert!(hints.contains("--map D=new-stat") && hints.contains("--map E=more-tags"), "{hints}");
    let trial = imported(list, &["--same", "Heft=weight", "--map", "Crit=stats.crit", "--map", "E=more-tags"]);
    assert_eq!(
        trial.value("pot", "/item"),
        json!({ "category": "supply", "tags": ["loud"], "stats": { "weight": 2, "crit": "x3" } })
    );
}

#[test]
fn a_row_with_damage_becomes_a_weapon_that_takes_a_hand() {
    let trial =
        imported("Name,Category,Damage,Slots\nAxe,Weapon,1d6,\nClub,Weapon,1d4 blunt,\nPea shooter,Weapon,1,\n", &[]);
    assert_eq!(trial.value("axe", "/item/slots"), json!({ "hands": 1 }));
    assert_eq!(trial.value("axe", "/item/attack/toHit/abilities"), json!(["might"]));
    assert_eq!(
        ["dice", "type"].map(|key| trial.value("club", &format!("/item/attack/damage/{key}"))),
        ["1d4", "blunt"]
    );
    assert_eq!(trial.value("pea-shooter", "/item/attack/damage"), json!({ "abilities": ["might"], "bonus": 1 }));
}

#[test]
fn all_rows_are_given_one_category() {
    let list = "Name,Cost\nPadded coat,5 gp\nRing coat,30 gp\n";
    assert_eq!(Trial::new(&base(), list).run(&[]).ends(1).stderr.matches("--all Category=").count(), 1);
    let trial = imported(list, &["--all", "Category=Armor"]);
    assert_eq!(["padded-coat", "ring-coat"].map(|id| trial.value(id, "/item/category")), ["armor"; 2]);
    Trial::new(&base(), list).run(&["--all", "Colour=Red"]).ends(1);
    Trial::new(&base(), list).run(&["--all", "Armor"]).ends(2);
}

#[test]
fn a_bare_price_takes_its_coin_from_a_flag_or_a_number_format() {
    let (list, fifteen_gold) = ("Name,Category,Price\nCart,Supply,15\n", json!({ "amount": 15, "unit": "gp" }));
    assert!(Trial::new(&base(), list).run(&[]).ends(1).stderr.contains("--all Coin="));
    for flags in [["--map", "Price=Cost (gp)"], ["--all", "Coin=gold"]] {
        assert_eq!(imported(list, &flags).value("cart", "/item/cost"), fifteen_gold);
    }
    let trial = imported(include_bytes!("../lists/coin-in-format.xlsx"), &[]);
    assert_eq!(
        ["cart", "mug"].map(|id| trial.value(id, "/item/cost")),
        [fifteen_gold, json!({ "amount": 2, "unit": "sp" })]
    );
}

#[test]
fn sp_is_silver_and_not_a_misspelt_cp() {
    let ruleset: Value = serde_json::from_str(&base().to_string().replace("\"sp\"", "\"silver\"")).unwrap();
    let trial = Trial::new(&ruleset, "Name,Category,Cost\nMug,Supply,2 sp\n");
    assert!(trial.run(&[]).ends(0).stdout.contains("Coin \"sp\" is read as \"silver\""));
    assert_eq!(trial.value("mug", "/item/cost"), json!({ "amount": 2, "unit": "silver" }));
}

#[test]
fn a_long_summary_is_cut_only_when_asked() {
    let list = format!("Name,Category,Summary\nCart,Supply,{}\n", "It rolls on two wheels. ".repeat(15));
    assert!(Trial::new(&base(), &list).run(&[]).ends(1).stderr.contains("--shorten"));
    assert_eq!(imported(&list, &["--shorten"]).value("cart", "/summary"), "It rolls on two wheels. ".repeat(12).trim());
}

#[test]
fn json_and_markdown_are_read() {
    let json = r#"[{ "name": "Cart", "category": "Supply", "cost": { "quantity": 15, "unit": "gp" } }]"#;
    for list in [json, "| Name | Category | Cost |\n|---|---|---|\n| Cart | Supply | 15 gp |\n"] {
        let cart = json!({ "category": "supply", "cost": { "amount": 15, "unit": "gp" } });
        assert_eq!(imported(list, &[]).value("cart", "/item"), cart);
    }
}

#[test]
fn headers_are_known_in_any_spelling() {
    let list = "Name,Category,damageDice,attunement\nAxe,Weapon,1d6,FALSE\nRing,Supply,,TRUE\n";
    assert!(!Trial::new(&base(), list).run(&[]).ends(0).stderr.contains("not imported"));
    let trial = imported(list, &[]);
    assert_eq!(trial.value("axe", "/item/attack/damage/dice"), "1d6");
    assert_eq!(["axe", "ring"].map(|id| trial.value(id, "/item/binds")), [Value::Null, json!({})]);
}

#[test]
#[ignore = "needs ../shared/released"]
fn sheets_that_a_release_exported_change_nothing() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/released/1f0676b");
    let sandbox = Sandbox::new();
    sandbox.write("rules.json", std::fs::read(format!("{released}/tidewrack.json")).unwrap());
    for sheet in ["tidewrack-items.csv", "tidewrack-items.xlsx"] {
        let output = sandbox.run(&["items", "import", "rules.json", &format!("{released}/{sheet}")]).ends(0);
        assert!(output.stdout.ends_with(" unchanged items\n") && output.stdout.lines().count() == 1, "{output:?}");
        assert_eq!(output.stderr, "");
    }
}
