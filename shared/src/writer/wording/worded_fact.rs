//! One fact's wording, with its name's unit and year put in.

use super::{
    own_words::{is_prose, lead, own_wordings},
    subjects::Lookup,
    verbatim,
};
use crate::{
    english::Clause,
    table::{FieldName, style::insert_index},
    value::{Type, Value},
    writer::{
        phrasebook::{Mark, Sense, ValueType, Verbatim, Wording},
        spelling::opens_with_verb,
    },
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WordingSource {
    Style,
    Phrasebook,
    OwnWords,
    /// A sentence of the texts that the model was fine-tuned on.
    Taught,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WordedFact {
    pub wording: Wording,
    pub source: WordingSource,
    /// The field's name in plain words.
    pub name: String,
    pub ty: Type,
    /// The value with its name's unit, as in "_ kg".
    pub slot: String,
    /// Whether its name gives a year.
    pub is_dated: bool,
    /// What the marks in a style's wording stand for.
    pub inserts: Vec<Value>,
}

impl WordedFact {
    pub fn new(mut wording: Wording, source: WordingSource, lookup: &Lookup, name: &FieldName) -> Self {
        let slot = match &name.unit {
            Some(unit) => unit.around("_"),
            None if (source == WordingSource::OwnWords || wording.say.is_empty())
                && !wording.has(Mark::Kind)
                && is_prose(&lookup.value.text) =>
            {
                "\"_\"".to_owned()
            }
            None => "_".to_owned(),
        };
        if slot != "_" || name.year.is_some() {
            (wording.before, wording.after, wording.flips) = Default::default();
            wording.phrases_mut().for_each(|phrase| *phrase = phrase.replace('_', &slot));
        }
        if let Some(year) = &name.year {
            wording.impersonals.clear();
            wording
                .say
                .iter_mut()
                .chain(wording.list.iter_mut().flatten())
                .for_each(|phrase| *phrase = Clause::parse(phrase).inflected(true, false).to_string());
            wording.phrases_mut().for_each(|phrase| *phrase += &format!(" in {year}"));
        }
        // "a before 1822 film"
        if lookup.value.date.as_ref().is_some_and(|date| date.qualifier.is_some() || date.year < 1000) {
            wording.before.clear();
        }
        let (ty, is_dated) = (name.type_with_unit(lookup.ty), name.year.is_some());
        Self { wording, source, name: name.words.clone(), ty, slot, is_dated, inserts: Vec::new() }
    }

    /// `is_whole` tells that the sense's name holds the unit or year already.
    pub fn of_sense(sense: Sense, is_whole: bool, lookup: &Lookup) -> Self {
        let whole = FieldName { unit: None, year: None, ..lookup.name.clone() };
        let name = if is_whole { &whole } else { &lookup.name };
        Self::new(sense.field.wording_for(lookup.value.flag), WordingSource::Phrasebook, lookup, name)
    }

    /// Every wording that suits the value, whatever its subject is: each sense, and then each frame.
    pub fn choices(lookup: &Lookup) -> Vec<Self> {
        let senses =
            lookup.senses.iter().map(|&(sense, _, is_whole)| Self::of_sense(sense, is_whole, lookup));
        let frames = own_wordings(&lookup.name.words, lookup.value, lookup.name.type_with_unit(lookup.ty));
        let frames = frames
            .into_iter()
            .map(|(wording, _)| Self::new(wording, WordingSource::OwnWords, lookup, &lookup.name));
        senses.chain(frames).collect()
    }

    /// A style's phrases in place of this wording. Those of another build than the first cannot stand in for it.
    pub fn restyled(self, typed: &[String], lookup: &Lookup) -> Self {
        let phrase = lookup.phrase_of(&typed[0]);
        let has_phrase = |known: &Self| verbatim::is_among(&known.wording, &known.lead(), &phrase);
        let own = [self.clone()].into_iter().chain(Self::choices(lookup)).find(has_phrase);
        let (is_own, known) =
            (own.is_some(), own.unwrap_or(Self { slot: "_".to_owned(), is_dated: false, ..self }));
        let mut wording = verbatim::wording(&phrase, known.wording, is_own);
        // "{} the bill", where the value is "voted for".
        if phrase.starts_with("_ ") && opens_with_verb(&lookup.value.text) {
            wording.verbatim = Some(Verbatim::Verb);
        }
        wording.value_types.extend((!is_own && known.ty.is_date()).then_some(ValueType::Date));
        let others = typed[1..].iter().map(|other| verbatim::classified(&lookup.phrase_of(other)));
        wording.say.extend(others.filter(|other| Some(other.1) == wording.verbatim).map(|other| other.0));
        Self { wording, source: WordingSource::Style, inserts: lookup.inserts().to_vec(), ..known }
    }

    pub fn insert(&self, mark: char) -> Option<&Value> {
        self.inserts.get(insert_index(mark)?)
    }

    /// One of its phrases as a reader sees it, but for its value.
    pub fn spelled(&self, phrase: &str) -> String {
        let of_char = |c: char| self.insert(c).map_or_else(|| c.to_string(), |value| value.text.clone());
        verbatim::unescaped(phrase).chars().map(of_char).collect()
    }

    /// Says it of a date that is still to come, and so ends nothing yet. A user's own words keep their tense.
    pub fn put_in_future(&mut self) {
        let wording = &mut self.wording;
        wording.marks.retain(|mark| *mark != Mark::Ends);
        if wording.verbatim.is_none() || !wording.has(Mark::Timeless) {
            wording
                .say
                .iter_mut()
                .chain(wording.list.iter_mut().flatten())
                .for_each(|phrase| *phrase = Clause::parse(phrase).in_future().to_string());
            (wording.before, wording.after, wording.flips) = Default::default();
        }
    }

    /// Its first choice of wording, with `_` for the value.
    pub fn lead(&self) -> String {
        if self.wording.say.is_empty() {
            lead(&self.wording).replace('_', &self.slot)
        } else {
            lead(&self.wording)
        }
    }
}
