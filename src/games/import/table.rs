//! A drop list as the weighted picks of a loot table. Means carry over; not every chance can.

use serde_json::{Value, json};

use crate::games::drops::{Draw, DropList, Line};

const MOST_LINES: usize = 48;
const MOST_ROLLS: f64 = 20.0;
/// Always comes to 0 or less, so a line with this count drops nothing.
const NO_DROP: &str = "1d2-2";

pub struct Picks<'a> {
    pub rolls: u32,
    /// Each with its weight. `None` is the line that drops nothing.
    pub lines: Vec<(Option<&'a Line>, u32)>,
    /// How many of the least likely lines found no room.
    pub cut: usize,
}

pub fn can_drop(line: &Line) -> bool {
    line.chance > 0.0 && line.count_odds().0 > 0.0
}

pub fn picks(list: &DropList) -> Picks<'_> {
    let mut shares: Vec<(Option<&Line>, f64)> =
        list.shares().filter(|(line, _)| can_drop(line)).map(|(line, share)| (Some(line), share)).collect();
    let sum = |shares: &[(Option<&Line>, f64)]| shares.iter().map(|(_, share)| share).sum::<f64>();
    let rolls_for =
        |total: f64| if list.draw == Draw::OnePick { 1.0 } else { (total - 1e-9).ceil().clamp(1.0, MOST_ROLLS) };
    let needs_blank = |shares: &[_]| rolls_for(sum(shares)) - sum(shares) > 1e-9;
    let cut =
        if shares.len() + usize::from(needs_blank(&shares)) > MOST_LINES { shares.len() + 1 - MOST_LINES } else { 0 };
    if cut > 0 {
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares.truncate(MOST_LINES - 1);
    }
    let rolls = rolls_for(sum(&shares));
    if needs_blank(&shares) {
        shares.push((None, rolls - sum(&shares)));
    }
    // Weights that are already fit to be weights keep the odds exact.
    let weights = || list.lines.iter().map(|line| line.chance);
    let is_exact =
        list.draw == Draw::OnePick && weights().all(|weight| weight.fract() == 0.0 && (0.0..=1000.0).contains(&weight));
    let largest = shares.iter().map(|(_, share)| *share).fold(0.0, f64::max);
    let scale = if is_exact && largest * weights().sum::<f64>() <= 1000.5 { weights().sum() } else { 1000.0 / largest };
    let lines = shares.into_iter().map(|(line, share)| (line, (share * scale).round().max(1.0) as u32)).collect();
    Picks { rolls: rolls as u32, lines, cut }
}

/// A line's count as a number or one die; `None` for the usual 1.
pub fn count(line: Option<&Line>) -> Option<Value> {
    let Some(line) = line else { return Some(NO_DROP.into()) };
    let (low, high) = (line.count.0.min(line.count.1), line.count.0.max(line.count.1));
    let (sides, offset) = (high - low + 1.0, low - 1.0);
    if low.fract() == 0.0 && high.fract() == 0.0 && (2.0..=9999.0).contains(&sides) && offset.abs() <= 9999.0 {
        return Some(if offset == 0.0 { format!("1d{sides}") } else { format!("1d{sides}{offset:+}") }.into());
    }
    Some(line.count_odds().1.round().clamp(1.0, 999.0) as u32).filter(|count| *count > 1).map(|count| json!(count))
}
