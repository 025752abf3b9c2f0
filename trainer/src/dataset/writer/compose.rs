//! True sentences for any plan, joined from one clause a fact.
//!
//! Writers seldom put a value first, or unrelated facts in one sentence. A model that has not seen
//! such sentences bends a familiar one to fit, and so says something false.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rand::{
    Rng,
    distr::{Distribution, weighted::WeightedIndex},
    seq::IndexedRandom,
};
use shared::{
    facts::{
        Graph,
        predicate::{Relation, is_function_word, is_plural},
    },
    generate::{copula, plain_clause, plain_sentence},
    plan::{Script, Step},
    planner::random_plan,
    tokenizer::{Part, Style},
};

use super::{invented::has_given_name, worded::Worded};
use crate::corpus::Entry;

/// In a clause's pattern, these stand for the fact's ends.
const SUBJECT: Part = Part::Entity(0);
const VALUE: Part = Part::Entity(1);

/// Category, predicate, and whether the value comes first.
type Use = (String, String, bool);

pub struct Composer {
    /// The corpus's one-fact sentences as patterns, each as often as it was written.
    patterns: BTreeMap<Use, Vec<Vec<Part>>>,
    /// The names that most writers give an article: "the United States".
    with_article: BTreeSet<String>,
}

fn words(text: &str) -> Vec<Part> {
    Part::words(text).collect()
}

fn is_article_of_name(before: &Part, part: &Part) -> bool {
    matches!((before, part), (Part::Word(word), Part::Entity(_)) if word == "the")
}

fn names_with_article(sentences: &[Worded]) -> BTreeSet<String> {
    let mut votes: BTreeMap<&String, i32> = BTreeMap::new();
    for worded in sentences.iter().filter(|worded| !worded.graph.is_record) {
        for (index, part) in worded.parts.iter().enumerate() {
            let Part::Entity(entity) = *part else { continue };
            let has_article = index > 0 && is_article_of_name(&worded.parts[index - 1], part);
            *votes.entry(&worded.graph.entities[entity].text).or_default() +=
                if has_article { 1 } else { -1 };
        }
    }
    votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(name, _)| name.clone()).collect()
}

impl Composer {
    pub fn new(sentences: &[Worded]) -> Self {
        let mut patterns: BTreeMap<Use, Vec<Vec<Part>>> = BTreeMap::new();
        for worded in sentences.iter().filter(|worded| !worded.graph.is_record) {
            let [step] = worded.script.steps[..] else { continue };
            let edge = &worded.graph.edges[step.fact];
            let generalize = |part: &Part| match *part {
                Part::Entity(entity) => {
                    if entity == edge.object {
                        VALUE
                    } else {
                        SUBJECT
                    }
                }
                _ => part.clone(),
            };
            // An article belongs to the name that follows it, and not to the pattern.
            let bare = worded.parts.windows(2).filter(|pair| !is_article_of_name(&pair[0], &pair[1]));
            let pattern: Vec<Part> = bare.map(|pair| generalize(&pair[0])).collect();
            let leans_on_context = worded.words().any(|word| {
                ["also", "another", "too", "there", "it", "its", "this", "that", "which", "and", "where"]
                    .contains(&word)
            });
            if pattern.contains(&SUBJECT) && !pattern.contains(&Part::Word(",".into())) && !leans_on_context {
                patterns
                    .entry((worded.category.clone(), edge.predicate.clone(), step.value_first))
                    .or_default()
                    .push(pattern);
            }
        }
        // A pattern that only one writer used is as often a slip as a wording.
        for all in patterns.values_mut() {
            *all = all
                .iter()
                .filter(|pattern| all.iter().filter(|other| other == pattern).nth(1).is_some())
                .cloned()
                .collect();
        }
        Self { patterns, with_article: names_with_article(sentences) }
    }

