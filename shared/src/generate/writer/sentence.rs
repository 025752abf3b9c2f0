//! One sentence: a masked search, a check of each candidate's plain text, and a plain fallback.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    collections::BTreeSet,
};

use super::{
    Writer, attachment::explicit, candidate::Candidate, length::Wordings, plain_sentence, shortlist,
};
use crate::{
    constraint::{Cues, OwnWords, SentenceMask},
    english::count_words,
    facts::Graph,
    generate::Task,
    inspect::{InputToken, Pass, replay},
    plan::Script,
    runtime::{
        model::{EncodedSource, MAX_SOURCE_TOKENS},
        search::{Hypothesis, Settings, Unconstrained, search, token_scores},
        tokenizer::Subwords,
    },
    tokenizer::{Style, render},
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
    /// `None` for the plain wording.
    pub origin: Option<Origin>,
}

/// How the model came to a wording.
#[derive(Debug, Clone, PartialEq)]
pub struct Origin {
    style: Style,
    script: Script,
    budget: Option<usize>,
    tokens: Vec<u32>,
}

pub struct SentenceWriter<'a> {
    writer: &'a Writer,
    task: Task<'a>,
    graph: &'a Graph,
    script: &'a Script,
    /// Of the sentence in its text.
    index: usize,
    cues: Cow<'a, Cues>,
    lexicon: BTreeSet<String>,
    /// Whether the model had to run, where the session's memory did not do.
    has_run: Cell<bool>,
}

/// A sentence's input in one style, which the model reads only when a search needs it.
struct Source<'a> {
    style: Style,
    ids: Vec<u32>,
    encoded: OnceCell<EncodedSource<'a>>,
}

impl<'a> SentenceWriter<'a> {
    pub(super) fn new(
        writer: &'a Writer,
        task: Task<'a>,
        graph: &'a Graph,
        script: &'a Script,
        index: usize,
    ) -> Self {
        let predicates: Vec<&str> =
            script.steps.iter().map(|step| graph.edges[step.fact].predicate.as_str()).collect();
        let cues = writer.cues.of_sentence(graph, script);
        let lexicon = cues.narrow(&writer.codec.lexicon, &predicates);
        Self { writer, task, graph, script, index, cues, lexicon, has_run: Cell::new(false) }
    }

