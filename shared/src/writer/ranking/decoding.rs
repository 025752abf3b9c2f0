//! Runs the model: on the questions that the phrasebook leaves open, and on each sentence under its mask.

use std::cell::{Cell, RefCell};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    length::Lengths,
    mask::LatticeMask,
    memory::{Recall, recall},
    model::{Input, WriterModel},
    sentence::Sentence,
};
use crate::{
    english::{Span, count_words},
    facts::Facts,
    inspect::{Asked, InputToken, Pass, Watch, replay},
    order::Order,
    plan::Script,
    runtime::{
        model::{Batcher, Decoder, EncodedSource, Prediction},
        search::{Constraint, Hypothesis, Settings, Unconstrained, forced_run, search},
        tasks::map_concurrently,
        tokenizer::Subwords,
    },
    table::{style::Style, variant_of},
    writer::{
        check::{Check, refusal},
        codec::SourceToken,
        lattice::{Cost, Lattice},
        lexicalization::Lexicalization,
        part::{Part, render, render_with_phrases},
        wording::{Answers, Question},
    },
};

/// How much more than its best wording a sentence may cost to save characters.
const SHORTER_REACH: Cost = 12;

/// A sentence's other wordings, each with what it costs over the best.
pub type Shorter = Vec<(Cost, Written)>;

/// Sentences whose steps are batched. More would gain little speed, and each holds a megabyte of cache.
pub const SEARCHES_AT_ONCE: usize = 3;
/// A question is short, and has no beam.
const QUESTIONS_AT_ONCE: usize = 8;
/// What one point of the grammar's cost weighs against the model's log probability.
const COST_WEIGHT: f32 = 0.1;
/// How much more than the cheapest a sampled length may cost.
const SAMPLED_COST: Cost = 4;

pub type CheckOfParts = dyn Fn(&Lexicalization, &Script, &[Part]) -> Option<Check>;

#[derive(Clone, Copy)]
pub struct Decoding<'a> {
    pub model: &'a WriterModel,
    pub batcher: &'a Batcher,
    pub memory: Option<&'a Recall>,
    pub beam: usize,
    pub seed: Option<u64>,
    pub unmasked: bool,
    pub is_without_model: bool,
    pub watch: Watch<'a>,
    /// Stands in place of the check of a sentence's own text.
    pub check: Option<&'a CheckOfParts>,
}

impl Decoding<'_> {
    /// Each option's tokens, and all of them, rising.
    fn options(self, question: &Question) -> (Vec<Vec<u32>>, Vec<u32>) {
        let options: Vec<Vec<u32>> =
            question.options.iter().map(|option| self.model.codec.encode_answer(option)).collect();
        let mut shortlist = options.concat();
        shortlist.order_by(Ord::cmp);
        shortlist.dedup();
        (options, shortlist)
    }

    /// What the model read for a question, and what it had written when one option was left.
    pub fn asked(self, question: &Question, answer: usize) -> Asked {
        let (options, shortlist) = self.options(question);
        let chosen = &options[answer];
        let shared = |other: &Vec<u32>| chosen.iter().zip(other).take_while(|(a, b)| a == b).count();
        let steps = options.iter().filter(|other| *other != chosen).map(|other| shared(other) + 1).max();
        Asked {
            prompt: question.prompt.clone(),
            answer: question.options[answer].clone(),
            input: self.model.codec.encode_prompt(&question.prompt),
            shortlist,
            written: chosen[..steps.unwrap_or(0)].to_vec(),
        }
    }

    /// Greedy search among the options' tokens, which stops as soon as one option is left.
    pub async fn answer(self, question: &Question) -> usize {
        let codec = &self.model.codec;
        let choose = async || {
            let (options, shortlist) = self.options(question);
            let decoder = self.batcher.encode(&codec.encode_prompt(&question.prompt), Some(shortlist));
            let ((state, mut last), mut prediction) = (decoder.start(), Prediction::default());
            let (mut states, mut tokens, mut left) =
                ([state], Vec::new(), options.iter().collect::<Vec<&Vec<u32>>>());
            while left.iter().any(|option| *option != left[0]) {
                let mut next = left.iter().map(|option| option[tokens.len()]);
                if let Some(shared) = next.next().filter(|first| next.all(|other| other == *first)) {
                    decoder.feed(&mut states[0], std::mem::replace(&mut last, shared)).await;
                    tokens.push(shared);
                    continue;
                }
                decoder.step(&mut states, &[last], &[0], &mut prediction).await;
                let logit = |token: u32| {
                    decoder.column(token).map_or(f32::NEG_INFINITY, |column| prediction.logits[column])
                };
                let next = left.iter().map(|option| option[tokens.len()]);
                last = next.max_by(|&a, &b| logit(a).total_cmp(&logit(b))).unwrap_or(Subwords::END);
                tokens.push(last);
                left.retain(|option| option.starts_with(&tokens));
            }
            // Its place is remembered, so that the options need not be encoded again.
            let place = options.iter().position(|option| option == left[0]).unwrap_or(0);
            vec![Hypothesis { tokens: vec![place as u32], score: 0.0, finished: true }]
        };
        let key = || [&question.prompt, "\n", &question.options.join("\n")].concat();
        recall(self.memory, key, choose).await[0].tokens[0] as usize
    }

    /// The facts' wordings, and the model's answers that they rest on.
    pub async fn lexicalize(self, facts: &Facts, style: &Style) -> (Lexicalization, Answers) {
        let mut answers = Answers::new();
        loop {
            let mut lexicon = Lexicalization::styled(&self.model.phrasebook, facts, style, &answers);
            if lexicon.questions.is_empty() || self.model.input == Input::Names || self.is_without_model {
                self.model.taught.reword(&mut lexicon);
                let subject = lexicon.graph.entities.get(lexicon.subject_of(0));
                let of_row = (style.variety == Some(true))
                    .then(|| variant_of(subject.map_or("", |named| &named.text)));
                self.seed.or(of_row).inspect(|&seed| lexicon.vary(seed, self.seed.is_none()));
                lexicon.paraphrases = self.model.taught.paraphrases(&lexicon);
                return (lexicon, answers);
            }
            let chosen = map_concurrently(QUESTIONS_AT_ONCE, &lexicon.questions, async |question| {
                self.answer(question).await
            })
            .await;
            answers.extend(lexicon.questions.into_iter().zip(chosen));
        }
    }
}

