//! What a line of a loot table or of a kit gives, as people type it: `20 arrows`, `25 sh`, `2d4 x 10 gold`.

use serde_json::{Value, json};

use super::amount::TypedAmount;
use crate::{
    ruleset::model::{Layers, Money, PriceReader, Ruleset, id_of},
    text::{vocabulary::Vocabulary, words::quoted},
};

const TIMES: [char; 5] = ['x', 'X', '×', '*', '＊'];
/// What stands between the things of a typed list.
pub(super) const LIST_JOINTS: [char; 3] = [',', '，', '、'];
/// In one name.
const MOST_COMMAS: usize = 2;
/// The Engine has no line for nothing, but a count that is rolled as 0 or less drops nothing.
const NEVER: &str = "1d2-2";

#[derive(Clone, Debug, PartialEq)]
pub struct Gift {
    thing: Thing,
    count: TypedAmount,
    /// What the count is multiplied by.
    times: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
enum Thing {
    Item(String),
    Coin(String),
    /// Something that is in no catalog.
    Plain(String),
}

impl Gift {
    pub fn read(ruleset: Ruleset<'_>, text: &str) -> Result<Self, String> {
        let references: Vec<String> = ruleset.items().map(|item| item.reference().to_string()).collect();
        let items =
            Vocabulary::new(references.iter().zip(ruleset.items()).map(|(id, item)| (&**id, vec![item.label()])));
        let one = TypedAmount { dice: None, flat: 1 };
        let (count, name) = TypedAmount::split(text).filter(|_| !items.knows(text)).unwrap_or((one, text));
        let name = name.strip_prefix(TIMES).filter(|rest| rest.starts_with(' ')).unwrap_or(name).trim();
        let singular = name.strip_suffix("es").filter(|_| !items.knows(name)).unwrap_or(name);
        if let Some(item) = items.find(singular)? {
            return Ok(Self { thing: Thing::Item(item.to_owned()), count, times: None });
        }
        let coins = reader(ruleset).names;
        match Self::read_coins(ruleset, text, None) {
            _ if text.is_empty() => Err("Type what it gives first, such as 20 arrows or 2d6 gold".to_owned()),
            Err(_) if !name.is_empty() && coins.beginning_with(name).is_empty() => {
                Ok(Self { thing: Thing::Plain(name.to_owned()), count, times: None })
            }
            coins => coins,
        }
    }

    /// Several, with commas between. A comma in an item's name or in a number parts nothing.
    pub fn read_list(ruleset: Ruleset<'_>, text: &str) -> Result<Vec<Self>, String> {
        let pieces: Vec<&str> = text.split_inclusive(LIST_JOINTS).collect();
        let bare = |pieces: &[&str]| pieces.concat().trim_end_matches(LIST_JOINTS).trim().to_owned();
        let is_one = |pieces: &[&str]| {
            let is_in_number = |pair: &[&str]| {
                pair[0].trim_end_matches(',').ends_with(|c: char| c.is_ascii_digit())
                    && pair[1].starts_with(|c: char| c.is_ascii_digit())
            };
            let is_item = || Self::read(ruleset, &bare(pieces)).is_ok_and(|gift| matches!(gift.thing, Thing::Item(_)));
            pieces.windows(2).all(is_in_number) || is_item()
        };
        let (mut gifts, mut rest) = (Vec::new(), &pieces[..]);
        while !rest.is_empty() {
            let longest = (1..=rest.len().min(MOST_COMMAS + 1)).rev().find(|count| is_one(&rest[..*count]));
            let (own, after) = rest.split_at(longest.unwrap_or(1));
            if !bare(own).is_empty() {
                gifts.push(Self::read(ruleset, &bare(own))?);
            }
            rest = after;
        }
        if gifts.is_empty() { Self::read(ruleset, "").map(|gift| vec![gift]) } else { Ok(gifts) }
    }

    /// A number or dice that name no coin are of the `implied` one.
    pub fn read_coins(ruleset: Ruleset<'_>, text: &str, implied: Option<&str>) -> Result<Self, String> {
        let reader = reader(ruleset);
        let Some((count, rest)) = TypedAmount::split(text).filter(|(count, _)| count.dice.is_some()) else {
            let cost = reader.read(text, implied, None)?;
            let count = TypedAmount { dice: None, flat: cost["amount"].as_i64().unwrap_or_default() };
            return Ok(Self {
                thing: Thing::Coin(cost["unit"].as_str().unwrap_or_default().to_owned()),
                count,
                times: None,
            });
        };
        let times = rest.strip_prefix(TIMES).and_then(TypedAmount::split).filter(|(times, _)| times.dice.is_none());
        let name = Some(times.map_or(rest, |(_, name)| name)).filter(|name| !name.is_empty()).or(implied);
        let coin = reader.coin_id(name.ok_or_else(|| format!("{} needs the name of a coin", quoted(text)))?)?;
        Ok(Self { thing: Thing::Coin(coin.to_owned()), count, times: times.map(|(times, _)| times.flat) })
    }

