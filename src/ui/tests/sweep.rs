//! Every tab and every thing, drawn: nothing changes, nothing panics, and every control has a name.

use egui_kittest::Harness;
use proptest::{prelude::*, sample::Index};

use super::Driver;
use crate::{
    document::{Address, Change, Document, Node},
    ruleset::{MARINARA, examples::EXAMPLES},
    testing::{any_json, seeded},
    ui::editor::tab::member_steps,
    workspace::Workspace,
};

impl Driver {
    /// Shows each tab, each section and the first `most` things of each list.
    pub fn visit_everything(&mut self, most: usize) {
        let tabs = self.app().with_cx(|cx| cx.navigation.tabs.clone()).unwrap();
        for (tab, page) in tabs.iter().enumerate() {
            self.app().with_cx(|cx| cx.navigation.open_tab(tab));
            self.settle();
            for (section, part) in page.sections.iter().enumerate() {
                let members =
                    if part.is_list() { member_steps(self.document().node(&part.address)) } else { Vec::new() };
                for member in members.into_iter().take(most).map(Some).chain([None]) {
                    self.app().with_cx(|cx| cx.navigation.select(section, member, cx.document));
                    self.settle();
                }
            }
        }
    }
}

#[test]
fn looking_at_an_example_changes_nothing() {
    for example in EXAMPLES {
        let mut window = Driver::any_script().showing(Workspace::untitled(example.document(), &MARINARA));
        window.visit_everything(usize::MAX);
        assert_eq!(window.workspace().editor.revision(), 0, "{}", example.name);
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared"]
fn looking_at_a_real_ruleset_changes_nothing() {
    for name in ["gravewatch.json", "ember-roads.json", "5e"] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/marinara").join(name);
        let mut window = Driver::any_script().showing(Workspace::open(&path).unwrap());
        window.visit_everything(usize::MAX);
        assert_eq!((window.workspace().editor.revision(), window.errors()), (0, Vec::new()), "{name}");
    }
}

fn addresses(node: Node<'_>, found: &mut Vec<Address>) {
    for member in node.items().chain(node.members().map(|(_, member)| member)) {
        found.push(member.address());
        addresses(member, found);
    }
}

/// Replaces or removes values, and says where.
fn damage(document: &mut Document, picks: Vec<(Index, Option<serde_json::Value>)>) -> Vec<Address> {
    let mut all = Vec::new();
    document.texts().for_each(|text| addresses(text.root(), &mut all));
    let damage = |(pick, value): (Index, Option<_>)| {
        let address = pick.get(&all).clone();
        let change = value.map_or(Change::Remove(address.clone()), |value| Change::Set(address.clone(), value));
        document.apply(&[change], &|_, _| Vec::new()).ok().map(|_| address)
    };
    picks.into_iter().filter_map(damage).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(9) })]

    #[test]
    fn a_damaged_ruleset_draws_and_stays_as_it_is(
        example in 0..EXAMPLES.len(),
        picks in prop::collection::vec((any::<Index>(), prop::option::weighted(0.8, any_json())), 60),
    ) {
        let mut document = EXAMPLES[example].document();
        let damaged = damage(&mut document, picks);
        // A control that is named after a label which is now empty has no name.
        let builder = Harness::builder().with_size([1280.0, 720.0]).allow_missing_glyphs().with_accessibility_check(false);
        let mut window = Driver::with(builder).showing(Workspace::untitled(document, &MARINARA));
        window.visit_everything(1);
        for address in damaged {
            window.app().with_cx(|cx| cx.navigation.go(&address, cx.document));
            window.harness.step();
        }
        prop_assert_eq!(window.workspace().editor.revision(), 0);
    }
}
