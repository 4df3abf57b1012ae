//! Lists in the habits of other games and languages, imported with the answers that the window suggests.

use serde_json::json;

use super::*;

fn by_squares() -> (Topic, &'static str, Answer) {
    (Topic::Unit, "ft", Answer::Worth(0.4, "m".into()))
}

#[test]
fn a_printed_table_with_headings_footnotes_and_dashes() {
    let list = "Table 5-2: Arms\n\n\
        Weapon,Cost,Damage,Weight,Properties\n\
        Simple Melee Weapons,,,,\n\
        Dirk,2 gp,1d4 piercing,1 lb.,\"Finesse, light, thrown (range 20/60)\"\n\
        **Staff**,2 sp,1d6 bludgeoning,4 lb.,Versatile (1d8)\n\
        Pike,\"1,500 gp\",1d10 piercing,1½ lb.,\"Reach, two-handed\"\n\
        Martial Ranged Weapons,,,,\n\
        Pipe,10 gp,1 piercing,—,\"Ammunition (range 25/100 ft.), loading\"\n\
        Snare [small],varies,—,3 lb. (wet),—\n\
        * See the chapter on magic for more.,,,,\n";
    let mut bench = Bench::base();
    let feet = (Topic::NoUnit, "distance", Answer::Worth(0.4, "m".into()));
    let plan = bench.review(list, &[by_squares(), feet]);
    assert_eq!(
        bench.described(&plan),
        [
            "Dirk: Weapon; Finesse, Light, Thrown, Simple Melee Weapons; 2 gold; 1; Hands; 1d4; piercing; 2; 8; 24",
            "Staff: Weapon; Versatile, Simple Melee Weapons; 2 silver; 4; Hands; 1d6; blunt; 2; 1d8",
            "Pike: Weapon; Reach, Two-handed, Simple Melee Weapons; 1500 gold; 1.5; Hands: 2; 1d10; piercing; 4",
            "Pipe: Weapon; Ammunition, Loading, Martial Ranged Weapons; 10 gold; Hands; 1; piercing; 10; 40",
            "Snare (small): Weapon; Martial Ranged Weapons; 3",
        ]
    );
    assert_eq!(bench.value("dirk", "item/attack/toHit/abilities"), json!(["might", "agility"]));
    assert_eq!(bench.value("pipe", "item/attack/toHit/abilities"), json!(["agility"]));
    assert_eq!(
        texts(&plan.losses),
        [
            "Row 4: \"Simple Melee Weapons\" is a heading, not an item",
            "Row 8: \"Martial Ranged Weapons\" is a heading, not an item",
            "Row 10, column B (Cost): \"varies\" is no value, and is left out",
            "Row 10, column D (Weight (lb)): The remark \"wet\" is left out",
            "Row 11: \"* See the chapter on magic for more.\" is a remark, not an item",
        ]
    );
}

#[test]
fn weapons_with_sizes_criticals_and_letters_for_damage_types() {
    let list = "Name\tPrice\tDmg (S)\tDmg (M)\tCritical\tRange\tWeight\tType\tSpecial\n\
        Light Melee Weapons\n\
        Dirk\t2 gp\t1d3\t1d4\t19–20/×2\t10 ft.\t1 lb.\tP or S\t—\n\
        Ranged Weapons\n\
        Bow\t30 gp\t1d4\t1d6\t×3\t60 ft.\t2 lbs.\tP\tNeeds a free hand\n";
    let mut bench = Bench::base();
    let plan = bench.review(list, &[by_squares()]);
    assert_eq!(
        bench.described(&plan),
        [
            "Dirk: Weapon; Light Melee Weapons; 2 gold; 1; 1d3; 19–20/×2; Hands; 1d4; piercing; 2; 4",
            "Bow: Weapon; Ranged Weapons; 30 gold; 2; 1d4; ×3; Hands: 2; Needs a free hand; 1d6; piercing; 24",
        ]
    );
    assert!(plan.losses[1].message.starts_with("An attack has one damage type, so \"S\" is left out"));
}

