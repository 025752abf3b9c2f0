//! The grammar of a predicate or column name: `birthPlace` is a noun, `foundedBy` a verb phrase.

use crate::english::{self, AUXILIARIES, PREPOSITIONS};
pub use crate::moved::predicate::*;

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

/// Whether a list of words between spaces has this one.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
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
        if first == "has" && !rest.is_empty() && !rest.starts_with("to ") && !PREPOSITIONS.contains(last) {
            Self::Noun(rest.to_owned())
        } else if AUXILIARIES.contains(first) || first == "has" {
            Self::Verb(words.to_owned())
        } else if PREPOSITIONS.contains(last) {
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

fn takes_article(noun: &str) -> bool {
    let (first, last) = (noun.split(' ').next().unwrap_or(noun), noun.rsplit(' ').next().unwrap_or(noun));
    let is_activity = last.ends_with("ing") && !is_in("warning building ceiling rating ring swing", last);
    !english::is_function_word(first)
        && !last.ends_with('s')
        && !is_activity
        && ![UNCOUNTED, STATES].iter().any(|list| is_in(list, &last.to_lowercase()))
}

/// A humanized yes/no predicate as a verb phrase: "has wifi", "is not family friendly".
pub fn flag_phrase(words: &str, holds: bool) -> String {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let last = words.rsplit(' ').next().unwrap_or(words);
    let is_adjective = is_in(ADJECTIVES, last)
        || is_in(ADJECTIVES, first)
        || PREPOSITIONS.contains(first)
        || ADJECTIVE_ENDINGS.split(' ').any(|ending| last.ends_with(ending)) && !last.ends_with("eed");
    let deed = words
        .rsplit_once(' ')
        .and_then(|(noun, _)| Some((DEEDS.iter().find(|deed| deed.0 == last)?.1, noun)));
    let (verb, rest) = match first {
        _ if !rest.is_empty() && (AUXILIARIES.contains(first) || first == "has") => (first, rest),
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
        (false, _) if AUXILIARIES.contains(verb) => format!("{verb} not"),
        (false, _) => format!("does not {}", &verb[..verb.len() - 1]),
    };
    format!("{verb} {rest}").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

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
