//! Answers as text: how each is shown, which words are offered for it, and how what is typed is read.

use serde_json::{Value, json};

use super::{
    Answers, BonusTo, Hindrance, Price, Question, Regains, Spell, Template,
    builder::{find, is_called},
    peers::shot_tags,
    terms,
    weapon::known_ammunition,
};
use crate::{
    document::Node,
    odds::Dice,
    ruleset::{
        edit::{amount::TypedAmount, gifts::LIST_JOINTS},
        model::{ItemData, Layers, Money, PriceReader, Ruleset, id_of, label_of},
        schema::{id_kinds, paths},
    },
    shape::Kind,
    text::{
        number::{self, Decimal},
        words::{listed, numeral, quoted},
    },
};

const SPELLS: [(Spell, &str); 3] = [(Spell::Harms, "Harms"), (Spell::Heals, "Heals"), (Spell::Hinders, "Hinders")];
const HINDRANCES: [(Hindrance, &str); 4] = [
    (Hindrance::Weakens, "Weakens rolls"),
    (Hindrance::Exposes, "Lowers defense"),
    (Hindrance::Holds, "Holds fast"),
    (Hindrance::Stuns, "Stuns"),
];
const BINDS: [(bool, &str); 2] = [(false, "No"), (true, "Yes")];
const REGAINS: [(Regains, &str); 2] = [(Regains::All, "All"), (Regains::Nothing, "Nothing")];
const HANDS: [(u32, &str); 3] = [(0, "None"), (1, "One"), (2, "Two")];

/// Reads and writes the answers to one template's questions.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub ruleset: Ruleset<'a>,
    pub template: Template,
}

impl Question {
    /// Whether its few options are all that it takes, and are shown side by side.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Spell | Self::Hindrance | Self::Binds | Self::Hands)
    }

    /// For a question that is answered with the name of a declared thing: its kind, and whether a new one will do.
    fn names(self) -> Option<(&'static Kind, bool)> {
        Some(match self {
            Self::Category => (&id_kinds::CATEGORY, true),
            Self::Condition => (&id_kinds::CONDITION, true),
            Self::Save => (&id_kinds::SAVE, true),
            Self::Skill => (&id_kinds::SKILL, true),
            Self::Rest => (&id_kinds::REST, true),
            Self::Seller => (&id_kinds::SELLER, true),
            Self::Rarity => (&id_kinds::RARITY, true),
            Self::Ability => (&id_kinds::ABILITY, false),
            Self::Tier => (&id_kinds::THREAT_TIER, false),
            Self::Loot => (&id_kinds::TABLE, true),
            _ => return None,
        })
    }

    /// Whether a word that is not among its options is declared as a new thing.
    pub fn takes_new_names(self) -> bool {
        matches!(self, Self::DamageType | Self::Ammunition | Self::Tags) || self.names().is_some_and(|(_, is)| is)
    }

    /// Whether only one of its options will do, and they are too many to stand side by side.
    pub fn is_pick(self) -> bool {
        matches!(self, Self::Catalog | Self::BonusTo | Self::PenaltyTo) || self.names().is_some_and(|(_, new)| !new)
    }

    /// The answer to a question that [names](Self::names) a thing.
    fn name(self, answers: &mut Answers) -> Option<&mut Option<String>> {
        Some(match self {
            Self::Category => &mut answers.category,
            Self::Condition => &mut answers.condition,
            Self::Save => &mut answers.save,
            Self::Skill => &mut answers.skill,
            Self::Rest => &mut answers.rest,
            Self::Seller => &mut answers.seller,
            Self::Rarity => &mut answers.rarity,
            Self::Ability => &mut answers.ability,
            Self::Tier => &mut answers.tier,
            Self::Loot => &mut answers.loot,
            _ => return None,
        })
    }
}

