//! The checks on EquipMod's configuration.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{
    codes::*,
    config::{Affix, Config, range},
    shape::{CONFIG, EFFECTS},
};
use crate::{
    document::{Change, Document, Node, number},
    games::checking::{chance_range, regraded, shape_problems},
    shape::{Names, Problems, Safety, Type, codes as shared},
    text::words::{listed, nearest, quoted, shown},
};

pub fn check(document: &Document, names: &Names, problems: &mut Problems) {
    let config = Config(document.main().root());
    if flattened(config.0, problems) {
        return;
    }
    against_shape(document, names, problems);
    costs(config, problems);
    levels(config, problems);
    slots(config, problems);
    let drawn: FxHashSet<&str> =
        (1..=config.slots()).flat_map(|slot| config.pool(slot)).map(|affix| affix.id).collect();
    for affix in config.affixes().filter(|affix| affix.node.is_object()) {
        if !drawn.contains(&affix.id) {
            problems.add(&AFFIX_UNUSED, affix.node, format!("No slot in use draws {}", quoted(affix.id)));
        }
        kind(config, affix.node, problems);
        values(config, affix, problems);
    }
}

/// Without its indents the rest of the file means nothing, so nothing else is checked.
fn flattened(root: Node<'_>, problems: &mut Problems) -> bool {
    let before = problems.0.len();
    for (name, section) in ["gui", "costs", "levels"].map(|name| (name, root.get(name))) {
        let keys = CONFIG.step(root, &name.into()).and_then(|located| located.shape.object(section));
        let is_own = |key: &str| key != "pity-count" && keys.is_some_and(|keys| keys.key(key).is_some());
        let strays: Vec<(&str, Node<'_>)> = root.members().filter(|(key, _)| is_own(key)).collect();
        if section.exists() && section.is_empty() && !strays.is_empty() {
            let message = format!(
                "\"{name}\" is empty, and {} should be indented under it",
                listed(strays.iter().map(|(key, _)| quoted(key)), "and")
            );
            let moved =
                Change::Set(section.address(), strays.iter().map(|(key, node)| (*key, node.to_value())).collect());
            let changes: Vec<Change> =
                strays.iter().map(|(_, node)| Change::Remove(node.address())).chain([moved]).collect();
            problems.add(&FLATTENED, section, message).fix(Safety::Guess, "Move them under it", changes);
        }
    }
    problems.0.len() > before
}

fn against_shape(document: &Document, names: &Names, problems: &mut Problems) {
    for mut problem in shape_problems(document, names, &CONFIG, document.main()) {
        let (node, steps) = (document.node(&problem.address), problem.address.steps());
        let shape = CONFIG.locate(document.main().root(), steps).map(|located| &located.shape.resolve(node).ty);
        let is_range = steps.len() > 3 && steps[2] == "values".into();
        let is_word = |(value, _): &(Value, String)| {
            value.as_str().zip(node.str()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        problem.code = match shape {
            _ if problem.code == &shared::UNKNOWN_KEY => &UNKNOWN_KEY,
            _ if problem.code == &UNKNOWN_AFFIX && !node.str().is_some_and(|id| id.eq_ignore_ascii_case("ALL")) => {
                &UNKNOWN_AFFIX
            }
            _ if problem.code == &shared::REPEATED_KEY || problem.code == &UNKNOWN_AFFIX => continue,
            _ if is_range => &RANGE_SHAPE,
            // The server takes a key with nothing after it as absent, and any single value as text.
            _ if !node.filled().exists() => continue,
            Some(Type::Text(_)) if node.as_text().is_some() => continue,
            Some(Type::Choice(choices)) if choices.iter().any(is_word) => continue,
            _ if problem.code == &shared::BAD_CHOICE => &ENUM,
            _ => &WRONG_TYPE,
        };
        let percent = node
            .str()
            .and_then(|text| text.strip_suffix('%')?.trim().parse::<f64>().ok())
            .filter(|value| value.is_finite());
        if let (Some(percent), Some(Type::Number(rule))) = (percent, shape)
            && !rule.whole
        {
            problem.fix_by_setting(Safety::Guess, number(percent / 100.0));
        }
        problems.0.push(problem);
    }
}

fn costs(config: Config<'_>, problems: &mut Problems) {
    let (costs, multipliers) = (config.0.get("costs"), config.0.at("costs/lock-multipliers"));
    for cost in
        ["money", "per-level-money", "material-amount"].map(|key| costs.get(key)).into_iter().chain(multipliers.items())
    {
        if cost.num().is_some_and(|cost| cost < 0.0) {
            problems.add(&NEGATIVE_COST, cost, format!("{} is below 0, and would pay the player", shown(cost)));
        }
    }
    let locks = config.int("max-locked-affixes", 3);
    if multipliers.is_list() && multipliers.len() as i64 <= locks {
        let message =
            format!("Up to {locks} locks need {} multipliers, and there are {}", locks + 1, multipliers.len());
        problems.add(&MULTIPLIERS_SHORT, multipliers, message);
    }
    for (fewer, more) in multipliers.items().zip(multipliers.items().skip(1)) {
        if fewer.num().zip(more.num()).is_some_and(|(fewer, more)| more < fewer && more >= 0.0) {
            problems.add(
                &MULTIPLIERS_FALL,
                more,
                format!("One more lock lowers the cost from ×{} to ×{}", shown(fewer), shown(more)),
            );
        }
    }
}

fn level_keys(config: Config<'_>, table: Node<'_>, takes_default: bool, problems: &mut Problems) {
    let max = config.int("levels/max", 10);
    let is_level =
        |key: &str| key.parse::<i64>().is_ok_and(|level| (1..=max).contains(&level) && level.to_string() == key);
    for (key, node) in table.members().filter(|(key, _)| !(is_level(key) || (takes_default && *key == "default"))) {
        problems
            .add(&LEVEL_KEY, node, format!("{} is not a level from 1 to {max}", quoted(key)))
            .fix_by_removing(Safety::Guess);
    }
}

fn levels(config: Config<'_>, problems: &mut Problems) {
    let (levels, start, max) = (config.0.get("levels"), config.int("levels/start", 1), config.int("levels/max", 10));
    if start < 1 || start > max {
        problems.add_under(
            &LEVEL_RANGE,
            config.0,
            "levels/start",
            format!("The starting level {start} is not from 1 to {max}"),
        );
        return;
    }
    ["upgrade-chance", "pity"].into_iter().for_each(|table| level_keys(config, levels.get(table), true, problems));
    let before = problems.0.len();
    for (_, node) in levels.get("upgrade-chance").members() {
        chance_range(problems, &CHANCE_OUT_OF_RANGE, node.address(), node.num().unwrap_or(0.0));
    }
    let chances_hold = problems.0.len() == before;
    if let Some(count) = config.pity_count() {
        problems.add(
            &PITY_OVERRIDDEN,
            count,
            format!("Pity is {} at every level, and the pity table is not used", shown(count)),
        );
    }
    let (start, max) = config.levels();
    let last = if config.slots() > 1 && max > start { max } else { max - 1 };
    if let Some(level) =
        (start..=last).find(|level| chances_hold && config.chance(*level) == 0.0 && config.pity(*level).is_none())
    {
        let message = format!("At level {level} there is no chance and no pity, so nothing can rise any further");
        problems.add(&LEVEL_UNREACHABLE, config.level_entry("upgrade-chance", level), message);
    }
    if let Some(level) =
        (start + 1..=max).find(|level| chances_hold && config.chance(*level) > config.chance(level - 1))
    {
        let message = format!(
            "The chance rises from {} at level {} to {} at level {level}",
            config.chance(level - 1),
            level - 1,
            config.chance(level)
        );
        problems.add(&CURVE_REVERSED, config.level_entry("upgrade-chance", level), message);
    }
    let pity = |level| config.pity(level).unwrap_or(i64::MAX);
    if let Some(level) = (start + 1..=max).find(|level| pity(*level) < pity(level - 1)) {
        let message = format!("Pity comes sooner at level {level} than at level {}", level - 1);
        problems.add(&CURVE_REVERSED, config.level_entry("pity", level), message);
    }
}

fn slots(config: Config<'_>, problems: &mut Problems) {
    let (root, slots, locks) = (config.0, config.int("affix-slots", 4), config.int("max-locked-affixes", 3));
    if !(1..=4).contains(&slots) {
        let problem =
            problems.add(&SLOTS_RANGE, root.get("affix-slots"), format!("An item has 1 to 4 slots, not {slots}"));
        problem.fix_by_setting(Safety::Guess, slots.clamp(1, 4));
    } else if locks >= slots {
        let problem = problems.add_under(
            &LOCK_ALL,
            root,
            "max-locked-affixes",
            format!("With {locks} locks on {slots} slots, a reforge can change nothing"),
        );
        problem.fix_by_setting(Safety::Guess, slots - 1);
    }
    for (key, pool) in root.get("slot-pools").members().filter(|(key, _)| !["1", "2", "3", "4"].contains(key)) {
        problems
            .add(&SLOT_KEY, pool, format!("{} is not a slot from 1 to 4", quoted(key)))
            .fix_by_removing(Safety::Guess);
    }
    if config.affixes().next().is_none() {
        problems.add_under(
            &POOL_EMPTY,
            root,
            "affix-pool",
            "There are no affixes, so the plugin's built-in ones are used",
        );
    }
    let allowed: Vec<&str> = root.get("allowed-item-types").strs().collect();
    let is_any = allowed.is_empty() || allowed.iter().any(|material| material.eq_ignore_ascii_case("ANY"));
    let materials: Vec<Option<&str>> = if is_any { vec![None] } else { allowed.into_iter().map(Some).collect() };
    for (slot, pool) in (1..=config.slots()).map(|slot| (slot, config.pool(slot))).filter(|(_, pool)| !pool.is_empty())
    {
        let lacks = |material: &&Option<&str>| !pool.iter().any(|affix| affix.weight() > 0.0 && affix.fits(**material));
        let message = match materials.iter().find(lacks) {
            None => continue,
            Some(_) if pool.iter().all(|affix| affix.weight() == 0.0) => {
                format!("The weights of slot {slot} add up to 0")
            }
            Some(material) => {
                format!("Slot {slot} has no affix for {}", material.unwrap_or("items outside its affixes' targets"))
            }
        };
        problems.add_at(&SLOT_NO_CANDIDATES, root.address().child("slot-pools").child(&*slot.to_string()), message);
    }
}

fn kind(config: Config<'_>, affix: Node<'_>, problems: &mut Problems) {
    let (effect, weight) = (affix.get("effect").filled(), affix.get("weight"));
    match (affix.get("attribute").filled().exists(), effect.exists()) {
        (false, false) => {
            problems.add(&AFFIX_KIND, affix, "This affix has neither an attribute nor an effect");
        }
        (true, true) => {
            problems.add(regraded!(AFFIX_KIND, Warning), effect, "An affix takes an attribute or an effect, not both");
        }
        _ => {}
    }
    match effect.str().map(str::to_uppercase).as_deref() {
        Some(word @ ("UNDEAD_DAMAGE" | "ARTHROPOD_DAMAGE"))
            if config.0.get("combat-groups").get_any_case(word).is_empty() =>
        {
            problems.add(&GROUP_MISSING, effect, format!("No combat group says which creatures {word} hits"));
        }
        Some(word) if !EFFECTS.contains(&word) => {
            let problem = problems.add(
                &UNKNOWN_EFFECT,
                effect,
                format!("{} is not one of {}", shown(effect), listed(EFFECTS, "or")),
            );
            if let Some(near) = nearest(word, EFFECTS) {
                problem.fix_by_setting(Safety::Guess, near);
            }
        }
        _ => {}
    }
    if weight.num().is_some_and(|weight| weight <= 0.0) {
        problems.add(&WEIGHT, weight, format!("With a weight of {}, this is never drawn", shown(weight)));
    }
}

fn values(config: Config<'_>, affix: Affix<'_>, problems: &mut Problems) {
    let (values, (start, max)) = (affix.node.get("values"), config.levels());
    level_keys(config, values, false, problems);
    let ranges = values.members().filter_map(|(_, node)| Some((node, (node.nth(0), node.nth(1)), range(node)?)));
    let (least, most) = (affix.node.get("value-min"), affix.node.get("value-max"));
    for (at, (least, most), (low, high)) in
        ranges.chain(least.num().zip(most.num()).map(|range| (most, (least, most), range)))
    {
        let set = |low: f64, high: f64| {
            [Change::Set(least.address(), number(low)), Change::Set(most.address(), number(high))]
        };
        if low > high {
            problems.add(&RANGE_SHAPE, at, format!("The least, {low}, is above the most, {high}")).fix(
                Safety::Guess,
                "Swap them",
                set(high, low),
            );
        } else if affix.is_percent() && high > 1.0 {
            let problem = problems.add(&PERCENT_SCALE, at, format!("{high} means {}%", high * 100.0));
            problem.fix(Safety::Guess, "Divide by 100", set(low / 100.0, high / 100.0));
        }
    }
    let at = |level: i64| values.get(&level.to_string());
    let missing: Vec<i64> = (start..=max).filter(|level| !at(*level).exists()).collect();
    if !missing.is_empty() && values.is_object() {
        problems.add(
            &VALUES_GAP,
            values,
            format!("There is no range for level {}, so the fallback is used there", listed(missing, "or")),
        );
    }
    let sound = |level| range(at(level)).filter(|(low, high)| low <= high && !(affix.is_percent() && *high > 1.0));
    for level in start + 1..=max {
        if sound(level - 1).zip(sound(level)).is_some_and(|(before, now)| now.0 < before.0 || now.1 < before.1) {
            problems.add(&VALUES_FALL, at(level), format!("Level {level} is weaker than level {}", level - 1));
        }
    }
}
