use egui::{Key, Modifiers, PointerButton, Role};
use egui_kittest::{Harness, kittest::NodeT as _};
use serde_json::json;

use crate::{
    document::{Address, Change},
    ruleset::{
        MARINARA,
        edit::item_keys::GROUPS,
        examples::EXAMPLES,
        model::{Ruleset, SCHEMA},
    },
    shape::{Schema, Shape, Type},
    ui::{
        editor::command::Command,
        tests::{Driver, click_events},
    },
    workspace::Workspace,
};

const ITEM: &str = "catalogs/0/entries/0/item";

fn new_item(label: &str) -> Driver {
    let mut window = Driver::starter();
    window.new_item(label);
    window
}

impl Driver {
    fn item_key(&self, path: &str) -> serde_json::Value {
        self.value(&format!("{ITEM}/{path}"))
    }

    fn item_address(&self, path: &str) -> Address {
        self.document().main().address(ITEM).join(path)
    }

    fn change(&mut self, changes: Vec<Change>) -> &mut Self {
        self.app().with_cx(|cx| cx.edit("Change", changes));
        self.settle()
    }

    fn names_of(&self, role: Role) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter(|node| node.role() == role).filter_map(|node| node.label()).collect()
    }

    fn focused_name(&self) -> Option<String> {
        let focused = self.harness.root().children_recursive().filter(|node| node.is_focused()).last();
        focused.and_then(|node| node.accesskit_node().label())
    }

    fn card_says(&self, title: &str) -> String {
        self.find(title, |role| role == Role::DisclosureTriangle).value().unwrap_or_default()
    }
}