#[test]
fn weapons_with_bulk_hands_and_traits() {
    let list = "Name,Price,Damage,Bulk,Hands,Group,Weapon Traits\n\
        Dirk,2 sp,1d4 P,L,1,Knife,\"Agile, thrown 10 ft., versatile S\"\n\
        Great axe,2 gp,1d12 S,2,2,Axe,\"Deadly d8, sweep\"\n\
        Rod,—,1d4 B,1,1+,Club,Two-hand d8\n";
    let mut bench = Bench::bare();
    let plan = bench.review(list, &[by_squares()]);
    assert_eq!(
        bench.described(&plan),
        [
            "Dirk: Weapon; Agile, Thrown, Versatile S, Knife; 2 silver; 0.1; Hands; 1d4; piercing; 2; 4",
            "Great axe: Weapon; Deadly d8, Sweep, Axe; 2 gold; 2; Hands: 2; 1d12; slashing; 2",
            "Rod: Weapon; Two-hand, Club; 1; Hands; 1d4; blunt; 2; 1d8",
        ]
    );
    assert_eq!(bench.ruleset().stats().by_id("bulk").get("label").str(), Some("Bulk"));
}

#[test]
fn short_headings_and_a_negligible_weight() {
    let mut bench = Bench::base();
    let plan = bench.review("Name,Typ,Dmg,Rng,Wt.\nSling,Weapon,1d4,30 m,negligible\nClub,Weapon,1d4,,2\n", &[]);
    assert_eq!(bench.value("sling", "item/attack/range/normal"), 30);
    assert_eq!(texts(&plan.losses), ["Row 2, column E (Weight (lb)): \"negligible\" is no value, and is left out"]);
}

#[test]
fn old_school_tables_one_under_another() {
    let list = "Weapons\n\
        Weapon;Cost (gp);Weight (coins);Damage;Qualities\n\
        Hand axe;4;30;d6;Melee, Missile (5’–10’ / 11’–20’ / 21’–30’)\n\
        Armour\n\
        Armour;AC;Cost (gp);Weight (coins)\n\
        Leather;7 [12];20;200\n\
        Shield;+1;10;100\n\
        Gear\n\
        Item;Cost (sp);Weight (coins)\n\
        Torch;2;—\n\
        Total;2;\n";
    let mut bench = Bench::base();
    let plan = bench.review(list, &[by_squares(), (Topic::Unit, "cn", Answer::Worth(0.1, "lb".into()))]);
    assert_eq!(
        bench.described(&plan),
        [
            "Hand axe: Weapon; Melee, Missile; 4 gold; 3; Hands; 1d6; 2; 8; 12",
            "Leather: Armor; 20 gold; 2; 20; Body",
            "Shield: Armor; 10 gold; 1; 10; Hands",
            "Torch: Supply; 2 silver",
        ]
    );
    assert_eq!(texts(&plan.losses), ["Row 11: \"Total\" is a total, not an item"]);
}

#[test]
fn rows_above_the_first_of_several_tables_are_not_lost_in_silence() {
    let list = "Lantern,5 gp,2 lb\n\
        Weapons\nName,Cost,Weight,Damage\nAxe,5 gp,2 lb,1d6\n\
        Armor\nName,Cost,Weight,AC\nHide,10 gp,12 lb,12\n";
    let plan = Bench::base().review(list, &[]);
    assert_eq!(plan.summary(), "2 new items");
    assert_eq!(texts(&plan.losses), ["Row 1: This stands above the header, and is not read"]);
}

#[test]
fn armor_class_is_counted_from_its_base_in_either_direction() {
    for (list, armor) in [
        ("Name,AC\nPadded,11 + Dex\nPlate,18\nShield,2\n", [1, 8, 2]),
        ("Name,Armor Class\nPadded,8\nPlate,3\nShield,-1\n", [1, 6, 1]),
        ("Name,AC Bonus\nPadded,+1\nPlate,+9\nShield,+2\n", [1, 9, 2]),
    ] {
        let mut bench = Bench::base();
        bench.review(list, &[]);
        assert_eq!(["padded", "plate", "shield"].map(|id| bench.value(id, "item/stats/armor")), armor, "{list}");
    }
}

