//! Applies a style to one input: from its cells to the facts that are said, and their plan.

use std::{borrow::Cow, collections::HashSet, rc::Rc, sync::Arc};

use super::{
    cells::Cell,
    compiled::{CompiledStyle, Overrides},
    fact::{Chosen, Derived, Fact, Resolved, StyleError, fault},
    style::{ColumnStyle, Pronoun, PronounChoice, Style},
};
use crate::{
    facts::{Facts, MAX_VALUE_CHARS, Record, Slot, Triple, Triples, slot_key},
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

/// What a style has made of one input. It borrows what its table's rows share, which [`Styled`] copies.
pub struct Applied<'a> {
    pub compiled: &'a CompiledStyle,
    pub facts: Vec<Fact<'a>>,
    /// A record's fact.
    pub subject: Option<usize>,
    pub pronoun: Option<Pronoun>,
    resolved: Resolved<'a>,
    is_record: bool,
}

impl CompiledStyle {
    fn read(&self, column: usize, cell: &str, give: &mut dyn FnMut(Rc<Cell>)) -> Result<(), StyleError> {
        let name = &self.columns.all[column].name;
        let reader = self.columns.reader(column).expect("a column that is said has one");
        let is_long = |text: &str| text.len() > MAX_VALUE_CHARS && text.chars().count() > MAX_VALUE_CHARS;
        let mut has_long = false;
        let mut measured = |cell: Rc<Cell>| {
            has_long |= is_long(&cell.value.text);
            give(cell);
        };
        reader.read_each(cell, &mut measured).map_err(|cause| fault(name, cause))?;
        if has_long {
            return Err(fault(name, format!("a value is longer than {MAX_VALUE_CHARS} characters")));
        }
        Ok(())
    }

    /// `of_subject` are the cells of the first fact's subject.
    fn applied<'a>(
        &'a self,
        mut facts: Vec<Fact<'a>>,
        of_subject: &[(usize, &str)],
        is_record: bool,
    ) -> Result<Applied<'a>, StyleError> {
        let resolved = match &self.resolver {
            Some(resolver) => resolver.resolve(&self.columns, of_subject, self.subject, &mut facts)?,
            None => Resolved::default(),
        };
        let pronoun = match &self.style().pronoun {
            Some(PronounChoice::By { column }) => {
                let gender = self.name_in(column, of_subject)?.map(|value| value.text).unwrap_or_default();
                Some(Pronoun::of_gender(&gender))
            }
            Some(PronounChoice::Fixed(pronoun)) => Some(*pronoun),
            None => None,
        };
        let subject = facts.iter().position(|fact| Some(fact.column) == self.subject);
        Ok(Applied { compiled: self, facts, subject, pronoun, resolved, is_record })
    }

    /// To the record that it was compiled [for](Self::for_record).
    pub fn apply(&self, slots: &[Slot]) -> Result<Applied<'_>, StyleError> {
        let cells = self.placed(slots.iter().map(Slot::as_pair));
        let fact = |column: usize, cell: Rc<Cell>| Fact {
            subject: "",
            name: &self.columns.all[column].name,
            column,
            cell,
        };
        let mut subject = match self.subject {
            Some(column) => Some(fact(column, Cell::sound(self.name(column, &cells)?))),
            None => None,
        };
        let mut all: Vec<Fact> = Vec::with_capacity(cells.len() + 4);
        all.extend(subject.take_if(|subject| cells.iter().all(|cell| cell.0 != subject.column)));
        for &(column, cell) in &cells {
            all.extend(subject.take_if(|subject| subject.column == column));
            if self.columns.all[column].is_said && !self.used_up.contains(&column) {
                // A column's cells go side by side, as a list's values must.
                let mut place =
                    all.iter().rposition(|fact| fact.column == column).map_or(all.len(), |last| last + 1);
                self.read(column, cell, &mut |cell| {
                    all.insert(place, fact(column, cell));
                    place += 1;
                })?;
            }
        }
        self.applied(all, &cells, true)
    }
}

