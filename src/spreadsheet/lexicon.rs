//! The words that item lists commonly use, in several languages. Each set is spelt as [`fold`] leaves it.

use crate::text::vocabulary::fold;

/// Words that mean one thing, with spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Synonyms(&'static str);

impl Synonyms {
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }

    /// Whether a text is one of them, or the plural of one.
    pub fn has(self, text: &str) -> bool {
        const LONGEST: usize = 60;
        if text.len() > LONGEST {
            return false;
        }
        let folded = fold(text);
        let singular = folded.strip_suffix('s').filter(|stem| stem.len() > 1);
        self.words().any(|word| word == folded || Some(word) == singular)
    }

    /// Whether one of them is a word of a longer text, as in `Simple Melee Weapons` or `军用近战武器`.
    pub fn occur_in(self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric()).any(|word| self.has(word))
            || self.words().any(|word| !word.is_ascii() && text.contains(word))
    }
}

/// Other things that people call a column, by its key. Of two in one header, the earlier wins.
#[rustfmt::skip]
pub const HEADERS: [(&str, Synonyms); 21] = [
    ("label", Synonyms("name item itemname weaponname armorname title 名称 名字 物品 物品名称 物品名 道具名 名稱 名前 이름 nom nombre nome")),
    ("id", Synonyms("itemid key slug 编号 标识")),
    ("catalog", Synonyms("catalogue 目录")),
    ("summary", Synonyms("description desc 描述 说明 简介 摘要 說明 説明 설명 beschreibung descripción")),
    ("category", Synonyms("itemcategory equipmentcategory type itemtype kind 类别 分类 类型 种类 類別 類型 種類 분류 kategorie catégorie typ")),
    ("rarity", Synonyms("稀有度 品质 品級 レア度 희귀도 seltenheit")),
    ("tags", Synonyms("tag properties property traits weapontraits qualities keywords 标签 標籤 特性 词条 タグ 태그 eigenschaften")),
    ("slots", Synonyms("slot hands 槽位 部位")),
    ("stack", Synonyms("stacksize maxstack 堆叠")),
    ("cost", Synonyms("price value baseprice 价格 售价 价钱 价值 單價 单价 價格 価格 値段 가격 preis kosten prix precio")),
    ("binds", BINDING_HEADER),
    ("binds.cursed", Synonyms("cursed 诅咒")),
    ("binds.restriction", Synonyms("restriction")),
    ("attack.damage.dice", DAMAGE_HEADER),
    ("attack.damage.type", Synonyms("damagetype damagedamagetype dmgtype 伤害类型 傷害類型 schadensart")),
    ("attack.damage.bonus", Synonyms("damagebonus")),
    ("attack.toHit.bonus", Synonyms("tohit attackbonus 命中加值")),
    ("attack.versatile.dice", Synonyms("versatile versatiledamage twohandeddamage twohandeddamagedamagedice dmg2 双手伤害")),
    ("attack.reach", Synonyms("reach 触及")),
    ("attack.range.normal", Synonyms("range rangenormal normalrange rangeincrement 射程 reichweite portée rng")),
    ("attack.range.long", Synonyms("rangelong longrange maxrange")),
];

pub const DAMAGE_HEADER: Synonyms = Synonyms(
    "damage damagedice damagedie damagedamagedice damageroll dmg dmg1 dmg(m) damage(m) rollstr dice 伤害 伤害骰 傷害 \
     ダメージ 피해 schaden dégâts daño",
);
pub const BINDING_HEADER: Synonyms =
    Synonyms("attunement requiresattunement attune attuned reqattune 同调 需要同调 同調");
pub const COIN_HEADER: Synonyms =
    Synonyms("coin currency unit costunit priceunit pricedenomination denomination 货币 币种 单位");
pub const THROWN_HEADER: Synonyms = Synonyms("throwrange thrownrange throwingrange 投掷射程");
pub const WEIGHT_HEADER: Synonyms = Synonyms("weight wt mass encumbrance bulk 重量 负重 重さ 무게 gewicht poids peso");
pub const ARMOR_HEADER: Synonyms = Synonyms(
    "armor armour ac aac armorclass armourclass armorclass(ac) armorclassbase baseac acbase basearmorclass acbonus armorbonus \
     armorshieldbonus 护甲 护甲等级 护甲值 防御 防御力 護甲 防御値 방어력 rüstungsklasse rk",
);
/// The headings of [`ARMOR_HEADER`] that give a whole defense, and not what armor adds to it.
pub const ARMOR_CLASS: Synonyms = Synonyms(
    "ac aac armorclass armourclass armorclass(ac) armorclassbase baseac acbase basearmorclass 护甲等级 rüstungsklasse rk",
);
/// Keys of JSON that only wrap the one inside them.
pub const WRAPPING_KEYS: Synonyms = Synonyms("system data item stats attributes value base amount quantity name");
/// A word in the heading of a column that sorts items further, such as `Weapon category`.
pub const GROUP_HEADER: Synonyms = Synonyms("category type subtype kind group class 类别 分类 类型 种类 子类");
pub const NOTES_HEADER: Synonyms = Synonyms("note special effect remark comment text 备注 效果 特殊 備考 効果 비고");
/// A column about the list or its source, and not about the item.
pub const BOOKKEEPING_HEADER: Synonyms =
    Synonyms("url link href image img icon page pg source book index no # nr id 序号 页码 来源 出处");
