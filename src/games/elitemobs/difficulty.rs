//! A dungeon's difficulties: the tier each counts as, which filters match it, and the level it syncs to.

use crate::{document::Node, games::minecraft::plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sync {
    Absolute(i32),
    Relative(i32),
}

impl Sync {
    /// `None` when the value is absent or unreadable.
    pub fn read(node: Node<'_>) -> Option<Self> {
        let text = node.as_text()?.trim();
        text.parse().ok().map(if text.starts_with(['+', '-']) { Self::Relative } else { Self::Absolute })
    }

    /// The level that gear is held to in a dungeon of this level; `None` for no sync.
    pub fn at(self, level: i64) -> Option<i64> {
        match self {
            Self::Absolute(fixed) => (fixed > 0).then_some(fixed.into()),
            Self::Relative(offset) => (level >= 0).then(|| (level + i64::from(offset)).max(1)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub name: String,
    id: Option<String>,
    /// `0`, `1` or `2`, or else its own id or name.
    pub tier: String,
}

#[derive(Clone, Debug)]
pub struct Difficulties {
    pub all: Vec<Difficulty>,
    /// The tiers are easy, medium and hard, not normal, hard and mythic.
    is_old: bool,
}

fn normalised(text: &str) -> String {
    plain(text).to_lowercase()
}

pub fn is_dynamic(package: Node<'_>) -> bool {
    package.get("contentType").str().is_some_and(|kind| kind.eq_ignore_ascii_case("DYNAMIC_DUNGEON"))
}

pub fn is_known_tier(tier: &str) -> bool {
    matches!(tier, "0" | "1" | "2")
}

/// The values of a `difficultyID`, whether it is one or a list.
pub fn filter_values(filter: Node<'_>) -> Vec<Node<'_>> {
    if filter.is_list() { filter.items().collect() } else { filter.present().into_iter().collect() }
}

impl Difficulties {
    pub fn of(package: Node<'_>) -> Self {
        let own = |node: Node<'_>| {
            (plain(node.get("name").as_text().unwrap_or_default()), node.get("id").as_text().map(normalised))
        };
        Self::new(package.get("difficulties").items().map(own).collect())
    }

    /// For a boss whose dungeon is not at hand.
    pub fn standard() -> Self {
        Self::new(["Normal", "Hard", "Mythic"].map(|name| (name.to_owned(), None)).into())
    }

    fn new(declared: Vec<(String, Option<String>)>) -> Self {
        let by_id =
            |words: [&str; 2]| declared.iter().any(|(_, id)| id.as_deref().is_some_and(|id| words.contains(&id)));
        let by_name = |words: [&str; 2]| declared.iter().any(|(name, _)| words.contains(&&*name.to_lowercase()));
        let (standard, old) = (["normal", "mythic"], ["easy", "medium"]);
        let is_old = !by_id(standard) && (by_id(old) || (by_name(old) && !by_name(standard)));
        let mut difficulties = Self { all: Vec::new(), is_old };
        for (name, id) in declared {
            let (id, word) = (id.filter(|id| !id.is_empty()), name.to_lowercase());
            let known =
                id.as_deref().and_then(|id| difficulties.tier_of_word(id)).or_else(|| difficulties.tier_of_word(&word));
            let tier = known.map(str::to_owned).or_else(|| id.clone()).unwrap_or(word);
            difficulties.all.push(Difficulty { name, id, tier });
        }
        difficulties
    }

    fn tier_of_word(&self, word: &str) -> Option<&'static str> {
        match word {
            "0" | "normal" | "easy" => Some("0"),
            "hard" if self.is_old => Some("2"),
            "1" | "medium" | "hard" => Some("1"),
            "2" | "mythic" => Some("2"),
            _ => None,
        }
    }

    /// The tier that a filter's value stands for.
    pub fn tier(&self, value: &str) -> String {
        let value = normalised(value);
        let declared = self.all.iter().find(|difficulty| difficulty.id.as_ref() == Some(&value));
        declared.map(|difficulty| &*difficulty.tier).or_else(|| self.tier_of_word(&value)).unwrap_or(&value).to_owned()
    }

    /// Whether a filter lets something through on a difficulty. No filter lets everything through.
    pub fn admit(&self, filter: Option<&[String]>, difficulty: &Difficulty) -> bool {
        filter.is_none_or(|values| values.iter().any(|value| self.tier(value) == difficulty.tier))
    }
}
