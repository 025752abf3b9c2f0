//! Records that run down the page, as `Name: Maria` lines.

use super::{error::FileError, layout::Layout, options::ReadOptions, row::Row, rows::Rows};
use crate::{notation::lists::records, table::Survey};

pub fn rows(text: &str, options: &ReadOptions) -> Result<Rows<'static>, FileError> {
    let records = records(text)
        .map_err(|line| FileError::at(line, "write it as name: value, like the lines before"))?;
    let mut survey = Survey::for_style(options.style.as_ref());
    records.iter().for_each(|(_, slots)| survey.add(slots));
    let layout = Layout::new(survey, options, false)?;
    let rows = records.iter().zip(1..).map(|((line, slots), number)| Row {
        cells: layout.cells(slots),
        ..layout.row(*line, number, slots.clone())
    });
    Ok(Rows::of_all(rows.collect()).under(layout))
}
