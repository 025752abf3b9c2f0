//! A message: its wordings, and the figures behind them.

use crate::value::Value;

/// A message's wordings for where its measure has just been named.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Phrases {
    /// For just after the figure, or after "that is": "up {} from {from}".
    pub attached: String,
    /// What follows "that is", where it names the measure and so may stand further from the figure.
    pub named: Option<String>,
    /// For after a message that "and" would join badly: "after a rise of {}".
    pub continued: Option<String>,
    /// With a verb of its own, for after a sentence that had "is": "marked a rise of {}".
    pub varied: Option<String>,
}

impl Phrases {
    pub fn map(&self, mut change: impl FnMut(&str) -> String) -> Self {
        let [named, continued, varied] =
            [&self.named, &self.continued, &self.varied].map(|own| own.as_deref().map(&mut change));
        Self { attached: change(&self.attached), named, continued, varied }
    }
}

/// Its wordings are written as a style's are.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    /// What `{}` stands for in them. They have none where this is `None`.
    pub value: Option<Value>,
    /// What `{}` stands for in a user's own wording: "up 63%".
    pub gist: String,
    /// What a condition sees of it.
    pub figure: f64,
    /// What the other names in braces stand for.
    pub parts: Vec<(&'static str, Value)>,
    /// For any place in a text.
    pub alone: String,
    /// What attaches the figure to the end of that: ", at".
    pub link: &'static str,
    pub near: Phrases,
    /// The figures behind it, by their names in a response.
    pub evidence: Vec<(&'static str, f64)>,
}
