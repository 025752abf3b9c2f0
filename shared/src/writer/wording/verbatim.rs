//! A style's phrases as wordings that the grammar keeps word for word.

use crate::{
    english::{
        Clause, Feature, is_adjective, is_article, is_participle, is_past, is_plural, is_preposition,
        is_present, past_of,
    },
    value::{CURRENCIES, Type, Value, unit_of},
    writer::phrasebook::{Mark, Verbatim, Wording},
};

/// A wording's own marks, and what stands for each where a user typed it as text.
const ESCAPES: [(&str, &str); 2] = [("_", "\u{e000}"), ("@", "\u{e001}")];

pub fn unescaped(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (mark, escape)| text.replace(escape, mark))
}

/// A wording's phrase as a style writes it.
pub fn as_in_style(phrase: &str) -> String {
    unescaped(&phrase.replace('_', "{}"))
}

/// A style's phrase with `_` for its value, and without what the sentence supplies: a subject and a full stop.
pub fn phrase_of(typed: &str) -> String {
    let escaped = ESCAPES.iter().fold(typed.to_owned(), |text, (mark, escape)| text.replace(mark, escape));
    let mut words: Vec<String> = escaped.replace("{}", "_").split_whitespace().map(str::to_owned).collect();
    if let Some(last) = words.last_mut().filter(|last| last.matches('.').count() == 1 && last.len() > 1) {
        *last = last.trim_end_matches('.').to_owned();
    }
    let first = words.first().map(|first| first.to_lowercase()).unwrap_or_default();
    if ["it", "he", "she"].contains(&first.as_str()) && words.len() > 1 {
        words.remove(0);
    } else if is_finite(&first) && !first.ends_with('s')
        || is_preposition(&first)
        || is_article(&first)
        || ["is", "was", "has", "its"].contains(&first.as_str())
    {
        words[0] = first;
    }
    words.join(" ")
}

/// The phrase with the unit of the value at `mark` just once: added where the style gives one that the phrase lacks, and
/// dropped where the value has it already.
pub fn with_unit(phrase: &str, mark: char, value: &Value) -> String {
    let Some((before, after)) = phrase.split_once(mark) else { return phrase.to_owned() };
    let sign = before.trim_end().chars().next_back().filter(|sign| CURRENCIES.contains(sign));
    let before = if sign.is_some() { before.trim_end() } else { before };
    let (before, after) = match (value.ty, sign) {
        (Type::Amount, Some(sign)) if value.text.contains(sign) => (before.trim_end_matches(sign), after),
        (Type::Amount, _) => {
            let own = value.text.trim_start_matches(|c: char| c.is_ascii_digit() || "-−+.,".contains(c));
            let rest = after.strip_prefix(own).filter(|rest| !rest.starts_with(char::is_alphanumeric));
            // "500 g" in a wording for kilograms.
            let (unit, later) = after
                .split_at(after.get(1..).and_then(|words| words.find(' ')).map_or(after.len(), |at| at + 1));
            let has_other = unit_of(own.trim(), true).is_some() && unit_of(unit.trim(), false).is_some();
            (before, rest.or(has_other.then_some(later)).unwrap_or(after))
        }
        _ => (before, after),
    };
    let lacking =
        value.unit.as_ref().filter(|unit| !(unit.opens(after) || unit.is_currency() && sign.is_some()));
    format!("{before}{}{after}", lacking.map_or(mark.to_string(), |unit| unit.around(&mark.to_string())))
}

fn is_finite(word: &str) -> bool {
    matches!(word, "has" | "had")
        || Feature::Auxiliary.marks(word)
        || Feature::Modal.marks(word)
        || is_present(word)
        || is_past(word)
}

/// Whether a tail is a comparison, which a comma parts from the figure before it.
pub fn is_set_off(tail: &str) -> bool {
    ["up ", "down ", "compared ", "versus "].iter().any(|opening| tail.starts_with(opening))
        && !tail.starts_with("up to ")
}

