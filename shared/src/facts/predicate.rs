//! The grammar of a predicate or column name: `birthPlace` is a noun, `foundedBy` a verb phrase.

use std::{collections::HashSet, sync::LazyLock};

const PREPOSITIONS: &str =
    "by in of to at from for with on as into against near after before under over through";
const AUXILIARIES: &str = "is are was were can will does did";
/// Forms that are verbs as they stand, where an ending would not show it or would suggest a passive.
const ACTIVE_VERBS: &str = "accepts allows beat beats became began borders built contains costs delivers died drew employs \
    fought includes knows leads led left likes lost loves made makes manages carries keeps holds runs sleeps stops ships fits leaves met needs offers owns produces provides \
    requires sells serves speaks supports takes teaches uses weighs won wrote played worked studied lived moved arrived \
    departed competed appeared graduated starred scored finished started ended retired opened closed \
    precedes follows replaces connects hosts covers crosses feeds eats grows plays publishes funds sponsors trains treats \
    causes prevents reduces increases measures lasts permits shows expects joins visits bought sent gave took saw ran";
const ADJECTIVE_ENDINGS: &str = "ed friendly able ible free proof less ous ive ant ready safe only tight ile ory ical ful ual standing folding repellent";
const ADJECTIVES: &str = "vegan vegetarian organic open new public private electric automatic digital online halal kosher \
    indoor outdoor spicy direct express toxic extinct legal alive dead full empty urgent official local native sold paid evergreen willing mandatory optional absent present remote wet dry hot cold raw fresh";
/// Last words that turn a noun into something to have: "has parking available".
const STATES: &str = "available enabled installed expected";
/// Last words that say what the subject does with a noun: `petsAllowed` is "allows pets".
const DEEDS: [(&str, &str); 11] = [
    ("allowed", "allows"),
    ("permitted", "permits"),
    ("included", "includes"),
    ("required", "requires"),
    ("needed", "needs"),
    ("provided", "provides"),
    ("accepted", "accepts"),
    ("supported", "supports"),
    ("shown", "shows"),
    ("offered", "offers"),
    ("served", "serves"),
];
/// Participles of something done once, which take "was" where `ownedBy` takes "is".
const EVENTS: &str = "born founded built won written created designed discovered invented directed composed \
    painted sent bought defeated beaten scored released published";
/// Nouns that take no article, besides plurals and most that end in "-ing".
const UNCOUNTED: &str = "wifi wi-fi internet bluetooth frost fog snow rain thunder ice storage insurance water power \
    electricity breakfast delivery support service audio video music sugar gluten milk meat alcohol caffeine stock \
    security encryption protection experience approval permission damage equipment furniture transport tv nfc usb";
const FUNCTION_WORDS: &str =
    "a an the and or it its has have had be been being that which who this there not no what where when";

/// Whether a list of words between spaces has this one.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// Whether a lower-case word says nothing by itself.
pub fn is_function_word(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [PREPOSITIONS, AUXILIARIES, FUNCTION_WORDS].iter().flat_map(|list| list.split(' ')).collect()
    });
    ALL.contains(word)
}

/// Enough of a lower-case word to match its other forms: "produced" and "producer" share one.
pub fn stem(word: &str) -> &str {
    let bare = ["ing", "ed", "er", "or", "es", "s", "e", "y"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|rest| rest.len() >= 3));
    let bare = bare.unwrap_or(word);
    bare.char_indices().nth(5).map_or(bare, |(end, _)| &bare[..end])
}

/// A name in plain words: `icaoLocation_ID` is "icao location ID".
pub fn humanize(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| chars[index]);
        let opens_word = c.is_uppercase()
            && before.is_some_and(|before| {
                let ends_acronym = (before.is_uppercase() || before.is_numeric())
                    && chars.get(index + 1).is_some_and(|next| next.is_lowercase());
                before.is_lowercase() || ends_acronym
            });
        if opens_word {
            spaced.push(' ');
        }
        // A mark that ends sentences must not reach the text through a name.
        let is_decimal_point = c == '.'
            && before.is_some_and(char::is_numeric)
            && chars.get(index + 1).is_some_and(|next| next.is_numeric());
        spaced.push(if "_.?!:".contains(c) && !is_decimal_point { ' ' } else { c });
    }
    let is_shouted = !name.contains(char::is_lowercase) && name.len() > 4;
    let word = |word: &str| {
        let is_acronym = word.chars().filter(|c| c.is_uppercase()).count() > 1 && !is_shouted;
        if is_acronym { word.to_owned() } else { word.to_lowercase() }
    };
    let words: Vec<String> = spaced.split_whitespace().map(word).collect();
    if words.is_empty() { "value".to_owned() } else { words.join(" ") }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Relation {
    /// "birth place", as in "the birth place of Ada is Łódź".
    Noun(String),
    /// "was founded by", as in "Acme was founded by Ada".
    Verb(String),
}