    /// `None` where the sentence is more than the model can read.
    fn source(&self, style: Style) -> Option<Source<'a>> {
        let ids = self.writer.codec.encode(self.graph, self.script, style)?;
        (ids.len() <= MAX_SOURCE_TOKENS).then_some(Source { style, ids, encoded: OnceCell::new() })
    }

    fn encoded<'s>(&self, source: &'s Source<'a>) -> &'s EncodedSource<'a> {
        self.has_run.set(true);
        source.encoded.get_or_init(|| {
            let own_words = OwnWords::new(&self.lexicon, self.graph, self.script);
            let shortlist = shortlist::of_sentence(&self.writer.codec, &own_words, &source.ids);
            self.task.session.batcher().encode(&source.ids, Some(shortlist))
        })
    }

    /// In the order in which to try them. People's sentences are no guide to what people never write:
    /// unconnected facts, a value-first fact after another, or a record or yes/no fact of a new kind.
    fn styles(&self) -> [Style; 2] {
        let Script { steps, turns, .. } = self.script;
        let is_new = |fact: usize| !self.cues.knows(&self.graph.edges[fact].predicate);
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
            beam: self.task.request.beam() * beam_factor,
            max_tokens: 30 + 25 * self.script.steps.len(),
            seed: self.task.request.seed,
        }
    }

    fn candidate(&self, tokens: &[u32]) -> Candidate<'a> {
        Candidate::new(
            self.task.facts,
            self.graph,
            self.script,
            self.writer.codec.decode(self.script, tokens),
        )
    }

    fn show_draft(&self, tokens: &[u32]) {
        self.task
            .watch
            .draft(self.index, || render(self.graph, &self.writer.codec.decode(self.script, tokens)));
    }

    async fn search_masked(
        &self,
        source: &Source<'a>,
        script: &Script,
        budget: Option<usize>,
        beam_factor: usize,
    ) -> Option<Wording> {
        let mask = SentenceMask::new(&self.writer.codec, &self.lexicon, self.graph, script, budget);
        let (settings, session) = (self.settings(beam_factor), self.task.session);
        let found = session.recall(
            || format!("{:?} {settings:?} {}", source.ids, mask.key()),
            async || search(self.encoded(source), &mask, settings, |tokens| self.show_draft(tokens)).await,
        );
        let floor = if budget.is_some() { MIN_BUDGETED_SCORE } else { MIN_SCORE };
        let is_fluent =
            |hypothesis: &Hypothesis| hypothesis.finished && hypothesis.score_per_token() >= floor;
        for Hypothesis { tokens, mut score, .. } in found.await.into_iter().filter(is_fluent) {
            let candidate = self.candidate(&tokens);
            let fits = budget.is_none_or(|budget| count_words(&candidate.text) == budget);
            if !(fits && candidate.is_faithful(&self.cues)) {
                continue;
            }
            if budget.is_some() {
                let key = || format!("{:?} {tokens:?} {}", source.ids, mask.key());
                let rescored = session
                    .recall(key, async || self.without_budget(source, &tokens).await.into_iter().collect());
                let Some(rescored) = rescored.await.pop() else { continue };
                score = rescored.score;
            }
            let origin = Origin { style: source.style, script: script.clone(), budget, tokens };
            return Some(Wording { text: candidate.text, score, origin: Some(origin) });
        }
        None
    }

    /// The tokens as the model scores them when it has no budget, or `None` if it would all but refuse one.
    async fn without_budget(&self, source: &Source<'a>, tokens: &[u32]) -> Option<Hypothesis> {
        let scores = token_scores(self.encoded(source), tokens).await;
        let is_grammatical = scores.iter().all(|&score| score >= MIN_UNBUDGETED_TOKEN_SCORE);
        is_grammatical.then(|| Hypothesis {
            tokens: tokens.to_vec(),
            score: scores.iter().sum(),
            finished: true,
        })
    }

    /// Tries the usual beam and a wider one in each style, and then naming every entity at every turn.
    async fn masked(&self, budget: Option<usize>) -> Option<Wording> {
        let [first, second] = self.styles().map(|style| self.source(style));
        let (sources, explicit) = ([first?, second?], explicit(self.script));
        let usual = sources
            .iter()
            .flat_map(|source| [1, RETRY_BEAM_FACTOR].map(|factor| (source, self.script, factor)));
        let suits_explicit = |source: &&Source| {
            source.style == Style::Literal && !self.graph.is_record && explicit != *self.script
        };
        let last = sources.iter().filter(suits_explicit).map(|source| (source, &explicit, RETRY_BEAM_FACTOR));
        for (source, script, factor) in usual.chain(last) {
            if let Some(wording) = self.search_masked(source, script, budget, factor).await {
                return Some(wording);
            }
        }
        None
    }

    async fn unmasked(&self) -> Option<Wording> {
        let Source { style, ids, .. } = self.source(self.styles()[0])?;
        self.has_run.set(true);
        let decoder = self.task.session.batcher().encode(&ids, None);
        let found = search(&decoder, &no_mask(), self.settings(1), |tokens| self.show_draft(tokens)).await;
        let Hypothesis { tokens, score, .. } = found.into_iter().next()?;
        let text = self.candidate(&tokens).text;
        Some(Wording {
            text,
            score,
            origin: Some(Origin { style, script: self.script.clone(), budget: None, tokens }),
        })
    }

    fn plain(&self) -> Wording {
        Wording {
            text: render(self.graph, &plain_sentence(self.graph, self.script)),
            score: PLAIN_SCORE,
            origin: None,
        }
    }

    /// What the model read for this wording and, if that is wanted, what it thought at each step.
    pub async fn pass(&self, wording: &Wording) -> Pass {
        let (codec, origin) = (&self.writer.codec, wording.origin.as_ref());
        let source =
            origin.and_then(|origin| codec.source(self.graph, self.script, origin.style)).unwrap_or_default();
        let input = source.iter().map(|&(id, fact)| InputToken::new(id, codec.label(id), fact)).collect();
        let mut pass = Pass {
            sentence: Some(self.index + 1),
            input,
            steps: Vec::new(),
            is_rewritten: self.has_run.get(),
        };
        if let Some(Origin { script, budget, tokens, .. }) = origin.filter(|_| self.task.watch.inspects) {
            // With the whole output layer, to show what the mask keeps out.
            let decoder = self
                .task
                .session
                .batcher()
                .encode(&source.iter().map(|token| token.0).collect::<Vec<u32>>(), None);
            let (mask, label) =
                (SentenceMask::new(codec, &self.lexicon, self.graph, script, *budget), |id| codec.label(id));
            pass.steps = if self.task.request.unmasked {
                replay(&decoder, &no_mask(), tokens, Subwords::END, label).await
            } else {
                replay(&decoder, &mask, tokens, Subwords::END, label).await
            };
        }
        pass
    }
}

fn no_mask() -> Unconstrained {
    Unconstrained { end: Subwords::END, unwritable: vec![Subwords::START, Subwords::UNKNOWN] }
}

impl Wordings for SentenceWriter<'_> {
    async fn natural(&self) -> Wording {
        let fluent = if self.task.request.unmasked { self.unmasked().await } else { self.masked(None).await };
        let wording = fluent.unwrap_or_else(|| self.plain());
        self.task.watch.draft(self.index, || wording.text.clone());
        wording
    }

    async fn of_length(&self, words: usize) -> Option<Wording> {
        let fluent = self.masked(Some(words)).await;
        fluent.or_else(|| Some(self.plain()).filter(|plain| count_words(&plain.text) == words))
    }

    fn fact_count(&self) -> usize {
        self.script.steps.len()
    }
}
