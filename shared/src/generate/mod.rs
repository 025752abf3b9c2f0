//! From a request to a response. The command line, the evaluation and the page all come here.

mod plain;
mod record_model;
mod request;
mod response;

pub use plain::{plain_clause, plain_sentence};
use record_model::RecordModel;
pub use request::{GivenFacts, MAX_BEAM, Planner, Request};
pub use response::{Mention, Response, Violation, ViolationKind, char_span};

use crate::{
    bundle::{Architecture, Bundle, BundleError, Manifest},
    facts::{FactsError, Schema},
    notation::NotationError,
    plan::PlanError,
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("the facts' notation already gives a plan; give only one")]
    TwoPlans,
    #[error("the plan marks fact {0} with <, which only a triple can take, and not one that is yes or no")]
    CannotFlip(usize),
    #[error("the beam must be from 1 to {MAX_BEAM}")]
    BadBeam,
    #[error("this model cannot {0}")]
    Unsupported(&'static str),
}

/// A loaded model.
pub struct Generator {
    manifest: Manifest,
    model: RecordModel,
}

impl Generator {
    pub fn new(bundle: &Bundle) -> Result<Self, BundleError> {
        let manifest = bundle.manifest().clone();
        let Architecture::Lstm(config) = manifest.card.architecture else {
            return Err(BundleError::Inconsistent("not an LSTM".into()));
        };
        Ok(Self { model: RecordModel::new(config, bundle)?, manifest })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The slots and values that the model knows.
    pub fn schema(&self) -> &Schema {
        self.model.schema()
    }

    pub fn generate(&self, request: &Request) -> Result<Response, GenerateError> {
        if request.beam.is_some_and(|beam| !(1..=MAX_BEAM).contains(&beam)) {
            return Err(GenerateError::BadBeam);
        }
        self.model.generate(request)
    }
}