impl Relation {
    /// `words` is a humanized predicate. `is_time` tells whether its value is a year or a date.
    pub fn of(words: &str, is_time: bool) -> Self {
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        let last = words.rsplit(' ').next().unwrap_or(words);
        let is_active = is_in(ACTIVE_VERBS, first);
        if first == "has" && !rest.is_empty() && !rest.starts_with("to ") && !is_in(PREPOSITIONS, last) {
            Self::Noun(rest.to_owned())
        } else if is_in(AUXILIARIES, first) || first == "has" {
            Self::Verb(words.to_owned())
        } else if is_in(PREPOSITIONS, last) {
            let is_passive = last == "by" || is_in("made built", first);
            let stands_alone = !is_passive
                && (is_active
                    || first.ends_with('s')
                        && last != "of"
                        && !first.ends_with("ss")
                        && !first.ends_with("us"));
            let is_past = is_in(EVENTS, first) || is_time && first.ends_with("ed");
            Self::Verb(format!(
                "{}{words}",
                if stands_alone {
                    ""
                } else if is_past {
                    "was "
                } else {
                    "is "
                }
            ))
        } else if rest.is_empty() && is_time && (first.ends_with("ed") || is_in("born built made", first)) {
            Self::Noun(format!("date {words}"))
        } else if rest.is_empty()
            && (is_active || first.ends_with("ed") && !first.ends_with("eed") && first.len() > 4)
        {
            Self::Verb(words.to_owned())
        } else {
            Self::Noun(words.to_owned())
        }
    }
}

pub fn is_plural(noun: &str) -> bool {
    let head = noun.split(' ').take_while(|word| !is_in(PREPOSITIONS, word)).last().unwrap_or(noun);
    head.ends_with('s')
        && !["ss", "us", "is", "ics", "series", "species", "news"].iter().any(|ending| head.ends_with(ending))
}

fn takes_article(noun: &str) -> bool {
    let (first, last) = (noun.split(' ').next().unwrap_or(noun), noun.rsplit(' ').next().unwrap_or(noun));
    let is_activity = last.ends_with("ing") && !is_in("warning building ceiling rating ring swing", last);
    !is_function_word(first)
        && !last.ends_with('s')
        && !is_activity
        && ![UNCOUNTED, STATES].iter().any(|list| is_in(list, &last.to_lowercase()))
}

/// What a yes/no value means, or `None` for any other value.
pub fn as_flag(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

/// A humanized yes/no predicate as a verb phrase: "has wifi", "is not family friendly".
pub fn flag_phrase(words: &str, holds: bool) -> String {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let last = words.rsplit(' ').next().unwrap_or(words);
    let is_adjective = is_in(ADJECTIVES, last)
        || is_in(ADJECTIVES, first)
        || is_in(PREPOSITIONS, first)
        || ADJECTIVE_ENDINGS.split(' ').any(|ending| last.ends_with(ending)) && !last.ends_with("eed");
    let deed = words
        .rsplit_once(' ')
        .and_then(|(noun, _)| Some((DEEDS.iter().find(|deed| deed.0 == last)?.1, noun)));
    let (verb, rest) = match first {
        _ if !rest.is_empty() && (is_in(AUXILIARIES, first) || first == "has") => (first, rest),
        _ if let Some(deed) = deed => deed,
        _ if is_in(ACTIVE_VERBS, first) && first.ends_with('s') => (first, rest),
        _ if is_adjective && (rest.is_empty() || !is_in(STATES, last)) => ("is", words),
        _ => ("has", words),
    };
    let verb = match (holds, verb) {
        // "has moved" is a tense, and owns nothing.
        (_, "has") if last.ends_with("ed") && first == "has" => {
            if holds { "has" } else { "has not" }.to_owned()
        }
        (true, "has") if takes_article(rest) => "has a".to_owned(),
        (true, _) => verb.to_owned(),
        (false, "has") => "has no".to_owned(),
        (false, "teaches" | "crosses" | "publishes") => format!("does not {}", &verb[..verb.len() - 2]),
        (false, "carries") => "does not carry".to_owned(),
        (false, _) if is_in(AUXILIARIES, verb) => format!("{verb} not"),
        (false, _) => format!("does not {}", &verb[..verb.len() - 1]),
    };
    format!("{verb} {rest}").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn humanizes_names() {
        for (name, words) in [
            ("birthPlace", "birth place"),
            ("LCCN_number", "LCCN number"),
            ("1stRunwayLength", "1st runway length"),
            ("UNIT_PRICE", "unit price"),
            ("No. of USBPorts?", "no of USB ports"),
        ] {
            assert_eq!(humanize(name), words);
        }
    }

    #[test]
    fn tells_nouns_from_verbs() {
        let verb = |words: &str| Relation::Verb(words.into());
        for (words, expected) in [
            ("top speed", Relation::Noun("top speed".into())),
            ("has deputy", Relation::Noun("deputy".into())),
            ("is part of", verb("is part of")),
            ("owned by", verb("is owned by")),
            ("departs from", verb("departs from")),
            ("won by", verb("was won by")),
            ("played for", verb("played for")),
            ("defeated", verb("defeated")),
        ] {
            assert_eq!(Relation::of(words, false), expected);
        }
    }

    #[test]
    fn words_flags_in_both_polarities() {
        for (words, yes, no) in [
            ("wifi", "has wifi", "has no wifi"),
            ("has garage", "has a garage", "has no garage"),
            ("has expired", "has expired", "has not expired"),
            ("freestanding", "is freestanding", "is not freestanding"),
            ("in stock", "is in stock", "is not in stock"),
            ("pets allowed", "allows pets", "does not allow pets"),
            ("accepts cards", "accepts cards", "does not accept cards"),
        ] {
            assert_eq!([flag_phrase(words, true), flag_phrase(words, false)], [yes, no]);
        }
    }
}
