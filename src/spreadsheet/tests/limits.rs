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
    zipped(&parts)
}

fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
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

fn open_document(sheets: usize, rows: &str) -> Vec<u8> {
    let tables = format!(r#"<table:table table:name="S">{rows}</table:table>"#).repeat(sheets);
    let mimetype = "application/vnd.oasis.opendocument.spreadsheet".to_owned();
    zipped(&[
        ("mimetype", mimetype),
        ("META-INF/manifest.xml", "<m/>".into()),
        ("content.xml", format!("<c>{tables}</c>")),
    ])
}

/// An xls workbook whose worksheets all have these cells, each of which is the one shared string.
fn old_workbook(sheets: usize, cells: &[(u16, u16)], shared: &str) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let (begin, end) = (record(0x0809, &[0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), record(0x000a, &[]));
    let (first, rest) = shared.as_bytes().split_at(shared.len().min(8000));
    let mut strings =
        record(0x00fc, &[&[1, 0, 0, 0, 1, 0, 0, 0][..], &(shared.len() as u16).to_le_bytes(), &[0], first].concat());
    strings.extend(rest.chunks(8000).flat_map(|more| record(0x003c, &[&[0], more].concat())));
    let listed = |offset: usize| record(0x0085, &[&(offset as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
    let offset = begin.len() + sheets * listed(0).len() + strings.len() + end.len();
    let cell =
        |(row, column): &(u16, u16)| record(0x00fd, &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0; 6]].concat());
    let cells = cells.iter().flat_map(cell).collect();
    let stream = [begin.clone(), listed(offset).repeat(sheets), strings, end.clone(), begin, cells, end].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn xls_and_ods_have_the_same_limits() {
    let columns = Bench::tidewrack().columns();
    let read = |bytes: Vec<u8>| Workbook::read(&bytes, None, &columns);
    let repeated = |rows: usize, cells: usize, text: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string"
               table:number-columns-repeated="{cells}"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        )
    };
    let (long, column) = ("a".repeat(32_000), |rows: u16| (0..rows).map(|row| (row, 0)).collect::<Vec<_>>());
    for small in [open_document(1, &repeated(3, 2, &long)), old_workbook(1, &column(3), &long)] {
        assert_eq!(read(small).unwrap().tables[0].rows[2].cells[0].text(), long);
    }
    let refused = [
        (open_document(1, &repeated(1_000_000, 16_000, "a")), "8 million cells"),
        (open_document(1, &repeated(usize::MAX, usize::MAX, "a")), "8 million cells"),
        (open_document(1, &repeated(3000, 1, &long)), "64 MB of text"),
        (open_document(1, &repeated(3000, 1, r#"<text:s text:c="32000"/>"#)), "64 MB of text"),
        (open_document(1, &repeated(100_001, 1, "a")), "100,000 rows"),
        (open_document(201, &repeated(1, 1, "a")), "200 worksheets"),
        (old_workbook(1, &[(0, 0), (65_000, 255)], "a"), "8 million cells"),
        (old_workbook(1, &column(3000), &long), "64 MB of text"),
        (old_workbook(100, &column(30), &long), "64 MB of text"),
        (old_workbook(201, &column(1), "a"), "200 worksheets"),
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
