//! Capitals: a title's, and those that a table gives a common noun by habit.

use crate::english::{Feature, capitalized, is_function_word, is_mass, is_verb, singular};

const ACRONYMS: &str =
    "ii iii iv vi vii viii ix llc llp plc gmbh ag sa nv bv usa uk nyc ceo cfo cto hr tv fc phd";

fn is_break(c: char) -> bool {
    " -/(,&".contains(c)
}

fn title_word(word: &str) -> String {
    let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
    let prefix = ["o'", "o’", "d'", "d’", "l'", "l’", "mc"]
        .into_iter()
        .find(|prefix| word.starts_with(prefix) && bare.len() > prefix.len() + 2);
    match (bare, prefix) {
        ("gmbh", _) => word.replace(bare, "GmbH"),
        ("phd", _) => word.replace(bare, "PhD"),
        _ if bare.len() <= 4
            && ACRONYMS.contains(bare)
            && ACRONYMS.split(' ').any(|acronym| acronym == bare)
            || bare.contains('.') && bare.split('.').all(|part| part.len() == 1) =>
        {
            word.to_uppercase()
        }
        (_, Some(prefix)) => capitalized(prefix) + &capitalized(&word[prefix.len()..]),
        _ => capitalized(word),
    }
}

pub fn title_case(text: &str) -> String {
    let lower = text.to_lowercase();
    let word = |(index, word): (usize, &str)| match index > 0
        && word.ends_with(' ')
        && is_function_word(word.trim_end())
    {
        true => word.to_owned(),
        false => title_word(word),
    };
    lower.split_inclusive(is_break).enumerate().map(word).collect()
}

fn is_common(word: &str) -> bool {
    // An adjective's ending alone does not count, since "American" has one.
    let is_listed = |word: &str| {
        [Feature::Common, Feature::Countable, Feature::Adjective, Feature::Verb]
            .iter()
            .any(|class| class.marks(word))
    };
    // A weaver weaves, and a painter paints.
    let is_agent = word.len() > 5
        && ["r", "er"]
            .iter()
            .any(|ending| word.ends_with("er") && word.strip_suffix(ending).is_some_and(is_verb));
    is_listed(word) || is_agent || is_listed(&singular(word)) || is_mass(word)
}

/// Whether each of its words that has a capital is a common one. "A" is a grade, and "AID" may be an acronym.
pub fn is_common_noun(text: &str) -> bool {
    let words = text.split(is_break).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_plain = |word: &str| {
        let (lower, capitals) = (word.to_lowercase(), word.chars().filter(|c| c.is_uppercase()).count());
        let is_shouted = !text.contains(char::is_lowercase) && text.len() > 3;
        capitals == 0
            || word.len() > 1
                && (capitals == 1 || is_shouted)
                && (is_common(&lower) || text != word && is_function_word(&lower) && lower != "the")
    };
    // In "League of Nations mandate", the capitals are meant.
    let is_lower = |word: &str| word.starts_with(char::is_lowercase) && !is_function_word(word);
    let is_mixed = text.split(' ').any(is_lower)
        && text.split(' ').skip(1).any(|word| word.starts_with(char::is_uppercase));
    text.starts_with(char::is_alphabetic) && !is_mixed && words.into_iter().all(is_plain)
}

/// "Market town" as "market town". "Victorian villa" stays, as does any word that is not known to be common.
pub fn as_common_noun(text: &str) -> String {
    if is_common_noun(text) { text.to_lowercase() } else { text.to_owned() }
}

#[test]
fn a_title_keeps_the_capitals_of_names() {
    for title in [
        "Nora O'Dowd",
        "Ian McBride",
        "Una Vale-Rook IV",
        "Mills of York LLC",
        "Bo's Inn",
        "J.R. Tern",
        "Plan A",
    ] {
        assert_eq!(title_case(&title.to_uppercase()), title);
    }
}

#[test]
fn only_a_common_noun_loses_its_capitals() {
    assert_eq!(
        ["Market town", "Data Analyst", "MALE", "Health and Beauty"].map(as_common_noun),
        ["market town", "data analyst", "male", "health and beauty"]
    );
    for kept in [
        "Victorian villa",
        "American Pale Lager",
        "Type A",
        "LED lamp",
        "Holocene",
        "The Mill",
        "League of Nations mandate",
    ] {
        assert_eq!(as_common_noun(kept), kept);
    }
}
