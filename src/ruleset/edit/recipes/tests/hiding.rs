use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{
    ruleset::{
        model::{ItemRef, SCHEMA},
        schema::paths,
    },
    shape::Draft,
    testing::seeded,
};

fn hidden(document: &Document, layer: usize) -> Vec<String> {
    let ruleset = Ruleset::new(document);
    let world = World::new(ruleset, &[id_of(ruleset.layers().nth(layer))]);
    ruleset.items().filter(|item| world.hides(*item)).map(|item| item.reference().to_string()).collect()
}

fn hide(document: &Document, layer: usize, items: &[impl AsRef<str>]) -> Planned {
    let ruleset = Ruleset::new(document);
    let items = items.iter().filter_map(|item| ItemRef::parse(item.as_ref())).collect();
    hide_items(ruleset, &ruleset.address(paths::LAYERS).child(layer), &items)
}

#[test]
fn hiding_wires_a_filter_and_showing_takes_it_all_away() {
    let before = document(r#"{"layers": [{"id": "lean", "label": "Lean", "summary": "Less."}]}"#);
    let done = after(&before, hide(&before, 0, &["goods/thing"]));
    let rule = json!([{ "id": "goods", "hide": { "filter": "hidden_by", "equals": "Lean" } }]);
    assert_eq!(Ruleset::new(&done).layers().nth(0).get("catalogs").to_value(), rule);
    assert_eq!(thing(&done).entry.get("filters").to_value(), json!({ "hidden_by": ["Lean"] }));
    assert!(hide(&done, 0, &["goods/thing"]).unwrap().changes.is_empty());
    assert_eq!(after(&done, hide(&done, 0, &[""; 0])).main().root().to_value(), before.main().root().to_value());
}

#[test]
fn a_catalog_with_no_room_for_a_filter_says_so() {
    let filters = Vec::from_iter((0..8).map(|n| json!({ "id": format!("f{n}"), "label": "F", "type": "text" })));
    let before = document(&json!({ "base": "layer", "catalogs/0/filters": filters }).to_string());
    assert!(refusal(hide(&before, 0, &["goods/thing"])).contains("no room"));
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn half_of_the_largest_real_ruleset_is_hidden() {
    let [.., before] = real_rulesets();
    let wanted: Vec<_> = Ruleset::new(&before).items().step_by(2).map(|item| item.reference().to_string()).collect();
    assert_eq!(hidden(&after(&before, hide(&before, 0, &wanted)), 0), wanted);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Each step makes one layer hide a random share of the items, and may first copy that layer.
    #[test]
    fn a_layer_hides_exactly_the_items_asked_for(
        example in 0..EXAMPLES.len(),
        steps in prop::collection::vec((any::<u64>(), 0..=4u8, any::<bool>()), 1..5),
    ) {
        let mut document = EXAMPLES[example].document();
        for (seed, quarters, copies) in steps {
            let (mut random, mut draft) = (fastrand::Rng::with_seed(seed), Draft::new(&document, &SCHEMA));
            let layers = Ruleset::new(&document).address(paths::LAYERS);
            if draft.node(&layers).is_empty() {
                draft.append(&layers, json!({ "id": "lean", "label": "Lean" })).unwrap();
            }
            let layer = random.usize(..draft.node(&layers).len());
            if copies {
                draft.duplicate(&layers.child(layer)).unwrap();
            }
            let before = draft.document();
            let items = Ruleset::new(before).items().map(|item| item.reference().to_string());
            let wanted: Vec<_> = items.filter(|_| random.u8(..4) < quarters).collect();
            let plan = hide(before, layer, &wanted);
            document = if wanted == hidden(before, layer) { before.clone() } else { after(before, plan) };
            for other in 0..draft.node(&layers).len() {
                let expected = if other == layer { wanted.clone() } else { hidden(before, other) };
                prop_assert_eq!(hidden(&document, other), expected);
            }
        }
    }
}