impl<'a> Applied<'a> {
    /// The wording that this row has chosen for a column, where that depends on the row.
    pub fn chosen(&self, column: usize) -> Option<&Chosen<'a>> {
        self.resolved.wordings.iter().find(|own| own.0 == column).map(|own| &own.1)
    }

    /// Of a record.
    pub fn plan_by(&self, template: &Template) -> Result<Plan, StyleError> {
        let keys: Vec<&str> =
            self.facts.iter().map(|fact| &self.compiled.columns.all[fact.column].key[..]).collect();
        Ok(template.plan_of(&keys, self.subject, &|_| false)?)
    }

    pub fn derived(&self) -> Vec<Derived> {
        let derived = |(fact, number): (&Fact, usize)| {
            let evidence = self.resolved.evidence.iter().find(|own| own.column == fact.column)?;
            let derivation = self.compiled.columns.keys(fact.column)?.derivation();
            Some(Derived {
                fact: number,
                field: fact.name.to_owned(),
                kind: derivation.map_or("formula", |derivation| derivation.key()).to_owned(),
                figures: evidence.figures.iter().map(|&(name, figure)| (name.to_owned(), figure)).collect(),
            })
        };
        self.facts.iter().zip(1..).filter_map(derived).collect()
    }

    /// What the writer needs of a column's keys, now that its cells are read.
    fn keys_left(&self, place: usize) -> ColumnStyle {
        let (column, none) = (&self.compiled.columns.all[place], ColumnStyle::default());
        let keys = column.reader.as_ref().map_or(&none, |reader| &reader.keys);
        let is_other = |fact: &Fact| {
            fact.column == place && (fact.cell.is_odd || keys.is_yes_no() && fact.cell.value.flag.is_none())
        };
        let mut left = ColumnStyle { name: keys.name.clone(), ..ColumnStyle::default() };
        match self.chosen(place) {
            _ if self.facts.iter().any(is_other) => {}
            Some(Chosen { say, yes, no, inserts, placements }) => {
                left.say = say.iter().map(Cow::to_string).collect();
                [left.yes, left.no] = [yes, no].map(|phrase| phrase.as_ref().map(Cow::to_string));
                (left.inserts, left.placements) = (inserts.clone(), placements.as_deref().cloned());
            }
            None if keys.depends_on_row() => {}
            None => (left.say, left.yes, left.no) = (keys.say.clone(), keys.yes.clone(), keys.no.clone()),
        }
        let before = |columns: &Vec<String>| {
            let place = columns.iter().position(|name| slot_key(name) == column.key)?;
            Some(columns[..place].last().cloned().unwrap_or_default())
        };
        if !left.say.is_empty() || !left.inserts.is_empty() {
            left.follows = self.compiled.style().plan.iter().flatten().find_map(before);
        }
        left
    }

    pub fn styled(&self) -> Result<Styled, StyleError> {
        let all = &self.facts;
        let facts = if self.is_record {
            let slots = all.iter().map(|fact| Slot::new(fact.name, &fact.cell.value.written()));
            Facts::Record(Record::new(slots.collect())?)
        } else {
            let triples =
                all.iter().map(|fact| Triple::new(fact.subject, fact.name, &fact.cell.value.written()));
            Facts::Triples(Triples::new(triples.collect())?)
        };
        let Style { noun, scene, words, lead, sentence_words, characters, optional, variety, today, .. } =
            self.compiled.style();
        let mut style = Style {
            subject: self.subject.map(|fact| all[fact].name.to_owned()),
            pronoun: self.pronoun.map(PronounChoice::Fixed),
            noun: noun.clone(),
            scene: scene.clone(),
            words: *words,
            lead: lead.clone(),
            sentence_words: *sentence_words,
            characters: *characters,
            optional: optional.clone(),
            variety: *variety,
            today: today.clone(),
            examples: self.compiled.examples.clone(),
            ..Style::default()
        };
        for (index, fact) in all.iter().enumerate() {
            let is_first = all[..index].iter().all(|earlier| earlier.column != fact.column);
            let left =
                is_first.then(|| self.keys_left(fact.column)).filter(|left| *left != ColumnStyle::default());
            style.columns.extend(left.map(|left| (fact.name.to_owned(), left)));
        }
        let odd = (0..all.len()).filter(|&fact| all[fact].cell.is_odd).collect();
        let facts = facts.with_values(self.subject, all.iter().map(|fact| fact.cell.value.clone()).collect());
        let plan = self.compiled.template.as_ref().map(|template| template.plan_for(&facts)).transpose()?;
        Ok(Styled {
            plan: plan.map(|plan| plan.without_missing(&facts)),
            facts,
            style,
            odd,
            derived: self.derived(),
        })
    }
}

impl Styled {
    /// The pronoun, and any formula or condition, is that of the first triple's subject.
    pub fn of_triples(
        style: &Arc<Style>,
        triples: &[Triple],
        overrides: &Overrides,
    ) -> Result<Self, StyleError> {
        let cells: Vec<(&str, &str)> =
            triples.iter().map(|triple| (triple.predicate.as_str(), triple.object.as_str())).collect();
        let compiled = CompiledStyle::new(style, &cells, None, overrides)?;
        let subjects: HashSet<&str> = triples.iter().map(|triple| triple.subject.as_str()).collect();
        let mut all: Vec<Fact> = Vec::new();
        for Triple { subject, predicate, object } in triples {
            let column = compiled.columns.place(predicate).expect("each cell has its column");
            let mut add = |cell: Rc<Cell>| all.push(Fact { subject, name: predicate, column, cell });
            match () {
                () if !compiled.columns.all[column].is_said => {}
                // It must keep the name under which its own facts stand.
                () if subjects.contains(object.as_str()) => add(Cell::sound(Value::as_typed(object))),
                () => compiled.read(column, object, &mut add)?,
            }
        }
        let is_of_first = |triple: &Triple| all.first().is_some_and(|first| first.subject == triple.subject);
        let of_first =
            cells.iter().zip(triples).filter(|(_, triple)| is_of_first(triple)).map(|(cell, _)| *cell);
        let of_first = compiled.placed(of_first);
        compiled.applied(all, &of_first, false)?.styled()
    }
}
