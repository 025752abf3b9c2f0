//! The network that a recipe describes, and its model card.

use anyhow::{Context, Result, bail};
use shared::{
    bundle::{Architecture, ModelCard},
    notation::identifiers::Identifiers,
    tokenizer::{RecordCodec, WriterCodec},
};

use crate::{
    dataset::Dataset,
    nn::{Lstm, Network, Parameters, Transformer},
    recipe::{Model, Recipe},
    start::Start,
};

/// Adds the network's tensors to `parameters`: those of the model that the recipe starts from, or random ones.
pub fn build(
    recipe: &Recipe,
    dataset: &Dataset,
    parameters: &mut Parameters,
) -> Result<(Box<dyn Network>, ModelCard)> {
    let start = recipe.start()?;
    let architecture = match (&start, &recipe.model) {
        (Some(start), _) => start.architecture()?,
        (None, Model::Lstm { size, .. }) => {
            Architecture::Lstm(size.context("the model needs a size, or `from`")?)
        }
        (None, Model::Writer { .. }) => bail!("a writer needs `from`: a T5 or another writer"),
    };
    let (network, subwords, tokenizer, notation): (Box<dyn Network>, _, _, _) = match architecture {
        Architecture::Lstm(size) => {
            let codec: RecordCodec = dataset.tokenizer()?;
            let notation = match codec.identifiers {
                Identifiers::Sentence => "sentence identifiers",
                Identifiers::SentenceAndSlot => "sentence and slot identifiers",
            };
            (
                Box::new(Lstm::new(size, codec.source_size(), codec.target.size(), parameters)?),
                None,
                "words",
                notation,
            )
        }
        Architecture::Writer(size) => {
            let WriterCodec { subwords, .. } = dataset.tokenizer()?;
            (
                Box::new(Transformer::new(size, subwords.size(), parameters)?),
                Some(subwords),
                "unigram subwords",
                "one sentence with placeholders",
            )
        }
    };
    let mut training_data = recipe.data.credits.clone();
    if let Some(start) = &start {
        parameters.load(start.weights(subwords.as_ref())?)?;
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
