use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use super::*;
use crate::{
    document::{Document, Text},
    ruleset::{
        examples::EXAMPLES,
        fixture::{real_rulesets, ruleset_with},
        model::{Ruleset, SYNTAX},
    },
};

const FORMATS: [FileFormat; 2] = [FileFormat::Html, FileFormat::Markdown];

fn cost(amount: u32, unit: &str) -> Value {
    json!({ "amount": amount, "unit": unit })
}

fn honest_items() -> Value {
    json!({
        "ring": { "rarity": "fine", "binds": {}, "cost": cost(3, "mark"), "sold": { "place": "town", "limited": "1d2" } },
        "rope": { "cost": cost(4, "bit"), "slots": { "hand": 2 }, "summary": "Ten paces of it." },
        "crown": { "rarity": "fine" },
    })
}

fn market() -> Value {
    json!({
        "name": "Trial",
        "items/lootTables": [{ "id": "crate", "label": "Crate", "entries": [{ "filter": { "category": "gear" } }] }],
        "items/market": {
            "prices": [{ "id": "dear", "label": "dear", "times": 1.5 }], "buyBack": 0.5,
            "places": [{ "id": "camp", "label": "camp" }, { "id": "town", "label": "town" }],
            "sellers": [
                { "id": "pedlar", "label": "pedlar", "sells": [{ "category": "gear" }], "stock": { "table": "crate" } },
                { "id": "smith", "label": "gold smith", "sells": [{ "rarity": "fine" }], "place": "town" },
            ],
        },
    })
}

/// The same ruleset with secrets of every kind, first in the catalog and cheapest.
fn with_secrets(mut changes: Value) -> Document {
    let mut items = json!({
        "band": {
            "rarity": "plain", "binds": {}, "passesFor": "kit/ring", "cost": cost(1, "bit"),
            "tells": [{ "check": { "skill": "lore" }, "dc": 12, "says": "it is brass" }],
        },
        "idol": { "binds": { "cursed": true }, "cost": cost(1, "bit") },
        "doll": { "binds": { "cursed": "yes" }, "cost": cost(1, "bit") },
        "sham": { "pasesFor": "kit/rope", "tells": [], "cost": cost(1, "bit") },
        "bomb": { "filters": { "tier": 2 }, "cost": cost(1, "bit") },
    });
    items.as_object_mut().unwrap().append(honest_items().as_object_mut().unwrap());
    items["rope"]["risky"] = "it frays".into();
    if let Some(pedlar) = changes.pointer_mut("/items~1market/sellers/0") {
        pedlar["honest"] = false.into();
        pedlar["manner"] = json!({ "check": { "ability": "wits" }, "dc": 9, "says": "he sweats" });
    }
    changes["layers/-"] = json!({ "id": "peace", "label": "Peace", "catalogs": [{ "id": "kit", "hide": { "filter": "tier", "above": 1 } }] });
    ruleset_with(&items, &changes)
}

fn request(audience: Audience, place: Option<&str>, seller: Option<&str>) -> Request {
    Request { audience, place: place.map(str::to_owned), seller: seller.map(str::to_owned) }
}

fn handout(document: &Document, request: &Request) -> Result<Handout, Unfit> {
    Handout::new(&World::new(Ruleset::new(document), &["peace", "closed"]), request)
}

/// Each section of a chapter on one line.
fn outline(handout: &Handout, title: &str) -> Vec<String> {
    let section = |section: &Section| {
        let row = |row: &Row| joined([&row.name].into_iter().chain(&row.figures).chain([&row.note, &row.secret]), ", ");
        let body = match &section.body {
            Body::Table { rows, .. } => Vec::from_iter(rows.iter().map(row)),
            Body::Cards(cards) => Vec::from_iter(cards.iter().map(|card| card.name.clone())),
        };
        joined([&section.title].into_iter().chain(&section.notes).chain(&section.secrets).chain(&body), " | ")
    };
    handout.chapters.iter().filter(|it| it.title == title).flat_map(|it| &it.sections).map(section).collect()
}

#[test]
fn each_seller_lists_their_wares_at_the_default_level_cheapest_first() {
    let all = handout(&ruleset_with(&honest_items(), &market()), &Request::default()).unwrap();
    let expected = [
        "Pedlar | Ask what else has come in today. | Rope, 6 bits | Ring, 4 marks and 5 bits, town only · few in stock",
        "Gold smith | Found in: town only. | Ring, 4 marks and 5 bits, few in stock",
    ];
    assert_eq!(outline(&all, "Price list"), expected);
    assert_eq!(
        all.chapters[0].intro,
        ["Sellers buy back what they deal in, at 50% of these prices.", "1 mark = 10 bits."]
    );
    // The crown is missing as a cursed thing would be, so a missing card says nothing.
    assert_eq!(outline(&all, "Items"), ["Gear | Ring | Rope"]);
    let markdown = all.write(FileFormat::Markdown).unwrap();
    assert!(markdown.contains("Attuned: needed") && markdown.contains("Slot: Hands ×2"), "{markdown}");
}

