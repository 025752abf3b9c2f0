//! Verbs: telling their forms, and putting a verb phrase into another tense, number or polarity.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    inflection::with_s,
    word_classes::{ADVERBS, MODALS, is_article, is_preposition},
    word_list::data_lines,
};

struct Verbs {
    /// The past of each base form.
    pasts: HashMap<&'static str, String>,
    /// The base form of each third person, past and participle.
    by_present: HashMap<String, &'static str>,
    by_past: HashMap<String, &'static str>,
    by_participle: HashMap<String, &'static str>,
}

static VERBS: LazyLock<Verbs> = LazyLock::new(|| {
    let mut verbs = Verbs {
        pasts: HashMap::new(),
        by_present: HashMap::new(),
        by_past: HashMap::new(),
        by_participle: HashMap::new(),
    };
    for line in data_lines(include_str!("data/verbs.txt")) {
        let mut forms = line.split_whitespace();
        let Some(base) = forms.next() else { continue };
        let past = forms.next().map_or_else(|| regular_past(base), str::to_owned);
        verbs.by_participle.insert(forms.next().unwrap_or(&past).to_owned(), base);
        verbs.by_present.insert(third_person(base), base);
        verbs.by_past.insert(past.clone(), base);
        verbs.pasts.insert(base, past);
    }
    verbs
});

fn regular_past(base: &str) -> String {
    match with_s(base).strip_suffix("ies") {
        Some(stem) if base.ends_with('y') => format!("{stem}ied"),
        _ => format!("{}ed", base.strip_suffix('e').unwrap_or(base)),
    }
}

fn third_person(base: &str) -> String {
    match base {
        "have" => "has".to_owned(),
        _ if base.ends_with('o') && !base.ends_with("oo") => format!("{base}es"),
        _ => with_s(base),
    }
}

fn looks_past(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
}

/// Whether it can be a verb in the third person singular, as "orbits" can.
pub fn is_present(word: &str) -> bool {
    VERBS.by_present.contains_key(word)
}

pub fn is_past(word: &str) -> bool {
    VERBS.by_past.contains_key(word) || looks_past(word)
}

pub fn is_participle(word: &str) -> bool {
    VERBS.by_participle.contains_key(word) || looks_past(word)
}

/// Whether it is the base form of a verb.
pub fn is_verb(word: &str) -> bool {
    VERBS.pasts.contains_key(word)
}

/// The base form of a known verb's present or past.
pub fn base_form(word: &str) -> Option<&'static str> {
    VERBS.by_present.get(word).or_else(|| VERBS.by_past.get(word)).copied()
}

/// A verb phrase's opening adverbs with their spaces, its verb, and the rest with its space.
fn around_verb(phrase: &str) -> (&str, &str, &str) {
    let adverbs = phrase
        .split_inclusive(' ')
        .take_while(|word| word.strip_suffix(' ').is_some_and(|word| ADVERBS.contains(word)));
    let (before, rest) = phrase.split_at(adverbs.map(str::len).sum());
    let (verb, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
    (before, verb, after)
}

/// A verb phrase in the third person singular, as it is said of a subject in the past or in the plural.
pub fn conjugate(phrase: &str, in_past: bool, in_plural: bool) -> String {
    let (before, verb, after) = around_verb(phrase);
    let next = after.split(' ').nth(1).unwrap_or_default();
    // "has won" becomes "won", which needs no earlier time as "had won" does.
    if in_past && verb == "has" && next == "been" {
        return conjugate(&format!("{before}was{}", &after[" been".len()..]), true, in_plural);
    }
    if in_past
        && verb == "has"
        && after.split(' ').nth(2).is_some_and(|word| word == "_" || is_preposition(word) || is_article(word))
        && let Some(base) = VERBS.by_participle.get(next)
    {
        return format!("{before}{}{}", VERBS.pasts[base], &after[next.len() + 1..]);
    }
    let base = VERBS.by_present.get(verb).copied();
    let verb = match (verb, in_past, in_plural) {
        ("is", true, false) => "was",
        ("is", false, true) => "are",
        ("is", true, true) | ("was", _, true) => "were",
        ("can", true, _) => "could",
        ("cannot", true, _) => "could not",
        (_, true, _) => base.map_or(verb, |base| &VERBS.pasts[base]),
        (_, false, true) => base.unwrap_or(verb),
        _ => verb,
    };
    format!("{before}{verb}{after}")
}

/// A verb phrase in the past or the perfect, as it is said of a time to come. The present can say that as it is.
pub fn in_future(phrase: &str) -> String {
    let (before, verb, after) = around_verb(phrase);
    let (next, rest) = after.trim_start().split_once(' ').unwrap_or_default();
    match (verb, VERBS.by_participle.get(next), VERBS.by_past.get(verb)) {
        ("was", ..) => format!("will {before}be{after}"),
        ("has", ..) if next == "been" => format!("will {before}be {rest}"),
        ("has", Some(base), _) => format!("will {before}{base} {rest}"),
        (_, _, Some(base)) => format!("will {before}{base}{after}"),
        _ => phrase.to_owned(),
    }
}

/// A verb phrase in the third person singular, with "not".
pub fn negate(phrase: &str) -> String {
    let (before, verb, after) = around_verb(phrase);
    match (verb, VERBS.by_present.get(verb), VERBS.by_past.get(verb)) {
        ("can", ..) => format!("cannot {before}{}", after.trim_start()),
        ("is" | "was" | "has", ..) => format!("{verb} not {before}{}", after.trim_start()),
        _ if MODALS.contains(verb) => format!("{verb} not {before}{}", after.trim_start()),
        (_, Some(base), _) => format!("does not {before}{base}{after}"),
        (_, _, Some(base)) => format!("did not {before}{base}{after}"),
        _ => format!("never {phrase}"),
    }
    .trim_end()
    .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conjugates_the_first_verb_alone() {
        for (phrase, past, plural) in [
            ("is based in _", "was based in _", "are based in _"),
            ("was born in _", "was born in _", "were born in _"),
            ("also carries _", "also carried _", "also carry _"),
            ("stars _", "starred _", "star _"),
            ("has won _", "won _", "have won _"),
            ("has been in _", "was in _", "have been in _"),
            ("has limited seats", "had limited seats", "have limited seats"),
            ("does not swim", "did not swim", "do not swim"),
        ] {
            assert_eq!([conjugate(phrase, true, false), conjugate(phrase, false, true)], [past, plural]);
        }
    }

    #[test]
    fn puts_the_past_into_the_future() {
        assert_eq!(
            ["was built in _", "first flew on _", "has opened on _", "starts on _"].map(in_future),
            ["will be built in _", "will first fly on _", "will open on _", "starts on _"]
        );
    }

    #[test]
    fn negates_each_kind_of_verb() {
        assert_eq!(
            ["runs on Linux", "survived", "can swim", "is vegan", "has expired"].map(negate),
            ["does not run on Linux", "did not survive", "cannot swim", "is not vegan", "has not expired"]
        );
    }
}
