//! Clicks that change the view in the middle of a frame, and what is shown when something panics all the same.

use std::{cell::Cell, rc::Rc};

use egui::{Context, Event, Key, Role};
use egui_kittest::{Harness, kittest::Queryable as _};

use super::Driver;
use crate::{
    ui::{
        editor::command::Command,
        kit::modal::Flow,
        ruleset::preview,
        shell::{
            app::{App, Overlay},
            crash::CrashGuard,
            files,
        },
    },
    workspace::{Recovery, Settings, tests::Scratch},
};

#[test]
fn every_tab_can_be_clicked_from_the_grid() {
    let mut window = Driver::example();
    let tabs = window.click("Grid").app().with_cx(|cx| cx.navigation.tabs.clone()).unwrap();
    for tab in tabs.iter() {
        window.tab("Items").find("Items", |role| role == Role::Grid);
        assert_eq!(window.tab(tab.title).app().with_cx(|cx| cx.navigation.tab().title), Some(tab.title));
    }
}

#[test]
fn a_link_to_another_tab_can_be_clicked_beside_the_grid() {
    let mut window = Driver::example();
    window.select("Bilge cordial").click("Grid").run(Command::Preview);
    window.harness.get_by_label_contains("Test character: ").scroll_to_me();
    window.settle();
    window.harness.get_by_label_contains("Test character: ").click();
    assert_eq!(window.settle().app().with_cx(|cx| cx.navigation.tab().title), Some("Playtest"));
}

#[test]
fn a_preview_that_fails_says_so_in_place_of_the_one_before() {
    fn preview(ui: &mut egui::Ui, cx: &mut crate::ui::editor::cx::Cx<'_>) {
        let selected = cx.selected().map(|address| cx.document.node(&address).get("id").to_value());
        let words = preview::cached_preview(ui, cx, selected, |_, selected| {
            let id = selected.as_ref().and_then(|id| id.as_str()).unwrap_or_default();
            assert!(id != "cutlass", "too sharp");
            format!("Odds of {id}")
        });
        if let Some(words) = words {
            ui.label(&*words);
        }
    }
    let mut window = Driver::example();
    window.app().with_cx(|cx| {
        let current = cx.navigation.current;
        Rc::get_mut(&mut cx.navigation.tabs).unwrap()[current].preview = Some(preview);
    });
    assert!(window.select("Boathook").sees("Odds of boathook"));
    assert!(window.select("Cutlass").sees("A fault in Rulesmith stopped this: too sharp") && !window.sees("Odds of"));
    assert!(window.select("Boathook").sees("Odds of boathook") && !window.sees("too sharp"));
}

struct PanicsOnF12;

impl Overlay for PanicsOnF12 {
    fn show(&mut self, ctx: &Context, _app: &mut App) -> Flow {
        assert!(!ctx.input(|input| input.key_pressed(Key::F12)), "out of luck");
        Flow::Stay
    }
}

#[test]
fn a_panic_keeps_even_the_last_keys_and_says_where_the_copy_and_the_report_are() {
    let (scratch, has_crashed) = (Scratch::single(), Rc::new(Cell::new(false)));
    let (copies, reports) = (scratch.path("recovery"), scratch.path("crashes"));
    let mut harness = Harness::builder().with_size([1400.0, 900.0]).build_eframe(|context| {
        std::sync::Arc::new(super::tasks::Tasks::default()).install(&context.egui_ctx);
        let mut app = App::new(&context.egui_ctx, Settings::default());
        files::start_recovery(&mut app, &copies);
        app.show_workspace(scratch.open());
        app.overlays.push(Box::new(PanicsOnF12));
        CrashGuard::new(app, reports.clone(), has_crashed.clone())
    });
    harness.get_by_role_and_label(Role::TextInput, "Id").click();
    harness.run();
    harness.key_press(Key::End);
    harness.event(Event::Text("-ladder".to_owned()));
    harness.key_press(Key::F12);
    harness.run();

    let report = std::fs::read_dir(&reports).unwrap().next().unwrap().unwrap().path();
    assert!(has_crashed.get() && std::fs::read_to_string(&report).unwrap().contains("out of luck"));
    for path in [&report, &copies] {
        assert!(harness.query_all_by_label_contains(&path.display().to_string()).next().is_some(), "{path:?}");
    }
    let kept = Recovery::new(&copies).orphans()[0].open().unwrap();
    assert!(kept.editor.document().main().source().contains("\"rope-ladder\""));
}