#[test]
fn a_place_or_a_seller_narrows_the_list_and_the_cards() {
    let document = ruleset_with(&honest_items(), &market());
    let narrowed = |place, seller| handout(&document, &request(Audience::Players, place, seller));
    let camp = narrowed(Some("camp"), None).unwrap();
    assert_eq!((&*camp.subtitle, outline(&camp, "Items")), ("Camp", vec!["Gear | Rope".to_owned()]));
    let smith = narrowed(Some("town"), Some("Gold Smith")).unwrap();
    assert_eq!(outline(&smith, "Price list"), ["Gold smith | Ring, 4 marks and 5 bits, few in stock"]);
    let refusal = |place, seller| narrowed(place, seller).unwrap_err().to_string();
    assert_eq!(refusal(Some("camp"), Some("smith")), "the seller gold smith is found only in a town");
    assert_eq!(refusal(Some("city"), None), "there is no place \"city\"");
}

#[test]
fn a_removed_seller_a_missing_market_and_broken_syntax_are_refused() {
    let mut changes = market();
    changes["layers/-"] =
        json!({ "id": "closed", "label": "Closed", "items": { "market": { "removeSellers": ["smith"] } } });
    let smith = request(Audience::Players, None, Some("smith"));
    let refusal = |document: &Document| handout(document, &smith).unwrap_err();
    let closed = ruleset_with(&honest_items(), &changes);
    assert_eq!(refusal(&closed).to_string(), "the layer Closed takes out the seller gold smith");
    assert_eq!(refusal(&ruleset_with(&honest_items(), &json!({}))), Unfit::NoMarket);
    let broken = Document::new(Text::new("ruleset.json", "{ \"name\": ", SYNTAX));
    assert_eq!(refusal(&broken), Unfit::Broken("ruleset.json".to_owned()));
}

#[test]
fn without_a_market_items_are_listed_by_category_at_their_cost() {
    let all = handout(&ruleset_with(&honest_items(), &json!({})), &Request::default()).unwrap();
    assert_eq!(outline(&all, "Price list"), ["Gear | Rope, 4 bits | Ring, 3 marks"]);
    assert_eq!(outline(&all, "Items"), ["Gear | Ring | Rope | Crown"]);
}

#[test]
fn the_players_copy_is_byte_for_byte_that_of_a_ruleset_without_secrets() {
    let scopes = [(None, None), (Some("camp"), None), (None, Some("pedlar")), (Some("town"), Some("smith"))];
    for (changes, scopes) in [(market(), &scopes[..]), (json!({}), &scopes[..1])] {
        let documents = [with_secrets(changes.clone()), ruleset_with(&honest_items(), &changes)];
        for ((place, seller), format) in scopes.iter().flat_map(|scope| FORMATS.map(|format| (scope, format))) {
            let request = request(Audience::Players, *place, *seller);
            let [secret, plain] = documents.each_ref().map(|it| handout(it, &request).unwrap().write(format).unwrap());
            assert_eq!(secret, plain);
            assert!(is_handout(&plain));
            assert!(
                ["fake", "curse", "secret", "hidden", "honest"].iter().all(|it| !plain.to_lowercase().contains(it))
            );
        }
    }
}

#[test]
fn the_game_masters_copy_has_every_secret_and_the_loot_odds() {
    let document = with_secrets(market());
    let all = handout(&document, &request(Audience::GameMaster, None, None)).unwrap();
    assert_eq!(all.subtitle, "Game Master's copy · With Peace");
    let pedlar = &outline(&all, "Price list")[0];
    assert!(pedlar.starts_with("Pedlar | Dishonest. Manner, Wits 9: he sweats |"), "{pedlar}");
    assert!(pedlar.contains("Ring, 4 marks and 5 bits, in stock on 14.3% of days, FAKE: really Band"), "{pedlar}");
    assert!(pedlar.contains("Rope, 6 bits, An honest seller warns: it frays"), "{pedlar}");
    assert_eq!(outline(&all, "Items"), ["Gear | Band | Idol | Doll | Sham | Bomb | Ring | Rope | Crown"]);
    let secrets = [
        "Fakes | Band, FAKE: passes for Ring. Tell, Lore 12: it is brass",
        "Curses | Idol, Cursed: once it is bound, a player cannot take it off",
        "Items that are not in this game | Bomb, Hidden by Peace",
    ];
    assert_eq!(outline(&all, "Secrets"), secrets);
    assert!(outline(&all, "Loot odds")[0].contains("| Idol, 14.3%, 0.143, Cursed |"));
    let smith = handout(&document, &request(Audience::GameMaster, None, Some("smith"))).unwrap();
    assert_eq!((outline(&smith, "Items"), outline(&smith, "Secrets").len()), (vec!["Gear | Ring".to_owned()], 3));
}

