//! Finds a yes/no fact, which is said in words and not copied, and reads its polarity.

use super::words::{Word, words};
use crate::english::{CLAUSE_CONJUNCTIONS, Span, is_function_word, is_negation, overlap, stem};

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
        // A negation reaches as far as its clause.
        let is_in_clause = |word: &&Word| {
            !is_name(word)
                && !CLAUSE_CONJUNCTIONS.contains(&word.text)
                && !text[word.span.end..gram[0].span.start].contains([',', '.', ';'])
        };
        let negations: Vec<&Word> = all[..index]
            .iter()
            .rev()
            .take(5)
            .take_while(is_in_clause)
            .filter(|word| is_negation(&word.text))
            .collect();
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
    assert_eq!(read("non smoking", "It is non smoking."), [("non smoking", true)]);
}
