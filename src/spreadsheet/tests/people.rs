//! Sheets as people and their programs make them.

use rust_xlsxwriter::{ExcelDateTime, Format};
use serde_json::json;

use super::*;

#[test]
fn one_sheet_in_many_spellings_gives_one_result() {
    let spellings = [
        "Name,Category,Cost,Weight,Tags,Service\nOar,gear,3 gull,1.5,\"light, two_handed\",\n",
        "\u{feff}NAME ;Type;Price;weight;tags;service\r\nOar;GEAR;3 Gulls;1,5;Light, two-handed;no\r\n;;;;;\r\n",
        "sep=;\nMy loot\n\nItem;Category;Cost (gulls);Weight (lb);Tags\n\n Oar ;Gear;3;1,50;\"light;Two handed\"\n",
        "```\nName, Category, Cost, Coin, Weight, Tags, Notes\rOar, Gear, ３, gull, 15e-1, \"Light | Two-handed\", hm\r```",
        "tags\titem.stats.weight\tcost\tcategory\tlabel\t\nlight、two_handed\t1.5\tgull 3\tgear\tOar\t\n",
    ];
    let expected = json!({
        "category": "gear", "tags": ["light", "two_handed"], "stats": { "weight": 1.5 },
        "cost": { "amount": 3, "unit": "gull" }
    });
    for sheet in spellings {
        let utf16: Vec<u8> = sheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [sheet.as_bytes(), &utf16] {
            let mut bench = Bench::tidewrack();
            assert_eq!(bench.import(bytes).summary(), "1 new item", "{sheet}");
            assert_eq!(bench.value("oar", "item"), expected, "{sheet}");
        }
    }
}

#[test]
fn a_chinese_sheet_in_gbk_is_read() {
    let mut bench = Bench::new(EXAMPLES[1].document());
    let (bytes, ..) = encoding_rs::GBK.encode("名称,类别,价格,路数,标签\n朴刀,兵器,2两50文,刚猛,长兵、官造\n");
    bench.import(bytes);
    assert_eq!(bench.value("item-1", "label"), "朴刀");
    let expected = json!({
        "category": "weapon", "tags": ["long", "tag_1"], "stats": { "style": "might" },
        "cost": { "amount": 250, "unit": "cash" }
    });
    assert_eq!(bench.value("item-1", "item"), expected);
    assert_eq!(bench.ruleset().label(&crate::ruleset::schema::id_kinds::TAG, "tag_1"), "官造");
    assert!(bench.issues("Id,Name\nsilk-mail,????\n")[0].ends_with("became \"?\". Save the sheet as UTF-8"));
}

#[test]
fn prices_and_slots_are_read_as_people_say_them() {
    let cases = [
        ("Cost", "1.5 gulls", "item/cost", json!({ "amount": 18, "unit": "sprat" })),
        ("Cost", "1 anchor and 2 gulls", "item/cost", json!({ "amount": 12, "unit": "gull" })),
        ("Cost", "2tide tokens", "item/cost", json!({ "amount": 2, "unit": "token" })),
        ("Cost", "—", "item/cost", Value::Null),
        ("Slots", "2 hands | Neck", "item/slots", json!({ "hands": 2, "neck": 1 })),
        ("Summary", "\"two\r\nlines\"", "summary", json!("two lines")),
        ("use.amount.flat", "+2", "item/use/amount/flat", json!(2)),
        ("Slots", "Hands x2", "item/slots", json!({ "hands": 2 })),
        ("attack.damage.dice", "2D6 + 1", "item/attack/damage/dice", json!("2d6+1")),
        ("attack.reach", "[weight]", "item/attack/reach", json!({ "stat": "weight" })),
    ];
    let mut bench = Bench::tidewrack();
    for (header, cell, path, value) in cases {
        bench.import(format!("Id,{header}\ncutlass,{cell}\n"));
        assert_eq!(bench.value("cutlass", path), value, "{cell}");
    }
}

#[test]
fn a_cell_that_cannot_be_read_is_named_and_its_row_is_left_out() {
    let cases = [
        ("Cost", "3", "\"3\" needs a coin, as in \"3 sprats\""),
        ("Cost", "1,200 gulls", "\"1,200\" could be 1.2 or 1200"),
        ("Cost", "2-3 gulls", "\"2-3 gulls\" is not a price"),
        ("Cost", "-3 gulls", "\"-3 gulls\" is not allowed"),
        ("Cost", "3 guls", "There is no coin \"guls\". Did you mean \"gulls\"?"),
        ("Cost", "0.5 sprat", "\"0.5 sprat\" is not a whole number of any coin"),
        ("Cost", "1 gull 1 token", "\"1 gull 1 token\" mixes coins"),
        ("Weight", "900", "900 is not allowed. This takes a number from 0 to 100"),
        ("Weight", "about 3", "\"about 3\" is not a number"),
        ("Weight", "3 kg", "This is in kg, and the ruleset counts in lb"),
        ("Summary", "#NAME?", "#NAME? is a spreadsheet error"),
        ("Service", "maybe", "\"maybe\" is neither yes nor no"),
        ("Category", "Wepon", "There is no category \"Wepon\". Did you mean \"Weapon\"?"),
        ("Category", "", "Every item needs a category"),
    ];
    let bench = Bench::tidewrack();
    for (header, cell, message) in cases {
        let plan = bench.plan(format!("Title\n\nName;Stack;{header}\nCutlass;5;{cell}\n"));
        let issue = plan.issues[0].to_string();
        assert!(issue.starts_with(&format!("Row 4, column C ({header}): {message}")), "{issue}");
        assert_eq!(plan.changes, []);
    }
}

