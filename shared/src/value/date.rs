//! A date, with its precision and what qualifies it.

use std::{fmt, ops::Range};

use crate::english::MONTHS;

/// Four digits in this range are taken for a year, unless their column shows otherwise.
const YEARS: Range<i32> = 1000..2200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Qualifier {
    About,
    Before,
    After,
    /// Between the date's year and this one.
    Until(i32),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Date {
    /// As ISO 8601 counts: 0 is 1 BC.
    pub year: i32,
    /// From 1.
    pub month: Option<u8>,
    pub day: Option<u8>,
    /// As it was written.
    pub time: Option<String>,
    pub qualifier: Option<Qualifier>,
}

pub fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: i32| YEARS.contains(&year))
}

/// Whether it is `00:00`, with any seconds, fraction or zone.
pub(super) fn is_midnight(time: &str) -> bool {
    let clock = time.split(['Z', '+', '-']).next().unwrap_or_default().trim_end_matches(" UTC");
    clock.contains(':') && clock.chars().all(|c| "0:.".contains(c))
        || matches!(clock, "12:00 AM" | "12:00:00 AM")
}

impl Date {
    pub fn of_year(year: i32) -> Self {
        Self { year, month: None, day: None, time: None, qualifier: None }
    }

    /// If that day exists.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        // By hand, since jiff's error messages would take 10 kB of the page.
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = [31, 28 + u8::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let exists =
            year.abs() < 10_000 && (1..=*days.get(usize::from(month.checked_sub(1)?))?).contains(&day);
        exists.then(|| Self { month: Some(month), day: Some(day), ..Self::of_year(year) })
    }

    /// So many days after January 1, 1970.
    pub fn of_epoch_day(days: i64) -> Option<Self> {
        let instant = jiff::Timestamp::from_second(days.checked_mul(86_400)?).ok()?;
        let date = jiff::tz::Offset::UTC.to_datetime(instant).date();
        Self::new(date.year().into(), date.month() as u8, date.day() as u8)
    }

    /// Its first day, counted from January 1, 1970.
    pub fn epoch_day(&self) -> Option<i64> {
        let (year, month, day) = self.first_day();
        let date = jiff::civil::Date::new(year.try_into().ok()?, month as i8, day as i8).ok()?;
        Some(date.duration_since(jiff::civil::date(1970, 1, 1)).as_hours() / 24)
    }

    /// By the clock, in the zone that is furthest ahead, so that nobody's today is in the future.
    pub fn today() -> Self {
        const AHEAD_SECONDS: i64 = 14 * 3600;
        #[cfg(target_arch = "wasm32")]
        let today = {
            let now = js_sys::Date::new(&(js_sys::Date::now() + 1000.0 * AHEAD_SECONDS as f64).into());
            Self::new(now.get_utc_full_year() as i32, now.get_utc_month() as u8 + 1, now.get_utc_date() as u8)
        };
        #[cfg(not(target_arch = "wasm32"))]
        let today =
            Self::of_epoch_day((jiff::Timestamp::now().as_second() + AHEAD_SECONDS).div_euclid(86_400));
        today.unwrap_or(Self::of_year(1970))
    }

    /// Reads `1964-10-13`, also with the midnight that databases add to a day.
    pub fn from_iso(text: &str) -> Option<Self> {
        text.as_bytes().get(4).filter(|&&byte| byte == b'-')?;
        let day =
            text.split_once(['T', ' ']).filter(|(_, time)| is_midnight(time)).map_or(text, |(day, _)| day);
        let [year, month, day] = day.split('-').collect::<Vec<&str>>().try_into().ok()?;
        let is_whole = [(year, 4), (month, 2), (day, 2)]
            .iter()
            .all(|(part, digits)| part.len() == *digits && part.bytes().all(|byte| byte.is_ascii_digit()));
        Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
            .filter(|date| is_whole && date.year >= YEARS.start)
    }

    /// What [`Self::from_iso`] reads back, if it is just a day.
    pub fn iso(&self) -> Option<String> {
        let is_plain = self.year >= YEARS.start && self.time.is_none() && self.qualifier.is_none();
        let (month, day) = self.month.zip(self.day).filter(|_| is_plain)?;
        Some(format!("{}-{month:02}-{day:02}", self.year))
    }

    fn first_day(&self) -> (i32, u8, u8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    /// Whether all of it lies after that day.
    pub fn is_after(&self, day: &Self) -> bool {
        self.qualifier != Some(Qualifier::Before) && self.first_day() > day.first_day()
    }
}

fn year_in_words(year: i32) -> String {
    match year {
        ..=0 => format!("{} BC", 1 - year),
        1..1000 => format!("AD {year}"),
        _ => year.to_string(),
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month) =
            (year_in_words(self.year), self.month.map(|month| MONTHS[usize::from(month) - 1]));
        let date = match (month, self.day) {
            (Some(month), Some(day)) => format!("{month} {day}, {year}"),
            (Some(month), None) => format!("{month} {year}"),
            (None, _) => year,
        };
        match self.qualifier {
            None => write!(f, "{date}"),
            Some(Qualifier::About) => write!(f, "about {date}"),
            Some(Qualifier::Before) => write!(f, "before {date}"),
            Some(Qualifier::After) => write!(f, "after {date}"),
            Some(Qualifier::Until(last)) => write!(f, "between {date} and {}", year_in_words(last)),
        }?;
        self.time.iter().try_for_each(|time| write!(f, " at {time}"))
    }
}

#[test]
fn iso_is_only_a_real_day() {
    assert_eq!(Date::from_iso("2000-02-29").unwrap().to_string(), "February 29, 2000");
    assert_eq!(Date::from_iso("1985-03-07T00:00:00.000+01:00"), Date::new(1985, 3, 7));
    for text in ["1985-03-07T00:00:01Z", "1900-02-29", "2020-13-01", "2020-1-01", "0001-01-01", "2020-+1-01"]
    {
        assert_eq!(Date::from_iso(text), None, "{text}");
    }
    assert_eq!(Date::of_epoch_day(-1), Date::new(1969, 12, 31));
    assert_eq!(Date::new(1899, 12, 30).unwrap().epoch_day(), Some(-25569));
}
