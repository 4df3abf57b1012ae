//! Making a layer hide exactly some items.
//!
//! A layer hides only by a catalog's filter values. So the catalog gets a filter whose words name layers, each item to
//! hide gets the layer's word, and the layer gets a rule that hides what has that word.

use rustc_hash::FxHashSet;
use serde_json::json;

use super::{Planned, recipe::Recipe};
use crate::{
    document::{Address, Change, Node},
    ruleset::model::{Catalog, Item, ItemRef, Ruleset, id_of, label_of, rule_hides},
    shape::{Refusal, refuse},
    text::words::{counted, free_label, listed, quoted},
};

/// How the ids of the filters made here begin. The values of any other filter are the author's, and never change.
const STEM: &str = "hidden_by";
const LABEL: &str = "Hidden by";
/// Leaves room for a number in the 80 characters of a filter's word.
const LONGEST_WORD: usize = 70;

/// Afterwards the layer hides the items of `hidden`, and no other.
pub fn hide_items<'a>(ruleset: Ruleset<'a>, layer: &Address, hidden: &FxHashSet<ItemRef<'_>>) -> Planned {
    let Some(layer) = Some(ruleset.document.node(layer)).filter(|layer| layer.is_object()) else {
        return refuse("This layer is gone");
    };
    let mut recipe = Recipe::new(ruleset);
    let (mut dropped, mut added) = (Vec::new(), Vec::new());
    for catalog in ruleset.item_catalogs() {
        let wiring = Wiring { ruleset, layer, catalog };
        let is_wanted = |item: Item<'_>| hidden.contains(&item.reference());
        added.extend(wiring.hide(&mut recipe, is_wanted, &mut dropped)?);
    }
    let rules = layer.address().child("catalogs");
    let gone = layer.get("catalogs").items().filter(|rule| dropped.iter().any(|other| other.is_same(*rule)));
    let mut changes: Vec<_> = gone.map(|rule| Change::Remove(rule.address())).collect();
    changes.reverse();
    if !changes.is_empty() && changes.len() == layer.get("catalogs").len() && added.is_empty() {
        changes = vec![Change::Remove(rules.clone())];
    }
    recipe.apply(changes)?;
    for rule in added {
        recipe.append(&rules, rule)?;
    }
    recipe.finish()
}

/// One layer and one catalog.
struct Wiring<'a> {
    ruleset: Ruleset<'a>,
    layer: Node<'a>,
    catalog: Catalog<'a>,
}

