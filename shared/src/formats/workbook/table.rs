//! The table on a sheet: its cells as they are shown, with merged ones filled in and hidden ones marked.

use std::{
    collections::{BTreeSet, HashSet},
    ops::Range,
    rc::Rc,
    sync::Arc,
};

use super::{
    book::{Cell, Content, Format, MAX_CELLS, Sheet, too_many_cells},
    footnotes, shown,
};
use crate::{
    formats::{
        error::FileError,
        grid::{
            Grid, Record, SAMPLE_LINES, check_header, cleaned, filled, find_header, grouped, is_subheader,
        },
    },
    table::{Hint, MAX_COLUMNS},
    unicode::{Form, normalized},
    value::{Number, NumberFormat, is_year, split_quantity},
};

pub struct Table {
    /// The last, where it has two.
    pub header_line: usize,
    header: Vec<String>,
    hints: Vec<Hint>,
    records: Arc<Vec<Record>>,
    pub notes: Vec<String>,
}

/// A cell's value, and what is shown where that is more.
fn texts(cell: &Cell, sheet: &Sheet) -> (String, Option<String>) {
    match &cell.content {
        Content::Text(text) => (normalized(text, Form::Nfc), None),
        Content::Runs(runs) => {
            let (value, shown) = footnotes::read(runs);
            (normalized(&value, Form::Nfc), (shown != value).then_some(shown))
        }
        Content::Number(value) => (shown::number(*value, &cell.format, sheet.epoch), None),
        Content::Flag(holds) => (if *holds { "TRUE" } else { "FALSE" }.to_owned(), None),
        Content::Error(error) => (String::new(), Some(error.to_string())),
        Content::Unsaved => (String::new(), None),
    }
}

/// The rows that are not empty, from the column `margin` on.
fn records(sheet: &Sheet, margin: u32) -> Result<Vec<Record>, FileError> {
    let (mut records, mut count) = (Vec::<Record>::new(), 0);
    for cell in sheet.cells.iter().filter(|cell| !cell.content.is_blank()) {
        let (line, column) = (cell.row as usize + 1, (cell.column - margin) as usize);
        if column >= MAX_COLUMNS {
            return Err(FileError::at(line, format!("the sheet has more than {MAX_COLUMNS} columns")));
        }
        if records.last().is_none_or(|last| last.line != line) {
            records.push(Record::new(line, Vec::new()));
        }
        let record = records.last_mut().expect("it was just made");
        count += (column + 1).saturating_sub(record.cells.len());
        (count <= MAX_CELLS).then_some(()).ok_or_else(too_many_cells)?;
        record.cells.resize(record.cells.len().max(column + 1), String::new());
        let (value, shown) = texts(cell, sheet);
        record.cells[column] = value;
        record.shown.extend(shown.map(|shown| (column, shown)));
    }
    records.retain(|record| filled(&record.cells) > 0);
    for rows in &sheet.hidden_rows {
        spanned(&mut records, rows).iter_mut().for_each(|record| record.is_hidden = true);
    }
    Ok(records)
}

fn spanned<'a>(records: &'a mut [Record], rows: &Range<u32>) -> &'a mut [Record] {
    let [start, end] = [rows.start, rows.end.max(rows.start)]
        .map(|row| records.partition_point(|record| record.line <= row as usize));
    &mut records[start..end]
}

/// Gives each row that a merged cell spans its value.
fn fill_merges(records: &mut [Record], sheet: &Sheet, margin: u32) {
    for (rows, columns) in &sheet.merges {
        let (Some(column), [first, others @ ..]) =
            (columns.start.checked_sub(margin), spanned(records, rows))
        else {
            continue;
        };
        let column = column as usize;
        let Some(value) = first.cells.get(column).filter(|_| first.line == rows.start as usize + 1) else {
            continue;
        };
        let stored = first.stored.iter().find(|own| own.0 == column);
        for record in others {
            record.cells.resize(record.cells.len().max(column + 1), String::new());
            record.cells[column].clone_from(value);
            record.stored.extend(stored.cloned());
        }
    }
}

/// The columns that each merged cell of a row spans. One that has the row to itself from the start is a title.
fn groups(record: &Record, sheet: &Sheet, margin: u32) -> Vec<Range<usize>> {
    let own = sheet.merges.iter().filter(|(rows, columns)| {
        rows.start as usize + 1 == record.line && columns.len() > 1 && columns.start >= margin
    });
    let spans = own.map(|(_, columns)| (columns.start - margin) as usize..(columns.end - margin) as usize);
    spans
        .filter(|span| {
            record.cells.get(span.start).is_some_and(|name| !name.is_empty())
                && (span.start > 0 || filled(&record.cells) > 1)
        })
        .collect()
}

