//! What a value reference reads in the end, through any number of derived values.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::Node,
    ruleset::{model::Ruleset, schema::paths},
};

/// The one source that a value reference names, such as `derived` and `"defense"`.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub key: &'a str,
    /// Empty for a source that names nothing, such as `const`.
    pub name: &'a str,
}

impl<'a> Source<'a> {
    /// The source of a reference and the value of its key.
    pub fn of(reference: Node<'a>) -> Option<(Self, Node<'a>)> {
        let (key, value) = reference.members().find(|(key, _)| *key != "read")?;
        Some((Self { key, name: value.str().unwrap_or_default() }, value))
    }

    pub fn is_skill(self) -> bool {
        matches!(self.key, "skillMod" | "saveMod")
    }
}

/// The references that a derived value reads.
pub fn inputs(derived: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    let one = match derived.get("op").str() {
        Some("stepTable") => derived.get("from"),
        _ => derived.get("of"),
    };
    one.items().chain(one.is_object().then_some(one))
}

/// Every source that a reference reads, through derived values, caps and the proficiency bonus. The name of a
/// `listSum` is that of its list.
pub fn sources_reached<'a>(ruleset: Ruleset<'a>, reference: Node<'a>) -> Vec<Source<'a>> {
    let (mut pending, mut seen, mut found) = (vec![reference], FxHashSet::default(), Vec::new());
    while let Some(reference) = pending.pop() {
        let Some((mut source, value)) = Source::of(reference) else { continue };
        source.name = value.get("list").str().unwrap_or(source.name);
        if !seen.insert((source.key, source.name)) {
            continue;
        }
        if source.key == "derived" {
            let derived = ruleset.derived().by_id(source.name);
            pending.extend(inputs(derived).chain([derived.get("from")]));
        } else if source.is_skill() {
            let list = if source.key == "skillMod" { ruleset.skills() } else { ruleset.saves() };
            pending.extend([list.by_id(source.name).get("cap"), ruleset.at("resolution/proficiency/bonus")]);
        }
        found.push(source);
    }
    found
}

/// What a value reads in the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    /// Something that changes during play, in an author's words.
    pub live: Option<&'static str>,
    /// Whether it reads an ability that is itself computed.
    pub computed_ability: bool,
}

impl Reads {
    fn and(self, other: Self) -> Self {
        Self { live: self.live.or(other.live), computed_ability: self.computed_ability || other.computed_ability }
    }
}

#[derive(Debug, Default)]
pub struct Formulas {
    /// Each derived value's position and what it reads.
    derived: FxHashMap<Box<str>, (usize, Reads)>,
    /// The position of the first derived value that reads a skill or a save.
    first_reading_skill: Option<usize>,
}

impl Formulas {
    pub fn new(ruleset: Ruleset<'_>) -> Self {
        let mut formulas = Self::default();
        for (position, derived) in ruleset.derived().items().enumerate() {
            let sources = inputs(derived).filter_map(Source::of).map(|(source, _)| source);
            let own = Reads { live: derived.at("from/liveState").present().map(|_| "a state"), ..Reads::default() };
            let reads = sources.clone().map(|source| formulas.reads(ruleset, source)).fold(own, Reads::and);
            if sources.clone().any(Source::is_skill) {
                formulas.first_reading_skill.get_or_insert(position);
            }
            if let Some(id) = derived.get("id").str() {
                formulas.derived.entry(id.into()).or_insert((position, reads));
            }
        }
        formulas
    }

    /// The position of the derived value that a source names.
    pub fn position(&self, source: Source<'_>) -> Option<usize> {
        self.derived.get(source.name).filter(|_| source.key == "derived").map(|(position, _)| *position)
    }

    /// Whether a source can be worked out only once skills and saves are.
    pub fn needs_skills(&self, source: Source<'_>) -> bool {
        source.is_skill()
            || self.position(source).zip(self.first_reading_skill).is_some_and(|(own, first)| first <= own)
    }

    pub fn reads(&self, ruleset: Ruleset<'_>, source: Source<'_>) -> Reads {
        let live = |what| Reads { live: Some(what), ..Reads::default() };
        let computed = |computed_ability| Reads { computed_ability, ..Reads::default() };
        let is_computed = |id: &str| ruleset.abilities().by_id(id).has("value");
        match source.key {
            "liveTrack" => live("a track"),
            "livePool" => live("a pool"),
            "itemStat" => live("the items held"),
            "derived" => self.derived.get(source.name).map(|(_, reads)| *reads).unwrap_or_default(),
            "abilityScore" | "abilityMod" => computed(is_computed(source.name)),
            "abilityModFromField" => computed(ruleset.abilities().items().any(|ability| ability.has("value"))),
            "skillMod" | "saveMod" => {
                let list = if source.key == "skillMod" { paths::SKILLS } else { paths::SAVES };
                let skill = ruleset.at(list).by_id(source.name);
                let cap = Source::of(skill.get("cap")).filter(|(cap, _)| !cap.is_skill());
                let cap = cap.map(|(cap, _)| self.reads(ruleset, cap)).unwrap_or_default();
                cap.and(computed(skill.get("ability").str().is_some_and(is_computed)))
            }
            _ => Reads::default(),
        }
    }
}

/// The references that skills and saves are made from, and which therefore may not read one.
pub fn parts_of_skills(ruleset: Ruleset<'_>) -> impl Iterator<Item = Node<'_>> {
    let each = move |list, path| ruleset.at(list).items().map(move |member| member.at(path));
    let of_skills = [paths::SKILLS, paths::SAVES, paths::SECTIONS]
        .into_iter()
        .flat_map(move |list| each(list, "cap").chain(each(list, "untrained/add")));
    let all = of_skills.chain(each(paths::ABILITIES, "checkAdd")).chain([ruleset.at("resolution/proficiency/bonus")]);
    all.filter(|reference| reference.is_object())
}
