//! Facts as people list them: with bullets, and as `Name: Maria` lines.

use crate::facts::Slot;

/// A line without its bullet or number, and without the bars around a row of Markdown.
pub fn without_marks(line: &str) -> &str {
    let line = line.trim();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [". ", ") "].iter().find_map(|mark| unnumbered.strip_prefix(mark));
    // "1. FC Köln" is a name, so a number counts only before a pair.
    let numbered = numbered.filter(|rest| unnumbered != line && rest.contains(": "));
    let bulleted = ["- ", "* ", "• ", "– ", "· "].iter().find_map(|bullet| line.strip_prefix(bullet));
    let barred = || line.strip_prefix('|')?.strip_suffix('|');
    bulleted.or(numbered).or_else(barred).map_or(line, str::trim)
}

/// One `name: value`. The value may be empty.
pub fn pair(line: &str) -> Option<Slot> {
    let line = line.replace("**", "");
    let line = without_marks(&line);
    let (name, value) = line.split_once(':')?;
    let is_name =
        name.contains(char::is_alphabetic) && !name.contains(['[', '|', '{', '\t']) && name.len() <= 60;
    // "Alien: Covenant | year | 2017" is a triple.
    (is_name && !value.contains('|') && !value.starts_with("//")).then(|| Slot::new(name, value))
}

/// Two or more pairs, each on its line, or on one line between semicolons or commas.
pub fn pairs(text: &str) -> Option<Vec<Slot>> {
    let parted_by = |separator: char| {
        let all: Option<Vec<Slot>> =
            text.split(separator).filter(|part| !part.trim().is_empty()).map(pair).collect();
        all.filter(|slots| slots.len() > 1)
    };
    let mut slots = ['\n', ';', ','].into_iter().find_map(parted_by)?;
    slots.retain(|slot| !slot.value.is_empty());
    Some(slots)
}
