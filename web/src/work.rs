//! All that a visitor has set, which a link restores and undo takes back.

use serde::{Deserialize, Serialize};
pub use shared::generate::Settings;
use shared::lessons::{Lesson, Part};

use crate::board::Board;

#[derive(Debug, Clone, PartialEq)]
pub struct Work {
    pub board: Board,
    pub settings: Settings,
    /// What the text is compared with, unless the page is left to pick.
    pub other: Option<Settings>,
}

impl Work {
    /// Whether both show the same facts under the same plan. Their chips' ids may differ, since a link holds none.
    pub fn has_board_of(&self, other: &Self) -> bool {
        self.board.planned_request() == other.board.planned_request()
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
    Experiment,
    Learning,
    Report,
    Results,
}

impl View {
    /// Whether its code is fetched at its first use.
    pub fn is_deferred(self) -> bool {
        !matches!(self, Self::Play | Self::Compare | Self::Lessons)
    }

    pub fn is_in_lab(self) -> bool {
        matches!(self, Self::Lessons | Self::Experiment | Self::Learning | Self::Report)
    }

    pub fn has_board(self) -> bool {
        matches!(self, Self::Play | Self::Data | Self::Compare | Self::Inside | Self::Learning)
    }
}

/// What a lesson's step shows on the board, unless the lesson is on a table.
pub fn scene(lesson: &Lesson, step: usize) -> Option<(Work, View)> {
    let (step, facts) = (&lesson.steps[step], lesson.table.is_empty().then_some(lesson.facts.as_str())?);
    let board = Board::read(facts.into(), Some(&step.plan)).expect("a site's lessons were checked");
    let view = match step.sides.len() {
        1 if step.lights.contains(&Part::Inside) => View::Inside,
        1 => View::Play,
        _ => View::Compare,
    };
    Some((Work { board, settings: step.sides[0].clone(), other: step.sides.get(1).cloned() }, view))
}
