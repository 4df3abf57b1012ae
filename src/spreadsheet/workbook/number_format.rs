//! The coin or unit that a cell's number format shows beside its number.

/// `gp` for `0" gp"`, `€` for `#,##0.00 [$€-407]`, and `None` for a format that shows only a number.
pub fn unit_in_format(code: &str) -> Option<String> {
    let (mut unit, mut chars) = (String::new(), code.chars());
    while let Some(c) = chars.next() {
        match c {
            // The sections after the first are for negative numbers, zero and text.
            ';' => break,
            '"' => unit.extend(chars.by_ref().take_while(|c| *c != '"')),
            '\\' => unit.extend(chars.next()),
            // Padding as wide as the next character.
            '_' | '*' => {
                chars.next();
            }
            '[' => {
                let inside: String = chars.by_ref().take_while(|c| *c != ']').collect();
                if inside.starts_with(['<', '>', '=']) {
                    // Which section applies depends on the number.
                    return None;
                }
                unit.extend(inside.strip_prefix('$').and_then(|currency| currency.split('-').next()));
            }
            _ if c == '$' || !c.is_ascii() => unit.push(c),
            _ => {}
        }
    }
    unit_in_text(&unit)
}

/// `gp` for `1,500 gp`.
pub fn unit_in_text(shown: &str) -> Option<String> {
    const LONGEST: usize = 40;
    let unit = shown.trim_matches(|c: char| c.is_numeric() || c.is_whitespace() || ".,'+-−()%/".contains(c));
    (!unit.is_empty() && unit.len() <= LONGEST && !unit.contains(char::is_numeric) && unit != "E")
        .then(|| unit.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_gives_the_words_beside_its_number() {
        let cases = [
            (r#"0" gp""#, Some("gp")),
            (r"#,##0\ \s\p;[Red]\-0", Some("sp")),
            (r#"General" lb.""#, Some("lb")),
            ("#,##0.00 [$€-407]", Some("€")),
            (r#"_("$"* #,##0_)"#, Some("$")),
            ("0两", Some("两")),
            (r#"[>=100]0" gp";0" cp""#, None),
            ("General", None),
            ("0.00E+00", None),
            (r"\+0%", None),
        ];
        for (code, unit) in cases {
            assert_eq!(unit_in_format(code).as_deref(), unit, "{code}");
        }
    }
}
