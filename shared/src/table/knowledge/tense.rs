//! Puts a kind's wording into the past.

use crate::english::{Clause, Feature, is_article, is_past, is_plural, is_present, past_of};

/// A verb phrase, or a whole clause such as "its capital is {}".
pub fn in_past(phrase: &str) -> String {
    let words: Vec<&str> = phrase.split(' ').collect();
    let is_auxiliary = |word: &&str| ["is", "are", "has", "have", "was", "were", "had"].contains(word);
    let first = words.iter().copied().find(|word| !Feature::Adverb.marks(word)).unwrap_or_default();
    let is_finite =
        |word: &str| is_auxiliary(&word) || is_present(word) || is_past(word) || Feature::Modal.marks(word);
    // "sales are {}"
    let is_clause = !is_finite(first)
        || words.get(1).is_some_and(|second| {
            matches!(*second, "are" | "were") || *second == "of" && words.iter().any(is_auxiliary)
        });
    let is_verb = |at: &usize| {
        is_present(words[*at])
            && !is_article(words[at - 1])
            && words[at - 1] != "its"
            && !words[at - 1].ends_with('}')
    };
    let verb = if is_clause {
        words.iter().position(is_auxiliary).or_else(|| (1..words.len()).find(is_verb))
    } else {
        Some(0)
    };
    // "{} of its people live in towns"
    let plural = || {
        (2..words.len()).find(|&at| {
            is_clause && words[at - 1] != "its" && is_plural(words[at - 1]) && past_of(words[at]).is_some()
        })
    };
    let Some(verb) = verb.filter(|&at| is_auxiliary(&words[at])).or_else(plural).or(verb) else {
        return phrase.to_owned();
    };
    let predicate = words[verb..].join(" ");
    let past = match words[verb] {
        "are" => predicate.replacen("are", "were", 1),
        base if let Some(past) = past_of(base).filter(|_| is_clause) => predicate.replacen(base, past, 1),
        _ => Clause::parse(&predicate).inflected_throughout(true, false).to_string(),
    };
    words[..verb].iter().copied().chain([past.as_str()]).collect::<Vec<&str>>().join(" ")
}

#[test]
fn changes_each_verb_and_no_noun() {
    for (present, past) in [
        ("has won {} games and lost {losses}", "won {} games and lost {losses}"),
        ("employs {} people and has {sites} sites", "employed {} people and had {sites} sites"),
        ("its exports are {}", "its exports were {}"),
        ("the temperature reaches {}", "the temperature reached {}"),
        ("{} of its people live in towns", "{} of its people lived in towns"),
        ("has {} goals and assists", "had {} goals and assists"),
        ("opened in {}", "opened in {}"),
        ("imports of oil are {}", "imports of oil were {}"),
        ("{} of them are in its group", "{} of them were in its group"),
        ("nitrogen dioxide measures {}", "nitrogen dioxide measured {}"),
        ("over {} rainy days", "over {} rainy days"),
    ] {
        assert_eq!(in_past(present), past);
    }
}
