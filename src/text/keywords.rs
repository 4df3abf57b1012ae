//! Matching what is typed in a search against the other words for a thing.

use super::words::plural;

/// Fewer bytes than this begin too many words to mean any of them. One Chinese character is enough.
const SHORTEST: usize = 3;

/// The better first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeywordMatch {
    /// A keyword or its plural.
    Whole,
    /// The start of a keyword, or of one of its words.
    Start,
}

pub fn keyword_match(query: &str, keywords: &[String]) -> Option<KeywordMatch> {
    if keywords.is_empty() {
        return None;
    }
    let query = query.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let of_keyword = |keyword: &String| {
        let keyword = keyword.to_lowercase();
        let many = plural(&keyword);
        if query == keyword || query == many {
            return Some(KeywordMatch::Whole);
        }
        let starts_a_word = format!(" {many} {keyword}").contains(&format!(" {query}"));
        (query.len() >= SHORTEST && starts_a_word).then_some(KeywordMatch::Start)
    };
    keywords.iter().filter_map(of_keyword).min()
}

#[test]
fn a_keyword_is_found_whole_or_by_the_start_of_a_word() {
    let keywords = ["enemy", "hit point", "hp", "认主"].map(String::from);
    for query in ["Enemies", " hit  points", "HP", "认主"] {
        assert_eq!(keyword_match(query, &keywords), Some(KeywordMatch::Whole), "{query}");
    }
    for query in ["ene", "hit p", "points", "认"] {
        assert_eq!(keyword_match(query, &keywords), Some(KeywordMatch::Start), "{query}");
    }
    for query in ["", "en", "nemy", "hit dice"] {
        assert_eq!(keyword_match(query, &keywords), None, "{query}");
    }
}