/// The header's last line, and its names.
fn header(records: &[Record], sheet: &Sheet, margin: u32) -> Result<(usize, Vec<String>), FileError> {
    let width = records.iter().map(|record| record.cells.len()).max().unwrap_or(0);
    let first: Vec<&Record> = records.iter().filter(|record| !record.is_hidden).take(SAMPLE_LINES).collect();
    let padded = |record: &&Record| {
        record.cells.iter().cloned().chain(std::iter::repeat(String::new())).take(width).collect()
    };
    let sample: Vec<Vec<String>> = first.iter().map(padded).collect();
    let mut index = find_header(&sample);
    let groups_of = |index: usize| groups(first[index], sheet, margin);
    let is_next = |index: usize| first.get(index + 1).is_some_and(|next| next.line == first[index].line + 1);
    while is_next(index) && is_subheader(&sample[index + 1], &sample[index + 2..], &groups_of(index)) {
        index += 1;
    }
    let mut header = sample[index].clone();
    for above in (0..index).rev().take_while(|&above| is_next(above) && !groups_of(above).is_empty()) {
        // A title in parts starts over the first column, and tells no two names apart.
        let are_distinct =
            header.iter().filter(|name| !name.is_empty()).collect::<HashSet<&String>>().len() == header.len();
        if are_distinct && groups_of(above).iter().any(|group| group.start == 0) {
            break;
        }
        header = grouped(&sample[above], &header, &groups_of(above));
    }
    check_header(first[index].line, &header, &sample[index + 1..])?;
    Ok((first[index].line, header))
}

/// What one column's cells are, under the header.
#[derive(Clone, Default)]
struct Column {
    numbers: usize,
    formatted: usize,
    /// The one in which all its numbers are shown, while they agree.
    format: Option<Rc<Format>>,
}

impl Column {
    fn add(&mut self, format: &Rc<Format>) {
        let agrees = self.numbers == 0 || self.format.as_ref().is_some_and(|own| own.code == format.code);
        self.format = (agrees && format.parsed.is_some()).then(|| Rc::clone(format));
        self.numbers += 1;
        self.formatted += usize::from(format.parsed.is_some());
    }

    /// Its format, if a style's `number` could be that, and shows plain figures.
    fn number(&self) -> Option<String> {
        let format = self.format.as_ref()?;
        let shown = NumberFormat::parse(&format.code).ok()?.write(1234.5);
        let is_figure = Number::parse(split_quantity(&shown).map_or(&shown, |(figure, _)| figure)).is_some();
        (is_figure && Some(&shown) == format.parsed.as_ref().map(|own| own.write(1234.5)).as_ref())
            .then(|| format.code.clone())
    }
}

/// Whether a format shows thousands or millions, and does not say so.
fn hides_its_scale(code: &str) -> bool {
    let shown = NumberFormat::of_sheet(code).map(|format| format.write(1e12));
    shown.and_then(|shown| Number::parse(&shown)).is_some_and(|number| number.value() < 1e11)
}

/// The first column of the cells that stand beside the table, past an empty column: their first row has a
/// figure, or they end long before the table does.
fn side_notes(header: &[String], records: &[Record]) -> usize {
    let is_filled = |record: &&Record, from: usize| filled(record.cells.get(from..).unwrap_or_default()) > 0;
    let is_empty = |&column: &usize| {
        header[column].is_empty()
            && records.iter().all(|record| record.cells.get(column).is_none_or(String::is_empty))
    };
    let are_notes = |&column: &usize| {
        header[column..].iter().any(|name| Number::parse(name).is_some() && !is_year(name))
            || records.len() > 3
                && !records[records.len() / 2..].iter().any(|record| is_filled(&record, column))
    };
    (1..header.len()).find(is_empty).filter(are_notes).unwrap_or(header.len())
}

fn named(columns: impl IntoIterator<Item = usize>, header: &[String]) -> Option<String> {
    let names: Vec<String> =
        columns.into_iter().map(|column| format!("\"{}\"", cleaned(&header[column]))).collect();
    (!names.is_empty())
        .then(|| names[..names.len().min(8)].join(", ") + if names.len() > 8 { " and others" } else { "" })
}

