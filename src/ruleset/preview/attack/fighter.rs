//! One side of an attack: a character as they are equipped, or a creature.

use super::{
    NoOdds, action,
    amount::Amount,
    effects::{Effects, Modified, Values},
    owned_words, phrases_for,
    target_test::{Nature, size_rank},
    whole, whole_at,
};
use crate::{
    document::Node,
    odds::Distribution,
    ruleset::{
        model::{ItemData, Ruleset, id_of, is_wound_track, label_of},
        preview::sheet::{Character, Sheet, nearest},
        schema::{id_kinds, paths},
    },
};

#[derive(Clone, Debug)]
pub struct Fighter {
    pub name: String,
    /// Before modifiers.
    pub defense: i64,
    /// At full health: at least 1. `None` when the ruleset does not say.
    pub health: Option<Distribution>,
    /// Whether any damage marks one box, however much it is.
    pub counts_blows: bool,
    pub nature: Nature,
    pub effects: Effects,
    /// The lowest face that is a critical hit, where a sheet widens that.
    pub critical_from: Option<i64>,
    pub wound_penalty: i64,
    pub fewest_damage_dice: Option<i64>,
    soak_of_all: i64,
    soak_by_harm: Vec<(String, i64)>,
}

const CREATURE_ATTACKING: &[(&str, &str)] = &[
    ("riders", "the creature's extra damage once a turn"),
    ("attackModes", "the creature's advantage in some situations"),
    ("spellcasting", "the creature's spells"),
    ("sheet", "the attacks and abilities on the creature's sheet"),
];

const CREATURE_DEFENDING: &[(&str, &str)] = &[
    ("sheet", "the entries and bonuses on the creature's sheet"),
    ("healedBy", "damage that heals the creature"),
    ("regenerates", "the creature's regeneration"),
    ("hardness", "the creature's hardness"),
    ("splits", "that the creature splits"),
    ("whenHarmedBy", "what some damage sets off in the creature"),
    ("corrodesWeapons", "that the creature corrodes weapons"),
];

impl Fighter {
    /// Someone with a defense and nothing else.
    pub fn plain(name: String, defense: i64, health: Option<Distribution>) -> Self {
        Self {
            name,
            defense,
            health,
            counts_blows: false,
            nature: Nature::default(),
            effects: Effects::default(),
            critical_from: None,
            wound_penalty: 0,
            fewest_damage_dice: None,
            soak_of_all: 0,
            soak_by_harm: Vec::new(),
        }
    }

    pub fn character(name: &str, sheet: &Sheet<'_>) -> Self {
        let combat = sheet.ruleset.at("combat");
        let values: Values<'_> = &|reference| sheet.value(reference);
        let value_at = |path| combat.at(path).present().map(|reference| whole(values(reference)));
        let mut fighter = Self {
            nature: nature_on(sheet),
            critical_from: value_at("attackRoll/criticalFrom").filter(|face| *face >= 2),
            wound_penalty: whole(sheet.wound_penalty()),
            fewest_damage_dice: value_at("damage/minimum"),
            ..Self::plain(name.to_owned(), whole(nearest(values(combat.get("defense")))), None)
        };
        fighter.read_soak(combat.at("pool/soak"), values);
        for condition in &sheet.character.conditions {
            fighter.add_condition(sheet.ruleset, condition, values);
        }
        fighter.read_items(sheet);
        fighter.read_levels(sheet);
        fighter.read_health(sheet);
        if combat.get("sheetHides").items().any(|hide| has_rows(sheet, hide)) {
            fighter.effects.left_out_defending.push("resistances that are written in the sheet's lists".to_owned());
        }
        if combat.get("abilities").items().any(|abilities| has_rows(sheet, abilities)) {
            fighter.effects.left_out_attacking.push("riders and other abilities in the sheet's lists".to_owned());
        }
        fighter
    }

