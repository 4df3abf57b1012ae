//! The layering that `docs/architecture.md` describes.

use std::{fs, path::Path};

const LAYERS: [&str; 9] = ["document", "shape", "odds", "ruleset", "games", "spreadsheet", "workspace", "ui", "cli"];

/// The code under a folder, without its tests.
fn code(path: &Path, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        match path.file_stem().and_then(|stem| stem.to_str()) {
            Some("tests" | "testing" | "fixture") => {}
            _ if path.is_dir() => code(&path, found),
            _ => {
                let text = fs::read_to_string(&path).unwrap();
                found.push((
                    path.display().to_string(),
                    text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned(),
                ));
            }
        }
    }
}

/// Whether the text has `crate::module`, alone or as a member of `use crate::{…}`.
fn names(text: &str, module: &str) -> bool {
    text.split("crate::").skip(1).any(|after| {
        let Some(group) = after.strip_prefix('{') else { return after.starts_with(&format!("{module}::")) };
        let mut depth = 0;
        let outermost = group.split(';').next().unwrap().chars().filter(|c| {
            depth += i32::from(*c == '{') - i32::from(*c == '}');
            depth == 0
        });
        outermost.collect::<String>().split(',').any(|member| member.trim().split("::").next() == Some(module))
    })
}

#[test]
fn a_module_uses_only_those_above_it_and_only_the_workspace_touches_the_disk() {
    assert!(
        names("use crate::{\n    shape::{a, ui},\n    ui::App,\n};", "ui")
            && !names("use crate::{shape::{a, ui}};", "ui")
    );
    for (rank, layer) in LAYERS.iter().enumerate() {
        let mut files = Vec::new();
        code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &mut files);
        for (file, text) in files {
            assert_eq!(LAYERS[rank + 1..].iter().find(|later| names(&text, later)), None, "{file}");
            assert!(
                *layer == "workspace" || ![" fs::", "(fs::", "::fs"].iter().any(|call| text.contains(call)),
                "{file} touches the disk"
            );
            assert!(*layer == "ui" || !text.contains("egui::"), "{file} knows egui");
        }
    }
}
