//! From a request to a response. The command line, the evaluation and the page all come here.

mod record_model;
mod request;
mod response;
mod writer;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use record_model::RecordModel;
pub use request::{GivenFacts, MAX_BEAM, Planner, Request};
pub use response::{Mention, Response, Violation, ViolationKind, char_span};
use writer::Writer;
pub use writer::{plain_clause, plain_sentence};

use crate::{
    bundle::{Architecture, Bundle, BundleError},
    facts::{Facts, FactsError, Graph, Schema},
    notation::NotationError,
    plan::{Plan, PlanError},
    planner::random_plan,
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
    #[error("this plan cannot be said truthfully in {words} words; it can in {shortest} to {longest}")]
    Length { words: usize, shortest: usize, longest: usize },
    #[error("this model cannot {0}")]
    Unsupported(&'static str),
}

/// A loaded model.
pub struct Generator(Model);

enum Model {
    Record(Box<RecordModel>),
    Writer(Box<Writer>),
}

impl Generator {
    pub fn new(bundle: &Bundle) -> Result<Self, BundleError> {
        Ok(Self(match bundle.manifest().card.architecture {
            Architecture::Lstm(config) => Model::Record(Box::new(RecordModel::new(config, bundle)?)),
            Architecture::Writer(config) => Model::Writer(Box::new(Writer::new(config, bundle)?)),
        }))
    }

    /// The slots and values that the model knows, or `None` if it takes any facts.
    pub fn schema(&self) -> Option<&Schema> {
        match &self.0 {
            Model::Record(model) => Some(model.schema()),
            Model::Writer(_) => None,
        }
    }

    /// Up to `count` plans, the best first, each with its probability if the planner gives one.
    /// Without a named planner, the model's own plans.
    pub fn plans(
        &self,
        facts: &Facts,
        planner: Option<Planner>,
        seed: u64,
        count: usize,
    ) -> Result<Vec<(Plan, Option<f32>)>, GenerateError> {
        let graph = Graph::new(facts);
        match (planner, &self.0) {
            (Some(Planner::Random), _) => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                Ok((0..count).map(|_| (random_plan(&graph, &mut rng), None)).collect())
            }
            (None | Some(Planner::TopFrequent), Model::Record(model)) => Ok(vec![(model.plan(facts)?, None)]),
            (Some(Planner::Learned), Model::Record(_)) => {
                Err(GenerateError::Unsupported("use the learned planner, which comes with the writer"))
            }
            (_, Model::Writer(writer)) => match (planner, writer.top_frequent_plan(facts)) {
                (None | Some(Planner::TopFrequent), Some(plan)) => Ok(vec![(plan, None)]),
                (Some(Planner::TopFrequent), None) => Err(GenerateError::Unsupported(
                    "use the top-frequent planner on these facts, only on the restaurant records that it knows",
                )),
                _ => Ok(writer
                    .planners
                    .learned
                    .best(&graph, count)
                    .into_iter()
                    .map(|(plan, probability)| (plan, Some(probability)))
                    .collect()),
            },
        }
    }

    pub fn generate(&self, request: &Request) -> Result<Response, GenerateError> {
        if !(1..=MAX_BEAM).contains(&request.beam()) {
            return Err(GenerateError::BadBeam);
        }
        let (facts, plan) = request.read()?;
        let plan = match plan {
            Some(plan) => plan,
            None => self.plans(&facts, request.planner, request.seed.unwrap_or(0), 1)?.remove(0).0,
        };
        let response = match &self.0 {
            Model::Record(model) => model.generate(&facts, &plan, request)?,
            Model::Writer(writer) => writer.generate(&facts, &plan, request)?,
        };
        Ok(Response { id: request.id.clone(), ..response })
    }
}
