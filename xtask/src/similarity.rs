//! Orders pieces of code so that like follows like, since gzip finds a repeat only within 32 kB.

use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The length of the runs of bytes by which pieces are compared.
const GRAM: usize = 5;
/// A run that more pieces have is always within reach anyway.
const MAX_SHARERS: usize = 150;
/// What is left of a likeness after each further kilobyte.
const DECAY: f64 = 0.92;

/// Greedily takes the piece that shares most with those just before it, or else the first that is left.
pub fn order_by_likeness(pieces: &[&[u8]]) -> Vec<usize> {
    let grams: Vec<BTreeSet<&[u8]>> = pieces.iter().map(|piece| piece.windows(GRAM).collect()).collect();
    let mut sharers: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (piece, own) in grams.iter().enumerate() {
        own.iter().for_each(|gram| sharers.entry(gram).or_default().push(piece));
    }
    let fade = |bytes: usize| DECAY.powf(bytes as f64 / 1000.0);
    let (mut left, mut order): (BTreeSet<usize>, Vec<usize>) = ((0..pieces.len()).collect(), Vec::new());
    let (mut likeness, mut last_seen, mut position) = (BTreeMap::<usize, f64>::new(), HashMap::new(), 0);
    while let Some(&first) = left.first() {
        let per_size =
            |(&piece, score): (&usize, &f64)| (piece, score / (grams[piece].len() as f64 + 20.0).powf(0.8));
        let next = likeness
            .iter()
            .rev()
            .map(per_size)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(first, |best| best.0);
        left.remove(&next);
        order.push(next);
        position += pieces[next].len();
        likeness.retain(|&piece, score| {
            *score *= fade(pieces[next].len());
            piece != next && *score > 1.5
        });
        for &gram in grams[next].iter().filter(|gram| sharers[**gram].len() <= MAX_SHARERS) {
            let freshness = 1.0 - last_seen.insert(gram, position).map_or(0.0, |seen| fade(position - seen));
            for &piece in sharers[gram].iter().filter(|piece| left.contains(piece)) {
                *likeness.entry(piece).or_default() += freshness;
            }
        }
    }
    order
}

#[test]
fn puts_like_beside_like_and_loses_nothing() {
    let pieces: [&[u8]; 5] =
        [b"the quick brown fox", b"0123456789abc", b"a quick brown dog", b"", b"x0123456789"];
    assert_eq!(order_by_likeness(&pieces), [0, 2, 1, 4, 3]);
}
