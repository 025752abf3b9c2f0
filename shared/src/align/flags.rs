//! Finds a yes/no fact, which is said in words and not copied, and reads its polarity.

use super::words::{Word, words};
use crate::english::{Feature, Span, base_form, is_function_word, is_negation, overlap, stem};

/// The most words between a negation and what it negates.
const REACH: usize = 8;

/// [`find_flag`], or a function like it that also knows the paraphrases of some field.
pub type FindFlag = fn(predicate: &str, text: &str, names: &[Span]) -> Vec<(Span, bool)>;

/// Each place outside `names` where `text` speaks of the humanized `predicate`, and whether it says yes.
pub fn find_flag(predicate: &str, text: &str, names: &[Span]) -> Vec<(Span, bool)> {
    // `petsAllowed` may stand as it is, or as "allows pets".
    let as_named = find_words(predicate, text, names);
    match predicate.rsplit_once(' ') {
        Some((noun, verb)) if as_named.is_empty() && verb.ends_with("ed") => {
            find_words(&format!("{verb} {noun}"), text, names)
        }
        _ => as_named,
    }
}

/// Each place where `text` has a wording's words from its first that says something, in any tense.
pub(super) fn find_phrase(phrase: &str, text: &str) -> Vec<Span> {
    let lemma = |word: &Word| match word.text.as_str() {
        "an" => "a".to_owned(),
        "his" | "her" | "their" => "its".to_owned(),
        other => base_form(other).unwrap_or(other).to_owned(),
    };
    let own = words(phrase);
    let opening = own.iter().position(|word| !is_function_word(&word.text)).unwrap_or(0);
    let (wanted, all): (Vec<String>, Vec<Word>) = (own[opening..].iter().map(lemma).collect(), words(text));
    let runs =
        all.windows(wanted.len().max(1)).filter(|run| run.iter().map(lemma).eq(wanted.iter().cloned()));
    runs.map(|run| run[0].span.start..run[run.len() - 1].span.end).collect()
}

/// In "not on Linux or Mac", the second fact has only its own word.
pub(super) fn without_shared_negation(text: &str, span: Span) -> Span {
    let joins = [" or ", " and ", " nor ", ", "]
        .into_iter()
        .filter_map(|join| Some(text[span.clone()].rfind(join)? + join.len()));
    let is_negated = words(&text[span.clone()]).first().is_some_and(|first| is_negation(&first.text));
    joins.max().filter(|_| is_negated).map_or(span.clone(), |start| span.start + start..span.end)
}

fn find_words(phrase: &str, text: &str, names: &[Span]) -> Vec<(Span, bool)> {
    let own = words(phrase);
    let is_content = |word: &Word| !is_function_word(&word.text) || is_negation(&word.text);
    let wanted = &own[own.iter().position(is_content).unwrap_or(0)..];
    let all = words(text);
    let is_name = |word: &Word| names.iter().any(|name| overlap(name, &word.span));
    let mut found = Vec::new();
    for (index, gram) in all.windows(wanted.len().max(1)).enumerate() {
        if wanted.is_empty()
            || gram.iter().zip(wanted).any(|(word, own)| is_name(word) || stem(&word.text) != stem(&own.text))
        {
            continue;
        }
        // A negation reaches as far as its clause, and over the earlier names of a list: "no Linux and Mac".
        let listed = all[..index]
            .iter()
            .rev()
            .take_while(|word| {
                gram[0].is_capitalized
                    && (word.is_capitalized || ["and", "or", "nor"].contains(&word.text.as_str()))
            })
            .count();
        let list = &all[index - listed..=index];
        let opening = if list[0].is_capitalized { &list[0] } else { &gram[0] };
        let is_in_clause = |word: &&Word| {
            !is_name(word)
                && !Feature::Conjunction.marks(&word.text)
                && !text[word.span.end..opening.span.start].contains([',', '.', ';'])
        };
        let before = all[..index].iter().rev().skip_while(|word| word.span.start >= opening.span.start);
        let negations: Vec<&Word> =
            before.take(REACH).take_while(is_in_clause).filter(|word| is_negation(&word.text)).collect();
        let start = negations.last().map_or(gram[0].span.start, |word| word.span.start);
        found.push((start..gram[gram.len() - 1].span.end, negations.len().is_multiple_of(2)));
    }
    found
}

#[test]
fn reads_polarity_within_the_clause() {
    let read = |predicate, text: &'static str| {
        find_flag(predicate, text, &[])
            .into_iter()
            .map(|(span, holds)| (&text[span], holds))
            .collect::<Vec<_>>()
    };
    assert_eq!(read("has wifi", "It is not cheap and has wifi."), [("wifi", true)]);
    assert_eq!(read("accepts cards", "It does not accept cards."), [("not accept cards", false)]);
    assert_eq!(read("pets allowed", "It does not allow pets."), [("not allow pets", false)]);
    assert_eq!(read("mac", "It does not support Linux and Mac."), [("not support Linux and Mac", false)]);
    assert_eq!(read("mac", "It is not cheap, and Mac has it."), [("Mac", true)]);
    assert_eq!(read("non smoking", "It is non smoking."), [("non smoking", true)]);
}
