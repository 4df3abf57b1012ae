//! Lists by other people, imported through the window into a new ruleset and compared with their source.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{
    ruleset::{
        model::{ItemData, Layers, Money, Ruleset},
        starter::{Answers, Roll, Units},
    },
    ui::{editor::command::Command, tests::Driver},
};

/// What the source says of an item.
struct Listed {
    name: String,
    copper: u128,
    weight: Option<f64>,
    damage: Option<String>,
}

fn path_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/lists").join(name)
}

fn in_copper(amount: u64, coin: &str) -> u128 {
    u128::from(amount) * 10u128.pow(["cp", "sp", "gp"].iter().position(|own| *own == coin).unwrap() as u32)
}

fn listed_in_csv(name: &str) -> Vec<Listed> {
    let mut reader = csv::Reader::from_path(path_of(name)).unwrap();
    let header: Vec<String> = reader.headers().unwrap().iter().map(str::to_lowercase).collect();
    let listed = |record: csv::StringRecord| {
        let cell = |name: &str| header.iter().position(|own| own == name).map(|position| record[position].to_owned());
        let (cost, weight) =
            (cell("cost").unwrap(), cell("weight").unwrap().replace(" lb.", "").replace("1/4", "0.25"));
        let (amount, coin) = cost.split_once(' ').unwrap();
        let (copper, weight) = (in_copper(amount.parse().unwrap(), coin), Some(weight.parse().unwrap()));
        Listed { name: cell("name").unwrap(), copper, weight, damage: cell("rollstr") }
    };
    reader.records().map(|record| listed(record.unwrap())).collect()
}

fn assert_imports(name: &str, listed: &[Listed]) {
    let rulesets = [
        Answers::default(),
        Answers { units: Units::Imperial, has_pack: false, ..Answers::default() },
        Answers { roll: Roll::PoolOfD6, units: Units::Imperial, ..Answers::default() },
    ];
    for answers in rulesets {
        let mut driver = Driver::open(answers.document().unwrap());
        let path = path_of(name).display().to_string();
        driver.run(Command::ImportItems).fill("Type or paste a path", &path).click("Open");
        for answer in ["Feet, by squares: 5 ft = 2 m", "Pounds: 1 lb = 0.4536 kg", "Convert: 1 lb = 0.4536 kg"] {
            if driver.sees(answer) {
                driver.click(answer);
            }
        }
        let per_pound = if answers.units == Units::Metric { 0.453_592 } else { 1.0 };
        driver.click("Apply");
        assert_eq!(driver.errors(), [""; 0]);

        let ruleset = Ruleset::new(driver.document());
        let money = Money::read(ruleset, &Layers::default());
        let silver = money.named("silver").unwrap().value;
        for source in listed {
            let item = ruleset.items().find(|item| item.label().eq_ignore_ascii_case(&source.name));
            let item = item.unwrap_or_else(|| panic!("{} is not imported", source.name));
            assert_eq!(money.amount(item.cost()).unwrap().worth() * 10, source.copper * silver, "{}", source.name);
            if let Some(pounds) = source.weight {
                assert!((item.weight(ruleset) - pounds * per_pound).abs() < 0.006, "{}", source.name);
            }
            let Some(damage) = &source.damage else { continue };
            let attack = item.data.get("attack");
            let dealt = item.own_value(attack.at("damage/dice")).str().map(str::to_owned);
            assert_eq!(dealt.or(attack.at("damage/bonus").int().map(|flat| flat.to_string())).as_ref(), Some(damage));
            assert!(!item.slots().is_empty() && attack.at("toHit/abilities").exists(), "{}", source.name);
            assert!(attack.has("reach") || attack.has("range"), "{}", source.name);
        }
    }
}

#[test]
#[ignore = "needs the real lists in ../shared/corpus"]
fn a_real_list_of_weapons_goes_in() {
    assert_imports("weapons.csv", &listed_in_csv("weapons.csv"));
}

#[test]
#[ignore = "needs the real lists in ../shared/corpus"]
fn a_real_list_of_armor_goes_in() {
    assert_imports("armor.csv", &listed_in_csv("armor.csv"));
}

#[test]
#[ignore = "needs the real lists in ../shared/corpus"]
fn a_real_list_of_all_equipment_goes_in() {
    const NAME: &str = "5e-SRD-Equipment.json";
    let source: Vec<Value> = serde_json::from_slice(&std::fs::read(path_of(NAME)).unwrap()).unwrap();
    let listed = |item: &Value| Listed {
        name: item["name"].as_str().unwrap().to_owned(),
        copper: in_copper(item["cost"]["quantity"].as_u64().unwrap(), item["cost"]["unit"].as_str().unwrap()),
        weight: item["weight"].as_f64(),
        damage: item["damage"]["damage_dice"].as_str().map(str::to_owned),
    };
    assert_eq!(source.len(), 237);
    assert_imports(NAME, &source.iter().map(listed).collect::<Vec<_>>());
}
