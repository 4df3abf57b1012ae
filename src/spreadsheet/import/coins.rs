//! The coins that a list's prices are in: each is matched to one of the ruleset's, or declared with its worth.

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::{
    document::Change,
    ruleset::{
        edit::declare,
        model::{Coin, Layers, Money, PriceReader, Ruleset, amounts_in},
        schema::id_kinds::FAMILY,
    },
    shape::{Draft, Refusal, refuse},
    spreadsheet::{
        Answer, Cell, Question, Topic,
        lexicon::{self, METALS, Metal},
        phrases::Quantity,
        questions::{Questions, key},
    },
    text::{
        number::{self, Decimal},
        words::{capitalised, id_from_label, numeral, quoted},
    },
};

/// More coins than a ruleset can hold. A list that has them has the wrong thing in its column of prices.
const MOST_COINS: usize = 60;
const HIGHEST_VALUE: f64 = 1e6;

/// Each amount of a price, with the name of its coin if it has one.
pub(super) type Amounts = Vec<(f64, Option<String>)>;

pub(super) fn amounts(cell: &Cell, decimal: Option<Decimal>) -> Result<Amounts, String> {
    match (cell, Quantity::read(&cell.text())) {
        (Cell::Number(amount), _) => Ok(vec![(*amount, None)]),
        (Cell::Formatted(amount, coin), _) => Ok(vec![(*amount, Some(coin.clone()))]),
        (_, Some(Quantity { digits, unit })) => {
            Ok(vec![(number::read_with_fractions(&digits, decimal)?, Some(unit).filter(|unit| !unit.is_empty()))])
        }
        _ => amounts_in(&cell.text(), decimal),
    }
}

/// What became of each foreign coin, by the key of its name: its id, or why it has none.
pub(super) type Settled = FxHashMap<String, Result<String, String>>;

/// Asks about each coin that is not the ruleset's, and declares those that are to be. Gives a sentence for each of them.
pub(super) fn settle(
    draft: &mut Draft,
    prices: impl Iterator<Item = (f64, String)>,
    questions: &mut Questions,
    declared: &mut Vec<String>,
) -> Settled {
    let mut names = foreign_names(draft, prices);
    // A coin that the author has matched tells what the others are worth, and a cheap one is what dearer ones count in.
    let is_matched = |name: &str| {
        let is_typed = questions.answers.same.iter().any(|(word, id)| key(word) == key(name) && !id.contains(' '));
        is_typed || matches!(questions.answers.given(Topic::Coin, name), Some(Answer::Same(_)))
    };
    names.sort_by_key(|name| (!is_matched(name), lexicon::metal(name).map_or(u32::MAX, |metal| metal.worth)));
    let (mut settled, mut metals) = (Settled::default(), metals_of(&money_of(draft)));
    for name in names {
        let money = money_of(draft);
        let position = questions.add(question(&name, &money, &metals));
        let unknown = match lexicon::metal(&name) {
            Some(_) => format!("There is no coin {}", quoted(&name)),
            None => PriceReader::new(&money).names.refusal("coin", &name),
        };
        let outcome = match questions.list[position].answer.clone() {
            Some(Answer::Same(id)) => Ok(id),
            Some(Answer::Worth(amount, of)) => add_worth(draft, &name, amount, &of, declared).map_err(|why| why.0),
            Some(Answer::Add) => add_family(draft, &name, declared).map_err(|why| why.0),
            _ => Err(unknown),
        };
        metals.extend(lexicon::metal(&name).zip(outcome.clone().ok()));
        settled.insert(key(&name), outcome);
    }
    settled
}

fn money_of(draft: &Draft) -> Money<'_> {
    Money::read(Ruleset::new(draft.document()), &Layers::default())
}

/// The coins that the ruleset does not have by name, and the smaller ones that a price such as 0.05 gp needs.
fn foreign_names(draft: &Draft, prices: impl Iterator<Item = (f64, String)>) -> Vec<String> {
    let money = money_of(draft);
    let (reader, own) = (PriceReader::new(&money), metals_of(&money));
    let mut names: Vec<String> = Vec::new();
    for (amount, name) in prices {
        let is_whole_in =
            |smaller: &Metal, metal: &Metal| is_whole(amount * f64::from(metal.worth) / f64::from(smaller.worth));
        let change = lexicon::metal(&name).filter(|_| !is_whole(amount)).and_then(|metal| {
            let has_change = own.iter().any(|(smaller, _)| is_whole_in(smaller, metal));
            METALS[..2].iter().rfind(|smaller| !has_change && is_whole_in(smaller, metal))
        });
        let is_listed = |metal: &Metal| names.iter().any(|listed| lexicon::metal(listed) == Some(metal));
        let change = change.filter(|metal| !is_listed(metal)).map(|metal| metal.id.to_owned());
        for name in [name].into_iter().chain(change) {
            if names.len() < MOST_COINS && !reader.names.knows(&name) && names.iter().all(|it| key(it) != key(&name)) {
                names.push(name);
            }
        }
    }
    names
}

fn is_whole(number: f64) -> bool {
    (number - number.round()).abs() < 1e-6
}

