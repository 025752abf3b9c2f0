//! How often a writer words a phrasebook's unseen examples just as they are written, with its model and without.

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use shared::{
    generate::{DEFAULT_BEAM, Watch},
    runtime::{
        backend::Cpu,
        bundle::{Architecture, Bundle},
        model::Batcher,
        tasks::expect_ready,
    },
    writer::{Decoding, Sentence, SentenceWriter, WriterModel, render},
};

use super::measures::percent;
use crate::phrasebook::{Comparison, Origin, PhrasebookFolder, Split, WrittenSentence, labelled_question};

/// Shares are percentages.
#[derive(Debug, Serialize)]
pub struct PhrasebookScores {
    own_words: usize,
    own_words_by_model: f64,
    own_words_by_first_frame: f64,
    sentences: usize,
    sentences_by_model: f64,
    sentences_by_cheapest_join: f64,
    sentences_by_plain_join: f64,
    written_under_plans: Agreement,
    chosen_under_plans: Agreement,
}

/// With the sentences of the planned texts.
#[derive(Debug, Serialize)]
struct Agreement {
    sentences: usize,
    by_model: f64,
    by_cheapest_join: f64,
}

fn share<const N: usize>(hits: &[[bool; N]], column: usize) -> f64 {
    percent(hits.iter().filter(|hit| hit[column]).count(), hits.len())
}

impl PhrasebookScores {
    pub fn of(folder: &PhrasebookFolder, split: Split, bundle: &Bundle) -> Result<Self> {
        let Architecture::Writer(config) = bundle.manifest().card.architecture else {
            bail!("the model is not a writer")
        };
        let model = WriterModel::new(config, bundle, bundle.weights()?)?;
        let batcher = Batcher::new(model.transformer.clone(), Box::<Cpu>::default());
        let decoding = Decoding {
            model: &model,
            batcher: &batcher,
            memory: None,
            beam: DEFAULT_BEAM,
            seed: None,
            unmasked: false,
            is_without_model: false,
            watch: Watch::default(),
            check: None,
        };
        let is_same = |written: &str, chosen: &str| {
            if written != chosen && split == Split::Dev {
                eprintln!("written: {written}\n chosen: {chosen}");
            }
            written == chosen
        };
        let (mut clauses, mut sentences) = (Vec::new(), Vec::new());
        let work = async {
            for (number, block) in folder.blocks(split) {
                for example in &block.own_words {
                    if let Some((Some(question), right)) = labelled_question(
                        &example.name,
                        &example.value,
                        std::slice::from_ref(&example.wording),
                    ) {
                        let chosen = decoding.answer(&question).await;
                        clauses
                            .push([is_same(&question.options[right], &question.options[chosen]), right == 0]);
                    }
                }
                let mut rng = ChaCha8Rng::seed_from_u64(0);
                for (_, template) in &block.sentences {
                    let Ok(written) = WrittenSentence::new(&folder.phrasebook, number, template, &mut rng)
                    else {
                        continue;
                    };
                    let (sentence, text) =
                        (Sentence::new(&written.lexicon, &written.script), render(&written.parts));
                    let [cheapest, plain] =
                        [sentence.grammar().cheapest(None).unwrap_or_default(), sentence.plain()]
                            .map(|parts| render(&parts) == text);
                    sentences.push([
                        is_same(&text, &SentenceWriter::new(decoding, sentence, 0).natural().await.text),
                        cheapest,
                        plain,
                    ]);
                }
            }
        };
        expect_ready(batcher.drive(work, async || true)).expect("the CPU does not fail");
        let compare = |sentence: Sentence, written: &str| {
            let (lexicon, cheapest) =
                (sentence.lexicon, sentence.grammar().cheapest(None).unwrap_or_default());
            let writer = SentenceWriter::new(decoding, sentence, 0);
            let chosen =
                expect_ready(batcher.drive(writer.natural(), async || true)).expect("the CPU does not fail");
            [chosen.text, render(&cheapest)]
                .map(|built| Comparison::new(lexicon, written, &built).edits() == 0)
        };
        let agreement = |origin: Origin| {
            let texts = folder.texts(split).into_iter();
            let hits: Vec<[bool; 2]> =
                texts.flat_map(|texts| texts.map(origin, &folder.phrasebook, compare)).collect();
            Agreement { sentences: hits.len(), by_model: share(&hits, 0), by_cheapest_join: share(&hits, 1) }
        };
        Ok(Self {
            written_under_plans: agreement(Origin::Written),
            chosen_under_plans: agreement(Origin::Chosen),
            own_words: clauses.len(),
            own_words_by_model: share(&clauses, 0),
            own_words_by_first_frame: share(&clauses, 1),
            sentences: sentences.len(),
            sentences_by_model: share(&sentences, 0),
            sentences_by_cheapest_join: share(&sentences, 1),
            sentences_by_plain_join: share(&sentences, 2),
        })
    }
}
