//! All that is found of one table, as a style that lies between the user's and the schema's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    borrowing::{borrow, is_area},
    figures::{Series, add_figures},
    general::{PERSON, general, is_of_people},
    joining::{add_place, add_spans},
    kind::TableKinds,
    matching::matching,
    planning::add_sentences,
    questions::{Question, questions},
    respelling::respell,
    roles::add_roles,
    surveyed::{Column, Surveyed},
    unsaid::{is_part_of_date, leave_unsaid},
    vocabulary::Words,
};
use crate::{
    english::{indefinite_article, is_plural},
    facts::slot_key,
    order::Order,
    table::style::{Style, in_braces},
};

/// What a reader of tables may know beyond their cells.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Knowledge {
    pub kinds: Arc<TableKinds>,
    pub file_name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// The name of the kind that the table is.
    pub kind: Option<String>,
    pub style: Style,
    pub questions: Vec<Question>,
    /// Notes that list the columns which are not said.
    pub unsaid: Vec<String>,
}

impl Findings {
    pub fn notes(&self) -> Vec<String> {
        let of_kind = self.kind.iter().map(|name| {
            let what =
                if is_plural(name) { name.clone() } else { format!("{} {name}", indefinite_article(name)) };
            let remedy = "give a style with the right noun, or with known = false";
            format!("each row is taken for {what}; if that is wrong, {remedy}")
        });
        of_kind.chain(self.unsaid.iter().cloned()).collect()
    }

    /// Of the user's own style, only what [`Style::hints`] keeps has a part in them.
    pub(in crate::table) fn new(kinds: &TableKinds, table: &Surveyed, is_nameless: bool) -> Self {
        let words = kinds.vocabulary.words();
        let (mut columns, own) = (table.said(&words), table.own);
        // No kind is to word the parts of a date, so they come last.
        let parts: Vec<&str> =
            columns.iter().filter(|own| is_part_of_date(own, &columns)).map(|own| own.name).collect();
        columns.order_by_key(|column| parts.contains(&column.name));

        let (found, nouns) = match matching(&kinds.kinds, table, &columns[..columns.len() - parts.len()]) {
            Ok(found) => (Some(found), Vec::new()),
            Err(nouns) => (None, nouns),
        };
        // A kind's wordings are true only of its own subject.
        let is_of_subject = |style: &Style| {
            own.subject.is_none()
                || own.subject.as_deref().map(slot_key) == style.subject.as_deref().map(slot_key)
        };
        let known = found
            .map(|found| (found.style(&columns, table.file_noun().as_deref()), found))
            .filter(|known| is_of_subject(&known.0));
        let (style, found) = known.unzip();
        let mut style = style.unwrap_or_else(|| general(table, &columns, &words, is_nameless));

        let with_subject = Style {
            subject: own.subject.clone().or(style.subject.clone()).or(table.detected.subject.clone()),
            ..style.clone()
        };
        let subject = std::mem::replace(&mut style, with_subject).subject;
        let noun = own.noun.clone().or(style.noun.clone()).or(table
            .detected
            .noun
            .clone()
            .filter(|_| subject.is_none() && own.subject.is_none()));
        let unsaid = leave_unsaid(&mut style, &columns, &|name| own.column(name).is_some());
        let class = match noun.as_deref() {
            _ if found.as_ref().map_or_else(|| is_of_people(&style, &columns), |found| found.kind.people) => {
                Some("people")
            }
            noun => noun.is_some_and(is_area).then_some("areas"),
        };
        let series = Rest { kinds, table, columns: &columns, words: &words, noun: noun.as_deref(), class }
            .word(&mut style);
        respell(&mut style, &columns, &words);
        let is_known = found.is_some()
            || style.noun.as_ref().is_some_and(|noun| noun != PERSON)
            || table.detected.noun.is_some() && subject.is_none()
            || is_nameless;
        let questions = questions(&style, &columns, found.as_ref(), &series, (!is_known).then_some(nouns));
        Self {
            kind: found.map(|found| found.kind.name.clone()),
            style: Style { subject, ..style },
            questions,
            unsaid,
        }
    }
}

/// What is needed to word the columns that the table's kind does not know.
struct Rest<'a> {
    kinds: &'a TableKinds,
    table: &'a Surveyed<'a>,
    columns: &'a [Column<'a>],
    words: &'a Words<'a>,
    noun: Option<&'a str>,
    /// Of the general roles that suit the subject.
    class: Option<&'a str>,
}

impl<'a> Rest<'a> {
    /// Those that are said, and neither as the subject nor as the scene.
    fn said(&self, style: &Style) -> Vec<&'a Column<'a>> {
        let taken: Vec<&str> = style.subject_columns().into_iter().chain(style.scene.as_deref()).collect();
        let is_said = |column: &&Column| column.is_said(style) && !taken.contains(&column.name);
        self.columns.iter().filter(is_said).collect()
    }

    /// Those of them that no wording says yet.
    fn open(&self, style: &Style) -> Vec<&'a Column<'a>> {
        let says = style.columns.values().flat_map(|keys| keys.phrases().take(1));
        let inserted: Vec<String> = says.flat_map(|say| in_braces(say)).map(slot_key).collect();
        let mut open = self.said(style);
        open.retain(|column| {
            style.column(column.name).is_none() && !inserted.contains(&slot_key(column.name))
        });
        open
    }

    /// From the most knowledge to the least: by a like kind, a joined phrase, a general role, or the header's words.
    fn word(&self, style: &mut Style) -> Vec<Series> {
        let Self { kinds, table, columns, words, .. } = *self;
        let is_past =
            columns.iter().any(|column| style.scene.as_deref() == Some(column.name) && !column.is_to_come);
        // The writer speaks of a date as of a setting, by wordings of its own.
        let is_of_date = columns
            .iter()
            .any(|column| column.holds_dates() && style.subject.as_deref() == Some(column.name));
        if let Some(noun) = self.noun {
            borrow(style, &kinds.kinds, &self.open(style), noun, is_past);
        }
        add_spans(style, table, columns);
        add_place(style, columns, self.class == Some("people"));
        // The writer knows when a pronoun has said a person's sex already.
        let mut open = self.open(style);
        open.retain(|column| !is_of_date && style.pronoun_column() != Some(column.name));
        let roles = add_roles(style, &kinds.general, self.class, &open, words, is_past);
        let today = table.own.today().year.to_string();
        let mut figures = self.open(style);
        figures.retain(|column| {
            column.holds_quantities()
                && column.field.year.as_ref().is_none_or(|year| *year <= today)
                && (column.has_other_years || !words.is_worded(&column.field.words, column.keys()))
        });
        let series = add_figures(style, table.own, &figures, words, is_past || is_of_date);
        let open = self.open(style);
        for column in &open {
            // A unit that only the spelling shows has not been held against the cells.
            let name = column.spelled.clone().filter(|_| column.header.unit.is_none());
            name.into_iter().for_each(|name| style.column_mut(column.name).name = Some(name));
        }
        let mut rest = self.said(style);
        let is_planned = style.plan.is_some() || style.scene.is_some() || 2 * open.len() < rest.len();
        rest.retain(|column| !style.plan.iter().flatten().flatten().any(|name| name == column.name));
        // The writer's own planner does better where it knows most of the columns.
        if is_planned {
            add_sentences(style, &rest, &roles);
        }
        series
    }
}
