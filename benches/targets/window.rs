//! The rows that need the window. All but `start` lay frames out without a screen.

use std::{collections::HashSet, env, process::Command, time::Duration};

use rulesmith::bench::{Change, Headless, Ruleset, Workspace};

use crate::{
    CHILD, Sample, Samples,
    generate::{Plan, reference},
    median, medians, percentile, row, timed,
};

/// Points in a window of 1280 by 720.
const LIST: [f32; 2] = [260.0, 400.0];
const MIDDLE: [f32; 2] = [640.0, 400.0];
const FIRST_PROBLEM: [f32; 2] = [500.0, 568.0];

fn scrolling(what: &str, window: &mut Headless, at: [f32; 2]) {
    let mut pictures = HashSet::new();
    let times = (0..600).map(|_| timed(|| pictures.insert(window.scroll(at)))).collect();
    assert!(pictures.len() > 5, "{what} did not scroll");
    let own = percentile(times, 99);
    row(&format!("A frame scrolling {what}, 99th percentile"), format!("{own:.2} ms"), "4 ms", own <= 4.0);
}

pub fn frames(Samples { whole, .. }: &Samples) {
    let mut window = Headless::new(whole.open());
    scrolling("the list", &mut window, LIST);
    window.run("Show items as a grid");
    scrolling("the grid", &mut window, MIDDLE);
    window.run("Show items as a grid");
    window.run("Show in the source text");
    scrolling("the Source tab", &mut window, MIDDLE);
    let restless = window.restless_tabs();
    let measured = if restless.is_empty() { "none, on any tab".to_owned() } else { restless.join(", ") };
    row("Repaints asked for while idle", measured, "none", restless.is_empty());

    let mut workspace = whole.open();
    let items = Ruleset::new(workspace.editor.document()).items().take(10_000);
    let mistakes: Vec<_> = items.map(|item| Change::set(item.data.address().child("category"), "nothing")).collect();
    workspace.editor.apply("Break", &mistakes).unwrap();
    assert!(workspace.editor.report().tally().errors >= 10_000);
    let mut window = Headless::new(workspace);
    window.click(FIRST_PROBLEM);
    scrolling("10,000 problems", &mut window, FIRST_PROBLEM);
}

pub fn search(Samples { whole, .. }: &Samples) {
    let mut window = Headless::new(whole.open());
    window.run("Search this list");
    let mut times = Vec::new();
    for words in ["gilded bow", "thorned ring 12", "zzz"].repeat(8) {
        times.extend(words.chars().map(|letter| timed(|| window.types(&letter.to_string()))));
        times.extend(words.chars().map(|_| timed(|| window.press("Backspace"))));
    }
    let own = percentile(times, 99);
    row("A keystroke in the search, with its frame, 99th percentile", format!("{own:.2} ms"), "8 ms", own <= 8.0);
}

fn text_at(window: &Headless, address: &rulesmith::bench::Address) -> String {
    window.workspace().and_then(|workspace| workspace.editor.document().node(address).str()).unwrap().to_owned()
}

/// The whole of a key in the window: the frame that takes it, and the next, which shows badges and previews.
pub fn typing(Samples { whole, .. }: &Samples) {
    let mut window = Headless::new(whole.open());
    let mut times = Vec::new();
    for run in 0..60 {
        let document = window.workspace().map(|workspace: &Workspace| workspace.editor.document()).unwrap();
        let entry = Ruleset::new(document).item(&reference(run * 397)).unwrap().entry.address();
        let field = entry.child(["label", "summary"][run % 2]);
        window.go(field.clone());
        for _ in 0..10 {
            times.push(timed(|| (window.types("x"), window.finish())));
            std::thread::sleep(Duration::from_millis(30));
        }
        assert_eq!(text_at(&window, &field), "x".repeat(10));
    }
    let own = percentile(times, 99);
    println!("| The same keystroke in the window, with both of its frames | {own:.2} ms | | |");
}

pub fn renaming(_: &Samples) {
    let (sample, mut longest) = (Sample::new("one-category", Plan { one_category: true, ..Plan::of(24_000) }), 0f64);
    let whole = median(5, || {
        let workspace = sample.open();
        let id = workspace.editor.document().main().address("items/categories/0/id");
        let mut window = Headless::new(workspace);
        window.go(id.clone());
        window.types("arms");
        // An author takes this long to type, and the counts of uses beside each category are then ready.
        window.settle();
        window.take_longest_frame();
        let whole = timed(|| (window.press("Enter"), window.finish()));
        longest = longest.max(window.take_longest_frame());
        assert_eq!(text_at(&window, &id), "arms");
        window.settle();
        whole
    });
    let measured = format!("{whole:.0} ms; the longest frame takes {longest:.0} ms");
    row("The same rename in the window", measured, "300 ms, and it keeps drawing", whole <= 300.0 && longest <= 100.0);
}

pub fn start(Samples { tenth, .. }: &Samples) {
    if env::var_os("DISPLAY").or(env::var_os("WAYLAND_DISPLAY")).is_none() {
        return println!("| Start to the first usable frame | needs a display | 1.5 times an empty window | |");
    }
    let time = |path: &[&std::path::Path]| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(CHILD, "start").args(path);
        timed(|| {
            let output = command.output().unwrap();
            assert!(output.status.success(), "{command:?}: {output:?}");
        })
    };
    let (empty, own) = medians(21, || time(&[]), || time(&[&tenth.folder]));
    let measured = format!("{own:.0} ms; an empty window takes {empty:.0} ms, so {:.2} times", own / empty);
    row("Start to the first usable frame, with 2,400 items", measured, "1.5 times", own <= 1.5 * empty);
}