    pub fn loot_line(&self) -> Result<Value, String> {
        let line = match &self.thing {
            _ if self.times.is_some() => {
                return Err("A loot line cannot multiply its dice. Roll more of them".to_owned());
            }
            Thing::Item(item) => json!({ "item": item }),
            Thing::Coin(coin) => json!({ "coins": coin }),
            Thing::Plain(name) => return Err(format!("No item or coin is called {}", quoted(name))),
        };
        self.with_count(line, "count")
    }

    pub fn kit_line(&self) -> Result<Value, String> {
        let mut line = match (&self.thing, self.count.dice) {
            (Thing::Coin(coin), None) => return self.with_count(json!({ "coins": coin }), "count"),
            (Thing::Item(item), None) => return self.with_count(json!({ "item": item }), "count"),
            (Thing::Plain(name), None) => return self.with_count(json!({ "name": name }), "count"),
            (Thing::Coin(coin), Some(_)) => self.with_count(json!({ "coins": coin }), "roll")?,
            (_, Some(_)) => return Err("In a kit, only a number of coins can be rolled".to_owned()),
        };
        if let Some(times) = self.times {
            line["times"] = times.into();
        }
        Ok(line)
    }

    fn with_count(&self, mut line: Value, key: &str) -> Result<Value, String> {
        let count = self.count.to_value()?;
        if count != 1 {
            line[key] = count;
        }
        Ok(line)
    }
}

fn reader(ruleset: Ruleset<'_>) -> PriceReader {
    PriceReader::new(&Money::read(ruleset, &Layers::default()))
}

/// A loot line that takes its share of the picks and gives nothing. It must still name something.
pub fn nothing_line(ruleset: Ruleset<'_>) -> Value {
    match ruleset.coins().min_by_key(|coin| coin.get("value").int()) {
        Some(coin) => json!({ "coins": id_of(coin), "count": NEVER }),
        None => json!({ "filter": { "category": id_of(ruleset.categories().nth(0)) }, "count": NEVER }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::check::rules::testing::document;

    #[test]
    fn a_line_is_read_as_people_say_it() {
        let coin = |id, value| json!({ "id": id, "label": id, "value": value });
        let patch = json!({ "E/label": "Torch", "items/currencies/0/units": [coin("silver", 1), coin("gold", 10)] });
        let document = document(&patch.to_string());
        let read = |text| Gift::read(Ruleset::new(&document), text).unwrap();
        for (text, line) in [
            ("3 torches", json!({ "item": "goods/thing", "count": 3 })),
            ("3 x torch", json!({ "item": "goods/thing", "count": 3 })),
            ("1 gp 5 sp", json!({ "coins": "silver", "count": 15 })),
            ("2d4 x 10 gp", json!({ "coins": "gold", "roll": "2d4", "times": 10 })),
            ("A letter from home", json!({ "name": "A letter from home" })),
        ] {
            assert_eq!(read(text).kit_line(), Ok(line), "{text}");
        }
        assert_eq!(read("d4+1 torches").loot_line(), Ok(json!({ "item": "goods/thing", "count": "1d4+1" })));
        assert_eq!(read("2 hats").loot_line().unwrap_err(), "No item or coin is called \"hats\"");
        assert!(read("1d4 torches").kit_line().is_err() && read("2d4 x 10 gp").loot_line().is_err());
    }

    #[test]
    fn a_list_is_parted_at_its_commas_but_not_inside_a_name() {
        let document = document(r#"{ "E/label": "Rope, silk" }"#);
        let gifts = Gift::read_list(Ruleset::new(&document), "2 rope, silk, 12 silver，a locket,").unwrap();
        assert_eq!(
            Value::from_iter(gifts.iter().map(|gift| gift.kit_line().unwrap())),
            json!([{ "item": "goods/thing", "count": 2 }, { "coins": "silver", "count": 12 }, { "name": "a locket" }])
        );
    }
}
