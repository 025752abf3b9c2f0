//! The writer's subwords.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use anyhow::{Result, bail, ensure};
use shared::{
    runtime::tokenizer::{Subwords, WORD_START},
    writer::{PLACEHOLDERS, WriterCodec, placeholder_piece},
};

use crate::pretrained::start::Start;

/// What the grammar and the model's input add to any wordings.
const OWN_WORDS: &str = "a also among and are as called had has have he her him his in includes is it its named of one person \
    code date name number place word say she that the their them they thing this was were what when where which who whose with | = : ; , . 's";
/// The share of the vocabulary that the training's own words may take. The rest is for users' words.
const OWN_SHARE: f32 = 0.75;

/// A bundle's own subwords, or a T5's cut down to `size`.
pub fn codec<'a>(
    start: &Start,
    words: impl Iterator<Item = &'a str>,
    size: Option<usize>,
) -> Result<WriterCodec> {
    let codec = match (start.tokenizer::<WriterCodec>()?, start) {
        (Some(inherited), _) => inherited,
        (None, Start::T5(t5)) => {
            WriterCodec { subwords: cut_down(t5.pieces()?, words, size), reads_drafts: true }
        }
        (None, Start::Bundle(_)) => bail!("`from` names another kind of model"),
    };
    ensure!(codec.is_complete(), "the T5's vocabulary lacks the sentinels that the writer needs");
    Ok(codec)
}

/// Keeps single letters, the pieces that `words` use most, and then T5's commonest.
fn cut_down<'a>(
    pieces: Vec<(String, f32)>,
    words: impl Iterator<Item = &'a str>,
    size: Option<usize>,
) -> Subwords {
    let all = Subwords::from(pieces.clone());
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let mut uses: BTreeMap<u32, usize> = BTreeMap::new();
    for (word, count) in counts {
        all.encode(word).into_iter().for_each(|id| *uses.entry(id).or_default() += count);
    }
    let mut used: Vec<u32> = uses.keys().copied().collect();
    used.sort_by_key(|id| Reverse(uses[id]));

    let bare = |id: u32| all.piece(id).trim_start_matches(WORD_START);
    let ids = (0..all.size() as u32).filter(|&id| !Subwords::is_marker(all.piece(id)));
    let mut kept = BTreeSet::from([Subwords::START, Subwords::END, Subwords::UNKNOWN]);
    kept.extend(
        all.encode(OWN_WORDS).into_iter().chain(ids.clone().filter(|&id| bare(id).chars().count() <= 1)),
    );
    let room = size.map_or(usize::MAX, |size| size.saturating_sub(PLACEHOLDERS));
    let mut fill = |ids: &mut dyn Iterator<Item = u32>, limit: usize| {
        while kept.len() < limit
            && let Some(id) = ids.next()
        {
            kept.insert(id);
        }
    };
    fill(&mut used.into_iter(), (room as f32 * OWN_SHARE) as usize);
    // Ids run from the commonest piece down.
    fill(&mut ids.filter(|&id| size.is_none() || bare(id).is_ascii()), room);
    let placeholders = (0..PLACEHOLDERS).filter_map(|number| all.id(&placeholder_piece(number)));
    kept.into_iter().chain(placeholders).map(|id| pieces[id as usize].clone()).collect::<Vec<_>>().into()
}
