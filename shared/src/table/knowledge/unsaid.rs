//! The columns that a person would leave out of a text.

use super::surveyed::Column;
use crate::{
    english::listed,
    facts::{MAX_VALUE_CHARS, excerpt},
    order::Order,
    table::{
        style::{Kind, Style, in_braces},
        unnamed_column,
    },
};

/// A note names no more columns.
const MOST_LISTED: usize = 40;
/// A wide table's text says so many columns, besides its subject.
const MOST_SAID: usize = 10;
/// Columns with fewer distinct values may be alike by chance.
const TELLING_VALUES: usize = 5;
const PICTURES: [&str; 6] = [".jpg", ".jpeg", ".png", ".gif", ".svg", ".webp"];

fn is_address(column: &Column) -> bool {
    let is_link = |cell: &str| {
        cell.starts_with("http") && cell.contains("://")
            || PICTURES.iter().any(|ending| cell.ends_with(ending))
    };
    !column.header.has("website homepage site web") && column.found.tally.is_mostly(&is_link)
}

fn is_key(column: &Column) -> bool {
    let header = &column.header;
    header.ends_in("id uid uuid guid fips geoid slug handle") && !column.keys().is_yes_no()
        || column.title == unnamed_column(0)
}

fn is_coordinate(column: &Column, all: &[Column]) -> bool {
    let has_both = ["x", "y"].iter().all(|axis| all.iter().any(|other| other.header.is(&[axis])));
    let has_partner = all.iter().filter(|other| other.header.is_coordinate()).count() > 1;
    column.header.is_coordinate()
        && column.is(&[Kind::Number, Kind::Identifier, Kind::Text])
        && has_partner
        && (has_both || column.title.len() > 1)
}

fn repeats(column: &Column, earlier: &[Column]) -> bool {
    let cells = || column.found.tally.values();
    cells().count() >= TELLING_VALUES && earlier.iter().any(|other| other.found.tally.values().eq(cells()))
}

/// Whether it is the year, the month or the day of the table's own date, as its years show.
pub fn is_part_of_date(column: &Column, all: &[Column]) -> bool {
    let called = |name: &str| all.iter().find(|other| other.header.is(&[name]));
    column.header.is(&["year", "month", "day of month", "day of year"])
        && called("date").zip(called("year")).is_some_and(|(date, year)| {
            date.is(&[Kind::Date])
                && date.found.tally.values().all(|day| year.found.tally.values().any(|own| day.contains(own)))
                && year.found.tally.values().all(|own| date.found.tally.values().any(|day| day.contains(own)))
        })
}

/// Marks them in the style, and gives the notes that list them. `is_wanted` holds of a column that must be said.
pub fn leave_unsaid(style: &mut Style, columns: &[Column], is_wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let kept: Vec<String> =
        style.subject_columns().into_iter().chain(style.scene.as_deref()).map(str::to_owned).collect();
    let planned: Vec<String> = style.plan.iter().flatten().flatten().cloned().collect();
    let is_open = |column: &&Column| {
        !kept.iter().any(|name| name == column.name) && !is_wanted(column.name) && column.is_said(style)
    };
    let (mut idle, mut said) = (Vec::<&str>::new(), Vec::<&Column>::new());
    for (place, column) in columns.iter().enumerate().filter(|(_, column)| is_open(column)) {
        let is_planned = planned.iter().any(|name| name == column.name);
        let is_idle = is_key(column)
            || is_address(column)
            || column.found.tally.values().any(|cell| cell.len() >= MAX_VALUE_CHARS)
            || is_coordinate(column, columns)
            || is_part_of_date(column, columns)
            || repeats(column, &columns[..place]);
        match is_idle && !is_planned {
            true => idle.push(column.name),
            false => said.push(column),
        }
    }
    if said.is_empty() {
        idle.clear();
    }
    let rows = columns.iter().map(|column| column.found.tally.filled).max().unwrap_or(0);
    let place = |column: &Column| planned.iter().position(|name| name == column.name).unwrap_or(usize::MAX);
    said.order_by_key(|column| (place(column), 2 * column.found.tally.filled < rows, !column.is_clear));
    // Beside a kind's own wordings, a wide table's other columns would only spoil the text.
    let most = if said.len() > MOST_SAID && planned.len() >= MOST_SAID / 2 {
        MOST_SAID.min(planned.len())
    } else {
        MOST_SAID
    };
    let is_inserted = |column: &Column| {
        let says = said
            .iter()
            .take(most)
            .filter_map(|host| style.column(host.name))
            .flat_map(|keys| keys.phrases().take(1));
        says.flat_map(|say| in_braces(say)).any(|name| name == column.name)
    };
    let surplus: Vec<&str> =
        said.iter().skip(most).filter(|column| !is_inserted(column)).map(|column| column.name).collect();
    idle.iter().chain(&surplus).for_each(|name| style.column_mut(name).skip = Some(true));
    let note = |(names, reason): (&Vec<&str>, &str)| {
        let quoted = names.iter().take(MOST_LISTED).map(|name| format!("\"{}\"", excerpt(name)));
        let others = (names.len() > MOST_LISTED)
            .then(|| format!("{} more, which `sayso style` lists", names.len() - MOST_LISTED));
        let names: Vec<String> = quoted.chain(others).collect();
        (!names.is_empty()).then(|| {
            format!(
                "{reason}, unless a style's plan names them: {}",
                listed(names.iter().map(String::as_str))
            )
        })
    };
    [
        (&idle, "keys, coordinates, links, long prose and repeated columns are not said"),
        (&surplus, "to keep the texts short, some columns are not said"),
    ]
    .into_iter()
    .filter_map(note)
    .collect()
}