#[test]
fn a_chinese_list_with_its_own_coins_and_units() {
    let list = "武器与杂物一览\n\
        名称,类型,价格,重量（公斤）,伤害,特性,备注\n\
        长剑,军用近战武器,15金币,1.5,1d8挥砍,两用（1d10）,\n\
        短弓,简易远程武器,25金币,1,1d6 穿刺,弹药（射程80/320尺）、双手,\n\
        火把,杂物,１铜币,500克,—,无,燃烧一小时\n";
    let mut bench = Bench::bare();
    let (bytes, ..) = encoding_rs::GBK.encode(list);
    let plan = bench.review(bytes, &[by_squares(), (Topic::Unit, "g", Answer::Worth(0.001, "kg".into()))]);
    assert_eq!(
        bench.described(&plan),
        [
            "长剑: Weapon; 两用, 军用近战武器; 15 金币; 1.5; Hands; 1d8; 挥砍; 2; 1d10",
            "短弓: Weapon; 弹药, 双手, 简易远程武器; 25 金币; 1; Hands: 2; 1d6; 穿刺; 32; 128",
            "火把: Supply; 1 铜币; 0.5; 燃烧一小时",
        ]
    );
    assert_eq!(bench.coins(), ["铜币 1", "silver 10", "金币 100"]);
    assert_eq!(bench.ruleset().stats().by_id("weight").get("label").str(), Some("重量 (kg)"));
}

#[test]
fn a_unit_that_differs_is_a_question_and_never_a_guess() {
    let list = "Name;Kategorie;Preis;Gewicht in kg\nSeil;Supply;1,5 gp;2,5\nTopf;Supply;1.200 cp;12 oz\n";
    let bench = Bench::base();
    for unanswered in [Unanswered::Cautious, Unanswered::Declared, Unanswered::Suggested] {
        let options = ImportOptions { answers: Answers::new(unanswered), ..ImportOptions::default() };
        let plan = bench.plan_with(list.as_bytes(), &options);
        let open: Vec<_> = plan.questions.iter().filter(|it| it.answer.is_none()).map(|it| &it.word).collect();
        assert_eq!((open, plan.changes.len()), (vec![&"kg".to_owned(), &"oz".to_owned()], 0));
    }
    let mut bench = Bench::base();
    let answers =
        [(Topic::Unit, "kg", Answer::Worth(2.2046, "lb".into())), (Topic::Unit, "oz", Answer::Same("lb".into()))];
    let plan = bench.review(list, &answers);
    assert_eq!(bench.described(&plan), ["Seil: Supply; 15 silver; 5.51", "Topf: Supply; 1200 copper; 12"]);
}

#[test]
fn bare_weights_may_be_pounds_where_the_ruleset_counts_in_kilograms() {
    let in_kilograms = || {
        let mut bench = Bench::base();
        let label = bench.ruleset().stats().by_id("weight").get("label").address();
        bench.apply(&[Change::set(label, "Weight (kg)")]);
        bench
    };
    let weight_of_rope = |list: &str, answer: (Topic, &str, Answer)| {
        let mut bench = in_kilograms();
        bench.review(list, &[answer]);
        bench.value("rope", "item/stats/weight")
    };
    // The rope weighs 10 already.
    let (bare, pounds) = ("Name,Cost,Weight\nRope,1 gp,10\n", || Answer::Worth(0.4536, "kg".into()));
    assert_eq!(
        texts(&in_kilograms().suggested_plan(bare.as_bytes(), &[]).issues),
        ["Row 2, column C (Weight (kg)): \"10\" has no unit"]
    );
    assert_eq!(weight_of_rope(bare, (Topic::NoUnit, "weight", pounds())), 4.54);
    assert_eq!(weight_of_rope("Name,Weight\nRope,10\nMail,40 lb\n", (Topic::Unit, "lb", pounds())), 4.54);
    assert_eq!(weight_of_rope("Name,Bulk\nRope,L\n", (Topic::Unit, "bulk", Answer::Worth(4.0, "kg".into()))), 0.4);
    assert_eq!(weight_of_rope("Name,Weight\nRope,3\n", (Topic::Unit, "lb", pounds())), 3);
}

