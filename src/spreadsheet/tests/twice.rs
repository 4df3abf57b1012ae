//! Importing one sheet twice changes nothing the second time.

use super::*;

#[test]
fn a_restriction_beside_an_empty_must_be_bound_stays() {
    let mut bench = Bench::tidewrack();
    let sheet =
        "Id,Name,Category,Must be bound,Binding / Restriction\ncutlass,Cutlass,Weapon,,Sailors\n,Oar,Weapon,,Rowers";
    let options = ImportOptions { catalog: Some("goods".into()), ..ImportOptions::default() };
    let first = bench.plan_with(sheet.as_bytes(), &options);
    bench.apply(&first.changes);
    assert_eq!(
        [bench.value("cutlass", "item/binds/restriction"), bench.value("oar", "item/binds/restriction")],
        ["Sailors", "Rowers"]
    );
    let second = bench.plan_with(sheet.as_bytes(), &options);
    assert_eq!((second.issues, second.changes, second.unchanged), (vec![], vec![], 2));
}

#[test]
fn a_new_restriction_beside_a_no_is_refused() {
    let issues = Bench::tidewrack().issues("Id,Must be bound,Binding / Restriction\ncutlass,no,Sailors");
    assert_eq!(issues, ["Row 2, column C (Binding / Restriction): \"Must be bound\" says no, so this must be empty"]);
}

#[test]
fn no_mix_of_cells_changes_anything_the_second_time() {
    let (mut random, mut changed) = (fastrand::Rng::with_seed(13), 0);
    let mut bench = Bench::tidewrack();
    let sheet = bench.sheet();
    let (header, rows) = sheet.split_first().unwrap();
    for _ in 0..150 {
        // Neighbouring columns are the keys of one object. Each cell is another item's, or empty, or a no.
        let (own, start) = (random.choice(rows).unwrap(), random.usize(6..header.len()));
        let mut row = own.clone();
        for (column, cell) in row.iter_mut().enumerate().skip(start).take(6) {
            let others: Vec<&Cell> = rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_empty()).collect();
            *cell = match random.choice(others) {
                Some(other) if *other == Cell::typed("yes") && random.u8(..3) == 0 => Cell::typed("no"),
                Some(other) if random.bool() => other.clone(),
                _ => Cell::Empty,
            };
        }
        let bytes = FileType::Csv.write(&[header.clone(), row]).unwrap();
        let first = bench.plan(&bytes).changes;
        if !first.is_empty() {
            bench.apply(&first);
            assert_eq!(bench.plan(&bytes).changes, [], "after {first:?}");
            bench.0.undo();
            changed += 1;
        }
    }
    assert!(changed > 75, "only {changed} rows changed anything");
}
