//! Finds whether a column's cells are lists, and what parts their items.

use indexmap::IndexSet;

use crate::{
    english::has_given_name,
    table::{header::Header, tally::Tally},
    value::{is_inverted_name, list_items},
};

/// A list's items are no longer than this.
const MAX_ITEM_WORDS: usize = 4;

/// Items show that they are such by a plural name, by brackets, or by also standing alone.
pub fn separator(header: &Header, tally: &Tally) -> Option<&'static str> {
    let is_list = |separator: &&str| {
        let several = || {
            tally.values().filter(|cell| cell.contains(separator) && list_items(cell, separator).len() > 1)
        };
        let items: IndexSet<&str> = several().flat_map(|cell| list_items(cell, separator)).collect();
        let alone = tally.values().filter(|cell| items.contains(cell)).count();
        let is_bracketed = tally.values().all(|cell| cell.starts_with('[') && cell.ends_with(']'));
        let is_named = header.is_plural()
            && !header.names_a_category()
            && !header.has("details coordinates dimensions")
            && *separator != "/";
        let are_short = items.iter().all(|item| item.split(' ').count() <= MAX_ITEM_WORDS);
        // "Quill, Ada" is one author, and "Ada, Bo" are two.
        let may_be_one_name = |cell: &str| match is_inverted_name(cell) {
            Some(true) => true,
            Some(false) => header.names_people() && !cell.split(", ").all(has_given_name),
            None => false,
        };
        !items.is_empty()
            && are_short
            && !(*separator == "," && several().all(may_be_one_name))
            && (is_named
                || is_bracketed
                || header.names_people() && items.iter().all(|item| is_inverted_name(item) == Some(true))
                || alone > 1 && 3 * alone >= 2 * items.len() && !header.has("location address place"))
    };
    // The semicolon of "&amp;" and the slash of "</p>" part nothing.
    let has_markup = tally.values().any(|cell| cell.contains("</") || cell.contains("&amp;"));
    [";", "|", ",", "/"].into_iter().filter(|separator| !has_markup || "|,".contains(separator)).find(is_list)
}
