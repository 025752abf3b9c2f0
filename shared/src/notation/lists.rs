//! Facts as people list them: with bullets, and as `Name: Maria` lines.

use crate::facts::{Slot, slot_key};

/// A line above a record's pairs is its name only if it is no longer than this.
const MAX_NAME_WORDS: usize = 8;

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

/// One `name: value`, `name = value` or `name - value`, by the first of these `marks`. The value may be empty.
fn pair(text: &str, marks: &[&str]) -> Option<Slot> {
    let (at, mark) = marks.iter().filter_map(|mark| Some((text.find(mark)?, mark))).min()?;
    let (name, value) = (&text[..at], &text[at + mark.len()..]);
    let is_name =
        name.contains(char::is_alphabetic) && !name.contains(['[', '|', '{', '\t']) && name.len() <= 60;
    // "Alien: Covenant | year | 2017" is a triple.
    (is_name && !value.contains('|') && !value.starts_with("//")).then(|| Slot::new(name, value))
}

/// The pairs of one line, which commas or semicolons may part and end.
fn pairs_in(line: &str, has_dashes: bool) -> Option<Vec<Slot>> {
    let first = [&[": "][..], if has_dashes { &["=", " - ", " – ", " — "] } else { &["="] }, &[":"]]
        .iter()
        .find_map(|marks| pair(line, marks))?;
    let mark = line[first.name.len()..].trim_start().chars().next().filter(|mark| ":=".contains(*mark));
    let marks: &[&str] = match mark {
        Some(':') if !line.contains(": ") => &[":"],
        Some(':') => &[": "],
        Some(_) => &["="],
        None => &[],
    };
    let mut slots = vec![Slot::new(&first.name, "")];
    for (index, piece) in first.value.split_inclusive([',', ';']).enumerate() {
        match (pair(piece, marks).filter(|_| index > 0), slots.last_mut()) {
            (None, Some(last)) => last.value += piece,
            (next, _) => slots.extend(next),
        }
    }
    Some(
        slots
            .iter()
            .map(|slot| Slot::new(&slot.name, slot.value.trim().trim_end_matches([',', ';'])))
            .collect(),
    )
}

/// Whether a line is several pairs, and so may be a whole record.
pub fn has_several_pairs(line: &str) -> bool {
    pairs_in(without_marks(line), false).is_some_and(|slots| slots.len() > 1)
}

/// Each record with its first line, or else the line that is no part of one. A record ends where its first name
/// comes again, or any name after an empty line. Its own name may stand above it, and a list's items under their name.
pub fn records(text: &str) -> Result<Vec<(usize, Vec<Slot>)>, usize> {
    let mut records: Vec<(usize, Vec<Slot>)> = Vec::new();
    let (mut is_after_gap, mut list, mut title) = (true, None::<String>, None::<(usize, String)>);
    // Above lines with colons, a dash belongs to a name.
    let has_dashes = !text.lines().any(|line| line.contains(": "));
    for (typed, number) in text.lines().zip(1..) {
        let typed = typed.replace("**", "");
        let line = without_marks(&typed);
        if line.is_empty() {
            (is_after_gap, list) = (true, None);
            continue;
        }
        if let (Some(name), Some((_, slots))) =
            (list.as_ref().filter(|_| !line.contains(':')), records.last_mut())
            && (line != typed.trim_end()
                || line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(". "))
        {
            let unnumbered = line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok());
            slots.push(Slot::new(name, unnumbered.map_or(line, |(_, item)| item)));
            continue;
        }
        let Some(found) = pairs_in(line, has_dashes) else {
            let is_name = is_after_gap
                && title.is_none()
                && !line.contains(['[', '|', '{'])
                && line.split(' ').count() <= MAX_NAME_WORDS;
            title = Some((
                is_name.then_some(number).ok_or(number)?,
                line.trim_start_matches(['#', ' ']).to_owned(),
            ));
            continue;
        };
        list = found.last().filter(|slot| slot.value.is_empty()).map(|slot| slot.name.clone());
        let is_again =
            |slots: &[Slot]| slots.iter().any(|known| slot_key(&known.name) == slot_key(&found[0].name));
        match (title.take(), records.last_mut()) {
            (Some((number, name)), _) => records.push((number, [vec![Slot::new("", &name)], found].concat())),
            (None, Some((_, slots))) if !is_again(if is_after_gap { slots } else { &slots[..1] }) => {
                slots.extend(found)
            }
            (None, _) => records.push((number, found)),
        }
        is_after_gap = false;
    }
    for (_, slots) in &mut records {
        // Above a record that has a name, the line is only a title.
        let has_name = slots.iter().any(|slot| slot_key(&slot.name) == "name");
        slots
            .iter_mut()
            .filter(|slot| slot.name.is_empty() && !has_name)
            .for_each(|slot| slot.name = "name".to_owned());
        slots.retain(|slot| !slot.name.is_empty() && !slot.value.is_empty());
    }
    title.map_or(Ok(records), |(number, _)| Err(number))
}

/// The slots of a text that is two or more pairs.
pub fn pairs(text: &str) -> Option<Vec<Slot>> {
    let slots: Vec<Slot> = records(text).ok()?.into_iter().flat_map(|(_, slots)| slots).collect();
    let is_several = slots.len() > 1 || text.trim().contains('\n') && !slots.is_empty();
    is_several.then_some(slots)
}
