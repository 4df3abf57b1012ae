//! Lists that are typed as lines, and not as rows of cells.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Each item as its section, and its cells under their headings.
fn rows(text: &str) -> Vec<String> {
    let table = Workbook::read(text.as_bytes(), None, &Bench::base().columns()).unwrap().tables.remove(0);
    assert_eq!(table.origin, Origin::Bullets);
    let row = |row: &Row| {
        let filled = table.rows[0].cells.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
        let cells = filled.map(|(heading, cell)| format!("{}={}", heading.text(), cell.text()));
        row.section.iter().cloned().chain(cells).collect::<Vec<_>>().join(" | ")
    };
    table.rows[1..].iter().map(row).collect()
}

#[test]
fn a_line_gives_its_name_its_values_and_its_summary() {
    for (line, wanted) in [
        ("-Rope", "Name=Rope"),
        (
            "- Pike, 5 gp, two-handed, reach, 6 lb, heavy",
            "Name=Pike | Cost=5 gp | Weight=6 lb | Summary=two-handed, reach, heavy",
        ),
        ("- Rack: holds a cloak, weapon, or hat", "Name=Rack | Summary=holds a cloak, weapon, or hat"),
        ("- [ ] *Rope* - _1 gp_", "Name=Rope | Cost=1 gp"),
        ("1. Pike, 1,500 gp, 1½ lb., 1d10 piercing", "Name=Pike | Cost=1,500 gp | Weight=1½ lb | Damage=1d10 piercing"),
        ("• Crossbow, heavy - 50 gp", "Name=Crossbow, heavy | Cost=50 gp"),
        ("* Rope (50 ft): 1 gp", "Name=Rope (50 ft) | Cost=1 gp"),
        (
            "2) **Lamp** (5 silver, 1 lb) — Burns oil, slowly.",
            "Name=Lamp | Cost=5 silver | Weight=1 lb | Summary=Burns oil, slowly.",
        ),
        ("- **Tonic:** 2d4+2 healing (50 gp)", "Name=Tonic | Cost=50 gp | Summary=2d4+2 healing"),
        ("- Bell - 1 gp. Rings: loudly. Weight: 2", "Name=Bell | Cost=1 gp | Weight=2 | Summary=Rings: loudly."),
        ("- Gold ring: 5 gp, 9 gp", "Name=Gold ring | Cost=5 gp | Summary=9 gp"),
        ("- 长剑：15 gp，3 kg", "Name=长剑 | Cost=15 gp | Weight=3 kg"),
    ] {
        assert_eq!(rows(line), [wanted]);
    }
}

#[test]
fn headings_name_sections_and_inner_lines_describe_their_item() {
    let list = "Here is a list for your shop, as you asked.\r\n\r\n## Blades\r\n- Dirk\r\n  - Price: 2 gp\r\n  - Short and plain.\r\n\
        Sabre, 9 gp\r\n- Tools:\r\n  - Saw, 1 gp\r\n    It has no teeth\r\n  - Awl\r\n";
    assert_eq!(
        rows(list),
        [
            "Blades | Name=Dirk | Price=2 gp | Summary=Short and plain.",
            "Blades | Name=Sabre | Price=9 gp",
            "Tools | Name=Saw | Price=1 gp | Summary=It has no teeth",
            "Tools | Name=Awl"
        ]
    );
    assert_eq!(rows("- Saw\n  - **Description:** Sharp"), ["Name=Saw | Summary=Sharp"]);
    assert_eq!(
        rows(
            "- Kit\n  - Saw\n- Awl (rare)\n\nIt is sharp.\nCost: 1 gp\n- Axe\nIt is blunt.\n\nAsk me for more of these, if you like."
        ),
        [
            "Kit | Name=Saw",
            "Name=Awl | Rarity=rare | Cost=1 gp | Summary=It is sharp.",
            "Name=Axe | Summary=It is blunt."
        ]
    );
    assert_eq!(
        rows("- Saw, 1 gp\nVery sharp indeed\n - Hoe, 2 gp\n    - Rake, 3 gp"),
        ["Name=Saw | Cost=1 gp | Summary=Very sharp indeed", "Name=Hoe | Cost=2 gp", "Name=Rake | Cost=3 gp"]
    );
    assert_eq!(rows("# My things\n- Saw\n- Awl"), ["Name=Saw", "Name=Awl"]);
}

#[test]
fn a_bulleted_list_is_imported_as_its_table_would_be() {
    let imported = |list: &str| {
        let mut bench = Bench::base();
        let plan = bench.review(list, &[]);
        (plan.items.len(), bench.0.document().main().source())
    };
    let table = imported("Name,Cost,Weight,Damage\nMaul,10 gp,10 lb,2d6 bludgeoning\nWick,1 cp,,\n");
    assert_eq!(imported("- Maul: 10 gp, 10 lb, 2d6 bludgeoning\n- Wick (1 cp)\n"), table);
    assert_eq!(table.0, 2);
}

#[test]
fn rows_of_cells_are_no_bullets() {
    let columns = Bench::base().columns();
    for text in [
        "1.\tSaw\t1 gp\n2.\tAwl\t2 gp\n3.\tAxe\t2 gp",
        "Name,Cost\n- Saw,1 gp\n- Awl,2 gp\n- Axe,2 gp",
        "Saw\nAwl",
        "Saw,1 gp\nAwl,2 gp\n* sold in pairs\n* used",
        "Tools\nName,Cost\nSaw,1 gp\n* Old\n* Blunt\n* Bent",
    ] {
        assert_eq!(Workbook::read(text.as_bytes(), None, &columns).unwrap().tables[0].origin, Origin::Sheet, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_word_of_a_line_is_lost(parts in prop::collection::vec(prop::sample::select(&PARTS[..]), 0..10)) {
        let line = format!("Thing{}", parts.concat());
        let read = rows(&format!("- {line}")).concat();
        for word in ["gp", "lb", "1d6", "old", "剑"] {
            prop_assert_eq!(read.matches(word).count(), line.matches(word).count(), "{} from {}", read, line);
        }
    }
}

const PARTS: [&str; 14] = [" 5 gp", " 2 lb", " 1d6", " old", "剑", ",", ":", " -", "—", " (", ")", ".", "，", " "];