/// The phrase, with the verb that it leaves out if it does, and what it is to its sentence.
pub fn classified(phrase: &str) -> (String, Verbatim) {
    let words: Vec<&str> = phrase
        .split(' ')
        .skip_while(|word| Feature::Adverb.marks(word) || word.ends_with("ly") && !is_adjective(word))
        .collect();
    let (first, second) =
        (words.first().copied().unwrap_or_default(), words.get(1).copied().unwrap_or_default());
    let is_unlisted_verb = (first.ends_with('s') && first != "its" || first.ends_with("ed"))
        && first.chars().all(|c| c.is_lowercase());
    match () {
        () if is_set_off(phrase) => (format!("is {phrase}"), Verbatim::Tail),
        () if is_participle(first) && (second == "by" || !is_past(first) && !is_present(first)) => {
            (format!("was {phrase}"), Verbatim::Verb)
        }
        // "prices are from {}"
        () if matches!(second, "are" | "were") => (phrase.to_owned(), Verbatim::Clause),
        // "sulfates measure {}"
        () if !is_finite(first)
            && is_plural(first)
            && past_of(second).is_some()
            && words.get(2) == Some(&"_") =>
        {
            (phrase.to_owned(), Verbatim::Clause)
        }
        () if is_finite(first) || phrase == "_" => (phrase.to_owned(), Verbatim::Verb),
        () if is_preposition(first) => (format!("is {phrase}"), Verbatim::Tail),
        // "a {}" and "not vegan"
        () if matches!(first, "a" | "an") && words.len() == 2
            || !phrase.contains('_') && (words.len() == 1 || first == "not") =>
        {
            (format!("is {phrase}"), Verbatim::Verb)
        }
        () if is_unlisted_verb && !words[1..].iter().any(|word| Feature::Auxiliary.marks(word)) => {
            (phrase.to_owned(), Verbatim::Verb)
        }
        () => (phrase.to_owned(), Verbatim::Clause),
    }
}

/// Whether a style's phrase goes on from the one before it.
pub fn is_tail(typed: &str) -> bool {
    classified(&phrase_of(typed)).1 == Verbatim::Tail
}

/// The no that goes with a style's yes, unless that is a whole clause.
pub fn negated(yes: &str) -> Option<String> {
    let (phrase, verbatim) = classified(&phrase_of(yes));
    let no = Clause::parse(&phrase).negated().to_string();
    (verbatim != Verbatim::Clause).then(|| unescaped(&no))
}

/// Whether `phrase` is one of the wording's own.
pub fn is_among(wording: &Wording, lead: &str, phrase: &str) -> bool {
    phrase == lead || wording.say.iter().any(|say| say == phrase)
}

/// `known` is the wording that Sayso has for the field. If `is_own`, the phrase is one of that wording's,
/// and keeps what the phrasebook knows of it. Any other keeps its tense, and only what the field says of its subject.
pub fn wording(phrase: &str, known: Wording, is_own: bool) -> Wording {
    let (say, verbatim) = classified(phrase);
    let is_kind = ["is a _", "is an _"].contains(&say.as_str());
    let fixed =
        Wording { say: vec![say], verbatim: Some(verbatim), topic: known.topic, ..Wording::default() };
    if is_own {
        let list = known
            .list
            .filter(|list| !list.is_empty() && known.say.first().is_some_and(|first| first == phrase));
        let Wording { nouns, flips, marks, value_types, .. } = known;
        return Wording {
            list: list.map(|list| list[..1].to_vec()),
            nouns,
            flips,
            marks,
            value_types,
            ..fixed
        };
    }
    let kept = known
        .marks
        .into_iter()
        .filter(|mark| matches!(mark, Mark::Ends | Mark::He | Mark::She | Mark::Surname));
    Wording { marks: kept.chain([Mark::Timeless]).chain(is_kind.then_some(Mark::Kind)).collect(), ..fixed }
}

#[test]
fn tells_what_a_phrase_is_to_its_sentence() {
    use Verbatim::*;
    for (typed, say, verbatim) in [
        ("Served under President {}.", "served under President _", Verb),
        ("It zooms to {}", "zooms to _", Verb),
        ("made by {}", "was made by _", Verb),
        ("born in {}", "was born in _", Verb),
        ("not vegan", "is not vegan", Verb),
        ("for {} days", "is for _ days", Tail),
        ("The median pay is {}", "the median pay is _", Clause),
        ("{} people work there", "_ people work there", Clause),
        ("prices are from {}", "prices are from _", Clause),
    ] {
        assert_eq!(classified(&phrase_of(typed)), (say.to_owned(), verbatim));
    }
    assert_eq!(as_in_style(&phrase_of("is @ my_{}")), "is @ my_{}");
}