#[derive(Debug, Clone)]
pub struct Written {
    pub parts: Vec<Part>,
    pub text: String,
    /// Where each fact's phrase stands in it.
    pub phrases: Vec<(usize, Span)>,
    /// The model's tokens and their word budget, or `None` where it had no say.
    origin: Option<(Vec<u32>, Option<usize>)>,
    pub is_taught: bool,
    /// Whether it was chosen for its few characters.
    is_shortened: bool,
    /// The check that an unmasked sentence fails.
    pub failed: Option<Check>,
}

impl Written {
    fn of(parts: &[Part], origin: Option<(Vec<u32>, Option<usize>)>) -> Self {
        let (text, phrases) = render_with_phrases(parts);
        Self {
            parts: parts.to_vec(),
            text,
            phrases,
            origin,
            is_taught: false,
            is_shortened: false,
            failed: None,
        }
    }

    /// The same choice, with other words for its values.
    pub fn with_parts(&self, parts: Vec<Part>) -> Self {
        let (text, phrases) = render_with_phrases(&parts);
        Self { parts, text, phrases, origin: self.origin.clone(), ..*self }
    }

    pub fn is_fallback(&self) -> bool {
        self.origin.is_none() && !self.is_shortened
    }
}

pub struct SentenceWriter<'a> {
    decoding: Decoding<'a>,
    sentence: Sentence<'a>,
    /// Of the sentence in its text.
    index: usize,
    /// `None` where the sentence is more than the model can read.
    input: Option<(Vec<SourceToken>, Lattice)>,
    pub refusals: RefCell<Vec<Check>>,
    /// Whether it had to be written, where the session's memory did not do.
    has_run: Cell<bool>,
}

fn ids(source: &[SourceToken]) -> Vec<u32> {
    source.iter().map(|token| token.0).collect()
}

fn no_mask() -> Unconstrained {
    Unconstrained { end: Subwords::END, unwritable: vec![Subwords::START, Subwords::UNKNOWN] }
}

impl<'a> SentenceWriter<'a> {
    pub fn new(decoding: Decoding<'a>, sentence: Sentence<'a>, index: usize) -> Self {
        let input = decoding
            .model
            .source(&sentence)
            .filter(|_| !decoding.is_without_model)
            .map(|source| (source, sentence.lattice(&decoding.model.taught)));
        Self { decoding, sentence, index, input, refusals: RefCell::default(), has_run: Cell::new(false) }
    }

