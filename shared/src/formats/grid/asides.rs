//! Finds the rows under a header that are no part of its table: units, totals, headings and notes.

use std::collections::BTreeMap;

use super::{
    cells::{Record, filled},
    header::is_figure,
};
use crate::{
    formats::row::Aside,
    table::Header,
    value::{DecimalMark, Number, is_missing_marker, split_quantity, unit_of},
};

/// More short rows than this at a table's end are its own.
const MAX_NOTE_ROWS: usize = 30;
/// More rows than this that are called a total are things of that name.
const MAX_TOTALS: usize = 100_000;
const NOTE_OPENINGS: [&str; 13] = [
    "source:",
    "sources:",
    "note:",
    "notes:",
    "nb:",
    "data:",
    "last updated",
    "generated ",
    "* ",
    "† ",
    "©",
    "copyright",
    "```",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    /// "Grand total", which nothing else is called.
    Sure,
    /// "Total", which may be a company.
    Sum,
    Mean,
    /// "North total".
    Part,
    /// "Total Recall" or "All staff".
    Possible,
    Nameless,
}

/// What the rows so far hold in one column.
#[derive(Clone, Copy, Default)]
struct Column {
    sum: f64,
    /// Since the last total.
    part: f64,
    figures: usize,
    words: usize,
}

/// Is fed a table's rows in order, and gives each back once it is known to be one of the table's own.
pub struct Sorter {
    columns: Vec<Column>,
    mark: DecimalMark,
    rows: usize,
    /// Rows with few cells, among those that were given back.
    short_rows: usize,
    last_line: usize,
    /// Whether another table has begun.
    has_ended: bool,
    /// The last rows while they may be notes, each with whether empty lines come before it.
    tail: Vec<(Record, bool)>,
    /// Rows that are called a total and do not add up so far.
    doubtful: Vec<(Record, Label)>,
    pub asides: BTreeMap<usize, Aside>,
    /// From a row of units under the header.
    pub units: Vec<Option<String>>,
}

fn first_cell(record: &Record) -> &str {
    record.cells.iter().map(|cell| cell.trim()).find(|cell| !cell.is_empty()).unwrap_or_default()
}

fn opens_like_a_note(record: &Record) -> bool {
    let first = first_cell(record);
    NOTE_OPENINGS
        .iter()
        .any(|opening| first.get(..opening.len()).is_some_and(|own| own.eq_ignore_ascii_case(opening)))
}

/// The units of a row such as `,m,mm,km/h`.
fn units(record: &Record) -> Option<Vec<Option<String>>> {
    let bare: Vec<&str> =
        record.cells.iter().map(|cell| cell.trim().trim_matches(['(', ')', '[', ']'])).collect();
    let is_label = |cell: &str| ["", "-", "–", "unit", "units"].contains(&cell.to_lowercase().as_str());
    let spelled = || bare.iter().filter(|cell| !is_label(cell));
    let known = spelled().filter(|cell| unit_of(cell, true).is_some()).count();
    let are_units =
        is_label(bare.first()?) && known > 0 && spelled().all(|cell| cell.len() <= 16 && !is_figure(cell));
    are_units.then(|| {
        bare.iter()
            .map(|cell| (!is_label(cell)).then(|| unit_of(cell, true).unwrap_or(cell).to_owned()))
            .collect()
    })
}

impl Sorter {
    pub fn new(width: usize, header_line: usize, separator: char) -> Self {
        Self {
            columns: vec![Column::default(); width],
            mark: if separator == ';' { DecimalMark::Comma } else { DecimalMark::Point },
            rows: 0,
            short_rows: 0,
            last_line: header_line,
            has_ended: false,
            tail: Vec::new(),
            doubtful: Vec::new(),
            asides: BTreeMap::new(),
            units: Vec::new(),
        }
    }

    fn figure(&self, cell: &str) -> Option<f64> {
        if Number::plain_decimals(cell)
            .is_some_and(|decimals| decimals == 0 || self.mark == DecimalMark::Point)
        {
            return cell.parse().ok();
        }
        let cell = split_quantity(cell.trim()).map_or(cell.trim(), |(figure, _)| figure);
        let others = [DecimalMark::Point, DecimalMark::Comma].into_iter();
        [self.mark]
            .into_iter()
            .chain(others)
            .find_map(|mark| Number::read(cell, mark))
            .map(|number| number.value())
    }

    fn is_short(&self, record: &Record) -> bool {
        2 * filled(&record.cells) <= self.columns.len()
    }

