//! Why a request is refused.

use crate::{
    facts::FactsError, notation::NotationError, papers::Refusal, plan::PlanError, table::StyleError,
};

pub const MAX_BEAM: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Style(#[from] StyleError),
    #[error("the facts' notation already gives a plan; give only one")]
    TwoPlans,
    #[error("the plan marks fact {0} with <, which only a triple can take, and not one that is yes or no")]
    CannotFlip(usize),
    #[error("the beam must be from 1 to {MAX_BEAM}")]
    BadBeam,
    #[error("this plan cannot be said truthfully in {words} words; it can in {shortest} to {longest}")]
    Length { words: usize, shortest: usize, longest: usize },
    #[error(
        "the text cannot be said in {most} characters; it needs {least}, or more facts that are optional"
    )]
    Characters { most: usize, least: usize },
    #[error("there is no fact called \"{0}\"")]
    NoField(String),
    #[error("in the text \"{0}\", {1}")]
    InText(String, Box<GenerateError>),
    #[error("this model can say at most {0} entities in one text")]
    TooManyEntities(usize),
    #[error("these facts are too long for this model to read at once")]
    TooLong,
    #[error("the {0} planner plans only restaurant records")]
    NotARestaurant(&'static str),
    #[error("this model cannot {0}")]
    Unsupported(&'static str),
}

impl From<Refusal> for GenerateError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Facts(error) => Self::Facts(error),
            Refusal::TooManyEntities(most) => Self::TooManyEntities(most),
            Refusal::TooLong => Self::TooLong,
            Refusal::Unsupported(what) => Self::Unsupported(what),
        }
    }
}
