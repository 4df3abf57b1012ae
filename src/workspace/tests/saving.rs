use serde_json::Value;

use super::*;
use crate::{
    ruleset::{
        edit::catalog_files,
        model::Ruleset,
        package::{self, Options},
    },
    text::encoding::Encoding,
};

fn package_of(scratch: &Scratch) -> Value {
    let export = package::export(scratch.open().editor.document(), Options { package: true, ..Options::default() });
    serde_json::from_str(&export.unwrap().source).unwrap()
}

#[test]
fn undoing_back_to_the_save_clears_the_mark_and_edits_during_a_save_stay_unsaved() {
    let scratch = Scratch::single();
    let mut workspace = scratch.open();
    set(&mut workspace, "ruleset.json", "name", "One");
    let job = workspace.begin_save(None).unwrap();
    set(&mut workspace, "ruleset.json", "name", "Two");
    workspace.finish_save(job.run().unwrap());
    assert!(workspace.is_modified() && scratch.read("ruleset.json").contains("\"One\""));
    workspace.editor.undo();
    assert!(!workspace.is_modified());
}

#[test]
fn save_as_takes_the_catalog_files_along_and_replaces_no_stranger() {
    let (scratch, other) = (Scratch::folder(), Scratch::folder());
    let mut workspace = scratch.open();
    set(&mut workspace, CATALOG, "entries/0/label", "Cord");
    let save_as = |name| workspace.begin_save(Some(&other.path(name))).unwrap().run();
    assert!(save_as("new.json").err().unwrap().to_string().contains("already there"));
    assert!(!other.path("new.json").exists());
    workspace.finish_save(save_as("copy/new.json").unwrap());
    set(&mut workspace, "ruleset.json", "name", "Copy");
    workspace.save().unwrap();
    assert!(other.read("copy/new.json").contains("Copy") && other.read("copy/catalogs/goods.json").contains("Cord"));
    assert!(scratch.read(CATALOG).contains("Rope"));
}

#[test]
fn a_catalog_moves_out_and_back_with_its_manifest_kept_true() {
    let (scratch, single) = (Scratch::folder(), Scratch::single());
    scratch.write("manifest.json", format!("{:#}", package_of(&scratch)["manifest"]));
    assert_eq!(codes(&scratch.open()), [""; 0]);
    scratch.replace(CATALOG, "Rope", "Rope ");
    let mut workspace = scratch.open();
    assert_eq!(codes(&workspace), ["manifest-stale"]);
    set(&mut workspace, CATALOG, "entries/0/label", "Rope");
    let changes =
        catalog_files::move_inline(Ruleset::new(workspace.editor.document()).catalog("goods").unwrap()).unwrap();
    workspace.editor.apply("", &changes).unwrap();
    workspace.save().unwrap();
    assert_eq!(scratch.read("ruleset.json"), single.read("ruleset.json"));
    assert!(!scratch.path(CATALOG).exists() && !scratch.read("manifest.json").contains("goods"));
    assert_eq!((codes(&scratch.open()), sync(&mut workspace)), (vec![], MergeOutcome::Nothing));
    workspace.editor.undo();
    workspace.save().unwrap();
    assert!(scratch.read("manifest.json").contains(CATALOG) && codes(&scratch.open()).is_empty());
}

#[test]
fn a_faulty_package_file_opens_says_why_and_loses_no_member() {
    let scratch = Scratch::folder();
    let faults: [(&str, Value, &str); 7] = [
        ("/manifest/files/0/bytes", 1.into(), "package-stale"),
        ("/manifest/capabilityApi/minor", 20.into(), "package-stale"),
        ("/manifest/version", "1.0".into(), "manifest-value"),
        ("/manifest/description", "剑".repeat(30_000).into(), "package-size"),
        ("/files/..~1escape.json", "e30=".into(), "package-member"),
        ("/files/catalogs~1stray.json", "e30=".into(), "package-member"),
        ("/files/locales~1de.json", "eyJfbWV0YSI6eyJsb2NhbGUiOiJmciJ9fQ==".into(), "translation-locale"),
    ];
    for (pointer, fault, code) in faults {
        let mut document =
            Document::new(Text::new("p", &package_of(&scratch).to_string(), crate::document::Syntax::JSON));
        document.apply(&[Change::Set(document.main().address(pointer), fault)], &|_, _| Vec::new()).unwrap();
        scratch.write("p.json", document.main().source());
        let mut workspace = Workspace::open(&scratch.path("p.json")).unwrap();
        assert!(codes(&workspace).contains(&code), "{pointer}: {:?}", codes(&workspace));
        set(&mut workspace, "ruleset.json", "name", "New");
        workspace.save().unwrap();
        let saved: Value = serde_json::from_str(&scratch.read("p.json")).unwrap();
        assert_eq!(saved["files"].as_object().unwrap().len(), document.main().root().get("files").len());
        assert_eq!(codes(&workspace).contains(&code), code != "package-stale", "{pointer}");
    }
}

