//! Which items are variants of which, as their names and ids tell.

use rustc_hash::FxHashMap;

use super::{Request, Variation, derive};
use crate::{
    odds::Dice,
    ruleset::{
        edit::templates::rarity_rank,
        model::{Item, ItemData, Layers, Money, Ruleset, id_of, label_of},
        schema::id_kinds,
    },
    text::words::id_from_label,
};

const USUAL_PRICE_FACTOR: f64 = 4.0;

impl Variation {
    /// What follows the name of the base.
    pub(super) fn label_ending(&self) -> String {
        match self {
            Self::Plus(bonus) => format!(" +{bonus}"),
            Self::DamageType(word) => format!(" ({word})"),
        }
    }

    /// What follows the id of the base.
    pub(super) fn id_ending(&self) -> String {
        match self {
            Self::Plus(bonus) => format!("-plus-{bonus}"),
            Self::DamageType(word) if word.is_ascii() => format!("-{}", id_from_label(word, '-', "type", |_| false)),
            // Each word needs an ending of its own that does not depend on the other words.
            Self::DamageType(word) => word.chars().take(3).map(|letter| format!("-{:x}", u32::from(letter))).collect(),
        }
    }
}

/// False once the author has given a variant a name of their own.
pub(super) fn is_named_as(variant: Item<'_>, variation: &Variation) -> bool {
    variant.label().ends_with(&variation.label_ending())
}

pub(super) struct Families<'a> {
    ruleset: Ruleset<'a>,
    variations: Vec<Variation>,
    by_label: FxHashMap<&'a str, Item<'a>>,
    by_id: FxHashMap<(&'a str, &'a str), Item<'a>>,
}

impl<'a> Families<'a> {
    pub fn of(ruleset: Ruleset<'a>) -> Self {
        // A fake may have the very name of what it imitates.
        let real = ruleset.items().filter(|item| !item.is_fake());
        Self {
            ruleset,
            variations: [Variation::BONUSES.to_vec(), Variation::damage_types(ruleset)].concat(),
            by_label: real.clone().map(|item| (item.label(), item)).collect(),
            by_id: real.map(|item| ((item.catalog, item.id()), item)).collect(),
        }
    }

    pub fn variant(&self, base: Item<'_>, variation: &Variation) -> Option<Item<'a>> {
        let label = format!("{}{}", base.label(), variation.label_ending());
        let id = format!("{}{}", base.id(), variation.id_ending());
        self.find(base, Some(&label), Some(&id))
    }

    /// The item itself, unless it is a variant.
    pub fn base_of<'s>(&self, item: Item<'s>) -> Item<'s>
    where
        'a: 's,
    {
        let base = |variation: &Variation| {
            let label = item.label().strip_suffix(&variation.label_ending());
            self.find(item, label, item.id().strip_suffix(&variation.id_ending()))
        };
        self.variations.iter().find_map(base).unwrap_or(item)
    }

    /// The item of that name, or else of that id in the catalog of `relative`. It has the category of `relative`.
    fn find(&self, relative: Item<'_>, label: Option<&str>, id: Option<&str>) -> Option<Item<'a>> {
        let by_id: &FxHashMap<(&str, &str), Item<'a>> = &self.by_id;
        let named = label.and_then(|label| self.by_label.get(label)).copied();
        let numbered = id.and_then(|id| by_id.get(&(relative.catalog, id)).copied());
        named.into_iter().chain(numbered).find(|item| item.category() == relative.category())
    }

    pub fn likely_request(&self, bases: &[Item<'a>]) -> Request {
        let made = |variation: &&Variation| bases.iter().any(|base| self.variant(*base, variation).is_some());
        let mut variations: Vec<Variation> = self.variations.iter().filter(made).cloned().collect();
        if variations.iter().any(Variation::is_bonus) {
            variations.retain(Variation::is_bonus);
        } else if variations.is_empty() {
            variations = match bases.iter().any(|base| derive::takes_bonus(self.ruleset, *base)) {
                true => Variation::BONUSES.to_vec(),
                false => Variation::damage_types(self.ruleset),
            };
        }
        let neighbours = || bases.iter().flat_map(|base| self.neighbours(*base));
        let money = Money::read(self.ruleset, &Layers::default());
        let worth = |item: Item<'_>| money.amount(item.cost()).map(|cost| cost.worth() as f64).filter(|it| *it > 0.0);
        let factor = neighbours().find_map(|(lesser, greater)| Some(worth(greater)? / worth(lesser)?));
        let rank = |item: Item<'_>| rarity_rank(self.ruleset, item.rarity());
        let step = neighbours().find_map(|(lesser, greater)| rank(greater)?.checked_sub(rank(lesser)?));
        Request {
            extra_damage: self.likely_extra_damage(bases),
            rarity_step: step.unwrap_or(1),
            price_factor: factor.map_or(USUAL_PRICE_FACTOR, |factor| (factor * 100.0).round() / 100.0),
            gained_tag: self.tag_like(&["magic", "魔法", "마법"], &["non", "un"]),
            lost_tag: self.tag_like(&["mundane", "nonmagic", "non-magic"], &[]),
            variations,
        }
    }

    /// Each two bonus variants that are one step apart. Their base cannot tell what a step is, as it may have changed.
    fn neighbours(&self, base: Item<'a>) -> impl Iterator<Item = (Item<'a>, Item<'a>)> {
        let [first, second, third] = Variation::BONUSES.map(|variation| self.variant(base, &variation));
        first.zip(second).into_iter().chain(second.zip(third))
    }

    fn likely_extra_damage(&self, bases: &[Item<'a>]) -> Option<Dice> {
        let typed = self.variations.iter().filter(|variation| !variation.is_bonus());
        let weapons = bases.iter().filter(|base| base.data.has("attack"));
        let mut made = weapons.flat_map(|base| typed.clone().filter_map(|it| Some((*base, self.variant(*base, it)?))));
        let Some((base, variant)) = made.next() else { return Some(derive::usual_extra_damage(self.ruleset)) };
        let extra = variant.data.at("attack/plus").nth(base.data.at("attack/plus").len());
        extra.get("dice").str().and_then(Dice::parse).or_else(|| Some(Dice::fixed(extra.get("flat").int()? as i32)))
    }

    /// The first tag whose label has one of these words, and none of the beginnings that would turn it round.
    fn tag_like(&self, words: &[&str], denials: &[&str]) -> Option<String> {
        let tag = self.ruleset.list(&id_kinds::TAG).items().find(|tag| {
            let label = label_of(*tag).to_lowercase();
            words.iter().any(|word| label.contains(word)) && !denials.iter().any(|denial| label.starts_with(denial))
        });
        tag.map(|tag| id_of(tag).to_owned())
    }
}
