//! A sentence's facts as the grammar joins them.

use crate::{
    english::Clause,
    plan::Script,
    value::Type,
    writer::{
        lattice::Cost,
        lexicalization::Lexicalization,
        phrasebook::{Mark, Topic, Wording},
        referent::{Case, Referent},
        wording::WordedFact,
    },
};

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
    pub precedent: Precedent,
    /// Its values that the text has named before.
    pub known: Vec<usize>,
    /// Whether the text has yet to mention its subject.
    pub is_opening: bool,
    pub naming: Naming,
    /// Its wording's first choice.
    pub lead: Clause,
    /// The clauses that suit its values and its subject, each with its cost.
    pub says: Vec<(Clause, Cost)>,
}

/// The nearest thing to an item that the text has said of its subject before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedent {
    None,
    /// On its topic, or with its verb.
    Alike,
    /// The fact just before has its value.
    SameValue,
    SameField,
}

/// What a record's name step asks of an item's subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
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

pub struct Items<'a> {
    pub lexicon: &'a Lexicalization,
    pub script: &'a Script,
    pub items: Vec<Item>,
    /// A date that opens the sentence, and takes no part in its clauses.
    pub scene: Option<Item>,
    /// The one person whom this sentence calls "they". All their verbs are then plural, so it cannot name them as well.
    pub they: Option<usize>,
    /// The facts of earlier sentences, each with its first choice of wording.
    said: Vec<(usize, &'a Clause)>,
}

impl<'a> Items<'a> {
    /// A record's name becomes the subject of the item after it, completes a lone item before it
    /// ("Teal is the colour of Swift 3"), or else is an item of its own ("is called Swift 3").
    pub fn new(lexicon: &'a Lexicalization, script: &'a Script) -> Self {
        let graph = &lexicon.graph;
        let (mut items, mut scene) = (Vec::<Item>::new(), None);
        let mut naming =
            if graph.is_record && script.topic.is_none() { Naming::NotYet } else { Naming::Free };
        let has_scene = lexicon.opens_with_scene(&script.steps);
        for (place, step) in script.steps.iter().enumerate() {
            let index = place.saturating_sub(usize::from(has_scene));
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
                lead: Clause::parse(&worded.lead()),
                says: Vec::new(),
                worded,
                subject,
                values,
                is_flipped: step.value_first,
                is_partial: false,
                precedent: Precedent::None,
                known: Vec::new(),
                is_opening: false,
                naming,
            });
            if has_scene && place == 0 {
                scene = items.pop();
            } else if naming == Naming::Here {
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
        let said = script.said.iter().map(|&fact| (fact, lexicon.lead(fact))).collect();
        let mut sentence = Self { lexicon, script, items, scene, they: None, said };
        for index in 0..sentence.items.len() {
            let item = &sentence.items[index];
            let precedent =
                sentence.said_before(index).map(|(fact, lead)| sentence.precedent(item, fact, lead)).max();
            let last = sentence.said_before(index).last().map(|(fact, _)| &graph.edges[fact]);
            let repeats_value = item.worded.ty == Type::Name
                && !item.is_verbatim()
                && last
                    .is_some_and(|last| last.subject == Some(item.subject) && item.values == [last.object]);
            let precedent = precedent.max(repeats_value.then_some(Precedent::SameValue));
            let is_known = |value: &usize| *value != item.subject && sentence.is_known(*value, index);
            let known = item.values.iter().copied().filter(is_known).collect();
            let is_opening = !sentence.is_known(item.subject, index);
            let (says, item) = (sentence.says(item), &mut sentence.items[index]);
            item.is_opening = is_opening;
            (item.precedent, item.known, item.says) = (precedent.unwrap_or(Precedent::None), known, says);
        }
        let Item { subject, naming, .. } = sentence.items[0];
        let takes_pronoun = match naming {
            Naming::NotYet => !sentence.is_name_alone(),
            Naming::Free => {
                // A surname or a style's noun takes turns with "they".
                let Referent { takes_turns, short_name, descriptions, .. } = sentence.referent(subject);
                let has_noun = *takes_turns && (short_name.is_some() || !descriptions.is_empty());
                sentence.is_in_focus(subject, 0, Case::Subject)
                    && !(has_noun && lexicon.follows_pronoun(script, true))
            }
            Naming::Here => false,
        };
        sentence.they = (takes_pronoun && sentence.referent(subject).has_singular_they()).then_some(subject);
        sentence
    }

    /// The facts that the text says before the item at `index`, each with its first choice of wording.
    pub fn said_before(&self, index: usize) -> impl Iterator<Item = (usize, &Clause)> {
        let here =
            self.items[..index].iter().flat_map(|item| item.facts.iter().map(|&fact| (fact, &item.lead)));
        self.said.iter().copied().chain(here)
    }

    pub fn is_known(&self, entity: usize, index: usize) -> bool {
        self.script.known.contains(&entity)
            || self.items[..index].iter().any(|item| item.subject == entity || item.values.contains(&entity))
    }

    fn precedent(&self, item: &Item, fact: usize, lead: &Clause) -> Precedent {
        if self.lexicon.subject_of(fact) != item.subject || self.lexicon.graph.names_subject(fact) {
            return Precedent::None;
        }
        let (lexicon, earlier, own) = (self.lexicon, &self.lexicon.facts[fact], item.facts[0]);
        let topic = item.wording().topic;
        let is_same_topic = topic == earlier.wording.topic;
        // "Is a comedy film" narrows "is a film", and a second place may hold the first.
        let narrows = lexicon.value_of(own).ends_with(lexicon.value_of(fact))
            || [Mark::Region, Mark::Obvious].into_iter().any(|mark| item.wording().has(mark));
        let has_same_words =
            is_same_topic && item.lead == *lead && topic.is_some_and(|topic| topic > Topic::Start);
        match () {
            () if !narrows && !item.is_verbatim() && (lexicon.are_one_field(fact, own) || has_same_words) => {
                Precedent::SameField
            }

            () if is_same_topic && topic.is_some() || item.lead.has_verb_of(lead) => Precedent::Alike,
            () => Precedent::None,
        }
    }

    /// Whether the item at `index` only says where the one value before it lies.
    pub fn widens_place(&self, index: usize) -> bool {
        let (before, item) = (&self.items[index - 1], &self.items[index]);
        before.values.len() == 1
            && !item.is_flipped
            && self.lexicon.widens_place(before.facts[0], item.facts[0])
    }

    /// Whether the text opens with a sentence of only a record's name.
    pub fn is_name_alone(&self) -> bool {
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
}
