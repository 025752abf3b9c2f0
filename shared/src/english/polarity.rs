//! Yes and no.

use super::Feature;

/// What a yes/no value means, or `None` for any other value.
pub fn as_flag(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

pub fn is_negation(word: &str) -> bool {
    Feature::Negation.marks(word)
}
