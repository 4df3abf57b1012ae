//! The checks on bosses, loot and items, and those across files.

use rustc_hash::FxHashMap;

use super::{
    codes::*,
    difficulty::{Difficulties, filter_values},
    files::{Files, Sort, file_name, is_enabled, named_boss, path_sort, places_of},
    key_rules,
    loot::{Entry, FIELDS, Gives, is_short, known_field, with_ending},
    package_rules,
    shape::{ITEM_TYPES, SCALABILITIES},
};
use crate::{
    document::{Address, Change, Node, Text, number, yaml},
    games::checking::chance_range,
    shape::{Code, Problems, Safety, codes::NOT_CHECKED},
    text::words::{listed, nearest, quoted, shown},
};

/// Reports a word that is none of those allowed, in any letter case.
pub fn one_of(node: Node<'_>, allowed: &[&str], code: &'static Code, problems: &mut Problems) {
    let word = node.as_text().unwrap_or_default();
    if node.exists() && !allowed.iter().any(|known| known.eq_ignore_ascii_case(word)) {
        let problem = problems.add(code, node, format!("{} is not one of {}", shown(node), listed(allowed, "or")));
        if let Some(near) = nearest(word, allowed.iter().copied()) {
            problem.fix_by_setting(Safety::Guess, near);
        }
    }
}

pub fn duplicate_files(files: &Files<'_>, problems: &mut Problems) {
    let mut twins: FxHashMap<_, Vec<&Text>> = FxHashMap::default();
    files.all.iter().for_each(|(sort, text)| twins.entry((*sort, file_name(text.name()))).or_default().push(text));
    for texts in twins.values().filter(|texts| texts.len() > 1) {
        for (index, text) in texts.iter().enumerate() {
            let other = texts[usize::from(index == 0)].name();
            problems.add(
                &DUPLICATE_FILE,
                text.root(),
                format!("{other} has the same file name, and only one of them is loaded"),
            );
        }
    }
}

pub struct Rules<'c, 'a> {
    pub files: &'c Files<'a>,
    pub text: &'a Text,
    pub problems: &'c mut Problems,
}

impl Rules<'_, '_> {
    pub fn check(&mut self, sort: Sort) {
        let root = self.text.root();
        if path_sort(self.text.name()).is_some() && !self.text.name().ends_with(".yml") {
            let message = format!("The plugin never loads {}: its name must end in .yml", file_name(self.text.name()));
            self.problems.add(&FILE_ENDING, root, message);
        }
        key_rules::misspelt_keys(root, sort, self.problems);
        match sort {
            Sort::Package => {
                package_rules::check(root, self.problems);
                self.objectives(root);
            }
            Sort::Boss => self.boss(root),
            Sort::Item => self.item(root),
            Sort::Chest => self.loot(root, "lootList"),
        }
    }

    /// The plugin writes a package for every dungeon that it knows of, so on a real server most have no bosses.
    fn objectives(&mut self, package: Node<'_>) {
        let objectives = package.get("dungeonObjectives");
        let sound: Vec<Node<'_>> = objectives.items().filter(|objective| !self.full_width_marks(*objective)).collect();
        if !is_enabled(self.text) {
            return;
        }
        let bosses: Vec<String> = sound.iter().filter_map(|objective| named_boss(objective.str()?)).collect();
        let is_here = |name: &String| self.files.find(Sort::Boss, name).is_some();
        // A package that only names one boss gives nothing to tell a typo from a dungeon that is not there.
        let can_tell = bosses.len() > 1 || (bosses.len() == 1 && places_of(package).next().is_some());
        let is_installed = || {
            self.files.has_bosses_of(package)
                || bosses.iter().any(is_here)
                || bosses.iter().take(8).any(|name| self.near(Sort::Boss, name).is_some())
        };
        if self.files.knows(Sort::Boss) && can_tell && !is_installed() {
            let message = "None of this dungeon's bosses is here, so it seems not to be installed";
            self.problems.add(&NOT_CHECKED, objectives, message);
        } else {
            sound.into_iter().for_each(|objective| self.boss_name(objective));
        }
    }