pub const INDEX_HEADER: Synonyms = Synonyms("index");

/// Pathfinder's measure of weight, in which a light thing is written `L` and counts a tenth.
pub const BULK: Synonyms = Synonyms("bulk");
pub const LIGHT_BULK: Synonyms = Synonyms("l");

pub const NOTHING: Synonyms = Synonyms("none na nil null nan 无 無 なし 없음 keine");
/// A cell that sends the reader elsewhere.
pub const UNSTATED: Synonyms =
    Synonyms("varies variable var special seetext seebelow tbd ? * priceless free negligible 不定 特殊 见描述");
pub const EACH: Synonyms = Synonyms("each ea apiece");
pub const TOTAL: Synonyms = Synonyms("total subtotal grandtotal sum 合计 总计 合計 합계 summe");
pub const FOOTNOTE: Synonyms = Synonyms("note source 注 备注 来源");

pub const WEAPON: Synonyms = Synonyms("weapon arms 武器 兵器 무기 waffe waffen arme");
pub const ARMOR: Synonyms = Synonyms("armor armour 护甲 护具 防具 盔甲 铠甲 방어구 rüstung armure");
pub const GEAR: Synonyms = Synonyms(
    "gear adventuringgear equipment supply supplies misc miscellaneous 杂物 冒险用品 装备 道具 行头 ausrüstung",
);
pub const SHIELD: Synonyms = Synonyms("shield buckler 盾 방패 schild");

pub const TWO_HANDED: Synonyms = Synonyms("twohanded twohands 2handed 2h 双手 両手 양손 zweihändig");
pub const VERSATILE: Synonyms = Synonyms("versatile twohand 两用 多用 vielseitig");
pub const FINESSE: Synonyms = Synonyms("finesse 灵巧 娴熟 妙技");
pub const THROWN: Synonyms = Synonyms("thrown throw throwing 投掷 投擲 투척 wurfwaffe");
pub const RANGED: Synonyms = Synonyms("ranged missile ammunition ammo 远程 弹药 遠隔 원거리 fernkampf");
pub const MELEE: Synonyms = Synonyms("melee touch 近战 近接 근접 nahkampf");
pub const REACH: Synonyms = Synonyms("reach 触及 长触及 长柄");
pub const RANGE: Synonyms = Synonyms("range rangeincrement 射程");
pub const PROPERTIES: [Synonyms; 8] = [TWO_HANDED, VERSATILE, FINESSE, THROWN, RANGED, MELEE, REACH, RANGE];

/// The abilities that lists add to damage, as in `1d4 + Dex`.
pub const ABILITIES: Synonyms =
    Synonyms("str dex con int wis cha strength dexterity constitution intelligence wisdom charisma 力量 敏捷");

/// What a list writes after dice in its damage column, when they do the opposite.
pub const HEALING: Synonyms = Synonyms("healing heal heals healed 治疗");

pub const CATEGORIES: [Synonyms; 5] =
    [WEAPON, ARMOR, GEAR, Synonyms("ammunition ammo 弹药 箭矢"), Synonyms("potion remedy medicine 药水 药品 药剂")];

/// The first word of each is what a single letter stands for.
pub const DAMAGE_TYPES: [Synonyms; 8] = [
    Synonyms("bludgeoning b bludgeon blunt crushing impact 钝击 殴打 wucht"),
    Synonyms("piercing p pierce point stabbing 穿刺 刺突 stich"),
    Synonyms("slashing s slash cut cutting edge 挥砍 劈砍 斩击 斬撃 hieb"),
    Synonyms("fire flame burning 火焰 火 feuer"),
    Synonyms("cold frost ice 寒冷 冰霜 冷冻 kälte"),
    Synonyms("lightning electricity electric shock storm 闪电 雷电 blitz"),
    Synonyms("poison toxic venom 毒素 毒 gift"),
    Synonyms("acid corrosive 强酸 酸 säure"),
];

pub fn damage_type(word: &str) -> Option<Synonyms> {
    DAMAGE_TYPES.into_iter().find(|family| family.has(word))
}

/// Commonest first.
pub const RARITIES: [Synonyms; 6] = [
    Synonyms("common 普通 常见"),
    Synonyms("uncommon 非普通 少见 罕见"),
    Synonyms("rare 珍稀 稀有"),
    Synonyms("veryrare epic 极珍稀 史诗"),
    Synonyms("legendary 传说 传奇"),
    Synonyms("artifact artefact unique 神器"),
];

pub const SLOTS: [Synonyms; 2] =
    [Synonyms("hand mainhand offhand held 手 手持 双手"), Synonyms("body torso chest armor armour 身体 身穿 躯干")];

