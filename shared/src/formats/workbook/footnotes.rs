//! Raised text: an ordinal's ending or a power, which is a part of the value, or else a footnote's mark.

use super::book::Run;

/// In Unicode's raised digits, or else in brackets.
fn raised(text: &str) -> String {
    let raise = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺".chars().nth("0123456789-−+".chars().position(|own| own == c)?);
    text.chars().map(raise).collect::<Option<String>>().unwrap_or_else(|| format!(" [{text}]"))
}

/// The value without its footnotes' marks, and the text with them.
pub fn read(runs: &[Run]) -> (String, String) {
    let (mut value, mut shown) = (String::new(), String::new());
    for (place, (text, is_raised)) in runs.iter().enumerate() {
        let (mark, last_word) = (
            text.trim(),
            value.rsplit(|c: char| !c.is_alphanumeric() && !".,".contains(c)).next().unwrap_or_default(),
        );
        let goes_on = runs.get(place + 1).is_some_and(|next| next.0.starts_with(char::is_alphanumeric));
        let is_ending = ["st", "nd", "rd", "th", "e", "er"].contains(&mark)
            && value.ends_with(|c: char| c.is_ascii_digit());
        let is_plain = !is_raised
            || mark.is_empty()
            || is_ending
            || ["®", "™", "TM", "°"].contains(&mark)
            || goes_on && mark.starts_with(char::is_alphabetic);
        // A power follows a unit, a symbol or a usual base, and a charge has a sign.
        let letters = last_word.trim_start_matches(|c: char| !c.is_alphabetic());
        let is_base = ["", "2", "10"].contains(&last_word)
            || last_word.ends_with("x10")
            || (1..=2).contains(&letters.len());
        let is_power = mark.contains(['-', '−', '+'])
            || is_base && mark.parse::<u16>().is_ok() && (goes_on || !last_word.is_empty());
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
    assert_eq!([of("2", "10").0, of("Ca", "2+").0, of("E=mc", "2").0], ["2¹⁰", "Ca²⁺", "E=mc²"]);
}
