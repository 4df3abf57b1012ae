//! The problems that any format can have.

pub(crate) use super::problem::declare_codes;

declare_codes! {
    Error SYNTAX "syntax" "The text is not well formed, so the game cannot read any of it. Sentences around the JSON, a quote inside a text, a comma in a number, comments, trailing commas, curly quotes and full-width punctuation are the usual causes.";
    Warning REPEATED_KEY "repeated-key" "A key is written twice in one object. Only the last value counts, so the earlier one is silently lost.";
    Error WRONG_TYPE "wrong-type" "The value is of the wrong sort, such as text where a number belongs. `null` never means \"not set\": leave the key out instead.";
    Error MISSING_KEY "missing-key" "A required key is absent.";
    Error UNKNOWN_KEY "unknown-key" "The object has a key that it may not have. Most often it is misspelt, is another word for the right key, as `name` is for `label`, or belongs one level up or down. If it resembles no known key, it may be newer than this editor.";
    Error OUT_OF_RANGE "out-of-range" "The number is outside its limits, or has a fraction where a whole number is needed.";
    Error TEXT_LENGTH "text-length" "The text is too long, or is empty where something must be written. Lengths count Unicode characters.";
    Error LIST_LENGTH "list-length" "The list has too many members or too few. A list that needs at least one member must be left out when it has none.";
    Error LIST_REPEAT "list-repeat" "The list names one value twice, and may name each only once.";
    Error BAD_CHOICE "bad-choice" "The value is not one of those allowed. A switch that takes only `true` is turned off by leaving its key out.";
    Note NOT_CHECKED "not-checked" "The editor keeps this part as it is and does not judge it. The game may still refuse it.";
}
