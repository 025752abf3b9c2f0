//! All that is found of one table, as a style that lies between the user's and the schema's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    borrowing::borrow,
    general::{PERSON, general},
    joining::{add_place, add_series, add_spans},
    kind::TableKinds,
    matching::matching,
    questions::{Question, is_clear, questions},
    respelling::respell,
    surveyed::Surveyed,
    unsaid::leave_unsaid,
};
use crate::{english::indefinite_article, facts::slot_key, table::style::Style};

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
let article = indefinite_article(name);
format!("each row is taken for {article} {name}; if that is wrong, give a style with the right noun, or with known = false")
});
        of_kind.chain(self.unsaid.iter().cloned()).collect()
    }

    /// Of the user's own style, only what [`Style::hints`] keeps has a part in them.
    pub(in crate::table) fn new(kinds: &TableKinds, table: &Surveyed, is_nameless: bool) -> Self {
        let (columns, own) = (table.said(), table.own);

        let (found, nouns) = match matching(&kinds.kinds, table, &columns) {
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
        let mut style = style.unwrap_or_else(|| general(table, &columns, is_nameless));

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
        let borrowed = noun.map(|noun| borrow(&mut style, &kinds.kinds, &columns, &noun)).unwrap_or_default();
        add_spans(&mut style, table, &columns);
        add_place(&mut style, &columns);
        add_series(&mut style, table, &columns);
        respell(&mut style, &columns);
        let unsaid = leave_unsaid(&mut style, &columns, &|name| own.column(name).is_some(), &is_clear);
        let is_known = found.is_some()
            || style.noun.as_ref().is_some_and(|noun| noun != PERSON)
            || table.detected.noun.is_some() && subject.is_none()
            || is_nameless;
        let questions = questions(&style, &columns, found.as_ref(), &borrowed, (!is_known).then_some(nouns));
        Self {
            kind: found.map(|found| found.kind.name.clone()),
            style: Style { subject, ..style },
            questions,
            unsaid,
        }
    }
}