    /// Reports a line of text whose parts are separated by full-width marks, and says whether it is one.
    fn full_width_marks(&mut self, node: Node<'_>) -> bool {
        let Some(line) = node.str().filter(|line| !line.contains("command=")) else { return false };
        // A file's own name may hold such a mark.
        let name_len = line.find(".yml").filter(|_| is_short(line) && !line.contains('＝')).unwrap_or(0);
        let (name, rest) = line.split_at(name_len);
        let Some(mark) = rest.chars().find(|c| matches!(c, '：' | '＝')) else { return false };
        let fields: Vec<&str> = rest.split('：').map(str::trim).collect();
        let plain = name.to_owned() + &fields.join(":").replace('＝', "=");
        let message = format!("This is a full-width `{mark}`, so the plugin reads {} as one name", quoted(line));
        let is_chance = |text: &str| text.parse().is_ok_and(|chance: f64| (0.0..=1.0).contains(&chance));
        let is_sure = name_len > 0 && matches!(fields[..], [".yml", chance] if is_chance(chance));
        let problem = self.problems.add(&FULL_WIDTH, node, message);
        problem.fix_by_setting(Safety::safe_if(is_sure && node.is_written_plainly()), plain);
        true
    }

    /// Says once in a file that the names it gives were not looked for.
    fn can_find(&mut self, sort: Sort) -> bool {
        let at = self.text.address("");
        if !self.files.knows(sort)
            && !self.problems.0.iter().any(|problem| problem.code == &NOT_CHECKED && problem.address == at)
        {
            self.problems.add_at(
                &NOT_CHECKED,
                at,
                "The files that this one names were not looked for. Open the plugin's folder to check them",
            );
        }
        self.files.knows(sort)
    }

    fn near(&self, sort: Sort, name: &str) -> Option<String> {
        if self.problems.is_crowded() {
            return None;
        }
        nearest(name, self.files.of(sort).filter(|text| is_enabled(text)).map(|text| file_name(text.name())))
            .map(str::to_owned)
    }

    fn boss_name(&mut self, node: Node<'_>) {
        let Some((written, name)) = node.str().and_then(|written| Some((written, named_boss(written)?))) else {
            return;
        };
        if self.can_find(Sort::Boss) && self.files.find(Sort::Boss, &name).is_none() {
            let near = self
                .near(Sort::Boss, &name)
                .filter(|near| written.contains(&name) && near != file_name(self.text.name()));
            let problem = self.problems.add(&BOSS_MISSING, node, format!("There is no boss file {name}"));
            if let Some(near) = near {
                problem.fix(
                    Safety::Guess,
                    format!("Use {near}"),
                    [Change::set(node.address(), written.replace(&name, &near))],
                );
            }
        }
    }

    fn boss(&mut self, boss: Node<'_>) {
        let (level, health) = (boss.get("level").filled(), boss.get("healthMultiplier").filled());
        if level.exists()
            && !level.as_text().is_some_and(|text| text.eq_ignore_ascii_case("dynamic") || text.parse::<i32>().is_ok())
        {
            self.problems.add(
                &LEVEL,
                level,
                format!("{} counts as level 1. Give a whole number, or dynamic", shown(level)),
            );
        }
        if health.exists() && !health.num().is_some_and(|multiplier| multiplier > 0.0) {
            self.problems.add(
                &HEALTH_MULTIPLIER,
                health,
                format!("{} counts as 1. Give a number above 0", shown(health)),
            );
        }
        let is_in_use = is_enabled(self.text) && self.files.home(self.text).is_none_or(|home| is_enabled(home.text()));
        for phase in boss.get("phases").items() {
            if !self.full_width_marks(phase) && is_in_use {
                self.boss_name(phase);
            }
        }
        self.loot(boss, "uniqueLootList");
        for filter in boss.get("powers").items().filter_map(|power| power.get("difficultyID").present()) {
            if self.filter(filter) && !filter.is_list() {
                let message = "Version 10.7 needs a list here, and without one applies the power on every difficulty";
                let change = Change::set(filter.address(), vec![filter.to_value()]);
                let safety = Safety::safe_if(reads_as_written(filter));
                self.problems.add(&FILTER_NEEDS_CURRENT, filter, message).fix(safety, "Make it a list", [change]);
            }
        }
    }

