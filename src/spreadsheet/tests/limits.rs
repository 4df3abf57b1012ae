//! Small files that stand for a great deal.

use std::io::{Cursor, Write};

use super::*;

/// A workbook whose worksheets are all this one, and whose only shared string is `shared`.
fn workbook(sheets: usize, rows: &str, shared: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let sheets: String = (0..sheets).map(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r"/>"#)).collect();
    let parts = [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/1.xml")),
        ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const NUMBER: &str = "<row><c><v>1</v></c></row>";
const SHARED: &str = r#"<row><c t="s"><v>0</v></c></row>"#;

#[test]
fn a_workbook_past_a_limit_is_refused_with_that_limit() {
    let columns = Bench::tidewrack().columns();
    let read = |bytes: Vec<u8>| Workbook::read(&bytes, None, &columns);
    let stray = r#"<row r="1"><c r="SR1"><v>1</v></c></row>"#;
    assert_eq!(read(workbook(1, &(stray.to_owned() + &SHARED.repeat(9)), "a")).unwrap().tables[0].rows.len(), 10);
    let refused = [
        (workbook(1, &(stray.to_owned() + &NUMBER.repeat(20_000)), ""), "up to a value in column SR"),
        (workbook(1, &SHARED.repeat(3000), &"a".repeat(32_000)), "64 MB of text"),
        (workbook(1, &NUMBER.repeat(100_001), ""), "100,000 rows"),
        (workbook(1, &" ".repeat(193 << 20), ""), "192 MB when unpacked"),
        (workbook(201, NUMBER, ""), "200 worksheets"),
        (workbook(100, NUMBER, ""), "more worksheets than it holds"),
    ];
    for (bytes, limit) in refused {
        let message = read(bytes).unwrap_err().to_string();
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn many_new_rows_are_added_in_one_change_with_ids_of_their_own() {
    let mut bench = Bench::tidewrack();
    let names: Vec<char> = ('\u{4e00}'..).take(500).collect();
    let rows: String = names.iter().map(|name| format!("{name},goods,Weapon\n")).collect();
    let plan = bench.import(format!("Name,Catalog,Category\n{rows}"));
    assert_eq!(plan.changes.len(), 1);
    for (index, (name, planned)) in names.iter().zip(&plan.items).enumerate() {
        let entry = bench.0.document().node(&planned.address);
        assert_eq!(
            [entry.get("id").to_value(), entry.get("label").to_value()],
            [format!("item-{}", index + 1), name.to_string()]
        );
    }
}
