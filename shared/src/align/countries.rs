//! Other names and irregular demonyms of countries, folded. Regular demonyms match by their prefix.

/// A country's names, then its demonyms.
const COUNTRIES: &[(&[&str], &[&str])] = &[
    (&["united states", "united states of america", "usa", "us", "america"], &["american", "americans"]),
    (&["united kingdom", "uk", "great britain", "britain"], &["british"]),
    (&["netherlands", "holland", "kingdom of the netherlands"], &["dutch"]),
    (&["soviet union", "ussr"], &["soviet"]),
    (&["united arab emirates", "uae"], &["emirati"]),
    (&["china", "people's republic of china"], &["chinese"]),
    (&["ireland", "republic of ireland"], &["irish"]),
    (&["denmark"], &["danish", "danes"]),
    (&["england"], &["english"]),
    (&["finland"], &["finnish"]),
    (&["france"], &["french"]),
    (&["greece"], &["greek"]),
    (&["iraq"], &["iraqi"]),
    (&["norway"], &["norwegian"]),
    (&["philippines"], &["filipino"]),
    (&["poland"], &["polish"]),
    (&["scotland"], &["scottish"]),
    (&["spain"], &["spanish", "spaniard"]),
    (&["switzerland"], &["swiss"]),
    (&["thailand"], &["thai"]),
    (&["turkey"], &["turkish"]),
    (&["wales"], &["welsh"]),
];

/// The names and demonyms of the country that `folded` names or is a demonym of.
pub fn names_and_demonyms(folded: &str) -> (&'static [&'static str], &'static [&'static str]) {
    let is_it =
        |(names, demonyms): &&(&[&str], &[&str])| names.contains(&folded) || demonyms.contains(&folded);
    COUNTRIES.iter().find(is_it).copied().unwrap_or((&[], &[]))
}