    fn item(&mut self, item: Node<'_>) {
        one_of(item.get("itemType"), ITEM_TYPES, &ENUM, self.problems);
        one_of(item.get("scalability"), SCALABILITIES, &ENUM, self.problems);
        for (key, line) in ["enchantments", "potionEffects"]
            .into_iter()
            .flat_map(|key| item.get(key).items().map(move |line| (key, line)))
        {
            match line.str().unwrap_or_default().split(',').nth(1) {
                None => {
                    let is_full_width = line.str().is_some_and(|text| text.contains(['，', '：']));
                    let lack =
                        if is_full_width { "a plain comma, not a full-width mark" } else { "a comma and a level" };
                    let message = format!("{} is skipped: it needs {lack}", shown(line));
                    let problem = self.problems.add(&ENCHANTMENT_FORMAT, line, message);
                    if let Some((name, level)) = line
                        .str()
                        .and_then(|text| text.split_once([':', ' ', '：', '，']))
                        .filter(|(_, level)| level.parse::<i32>().is_ok())
                    {
                        problem.fix_by_setting(Safety::Guess, format!("{name},{level}"));
                    }
                }
                Some(level) if key == "enchantments" && level.parse::<i32>().is_err() => {
                    self.problems.add(
                        &ENCHANTMENT_FORMAT,
                        line,
                        format!("The level {} is not a whole number, and counts as 1", quoted(level)),
                    );
                }
                Some(_) => {}
            }
        }
    }

    fn loot(&mut self, root: Node<'_>, key: &str) {
        let list = root.get(key);
        key_rules::stray_loot_fields(root, key, self.problems);
        if list.filled().exists() && !list.is_list() {
            let problem =
                self.problems.add(&LOOT_SHAPE, list, format!("Loot must be a list, and this is {}", shown(list)));
            if list.str().is_some() {
                problem.fix(Safety::Guess, "Make it a list", [Change::set(list.address(), vec![list.to_value()])]);
            }
        }
        for (index, entry) in list.items().map(Entry::of).enumerate() {
            if self.full_width_marks(entry.node) {
                continue;
            }
            match entry.gives() {
                _ if entry.is_overlong() => {
                    self.problems.add(&LOOT_SHAPE, entry.node, "The short form is at most file:chance:permission");
                }
                None => self.nameless(entry.node, index.checked_sub(1).map(|above| list.nth(above))),
                Some(gives) => self.entry(&entry, gives),
            }
        }
    }

