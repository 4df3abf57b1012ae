use super::*;
use crate::{
    document::Node,
    ruleset::{
        MARINARA,
        model::{ItemData, Layers, Money, label_of},
    },
    shape::{Format, Severity},
};

fn coins(coins: &[(&str, u64)]) -> Vec<CoinAnswer> {
    coins.iter().map(|(name, worth)| CoinAnswer { name: (*name).to_owned(), worth: *worth }).collect()
}

fn marches() -> Answers {
    Answers {
        name: " Salt & Iron ".to_owned(),
        abilities: split_names("Wits, Brawn；Grace，, Grit"),
        coins: coins(&[("pennies", 0), ("shillings", 12), ("crowns", 20)]),
        ..Answers::default()
    }
}

#[test]
fn any_answers_give_a_ruleset_without_an_error_or_a_warning() {
    let lean = Answers {
        abilities: split_names("力量"),
        has_scores: false,
        coins: Vec::new(),
        rarities: Vec::new(),
        counts_weight: false,
        ..Answers::default()
    };
    let rich = Answers { has_scores: false, units: Units::Imperial, binding: Some("Oath".to_owned()), ..marches() };
    let one_coin = Answers { coins: coins(&[("文", 0)]), rarities: split_names("凡品"), ..Answers::default() };
    let sorts = [Answers::default(), lean, rich, one_coin];
    // Each roll with the pack takes one sort of answers in turn, and without it every sort.
    for (index, roll) in Roll::ALL.into_iter().enumerate() {
        for (sort, answers) in sorts.iter().enumerate() {
            let answers = Answers { roll, has_pack: sort == index % sorts.len(), ..answers.clone() };
            let document = answers.document().unwrap();
            let report = MARINARA.checker().check(&document);
            let faults: Vec<_> = report.problems().iter().filter(|fault| fault.severity() != Severity::Note).collect();
            assert!(faults.is_empty(), "{answers:?} {faults:#?}");
            assert_eq!(Ruleset::new(&document).items().count(), if answers.has_pack { 25 } else { 0 });
        }
    }
}

#[test]
fn the_rules_and_the_pack_use_the_authors_own_abilities_and_coins() {
    let document = marches().document().unwrap();
    let ruleset = Ruleset::new(&document);
    assert_eq!(["id", "name"].map(|key| ruleset.at(key).str()), [Some("salt-iron"), Some("Salt & Iron")]);
    assert_eq!(
        ruleset.coins().map(Node::to_value).collect::<Vec<_>>()[..2],
        [
            json!({ "id": "pennies", "label": "pennies", "one": "penny", "value": 1 }),
            json!({ "id": "shillings", "label": "shillings", "one": "shilling", "value": 12 }),
        ]
    );
    let item = |id: &str| ruleset.item(&format!("goods/{id}")).unwrap();
    let hits_with = |id| item(id).data.at("attack/toHit/abilities").nth(0).str();
    assert_eq!([hits_with("sword"), hits_with("bow")], [Some("brawn"), Some("grace")]);
    assert_eq!(ruleset.saves().by_id("fortitude").get("ability").str(), Some("grit"));
    let money = Money::read(ruleset, &Layers::default());
    let costs = ["torch", "club", "sword"].map(|id| money.amount(item(id).cost()).unwrap().to_string());
    assert_eq!(costs, ["5 pennies", "4 shillings", "12 crowns"]);
}

#[test]
fn a_coin_with_a_plural_name_gets_its_singular() {
    for (name, one) in [
        ("pennies", Some("penny")),
        ("pies", Some("pie")),
        ("pinches", Some("pinch")),
        ("pieces", Some("piece")),
        ("denarius", None),
        ("gold", None),
    ] {
        assert_eq!(CoinAnswer { name: name.to_owned(), worth: 1 }.singular().as_deref(), one, "{name}");
    }
}

#[test]
fn each_id_is_made_from_its_label_and_no_prose_names_a_thing() {
    fn visit(node: Node<'_>) {
        if let Some(id) = node.get("id").str().filter(|_| node.has("label")) {
            assert_eq!(id.replace('-', "_"), id_from_label(label_of(node), '_', "", |_| false));
        }
        for inner in node.items().chain(node.members().map(|(_, member)| member)) {
            visit(inner);
        }
    }
    let document = marches().document().unwrap();
    let ruleset = Ruleset::new(&document);
    visit(ruleset.root);
    let prose = ["coverage/summary", "gm/checkGuidance"].map(|path| ruleset.at(path).str().unwrap()).concat();
    let named = ruleset.abilities().items().chain(ruleset.difficulty_ladder().items()).chain(ruleset.coins());
    assert_eq!(named.map(label_of).find(|label| prose.contains(label)), None);
    assert!(!prose.contains(|c: char| c.is_ascii_digit()));
}

#[test]
fn it_is_laid_out_in_short_lines_and_stays_so_as_it_grows() {
    let document = Answers { has_pack: false, ..marches() }.document().unwrap();
    let mut draft = Draft::new(&document, &SCHEMA);
    pack::add(&mut draft, &marches()).unwrap();
    for source in [draft.document().main().source(), marches().document().unwrap().main().source()] {
        let long: Vec<&str> = source.lines().filter(|line| line.len() > 160 && !line.contains("Guidance")).collect();
        assert_eq!(long, [""; 0]);
    }
}

#[test]
fn two_names_without_latin_letters_get_different_ids_and_no_name_gets_a_reserved_one() {
    let id = |name: &str| {
        let answers = Answers { name: name.to_owned(), has_pack: false, ..Answers::default() };
        answers.document().unwrap().main().root().get("id").to_value()
    };
    assert_eq!([id(""), id("Traditional")], ["my-ruleset", "traditional-2"]);
    assert_ne!(id("江湖"), id("修仙"));
}

#[test]
fn an_answer_that_cannot_stand_is_named() {
    let why = |answers: Answers| answers.validate().unwrap_err().0;
    assert_eq!(why(Answers { abilities: Vec::new(), ..marches() }), "Name at least one ability");
    assert!(why(Answers { abilities: split_names("Wits, wits"), ..marches() }).ends_with("called \"wits\""));
    assert!(why(Answers { rarities: (0..13).map(|n| format!("R{n}")).collect(), ..marches() }).contains("at most 12"));
    assert!(why(Answers { coins: coins(&[("a", 0), ("b", 1)]), ..marches() }).contains("\"b\" worth 2 or more"));
    assert!(why(Answers { coins: coins(&[("a", 0), ("b", u64::MAX)]), ..marches() }).contains("a million"));
    assert!(why(Answers { name: "[Draft]".to_owned(), ..marches() }).contains("rackets"));
}
