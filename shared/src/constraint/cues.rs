//! Which words go with which predicate, counted from the corpus.
//!
//! A mask can force a value into a sentence, but not make the sentence say the right thing about
//! it. So a sentence may use only its own predicates' words, and must use a telling one for each.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use crate::{
    english::{is_function_word, stem},
    facts::{Graph, predicate::is_in},
    plan::Script,
};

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
    /// For a predicate that only a fine-tuning taught: each setting that it was seen in.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    settings: BTreeSet<Setting>,
}

/// Where a fact stands in its sentence: between which predicates, and which way round.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Setting {
    before: Option<String>,
    after: Option<String>,
    value_first: bool,
}

fn settings<'a>(graph: &'a Graph, script: &'a Script) -> impl Iterator<Item = (&'a String, Setting)> {
    let predicate =
        |index: usize| script.steps.get(index).map(|step| graph.edges[step.fact].predicate.clone());
    script.steps.iter().enumerate().map(move |(index, step)| {
        let (before, after) = (index.checked_sub(1).and_then(predicate), predicate(index + 1));
        (&graph.edges[step.fact].predicate, Setting { before, after, value_first: step.value_first })
    })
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
            let mut usage = Usage {
                telling,
                words: counts.into_iter().map(|(word, _)| word).collect(),
                ..Usage::default()
            };
            let untold = own.iter().filter(|words| !usage.is_told(predicate, words)).count();
            usage.implicit = untold as f32 >= MIN_IMPLICIT_SHARE * own.len() as f32 && untold >= 5;
            (predicate.clone(), usage)
        };
        Self(by_predicate.into_iter().map(usage).collect())
    }

    /// Adds what a fine-tuning showed, in these sentences.
    pub fn extend<'a>(&mut self, later: Self, sentences: impl Iterator<Item = (&'a Graph, &'a Script)>) {
        for (predicate, setting) in sentences.flat_map(|(graph, script)| settings(graph, script)) {
            if self.0.get(predicate).is_none_or(|usage| !usage.settings.is_empty()) {
                self.0.entry(predicate.clone()).or_default().settings.insert(setting);
            }
        }
        for (predicate, Usage { words, telling, implicit, .. }) in later.0 {
            let usage = self.0.entry(predicate).or_default();
            usage.words.extend(words);
            usage.telling.extend(telling);
            usage.implicit |= implicit;
        }
    }

    /// Those that hold for one sentence. A few hundred texts teach a predicate only beside the facts that they put
    /// it with. Elsewhere the model bends their wording, so it counts as new again and gets the stricter checks.
    pub fn of_sentence(&self, graph: &Graph, script: &Script) -> Cow<'_, Self> {
        let known = || {
            settings(graph, script)
                .filter_map(|(predicate, setting)| Some((predicate, self.0.get(predicate)?, setting)))
        };
        if known().all(|(_, usage, setting)| usage.settings.is_empty() || usage.settings.contains(&setting)) {
            return Cow::Borrowed(self);
        }
        let general = known().filter(|(_, usage, _)| usage.settings.is_empty());
        Cow::Owned(Self(general.map(|(predicate, usage, _)| (predicate.clone(), usage.clone())).collect()))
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
    fn a_tuned_predicate_is_known_only_where_its_texts_had_it() {
        let (facts, _) =
            crate::generate::Request::new("name[Tarn], maker[Peg], weight[2 kg], price[£9]").read().unwrap();
        let graph = Graph::new(&facts);
        let scripts = |plan| Script::of(&graph, &crate::plan::Plan::parse(plan, 4).unwrap());
        let learn = |predicate: &str| Cues::learn(&[(vec![predicate.to_owned()], words("is"))]);
        let mut cues = learn("weight");
        cues.extend(learn("maker"), scripts("1 2 3 / 4").iter().map(|script| (&graph, script)));
        for (plan, knows_maker) in
            [("1 2 3", true), ("1 2 4 3", false), ("2 3 1", false), ("4 / 1 2 3", true)]
        {
            let own = cues.of_sentence(&graph, scripts(plan).last().unwrap());
            assert_eq!((own.knows("maker"), own.knows("weight")), (knows_maker, true), "{plan}");
        }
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