#[test]
fn the_header_takes_a_cost_and_a_weight_that_were_never_added() {
    let mut window = Driver::example();
    let first = Ruleset::new(window.document()).items().next().unwrap();
    let (id, label) = (first.id().to_owned(), first.label().to_owned());
    let weight = format!("item/stats/{}", Ruleset::new(window.document()).weight_stat().unwrap());
    window.select(&label).click("Remove Cost").fill("Weight", "").key(Key::Tab);
    assert_eq!([window.item_value(&id, "item/cost"), window.item_value(&id, &weight)], [json!(null), json!(null)]);
    window.fill("Cost amount", "12").fill("Weight", "4");
    assert_eq!([window.item_value(&id, "item/cost/amount"), window.item_value(&id, &weight)], [12, 4]);
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn an_intention_opens_its_card_ready_for_typing_and_is_one_undo_step() {
    let mut window = new_item("Salve");
    let before = window.text();
    assert_eq!(window.click("Heals").run(Command::Undo).text(), before);
    window.click("Heals").types("2d4 + 2");
    assert_eq!(window.item_key("use/amount"), json!({ "dice": "2d4", "flat": 2 }));
    assert_eq!((window.card_says("Use").as_str(), window.problems()), ("Action: heals 2d4 + 2, used up", vec![]));
    window.pick("Spends", "No action");
    assert_eq!([window.item_key("use/free"), window.item_key("use/budget")], [json!(true), json!(null)]);
}

#[test]
fn removing_charges_takes_their_cost_from_the_use() {
    let mut window = new_item("Wand");
    window.click("Has charges").click("Remove Charges");
    assert_eq!((window.item_key("use/kind"), window.problems()), (json!("attack"), vec![]));
}

#[test]
fn a_value_can_be_read_from_a_stat_and_written_again() {
    let mut window = new_item("Sword");
    window.click("Attacks").pick("More for Attack", "Damage bonus: from a stat");
    assert_eq!(window.item_key("attack/damage/bonus"), json!({ "stat": "armor" }));
    window.pick("More for Attack", "Damage bonus: number").types("1d6+2");
    assert_eq!(window.item_key("attack/damage/bonus"), 2);
}

#[test]
fn a_click_on_the_players_line_opens_its_card() {
    let mut window = new_item("Ring");
    window.click("Heals").click("Protects").click("While worn");
    assert!(!window.names_of(Role::ComboBox).contains(&"Modifiers 1 applies to".to_owned()));
    window.click("While worn: +1 Defense");
    assert_eq!(window.focused_name().as_deref(), Some("Modifiers 1 applies to"));
}

#[test]
fn a_problem_in_a_folded_card_is_reached_at_its_field() {
    let mut window = new_item("Sword");
    window.click("Heals").click("Attacks").fill("Damage dice", "lots").click("Attack");
    assert!(!window.names_of(Role::TextInput).contains(&"Damage dice".to_owned()));
    window.key(Key::F8).types("1d10");
    assert_eq!((window.item_key("attack/damage/dice"), window.errors()), (json!("1d10"), vec![]));
}

#[test]
fn binding_goes_by_the_authors_word() {
    let mut window = new_item("Ring");
    let binding = window.document().main().address("items/binding");
    window.change(vec![Change::Set(binding, json!({ "label": "Oath", "max": { "const": 1 } }))]);
    window.click("Oath").click("Cursed");
    assert_eq!(
        (window.item_key("binds"), window.card_says("Oath")),
        (json!({ "cursed": true }), "Anyone, cursed".into())
    );
}

#[test]
fn the_full_list_offers_only_what_the_item_may_have() {
    let mut window = new_item("Bed");
    let offered = window.click("Everything it can have").names_of(Role::MenuItem);
    assert!(offered.contains(&"Attack".to_owned()) && !offered.contains(&"Tells".to_owned()));
    window.types("never carried").key(Key::Enter);
    assert_eq!((window.item_key("service"), window.errors()), (json!(true), vec![]));
    let offered = window.click("Everything it can have").names_of(Role::MenuItem);
    assert!(offered.contains(&"Risk of buying".to_owned()) && !offered.contains(&"Attack".to_owned()));
}

fn listed_keys(shape: &Shape) -> impl Iterator<Item = &crate::shape::Key> {
    shape.keys().filter(|key| !key.unlisted)
}

#[test]
fn every_key_of_an_item_is_in_the_header_or_the_full_list() {
    const HEADER: [&str; 11] =
        ["id", "label", "summary", "item", "category", "rarity", "tags", "stats", "slots", "stack", "cost"];
    let window = new_item("Thing");
    let mut offered: Vec<&str> = GROUPS.iter().flat_map(|(_, keys)| *keys).copied().chain(HEADER).collect();
    let shapes = ["catalogs/0/entries/0", ITEM].map(|path| window.document().main().address(path)).map(|address| {
        SCHEMA.locate(window.document(), &address).unwrap().shape.resolve(window.document().node(&address))
    });
    let mut known: Vec<&str> = shapes.into_iter().flat_map(listed_keys).map(|key| key.name).collect();
    offered.sort_unstable();
    known.sort_unstable();
    assert_eq!(offered, known);
}

/// The parts that are laid out by hand. Everything deeper has the generic form.
const LAID_OUT: &[&str] = &[
    "",
    "attack",
    "attack/toHit",
    "attack/damage",
    "attack/range",
    "attack/ammo",
    "attack/clip",
    "attack/plus/0",
    "attack/onHit/0",
    "toggle",
    "use",
    "use/area",
    "use/save",
    "use/applies/0",
    "use/applies/0/saveEnds",
    "use/gate",
    "use/restore",
    "use/ends",
    "moreUses/0",
    "charges",
    "charges/recharge",
    "charges/breaksOn",
    "worn",
    "worn/light",
    "worn/modifiers/0",
    "requires/0",
    "binds",
    "tells/0",
];

#[test]
fn every_key_that_is_set_has_a_control_that_a_link_reaches() {
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut window = Driver::with(builder).showing_starter();
    window.new_item("Thing");
    let (item, mut reached) = (window.document().main().address(ITEM), 0);
    let plain = json!({ "category": "gear" });
    for path in LAID_OUT {
        let holder = if path.is_empty() { item.clone() } else { window.item_address(path) };
        let shape = SCHEMA.locate(window.document(), &holder).unwrap().shape.resolve(window.document().node(&holder));
        assert!(matches!(shape.ty, Type::Object(_)), "{path}");
        for key in listed_keys(shape) {
            let target = holder.child(key.name);
            let mut changes = vec![Change::Set(item.clone(), plain.clone())];
            if path.starts_with("tells") {
                changes.push(Change::set(item.child("passesFor"), "goods/thing"));
            }
            let names = window.workspace().editor.report().names.clone();
            for address in (item.steps().len() + 1..=target.steps().len()).map(|depth| target.prefix(depth)) {
                let located = SCHEMA.locate(window.document(), &address).unwrap();
                let blank = located.key.map_or_else(|| located.shape.blank(&names), |key| key.blank(&names));
                changes.push(Change::Set(address, blank));
            }
            egui::Popup::close_all(&window.harness.ctx);
            window.harness.ctx.memory_mut(|memory| memory.stop_text_input());
            window.app().with_cx(|cx| {
                cx.edit("Set", changes);
                cx.go(target.clone());
            });
            window.harness.run_steps(3);
            let focused = window.harness.root().children_recursive().filter(|node| node.is_focused()).last();
            let focused = focused.and_then(|node| Some((node.accesskit_node().role(), node.accesskit_node().label()?)));
            // A card's heading takes the focus only when nothing inside it has.
            let titles =
                ["Attack", "Use", "Switch", "Charges", "While worn", "Requirement", "Binding", "Fake", "Further use"];
            let is_card =
                |(role, name): &(Role, String)| *role == Role::DisclosureTriangle && titles.contains(&name.as_str());
            assert!(focused.as_ref().is_some_and(|focused| !is_card(focused)), "{path}/{}: {focused:?}", key.name);
            reached += 1;
        }
    }
    assert!(reached > 300);
}

#[test]
fn every_key_of_an_attack_that_has_no_control_is_offered() {
    let mut window = new_item("Sword");
    let offered = window.click("Attacks").click("More for Attack").names_of(Role::MenuItem);
    let attack = SCHEMA.locate(window.document(), &window.item_address("attack")).unwrap().shape;
    let missing = listed_keys(attack).filter(|key| !offered.iter().any(|label| label == key.label));
    // The starter has no rule for the off hand.
    assert_eq!(Vec::from_iter(missing.map(|key| key.name)), ["budget", "toHit", "damage", "reach", "offHand"]);
    window.choose("Slays");
    assert!(window.item_key("attack/slay").is_array());
}

#[test]
fn a_right_click_opens_the_menu_of_a_row_that_was_not_selected() {
    let mut window = new_item("Rope");
    window.run(Command::Add).types("Hook");
    let row = window.find("Rope", |role| role == Role::ListBoxOption).rect().center();
    window.at_once(click_events(row, PointerButton::Secondary, Modifiers::NONE)).click("Duplicate");
    assert_eq!(window.value("catalogs/0/entries/1/label"), "Rope copy");
}

#[test]
fn the_list_groups_by_category_and_follows_a_change_of_it() {
    let mut window = new_item("Rope");
    window.run(Command::Add).types("Hook").click("Group by category").select("Rope").pick("Category", "Armor");
    assert_eq!(window.names_of(Role::Heading), ["Weapon", "Armor"]);
    assert_eq!(window.names_of(Role::ListBoxOption), ["Hook", "Rope"]);
    window.select("Hook").key(Key::ArrowDown).key(Key::Enter).types("Cord");
    assert_eq!(window.value("catalogs/0/entries/0/label"), "Cord");
    assert_eq!(window.click("Ungroup").names_of(Role::ListBoxOption), ["Cord", "Hook"]);
}

#[test]
fn a_row_tells_its_rarity_its_price_and_the_layer_that_hides_it() {
    let items =
        json!({ "gem": { "rarity": "fine", "cost": { "amount": 3, "unit": "bit" }, "filters": { "tier": 2 } } });
    let mut window = Driver::open(crate::ruleset::fixture::ruleset_with(&items, &json!({})));
    let told = |window: &Driver| window.find("Gem", |role| role == Role::ListBoxOption).accesskit_node().description();
    assert_eq!(told(&window).as_deref(), Some("Fine, 3 bits"));
    window.app().with_cx(|cx| cx.memory.get::<crate::ui::ruleset::context::ActiveLayers>().0.push("poor".to_owned()));
    assert_eq!(told(window.settle()).as_deref(), Some("Fine. Hidden by poor, 3 bits"));
}

const SCREEN: f32 = 720.0;

impl Driver {
    /// From the top of the window to the end of the page, and the status bar under that.
    fn page_height(&self) -> f32 {
        const STATUS_BAR: f32 = 28.0;
        self.find("Everything it can have", |role| role == Role::Button).rect().bottom() + STATUS_BAR
    }

    /// The label of the tallest item, and its height.
    fn tallest_item(&mut self) -> (String, f32) {
        let document = self.document().clone();
        let heights = Ruleset::new(&document).items().map(|item| {
            self.app().with_cx(|cx| cx.navigation.go(&item.entry.address(), cx.document));
            (item.label().to_owned(), self.settle().page_height())
        });
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    }
}

fn fifth_edition() -> Driver {
    let path = std::path::Path::new("../shared/corpus/marinara/5e");
    Driver::any_script().showing(Workspace::open(path).unwrap())
}

#[test]
fn every_item_of_the_first_example_fits_two_screens() {
    let mut window = Driver::any_script().showing(Workspace::untitled(EXAMPLES[0].document(), &MARINARA));
    let (label, height) = window.tallest_item();
    assert!(height <= 2.0 * SCREEN, "{label}: {height}");
}

#[test]
fn a_generic_row_with_a_short_label_lines_up_with_the_lines_of_its_card() {
    let mut window = Driver::example();
    window.tab("Items").select("Gutting knife");
    let left = |name| window.find(name, |role| role != Role::Label && role != Role::TextRun).rect().left();
    assert_eq!(left("Off hand"), left("Attack takes"));
}

#[test]
#[ignore = "needs the real rulesets in ../shared"]
fn the_flame_tongue_fits_one_screen_with_its_attack_open() {
    let mut window = fifth_edition();
    let sword = Ruleset::new(window.document()).items().find(|item| item.id() == "flame-tongue-longsword");
    let entry = sword.unwrap().entry.address();
    window.app().with_cx(|cx| cx.navigation.go(&entry, cx.document));
    window.settle().find("Attack", |role| role == Role::DisclosureTriangle).click();
    let top = window.settle().find("Name", |role| role == Role::TextInput).rect().top();
    println!("Flame Tongue: {}", window.page_height());
    assert!(top > 0.0 && window.names_of(Role::TextInput).contains(&"Damage dice".to_owned()));
    // Its two lines of odds push the offers under the cards out of view, but no card.
    let last_card = window.find("Attunement", |role| role == Role::DisclosureTriangle).rect().bottom();
    assert!(
        last_card <= SCREEN - 24.0 && window.page_height() <= SCREEN + 56.0,
        "{last_card} of {}",
        window.page_height()
    );
}

#[test]
#[ignore = "needs the real rulesets in ../shared"]
fn every_real_item_fits_two_screens_folded() {
    let (label, height) = fifth_edition().tallest_item();
    println!("The tallest is {label}: {height}");
    assert!(height <= 2.0 * SCREEN, "{label}: {height}");
}