    /// `count` sentences on the corpus's facts under random plans, rare predicates weighted up.
    pub fn replan(&self, entries: &[Entry], count: usize, rng: &mut impl Rng) -> Vec<Worded> {
        let has_triples = entries.iter().any(|entry| entry.record().is_none());
        let entries = entries.iter().filter(|entry| entry.record().is_none() || !has_triples);
        let graphs: Vec<(Arc<Graph>, &str)> =
            entries.map(|entry| (Arc::new(Graph::new(&entry.facts)), entry.category.as_str())).collect();
        let mut uses: BTreeMap<&str, f32> = BTreeMap::new();
        graphs
            .iter()
            .flat_map(|(graph, _)| &graph.edges)
            .for_each(|edge| *uses.entry(&edge.predicate).or_default() += 1.0);
        let rarity = |graph: &Graph| {
            graph.edges.iter().map(|edge| uses[edge.predicate.as_str()].powf(-0.5)).sum::<f32>()
        };
        let Ok(choice) = WeightedIndex::new(graphs.iter().map(|(graph, _)| rarity(graph))) else {
            return Vec::new();
        };
        let mut sentences = Vec::new();
        for _ in 0..count * 2 {
            if sentences.len() < count {
                let (graph, category) = &graphs[choice.sample(rng)];
                // The corpus has enough of one fact said subject first.
                let is_new =
                    |worded: &Worded| worded.script.steps.len() > 1 || worded.script.steps[0].value_first;
                sentences.extend(self.under_random_plan(graph, category, rng).into_iter().filter(is_new));
            }
        }
        sentences
    }

    pub fn under_random_plan(&self, graph: &Arc<Graph>, category: &str, rng: &mut impl Rng) -> Vec<Worded> {
        let scripts = Script::of(graph, &random_plan(graph, rng));
        scripts.iter().filter_map(|script| self.word(graph, script, category, rng)).collect()
    }

    pub fn word(
        &self,
        graph: &Arc<Graph>,
        script: &Script,
        category: &str,
        rng: &mut impl Rng,
    ) -> Option<Worded> {
        let mut parts: Vec<Part> = Vec::new();
        for part in self.sentence(graph, script, category, rng) {
            let wants_article = matches!(part, Part::Entity(entity) if self.with_article.contains(&graph.entities[entity].text));
            let has_one = matches!(parts.last(), Some(Part::Word(word)) if ["a", "an", "the", "'s"].contains(&word.as_str()));
            parts.extend((wants_article && !has_one).then(|| Part::Word("the".to_owned())));
            parts.push(part);
        }
        Worded::new(graph, script, &parts, Style::Literal, category).ok()
    }

