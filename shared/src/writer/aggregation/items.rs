//! A sentence's facts as the grammar joins them, and the ways to refer to their subjects.

use crate::{
    plan::Script,
    writer::{
        lattice::Cost,
        lexicalization::Lexicalization,
        part::Part,
        phrasebook::{Mark, Wording},
        referent::{Case, Pronoun, Referent},
        worded_fact::WordedFact,
    },
};

const NAME_FOR_PRONOUN: Cost = 5;
const PRONOUN_FOR_DESCRIPTION: Cost = 7;
const NAME_FOR_SURNAME: Cost = 3;

/// One fact, or a run of values of one field.
pub struct Item {
    pub facts: Vec<usize>,
    pub worded: WordedFact,
    /// Numbers of referents.
    pub subject: usize,
    pub values: Vec<usize>,
    pub is_flipped: bool,
    /// Whether the field has values that stand elsewhere, so that this is "a" director and not "the" director.
    pub is_partial: bool,
    naming: Naming,
}

/// What a record's name step asks of an item's subject.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Free,
    NotYet,
    Here,
}

impl Item {
    pub fn wording(&self) -> &Wording {
        &self.worded.wording
    }

    /// The one entity that its clause starts from.
    pub fn about(&self) -> Option<usize> {
        match self.values[..] {
            _ if !self.is_flipped => Some(self.subject),
            [value] => Some(value),
            _ => None,
        }
    }

    pub fn is_verbatim(&self) -> bool {
        self.wording().verbatim.is_some()
    }

    pub fn is_kind(&self) -> bool {
        self.wording().has(Mark::Kind)
    }
}

pub struct Reference {
    pub parts: Vec<Part>,
    pub cost: Cost,
    pub is_name: bool,
}

pub struct Items<'a> {
    pub lexicon: &'a Lexicalization,
    pub script: &'a Script,
    pub items: Vec<Item>,
    /// The one person whom this sentence calls "they". All their verbs are then plural, so it cannot name them as well.
    pub they: Option<usize>,
}

impl<'a> Items<'a> {
    /// A record's name becomes the subject of the item after it, completes a lone item before it
    /// ("Teal is the colour of Swift 3"), or else is an item of its own ("is called Swift 3").
    pub fn new(lexicon: &'a Lexicalization, script: &'a Script) -> Self {
        let graph = &lexicon.graph;
        let mut items: Vec<Item> = Vec::new();
        let mut naming =
            if graph.is_record && script.topic.is_none() { Naming::NotYet } else { Naming::Free };
        for (index, step) in script.steps.iter().enumerate() {
            let (fact, subject) = (step.fact, lexicon.subject_of(step.fact));
            let mut worded = lexicon.facts[fact].clone();
            if graph.names_subject(fact) {
                let opens_text = script.known.is_empty();
                if index == 0 && opens_text && script.steps.len() > 1 {
                    naming = Naming::Here;
                    continue;
                }
                if let [lone] = &mut items[..]
                    && opens_text
                    && graph.flag(lone.facts[0]).is_none()
                    && !lone.is_verbatim()
                {
                    (lone.is_flipped, lone.naming, naming) = (true, Naming::Here, Naming::Free);
                    continue;
                }
                let say = match (index == 0 && opens_text, lexicon.referents[subject].is_person) {
                    (true, _) => "is _",
                    (false, true) => "is named _",
                    (false, false) => "is called _",
                };
                // A day or a number is not what a thing is called.
                let wording = match worded.ty.is_text() || say == "is _" {
                    true => Wording { say: vec![say.to_owned()], ..Wording::default() },
                    false => Wording { nouns: vec![worded.name.clone()], ..Wording::default() },
                };
                worded = WordedFact { wording, slot: "_".to_owned(), ..worded };
            }
            let value = graph.flag(fact).is_none().then_some(graph.edges[fact].object);
            let takes_value = |last: &&mut Item| {
                let is_alike = if last.naming == Naming::Here {
                    !last.is_flipped
                } else {
                    last.is_flipped == step.value_first
                };
                is_alike
                    && lexicon.are_one_field(last.facts[0], fact)
                    && (!last.is_flipped || last.worded.name == worded.name)
            };
            if let Some(last) = items.last_mut().filter(takes_value) {
                last.facts.push(fact);
                last.values.extend(value);
                continue;
            }
            let values = value.into_iter().collect();
            items.push(Item {
                facts: vec![fact],
                worded,
                subject,
                values,
                is_flipped: step.value_first,
                is_partial: false,
                naming,
            });
            if naming == Naming::Here {
                naming = Naming::Free;
            }
        }
        for item in &mut items {
            let is_elsewhere = |other: usize| {
                lexicon.facts[other].name == item.worded.name
                    && lexicon.subject_of(other) == item.subject
                    && !item.values.contains(&graph.edges[other].object)
            };
            item.is_partial = item.wording().has(Mark::Many) && item.values.len() == 1 && item.is_flipped
                || !item.values.is_empty() && (0..graph.edges.len()).any(is_elsewhere);
        }
        let mut sentence = Self { lexicon, script, items, they: None };
        let Item { subject, naming, .. } = sentence.items[0];
        let takes_pronoun = match naming {
            Naming::NotYet => !sentence.is_name_alone(),
            Naming::Free => sentence.is_in_focus(subject, 0),
            Naming::Here => false,
        };
        sentence.they = (takes_pronoun && sentence.referent(subject).has_singular_they()).then_some(subject);
        sentence
    }

