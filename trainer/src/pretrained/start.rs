//! The trained model that a run starts from: a bundle of ours, quantized or not, or a pretrained T5.

use std::path::Path;

use anyhow::{Context, Result, bail};
use shared::runtime::{
    bundle::{Architecture, Bundle, MANIFEST_FILE, TOKENIZER_FILE, Weights},
    tokenizer::Subwords,
};

use super::t5::T5;
use crate::models;

pub enum Start {
    Bundle(Box<Bundle>),
    T5(T5),
}

impl Start {
    pub fn open(source: &str) -> Result<Self> {
        if models::is_shipped(source) || Path::new(source).join(MANIFEST_FILE).exists() {
            Ok(Self::Bundle(Box::new(models::bundle(source)?)))
        } else {
            T5::open(source).map(Self::T5)
        }
    }

    pub fn architecture(&self) -> Result<Architecture> {
        match self {
            Self::Bundle(bundle) => Ok(bundle.manifest().card.architecture.clone()),
            Self::T5(t5) => t5.config().map(Architecture::Writer),
        }
    }

    /// A bundle's tokenizer, which a run that starts from it must keep.
    pub fn tokenizer<T: serde::de::DeserializeOwned>(&self) -> Result<Option<T>> {
        match self {
            Self::Bundle(bundle) => {
                bundle.json(TOKENIZER_FILE).map(Some).context("`from` names another kind of model")
            }
            Self::T5(_) => Ok(None),
        }
    }

    /// `subwords` are the pieces that a T5's embedding is cut down to.
    pub fn weights(&self, subwords: Option<&Subwords>) -> Result<Weights> {
        match (self, subwords) {
            (Self::Bundle(bundle), _) => Ok(bundle.weights()?),
            (Self::T5(t5), Some(subwords)) => {
                let all = Subwords::from(t5.pieces()?);
                let row = |id: u32| {
                    all.id(subwords.piece(id))
                        .with_context(|| format!("the T5 lacks the piece {}", subwords.piece(id)))
                };
                t5.weights(&(0..subwords.size() as u32).map(row).collect::<Result<Vec<u32>>>()?)
            }
            (Self::T5(_), None) => bail!("only a writer can start from a T5"),
        }
    }
}
