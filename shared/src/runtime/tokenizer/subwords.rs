//! T5's unigram subwords, over a vocabulary that may be cut down.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::unicode::{Form, normalized};

/// Stands for the space before a word.
pub const WORD_START: char = '▁';

/// Pieces with their log probabilities. The first three are the start, end and unknown tokens.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(String, f32)>", into = "Vec<(String, f32)>")]
pub struct Subwords {
    pieces: Vec<(String, f32)>,
    ids: HashMap<String, u32>,
    longest: usize,
}

impl Subwords {
    pub const START: u32 = 0;
    pub const END: u32 = 1;
    pub const UNKNOWN: u32 = 2;
    /// Below any piece's, so that the unknown token is a last resort.
    const UNKNOWN_SCORE: f32 = -30.0;

    pub fn size(&self) -> usize {
        self.pieces.len()
    }

    pub fn id(&self, piece: &str) -> Option<u32> {
        self.ids.get(piece).copied()
    }

    pub fn piece(&self, id: u32) -> &str {
        &self.pieces[id as usize].0
    }

    /// Whether the piece is a marker such as `</s>`, which no text can produce.
    pub fn is_marker(piece: &str) -> bool {
        piece.len() > 2 && piece.starts_with('<') && piece.ends_with('>')
    }

    pub fn encode(&self, text: &str) -> Vec<u32> {
        let text = normalized(text, Form::Nfkc);
        text.split_whitespace().flat_map(|word| self.encode_joined(&format!("{WORD_START}{word}"))).collect()
    }

    /// The likeliest pieces of text that follows the token before it without a space.
    pub fn encode_joined(&self, text: &str) -> Vec<u32> {
        let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        // For each prefix: its best score, and its last piece's start and id.
        let mut best: Vec<(f32, usize, u32)> = vec![(0.0, 0, Self::UNKNOWN)];
        for end in 1..bounds.len() {
            let unknown = (best[end - 1].0 + Self::UNKNOWN_SCORE, end - 1, Self::UNKNOWN);
            let known = (end.saturating_sub(self.longest)..end).filter_map(|start| {
                let piece = &text[bounds[start]..bounds[end]];
                let id = self.id(piece).filter(|_| !Self::is_marker(piece))?;
                Some((best[start].0 + self.pieces[id as usize].1, start, id))
            });
            best.push(known.fold(unknown, |a, b| if b.0 > a.0 { b } else { a }));
        }
        let mut ids = Vec::new();
        let mut end = bounds.len() - 1;
        while end > 0 {
            ids.push(best[end].2);
            end = best[end].1;
        }
        ids.reverse();
        ids.dedup_by(|a, b| *a == Self::UNKNOWN && *b == Self::UNKNOWN);
        ids
    }
}

impl From<Vec<(String, f32)>> for Subwords {
    fn from(pieces: Vec<(String, f32)>) -> Self {
        let ids = pieces.iter().map(|(piece, _)| piece.clone()).zip(0..).collect();
        let longest = pieces.iter().map(|(piece, _)| piece.chars().count()).max().unwrap_or(0);
        Self { pieces, ids, longest }
    }
}

impl From<Subwords> for Vec<(String, f32)> {
    fn from(subwords: Subwords) -> Self {
        subwords.pieces
    }
}

#[test]
fn takes_the_likeliest_split_and_never_a_marker() {
    let pieces = [
        ("<pad>", 0.0),
        ("</s>", 0.0),
        ("<unk>", 0.0),
        ("▁", -2.0),
        ("▁a", -3.0),
        ("b", -3.0),
        ("ab", -3.0),
        ("s", -3.0),
    ];
    let subwords = Subwords::from(pieces.map(|(piece, score)| (piece.to_owned(), score)).to_vec());
    assert_eq!(subwords.encode("ab  a"), [3, 6, 4]);
    assert_eq!(subwords.encode("</s>"), [3, 2, 7, 2]);
}
