//! "Import from another game…": choosing a file and its lists, and reviewing the odds before and after.

use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};

use super::{Chosen, Opened, blocks, caveat, open_buttons};
use crate::{
    document::Document,
    games::{
        self, Game,
        drops::Offer,
        import::{Comparison, Import, Selection, has_drops, plan, room_for_tables},
        preview::{Answers, Block, Preview, Table, figure},
    },
    odds::percent,
    ruleset::schema::paths,
    shape::Refusal,
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, button_row, buttons},
            theme::{self, GAP, ROW, tokens},
            toast::Toast,
            widgets::{caption, failure, hint, text_box, wrapped},
        },
    },
};

const PANE_HEIGHT: f32 = 400.0;

/// The file being imported. It is kept outside the dialog, since it is read on another thread.
#[derive(Default)]
struct Importing {
    source: Option<Source>,
    failure: Option<String>,
}

struct Source {
    game: &'static dyn Game,
    document: Document,
    chosen: Chosen,
    answers: Answers,
    questions: Vec<Block>,
    offer: Arc<Offer>,
    /// Rises with each new offer.
    offers: u64,
    selection: Selection,
    planned: Background<Asked, (Asked, Result<Import, Refusal>)>,
}

/// What a plan is made for: the revision, the count of offers and the selection.
type Asked = (u64, u64, Selection);

impl Source {
    fn open(opened: Opened, ruleset: &Document) -> Result<Self, String> {
        let store = opened.store?;
        let game = games::of(store.format).ok_or("That is a Marinara ruleset, not a file of another game")?;
        if let Some(text) =
            store.document.texts().find(|text| text.is_broken() && game.shape(&store.document, text).is_some())
        {
            return Err(format!("The syntax of {} is broken. Open it and mend it first", text.name()));
        }
        let selection = Selection { label: game.title().to_owned(), lists: Vec::new(), all_items: true };

        let mut source = Self {
            game,
            document: store.document,
            chosen: Chosen::default(),
            answers: Answers::default(),
            questions: Vec::new(),
            offer: Arc::default(),
            offers: 0,
            selection,
            planned: Background::default(),
        };
        source.read(ruleset);
        Ok(source)
    }

    /// Makes the offer anew. If its lists are others than before, chooses all of them when all fit.
    fn read(&mut self, ruleset: &Document) {
        let mut questions = Preview::new(&self.answers);
        let offer = self.game.offer(&self.document, &self.chosen.setup, &mut questions);
        if !offer.lists.iter().map(|list| &list.label).eq(self.offer.lists.iter().map(|list| &list.label)) {
            let usable: Vec<usize> = (0..offer.lists.len()).filter(|at| has_drops(&offer.lists[*at])).collect();
            self.selection.lists = if usable.len() <= room_for_tables(ruleset) { usable } else { Vec::new() };
        }
        (self.questions, self.offer, self.offers) = (questions.blocks, Arc::new(offer), self.offers + 1);
    }

