//! A workbook's number as the sheet shows it. A date is written so that it can be read in only one way.

use super::{
    book::{Epoch, Format},
    ods::FIRST_DAY,
};
use crate::{
    english::MONTHS,
    value::{Date, Number, Value},
};

/// The day and the seconds into it.
fn moment(serial: f64, epoch: Epoch) -> Option<(Date, i64)> {
    let seconds = (serial.abs() < 1e7).then(|| (serial * 86_400.0).round() as i64)?;
    let days = seconds.div_euclid(86_400);
    let shift = match epoch {
        Epoch::Mac => 1462,
        Epoch::Windows if (1..=60).contains(&days) => 1,
        _ => 0,
    };
    Some((Date::of_epoch_day(FIRST_DAY + days + shift)?, seconds.rem_euclid(86_400)))
}

pub fn is_date(format: &Format) -> bool {
    format
        .parsed
        .as_ref()
        .map(|format| format.shown_of_date())
        .is_some_and(|shown| shown.year || shown.month || shown.day || shown.time)
}

pub fn number(value: f64, format: &Format, epoch: Epoch) -> String {
    let Some(format) = &format.parsed else { return Number::spelling_of(value) };
    let shown = format.shown_of_date();
    let Some((date, seconds)) = moment(value, epoch).filter(|_| shown.year || shown.month) else {
        return format.write(value);
    };
    let month = MONTHS[usize::from(date.month.unwrap_or(1)) - 1];
    match (shown.year, shown.month, shown.day) {
        (true, true, true) if shown.time && seconds > 0 => {
            let last = if shown.seconds { format!(":{:02}", seconds % 60) } else { String::new() };
            format!("{} {:02}:{:02}{last}", Value::of_date(date).written(), seconds / 3600, seconds / 60 % 60)
        }
        (true, true, true) => Value::of_date(date).written(),
        (true, true, false) => Date { day: None, ..date }.to_string(),
        (true, false, _) => Date::of_year(date.year).to_string(),
        (false, _, true) => format!("{month} {}", date.day.unwrap_or(1)),
        (false, _, false) => month.to_owned(),
    }
}
