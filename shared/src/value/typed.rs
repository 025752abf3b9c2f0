//! A value with its type.

use super::{
    date::{Date, is_year},
    date_pattern::month_named,
    number::{CURRENCIES, Number},
    unit::Unit,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    YesNo,
    /// A date with its day.
    Day,
    /// A date that is neither a day nor a bare year: "March 2021", "413 BC" or "about 1790".
    Period,
    Year,
    Count,
    /// A bare number that is no count.
    Number,
    /// A number with a unit, a currency or a percent sign.
    Amount,
    /// Starts with a capital, or is in a script that has none.
    Name,
    /// Starts in lower case.
    Word,
    /// Anything else, such as "9q31.1" or "09:18".
    Code,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// As a text says it.
    pub text: String,
    /// The cell, where that is spelled in another way. A user's own text may have it.
    pub cell: Option<String>,
    pub ty: Type,
    /// A yes or a no, which is paraphrased and not copied.
    pub flag: Option<bool>,
    pub date: Option<Date>,
    /// Of a bare figure. The wording writes it, since a user's own may spell it in another way.
    pub unit: Option<Unit>,
    /// A marker such as "N/A", which only a plan that names it says.
    pub is_missing: bool,
}

impl Value {
    pub fn new(text: impl Into<String>, ty: Type) -> Self {
        Self { text: text.into(), cell: None, ty, flag: None, date: None, unit: None, is_missing: false }
    }

    /// Unchanged, except that an ISO day is spelled out.
    pub fn as_typed(text: &str) -> Self {
        Date::from_iso(text).map_or_else(|| Self::new(text, Type::of(text)), Self::of_date)
    }

    pub fn of_flag(text: &str, holds: bool) -> Self {
        Self { flag: Some(holds), ..Self::new(text, Type::YesNo) }
    }

    pub fn of_date(date: Date) -> Self {
        let text = date.to_string();
        let ty = match date.day {
            Some(_) if date.qualifier.is_none() => Type::Day,
            _ if text.parse::<u32>().is_ok() => Type::Year,
            _ => Type::Period,
        };
        Self { date: Some(date), ..Self::new(text, ty) }
    }

    /// Every way in which a finished text may have it. A currency's sign goes between a minus and the digits.
    pub fn forms(&self) -> Vec<String> {
        let signed = self
            .text
            .strip_prefix('−')
            .into_iter()
            .flat_map(|digits| CURRENCIES.iter().map(move |currency| format!("−{currency}{digits}")));
        [self.text.clone()].into_iter().chain(signed).collect()
    }

    /// As a fact holds it: a day in ISO's form, which every model knows, and all else as it is said.
    pub fn written(&self) -> String {
        self.date.as_ref().and_then(Date::iso).unwrap_or_else(|| self.text.clone())
    }

    /// Whether a fact holds it as just this text.
    pub fn is_written(&self, text: &str) -> bool {
        self.date.as_ref().and_then(Date::iso).as_ref().unwrap_or(&self.text) == text
    }

    /// Whether it is a day or a bare year.
    pub fn is_time(&self) -> bool {
        self.date.as_ref().is_some_and(|date| date.day.is_some()) || is_year(&self.text)
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_sign_of_amount(text: &str) -> bool {
    text.starts_with(CURRENCIES) || text.ends_with('%')
}

/// A style's format may pad a figure with zeros, or give it more digits than a [`Number`] has.
fn is_figure(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−']);
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, "0"));
    let mut all = whole.bytes().filter(|&byte| byte != b',').chain(decimals.bytes()).peekable();
    let is_grouped = || whole.as_bytes().split(|&byte| byte == b',').skip(1).all(|group| group.len() == 3);
    all.peek().is_some() && all.all(|byte| byte.is_ascii_digit()) && is_grouped() && !digits.is_empty()
        // What is left to find is another way of grouping.
        || (!text.is_ascii() || text.contains([',', '\''])) && !has_sign_of_amount(text)
            && Number::parse(text).is_some_and(|number| number.is_bare() && number.is_grouped)
}

