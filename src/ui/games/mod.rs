//! Other games' files in the window: their sections as tabs, and one preview pane for them all.

mod blocks;
pub mod import;
#[cfg(test)]
pub mod tests;
mod things;

use std::path::Path;

use egui::Ui;

use super::{
    editor::{
        cx::{Action, Cx},
        form::Keys,
        pick::Pick,
        tab::{Content, Section, Tab},
    },
    kit::{
        toast::Toast,
        widgets::{Icon, card, hint, icon_button, quiet_button, segmented},
    },
};
use crate::{
    document::{Address, Document},
    games::{
        self, Contents, Game, Setup, Subject, Thing,
        preview::{Answers, Block},
    },
    shape::Format,
    ui::{editor::format_ui::FormatUi, kit::cached::Cached},
    workspace::Store,
};

const EXTENSIONS: &[&str] = &["json", "yml", "yaml"];

pub struct GameUi;

impl FormatUi for GameUi {
    fn tabs(&self, document: &Document, format: &dyn Format) -> Vec<Tab> {
        games::of(format).map(|game| tabs(document, game)).unwrap_or_default()
    }

    fn add(&self, cx: &mut Cx<'_>, section: usize) {
        things::add(cx, section);
    }

    fn lists_pairs_as_rows(&self) -> bool {
        true
    }

    fn reads_numbers_as_text(&self) -> bool {
        true
    }
}

fn tabs(document: &Document, game: &dyn Game) -> Vec<Tab> {
    let tab = |games::Section { label, subject, about, noun, contents }| {
        let form = |thing: Thing| {
            let keys = if thing.keys.is_empty() { Keys::ALL } else { Keys::Only(thing.keys) };
            Section::new(thing.label, thing.address, Content::Form(keys), about)
        };
        let sections = match contents {
            Contents::Single(thing) => vec![form(thing)],
            Contents::Keyed { maps, .. } => {
                let list = |map: Thing| Section::new(map.label, map.address, Content::Things(noun), about);
                maps.into_iter().map(|map| Section { actions: vec![things::rename_button], ..list(map) }).collect()
            }
            Contents::Apart { things, add } => {
                let actions = || Vec::from_iter(add.is_some().then_some(things::delete_button as _));
                let apart = |thing: Thing| Section {
                    detail: Some(thing.detail.clone()),
                    actions: actions(),
                    about: "",
                    ..form(thing)
                };
                things.into_iter().map(apart).collect()
            }
        };
        if sections.is_empty() {
            return Tab::custom(label, symbol(subject), things::empty);
        }
        Tab {
            is_home: true,
            list_button: things::add_button,
            ..Tab::new(label, symbol(subject), sections).preview(preview)
        }
    };
    game.sections(document).into_iter().map(tab).collect()
}

fn symbol(subject: Subject) -> Icon {
    match subject {
        Subject::Monsters => Icon::Skull,
        Subject::Patches => Icon::FileDiff,
        Subject::Dungeons => Icon::Castle,
        Subject::Items => Icon::Sword,
        Subject::Drops => Icon::Dices,
        Subject::Costs => Icon::Coins,
        Subject::Levels => Icon::TrendingUp,
        Subject::Slots => Icon::LayoutGrid,
        Subject::Affixes => Icon::Sparkles,
        Subject::Settings => Icon::Settings2,
    }
}

/// What the author has said about the game, with the name of its data if they opened that.
#[derive(Clone, Default)]
struct Chosen {
    setup: Setup,
    base_name: Option<String>,
}

impl Chosen {
    fn set_base(&mut self, game: &dyn Game, Opened { name, store }: Opened) -> Result<(), String> {
        let store = store?;
        self.setup.base = Some(game.as_base(store.format, store.document).map_err(|why| format!("Not opened: {why}"))?);
        self.base_name = name;
        Ok(())
    }
}

/// A file or a folder that the author picked, or why it could not be read.
struct Opened {
    name: Option<String>,
    store: Result<Store, String>,
}

impl Opened {
    fn read(path: &Path) -> Self {
        let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        Self { name, store: Store::load(path).map_err(|error| error.to_string()) }
    }
}

