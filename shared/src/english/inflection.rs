//! What the forms of nouns and verbs have in common.

/// Enough of a lower-case word to match its other forms: "produced" and "producer" share one.
pub fn stem(word: &str) -> &str {
    let bare = ["ing", "ed", "er", "or", "es", "s", "e", "y"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|rest| rest.len() >= 3));
    let bare = bare.unwrap_or(word);
    bare.char_indices().nth(5).map_or(bare, |(end, _)| &bare[..end])
}

/// The regular plural of a noun, and the regular third person of a verb.
pub(super) fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|ending| word.ends_with(ending)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}
