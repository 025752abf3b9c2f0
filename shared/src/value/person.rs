//! People's names as catalogues sort them: "Quill, Ada".

use crate::english::{has_given_name, has_honorific, is_name_suffix};

/// The surname and the given names of a cell with one comma, if each could be such.
fn parts(cell: &str) -> Option<(&str, &str)> {
    let (surname, given) = cell.split_once(", ")?;
    let mut words = surname.split(' ').rev();
    let is_surname = words.next()?.starts_with(char::is_uppercase)
        && words.all(|word| {
            word.starts_with(char::is_lowercase) || ["Van", "Von", "De", "Le", "La"].contains(&word)
        });
    let is_given = given.starts_with(char::is_uppercase) && !given.contains(',') && !is_name_suffix(given);
    (is_surname && is_given).then_some((surname, given))
}

/// `None` where it cannot be one person's name, and otherwise whether it surely is: "Ada, Bo" may be two people.
pub fn is_inverted_name(cell: &str) -> Option<bool> {
    let (surname, given) = parts(cell)?;
    let first = given.split(' ').next().unwrap_or(given);
    let is_initial = first.split('.').all(|letters| letters.chars().count() <= 1);
    Some(is_initial || has_honorific(given) || has_given_name(first) && !has_given_name(surname))
}

/// "Quill, Ada (editor)" as "Ada Quill (editor)".
pub fn given_name_first(cell: &str) -> String {
    let Some((surname, given)) = parts(cell).filter(|_| is_inverted_name(cell) == Some(true)) else {
        return cell.to_owned();
    };
    let (given, remark) = given.split_at(given.find(" (").unwrap_or(given.len()));
    format!("{given} {surname}{remark}")
}

#[test]
fn turns_only_what_can_be_one_name() {
    assert_eq!(
        ["van Dorn, Ada M. (editor)", "Ada Quill, Bo Lind", "Tern, Inc.", "Lind, Rook"].map(given_name_first),
        ["Ada M. van Dorn (editor)", "Ada Quill, Bo Lind", "Tern, Inc.", "Lind, Rook"]
    );
    assert_eq!(["Quill, A.", "Ada, Bo", "Ada Quill"].map(is_inverted_name), [Some(true), Some(false), None]);
}