fn metal_of(coin: &Coin<'_>) -> Option<&'static Metal> {
    let first_word = coin.label.split(' ').next();
    [coin.label, coin.id].into_iter().chain(coin.one).chain(first_word).find_map(lexicon::metal)
}

/// The id of each coin whose metal is known.
fn metals_of(money: &Money<'_>) -> Vec<(&'static Metal, String)> {
    money.coins.iter().filter_map(|coin| Some((metal_of(coin)?, coin.id.to_owned()))).collect()
}

fn question(name: &str, money: &Money<'_>, metals: &[(&'static Metal, String)]) -> Question {
    let (metal, reader) = (lexicon::metal(name), PriceReader::new(money));
    let same = match metal {
        Some(metal) => metals.iter().find(|(own, _)| *own == metal).map(|(_, id)| id.as_str()),
        None => reader.coin_id(name).ok(),
    };
    let same = same.map(|id| Answer::Same(id.to_owned()));
    let near = reader.names.near(name).filter(|_| metal.is_none()).and_then(|near| reader.coin_id(near).ok());
    let usual_worth = metal.and_then(|metal| {
        let cheaper = metals.iter().filter(|(own, _)| own.worth < metal.worth).max_by_key(|(own, _)| own.worth);
        let (other, id) = cheaper.or_else(|| metals.iter().min_by_key(|(own, _)| own.worth))?;
        Some(Answer::Worth(f64::from(metal.worth) / f64::from(other.worth), id.clone()))
    });
    let any_worth = || money.families.first()?.coins.first().map(|coin| Answer::Worth(10.0, coin.id.to_owned()));

    let mut question = Question::new(Topic::Coin, name, format!("Coin {}", quoted(name)));
    if let Some(worth) = usual_worth.clone().or_else(any_worth) {
        question = question.option(worth, "Add as a new coin, with a worth");
    }
    question = question.option(Answer::Add, "Add as a separate kind of money");
    for coin in &money.coins {
        question = question.option(Answer::Same(coin.id.to_owned()), coin.label);
    }
    let declaring = same.clone().or(usual_worth).unwrap_or(Answer::Add);
    let suggested = same.clone().or(near.map(|id| Answer::Same(id.to_owned()))).unwrap_or(declaring.clone());
    question
        .option(Answer::Drop, "Leave these prices out")
        .or_refuse()
        .suggesting(suggested)
        .declaring(declaring)
        .assuming(same)
}

/// The id and the label of a new coin. `gp` is written out as `gold`.
fn named(draft: &Draft, name: &str) -> (String, String) {
    let (money, metal) = (money_of(draft), lexicon::metal(name));
    let label = metal.filter(|metal| key(name) == metal.id).map_or(name, |metal| metal.label);
    let id = id_from_label(metal.map_or(name, |metal| metal.id), '_', "coin", |id| money.coin(id).is_some());
    (id, label.replace(['[', ']', '{', '}'], "").chars().filter(|c| !c.is_control()).take(40).collect())
}

fn add_family(draft: &mut Draft, name: &str, declared: &mut Vec<String>) -> Result<String, Refusal> {
    let (id, label) = named(draft, name);
    let families = Ruleset::new(draft.document()).list_address(&FAMILY);
    let family = if lexicon::metal(name).is_some() { "Coins".to_owned() } else { capitalised(&label) };
    let (family_id, family) = (draft.free_id(&families, &family, None), draft.free_label(&families, &family));
    declare::append(
        draft,
        &families,
        &family_id,
        &family,
        json!({ "units": [{ "id": id, "label": label, "value": 1 }] }),
    )?;
    declared.push(format!("Declare the coin {} as {id}, in a new family {}", quoted(&label), quoted(&family)));
    Ok(id)
}

/// A family counts in its smallest coin, so a new smallest one makes the numbers of the others larger.
fn add_worth(
    draft: &mut Draft,
    name: &str,
    amount: f64,
    of: &str,
    declared: &mut Vec<String>,
) -> Result<String, Refusal> {
    let ((id, label), money) = (named(draft, name), money_of(draft));
    let Some(other) = money.coin(of) else { return refuse(format!("There is no coin {}", quoted(of))) };
    let (family, worth) = (money.family(other), amount * other.value as f64);
    if let Some(equal) = family.coins.iter().find(|coin| (coin.value as f64 - worth).abs() < 1e-6) {
        return Ok(equal.id.to_owned());
    }
    let said = format!("{} {}", numeral(amount), other.label);
    // The family must be left with a coin that is worth 1.
    let scale = if worth < 1.0 { worth.recip() } else { 1.0 };
    let largest = family.coins.first().map_or(worth, |coin| worth.max(coin.value as f64));
    if (scale - scale.round()).abs() > 0.01 || (worth > 1.0 && !is_whole(worth)) {
        return refuse(format!("A coin cannot be worth {said}: each coin must be a whole number of the smallest one"));
    } else if largest * scale > HIGHEST_VALUE {
        return refuse(format!(
            "A coin cannot be worth {said}: no coin may be more than a million of the smallest one"
        ));
    }
    let (units, scale) = (family.node.get("units"), scale.round());
    let rescaled = units
        .items()
        .filter(|_| scale > 1.0)
        .filter_map(|unit| Some(Change::set(unit.get("value").address(), unit.get("value").int()? * scale as i64)));
    let value = (worth * scale).round() as i64;
    let index = units.items().position(|unit| unit.get("value").num() > Some(worth)).unwrap_or(units.len());
    let (rescaled, units) = (rescaled.collect::<Vec<_>>(), units.address());
    draft.require_room(&units, 1)?;
    draft.apply(rescaled)?;
    draft.insert(&units, index, json!({ "id": id, "label": label, "value": value }))?;
    declared.push(format!("Declare the coin {} as {id}, worth {said}", quoted(&label)));
    Ok(id)
}
