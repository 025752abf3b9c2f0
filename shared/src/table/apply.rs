//! Applies a style to one input: from its cells to the facts that are said, and their plan.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{
    cells::{Cell, Reader, readers},
    fact::{Derived, Fact, StyleError, fault},
    resolve::{Resolved, resolve},
    style::{ColumnStyle, Kind, Pronoun, PronounChoice, Style, is_phrase},
};
use crate::{
    english::indefinite_article,
    facts::{
        Facts, FactsError, MAX_VALUE_CHARS, Record, Slot, Triple, Triples, excerpt, slot_key, usual_subject,
    },
    plan::{Plan, Template},
    value::Value,
};

/// An input as it is to be said.
#[derive(Debug, Clone, PartialEq)]
pub struct Styled {
    /// Each with its typed value.
    pub facts: Facts,
    pub plan: Option<Plan>,
    /// What is left of the style once the cells are read: the subject and how to refer to it, the length,
    /// the day, and each fact's wording.
    pub style: Style,
    /// The facts whose value is not of its column's kind.
    pub odd: Vec<usize>,
    pub derived: Vec<Derived>,
}

impl Styled {
    /// Facts that have no style.
    pub fn of(facts: Facts, plan: Option<Plan>) -> Self {
        Self {
            style: Style::default(),
            facts: super::cells::typed(&facts).into_owned(),
            plan,
            odd: Vec::new(),
            derived: Vec::new(),
        }
    }
}

/// A style at work on one input.
struct Application<'a> {
    style: &'a Style,
    /// The style's plan, unless the request has its own.
    template: Option<Template>,
    /// By key, for the columns that are said or that the subject or its pronoun needs.
    readers: IndexMap<String, Reader>,
    said: HashSet<String>,
}

impl<'a> Application<'a> {
    fn new(
        style: &'a Style,
        cells: &[(&str, &str)],
        kept: Option<&str>,
        has_plan: bool,
    ) -> Result<Self, StyleError> {
        style.check()?;
        let template = style.plan.as_deref().filter(|_| !has_plan).map(Template::named);
        let (columns, keys): (_, Vec<String>) =
            (style.columns_by_key(), cells.iter().map(|cell| slot_key(cell.0)).collect());
        let mut said: HashSet<String> = match &template {
            Some(template) => template.keys().map(str::to_owned).chain(kept.map(slot_key)).collect(),
            None => {
                let is_said = |key: &&String| columns.get(*key).and_then(|column| column.skip) != Some(true);
                let added = columns.iter().filter(|(_, column)| column.needs_no_cell()).map(|(key, _)| key);
                keys.iter().chain(added).filter(is_said).cloned().chain(kept.map(slot_key)).collect()
            }
        };
        said.extend(style.lead.as_deref().map(slot_key));
        let mut needed: Vec<String> =
            style.subject_columns().into_iter().chain(style.pronoun_column()).map(slot_key).collect();
        needed.extend(columns.values().flat_map(|column| column.names()).map(|(_, name)| slot_key(&name)));
        let used = cells.iter().zip(&keys).filter(|(_, key)| said.contains(*key) || needed.contains(key));
        let mut readers = readers(style, used.map(|(cell, _)| *cell));
        let computed = columns.iter().filter(|(_, column)| column.formula.is_some());
        readers.extend(computed.map(|(key, &column)| (key.clone(), Reader::of(column.clone()))));
        Ok(Self { style, template, readers, said })
    }

    fn read(&self, key: &str, name: &str, cell: &str) -> Result<Vec<Cell>, StyleError> {
        let cells = self.readers[key].read(cell).map_err(|cause| fault(name, cause))?;
        if cells.iter().any(|cell| cell.value.text.chars().nth(MAX_VALUE_CHARS).is_some()) {
            return Err(fault(name, format!("a value is longer than {MAX_VALUE_CHARS} characters")));
        }
        Ok(cells)
    }

    /// The first cell of that column, as a name.
    fn name_in(&self, name: &str, cells: &[(&str, &str)]) -> Result<Option<Value>, StyleError> {
        let key = slot_key(name);
        let Some((_, cell)) = cells.iter().find(|cell| slot_key(cell.0) == key) else { return Ok(None) };
        self.readers[&key].read_name(cell).map_err(|cause| fault(name, cause))
    }

