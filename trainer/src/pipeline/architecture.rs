//! The network that a recipe describes, and its model card.

use anyhow::{Context, Result, bail};
use shared::{
    notation::identifiers::Identifiers,
    papers::{
        leng::{Progress, TripleCodec, TripleNotation, length_token},
        mehta::RecordCodec,
    },
    runtime::bundle::{Architecture, ModelCard},
    writer::WriterCodec,
};

use crate::{
    dataset::{Dataset, earlier_formats},
    models,
    nn::{Lstm, Network, Parameters, Transformer},
    pretrained::{pruning, start::Start},
    recipe::{Model, Recipe},
};

fn architecture(model: &Model, start: Option<&Start>) -> Result<Architecture> {
    const NO_SIZE: &str = "the model needs a size, or `from`";
    Ok(match (model, start.map(Start::architecture).transpose()?) {
        (Model::Lstm { size, .. }, None) => Architecture::Lstm(size.context(NO_SIZE)?),
        (Model::Planner { size }, None) => Architecture::Planner(size.context(NO_SIZE)?),
        (Model::Transformer { size, notation }, None) => {
            Architecture::Transformer(size.context(NO_SIZE)?.config(*notation))
        }
        (Model::Writer { .. }, None) => bail!("a writer needs `from`: a T5 or another writer"),
        (Model::Lstm { .. }, Some(same @ Architecture::Lstm(_)))
        | (Model::Planner { .. }, Some(same @ Architecture::Planner(_)))
        | (Model::Transformer { .. }, Some(same @ Architecture::Transformer(_))) => same,
        (Model::Writer { .. }, Some(Architecture::Writer(whole))) => {
            Architecture::Writer(pruning::config(model, whole)?)
        }
        _ => bail!("`from` names another kind of model"),
    })
}

/// Adds the network's tensors to `parameters`: those of the model that the recipe starts from, or random ones.
pub fn build(
    recipe: &Recipe,
    dataset: &Dataset,
    parameters: &mut Parameters,
) -> Result<(Box<dyn Network>, ModelCard)> {
    let start = recipe.start()?;
    let architecture = architecture(&recipe.model, start.as_ref())?;
    let mut subwords = None;
    let (network, tokenizer, notation): (Box<dyn Network>, _, _) = match architecture {
        Architecture::Lstm(size) | Architecture::Planner(size) => {
            let codec: RecordCodec = dataset.tokenizer()?;
            let notation = match codec.identifiers {
                Identifiers::None => "none",
                Identifiers::Sentence => "sentence identifiers",
                Identifiers::SentenceAndSlot => "sentence and slot identifiers",
            };
            (
                Box::new(Lstm::new(size, codec.source_size(), codec.target.size(), parameters)?),
                "words",
                notation,
            )
        }
        Architecture::Transformer(size) => {
            let codec: TripleCodec = dataset.tokenizer()?;
            let notation = if codec.notation == TripleNotation::Brackets { "brackets" } else { "none" };
            let network = Transformer::new(size, codec.vocabulary.size(), parameters)?;
            // Near counts start with near embeddings.
            let row_of = |words| Some((codec.vocabulary.id(&length_token(words))? as usize, words));
            parameters.set_sinusoids("embedding", (0..Progress::POSITIONS).filter_map(row_of))?;
            parameters.set_sinusoids("countdown", (0..size.countdown).map(|words| (words, words)))?;
            (Box::new(network), "words", notation)
        }
        Architecture::Writer(size) => {
            let pieces = subwords.insert(dataset.tokenizer::<WriterCodec>()?.subwords).size();
            (
                Box::new(Transformer::new(size, pieces, parameters)?),
                "unigram subwords",
                "one sentence with placeholders",
            )
        }
    };
    let mut training_data = recipe.data.credits.clone();
    if let Some(start) = &start {
        parameters.load(pruning::weights(&recipe.model, start.weights(subwords.as_ref())?))?;
    }
    // A model keeps the credits and licences of the one that it grew from.
    if let Some(Start::Bundle(bundle)) = &start {
        let inherited = bundle
            .manifest()
            .card
            .training_data
            .iter()
            .filter(|credit| !recipe.data.credits.contains(credit));
        training_data.extend(inherited.cloned());
    }
    if dataset.is_of_format_one_writer() && recipe.from.as_deref() == Some(models::DEFAULT) {
        training_data.extend(earlier_formats::first_writers_corpora());
    }
    let card = ModelCard {
        name: recipe.name.clone(),
        description: recipe.description.clone(),
        architecture,
        tokenizer: tokenizer.to_owned(),
        notation: notation.to_owned(),
        training_data,
    };
    Ok((network, card))
}
