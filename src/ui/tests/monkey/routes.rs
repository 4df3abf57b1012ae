//! The way to each view and each dialog.

use egui::{Key, Role, vec2};

use super::{
    Monkey,
    files::{FAULTY, FOLDER, RULESET, SHEET},
};
use crate::{
    engine::tests::mock::{CHECK, Reply},
    ui::{editor::command::Command, shell::files::start_recovery},
    workspace::{Recovery, Workspace},
};

/// The file to open, the view or the type of dialog to reach, and the steps.
pub type Route = (&'static str, &'static str, fn(&mut Monkey) -> &mut Monkey);

pub const TO_VIEWS: &[Route] = &[
    (RULESET, "Grid", |monkey| monkey.click("Grid").click("Cost of Cutlass")),
    (FOLDER, "Grid", |monkey| monkey.click("Grid").run(Command::Preview)),
    (FOLDER, "List", |monkey| monkey.click("Grid").switch_to("List").click("Filters")),
    (FOLDER, "Source", |monkey| monkey.click("Grid").tab("Source")),
    (FAULTY, "Playtest", |monkey| monkey.click("Grid").tab("Playtest")),
    (RULESET, "Creatures attack", |monkey| monkey.tab("Balance").switch_to("Creatures attack")),
    (RULESET, "Turns to win", |monkey| monkey.tab("Balance").click("Swap rows and columns").switch_to("Turns to win")),
    (RULESET, "Market day", |monkey| monkey.tab("Sellers").switch_to("Market day")),
    (RULESET, "Shelf", |monkey| monkey.tab("Sellers").switch_to("Shelf")),
    (RULESET, "Items by place", |monkey| monkey.tab("Sellers").click("All prices…").switch_to("Items by place")),
];

pub const TO_DIALOGS_ABOUT_THINGS: &[Route] = &[
    (RULESET, "Deleting", |monkey| monkey.tab("Categories").run(Command::Delete)),
    (FAULTY, "Moving", |monkey| monkey.run(Command::MoveToCatalog)),
    (RULESET, "Features", |monkey| monkey.click_words("needs an Engine of feature level")),
    (FAULTY, "LookAlikes", |monkey| monkey.tab("Categories").fill("Id of Weapon", "arms").key(Key::Enter)),
    (FAULTY, "Explanation", |monkey| monkey.explain_a_problem()),
    (RULESET, "NewItem", |monkey| monkey.run(Command::NewItem)),
    (RULESET, "RecipeDialog", |monkey| monkey.click("Sell it at…")),
    (RULESET, "VariantsDialog", |monkey| monkey.click("Variants…")),
    (RULESET, "NewThing", |monkey| monkey.click("Category").types("Zzz").key(Key::Enter)),
    (RULESET, "TickWare", |monkey| monkey.tab("Sellers").fill("Find an item", "Cutlass").click("Cutlass")),
    (RULESET, "HideItems", |monkey| monkey.tab("Layers").click("Hide these items…")),
    (RULESET, "Shelves", |monkey| monkey.tab("Sellers").click("All prices…")),
    (FAULTY, "WhichItem", |monkey| monkey.tab("Overview").click_dearest_point()),
    (RULESET, "SetValue", |monkey| monkey.click("Grid").click("Set a value…")),
    (RULESET, "ScalePrices", |monkey| monkey.click("Grid").click("Scale prices…")),
    (RULESET, "ReviewCells", |monkey| {
        monkey.click("Grid").click("Cost of Cutlass").paste("2 gulls\t1\n3 gulls\tlots\n")
    }),
    ("em", "Naming", |monkey| monkey.tab("Bosses").click("New boss")),
];

