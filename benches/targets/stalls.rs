//! How long work on all 24,000 items holds the UI thread.

use std::{fs, path::Path, process::Command};

use rulesmith::bench::{Change, Headless, Item, Ruleset};

use crate::{Plan, RULESMITH, SCRATCH, Sample, Samples, row, timed};

pub fn stalls(samples: &Samples) {
    grid(&samples.whole);
    import(&samples.whole);
    reload();
}

/// Times `work`, and the frames after it until `is_done`.
fn measure(
    what: &str,
    window: &mut Headless,
    work: impl FnOnce(&mut Headless),
    is_done: impl Fn(&mut Headless) -> bool,
) {
    window.take_longest_frame();
    let whole = timed(|| {
        work(window);
        window.draw_until(is_done);
    });
    window.settle();
    let longest = window.take_longest_frame();
    row(what, format!("{whole:.0} ms; the longest frame takes {longest:.0} ms"), "100 ms a frame", longest <= 100.0);
}

/// Whether the first and the last item pass a test.
fn both_ends(window: &Headless, test: impl Fn(Item<'_>) -> bool) -> bool {
    let ruleset = Ruleset::new(window.workspace().unwrap().editor.document());
    [0, 23_999].into_iter().all(|number| test(ruleset.item(&crate::reference(number)).unwrap()))
}

fn grid(sample: &Sample) {
    let mut window = Headless::new(sample.open());
    window.run("Show items as a grid");
    let (name, first) = (window.find("Name").unwrap(), window.first_cell());
    measure(
        "Sorting the grid by name",
        &mut window,
        |window| window.click(name),
        |window| window.first_cell() != first,
    );

    for name in ["More actions", "Select all", "Set a value…", "Value"] {
        window.click_on(name);
    }
    window.select_all();
    window.types("treasure");
    let is_set = |window: &mut Headless| both_ends(window, |item| item.data.get("category").str() == Some("treasure"));
    measure("Setting a value for every item in the grid", &mut window, |window| window.press("Enter"), is_set);

    window.click_on("Scale prices…");
    let (scale, revision) = (window.find("Scale").unwrap(), window.revision());
    measure(
        "Scaling every price in the grid",
        &mut window,
        |window| window.click(scale),
        |window| window.revision() > revision,
    );
}

fn import(sample: &Sample) {
    let sheet = Path::new(SCRATCH).join("items.xlsx");
    let export = Command::new(RULESMITH).args(["items", "export"]).arg(&sample.folder).arg("-o").arg(&sheet).output();
    assert!(export.unwrap().status.success());
    let mut workspace = sample.open();
    let items = Ruleset::new(workspace.editor.document()).items();
    let changes: Vec<_> = items.map(|item| Change::set(item.entry.address().child("summary"), "Old")).collect();
    workspace.editor.apply("Age", &changes).unwrap();

    let import = |window: &mut Headless| {
        window.import(sheet);
        window.draw_until(|window| window.find("Apply").is_some());
        window.click_on("Apply");
    };
    let is_new = |window: &mut Headless| both_ends(window, |item| item.entry.get("summary").str() != Some("Old"));
    measure("Importing a workbook that changes every item", &mut Headless::new(workspace), import, is_new);
}

fn reload() {
    let sample = Sample::new("reloaded", Plan::of(24_000));
    let mut window = Headless::new(sample.open());
    let rewrite = |_: &mut Headless| {
        for file in sample.files().iter().filter(|file| !file.ends_with("ruleset.json")) {
            let text = fs::read_to_string(file).unwrap().replace("\"summary\":\"", "\"summary\":\"New ");
            fs::write(file, text.replace("\"summary\": \"", "\"summary\": \"New ")).unwrap();
        }
    };
    let is_new = |window: &mut Headless| {
        both_ends(window, |item| item.entry.get("summary").str().is_some_and(|text| text.starts_with("New ")))
    };
    measure("Taking in a change on disk to every item", &mut window, rewrite, is_new);
}
