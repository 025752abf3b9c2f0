//! Which words go with which predicate, counted from the corpus.
//!
//! A mask can force a value into a sentence, but not make the sentence say the right thing about
//! it. So a sentence may use only its own predicates' words, and must use a telling one for each.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::facts::predicate::{is_function_word, is_in, stem};

/// Words that join or name, and suit any predicate.
const NEUTRAL: &str =
    "also but while whose called named known not does do their they both include includes including";
/// Words of a predicate that a sentence can do without: "has 3 floors" says `numberOfFloors`.
const OPTIONAL: &str = "number name date type total count value code year place";
/// A word goes with a predicate if this share of its sentences has it, and at least two.
const MIN_SHARE: f32 = 0.004;
/// It tells of the predicate if this share has it, and it is that many times rarer elsewhere.
const MIN_TELLING_SHARE: f32 = 0.03;
const MIN_TELLING_LIFT: f32 = 8.0;
/// A predicate goes without saying, as `location` does in "Leeds, England", if this share has no telling word.
const MIN_IMPLICIT_SHARE: f32 = 0.25;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cues(BTreeMap<String, Usage>);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Usage {
    words: BTreeSet<String>,
    telling: BTreeSet<String>,
    implicit: bool,
}

/// Whether two lower-case words are forms of one: "writer" and "written".
fn are_kin(a: &str, b: &str) -> bool {
    // Most pairs part at once, before the cost of their stems.
    if a.as_bytes().first() != b.as_bytes().first() {
        return false;
    }
    let (a, b) = (stem(a), stem(b));
    a == b || a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a))
}

/// The words of a predicate that carry its meaning, by alternative: `band/artist` has two.
pub fn key_words(predicate: &str) -> Vec<Vec<String>> {
    let of_alternative = |alternative: &str| {
        let content: Vec<String> = alternative
            .to_lowercase()
            .split(' ')
            .filter(|word| !is_function_word(word))
            .map(str::to_owned)
            .collect();
        let needed: Vec<String> = content.iter().filter(|word| !is_in(OPTIONAL, word)).cloned().collect();
        if needed.is_empty() { content } else { needed }
    };
    predicate.split('/').map(of_alternative).collect()
}

/// Whether a lower-case word is a form of one that carries the predicate's meaning.
pub fn is_key_word(predicate: &str, word: &str) -> bool {
    key_words(predicate).concat().iter().any(|key| are_kin(key, word))
}

fn has_kin(words: &[String], key: &str) -> bool {
    words.iter().flat_map(|word| word.split('-').chain([word.as_str()])).any(|word| are_kin(word, key))
}

