//! For each code that the shape raises, a ruleset in which it fires and one in which it stays quiet.

use crate::ruleset::check::rules::testing::{Case, cases, check_cases};

#[test]
fn each_code_fires_stays_quiet_and_is_mended_by_its_fixes() {
    check_cases(CASES);
}

pub const CASES: &[Case] = cases! {
    "bad-id" at "E/id": {"E/id": "Long Sword"} => {"E/id": "long-sword"};
    "bad-reference" at "I/passesFor": {"base": "file", "I/passesFor": "far"} => {"I/passesFor": "more/far"};
    "bad-dice" at "T/count": {"T/count": "1D6 + 1"} => {"T/count": "1d6+1"};
    "bad-character" at "E/label": {"E/label": "Sword [rare]"} => {"E/label": "Sword {rare}", "E/summary": "[rare]"};

    "unknown-category" at "I/category": {"I/category": "wepon"} => {"I/category": "weapon"};
    "unknown-rarity" at "I/rarity": {"I/rarity": "rare"} => {"items/rarities": [{"id": "rare", "label": "Rare"}]};
    "unknown-tag" at "T/filter/tag":
        {"T": {"filter": {"tag": "loud"}}} => {"items/tags": [{"id": "loud", "label": "Loud"}]};
    "unknown-stat" at "I/stats/armour": {"I/stats": {"armour": 1}} => {"I/stats": {"armor": 1}};
    "unknown-slot" at "I/slots/hand": {"I/slots": {"hand": 1}} => {"I/slots": {"hands": 1}};
    "unknown-coin" at "I/cost/unit": {"I/cost": {"amount": 1, "unit": "gold"}} => {"I/cost/unit": "silver"};
    "unknown-coin-family" at "layers/0/currencies/removeFamilies/0":
        {"base": "layer", "layers/0/currencies/removeFamilies": ["cash"]}
        => {"layers/0/currencies/removeFamilies": ["money"]};
    "unknown-place" at "I/sold/place": {"base": "market", "I/sold/place": "city"} => {"I/sold/place": "town"};
    "unknown-seller" at "layers/0/items/market/removeSellers/0":
        {"base": "market layer", "layers/0/items/market/removeSellers": ["fence"]}
        => {"items/market/sellers/-": {"id": "fence", "label": "Fence", "sells": [{"category": "supply"}]}};
    "unknown-loot-table" at "S/stock/table":
        {"base": "market", "S/stock/table": "pocket"} => {"S/stock/table": "pockets"};
    "unknown-layer" at "layers/0/conflicts/0":
        {"base": "layer", "layers/0/conflicts": ["light"]} => {"layers/-": {"id": "light", "label": "Light"}};
    "unknown-catalog" at "I/stores/catalogs/0":
        {"I/stores": {"catalogs": ["spells"], "levels": 1}} => {"I/stores/catalogs": ["foes"]};
    "unknown-catalog" at "U/endsLayersAs":
        {"U": {"kind": "utility", "free": true, "endsLayers": true, "endsLayersAs": "spells/gust"}}
        => {"U/endsLayersAs": "goods/gust"};
    "unknown-ability" at "F/abilities/mite": {"F/abilities/mite/add": 1} => {"F/abilities": {"might": {"add": 1}}};
    "unknown-skill" at "M/skills/0":
        {"M": {"to": "checks", "flat": 1, "skills": ["lore"]}} => {"M/skills": ["noticing"]};
    "unknown-save" at "F/failsSaves/0": {"F/failsSaves": ["will"]} => {"F/failsSaves": ["endurance"]};
    "unknown-condition" at "F/keepsOn/0": {"F/keepsOn": ["hasted"]} => {"F/keepsOn": ["dazed"]};
    "unknown-condition-or-kind" at "F/suppresses/0": {"F/suppresses": ["poison"]} => {"K/kinds": ["poison"]};
    "unknown-immunity" at "F/conditionImmunities/0":
        {"base": "heat", "F/conditionImmunities": ["heat"]} => {"combat/levels": [{"track": "heat"}]};
    "unknown-damage-type" at "F/resist/0": {"F/resist": ["cold", " FIRE"]} => {"combat/damageTypes": null};
    "unknown-budget" at "A/budget":
        {"I/slots/hands": 1, "A": {"budget": "swift", "damage": {"dice": "1d6"}}}
        => {"catalogs/1": null, "combat": null};
    "unknown-rest" at "I/charges/recharge/rests/0":
        {"I/stack": 1, "U": {"kind": "heal", "free": true, "charges": 1}, "I/charges": {"max": 1,
            "recharge": {"rests": ["nap"], "amount": "max"}}}
        => {"I/charges/recharge/rests": ["sleep"]};
    "unknown-pool" at "U/restore/pool":
        {"U": {"kind": "buff", "free": true, "restore": {"pool": "mana", "amount": {"flat": 1}}}}
        => {"sheet/live/pools/-": {"id": "mana", "label": "Mana", "max": {"const": 1}}};
    "unknown-pool-group" at "U/recovers/group":
        {"U": {"kind": "buff", "free": true, "targets": "self", "recovers": {"group": "slots", "upTo": {"const": 1},
            "count": 1}}}
        => {"sheet/live/pools/0/group": "slots"};
    "unknown-plain-track" at "U/tracks/0/track":
        {"base": "wounds", "U": {"kind": "buff", "free": true, "tracks": [{"track": "harm", "by": 1}]}}
        => {"sheet/live/tracks/-": {"id": "heat", "label": "Heat", "min": 0, "max": 5}, "U/tracks/0/track": "heat"};
    "unknown-sense" at "F/senses/dark": {"F/senses/dark": 6} => {"combat/senses": [{"id": "dark", "label": "Dark"}]};
    "unknown-component" at "U/components/0": {"U": {"kind": "buff", "free": true, "components": ["voice"]}}
        => {"combat/components": [{"id": "voice", "label": "Voice"}]};
    "unknown-fight-check" at "U/applies/0/checkEnds/check":
        {"U": {"kind": "debuff", "free": true, "applies": [{"condition": "dazed", "duration": "instant",
            "checkEnds": {"check": "grit", "difficulty": 9}}]}}
        => {"combat/checks": [{"id": "grit", "label": "Grit", "value": {"const": 1}}]};
    "unknown-size" at "U/targetsUpTo": {"U": {"kind": "debuff", "free": true, "targetsUpTo": "big"}}
        => {"combat/sizes/order": [{"id": "small", "label": "Small"}, {"id": "big", "label": "Big"}]};
    "unknown-threat-tier" at "U/applies/0/destroysUpTo/0/tier":
        {"U": {"kind": "debuff", "free": true, "applies": [{"condition": "dazed", "duration": "instant",
            "destroysUpTo": [{"tier": "major"}]}]}}
        => {"U/applies/0/destroysUpTo/0/tier": "minor"};
    "unknown-derived" at "U/calls/hostileUnless/derived":
        {"U": {"kind": "utility", "free": true, "calls": {"creature": "foes/footpad",
            "hostileUnless": {"derived": "will", "atLeast": 1}}}}
        => {"U/calls/hostileUnless/derived": "defense"};
    "unknown-choice-field" at "M/atTypesIn/0":
        {"M": {"to": "attacks", "flat": 1, "atTypesIn": ["foe"]}, "sheet/fields": [{"id": "foe", "label": "Foe",
            "type": "boolean"}]}
        => {"sheet/fields/0/type": "text", "sheet/fields/0/maxLength": 9};
    "target-unknown-word" at "M/at/holding/0":
        {"M": {"to": "attacks", "flat": 1, "at": {"holding": ["dazed"]}}, "combat/conditions": null}
        => {"K/condition": "dazed"};
    "value-ref" at "items/binding/max/derived":
        {"items/binding": {"label": "Bound", "max": {"derived": "will"}}}
        => {"items/binding/max/derived": "max_health"};
    "value-ref" at "items/binding/max":
        {"items/binding": {"label": "Bound", "max": {"const": 1, "abilityMod": "mind"}}}
        => {"items/binding/max/const": null};
    "unresolved-name" at "I/userNeeds/0/value/skillMod":
        {"I/userNeeds": [{"value": {"skillMod": "lore"}, "atLeast": 1}]}
        => {"I/userNeeds/0/value/skillMod": "noticing"};

    "empty-object" at "items/drawOnUse": {"items/drawOnUse": {}} => {"items/drawOnUse/categories": ["weapon"]};
    "one-key" at "combat/health": {"combat/health": {}} => {"combat/health/pool": "health"};
    "filter-empty" at "S/sells/0": {"base": "market", "S/sells/0": {}} => {"S/sells/0/category": "supply"};
    "bounds-empty" at "I/userNeeds/0": {"I/userNeeds": [{"value": {"const": 1}}]} => {"I/userNeeds/0/atMost": 1};
    "sold-empty" at "I/sold": {"base": "market", "I/sold": {}} => {"I/sold/limited": 1};
    "clause-empty" at "I/touchHarms/0": {"I/touchHarms": [{"type": "fire"}]} => {"I/touchHarms/0/flat": 1};
    "loot-line-kind" at "T": {"T/item": "goods/thing"} => {"T/coins": null};
    "gear-line-kind" at "L": {"base": "gear", "L/name": "Rope"} => {"L/item": null};
    "while-left-source" at "F/whileLeft/0": {"F": {"resist": ["fire"], "whileLeft": [{"keys": ["resist"]}]}}
        => {"F/whileLeft/0/charges": true, "I/stack": 1, "I/charges/max": 1, "U": {"kind": "heal", "free": true,
            "charges": 1}};
    "effect-ward-source" at "F/conditionImmunitiesFrom/0":
        {"F/conditionImmunitiesFrom": [{"conditions": ["dazed"]}]}
        => {"F/conditionImmunitiesFrom/0/catalogs": ["foes"]};
    "versus-who" at "U/against/0":
        {"U": {"kind": "attack", "free": true, "against": [{"toHit": 1}]}} => {"U/against/0/marked": "dazed"};
    "versus-what" at "U/against/0":
        {"U": {"kind": "attack", "free": true, "against": [{"marked": "dazed"}]}} => {"U/against/0/toHit": 1};
    "use-failed-by" at "U/save/failedBy":
        {"U": {"kind": "debuff", "free": true, "saveDifficulty": 9, "save": {"save": "endurance", "onSuccess": "none",
            "failedBy": {"applies": [{"condition": "dazed", "duration": "instant"}]}}}}
            => {"U/save/failedBy/atLeast": 5};
    "steps-order" at "sheet/derived/2/table/1/0":
        {"sheet/derived/-": {"id": "rank", "label": "Rank", "op": "stepTable", "from": {"const": 1},
            "table": [[1, 1], [1, 2]]}}
        => {"sheet/derived/2/table/1/0": 1.5};
    "track-twice" at "U/tracks/1":
        {"sheet/live/tracks": [{"id": "heat", "label": "Heat", "min": 0, "max": 5}],
            "U": {"kind": "buff", "free": true, "tracks": [{"track": "heat", "by": 1}, {"track": "heat", "by": 2}]}}
            => {"U/tracks/1": null};
    "catalog-filter-field" at "catalogs/0/filters/0/startFrom/field":
        {"catalogs/0/filters": [{"id": "tier", "label": "Tier", "type": "number", "startFrom": {"field": "level"}}]}
        => {"sheet/fields": [{"id": "level", "label": "Level", "type": "number", "min": 1, "max": 9}]};

    "basic-ref" at "combat/defense/derived":
        {"combat/defense/derived": "defence"} => {"combat/defense/derived": "defense"};
    "basic-unknown-section" at "sheet/skills/0/section":
        {"sheet/skills/0/section": "war"} => {"sheet/sections": [{"id": "war", "label": "War"}]};
    "skill-unknown-ability" at "sheet/saves/0/ability":
        {"sheet/saves/0/ability": "grit"} => {"sheet/saves/0/ability": "mind"};
    "hide-comparison" at "sheet/derived/0/hideWhen":
        {"sheet/fields": [{"id": "on", "label": "On", "type": "boolean"}], "sheet/derived/0/hideWhen/field": "on"}
        => {"sheet/derived/0/hideWhen/equals": true};
    "hide-unknown-field" at "sheet/derived/0/hideWhen/field":
        {"sheet/derived/0/hideWhen": {"field": "level", "equals": 1}}
        => {"sheet/fields": [{"id": "level", "label": "Level", "type": "number", "min": 1, "max": 9}]};
    "derived-table-source" at "sheet/derived/2/from/field":
        {"sheet/fields": [{"id": "job", "label": "Job", "type": "text", "maxLength": 9}],
            "sheet/derived/-": {"id": "pay", "label": "Pay", "op": "enumTable", "from": {"field": "job"},
                "table": {"cook": 1}}}
        => {"sheet/derived/2/op": "wordsTable"};
    "pool-pays" at "sheet/live/pools/0/pays/0": {"sheet/live/pools/0/pays": ["slots"]}
        => {"sheet/live/pools/-": {"id": "mana", "label": "Mana", "group": "slots", "max": {"const": 1}}};
    "summary-unknown" at "gm/sheetSummary/fields/0":
        {"gm/sheetSummary/fields": ["defense"]} => {"gm/sheetSummary/fields": []};
    "restore-target" at "rests/0/restore/0": {"rests/0/restore/0/pool": null} => {"rests/0/restore/0/pool": "health"};
    "restore-to-or-by" at "rests/0/restore/0": {"rests/0/restore/0/by/const": 1} => {"rests/0/restore/0/to": null};
    "restore-unknown" at "rests/0/restore/0/pool":
        {"rests/0/restore/0/pool": "mana"} => {"rests/0/restore/0/pool": "health"};
    "rest-unknown-name" at "rests/0/clear/conditions/0":
        {"rests/0/clear/conditions": ["tired"]} => {"rests/0/clear/conditions": "all"};
    "health-unknown" at "combat/health/pool": {"combat/health/pool": "life"} => {"combat/health/pool": "health"};
    "initiative-source" at "combat/initiative":
        {"combat/initiative": {}} => {"combat/initiative/dice": {"count": 1, "sides": 6}};
    "initiative-stray-key" at "combat/initiative/checkAbility":
        {"combat/initiative/checkAbility": "speed"} => {"combat/initiative/checkAbility": "agility"};
    "combat-unknown-budget" at "combat/offHand/budget":
        {"combat/offHand/budget": "swift"} => {"combat/offHand/budget": "action"};
    "condition-undeclared" at "K/countsAs/0":
        {"K/countsAs": ["prone"]} => {"sheet/live/conditions/-": {"id": "prone", "label": "Prone"}};
    "creature-tier" at "CR/tier": {"CR/tier": "major"} => {"CR/tier": "minor"};
    "creature-loot-table" at "CR/loot": {"CR/loot": "hoard"} => {"CR/loot": "pockets"};
    "creature-inventory-line" at "CR/inventory/0":
        {"CR/inventory": [{"chance": 5}]} => {"CR/inventory/0/table": "pockets"};
    "creature-unknown-name" at "AC/budget": {"AC/budget": "swift"} => {"AC/budget": "action"};
    "creature-damage-type" at "AC/damage/type": {"AC/damage/type": "cold"} => {"AC/damage/type": "Fire"};
    "action-damage-empty" at "AC/damage": {"AC/damage/dice": null} => {"AC/damage/flat": 1};
};
