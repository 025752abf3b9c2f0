//! The items of a cell that holds several.

use super::place::is_region;
use crate::english::is_name_suffix;

/// A comma inside a name parts nothing: "Acme, Inc." and "Austin, Texas" are one item each.
pub fn list_items<'a>(cell: &'a str, separator: &str) -> Vec<&'a str> {
    // As Python and JSON write a list.
    if let Some(inside) = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let items = inside.split(separator).map(|item| item.trim().trim_matches(['\'', '"']));
        return items.filter(|item| !item.is_empty()).collect();
    }
    let pieces: Vec<&str> = cell.split(separator).collect();
    // In a list of countries, any that is not known would pass for a town.
    let are_towns = pieces
        .chunks(2)
        .all(|pair| matches!(pair, [town, region] if !is_region(town.trim()) && is_region(region.trim())));
    let (mut spans, mut start) = (Vec::<(usize, usize)>::new(), 0);
    for (place, piece) in pieces.iter().enumerate() {
        let is_decimal = cell.contains(", ")
            && piece.starts_with(|c: char| c.is_ascii_digit())
            && cell[..start].trim_end_matches(',').ends_with(|c: char| c.is_ascii_digit());
        let goes_on = separator.trim() == ","
            && (is_decimal || is_name_suffix(piece.trim()) || are_towns && place % 2 == 1);
        match spans.last_mut() {
            Some(last) if goes_on => last.1 = start + piece.len(),
            _ => spans.push((start, start + piece.len())),
        }
        start += piece.len() + separator.len();
    }
    let items = spans.into_iter().map(|(start, end)| cell[start..end].trim().trim_start_matches("and "));
    items.filter(|item| !item.is_empty()).collect()
}

#[test]
fn a_comma_inside_a_name_parts_nothing() {
    for (cell, items) in [
        ("oak, ash, and elm", &["oak", "ash", "elm"][..]),
        ("['oak', 'ash']", &["oak", "ash"]),
        ("Tern, Inc., Gull, LLC, Rook", &["Tern, Inc.", "Gull, LLC", "Rook"]),
        ("Reno, Nevada, Lyon, France", &["Reno, Nevada", "Lyon, France"]),
        ("flour, 1,5 g yeast", &["flour", "1,5 g yeast"]),
        ("Spain, France", &["Spain", "France"]),
    ] {
        assert_eq!(list_items(cell, ","), items);
    }
}