    fn nameless(&mut self, node: Node<'_>, above: Option<Node<'_>>) {
        let problem = self.problems.add(&LOOT_SHAPE, node, "This entry names no item, material, coins or command");
        let fields: Vec<_> = node.members().collect();
        let is_setting = |(name, _): &(&str, Node<'_>)| known_field(name).is_some_and(|name| name != "filename");
        if let Some(above) = above.filter(|_| !fields.is_empty() && fields.iter().all(is_setting))
            && let Some(changes) = key_rules::moved_into(&Entry::of(above), &fields)
        {
            problem.message =
                format!("The dash before {} starts an entry of its own, with no item", quoted(fields[0].0));
            problem.fix(Safety::Guess, "Move it into the entry above", changes);
        } else if let [(file, chance)] = fields[..]
            && file.ends_with(".yml")
            && chance.as_text().is_some()
        {
            problem.message = format!("The space after \"{file}:\" turns this entry into a map that names nothing");
            let is_chance = chance.num().is_some_and(|chance| (0.0..=1.0).contains(&chance));
            problem.fix(
                Safety::safe_if(
                    is_chance && reads_as_written(chance) && node.is_written_plainly() && !node.raw().contains('#'),
                ),
                "Remove the space",
                [Change::set(node.address(), format!("{file}:{}", chance.as_text().unwrap_or_default()))],
            );
        }
    }

    fn entry(&mut self, entry: &Entry<'_>, gives: Gives<'_>) {
        for (field, repeats) in entry.stray_fields() {
            let at = field.node.present().map_or_else(|| entry.address(field.name), Node::address);
            let message = format!(
                "{} is {}, so the entry is refused",
                quoted(field.name),
                if repeats { "given twice" } else { "not a field of a loot entry" }
            );
            let problem = self.problems.add_at(&LOOT_FIELD, at, message);
            if let Some(near) =
                nearest(field.name, FIELDS.into_iter().filter(|name| entry.field(name).is_none())).filter(|_| !repeats)
            {
                problem.fix_by_renaming(Safety::Guess, near);
            }
        }
        self.numbers(entry);
        if let Some(field) = entry.field("difficultyID") {
            let at = entry.address("difficultyID");
            let is_usable =
                if field.node.exists() { self.filter(field.node) } else { self.filter_value(field.text, at.clone()) };
            if is_usable && (field.node.is_list() || !field.node.exists()) {
                let effect = if field.node.is_list() {
                    "never drops an entry with a list here"
                } else {
                    "ignores a filter in a line of text"
                };
                self.problems.add_at(&FILTER_NEEDS_CURRENT, at, format!("Version 10.7 {effect}"));
            }
        }
        if let Gives::Item(name) = gives {
            self.item_name(entry, &with_ending(name));
        }
    }

    fn numbers(&mut self, entry: &Entry<'_>) {
        let written = |name| entry.text(name).unwrap_or_default();
        match entry.chance() {
            Some(0.0) => {
                self.problems.add_at(&NEVER_DROPS, entry.address("chance"), "With a chance of 0, this never drops");
            }
            Some(chance) => chance_range(self.problems, &CHANCE_OUT_OF_RANGE, entry.address("chance"), chance),
            None => {
                let text = written("chance");
                let problem = self.problems.add_at(
                    &CHANCE_NOT_NUMBER,
                    entry.address("chance"),
                    format!("The chance {} is not a number", quoted(text)),
                );
                let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
                if let Some(meant) =
                    digits.trim().replace(',', ".").parse::<f64>().ok().filter(|meant| meant.is_finite())
                {
                    problem.fix_by_setting(Safety::Guess, number(meant / scale));
                }
            }
        }
        for name in ["amount", "currencyAmount"] {
            match entry.whole(name) {
                Some(amount @ ..=0) => {
                    self.problems.add_at(
                        &NEVER_DROPS,
                        entry.address(name),
                        format!("An amount of {amount} gives nothing"),
                    );
                }
                Some(_) => {}
                None => {
                    self.problems.add_at(
                        &AMOUNT_NOT_INTEGER,
                        entry.address(name),
                        format!("The amount {} is not a whole number", quoted(written(name))),
                    );
                }
            }
        }
    }

    fn item_name(&mut self, entry: &Entry<'_>, name: &str) {
        let found = self.files.find(Sort::Item, name);
        if self.can_find(Sort::Item) && !found.is_some_and(is_enabled) {
            let near = self.near(Sort::Item, name).filter(|_| found.is_none());
            let message = match (&near, found) {
                (_, Some(_)) => format!("{name} is disabled, so it never drops"),
                (Some(near), _) => format!("There is no item file {name}. Did you mean {near}?"),
                _ => format!("There is no item file {name}"),
            };
            let problem = self.problems.add_at(&ITEM_MISSING, entry.address("filename"), message);
            if let Some(near) = near {
                problem.fix(Safety::Guess, "Use that file", [Change::set(entry.address("filename"), near)]);
            }
        }
        let difficulties = self.files.difficulties(self.text);
        let word = ["normal", "hard", "mythic"].into_iter().find(|word| name.ends_with(&format!("_{word}.yml")));
        if let Some((word, filter)) = word.zip(entry.filter().filter(|filter| !filter.is_empty()))
            && !filter.iter().any(|value| difficulties.tier(value) == difficulties.tier(word))
        {
            let message = format!("The item's name says {word}, and it drops on difficulty {}", listed(&filter, "and"));
            self.problems.add_at(&FILTER_NAME_MISMATCH, entry.address("difficultyID"), message);
        }
    }

    /// Checks a `difficultyID`, and says whether the plugin can use it.
    fn filter(&mut self, filter: Node<'_>) -> bool {
        let values = filter_values(filter);
        if values.is_empty() {
            return self.filter_value(None, filter.address());
        }
        let usable = values
            .iter()
            .filter(|value| self.filter_value(value.as_text().filter(|_| value.bool().is_none()), value.address()));
        usable.count() == values.len()
    }

    fn filter_value(&mut self, value: Option<&str>, at: Address) -> bool {
        let Some(value) = value.filter(|value| !value.trim().is_empty()) else {
            self.problems
                .add_at(&FILTER_EMPTY, at, "This names no difficulty. For every difficulty, leave it out")
                .fix_by_removing(Safety::Guess);
            return false;
        };
        let difficulties: Difficulties = self.files.difficulties(self.text);
        if !difficulties.all.iter().any(|difficulty| difficulty.tier == difficulties.tier(value)) {
            let known = listed(
                difficulties.all.iter().map(|difficulty| format!("{} ({})", difficulty.tier, difficulty.name)),
                "or",
            );
            self.problems.add_at(
                &FILTER_UNMATCHED,
                at,
                format!("{} matches no difficulty. Use {known}", quoted(value)),
            );
        }
        true
    }
}

/// Whether writing a value anew loses nothing: it has no anchor or tag, and is not `010` for 8 or `no` for false.
fn reads_as_written(node: Node<'_>) -> bool {
    node.is_written_plainly() && !yaml::is_ambiguous(&node.raw())
}
