//! The Balance tab: every weapon against every creature, and every creature against the test character.

mod arrangement;
mod cells;
mod matrix;
mod pair;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Align, Color32, Layout, Panel, Ui, vec2};

use self::{
    arrangement::{Arrangement, Measure, Options},
    cells::Cells,
    matrix::Event,
};
use crate::{
    ruleset::preview::{
        attack::{Arena, Balance, Narrowing, NoOdds},
        economy::World,
        playtest::TestCharacter,
    },
    text::words::{capitalised, listed},
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::{
            cached::Cached,
            theme::{self, GAP, PADDING, ROW},
            widgets::{Icon, empty_state, hint, icon_button, search_box, segmented},
        },
        ruleset::{
            context::{BALANCE_TAB, ITEMS_TAB},
            preview::{
                cached_preview, note_borrowed_items,
                picked_fight::{PickedFight, Side},
                tester::test_character,
                tester_link,
            },
        },
    },
};

const SEARCH_WIDTH: f32 = 150.0;

pub fn tab() -> Tab {
    Tab { id: Some(BALANCE_TAB), ..Tab::custom("Balance", Icon::Scale, body).preview(pair::show) }
}

#[derive(Default)]
struct State {
    options: Options,
    /// Set once a table has been too large to finish. Searching then decides what is worked out, not only what shows.
    is_too_large: bool,
    arrangement: Cached<(SameTable, Options), Arrangement>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    side: Side,
    tester: TestCharacter,
    narrowing: Narrowing,
}

struct Table {
    side: Side,
    is_narrowed: bool,
    balance: Result<Balance, NoOdds>,
}

/// Equal only to the very same table.
struct SameTable(Arc<Table>);

