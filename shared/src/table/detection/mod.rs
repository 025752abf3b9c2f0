//! Decides what a column holds, from its header and all its own cells.

mod column;
mod dates;
mod figures;
mod flags;
mod lists;
mod missing;
mod words;

pub use column::{Detected, Hint};
pub use words::name_american_states;

use super::{
    header::Header,
    style::{ColumnStyle, Kind},
    tally::Tally,
};
use crate::value::without_markup;

pub fn detect(name: &str, tally: Tally, hint: &Hint) -> Detected {
    let header = Header::new(hint.name.as_deref().unwrap_or(name));
    let style = ColumnStyle { name: hint.name.clone(), ..ColumnStyle::default() };
    let mut column = Detected {
        style,
        tally,
        date_patterns: Vec::new(),
        has_unsure_figures: false,
        has_formats: hint.has_formats,
    };
    column.style.missing = missing::markers(&header, &column.tally);
    column.tally.remove(&column.style.missing);
    let kind = match () {
        () if column.tally.values().next().is_none() => Kind::Words,
        // Markup that was typed into a request is the user's own text.
        () if hint.is_alone && column.tally.values().any(|cell| without_markup(cell) != cell) => Kind::Text,
        () if flags::is_yes_no(&header, &column.tally, hint) => Kind::YesNo,
        () if dates::detect(&header, &mut column) => Kind::Date,
        () if let Some(kind) = figures::detect(&header, &mut column, hint) => kind,
        () => {
            let separator = lists::separator(&header, &column.tally).filter(|_| !hint.has_no_lists);
            column.style.list = separator.map(str::to_owned);
            words::detect(&header, &mut column)
        }
    };
    column.style.kind = Some(kind);
    column
}