impl<'a> Wording<'a> {
    pub fn shown(self, question: Question, answers: &Answers) -> String {
        let ruleset = self.ruleset;
        let text = |answer: &Option<String>| answer.clone().unwrap_or_default();
        let tag = |id: &String| ruleset.label(&id_kinds::TAG, id).to_owned();
        let figure = |answer: Option<f64>| answer.map(numeral).unwrap_or_default();
        match question {
            Question::Name => answers.name.clone(),
            Question::Summary => answers.summary.clone(),
            Question::AttackName => answers.attack_name.clone(),
            Question::DamageType => text(&answers.damage_type),
            Question::Ammunition => answers.ammunition.as_ref().map(tag).unwrap_or_default(),
            Question::Tags => answers.tags.iter().map(tag).collect::<Vec<_>>().join(", "),
            Question::Original => ruleset.item(&text(&answers.original)).map_or("", |item| item.label()).to_owned(),
            Question::Catalog => ruleset.catalog(&text(&answers.catalog)).map_or("", |it| it.label()).to_owned(),
            Question::Price => answers.price.as_ref().map(|price| self.price_words(price)).unwrap_or_default(),
            Question::Amount => answers.amount.map(|dice| dice.to_string()).unwrap_or_default(),
            Question::Weight => figure(answers.weight),
            Question::Distance => figure(answers.distance),
            Question::Burst => figure(answers.burst),
            Question::Protection => numeral(answers.protection),
            Question::Rounds => answers.rounds.to_string(),
            Question::Difficulty => answers.difficulty.to_string(),
            Question::Charges => answers.charges.to_string(),
            Question::Bonus => format!("{:+}", answers.bonus.amount),
            Question::Penalty => format!("{:+}", -answers.penalty.amount),
            Question::BonusTo => word_for(&self.bonus_targets(), &answers.bonus.to),
            Question::PenaltyTo => word_for(&self.bonus_targets(), &answers.penalty.to),
            Question::Spell => word_for(&SPELLS, &answers.spell),
            Question::Hindrance => word_for(&HINDRANCES, &answers.hindrance),
            Question::Binds => word_for(&BINDS, &answers.binds),
            Question::Hands => word_for(&HANDS, &answers.hands),
            Question::Regains => match answers.regains {
                Regains::Amount(dice) => dice.to_string(),
                other => word_for(&REGAINS, &other),
            },
            _ => {
                let name = question.name(&mut answers.clone()).and_then(Option::take).unwrap_or_default();
                question.names().map_or(name.as_str(), |(kind, _)| ruleset.label(kind, &name)).to_owned()
            }
        }
    }

    /// The words that can be picked.
    pub fn options(self, question: Question) -> Vec<String> {
        let ruleset = self.ruleset;
        let labels = |list: Node<'a>| list.items().map(|thing| label_of(thing).to_owned()).collect();
        match question {
            Question::Original => ruleset.items().map(|item| item.label().to_owned()).collect(),
            Question::Catalog => self.catalogs().map(|header| label_of(header).to_owned()).collect(),
            Question::Tags => labels(ruleset.at(paths::TAGS)),
            Question::Ammunition => {
                shot_tags(ruleset).into_iter().map(|id| ruleset.label(&id_kinds::TAG, id).to_owned()).collect()
            }
            Question::DamageType => self.damage_types().into_iter().map(str::to_owned).collect(),
            Question::Difficulty => words_of(&self.difficulties()),
            Question::BonusTo | Question::PenaltyTo => words_of(&self.bonus_targets()),
            Question::Spell => words_of(&SPELLS),
            Question::Hindrance => words_of(&HINDRANCES),
            Question::Binds => words_of(&BINDS),
            Question::Regains => words_of(&REGAINS),
            Question::Hands if self.template == Template::Light => words_of(&HANDS[..2]),
            Question::Hands => words_of(&HANDS[1..]),
            _ => question.names().map(|(kind, _)| labels(ruleset.list(kind))).unwrap_or_default(),
        }
    }

    /// What a number counts, or for a difficulty what the ladder calls it.
    pub fn suffix(self, question: Question, text: &str, answers: &Answers) -> String {
        match question {
            Question::Difficulty if value_for(&self.difficulties(), text.trim()).is_ok() => {
                answers.difficulty.to_string()
            }
            Question::Difficulty => word_for(&self.difficulties(), &answers.difficulty),
            _ if self.is_new(question, text) => "new".to_owned(),
            _ => question.unit(self.ruleset).to_owned(),
        }
    }

    /// Whether a text names something that the ruleset does not have yet.
    fn is_new(self, question: Question, text: &str) -> bool {
        let is_unknown = |kind, name: &str| !name.trim().is_empty() && find(self.ruleset, kind, name).is_none();
        match question {
            _ if text.trim().is_empty() => false,
            Question::Tags => text.split(LIST_JOINTS).any(|name| is_unknown(&id_kinds::TAG, name)),
            Question::Ammunition => known_ammunition(self.ruleset, text).is_none(),
            Question::DamageType => !self.damage_types().iter().any(|own| id_kinds::DAMAGE_TYPE.same_name(text, own)),
            _ => question.names().is_some_and(|(kind, takes_new)| takes_new && is_unknown(kind, text)),
        }
    }

