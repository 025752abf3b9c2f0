//! The mask that holds the model to the paths of a sentence's lattice.

use std::rc::Rc;

use crate::{
    order::Order,
    runtime::{
        search::{Constraint, Transition},
        tokenizer::Subwords,
    },
    writer::{
        codec::WriterCodec,
        lattice::{Cost, Edge, Lattice},
        part::Part,
    },
};

/// A hypothesis that is so many nats behind hardly ever wins.
const MARGIN: f32 = 4.0;

/// Lets through the tokens of every path that has the right length and is not much costlier than the cheapest.
/// It looks ahead, so a search never meets a dead end.
pub struct LatticeMask<'a> {
    lattice: &'a Lattice,
    codec: &'a WriterCodec,
    entities: &'a [usize],
    words: Option<usize>,
    most_cost: Cost,
}

/// One way of reading the tokens so far as the start of a path.
#[derive(Clone)]
pub struct Thread<'a> {
    /// `None` at the end.
    edge: Option<&'a Edge>,
    /// How many of its tokens are written.
    written: usize,
    /// Both with all of that edge.
    words_left: Option<usize>,
    cost: Cost,
    before: Option<Rc<Thread<'a>>>,
}

impl<'a> LatticeMask<'a> {
    /// `None` if the lattice has no path of that many words.
    pub fn new(
        lattice: &'a Lattice,
        codec: &'a WriterCodec,
        entities: &'a [usize],
        words: Option<usize>,
        slack: Cost,
    ) -> Option<Self> {
        let most_cost = lattice.cost_from(lattice.start(), words)?.saturating_add(slack);
        Some(Self { lattice, codec, entities, words, most_cost })
    }

    fn tokens(&self, edge: &'a Edge) -> &'a [u32] {
        edge.segment.tokens.get_or_init(|| self.codec.encode(&edge.segment.parts, self.entities))
    }

    /// Adds a thread for each edge that may follow `from`, which has reached `node`.
    fn branch(&self, node: usize, from: Thread<'a>, threads: &mut Vec<Thread<'a>>) {
        let (words_left, cost) = (from.words_left, from.cost);
        let before = Some(Rc::new(from));
        if node == Lattice::END {
            threads.push(Thread { edge: None, written: 0, words_left, cost, before });
            return;
        }
        for edge in self.lattice.edges(node) {
            if self.lattice.cost_through(edge, words_left).is_none_or(|ahead| cost + ahead > self.most_cost) {
                continue;
            }
            let words_left = words_left.map(|words| words - edge.segment.words);
            let thread = Thread {
                edge: Some(edge),
                written: 0,
                words_left,
                cost: cost + edge.cost,
                before: before.clone(),
            };
            let is_twin = |other: &&mut Thread| {
                other.written == 0
                    && other.words_left == words_left
                    && other.edge.is_some_and(|other| std::ptr::eq(other, edge))
            };
            match threads.iter_mut().find(is_twin) {
                Some(twin) if thread.cost < twin.cost => *twin = thread,
                Some(_) => {}
                None if self.tokens(edge).is_empty() => self.branch(edge.to, thread, threads),
                None => threads.push(thread),
            }
        }
    }

    /// Every token that it may ever let through, rising.
    pub fn vocabulary(&self) -> Vec<u32> {
        let start = self.lattice.start();
        let mut least: Vec<Option<Cost>> = vec![None; start + 1];
        least[start] = Some(0);
        let mut tokens = vec![Subwords::END];
        for node in (0..=start).rev() {
            let Some(cost) = least[node] else { continue };
            for edge in self.lattice.edges(node) {
                if self.lattice.cost_through(edge, None).is_some_and(|ahead| cost + ahead <= self.most_cost) {
                    least[edge.to] = Some(least[edge.to].unwrap_or(Cost::MAX).min(cost + edge.cost));
                    for token in self.tokens(edge) {
                        if !tokens.contains(token) {
                            tokens.push(*token);
                        }
                    }
                }
            }
        }
        tokens.order_by(Ord::cmp);
        tokens
    }

    /// The cheapest path that these tokens spell, as far as they go in whole edges, and its cost.
    pub fn path(&self, tokens: &[u32]) -> Option<(Vec<Part>, Cost)> {
        let step = |threads: Vec<Thread<'a>>, &token: &u32| match self.advance(&threads, token) {
            Transition::Continue(threads) => Some(threads),
            _ => None,
        };
        let best = tokens
            .iter()
            .try_fold(self.start(), step)?
            .into_iter()
            .min_by_key(|thread| (thread.edge.is_some(), thread.cost))?;
        let edges: Vec<&Edge> =
            std::iter::successors(best.before.as_deref(), |thread| thread.before.as_deref())
                .filter_map(|thread| thread.edge)
                .collect();
        Some((edges.iter().rev().flat_map(|edge| edge.segment.parts.iter().cloned()).collect(), best.cost))
    }
}

impl<'a> Constraint for LatticeMask<'a> {
    type State = Vec<Thread<'a>>;

    fn start(&self) -> Self::State {
        let mut threads = Vec::new();
        self.branch(
            self.lattice.start(),
            Thread { edge: None, written: 0, words_left: self.words, cost: 0, before: None },
            &mut threads,
        );
        threads
    }

    fn only_token(&self, threads: &Self::State) -> Option<u32> {
        let mut next = threads
            .iter()
            .map(|thread| thread.edge.map_or(Subwords::END, |edge| self.tokens(edge)[thread.written]));
        next.next().filter(|first| next.all(|other| other == *first))
    }

    fn margin(&self) -> f32 {
        MARGIN
    }

    fn advance(&self, threads: &Self::State, token: u32) -> Transition<Self::State> {
        let mut next = Vec::new();
        for thread in threads {
            match thread.edge.map(|edge| (edge, self.tokens(edge))) {
                None if token == Subwords::END => return Transition::Finish,
                Some((edge, tokens)) if tokens[thread.written] == token => {
                    let thread = Thread { written: thread.written + 1, ..thread.clone() };
                    if thread.written == tokens.len() {
                        self.branch(edge.to, thread, &mut next)
                    } else {
                        next.push(thread)
                    }
                }
                _ => {}
            }
        }
        if next.is_empty() { Transition::Forbid } else { Transition::Continue(next) }
    }
}