#[test]
fn a_weapon_of_the_same_name_takes_on_the_properties_that_are_new_to_it() {
    let mut bench = Bench::base();
    bench.review("Name,Damage\nDirk,1d4\n", &[]);
    bench.review("Name,Damage,Properties\nDirk,1d6,\"Finesse, two-handed\"\n", &[]);
    assert_eq!(bench.value("dirk", "item/attack/toHit/abilities"), json!(["might", "agility"]));
    assert_eq!(bench.value("dirk", "item/slots"), json!({ "hands": 2 }));
}

#[test]
fn another_game_s_ability_is_no_damage_type() {
    let mut bench = Bench::base();
    let plan = bench.review("Name,Damage\nShiv,1d4 + DEX\n", &[]);
    assert_eq!(bench.described(&plan), ["Shiv: Weapon; Hands; 1d4; 2"]);
    assert_eq!(plan.losses[0].message, "The ruleset has no ability \"DEX\", so it is left out");
}

#[test]
fn magic_items_with_rarities_and_attunement() {
    let list = "item_name,itemType,RARITY,Requires Attunement,cost_gp,Damage\n\
        Moon ring,Ring,uncommon,requires attunement by a druid,0.05,\n\
        Ember blade,Wepon,Very Rare,yes,5000,1d8 + Might slashing plus 2d6 flame\n\
        Cord,Ring,Common,No,N/A,None\n";
    let mut bench = Bench::bare_with(
        json!({ "rarities": [{ "id": "common", "label": "Common" }, { "id": "rare", "label": "Rare" }] }),
    );
    bench.review(list, &[]);
    let rarities: Vec<_> = bench.ruleset().rarities().items().map(crate::ruleset::model::id_of).collect();
    assert_eq!(rarities, ["common", "uncommon", "rare", "very_rare"]);
    assert_eq!(bench.coins(), ["copper 1", "silver 10", "gold 100"]);
    assert_eq!(bench.value("moon-ring", "item/binds"), json!({ "restriction": "by a druid" }));
    assert_eq!(bench.value("moon-ring", "item/cost"), json!({ "amount": 5, "unit": "cp" }));
    assert_eq!(bench.value("ember-blade", "item/category"), "weapon");
    assert_eq!(bench.value("ember-blade", "item/attack/plus"), json!([{ "dice": "2d6", "type": "fire" }]));
    assert_eq!(bench.value("cord", "item"), json!({ "category": "ring", "rarity": "common" }));
}

#[test]
fn coins_are_matched_or_declared_with_their_worth() {
    let list = "Name,Category,Cost\nOar,Gear,5 sp\nSail,Gear,2 gp 5 sp\nCharm,Gear,3 shells\n";
    // `sp` is no short form of "sprats".
    let mut bench = Bench::tidewrack();
    let plan = bench.review(list, &[]);
    assert_eq!(bench.described(&plan), ["Oar: Gear; 5 silver", "Sail: Gear; 25 silver", "Charm: Gear; 3 shells"]);
    assert_eq!(bench.coins()[4..], ["silver 1", "gold 10", "shells 1"]);

    let mut bench = Bench::tidewrack();
    let answers = [
        (Topic::Coin, "gp", Answer::Same("anchor".into())),
        (Topic::Coin, "shells", Answer::Worth(0.5, "sprat".into())),
    ];
    let plan = bench.review(list, &answers);
    assert_eq!(bench.described(&plan), ["Oar: Gear; 5 gulls", "Sail: Gear; 25 gulls", "Charm: Gear; 3 shells"]);
    assert_eq!(bench.coins(), ["shells 1", "sprats 2", "gulls 24", "anchors 240", "tide tokens 1"]);

    let mut answers = Answers::new(Unanswered::Suggested);
    answers.give(Topic::Coin, "shells", Answer::Worth(1.5, "sprat".into()));
    let plan = Bench::tidewrack().plan_with(list.as_bytes(), &ImportOptions { answers, ..ImportOptions::default() });
    assert!(plan.issues[0].message.starts_with("A coin cannot be worth 1.5 sprats"), "{:?}", plan.issues);
}

