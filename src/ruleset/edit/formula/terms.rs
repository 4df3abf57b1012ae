//! The values of a sheet, by the names that a formula has for them.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{helpers::is_helper, parse::is_sign};
use crate::{
    document::{Node, Syntax, Text},
    ruleset::{
        model::{Ruleset, id_of, label_of},
        preview::sheet::words,
        schema::paths,
    },
    text::{
        number,
        words::{free_label, joined, nearest},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// No other term has it.
    pub name: String,
    /// What sort of thing it is: "ability".
    pub noun: &'static str,
    pub reference: Value,
    pub(super) is_whole: bool,
}

#[derive(Debug, Default)]
pub struct Terms {
    /// Those that are offered, and after them those that were only met in a formula.
    terms: Vec<Term>,
    offered: usize,
    /// Each name and each other way to say it, [folded](fold), with the position of its term.
    spellings: FxHashMap<String, usize>,
    /// The ids of the derived values that can be a fraction.
    fractional: FxHashSet<String>,
}

/// Text without what people vary freely: letter case, character width and the number of spaces.
pub(super) fn fold(text: &str) -> String {
    joined(number::plain(text).to_lowercase().split(' '), " ")
}

impl Terms {
    pub fn new(ruleset: Ruleset<'_>) -> Self {
        let mut terms = Self::default();
        for derived in ruleset.derived().items() {
            if !terms.gives_whole(ruleset, derived) {
                terms.fractional.insert(id_of(derived).to_owned());
            }
        }
        let mut aliases = Vec::new();
        for (noun, reference, others) in offers(ruleset) {
            let position = terms.add(ruleset, noun, reference);
            aliases.extend(others.into_iter().map(|alias| (fold(&alias), position)));
        }
        for (alias, position) in aliases.into_iter().filter(|(alias, _)| can_be_a_name(alias)) {
            terms.spellings.entry(alias).or_insert(position);
        }
        Self { offered: terms.terms.len(), ..terms }
    }

    pub fn offered(&self) -> &[Term] {
        &self.terms[..self.offered]
    }

    /// The term for a reference that a file has. One that is not offered gets a name now.
    pub(super) fn learn(&mut self, ruleset: Ruleset<'_>, reference: Node<'_>) -> Term {
        let mut value = reference.to_value();
        if let Some(keys) = value.as_object_mut() {
            keys.retain(|key, part| key != "$comment" && (key != "read" || part != "value"));
        }
        if let Some(keys) = value.get_mut("itemStat").and_then(Value::as_object_mut) {
            keys.retain(|key, part| key != "default" || part.as_f64() != Some(0.0));
        }
        let known = self.terms.iter().position(|term| term.reference == value);
        let position = known.unwrap_or_else(|| self.add(ruleset, "value", value));
        self.terms[position].clone()
    }

    /// A name that is taken gets its noun after it, as a save that is called like an ability must.
    fn add(&mut self, ruleset: Ruleset<'_>, noun: &'static str, reference: Value) -> usize {
        let text = Text::new("", &reference.to_string(), Syntax::JSON);
        let is_taken = |name: &str| !can_be_a_name(name) || self.spellings.contains_key(&fold(name));
        let mut name = joined(words(ruleset, text.root()).split_whitespace(), " ");
        if is_taken(&name) {
            let with_noun = if can_be_a_name(&name) { format!("{name} {noun}") } else { format!("{noun} {name}") };
            name = free_label(&with_noun, is_taken);
        }
        self.spellings.insert(fold(&name), self.terms.len());
        self.terms.push(Term { name, noun, is_whole: self.is_whole(ruleset, text.root()), reference });
        self.terms.len() - 1
    }

    /// The term with the longest name that folded text begins with, and the text after that name.
    pub(super) fn longest_at<'t>(&self, text: &'t str) -> Option<(&Term, &'t str)> {
        let ends_word = |after: &str| {
            let is_times = after.strip_prefix('x').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            is_times || !after.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        let found = self.spellings.iter().filter_map(|(name, at)| Some((&self.terms[*at], text.strip_prefix(name)?)));
        found.filter(|(_, after)| ends_word(after)).min_by_key(|(_, after)| after.len())
    }

    /// The name that was most likely meant by words that name nothing.
    pub(super) fn near(&self, words: &str) -> Option<&str> {
        let names = self.offered().iter().map(|term| term.name.as_str());
        nearest(words, names.clone()).or_else(|| names.clone().find(|name| fold(name).starts_with(words)))
    }

    /// Where the name that is being typed at the end of a text begins, and what it could become, the likeliest first.
    pub fn completions(&self, text: &str) -> (usize, Vec<&Term>) {
        let after_signs = text.char_indices().filter(|(_, c)| is_sign(*c)).map(|(at, sign)| at + sign.len_utf8());
        let starts: Vec<usize> =
            [0].into_iter().chain(after_signs).map(|at| text.len() - text[at..].trim_start().len()).collect();
        let last = starts.last().copied().unwrap_or_default();
        // A name may have a sign in it, and so begin before the last one.
        for start in starts {
            let typed = fold(&text[start..]);
            let exact = self.spellings.get(&typed).map(|position| &self.terms[*position]);
            let rank = |term: &Term| match fold(&term.name).find(&typed) {
                _ if exact == Some(term) => Some(0),
                Some(0) => Some(1),
                found => found.filter(|_| start == last).map(|_| 2),
            };
            let mut found: Vec<_> = self.offered().iter().filter_map(|term| Some((rank(term)?, term))).collect();
            found.sort_by_key(|(rank, _)| *rank);
            if can_be_a_name(&typed) && !found.is_empty() {
                return (start, found.into_iter().map(|(_, term)| term).collect());
            }
        }
        (last, Vec::new())
    }

    fn is_whole(&self, ruleset: Ruleset<'_>, reference: Node<'_>) -> bool {
        let takes_whole = |list: Node<'_>, id: Node<'_>| {
            id.str().is_none_or(|id| list.by_id(id).get("integer").bool() != Some(false))
        };
        let Some((key, value)) = reference.members().find(|(key, _)| *key != "read") else { return true };
        match key {
            "const" => is_whole_number(value),
            "field" => takes_whole(ruleset.fields(), value),
            "derived" => value.str().is_none_or(|id| !self.fractional.contains(id)),
            "itemStat" => takes_whole(ruleset.stats(), value.get("stat")) && is_whole_number(value.get("default")),
            "listSum" => {
                let list = ruleset.sheet_lists().by_id(value.get("list").str().unwrap_or_default());
                takes_whole(list.get("columns"), value.get("column"))
            }
            "abilityMod" | "abilityModFromField" | "skillMod" | "saveMod" => {
                ruleset.ability_modifier().get("table").items().all(|step| is_whole_number(step.nth(1)))
            }
            "livePool" => {
                let most = ruleset.pools().by_id(value.str().unwrap_or_default()).get("max");
                !most.has("livePool") && self.is_whole(ruleset, most)
            }
            _ => true,
        }
    }

    fn gives_whole(&self, ruleset: Ruleset<'_>, derived: Node<'_>) -> bool {
        let table = derived.get("table");
        let results = table.items().map(|step| step.nth(1)).chain(table.members().map(|(_, result)| result));
        results.chain([derived.get("default")]).all(is_whole_number)
            && derived.get("of").items().all(|input| self.is_whole(ruleset, input))
    }
}

fn is_whole_number(node: Node<'_>) -> bool {
    node.num().is_none_or(|number| number.fract() == 0.0)
}

/// A name of digits and signs alone would hide a number or a sum.
fn can_be_a_name(name: &str) -> bool {
    name.contains(char::is_alphabetic)
}

/// A noun, a reference, and other names that people have for it.
type Offer = (&'static str, Value, Vec<String>);

/// Everything that a reference can read, but for the narrower totals of items and lists. Of two with one name, the
/// earlier keeps it.
fn offers(ruleset: Ruleset<'_>) -> Vec<Offer> {
    let of_type = |wanted: &'static str| move |thing: &Node<'_>| thing.get("type").str() == Some(wanted);
    let named = |noun, key: &str, thing: Node<'_>, endings: &[&str]| -> Offer {
        let names = [label_of(thing), id_of(thing)].into_iter().chain(thing.get("short").str());
        let aliases = names.flat_map(|name| endings.iter().map(move |ending| format!("{name}{ending}")));
        (noun, json!({ key: id_of(thing) }), aliases.collect())
    };
    let modifier = [" modifier", " mod", " bonus", "调整值", "修正", "加值"];
    let mut offers = Vec::new();
    for ability in ruleset.abilities().items() {
        offers.push(named("ability", "abilityScore", ability, &["", " score"]));
        offers.push(named("modifier", "abilityMod", ability, &modifier));
    }
    offers
        .extend(ruleset.fields().items().filter(of_type("number")).map(|field| named("field", "field", field, &[""])));
    let authored = ruleset.derived().items().filter(|derived| !is_helper(*derived));
    offers.extend(authored.map(|derived| named("derived value", "derived", derived, &[""])));
    offers.extend(ruleset.skills().items().map(|skill| named("skill", "skillMod", skill, &["", " skill"])));
    offers.extend(ruleset.saves().items().map(|save| named("save", "saveMod", save, &["", " save"])));
    offers.extend(ruleset.pools().items().map(|pool| named("pool", "livePool", pool, &[""])));
    offers.extend(ruleset.tracks().items().map(|track| named("track", "liveTrack", track, &[""])));
    let names_abilities =
        |field: &Node<'_>| field.get("values").strs().any(|id| ruleset.abilities().by_id(id).exists());
    let choosers = ruleset.fields().items().filter(of_type("enum")).filter(names_abilities);
    offers.extend(choosers.map(|field| named("chosen ability", "abilityModFromField", field, &modifier)));

    let of_items = |query: Value| -> Offer { ("items", json!({ "itemStat": query }), Vec::new()) };
    for (from, pick) in [("worn", "sum"), ("all", "sum"), ("worn", "max"), ("worn", "min")] {
        let stats = ruleset.stats().items().filter(of_type("number"));
        offers.extend(stats.map(|stat| of_items(json!({ "stat": id_of(stat), "from": from, "pick": pick }))));
    }
    if ruleset.root.has("items") {
        offers.push(of_items(json!({ "from": "worn", "pick": "count" })));
    }
    for (key, list) in [("category", ruleset.categories()), ("tag", ruleset.at(paths::TAGS))] {
        offers.extend(list.items().map(|word| of_items(json!({ "from": "worn", "pick": "count", key: id_of(word) }))));
    }
    for list in ruleset.sheet_lists().items() {
        let columns = list.get("columns").items().filter(of_type("number"));
        let totals = columns.map(|column| json!({ "list": id_of(list), "column": id_of(column) }));
        let sums = [json!({ "list": id_of(list), "count": true })].into_iter().chain(totals);
        offers.extend(sums.map(|sum| ("list", json!({ "listSum": sum }), Vec::new())));
    }
    offers
}