    /// `None` unless the row has figures, and no words but a total's name.
    fn label(&self, record: &Record) -> Option<Label> {
        let cells = record
            .cells
            .iter()
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty() && !is_missing_marker(cell));
        let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic);
        let mut words = cells.clone().filter(is_word);
        words.clone().nth(1).is_none().then_some(())?;
        let name = words.next().unwrap_or_default().trim_end_matches(':').to_lowercase();
        let label = match name.as_str() {
            "grand total" | "subtotal" | "sub-total" | "sub total" | "totals" => Label::Sure,
            "total" | "sum" | "overall" | "all" | "summe" | "gesamt" | "totale" | "totaal" => Label::Sum,
            "average" | "avg" | "mean" => Label::Mean,
            "" if record.cells.first()?.trim().is_empty() => Label::Nameless,
            _ if name.ends_with(" total") || name.ends_with(" subtotal") => Label::Part,
            _ if name.starts_with("total ") || name.starts_with("all ") => Label::Possible,
            _ => return None,
        };
        cells.clone().any(|cell| self.figure(cell).is_some()).then_some(label)
    }

    /// Whether one of its figures passes a test against its column.
    fn has_figure(&self, record: &Record, test: &dyn Fn(f64, &Column) -> bool) -> bool {
        let mut cells = record.cells.iter().zip(&self.columns);
        cells.any(|(cell, column)| {
            column.figures > 0
                && self.figure(cell).is_some_and(|figure| figure != 0.0 && test(figure, column))
        })
    }

    fn is_total(&self, record: &Record, label: Label, is_last: bool) -> bool {
        // Each figure may have been rounded.
        let is_near = |figure: f64, other: f64| (figure - other).abs() <= 0.005 * other.abs();
        let adds_up = |least: usize| {
            self.has_figure(record, &|figure, column| {
                column.figures >= least && (is_near(figure, column.sum) || is_near(figure, column.part))
            })
        };
        let lacks_words = || {
            let mut cells =
                self.columns.iter().enumerate().map(|(place, column)| (record.cells.get(place), column));
            self.rows > 0
                && cells.any(|(cell, column)| {
                    column.words == self.rows && cell.is_none_or(|cell| cell.trim().is_empty())
                })
        };
        match label {
            Label::Sure => true,
            Label::Part => adds_up(2),
            // One column may add up by chance.
            Label::Possible => {
                let disagrees = self.has_figure(record, &|figure, column| {
                    !is_near(figure, column.sum) && !is_near(figure, column.part)
                });
                adds_up(2) && !disagrees
            }
            Label::Nameless => is_last && adds_up(2),
            // The table may have been cut, or some of its rows hidden.
            Label::Sum => {
                adds_up(1)
                    || lacks_words()
                    || is_last
                        && self
                            .has_figure(record, &|figure, column| column.figures > 1 && figure >= column.sum)
            }
            Label::Mean => {
                lacks_words()
                    || self.has_figure(record, &|figure, column| {
                        (figure - column.sum / column.figures as f64).abs() <= 0.05 * figure.abs()
                    })
            }
        }
    }

    /// Whether it has only fields' usual names, and one where this table has figures.
    fn heads_another_table(&self, record: &Record) -> bool {
        let mut names = record.cells.iter().zip(&self.columns).filter(|(cell, _)| !cell.trim().is_empty());
        filled(&record.cells) > 1
            && names.clone().any(|(_, column)| column.words == 0 && column.figures > 0)
            && names.all(|(cell, _)| !is_figure(cell) && Header::new(cell).is_usual())
    }

    fn count(&mut self, record: &Record) {
        self.rows += 1;
        self.short_rows += usize::from(self.is_short(record));
        for (place, cell) in record
            .cells
            .iter()
            .enumerate()
            .take(self.columns.len())
            .filter(|(_, cell)| !cell.trim().is_empty())
        {
            let figure = (!cell.starts_with(char::is_alphabetic)).then(|| self.figure(cell)).flatten();
            let column = &mut self.columns[place];
            match figure {
                Some(figure) => {
                    *column = Column {
                        sum: column.sum + figure,
                        part: column.part + figure,
                        figures: column.figures + 1,
                        ..*column
                    }
                }
                None => column.words += 1,
            }
        }
    }

    fn keep(&mut self, record: Record, give: &mut dyn FnMut(Record)) {
        self.count(&record);
        give(record);
    }

    pub fn add(&mut self, record: Record, give: &mut dyn FnMut(Record)) {
        let breaks: usize =
            record.cells.iter().map(|cell| cell.bytes().filter(|&byte| byte == b'\n').count()).sum();
        let follows_gap = record.line > std::mem::replace(&mut self.last_line, record.line + breaks) + 1;
        self.has_ended |= follows_gap && self.heads_another_table(&record);
        if self.has_ended {
            self.asides.insert(record.line, Aside::Other);
        } else if record.is_hidden {
            // A total counts it all the same.
            self.count(&record);
            self.asides.insert(record.line, Aside::Hidden);
        } else if let Some(units) = (self.rows == 0 && self.asides.is_empty() && self.tail.is_empty())
            .then(|| units(&record))
            .flatten()
        {
            self.units = units;
            self.asides.insert(record.line, Aside::Units);
        } else if let Some(label) =
            self.label(&record).filter(|_| record.fault.is_none() && self.doubtful.len() < MAX_TOTALS)
        {
            std::mem::take(&mut self.tail).into_iter().for_each(|(record, _)| self.keep(record, give));
            match label {
                _ if self.is_total(&record, label, false) => {
                    self.columns.iter_mut().for_each(|column| column.part = 0.0);
                    self.asides.insert(record.line, Aside::Total);
                }
                Label::Part | Label::Possible => self.keep(record, give),
                _ => self.doubtful.push((record, label)),
            }
        } else if self.rows > 0
            && (opens_like_a_note(&record)
                || self.is_short(&record) && !record.cells.iter().any(|cell| is_figure(cell)))
        {
            self.tail.push((record, follows_gap));
            if self.tail.len() > MAX_NOTE_ROWS {
                let (oldest, _) = self.tail.remove(0);
                self.keep(oldest, give);
            }
        } else {
            std::mem::take(&mut self.tail).into_iter().for_each(|(record, _)| self.keep(record, give));
            self.keep(record, give);
        }
    }

    /// How many of the last short rows are the table's own. A row with only its name is one.
    fn rows_before_notes(&self) -> usize {
        let has_words_among_figures = |record: &Record| {
            let mut cells = record.cells.iter().zip(&self.columns);
            cells.any(|(cell, column)| column.words == 0 && column.figures > 1 && cell.trim().contains(' '))
        };
        let records =
            || self.tail.iter().map(|(record, _)| record).filter(|record| !opens_like_a_note(record));
        let is_scattered = records().any(has_words_among_figures)
            || records()
                .filter(|record| record.cells.first().is_some_and(|first| first.trim().is_empty()))
                .count()
                > 1;
        let is_note = |(record, follows_gap): &(Record, bool)| {
            let words = first_cell(record).split(' ').count();
            opens_like_a_note(record)
                || self.short_rows == 0
                    && (is_scattered
                        || *follows_gap && words > 2
                        || words > 4 && first_cell(record).ends_with('.'))
        };
        self.tail.iter().position(is_note).unwrap_or(self.tail.len())
    }

    pub fn finish(&mut self, give: &mut dyn FnMut(Record)) {
        let notes = self.tail.split_off(self.rows_before_notes());
        let first_note = notes.first().map_or(usize::MAX, |(record, _)| record.line);
        self.asides.extend(notes.iter().map(|(record, _)| (record.line, Aside::Note)));
        std::mem::take(&mut self.tail).into_iter().for_each(|(record, _)| self.keep(record, give));
        for (record, label) in std::mem::take(&mut self.doubtful) {
            let is_last = record.line == self.last_line || record.line + 2 >= first_note;
            match self.is_total(&record, label, is_last) {
                true => _ = self.asides.insert(record.line, Aside::Total),
                false => give(record),
            }
        }
    }

    /// What was passed over.
    pub fn notes(&self) -> Vec<String> {
        let note = |(aside, one, several): (Aside, &str, &str)| {
            let lines: Vec<String> = self
                .asides
                .iter()
                .filter(|found| *found.1 == aside)
                .map(|found| found.0.to_string())
                .collect();
            match &lines[..] {
                [] => None,
                [line] => Some(format!("line {line} {one}")),
                [first @ .., last] if lines.len() <= 6 => {
                    Some(format!("lines {} and {last} {several}", first.join(", ")))
                }
                _ => Some(format!("lines {} and {} more {several}", lines[..5].join(", "), lines.len() - 5)),
            }
        };
        [
            (Aside::Units, "is read as the columns' units", ""),
            (Aside::Hidden, "is hidden, and gets no text", "are hidden, and get no text"),
            (
                Aside::Other,
                "starts another table, which is not read",
                "hold another table, which is not read; give it a sheet or a file of its own",
            ),
            (Aside::Total, "is a total, and gets no text", "are totals, and get no text"),
            (
                Aside::Note,
                "is taken for a note under the table, and is passed over",
                "are taken for notes under the table, and are passed over",
            ),
        ]
        .into_iter()
        .filter_map(note)
        .collect()
    }
}
