//! The writer's examples, from a phrasebook and from corpora, and the files that its bundle carries.

mod answers;
pub mod audit;
mod composed;
mod examples;
pub mod found_wordings;
mod from_corpus;
mod from_phrasebook;
mod paraphrases;
mod references;
mod vocabulary;

use std::collections::BTreeMap;

use anyhow::Result;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use shared::{
    generate::Generator,
    runtime::bundle::PLANNER_FILE,
    table::knowledge::TABLES_FILE,
    writer::{PHRASEBOOK_FILE, Phrasebook, TAUGHT_FILE, TaughtSentences, WriterPlanners, phrasebook::parse},
};

use super::Dataset;
use crate::{
    phrasebook::Tables,
    phrasebook::{PhrasebookFolder, Split},
    pretrained::start::Start,
    recipe::Data,
};

/// Validation is kept short, since it stops the training.
const MAX_DEV_EXAMPLES: usize = 800;

/// What a run's writer knows before it has seen its corpora.
struct Knowledge {
    folder: Option<PhrasebookFolder>,
    /// The recipe's phrasebook, or else that of the writer that the run starts from.
    packed: String,
    phrasebook: Phrasebook,
    taught: TaughtSentences,
    planners: WriterPlanners,
    writer: Option<Generator>,
}

impl Knowledge {
    fn new(data: &Data, start: &Start) -> Result<Self> {
        let folder = data.phrasebook.as_deref().map(PhrasebookFolder::read).transpose()?;
        let bundle = if let Start::Bundle(bundle) = start { Some(bundle) } else { None };
        let inherited = bundle.map(|bundle| bundle.text(PHRASEBOOK_FILE)).transpose()?.flatten();
        let packed =
            folder.as_ref().map(|folder| folder.packed.as_str()).or(inherited).unwrap_or_default().to_owned();
        Ok(Self {
            phrasebook: Phrasebook::new(parse(&packed)?),
            taught: bundle
                .filter(|_| inherited.is_some())
                .map(|bundle| bundle.json(TAUGHT_FILE))
                .transpose()?
                .unwrap_or_default(),
            planners: bundle.map(|bundle| bundle.json(PLANNER_FILE)).transpose()?.unwrap_or_default(),
            writer: bundle.map(|bundle| Generator::new(bundle)).transpose()?,
            folder,
            packed,
        })
    }
}

pub fn prepare(data: &Data, start: &Start, vocabulary_size: Option<usize>, seed: u64) -> Result<Dataset> {
    let Knowledge { folder, phrasebook, writer, mut taught, .. } = Knowledge::new(data, start)?;
    let word = |split: &str, paths| {
        anyhow::Ok(from_corpus::word(&data.read(paths)?, &phrasebook, writer.as_ref(), data, Some(split)))
    };
    let (mut train, mut dev) = (word("train", &data.train)?, word("dev", &data.dev)?);
    if data.teach_wordings {
        from_corpus::teach_wordings(&train, &mut taught);
    }
    [&mut train, &mut dev].into_iter().for_each(|worded| from_corpus::reword(worded, &taught));

    let blocks = folder.iter().flat_map(|folder| folder.phrasebook.blocks());
    let fields = blocks.clone().flat_map(|block| &block.fields);
    let phrases = fields
        .flat_map(|field| field.wording.phrases().chain(&field.yes).chain(&field.no).chain(&field.names));
    let phrases = phrases.chain(blocks.flat_map(|block| &block.own_words).map(|example| &example.wording));
    let words =
        phrases.flat_map(|phrase| phrase.split([' ', '_', '@'])).chain(from_corpus::own_words(&train));
    let codec = vocabulary::codec(start, words, vocabulary_size)?;

    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let [train, mut dev] = [(train, Split::Train), (dev, Split::Dev)].map(|(worded, split)| {
        let mut examples = from_corpus::examples(&worded, &codec, data, &mut rng);
        eprintln!("the {split:?} corpora give {} examples", examples.len());
        examples.extend(
            folder
                .iter()
                .flat_map(|folder| from_phrasebook::examples(folder, split, &codec, data.invent, seed)),
        );
        examples.shuffle(&mut rng);
        examples
    });
    dev.truncate(MAX_DEV_EXAMPLES);
    Ok(Dataset { train, dev, tokenizer: serde_json::to_vec(&codec)? })
}

/// The phrasebook, and the sentences and plans that the corpora teach, added to those of the writer that it starts from.
pub fn bundle_files(data: &Data, start: &Start, seed: u64) -> Result<BTreeMap<&'static str, Vec<u8>>> {
    let Knowledge { packed, phrasebook, mut taught, mut planners, writer, .. } = Knowledge::new(data, start)?;
    if data.teach {
        let entries = data.read(&data.train)?;
        let worded = from_corpus::word(&entries, &phrasebook, writer.as_ref(), data, None);
        from_corpus::teach_sentences(&worded, &mut taught);
        if data.teach_wordings {
            from_corpus::teach_wordings(&worded, &mut taught);
        }
        planners = from_corpus::teach_plans(&entries, planners, seed)?;
    }
    let mut files = BTreeMap::from([
        (PHRASEBOOK_FILE, packed.into_bytes()),
        (TAUGHT_FILE, serde_json::to_vec(&taught)?),
        (PLANNER_FILE, serde_json::to_vec(&planners)?),
    ]);
    if let Some(folder) = data.phrasebook.as_deref().filter(|_| !data.teach) {
        files.extend(Tables::read(folder)?.packed()?.map(|tables| (TABLES_FILE, tables)));
    }
    Ok(files)
}
