//! What rows with the same columns, types and wordings have in common, and what of their values can still matter.

use super::key::Key;
use crate::{
    facts::Entity,
    hash::HashSet,
    table::{Applied, Chosen, Styled, said_graph, style::Style},
    value::{Date, Type, Value},
    writer::{
        phrasebook::{Field, Mark, Phrasebook, Wording},
        spelling,
        wording::{Lookup, lead, own_wordings, verbatim},
    },
};

/// What any wording that a fact might get could ask of its value.
pub(super) struct Concerns {
    /// The field's name in plain words.
    pub name: String,
    /// Its senses that take only some values.
    pub selective: Vec<Field>,
    /// Whether its wording may be Sayso's own, or a style's that is one of those.
    pub takes_own_wording: bool,
    /// Whether a style's wording starts with its value.
    pub may_open_phrase: bool,
    /// Whether it may have two wordings that a style does not choose between.
    pub may_vary: bool,
    pub may_be_of_teams: bool,
    /// Whether a plan or a length is chosen by the number of words.
    pub counts_words: bool,
    /// The same for two facts whose values are asked the same questions.
    pub signature: Key,
    pub may_be_kind: bool,
    pub may_be_nationality: bool,
    pub may_be_gender: bool,
    pub may_be_definite: bool,
    /// Whether it has another wording for a value that can stand before a noun.
    pub may_describe: bool,
    /// The words of those wordings, which a value may have too.
    pub words: HashSet<String>,
    leads: Vec<String>,
    is_part_of_name: bool,
}

pub struct Frame {
    pub(super) facts: Vec<Concerns>,
    /// The pairs of facts that may have one wording, so that one's value may repeat or narrow the other's.
    pub(super) alike: Vec<[usize; 2]>,
    pub(super) noun: Option<String>,
    pub(super) scene: Option<usize>,
    pub(super) today: Date,
    /// Those that its messages name.
    pub(super) years: Vec<String>,

    pub(super) has_variety: bool,
}

/// What the concerns of a text's facts share.
#[derive(Clone, Copy, Hash)]
struct OfText {
    model: usize,
    may_be_of_teams: bool,
    counts_words: bool,
}

impl Concerns {
    fn new(phrasebook: &Phrasebook, lookup: &Lookup, is_name: bool, text: OfText) -> Self {
        let name = &lookup.name.words;
        let senses = phrasebook.senses(lookup.typed_name).chain(phrasebook.senses(name));
        let fields: Vec<&Field> = senses.map(|sense| sense.field).collect();
        let own_words = |text: &str| {
            let value = Value { text: text.to_owned(), ..lookup.value.value.clone() };
            let frames = own_wordings(
                name,
                &Entity { value, is_person: false },
                lookup.name.type_with_unit(lookup.ty),
            );
            frames.into_iter().map(|(wording, _)| wording).collect::<Vec<Wording>>()
        };
        let [of_adjective, of_name] = ["wooden", "Tarn"].map(own_words);
        let all = || fields.iter().map(|field| &field.wording).chain(&of_adjective).chain(&of_name);
        let has = |marks: &[Mark]| all().any(|wording| marks.iter().any(|&mark| wording.has(mark)));
        let styled = lookup
            .styled_phrases()
            .into_iter()
            .map(|typed| verbatim::classified(&lookup.phrase_of(&typed)).0);
        let styled: Vec<String> = styled.collect();
        let is_worded = |wording: &&Wording| !wording.say.is_empty() || !wording.nouns.is_empty();
        let leads: Vec<String> = all().filter(is_worded).map(lead).chain(styled.clone()).collect();
        let phrases = all().flat_map(Wording::phrases).chain([name]).filter(|_| styled.is_empty());
        // A wording is the style's with its unit, its year or its quotation marks.
        let is_own = |phrase: &String| {
            let mut own = all()
                .filter(is_worded)
                .flat_map(|wording| wording.say.iter().cloned().chain([lead(wording)]));
            own.any(|own| own.split('_').all(|words| phrase.contains(words.trim())))
                || lookup.name.year.is_some()
        };
        let takes_own_wording = !is_name
            && (styled.is_empty() || styled.iter().any(|phrase| is_own(phrase) || verbatim::is_tail(phrase)));
        let may_open_phrase =
            lookup.styled_phrases().iter().any(|typed| typed.trim_start().starts_with("{}"));
        let may_be_kind = !is_name
            && (has(&[Mark::Kind]) || leads.iter().any(|lead| lead == "is a _" || lead == "is an _"));
        let mut signature = Key(Vec::new());
        signature.add((text, lookup.typed_name, name, lookup.ty, lookup.name.unit.is_some()));
        signature.add([styled.is_empty(), takes_own_wording, may_open_phrase, may_be_kind]);
        Self {
            name: name.clone(),
            takes_own_wording,
            may_open_phrase,
            signature,
            may_be_of_teams: text.may_be_of_teams,
            counts_words: text.counts_words,
            selective: fields
                .iter()
                .filter(|field| !field.only.is_empty())
                .map(|&field| field.clone())
                .collect(),
            may_vary: !is_name
                && styled.is_empty()
                && (all().any(|wording| wording.say.len() > 1) || leads.iter().any(|lead| lead == "is in _")),
            may_be_kind,
            may_be_nationality: has(&[Mark::Nationality]),
            may_be_gender: has(&[Mark::He, Mark::She]) || name == "sex",
            may_be_definite: has(&[Mark::Definite]),
            may_describe: of_adjective != of_name,
            words: phrases.flat_map(|phrase| phrase.split(' ')).map(str::to_owned).collect(),
            is_part_of_name: has(&[Mark::NamePart, Mark::Surname]),
            leads,
        }
    }
}

