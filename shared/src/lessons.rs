//! Guided lessons, as a teacher writes them. `docs/lessons.md` describes the format.

use std::io::Cursor;

use serde::{Deserialize, Serialize};

use crate::{
    formats::{Format, ReadOptions, Rows},
    generate::{Request, Settings},
    table::style::Style,
};

/// Version 1 has no lessons on tables, and is otherwise the same.
const FORMAT: i64 = 2;
pub const MAX_LESSONS_BYTES: usize = 256 << 10;
/// The name under which a lesson's table is read.
pub const TABLE_FILE: &str = "lesson.csv";
/// How many of a planner's likeliest plans the page lists.
pub const RANKED_PLANS: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub facts: String,
    /// CSV, in place of the facts.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub table: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: String,
    #[serde(default)]
    pub plan: String,
    /// In place of the plan, in a lesson on a table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// One model to show, or two to compare.
    pub sides: Vec<Settings>,
    #[serde(default)]
    pub lights: Vec<Part>,
    pub question: Option<String>,
    /// A question that is asked before the texts are shown.
    pub predict: Option<String>,
    #[serde(default)]
    pub choices: Vec<String>,
    /// They are checked when a site is made, and do not go into it.
    #[cfg(not(target_arch = "wasm32"))]
    #[serde(default, skip_serializing)]
    pub claims: Vec<Claim>,
}

/// A part of the page that a step points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Text,
    Board,
    Model,
    Length,
    Measures,
    Input,
    Wordings,
    Planners,
    Inside,
}

/// What a step says of one side's text. The patterns are regular expressions.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Claim {
    /// From 1.
    pub side: Option<usize>,
    pub plan: Option<String>,
    pub plans: Option<Plans>,
    /// At each count that the slider offers.
    pub lengths: bool,
    pub text: Option<String>,
    pub input: Option<String>,
    pub wordings: Option<String>,
    pub violations: Option<String>,
    pub follows: Option<bool>,
    /// As the step's own.
    pub same_text: Option<bool>,
    /// The least and the most of the texts of which it holds, unless that is all of them.
    pub share: Option<[f64; 2]>,
}

/// The plans that a step invites a visitor to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plans {
    Moves,
    Omissions,
    Ranked,
    Random,
    TopFrequent,
}

impl Step {
    pub fn asks(&self) -> Option<&str> {
        self.predict.as_deref().or(self.question.as_deref())
    }

    /// Of a table, its first row's.
    pub fn request(&self, lesson: &Lesson) -> Result<Request, String> {
        if lesson.table.is_empty() {
            return Ok(Request { plan: Some(self.plan.clone()), ..Request::new(lesson.facts.as_str()) });
        }
        let style = self.table_style();
        style.check().map_err(|mistake| mistake.cause)?;
        let options = ReadOptions { style: Some(style), ..ReadOptions::default() };
        let rows = Rows::read(Format::of(TABLE_FILE), Cursor::new(lesson.table.as_bytes()), &options);
        let first = rows.and_then(|mut rows| rows.next().transpose()).map_err(|error| error.to_string())?;
        let first = first.ok_or("its table has no rows")?;
        first.fault.map_or(Ok(first.request), Err)
    }

    /// What a phrasebook knows of kinds of table is left out, so that the step's own style decides its texts.
    pub fn table_style(&self) -> Style {
        Style { known: Some(false), ..self.style.clone().unwrap_or_default() }
    }

    fn check(&self, lesson: &Lesson) -> Result<(), String> {
        let is_compared = self.sides.len() == 2;
        let (has_table, is_planned) =
            (!lesson.table.is_empty(), self.style.as_ref().is_some_and(|style| style.plan.is_some()));
        let is_on_board = |part: &Part| !matches!(part, Part::Text | Part::Board);
        let is_plain_side = matches!(&self.sides[..], [side] if *side == Settings::of(&side.model));
        let mistakes = [
            (has_table && !lesson.facts.is_empty(), "its lesson may have facts or a table, not both"),
            (
                has_table && (!is_planned || !self.plan.is_empty()),
                "on a table, its plan belongs in its style",
            ),
            (!has_table && self.style.is_some(), "it has a style, but its lesson has no table"),
            (has_table && !is_plain_side, "on a table, it needs one side that names only a model"),
            (
                has_table && self.lights.iter().any(is_on_board),
                "on a table, it can light only the text and the board",
            ),
            (!(1..=2).contains(&self.sides.len()), "it needs one or two sides"),
            (self.sides.iter().any(|side| side.model.is_empty()), "a side names no model"),
            (
                self.question.is_some() && self.predict.is_some(),
                "it may have a question or a prediction, not both",
            ),
            (!self.choices.is_empty() && self.asks().is_none(), "it has choices, but asks nothing"),
            (
                self.lights.contains(&Part::Measures) && !is_compared,
                "the measures are shown only for two sides",
            ),
            (self.lights.contains(&Part::Inside) && is_compared, "the inside is shown only for one side"),
        ];
        match mistakes.into_iter().find(|mistake| mistake.0) {
            Some((_, cause)) => Err(cause.to_owned()),
            None => self.request(lesson)?.read().map(drop).map_err(|error| error.to_string()),
        }
    }
}

/// Where a step stands, for a message. Both numbers count from 0.
pub fn place(lessons: &[Lesson], lesson: usize, step: usize) -> String {
    format!("lesson {} (\"{}\"), step {}", lesson + 1, lessons[lesson].title, step + 1)
}

pub fn parse(text: &str) -> Result<Vec<Lesson>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<i64>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        #[serde(rename = "format")]
        _format: i64,
        lessons: Vec<Lesson>,
    }
    let at_line = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    };
    // The version comes first, since a later format may differ in everything else.
    match toml::from_str::<Versioned>(text).map_err(at_line)?.format {
        Some(1..=FORMAT) => {}
        Some(other) => {
            return Err(format!(
                "it has format version {other}, and this Sayso reads up to version {FORMAT}"
            ));
        }
        None => return Err(format!("it must start with format = {FORMAT}")),
    }
    let File { lessons, .. } = toml::from_str(text).map_err(at_line)?;
    for (number, lesson) in lessons.iter().enumerate() {
        if lesson.steps.is_empty() || lessons[..number].iter().any(|other| other.title == lesson.title) {
            return Err(format!("lesson {} needs a title of its own, and at least one step", number + 1));
        }
        for (index, step) in lesson.steps.iter().enumerate() {
            step.check(lesson).map_err(|cause| format!("{}: {cause}", place(&lessons, number, index)))?;
        }
    }
    Ok(lessons)
}