impl Table {
    /// `None` if the sheet has no header and row. Unless it `is_chosen`, one column is taken for notes.
    pub fn find(sheet: Sheet, is_chosen: bool) -> Result<Option<Self>, FileError> {
        // A table need not start in the first column.
        let margin = sheet
            .cells
            .iter()
            .filter(|cell| !cell.content.is_blank())
            .map(|cell| cell.column)
            .min()
            .unwrap_or(0);
        let mut records = records(&sheet, margin)?;
        let shown = || records.iter().filter(|record| !record.is_hidden);
        if shown().count() == 0
            || records.len() < 2
            || !is_chosen && shown().all(|record| filled(&record.cells) < 2)
        {
            return Ok(None);
        }
        let (header_line, header) = header(&records, &sheet, margin)?;
        records.retain(|record| record.line > header_line);

        let body =
            || sheet.cells.iter().filter(|cell| cell.row as usize >= header_line && !cell.content.is_blank());
        let place =
            |cell: &Cell| Some((cell.column - margin) as usize).filter(|column| *column < header.len());
        let mut columns = vec![Column::default(); header.len()];
        let [mut errors, mut unsaved, mut marked]: [BTreeSet<usize>; 3] = Default::default();
        for (cell, column) in body().filter_map(|cell| Some((cell, place(cell)?))) {
            match &cell.content {
                Content::Number(_) if !shown::is_date(&cell.format) => columns[column].add(&cell.format),
                Content::Error(_) => _ = errors.insert(column),
                Content::Unsaved => _ = unsaved.insert(column),
                Content::Runs(_) if texts(cell, &sheet).1.is_some() => _ = marked.insert(column),
                _ => {}
            }
        }
        let hint = |(column, own): (u32, &Column)| Hint {
            is_unsaid: sheet.hidden_columns.iter().any(|hidden| hidden.contains(&column)),
            number: own.number(),
            has_stored_numbers: own.numbers > 0,
            has_formats: own.numbers > 0 && own.formatted == own.numbers,
            ..Hint::default()
        };
        let mut hints: Vec<Hint> = (margin..).zip(&columns).map(hint).collect();
        for (hint, name) in hints
            .iter_mut()
            .zip(&header)
            .filter(|(hint, _)| hint.number.as_deref().is_some_and(hides_its_scale))
        {
            let is_scaled = ["thousand", "million", "billion", "000", "k)", "m)", "bn)"]
                .iter()
                .any(|word| name.to_lowercase().contains(word));
            hint.number =
                hint.number.take().map(|code| if is_scaled { code } else { NumberFormat::rounding(0) });
        }
        for (cell, column) in body()
            .filter_map(|cell| Some((cell, place(cell)?)))
            .filter(|(_, column)| hints[*column].number.is_some())
        {
            if let (Content::Number(value), [record]) =
                (&cell.content, spanned(&mut records, &(cell.row..cell.row + 1)))
                && !shown::is_date(&cell.format)
            {
                record.stored.push((column, Number::spelling_of(*value)));
            }
        }
        fill_merges(&mut records, &sheet, margin);

        let hidden =
            (0..header.len()).filter(|&column| hints[column].is_unsaid && !header[column].is_empty());
        let (hidden, beside) = (named(hidden, &header), side_notes(&header, &records));
        hints[beside..].iter_mut().for_each(|hint| hint.is_unsaid = true);
        let notes = [
            named((beside..header.len()).filter(|&column| !header[column].is_empty()), &header).map(|names| format!("the cells beside the table are not said: {names}")),
            hidden.map(|names| format!("what is hidden is not said, unless a style's plan names it: the columns {names}")),
            named(errors, &header).map(|names| format!("cells with an error are no facts, under {names}")),
            named(unsaved, &header).map(|names| format!("formulas without a saved result are no facts, under {names}; open the file in a spreadsheet and save it")),
            named(marked, &header).map(|names| format!("footnotes' marks are not said, under {names}")),
        ];
        Ok(Some(Self {
            header_line,
            header,
            hints,
            records: Arc::new(records),
            notes: notes.into_iter().flatten().collect(),
        }))
    }

    pub fn grid(&self) -> Grid<'static> {
        let records = Arc::clone(&self.records);
        let records = (0..records.len()).map(move |place| Ok(records[place].clone()));
        Grid { hints: self.hints.clone(), ..Grid::new(self.header_line, self.header.clone(), ',', records) }
    }
}
