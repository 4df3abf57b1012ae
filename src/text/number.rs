//! Numbers as people in different countries write them.

use unicode_normalization::UnicodeNormalization;

use crate::text::words::{numeral, quoted};

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

impl Decimal {
    /// The mark that all of these texts agree on, if any of them shows it.
    pub fn shown_by<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let only_reading = |text: &str| {
            let number = plain(text);
            let number = number.trim_matches(|c: char| !c.is_ascii_digit());
            match (Self::Point.read(number), Self::Comma.read(number)) {
                (Some(_), None) => Some(Self::Point),
                (None, Some(_)) => Some(Self::Comma),
                _ => None,
            }
        };
        let mut marks = texts.into_iter().filter_map(only_reading);
        marks.next().filter(|first| marks.all(|mark| mark == *first))
    }

    fn read(self, text: &str) -> Option<f64> {
        let (mark, joint) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let groups: Vec<&str> = whole.split([joint, ' ', '\'', '’']).collect();
        let well_grouped = groups.len() == 1
            || ((1..=3).contains(&groups[0].len())
                && !groups[0].starts_with('0')
                && groups[1..].iter().all(|group| group.len() == 3));
        let whole = groups.concat();
        let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let number: f64 = format!("{sign}{whole}.{fraction}e{exponent}").parse().ok()?;
        (well_grouped && all_digits && number.is_finite()).then_some(number)
    }
}

/// With full-width characters, odd spaces and the minus sign as their ASCII twins. `½` and `²` stay.
pub fn plain(text: &str) -> String {
    let twin = |c: char| match c {
        '−' => '-',
        '\u{ff01}'..='\u{ff5e}' => std::iter::once(c).nfkc().next().unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.trim().chars().map(twin).collect()
}

/// The number in a box that is being typed in. `None` until it is one, and while it reads both ways.
pub fn typed(text: &str) -> Option<f64> {
    read(text, Some(Decimal::Point)).ok().filter(|_| !text.contains([',', '，']) || read(text, None).is_ok())
}

/// Reads a number. `decimal` only settles one that reads both ways, such as `1,200`.
pub fn read(text: &str, decimal: Option<Decimal>) -> Result<f64, String> {
    // A Chinese keyboard types its own full stop.
    let number = plain(text).replace('。', ".");
    match (Decimal::Point.read(&number), Decimal::Comma.read(&number), decimal) {
        (Some(point), Some(comma), None) if point != comma => Err(format!(
            "{} could be {} or {}. Write it that way, or say which decimal mark the sheet uses",
            quoted(text),
            unmistakable(point.min(comma)),
            unmistakable(point.max(comma)),
        )),
        (_, Some(number), Some(Decimal::Comma)) | (Some(number), ..) | (_, Some(number), _) => Ok(number),
        (None, None, _) => Err(format!("{} is not a number", quoted(text))),
    }
}

/// Like [`read`], and also a fraction: `1/4`, `½`, `1½`, `1 1/2` or `1-1/2`.
pub fn read_with_fractions(text: &str, decimal: Option<Decimal>) -> Result<f64, String> {
    read(text, decimal).or_else(|fault| fraction(text).ok_or(fault))
}

fn fraction(text: &str) -> Option<f64> {
    let spelt_out = |c: char| match c {
        '¼'..='¾' | '⅐'..='⅞' => std::iter::once(' ').chain(std::iter::once(c).nfkc()).collect(),
        _ => c.to_string(),
    };
    let text = plain(text).chars().map(spelt_out).collect::<String>().replace('⁄', "/");
    let (before, below) = text.trim().split_once('/')?;
    let (whole, above) = before.trim_end().rsplit_once([' ', '-']).unwrap_or(("0", before));
    let [whole, above, below] = [whole, above, below].map(|digits| digits.trim().parse::<u16>().ok().map(f64::from));
    // `20/60` is a range, and `3/2` a date or two numbers.
    let (above, below) =
        above.zip(below).filter(|(above, below)| above < below && (*above == 1.0 || *below <= 16.0))?;
    Some(whole? + above / below)
}

/// A number spelt so that it reads one way only: 1.125 is `1.1250`.
pub fn unmistakable(number: f64) -> String {
    let text = numeral(number);
    if text.contains('.') && Decimal::Comma.read(&text).is_some() { text + "0" } else { text }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let cases = [
            ("12.0", 12.0),
            ("1,5", 1.5),
            ("0,125", 0.125),
            (".5", 0.5),
            ("+2", 2.0),
            ("−3", -3.0),
            ("1.5E+02", 150.0),
            ("１２．５", 12.5),
            ("1。5", 1.5),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1\u{202f}234,5", 1234.5),
            ("1,234,567", 1_234_567.0),
        ];
        for (text, number) in cases {
            assert_eq!((read(text, None), typed(text)), (Ok(number), Some(number)), "{text}");
        }
        for text in ["NaN", "inf", "1e999", "n/a", "about 3", "1,2,3", "12 34", "-", ".", "50%", "2²", "1/2"] {
            assert_eq!(read(text, None), Err(format!("\"{text}\" is not a number")));
        }
    }

    #[test]
    fn fractions_are_read_in_each_spelling() {
        for (text, number) in [("1/4", 0.25), ("½", 0.5), ("1½", 1.5), ("2 3/4", 2.75), ("1-1/2", 1.5), ("1⁄10", 0.1)]
        {
            assert_eq!(read_with_fractions(text, None), Ok(number), "{text}");
        }
        for text in ["20/60", "1/0", "3/2", "-1/2", "a/b", "1/2/3"] {
            assert!(read_with_fractions(text, None).is_err(), "{text}");
        }
    }

    #[test]
    fn a_number_that_reads_both_ways_needs_the_decimal_mark() {
        assert!(read("1,200", None).unwrap_err().starts_with("\"1,200\" could be 1.2 or 1200"));
        assert_eq!((typed("1,200"), typed("1.125")), (None, Some(1.125)));
        assert_eq!(read("1,200", Some(Decimal::Point)), Ok(1200.0));
        assert_eq!(read("1,200", Some(Decimal::Comma)), Ok(1.2));
        assert_eq!(Decimal::shown_by(["1.200", "3", "0,5 gp"]), Some(Decimal::Comma));
        assert_eq!(Decimal::shown_by(["1.200", "3"]), None);
        assert_eq!(Decimal::shown_by(["1.5", "2,5"]), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn what_is_written_reads_back_under_either_mark(thousandths in -2_000_000..2_000_000) {
            let number = f64::from(thousandths) / 1000.0;
            for decimal in [None, Some(Decimal::Point), Some(Decimal::Comma)] {
                prop_assert_eq!(read(&unmistakable(number), decimal), Ok(number));
            }
        }
    }
}
