//! What the phrasebook cannot settle, and leaves to the model.

use indexmap::IndexMap;

/// Fields past these would tell the model little more about a subject.
const FIELDS_SHOWN: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub prompt: String,
    pub options: Vec<String>,
}

/// The number of the option that was chosen for each question.
pub type Answers = IndexMap<Question, usize>;

impl Question {
    /// Which of the `wordings` in a name's own words says this value?
    pub fn of_wording(name: &str, value: &str, wordings: Vec<String>) -> Self {
        Self { prompt: format!("say {name} = {value}"), options: wordings }
    }

    /// Is this subject a thing (option 0) or a person?
    pub fn of_subject<'a>(name: &str, fields: impl Iterator<Item = &'a str>) -> Self {
        let fields: Vec<&str> = fields.take(FIELDS_SHOWN).collect();
        Self {
            prompt: format!("who {name} : {}", fields.join(", ")),
            options: vec!["thing".to_owned(), "person".to_owned()],
        }
    }
}
