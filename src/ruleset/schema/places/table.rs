//! The places themselves.
//!
//! White space separates paths. In a path, `[]` is any member of a list, `<k>` is any key of a map, `{a,b}` is either,
//! and a word in capitals is one of [`PREFIXES`].

use super::{
    Dangling::{self, Ignored, Refused, RefusedInPackage, RefusedWithoutCatalog},
    Reading,
    Target::{self, *},
    Whose,
};
use crate::ruleset::schema::id_kinds::*;

pub const PREFIXES: &[(&str, &str)] = &[
    ("RS", "resolution"),
    ("TR", "sheet.live.tracks[]"),
    ("PL", "sheet.live.pools[]"),
    ("D", "sheet.derived[]"),
    ("HW", "sheet.{fields,derived,lists,live.pools,live.tracks,live.states,live.text}[].hideWhen"),
    ("B", "sheet.builder.steps[]"),
    ("MG", "sheet.migrations[].steps[]"),
    ("R", "rests[].restore[]"),
    ("LY", "layers[]"),
    ("K", "combat.conditions[]"),
    ("LV", "combat.levels[]"),
    ("M", "{K,LV}.modifiers[]"),
    ("E", "catalogs[].entries[]"),
    ("G", "E.grants"),
    ("ME", "E.mechanics"),
    ("CR", "E.creature"),
    ("CS", "CR.sheet"),
    ("AC", "CR.actions[]"),
    // What the builder or an entry gives a rating to.
    ("RT", "B.{groups[].targets[],offers[].target,offers[].exchange.from} G.ratings[].target"),
    // A choice of skills or saves to train.
    ("CH", "{B,G.trained}.choose[]"),
    // A moment to react at.
    ("MO", "{ME,AC}.{reaction,reaction.also[]}"),
    // The applied conditions that the Engine checks in full, and then all of them.
    ("P1", "{ME,AC,AC.allHit}.applies[]"),
    (
        "P",
        "P1 {ME,AC}.save.failedBy.applies[] ME.{appliesSelf,zone.layers.flash.applies}[] AC.{charge,onFell}.applies[]
        CR.{rollsAtTurnStart[],whenHarmedBy[],onDeath}.applies[] K.onFirstSeen.applies
        K.{whenHit,onHit,onHit.failedBy,entering,onDamaged,onEnd,auras[].save,auras[].save.failedBy}.applies[]",
    ),
    // The tests of a target that the Engine checks, and then all of them. Each has further tests inside it.
    (
        "TESTS",
        "M.{from,at,against.from} {K,LV,CR.hiding,ME.hiding}.aware.of {AC,ME,K.auras[]}.targetTypes.{is,not}
        K.{conditionImmunitiesFrom[].from,whenHit.from,sanctuary.from,onEnd.harm.unless,presence.of}
        {AC,ME}.save.{succeeds.is,modes[].is} {ME,AC,AC.charge}.applies[].targetIs AC.{allHit.targetIs,ridersIs}
        {ME,AC.damage,AC.charge}.plus[].targetIs ME.{maxAgainst,amountAgainst.is,dismissesIs,dismisses.gone,ends.from}
        ME.{reaction,reaction.also[]}.sourceIs ME.zone.{inside.is,keepsOut.is,detonates.by}",
    ),
    ("ALLTESTS", "TESTS P.{targetIs,checkEnds.passes} MO.sourceIs AC.{dismisses.gone,ends.from}"),
    ("T1", "TESTS TESTS.{except,anyOf[]}"),
    ("T", "ALLTESTS ALLTESTS.{except,anyOf[]}"),
];

type Rows = &'static [(Target, Dangling, &'static str)];

