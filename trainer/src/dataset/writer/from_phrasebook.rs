//! The examples that one split of a phrasebook gives.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use shared::writer::{Sentence, WriterCodec, phrasebook::Block};

use super::{answers, composed::Composer, examples};
use crate::{
    nn::Example,
    phrasebook::{Comparison, Origin, PhrasebookFolder, PlannedTexts, Split, WrittenSentence},
};

/// How often each own-words clause is shown in an epoch.
const SHOWINGS: usize = 2;

/// Each piece of work has a stream of its own, so that the examples do not depend on the threads.
fn stream(seed: u64, number: usize) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number as u64);
    rng
}

/// `invent` is the number of composed sentences, as a share of the written ones.
pub fn examples(
    folder: &PhrasebookFolder,
    split: Split,
    codec: &WriterCodec,
    invent: f32,
    seed: u64,
) -> Vec<Example> {
    let blocks: Vec<(usize, &Block)> = folder.blocks(split).collect();
    let of_sentences = |&(number, block): &(usize, &Block)| {
        let mut rng = stream(seed, number);
        let written = block.sentences.iter().filter_map(|(_, template)| {
            WrittenSentence::new(&folder.phrasebook, number, template, &mut rng).ok()
        });
        written
            .filter_map(|written| {
                examples::of_sentence(
                    codec,
                    &Sentence::new(&written.lexicon, &written.script),
                    &written.parts,
                )
            })
            .collect::<Vec<Example>>()
    };
    let written: Vec<Example> = blocks.par_iter().flat_map_iter(of_sentences).collect();

    // Where the grammar cannot build an editor's sentence, its nearest path shows what the editor would choose.
    let nearest = |sentence: Sentence, written: &str| {
        let (comparison, path) = Comparison::with_nearest(&sentence, written);
        examples::of_sentence(codec, &sentence, &path).filter(|_| comparison.is_near())
    };
    let of_texts = |texts: &&PlannedTexts| {
        [Origin::Written, Origin::Chosen]
            .map(|origin| texts.map(origin, &folder.phrasebook, nearest))
            .concat()
    };
    let planned: Vec<Example> =
        folder.texts(split).par_iter().flat_map_iter(of_texts).flatten_iter().collect();

    let names: Vec<&str> =
        blocks.iter().flat_map(|(_, block)| &block.own_words).map(|example| example.name.as_str()).collect();
    let of_questions = |&(number, block): &(usize, &Block)| {
        let mut rng = stream(seed, number);
        let clauses = answers::written(block).flat_map(|answer| std::iter::repeat_n(answer, SHOWINGS));
        let all = clauses
            .chain(answers::of_fields(block, &mut rng))
            .chain(answers::of_subjects(block, &names, &mut rng));
        all.map(|(question, choice)| examples::of_answer(codec, &question, choice)).collect::<Vec<Example>>()
    };
    let questions: Vec<Example> = blocks.par_iter().flat_map_iter(of_questions).collect();

    let composer = Composer::new(&folder.phrasebook, &blocks);
    let numbers = (0..(written.len() as f32 * invent) as usize).into_par_iter();
    let composed: Vec<Example> =
        numbers.filter_map(|number| composer.example(codec, &mut stream(!seed, number))).collect();
    eprintln!(
        "the phrasebook's {split:?} split gives {} written sentences, {} of planned texts, {} composed ones and {} questions",
        written.len(),
        planned.len(),
        composed.len(),
        questions.len()
    );
    [written, planned, composed, questions].concat()
}
