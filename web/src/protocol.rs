//! The messages between the page and the worker, as JSON. A job comes as `[json, ...files]`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shared::{
    formats::ExportFormat,
    generate::{GivenFacts, Planner, Request, Response, Suggestions, Text},
    table::style::Style,
};

use crate::site::Model;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// Comes first. `base` is the site's address.
    Setup {
        base: String,
        models: Vec<Model>,
    },
    Start {
        id: u32,
        job: Box<Job>,
    },
    Cancel(u32),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// One of the site's, or else the name of the bundle that comes as files.
    pub model: String,
    pub backend: BackendChoice,
    pub task: Task,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BackendChoice {
    /// The CPU, until a real GPU has proved faster.
    #[default]
    Fastest,
    Cpu,
    Gpu,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// `afresh` uses no remembered sentence.
    Write {
        request: Request,
        inspects: bool,
        afresh: bool,
    },
    /// What can wait: times the back ends on this request, and finds the model's range of lengths.
    Survey(Request),
    /// Without a planner, a ranked list from the best one for these facts.
    Plans {
        facts: GivenFacts,
        planner: Option<Planner>,
        seed: u64,
        count: usize,
    },
    Align {
        facts: GivenFacts,
        text: String,
    },
    /// Sayso's own choices for rows that have every column between them.
    Suggest(RowRequests),
    WriteRows(RowRequests),
    /// Every row of the file that comes with the job, beside its texts.
    Download(RowRequests, ExportFormat),
    /// Needs no model.
    File(FileTask),
    /// Has the model ready for later.
    Load,
    OpenBundle,
    SaveModels,
    /// Holds the chosen back end's operations to the naive reference.
    CheckBackend,
}

impl Task {
    /// Whether its code is fetched at its first use.
    pub fn is_deferred(&self) -> bool {
        match self {
            Self::Write { request, .. } | Self::Survey(request) => {
                let has_more = |style: &Arc<Style>| {
                    style.depends_on_row()
                        || !style.texts.is_empty()
                        || style.sentence_words.or(style.characters).is_some()
                };
                request.sentence_words.or(request.characters).is_some()
                    || request.style.as_ref().is_some_and(has_more)
            }
            other => {
                matches!(
                    other,
                    Self::Align { .. }
                        | Self::File(_)
                        | Self::Suggest(_)
                        | Self::WriteRows(_)
                        | Self::Download(..)
                        | Self::CheckBackend
                )
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Message {
    /// The worker starts asynchronously, and would miss an order sent before this.
    Ready,
    /// Sent by the worker's loader.
    Crashed,
    Downloading {
        model: String,
        bytes: usize,
    },
    /// The models that need no download.
    Cached(Vec<String>),
    Reply {
        id: u32,
        is_last: bool,
        reply: Box<Reply>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    /// The text so far, by pass.
    Drafts(Vec<String>),
    Written(Box<Answer>),
    /// The shortest and longest text.
    Range(Option<[usize; 2]>),
    Plans(Vec<(String, Option<f32>)>),
    Suggestions(Suggestions),
    /// Some more rows, by their numbers.
    Rows(Vec<(usize, Outcome)>),
    Progress(Progress),
    /// The reader's JSON.
    Read(String),
    /// The address of a file to download.
    Made(String),
    Bundle(Box<Model>),
    Saved,
    Checked(Vec<String>),
    Failed(Failure),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    /// False where the request itself is at fault.
    pub is_transient: bool,
}

impl Failure {
    pub fn transient(message: impl ToString) -> Self {
        Self { message: message.to_string(), is_transient: true }
    }

    pub fn permanent(message: impl ToString) -> Self {
        Self { message: message.to_string(), is_transient: false }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::permanent(error)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: Text,
    /// The count of words that the model predicted for itself, and then aimed at.
    pub predicted_words: Option<usize>,
    pub milliseconds: f64,
    pub backend: String,
    /// Why the GPU was given up.
    pub fallback: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RowRequests {
    /// For each request that has none.
    pub style: Arc<Style>,
    /// The visitor's alone, which goes over a request's own.
    pub own: Arc<Style>,
    /// Of a workbook.
    pub sheet: Option<String>,
    /// The sheet's.
    pub typical: Vec<(String, String)>,
    /// By the rows' numbers.
    pub requests: Vec<(usize, Request)>,
}

pub type Outcome = Result<Response, String>;

/// Of a download.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub written: usize,
    /// Of those, the rows that have no text.
    pub failed: usize,
    /// Its line and its cause.
    pub first_failure: Option<String>,
}

/// Work for the reader, on the file that comes with the job.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileTask {
    ReadSheet {
        sheet: Option<String>,
    },
    /// What the table is, by the hints of the visitor's style.
    Consult {
        sheet: Option<String>,
        hints: Arc<Style>,
    },
    Prompt {
        sheet: Option<String>,
        with_rows: bool,
    },

    ReadStyle {
        columns: Vec<String>,
    },
    WriteStyle(Arc<Style>),
}
