//! The examples that a corpus gives, and what a writer takes over from it whole: its sentences and its plans.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::{
    english::{Feature, is_past, is_present},
    facts::Graph,
    generate::Generator,
    papers::plan_of,
    plan::{Plan, random_plan},
    table::said_graph,
    writer::{
        Answers, Lexicalization, Part, Phrasebook, Sentence, TaughtSentences, WriterCodec, WriterPlanners,
        render,
    },
};

use super::{
    composed, examples,
    paraphrases::Paraphrases,
    references::{self, Reference},
};
use crate::{
    corpus::Entry,
    dataset::{lstm, report},
    nn::Example,
    recipe::Data,
};

const TAUGHT_WORDINGS: usize = 2;
const MIN_WORDING_USES: usize = 3;

/// An entry as the writer will word it, with its usable sentences.
pub struct Worded {
    lexicon: Lexicalization,
    answers: Answers,
    references: Vec<Reference>,
}

/// `start` is the writer that the run starts from, whose own choice of wordings the examples keep.
pub fn word(
    entries: &[Entry],
    phrasebook: &Phrasebook,
    start: Option<&Generator>,
    data: &Data,
    split: Option<&str>,
) -> Vec<Worded> {
    let paraphrases = Paraphrases::learn(entries, phrasebook);
    let read = |entry: &Entry| {
        let answers = start
            .and_then(|writer| writer.lexicalize(&entry.facts, &entry.style))
            .map(|found| found.1)
            .unwrap_or_default();
        let lexicon = Lexicalization::styled(phrasebook, &entry.facts, &entry.style, &answers);
        let cues = paraphrases.cues(entry, phrasebook);
        let outcomes: Vec<_> =
            entry.references.iter().flat_map(|text| references::of_text(&lexicon, &cues, text)).collect();
        let faults: Vec<&str> =
            outcomes.iter().filter_map(|outcome| outcome.as_ref().err().copied()).collect();
        (Worded { lexicon, answers, references: outcomes.into_iter().flatten().collect() }, faults)
    };
    let (mut worded, faults): (Vec<Worded>, Vec<Vec<&str>>) = entries.par_iter().map(read).unzip();
    let mut faults = faults.concat();
    let mut counts: HashMap<String, usize> = HashMap::new();
    worded
        .iter()
        .flat_map(|worded| &worded.references)
        .flat_map(Reference::words)
        .for_each(|word| *counts.entry(word.to_owned()).or_default() += 1);
    let mut records_left = data.max_record_sentences.unwrap_or(usize::MAX);
    for Worded { lexicon, references, .. } in &mut worded {
        let before = references.len();
        references.retain(|reference| {
            split == Some("dev") || reference.words().all(|word| counts[word] >= data.min_word_count)
        });
        faults.extend(std::iter::repeat_n("it has a rare word", before - references.len()));
        if lexicon.graph.is_record {
            references.truncate(records_left);
            records_left -= references.len();
        }
    }
    if let Some(split) = split {
        report(split, worded.iter().map(|worded| worded.references.len()).sum(), "sentences", faults);
    }
    worded
}

pub fn own_words(worded: &[Worded]) -> impl Iterator<Item = &str> {
    worded.iter().flat_map(|worded| &worded.references).flat_map(Reference::words)
}

/// A taught sentence is an example as it stands. Any other is one only where the grammar can build it.
pub fn examples(worded: &[Worded], codec: &WriterCodec, data: &Data, rng: &mut impl Rng) -> Vec<Example> {
    let of_entry = |Worded { lexicon, references, .. }: &Worded| {
        let example = |reference: &Reference| {
            let sentence = Sentence::new(lexicon, &reference.script);
            let parts = if data.teach {
                reference.parts.clone()
            } else {
                sentence.grammar().parse(&render(&reference.parts))?
            };
            examples::of_sentence(codec, &sentence, &parts)
        };
        references.iter().filter_map(example).collect::<Vec<Example>>()
    };
    let mut all: Vec<Example> = worded.par_iter().flat_map_iter(of_entry).collect();
    // Other plans and its own answers are kept in practice, so that a few texts do not make it forget them.
    for Worded { lexicon, answers, .. } in
        worded.iter().cycle().take((all.len() as f32 * data.recombine) as usize)
    {
        all.extend(composed::sentence_of(codec, lexicon, &random_plan(&lexicon.graph, rng), rng));
        let kept = answers.iter().nth(rng.random_range(0..answers.len().max(1)));
        all.extend(kept.map(|(question, &choice)| examples::of_answer(codec, question, choice)));
    }
    all
}

