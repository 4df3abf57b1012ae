//! What templates call the things that they declare, and the words by which they guess that a ruleset has one already.
//!
//! A guess only chooses a default, and only where no item shows the ruleset's own habit.

use crate::{
    document::Node,
    ruleset::model::{Ruleset, id_of, label_of},
};

pub struct Term {
    english: &'static str,
    chinese: &'static str,
    /// How a word of a fitting id or label may begin, the best first.
    hints: &'static str,
}

macro_rules! terms {
    ($($name:ident $english:literal $chinese:literal $hints:literal;)*) => {
        $(pub static $name: Term = Term { english: $english, chinese: $chinese, hints: $hints };)*
        static ALL: &[&Term] = &[$(&$name),*];
    };
}

terms! {
    WEAPON "Weapon" "武器" "weapon 武器 兵器 무기";
    AMMUNITION "Ammunition" "弹药" "ammo ammun 弹 箭 矢";
    SHIELD "Shield" "盾牌" "shield 盾";
    ARMOR "Armor" "护甲" "armor armour 甲 护具 防具 방어구";
    POTION "Potion" "药剂" "potion remed medic elixir tonic 药 薬 丹";
    POISON "Poison" "毒药" "poison toxin venom 毒";
    SUPPLY "Supply" "消耗品" "consum suppl provision 消耗";
    WAND "Wand" "法杖" "wand 杖";
    SCROLL "Scroll" "卷轴" "scroll 卷 符";
    RING "Ring" "戒指" "ring jewel accessor 戒 饰";
    MAGIC "Magic item" "法宝" "magic wondrous charm relic arcan trinket 法宝 法器 奇物 魔法";
    GEAR "Gear" "杂物" "gear equip misc suppl tool 杂 道具";
    SERVICE "Service" "服务" "service 服务";

    HANDS "Hands" "双手" "hand 手 손";
    BODY "Body" "身体" "body armor armour torso chest 身 甲";
    FINGERS "Fingers" "手指" "finger ring worn accessor 指 戒 饰";

    STRENGTH "Strength" "力量" "str might brawn body power 力";
    AGILITY "Agility" "敏捷" "dex agil reflex finesse grace 敏 身法";
    FIGHTING "Fighting" "格斗" "fight melee brawl 格斗 兵刃 近战";
    SHOOTING "Shooting" "射击" "shoot marksm archer aim 射 准";
    LORE "Lore" "学识" "arcan occult magic lore 奥秘 法术 学识";
    ENDURANCE "Endurance" "耐力" "con fort endur stamina grit tough 体质 耐";
    DODGE "Dodge" "闪避" "dex reflex dodge agil balance 闪 敏";

    PIERCING "piercing" "穿刺" "pierc point sharp 刺";
    FIRE "fire" "火焰" "fire burn heat flame 火";
    POISONED "Poisoned" "中毒" "poisoned poison sick 毒";
    SLEEP "A night's sleep" "一夜安眠" "long night sleep 长休 夜 眠";
    ARROWS "Arrows" "箭" "arrow 箭";
    ATTACK "Attack" "攻击" "";
    ACTION "Action" "动作" "";
    HEALTH "Health" "生命" "health hp vital life hit 生命 气血";
    DEFENSE "Defense" "防御" "defen guard evasion 防御";
    BINDING "Attunement" "认主" "";
    COINS "coins" "钱" "";
    MONEY "Money" "货币" "";
    GOODS "Goods" "物品" "";
    FOES "Foes" "敌人" "";
    MINOR_FOE "Minor foe" "喽啰" "";
    WEIGHT "Weight" "重量" "weight bulk mass 重 무게";
}

impl Term {
    /// In the ruleset's own language.
    pub fn label(&self, ruleset: Ruleset<'_>) -> &'static str {
        if is_chinese(ruleset) { self.chinese } else { self.english }
    }

    /// The id of the member of a list that sounds most like this, or the member itself in a list of words.
    pub fn find_in<'a>(&self, list: Node<'a>) -> Option<&'a str> {
        let name = |member: Node<'a>| member.str().unwrap_or(id_of(member));
        let with_hint = |hint| {
            list.items().find(|member| starts_a_word(name(*member), hint) || starts_a_word(label_of(*member), hint))
        };
        self.hints.split_whitespace().find_map(with_hint).map(name)
    }

    /// Like [`find_in`](Self::find_in), or else the id of the first member.
    pub fn find_or_first<'a>(&self, list: Node<'a>) -> Option<&'a str> {
        self.find_in(list).or(list.nth(0).get("id").str())
    }
}

/// What to make an id from: the English for one of our own Chinese labels, and else the label.
pub fn id_stem(label: &str) -> &str {
    ALL.iter().find(|term| term.chinese == label).map_or(label, |term| term.english)
}

/// Scripts without spaces have a word start anywhere.
fn starts_a_word(text: &str, hint: &str) -> bool {
    let text = text.to_lowercase();
    if hint.is_ascii() {
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(hint))
    } else {
        text.contains(hint)
    }
}

/// Whether most of the names on the sheet and of the categories are in Chinese. Any kana makes them Japanese.
fn is_chinese(ruleset: Ruleset<'_>) -> bool {
    let lists = [ruleset.abilities(), ruleset.skills(), ruleset.categories(), ruleset.difficulty_ladder()];
    let labels: Vec<&str> = lists.into_iter().flat_map(Node::items).map(label_of).collect();
    let count = |script: std::ops::RangeInclusive<char>| {
        labels.iter().filter(|label| label.chars().any(|c| script.contains(&c))).count()
    };
    2 * count('\u{4e00}'..='\u{9fff}') > labels.len() && count('\u{3040}'..='\u{30ff}') == 0
}