/// The type of a date that may leave its order or its century open.
fn date_type(text: &str) -> Option<Type> {
    if has_sign_of_amount(text) || !text.contains([' ', ',', '/', '-', '.']) {
        return None;
    }
    let parts: Vec<&str> = text.split([' ', ',', '/', '-', '.']).filter(|part| !part.is_empty()).collect();
    let is_small = |part: &str| {
        let digits =
            ["st", "nd", "rd", "th"].iter().find_map(|ending| part.strip_suffix(ending)).unwrap_or(part);
        digits.len() <= 2 && is_digits(digits)
    };
    let count = |test: &dyn Fn(&str) -> bool| parts.iter().filter(|part| test(part)).count();
    let (months, years, small) =
        (count(&|part| month_named(part).is_some()), count(&is_year), count(&is_small));
    match (months, years, small) {
        _ if text.get(..10).is_some_and(|day| {
            text[10..].starts_with(['T', ' ']) && text.contains(':') && date_type(day) == Some(Type::Day)
        }) =>
        {
            Some(Type::Day)
        }
        _ if let Some((day, _)) = text.split_once(" at ").filter(|(_, time)| time.contains(':')) => {
            date_type(day)
        }
        _ if months + years + small != parts.len() => None,
        (1, 0 | 1, 1) | (1, 0, 2) | (0, 1, 2) => Some(Type::Day),
        (0, 0, 3) if text.contains('/') => Some(Type::Day),
        (1, 1, 0) => Some(Type::Period),
        (0, 1, 1) if text.contains(['-', '/']) => Some(Type::Period),
        _ => None,
    }
}

impl Type {
    /// As far as the spelling shows it, for a value that no column has typed.
    pub fn of(text: &str) -> Self {
        match () {
            () if text.contains(char::is_numeric)
                && let Some(ty) = Self::of_figures(text) =>
            {
                ty
            }
            () if text.starts_with(char::is_lowercase) => Self::Word,
            () if text.starts_with(char::is_alphabetic)
                || text.contains(' ') && text.contains(char::is_alphabetic) =>
            {
                Self::Name
            }
            () => Self::Code,
        }
    }

    fn of_figures(text: &str) -> Option<Self> {
        if is_figure(text) {
            return Some(match text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') {
                _ if is_year(text) => Self::Year,
                true => Self::Count,
                false => Self::Number,
            });
        }
        // The commonest amounts, which the tests below would be slow to tell.
        if text.strip_prefix(CURRENCIES).or(text.strip_suffix('%')).is_some_and(is_figure) {
            return Some(Self::Amount);
        }
        let (figure, unit) = text.split_at(text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1));
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        Some(match () {
            () if let Some(ty) = date_type(text) => ty,
            () if [" BC", " BCE", " AD", " CE"].contains(&unit) && is_figure(figure) => Self::Period,
            // "3 km" is an amount, and "3 Musketeers" and "18V drill" are not.
            () if unit.len() <= 4 && !["st", "nd", "rd", "th", "s"].contains(&unit) && is_figure(figure) => {
                Self::Amount
            }
            () if Number::parse(figure).is_some_and(|number| number.is_money()) => Self::Amount,
            () if !rest.starts_with(char::is_uppercase) && is_figure(first) => Self::Amount,
            () => return None,
        })
    }

    pub fn is_date(self) -> bool {
        matches!(self, Self::Day | Self::Period | Self::Year)
    }

    pub fn is_bare_number(self) -> bool {
        matches!(self, Self::Year | Self::Count | Self::Number)
    }

    /// With or without a unit.
    pub fn is_figure(self) -> bool {
        self.is_bare_number() || self == Self::Amount
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Word)
    }
}

#[test]
fn the_spelling_shows_a_type() {
    use Type::*;
    for (ty, values) in [
        (Day, &["1961-04-09", "9/23/77", "4 May 1990", "2014-7-1", "Oct 12"][..]),
        (Period, &["May 2021", "1871-11", "44 BC"]),
        (Year, &["1976"]),
        (Count, &["1", "18,400", "3750"]),
        (Number, &["39.1", "-6", ".73"]),
        (Amount, &["9.4 kg", "€1,150", "−$5.00", "91%", "5 out of 5", "512 GB", "$3 million"]),
        (Name, &["Łódź", "東京", "3 Musketeers", "May", "18V drill"]),
        (Word, &["potter"]),
        (Code, &["38,40", "09:18", "2-0", "2nd"]),
    ] {
        values.iter().for_each(|value| assert_eq!(Value::as_typed(value).ty, ty, "{value}"));
    }
}