/// Only so many can be kept for each plan, so those whose words recur go first.
pub fn teach_sentences(worded: &[Worded], taught: &mut TaughtSentences) {
    let mut all: Vec<(&Lexicalization, &Reference)> = worded
        .iter()
        .flat_map(|worded| worded.references.iter().map(|reference| (&worded.lexicon, reference)))
        .collect();
    let words = |reference: &Reference| reference.words().collect::<Vec<&str>>().join(" ");
    let mut counts: HashMap<String, usize> = HashMap::new();
    all.iter().for_each(|(_, reference)| *counts.entry(words(reference)).or_default() += 1);
    all.sort_by_cached_key(|(_, reference)| std::cmp::Reverse(counts[&words(reference)]));
    for (lexicon, Reference { script, parts, paraphrases }) in all {
        taught.add(lexicon, script, parts, paraphrases);
    }
}

/// What follows the subject in a sentence of one fact, with `_` for the value.
fn verb_phrase(
    lexicon: &Lexicalization,
    Reference { script, parts, paraphrases }: &Reference,
) -> Option<(String, String)> {
    let [step] =
        script.steps.iter().filter(|step| !lexicon.graph.names_subject(step.fact)).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let edge = &lexicon.graph.edges[step.fact];
    let start = parts
        .iter()
        .position(|part| part.text != "the")
        .filter(|&at| parts[at].entity == edge.subject || parts[at].text == "it")?;
    let word = |part: &Part| match part.entity {
        Some(entity) => (entity == edge.object).then(|| "_".to_owned()),
        None => (!part.is_attached && !part.text.contains(['_', '@'])).then(|| part.text.clone()),
    };
    let words: Vec<String> = parts[start + 1..parts.len() - 1].iter().map(word).collect::<Option<_>>()?;
    let is_verb = |word: &String| Feature::Auxiliary.marks(word) || is_present(word) || is_past(word);
    let is_whole = paraphrases.is_empty()
        && words.first().is_some_and(is_verb)
        && words.iter().filter(|word| *word == "_").count() == 1;
    // The writer puts "the" before a name by itself.
    is_whole
        .then(|| (edge.predicate.clone(), words.join(" ").replace(" the _", " _").replace(" an _", " a _")))
}

pub fn teach_wordings(worded: &[Worded], taught: &mut TaughtSentences) {
    let mut counts: BTreeMap<String, BTreeMap<String, usize>> = BTreeMap::new();
    for Worded { lexicon, references, .. } in worded {
        for (predicate, say) in references.iter().filter_map(|reference| verb_phrase(lexicon, reference)) {
            *counts.entry(predicate).or_default().entry(say).or_default() += 1;
        }
    }
    for (predicate, says) in counts {
        let mut common: Vec<(String, usize)> =
            says.into_iter().filter(|(_, uses)| *uses >= MIN_WORDING_USES).collect();
        common.sort_by_key(|(_, uses)| std::cmp::Reverse(*uses));
        if !common.is_empty() {
            taught.add_wordings(
                &predicate,
                common.into_iter().take(TAUGHT_WORDINGS).map(|(say, _)| say).collect(),
            );
        }
    }
}

pub fn reword(worded: &mut [Worded], taught: &TaughtSentences) {
    worded.iter_mut().for_each(|worded| taught.reword(&mut worded.lexicon));
}

pub fn teach_plans(entries: &[Entry], earlier: WriterPlanners, seed: u64) -> Result<WriterPlanners> {
    let whole_plans = |entry: &Entry| {
        let plans = entry.references.iter().filter_map(|text| plan_of(&entry.facts, text));
        plans
            .filter(|plan| plan.steps().count() == entry.facts.count())
            .map(|plan| (said_graph(&entry.facts), plan))
            .collect::<Vec<(Graph, Plan)>>()
    };
    let mut plans: Vec<(Graph, Plan)> = entries.par_iter().flat_map_iter(whole_plans).collect();
    plans.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    Ok(WriterPlanners {
        learned: earlier.learned.learn(&plans),
        top_frequent: lstm::planner(entries)?.or(earlier.top_frequent),
    })
}
