//! What the facts show of each subject: its kind, and whether it is a person.

use super::{own_words::own_wordings, verbatim};
use crate::{
    english::{around_brackets, has_given_name, has_honorific, singular},
    facts::{Entity, Facts, Graph},
    order::Order,
    table::{
        FieldName, Header,
        style::{ColumnStyle, Kind, Placements, Style, insert_mark},
    },
    value::{Type, Value, ends_in_region},
    writer::phrasebook::{Mark, Phrasebook, Sense, Subject, ValueType},
};

/// Stands for a column that a formula gives.
const SOME_FIGURE: &str = "12";

/// A fact's name and value, as the look-up sees them.
pub struct Lookup<'a> {
    /// As the fact has it.
    pub field: &'a str,
    /// The same, or the style's name for it.
    pub typed_name: &'a str,
    pub name: FieldName,
    pub value: &'a Entity,
    pub ty: Type,
    /// The senses that suit the value, each with how well, and whether its name holds the unit or year already.
    pub senses: Vec<(Sense<'a>, u8, bool)>,
    /// What the model is shown of it. A table's column has one value for all its rows.
    pub shown: &'a str,
    column: Option<&'a ColumnStyle>,
}

impl<'a> Lookup<'a> {
    /// One for each fact.
    pub fn all(
        phrasebook: &'a Phrasebook,
        facts: &'a Facts,
        graph: &'a Graph,
        style: &'a Style,
    ) -> Vec<Self> {
        let named = facts.relations().into_iter().zip(&graph.edges);
        named.map(|(name, edge)| Self::new(phrasebook, name, &graph.entities[edge.object], style)).collect()
    }

    fn new(phrasebook: &'a Phrasebook, name: &'a str, value: &'a Entity, style: &'a Style) -> Self {
        let (field, column) = (name, style.column(name));
        let shown = style
            .examples
            .as_ref()
            .map_or(&value.text[..], |all| all.get(name).map_or(SOME_FIGURE, |example| &example.text));
        let typed_name = column.and_then(|column| column.name.as_deref()).unwrap_or(name);
        let (ty, is_worded) = (value.ty, column.is_some_and(|column| !column.say.is_empty()));
        let name = FieldName::new(typed_name, value, is_worded, &|word| phrasebook.has_word(word));
        // A name that holds one unit has no wording for a figure in another.
        let has_own_unit =
            value.unit.as_ref().is_some_and(|unit| Header::new(typed_name).unit != Some(&unit.0));
        let whole = phrasebook
            .senses(typed_name)
            .filter(|_| !has_own_unit)
            .map(|sense| (sense, sense.field.fit(&value.text, ty), true));
        let with_unit = name.type_with_unit(ty);
        let bare = phrasebook
            .senses(&name.words)
            .map(|sense| (sense, sense.field.fit(&value.text, with_unit), false));
        let senses = whole.chain(bare).filter(|(_, fit, _)| *fit > 0).collect();
        Self { field, typed_name, name, value, ty, senses, shown, column }
    }

    /// The column before this one in the style's plan.
    pub fn follows(&self) -> Option<&str> {
        self.column?.follows.as_deref()
    }

    /// The other columns' values that its wordings hold.
    pub fn inserts(&self) -> &'a [Value] {
        self.column.map_or(&[], |column| &column.inserts)
    }

    /// A style's phrase as a wording holds it, with each of its values' units once.
    pub fn phrase_of(&self, typed: &str) -> String {
        let phrase = verbatim::with_unit(&verbatim::phrase_of(typed), '_', self.value);
        let inserts = self.inserts().iter().enumerate();
        inserts.fold(phrase, |phrase, (index, value)| verbatim::with_unit(&phrase, insert_mark(index), value))
    }

    pub fn placements(&self) -> Option<&'a Placements> {
        self.column?.placements.as_ref()
    }

    pub fn is_as_typed(&self) -> bool {
        self.column.is_some_and(|column| matches!(column.kind, Some(Kind::Text | Kind::Identifier)))
    }

    /// A column with only a yes has that yes's negation as its no.
    pub fn styled_phrases(&self) -> Vec<String> {
        let Some(column) = self.column else { return Vec::new() };
        let negated =
            || column.yes.as_deref().filter(|yes| !yes.trim().is_empty()).and_then(verbatim::negated);
        match self.value.flag {
            None => column.say.clone(),
            Some(true) => column.yes.iter().cloned().collect(),
            Some(false) => column.no.clone().or_else(negated).into_iter().collect(),
        }
    }

    fn general_senses(&self) -> impl Iterator<Item = Sense<'a>> {
        self.senses.iter().map(|found| found.0).filter(|sense| sense.block.is_general())
    }

    fn gives_gender(&self) -> bool {
        self.general_senses()
            .any(|sense| [Mark::He, Mark::She].into_iter().any(|mark| sense.field.wording.has(mark)))
    }

    fn gives_kind(&self) -> bool {
        self.general_senses().any(|sense| sense.field.wording.has(Mark::Kind))
            || self.senses.is_empty()
                && own_wordings(&self.name.words, self.value, self.ty)
                    .iter()
                    .any(|(wording, _)| wording.has(Mark::Kind))
    }

    /// Whether every general sense takes only this type of value.
    pub fn value_is(&self, value_type: ValueType) -> bool {
        self.general_senses().next().is_some()
            && self.general_senses().all(|sense| sense.field.wording.value_types == [value_type])
    }

    /// 1 if only people have this fact, -1 if they never do, and otherwise 0.
    fn personhood(&self) -> i32 {
        let best = self.senses.iter().map(|found| found.1).max();
        let senses = || self.senses.iter().filter(|found| Some(found.1) == best).map(|found| found.0);
        let only = |subject: Subject| i32::from(senses().all(|sense| sense.block.subject == Some(subject)));
        if senses().any(|sense| sense.block.is_general()) {
            only(Subject::Person) - only(Subject::Thing)
        } else {
            0
        }
    }
}