impl Cues {
    /// Learns from each sentence's predicates and its lower-case words.
    pub fn learn(sentences: &[(Vec<String>, Vec<String>)]) -> Self {
        let count = |sentences: &[&Vec<String>]| {
            let mut counts: BTreeMap<String, f32> = BTreeMap::new();
            let distinct = sentences.iter().flat_map(|words| {
                words.iter().filter(|word| !is_function_word(word)).collect::<BTreeSet<_>>()
            });
            distinct.for_each(|word| *counts.entry(word.clone()).or_default() += 1.0);
            counts
        };
        let overall = count(&sentences.iter().map(|(_, words)| words).collect::<Vec<_>>());
        let mut by_predicate: BTreeMap<&String, Vec<&Vec<String>>> = BTreeMap::new();
        // A word of one predicate is no evidence for the others in its sentence.
        let mut unexplained: BTreeMap<&String, Vec<Vec<String>>> = BTreeMap::new();
        for (predicates, words) in sentences {
            for predicate in predicates.iter().collect::<BTreeSet<_>>() {
                let others: Vec<String> = predicates
                    .iter()
                    .filter(|other| *other != predicate)
                    .flat_map(|other| key_words(other).concat())
                    .collect();
                by_predicate.entry(predicate).or_default().push(words);
                if predicates.len() <= 2 || words.len() <= 12 {
                    unexplained
                        .entry(predicate)
                        .or_default()
                        .push(words.iter().filter(|word| !has_kin(&others, word)).cloned().collect());
                }
            }
        }
        let usage = |(predicate, own): (&String, Vec<&Vec<String>>)| {
            let short: Vec<&Vec<String>> = unexplained.get(predicate).into_iter().flatten().collect();
            let share = |count: f32| count / short.len() as f32;
            let counts: Vec<(String, f32)> = count(&short)
                .into_iter()
                .filter(|&(_, count)| count >= 2.0 && share(count) >= MIN_SHARE)
                .collect();
            let with_predicate = count(&own);
            let is_telling = |(word, count): &&(String, f32)| {
                let elsewhere =
                    (overall[word] - with_predicate[word]) / (sentences.len() - own.len()).max(1) as f32;
                share(*count) >= MIN_TELLING_SHARE
                    && share(*count) >= MIN_TELLING_LIFT * elsewhere
                    && !is_in(NEUTRAL, word)
            };
            let telling = counts.iter().filter(is_telling).map(|(word, _)| word.clone()).collect();
            let mut usage =
                Usage { telling, words: counts.into_iter().map(|(word, _)| word).collect(), implicit: false };
            let untold = own.iter().filter(|words| !usage.is_told(predicate, words)).count();
            usage.implicit = untold as f32 >= MIN_IMPLICIT_SHARE * own.len() as f32 && untold >= 5;
            (predicate.clone(), usage)
        };
        Self(by_predicate.into_iter().map(usage).collect())
    }

    /// Adds what a later corpus showed.
    pub fn extend(&mut self, later: Self) {
        for (predicate, Usage { words, telling, implicit }) in later.0 {
            let usage = self.0.entry(predicate).or_default();
            usage.words.extend(words);
            usage.telling.extend(telling);
            usage.implicit |= implicit;
        }
    }

    /// The part of `lexicon` that a sentence on these predicates may use.
    pub fn narrow(&self, lexicon: &BTreeSet<String>, predicates: &[&str]) -> BTreeSet<String> {
        let keys: Vec<String> =
            predicates.iter().flat_map(|predicate| key_words(predicate).concat()).collect();
        let usages: Vec<&Usage> = predicates.iter().filter_map(|&predicate| self.0.get(predicate)).collect();
        let suits = |word: &&String| {
            is_function_word(word)
                || is_in(NEUTRAL, word)
                || has_kin(&keys, word)
                || usages.iter().any(|usage| usage.words.contains(*word))
        };
        lexicon.iter().filter(suits).cloned().collect()
    }

    pub fn knows(&self, predicate: &str) -> bool {
        self.0.contains_key(predicate)
    }

    /// Whether a sentence with these lower-case words says the predicate. A new one needs all its own words.
    pub fn is_said(&self, predicate: &str, words: &[String]) -> bool {
        match self.0.get(predicate) {
            Some(usage) => usage.implicit || usage.is_told(predicate, words),
            None => key_words(predicate).iter().any(|keys| keys.iter().all(|key| has_kin(words, key))),
        }
    }
}

impl Usage {
    fn is_told(&self, predicate: &str, words: &[String]) -> bool {
        words.iter().any(|word| self.telling.contains(word))
            || key_words(predicate).concat().iter().any(|key| has_kin(words, key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        text.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn ties_words_to_their_predicates() {
        let seen = [("birth place", "was born in"), ("death place", "died in"), ("location", "is in")];
        let cues = Cues::learn(
            &seen.map(|(predicate, text)| vec![(vec![predicate.to_owned()], words(text)); 6]).concat(),
        );
        assert!(cues.is_said("birth place", &words("was born in")));
        assert!(!cues.is_said("birth place", &words("died in")));
        assert!(cues.is_said("location", &words("of")));
        assert!(cues.is_said("number of spare wheels", &words("has spare wheels")));
        assert!(!cues.is_said("number of spare wheels", &words("has wheels")));
        let lexicon = words("born died in written").into_iter().collect();
        assert!(cues.narrow(&lexicon, &["birth place", "writer"]).into_iter().eq(words("born in written")));
    }
}
