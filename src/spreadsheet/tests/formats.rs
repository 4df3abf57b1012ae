//! JSON, Markdown and the older kinds of workbook.

use super::*;

const WARES: [&str; 2] = ["Cart: Supply; 15 gold; 200; 手推车", "Mug: Supply; 2 silver; 0.25"];

fn described(list: impl AsRef<[u8]>) -> Vec<String> {
    let mut bench = Bench::base();
    let plan = bench.review(list, &[]);
    bench.described(&plan)
}

#[test]
fn old_workbooks_give_merged_cells_and_the_coins_in_their_formats() {
    assert_eq!(described(include_bytes!("../../../tests/lists/wares.xls")), WARES);
    assert_eq!(described(include_bytes!("../../../tests/lists/wares.ods")), WARES);
}

#[test]
fn json_in_many_shapes_gives_one_result() {
    let (cart, mug) = (r#""weight": 200, "desc": ["手推车"]"#, r#""weight": 0.25, "desc": null"#);
    let supply = r#""type": { "index": "supply", "name": "Supply", "url": "/supply" }"#;
    let lists = [
        format!(
            r#"[{{ "name": "Cart", {supply}, "cost": {{ "quantity": 15, "unit": "gp" }}, {cart} }},
                {{ "name": "Mug", {supply}, "cost": {{ "amount": 2, "unit": "sp" }}, {mug} }}]"#
        ),
        format!(
            r#"{{ "count": 2, "results": [{{ "name": "Cart", "price": {{ "gp": 15 }}, {cart} }},
                {{ "name": "Mug", "price": "2 sp", {mug} }}] }}"#
        ),
        format!(r#"{{ "Cart": {{ "cost": "15 gp", {cart} }}, "Mug": {{ "cost": "2 sp", {mug} }} }}"#),
        format!(
            "// Wares\n[{{ name: 'Cart', cost: '15 gp', {cart} }}, // by hand\n{{ name: 'Mug', cost: '2 sp', {mug} }},]\nEnjoy!"
        ),
        format!(
            "Here you are:\n```json\n{{ \"name\": \"Cart\", \"system\": {{ \"price\": {{ \"value\": \"15 gp\" }}, {cart} }} }}\n\
             {{ \"name\": \"Mug\", \"system\": {{ \"price\": {{ \"value\": \"2 sp\" }}, {mug} }} }}\n```"
        ),
    ];
    for list in lists {
        assert_eq!(described(&list), WARES, "{list}");
    }
    let grouped = r#"{ "weapons": [{ "name": "Axe", "damage": { "dice": "1d6", "type": "fire" } }], "gear": [{ "name": "Mug" }] }"#;
    assert_eq!(described(grouped), ["Axe: Weapon; Hands; 1d6; fire; 2", "Mug: Supply"]);
}

#[test]
fn a_key_that_an_object_lacks_takes_nothing_from_its_item() {
    let mut bench = Bench::base();
    bench.import(r#"[{ "name": "Rope", "cost": "2 gp" }, { "name": "Mail", "weight": 41, "desc": "Heavy." }]"#);
    assert_eq!(bench.value("rope", "item/stats/weight"), 10);
    assert_eq!(bench.value("mail", "item/cost/amount"), 1500);
}

#[test]
fn json_that_is_no_list_says_so() {
    let read = |text: &str| Workbook::read(text.as_bytes(), None, &Bench::base().columns()).unwrap_err().to_string();
    assert!(read("Sure:\n[{ \"name\": \"Cart\",\n\"cost\" 3 }]").ends_with("at line 3 column 8"));
    assert!(read(r#"["Cart", "Mug"]"#).starts_with("this JSON is not a list of objects"));
}

#[test]
fn the_tables_of_a_markdown_text_are_one_list() {
    let text = "Sure! Here is the list.\n\n```markdown\n## Weapons\n\n\
        | Weapon | Cost (gp) | Damage |\n|:--|--:|---|\n| **Axe** | 5 | `1d6` |\n\n\
        ## Gear\n\n\
        Item | Cost | Description\n--- | --- | ---\n[Mug](#mug) | 2 sp | Tin \\| clay<br>Holds ale\n\n\
        ## Weather\n\n| d6 | Sky |\n|---|---|\n| 1 | Rain |\n```\n";
    assert_eq!(described(text), ["Axe: Weapon; 5 gold; Hands; 1d6; 2", "Mug: Supply; 2 silver; Tin | clay Holds ale"]);
    assert_eq!(described(text.replace('\n', "\r")), described(text));
    let bench = Bench::base();
    let tables = Workbook::read(text.as_bytes(), None, &bench.columns()).unwrap().tables;
    assert_eq!(tables.iter().map(|table| &table.name).collect::<Vec<_>>(), ["All items", "Weather"]);
    let issues = bench.issues("| Name | Category |\n|---|---|\n| Mug | Supply | spare |\n");
    assert!(issues[0].starts_with("Row 3: This row is longer than the header"), "{issues:?}");
}