    /// The subject's slot: its column's, or for a pattern a new one.
    fn subject(&self, subject: &str, cells: &[(&str, &str)]) -> Result<(String, Value), StyleError> {
        let value =
            |name: &str| self.name_in(name, cells)?.ok_or_else(|| StyleError::NoSubject(excerpt(name)));
        let spelled = |name: &str| {
            let key = slot_key(name);
            cells.iter().map(|cell| cell.0).find(|own| slot_key(own) == key)
        };
        let is_column =
            !is_phrase(subject) || spelled(subject).is_some() || self.style.column(subject).is_some();
        if is_column && !subject.contains('{') {
            return Ok((spelled(subject).unwrap_or(subject).to_owned(), value(subject)?));
        }
        let mut text = subject.split('{').next().unwrap_or_default().to_owned();
        for (name, after) in subject.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            // In a phrase, a cell is a word of the text, and a common noun loses its capital.
            let key = slot_key(name);
            let cell = cells.iter().find(|cell| {
                is_phrase(subject)
                    && slot_key(cell.0) == key
                    && self.readers[&key].keys.kind == Some(Kind::Noun)
            });
            let noun =
                cell.map(|cell| self.read(&key, name, cell.1)).transpose()?.and_then(|mut read| read.pop());
            text += &(noun.map_or_else(|| value(name), |cell| Ok(cell.value))?.text + after);
        }
        if let Some(("a" | "an", rest)) = text.split_once(' ') {
            text = format!("{} {rest}", indefinite_article(rest));
        }
        let name = ["name", "title", "subject", "full name"].into_iter().find(|name| spelled(name).is_none());
        Ok((name.unwrap_or("name of the subject").to_owned(), Value::as_typed(text.trim())))
    }

    /// `of_subject` are the cells of the first fact's subject, and `subject` is the name of a record's.
    fn finish(
        self,
        subject: Option<String>,
        mut all: Vec<Fact>,
        of_subject: &[(&str, &str)],
        facts_of: fn(&[Fact]) -> Result<Facts, FactsError>,
    ) -> Result<Styled, StyleError> {
        let Resolved { mut wordings, derived } = match self.style.depends_on_row() {
            true => resolve(self.style, of_subject, &self.readers, &self.said, subject.as_deref(), &mut all)?,
            false => Resolved::default(),
        };
        let facts = facts_of(&all)?;
        let subject = subject.and_then(|name| all.iter().position(|fact| fact.name == name));
        let pronoun = match self.style.pronoun_column() {
            Some(column) => {
                let gender = self.name_in(column, of_subject)?.map(|value| value.text).unwrap_or_default();
                Some(PronounChoice::Fixed(Pronoun::of_gender(&gender)))
            }
            None => self.style.pronoun.clone(),
        };
        let Style { noun, words, lead, sentence_words, characters, optional, variety, today, .. } =
            self.style;
        let mut style = Style {
            subject: subject.map(|fact| all[fact].name.clone()),
            pronoun,
            noun: noun.clone(),
            scene: self.style.scene.clone(),
            words: *words,
            lead: lead.clone(),
            sentence_words: *sentence_words,
            characters: *characters,
            optional: optional.clone(),
            variety: *variety,
            today: today.clone(),
            ..Style::default()
        };
        let mut columns: IndexMap<String, Vec<&Fact>> = IndexMap::new();
        all.iter().for_each(|fact| columns.entry(slot_key(&fact.name)).or_default().push(fact));
        for (key, own) in &columns {
            let keys = self.readers.get(key).map(|reader| reader.keys.clone()).unwrap_or_default();
            let is_other =
                |fact: &&Fact| fact.cell.is_odd || keys.is_yes_no() && fact.cell.value.flag.is_none();
            let mut left = match wordings.swap_remove(key) {
                _ if own.iter().any(is_other) => ColumnStyle::default(),
                Some(chosen) => chosen,
                None if keys.depends_on_row() => ColumnStyle::default(),
                None => ColumnStyle { say: keys.say, yes: keys.yes, no: keys.no, ..ColumnStyle::default() },
            };
            let before = |columns: &Vec<String>| {
                let place = columns.iter().position(|column| slot_key(column) == *key)?;
                Some(columns[..place].last().cloned().unwrap_or_default())
            };
            left.follows = self
                .style
                .plan
                .iter()
                .flatten()
                .find_map(before)
                .filter(|_| !left.say.is_empty() || !left.inserts.is_empty());
            left.name = keys.name;
            style.columns.extend((left != ColumnStyle::default()).then(|| (own[0].name.clone(), left)));
        }
        let odd = (0..all.len()).filter(|&fact| all[fact].cell.is_odd).collect();
        let facts = facts.with_values(subject, all.into_iter().map(|fact| fact.cell.value).collect());
        let plan = self.template.map(|template| template.plan_for(&facts)).transpose()?;
        Ok(Styled { plan: plan.map(|plan| plan.without_missing(&facts)), facts, style, odd, derived })
    }
}

