//! What a monster drops and how strong it gets, and what a pack changes.

use super::{
    game::{OBJECTS, RESOURCES, object_name},
    line::{self, DAMAGE, DEFENCE, DROPS, FIELDS, HEALTH, MINE_MONSTER, MISS_CHANCE, has_token},
    pack::{self, Action, Fields, Patch, Table},
    shape,
};
use crate::{
    document::{Document, Node},
    games::{
        drops::{Draw, DropList, Good, Line},
        preview::{Preview, figure},
    },
    odds::percent,
};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// For version 1.5.
    pub older: bool,
    /// The author's own unpacked `Objects.json`; absent when there is none.
    pub objects: Node<'a>,
}

/// The name of one of the game's objects, as 1.6 or 1.5 writes it.
fn name_in(object: Node<'_>) -> Option<&str> {
    object.get("Name").str().or_else(|| object.str()?.split('/').next())
}

impl Reader<'_> {
    /// The drops of a line; `None` when they are not known, or the game cannot read them.
    pub fn drops(self, monster: &str, fields: &Fields) -> Option<DropList> {
        let words = line::words(fields.get(DROPS)?.as_deref()?);
        let lines =
            words.chunks(2).map(|pair| Some(self.line(pair[0], line::float(pair.get(1)?)?))).collect::<Option<_>>()?;
        Some(DropList { label: monster.to_owned(), draw: Draw::EachAlone, lines })
    }

    fn line(self, id: &str, chance: f64) -> Line {
        let (id, count) = match id.strip_prefix('-').filter(|code| *code != "0" || !self.older) {
            Some(code) => (RESOURCES.iter().find(|(short, _)| *short == code).map_or(code, |(_, id)| id), (1.0, 3.0)),
            None => (id.strip_prefix("(O)").unwrap_or(id), (1.0, 1.0)),
        };
        let name = name_in(self.objects.get(id)).or_else(|| object_name(id));
        Line { good: Good::new(id, name.map_or_else(|| format!("#{id}"), str::to_owned)), chance, count }
    }

    /// The ids that a drop can be picked from, with their names.
    pub fn pickable(self) -> impl Iterator<Item = (String, String)> {
        let resources =
            RESOURCES.iter().map(|(code, id)| (format!("-{code}"), format!("{} ×1–3", object_name(id).unwrap_or(id))));
        let own = self.objects.members().filter_map(|(id, object)| Some((id, name_in(object)?)));
        own.chain(OBJECTS.iter().copied()).map(|(id, name)| (id.to_owned(), name.to_owned())).chain(resources)
    }

    pub fn monster(self, monster: &str, fields: &Fields, preview: &mut Preview<'_>) {
        preview.heading("Drops per kill");
        let rolls = 1 + u16::from(preview.switch("burglars-ring", "Burglar's Ring"));
        match (self.drops(monster, fields), fields.get(DROPS)) {
            (Some(list), _) => preview.kill_odds(&list.odds(rolls)),
            (_, Some(None)) => preview.note("Its drops come from the game's table. Open that table to see them"),
            (_, Some(Some(text))) if has_token(text) => {
                preview.note("Its drops hold a token, which only the game can fill in")
            }
            _ => preview.note("The game cannot read this drop list"),
        }
        preview
            .note("From this file only. The game's code adds drops to slimes, bats, golems, crabs, ghosts and others");
        let text = |index: usize| fields.get(index)?.as_deref();
        let int = |index| text(index).and_then(line::int).map(i64::from);
        if let (Some(true), Some(health), Some(damage), Some(defence)) =
            (text(MINE_MONSTER).and_then(line::boolean), int(HEALTH), int(DAMAGE), int(DEFENCE))
        {
            let span = |low: i64, high: i64| if high > low { format!("{low} to {high}") } else { low.to_string() };
            let dodge = text(MISS_CHANCE).and_then(line::float).unwrap_or(0.0);
            preview.heading("Once the mine's bottom is reached");
            preview.table(
                ["Stat", "Before", "After"],
                [
                    ["Health".to_owned(), health.to_string(), span(health, 2 * health - 1)],
                    ["Damage".to_owned(), damage.to_string(), span(damage, damage + damage / 2 - 1)],
                    ["Defence".to_owned(), defence.to_string(), (defence + defence / 2).to_string()],
                    ["Dodge chance".to_owned(), percent(dodge), percent(2.0 * dodge)],
                ],
            );
        }
    }

    /// What the whole pack does to the monsters that one patch edits.
    pub fn patch(self, document: &Document, base: &Table, patch: Patch<'_>, preview: &mut Preview<'_>) {
        let table = patched(document, base, preview);
        let mut monsters: Vec<&str> = Vec::new();
        for step in patch.steps() {
            if !monsters.contains(&step.monster) {
                monsters.push(step.monster);
            }
        }
        if monsters.is_empty() {
            return preview.note("This patch has no edits that can be previewed");
        }
        let monster = monsters[preview.choice("monster", "Monster", &monsters)];
        let Some(fields) = table.get(monster) else {
            let is_off = patch.when.is_some() && !base.is_whole;
            return preview.note(if is_off {
                "Switch this patch on to see what it does"
            } else {
                "The table ends up without this monster"
            });
        };
        preview.heading("Changed by the pack");
        let old = |index: usize| base.get(monster).and_then(|fields| fields.get(index)?.clone());
        let changed = shape::fields().into_iter().take(FIELDS.len()).enumerate().filter_map(|(index, key)| {
            let new = fields.get(index)?.clone().filter(|new| index != DROPS && old(index).as_ref() != Some(new))?;
            Some([key.label.to_owned(), old(index).unwrap_or_else(|| "?".to_owned()), new])
        });
        preview.table(["Field", "Game", "Pack"], changed);
        let old = base.get(monster).and_then(|fields| self.drops(monster, fields));
        if let Some((old, new)) = old.zip(self.drops(monster, fields)) {
            let (old, new) = (old.odds(1).drops, new.odds(1).drops);
            let gone = old.iter().filter(|old| !new.iter().any(|new| new.good == old.good));
            let rows = new.iter().chain(gone).map(|drop| {
                let [old, new] = [&old, &new]
                    .map(|drops| drops.iter().find(|other| other.good == drop.good).map_or(0.0, |drop| drop.mean));
                [drop.good.label.clone(), figure(old), figure(new)]
            });
            preview.table(["Mean per kill", "Game", "Pack"], rows.filter(|[_, old, new]| old != new));
        } else if patch.steps().iter().any(|step| matches!(step.action, Action::Text(_))) && !base.is_whole {
            preview.note("Text operations show once the game's table is open");
        }
        self.monster(monster, fields, preview);
    }
}

/// The table after every patch. Each condition gets a switch.
pub fn patched(document: &Document, base: &Table, preview: &mut Preview<'_>) -> Table {
    let (mut table, mut asked) = (base.clone(), std::collections::BTreeMap::new());
    for patch in pack::patches(document) {
        if let Some(when) = patch.when {
            let conditions = |is: &str, and: &str| {
                let conditions = when.members().map(|(key, value)| format!("{key}{is}{}", pack::field_text(value)));
                conditions.collect::<Vec<_>>().join(and)
            };
            let key = format!("when/{}", conditions("=", "&"));
            let ask = |key: &String| preview.switch(key, &format!("When {}", conditions(" is ", " and ")));
            if !*asked.entry(key).or_insert_with_key(ask) {
                continue;
            }
        }
        if let Some(loaded) = patch.loads(document) {
            table = loaded;
        }
        patch.steps().into_iter().for_each(|step| table.apply(step));
    }
    table
}