pub struct Evidence {
    /// The blocks that apply, the surest and narrowest first.
    pub blocks: Vec<usize>,
    /// Above 0 for a person, and below 0 for a thing.
    pub personhood: i32,
}

impl Evidence {
    /// Takes in what a style says that the subject is.
    pub fn add_kind(&mut self, noun: &str, phrasebook: &Phrasebook) {
        let known: Vec<usize> = phrasebook
            .blocks_of_kind(noun)
            .iter()
            .copied()
            .filter(|block| !self.blocks.contains(block))
            .collect();
        let is = |subject: Subject| {
            i32::from(known.iter().any(|&block| phrasebook.blocks()[block].subject == Some(subject)))
        };
        self.personhood += 3 * (is(Subject::Person) - is(Subject::Thing));
        self.blocks.splice(0..0, known);
    }

    /// `entity` is `None` for the subject of a record that does not name it.
    pub fn about(entity: Option<usize>, graph: &Graph, lookups: &[Lookup], phrasebook: &Phrasebook) -> Self {
        let (mut stated, mut implied, mut personhood) = (Vec::new(), Vec::new(), 0);
        for (fact, (edge, lookup)) in graph.edges.iter().zip(lookups).enumerate() {
            if Some(edge.object) == entity {
                // The field that leads to an entity says what it is: a `river`, a `player name`.
                let words = lookup.name.words.as_str();
                let noun =
                    [" name", " title"].iter().find_map(|ending| words.strip_suffix(ending)).unwrap_or(words);
                implied.extend(phrasebook.blocks_of_kind(&singular(noun)));
                if lookup.value_is(ValueType::Place) {
                    implied.extend(phrasebook.blocks_of_kind("place"));
                    personhood -= 2;
                }
                personhood += i32::from(lookup.value_is(ValueType::Person));
            }
            if edge.subject == entity && !graph.names_subject(fact) {
                if lookup.gives_kind() {
                    // An occupation such as "publisher" is not the kind of company.
                    let suits = |block: &&usize| {
                        lookup.personhood() <= 0
                            || phrasebook.blocks()[**block].subject != Some(Subject::Thing)
                    };
                    stated.extend(phrasebook.blocks_of_kind(&lookup.value.text).iter().filter(suits));
                }
                implied.extend(
                    [lookup.typed_name, &lookup.name.words]
                        .iter()
                        .flat_map(|name| phrasebook.blocks_with_clue(name)),
                );
                personhood += lookup.personhood() * if lookup.gives_kind() { 3 } else { 1 };
            }
        }
        let is_gendered = graph
            .edges
            .iter()
            .zip(lookups)
            .any(|(edge, lookup)| edge.subject == entity && lookup.gives_gender());
        personhood += 3 * i32::from(
            is_gendered && entity.is_some_and(|entity| has_given_name(&graph.entities[entity].text)),
        );
        // Wikipedia's brackets give one too: "Tides (album)".
        let bracketed = entity.and_then(|entity| around_brackets(&graph.entities[entity].text).1);
        let epithet = bracketed.filter(|noun| noun.starts_with(char::is_lowercase));
        implied.extend(epithet.into_iter().flat_map(|noun| phrasebook.blocks_of_kind(noun)));
        let blocks = phrasebook.blocks();
        // Where no fact shows a kind, a name may: "Hayle Airport", "Bank of Velm" or "Albany, Oregon".
        if let Some(name) =
            entity.map(|entity| &graph.entities[entity].text).filter(|name| name.contains(' '))
            && stated.is_empty()
            && implied.is_empty()
            && personhood <= 0
            && !has_given_name(name)
        {
            let kind = if ends_in_region(name) { "place" } else { name };
            let is_sited = |block: &&usize| {
                blocks[**block].subject == Some(Subject::Thing) && !blocks[**block].has_titles
            };
            let has_place = graph
                .edges
                .iter()
                .zip(lookups)
                .any(|(edge, lookup)| edge.subject == entity && lookup.value_is(ValueType::Place));
            implied.extend(
                phrasebook
                    .blocks_of_kind(kind)
                    .iter()
                    .filter(is_sited)
                    .filter(|_| has_place && !graph.is_record),
            );
        }
        for (found, weight) in [(&mut stated, 3), (&mut implied, 1)] {
            found.order_by_key(|&block: &usize| (blocks[block].kinds.len(), block));
            found.dedup();
            let count = |subject: Subject| {
                i32::from(found.iter().any(|&block| blocks[block].subject == Some(subject)))
            };
            personhood += weight * (count(Subject::Person) - count(Subject::Thing));
        }
        personhood += 2 * i32::from(entity.is_some_and(|entity| has_honorific(&graph.entities[entity].text)));
        Self { blocks: [stated, implied].concat(), personhood }
    }
}
