//! What layers change on the item side.

use super::{RuleCx, ids, lookup::utf16_len};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, id_of},
        schema::paths,
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{nearest, quoted, shown},
};

declare_codes! {
    Error LAYER_CONFLICTS_ITSELF "layer-conflicts-itself" "A layer can conflict only with other layers.";
    Error LAYER_GUIDANCE_LENGTH "layer-guidance-length" "A layer's two pieces of guidance may have 4,000 characters between them. An emoji counts as two here.";
    Error LAYER_HIDE_FILTER "layer-hide-filter" "A layer hides entries by one of their catalog's own filters, never by category, rarity or tag. A `number` filter is compared with `above` or `below`, any other with `equals` or `notIn`.";
    Error LAYER_SMALLEST_COIN "layer-smallest-coin" "Change is made in the coin of value 1, so a layer can remove that coin only with its whole family.";
    Error LAYER_NEEDS_MARKET "layer-needs-market" "A layer can narrow the market only in a ruleset that has one.";
    Error LAYER_REMOVES_ALL_SELLERS "layer-removes-all-sellers" "A layer must leave at least one seller. To close the shops, list what is `unsold`.";
    Error MARKET_UNSOLD_TOTAL "market-unsold-total" "The market and all layers together may have at most 24 `unsold` filters.";
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let layers = ruleset.layers();
    for layer in layers.items() {
        for own in layer.get("conflicts").items().filter(|other| other.str() == Some(id_of(layer))) {
            problems
                .add(&LAYER_CONFLICTS_ITSELF, own, format!("{} is this very layer", shown(own)))
                .fix_by_removing(Safety::Guess);
        }
        let lengths = ["gm/guidance", "gm/worldGuidance"].map(|path| layer.at(path).str().map_or(0, utf16_len));
        if let total @ 4001.. = lengths.iter().sum() {
            let message = format!("This layer's guidance is {total} characters long in all; the most allowed is 4000");
            problems.add(&LAYER_GUIDANCE_LENGTH, layer.get("gm"), message);
        }
        layer.get("catalogs").items().for_each(|rule| hide(ruleset, rule, problems));
        coins(ruleset, layer.get("currencies"), problems);
        market(ruleset.market(), layer.at(paths::MARKET), problems);
        for (node, id) in ids::repeats(layer.at(paths::LOOT_TABLES)) {
            problems.add(&ids::DUPLICATE_ID, node, format!("This layer replaces the table {} already", quoted(id)));
        }
    }
    let in_layers: usize = layers.items().map(|layer| layer.at(paths::UNSOLD).len()).sum();
    let total = in_layers + ruleset.at(paths::UNSOLD).len();
    if in_layers > 0 && total > 24 {
        let message = format!("The market and the layers have {total} \"unsold\" filters; the most allowed is 24");
        problems.add(&MARKET_UNSOLD_TOTAL, layers, message);
    }
}

fn hide(ruleset: Ruleset<'_>, rule: Node<'_>, problems: &mut Problems) {
    let (hide, name) = (rule.get("hide"), rule.at("hide/filter"));
    let (Some(catalog), Some(id)) = (ruleset.catalog(id_of(rule)), name.str()) else { return };
    let filters = catalog.header.get("filters");
    let Some(filter) = filters.by_id(id).present() else {
        let message = format!("The catalog {} has no filter {}", quoted(catalog.id), quoted(id));
        let problem = problems.add(&LAYER_HIDE_FILTER, name, message);
        if let Some(near) = nearest(id, ids::ids(filters).map(|(_, id)| id)) {
            problem.fix_by_setting(Safety::Guess, near);
        }
        return;
    };
    let (wrong, right) = match filter.get("type").str() {
        Some("number") => (["equals", "notIn"], "holds numbers. Compare it with \"above\" or \"below\""),
        Some("text" | "tags") => (["above", "below"], "holds words. Compare it with \"equals\" or \"notIn\""),
        _ => return,
    };
    if let Some(comparison) = wrong.into_iter().find_map(|key| hide.get(key).present()) {
        problems.add(&LAYER_HIDE_FILTER, comparison, format!("The filter {} {right}", quoted(id)));
    }
}