#[test]
fn a_failed_save_names_the_file_changes_none_and_keeps_the_edits() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    set(&mut workspace, CATALOG, "entries/0/label", "Cord");
    set(&mut workspace, "ruleset.json", "name", "New");
    let writable = fs::metadata(scratch.path("ruleset.json")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(scratch.path("ruleset.json"), read_only).unwrap();
    assert!(workspace.save().unwrap_err().to_string().ends_with("ruleset.json: the file is read-only"));
    assert!(workspace.is_modified() && scratch.read(CATALOG).contains("Rope"));
    assert_eq!(fs::read_dir(scratch.path("catalogs")).unwrap().count(), 1);
    fs::set_permissions(scratch.path("ruleset.json"), writable).unwrap();
    workspace.save().unwrap();
    assert!(scratch.read(CATALOG).contains("Cord"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_with_permissions_kept_but_never_out_of_the_folder() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (scratch, outside) = (Scratch::folder(), Scratch::folder());
    fs::set_permissions(scratch.path("ruleset.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("ruleset.json", scratch.path("link.json")).unwrap();
    let mut workspace = Workspace::open(&scratch.path("link.json")).unwrap();
    set(&mut workspace, "link.json", "name", "New");
    workspace.save().unwrap();
    assert!(scratch.path("link.json").is_symlink() && scratch.read("ruleset.json").contains("\"New\""));
    assert_eq!(fs::metadata(scratch.path("ruleset.json")).unwrap().permissions().mode() & 0o777, 0o640);

    fs::remove_dir_all(scratch.path("catalogs")).unwrap();
    symlink(outside.path("catalogs"), scratch.path("catalogs")).unwrap();
    set(&mut workspace, CATALOG, "entries/0/label", "Cord");
    assert!(workspace.save().unwrap_err().to_string().contains("outside"));
    assert!(outside.read(CATALOG).contains("Rope"));
    assert!(
        scratch.open().editor.document().text(CATALOG).is_none() && codes(&scratch.open()).contains(&"cannot-open")
    );
}

#[test]
fn an_asset_never_leads_out_of_the_folder() {
    let outside = Scratch::folder();
    let absolute = outside.path(CATALOG).display().to_string();
    for asset in [
        "../catalogs/goods.json",
        "catalogs/../../catalogs/goods.json",
        "catalogs/..\\..\\catalogs\\goods.json",
        &absolute,
    ] {
        outside.write(
            "inner/ruleset.json",
            outside.read("ruleset.json").replace("\"catalogs/goods.json\"", &Value::from(asset).to_string()),
        );
        assert_eq!(Store::load(&outside.path("inner")).unwrap().document.texts().len(), 1, "{asset}");
    }
}

#[test]
fn other_encodings_are_named_and_saved_as_they_were() {
    let labels = [
        (Encoding::Legacy(encoding_rs::GBK), "结实的麻绳，可以用来攀爬城墙", "GBK"),
        (Encoding::Legacy(encoding_rs::SHIFT_JIS), "丈夫なロープです。ソードと表", "Shift-JIS"),
        (Encoding::Legacy(encoding_rs::WINDOWS_1252), "Épée d’été à café", "Windows-1252"),
        (Encoding::Utf16Le, "剑 😀", "UTF-16"),
        (Encoding::Utf16Be, "剑 😀", "UTF-16"),
    ];
    for (encoding, label, name) in labels {
        let scratch = Scratch::single();
        let source = scratch.read("ruleset.json").replace("Rope", label);
        scratch.write("ruleset.json", encoding.encode(&source).unwrap());
        let mut workspace = scratch.open();
        assert_eq!(value(&workspace, "ruleset.json", "catalogs/0/entries/0/label"), label);
        assert!(workspace.editor.report().problems()[0].message.contains(name));
        set(&mut workspace, "ruleset.json", "name", "Other");
        workspace.save().unwrap();
        let expected = source.replacen("\"Trial\"", "\"Other\"", 1);
        assert_eq!(fs::read(scratch.path("ruleset.json")).unwrap(), encoding.encode(&expected).unwrap());
        set(&mut workspace, "ruleset.json", "name", "한😀");
        assert_eq!(matches!(workspace.save(), Err(FileError::Unencodable { .. })), encoding.is_guess());
        let saved = workspace.begin_save(None).unwrap().in_utf8().run().unwrap();
        workspace.finish_save(saved);
        assert_eq!((scratch.read("ruleset.json"), codes(&workspace)), (expected.replace("Other", "한😀"), vec![]));
    }
}

#[test]
fn one_stray_byte_does_not_garble_the_rest() {
    let scratch = Scratch::single();
    let source = scratch.read("ruleset.json").replace("Rope", "长剑 caf@").into_bytes();
    scratch
        .write("ruleset.json", source.iter().map(|byte| if *byte == b'@' { 0xe9 } else { *byte }).collect::<Vec<_>>());
    assert_eq!(value(&scratch.open(), "ruleset.json", "catalogs/0/entries/0/label"), "长剑 café");
}

#[test]
fn either_side_of_a_git_conflict_can_be_kept() {
    let scratch = Scratch::single();
    let (source, line) = (scratch.read("ruleset.json"), "  \"version\": 1,\n");
    let conflict = format!("<<<<<<< HEAD\n{line}||||||| base\nold\n=======\n  \"version\": 2,\n>>>>>>> topic\n");
    scratch.replace("ruleset.json", line, &conflict);
    for (side, version) in ["\"version\": 1", "\"version\": 2"].into_iter().enumerate() {
        let mut workspace = Workspace::open(&scratch.path("ruleset.json")).unwrap();
        let fix = workspace.editor.report().problems()[0].fixes[side].clone();
        workspace.editor.apply(&fix.label, &fix.changes).unwrap();
        assert_eq!(workspace.editor.document().main().source(), source.replacen("\"version\": 1", version, 1));
    }
}

#[test]
fn what_is_too_large_or_not_text_is_refused_in_a_sentence() {
    let scratch = Scratch::single();
    fs::File::create(scratch.path("huge.json")).unwrap().set_len(disk::MAX_FILE as u64 + 1).unwrap();
    scratch.write("old.zip", b"PK\x03\x04\x14\0");
    scratch.write("picture.json", b"\x89PNG\r\n\x1a\n\0\0");
    for (file, words) in
        [("huge.json", "opens up to 160 MB"), ("old.zip", "zip archive"), ("picture.json", "not a text file")]
    {
        assert!(Store::load(&scratch.path(file)).err().unwrap().to_string().contains(words), "{file}");
    }
}

#[test]
fn a_package_file_with_broken_syntax_is_mended_as_plain_text() {
    let scratch = Scratch::folder();
    let whole = package_of(&scratch).to_string();
    scratch.write("p.json", &whole[..whole.len() - 1]);
    let mut workspace = Workspace::open(&scratch.path("p.json")).unwrap();
    for text in [whole.clone(), format!("{whole}\n")] {
        workspace.editor.apply("", &[Change::Rewrite { file: "p.json".into(), text: text.clone() }]).unwrap();
        workspace.save().unwrap();
        assert_eq!((sync(&mut workspace), scratch.read("p.json")), (MergeOutcome::Nothing, text));
    }
    assert!(workspace.editor.report().problems()[0].message.contains("Open it again"));
}

#[cfg(unix)]
#[test]
fn renaming_a_file_to_another_name_of_itself_does_not_delete_it() {
    let scratch = Scratch::folder();
    std::os::unix::fs::symlink("goods.json", scratch.path("catalogs/wares.json")).unwrap();
    let mut workspace = scratch.open();
    workspace.editor.apply("", &[Change::Rename { from: CATALOG.into(), to: "catalogs/wares.json".into() }]).unwrap();
    workspace.save().unwrap();
    assert!(scratch.read("catalogs/wares.json").contains("Rope"));
}

#[cfg(unix)]
#[test]
fn a_renamed_catalog_keeps_its_permissions_and_a_read_only_one_stays() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::folder();
    let (mut workspace, before) = (scratch.open(), scratch.read("ruleset.json"));
    rename_catalog(&mut workspace, "wares");
    fs::set_permissions(scratch.path(CATALOG), fs::Permissions::from_mode(0o444)).unwrap();
    assert!(workspace.save().unwrap_err().to_string().ends_with("goods.json: the file is read-only"));
    assert_eq!((scratch.read("ruleset.json"), fs::read_dir(scratch.path("catalogs")).unwrap().count()), (before, 1));
    fs::set_permissions(scratch.path(CATALOG), fs::Permissions::from_mode(0o600)).unwrap();
    workspace.save().unwrap();
    assert_eq!(fs::metadata(scratch.path("catalogs/wares.json")).unwrap().permissions().mode() & 0o777, 0o600);
}

/// A ruleset whose rope has this label in a code page, and then these bytes.
fn in_code_page(page: &'static encoding_rs::Encoding, label: &str, then: &[u8]) -> (Scratch, Vec<u8>) {
    let scratch = Scratch::single();
    let source = scratch.read("ruleset.json");
    let (before, after) = source.split_once("Rope").unwrap();
    let bytes = [before.as_bytes(), &page.encode(label).0, then, after.as_bytes()].concat();
    scratch.write("ruleset.json", &bytes);
    (scratch, bytes)
}

#[test]
fn a_code_page_file_that_would_be_respelt_must_be_converted() {
    let twice_spelt: [(_, _, &[u8]); 3] = [
        (encoding_rs::GBK, "结实的麻绳，可以用来攀爬城墙", b"\xa2\xe3"),
        (encoding_rs::SHIFT_JIS, "丈夫なロープです。ソードと表", b"\xed\x40"),
        (encoding_rs::BIG5, "結實的麻繩，可以用來攀爬城牆", b"\xa2\xcc"),
    ];
    for (page, label, character) in twice_spelt {
        let (scratch, bytes) = in_code_page(page, label, character);
        let mut workspace = Workspace::from(Store::load_as(&scratch.path(""), Some(Encoding::Legacy(page))).unwrap());
        set(&mut workspace, "ruleset.json", "version", 7);
        assert!(matches!(workspace.save(), Err(FileError::WouldRespell { .. })));
        assert_eq!(fs::read(scratch.path("ruleset.json")).unwrap(), bytes);
        workspace.begin_save(None).unwrap().in_utf8().run().unwrap();
        assert!(scratch.read("ruleset.json").contains(label));
    }
}

#[test]
fn recovered_work_is_read_in_the_code_page_that_the_author_chose() {
    let (scratch, _) = in_code_page(encoding_rs::WINDOWS_1252, "Épée d’été à café", b"");
    let chosen = Some(Encoding::Legacy(encoding_rs::WINDOWS_1251));
    let mut workspace = Workspace::from(Store::load_as(&scratch.path(""), chosen).unwrap());
    let label = |workspace: &Workspace| value(workspace, "ruleset.json", "catalogs/0/entries/0/label");
    assert_ne!(label(&workspace), label(&scratch.open()));
    set(&mut workspace, "ruleset.json", "name", "Unsaved");
    Recovery::new(&scratch.path("recovery")).keep(Some(&workspace));
    let mut recovered = Recovery::new(&scratch.path("recovery")).orphans()[0].open().unwrap();
    assert_eq!((sync(&mut recovered), label(&recovered)), (MergeOutcome::Nothing, label(&workspace)));
}

/// A scanner may let others read, or let them do nothing.
#[cfg(windows)]
#[test]
fn a_file_that_a_scanner_holds_for_a_while_is_read_and_saved() {
    use std::os::windows::fs::OpenOptionsExt;
    for share_mode in [0, 1, 7] {
        let scratch = Scratch::folder();
        let hold = || {
            let file = fs::File::options().read(true).share_mode(share_mode).open(scratch.path(CATALOG)).unwrap();
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(1200));
                drop(file);
            })
        };
        let scanner = hold();
        let mut workspace = scratch.open();
        scanner.join().unwrap();
        set(&mut workspace, CATALOG, "entries/0/label", "Cord");
        let scanner = hold();
        workspace.save().unwrap();
        scanner.join().unwrap();
        assert!(scratch.read(CATALOG).contains("Cord"));
    }
}