/// The Game Master's copy of a ruleset in which every label and text is the same.
fn saying(text: &str) -> Handout {
    let items =
        json!({ "rope": { "cost": cost(1, "bit"), "summary": text, "risky": text, "binds": { "restriction": text } } });
    let mut changes = market();
    let labelled =
        ["catalogs/0/entries/0", "items/categories/0", "items/market/sellers/0", "items/currencies/0/units/0"];
    for path in labelled.map(|path| format!("{path}/label")).iter().map(String::as_str).chain(["name"]) {
        changes[path] = text.into();
    }
    changes["license"] = json!({ "attribution": text });
    handout(&ruleset_with(&items, &changes), &request(Audience::GameMaster, None, None)).unwrap()
}

#[test]
fn an_authors_text_stays_text() {
    const PIECES: [&str; 30] = [
        "<script>", "</style>", "<!--", "|", "\\|", "*", "**", "_", "`", "```", "# ", "\n", "\n\n", "\r\n", "[a](b)",
        "![a](b)", "[a]: b", "<a@b.c>", "&amp;", "~~", "$", "- ", "1. ", "> ", "---", "===", "\\", "    ", "\"", "剑",
    ];
    let tags = |markdown: &str| {
        let events = Parser::new_ext(markdown, markdown::SYNTAX);
        let kept = events.filter(|event| !matches!(event, Event::Text(_) | Event::HardBreak));
        Vec::from_iter(kept.map(|event| format!("{event:?}")))
    };
    let [plain_html, plain_markdown] = FORMATS.map(|format| saying("x").write(format).unwrap());
    let mut random = fastrand::Rng::with_seed(18);
    for turn in 0..120 {
        let more = (0..turn / PIECES.len() * 2).map(|_| PIECES[random.usize(..PIECES.len())]).collect::<String>();
        let piece = PIECES[turn % PIECES.len()];
        let text = format!("{piece}{more}X{piece}");
        let [html, markdown] = FORMATS.map(|format| saying(&text).write(format).unwrap());
        assert_eq!(html.matches(['<', '>']).count(), plain_html.matches(['<', '>']).count(), "{text:?}");
        assert_eq!(tags(&markdown), tags(&plain_markdown), "{text:?} in {markdown}");
        let title = Parser::new_ext(&markdown, markdown::SYNTAX).skip(1).map_while(|event| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        assert_eq!(title.collect::<String>(), joined(text.split_whitespace(), " "));
    }
}

#[test]
fn a_bare_address_is_no_link_and_a_summary_keeps_its_lines() {
    let markdown = saying("See https://www.example.org\nand more").write(FileFormat::Markdown).unwrap();
    assert!(!markdown.contains("https://") && !markdown.contains("www.e"));
    let events = Vec::from_iter(pulldown_cmark::TextMergeStream::new(Parser::new(&markdown)));
    let lines = [Event::Text("See https://www.example.org".into()), Event::HardBreak, Event::Text("and more".into())];
    assert!(events.windows(4).any(|four| four[0] == Event::Start(Tag::Paragraph) && four[1..] == lines));
}

fn assert_keeps_secrets(document: &Document) {
    let layers = Vec::from_iter(Ruleset::new(document).layers().items().map(id_of));
    let world = World::new(Ruleset::new(document), &layers);
    let [players, gm] = [Audience::Players, Audience::GameMaster]
        .map(|audience| Handout::new(&world, &request(audience, None, None)).unwrap());
    assert!(players.card_count() > 0 && gm.card_count() == world.goods().len());
    for format in FORMATS {
        let [players, gm] = [&players, &gm].map(|handout| handout.write(format).unwrap());
        for good in world.goods().iter().filter(|good| good.is_fake() || good.is_cursed() || good.is_hidden) {
            assert!(!players.contains(good.item.label()) && gm.contains(good.item.label()), "{}", good.item.label());
        }
    }
}

#[test]
fn the_examples_keep_their_secrets() {
    EXAMPLES.iter().for_each(|example| assert_keeps_secrets(&example.document()));
}

#[test]
#[ignore = "needs ../shared and its real rulesets"]
fn real_rulesets_keep_their_secrets() {
    real_rulesets().iter().for_each(assert_keeps_secrets);
}
