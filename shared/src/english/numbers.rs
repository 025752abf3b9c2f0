//! Numbers in words and in digits.

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// The value of a lower-case word such as "twelve" or "12,000.5".
pub fn number_value(word: &str) -> Option<f64> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        word.replace(',', "").parse().ok()
    } else {
        NUMBERS.split(' ').position(|number| number == word).map(|value| value as f64)
    }
}

/// As a newspaper writes it, if it is under ten.
pub fn number_word(number: usize) -> Option<&'static str> {
    NUMBERS.split(' ').take(10).nth(number)
}

#[test]
fn reads_words_and_digits() {
    let words = ["zero", "twelve", "12,000.5", "inf", "3rd"];
    assert_eq!(words.map(number_value), [Some(0.0), Some(12.0), Some(12000.5), None, None]);
}