impl Style {
    /// `has_plan` tells that the request has a plan of its own, which stands in place of the style's.
    pub fn apply_to_record(&self, slots: &[Slot], has_plan: bool) -> Result<Styled, StyleError> {
        let cells: Vec<(&str, &str)> =
            slots.iter().map(|slot| (slot.name.as_str(), slot.value.as_str())).collect();
        let usual = usual_subject(slots).filter(|_| self.subject.is_none()).map(|slot| cells[slot].0);
        let application = Application::new(self, &cells, usual, has_plan)?;
        let mut subject = self
            .subject
            .as_deref()
            .or(usual)
            .map(|subject| application.subject(subject, &cells))
            .transpose()?;
        let in_subject: Vec<String> = self.subject_columns().into_iter().map(slot_key).collect();

        // A column's cells go side by side, as a list's values must.
        let mut columns: IndexMap<String, Vec<(&str, &str)>> = IndexMap::new();
        cells.iter().for_each(|cell| columns.entry(slot_key(cell.0)).or_default().push(*cell));
        let subject_place = subject.as_ref().map(|(name, _)| columns.get_index_of(&slot_key(name)));
        let (mut all, mut subject_name) = (Vec::<Fact>::new(), None);
        for (place, (key, own)) in columns.iter().enumerate() {
            if let Some((name, value)) = subject.take_if(|_| subject_place.flatten().unwrap_or(0) == place) {
                subject_name = Some(name.clone());
                all.push(Fact { subject: "", name, cell: Cell { value, is_odd: false } });
            }
            let is_used_up = subject_place == Some(Some(place))
                || in_subject.contains(key) && application.template.is_none();
            for (_, cell) in own.iter().filter(|_| !is_used_up && application.said.contains(key)) {
                let cells = application.read(key, own[0].0, cell)?;
                all.extend(cells.into_iter().map(|cell| Fact {
                    subject: "",
                    name: own[0].0.to_owned(),
                    cell,
                }));
            }
        }
        application.finish(subject_name, all, &cells, |all| {
            Record::new(all.iter().map(|fact| Slot::new(&fact.name, &fact.cell.value.written())).collect())
                .map(Facts::Record)
        })
    }

    /// The pronoun, and any formula or condition, is that of the first triple's subject.
    pub fn apply_to_triples(&self, triples: &[Triple], has_plan: bool) -> Result<Styled, StyleError> {
        let cells: Vec<(&str, &str)> =
            triples.iter().map(|triple| (triple.predicate.as_str(), triple.object.as_str())).collect();
        let application = Application::new(self, &cells, None, has_plan)?;
        let subjects: HashSet<&str> = triples.iter().map(|triple| triple.subject.as_str()).collect();
        let mut all: Vec<Fact> = Vec::new();
        for Triple { subject, predicate, object } in triples {
            let key = slot_key(predicate);
            let cells = match () {
                () if !application.said.contains(&key) => continue,
                // It must keep the name under which its own facts stand.
                () if subjects.contains(object.as_str()) => {
                    vec![Cell { value: Value::as_typed(object), is_odd: false }]
                }
                () => application.read(&key, predicate, object)?,
            };
            all.extend(cells.into_iter().map(|cell| Fact { subject, name: predicate.clone(), cell }));
        }
        let is_of_first = |triple: &Triple| all.first().is_some_and(|first| first.subject == triple.subject);
        let of_first: Vec<(&str, &str)> = cells
            .iter()
            .zip(triples)
            .filter(|(_, triple)| is_of_first(triple))
            .map(|(cell, _)| *cell)
            .collect();
        application.finish(None, all, &of_first, |all| {
            let triple = |fact: &Fact| Triple::new(fact.subject, &fact.name, &fact.cell.value.written());
            Triples::new(all.iter().map(triple).collect()).map(Facts::Triples)
        })
    }
}
