//! A style with all that is the same for each of a table's rows worked out once.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use indexmap::IndexMap;

use super::{
    cells::{Reader, readers},
    columns::Columns,
    fact::{StyleError, fault},
    resolve::Resolver,
    style::{Day, Kind, Style, is_phrase},
};
use crate::{
    english::indefinite_article,
    facts::{Slot, excerpt, slot_key, usual_subject},
    plan::Template,
    value::Value,
};

/// A table's style, those of its further texts, and a few that a visitor has just tried.
const MOST_KEPT: usize = 16;

/// What a request says in place of its style's keys, where that decides how cells are read, and which are.
#[derive(Clone, Default, PartialEq)]
pub struct Overrides {
    pub today: Option<Day>,
    pub lead: Option<String>,
    pub has_plan: bool,
}

pub struct CompiledStyle {
    pub(super) columns: Columns,
    /// The style's plan, unless the request has its own.
    pub(super) template: Option<Template>,
    pub(super) resolver: Option<Resolver>,
    /// A record's column, which for a pattern is a new one.
    pub(super) subject: Option<usize>,
    /// Set where the subject is made of cells.
    pattern: Option<String>,
    /// The columns that are said as the subject, and not again.
    pub(super) used_up: Vec<usize>,
    /// For each column of a table, the value that stands for it when the model is asked about it.
    pub(super) examples: Option<Arc<IndexMap<String, Value>>>,
    /// Whether it serves each row of a table, and not one record.
    pub is_for_table: bool,
    further: OnceCell<Vec<(String, Arc<Style>)>>,
    /// A number that its user may give it, to know it again.
    pub mark: OnceCell<u128>,
}

/// Each with the style that it was made of, which therefore cannot change.
type Kept = Vec<(Arc<Style>, Overrides, Rc<CompiledStyle>)>;

thread_local! {
    static KEPT: RefCell<Kept> = RefCell::default();
}

fn pairs(slots: &[Slot]) -> Vec<(&str, &str)> {
    slots.iter().map(Slot::as_pair).collect()
}

impl CompiledStyle {
    /// A table's is compiled once on each thread. Any other record's own cells decide how they are read.
    pub fn for_record(
        style: &Arc<Style>,
        slots: &[Slot],
        overrides: Overrides,
    ) -> Result<Rc<Self>, StyleError> {
        let usual = |slots: &[Slot]| {
            style.subject.is_none().then(|| usual_subject(slots))?.map(|slot| slots[slot].name.clone())
        };
        let new = |slots: &[Slot]| Self::new(style, &pairs(slots), Some(usual(slots)), &overrides);
        let Some(sample) = &style.sample else { return Ok(new(slots)?.into()) };
        let is_same =
            |kept: &&(Arc<Style>, Overrides, Rc<Self>)| Arc::ptr_eq(&kept.0, style) && kept.1 == overrides;
        let compiled =
            match KEPT.with_borrow(|kept| kept.iter().rfind(is_same).map(|kept| Rc::clone(&kept.2))) {
                Some(compiled) => compiled,
                None => {
                    let compiled = Rc::new(new(sample)?.with_examples(sample));
                    KEPT.with_borrow_mut(|kept| {
                        kept.drain(..kept.len().saturating_sub(MOST_KEPT));
                        kept.push((Arc::clone(style), overrides.clone(), Rc::clone(&compiled)));
                    });
                    compiled
                }
            };
        let place = |name: &str| compiled.columns.place(name);
        let suits = slots.iter().all(|slot| place(&slot.name).is_some())
            && (style.subject.is_some() || usual(slots).and_then(|name| place(&name)) == compiled.subject);
        Ok(if suits { compiled } else { new(slots)?.into() })
    }

