//! Other games' files in the window: their sections as tabs, and one preview pane for them all.

mod blocks;
pub mod import;
#[cfg(test)]
pub mod tests;
mod things;

use std::path::PathBuf;

use egui::Ui;
pub use things::{add, add_label};

use super::{
    cx::{Action, Cx},
    files::{Pick, choose},
    form::Keys,
    tabs::{Content, Section, Tab},
    toast::Toast,
    widgets::{Icon, card, hint, icon_button, quiet_button, segmented},
};
use crate::{
    document::{Address, Document},
    games::{
        self, Contents, Game, Setup, Thing,
        preview::{Answers, Block},
    },
    workspace::Store,
};

const EXTENSIONS: &[&str] = &["json", "yml", "yaml"];

pub fn tabs(document: &Document, game: &dyn Game) -> Vec<Tab> {
    let tab = |games::Section { label, about, noun, contents }| {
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
        let mut tab = Tab::new(label, symbol(label), sections).preview(preview);
        if tab.sections.is_empty() {
            tab = Tab::custom(label, symbol(label), things::empty);
        }
        tab
    };
    let mut tabs: Vec<Tab> = game.sections(document).into_iter().map(tab).collect();
    tabs.iter_mut().for_each(|tab| tab.is_home = tab.body.is_none());
    tabs
}

fn symbol(tab: &str) -> Icon {
    match tab {
        "Monsters" | "Bosses" => Icon::Skull,
        "Patches" => Icon::FileDiff,
        "Dungeons" => Icon::Castle,
        "Items" | "Entities" => Icon::Sword,
        "Chests" | "Lists" => Icon::Dices,
        "Costs" => Icon::Coins,
        "Levels" => Icon::TrendingUp,
        "Slots" => Icon::LayoutGrid,
        "Affixes" => Icon::Sparkles,
        _ => Icon::Settings2,
    }
}

/// What the author has said about the game, with the name of its data if they opened that.
#[derive(Clone, Default)]
struct Chosen {
    setup: Setup,
    base_name: Option<String>,
}

impl Chosen {
    fn load_base(&mut self, game: &dyn Game, path: &std::path::Path) -> Result<(), String> {
        let store = Store::load(path).map_err(|error| error.to_string())?;
        self.setup.base = Some(game.as_base(store.format, store.document).map_err(|why| format!("Not opened: {why}"))?);
        self.base_name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(())
    }
}

/// Buttons that ask for a file or a folder, and hand it on.
fn open_buttons(ui: &mut Ui, cx: &mut Cx<'_>, what: &str, then: impl FnOnce(&mut Cx<'_>, PathBuf) + 'static) {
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
    cx.queue.push(choose(pick, |path, app, _| {
        app.with_cx(|cx| then(cx, path));
    }));
}

#[derive(Default)]
struct State {
    chosen: Chosen,
    answers: Answers,
    shown: Option<(MadeFor, Vec<Block>)>,
}

/// The revision, tab, thing and answers that a preview was made for.
type MadeFor = (u64, usize, Address, Answers);

/// Has the document checked under the setup as it now is.
fn recheck(cx: &mut Cx<'_>, game: &'static dyn Game, setup: Setup) {
    cx.queue.push(Action::With(Box::new(move |app, _| {
        if let Some(session) = &mut app.session {
            session.workspace.editor.set_checker(game.checker_with(setup));
        }
    })));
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
                open_buttons(ui, cx, noun, move |cx, path| {
                    let chosen = &mut cx.memory.get::<State>().chosen;
                    match chosen.load_base(game, &path).map(|()| chosen.setup.clone()) {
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
        state.shown.take_if(|(old, _)| *old != key);
        let make = || game.previewed(cx.document, &state.chosen.setup, &Thing::new(label, "", address), &state.answers);
        let (_, blocks) = state.shown.get_or_insert_with(|| (key, make()));
        blocks::show(ui, blocks, &mut state.answers);
    });
}
