//! The path of a lattice that comes nearest to a freely written sentence.

use std::cmp::Reverse;

use shared::{
    english::tokenize,
    writer::{Cost, Lattice, Lexicalization, Part},
};

/// How much more a path may cost to save one edit. Without a price, a stilted path would win by a chance word.
const EDIT: Cost = 6;

/// Splits texts into what edits count: words in lower case, semicolons, and one token for each whole value.
pub struct Tokenizer(Vec<(String, String)>);

impl Tokenizer {
    pub fn new(lexicon: &Lexicalization) -> Self {
        let values = lexicon.graph.entities.iter().filter(|entity| entity.flag.is_none());
        let mut tokens: Vec<(String, String)> = values
            .zip(0..)
            .map(|(value, number): (_, usize)| (Self::words(&value.text), format!(" _{number} ")))
            .filter(|(words, _)| !words.trim().is_empty())
            .collect();
        tokens.sort_by_key(|(words, _)| Reverse(words.len()));
        Self(tokens)
    }

    /// Each between two spaces of its own, so that neighbouring values can both be replaced.
    fn words(text: &str) -> String {
        let text = text.to_lowercase().replace('’', "'").replace("'s", " s");
        let kept = tokenize(&text).into_iter().filter(|token| token.is_word() || token.text == ";");
        kept.map(|token| format!(" {} ", if token.text == "an" { "a" } else { token.text })).collect()
    }

    pub fn tokens(&self, text: &str) -> Vec<String> {
        let text = self.0.iter().fold(Self::words(text), |text, (words, token)| text.replace(words, token));
        text.split_whitespace().map(str::to_owned).collect()
    }

    fn of_parts(&self, parts: &[Part]) -> Vec<String> {
        let spaced = parts.iter().flat_map(|part| [if part.is_attached { "" } else { " " }, &part.text]);
        self.tokens(&spaced.collect::<String>())
    }
}

/// The best way on from a node and a place in the sentence.
#[derive(Clone, Copy)]
struct Way {
    /// The path's cost and its edits' price.
    price: Cost,
    edge: usize,
    /// The place in the sentence after that edge.
    place: usize,
}

/// The path with the least sum of its cost and its edits' price, by Levenshtein's recurrence over the graph.
pub fn nearest(lattice: &Lattice, tokenizer: &Tokenizer, wanted: &[String]) -> Vec<Part> {
    let rest = |place: usize| Way { price: EDIT * (wanted.len() - place) as Cost, edge: 0, place };
    let mut best: Vec<Vec<Way>> = vec![(0..=wanted.len()).map(rest).collect()];
    for node in 1..=lattice.start() {
        let mut ways = vec![Way { price: Cost::MAX, edge: 0, place: 0 }; wanted.len() + 1];
        for (number, edge) in lattice.edges(node).iter().enumerate() {
            let onward =
                |(place, way): (usize, &Way)| Way { price: way.price + edge.cost, edge: number, place };
            let mut row: Vec<Way> = best[edge.to].iter().enumerate().map(onward).collect();
            for token in tokenizer.of_parts(&edge.segment.parts).iter().rev() {
                let after = row.clone();
                for place in (0..=wanted.len()).rev() {
                    let edited = |way: Way, edits: Cost| Way { price: way.price + edits * EDIT, ..way };
                    let others = wanted.get(place).into_iter().flat_map(|own| {
                        [edited(after[place + 1], Cost::from(own != token)), edited(row[place + 1], 1)]
                    });
                    let dropped = edited(after[place], 1);
                    row[place] = others.fold(dropped, |a, b| if b.price <= a.price { b } else { a });
                }
            }
            ways.iter_mut()
                .zip(row)
                .filter(|(way, new)| new.price < way.price)
                .for_each(|(way, new)| *way = new);
        }
        best.push(ways);
    }
    let (mut node, mut place, mut parts) = (lattice.start(), 0, Vec::new());
    while node != Lattice::END {
        let way = best[node][place];
        let edge = &lattice.edges(node)[way.edge];
        parts.extend_from_slice(&edge.segment.parts);
        (node, place) = (edge.to, way.place);
    }
    parts
}