#[test]
fn a_price_by_the_day_or_the_mug_is_no_new_coin() {
    let mut bench = Bench::base();
    let plan = bench.review("Name,Cost\nAle,4 cp/mug\nStabling,5 sp per day\nNail,1/2 sp/ea\n", &[]);
    assert_eq!(
        bench.described(&plan),
        ["Ale: Supply; 4 copper", "Stabling: Supply; 5 silver", "Nail: Supply; 5 copper"]
    );
    let losses: Vec<&str> = plan.losses.iter().map(|loss| loss.message.as_str()).collect();
    assert_eq!(losses, ["The remark \"/mug\" is left out", "The remark \"per day\" is left out"]);
}

#[test]
fn damage_goes_to_the_stat_that_the_ruleset_keeps_it_in() {
    let mut bench = Bench::tidewrack();
    bench.review("Name,Damage\nOar,1d6 bludgeoning\nCutlass,1d10\n", &[]);
    assert_eq!(bench.value("oar", "item/stats/damage"), "1d6");
    assert_eq!(bench.value("oar", "item/attack/damage/dice"), json!({ "stat": "damage" }));
    assert_eq!(bench.value("oar", "item/attack/damage/type"), "blunt");
    assert_eq!(bench.value("cutlass", "item/attack"), Bench::tidewrack().value("cutlass", "item/attack"));
}

#[test]
fn a_list_without_a_header_keeps_its_first_row() {
    for list in
        ["Key,Supply,5 sp,1 lb\nCoat,Armor,2 gp,4 lb\n", "Price list\nKey,Supply,5 sp,1 lb\nCoat,Armor,2 gp,4 lb\n"]
    {
        let mut bench = Bench::base();
        let plan = bench.review(list, &[]);
        assert_eq!(bench.described(&plan), ["Key: Supply; 5 silver; 1", "Coat: Armor; 2 gold; 4"]);
    }
}

#[test]
fn words_past_the_room_for_them_are_not_declared() {
    let rows: String = ('a'..='z').flat_map(|a| ['x', 'y'].map(|b| format!("{a}{b},Supply,{a}{b}{a}\n"))).collect();
    let mut bench = Bench::base();
    let plan = bench.review(format!("Name,Category,Tags\n{rows}"), &[]);
    assert_eq!((plan.items.len(), bench.ruleset().at("items/tags").len(), plan.losses.len()), (52, 48, 7));
}

#[test]
fn a_value_for_all_rows_fills_only_those_that_have_none() {
    let mut bench = Bench::base();
    let (columns, cell) = (bench.columns(), Cell::typed);
    let all = vec![(Target::Column(columns.of("rarity")), cell("Rare")), (Target::Coin, cell("silver"))];
    let list = "Name,Category,Rarity,Cost\nRope,Supply,,3\nMug,Supply,,2 gp\nPot,Supply,Common,4\n";
    let plan = bench.plan_with(list.as_bytes(), &ImportOptions { all, ..ImportOptions::default() });
    bench.apply(&plan.changes);
    assert_eq!(["rope", "mug", "pot"].map(|id| bench.value(id, "item/rarity")), ["common", "rare", "common"]);
    assert_eq!(["rope", "mug", "pot"].map(|id| bench.value(id, "item/cost/unit")), ["sp", "gp", "sp"]);
}

