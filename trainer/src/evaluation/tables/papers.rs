//! The papers' tables: what each row runs, and the figures that the paper gives, from 0 to 100.

use shared::generate::Planner;

use crate::evaluation::{
    scores::References,
    trial::{Plans, Trial},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Table {
    /// Slot errors with each kind of identifier
    #[value(name = "mehta-3")]
    Mehta3,
    /// The three planners
    #[value(name = "mehta-4")]
    Mehta4,
}

pub struct System {
    pub label: &'static str,
    pub model: &'static str,
    pub trial: Trial,
    /// For the first columns, or empty where the paper has no such row.
    pub paper: &'static [f64],
}

pub struct Layout {
    pub title: &'static str,
    pub columns: &'static [&'static str],
    /// The paper's way comes first.
    pub references: &'static [References],
    pub systems: Vec<System>,
}

impl Table {
    pub fn layout(self) -> Layout {
        let system = |label, model, trial, paper| System { label, model, trial, paper };
        let by = |planner| Trial { planner: Some(planner), ..Trial::default() };
        let [references, random] =
            [Plans::References, Plans::Random].map(|plans| Trial { plans, ..Trial::default() });
        let (title, systems) = match self {
            Self::Mehta3 => (
                "Mehta et al., Table 3: E2E test set, under the references' plans",
                vec![
                    system("no identifiers", "lstm-plain", references, &[]),
                    system("sentence identifiers", "lstm-sentence", references, &[27.0]),
                    system("sentence and slot identifiers", "lstm-position", references, &[7.0]),
                    system("writer", "writer", references, &[]),
                ],
            ),
            Self::Mehta4 => (
                "Mehta et al., Table 4: E2E test set, under each planner's plans",
                vec![
                    system("random", "lstm-position", random, &[32.0, 22.0, 39.0, 34.0]),
                    system("seq2seq", "lstm-position", by(Planner::Seq2seq), &[5.0, 20.0, 40.0, 27.0]),
                    system(
                        "top frequent",
                        "lstm-position",
                        by(Planner::TopFrequent),
                        &[0.7, 30.0, 49.0, 35.0],
                    ),
                    system("writer, random", "writer", random, &[]),
                    system("writer, seq2seq", "writer", by(Planner::Seq2seq), &[]),
                    system("writer, top frequent", "writer", by(Planner::TopFrequent), &[]),
                ],
            ),
        };
        Layout {
            title,
            columns: &["slot_error_rate", "bleu", "rouge_l", "meteor"],
            references: &[References::Single, References::All],
            systems,
        }
    }
}