    fn choices(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        caption(ui, "New catalog", |_| {});
        ui.add(text_box(&mut self.selection.label).desired_width(f32::INFINITY))
            .accessible_name("Name of the new catalog");
        if !self.offer.goods.is_empty() {
            ui.checkbox(&mut self.selection.all_items, "Also items that no chosen list drops");
        }
        let before = self.answers.clone();
        blocks::show(ui, &self.questions, &mut self.answers);
        if self.answers != before {
            self.read(cx.document);
        }
        if let Some(noun) = self.game.base_noun(&self.document).filter(|_| self.chosen.base_name.is_none()) {
            hint(ui, format!("This holds only changes. For the whole result, open {noun}"));
            ui.horizontal_wrapped(|ui| {
                open_buttons(ui, cx, noun, |cx, opened| {
                    let Importing { source: Some(source), failure } = cx.memory.get::<Importing>() else { return };
                    *failure = source.chosen.set_base(source.game, opened).err();
                    source.read(cx.document);
                });
            });
        }
        let (lists, left) = (&mut self.selection.lists, room_for_tables(cx.document));
        caption(ui, &format!("Loot tables: {} chosen, room for {left}", lists.len()), |_| {});
        let usable: Vec<_> = self.offer.lists.iter().enumerate().filter(|(_, list)| has_drops(list)).collect();
        if usable.is_empty() {
            hint(ui, "Nothing in this file drops anything");
        }
        ScrollArea::vertical().id_salt("lists").auto_shrink(false).show_rows(ui, ROW, usable.len(), |ui, rows| {
            for (index, list) in &usable[rows] {
                let place = lists.binary_search(index);
                if ui
                    .add_enabled(
                        place.is_ok() || lists.len() < left,
                        egui::Checkbox::new(&mut place.is_ok(), &list.label),
                    )
                    .changed()
                {
                    match place {
                        Ok(at) => {
                            lists.remove(at);
                        }
                        Err(at) => lists.insert(at, *index),
                    }
                }
            }
        });
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let game = self.game;
        let columns = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(270.0, PANE_HEIGHT),
                egui::Layout::top_down(egui::Align::Min),
                |ui| self.choices(ui, cx),
            );
            ui.add_space(2.0 * GAP);
            let asked: Asked = (cx.revision, self.offers, self.selection.clone());
            let planned = self.planned.get(ui.ctx(), asked.clone(), || {
                let (ruleset, offer, asked) = (cx.document.clone(), self.offer.clone(), asked.clone());
                move || {
                    let planned = plan(&ruleset, &offer, &asked.2);
                    (asked, planned)
                }
            });
            ui.vertical(|ui| {
                ScrollArea::vertical()
                    .id_salt("review")
                    .min_scrolled_height(PANE_HEIGHT)
                    .max_height(PANE_HEIGHT)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.set_width(ui.available_width() - 1.5 * GAP);
                        match planned {
                            Ok(Some((_, Ok(import)))) => review(ui, import),
                            Err(why) => failure(ui, why),
                            Ok(Some((_, Err(why)))) => {
                                hint(ui, &why.0);
                            }
                            Ok(None) => {
                                ui.spinner();
                            }
                        }
                        caveat(ui, game);
                    });
            });
            planned
                .ok()
                .flatten()
                .filter(|(made_for, _)| *made_for == asked)
                .and_then(|(_, import)| import.as_ref().ok())
        });
        buttons(ui, "Import", columns.inner.is_some(), || {
            let Some(import) = columns.inner else { return };
            cx.edit(format!("Import from {}", game.name()), import.changes.clone());
            cx.toast(Toast::done(format!("Imported {}", summary(import))));
            let catalogs = cx.ruleset().address(paths::CATALOGS);
            if import.items > 0 {
                cx.go(catalogs.child(cx.document.node(&catalogs).len()).join("entries/0"));
            }
        })
    }
}

fn summary(import: &Import) -> String {
    format!("{} and {}", counted(import.items, "item"), counted(import.tables.len(), "loot table"))
}

fn review(ui: &mut Ui, import: &Import) {
    wrapped(ui, theme::bold(summary(import)));
    caption(ui, "Does not carry over", |_| {});
    for left in &import.left_behind {
        wrapped(ui, format!("• {left}"));
    }
    for (index, Comparison { label, nothing, drops }) in import.tables.iter().enumerate() {
        caption(ui, label, |_| {});
        let rows = drops.iter().map(|drop| {
            [vec![drop.label.clone()], drop.chance.map(percent).into(), drop.mean.map(figure).into()].concat()
        });
        let nothing = [vec!["Nothing at all".to_owned()], nothing.map(percent).into(), vec![String::new(); 2]].concat();
        let columns = ["Drop", "Chance before", "After", "Mean before", "After"].map(str::to_owned).into();
        ui.push_id(index, |ui| blocks::table(ui, &Table { columns, rows: rows.chain([nothing]).collect() }));
    }
    ui.add_space(GAP);
}

pub fn start(cx: &mut Cx<'_>) {
    *cx.memory.get::<Importing>() = Importing::default();
    cx.open(ImportDialog { is_reviewing: false });
}

struct ImportDialog {
    is_reviewing: bool,
}

impl Dialog for ImportDialog {
    fn title(&self) -> String {
        "Import from another game".to_owned()
    }

    fn width(&self) -> f32 {
        if self.is_reviewing { 860.0 } else { 460.0 }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        cx.with_state(|cx, Importing { source, failure }: &mut Importing| {
            if let Some(failure) = failure {
                wrapped(ui, RichText::new(&*failure).color(tokens(ui).error));
            }
            self.is_reviewing = source.is_some();
            if let Some(source) = source {
                return source.show(ui, cx);
            }
            wrapped(ui, "Items and drop lists become a new catalog and loot tables. You see the odds before anything changes.");
            hint(ui, "Stardew Valley monsters or a Content Patcher pack, EliteMobs bosses and items, EquipMod's config.yml, or a Next Run mod");
            ui.horizontal(|ui| {
                open_buttons(ui, cx, "another game's data", |cx, opened| {
                    let opened = Source::open(opened, cx.document);
                    *cx.memory.get::<Importing>() = Importing { failure: opened.as_ref().err().cloned(), source: opened.ok() };
                });
            });
            button_row(ui, |ui| if ui.button("Cancel").clicked() { Flow::Close } else { Flow::Stay })
        })
    }
}