impl<'a> Wiring<'a> {
    /// Changes the catalog. The layer's rules that must go are put in `dropped`, and one that it needs is given back.
    fn hide(
        &self,
        recipe: &mut Recipe,
        is_wanted: impl Fn(Item<'a>) -> bool,
        dropped: &mut Vec<Node<'a>>,
    ) -> Result<Option<serde_json::Value>, Refusal> {
        let rules: Vec<_> = self.rules_of(self.layer).collect();
        let hides = |rules: &[Node<'a>], item: Item<'a>| rules.iter().any(|it| rule_hides(it.get("hide"), item.entry));
        let turned = self.catalog.items().filter(|item| is_wanted(*item) != hides(&rules, *item));
        let (to_hide, to_show): (Vec<_>, Vec<_>) = turned.partition(|item| is_wanted(*item));
        if to_hide.is_empty() && to_show.is_empty() {
            return Ok(None);
        }
        for (verb, items) in [("Hide", &to_hide), ("Show again", &to_show)] {
            if !items.is_empty() {
                let names = listed(items.iter().map(|item| quoted(item.label())), "and");
                recipe.say(format!("{verb} {}: {names}", counted(items.len(), "item")));
            }
        }
        let own = rules.iter().copied().find(|rule| self.is_own(*rule));
        let others = rules.iter().copied().filter(|rule| own.is_none_or(|own| !own.is_same(*rule)));
        let (too_wide, kept): (Vec<_>, Vec<_>) =
            others.partition(|rule| to_show.iter().any(|item| hides(&[*rule], *item)));
        for rule in too_wide {
            self.give_up(recipe, rule)?;
            dropped.push(rule);
        }
        let is_marked = |item| is_wanted(item) && !hides(&kept, item);
        let marks_any = self.catalog.items().any(&is_marked);
        let written = |rule: Node<'a>, key| rule.get("hide").get(key).str().unwrap_or_default().to_owned();
        let (filter, word) = match own {
            Some(rule) => (written(rule, "filter"), written(rule, "equals")),
            None if marks_any => self.new_mark(recipe)?,
            None => return Ok(None),
        };
        self.mark(recipe, &filter, &word, is_marked)?;
        if let Some(rule) = own.filter(|_| !marks_any) {
            dropped.push(rule);
            self.remove_if_unused(recipe, &filter)?;
        }
        Ok(own.is_none().then(|| json!({ "id": self.catalog.id, "hide": { "filter": filter, "equals": word } })))
    }

    fn rules_of(&self, layer: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        layer.get("catalogs").items().filter(|rule| id_of(*rule) == self.catalog.id)
    }

    /// The comparisons that any layer makes with a filter of the catalog.
    fn comparisons(&self, filter: &str) -> impl Iterator<Item = Node<'a>> {
        let rules = self.ruleset.layers().items().flat_map(|layer| self.rules_of(layer));
        rules.map(|rule| rule.get("hide")).filter(move |hide| hide.get("filter").str() == Some(filter))
    }

    /// Whether a word can be given and taken in this filter without any other word's rule noticing.
    fn takes_marks(&self, filter: Node<'a>) -> bool {
        id_of(filter).starts_with(STEM)
            && filter.get("type").str() == Some("tags")
            && self.comparisons(id_of(filter)).all(|hide| hide.has("equals"))
    }

    /// Whether a rule is one made here, whose word no other rule goes by, as that of a copy of the layer would.
    fn is_own(&self, rule: Node<'a>) -> bool {
        let Some((filter, word)) = rule.at("hide/filter").str().zip(rule.at("hide/equals").str()) else { return false };
        self.takes_marks(self.catalog.header.get("filters").by_id(filter))
            && self.comparisons(filter).filter(|hide| hide.get("equals").str() == Some(word)).count() == 1
    }

    fn give_up(&self, recipe: &mut Recipe, rule: Node<'a>) -> Result<(), Refusal> {
        let filter = self.catalog.header.get("filters").by_id(rule.at("hide/filter").str().unwrap_or_default());
        let rule = format!("rule on {}", quoted(label_of(filter)));
        if self.catalog.header.has("from") {
            return refuse(format!("The layer's {rule} may hide borrowed items too, so change that rule itself"));
        }
        recipe.say(format!("Remove the layer's {rule}, which can make no exception"));
        recipe.caution(format!("Items that you add later are no longer hidden by their {}", quoted(label_of(filter))));
        Ok(())
    }

    /// A filter that takes marks, which is declared if need be, and a word that is new to it.
    fn new_mark(&self, recipe: &mut Recipe) -> Result<(String, String), Refusal> {
        let (declared, catalog) = (self.catalog.header.address().child("filters"), quoted(self.catalog.label()));
        let filter = match self.catalog.header.get("filters").items().find(|filter| self.takes_marks(*filter)) {
            Some(filter) => id_of(filter).to_owned(),
            None if recipe.room(&declared) == 0 => {
                return refuse(format!("Hiding takes a filter, and {catalog} has no room for another"));
            }
            None => {
                let (id, label) = (recipe.free_id(&declared, STEM, None), recipe.free_label(&declared, LABEL));
                recipe.append(&declared, json!({ "id": id, "label": label, "type": "tags" }))?;
                recipe.say(format!("Add the filter {} to {catalog}, to mark what is hidden", quoted(&label)));
                recipe.caution(format!("Players can narrow the items of {catalog} by that filter"));
                id
            }
        };
        let given = self.catalog.entries.items().flat_map(|entry| entry.get("filters").get(&filter).strs());
        let taken: FxHashSet<_> =
            given.chain(self.comparisons(&filter).filter_map(|hide| hide.get("equals").str())).collect();
        let name: String = label_of(self.layer).chars().take(LONGEST_WORD).collect();
        let word = free_label(&name, |word| taken.contains(word));
        recipe.say(format!("Let the layer hide what is marked {} in {catalog}", quoted(&word)));
        Ok((filter.clone(), word))
    }

    /// Leaves a word on exactly some items. A list or an object that it leaves empty goes too.
    fn mark(
        &self,
        recipe: &mut Recipe,
        filter: &str,
        word: &str,
        is_marked: impl Fn(Item<'a>) -> bool,
    ) -> Result<(), Refusal> {
        let mut changes = Vec::new();
        for item in self.catalog.items() {
            let values = item.entry.get("filters");
            let words = values.get(filter);
            if is_marked(item) == words.strs().any(|own| own == word) {
                continue;
            }
            let (list, rest) =
                (item.entry.address().child("filters").child(filter), words.strs().filter(|it| *it != word));
            changes.push(match (is_marked(item), rest.clone().count()) {
                (true, count) if count > 0 && recipe.room(&list) == 0 => {
                    return refuse(format!("{} is hidden by too many layers already", quoted(item.label())));
                }
                (true, _) => Change::Append(list, word.into()),
                (false, 0) if values.len() == 1 => Change::Remove(values.address()),
                (false, 0) => Change::Remove(list),
                (false, _) => Change::set(list, Vec::from_iter(rest)),
            });
        }
        recipe.apply(changes)
    }

    /// Takes a filter away once its one rule is being dropped and no entry has a value for it.
    fn remove_if_unused(&self, recipe: &mut Recipe, filter: &str) -> Result<(), Refusal> {
        let entries = recipe.node(&self.catalog.entries_address());
        if self.comparisons(filter).count() > 1 || entries.items().any(|entry| entry.get("filters").has(filter)) {
            return Ok(());
        }
        let declared = self.catalog.header.get("filters");
        let name = quoted(label_of(declared.by_id(filter)));
        recipe.say(format!("Take the filter {name} out of {}, as nothing needs it now", quoted(self.catalog.label())));
        recipe.apply([Change::Remove(if declared.len() == 1 { declared } else { declared.by_id(filter) }.address())])
    }
}
