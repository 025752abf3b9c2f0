//! What `index.html` says of this deploy.

use serde::{Deserialize, Serialize};
use shared::{
    generate::GivenFacts,
    lessons::Lesson,
    runtime::bundle::{Architecture, Manifest},
    table::style::Style,
};

use crate::{
    board::Board,
    work::{Settings, Work},
};

#[derive(Debug, Clone, Deserialize)]
pub struct Site {
    pub title: String,
    /// The folder of the code.
    pub app: String,
    pub examples: Vec<Example>,
    pub lessons: Vec<Lesson>,
    /// For the tables that visitors open.
    #[serde(default)]
    pub style: Option<Style>,
    pub models: Vec<Model>,
}

/// What only the deferred views need, and is fetched with their code.
#[derive(Debug, Clone, Deserialize)]
pub struct DeferredData {
    /// The papers' tables, each with its notes.
    pub results: serde_json::Value,
    /// The experiments' own inputs, one on each line.
    pub restaurants: String,
    pub things: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Example {
    pub title: String,
    pub model: String,
    pub facts: GivenFacts,
    pub plan: String,
    #[serde(default)]
    pub style: Option<Style>,
}

impl Example {
    pub fn work(&self) -> Work {
        let mut board =
            Board::read(self.facts.clone(), Some(&self.plan)).expect("a site's examples were checked");
        board.style = self.style.clone().map(Into::into);
        Work { board, settings: Settings::of(&self.model), other: None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    pub manifest: Manifest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Lstm,
    Planner,
    /// Whether it reads a plan, and a length with it.
    Transformer {
        is_aligned: bool,
    },
    Writer,
}

impl Model {
    pub fn kind(&self) -> Kind {
        match self.manifest.card.architecture {
            Architecture::Lstm(_) => Kind::Lstm,
            Architecture::Planner(_) => Kind::Planner,
            Architecture::Transformer(_) => {
                Kind::Transformer { is_aligned: self.manifest.card.notation == "brackets" }
            }
            Architecture::Writer(_) => Kind::Writer,
        }
    }

    /// The authors whose network it rebuilds, and that network.
    pub fn paper(&self) -> Option<(&'static str, &'static str)> {
        match self.kind() {
            Kind::Lstm | Kind::Planner => Some(("Mehta et al.", "LSTM")),
            Kind::Transformer { .. } => Some(("Leng et al.", "Transformer")),
            Kind::Writer => None,
        }
    }

    /// The step and the dev loss of a snapshot.
    pub fn progress(&self) -> Option<(usize, f64)> {
        let score = |name: &str| self.manifest.scores.get(name).copied();
        Some((score("step")? as usize, score("dev_loss")?))
    }

    pub fn label(&self) -> String {
        if let Some((step, _)) = self.progress() {
            return format!("LSTM after {step} steps");
        }
        let label = match self.name.as_str() {
            "writer" => "Writer",
            "lstm-position" => "LSTM, whole plan",
            "lstm-sentence" => "LSTM, sentences only",
            "lstm-plain" => "LSTM, no plan",
            "transformer-aligned" => "Transformer, aligned",
            "transformer-plain" => "Transformer, no plan",
            own => own,
        };
        label.to_owned()
    }
}

pub fn megabytes(bytes: usize) -> String {
    format!("{:.0} MB", (bytes as f64 / 1e6).max(1.0))
}

#[test]
fn each_example_opens_with_its_plan() {
    for example in serde_json::from_str::<Vec<Example>>(include_str!("../../public/examples.json")).unwrap() {
        assert_eq!(example.work().board.plan(), example.plan);
    }
}
