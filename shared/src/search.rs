//! One loop for greedy search, beam search and sampling.

use std::collections::BinaryHeap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    backend::log_softmax,
    model::{Decoder, Prediction},
    order::Order,
};

/// How much of the model's distribution a sample explores: 1 would be all of it, slips included.
const TEMPERATURE: f32 = 0.7;
/// A sample takes no token less likely than this share of the likeliest.
const MIN_SHARE: f32 = 0.1;
/// Candidates further behind the best than this are ranked only if the nearer ones do not fill the beam.
const NEAR: f32 = 10.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// 1 is greedy search.
    pub beam: usize,
    pub max_tokens: usize,
    /// With a seed, seeded noise on each token's score turns the search into sampling.
    pub seed: Option<u64>,
}

/// What a constraint makes of a token.
pub enum Verdict<S> {
    Forbid,
    Continue(S),
    /// The token ends the output, and is not part of it.
    Finish,
}

/// An automaton that says which tokens may come next.
pub trait Constraint {
    type State;

    fn start(&self) -> Self::State;
    fn advance(&self, state: &Self::State, token: u32) -> Verdict<Self::State>;

    /// The model's countdown input in this state; 0 where there is no word budget.
    fn countdown(&self, _: &Self::State) -> u32 {
        0
    }

    /// A token that keeps a place in the beam in this state, however unlikely it is.
    fn forced(&self, _: &Self::State) -> Option<u32> {
        None
    }
}

/// Free decoding: anything but `unwritable`, until `end`.
pub struct Free {
    pub end: u32,
    pub unwritable: Vec<u32>,
}

impl Constraint for Free {
    type State = ();

    fn start(&self) {}