pub const TO_DIALOGS_OF_THE_MENUS: &[Route] = &[
    (RULESET, "Shortcuts", |monkey| monkey.run(Command::Shortcuts)),
    (RULESET, "About", |monkey| monkey.click("Help").click("About Rulesmith")),
    (RULESET, "NewRuleset", |monkey| monkey.run(Command::Close).run(Command::New)),
    (RULESET, "Palette", |monkey| monkey.run(Command::Palette)),
    (RULESET, "PasteItems", |monkey| monkey.run(Command::PasteItems).paste(super::random::ITEM)),
    (RULESET, "Export", |monkey| monkey.run(Command::ExportItems)),
    (RULESET, "Import", |monkey| monkey.run(Command::ImportItems).give_path(Some(SHEET))),
    (RULESET, "ImportDialog", |monkey| {
        monkey.run(Command::ImportGame).click("Open another game's data from a file").give_path(Some("table.json"))
    }),
    (RULESET, "Picking", |monkey| monkey.run(Command::Open)),
    (RULESET, "Changes", |monkey| monkey.run(Command::Duplicate).run(Command::Changes)),
    (RULESET, "Unsaved", |monkey| monkey.run(Command::Duplicate).run(Command::Close)),
    (RULESET, "HandoutDialog", |monkey| monkey.run(Command::Handout)),
    (FOLDER, "CatalogFiles", |monkey| monkey.run(Command::CatalogFiles)),
    (FOLDER, "ExportDialog", |monkey| monkey.run(Command::Export)),
    (RULESET, "Exported", |monkey| monkey.run(Command::Export).click("Export to…").give_path(Some("exported.json"))),
    (FAULTY, "CheckWithEngine", |monkey| monkey.have_the_engine_refuse().run(Command::CheckWithEngine)),
    (FOLDER, "SendToEngine", |monkey| monkey.run(Command::Export).click("Send to my Engine…")),
    (RULESET, "OpenFromEngine", |monkey| monkey.install_in_the_engine().run(Command::OpenFromEngine)),
    (RULESET, "EngineAddress", |monkey| monkey.run(Command::EngineAddress)),
    (RULESET, "ConflictDialog", |monkey| monkey.fill("Name", "Mine").save_over_an_outside_change()),
    (RULESET, "Offer", |monkey| monkey.find_unsaved_work()),
];

impl Monkey {
    fn click_words(&mut self, words: &str) -> &mut Self {
        let holds_words = |node: &egui_kittest::Node<'_>| node.value().is_some_and(|text| text.contains(words));
        let label = egui_kittest::kittest::NodeT::children_recursive(&self.window.harness.root()).find(holds_words);
        let pos = label.expect("the words are on screen").rect().center();
        self.click_at(words, pos)
    }

    fn explain_a_problem(&mut self) -> &mut Self {
        let controls = self.controls();
        let menu = controls.iter().find(|control| control.name == "About this problem").expect("a problem is listed");
        self.click_at(&menu.name, menu.rect.center()).click("Explain this rule")
    }

    fn click_dearest_point(&mut self) -> &mut Self {
        self.run(Command::Problems);
        let corner = self.window.find("Cost by rarity", |role| role != Role::Label).rect().right_bottom();
        for left in 1..24 {
            for up in 1..4 {
                let pos = corner - vec2(left as f32, up as f32) * 10.0;
                if self.click_at("the chart", pos).window.app().has_modal() {
                    return self;
                }
            }
        }
        self
    }

    fn have_the_engine_refuse(&mut self) -> &mut Self {
        self.engine.next(CHECK, Reply::issues(&[("catalogs.0.entries.1.item.cost.unit", "No"), ("", "Too big")]));
        self
    }

    fn install_in_the_engine(&mut self) -> &mut Self {
        self.engine.install("local/tidewrack", &self.scratch.read(RULESET), &[]);
        self
    }

    fn save_over_an_outside_change(&mut self) -> &mut Self {
        self.scratch.replace(RULESET, "\"Gutting knife\"", "\"Theirs\"");
        self.run(Command::Save)
    }

    /// Leaves a recovery copy as a window that died would, and starts as the next one would.
    fn find_unsaved_work(&mut self) -> &mut Self {
        let (folder, mut workspace) =
            (self.scratch.path("recovery"), Workspace::open(&self.scratch.path(FAULTY)).unwrap());
        let change = crate::document::Change::set(workspace.editor.document().main().address("name"), "Unsaved");
        workspace.editor.apply("Rename", &[change]).unwrap();
        Recovery::new(&folder).keep(Some(&workspace));
        start_recovery(self.window.app(), &folder);
        self.key(Key::Tab)
    }
}