    fn sentence(&self, graph: &Graph, script: &Script, category: &str, rng: &mut impl Rng) -> Vec<Part> {
        let opens_with_name = graph.names_subject(script.steps[0].fact) && script.steps.len() > 1;
        if graph.is_record && script.topic.is_none() && !opens_with_name {
            return plain_sentence(graph, script);
        }
        let mut parts: Vec<Part> = Vec::new();
        // The entity that the clause so far is about, if another verb phrase could follow it.
        let mut main: Option<usize> = None;
        // Where the last joining word stands, and what it becomes if the list goes on.
        let mut open_list: Option<(usize, bool)> = None;
        let mut lone_subject = graph.edges[script.steps[0].fact].subject;
        for &step in &script.steps[usize::from(opens_with_name)..] {
            let edge = &graph.edges[step.fact];
            let subject = edge.subject.expect("the subject is named by now");
            let mut clause = self.clause(graph, step, category, rng);
            // Most people show only by their names, which the model must learn to tell.
            let is_person =
                graph.entities[subject].is_person || has_given_name(&graph.entities[subject].text);
            let noun = match Relation::of(&edge.predicate, graph.entities[edge.object].is_time()) {
                Relation::Noun(noun) if !step.value_first && graph.flag(step.fact).is_none() => Some(noun),
                _ => None,
            };
            let verb_phrase = (clause[0] == Part::Entity(subject)
                && matches!(&clause[1], Part::Word(word) if word != "'s"))
            .then(|| clause[1..].to_vec());
            let owned = |owner: &str| {
                noun.as_ref().map(|noun| {
                    [words(&format!("{owner} {noun} {}", copula(noun))), vec![Part::Entity(edge.object)]]
                        .concat()
                })
            };
            lone_subject = lone_subject.filter(|&lone| lone == subject && !step.value_first);

            let follows_subject =
                parts.last() == Some(&Part::Entity(subject)) && main != Some(subject) && !step.value_first;
            let relative = verb_phrase
                .clone()
                .map(|phrase| [words(if is_person { "who" } else { "which" }), phrase].concat())
                .or_else(|| owned("whose"));
            let mut is_phrase = false;
            if parts.is_empty() {
                main = verb_phrase.is_some().then_some(subject);
                let may_be_it = script.may_be_it(graph, subject) && !is_person;
                let with_pronoun =
                    verb_phrase.map(|phrase| [words("it"), phrase].concat()).or_else(|| owned("its"));
                parts = with_pronoun.filter(|_| may_be_it && rng.random_bool(0.85)).unwrap_or(clause);
                continue;
            } else if let Some(relative) = relative.filter(|_| follows_subject) {
                parts.extend([words(","), relative].concat());
                (main, open_list) = (None, None);
                continue;
            } else if let Some(phrase) = verb_phrase.clone().filter(|_| main == Some(subject)) {
                (clause, is_phrase) = (phrase, true);
            } else {
                main = verb_phrase.is_some().then_some(subject);
                // "its" is clear only while the sentence has had no other subject.
                let with_pronoun =
                    verb_phrase.map(|phrase| [words("it"), phrase].concat()).or_else(|| owned("its"));
                clause = with_pronoun.filter(|_| lone_subject.is_some() && !is_person).unwrap_or(clause);
            }
            if let Some((at, was_phrase)) = open_list.filter(|&(_, was_phrase)| was_phrase == is_phrase) {
                parts.splice(at..at + if was_phrase { 1 } else { 2 }, words(","));
            }
            open_list = Some((parts.len(), is_phrase));
            parts.extend([words(if is_phrase { "and" } else { ", and" }), clause].concat());
        }
        [parts, words(".")].concat()
    }

    /// One of the corpus's wordings of the fact, or else a general one.
    fn clause(&self, graph: &Graph, step: Step, category: &str, rng: &mut impl Rng) -> Vec<Part> {
        let edge = &graph.edges[step.fact];
        let (subject, value) =
            (vec![Part::Entity(edge.subject.unwrap_or(edge.object))], vec![Part::Entity(edge.object)]);
        let patterns = self.patterns.get(&(category.to_owned(), edge.predicate.clone(), step.value_first));
        if let Some(pattern) =
            patterns.and_then(|patterns| patterns.choose(rng)).filter(|_| graph.flag(step.fact).is_none())
        {
            let fill = |part: &Part| match *part {
                SUBJECT => subject[0].clone(),
                VALUE => value[0].clone(),
                _ => part.clone(),
            };
            return pattern.iter().map(fill).collect();
        }
        let plain = plain_clause(graph, step, edge.subject);
        let entity = &graph.entities[edge.object];
        let (Relation::Noun(noun), None) = (Relation::of(&edge.predicate, entity.is_time()), entity.flag)
        else {
            return plain;
        };
        let is_quantity = entity.text.starts_with(|c: char| c.is_ascii_digit() || "£$€-".contains(c))
            && !entity.is_time()
            && !entity.text.contains(':');
        if is_plural(&noun) {
            return plain;
        }
        let is_countable = !noun.split(' ').any(is_function_word);
        match (step.value_first, rng.random_range(0..10)) {
            (false, 0..7) if is_quantity && is_countable => {
                [subject, words(&format!("has a {noun} of")), value].concat()
            }
            (false, 0..7) if is_quantity && noun.starts_with("number of ") => {
                [subject, words("has"), value, words(&noun["number of ".len()..])].concat()
            }
            (false, 0..2 | 7) => [subject, words(&format!("'s {noun} is")), value].concat(),
            (true, 0..2) => [value, words("is"), subject, words(&format!("'s {noun}"))].concat(),
            _ => plain,
        }
    }
}
