//! Places: the codes of American states and of continents, and the regions that follow a town's name.

use crate::english::data_lines;

/// Other countries' regions have these codes too, or they are words.
const SHARED_CODES: &str = "AL AR AS CA CO CT DE FL GA HI ID IL IN LA MA MD ME MH MI MN MO MP MS MT NC NE NH NV OK OR PA PR RI SC SD TN UT VA VI VT WA";
const CONTINENTS: [(&str, &str); 7] = [
    ("AF", "Africa"),
    ("AN", "Antarctica"),
    ("AS", "Asia"),
    ("EU", "Europe"),
    ("NA", "North America"),
    ("OC", "Oceania"),
    ("SA", "South America"),
];

fn states() -> impl Iterator<Item = (&'static str, &'static str)> {
    data_lines(include_str!("data/us_states.txt")).filter_map(|line| line.split_once(' '))
}

/// The American state that has this code.
pub fn state_of(code: &str) -> Option<&'static str> {
    states().find(|state| state.0 == code).map(|state| state.1)
}

/// Whether nothing but an American state has this code.
pub fn is_american_state_only(code: &str) -> bool {
    state_of(code).is_some() && !SHARED_CODES.split(' ').any(|shared| shared == code)
}

pub fn is_united_states(country: &str) -> bool {
    ["us", "usa", "united states", "united states of america"]
        .contains(&country.replace('.', "").to_lowercase().as_str())
}

pub fn continent_of(code: &str) -> Option<&'static str> {
    CONTINENTS.iter().find(|continent| continent.0 == code).map(|continent| continent.1)
}

/// A listed region's adjective, which may be empty.
fn region(name: &str) -> Option<&'static str> {
    let regions = data_lines(include_str!("data/regions.txt"));
    regions.map(|line| line.split_once(": ").unwrap_or((line, ""))).find(|own| own.0 == name).map(|own| own.1)
}

pub fn is_nationality(word: &str) -> bool {
    data_lines(include_str!("data/regions.txt"))
        .any(|line| line.split_once(": ").is_some_and(|own| own.1 == word))
}

/// "French" for France.
pub fn nationality_of(country: &str) -> Option<String> {
    region(country).filter(|adjective| !adjective.is_empty()).map(|adjective| adjective.replace('-', country))
}

/// Whether it is a town with its region, as "Baltimore, Maryland" is.
pub fn ends_in_region(name: &str) -> bool {
    name.rsplit_once(", ").is_some_and(|(_, region)| is_region(region))
}

/// Whether it is a country, a state or a province.
pub fn is_region(name: &str) -> bool {
    states().any(|(code, state)| name == code || name == state) || region(name).is_some()
}
