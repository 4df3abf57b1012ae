//! What is added starts sensible.

use std::{collections::BTreeSet, time::Duration};

use serde_json::json;

use super::showing;
use crate::{
    document::{Address, Change, Document, Step},
    ruleset::{
        MARINARA,
        check::rules::{modifier_takes, testing::document},
        edit::{intentions::Intention, item_keys::suits_item},
        examples::EXAMPLES,
        model::Ruleset,
        schema::roles,
        starter::Answers,
    },
    shape::{Key, Severity, Type, key_labels},
    ui::{
        editor::{
            cx::Cx,
            form::{Field, fresh, with_parents},
        },
        tests::Driver,
    },
    workspace::Workspace,
};

/// Adds each key and list member that forms offer, once for each place in the format, and notes the errors that follow.
struct Sweep {
    window: Driver,
    is_wanted: fn(&Key) -> bool,
    seen: BTreeSet<String>,
    faults: Vec<String>,
}

impl Sweep {
    fn of(document: Document, is_wanted: fn(&Key) -> bool) -> Self {
        let root = document.main().address("");
        let mut sweep = Self {
            window: Driver::any_script().showing(Workspace::untitled(document, &MARINARA)),
            is_wanted,
            seen: BTreeSet::new(),
            faults: Vec::new(),
        };
        sweep.visit(&root);
        sweep
    }

