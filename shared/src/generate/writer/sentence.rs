//! One sentence: a masked search, a check of each candidate's plain text, and a plain fallback.

use std::collections::BTreeSet;

use super::{Writer, attachment::explicit, faithful::Candidate, length::Wordings, plain_sentence};
use crate::{
    constraint::SentenceMask,
    facts::{Facts, Graph},
    generate::Request,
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

    fn search_masked(&self, script: &Script, budget: Option<usize>, beam_factor: usize) -> Option<Wording> {
        let mask = SentenceMask::new(&self.writer.codec, &self.lexicon, self.graph, script, budget);
        let floor = if budget.is_some() { MIN_BUDGETED_SCORE } else { MIN_SCORE };
        let passing = |hypothesis: &Hypothesis| {
            let parts = self.parts(hypothesis);
            let text = render(self.graph, &parts);
            let is_fluent = hypothesis.finished && hypothesis.score_per_token() >= floor;
            let fits = budget.is_none_or(|budget| count_words(&text) == budget);
            let candidate = Candidate {
                facts: self.facts,
                graph: self.graph,
                script: self.script,
                parts: &parts,
                text: &text,
            };
            (is_fluent && fits && candidate.is_faithful(&self.writer.cues)).then_some(Wording {
                text,
                score: hypothesis.score,
                is_plain: false,
            })
        };
        search(self.source.as_ref()?, &mask, self.settings(beam_factor)).iter().find_map(passing)
    }

    /// Tries the usual beam, a wider one, and then naming every entity at every turn.
    fn masked(&self, budget: Option<usize>) -> Option<Wording> {
        let explicit =
            Some(explicit(self.script)).filter(|explicit| !self.graph.is_record && explicit != self.script);
        (self.search_masked(self.script, budget, 1))
            .or_else(|| self.search_masked(self.script, budget, RETRY_BEAM_FACTOR))
            .or_else(|| self.search_masked(&explicit?, budget, RETRY_BEAM_FACTOR))
    }

    fn unmasked(&self) -> Option<Wording> {
        let free = Free { end: Subwords::END, unwritable: vec![Subwords::START, Subwords::UNKNOWN] };
        let best = search(self.source.as_ref()?, &free, self.settings(1)).into_iter().next()?;
        Some(Wording { text: render(self.graph, &self.parts(&best)), score: best.score, is_plain: false })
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
        let fluent = if self.request.unmasked { self.unmasked() } else { self.masked(None) };
        fluent.unwrap_or_else(|| self.plain())
    }

    fn of_length(&self, words: usize) -> Option<Wording> {
        self.masked(Some(words))
            .or_else(|| Some(self.plain()).filter(|plain| count_words(&plain.text) == words))
    }

    fn fact_count(&self) -> usize {
        self.script.steps.len()
    }
}
