//! Tokens to ids and back.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub const PAD: u32 = 0;
pub const START: u32 = 1;
pub const END: u32 = 2;
const SPECIAL: [&str; 3] = ["<pad>", "<s>", "</s>"];

/// A list of tokens, of which the first three are [`PAD`], [`START`] and [`END`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Vocabulary {
    tokens: Vec<String>,
    ids: HashMap<String, u32>,
}

impl Vocabulary {
    /// The special tokens, then `tokens`.
    pub fn new(tokens: impl IntoIterator<Item = String>) -> Self {
        let tokens: Vec<String> = SPECIAL.map(String::from).into_iter().chain(tokens).collect();
        let ids = tokens.iter().cloned().zip(0..).collect();
        Self { tokens, ids }
    }

    pub fn size(&self) -> usize {
        self.tokens.len()
    }

    pub fn id(&self, token: &str) -> Option<u32> {
        self.ids.get(token).copied()
    }

    pub fn token(&self, id: u32) -> &str {
        &self.tokens[id as usize]
    }
}

impl TryFrom<Vec<String>> for Vocabulary {
    type Error = String;

    fn try_from(tokens: Vec<String>) -> Result<Self, String> {
        if !tokens.iter().take(SPECIAL.len()).eq(&SPECIAL) {
            return Err(format!("a vocabulary must start with {}", SPECIAL.join(", ")));
        }
        Ok(Self::new(tokens.into_iter().skip(SPECIAL.len())))
    }
}

impl From<Vocabulary> for Vec<String> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.tokens
    }
}