/// An amount's own sign and unit, which a wording then leaves out.
fn add_type(key: &mut Key, value: &Value) {
    key.add((value.ty as u8, value.flag, value.is_missing, value.unit.as_ref().map_or("", |unit| &unit.0)));
    if value.ty == Type::Amount {
        let is_of_figure = |c: char| c.is_ascii_digit() || "-−+.,".contains(c);
        let text = value.text.trim_start_matches(['-', '−', '+']);
        let (sign, rest) = text.split_at(text.find(is_of_figure).unwrap_or(0));
        key.add((sign, rest.trim_start_matches(is_of_figure)));
    }
}

impl Frame {
    /// Adds all that tells one frame of a compiled style from another.
    pub fn add_to(key: &mut Key, row: &Applied) {
        key.add(row.pronoun.map(|pronoun| pronoun as u8));
        for fact in &row.facts {
            key.add((fact.column, fact.cell.is_odd));
            add_type(key, &fact.cell.value);
            let chosen = row.chosen(fact.column);
            key.add(chosen.is_some());
            if let Some(Chosen { say, yes, no, inserts, placements }) = chosen {
                key.add((say, yes, no, placements, inserts.len()));
                inserts.iter().for_each(|insert| add_type(key, insert));
            }
        }
    }

    /// `None` where each row is a shape of its own. `has_length` tells that a request asks for words, or for a sample,
    /// and `model` tells its phrasebook from others.
    pub fn new(phrasebook: &Phrasebook, styled: &Styled, has_length: bool, model: usize) -> Option<Self> {
        let Styled { facts, style, plan, .. } = styled;
        let graph = said_graph(facts);
        let lookups = Lookup::all(phrasebook, facts, &graph, style);
        let Style { noun, words, sentence_words, variety, .. } = style;
        let names = lookups.iter().map(|lookup| &lookup.name.words).chain(noun);
        let text = OfText {
            model,
            may_be_of_teams: names.into_iter().any(|name| spelling::names_teams(name)),
            counts_words: has_length || plan.is_none() || words.or(*sentence_words).is_some(),
        };
        let concerns =
            |fact: usize| Concerns::new(phrasebook, &lookups[fact], graph.names_subject(fact), text);
        let all: Vec<Concerns> = (0..lookups.len()).map(concerns).collect();
        let values =
            || (0..all.len()).filter(|&fact| !graph.names_subject(fact) && graph.flag(fact).is_none());
        if values().any(|fact| all[fact].is_part_of_name) {
            return None;
        }
        let are_alike = |&[a, b]: &[usize; 2]| {
            a < b
                && (all[a].name == all[b].name || all[a].leads.iter().any(|lead| all[b].leads.contains(lead)))
        };
        Some(Self {
            alike: values().flat_map(|a| values().map(move |b| [a, b])).filter(are_alike).collect(),
            noun: noun.clone(),
            scene: style.scene_in(facts),
            today: style.today(),
            years: lookups.iter().filter_map(|lookup| lookup.placements()?.measure.year.clone()).collect(),
            has_variety: *variety == Some(true),
            facts: all,
        })
    }
}
