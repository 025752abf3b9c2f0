//! Raised text: an ordinal's ending or a power, which is a part of the value, or else a footnote's mark.

use super::book::Run;

const LENGTHS: [&str; 10] = ["m", "km", "cm", "mm", "ft", "mi", "in", "yd", "s", "r"];

/// In Unicode's raised digits, or else in brackets.
fn raised(text: &str) -> String {
    let raise = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺".chars().nth("0123456789-−+".chars().position(|own| own == c)?);
    text.chars().map(raise).collect::<Option<String>>().unwrap_or_else(|| format!(" [{text}]"))
}

/// The value without its footnotes' marks, and the text with them.
pub fn read(runs: &[Run]) -> (String, String) {
    let (mut value, mut shown) = (String::new(), String::new());
    for (text, is_raised) in runs {
        let (mark, last_word) =
            (text.trim(), value.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default());
        let is_ending = ["st", "nd", "rd", "th", "e", "er"].contains(&mark)
            && value.ends_with(|c: char| c.is_ascii_digit());
        let is_power = ["2", "3", "-1", "-2"].contains(&mark) && LENGTHS.contains(&last_word)
            || mark.parse::<i8>().is_ok()
                && ["×10", "× 10", "x10", "x 10"].iter().any(|times| value.ends_with(times));
        let is_plain = !is_raised || mark.is_empty() || is_ending || ["®", "™", "TM", "°"].contains(&mark);
        let written = if is_plain { text.clone() } else { raised(mark) };
        shown += &written;
        value += if is_plain || is_power { &written } else { "" };
    }
    (value, shown)
}

#[test]
fn tells_a_footnote_from_a_power_and_an_ending() {
    let of = |text: &str, mark: &str| read(&[(text.to_owned(), false), (mark.to_owned(), true)]);
    assert_eq!(of("5310", "2"), ("5310".to_owned(), "5310²".to_owned()));
    assert_eq!(of("Orby", "a"), ("Orby".to_owned(), "Orby [a]".to_owned()));
    assert_eq!([of("40 m", "2").0, of("3", "rd").0, of("2 × 10", "-6").0], ["40 m²", "3rd", "2 × 10⁻⁶"]);
}
