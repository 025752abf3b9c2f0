//! The limits on facts, and why facts are refused.

/// The most facts in one request.
pub const MAX_FACTS: usize = 200;
/// The most characters in one name or value.
pub const MAX_VALUE_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FactsError {
    #[error("there are no facts; write them like name[The Kiln], food[Indian]")]
    Empty,
    #[error("there are more than {MAX_FACTS} facts")]
    TooMany,
    #[error("\"{0}\" is not a fact; write it as slot[value], like food[Indian]")]
    NotASlot(String),
    #[error("\"{0}\" is not a triple; write it as subject | predicate | object")]
    NotATriple(String),
    #[error("fact {fact} has no {role}")]
    EmptyPart { fact: usize, role: &'static str },
    #[error("the value of \"{0}\" has no closing ]")]
    Unclosed(String),
    #[error("fact {0} has no slot name")]
    NoName(usize),
    #[error("\"{0}\" has no value")]
    NoValue(String),
    #[error("\"{0}\" is given twice")]
    Repeated(String),
    #[error("fact {0} is longer than {MAX_VALUE_CHARS} characters")]
    TooLong(usize),
    #[error("fact {0} holds a line break or another control character")]
    ControlCharacter(usize),
    #[error("this model does not know the slot \"{slot}\"; it knows {known}")]
    UnknownSlot { slot: String, known: String },
    #[error("this model does not know the value \"{value}\" for {slot}; it knows {known}")]
    UnknownValue { slot: String, value: String, known: String },
}

/// Checks one part of fact `number` (from 1) against the limits.
pub(crate) fn check_part(number: usize, part: &str) -> Result<(), FactsError> {
    if part.len() > MAX_VALUE_CHARS && part.chars().nth(MAX_VALUE_CHARS).is_some() {
        Err(FactsError::TooLong(number))
    } else if part.chars().any(char::is_control) {
        Err(FactsError::ControlCharacter(number))
    } else {
        Ok(())
    }
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
