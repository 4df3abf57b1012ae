//! Dice, their distributions and seeded rolls. Nothing here knows a game, and no answer takes unbounded work.

mod count;
mod dice;
mod distribution;
mod pool;
mod roller;
#[cfg(test)]
mod tests;

pub use count::Count;
pub use dice::Dice;
pub use distribution::Distribution;
pub use pool::PoolDie;
pub use roller::Roller;

/// A chance as a percentage that never rounds to a false `0%` or `100%`: `44.4%`, `0.012%`.
pub fn percent(chance: f64) -> String {
    let share = chance * 100.0;
    match share {
        _ if share <= 0.0 => "0%".to_owned(),
        _ if share >= 100.0 - 1e-10 => "100%".to_owned(),
        _ if share < 0.0001 => "<0.0001%".to_owned(),
        _ if share >= 99.95 => ">99.9%".to_owned(),
        _ if share < 1.0 => format!("{}%", rounded(share, 2)),
        _ => format!("{}%", (share * 10.0).round() / 10.0),
    }
}

/// A number cut to about so many significant digits, keeping its whole part: `1234`, `1.25`, `0.0417`.
pub fn rounded(value: f64, digits: i32) -> f64 {
    let decimals = (f64::from(digits - 1) - value.abs().log10().floor()).clamp(0.0, 15.0);
    let scale = 10f64.powi(decimals as i32);
    (value * scale).round() / scale
}