    /// Puts what was typed in the answers, or says why it is no answer.
    pub fn read(self, question: Question, text: &str, answers: &mut Answers) -> Result<(), String> {
        let (ruleset, text) = (self.ruleset, text.trim());
        let given = Some(text).filter(|text| !text.is_empty());
        let measure = |text: &str| {
            let bare = text.strip_suffix(question.unit(ruleset)).unwrap_or(text);
            let number = number::read(bare, Some(Decimal::Point))?;
            if (0.0..=10_000.0).contains(&number) {
                Ok(number)
            } else {
                Err("Type a number from 0 to 10000".to_owned())
            }
        };
        match question {
            Question::Name => answers.name = text.to_owned(),
            Question::Summary => answers.summary = text.to_owned(),
            Question::AttackName => answers.attack_name = text.to_owned(),
            Question::DamageType => answers.damage_type = given.map(str::to_owned),
            Question::Ammunition => answers.ammunition = given.map(str::to_owned),
            Question::Tags => {
                let names = text.split(LIST_JOINTS).map(str::trim).filter(|name| !name.is_empty());
                answers.tags = names.map(str::to_owned).collect();
            }
            Question::Original => {
                let item = ruleset.items().find(|item| is_called(item.entry, text));
                answers.original = Some(item.ok_or("Pick one of the ruleset's items")?.reference().to_string());
            }
            Question::Catalog => {
                let header = self.catalogs().find(|header| is_called(*header, text));
                answers.catalog = Some(id_of(header.ok_or("Pick one of the catalogs")?).to_owned());
            }
            Question::Price => answers.price = given.map(|text| self.price(text, answers)).transpose()?,
            Question::Amount => answers.amount = given.map(roll).transpose()?,
            Question::Weight => answers.weight = given.map(measure).transpose()?,
            Question::Distance => answers.distance = given.map(measure).transpose()?,
            Question::Burst => answers.burst = given.map(measure).transpose()?,
            Question::Protection => answers.protection = measure(text)?,
            Question::Rounds => answers.rounds = whole(text, 1, 14_400)? as u32,
            Question::Charges => answers.charges = whole(text, 1, 100)? as u32,
            Question::Difficulty => {
                answers.difficulty = value_for(&self.difficulties(), text).or_else(|_| whole(text, 1, 100))?;
            }
            Question::Bonus => answers.bonus.amount = whole(given.unwrap_or("0"), -100, 100)?,
            Question::Penalty => answers.penalty.amount = whole(text, -100, 100)?.abs(),
            Question::BonusTo => answers.bonus.to = value_for(&self.bonus_targets(), text)?,
            Question::PenaltyTo => answers.penalty.to = value_for(&self.bonus_targets(), text)?,
            Question::Spell => answers.spell = value_for(&SPELLS, text)?,
            Question::Hindrance => answers.hindrance = value_for(&HINDRANCES, text)?,
            Question::Binds => answers.binds = value_for(&BINDS, text)?,
            Question::Hands => answers.hands = value_for(&HANDS, text)?,
            Question::Regains if matches!(text, "" | "0") => answers.regains = Regains::Nothing,
            Question::Regains => {
                answers.regains = value_for(&REGAINS, text).or_else(|_| roll(text).map(Regains::Amount))?;
            }
            _ => return self.read_name(question, given, answers),
        }
        Ok(())
    }

    /// Keeps the id of a thing that exists, and else the name as it was typed.
    fn read_name(self, question: Question, name: Option<&str>, answers: &mut Answers) -> Result<(), String> {
        let Some(((kind, takes_new), answer)) = question.names().zip(question.name(answers)) else { return Ok(()) };
        let known = name.and_then(|name| find(self.ruleset, kind, name));
        if let Some(name) = name.filter(|_| known.is_none() && !takes_new) {
            return Err(format!("There is no {} {}", kind.noun, quoted(name)));
        }
        *answer = known.or(name).map(str::to_owned);
        Ok(())
    }

