//! The wordings that example texts use most, as a style.

use std::collections::BTreeMap;

use shared::{
    english::{Feature, is_article, is_participle, is_past, is_preposition, is_present},
    table::said_graph,
    table::style::{ColumnStyle, Style},
    writer::Part,
};

use super::{audit::Audit, references::Reference};
use crate::corpus::Entry;

/// A rarer wording may be a slip.
const MIN_USES: usize = 2;
const MAX_WORDS_AFTER: usize = 4;
/// A verb after one of these is the subject's.
const OPENERS: [&str; 7] = ["it", "and", "that", "which", "but", "who", ","];

/// A column, and whether it is a yes or a no.
type Key = (String, Option<bool>);

fn is_finite(word: &str) -> bool {
    Feature::Auxiliary.marks(word) || matches!(word, "has" | "had" | "doesn't" | "isn't") || is_present(word)
}

/// The verb phrase around `span`, with `core` in its place. It must reach from a verb to the end of a clause, with no other fact in it.
fn verb_phrase(
    parts: &[Part],
    span: std::ops::Range<usize>,
    core: &str,
    subject: Option<usize>,
) -> Option<String> {
    let is_bound =
        |part: &&Part| part.entity.is_some() || OPENERS.contains(&part.text.as_str()) || part.text == ".";
    let before: Vec<&str> = parts[..span.start]
        .iter()
        .rev()
        .take_while(|part| !is_bound(part))
        .map(|part| part.text.as_str())
        .filter(|word| *word != "also")
        .collect();
    let opener = parts[..span.start].iter().rev().find(is_bound);
    let after: Vec<&str> =
        parts[span.end..].iter().take_while(|part| !is_bound(part)).map(|part| part.text.as_str()).collect();
    // After "Linux and" may come "Mac release", which would leave the phrase cut short.
    let next = parts[span.end + after.len()..]
        .iter()
        .find(|part| part.entity.is_some() || ![",", "and", "but"].contains(&part.text.as_str()))?;
    let ends_clause = next.entity.is_none()
        && (OPENERS.contains(&next.text.as_str())
            || [".", "it's"].contains(&next.text.as_str())
            || is_finite(&next.text));
    let words: Vec<&str> =
        before.into_iter().rev().chain(core.split(' ')).chain(after.iter().copied()).collect();
    let verb = match words[0] {
        "it's" => "is".to_owned(),
        first
            if opener.is_some_and(|opener| opener.entity.is_some() && opener.entity != subject)
                && !is_participle(first) =>
        {
            return None;
        }
        first if is_finite(first) => first.to_owned(),
        first if is_participle(first) && words.get(1).is_some_and(|next| is_preposition(next)) => {
            format!("was {first}")
        }
        first if is_past(first) && opener.is_some() => first.to_owned(),
        _ => return None,
    };
    let is_whole = ends_clause
        && after.len() <= MAX_WORDS_AFTER
        && after.last().is_none_or(|last| !is_preposition(last) && !is_article(last));
    is_whole.then(|| {
        [&verb]
            .into_iter()
            .map(String::as_str)
            .chain(words[1..].iter().copied())
            .collect::<Vec<&str>>()
            .join(" ")
            .replace(" an {}", " a {}")
    })
}

/// Each column that a sentence words by itself, with that wording.
fn wordings(entry: &Entry, Reference { parts, paraphrases, .. }: &Reference) -> Vec<(Key, String)> {
    let (graph, names) = (said_graph(&entry.facts), entry.facts.relations());
    let others = |phrase: &str, fact: usize| {
        paraphrases
            .iter()
            .any(|(entity, words)| *entity != fact && phrase.to_lowercase().contains(&words.to_lowercase()))
    };
    let of_fact = |fact: usize| {
        let (span, core) = match graph.flag(fact) {
            Some(_) => {
                let last = paraphrases.iter().find(|(entity, _)| *entity == fact)?.1.rsplit(' ').next()?;
                let place = parts.iter().position(|part| part.text.eq_ignore_ascii_case(last))?;
                (place..place + 1, parts[place].text.as_str())
            }
            None => {
                let is_own = |part: &Part| part.entity.is_some_and(|entity| names[entity] == names[fact]);
                let span = parts.iter().position(is_own)?..parts.iter().rposition(is_own)? + 1;
                let is_list = parts[span.clone()]
                    .iter()
                    .all(|part| is_own(part) || [",", "and"].contains(&part.text.as_str()));
                (Some(span).filter(|_| is_list && names[..fact].last() != Some(&names[fact]))?, "{}")
            }
        };
        let phrase = verb_phrase(parts, span, core, graph.edges[fact].subject)
            .filter(|phrase| !others(phrase, fact))?;
        Some(((names[fact].to_owned(), graph.flag(fact)), phrase))
    };
    (0..names.len())
        .filter(|&fact| graph.is_record && !graph.names_subject(fact))
        .filter_map(of_fact)
        .collect()
}

/// Only its wordings are set.
pub fn style(entries: &[Entry], audits: &[Audit]) -> Style {
    let mut counts: BTreeMap<Key, BTreeMap<String, usize>> = BTreeMap::new();
    for audit in audits {
        for (key, phrase) in
            audit.sentences.iter().flat_map(|sentence| wordings(&entries[audit.entry], sentence))
        {
            *counts.entry(key).or_default().entry(phrase).or_default() += 1;
        }
    }
    let mut style = Style::default();
    for ((name, flag), phrases) in counts {
        let commonest =
            phrases.into_iter().max_by_key(|(phrase, uses)| (*uses, std::cmp::Reverse(phrase.len())));
        let Some((phrase, _)) = commonest.filter(|(_, uses)| *uses >= MIN_USES) else { continue };
        let ColumnStyle { say, yes, no, .. } = style.column_mut(&name);
        match flag {
            None => *say = vec![phrase],
            Some(holds) => *if holds { yes } else { no } = Some(phrase),
        }
    }
    style.columns.retain(|_, column| column.mistake().is_none());
    style
}