#[test]
fn no_mix_of_cells_panics_or_leaves_an_error_unsaid() {
    const HEADINGS: [&str; 14] = [
        "Name",
        "Type",
        "Cost (gp)",
        "Weight",
        "Damage",
        "Damage type",
        "Range",
        "Properties",
        "AC",
        "Hands",
        "Attunement",
        "Notes",
        "Odd",
        "",
    ];
    const CELLS: [&str; 24] = [
        "",
        "—",
        "Oar",
        "剑",
        "½",
        "1e308",
        "-3",
        "2 kg",
        "1d6 fire",
        "1d6/",
        "20/60",
        "(",
        "Thrown (",
        "[x]",
        "0.001 gp",
        "3 ¤",
        "+",
        "yes (",
        "1,200",
        "Versatile (1d8)",
        "{{",
        "7 [12]",
        "٣",
        "'",
    ];
    let (mut random, bench) = (fastrand::Rng::with_seed(19), Bench::base());
    for _ in 0..40 {
        let mut line =
            |words: &[&str]| (0..6).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join("\t");
        let list =
            format!("Name\t{}\nA\t{}\nB\t{}\nC\t{}\n", line(&HEADINGS[1..]), line(&CELLS), line(&CELLS), line(&CELLS));
        let plan = bench.suggested_plan(list.as_bytes(), &[(Topic::Unreadable, "", Answer::Drop)]);
        assert!(plan.new_errors(bench.0.document()).is_ok(), "{list}");
        let is_said = |row| plan.issues.iter().chain(&plan.losses).any(|issue| issue.row == row || issue.row == 1);
        assert!((2..5).all(|row| is_said(row) || plan.items.iter().any(|item| item.row == row)), "{list}");
    }
}

#[test]
fn a_second_numbered_list_does_not_replace_the_first() {
    let mut bench = Bench::base();
    bench.review("Id,Name,Type\n1,Flame Tongue,Weapon\n2,Oar,Weapon\n", &[]);
    let plan = bench.review("Id,Name,Type\n1,Cudgel,Weapon\n2,Oar,Weapon\n", &[]);
    assert!(plan.items.len() == 1 && plan.items[0].is_new);
    assert_eq!(bench.value("flame-tongue", "label"), "Flame Tongue");
}

#[test]
fn dice_that_heal_make_no_weapon() {
    let mut bench = Bench::base();
    let plan = bench.review("Name,Type,Damage\nTonic,Potion,2d4+2 healing\nOar,Weapon,1d4 blunt\n", &[]);
    assert!(bench.value("tonic", "item/attack").is_null() && bench.value("oar", "item/attack").is_object());
    assert!(plan.losses[0].message.starts_with("\"2d4+2 healing\" is no damage"));
}

#[test]
fn a_price_in_a_column_for_each_coin_is_added_up() {
    let costs = |list: &str| {
        let mut bench = Bench::base();
        let plan = bench.review(list, &[]);
        let cost = |change: &ItemChange| bench.ruleset().item(&change.reference).unwrap().data.get("cost").to_value();
        Value::from_iter(plan.items.iter().map(cost))
    };
    let cost = |amount: u32, unit: &str| json!({ "amount": amount, "unit": unit });
    assert_eq!(
        costs("Item,GP,SP,CP\nSaw,15,,\nAwl,—,2,\nWick,0,0,3\nItem,GP,SP,CP\nKeg,1,5,0\nAir,0,0,0\n"),
        json!([cost(15, "gp"), cost(2, "sp"), cost(3, "cp"), cost(15, "sp"), cost(0, "gp")])
    );
    assert_eq!(costs("Item,GP,SP\nSaw,0.00,5\nAwl,1/2,1\n"), json!([cost(5, "sp"), cost(6, "sp")]));
    assert_eq!(costs("Item,CP,GP\nSaw,1500,15\nTotal,,15\n"), json!([cost(1500, "cp")]));
    assert_eq!(
        Bench::base().issues("Item,GP,SP,Category\nAwl,,3,Weapon\nCup,3,many,Weapon\n"),
        ["Row 3, column B (Cost): \"many\" is not a number of coins"]
    );
    let doubled = Bench::base().review("Item,GP,SP\nSaw,15,150\n", &[]);
    assert!(doubled.declared.contains(&"Declare the stat \"SP\" as sp".to_owned()), "{:?}", doubled.declared);
    assert_eq!(costs("Item,GP,SP\nSaw,15,150\nAwl,2,20\n"), json!([cost(15, "gp"), cost(2, "gp")]));
}
