//! Places: the codes of American states and of continents, and the regions that follow a town's name.

use std::sync::LazyLock;

use crate::{english::data_lines, hash::HashMap};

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

/// Each name by its code.
static STATES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    data_lines(include_str!("data/us_states.txt")).filter_map(|line| line.split_once(' ')).collect()
});
/// Each adjective, which may be empty, by its region's name. American states are there by their codes too.
static REGIONS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let states = STATES.iter().flat_map(|(code, state)| [(*code, ""), (*state, "")]);
    let listed = data_lines(include_str!("data/regions.txt"));
    states.chain(listed.map(|line| line.split_once(": ").unwrap_or((line, "")))).collect()
});
static NATIONALITIES: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| REGIONS.iter().map(|(region, adjective)| (*adjective, *region)).collect());

/// The American state that has this code.
pub fn state_of(code: &str) -> Option<&'static str> {
    STATES.get(code).copied()
}

/// Whether it is an American state's name, in any case.
pub fn is_state(name: &str) -> bool {
    STATES.values().any(|state| state.eq_ignore_ascii_case(name))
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

pub fn is_nationality(word: &str) -> bool {
    !word.is_empty() && NATIONALITIES.contains_key(word)
}

/// "French" for France.
pub fn nationality_of(country: &str) -> Option<String> {
    REGIONS
        .get(country)
        .filter(|adjective| !adjective.is_empty())
        .map(|adjective| adjective.replace('-', country))
}

/// Whether it is a town with its region, as "Baltimore, Maryland" is.
pub fn ends_in_region(name: &str) -> bool {
    name.contains(',') && name.rsplit_once(", ").is_some_and(|(_, region)| is_region(region))
}

/// Whether it is a country, a state or a province.
pub fn is_region(name: &str) -> bool {
    REGIONS.contains_key(name)
}