/// The places at which the name is a value. Where two rows have a path, the stricter holds.
#[rustfmt::skip]
pub static VALUES: Rows = &[
    (Declared(&[&ABILITY]), Refused,
        "sheet.{skills,saves,lists[].checks}[].ability RS.{adjust,overrides}[].abilities[] RT.ability
        B.{abilities[],methods.rolls[].abilities[],rolls[].ability} G.abilities.choose[].{from,except}[]
        combat.{initiative.checkAbility,attacks[].abilityChoices.<k>[],jumping.{long,high}.ability}
        combat.underwater.breath.{holds,then}.perMod.ability M.{ability,abilities[]} {K,LV}.checkFloor.abilities[]
        K.{jumps.plus,duplicates.defense,weapon}.ability {CR.passableBy,AC}.ability ME.attackRows[].abilities[]
        ME.zone.move.check.{distanceBy,holding.distanceBy}.abilityMod"),
    (Declared(&[&ABILITY]), Ignored, "combat.minds.ability"),
    (Declared(&[&SKILL]), Refused,
        "RS.{stances,overrides,overrides[].set.stances}[].skills[] {K,LV,M,K.checkFloor,LV.checkFloor}.skills[]
        {CR.checkModes[],ME.contextual,G.trained}.skills[] {RT,sheet.builder.ratingTiers[].target}.skill"),
    (Declared(&[&SAVE]), Refused,
        "{RS.overrides[],combat.cover,combat.standardEffects.dodge,M,ME.contextual,G.trained}.saves[]
        combat.{concentration,morale.check}.save {K,LV}.{saves[],failsSaves[],evasion[],hangsOn.save.save}
        K.{onRest,whenHit,onHit,harms,onEnd.harm,inside.releasedWhen,auras[]}.save.save K.shape.keepsSaves[]
        K.{holderDies,sanctuary,behavior.wastes}.save {AC,ME}.save.{save,or} {AC,ME}.{reducesMax,reaction.cancelSave}.save
        {AC.{engulf,charge,damage.plus[],charge.plus[]},CR.onDeath,ME.plus[]}.save.save
        {P1,AC.charge.applies[]}.saveEnds.save {RT,sheet.builder.ratingTiers[].target}.save
        ME.zone.{inside.save,forbids.teleport,sections.broken,stages[],layers.rows[],layers.flash}.save"),
    (Declared(&[&SAVE]), Ignored, "{combat.mounts.fall,CR.hangsOn.save,P.saveEnds}.save ME.rescue.saves[]"),
    (Declared(&[&SKILL, &SAVE]), Refused, "RT.bonus"),
    (Trainable, Refused, "CH.{from,replacementFrom}[]"),
    (Declared(&[&PROFICIENCY_TIER]), Refused,
        "sheet.{skillTiers,saveTiers,builder.ratingTiers[].tiers}[] CS.{skills,saves}.<k> CH.{tier,held}
        {sheet.builder,G.trained}.tier"),
    (Declared(&[&PROFICIENCY_TIER]), Ignored, "catalogs[].from.sheet.tiers.<k>"),
    (Declared(&[&STANCE]), Refused, "sheet.lists[].checks[].stance"),
    (Declared(&[&SECTION]), Refused,
        "sheet.{abilities,skills,saves,fields,derived,lists}[].section sheet.progress.except[]"),
    (Declared(&[&STATE]), Refused, "R.state D.from.liveState"),
    (Declared(&[&LIVE_TEXT]), Refused, "rests[].clear.text[] combat.concentration.text ME.conjures.boundIn"),

    (Declared(&[&FIELD]), Refused,
        "{HW,D.from,catalogs[].filters[].startFrom,RT}.field {gm.sheetSummary,sheet.advancement,sheet.totals[]}.fields[]
        party.fromMembers[].sum LY.fields[].id combat.creatureTypes.{field,tagsFrom,tagsFrom[]}
        combat.threat.budget.level[] K.{resistIn[],weapon.abilityFrom} M.atTypesIn[] ME.amends[].damageTypeIn
        {B,B.rolls[],B.writes[]}.field B.{fields,optional,unansweredAtDefault,total.fields}[]
        sheet.builder.constraints[].approved"),
    (Declared(&[&FIELD]), Ignored, "catalogs[].from.sheet.fields.<k>"),
    (FieldValue(Whose::Beside(0, "field")), Refused, "HW.{equals,notEquals,in[]}"),
    (FieldValue(Whose::Beside(0, "id")), Refused, "LY.fields[].{removeValues[],default} sheet.fields[].default"),
    (FieldValue(Whose::Key(0)), Refused, "{CS.fields,G.sets}.<k>"),
    (FieldValue(Whose::Beside(0, "field")), Ignored, "B.writes[].value"),
    (FieldValue(Whose::Key(1)), Ignored, "catalogs[].from.sheet.values.<k>.<k>"),
    (Declared(&[&DERIVED]), Refused,
        "gm.sheetSummary.derived[] {sheet.live.text[].hideWhen,LV,ME.calls.hostileUnless}.derived"),
    (Declared(&[&LIST]), Refused,
        "R.listPools catalogs[].feeds[] {gm.sheetSummary.lists[],E.rows[],TR.extra,battle.skills[],MG.setColumn}.list
        combat.{attacks[],abilities[],sheetHides[],languages}.list {K,LV}.rowsWhere.list {B,B.groups[].rows[]}.list
        sheet.builder.constraints[].{rows,distinct}.list"),
    (AttackList, Refused, "ME.rider.sources[]"),
    (Migrated, Refused, "MG.{to,by,else,cases[],cases[].to}"),

    (Declared(&[&POOL]), Refused,
        "{R,RS.spend[],combat.health,combat.spendLimits[]}.pool combat.display.pools[] battle.{health,energy,slots[]}.pool"),
    (Declared(&[&POOL]), Ignored, "rests[].{dice,dice[]}.{pool,heals}"),
    (PoolOrRow, Refused, "{K,LV}.hangsOn.{spends,save.tally}"),
    (PoolOrRow, Ignored, "ME.{restore,refillsAtInitiative}.pool"),
    (Declared(&[&POOL, &POOL_GROUP]), Refused, "{ME,ME.contextual,sheet.lists[].contextual}.cost[].pool"),
    (Declared(&[&POOL_GROUP]), Refused, "R.poolGroup PL.pays[] ME.recovers.group"),
    (Declared(&[&TRACK]), Refused,
        "{R,combat.health,battle.health,LV,K.onEnd.tracks[],ME.tracks[]}.track RS.penaltyFrom
        combat.{dying.successes,dying.failures,symbols.spends[].track.id} {ME,sheet.lists[]}.contextual.cost[].track"),
    (WoundKind(Whose::Beside(0, "track")), Refused, "R.kind"),
    (WoundKind(Whose::Health), Refused, "combat.damageKinds.{default,byType.<k>,remap[].from,remap[].to}"),

    (Declared(&[&CONDITION]), Refused,
        "rests[].{clear.conditions[],puts[].condition} combat.symbols.spends[].condition.id
        combat.{daze,dying,dying.knockOut,sizes.squeezing,initiative.resource.crash}.condition
        combat.{morale.unlessImmune,poses.hidden[],underwater.breath.exempt.conditions[]}
        combat.{jumping.hardLanding.applies,elevation.falling.prone}
        combat.contests[].{from.holding,targetHolds,actorHolds[],onWin.{applies,ends}[].condition}

        K.{condition,expires.becomes} {K,LV}.{hangsOn.whileHolding,aware.lostWith}[] M.against.conditions[]
        K.{countsAs,alsoApplies,suppresses,savesUnless,fallsSafely.unless,endsWhenSource.lacks,endsWhenHolder.gains}[]
        K.{conditionImmunitiesFrom[],slipsFree,heldOffWhile,endsWhenSource,auras[]}.conditions[] K.auras[].sourcesOf[]

        CR.{keepsOn,lightOutWhile,heads.whileMany,hangsOn.whileHolding}[] {CR,ME}.hiding.{stillWhile.holds,aware.lostWith[]}
        {AC,ME,P1}.targetHolds.{conditions,fromSelf}[]
        {AC,ME}.{targetTypes.notImmuneTo,save.against.conditions,save.succeeds.conditionImmune}[]
        AC.{leapsOnto.noRoom,dismisses.carries.condition,charge.then.targetHolds[]}
        ME.{userHolds[],endsCondition,steers,keepsOn[],keepsOn[].condition,healthPoolSkips.conditions[],calls.tamedWhile}
        ME.contest.onLose.applies[].condition
        ME.zone.{inside.conditions[],keepsOut.cantGive[],keepsOut.frees[],whileHeld.condition}

        P.condition P1.{endsOnTarget,endsWhenHolder.gains}[] ME.applies[].{duration.remainingOf,saveEnds.failures.becomes}"),
    (Declared(&[&CONDITION]), Ignored,
        "combat.mounts.fall.{applies,when[]} combat.contests[].onWin.both.{applies[],whileTargetHolds}
        {M,CR.attackModes[]}.targetHoldsFromSelf[] K.auras[].targetTypes.notImmuneTo[] {AC,ME,P}.unlessImposing[]
        ME.against[].marked P.{endsWith,duration.remainingOf,saveEnds.failures.becomes}
        P.{endsOnTarget,endsWhenHolder.gains,targetHolds.conditions,targetHolds.fromSelf}[]"),
    (Declared(&[&FIGHT_CONDITION]), Refused, "T1.holding[]"),
    (Declared(&[&CONDITION]), Ignored, "T.holding[]"),
    (ConditionOrEffect, Refused, "{K,LV}.notWhile[]"),
    (AppliedBeside, Refused, "{{ME,AC,AC.charge,K.onEnd,CR.onDeath}.applies,ME.appliesSelf}[].endsWith"),
    (AppliedBy(1), Refused, "{AC,ME,CR.onDeath}.dismisses.while"),
    (AppliedBy(2), Refused, "ME.rays.rows[].applies[]"),
    (AppliedBy(3), Refused, "ME.zone.layers.rows[].applies[]"),
    (Declared(&[&CONDITION, &CONDITION_KIND]), Refused, "{AC,ME}.ends.conditions[]"),
    (Declared(&[&CONDITION, &CONDITION_KIND, &LEVEL_TRACK]), Refused, "{K,LV,CR}.conditionImmunities[]"),

    (Declared(&[&REST]), Refused, "K.{onRest.rests,blocksRests}[] {AC,ME}.oncePerTarget.until ME.recovers.atRest"),
    (Declared(&[&BUDGET]), Refused,
        "combat.{offHand,opportunity,readying,attacks[],abilities[],contests[],sight.darkness.carried}.budget
        combat.casting.{afterBonusSpell,afterBonusSpell.only}.budget combat.mounts.fall.landsWith
        K.{budgets[],grants,lendsStrikes,shakeOff,pushReducedBy,delays,endable,sealed.rolls,sealed.lifted}.budget
        K.{behavior.wastes.budget,exclusive[],behavior.drops.pickUp,absorbs.spends,shape.revert}
        CR.{refillsEveryTurn[],rampage.budget} AC.{charge.then.budget,draws.spends} ME.alters.budget.{from,to}
        {AC,ME}.{budget,sustains.budget,calls.dismissible.budget,calls.commandedWith}
        ME.{rescue,repeats,gives[],grantsStrike,standard,summons,reaction,reaction.also[],zone.move,zone.turn}.budget"),
    (Declared(&[&BUDGET]), Ignored, "{MO,ME.zone.close,CR.onDeath}.budget"),
    (Declared(&[&DAMAGE_TYPE]), Refused,
        "{K,LV,CR}.{resist[],immune[],vulnerable[],resist[].type,immune[].type,hangsOn.notFrom[]} M.against.damage[]
        K.{harms.type,onEnd.harm.type,whenHit.harms.damageType,regenerates.stoppedBy[]}
        {combat.elevation.falling,CR.riders[],AC.{damage,damage.plus[],charge.plus[]},P1.harmsPuller}.type
        {AC,ME}.{reducesMax.damageType,save.against.damage[],save.succeeds.immune[]} ME.{damageType,damageTypeChoice[]}
        ME.{plus[],rider,alters.backlash,applies[].saveEnds.harmsOnFail}.type
        ME.{zone,zone.burns,zone.sections.broken,zone.stages[]}.damageType
        ME.zone.{inside.immune,burns.by,sections.resist,sections.vulnerable,sections.immune}[]"),
    (Declared(&[&DAMAGE_TYPE]), Ignored,
        "combat.underwater.resist[] M.{damageType,onTypes[]} K.{onHit,cutFree}.damageTypes[]
        K.{onHit.damage,auras[].harms}.type K.{entering,harmedEntering,passesObjects}.harm.damageType
        {LV,CR}.regenerates.stoppedBy[] CR.{healedBy,splits.by,whenHarmedBy[].by,heads.growthStoppedBy}[]
        {AC,ME}.{drain.damageType,teleport.mishap.type} ME.amends[].damagePlus.type
        ME.{rays.rows[],zone.whileHeld,zone.terrain.perDistance,zone.layers.rows[]}.damageType
        ME.zone.layers.rows[].endedBy.damage.types[] P.{harmsPuller,saveEnds.harmsOnFail}.type"),
    (Declared(&[&THREAT_TIER]), Refused, "CR.tier {ME,AC,AC.charge}.applies[].destroysUpTo[].tier"),
    (Declared(&[&THREAT_TIER]), Ignored, "P.destroysUpTo[].tier"),
    (Declared(&[&FIGHT_CHECK]), Refused,
        "combat.{contests[].{attacker,defender}.checks[],hiding.stealth,hiding.perception,jumping.hardLanding.check}
        {AC,ME}.contest.{attacker,defender}[] P1.{checkEnds.check,escapeChecks[]} ME.zone.{hidden,disarm,move.check}.check"),
    (Declared(&[&FIGHT_CHECK]), Ignored, "K.shape.keepsChecks[] P.{checkEnds.check,escapeChecks[]}"),
    (OwnAction, Refused,
        "AC.{sequence[].action,byUse[],allHit.uses,charge.then.action,teleport.strike,brokenNextLair,brokenNextLair[]}
        AC.calls.{commandedBy,fromCaller}.action CR.{rampage.action,riders[].actions[]}"),
    (OwnAction, Ignored, "CR.{behavior.opens[],hangsOn.becomes.action} P.endsWhenHolder.uses[]"),
    (AnyAction, Ignored,
        "{M,MO}.against.actions[] K.{unhinderedBy,easyGround,heldOnlyIn.ground,harmedEntering.zones,shape.keeps}[]
        {K,LV}.shapeKeeps[] combat.{behavior,creatureTypes.types[].behavior}.opens[]"),

    (Declared(&[&SIZE]), Refused, "combat.sizes.default T1.{upToSize,atLeastSize}"),
    (Declared(&[&CREATURE_TYPE]), Refused, "combat.creatureTypes.default T1.types[]"),
    (Declared(&[&CREATURE_TAG]), Refused, "T1.tags[]"),
    // The Engine may refuse some of the next five rows too. That is not known, so they only warn.
    (Declared(&[&SIZE]), Ignored, "CR.size ME.targetsUpTo T.{upToSize,atLeastSize}"),
    (Declared(&[&CREATURE_TYPE]), Ignored, "CR.type {AC,ME}.calls.asTypes[] {T,combat.underwater.breath.exempt}.types[]"),
    (Declared(&[&CREATURE_TAG]), Ignored, "{CR,T,combat.underwater.breath.{exempt,waterOnly}}.tags[]"),
    (Declared(&[&COMPONENT]), Ignored, "{AC,ME,ME.zone.forbids}.components[] ME.alters.drops[]"),
    (Declared(&[&SENSE]), Ignored, "ME.{needs,zone.obscures.pierced}[]"),

    (Declared(&[&CATALOG]), Refused,
        "LY.catalogs[].id {B,party.builder.steps[]}.{catalog,from} G.entries.{add,choose}[].catalog
        {combat.casting.afterBonusSpell,CR.stores,MO.against}.catalogs[] P1.endsWhenHolder.casts[]
        K.{conditionImmunitiesFrom[],speedKeptFrom,harms,curedOnlyBy,reflects.against,delays,wards,absorbs,turns}.catalogs[]
        K.{slipsFree.unlessCatalogs,endsWhenHarmedFrom}[] K.{forbids,endsWhenHolder,sanctuary.against}.casts[]
        ME.{alters,amends[],endsSpells,zone.wards,zone.suppresses}.catalogs[] ME.{zone.forbids.casts[],duplicates.catalog}"),
    (Declared(&[&CATALOG]), Ignored,
        "{M.against,P.endsWhenHolder}.casts[] {AC,ME}.{forms.from,calls.options[].from}.catalog ME.calls.from.catalog"),
    (Entry, RefusedInPackage, "CR.spellcasting.spells[].entry ME.{amends[].entry,conjures.items[]}"),
    (Entry, Refused,
        "sheet.lists[].ritualNeeds[] CS.lists.<k>[].{_catalog,_standsFor} E.rows[].standsFor G.itemAccess[]
        ME.{makesItems.item,keepsCaught.otherwise} LY.items.lootTables[].entries[].item"),
    (Entry, RefusedWithoutCatalog,
        "K.{forbids.entries,wards.entries,noDamageFrom,sealed.brokenBy,actions}[] K.actions[].entry MO.against.entries[]
        ME.{ignoresSurpriseWith,zone.wards.entries[]}"),
    (Entry, Ignored,
        "CR.{inventory[].item,hangsOn.becomes.form,stores.found.from[].entry} AC.inShape[] P.endsWhenHolder.uses[]
        {AC,ME}.{calls.creature,calls.options[].creature,forms.into[]} K.{reflects.against.entries,shape.keeps}[]
        {K,LV}.shapeKeeps[] combat.poses.divine.entries[] ME.{material.items,zone.layers.rows[].endedBy.entries}[]"),
    (Sibling, Refused, "E.{variants[],variantOf}"),
    (EntryOfCatalogBeside, Refused, "G.entries.add[].ids[]"),
    (EntryOfCatalogBeside, Ignored, "G.entries.choose[].ids[] ME.duplicates.only[]"),
    (AnyEntry, Ignored, "T.{insideZoneOf,outsideZoneOf}[]"),

    (Declared(&[&TAG]), Refused,
        "{K,LV,CR}.{resist,immune}[].except[] {combat.damageKinds.remap[],K.behavior.drops,K.grants.items,CR.held[]}.tags[]
        {AC,AC.damage,ME}.qualities[] ME.{rider.weapons,zone.move.check.holding}.tags[]
        LY.items.{lootTables[].entries[].filter,market.unsold[]}.tag"),
    (Declared(&[&TAG]), Ignored,
        "{K.forbids.items,CR.corrodesWeapons,T.wears}.tags[] {K.weapon,ME.attackRows[],ME.conjures,MO.against}.qualities[]
        K.{weapon.items,grants.afterAttack.items}.{tags,notTags}[] MO.forHolds[] CR.wears[]
        ME.{attackRows[].{items,wielding.only},grantsStrike.{wielding.only,afterAttack.items}}.{tags,notTags}[]
        ME.{afterAttack.items,conjures.binds}.{tags,notTags}[] ME.{material,contest.takes,zone.suppresses}.tags[]
        combat.underwater.{melee,ranged}.unless.qualities[]"),
    (Declared(&[&CATEGORY]), Refused, "LY.items.{lootTables[].entries[].filter,market.unsold[]}.category"),
    (Declared(&[&SLOT]), Refused, "K.behavior.drops.slots[] ME.{reaction,reaction.also[]}.freeSlot"),
    (Declared(&[&SLOT]), Ignored, "MO.freeSlot ME.contest.takes.slots[] catalogs[].from.sheet.slots.<k>"),
    (Declared(&[&COIN]), Refused,
        "LY.{currencies.removeUnits[],items.lootTables[].entries[].coins} ME.material.worth.unit"),
    (Declared(&[&TABLE]), Refused, "CR.{loot,inventory[].table} LY.items.lootTables[].id"),
];

/// The places at which the name is the key of a map.
#[rustfmt::skip]
pub static KEYS: Rows = &[
    (Declared(&[&ABILITY]), Refused,
        "{K,CR,CS}.abilities.<k> G.abilities.add.<k> {AC,ME}.targetTypes.{abilityAtMost,abilityAtLeast}.<k>"),
    (Declared(&[&ABILITY]), Ignored, "K.auras[].targetTypes.{abilityAtMost,abilityAtLeast}.<k>"),
    (Declared(&[&SKILL]), Refused, "CS.skills.<k>"),
    (Declared(&[&SAVE]), Refused, "{CR,CS}.saves.<k>"),
    (Declared(&[&SKILL, &SAVE]), Refused, "CS.bonuses.<k>"),
    (Declared(&[&FIELD]), Refused, "{B.shownWhen,G.sets,CS.fields}.<k>"),
    (FieldValue(Whose::TableSource), Refused, "D.table.<k>"),
    (FieldValue(Whose::Beside(1, "id")), Refused, "sheet.fields[].valueLabels.<k>"),
    (Declared(&[&DERIVED]), Refused, "K.derivedChanges.<k>"),
    (Declared(&[&LIST]), Refused, "CS.lists.<k>"),
    (WoundKind(Whose::Health), Refused, "{combat.pool,combat.symbols,CR}.soak.byKind.<k>"),
    (Declared(&[&DAMAGE_TYPE]), Refused, "combat.damageKinds.byType.<k>"),
    (Declared(&[&FIGHT_CHECK]), Refused, "CR.checks.<k>"),
    (Declared(&[&SENSE]), Refused, "K.senses.<k>"),
    (Declared(&[&SENSE]), Ignored, "{LV,CR}.senses.<k>"),
];

/// How the value references in a part are read. They are live wherever no row says otherwise, and a later row wins.
#[rustfmt::skip]
pub const READINGS: &[(Reading, &str)] = &[
    (Reading::NoReferences,
        "party sheet.migrations E.{rows[].values,filters,item.stats} CS.lists B.defaults combat.attacks[].always
        sheet.{lists[].columns,live.states}[].valueLabels catalogs[].from.sheet"),
    (Reading::Unchecked,
        "rests[].dice combat.{mounts.weights.sheet,contests[].onWin.pushRead} K.holderDies.difficulty LV.regenerates.add
        AC.{reaction.above.check,forms.upTo.targetLevel} ME.calls.{fromCaller.toHit,fromCaller.adds,disobeys.when.value}
        ME.{rescue.die.from,amends[].{damageAdd,damageOnce,damagePlus.add},zone.move.check.holding.adds}
        catalogs[].from.sheet.refs.<k> P.{lastsDays,when,value,destroysUpTo[].when}"),
    (Reading::Live,
        "rests[].{dice,dice[]}.times ME.applies[].when {ME,AC,AC.charge}.applies[].{value,destroysUpTo[].when}"),
    (Reading::Fixed,
        "RS.proficiency.bonus PL.{max,level,startFrom} TR.{max,startFrom} sheet.abilities[].value sheet.builder G
        sheet.{fields[].pick,lists[].columns[].{pick,roll.sides}} E.{offeredWhen,rows[].scaled.<k>.from}
        ME.{amountAdd,recovers.upTo,scales.from,targetsScale.from,alters.spares,alters.rerolls}
        ME.forms.{upTo.at,upTo.targetLevel,without[].unless} ME.{reaction,endsSpells}.above.check
        ME.{lowersRoll,throwsCaught}.die.from ME.amends[].{healAdd,healsSelf}.add"),
];

/// The first part has every place of the second, and the Engine checks only those that are listed by their own path.
pub const UNCHECKED_COPIES: &[(&str, &str)] =
    &[("ME.contextual.modifiers[]", "K.modifiers[]"), ("AC.zone", "ME.zone"), ("CR.onDeath", "AC")];

/// Parts of an item that are written like other parts. This finds the names in what an item's shape leaves opaque.
pub const ITEM_PARTS: &[(&str, &str)] =
    &[("E.item.{use,moreUses[].use,useTable[].use}", "ME"), ("E.item.{worn,carried,requires[].otherwise}", "K")];

/// A walk stays out of these: the item side is checked by its shape, and each entry is walked by itself.
pub const NOT_WALKED: &str = "items catalogs[].entries E.item";

/// The names in these are not checked in a ruleset without `combat`.
pub const ONLY_WITH_COMBAT: &str = "CR ME.{rider,budget,alters.budget}
    ME.{sustains,calls.dismissible,rescue,repeats,gives[],grantsStrike,standard,reaction,reaction.also[]}.budget";

/// Objects that can lose any one key that names something. Any other object that has no shape goes with such a key.
pub const ALL_KEYS_OPTIONAL: &str = "RS sheet sheet.{builder,progress,lists[]} LY party K LV G G.{abilities,entries}
    combat combat.{creatureTypes,sizes,display,poses,casting,underwater,attacks[].toHit} catalogs[].from.sheet
    ME CR CS AC CR.onDeath {ME,AC}.{zone,targetTypes}";

/// Keys that their object can do without.
pub const OPTIONAL_KEYS: &str =
    "HW TR.{extra,startFrom} B.{when,shownWhen,optional,unansweredAtDefault,total,writes,rolls}
    LY.fields[].default E.rows[].{standsFor,scaled} CS.lists.<k>[].{_catalog,_standsFor} {sheet.builder,G.trained}.tier
    G.trained.{skills,saves,choose} CH.{held,replacementFrom} G.abilities.choose[].except
    combat.{dying.{condition,knockOut},initiative.resource.crash.condition,sizes.squeezing.condition,cover.saves}
    combat.{morale.unlessImmune,elevation.falling.{prone,type},jumping.hardLanding,attacks[].damage.bonus}
    {AC,ME}.save.{or,against,succeeds,modes,failedBy} {ME,AC.damage,AC.charge}.plus[].{type,save}
    P.{saveEnds,saveEnds.harmsOnFail,endsWith,endsWhenHolder,endsOnTarget,unlessImposing,checkEnds,escapeChecks}
    battle.{energy,slots,skills} P.{destroysUpTo,harmsPuller} {ME.rider,CR.riders[]}.type MO.also";
