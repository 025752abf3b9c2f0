//! One sentence: a masked search, a check of each candidate's plain text, and a plain fallback.

use std::{cell::OnceCell, collections::BTreeSet};

use super::{Writer, attachment::explicit, candidate::Candidate, length::Wordings, plain_sentence};
use crate::{
    constraint::SentenceMask,
    facts::{Facts, Graph},
    generate::Request,
    model::EncodedSource,
    plan::Script,
    search::{Free, Hypothesis, Settings, search, token_scores},
    tokenizer::{Style, Subwords, count_words, render},
};

/// Where the usual beam finds nothing that passes, one this many times wider tries.
const RETRY_BEAM_FACTOR: usize = 3;
/// The least log probability per token of a fluent sentence. Below it the mask is doing the writing.
const MIN_SCORE: f32 = -1.0;
/// A sentence of a set length is seldom the model's first choice, but filler scores far lower still.
const MIN_BUDGETED_SCORE: f32 = -1.3;
/// No token of such a sentence may be less likely than this to the model without its budget, which
/// keeps out a word that is added or dropped against the grammar.
const MIN_UNBUDGETED_TOKEN_SCORE: f32 = -6.0;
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
    /// By style. `None` where the sentence has more entities than the model has placeholders.
    sources: [OnceCell<Option<EncodedSource<'a>>>; 2],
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
        let lexicon = writer.cues.narrow(&writer.codec.lexicon, &predicates);
        Self { writer, facts, graph, script, request, sources: Default::default(), lexicon }
    }

    fn source(&self, style: Style) -> Option<&EncodedSource<'a>> {
        let Writer { codec, transformer, .. } = self.writer;
        let encode = || codec.encode(self.graph, self.script, style).map(|ids| transformer.encode(&ids));
        self.sources[style as usize].get_or_init(encode).as_ref()
    }

    /// In the order in which to try them. People's sentences are no guide to what people never write:
    /// unconnected facts, a value-first fact after another, or a record or yes/no fact of a new kind.
    fn styles(&self) -> [Style; 2] {
        let Script { steps, turns, .. } = self.script;
        let is_new = |fact: usize| !self.writer.cues.knows(&self.graph.edges[fact].predicate);
        let has_new_kind = steps
            .iter()
            .any(|step| is_new(step.fact) && (self.graph.is_record || self.graph.flag(step.fact).is_some()));
        let is_unconnected =
            !self.graph.is_record && turns.iter().step_by(2).skip(1).any(|turn| turn.required);
        let turns_back = steps.iter().skip(1).any(|step| step.value_first);
        if has_new_kind || is_unconnected || turns_back {
            [Style::Literal, Style::Fluent]
        } else {
            [Style::Fluent, Style::Literal]
        }
    }

    fn settings(&self, beam_factor: usize) -> Settings {
        Settings {
            beam: self.request.beam() * beam_factor,
            max_tokens: 30 + 25 * self.script.steps.len(),
            seed: self.request.seed,
        }
    }

    fn candidate(&self, hypothesis: &Hypothesis) -> Candidate<'a> {
        Candidate::new(
            self.facts,
            self.graph,
            self.script,
            self.writer.codec.decode(self.script, &hypothesis.tokens),
        )
    }

    fn search_masked(
        &self,
        style: Style,
        script: &Script,
        budget: Option<usize>,
        beam_factor: usize,
    ) -> Option<Wording> {
        let source = self.source(style)?;
        let mask = SentenceMask::new(&self.writer.codec, &self.lexicon, self.graph, script, budget);
        let floor = if budget.is_some() { MIN_BUDGETED_SCORE } else { MIN_SCORE };
        let passing = |hypothesis: &Hypothesis| {
            let candidate = self.candidate(hypothesis);
            let is_fluent = hypothesis.finished && hypothesis.score_per_token() >= floor;
            let fits = budget.is_none_or(|budget| count_words(&candidate.text) == budget);
            if !(is_fluent && fits && candidate.is_faithful(&self.writer.cues)) {
                return None;
            }
            let mut score = hypothesis.score;
            if budget.is_some() {
                let scores = token_scores(source, &hypothesis.tokens);
                if scores.iter().any(|&score| score < MIN_UNBUDGETED_TOKEN_SCORE) {
                    return None;
                }
                score = scores.iter().sum();
            }
            Some(Wording { text: candidate.text, score, is_plain: false })
        };
        search(source, &mask, self.settings(beam_factor)).iter().find_map(passing)
    }

    /// Tries the usual beam and a wider one in each style, and then naming every entity at every turn.
    fn masked(&self, budget: Option<usize>) -> Option<Wording> {
        let explicit =
            Some(explicit(self.script)).filter(|explicit| !self.graph.is_record && explicit != self.script);
        let mut tries = self.styles().into_iter().flat_map(|style| [(style, 1), (style, RETRY_BEAM_FACTOR)]);
        (tries.find_map(|(style, factor)| self.search_masked(style, self.script, budget, factor)))
            .or_else(|| self.search_masked(Style::Literal, &explicit?, budget, RETRY_BEAM_FACTOR))
    }

    fn unmasked(&self) -> Option<Wording> {
        let free = Free { end: Subwords::END, unwritable: vec![Subwords::START, Subwords::UNKNOWN] };
        let best = search(self.source(self.styles()[0])?, &free, self.settings(1)).into_iter().next()?;
        Some(Wording { text: self.candidate(&best).text, score: best.score, is_plain: false })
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
