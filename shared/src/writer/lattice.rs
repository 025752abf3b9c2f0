//! A word lattice: every wording of one sentence, as paths through a graph without cycles.

use std::{
    cell::OnceCell,
    hash::{BuildHasher, Hash, Hasher},
    rc::Rc,
};

use foldhash::quality::FixedState;

use super::part::{Part, count_words_of, spelling};
use crate::{english::count_words, order::Order};

/// How much worse than another a wording reads. Only differences matter.
pub type Cost = u32;

/// What a word of a value counts for, so that rows of one shape have the same shortest paths.
const WORD_CHARS: usize = 6;

/// A run of parts with no choice in it.
#[derive(Debug)]
pub struct Segment {
    pub parts: Vec<Part>,
    pub words: usize,
    /// The model's tokens, once a mask has asked for them.
    pub tokens: OnceCell<Vec<u32>>,
}

impl Segment {
    pub fn new(parts: Vec<Part>) -> Rc<Self> {
        Rc::new(Self { words: count_words_of(&parts), parts, tokens: OnceCell::new() })
    }
}

#[derive(Debug, Clone)]
pub struct Edge {
    pub segment: Rc<Segment>,
    pub cost: Cost,
    pub to: usize,
}

#[derive(Debug, Clone)]
struct Node {
    edges: Vec<Edge>,
    /// Each number of words that can follow, rising, with the least cost of them.
    lengths: Vec<(usize, Cost)>,
    cheapest: Cost,
}

/// Edges lead from later nodes to earlier ones: the first node is the end, and the last is the start.
#[derive(Debug, Clone)]
pub struct Lattice {
    nodes: Vec<Node>,
    /// A length that costs this much more than the cheapest wording is out of range.
    reach: Cost,
}

impl Lattice {
    pub const END: usize = 0;

    pub fn new(reach: Cost) -> Self {
        Self { nodes: vec![Node { edges: Vec::new(), lengths: vec![(0, 0)], cheapest: 0 }], reach }
    }

    /// Adds a node, which becomes the start, unless it has no edge.
    pub fn add(&mut self, edges: Vec<Edge>) -> Option<usize> {
        let cheapest = edges.iter().map(|edge| edge.cost + self.nodes[edge.to].cheapest).min()?;
        let mut lengths: Vec<(usize, Cost)> = Vec::new();
        for edge in &edges {
            let through = self.nodes[edge.to]
                .lengths
                .iter()
                .map(|&(words, cost)| (words + edge.segment.words, cost + edge.cost));
            for (words, cost) in through.filter(|&(_, cost)| cost <= cheapest + self.reach) {
                match lengths.binary_search_by_key(&words, |length| length.0) {
                    Ok(at) => lengths[at].1 = lengths[at].1.min(cost),
                    Err(at) => lengths.insert(at, (words, cost)),
                }
            }
        }
        self.nodes.push(Node { edges, lengths, cheapest });
        Some(self.start())
    }

    /// Adds a whole sentence that costs no more than the cheapest.
    pub fn add_sentence(&mut self, parts: Vec<Part>) {
        let start = &self.nodes[self.start()];
        let whole = Edge { segment: Segment::new(parts), cost: start.cheapest, to: Self::END };
        self.add([&[whole], &start.edges[..]].concat());
    }

    pub fn start(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.nodes[node].edges
    }

    /// Each number of words that the sentence can have, with its least cost.
    pub fn lengths(&self) -> &[(usize, Cost)] {
        &self.nodes[self.start()].lengths
    }

    /// The least cost from a node to the end, in exactly so many words if they are given.
    pub fn cost_from(&self, node: usize, words: Option<usize>) -> Option<Cost> {
        let Node { lengths, cheapest, .. } = &self.nodes[node];
        let Some(words) = words else { return Some(*cheapest) };
        lengths.binary_search_by_key(&words, |length| length.0).ok().map(|at| lengths[at].1)
    }

    /// The least cost of taking this edge to the end.
    pub fn cost_through(&self, edge: &Edge, words: Option<usize>) -> Option<Cost> {
        let left = match words {
            Some(words) => Some(words.checked_sub(edge.segment.words)?),
            None => None,
        };
        Some(edge.cost + self.cost_from(edge.to, left)?)
    }

