//! What sort of value a fact has, as far as its spelling shows.

use crate::{
    english::{MONTHS, is_article, is_function_word, is_past, is_preposition},
    facts::Entity,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    YesNo,
    /// A date with its day.
    Day,
    /// A month of a year.
    Month,
    /// Four digits that could be a year, or a count.
    Year,
    Count,
    /// A bare number that is no count.
    Number,
    /// A number with a unit or a currency.
    Amount,
    /// Starts with a capital, or is in a script that has none.
    Name,
    /// Starts in lower case.
    Word,
    /// Anything else, such as "9q31.1" or "09:18".
    Code,
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && is_digits(text) && ("1000".."2200").contains(&text)
}

fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−']);
    digits.matches('.').count() <= 1 && is_digits(&digits.replace([',', '.'], ""))
}

fn date_shape(text: &str) -> Option<Shape> {
    let parts: Vec<&str> = text.split([' ', ',', '/', '-', '.']).filter(|part| !part.is_empty()).collect();
    let is_month = |part: &str| {
        part.len() >= 3
            && MONTHS
                .iter()
                .any(|month| month.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part)))
    };
    let is_small = |part: &str| {
        let digits =
            ["st", "nd", "rd", "th"].iter().find_map(|ending| part.strip_suffix(ending)).unwrap_or(part);
        digits.len() <= 2 && is_digits(digits)
    };
    let count = |test: &dyn Fn(&str) -> bool| parts.iter().filter(|part| test(part)).count();
    let (months, years, small) = (count(&is_month), count(&is_year), count(&is_small));
    match (months, years, small) {
        _ if text.get(..10).is_some_and(|day| {
            text[10..].starts_with(['T', ' ']) && text.contains(':') && date_shape(day) == Some(Shape::Day)
        }) =>
        {
            Some(Shape::Day)
        }
        _ if let Some((day, _)) = text.split_once(" at ").filter(|(_, time)| time.contains(':')) => {
            date_shape(day)
        }
        _ if months + years + small != parts.len() => None,
        (1, 0 | 1, 1) | (1, 0, 2) | (0, 1, 2) => Some(Shape::Day),
        (0, 0, 3) if text.contains('/') => Some(Shape::Day),
        (1, 1, 0) => Some(Shape::Month),
        (0, 1, 1) if text.contains(['-', '/']) => Some(Shape::Month),
        _ => None,
    }
}

/// Whether a value is a remark and not a name or a term, so that it needs quotation marks to stand in a sentence.
pub fn is_prose(value: &str) -> bool {
    let words: Vec<&str> = value.split(' ').collect();
    let is_lower = |word: &&&str| {
        word.starts_with(char::is_lowercase) && !is_function_word(word) && !is_preposition(word)
    };
    let opens_with_verb = is_past(&words[0].to_lowercase())
        && words.get(1).is_some_and(|next| is_preposition(next) || is_article(next));
    let most_lower = if value.starts_with(char::is_uppercase) { 2 } else { 4 };
    value.starts_with(char::is_alphabetic)
        && !value.contains('"')
        && (opens_with_verb || words.iter().filter(is_lower).count() > most_lower)
}

impl Shape {
    pub fn of(entity: &Entity) -> Self {
        let text = entity.text.as_str();
        let (figure, unit) = text.split_at(text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1));
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_sign = |c: char| "$€£¥₹".contains(c);
        match () {
            () if entity.flag.is_some() => Self::YesNo,
            () if is_year(text) => Self::Year,
            () if is_digits(&text.replace(',', "")) => Self::Count,
            () if is_number(text) => Self::Number,
            () if let Some(shape) = date_shape(text) => shape,
            () if is_number(figure) && [" BC", " BCE", " AD", " CE"].contains(&unit) => Self::Month,
            () if first.starts_with(is_sign) && is_number(figure.trim_start_matches(is_sign)) => Self::Amount,
            // "3 km" is an amount, and "3 Musketeers" and "18V drill" are not.
            () if is_number(figure) && unit.len() <= 4 && !["st", "nd", "rd", "th", "s"].contains(&unit) => {
                Self::Amount
            }
            () if is_number(first) && !rest.starts_with(char::is_uppercase) => Self::Amount,
            () if text.starts_with(char::is_lowercase) => Self::Word,
            () if text.starts_with(char::is_alphabetic)
                || text.contains(' ') && text.contains(char::is_alphabetic) =>
            {
                Self::Name
            }
            () => Self::Code,
        }
    }

    pub fn is_date(self) -> bool {
        matches!(self, Self::Day | Self::Month | Self::Year)
    }

    pub fn is_bare_number(self) -> bool {
        matches!(self, Self::Year | Self::Count | Self::Number)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Word)
    }
}

#[test]
fn tells_values_apart() {
    use Shape::*;
    for (shape, values) in [
        (Day, &["1961-04-09", "9/23/77", "4 May 1990", "2014-7-1", "Oct 12"][..]),
        (Month, &["May 2021", "1871-11"]),
        (Year, &["1976"]),
        (Count, &["1", "18,400", "3750"]),
        (Number, &["39.1", "-6", ".73"]),
        (Amount, &["9.4 kg", "€1,150", "91%", "5 out of 5", "512 GB", "$3 million"]),
        (Name, &["Łódź", "東京", "3 Musketeers", "May", "18V drill"]),
        (Word, &["potter"]),
        (Code, &["09:18", "2-0", "2nd"]),
    ] {
        for value in values {
            let graph = crate::facts::Graph::new(&format!("name[A], field[{value}]").parse().unwrap());
            assert_eq!(Shape::of(&graph.entities[1]), shape, "{value}");
        }
    }
}
