//! What a value's own words show. The grammar asks here, and so does a row's [shape](super::template).

use super::phrasebook::Phrasebook;
use crate::{
    english::{
        Feature, is_article, is_descriptive, is_listed, is_past, is_present, may_open_with_surname, singular,
        surname, without_title,
    },
    value::{Date, Value, is_common_noun, is_nationality},
};

/// Nobody has lived longer.
const LONGEST_LIFE: i32 = 122;
const TEAM_WORDS: [&str; 7] = ["team", "franchise", "opponent", "winner", "loser", "player", "coach"];

/// Whether a field or a noun shows that a name such as "Tigers" is a team's.
pub fn names_teams(words: &str) -> bool {
    words.split(' ').any(|word| TEAM_WORDS.contains(&word))
}

/// "F. Davis"
pub fn has_initial(name: &str) -> bool {
    name.get(1..)
        .and_then(|rest| rest.strip_prefix(". "))
        .is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// "Ada and Bo Lind", and not "Adela of Harnau and Velm".
pub fn names_several(name: &str) -> bool {
    name.contains(" and ")
        && name
            .split_once(" and ")
            .is_some_and(|(first, _)| first.starts_with(char::is_uppercase) && !first.contains(" of "))
}

/// A person's surname, or their name without its title, unless one of the text's `others` could be meant by it.
pub fn short_name<'a, 'b>(
    name: &'a str,
    given: Option<&'a str>,
    mut others: impl Iterator<Item = &'b str> + Clone,
) -> Option<&'a str> {
    given
        .or_else(|| surname(name).filter(|_| !may_open_with_surname(name)))
        .filter(|short| !others.clone().any(|other| other.split(' ').any(|word| word == *short)))
        .or_else(|| without_title(name).filter(|short| !others.any(|other| other.contains(short))))
}

/// "Air Heads", or a firm such as "Toms Spezialitäten".
pub fn may_be_firm(name: &str, phrasebook: &Phrasebook) -> bool {
    name.split_once(' ').is_some_and(|(first, _)| first.ends_with('s'))
        || name.split(' ').any(|word| word.len() > 2 && phrasebook.has_word(&word.to_lowercase()))
}

/// One word that is not a common one, whose lower case may be meant, as in "adidas".
pub fn may_be_brand(name: &str, phrasebook: &Phrasebook) -> bool {
    !name.contains(' ') && !phrasebook.has_word(name) && !phrasebook.has_word(&singular(name))
}

pub fn opens_in_lower_case(name: &str) -> bool {
    name.len() > 2
        && name.bytes().take_while(|&byte| byte != b' ').all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// "order 5531", and not "alcatel 1B".
pub fn is_labelled(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(first, _)| first.split('-').all(is_listed))
}

pub fn has_capital_or_digit(name: &str) -> bool {
    name.contains(|c: char| c.is_uppercase() || c.is_ascii_digit())
}

pub fn opens_with_capitals(name: &str) -> bool {
    name.split(' ').next().is_some_and(|first| first.contains(char::is_uppercase))
}

pub fn opens_with_article(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(first, _)| is_article(first) || first == "The")
}

/// "voted for"
pub fn opens_with_verb(value: &str) -> bool {
    value.split_once(' ').is_some_and(|(first, _)| is_past(first) || is_present(first))
}

/// A name in full, and no acronym or possessive.
pub fn is_spelled_out(name: &str) -> bool {
    name.contains(char::is_uppercase) && name.contains(char::is_lowercase) && !name.contains("'s ")
}

/// "Beylik of Karasi" and "Danish Gold Coast", though not "French Guiana".
pub fn may_be_institution(name: &str) -> bool {
    let ends = name.split_once(' ').and_then(|(first, rest)| Some((first, rest.rsplit_once(' ')?.1)));
    is_descriptive(name) || ends.is_some_and(|(first, last)| is_nationality(first) && is_common_noun(last))
}

pub fn has_masthead(name: &str) -> bool {
    name.split([' ', '-']).any(|word| Feature::Masthead.marks(word))
}

/// Whether a name in lower case calls its bearer this. The Tarn Beer Company is no beer.
pub fn is_named_as(name: &str, noun: &str) -> bool {
    name.rsplit_once(noun).is_some_and(|(_, rest)| {
        rest.contains(" of ") || rest.rsplit_once(' ').is_none_or(|(_, head)| !Feature::Subject.marks(head))
    })
}

/// Whether it names another kind of thing than this, as "Hotel Rex" does for a golf course.
pub fn names_other_kind(name: &str, noun: &str, phrasebook: &Phrasebook) -> bool {
    name.split(' ')
        .any(|word| !phrasebook.blocks_of_kind(word).is_empty() && !noun.ends_with(&word.to_lowercase()))
}

/// Whether nobody who was born on this date is alive.
pub fn is_long_ago(value: &Value, today: &Date) -> bool {
    let last = || value.text.rsplit([' ', '/', '.']).next().and_then(Date::parse).map(|date| date.year);
    value
        .date
        .as_ref()
        .map(|date| date.year)
        .or_else(last)
        .is_some_and(|year| year < today.year - LONGEST_LIFE)
}

/// "3/4/21", whose order and century may be open.
pub fn has_three_figures(date: &str) -> bool {
    date.matches(['/', '.', '-']).count() > 1
}
