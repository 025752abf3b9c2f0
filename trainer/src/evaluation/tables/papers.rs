//! The papers' tables: what each row runs, and the figures that the paper gives, from 0 to 100.

use shared::generate::Planner;

use crate::evaluation::{
    References,
    experiment::{Experiment, Plans, PredictedLength},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Table {
    /// Slot errors with each kind of identifier
    #[value(name = "mehta-3")]
    Mehta3,
    /// The three planners
    #[value(name = "mehta-4")]
    Mehta4,
    /// The method for noisy corpora, on a stand-in corpus
    #[value(name = "leng-2")]
    Leng2,
    /// Sentence split and entity order
    #[value(name = "leng-3")]
    Leng3,
    /// Length
    #[value(name = "leng-4")]
    Leng4,
}

pub struct System {
    pub label: &'static str,
    pub model: String,
    pub experiment: Experiment,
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

const MEHTA_COLUMNS: &[&str] = &["slot_error_rate", "bleu", "rouge_l", "meteor"];
const LENG_COLUMNS: &[&str] =
    &["bleu", "rouge_l", "meteor", "sentence_count", "entity_distribution", "entity_order", "length_mse"];

impl Table {
    pub fn layout(self) -> Layout {
        let system = |label, model: &str, experiment, paper| System {
            label,
            model: model.to_owned(),
            experiment,
            paper,
        };
        let by = |planner| Experiment { planner: Some(planner), ..Experiment::default() };
        let [references, random] =
            [Plans::References, Plans::Random].map(|plans| Experiment { plans, ..Experiment::default() });
        let length = |method| Experiment { predicted_length: Some(method), ..random };
        let depth_first = by(Planner::DepthFirst);
        let mehta = |title, systems| Layout {
            title,
            columns: MEHTA_COLUMNS,
            references: &[References::Single, References::All],
            systems,
        };
        let leng = |title, systems| Layout {
            title,
            columns: &LENG_COLUMNS[..6 + usize::from(self == Self::Leng4)],
            references: &[References::All],
            systems,
        };
        match self {
            Self::Mehta3 => mehta(
                "Mehta et al., Table 3: E2E test set, under the references' plans",
                vec![
                    system("no identifiers", "lstm-plain", references, &[]),
                    system("no identifiers, recombined examples", "lstm-plain-recombined", references, &[]),
                    system("sentence identifiers", "lstm-sentence", references, &[27.0]),
                    system("sentence and slot identifiers", "lstm-position", references, &[7.0]),
                    system("writer", "writer", references, &[]),
                ],
            ),
            Self::Mehta4 => mehta(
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
            Self::Leng2 => leng(
                "Leng et al., Table 2: a stand-in and not a reproduction. Ours is WebNLG 2020's Company category, and the paper's is the Wikipedia Company corpus",
                vec![
                    system(
                        "aligned, references' plans",
                        "company-aligned",
                        references,
                        &[6.81, 31.62, 26.89, 99.21, 76.39, 69.15],
                    ),
                    system("aligned, depth-first plans", "company-aligned", depth_first, &[]),
                    system(
                        "baseline, references' plans",
                        "company-plain",
                        references,
                        &[10.23, 33.29, 30.76, 57.31, 69.22, 53.48],
                    ),
                    system("baseline, depth-first plans", "company-plain", depth_first, &[]),
                    system("writer, references' plans", "writer", references, &[]),
                    system("writer, depth-first plans", "writer", depth_first, &[]),
                ],
            ),
            Self::Leng3 => leng(
                "Leng et al., Table 3: WebNLG 2017 test set",
                vec![
                    system(
                        "aligned, references' plans",
                        "transformer-aligned",
                        references,
                        &[51.16, 61.45, 62.91, 99.37, 93.01, 90.6],
                    ),
                    system("aligned, depth-first plans", "transformer-aligned", depth_first, &[]),
                    system(
                        "aligned, random plans",
                        "transformer-aligned",
                        random,
                        &[50.21, 59.27, 61.6, 82.32, 84.43, 81.17],
                    ),
                    system(
                        "baseline, references' plans",
                        "transformer-plain",
                        references,
                        &[56.96, 70.35, 67.74, 68.91, 81.81, 45.56],
                    ),
                    system("baseline, depth-first plans", "transformer-plain", depth_first, &[]),
                    system("writer, references' plans", "writer", references, &[]),
                    system("writer, depth-first plans", "writer", depth_first, &[]),
                    system("writer, random plans", "writer", random, &[]),
                ],
            ),
            Self::Leng4 => leng(
                "Leng et al., Table 4: WebNLG 2017 test set, under random plans and predicted lengths",
                vec![
                    system(
                        "length in the input",
                        "transformer-aligned",
                        length(PredictedLength::Input),
                        &[44.3, 56.92, 60.47, 83.01, 83.14, 81.02, 8.11],
                    ),
                    system(
                        "length at decoding",
                        "transformer-aligned",
                        length(PredictedLength::Decoding),
                        &[43.86, 56.52, 59.99, 84.64, 82.12, 79.16, 25.12],
                    ),
                    system(
                        "no length",
                        "transformer-aligned",
                        length(PredictedLength::None),
                        &[46.65, 58.01, 61.21, 84.71, 84.6, 81.23, 25.9],
                    ),
                    system("writer, nearest true length", "writer", length(PredictedLength::Input), &[]),
                ],
            ),
        }
    }
}
