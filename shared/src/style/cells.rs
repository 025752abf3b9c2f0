//! From one cell to the values that a text says.

use super::{
    dates::DatePattern,
    keys::{ColumnStyle, Kind, LetterCase},
    numbers::{NumberFormat, number_of, with_decimal_point},
};
use crate::{
    english::{Date, as_flag, capitalized, is_function_word},
    facts::excerpt,
};

/// What a cell of a yes/no column means.
pub fn flag_of(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "1" | "1.0" | "y" | "t" | "✓" | "✔" => Some(true),
        "0" | "0.0" | "n" | "f" | "✗" | "✘" => Some(false),
        other => as_flag(other),
    }
}

pub(super) struct Value {
    pub text: String,
    /// Whether it is said as it stands, even where it is spelled "No".
    pub is_literal: bool,
    /// Whether it is not of its column's kind, so that the column's wording may not suit it.
    pub is_odd: bool,
}

/// Whether a cell is not of its column's kind.
pub fn is_odd(column: &ColumnStyle, cell: &str) -> bool {
    column.read(cell).map_or(true, |values| values.iter().any(|value| value.is_odd))
}

fn in_case(text: &str, case: LetterCase) -> String {
    let lower = text.to_lowercase();
    let word = |(index, word): (usize, &str)| match index > 0 && is_function_word(word.trim_end()) {
        true => word.to_owned(),
        false => capitalized(word),
    };
    match case {
        LetterCase::Lower => lower,
        LetterCase::Title => lower.split_inclusive([' ', '-', '/', '(']).enumerate().map(word).collect(),
    }
}

impl ColumnStyle {
    fn mapped(&self, cell: &str) -> Option<&String> {
        let in_any_case = || self.values.iter().find(|(key, _)| key.to_lowercase() == cell.to_lowercase());
        self.values.get(cell).or_else(|| in_any_case().map(|(_, value)| value))
    }

    /// The value as its kind reads it, or `None` if it is not of that kind.
    fn of_kind(&self, cell: &str) -> Result<Option<String>, String> {
        let cell = if self.decimal == Some(',') { &with_decimal_point(cell) } else { cell };
        let has_digit = cell.contains(|c: char| c.is_ascii_digit());
        Ok(match (&self.date, &self.number, self.kind) {
            _ if self.is_yes_no() => flag_of(cell).map(|holds| if holds { "yes" } else { "no" }.to_owned()),
            (Some(_), ..) if Date::from_iso(cell).is_some() => Some(cell.to_owned()),
            (Some(pattern), ..) => match DatePattern::parse(pattern)?.read(cell) {
                None if DatePattern::is_figures(cell) => {
                    return Err(format!("\"{}\" is no date in the order {pattern}", excerpt(cell)));
                }
                // A bare year suits any wording of a date.
                None if cell.len() == 4 && number_of(cell).is_some() => Some(cell.to_owned()),
                date => date,
            },
            (_, Some(format), _) => number_of(cell)
                .zip(NumberFormat::parse(format).ok())
                .map(|(value, format)| format.write(value)),
            (.., Some(kind @ (Kind::Count | Kind::Number | Kind::Year))) => {
                number_of(cell).map(|value| match () {
                    () if cell.contains(['e', 'E']) && (1e-6..1e15).contains(&value.abs()) => {
                        value.to_string()
                    }
                    () if cell.starts_with('.') => format!("0{cell}"),
                    () if kind == Kind::Number => cell.to_owned(),
                    () => cell.trim_end_matches(".0").to_owned(),
                })
            }
            (.., Some(Kind::Amount | Kind::Date)) => has_digit.then(|| cell.to_owned()),
            _ => Some(self.case.map_or_else(|| cell.to_owned(), |case| in_case(cell, case))),
        })
    }

    fn value(&self, cell: &str) -> Result<Option<Value>, String> {
        let (text, is_odd) = match self.mapped(cell) {
            Some(mapped) => (mapped.trim().to_owned(), false),
            None if self.missing.iter().any(|marker| marker == cell) => return Ok(None),
            None => self.of_kind(cell)?.map_or_else(|| (cell.to_owned(), true), |text| (text, false)),
        };
        let is_literal = !self.is_yes_no() && (self.kind.is_some() || self.say.is_some());
        let phrase =
            as_flag(&text).filter(|_| !is_literal).map(|holds| if holds { &self.yes } else { &self.no });
        let is_silent = text.is_empty()
            || phrase.is_some_and(|phrase| phrase.as_deref().is_some_and(|phrase| phrase.trim().is_empty()));
        Ok((!is_silent).then_some(Value { text, is_literal, is_odd }))
    }

    /// None for a missing value, and several for a list.
    pub(super) fn read(&self, cell: &str) -> Result<Vec<Value>, String> {
        let is_whole = self.mapped(cell).is_some() || self.missing.iter().any(|marker| marker == cell);
        let separator = self.list.as_deref().unwrap_or(",");
        let items: Vec<&str> = match cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            _ if is_whole || !self.is_list() => vec![cell],
            // As Python and JSON write a list.
            Some(inside) => {
                inside.split(separator).map(|item| item.trim().trim_matches(['\'', '"'])).collect()
            }
            None => cell.split(separator).map(|item| item.trim().trim_start_matches("and ")).collect(),
        };
        items
            .into_iter()
            .filter(|item| !item.is_empty())
            .filter_map(|item| self.value(item).transpose())
            .collect()
    }
}