    /// Without drawing, which would take most of the time.
    fn act(&mut self, action: impl FnOnce(&mut Cx<'_>)) {
        let ctx = self.window.harness.ctx.clone();
        let app = self.window.app();
        app.with_cx(action);
        while !app.queue.is_empty() || app.busy.is_working() {
            app.await_work(Duration::MAX);
            app.run_queue(&ctx);
        }
    }

    fn visit(&mut self, address: &Address) {
        let document = self.window.document().clone();
        let node = document.node(address);
        let offered = self.window.app().with_cx(|cx| offered(cx, address, self.is_wanted)).unwrap();
        for new in offered {
            let steps = new.steps().iter().map(|step| if let Step::Key(key) = step { &**key } else { "#" });
            let place =
                Vec::from_iter(steps).join("/").replace("moreUses/#/use", "use").replace("useTable/#/use", "use");
            if SEVERAL_STEPS.iter().any(|part| place.contains(part)) || !self.seen.insert(place.clone()) {
                continue;
            }
            self.act(|cx| {
                let field = Field::at(cx, &new).unwrap().named("New");
                let (list, mut value) = (Field::at(cx, address).unwrap(), fresh(cx, &field));
                let change = if field.key.is_some() {
                    Change::Set(new.clone(), value)
                } else {
                    cx.format_ui.fit_to_list(cx, &list, &mut value);
                    Change::Append(address.clone(), value)
                };
                cx.format_ui.add_field(cx, &field, with_parents(cx, change));
            });
            let (added, report) =
                (self.window.document().node(&new).to_value(), self.window.workspace().editor.report());
            let errors = report.problems().iter().filter(|problem| problem.severity() == Severity::Error);
            let errors: Vec<&str> = errors.map(|problem| problem.code.id).collect();
            // Where there is nothing to name yet, or no likely thing, the form asks.
            let asks = added.to_string().contains("\"\"");
            if errors.is_empty() {
                self.visit(&new);
            } else if !asks {
                self.faults.push(format!("{place}: {added} {errors:?}"));
            }
            let text = document.main();
            self.act(|cx| cx.edit("Restore", [Change::Rewrite { file: text.name().clone(), text: text.source() }]));
        }
        for member in node.items().chain(node.members().map(|(_, member)| member)) {
            if member.is_object() || member.is_list() {
                self.visit(&member.address());
            }
        }
    }
}

/// The absent keys of an object that a form offers, or the next member of a list of things without ids.
fn offered(cx: &Cx<'_>, address: &Address, is_wanted: fn(&Key) -> bool) -> Vec<Address> {
    let Some(field) = Field::at(cx, address) else { return Vec::new() };
    if let Type::List { item, max, .. } = &field.resolved().ty {
        let is_declared = item
            .resolve(field.node.nth(0))
            .keys()
            .any(|key| matches!(&key.shape.ty, Type::Text(rule) if rule.declares.is_some()));
        let is_offered = field.node.len() < *max && field.node.nth(0).is_object() && !is_declared;
        return Vec::from_iter(is_offered.then(|| address.child(field.node.len())));
    }
    let Some(object) = field.shape.object(field.node) else { return Vec::new() };
    let has_rival = |key: &Key| object.one_of.iter().any(|group| group.exclusive && group.includes(key.name));
    let keys = object.keys.iter().filter(|key| !key.unlisted && !field.node.has(key.name) && !has_rival(key));
    // A creature's page does not offer to make it an item.
    let keys = keys
        .filter(|key| is_wanted(key) && suits(cx, &field, key) && (key.name != "item" || !field.node.has("creature")));
    keys.map(|key| address.child(key.name)).collect()
}

/// An item's own keys are offered by its page, and many of them through an intention, which has its own tests.
fn suits(cx: &Cx<'_>, object: &Field<'_>, key: &Key) -> bool {
    let is_item = object.key.is_some_and(|key| key.name == "item");
    cx.format_ui.is_offered(cx, &object.address, key)
        && (!is_item || suits_item(cx.ruleset(), object.node, key.name) && Intention::for_key(key.name).is_none())
        && (!object.resolved().is(roles::MODIFIER) || modifier_takes(object.node, key.name))
        && !object.resolved().is(roles::REF)
}

/// Places where one step cannot be valid: keys that need each other, rows that must be put in order, and choices that
/// the rest of the file speaks against. Their problems say what is left to do.
const SEVERAL_STEPS: [&str; 13] = [
    "resolution/groups/#",
    "resolution/outcomes/tiers",
    "resolution/overrides/#",
    "resolution/plotDie/faces",
    "columns/#/sum",
    "sheet/totals",
    "tracks/#/levels",
    "tracks/#/boxes",
    "tracks/#/kinds",
    "prices/#/default",
    "use/endsLayers",
    "item/service",
    "item/useTable",
];

#[test]
fn no_everyday_key_starts_in_error() {
    let sweep = Sweep::of(EXAMPLES[0].document(), |key| key.everyday);
    assert_eq!((sweep.faults, sweep.seen.len() > 200), (vec![], true));
}

#[test]
#[ignore = "adds some 1,500 keys to each example and to a new ruleset, which takes a minute"]
fn nothing_that_a_form_adds_starts_in_error() {
    let documents = EXAMPLES.iter().map(|example| example.document()).chain(Answers::default().document());
    let faults = documents.flat_map(|document| Sweep::of(document, |_| true).faults);
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}

#[test]
fn a_use_that_turns_hostile_turns_on_an_enemy_and_its_check_is_fair() {
    let mut window = Driver::starter();
    window.new_item("Venom").click("Heals").pick("Kind", "Harms").pick("More for Use", "Check to use");
    let fair = Ruleset::new(window.document()).fair_difficulty();
    assert_eq!(window.item_value("venom", "item/use/targets"), "enemy");
    assert_eq!((window.item_value("venom", "item/use/gate/difficulty"), fair > 5), (fair.into(), true));
}

#[test]
fn the_id_of_a_new_action_or_filter_follows_its_name() {
    const ACTIONS: &str = "catalogs/1/entries/0/creature/actions";
    let mut window = showing(&json!({}), ACTIONS);
    let action = window.click("Add to Actions").types("Tail whip").value(&format!("{ACTIONS}/1"));
    assert_eq!([&action["id"], &action["damage"]], [&json!("tail_whip"), &json!({ "dice": "1d6" })]);
    window.app().with_cx(|cx| cx.go(cx.ruleset().address("catalogs/0/label")));
    window.settle().click("Add Filters").types("Tech level");
    assert_eq!((window.value("catalogs/0/filters/0/id"), window.errors()), (json!("tech_level"), vec![]));
}

#[test]
fn a_layer_takes_guidance_and_removes_a_seller_without_a_group_being_added() {
    let mut window = Driver::example();
    window.tab("Layers").click("Add layer").types("Low tide").fill("Guidance", "The sea is far out.");
    window.pick("Add to Sellers removed", "innkeeper").pick("Add to Coins removed", "gulls");
    let layer = window.value("layers/1");
    assert_eq!(layer["gm"], json!({ "guidance": "The sea is far out." }));
    assert_eq!(layer["items"], json!({ "market": { "removeSellers": ["inn"] } }));
    assert_eq!(layer["currencies"]["removeUnits"].as_array().map(Vec::len), Some(1));

    window.click("Remove innkeeper from Sellers removed").click("Remove gulls from Coins removed");
    let layer = window.click("Add Loot tables").value("layers/1");
    assert_eq!([layer.get("currencies"), layer["items"].get("market")], [None, None]);
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn a_ruleset_without_a_market_offers_a_seller_first() {
    let mut window = Driver::starter();
    window.tab("Sellers").click("New seller").types("Smith");
    assert_eq!((window.value("items/market/sellers/0/id"), window.errors()), (json!("smith"), vec![]));
}

#[test]
fn a_place_is_told_in_the_rulesets_word_for_binding() {
    let document =
        document(r#"{"items/binding": {"label": "Oath", "max": {"const": 1}}, "I/binds": {"cursed": true}}"#);
    let cursed = document.main().address("catalogs/0/entries/0/item/binds/cursed");
    assert_eq!(key_labels(&MARINARA, &document, &cursed, 4), ["Oath", "Cursed"]);
}
