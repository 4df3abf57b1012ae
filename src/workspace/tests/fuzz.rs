//! Mutates the examples, as text and as data, and takes each mutant through all that a file goes through.

use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::{
    document::{Address, Node, Side, compare, merge},
    ruleset::{
        examples::EXAMPLES,
        model::Ruleset,
        package::{self, Options},
        preview::{
            economy::{Market, Table, Whereabouts, World},
            item_text::{Card, GmEntry, PickerRow},
        },
    },
    shape::safe_fixes,
};

const SCRAPS: [&str; 24] = [
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "\\ud800",
    "'",
    "//",
    "/*",
    "\r",
    "\n",
    "\u{feff}",
    "\u{3000}",
    "，",
    "“",
    "｛",
    "```",
    "-",
    "1e999",
    "\n<<<<<<< a\n",
    "\n=======\n>>>>>>> b\n",
];

fn odd_value(random: &mut Rng) -> Value {
    let values = json!([null, true, false, 0, -1, 0.5, 1e308, -1e308, 5e-324, 4294967296_u64, 9007199254740991_u64, "", " ", "/", "剑😀",
        "999d9999", "0d0", "1d1000000+1000000", "../x", [], {}, [[]], [{}], [null], {"const": 1e308}, {"stat": "x"}]);
    values[random.usize(..values.as_array().unwrap().len())].clone()
}

fn all_values(root: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut next) = (vec![root], 0);
    while let Some(node) = found.get(next).copied() {
        found.extend(node.items().chain(node.members().map(|(_, member)| member)));
        next += 1;
    }
    found
}

/// The values are those of the unchanged example, so some changes miss. Those are dropped.
fn mutation(values: &[Node<'_>], random: &mut Rng) -> Change {
    let [node, other] = [(); 2].map(|()| values[random.usize(..values.len())]);
    let skipped = random.usize(..values.len());
    let alike = || values.iter().cycle().skip(skipped).find(|other| other.value_type() == node.value_type());
    let at: Address = node.address();
    match random.u8(..20) {
        0 => {
            let start = node.range().start + random.usize(..2);
            Change::Splice {
                file: at.file,
                range: start..start + random.usize(..3),
                text: random.choice(SCRAPS).unwrap().into(),
            }
        }
        1..=3 => Change::Remove(at),
        4 => Change::Copy { from: at.clone(), to: at },
        5..=6 => Change::Set(at.child(other.address().last().cloned().unwrap_or(0.into())), other.to_value()),
        7..=12 => Change::Set(at, alike().unwrap().to_value()),
        _ => Change::Set(at, odd_value(random)),
    }
}

fn preview(ruleset: Ruleset<'_>, random: &mut Rng) {
    let layers: Vec<&str> =
        ruleset.at("layers").items().filter_map(|layer| layer.get("id").str()).filter(|_| random.bool()).collect();
    let world = World::new(ruleset, &layers);
    for item in ruleset.items() {
        let row = PickerRow::new(&world, item).map(|row| row.to_string());
        std::hint::black_box((GmEntry::new(&world, item).to_string(), Card::new(&world, item).to_string(), row.ok()));
    }
    for table in world.tables().map(|table| Table::read(&world, table)) {
        std::hint::black_box((
            world.say_worths(world.mean_worth(&table.odds())),
            table.roll(&mut crate::odds::Roller::seeded(1)),
        ));
    }
    std::hint::black_box((
        world.unobtainable(),
        world.instructions(),
        world.goods().iter().take(5).map(|good| world.sources(good).len()).max(),
    ));
    if let Some(market) = Market::of(&world) {
        std::hint::black_box((0..market.places.len()).map(|rank| market.block(Whereabouts::At(rank), 1)).max());
    }
}

fn one_round(seed: u64, seeds: &[(&Document, Vec<Node<'_>>)]) {
    let random = &mut Rng::with_seed(seed);
    let (original, values) = &seeds[random.usize(..seeds.len())];
    let mutant = |random: &mut Rng| {
        let mut document = (*original).clone();
        for _ in 0..random.usize(1..12) {
            document.apply(&[mutation(values, random)], &|_, _| Vec::new()).ok();
        }
        document
    };
    let (ours, theirs, scratch) = (mutant(random), mutant(random), Scratch(tempfile::tempdir().unwrap()));
    let changes = merge(original, &ours, &theirs, &mut |_| if random.bool() { Side::Ours } else { Side::Theirs });
    ours.clone().apply(&changes, &|_, _| Vec::new()).unwrap();
    compare(original, &ours);

    ours.texts().for_each(|text| scratch.write(text.name(), text.source()));
    let main = ours.main().name();
    let mut bytes = package::pack(&ours).unwrap_or_else(|| ours.main().source()).into_bytes();
    let (at, byte) = (random.usize(..=bytes.len()), random.u8(..));
    match random.u8(..20) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, byte),
        _ => {}
    }
    scratch.write(main, bytes);
    let Ok(mut workspace) = Workspace::open(&scratch.path(main)) else { return };
    let document = workspace.editor.document().clone();
    for problem in workspace.editor.report().problems() {
        let range = problem.range_in(&document);
        assert!(range.start <= range.end);
    }
    preview(Ruleset::new(&document), random);
    // The rest checks the document several times more.
    if random.u8(..4) > 0 {
        return;
    }
    let options =
        Options { package: random.bool(), compact: random.bool(), allow_unknown_keys: random.bool(), exact_api: None };
    if let Ok(export) = package::export(&document, options) {
        serde_json::from_str::<Value>(&export.source).unwrap();
    }
    workspace.editor.apply("Fix", &safe_fixes(&document, workspace.editor.format()).changes).unwrap();
    workspace.editor.undo();
    assert!(!workspace.is_modified());
    workspace.save().ok();
}

/// `RULESMITH_FUZZ_SECONDS` says for how long, and `RULESMITH_FUZZ_SEED` which round is first.
#[test]
#[ignore = "runs for as long as it is told to"]
fn no_mutant_panics() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(setting("RULESMITH_FUZZ_SECONDS", 3));
    let mut seeds: Vec<Document> = EXAMPLES.iter().map(|example| example.document()).collect();
    let packed = package::export(&seeds[2], Options { package: true, ..Options::default() }).unwrap().source;
    seeds.push(
        package::unpack(&Text::new("p", &packed, crate::ruleset::model::SYNTAX), &mut Default::default()).unwrap(),
    );
    let seeds = seeds.iter().map(|seed| (seed, seed.texts().flat_map(|text| all_values(text.root())).collect()));
    let seeds: Vec<_> = seeds.collect();
    let (mut failed, mut slowest, mut rounds) = (Vec::new(), (Duration::ZERO, 0), 0);
    for seed in (setting("RULESMITH_FUZZ_SEED", 0)..).take_while(|_| Instant::now() < end) {
        let start = Instant::now();
        if std::panic::catch_unwind(|| one_round(seed, &seeds)).is_err() {
            println!("round {seed} panicked");
            failed.push(seed);
        }
        (slowest, rounds) = (slowest.max((start.elapsed(), seed)), rounds + 1);
    }
    println!("{rounds} rounds; the slowest, round {}, took {:?}", slowest.1, slowest.0);
    assert_eq!(failed, [0; 0]);
}