    /// Whether the text opens with a sentence of only a record's name.
    fn is_name_alone(&self) -> bool {
        matches!(self.script.steps[..], [only] if self.lexicon.graph.names_subject(only.fact))
            && self.script.known.is_empty()
    }

    /// Whether the plan has the item at `index` mention its subject, by name or by pronoun.
    pub fn needs_subject(&self, index: usize) -> bool {
        let item = &self.items[index];
        let is_mentioned = |earlier: &Item| earlier.subject == item.subject;
        item.naming == Naming::Here
            || !self.lexicon.graph.is_record && (index == 0 || !is_mentioned(&self.items[index - 1]))
    }

    pub fn referent(&self, entity: usize) -> &'a Referent {
        &self.lexicon.referents[entity]
    }

    /// A mention in full. `is_bare` leaves out its "the".
    pub fn name(&self, entity: usize, is_bare: bool) -> Part {
        let Referent { name, takes_the, may_be_brand, .. } = self.referent(entity);
        let graph = &self.lexicon.graph;
        let text = if *takes_the && !is_bare { format!("the {name}") } else { name.clone() };
        let is_lower_case = name.len() > 2
            && name
                .split(' ')
                .next()
                .is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == '-'));
        let keeps_case = text == graph.entities[entity].text
            && (!is_lower_case || *may_be_brand && graph.is_subject(entity));
        Part { text, entity: Some(entity), is_attached: false, keeps_case }
    }

    /// Whether a pronoun at this item could only mean `entity`.
    fn is_in_focus(&self, entity: usize, index: usize) -> bool {
        let pronoun = self.referent(entity).pronoun;
        let is_rival = |other: usize| other != entity && self.referent(other).pronoun == pronoun;
        let has_rival = self.items[..index].iter().any(|item| {
            is_rival(item.subject)
                || (item.is_flipped || item.subject != entity && !item.wording().has(Mark::Region))
                    && item.values.iter().any(|&value| is_rival(value))
        });
        self.items[0].subject == entity
            && (index > 0 || self.lexicon.clear_topic(self.script) == Some(entity))
            && !has_rival
    }

    /// The ways to refer to the subject of the item at `index`, the cheapest first.
    pub fn references(&self, index: usize, case: Case) -> Vec<Reference> {
        let Item { subject: entity, naming, .. } = self.items[index];
        let referent = self.referent(entity);
        let inflected = |mut parts: Vec<Part>, cost: Cost, is_name: bool| {
            parts.extend((case == Case::Possessive).then(|| Part::word("'s")));
            Reference { parts, cost, is_name }
        };
        let pronoun = referent.pronoun.map(|pronoun: Pronoun| Reference {
            parts: Part::words(pronoun.form(case)),
            cost: 0,
            is_name: false,
        });
        match naming {
            Naming::NotYet if self.is_name_alone() && !referent.is_plural => {
                return vec![inflected(Part::words("this"), 0, false)];
            }
            Naming::NotYet => {
                let description = if referent.is_person { "this person" } else { "this one" };
                return vec![pronoun.unwrap_or_else(|| inflected(Part::words(description), 0, false))];
            }
            Naming::Here => return vec![inflected(vec![self.name(entity, false)], 0, true)],
            Naming::Free if case == Case::Subject && self.they == Some(entity) => {
                return pronoun.into_iter().collect();
            }
            Naming::Free => {}
        }
        let pronoun = pronoun.filter(|_| case != Case::Subject || !referent.has_singular_they());
        let mut references: Vec<Reference> =
            pronoun.filter(|_| self.is_in_focus(entity, index)).into_iter().collect();
        // A gender that the plan leaves unsaid has only the pronoun to show it.
        if index == 0 && referent.is_gendered() && !references.is_empty() {
            return references;
        }
        // Every second sentence opens with the description, so that neighbours start differently.
        if let Some(description) = referent.description.clone()
            && index == 0
            && self.script.number % 2 == 1
            && self.script.known.contains(&entity)
            && self.items[0].values.iter().all(|&value| value != entity)
        {
            let part = Part { text: description, keeps_case: false, ..self.name(entity, true) };
            references.iter_mut().for_each(|pronoun| pronoun.cost += PRONOUN_FOR_DESCRIPTION);
            references.insert(0, inflected(vec![part], 0, false));
        }
        // "their" says nothing of a gender, and spares a name twice in one sentence.
        if referent.pronoun.is_none()
            && case == Case::Possessive
            && index > 0
            && self.is_in_focus(entity, index)
            && !self.items[index].is_flipped
        {
            references.push(Reference { parts: Part::words(referent.possessive()), cost: 0, is_name: false });
        }
        let mut cost = if references.is_empty() { 0 } else { NAME_FOR_PRONOUN };
        let is_known = self.script.known.contains(&entity)
            || self.items[..index].iter().any(|item| item.subject == entity || item.values.contains(&entity));
        if let Some(surname) = referent.surname.clone().filter(|_| is_known) {
            references.push(inflected(vec![Part { text: surname, ..self.name(entity, true) }], cost, true));
            cost += NAME_FOR_SURNAME;
        }
        references.push(inflected(vec![self.name(entity, false)], cost, true));
        references
    }
}
