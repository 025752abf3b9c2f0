//! The messages between the page and the worker, sent as JSON.

use serde::{Deserialize, Serialize};
use shared::{
    facts::Schema,
    generate::{Request, Response},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// A folder under `models/`.
    pub model: String,
    pub request: Request,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reply {
    /// The worker starts asynchronously, and would miss a job sent before this.
    Ready,
    Downloading {
        bytes: usize,
        total: usize,
    },
    Done(Box<Answer>),
    Failed {
        message: String,
        schema: Option<Schema>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub response: Response,
    pub milliseconds: f64,
    /// The slots and values that the model knows, unless it takes any.
    pub schema: Option<Schema>,
}
