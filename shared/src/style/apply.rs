//! Applies a style to one input: from its cells to the facts that are said, and their plan.

use super::{
    cells::Value,
    check::Mistake,
    keys::{ColumnStyle, Kind, Pronoun, PronounChoice, Style},
};
use crate::{
    english::{Date, as_flag},
    facts::{Facts, FactsError, MAX_VALUE_CHARS, Record, Slot, Triple, Triples, excerpt, slot_key},
    order::Order,
    plan::{Plan, PlanError, Template},
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StyleError {
    #[error("in the style, {0}")]
    Mistake(#[from] Mistake),
    #[error("\"{0}\" is empty, and it holds the subject")]
    NoSubject(String),
    #[error("under \"{column}\", {cause}")]
    Cell { column: String, cause: String },
    #[error(transparent)]
    Facts(#[from] FactsError),
    #[error(transparent)]
    Plan(#[from] PlanError),
}

/// An input as it is to be said.
#[derive(Debug, Clone, PartialEq)]
pub struct Styled {
    pub facts: Facts,
    pub plan: Option<Plan>,
    /// What is left of the style: the subject, its pronoun, the length, and each fact's kind and wording.
    /// Applied to these facts, it changes nothing.
    pub style: Style,
    /// The facts whose value is not of its column's kind.
    pub odd: Vec<usize>,
}

/// One value, with its subject in a triple and the name of its column.
type Fact = (Option<String>, String, Value);

fn pronoun_of(gender: &str) -> Pronoun {
    match gender.to_lowercase().split('/').next().unwrap_or_default() {
        "m" | "male" | "man" | "boy" | "he" => Pronoun::He,
        "f" | "female" | "w" | "woman" | "girl" | "she" => Pronoun::She,
        "they" | "non-binary" | "nonbinary" => Pronoun::They,
        "it" => Pronoun::It,
        _ => Pronoun::Name,
    }
}

impl Styled {
    /// Facts that have no style.
    pub fn of(facts: Facts, plan: Option<Plan>) -> Self {
        Self { style: Style::default(), facts, plan, odd: Vec::new() }
    }
}

impl Style {
    fn read(&self, name: &str, cell: &str) -> Result<Vec<Value>, StyleError> {
        let fault = |cause: String| StyleError::Cell { column: excerpt(name), cause };
        let values = self.column(name).unwrap_or(&ColumnStyle::default()).read(cell).map_err(fault)?;
        if values.iter().any(|value| value.text.chars().nth(MAX_VALUE_CHARS).is_some()) {
            return Err(fault(format!("a value is longer than {MAX_VALUE_CHARS} characters")));
        }
        Ok(values)
    }

    /// A column's whole cell, which is no list and no yes or no.
    fn whole_cell(&self, name: &str, cells: &[Slot]) -> Result<Option<String>, StyleError> {
        let key = slot_key(name);
        let Some(cell) = cells.iter().find(|cell| slot_key(&cell.name) == key) else { return Ok(None) };
        let own = self.column(name).cloned().unwrap_or_default();
        let kind = own.kind.filter(|kind| !matches!(kind, Kind::List | Kind::YesNo));
        let values = ColumnStyle { kind, list: None, yes: None, no: None, ..own }.read(&cell.value);
        let values = values.map_err(|cause| StyleError::Cell { column: excerpt(name), cause })?;
        Ok(values.into_iter().next().map(|value| value.text))
    }

    /// The subject's slot: its column's, or for a pattern a new one.
    fn subject_of(&self, cells: &[Slot]) -> Result<Option<Slot>, StyleError> {
        let Some(subject) = &self.subject else { return Ok(None) };
        let value =
            |name: &str| self.whole_cell(name, cells)?.ok_or_else(|| StyleError::NoSubject(excerpt(name)));
        let place = |name: &str| cells.iter().position(|cell| slot_key(&cell.name) == slot_key(name));
        let Some((opening, _)) = subject.split_once('{') else {
            let name = place(subject).map_or(subject, |place| &cells[place].name);
            return Ok(Some(Slot::new(name, &value(subject)?)));
        };
        let mut text = opening.to_owned();
        for (name, after) in subject.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let value = value(name)?;
            text += &(Date::from_iso(&value).map_or(value, |date| date.to_string()) + after);
        }
        let name = ["name", "title", "subject", "full name"].into_iter().find(|name| place(name).is_none());
        Ok(Some(Slot::new(name.unwrap_or("name of the subject"), &text)))
    }

    /// `template` is its own plan's, unless the request has another.
    fn is_said(&self, name: &str, template: Option<&Template>) -> bool {
        match template {
            Some(template) => template.says(name),
            None => self.column(name).and_then(|column| column.skip) != Some(true),
        }
    }

    fn pronoun_for(&self, cells: &[Slot]) -> Result<Option<PronounChoice>, StyleError> {
        let Some(PronounChoice::By { column }) = &self.pronoun else { return Ok(self.pronoun.clone()) };
        Ok(Some(PronounChoice::Fixed(pronoun_of(&self.whole_cell(column, cells)?.unwrap_or_default()))))
    }

    /// `has_plan` tells that the request has a plan of its own, which stands in place of the style's.
    pub fn apply_to_record(&self, cells: &[Slot], has_plan: bool) -> Result<Styled, StyleError> {
        self.check()?;
        let template = self.plan.as_deref().filter(|_| !has_plan).map(Template::named);
        let subject = self.subject_of(cells)?;
        let in_subject: Vec<String> = self.subject_columns().into_iter().map(slot_key).collect();
        let keys: Vec<String> = cells.iter().map(|cell| slot_key(&cell.name)).collect();
        let first_of = |key: &String| keys.iter().position(|own| own == key);
        // Without a subject in the style, it is where it is in any record.
        let usual =
            Record::new(cells.iter().take(1).cloned().collect()).ok().and_then(|first| first.subject());
        let usual = first_of(&"name".to_owned()).or(usual).filter(|_| subject.is_none());

        // A column's cells go side by side, as a list's values must.
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.order_by_key(|&cell| first_of(&keys[cell]));
        let mut all: Vec<(Option<usize>, Fact)> = Vec::new();
        for cell in order {
            let (first, key) = (first_of(&keys[cell]), &keys[cell]);
            let name = &cells[first.unwrap_or(cell)].name;
            let is_subject = subject.as_ref().is_some_and(|subject| slot_key(&subject.name) == *key);
            let is_used_up = is_subject || in_subject.contains(key) && template.is_none();
            if !is_used_up && (Some(cell) == usual || self.is_said(name, template.as_ref())) {
                all.extend(
                    self.read(name, &cells[cell].value)?
                        .into_iter()
                        .map(|value| (first, (None, name.clone(), value))),
                );
            }
        }
        let place = subject.map(|Slot { name, value }| {
            let column = first_of(&slot_key(&name));
            let place = all.iter().take_while(|(first, _)| *first < column).count();
            all.insert(place, (column, (None, name, Value { text: value, is_literal: true, is_odd: false })));
            place
        });
        let all: Vec<Fact> = all.into_iter().map(|(_, fact)| fact).collect();
        let record = Record::new(all.iter().map(|(_, name, value)| Slot::new(name, &value.text)).collect())?;
        self.styled(Facts::Record(record), place, &all, self.pronoun_for(cells)?, template)
    }

    /// The pronoun is that of the first triple's subject.
    pub fn apply_to_triples(&self, triples: &[Triple], has_plan: bool) -> Result<Styled, StyleError> {
        self.check()?;
        let template = self.plan.as_deref().filter(|_| !has_plan).map(Template::named);
        let mut all: Vec<Fact> = Vec::new();
        for Triple { subject, predicate, object } in triples {
            if self.is_said(predicate, template.as_ref()) {
                let values = self.read(predicate, object)?;
                all.extend(values.into_iter().map(|value| (Some(subject.clone()), predicate.clone(), value)));
            }
        }
        let of_first = triples
            .iter()
            .filter(|triple| all.first().is_some_and(|first| first.0.as_ref() == Some(&triple.subject)));
        let cells: Vec<Slot> = of_first.map(|triple| Slot::new(&triple.predicate, &triple.object)).collect();
        let triple = |(subject, name, value): &Fact| {
            Triple::new(subject.as_deref().unwrap_or_default(), name, &value.text)
        };
        let facts = Facts::Triples(Triples::new(all.iter().map(triple).collect())?);
        self.styled(facts, None, &all, self.pronoun_for(&cells)?, template)
    }

    fn styled(
        &self,
        facts: Facts,
        subject: Option<usize>,
        all: &[Fact],
        pronoun: Option<PronounChoice>,
        template: Option<Template>,
    ) -> Result<Styled, StyleError> {
        let those = |test: fn(&Value) -> bool| {
            (0..all.len()).filter(|&fact| test(&all[fact].2)).collect::<Vec<usize>>()
        };
        let facts = facts.settled(subject, those(|value| value.is_literal && as_flag(&value.text).is_some()));
        let mut style = Self {
            subject: subject.map(|fact| all[fact].1.clone()),
            pronoun,
            words: self.words,
            ..Self::default()
        };
        for (_, name, _) in all {
            let Some(ColumnStyle { say, yes, no, name: called, kind, number, .. }) =
                self.column(name).cloned()
            else {
                continue;
            };
            let own = || all.iter().filter(|fact| fact.1 == *name).map(|fact| &fact.2);
            let is_other =
                own().any(|value| value.is_odd || !value.is_literal && as_flag(&value.text).is_none());
            let kind = match kind {
                Some(Kind::List) => Some(Kind::Text),
                Some(_) if number.is_some() => Some(Kind::Amount),
                kind => kind,
            };
            let left = match is_other {
                true => ColumnStyle { name: called, ..ColumnStyle::default() },
                false => ColumnStyle { say, yes, no, name: called, kind, ..ColumnStyle::default() },
            };
            style.columns.extend((left != ColumnStyle::default()).then(|| (name.clone(), left)));
        }
        let plan = template.map(|template| template.plan_for(&facts)).transpose()?;
        Ok(Styled { facts, plan, style, odd: those(|value| value.is_odd) })
    }
}
