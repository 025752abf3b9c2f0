use crate::message::{Measure, Phrases};

/// How a message is said near the figure that it is about.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Placements {
    /// That figure's column.
    pub host: String,
    pub near: Phrases,
    pub measure: Measure,
    /// Of Sayso's own wording, what attaches the figure to its end. That wording names the measure.
    pub link: Option<&'static str>,
    pub is_change: bool,
    /// What tells its rows from another message's, and the insert that names them.
    pub peers: Option<[String; 2]>,
}
