//! A model, and how it is asked to write: all of a request but its facts and plan.

use serde::{Deserialize, Serialize};

use super::{LengthMethod, Request};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub model: String,
    pub words: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence_words: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub characters: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub optional: Vec<String>,
    pub length_method: Option<LengthMethod>,
    pub seed: Option<u64>,
    pub beam: Option<usize>,
    pub unmasked: bool,
    pub plain: bool,
}

impl Settings {
    pub fn of(model: &str) -> Self {
        Self { model: model.to_owned(), ..Self::default() }
    }

    pub fn apply(&self, request: Request) -> Request {
        let Self {
            words,
            sentence_words,
            characters,
            optional,
            length_method,
            seed,
            beam,
            unmasked,
            plain,
            ..
        } = self.clone();
        Request {
            words,
            sentence_words,
            characters,
            optional,
            length_method,
            seed,
            beam,
            unmasked,
            plain,
            ..request
        }
    }
}