/// Buttons that ask for a file or a folder, and hand on what it holds.
fn open_buttons(ui: &mut Ui, cx: &mut Cx<'_>, what: &str, then: impl FnOnce(&mut Cx<'_>, Opened) + Send + 'static) {
    let title = format!("Open {what}");
    let mut button = |symbol, label, sort| {
        quiet_button(ui, symbol, label).accessible_name(format!("{title} from a {sort}")).clicked()
    };
    let pick = match (button(Icon::File, "Open a file…", "file"), button(Icon::FolderOpen, "Open a folder…", "folder"))
    {
        (true, _) => Pick::open(&title, EXTENSIONS),
        (_, true) => Pick::folder(&title),
        _ => return,
    };
    cx.pick_path(pick, |cx, path| cx.read(move || Opened::read(&path), then));
}

#[derive(Default)]
struct State {
    chosen: Chosen,
    answers: Answers,
    shown: Cached<MadeFor, Vec<Block>>,
}

/// The revision, tab, thing and answers that a preview was made for.
type MadeFor = (u64, usize, Address, Answers);

/// Has the document checked under the setup as it now is.
fn recheck(cx: &mut Cx<'_>, game: &'static dyn Game, setup: Setup) {
    cx.queue.push(Action::SetChecker(game.checker_with(setup)));
}

fn setup_controls(ui: &mut Ui, cx: &mut Cx<'_>, game: &'static dyn Game, chosen: &mut Chosen) {
    if !game.versions().is_empty() {
        ui.horizontal(|ui| {
            ui.weak("Game version");
            let versions: Vec<(usize, &str)> = game.versions().iter().copied().enumerate().collect();
            if segmented(ui, &mut chosen.setup.version, &versions) {
                recheck(cx, game, chosen.setup.clone());
            }
        });
    }
    match (game.base_noun(cx.document), chosen.base_name.clone()) {
        (_, Some(name)) => {
            ui.horizontal_wrapped(|ui| {
                ui.weak(format!("Applied to {name}"));
                if icon_button(ui, Icon::X, "Close the game's data").clicked() {
                    (chosen.setup.base, chosen.base_name) = (None, None);
                    recheck(cx, game, chosen.setup.clone());
                }
            });
        }
        (Some(noun), None) => card(ui, |ui| {
            hint(ui, format!("This holds only changes. To see and check the whole result, open {noun}"));
            ui.horizontal_wrapped(|ui| {
                open_buttons(ui, cx, noun, |cx, opened| {
                    let Some(game) = games::of(cx.format) else { return };
                    let chosen = &mut cx.memory.get::<State>().chosen;
                    match chosen.set_base(game, opened).map(|()| chosen.setup.clone()) {
                        Ok(setup) => recheck(cx, game, setup),
                        Err(why) => cx.toast(Toast::failed(why)),
                    }
                });
            });
        }),
        (None, None) => {}
    }
}

fn caveat(ui: &mut Ui, game: &dyn Game) {
    let Some(caveat) = game.caveat() else { return };
    card(ui, |ui| {
        hint(ui, caveat.summary);
        ui.collapsing("Readings chosen", |ui| {
            for reading in caveat.readings {
                hint(ui, *reading);
            }
        });
    });
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(game) = games::of(cx.format) else { return };
    cx.with_state(|cx, state: &mut State| {
        caveat(ui, game);
        setup_controls(ui, cx, game, &mut state.chosen);
        let Some((section, address)) = cx.navigation.section().zip(cx.selected()) else { return };
        let label = match &cx.navigation.selection().member {
            Some(key) => key.to_string(),
            None if section.is_list() => return,
            None => section.title.clone(),
        };
        let key = (cx.revision, cx.navigation.current, address.clone(), state.answers.clone());
        let keys = if let Content::Form(Keys::Only(keys)) = section.content { keys } else { &[] };
        let thing = Thing { keys, ..Thing::new(label, "", address) };
        let make = || game.previewed(cx.document, &state.chosen.setup, &thing, &state.answers);
        let blocks = state.shown.get(key, make);
        blocks::show(ui, blocks, &mut state.answers);
    });
}