    pub fn creature(ruleset: Ruleset<'_>, entry: Node<'_>) -> Result<Self, NoOdds> {
        let (creature, name) = (entry.get("creature"), label_of(entry));
        let constants: Values<'_> = &|reference| reference.get("const").num().unwrap_or(0.0);
        let mut fighter = match creature.get("sheet").present().map(Character::of_creature) {
            Some(character) => Self::character(name, &Sheet::fixed(ruleset, &character).holding(&[])),
            None => {
                let defense = whole_at(creature.get("defense")).ok_or(NoOdds::NoDefense)?;
                let mut plain = Self::plain(name.to_owned(), defense, creature_health(creature.get("health")));
                plain.read_soak(creature.get("soak"), &|number| number.num().unwrap_or(0.0));
                plain.fewest_damage_dice = whole_at(ruleset.at("combat/damage/minimum/const"));
                plain.nature.size = size_rank(ruleset, ruleset.at("combat/sizes/default"));
                plain
            }
        };
        let nature = &mut fighter.nature;
        if creature.has("type") || creature.has("tags") {
            nature.creature_type = creature.get("type").str().map(str::to_owned);
            nature.tags = owned_words(creature.get("tags"));
        }
        nature.size = size_rank(ruleset, creature.get("size")).or(nature.size);
        nature.flies |= creature.at("speeds/fly").num().is_some_and(|speed| speed > 0.0);
        nature.wears.extend(owned_words(creature.get("wears")));
        fighter.add_effect(ruleset, name, creature, constants);

        let effects = &mut fighter.effects;
        effects.left_out_attacking.extend(phrases_for(creature, CREATURE_ATTACKING));
        effects.left_out_defending.extend(phrases_for(creature, CREATURE_DEFENDING));
        for action in creature.get("actions").items() {
            let name = action::name(action);
            if action.has("sequence") {
                effects.left_out_attacking.push(format!("its sequence of attacks ({name})"));
            }
            if action.has("reaction") {
                effects.left_out_defending.push(format!("the creature's reaction ({name})"));
            }
        }
        Ok(fighter)
    }

    pub fn soak(&self, harm: &str) -> i64 {
        self.soak_by_harm.iter().find(|(kind, _)| kind == harm).map_or(self.soak_of_all, |(_, soak)| *soak)
    }

    fn read_soak(&mut self, soak: Node<'_>, values: Values<'_>) {
        let amount = |written| whole(values(written)).max(0);
        self.soak_of_all = amount(soak.get("all"));
        self.soak_by_harm = soak.get("byKind").members().map(|(kind, it)| (kind.to_owned(), amount(it))).collect();
    }

    fn read_items(&mut self, sheet: &Sheet<'_>) {
        for stack in sheet.stacks().iter().filter(|stack| stack.count > 0) {
            for effect in sheet.effects_of(*stack).filter(|effect| !effect.has("wornBy")) {
                self.add_effect(sheet.ruleset, stack.item.label(), effect, &|reference| sheet.value(reference));
            }
        }
    }

    fn read_levels(&mut self, sheet: &Sheet<'_>) {
        let ruleset = sheet.ruleset;
        let immunities = sheet.stacks().iter().flat_map(|stack| stack.effect().get("conditionImmunities").strs());
        for level in ruleset.at("combat/levels").items() {
            let (source, value) = match (level.get("track").str(), level.get("derived").str()) {
                (Some(track), _) if immunities.clone().any(|immunity| immunity == track) => continue,
                (Some(id), _) => (ruleset.label(&id_kinds::TRACK, id), sheet.standing(ruleset.tracks().by_id(id))),
                (None, Some(id)) => (ruleset.label(&id_kinds::DERIVED, id), sheet.derived(id)),
                (None, None) => continue,
            };
            if level.get("at").num().is_some_and(|at| value >= at) {
                self.add_effect(ruleset, source, level, &|reference| sheet.value(reference));
            }
        }
    }

