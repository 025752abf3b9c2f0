//! One loop for greedy search, beam search and sampling.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{backend::log_softmax, model::Decoder};

/// How much of the model's distribution a sample explores: 1 would be all of it, slips included.
const TEMPERATURE: f32 = 0.7;
/// A sample takes no token less likely than this share of the likeliest.
const MIN_SHARE: f32 = 0.1;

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
pub fn search<D: Decoder, C: Constraint>(decoder: &D, constraint: &C, settings: Settings) -> Vec<Hypothesis> {
    let mut noise = settings.seed.map(ChaCha8Rng::seed_from_u64);
    let (state, first) = decoder.start();
    let mut states = vec![state];
    let mut live = vec![(Hypothesis { tokens: Vec::new(), score: 0.0, finished: false }, constraint.start())];
    let mut finished: Vec<Hypothesis> = Vec::new();
    for _ in 0..settings.max_tokens {
        let last: Vec<u32> =
            live.iter().map(|(hypothesis, _)| *hypothesis.tokens.last().unwrap_or(&first)).collect();
        let countdown: Vec<u32> = live.iter().map(|(_, progress)| constraint.countdown(progress)).collect();
        let mut logits = decoder.step(&mut states, &last, &countdown);
        let vocabulary = logits.len() / live.len();
        let mut candidates = Vec::with_capacity(logits.len());
        for (parent, row) in logits.chunks_mut(vocabulary).enumerate() {
            log_softmax(row);
            if let Some(noise) = &mut noise {
                perturb(row, noise);
            }
            candidates.extend(row.iter().zip(0..).map(|(score, token)| Candidate {
                score: live[parent].0.score + score,
                parent,
                token,
            }));
        }

        // Each finished hypothesis narrows the beam, so the search ends when all have finished.
        let forced = live.iter().enumerate().filter_map(|(parent, (_, progress))| {
            constraint.forced(progress).map(|token| parent * vocabulary + token as usize)
        });
        let mut forced =
            forced.max_by_key(|&index| &candidates[index]).map(|index| candidates.swap_remove(index));
        let mut candidates = std::collections::BinaryHeap::from(candidates);
        let (mut next, mut next_states) = (Vec::new(), Vec::new());
        while next.len() + finished.len() < settings.beam
            && let Some(Candidate { score, parent, token }) = forced.take().or_else(|| candidates.pop())
        {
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
        }
        (live, states) = (next, next_states);
        if live.is_empty() {
            break;
        }
    }
    if finished.is_empty() {
        finished.extend(live.into_iter().map(|(hypothesis, _)| hypothesis));
    }
    finished.sort_by(|a, b| b.score_per_token().total_cmp(&a.score_per_token()));
    finished
}

/// The log probability that the model gives each of `tokens` when it has no word budget.
pub fn token_scores<D: Decoder>(decoder: &D, tokens: &[u32]) -> Vec<f32> {
    let (state, mut last) = decoder.start();
    let mut states = [state];
    let score = |&token: &u32| {
        let mut logits = decoder.step(&mut states, &[std::mem::replace(&mut last, token)], &[0]);
        log_softmax(&mut logits);
        logits[token as usize]
    };
    tokens.iter().map(score).collect()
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

struct Candidate {
    score: f32,
    parent: usize,
    token: u32,
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.score.total_cmp(&other.score).then((other.parent, other.token).cmp(&(self.parent, self.token)))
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

        fn step(&self, _: &mut [()], tokens: &[u32], _: &[u32]) -> Vec<f32> {
            let table = [[0.001, 0.6, 0.399], [0.4, 0.3, 0.3], [0.98, 0.01, 0.01]];
            tokens.iter().flat_map(|&token| table[token as usize].map(f32::ln)).collect()
        }
    }

    fn best(beam: usize, seed: Option<u64>, end: u32, unwritable: &[u32]) -> Hypothesis {
        let constraint = Free { end, unwritable: unwritable.to_vec() };
        search(&Bigram, &constraint, Settings { beam, max_tokens: 5, seed }).remove(0)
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
