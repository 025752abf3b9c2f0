//! Decides what each entity is, and what a text may call it.

use super::lexicalizer::Lexicalizer;
use crate::writer::{
    phrasebook::{Mark, Topic, ValueType},
    referent::{Description, Ground, Pronoun, Referent},
    spelling,
    wording::{Evidence, Question, WordedFact},
};
use crate::{
    english::{Feature, count_words, has_given_name, has_nickname, is_plural},
    facts::Entity,
    table::style,
    value::{Type, ends_in_region},
};

impl Lexicalizer<'_> {
    fn styled_pronoun(&self, entity: Option<usize>) -> Option<style::Pronoun> {
        self.pronoun.filter(|_| entity == self.graph.edges[0].subject)
    }

    pub(super) fn has_title(&self, evidence: &Evidence) -> bool {
        evidence.blocks.iter().any(|&block| self.phrasebook.blocks()[block].has_titles)
    }

    pub(super) fn is_person(&mut self, entity: Option<usize>, evidence: &Evidence) -> bool {
        if let Some(pronoun) = self.styled_pronoun(entity).filter(|pronoun| *pronoun != style::Pronoun::Name)
        {
            return pronoun != style::Pronoun::It;
        }
        let Some(named) = entity.map(|entity| &self.graph.entities[entity]) else {
            return evidence.personhood > 0;
        };
        if evidence.personhood != 0 || named.ty != Type::Name || self.facts_about(entity).next().is_none() {
            return evidence.personhood > 0;
        }
        if spelling::has_initial(&named.text) && self.graph.is_record
            || has_given_name(&named.text)
            || named.is_person && named.text.split(' ').count() <= 3
        {
            return true;
        }
        // No person is called by such a noun, or has a figure in their name.
        let is_thing = |noun: &str| {
            !Feature::Person.marks(noun)
                && !["er", "or", "ist", "ant", "ent", "ee", "an", "ate", "child"]
                    .iter()
                    .any(|ending| noun.ends_with(ending))
        };
        if entity == self.graph.edges[0].subject && self.noun.is_some_and(is_thing)
            || self.graph.is_record
                && named.text.contains(|c: char| c.is_ascii_digit())
                && self.noun.is_none()
        {
            return false;
        }
        let fields = self.facts_about(entity).map(|fact| self.lookups[fact].name.words.as_str());
        let own = entity.filter(|&entity| self.graph.is_record && self.graph.names_subject(entity));
        self.ask(Question::of_subject(own.map_or(&named.text, |own| self.lookups[own].shown), fields))
            .map_or(named.is_person, |answer| answer == 1)
    }

    pub(super) fn referent(
        &self,
        entity: Option<usize>,
        is_person: bool,
        evidence: &Evidence,
        facts: &[WordedFact],
    ) -> Referent {
        let marked = |mark: Mark| self.facts_about(entity).find(|&fact| facts[fact].wording.has(mark));
        let value = |fact: usize| self.lookups[fact].value;
        let (text, ty) = entity
            .map(|entity| &self.graph.entities[entity])
            .map_or(("", Type::Name), |named| (&named.text, named.ty));
        let is_first = entity == self.graph.edges[0].subject;
        let is_phrase = is_first && self.graph.is_record && style::is_phrase(text);
        let is_team = is_first && matches!(self.noun, Some("team" | "franchise")) && has_nickname(text);
        let is_several = if is_phrase || is_team {
            is_team
        } else if is_person {
            spelling::names_several(text)
        } else {
            ty == Type::Word && !text.contains(char::is_uppercase) && is_plural(text)
        };
        let pronoun = match (marked(Mark::He), marked(Mark::She)) {
            _ if is_team => Some(Pronoun::They),
            _ if let Some(styled) = self.styled_pronoun(entity) => Pronoun::of_style(styled),
            _ if is_several => Some(Pronoun::They),
            _ if !is_person => Some(Pronoun::It),
            (None, None)
                if let Some(sex) = self.facts_about(entity).find(|&fact| facts[fact].name == "sex") =>
            {
                [("male", Pronoun::He), ("female", Pronoun::She)]
                    .into_iter()
                    .find(|known| known.0 == value(sex).text)
                    .map(|known| known.1)
            }
            (Some(_), None) => Some(Pronoun::He),
            (None, Some(_)) => Some(Pronoun::She),
            _ => None,
        };
        let was_born_long_ago = self.facts_about(entity).any(|fact| {
            is_person
                && facts[fact].wording.topic == Some(Topic::Start)
                && facts[fact].ty.is_date()
                && spelling::is_long_ago(value(fact), &self.today)
        });
        let is_to_come = entity
            .and_then(|entity| self.graph.entities[entity].date.as_ref())
            .is_some_and(|date| date.is_after(&self.today));
        let is_occasion = self.graph.is_record && matches!(ty, Type::Day | Type::Period) && !is_to_come;

        let given = marked(Mark::Surname)
            .map(|fact| value(fact).text.as_str())
            .filter(|given| *given != text && text.split(' ').any(|word| word == *given));
        let is_other = |&(other, _): &(usize, &Entity)| {
            let is_surname = |fact: usize| {
                self.graph.edges[fact].object == other && facts[fact].wording.has(Mark::Surname)
            };
            Some(other) != entity && !self.facts_about(entity).any(is_surname)
        };
        let others =
            self.graph.entities.iter().enumerate().filter(is_other).map(|(_, other)| &other.text[..]);

        // Where only the model took it for a person, it may yet be a firm.
        let is_surely_person = is_person
            && (evidence.personhood > 0
                || has_given_name(text)
                || !spelling::may_be_firm(text, self.phrasebook));
        // "Customer 1452" has no surname.
        let is_numbered = self.noun.is_some_and(|noun| text.starts_with(&format!("{noun} ")));
        let is_unique =
            |short: &str| self.graph.entities.iter().filter(|named| named.text.contains(short)).count() == 1;
        let has_short_name = is_surely_person && !is_several && !is_phrase && !is_numbered;
        let short = has_short_name.then(|| spelling::short_name(text, given, others)).flatten();
        let town = text
            .split_once(", ")
            .map(|(town, _)| town)
            .filter(|town| !is_person && ends_in_region(text) && is_unique(town));
        let short =
            short.or(town.filter(|_| self.facts_about(entity).next().is_some() && !self.graph.is_record));

        // A long name with no shorter form is worse than "they".
        let is_unwieldy = is_surely_person
            && (is_first || !self.graph.is_record)
            && short.is_none()
            && count_words(text) > 2
            && self.styled_pronoun(entity).is_none();
        let pronoun = pronoun.or(is_unwieldy.then_some(Pronoun::They));
        let column = entity
            .filter(|&entity| self.graph.is_record && self.graph.names_subject(entity))
            .map(|entity| self.lookups[entity].name.words.as_str());
        let noun = self.noun.filter(|_| is_first);
        let label = column.filter(|_| {
            !is_phrase && !is_numbered && matches!(ty, Type::Count | Type::Number | Type::Year | Type::Code)
        });
        let label =
            label.and_then(|column| noun.or(Some(column)).filter(|_| !matches!(column, "name" | "title")));
        // "Deep Blue Sea" is no sea where it is a colour.
        let is_term = self
            .graph
            .edges
            .iter()
            .zip(&self.lookups)
            .any(|(edge, lookup)| Some(edge.object) == entity && lookup.value_is(ValueType::Word));
        let is_it = pronoun == Some(Pronoun::It) && !is_person;
        // A pronoun that a style has chosen has no rival but the style's own noun.
        let is_described =
            !is_several && self.styled_pronoun(entity).is_none_or(|pronoun| pronoun == style::Pronoun::It);
        let of_style = noun
            .filter(|_| {
                is_it
                    || is_phrase
                    || is_numbered
                    || is_person && short.is_none() && pronoun == Some(Pronoun::They) && !is_several
            })
            .map(|noun| Description { text: format!("the {noun}"), ground: Ground::Style });
        let mut descriptions: Vec<Description> = of_style.into_iter().collect();
        if is_described {
            descriptions.extend(self.descriptions(entity, is_it && noun.is_none(), evidence, facts));
        }
        let is_area = || {
            let mut blocks = ["town", "region", "country"]
                .into_iter()
                .flat_map(|kind| self.phrasebook.blocks_of_kind(kind));
            blocks.any(|block| evidence.blocks.contains(block))
        };
        let is_lowered =
            ty == Type::Word && entity.is_some_and(|entity| self.graph.entities[entity].cell.is_some());
        let is_bare = is_person || self.has_title(evidence) || is_lowered || is_term && self.graph.is_record;
        Referent {
            may_be_brand: spelling::may_be_brand(text, self.phrasebook),
            name: label.map_or_else(|| text.to_owned(), |label| format!("{label} {text}")),
            is_phrase,
            takes_the: is_team
                || !is_bare && self.has_article(entity, evidence, facts)
                || self.is_masthead(entity, text, facts)
                || label == Some("year"),
            short_name: short.map(str::to_owned),
            descriptions,
            takes_turns: noun.is_some(),
            role: None,
            setting: match ty {
                Type::Day => Some("on"),
                Type::Period => Some("in"),
                _ => (ty == Type::Name && !is_person && is_area()).then_some("in"),
            },
            adjective: None,
            genre: None,
            plain_name: None,
            epithet: None,
            is_plural: is_several && pronoun.is_none_or(|pronoun| pronoun == Pronoun::They),
            pronoun,
            is_person,
            is_past: marked(Mark::Ends).is_some()
                || was_born_long_ago
                || is_occasion
                || is_first
                    && self.scene.is_some_and(|scene| {
                        value(scene).date.as_ref().is_none_or(|date| !date.is_after(&self.today))
                    })
                || label == Some("year") && !is_to_come,
        }
    }
}
