//! The checks on values as they are after merging. Each points at the mod that set the value.

use super::{
    codes::*,
    merge::{Merged, World},
    mods::levelled,
};
use crate::{
    document::Node,
    games::checking::regraded,
    shape::{Code, Problems, Safety},
    text::words::{listed, quoted, shown},
};

pub struct Rules<'c, 'a> {
    pub world: &'c World<'a>,
    /// For each layer, whether it is being edited.
    pub is_own: &'c [bool],
    pub problems: &'c mut Problems,
}

impl<'a> Rules<'_, 'a> {
    pub fn check(&mut self) {
        let world = self.world;
        world.entities.walk(&mut Vec::new(), &mut |path, merged| self.value(path, merged));
        world.lists.walk(&mut Vec::new(), &mut |path, merged| self.value(path, merged));
        world.entities.members.iter().for_each(|(_, entity)| self.entity(entity));
        let stocks: Vec<&str> =
            world.entities.members.iter().filter_map(|(_, entity)| entity.at("Shop/type")?.str()).collect();
        for (name, list) in &world.lists.members {
            let is_stock =
                stocks.contains(name) || levelled(name).is_some_and(|(family, ..)| ["Shop", "Books"].contains(&family));
            self.list(name, list, is_stock);
        }
    }

    /// Reports at whichever of these values an edited mod set last; nowhere if none did.
    fn add(&mut self, code: &'static Code, among: &[Option<&Merged<'a>>], message: String) {
        let writes = among.iter().flatten().filter_map(|merged| merged.writes.last());
        if let Some((_, node)) = writes.filter(|(layer, _)| self.is_own[*layer]).max_by_key(|(layer, _)| *layer) {
            self.problems.add(code, *node, message);
        }
    }

    fn value(&mut self, path: &[&str], merged: &Merged<'a>) {
        for (least, most) in [("min", "max"), ("rndMin", "rndMax")] {
            if let Some((low, high)) = number(merged, least).zip(number(merged, most)).filter(|(low, high)| low > high)
            {
                self.add(
                    &MIN_MAX,
                    &[merged.get(least), merged.get(most)],
                    format!("{least} is {low}, which is above {most}, {high}"),
                );
            }
        }
        let (Some(&(last_layer, last)), true) =
            (merged.writes.last(), merged.is_single() && path.last() != Some(&"obj"))
        else {
            return;
        };
        let (layers, is_base) = (&self.world.layers, |layer: usize| self.world.layers[layer].folder.is_none());
        let game_value = merged.writes.iter().rfind(|(layer, _)| is_base(*layer)).map(|(_, node)| *node);
        for &(layer, node) in merged.writes.iter().filter(|(layer, _)| self.is_own[*layer]) {
            let differs = |other: Node<'_>| {
                other.to_value() != node.to_value() && (other.num().is_none() || other.num() != node.num())
            };
            let is_rival =
                |other: usize| other != layer && !is_base(other) && layers[other].order() == layers[layer].order();
            if let Some((rival, value)) =
                merged.writes.iter().find(|(other, value)| is_rival(*other) && differs(*value))
            {
                let message =
                    format!("{} has the same order and sets this to {}", quoted(layers[*rival].title()), shown(*value));
                self.problems.add(&ORDER_TIE, node, message);
            } else if layer != last_layer && differs(last) {
                self.problems.add(
                    &OVERRIDDEN,
                    node,
                    format!("{} overrides this with {}", quoted(layers[last_layer].title()), shown(last)),
                );
            }
            if game_value.is_some_and(|value| !differs(value)) {
                self.problems
                    .add(&NO_CHANGE, node, "This is the game's own value, so it only overrides other mods")
                    .fix_by_removing(Safety::Guess);
            } else if path.len() == 1 && node.is_list() && node.items().all(|item| item.as_text().is_some()) {
                let kept: Vec<&str> = node.items().filter_map(Node::as_text).collect();
                let lost = game_value
                    .into_iter()
                    .flat_map(Node::items)
                    .filter_map(Node::as_text)
                    .filter(|value| !kept.contains(value));
                match listed(lost.map(quoted), "and") {
                    lost if lost.is_empty() => self.problems.add(
                        &LIST_REPLACED,
                        node,
                        "This replaces the whole list, and is not merged with it",
                    ),
                    lost => self.problems.add(
                        regraded!(LIST_REPLACED, Warning),
                        node,
                        format!("This replaces the game's list, and loses {lost}"),
                    ),
                };
            }
        }
    }

    fn not_negative(&mut self, holder: Option<&Merged<'a>>, key: &'static str) {
        if let Some((holder, value)) =
            holder.and_then(|holder| Some((holder, number(holder, key).filter(|value| *value < 0.0)?)))
        {
            self.add(&NEGATIVE, &[holder.get(key)], format!("{key} is {value}, which is below 0"));
        }
    }

    fn entity(&mut self, entity: &Merged<'a>) {
        self.not_negative(entity.get("Cost"), "raw");
        self.not_negative(entity.get("Shop"), "slots");
        if !self.world.has_base() {
            return;
        }
        for (component, stem) in [("Blueprint", "cost"), ("Center", "upCost")] {
            for (component, nth) in entity.get(component).into_iter().flat_map(|own| (1..=3).map(move |nth| (own, nth)))
            {
                let keys = ["Name", "Num"].map(|part| format!("{stem}{part}{nth}"));
                let found = keys
                    .each_ref()
                    .map(|key| component.members.iter().find(|(own, _)| own == key).map(|(_, merged)| merged));
                if found[0].is_some() != found[1].is_some() {
                    self.add(
                        &COST_PAIR,
                        &found,
                        format!("{} and {} go together, and one is missing", keys[0], keys[1]),
                    );
                }
            }
        }
        let Some(class) = entity.get("GameClass") else { return };
        let list = class.at("learnList").and_then(Node::str).and_then(|name| self.world.lists.get(name));
        let len = list.map(|list| if list.is_single() { list.node().map_or(0, Node::len) } else { list.members.len() });
        if let Some((wanted, len)) = number(class, "learnNum").zip(len).filter(|(wanted, len)| *wanted > *len as f64) {
            self.add(
                &LEARN_TOO_MANY,
                &[class.get("learnList"), class.get("learnNum")],
                format!("It learns {wanted} from a list of {len}"),
            );
        }
    }

    fn list(&mut self, name: &str, list: &Merged<'a>, is_stock: bool) {
        for (id, entry) in list.entries() {
            ["chance", "min", "max"].into_iter().for_each(|key| self.not_negative(Some(entry), key));
            let entity = self.world.entities.get(id).filter(|_| is_stock && self.world.has_base());
            if entity.is_some_and(|entity| entity.get("Cost").is_none()) {
                self.add(&NO_PRICE, &[Some(entry)], format!("{} is on sale, and has no Cost", quoted(id)));
            }
        }
        let chances = list.entries().map(|(_, entry)| number(entry, "chance").unwrap_or(1.0));
        if chances.clone().any(|chance| chance > 0.0 && chance < 1.0) && chances.clone().any(|chance| chance >= 10.0) {
            self.add(&CHANCE_SCALE, &[Some(list)], format!("{name} mixes chances below 1 with chances of 10 or more"));
        }
        if self.world.has_base() && list.entries().next().is_some() && chances.clone().all(|chance| chance == 0.0) {
            self.add(&LIST_DEAD, &[Some(list)], format!("Every chance in {name} is 0, so it gives nothing"));
        }
    }
}

fn number<'a>(holder: &Merged<'a>, key: &'a str) -> Option<f64> {
    holder.at(key)?.num()
}