#[test]
fn rows_that_cannot_be_matched_or_split_are_refused() {
    let cases = [
        ("Name,Cost\nOar,9 gulls\n", "Row 2: This matches no item, and a new one needs a category"),
        ("Name,Stack\nCutlass,2\ncutlass,3\n", "Row 3: Row 2 is about \"Cutlass\" too"),
        ("Name,Summary\nCutlass,Old, but sharp\n", "Row 2: This row is longer than the header"),
        ("Name,Cost,Cost\nCutlass,1 gull,2 gulls\n", "Row 1: Columns B and C both mean Cost"),
        ("Stack,Cost\n2,1 gull\n", "Row 1: No column is headed Name or Id"),
        ("Name,Category\nOar,Gear\nOar,Weapon\n", "Row 3, column A (Name): Row 2 has this name too"),
    ];
    let bench = Bench::tidewrack();
    for (sheet, message) in cases {
        assert!(bench.issues(sheet)[0].starts_with(message), "{:?}", bench.issues(sheet));
    }
    let read = |bytes: &[u8]| Workbook::read(bytes, None, &bench.columns()).unwrap_err();
    assert_eq!(read(b"Name,Summary\nCutlass,\"Old\nBoathook,Long\n"), ReadError::UnclosedQuote(2));
    assert_eq!(read(b"\n,,\n"), ReadError::Empty);
    assert!(matches!(read(b"PK\x03\x04 not really"), ReadError::Workbook(_)));
}

#[test]
fn other_cells_or_an_option_settle_the_decimal_mark() {
    let mut bench = Bench::tidewrack();
    bench.import("Name;Cost;Weight\nCutlass;1.200 gulls;2,5\n");
    assert_eq!(bench.value("cutlass", "item/cost/amount"), 1200);
    let options = ImportOptions { decimal: Some(Decimal::Point), ..ImportOptions::default() };
    assert_eq!(bench.plan_with(b"Name;Weight\nCutlass;1.125\n", &options).items[0].cells[0].2, "1.125");
}

#[test]
fn rows_match_by_id_else_by_name() {
    let mut bench = Bench::tidewrack();
    let plan = bench.import("Id,Name,Category\ncutlass,Hanger,Weapon\n27-Oct,boathook,Gear\nhanger-2,Cutlass,Weapon\n");
    assert_eq!(plan.summary(), "1 new item and 2 changed items");
    assert_eq!(plan.items[0].cells, [("Name".into(), "Cutlass".into(), "Hanger".into())]);
    assert_eq!(bench.value("boathook", "item/category"), "gear");
    assert_eq!(bench.value("hanger-2", "label"), "Cutlass");
}

#[test]
fn new_items_need_to_know_their_catalog() {
    let bench = Bench::new(EXAMPLES[2].document());
    let sheet = "Name,Category\nSpanner,Tool\n";
    assert!(bench.issues(sheet)[0].ends_with("Choose the catalog for new items: arms, gear or supplies"));
    let options = ImportOptions { catalog: Some("gear".into()), ..ImportOptions::default() };
    assert_eq!(bench.plan_with(sheet.as_bytes(), &options).items[0].reference, "gear/spanner");
    assert!(bench.issues("Id,Catalog\npry-bar,gear\n")[0].ends_with("arms/pry-bar. A sheet cannot move it"));
}

#[test]
fn new_words_are_declared_only_for_rows_that_are_imported() {
    let mut bench = Bench::tidewrack();
    let sheet = "Name,Category,Tags,Weight\nPie,Food,Hot,1\nStew,food,hot,2\nBrick,Masonry,,heavy\n";
    let plan = bench.plan(sheet);
    bench.apply(&plan.changes);
    assert_eq!(bench.value("stew", "item"), json!({ "category": "food", "tags": ["hot"], "stats": { "weight": 2 } }));
    assert_eq!(bench.ruleset().label(&crate::ruleset::schema::id_kinds::CATEGORY, "food"), "Food");
    assert!(!bench.ruleset().at("items/categories").by_id("masonry").exists());
    assert_eq!(bench.0.report().tally().errors, 0);
}

#[test]
fn a_workbook_gives_merged_cells_to_each_row_and_refuses_dates() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(1, 0, ["Name", "Rarity", "Summary"]).unwrap().write_column(2, 0, ["Cutlass", "Boathook"]).unwrap();
    sheet.merge_range(2, 1, 3, 1, "Fabled", &Format::new()).unwrap().write(1_000_000, 16_000, "far away").unwrap();
    let date = ExcelDateTime::from_ymd(2025, 10, 27).unwrap();
    sheet.write_with_format(2, 2, &date, &Format::new().set_num_format("d-mmm")).unwrap();
    let plan = Bench::tidewrack().plan(workbook.save_to_buffer().unwrap());
    assert!(plan.issues[0].to_string().starts_with("Row 3, column C (Summary): The spreadsheet made a date"));
    assert_eq!(plan.items[0].cells[0], ("Rarity".into(), "Workaday".into(), "Fabled".into()));
}

#[test]
fn a_fraction_of_a_coin_is_given_in_tenths_before_an_odd_coin() {
    let mut bench = Bench::tidewrack();
    let coins = bench.ruleset().address("items/currencies/0/units");
    bench.apply(&[Change::Append(coins, json!({ "id": "hp", "label": "half pieces", "value": 60 }))]);
    bench.import("Name,Cost\nCutlass,1.5 anchors\nBoathook,2 half\n");
    assert_eq!(bench.value("cutlass", "item/cost"), json!({ "amount": 15, "unit": "gull" }));
    assert_eq!(bench.value("boathook", "item/cost"), json!({ "amount": 2, "unit": "hp" }));
}
