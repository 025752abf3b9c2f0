//! The messages between the page and the worker, as JSON. A job comes as `[json, ...files]`.

use serde::{Deserialize, Serialize};
use shared::generate::{GivenFacts, Planner, Request, Response, Text};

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
    /// What can wait: times the back ends on this request, and finds the writer's range of lengths.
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
    /// Of the last file that comes with the job.
    ReadRows {
        subject: Option<String>,
    },
    /// Writes each row of that file under the plan of `like`.
    WriteRows {
        subject: Option<String>,
        like: Request,
    },
    OpenBundle,
    SaveModels,
    /// Holds the chosen back end's operations to the naive reference.
    CheckBackend,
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
    /// The writer's shortest and longest text.
    Range(Option<[usize; 2]>),
    Plans(Vec<(String, Option<f32>)>),
    Rows(Sheet),
    /// Rows written so far.
    Progress(usize),
    RowsWritten(Texts),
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
    /// The papers' measures of control, each by its name.
    pub measures: Vec<(String, String)>,
    pub milliseconds: f64,
    pub backend: String,
    /// Why the GPU was given up.
    pub fallback: Option<String>,
}

/// What a file holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub rows: usize,
    pub columns: Vec<String>,
    pub text_column: Option<String>,
    /// The first good rows, by line.
    pub sample: Vec<(usize, GivenFacts)>,
    pub bad_rows: usize,
    /// Of the first bad ones.
    pub faults: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    pub csv: String,
    pub failed: usize,
    /// The first rows, by line.
    pub sample: Vec<(usize, Result<Response, String>)>,
}