impl PartialEq for SameTable {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn work_out(world: &World<'_>, asked: &Asked) -> Table {
    let balance = Arena::new(world, &asked.tester).map(|arena| match asked.side {
        Side::Weapons => Balance::of_weapons(&arena, &asked.narrowing),
        Side::Creatures => Balance::of_creatures(&arena, &asked.narrowing),
    });
    Table { side: asked.side, is_narrowed: asked.narrowing != Narrowing::default(), balance }
}

fn body(ui: &mut Ui, cx: &mut Cx<'_>) {
    let before = cx.memory.get::<PickedFight>().clone();
    let mut picked = before.clone();
    theme::panel(Color32::TRANSPARENT, PADDING, 6).show(ui, |ui| {
        cx.with_state(|cx, state: &mut State| page(ui, cx, state, &mut picked));
    });
    if picked != before {
        *cx.memory.get::<PickedFight>() = picked;
        // The preview is drawn before this page, so it needs another frame.
        ui.request_repaint();
    }
}

fn page(ui: &mut Ui, cx: &mut Cx<'_>, state: &mut State, picked: &mut PickedFight) {
    ui.horizontal_wrapped(|ui| {
        segmented(ui, &mut picked.side, &[(Side::Weapons, "Weapons attack"), (Side::Creatures, "Creatures attack")]);
        ui.add_space(GAP);
        tester_link(ui, cx);
    });
    let narrowing = if state.is_too_large { state.options.narrowing.clone() } else { Narrowing::default() };
    let asked = Asked { side: picked.side, tester: test_character(cx).as_ref().clone(), narrowing };
    let Some(table) = cached_preview(ui, cx, asked, work_out) else { return };
    let balance = match &table.balance {
        _ if table.side != picked.side => {
            hint(ui, "Working it out…");
            return;
        }
        Ok(balance) => balance,
        Err(why) => {
            empty_state(ui, Icon::Scale, "No odds to show", &format!("{}.", capitalised(&why.to_string())), None);
            return;
        }
    };
    state.is_too_large = balance.is_cut_short || table.is_narrowed;
    if balance.lines.is_empty() && !state.is_too_large {
        return nothing_attacks(ui, cx, picked.side);
    }
    let was_swapped = state.options.is_swapped;
    controls(ui, &mut state.options, picked.side, balance);
    picked.wants_showing |= state.options.is_swapped != was_swapped;
    let notes = Panel::bottom("balance notes").resizable(false).show_separator_line(false);
    notes.frame(theme::panel(Color32::TRANSPARENT, 0, 4)).show(ui, |ui| footnotes(ui, cx, picked.side, balance));

    let key = (SameTable(table.clone()), state.options.clone());
    let arrangement = state.arrangement.get(key, || Arrangement::new(balance, picked.side, &state.options));
    if arrangement.is_empty() {
        hint(ui, "Nothing matches the search");
        return;
    }
    arrangement.keep_picked(balance, picked);
    let cells = Cells { balance, arrangement, picked: arrangement.place_of(balance, picked) };
    match matrix::show(ui, &cells, std::mem::take(&mut picked.wants_showing)) {
        Some(Event::Sort(column)) => state.options.sort_by(arrangement.sort_key(balance, column), arrangement),
        Some(Event::Pick(spot)) => arrangement.pick(balance, spot, picked),
        Some(Event::Open(row)) => {
            if let Some(address) = arrangement.rows[row].subject.address(balance) {
                cx.go(address.clone());
            }
        }
        None => {}
    }
}

fn nothing_attacks(ui: &mut Ui, cx: &mut Cx<'_>, side: Side) {
    let (title, text, button) = match side {
        Side::Weapons => (
            "No weapons yet",
            "Give an item an attack, and see here how it does against each creature.",
            Some("Go to Items"),
        ),
        Side::Creatures => (
            "No creature attacks yet",
            "Give a creature an action with damage in the Combat tab, and see here what it does to the test character.",
            None,
        ),
    };
    if empty_state(ui, Icon::Scale, title, text, button) {
        cx.open_tab_with_id(ITEMS_TAB);
    }
}

fn controls(ui: &mut Ui, options: &mut Options, side: Side, balance: &Balance) {
    let search = |ui: &mut Ui, text: &mut String, prompt| {
        let size = vec2(SEARCH_WIDTH, ROW);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| search_box(ui, text, prompt));
    };
    ui.horizontal_wrapped(|ui| {
        if side == Side::Weapons {
            if balance.has_damage {
                segmented(ui, &mut options.measure, &Measure::ALL.map(|measure| (measure, measure.label())));
                ui.add_space(GAP);
            }
            search(ui, &mut options.narrowing.weapons, "Find weapons");
        }
        search(ui, &mut options.narrowing.creatures, "Find creatures");
        if side == Side::Weapons && icon_button(ui, Icon::ArrowRightLeft, "Swap rows and columns").clicked() {
            options.is_swapped ^= true;
        }
    });
}

fn footnotes(ui: &mut Ui, cx: &mut Cx<'_>, side: Side, balance: &Balance) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if balance.is_cut_short {
        let words = "There is too much to work out at once, so the table stops early. Search to see the rest.";
        ui.colored_label(theme::tokens(ui).warning, words);
    }
    if balance.is_practice() {
        hint(ui, "There are no creatures, so the targets are blank characters with a rising defense.");
    }
    if !balance.left_out.is_empty() {
        hint(ui, format!("All numbers leave out {}.", listed(&balance.left_out, "and")));
    }
    if !balance.passed_over.is_empty() {
        let names = listed(balance.passed_over.iter().map(|(name, _)| name), "and");
        let reasons = balance.passed_over.iter().take(12).map(|(name, why)| format!("{name}: {why}"));
        let label = egui::Label::new(egui::RichText::new(format!("Not in the table: {names}")).weak());
        ui.add(label.truncate().show_tooltip_when_elided(false)).on_hover_text(Vec::from_iter(reasons).join("\n"));
    }
    note_borrowed_items(ui, cx);
    cells::legend(ui, side);
}
