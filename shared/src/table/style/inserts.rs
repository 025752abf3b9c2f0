//! The other columns that a wording says.

/// The first of the private characters that stand for a wording's inserts.
const FIRST_MARK: u32 = 0xf0000;

/// What stands in a wording for another column's value.
pub fn insert_mark(index: usize) -> char {
    char::from_u32(FIRST_MARK + index as u32).expect("a wording has few inserts")
}

pub fn insert_index(mark: char) -> Option<usize> {
    u32::from(mark).checked_sub(FIRST_MARK).map(|index| index as usize)
}

/// The names in a pattern or a wording. That of `{}` is empty.
pub fn in_braces(text: &str) -> Vec<&str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}
