//! The ways to mention a subject. Its full name comes once, and neighbouring sentences open differently.

use super::{
    costs::{LONGER_REFERENCE, MISLEADING, NOUN_FOR_PRONOUN, SAME_OPENING},
    items::{Item, Items, Naming},
};
use crate::{
    english::count_words,
    value::Type,
    writer::{
        lattice::Cost,
        part::Part,
        phrasebook::{Mark, Topic},
        referent::{Case, Description, Ground, Referent},
        spelling,
        wording::WordingSource,
    },
};

const SHORT_NAME: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    Pronoun,
    /// "the film"
    Description,
    /// In full, or a surname.
    Name,
}

pub struct Reference {
    pub parts: Vec<Part>,
    pub cost: Cost,
    pub mention: Mention,
}

impl Reference {
    /// A long name reads badly before "'s".
    pub fn as_possessive(&self) -> Cost {
        Cost::from(self.mention == Mention::Name) * 2 * self.parts[0].text.matches(' ').count() as Cost
    }
}

impl Items<'_> {
    /// A mention in full. `is_bare` leaves out its "the".
    pub(super) fn name(&self, entity: usize, is_bare: bool) -> Part {
        let Referent { name, plain_name, epithet, takes_the, may_be_brand, .. } = self.referent(entity);
        let name = plain_name.as_ref().unwrap_or(name);
        let graph = &self.lexicon.graph;
        let text = match epithet.as_ref().filter(|_| !self.script.known.contains(&entity)) {
            Some(noun) if !is_bare => format!("the {noun} {name}"),
            _ if *takes_the && !is_bare => format!("the {name}"),
            _ => name.clone(),
        };
        let is_brand = || {
            *may_be_brand
                || !(graph.is_record && spelling::is_labelled(name)) && spelling::has_capital_or_digit(name)
        };
        let keeps_case = !self.referent(entity).is_phrase
            && graph.entities[entity].text.starts_with(&text)
            && (!spelling::opens_in_lower_case(name) || graph.is_subject(entity) && is_brand());
        Part { text, entity: Some(entity), fact: None, is_attached: false, keeps_case, insert: None }
    }

    /// Whether a pronoun at this item could only mean `entity`.
    pub(super) fn is_in_focus(&self, entity: usize, index: usize, case: Case) -> bool {
        let widens = |place: usize| place > 0 && self.widens_place(place);
        let has_rival = self.items[..index].iter().enumerate().any(|(place, item)| {
            let is_aside = item.subject != entity && !widens(place);
            // A subject's pronoun can reach over a relative clause, and no pronoun over another's main clause.
            let hangs = place > 0 && self.items[place - 1].values.contains(&item.subject);
            let is_near = item.is_flipped || is_aside && case != Case::Subject;
            is_aside && (!hangs || self.lexicon.are_rivals(item.subject, entity))
                || is_near && item.facts.iter().any(|&fact| self.lexicon.names_rival(fact, entity))
        });
        self.items[0].subject == entity
            && (index > 0 || self.lexicon.clear_topic(self.script) == Some(entity))
            && !has_rival
    }

    /// "The film", once the text has said that the subject is one, and unless it has just named what may be another.
    fn description(&self, index: usize) -> Option<&str> {
        let (lexicon, item) = (self.lexicon, &self.items[index]);
        let is_said = |description: &&Description| match description.ground {
            Ground::Fact(kind) => self.said_before(index).any(|(fact, _)| fact == kind),
            Ground::Style | Ground::Name => true,
        };
        let is_broad = |description: &&Description| matches!(description.ground, Ground::Fact(kind) if lexicon.facts[kind].wording.has(Mark::Broad));
        let Description { text, ground } =
            self.referent(item.subject).descriptions.iter().filter(is_said).min_by_key(is_broad)?;
        let noun = &text["the ".len()..];
        let is_a_value = self.items[index..]
            .iter()
            .flat_map(|item| &item.facts)
            .any(|&fact| lexicon.value_of(fact) == noun);
        let may_be_meant = |fact: usize| {
            let (worded, value) = (&lexicon.facts[fact], lexicon.value_of(fact).to_lowercase());
            let is_peer = matches!(worded.wording.topic, Some(Topic::Relation | Topic::Family));
            worded.ty == Type::Name
                && lexicon.graph.edges[fact].object != item.subject
                && (is_peer || spelling::is_named_as(&value, noun) || worded.name.ends_with(noun))
        };
        let here = self.items[..index].iter().flat_map(|item| item.facts.iter().copied());
        let has_rival = self.script.earlier.iter().map(|step| step.fact).chain(here).any(may_be_meant);
        // "The database management system" is worse than a second "it".
        let is_clumsy = count_words(noun) > 2 || noun.ends_with("human");
        // A fine-tuned writer refers back as its texts did.
        let is_taught = item.worded.source == WordingSource::Taught && *ground != Ground::Style;
        (!has_rival
            && !is_clumsy
            && !is_a_value
            && !is_taught
            && !item.is_kind()
            && !item.values.contains(&item.subject))
        .then_some(text)
    }

    /// The ways to refer to the subject of the item at `index`, the cheapest first.
    pub(super) fn references(&self, index: usize, case: Case) -> Vec<Reference> {
        let Item { subject: entity, naming, is_flipped, .. } = self.items[index];
        let referent = self.referent(entity);
        let inflected = |mut parts: Vec<Part>, cost: Cost, mention: Mention| {
            parts.extend((case == Case::Possessive).then(|| Part::word("'s")));
            Reference { parts, cost, mention }
        };
        let as_pronoun =
            |word: &str| Reference { parts: Part::words(word), cost: 0, mention: Mention::Pronoun };
        let pronoun = referent.pronoun.map(|pronoun| as_pronoun(pronoun.form(case)));
        match naming {
            Naming::NotYet if self.is_name_alone() && !referent.is_plural => {
                return vec![inflected(Part::words("this"), 0, Mention::Pronoun)];
            }
            Naming::NotYet => {
                let words = if referent.is_person { "this person" } else { "this one" };
                return vec![pronoun.unwrap_or_else(|| inflected(Part::words(words), 0, Mention::Pronoun))];
            }
            Naming::Here => return vec![inflected(vec![self.name(entity, false)], 0, Mention::Name)],
            Naming::Free if case == Case::Subject && self.they == Some(entity) => {
                return pronoun.into_iter().collect();
            }
            Naming::Free => {}
        }
        // "their" says nothing of a gender, and spares a name twice in one sentence.
        let takes_their = case == Case::Possessive && index > 0 && !is_flipped;
        let pronoun =
            pronoun.or_else(|| takes_their.then(|| as_pronoun(referent.possessive()))).filter(|_| {
                (case != Case::Subject || !referent.has_singular_they())
                    && self.is_in_focus(entity, index, case)
            });
        // A style's noun has its turn first.
        let has_own_noun =
            referent.descriptions.first().is_some_and(|description| description.ground == Ground::Style);
        // Never "The house at 4 Kiln Lane is new. The house…"
        let has_own_noun = has_own_noun && !referent.is_phrase;
        // Never "Tarn is a publisher. The publisher is…"
        let is_echo = !has_own_noun
            && referent.short_name.is_none()
            && self.script.earlier.last().is_some_and(|step| {
                referent.descriptions.iter().any(|description| description.ground == Ground::Fact(step.fact))
            });
        let takes_turn = index == 0
            && !is_flipped
            && !is_echo
            && self.script.topic == Some(entity)
            && self.lexicon.follows_pronoun(self.script, has_own_noun);
        // A gender that the plan leaves unsaid has only the pronoun to show it.
        if index == 0 && referent.is_gendered() && !takes_turn && pronoun.is_some() {
            return pronoun.into_iter().collect();
        }

        let name = self.name(entity, true);
        let surname = referent.short_name.clone().map(|text| (Part { text, ..name.clone() }, Mention::Name));
        let description = self
            .description(index)
            .map(|text| (Part { text: text.to_owned(), keeps_case: false, ..name }, Mention::Description));
        let mut nouns: Vec<(Part, Mention)> =
            surname.into_iter().chain(description).filter(|_| self.is_known(entity, index)).collect();
        if let Some((words, goes_first)) = self.by_role(index).filter(|_| case != Case::Possessive) {
            let role = Part { text: words.to_owned(), keeps_case: false, ..self.name(entity, true) };
            nouns.insert(if goes_first { 0 } else { nouns.len() }, (role, Mention::Description));
        }
        // Without a pronoun, a surname and a description take turns.
        let step = if takes_turn && pronoun.is_none() {
            nouns.reverse();
            SAME_OPENING
        } else {
            LONGER_REFERENCE
        };
        // With nothing else to call it, a short name breaks a run of "it".
        let breaks_run = index == 0
            && !is_flipped
            && self.script.run.len() % 3 == 2
            && count_words(&referent.name) <= SHORT_NAME
            && self.items[index].worded.source != WordingSource::Taught;
        let is_varied = if nouns.is_empty() {
            breaks_run && !referent.is_person && !referent.is_phrase
        } else {
            takes_turn
        };
        let first = Cost::from(pronoun.is_some() && !is_varied) * NOUN_FOR_PRONOUN;
        if !referent.is_phrase || nouns.is_empty() && pronoun.is_none() {
            nouns.push((self.name(entity, false), Mention::Name));
        }
        // A name twice in one sentence is only padding, where a pronoun would do.
        let repeat = match pronoun {
            _ if index == 0 || is_flipped => 0,
            Some(_) => MISLEADING,
            None => Cost::from(self.items[index - 1].subject == entity) * NOUN_FOR_PRONOUN,
        };
        let mut references: Vec<Reference> = nouns
            .into_iter()
            .zip(0..)
            .map(|((part, mention), rank)| {
                inflected(
                    vec![part],
                    first + rank * step + Cost::from(mention == Mention::Name) * repeat,
                    mention,
                )
            })
            .collect();
        if let Some(pronoun) = pronoun {
            let cost = Cost::from(is_varied) * SAME_OPENING;
            references.insert(usize::from(is_varied), Reference { cost, ..pronoun });
        }
        references
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn neighbours_open_differently() {
        let facts = "Night Ferry: instance of = drama film; director = Bo Lind; cast member = Ines Roca; screenwriter = Bo Lind";
        assert_eq!(
            best(facts, "1 / 2 / 3 / 4"),
            "Night Ferry is a drama film. It was directed by Bo Lind. The film stars Ines Roca. It was written by Lind."
        );
        assert!(!builds(facts, "2 / 4 / 3", "The film stars Ines Roca."));
    }

    #[test]
    fn a_description_never_follows_what_it_may_mean() {
        let facts =
            "Tarn Works: instance of = company; parent organization = Rook Mills; founded by = Bo Lind";
        assert!(!builds(facts, "1 / 2 / 3", "The company was founded by Bo Lind."));
        let facts = "Tarn Gold: instance of = beer; manufacturer = Rook Beer Company; country = Peru";
        assert!(best(facts, "1 / 2 / 3").contains("Company. The beer"));
    }

    #[test]
    fn a_name_gives_a_description_only_where_the_facts_agree() {
        let facts = "Hayle Airport: country = Peru; operator = Tern Ltd; owned by = Bo Lind";
        assert!(builds(facts, "1 / 3", "The airport is owned by Bo Lind."));
        let facts = "Hayle Airport: instance of = song; performer = Ines Roca; producer = Bo Lind";
        assert!(!builds(facts, "2 / 3", "The airport was produced by Bo Lind."));
    }

    #[test]
    fn a_surname_must_be_sure() {
        let facts = "Zhang Wei: occupation = architect; place of birth = Leeds";
        assert_eq!(best(facts, "1 / 2"), "Zhang Wei is an architect. The architect was born in Leeds.");
        assert!(!builds(facts, "1 / 2", "Wei was born in Leeds."));
    }
}