    fn settings(&self, source: &[SourceToken]) -> Settings {
        Settings { beam: self.decoding.beam, max_tokens: 40 + 3 * source.len(), seed: self.decoding.seed }
    }

    fn mask(&self, words: Option<usize>) -> Option<LatticeMask<'_>> {
        let model = self.decoding.model;
        LatticeMask::new(&self.input.as_ref()?.1, &model.codec, &self.sentence.entities, words, model.slack())
    }

    fn encode(&self, source: &[SourceToken], shortlist: Option<Vec<u32>>) -> EncodedSource<'a> {
        self.has_run.set(true);
        self.decoding.batcher.encode(&ids(source), shortlist)
    }

    fn refusal(&self, lattice: &Lattice, parts: &[Part]) -> Option<Check> {
        let Sentence { lexicon, script, .. } = self.sentence;
        self.decoding.check.map_or_else(
            || refusal(lexicon, script, lattice, &render(parts)),
            |check| check(lexicon, script, parts),
        )
    }

    fn check(&self, lattice: &Lattice, parts: &[Part]) -> Option<Check> {
        let refused = self.refusal(lattice, parts);
        self.refusals.borrow_mut().extend(refused);
        refused
    }

    async fn masked(&self, words: Option<usize>) -> Option<Written> {
        let ((source, lattice), mask) = (self.input.as_ref()?, self.mask(words)?);
        let settings = self.settings(source);
        let show = |tokens: &[u32]| {
            self.decoding.watch.draft(self.index, || render(&mask.path(tokens).unwrap_or_default().0))
        };
        let paths = || lattice.fingerprint(&self.sentence.entities, words.is_some());
        let key = || format!("{:?} {settings:?} {words:?} {}", ids(source), paths());
        let find = async || match forced_run(&mask, mask.start()) {
            (tokens, None) => {
                self.has_run.set(true);
                vec![Hypothesis { tokens, score: 0.0, finished: true }]
            }
            _ => search(&self.encode(source, Some(mask.vocabulary())), &mask, settings, show).await,
        };
        let found = recall(self.decoding.memory, key, find)
            .await
            .into_iter()
            .filter(|hypothesis| hypothesis.finished);
        // Every path says the same facts, so the likeliest whole sentence wins, and not the likeliest token.
        let mut candidates: Vec<_> = found
            .filter_map(|Hypothesis { tokens, score, .. }| {
                mask.path(&tokens).map(|(parts, cost)| (score - COST_WEIGHT * cost as f32, parts, tokens))
            })
            .collect();
        candidates.order_by(|a, b| b.0.total_cmp(&a.0));
        let (_, parts, tokens) =
            candidates.into_iter().find(|(_, parts, _)| self.check(lattice, parts).is_none())?;
        let is_taught = self.sentence.taught(&self.decoding.model.taught).contains(&parts);
        Some(Written { is_taught, ..Written::of(&parts, Some((tokens, words))) })
    }

    async fn unmasked(&self) -> Option<Written> {
        let (source, lattice) = self.input.as_ref()?;
        let decoded = |tokens: &[u32]| {
            self.decoding.model.codec.decode(tokens, |number| self.sentence.mention(number, false))
        };
        let show = |tokens: &[u32]| self.decoding.watch.draft(self.index, || render(&decoded(tokens)));
        let Hypothesis { tokens, .. } =
            search(&self.encode(source, None), &no_mask(), self.settings(source), show)
                .await
                .into_iter()
                .next()?;
        // A path of the lattice knows which mentions are surnames, and which take "the".
        let loose = LatticeMask::new(
            lattice,
            &self.decoding.model.codec,
            &self.sentence.entities,
            None,
            u32::MAX / 2,
        )?;
        let path = loose.path(&tokens).map(|(parts, _)| parts).filter(|parts| render(parts).ends_with('.'));
        let written = Written::of(&path.unwrap_or_else(|| decoded(&tokens)), Some((tokens, None)));
        Some(Written { failed: self.check(lattice, &written.parts), ..written })
    }

    /// With a seed, one of the lengths that read well. The model alone would seldom stray from its favourite.
    fn sampled_length(&self) -> Option<usize> {
        let (mut rng, lattice) = (ChaCha8Rng::seed_from_u64(self.decoding.seed?), &self.input.as_ref()?.1);
        rng.set_stream(self.index as u64);
        let most_cost = lattice.cost_from(lattice.start(), None)? + SAMPLED_COST;
        let lengths: Vec<usize> =
            lattice.lengths().iter().filter(|length| length.1 <= most_cost).map(|length| length.0).collect();
        // Drawn as a u32, since a usize would differ between wasm and native.
        Some(lengths[rng.random_range(0..lengths.len() as u32) as usize])
    }

    pub async fn natural(&self) -> Written {
        let chosen = if self.decoding.unmasked {
            self.unmasked().await
        } else {
            self.masked(self.sampled_length()).await
        };
        let written = chosen.unwrap_or_else(|| Written::of(&self.sentence.plain(), None));
        self.decoding.watch.draft(self.index, || written.text.clone());
        written
    }

    /// None has more than `most_words`, if any can keep to that.
    pub fn lengths(&self, natural: &Written, most_words: Option<usize>) -> Lengths {
        let mut costs = self.input.as_ref().map_or_else(Vec::new, |(_, lattice)| lattice.lengths().to_vec());
        let fitting = costs.partition_point(|length| most_words.is_none_or(|most| length.0 <= most));
        costs.truncate(if fitting > 0 { fitting } else { costs.len() });
        Lengths { natural: count_words(&natural.text), costs }
    }

    /// The best wording that has at most so many words, or `natural` if there is none.
    pub async fn within(&self, natural: Written, most_words: Option<usize>) -> Written {
        let Some(most) = most_words.filter(|&most| count_words(&natural.text) > most) else { return natural };
        let lattice = self.input.as_ref().map_or(self.sentence.grammar(), |input| &input.1);
        match lattice.lengths().iter().filter(|length| length.0 <= most).min_by_key(|length| length.1) {
            Some(&(words, _)) if self.input.is_some() => self.of_length(natural, words).await,
            Some(&(words, _)) => {
                lattice.cheapest(Some(words)).map_or(natural, |parts| Written::of(&parts, None))
            }
            None => natural,
        }
    }

    /// Its wordings with the fewest characters for their cost.
    pub fn shorter(&self, most_words: Option<usize>) -> Shorter {
        let (lattice, mut all) = (self.sentence.grammar(), Shorter::new());
        for (parts, cost) in lattice.shortest_paths(SHORTER_REACH).iter().zip(0..) {
            let written = Written { is_shortened: true, ..Written::of(parts, None) };
            let fits = most_words.is_none_or(|most| count_words(&written.text) <= most);
            let is_new = fits && all.last().is_none_or(|last| last.1.text != written.text);
            if is_new && self.refusal(lattice, parts).is_none() {
                all.push((cost, written));
            }
        }
        all
    }

    /// `words` is one of its [`Self::lengths`].
    pub async fn of_length(&self, natural: Written, words: usize) -> Written {
        if count_words(&natural.text) == words {
            return natural;
        }
        let cheapest = || {
            self.input
                .as_ref()
                .and_then(|(_, lattice)| lattice.cheapest(Some(words)))
                .expect("the lattice has that length")
        };
        self.masked(Some(words)).await.unwrap_or_else(|| Written::of(&cheapest(), None))
    }

    /// What the model read for this sentence and, if that is wanted, what it thought at each step.
    pub async fn pass(&self, written: &Written) -> Pass {
        let codec = &self.decoding.model.codec;
        let source =
            self.input.as_ref().filter(|_| !written.is_fallback()).map_or(&[][..], |(source, _)| source);
        let input = source.iter().map(|&(id, fact)| InputToken::new(id, codec.label(id), fact)).collect();
        let mut pass = Pass {
            sentence: Some(self.index + 1),
            input,
            steps: Vec::new(),
            shortlist: Vec::new(),
            is_rewritten: self.has_run.get(),
        };
        if let Some((tokens, words)) = written.origin.as_ref().filter(|_| self.decoding.watch.inspects) {
            // With the whole output layer, to show what the mask keeps out.
            let (decoder, label) = (self.decoding.batcher.encode(&ids(source), None), |id| codec.label(id));
            pass.steps = match self.mask(*words).filter(|_| !self.decoding.unmasked) {
                Some(mask) => {
                    pass.shortlist = mask.vocabulary();
                    replay(&decoder, &mask, tokens, Subwords::END, label).await
                }
                None => replay(&decoder, &no_mask(), tokens, Subwords::END, label).await,
            };
        }
        pass
    }
}