    fn advance(&self, (): &(), token: u32) -> Verdict<()> {
        if token == self.end {
            Verdict::Finish
        } else if self.unwritable.contains(&token) {
            Verdict::Forbid
        } else {
            Verdict::Continue(())
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hypothesis {
    pub tokens: Vec<u32>,
    /// The log probability of the tokens and of the end, with any sampling noise.
    pub score: f32,
    /// False if the search ran out of tokens first.
    pub finished: bool,
}

impl Hypothesis {
    pub fn score_per_token(&self) -> f32 {
        self.score / (self.tokens.len() + 1) as f32
    }
}

/// The finished hypotheses, best first by score per token. If none finished, the unfinished ones.
/// `on_step` sees the tokens of the one that leads.
pub async fn search<D: Decoder, C: Constraint>(
    decoder: &D,
    constraint: &C,
    settings: Settings,
    on_step: impl Fn(&[u32]),
) -> Vec<Hypothesis> {
    let mut noise = settings.seed.map(ChaCha8Rng::seed_from_u64);
    let (state, first) = decoder.start();
    let mut states = vec![state];
    let mut live = vec![(Hypothesis { tokens: Vec::new(), score: 0.0, finished: false }, constraint.start())];
    let mut finished: Vec<Hypothesis> = Vec::new();
    let (mut last, mut countdown, mut next, mut next_states) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut prediction, mut ranking) = (Prediction::default(), Ranking::default());
    for _ in 0..settings.max_tokens {
        last.clear();
        last.extend(live.iter().map(|(hypothesis, _)| *hypothesis.tokens.last().unwrap_or(&first)));
        countdown.clear();
        countdown.extend(live.iter().map(|(_, progress)| constraint.countdown(progress)));
        decoder.step(&mut states, &last, &countdown, &mut prediction).await;
        let (columns, scores) = (prediction.logits.len() / live.len(), &mut prediction.logits);
        for (row, (parent, _)) in scores.chunks_mut(columns).zip(&live) {
            log_softmax(row);
            if let Some(noise) = &mut noise {
                perturb(row, noise);
            }
            row.iter_mut().for_each(|score| *score += parent.score);
        }

        let forced = live.iter().enumerate().filter_map(|(parent, (_, progress))| {
            let index = parent * columns + decoder.column(constraint.forced(progress)?)?;
            Some(Candidate { score: scores[index], index })
        });
        let forced = forced.max();
        let others = ranking.of(scores).filter(|other| Some(*other) != forced);
        for Candidate { score, index } in forced.into_iter().chain(others) {
            let (parent, token) = (index / columns, decoder.token(index % columns));
            let (Hypothesis { tokens, .. }, progress) = &live[parent];
            match constraint.advance(progress, token) {
                Verdict::Forbid => {}
                Verdict::Finish => {
                    finished.push(Hypothesis { tokens: tokens.clone(), score, finished: true })
                }
                Verdict::Continue(progress) => {
                    next.push((
                        Hypothesis { tokens: [tokens, &[token][..]].concat(), score, finished: false },
                        progress,
                    ));
                    next_states.push(states[parent].clone());
                }
            }
            // Each finished hypothesis narrows the beam, so the search ends when all have finished.
            if next.len() + finished.len() == settings.beam {
                break;
            }
        }
        std::mem::swap(&mut live, &mut next);
        std::mem::swap(&mut states, &mut next_states);
        next.clear();
        next_states.clear();
        let Some((leader, _)) = live.first() else { break };
        if finished.is_empty() {
            on_step(&leader.tokens);
        }
    }
    if finished.is_empty() {
        finished.extend(live.into_iter().map(|(hypothesis, _)| hypothesis));
    }
    finished.order_by(|a, b| b.score_per_token().total_cmp(&a.score_per_token()));
    finished
}

/// The log probability that the model gives each of `tokens` when it has no word budget.
pub async fn token_scores<D: Decoder>(decoder: &D, tokens: &[u32]) -> Vec<f32> {
    let ((state, mut last), mut prediction) = (decoder.start(), Prediction::default());
    let (mut states, mut scores) = ([state], Vec::new());
    for &token in tokens {
        decoder.step(&mut states, &[std::mem::replace(&mut last, token)], &[0], &mut prediction).await;
        log_softmax(&mut prediction.logits);
        scores.push(decoder.column(token).map_or(f32::NEG_INFINITY, |column| prediction.logits[column]));
    }
    scores
}

/// Adds Gumbel noise to the likely tokens, so that the best of them is a sample.
fn perturb(log_probabilities: &mut [f32], noise: &mut ChaCha8Rng) {
    let floor = log_probabilities.iter().copied().fold(f32::NEG_INFINITY, f32::max) + libm::logf(MIN_SHARE);
    let mut likely: Vec<&mut f32> = log_probabilities.iter_mut().filter(|score| **score >= floor).collect();
    let mut gumbel = || -libm::logf(-libm::logf(noise.random_range(f32::EPSILON..1.0)));
    let noisy: Vec<f32> = likely.iter().map(|score| **score + TEMPERATURE * gumbel()).collect();
    // The sample takes over the best token's score, so that noise does not pile up with length.
    let shift = floor - libm::logf(MIN_SHARE) - noisy.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    likely.iter_mut().zip(noisy).for_each(|(score, noisy)| **score = noisy + shift);
}

#[derive(Default)]
struct Ranking(BinaryHeap<Candidate>);

impl Ranking {
    /// The best first. A search seldom takes more than a few, so most are never sorted.
    fn of<'a>(&'a mut self, scores: &'a [f32]) -> impl Iterator<Item = Candidate> {
        let floor =
            scores.iter().fold(f32::NEG_INFINITY, |best, &score| if score > best { score } else { best })
                - NEAR;
        let mut tiers = [true, false].into_iter();
        self.0.clear();
        std::iter::from_fn(move || {
            while self.0.is_empty() {
                let is_near = tiers.next()?;
                let all = scores.iter().enumerate().map(|(index, &score)| Candidate { score, index });
                self.0.extend(all.filter(|candidate| (candidate.score >= floor) == is_near));
            }
            self.0.pop()
        })
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    score: f32,
    /// Among all the live hypotheses' logits.
    index: usize,
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.score.total_cmp(&other.score).then(other.index.cmp(&self.index))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

#[cfg(test)]
mod tests {
    use super::*;

    /// Token 0 ends. Token 1 is the likelier start, but only token 2 leads to a likely end.
    struct Bigram;

    impl Decoder for Bigram {
        type State = ();

        fn start(&self) -> ((), u32) {
            ((), 0)
        }

        async fn step(&self, _: &mut [()], tokens: &[u32], _: &[u32], prediction: &mut Prediction) {
            let table = [[0.001, 0.6, 0.399], [0.4, 0.3, 0.3], [0.98, 0.01, 0.01]];
            prediction.logits = tokens.iter().flat_map(|&token| table[token as usize].map(f32::ln)).collect();
        }
    }

    fn best(beam: usize, seed: Option<u64>, end: u32, unwritable: &[u32]) -> Hypothesis {
        let constraint = Free { end, unwritable: unwritable.to_vec() };
        crate::tasks::at_once(search(&Bigram, &constraint, Settings { beam, max_tokens: 5, seed }, |_| ()))
            .remove(0)
    }

    #[test]
    fn a_beam_finds_what_greedy_search_misses() {
        assert_eq!(best(1, None, 0, &[]).tokens, [1]);
        assert_eq!(best(2, None, 0, &[]).tokens, [2]);
        assert_eq!(best(2, None, 0, &[2]).tokens, [1]);
    }

    #[test]
    fn stops_at_the_limit_and_says_so() {
        let endless = best(2, None, 9, &[]);
        assert_eq!((endless.tokens.len(), endless.finished), (5, false));
    }

    #[test]
    fn a_seed_fixes_the_sample() {
        let firsts: Vec<u32> = (0..200).map(|seed| best(1, Some(seed), 0, &[]).tokens[0]).collect();
        let ones = firsts.iter().filter(|&&token| token == 1).count();
        assert!((110..150).contains(&ones), "{ones}");
        assert_eq!(best(1, Some(7), 0, &[]), best(1, Some(7), 0, &[]));
    }
}