    /// A path of that many words, on which `choose` picks among the costs of the edges at each node.
    pub fn walk(
        &self,
        mut words: Option<usize>,
        mut choose: impl FnMut(&[Cost]) -> usize,
    ) -> Option<Vec<Part>> {
        let (mut node, mut parts) = (self.start(), Vec::new());
        self.cost_from(node, words)?;
        while node != Self::END {
            let mut open: Vec<(&Edge, Cost)> = self
                .edges(node)
                .iter()
                .filter_map(|edge| Some((edge, self.cost_through(edge, words)?)))
                .collect();
            open.order_by_key(|option| option.1);
            let edge = open[choose(&open.iter().map(|option| option.1).collect::<Vec<Cost>>())].0;
            parts.extend_from_slice(&edge.segment.parts);
            (node, words) = (edge.to, words.map(|words| words - edge.segment.words));
        }
        Some(parts)
    }

    pub fn cheapest(&self, words: Option<usize>) -> Option<Vec<Part>> {
        self.walk(words, |_| 0)
    }

    /// For each cost over the cheapest, up to `reach`, the path with the fewest characters that costs no more.
    pub fn shortest_paths(&self, reach: Cost) -> Vec<Vec<Part>> {
        // For each node and each cost that is left to spend: the fewest characters, the edge to them, and its cost.
        let mut best: Vec<Vec<(usize, usize, usize)>> = vec![vec![(0, 0, 0); reach as usize + 1]];
        for node in &self.nodes[1..] {
            let mut own = vec![(usize::MAX, 0, 0); reach as usize + 1];
            for (index, edge) in node.edges.iter().enumerate() {
                let extra = (edge.cost + self.nodes[edge.to].cheapest - node.cheapest) as usize;
                let length = |part: &Part| match part.entity.is_some() || part.insert.is_some() {
                    true => WORD_CHARS * count_words(&part.text),
                    false => part.text.chars().count() + usize::from(!part.is_attached),
                };
                let characters: usize = edge.segment.parts.iter().map(length).sum();
                for (own, after) in own.iter_mut().skip(extra).zip(&best[edge.to]) {
                    *own = (*own).min((characters + after.0, index, extra));
                }
            }
            best.push(own);
        }
        let path = |mut left: usize| {
            let (mut node, mut parts) = (self.start(), Vec::new());
            while node != Self::END {
                let (_, index, extra) = best[node][left];
                let edge = &self.nodes[node].edges[index];
                parts.extend_from_slice(&edge.segment.parts);
                (node, left) = (edge.to, left - extra);
            }
            parts
        };
        (0..=reach as usize).map(path).collect()
    }

    /// The path that `text` spells, if there is one. Commas, capitals and "a" for "an" do not count.
    pub fn parse(&self, text: &str) -> Option<Vec<Part>> {
        self.parse_from(self.start(), &spelling(text), &mut Vec::new()).map(|found| found.1)
    }

    fn parse_from(
        &self,
        node: usize,
        text: &str,
        failed: &mut Vec<(usize, usize)>,
    ) -> Option<(Cost, Vec<Part>)> {
        if node == Self::END || failed.contains(&(node, text.len())) {
            return (node == Self::END && text.is_empty()).then(Default::default);
        }
        let through = |edge: &Edge| {
            let rest = edge.segment.parts.iter().try_fold(text, |text, part| part.strip_from(text))?;
            let (cost, parts) = self.parse_from(edge.to, rest, failed)?;
            Some((cost + edge.cost, [&edge.segment.parts[..], &parts].concat()))
        };
        let best = self.edges(node).iter().filter_map(through).min_by_key(|found| found.0);
        failed.extend(best.is_none().then_some((node, text.len())));
        best
    }

    /// The same for two lattices whose paths differ only in their values, which are numbered as these `entities` are.
    pub fn fingerprint(&self, entities: &[usize], counts_words: bool) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        for node in &self.nodes {
            node.edges.len().hash(&mut hasher);
            for Edge { segment, cost, to } in &node.edges {
                (segment.parts.len(), counts_words.then_some(segment.words), cost, to).hash(&mut hasher);
                for part in &segment.parts {
                    match entities.iter().position(|&entity| Some(entity) == part.entity) {
                        Some(number) => (0, number).hash(&mut hasher),
                        None if part.insert.is_some() => 1.hash(&mut hasher),
                        None => (2, &part.text, part.is_attached).hash(&mut hasher),
                    }
                }
            }
        }
        hasher.finish()
    }
}
