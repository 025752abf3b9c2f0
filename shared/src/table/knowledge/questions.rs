//! What no program can know of a table, and its user can say in a word.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{kind::Dimension, matching::Match, surveyed::Column};
use crate::{
    english::is_listed,
    table::{
        Header,
        style::{ColumnStyle, Kind, Style},
    },
};

const MOST_QUESTIONS: usize = 3;
const MOST_NOUNS: usize = 3;
/// Each with the last words of its headers, and its commonest units.
const DIMENSIONS: [(Dimension, &str, &[&str]); 9] = [
    (
        Dimension::Money,
        "price cost revenue salary income wage pay fee fare rent budget profit earning sale tuition spending expenditure gdp",
        &["$", "€", "£"],
    ),
    (
        Dimension::Length,
        "height length width depth diameter elevation altitude thickness rainfall precipitation",
        &["mm", "cm", "m", "inches", "feet"],
    ),
    (Dimension::Distance, "distance mileage", &["km", "miles", "m"]),
    (Dimension::Area, "area", &["km²", "square miles", "m²", "square feet"]),
    (Dimension::Weight, "weight mass", &["kg", "g", "lb"]),
    (Dimension::Volume, "volume", &["l", "ml", "gallons"]),
    (Dimension::Speed, "speed velocity", &["km/h", "mph", "m/s"]),
    (Dimension::Temperature, "temperature", &["°C", "°F"]),
    (
        Dimension::Duration,
        "duration time period span lifespan tenure runtime",
        &["seconds", "minutes", "hours", "days", "months", "years"],
    ),
];

/// Each is answered by one key of a style.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// `None` where it asks for the `noun`.
    pub column: Option<String>,
    /// `noun`, `date`, `name` or `unit`.
    pub key: String,
    pub text: String,
    /// Likely answers.
    pub options: Vec<String>,
}

/// Whether a reader would know each word of its header.
pub fn is_clear(column: &Column) -> bool {
    let is_known = |word: &str| {
        is_listed(word)
            || word.len() > 1 && word.contains(char::is_uppercase) && !column.title.contains(word)
            || !word.contains(char::is_alphabetic)
    };
    column.field.words.split([' ', '-', '/', '(', ')', ',']).all(is_known)
}

impl Question {
    fn of_column(column: &Column, key: &str, text: String, options: &[&str]) -> Self {
        Self {
            column: Some(column.name.to_owned()),
            key: key.to_owned(),
            text,
            options: options.iter().map(|&own| own.to_owned()).collect(),
        }
    }

    fn place<'a>(&self, keys: &'a mut ColumnStyle) -> &'a mut Option<String> {
        match self.key.as_str() {
            "unit" => &mut keys.unit,
            "date" => &mut keys.date,
            _ => &mut keys.name,
        }
    }

    pub fn is_answered(&self, own: &Style) -> bool {
        let Some(name) = &self.column else { return own.noun.is_some() };
        own.column(name).is_some_and(|keys| {
            !keys.say.is_empty()
                || keys.yes.is_some()
                || keys.skip == Some(true)
                || self.place(&mut keys.clone()).is_some()
        })
    }

    pub fn answer(&self, own: &mut Style, answer: &str) {
        let answer = Some(answer.trim().to_owned());
        match &self.column {
            None => own.noun = answer,
            Some(name) => *self.place(own.column_mut(name)) = answer,
        }
    }
}

/// Those that matter most. `nouns` is `None` where it is known what a row is.
pub fn questions(
    style: &Style,
    columns: &[Column],
    found: Option<&Match>,
    borrowed: &[String],
    nouns: Option<Vec<String>>,
) -> Vec<Question> {
    let of_row = nouns.map(|nouns| Question {
        column: None,
        key: "noun".to_owned(),
        text: "What is each row about? Give one noun, such as \"town\" or \"loan\".".to_owned(),
        options: nouns.into_iter().collect::<IndexSet<String>>().into_iter().take(MOST_NOUNS).collect(),
    });
    let is_said = |column: &&Column| {
        column.keys().skip.is_none()
            && style.column(column.name).is_none_or(|keys| keys.skip.is_none())
            && !style.subject_columns().contains(&column.name)
    };
    let role = |column: &Column| {
        found.and_then(|found| {
            Some(&found.kind.columns[*found.roles.iter().find(|own| own.1.name == column.name)?.0])
        })
    };
    let meanings = columns
        .iter()
        .filter(is_said)
        .filter(|column| {
            role(column).is_none() && !borrowed.iter().any(|name| name == column.name) && !is_clear(column)
        })
        .map(|column| {
            Question::of_column(
                column,
                "name",
                format!(
                    "What does \"{}\" mean? Give a plain header, with any unit in brackets.",
                    column.name
                ),
                &[],
            )
        });
    let lacks_unit = |column: &&Column| {
        column.is(&[Kind::Count, Kind::Number])
            && column.keys().unit.is_none()
            && style.column(column.name).is_none_or(|keys| keys.unit.is_none())
            && column.field.unit.is_none()
    };
    let units = columns.iter().filter(is_said).filter(lacks_unit).filter_map(|column| {
        let last = Header::new(&column.field.words);
        let of_header = || DIMENSIONS.iter().find(|own| last.ends_in(own.1)).map(|own| own.0);
        let dimension = role(column).map_or_else(of_header, |role| role.measure)?;
        let options = DIMENSIONS.iter().find(|own| own.0 == dimension).map_or(&[][..], |own| own.2);
        Some(Question::of_column(
            column,
            "unit",
            format!("What is the unit of \"{}\"?", column.name),
            options,
        ))
    });
    let is_unsure = |column: &&Column| {
        column.is(&[Kind::Date]) && column.keys().date.is_none() && !column.found.date_patterns.is_empty()
    };
    let dates = columns.iter().filter(is_said).filter(is_unsure).map(|column| {
        Question::of_column(
            column,
            "date",
            format!("In what order are the dates under \"{}\" written?", column.name),
            &column.found.date_patterns,
        )
    });
    of_row.into_iter().chain(dates).chain(meanings).chain(units).take(MOST_QUESTIONS).collect()
}