    fn catalogs(self) -> impl Iterator<Item = Node<'a>> {
        let fitting = self.ruleset.catalogs().filter(move |catalog| catalog.holds == self.template.holds());
        fitting.map(|catalog| catalog.header)
    }

    /// The declared ones, or where any word passes, those that items deal.
    fn damage_types(self) -> Vec<&'a str> {
        if let Some(declared) = self.ruleset.at(paths::DAMAGE_TYPES).present() {
            return declared.strs().collect();
        }
        let dealt = self
            .ruleset
            .items()
            .flat_map(|item| [item.own_value(item.data.at("attack/damage/type")), item.data.at("use/damageType")]);
        let mut words: Vec<&str> = dealt.filter_map(Node::str).collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    fn difficulties(self) -> Vec<(i64, &'a str)> {
        let steps = self.ruleset.difficulties().filter(|(_, number)| number.fract() == 0.0);
        steps.map(|(label, number)| (number as i64, label)).collect()
    }

    fn bonus_targets(self) -> Vec<(BonusTo, &'a str)> {
        let ruleset = self.ruleset;
        let mut targets = Vec::new();
        if ruleset.at("combat").exists() {
            targets.extend([(BonusTo::Defense, "Defense"), (BonusTo::Attacks, "Attacks"), (BonusTo::Damage, "Damage")]);
        }
        targets.push((BonusTo::Checks, "All checks"));
        if !ruleset.saves().is_empty() {
            targets.push((BonusTo::Saves, "All saves"));
        }
        let mut each = |list: Node<'a>, target: fn(String) -> BonusTo| {
            targets.extend(list.items().map(|thing| (target(id_of(thing).to_owned()), label_of(thing))));
        };
        each(ruleset.abilities(), BonusTo::Ability);
        each(ruleset.skills(), BonusTo::Skill);
        each(ruleset.saves(), BonusTo::Save);
        targets
    }

    fn price_words(self, price: &Price) -> String {
        let reader = PriceReader::new(&Money::read(self.ruleset, &Layers::default()));
        let words = reader.write(&json!({ "amount": price.amount, "unit": price.coin }));
        words.unwrap_or_else(|| format!("{} {}", price.amount, price.coin))
    }

    /// A bare number is in the coin that was suggested. In a ruleset without money, a price names its first coin.
    fn price(self, text: &str, answers: &Answers) -> Result<Price, String> {
        let money = Money::read(self.ruleset, &Layers::default());
        if money.coins.is_empty() {
            let text = number::plain(text);
            let (amount, coin) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
            let coin = if coin.is_empty() { terms::COINS.label(self.ruleset) } else { coin };
            return Ok(Price { amount: whole(amount, 0, 1_000_000_000)? as u64, coin: coin.to_owned() });
        }
        let implied = answers.price.as_ref().map(|price| price.coin.as_str());
        let cost = PriceReader::new(&money).read(text, implied, Some(Decimal::Point))?;
        Ok(Price {
            amount: cost["amount"].as_u64().unwrap_or(0),
            coin: cost["unit"].as_str().unwrap_or_default().to_owned(),
        })
    }
}

fn words_of<T>(table: &[(T, &str)]) -> Vec<String> {
    table.iter().map(|(_, word)| (*word).to_owned()).collect()
}

fn word_for<T: PartialEq>(table: &[(T, &str)], value: &T) -> String {
    table.iter().find(|(own, _)| own == value).map_or("", |(_, word)| word).to_owned()
}

fn value_for<T: Clone>(table: &[(T, &str)], text: &str) -> Result<T, String> {
    let found = table.iter().find(|(_, word)| word.to_lowercase() == text.to_lowercase());
    found.map(|(value, _)| value.clone()).ok_or_else(|| format!("Pick {}", listed(words_of(table), "or")))
}

fn whole(text: &str, least: i64, most: i64) -> Result<i64, String> {
    let number = number::read(text, Some(Decimal::Point)).ok().filter(|number| number.fract() == 0.0);
    let number = number.map(|number| number as i64).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("Type a whole number from {least} to {most}"))
}

/// Dice, or a number.
fn roll(text: &str) -> Result<Dice, String> {
    match TypedAmount::read(text)?.to_value()? {
        Value::String(dice) => Dice::parse(&dice).ok_or_else(|| format!("{} cannot be rolled", quoted(text))),
        _ => whole(text, 1, 100).map(|number| Dice::fixed(number as i32)),
    }
}
