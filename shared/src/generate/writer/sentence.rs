//! One sentence: a masked search, a check of each candidate's plain text, and a plain fallback.

use std::collections::BTreeSet;

use super::{Writer, length::Wordings, plain_sentence};
use crate::{
    align::{Adherence, align_record, restaurant_schema},
    constraint::SentenceMask,
    facts::{Facts, Graph, predicate::is_function_word},
    generate::Request,
    metrics::slot_error::{SlotError, content_errors},
    model::EncodedSource,
    plan::Script,
    search::{Free, Hypothesis, Settings, search},
    tokenizer::{Part, Subwords, count_words, render},
};

/// Where the usual beam finds nothing that passes, one this many times wider tries.
const RETRY_BEAM_FACTOR: usize = 3;
/// The least log probability per token of a fluent sentence. Below it the mask is doing the writing.
const MIN_SCORE: f32 = -1.0;
/// A sentence of a set length is seldom the model's first choice, but filler scores far lower still.
const MIN_BUDGETED_SCORE: f32 = -1.3;
/// What a plain wording scores beside the model's own, when lengths are shared out.
const PLAIN_SCORE: f32 = -12.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Wording {
    pub text: String,
    /// The log probability.
    pub score: f32,
    pub is_plain: bool,
}

pub struct SentenceWriter<'a> {
    writer: &'a Writer,
    facts: &'a Facts,
    graph: &'a Graph,
    script: &'a Script,
    request: &'a Request,
    /// `None` where the sentence has more entities than the model has placeholders.
    source: Option<EncodedSource<'a>>,
    lexicon: BTreeSet<String>,
}

impl<'a> SentenceWriter<'a> {
    pub fn new(
        writer: &'a Writer,
        facts: &'a Facts,
        graph: &'a Graph,
        script: &'a Script,
        request: &'a Request,
    ) -> Self {
        let predicates: Vec<&str> =
            script.steps.iter().map(|step| graph.edges[step.fact].predicate.as_str()).collect();
        let source = writer.codec.encode(graph, script).map(|ids| writer.transformer.encode(&ids));
        Self {
            writer,
            facts,
            graph,
            script,
            request,
            source,
            lexicon: writer.cues.narrow(&writer.codec.lexicon, &predicates),
        }
    }

    fn settings(&self, beam_factor: usize) -> Settings {
        Settings {
            beam: self.request.beam() * beam_factor,
            max_tokens: 30 + 25 * self.script.steps.len(),
            seed: self.request.seed,
        }
    }

    fn parts(&self, hypothesis: &Hypothesis) -> Vec<Part> {
        self.writer.codec.decode(self.script, &hypothesis.tokens)
    }

    fn masked(&self, budget: Option<usize>, beam_factor: usize) -> Option<Wording> {
        let mask = SentenceMask::new(&self.writer.codec, &self.lexicon, self.graph, self.script, budget);
        let floor = if budget.is_some() { MIN_BUDGETED_SCORE } else { MIN_SCORE };
        let passing = |hypothesis: &Hypothesis| {
            let parts = self.parts(hypothesis);
            let text = render(self.graph, &parts);
            let fits = budget.is_none_or(|budget| count_words(&text) == budget);
            (hypothesis.finished
                && hypothesis.score_per_token() >= floor
                && fits
                && self.is_faithful(&parts, &text))
            .then_some(Wording { text, score: hypothesis.score, is_plain: false })
        };
        search(self.source.as_ref()?, &mask, self.settings(beam_factor)).iter().find_map(passing)
    }

    fn unmasked(&self) -> Option<Wording> {
        let free = Free { end: Subwords::END, unwritable: vec![Subwords::START, Subwords::UNKNOWN] };
        let best = search(self.source.as_ref()?, &free, self.settings(1)).into_iter().next()?;
        Some(Wording { text: render(self.graph, &self.parts(&best)), score: best.score, is_plain: false })
    }

    fn is_faithful(&self, parts: &[Part], text: &str) -> bool {
        let words: Vec<String> = (parts.iter())
            .filter_map(|part| match part {
                Part::Word(word) => Some(word.to_lowercase().trim_end_matches("'s").to_owned()),
                Part::Entity(_) => None,
            })
            .collect();
        let facts = || self.script.steps.iter().map(|step| step.fact);
        // The aligner reads a yes/no fact's own words, and a name needs none.
        let mut worded =
            facts().filter(|&fact| !self.graph.names_subject(fact) && self.graph.flag(fact).is_none());
        let says_each_predicate =
            worded.all(|fact| self.writer.cues.is_said(&self.graph.edges[fact].predicate, &words));
        // A word may come once for each fact, and no more.
        let repeats = words.iter().any(|word| {
            word.len() > 2
                && !is_function_word(word)
                && words.iter().filter(|other| *other == word).count()
                    > self.script.steps.len().max(self.most_in_a_predicate(word))
        });
        let scripts = std::slice::from_ref(self.script);
        says_each_predicate
            && !repeats
            && Adherence::of(self.graph, scripts, text).is_exact(scripts)
            && self.states_only_its_slots(text)
    }

    fn most_in_a_predicate(&self, word: &str) -> usize {
        self.script.steps.iter().map(|step| self.graph.edges[step.fact].predicate.matches(word).count()).sum()
    }

    /// Around a restaurant's values the aligner knows paraphrases too, such as "high" beside the wrong noun.
    fn states_only_its_slots(&self, text: &str) -> bool {
        let Some(record) =
            self.facts.as_record().filter(|record| restaurant_schema().resolve(record).is_ok())
        else {
            return true;
        };
        let is_planned = |fact: usize| self.script.steps.iter().any(|step| step.fact == fact);
        let is_harmless = |error: &SlotError| matches!(error, SlotError::Added(mention) if mention.fact().is_some() && mention.fact() == self.script.topic);
        content_errors(record, &align_record(record, text), is_planned).iter().all(is_harmless)
    }

    fn plain(&self) -> Wording {
        Wording {
            text: render(self.graph, &plain_sentence(self.graph, self.script)),
            score: PLAIN_SCORE,
            is_plain: true,
        }
    }
}

impl Wordings for SentenceWriter<'_> {
    fn natural(&self) -> Wording {
        let fluent = if self.request.unmasked {
            self.unmasked()
        } else {
            self.masked(None, 1).or_else(|| self.masked(None, RETRY_BEAM_FACTOR))
        };
        fluent.unwrap_or_else(|| self.plain())
    }

    fn of_length(&self, words: usize) -> Option<Wording> {
        let fluent = self.masked(Some(words), 1).or_else(|| self.masked(Some(words), RETRY_BEAM_FACTOR));
        fluent.or_else(|| Some(self.plain()).filter(|plain| count_words(&plain.text) == words))
    }

    fn fact_count(&self) -> usize {
        self.script.steps.len()
    }
}