    /// Adds an effect, and the conditions that it keeps on its holder.
    fn add_effect(&mut self, ruleset: Ruleset<'_>, source: &str, effect: Node<'_>, values: Values<'_>) {
        self.effects.add(ruleset, source, effect, values);
        let kept = effect.get("keepsOn").items().filter(|kept| !kept.has("when") || values(kept.get("when")) > 0.0);
        for id in kept.filter_map(|kept| kept.str().or(kept.get("condition").str())) {
            self.add_condition(ruleset, id, values);
        }
    }

    /// A condition counts once, however many things give it.
    fn add_condition(&mut self, ruleset: Ruleset<'_>, id: &str, values: Values<'_>) {
        if self.nature.conditions.iter().any(|held| held == id) {
            return;
        }
        self.nature.conditions.push(id.to_owned());
        if let Some(rules) = ruleset.fight_rules(id).present() {
            self.effects.add(ruleset, ruleset.label(&id_kinds::CONDITION, id), rules, values);
        }
    }

    /// Call it once the effects are read.
    fn read_health(&mut self, sheet: &Sheet<'_>) {
        let (ruleset, combat) = (sheet.ruleset, sheet.ruleset.at("combat"));
        let named = |list, path| ruleset.at(list).by_id(combat.at(path).str()?).present();
        let Some(meter) = named(paths::POOLS, "health/pool").or(named(paths::TRACKS, "health/track")) else {
            return;
        };
        let (least, most) = sheet.span(meter);
        let mut health = whole(most - least);
        if is_wound_track(meter) {
            self.counts_blows = combat.at("damageKinds/marks").str() == Some("per-blow");
            self.effects.left_out_defending.push("the penalties and kinds of the wounds taken".to_owned());
        } else {
            health = self.effects.modifiers(Modified::Health).fold(health, |health, _| health / 2);
        }
        self.health = Some(Distribution::certain(health.max(1)));
    }
}

fn has_rows(sheet: &Sheet<'_>, source: Node<'_>) -> bool {
    source.get("list").str().and_then(|list| sheet.character.lists.get(list)).is_some_and(|rows| !rows.is_empty())
}

fn creature_health(health: Node<'_>) -> Option<Distribution> {
    let totals = whole_at(health)
        .map(Distribution::certain)
        .or_else(|| health.is_object().then(|| Amount::read(health).totals()));
    Some(totals?.map(|health| health.max(1)))
}

fn nature_on(sheet: &Sheet<'_>) -> Nature {
    let (ruleset, combat) = (sheet.ruleset, sheet.ruleset.at("combat"));
    let (kinds, sizes) = (combat.get("creatureTypes"), combat.get("sizes"));
    let text_in = |field: &str| sheet.field(field).as_str().unwrap_or_default().to_owned();
    let own_type = kinds.get("field").str().map(text_in).filter(|id| kinds.get("types").by_id(id).exists());
    let tag_fields = kinds.get("tagsFrom").str().into_iter().chain(kinds.get("tagsFrom").strs());
    let words: Vec<String> = tag_fields.map(|field| text_in(field).to_lowercase()).collect();
    let is_said =
        |tag: &&str| words.iter().any(|text| text.split(|c: char| !c.is_alphanumeric()).any(|word| word == *tag));
    let rank = (whole(nearest(sheet.value(sizes.get("sheet")))).max(0) as usize).min(sizes.get("order").len());
    let worn = sheet.stacks().iter().filter(|stack| stack.worn > 0);
    Nature {
        creature_type: own_type.or(kinds.get("default").str().map(str::to_owned)),
        tags: kinds.get("tags").items().map(id_of).filter(is_said).map(str::to_owned).collect(),
        size: rank.checked_sub(1).or(size_rank(ruleset, sizes.get("default"))),
        flies: sheet.value(combat.at("economy/movementModes/fly")) > 0.0,
        conditions: Vec::new(),
        wears: worn.flat_map(|stack| stack.item.tags()).map(str::to_owned).collect(),
    }
}