/// A coin that most fantasy games have.
#[derive(Debug, PartialEq, Eq)]
pub struct Metal {
    pub id: &'static str,
    pub label: &'static str,
    /// In copper.
    pub worth: u32,
    names: Synonyms,
}

/// Cheapest first.
pub static METALS: [Metal; 5] = [
    Metal { id: "cp", label: "copper", worth: 1, names: Synonyms("cp copper 铜 铜币 銅貨 銅幣 동화 kupfer") },
    Metal { id: "sp", label: "silver", worth: 10, names: Synonyms("sp silver 银 银币 銀貨 銀幣 은화 silber") },
    Metal { id: "ep", label: "electrum", worth: 50, names: Synonyms("ep electrum 银金币 琥珀金币") },
    Metal { id: "gp", label: "gold", worth: 100, names: Synonyms("gp gold 金 金币 金貨 金幣 금화") },
    Metal {
        id: "pp", label: "platinum", worth: 1000, names: Synonyms("pp platinum 铂金币 白金币 白金貨 platin")
    },
];

pub fn metal(name: &str) -> Option<&'static Metal> {
    let folded = fold(name);
    let short = ["pieces", "piece", "coins", "coin"].iter().find_map(|word| folded.strip_suffix(word));
    let short = short.unwrap_or(&folded).trim_start_matches('枚');
    METALS.iter().find(|metal| metal.names.has(short))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Weight,
    Distance,
}

impl Dimension {
    /// What `--same` calls numbers of it that have no unit.
    pub fn word(self) -> &'static str {
        match self {
            Self::Weight => "weight",
            Self::Distance => "distance",
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Unit {
    pub symbol: &'static str,
    pub dimension: Dimension,
    /// In kilograms or metres.
    pub size: f64,
    names: Synonyms,
}

const fn unit_of(dimension: Dimension, symbol: &'static str, size: f64, names: &'static str) -> Unit {
    Unit { symbol, dimension, size, names: Synonyms(names) }
}

pub static UNITS: [Unit; 11] = [
    unit_of(Dimension::Weight, "lb", 0.453_592_37, "lb pound # 磅 ポンド 파운드"),
    unit_of(Dimension::Weight, "kg", 1.0, "kg kilo kilogram 公斤 千克 キロ"),
    unit_of(Dimension::Weight, "g", 0.001, "g gram 克"),
    unit_of(Dimension::Weight, "oz", 0.028_349_523_125, "oz ounce 盎司"),
    unit_of(Dimension::Weight, "st", 6.350_293_18, "st stone"),
    unit_of(Dimension::Weight, "ton", 907.184_74, "ton"),
    unit_of(Dimension::Weight, "cn", 0.045_359_237, "cn coin"),
    unit_of(Dimension::Weight, "斤", 0.5, "斤"),
    unit_of(Dimension::Distance, "ft", 0.3048, "ft foot feet 尺 英尺 呎 フィート 피트"),
    unit_of(Dimension::Distance, "m", 1.0, "m meter metre 米 メートル 미터"),
    unit_of(Dimension::Distance, "yd", 0.9144, "yd yard 码"),
];

pub fn unit(name: &str) -> Option<&'static Unit> {
    let name = if matches!(name, "'" | "’" | "′") { "ft" } else { name };
    UNITS.iter().find(|unit| unit.names.has(name))
}

pub fn is_weight(name: &str) -> bool {
    unit(name).is_some_and(|unit| unit.dimension == Dimension::Weight)
}

/// `lb` for `pounds`. A unit that is not known stays as it is spelt.
pub fn unit_symbol(name: &str) -> &str {
    unit(name).map_or(name, |known| known.symbol)
}

/// Whether two spellings are one unit, such as `lbs.` and `pounds`.
pub fn is_same_unit(a: &str, b: &str) -> bool {
    let stem = |name| fold(name).trim_end_matches('s').to_owned();
    unit(a).zip(unit(b)).map_or_else(|| stem(a) == stem(b), |(a, b)| a == b)
}

/// Whether a cell says that there is nothing: a dash, `None` or `N/A`.
pub fn is_nothing(text: &str) -> bool {
    is_dash(text) || NOTHING.has(text)
}

pub fn is_dash(text: &str) -> bool {
    text == "/" || (!text.is_empty() && text.chars().all(|c| "-–—―−－".contains(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_spelt_as_it_is_looked_up() {
        let headers = HEADERS.iter().map(|(_, words)| *words);
        let named = METALS.iter().map(|metal| metal.names).chain(UNITS.iter().map(|unit| unit.names));
        let sets = [&PROPERTIES[..], &CATEGORIES, &DAMAGE_TYPES, &RARITIES, &SLOTS, &[ARMOR_HEADER, WEIGHT_HEADER]];
        for word in headers.chain(named).chain(sets.concat()).flat_map(Synonyms::words) {
            assert!(!word.is_empty() && fold(word) == word, "{word:?}");
        }
    }
}
