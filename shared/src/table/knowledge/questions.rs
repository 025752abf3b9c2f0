//! What no program can know of a table, and its user can say in a word.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{figures::Series, kind::Dimension, matching::Match, surveyed::Column};
use crate::{
    english::listed,
    order::Order,
    table::{
        Header,
        style::{ColumnStyle, Kind, Style},
    },
};

const MOST_QUESTIONS: usize = 3;
const MOST_NOUNS: usize = 3;
/// A shorter header that is no word is more likely an abbreviation than a name.
const NAME_LETTERS: usize = 4;
/// A question names no more columns.
const MOST_NAMED: usize = 6;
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
    /// One answer holds for them all. There is none where it asks for the `noun`.
    pub columns: Vec<String>,
    /// `noun`, `date`, `name` or `unit`.
    pub key: String,
    pub text: String,
    /// Whether the answer changes the wordings, and not only their values.
    pub rewords: bool,
    /// Likely answers.
    pub options: Vec<String>,
}

impl Question {
    /// `text` has `{}` for the columns' names.
    fn new<'a>(columns: impl IntoIterator<Item = &'a str>, key: &str, text: &str, options: &[&str]) -> Self {
        let columns: Vec<String> = columns.into_iter().map(str::to_owned).collect();
        let quoted: Vec<String> = columns.iter().map(|name| format!("\"{name}\"")).collect();
        Self {
            text: text.replace("{}", &listed(quoted.iter().map(String::as_str))),
            columns,
            key: key.to_owned(),
            rewords: matches!(key, "noun" | "name"),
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
        let Some(name) = self.columns.first() else { return own.noun.is_some() };
        own.column(name).is_some_and(|keys| {
            !keys.say.is_empty()
                || keys.yes.is_some()
                || keys.skip == Some(true)
                || self.place(&mut keys.clone()).is_some()
        })
    }

    pub fn answer(&self, own: &mut Style, answer: &str) {
        let answer = Some(answer.trim().to_owned());
        for name in &self.columns {
            *self.place(own.column_mut(name)) = answer.clone();
        }
        if self.columns.is_empty() {
            own.noun = answer;
        }
    }
}

/// Those that matter most. `nouns` is `None` where it is known what a row is.
pub fn questions(
    style: &Style,
    columns: &[Column],
    found: Option<&Match>,
    series: &[Series],
    nouns: Option<Vec<String>>,
) -> Vec<Question> {
    let of_row = nouns.map(|nouns| {
        let likely: Vec<&str> = IndexSet::<&str>::from_iter(nouns.iter().map(String::as_str))
            .into_iter()
            .take(MOST_NOUNS)
            .collect();
        Question::new(
            [],
            "noun",
            "What is each row about? Give one noun, such as \"town\" or \"loan\".",
            &likely,
        )
    });
    let said = || {
        columns
            .iter()
            .filter(|column| column.is_said(style) && !style.subject_columns().contains(&column.name))
    };
    let dates = said()
        .filter(|column| {
            column.is(&[Kind::Date]) && column.keys().date.is_none() && !column.found.date_patterns.is_empty()
        })
        .map(|column| {
            Question::new(
                [column.name],
                "date",
                "In what order are the dates under {} written?",
                &column.found.date_patterns,
            )
        });

    let unexplained = || series.iter().filter(|series| series.is_unexplained);
    let members = |series: &'_ Series| -> Vec<&Column> {
        said().filter(|column| series.columns.iter().any(|name| name == column.name)).collect()
    };
    // Names, years or bands over figures of one sort are likely to have one unit. Cryptic words are not.
    let is_alike = |series: &&Series| {
        let all = members(series);
        let is_name = |column: &&Column| {
            !column.is_clear
                && column.title.len() >= NAME_LETTERS
                && column.title.chars().all(char::is_alphabetic)
        };
        let is_label = |column: &&Column| {
            column.title.contains(char::is_numeric)
                || is_name(column)
                || column.is_clear && !column.field.words.contains(' ') && all.len() > 2
        };
        all.len() > 1 && all.iter().all(|column| is_label(column) && column.keys().kind == all[0].keys().kind)
    };
    let counted = unexplained().filter(is_alike).map(|series| {
        let text = "What are the figures under {}? Give one unit or plural, such as \"votes\".";
        Question {
            rewords: true,
            ..Question::new(
                series.columns.iter().map(String::as_str),
                "unit",
                text,
                &["%", "points", "people"],
            )
        }
    });
    let is_unexplained = |column: &Column| {
        unexplained()
            .any(|series| !is_alike(&series) && series.columns.iter().any(|name| name == column.name))
    };
    let is_unworded = |column: &Column| {
        let has_wording = style.column(column.name).is_some_and(ColumnStyle::has_wording);
        !has_wording || series.iter().any(|series| !series.is_unexplained && series.columns == [column.name])
    };
    let mut unclear: Vec<&Column> =
        said().filter(|column| is_unexplained(column) || is_unworded(column) && !column.is_clear).collect();
    unclear.order_by_key(|column| column.is_clear);
    let meanings = unclear.iter().map(|column| {
        let text = "What is {}? Give a plain header, such as \"rooms\" or \"distance from Leeds (km)\".";
        Question::new([column.name], "name", text, &[])
    });

    let dimension = |column: &Column| {
        let role = found.and_then(|found| {
            Some(&found.kind.columns[*found.roles.iter().find(|own| own.1.name == column.name)?.0])
        });
        let last = Header::new(&column.field.words);
        role.map_or_else(
            || DIMENSIONS.iter().find(|own| last.ends_in(own.1)).map(|own| own.0),
            |role| role.measure,
        )
    };
    let lacks_unit = |column: &&Column| {
        column.is(&[Kind::Count, Kind::Number])
            && column.keys().unit.is_none()
            && style.column(column.name).is_none_or(|keys| keys.unit.is_none())
            && column.field.unit.is_none()
    };
    let measured: Vec<(&str, Dimension)> =
        said().filter(lacks_unit).filter_map(|column| Some((column.name, dimension(column)?))).collect();
    // A table has one currency, but a height and an altitude may differ in their unit.
    let prices = || measured.iter().filter(|own| own.1 == Dimension::Money).map(|own| own.0);
    let units = measured
        .iter()
        .filter(|own| own.1 != Dimension::Money || prices().next() == Some(own.0))
        .map(|&(name, dimension)| {
            let names: Vec<&str> =
                if dimension == Dimension::Money { prices().take(MOST_NAMED).collect() } else { vec![name] };
            let options = DIMENSIONS.iter().find(|own| own.0 == dimension).map_or(&[][..], |own| own.2);
            Question::new(names, "unit", "What is the unit of {}?", options)
        });
    of_row.into_iter().chain(dates).chain(counted).chain(meanings).chain(units).take(MOST_QUESTIONS).collect()
}
