use crate::harness::{Sandbox, write_folder};

#[test]
fn lists_each_use_with_its_place_and_owner() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    let output = sandbox.run(&["uses", "pack", "category", "tool"]).ends(0);
    let lines: Vec<_> = output.stdout.lines().map(|line| line.rsplit_once("kit.json").unwrap().1).collect();
    let wanted =
        [":9:21: /entries/0/item/category (Item \"Rope\")", ":16:21: /entries/1/item/category (Item \"Lamp\")"];
    assert_eq!(lines, wanted);
    assert_eq!(output.stderr, "The category \"tool\" has 2 uses\n");
    assert_eq!(sandbox.run(&["uses", "pack", "item", "kit/rope"]).ends(0).stdout, "");
}

#[test]
fn an_unknown_id_is_refused_and_an_unknown_kind_cannot_run() {
    let sandbox = Sandbox::new();
    write_folder(&sandbox);
    assert!(sandbox.run(&["uses", "pack", "item", "rope"]).ends(1).stderr.contains("Did you mean \"kit/rope\"?"));
    assert!(sandbox.run(&["uses", "pack", "colour", "red"]).ends(2).stderr.contains("category"));
}
