//! What each model's path is given.

use super::{Request, Session};
use crate::{facts::Facts, inspect::Watch, plan::Plan, table::style::Style};

/// A request that has been read and planned.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub session: &'a Session,
    pub facts: &'a Facts,
    pub plan: &'a Plan,
    /// What is left of the request's style once it has made the facts.
    pub style: &'a Style,
    pub request: &'a Request,
    pub watch: Watch<'a>,
}
