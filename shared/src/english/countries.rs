//! Countries' other names, and demonyms. All are in lower case and without accents.

use super::data_file::data_lines;

const COUNTRIES: &str = include_str!("data/countries.txt");
const DEMONYM_ENDINGS: [&str; 6] = ["an", "ans", "ese", "ish", "i", "ic"];

/// The names and irregular demonyms of the country that `word` names or is a demonym of.
pub fn names_and_demonyms(word: &str) -> (Vec<&'static str>, Vec<&'static str>) {
    let mut countries = data_lines(COUNTRIES).filter_map(|line| line.split_once(": "));
    let has_word = |list: &str| list.split(", ").any(|listed| listed == word);
    let country = countries.find(|(names, demonyms)| has_word(names) || has_word(demonyms));
    country
        .map(|(names, demonyms)| (names.split(", ").collect(), demonyms.split(", ").collect()))
        .unwrap_or_default()
}

/// Whether `word` is a regular demonym of `name`, as "italian" is of "italy", by its prefix and ending.
pub fn is_demonym_of(word: &str, name: &str) -> bool {
    let shared = word.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
    let is_adjective = |word: &str| DEMONYM_ENDINGS.iter().any(|ending| word.ends_with(ending));
    word != name
        && shared >= 4
        && shared + 3 >= name.len()
        && is_adjective(word)
        && word.strip_suffix('s') != Some(name)
        && name.strip_suffix('s') != Some(word)
}

#[test]
fn finds_a_country_by_a_name_or_a_demonym() {
    assert_eq!(names_and_demonyms("ussr"), (vec!["soviet union", "ussr"], vec!["soviet"]));
    assert_eq!(names_and_demonyms("danes"), (vec!["denmark"], vec!["danish", "danes"]));
    assert_eq!(names_and_demonyms("union"), (vec![], vec![]));
}