fn coins(ruleset: Ruleset<'_>, removed: Node<'_>, problems: &mut Problems) {
    let is_kept = |family: &Node<'_>| !removed.get("removeFamilies").strs().any(|id| id == id_of(*family));
    for family in ruleset.currencies().items().filter(is_kept) {
        let is_smallest = |id: &str| family.get("units").by_id(id).get("value").int() == Some(1);
        for name in removed.get("removeUnits").items().filter(|name| name.str().is_some_and(is_smallest)) {
            let message = format!(
                "{} is the smallest coin of {}, so it can go only with all of them",
                shown(name),
                quoted(id_of(family))
            );
            let whole = Change::Append(removed.address().child("removeFamilies"), id_of(family).into());
            problems.add(&LAYER_SMALLEST_COIN, name, message).fix(Safety::Guess, "Remove the whole family", [whole]);
        }
    }
}

fn market(market: Node<'_>, change: Node<'_>, problems: &mut Problems) {
    let (sellers, removed) = (market.get("sellers"), change.get("removeSellers"));
    if change.exists() && !market.exists() {
        problems.add(&LAYER_NEEDS_MARKET, change, "The ruleset has no market for this layer to change");
    } else if !sellers.is_empty() && sellers.items().all(|seller| removed.strs().any(|id| id == id_of(seller))) {
        problems.add(&LAYER_REMOVES_ALL_SELLERS, removed, "This removes every seller. At least one must stay");
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "layer-conflicts-itself" at "layers/0/conflicts/0": { "base": "layer", "layers/0/conflicts": ["dark"] } => { "layers/-": {"id": "b", "label": "B"}, "layers/0/conflicts/0": "b" };
    "layer-guidance-length" at "layers/0/gm": { "base": "layer", "layers/0/gm": {"guidance": ["<text>", 3999], "worldGuidance": "😀"} } => { "layers/0/gm/worldGuidance": "剑" };
    "layer-hide-filter" at "layers/0/catalogs/0/hide/filter": {
        "base": "layer", "layers/0/catalogs": [{"id": "goods", "hide": {"filter": "level", "above": 3}}]
    } => { "catalogs/0/filters": [{"id": "level", "label": "L", "type": "number"}] };
    "layer-hide-filter" at "layers/0/catalogs/0/hide/above": {
        "base": "layer", "catalogs/0/filters": [{"id": "f", "label": "F", "type": "tags"}], "layers/0/catalogs": [{"id": "goods", "hide": {"filter": "f", "above": 3}}]
    } => { "layers/0/catalogs/0/hide": {"filter": "f", "notIn": ["a"]} };
    "layer-smallest-coin" at "layers/0/currencies/removeUnits/0": { "base": "layer", "layers/0/currencies/removeUnits": ["silver"] } => { "layers/0/currencies/removeFamilies": ["money"] };
    "layer-needs-market" at "layers/0/items/market": { "base": "layer", "layers/0/items/market/unsold": [{"category": "supply"}] } => { "base": "layer market" };
    "layer-removes-all-sellers" at "layers/0/items/market/removeSellers": { "base": "layer market", "layers/0/items/market/removeSellers": ["shop"] } => {
        "items/market/sellers/-": {"id": "b", "label": "B", "sells": [{"category": "supply"}]}
    };
    "market-unsold-total" at "layers": {
        "base": "layer market", "items/market/unsold": ["<list>", 24, {"category": "supply"}], "layers/0/items/market/unsold": [{"category": "supply"}]
    } => { "items/market/unsold/0": null };
    "duplicate-id" at "layers/0/items/lootTables/1/id": {
        "base": "layer", "layers/0/items/lootTables": ["<list>", 2, {"id": "pockets", "label": "P", "entries": [{"coins": "silver"}]}]
    } => { "layers/0/items/lootTables/1": null };
};
