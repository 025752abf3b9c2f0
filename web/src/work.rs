//! All that a visitor has set, which a link restores and undo takes back.

use serde::{Deserialize, Serialize};
use shared::{generate::Request, papers::leng::LengthMethod};

use crate::board::Board;

#[derive(Debug, Clone, PartialEq)]
pub struct Work {
    pub board: Board,
    pub settings: Settings,
    /// What the text is compared with, unless the page is left to pick.
    pub other: Option<Settings>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub model: String,
    pub words: Option<usize>,
    pub length_method: Option<LengthMethod>,
    pub seed: Option<u64>,
    pub beam: Option<usize>,
    pub unmasked: bool,
}

impl Settings {
    pub fn of(model: &str) -> Self {
        Self { model: model.to_owned(), ..Self::default() }
    }

    pub fn request(&self, board: &Board) -> Request {
        let &Self { words, length_method, seed, beam, unmasked, .. } = self;
        Request { plan: Some(board.plan()), words, length_method, seed, beam, unmasked, ..board.request() }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    #[default]
    Play,
    Data,
    Compare,
    Inside,
    Lessons,
    Results,
}
