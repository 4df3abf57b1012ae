//! The layering that `docs/dev/architecture.md` describes.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// For each folder under `src`, its modules in order. Each may use only those before it, so there is no cycle.
const LAYERS: &[(&str, &[&str])] = &[
    ("", &["document", "text", "shape", "odds", "ruleset", "games", "spreadsheet", "engine", "workspace", "ui", "cli"]),
    ("ruleset", &["schema", "model", "preview", "edit", "check", "package", "format", "examples", "starter"]),
    ("ruleset/preview", &["economy", "item_text", "sheet", "playtest", "attack", "stat_block", "handout", "overview"]),
    ("ui", &["kit", "editor", "ruleset", "games", "shell"]),
];

/// A source file without its tests.
struct Source {
    module: Vec<String>,
    code: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources(folder: &Path) -> Vec<Source> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.file_stem().and_then(|stem| stem.to_str()).unwrap() {
            "tests" | "fix_tests" | "testing" | "fixture" => {}
            _ if path.is_dir() => found.extend(sources(&path)),
            _ if path.extension().is_some_and(|extension| extension == "rs") => {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                let code = code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
                let parts = path.strip_prefix(root()).unwrap().with_extension("");
                let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned());
                found.push(Source { module: parts.filter(|part| part != "mod").collect(), code });
            }
            _ => {}
        }
    }
    found
}

/// Adds each path of the tree at the start of `text`, such as `a::{b, c::d}`, and gives the text after it.
fn read_tree<'a>(text: &'a str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_tree(rest, path.clone(), found);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    match name {
        "crate" => path.clear(),
        "super" => path.truncate(path.len().saturating_sub(1)),
        _ => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => read_tree(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

impl Source {
    /// Everything that it names through `crate::` or `super::`, as paths from the root.
    fn uses(&self) -> Vec<Vec<String>> {
        let mut found = Vec::new();
        let starts = self.code.match_indices("crate::").chain(self.code.match_indices("super::"));
        for (start, _) in starts.filter(|(start, _)| !self.code[..*start].ends_with("::")) {
            read_tree(&self.code[start..], self.module.clone(), &mut found);
        }
        found
    }

    fn is_in(&self, folder: &[&str]) -> bool {
        under(&self.module, folder).is_some()
    }
}

fn under<'a>(path: &'a [String], folder: &[&str]) -> Option<&'a [String]> {
    (path.len() >= folder.len() && path.iter().zip(folder).all(|(a, b)| a == b)).then(|| &path[folder.len()..])
}

#[test]
fn paths_are_found_however_they_are_written() {
    let code = "use super::super::x; use crate::{a::{b, c as d}, e::*}; fn f() { super::y::z(); }".to_owned();
    let uses = Source { module: ["m", "n", "o"].map(String::from).to_vec(), code }.uses();
    assert_eq!(uses.iter().map(|path| path.join("/")).collect::<Vec<_>>(), ["a/b", "a/c", "e/", "m/x", "m/n/y/z"]);
}

#[test]
fn a_module_uses_only_those_before_it() {
    let mut faults = Vec::new();
    for (folder, order) in LAYERS {
        let prefix: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
        let rank = |name: &String| order.iter().position(|layer| layer == name);
        for source in sources(&root().join(folder)) {
            let Some([own, ..]) = under(&source.module, &prefix) else { continue };
            if folder.is_empty() && ["lib", "main", "bench"].contains(&own.as_str()) {
                continue;
            }
            let own = rank(own).unwrap_or_else(|| panic!("{folder}/{own} has no place in the order"));
            for used in source.uses() {
                // What a folder's own `mod.rs` defines or exports has no rank, and could hide a cycle.
                if let Some([layer, ..]) = under(&used, &prefix)
                    && rank(layer).is_none_or(|rank| rank > own)
                {
                    faults.push(format!("{} uses {}", source.module.join("/"), used.join("::")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_workspace_touches_the_disk_and_only_the_window_knows_egui() {
    const DISK: [&str; 8] =
        [" fs::", "(fs::", "::fs", ".canonicalize()", ".is_dir()", ".is_file()", ".metadata()", ".try_exists()"];
    for source in sources(&root()) {
        let name = source.module.join("/");
        let call = DISK.iter().find(|call| source.code.contains(**call));
        assert!(source.is_in(&["workspace"]) || call.is_none(), "{name} touches the disk by {call:?}");
        assert!(source.is_in(&["ui"]) || !source.code.contains("egui::"), "{name} knows egui");
    }
}

#[test]
fn only_the_engine_client_uses_the_network_and_only_the_entry_points_open_it() {
    for source in sources(&root()) {
        let name = source.module.join("/");
        let call =
            ["ureq::", "TcpStream", "TcpListener", "UdpSocket"].into_iter().find(|call| source.code.contains(call));
        assert!(source.is_in(&["engine"]) || call.is_none(), "{name} uses the network by {call:?}");
        let is_entry_point = ["cli/engine", "ui/shell/window"].contains(&name.as_str());
        assert!(is_entry_point || !source.code.contains("Network::Open"), "{name} opens the network");
    }
}

#[test]
fn the_kit_and_the_editor_name_nothing_of_a_format() {
    for source in ["ui/kit", "ui/editor"].into_iter().flat_map(|folder| sources(&root().join(folder))) {
        let name = source.module.join("/");
        let of_format =
            source.uses().into_iter().find(|path| ["ruleset", "games"].iter().any(|top| under(path, &[top]).is_some()));
        assert_eq!(of_format, None, "{name} uses a format");
        // `ui/ruleset` gives the context a method, which needs no import.
        assert!(!source.code.contains("ruleset("), "{name} reads the document as a ruleset");
    }
}
