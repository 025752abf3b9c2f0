//! The network that a recipe describes, and its model card.

use anyhow::Result;
use shared::{
    bundle::{Architecture, ModelCard, TOKENIZER_FILE},
    notation::identifiers::Identifiers,
    tokenizer::RecordCodec,
};

use crate::{
    dataset::Dataset,
    nn::{Lstm, Network, Parameters},
    recipe::{Model, Recipe},
};

/// Adds the network's tensors to `parameters`, drawn at random.
pub fn build(
    recipe: &Recipe,
    dataset: &Dataset,
    parameters: &mut Parameters,
) -> Result<(Box<dyn Network>, ModelCard)> {
    let Model::Lstm { identifiers, size } = recipe.model;
    let codec: RecordCodec = dataset.json(TOKENIZER_FILE)?;
    let network = Lstm::new(size, codec.source_size(), codec.target.size(), parameters)?;
    let notation = match identifiers {
        Identifiers::Sentence => "sentence identifiers",
        Identifiers::SentenceAndSlot => "sentence and slot identifiers",
    };
    let card = ModelCard {
        name: recipe.name.clone(),
        description: recipe.description.clone(),
        architecture: Architecture::Lstm(size),
        tokenizer: "words".to_owned(),
        notation: notation.to_owned(),
        training_data: recipe.data.credits.clone(),
    };
    Ok((Box::new(network), card))
}