    /// `usual` is set for a record, and has the slot that is its subject where the style names none.
    pub(super) fn new(
        style: &Arc<Style>,
        cells: &[(&str, &str)],
        usual: Option<Option<String>>,
        Overrides { today, lead, has_plan }: &Overrides,
    ) -> Result<Self, StyleError> {
        let mut style = Arc::clone(style);
        if today.is_some() || lead.is_some() {
            let own = Arc::make_mut(&mut style);
            (own.today, own.lead) = (today.clone().or(own.today.take()), lead.clone().or(own.lead.take()));
        }
        style.check()?;
        let template = style.plan.as_deref().filter(|_| !has_plan).map(Template::named);
        let mut columns = Columns::new(Arc::clone(&style));
        let places: Vec<usize> = cells.iter().map(|cell| columns.add(cell.0)).collect();
        for (cell, &place) in cells.iter().zip(&places).rev() {
            cell.0.clone_into(&mut columns.all[place].name);
        }

        let is_said = |&place: &usize| columns.keys(place).is_none_or(|keys| keys.skip != Some(true));
        let added = (0..style.columns.len()).filter(|&place| style.columns[place].needs_no_cell());
        let mut said: Vec<usize> = match &template {
            Some(template) => template.keys().filter_map(|key| columns.place(key)).collect(),
            None => places.iter().copied().chain(added).filter(is_said).collect(),
        };
        said.extend(usual.iter().flatten().chain(&style.lead).filter_map(|name| columns.place(name)));
        said.into_iter().for_each(|place| columns.all[place].is_said = true);

        let mut needed: Vec<String> =
            style.subject_columns().into_iter().chain(style.pronoun_column()).map(slot_key).collect();
        needed.extend(style.columns.values().flat_map(|keys| keys.names()).map(|(_, name)| slot_key(&name)));
        let is_used = |&place: &usize| columns.all[place].is_said || needed.contains(&columns.all[place].key);
        let used = cells.iter().zip(&places).filter(|(_, place)| is_used(place)).map(|(cell, _)| *cell);
        for (key, reader) in readers(&style, used) {
            let place = columns.add(&key);
            columns.all[place].reader = Some(reader);
        }
        for (keys, column) in
            style.columns.values().zip(&mut columns.all).filter(|own| own.0.formula.is_some())
        {
            column.reader = Some(Reader::of(keys.clone()));
        }

        let named = usual.and_then(|usual| style.subject.clone().or(usual));
        let pattern = named
            .clone()
            .filter(|name| name.contains('{') || is_phrase(name) && columns.place(name).is_none());
        let is_free = |name: &&str| columns.place(name).is_none_or(|place| !places.contains(&place));
        let free = ["name", "title", "subject", "full name"].into_iter().find(is_free);
        let name = if pattern.is_some() { free.or(Some("name of the subject")) } else { named.as_deref() };
        let subject = name.map(|name| columns.add(name));
        let in_subject = style.subject_columns().into_iter().filter(|_| template.is_none());
        Ok(Self {
            used_up: in_subject.filter_map(|name| columns.place(name)).chain(subject).collect(),
            resolver: style.depends_on_row().then(|| Resolver::new(&columns)),
            examples: style.examples.clone(),
            is_for_table: false,
            further: OnceCell::new(),
            mark: OnceCell::new(),
            columns,
            template,
            subject,
            pattern,
        })
    }

    fn with_examples(self, sample: &[Slot]) -> Self {
        let cells = self.placed(sample.iter().map(Slot::as_pair));
        let example = |&(place, cell): &(usize, &str)| {
            let read = self.columns.reader(place)?.read(cell).ok()?;
            Some((place, read.into_iter().next()?.value))
        };
        let subject = self.subject.and_then(|place| Some((place, self.name(place, &cells).ok()?)));
        let examples = cells.iter().filter_map(example).chain(subject);
        let examples = examples.map(|(place, value)| (self.columns.all[place].name.clone(), value));
        Self { examples: Some(Arc::new(examples.collect())), is_for_table: true, ..self }
    }

    pub fn style(&self) -> &Style {
        &self.columns.style
    }

    /// The whole style of each of the further texts that `own`, of which this was made, asks for.
    pub fn further_texts(&self, own: &Style) -> &[(String, Arc<Style>)] {
        let of_text = |(name, text): (&String, &Style)| (name.clone(), Arc::new(own.of_text(text)));
        self.further.get_or_init(|| own.texts.iter().map(of_text).collect())
    }

    /// The cells that are read, each after its column's place.
    pub(super) fn placed<'a>(
        &self,
        cells: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Vec<(usize, &'a str)> {
        let mut placed = Vec::with_capacity(cells.size_hint().0);
        let places = cells.filter_map(|(name, cell)| Some((self.columns.place(name)?, cell)));
        placed.extend(places.filter(|cell| self.columns.reader(cell.0).is_some()));
        placed
    }

    /// The first cell of that column, with its reader.
    fn cell_of<'a>(&self, name: &str, cells: &[(usize, &'a str)]) -> Option<(&Reader, &'a str)> {
        let place = self.columns.place(name)?;
        self.columns.reader(place).zip(cells.iter().find(|cell| cell.0 == place).map(|cell| cell.1))
    }

    /// The first cell of that column, as a name.
    pub(super) fn name_in(&self, name: &str, cells: &[(usize, &str)]) -> Result<Option<Value>, StyleError> {
        let Some((reader, cell)) = self.cell_of(name, cells) else { return Ok(None) };
        reader.read_name(cell).map_err(|cause| fault(name, cause))
    }

    /// What a record is called. `subject` is its column.
    pub(super) fn name(&self, subject: usize, cells: &[(usize, &str)]) -> Result<Value, StyleError> {
        let value =
            |name: &str| self.name_in(name, cells)?.ok_or_else(|| StyleError::NoSubject(excerpt(name)));
        let Some(pattern) = &self.pattern else {
            return value(self.style().subject.as_ref().unwrap_or(&self.columns.all[subject].name));
        };
        let mut text = pattern.split('{').next().unwrap_or_default().to_owned();
        for (name, after) in pattern.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            // In a phrase, a cell is a word of the text, and a common noun loses its capital.
            let noun = self
                .cell_of(name, cells)
                .filter(|own| is_phrase(pattern) && own.0.keys.kind == Some(Kind::Noun));
            let read = noun.map(|(reader, cell)| reader.read(cell).map_err(|cause| fault(name, cause)));
            let noun = read.transpose()?.and_then(|mut read| read.pop());
            text += &noun.map_or_else(|| value(name), |cell| Ok(cell.value))?.text;
            text += after;
        }
        if let Some(("a" | "an", rest)) = text.split_once(' ') {
            text = format!("{} {rest}", indefinite_article(rest));
        }
        Ok(Value::as_typed(text.trim()))
    }
}
