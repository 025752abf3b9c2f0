//! T5's unigram subwords, over a vocabulary that may be cut down.

use serde::{Deserialize, Serialize};

use crate::{
    hash::HashMap,
    unicode::{Form, normalized},
};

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

/// The likeliest split of a text up to its byte `end`.
struct Prefix {
    end: usize,
    score: f32,
    /// The prefix that its last piece follows, and that piece.
    before: usize,
    id: u32,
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
        let (mut ids, mut marked, mut best) = (Vec::new(), String::from(WORD_START), Vec::new());
        for word in normalized(text, Form::Nfkc).split_whitespace() {
            marked.replace_range(WORD_START.len_utf8().., word);
            self.split(&marked, &mut best, &mut ids);
        }
        ids
    }

    /// The likeliest pieces of text that follows the token before it without a space.
    pub fn encode_joined(&self, text: &str) -> Vec<u32> {
        let mut ids = Vec::new();
        self.split(text, &mut Vec::new(), &mut ids);
        ids
    }

    /// Adds the likeliest pieces to `ids`. `best` is room to work in.
    fn split(&self, text: &str, best: &mut Vec<Prefix>, ids: &mut Vec<u32>) {
        best.clear();
        best.push(Prefix { end: 0, score: 0.0, before: 0, id: Self::UNKNOWN });
        for end in text.char_indices().map(|(at, c)| at + c.len_utf8()) {
            let then = |before: usize, id: u32, score: f32| Prefix {
                end,
                score: best[before].score + score,
                before,
                id,
            };
            let known = (best.len().saturating_sub(self.longest)..best.len()).filter_map(|before| {
                let piece = &text[best[before].end..end];
                let id = self.id(piece).filter(|_| !Self::is_marker(piece))?;
                Some(then(before, id, self.pieces[id as usize].1))
            });
            let unknown = then(best.len() - 1, Self::UNKNOWN, Self::UNKNOWN_SCORE);
            best.push(known.fold(unknown, |a, b| if b.score > a.score { b } else { a }));
        }
        let (first, mut last) = (ids.len(), best.len() - 1);
        while last > 0 {
            let Prefix { id, before, .. } = best[last];
            ids.extend((id != Self::UNKNOWN || ids[first..].last() != Some(&id)).then_some(id));
            last = before;
        }
        ids[first..].reverse();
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
