//! Lexicalization: a wording for each fact and a way to refer to each entity, decided once for a whole text.

mod articles;
mod descriptions;
mod focus;
mod forms;
mod lexicalizer;
mod messages;
mod placement;
mod referents;
mod setting;
mod wordings;

use std::sync::OnceLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    phrasebook::{Mark, Phrasebook, Subject, Topic, ValueType},
    referent::Referent,
    wording::{Answers, Evidence, Lookup, Question, WordedFact, WordingSource, verbatim},
};
use crate::{
    align::Cues,
    english::Clause,
    facts::{Facts, Graph},
    plan::{Plan, Step},
    table::{
        said_graph, seed_of,
        style::{PronounChoice, Style},
    },
    value::is_region,
};
use lexicalizer::{Lexicalizer, Tail};
use messages::Message;

#[derive(Debug, Clone, PartialEq)]
pub struct Lexicalization {
    pub graph: Graph,
    /// One for each fact.
    pub facts: Vec<WordedFact>,
    /// One for each entity, and a last one for the subject of a record that does not name it.
    pub referents: Vec<Referent>,
    /// What the model has still to answer. Meanwhile, a safe guess stands.
    pub questions: Vec<Question>,
    /// Words by which a taught sentence may mention an entity, in place of its value or its wording.
    pub paraphrases: Vec<(usize, String)>,
    /// Whether a name such as "Tigers" is a team's.
    pub is_of_teams: bool,
    /// The fact that says when the others hold.
    pub scene: Option<usize>,
    tails: Vec<Tail>,
    messages: Vec<Message>,
    /// The facts whose clause has a figure as its subject, which a later "it" could mean.
    pointing: Vec<usize>,
    /// Parsed on first use, by when the wordings are final.
    leads: OnceLock<Vec<Clause>>,
}

impl Lexicalization {
    pub fn new(phrasebook: &Phrasebook, facts: &Facts, answers: &Answers) -> Self {
        Self::styled(phrasebook, facts, &Style::default(), answers)
    }

    /// `style` is what [applying one](crate::table::Styled) leaves.
    pub fn styled(phrasebook: &Phrasebook, facts: &Facts, style: &Style, answers: &Answers) -> Self {
        Self::build(phrasebook, facts, style, answers, None)
    }

    /// Takes the first fact's subject to be of the kind of `block`, as that block's own sentences do.
    pub fn within(phrasebook: &Phrasebook, facts: &Facts, answers: &Answers, block: Option<usize>) -> Self {
        Self::build(phrasebook, facts, &Style::default(), answers, block)
    }

    /// For each fact, the phrases of each sense and each frame that suits it, as a style writes them.
    pub fn choices(phrasebook: &Phrasebook, facts: &Facts, style: &Style) -> Vec<Vec<Vec<String>>> {
        let of_choice = |known: WordedFact| {
            let phrases = [known.lead()].into_iter().chain(known.wording.say.into_iter().skip(1));
            phrases.map(|phrase| verbatim::as_in_style(&phrase)).collect()
        };
        let phrases = |lookup: Lookup| WordedFact::choices(&lookup).into_iter().map(of_choice).collect();
        Lookup::all(phrasebook, facts, &said_graph(facts), style).into_iter().map(phrases).collect()
    }

    fn build(
        phrasebook: &Phrasebook,
        facts: &Facts,
        style: &Style,
        answers: &Answers,
        block: Option<usize>,
    ) -> Self {
        let graph = said_graph(facts);
        let scene = style.scene_in(facts);
        let mut lexicalizer = Lexicalizer {
            scene,
            phrasebook,
            graph: &graph,
            pronoun: if let Some(PronounChoice::Fixed(pronoun)) = style.pronoun {
                Some(pronoun)
            } else {
                None
            },
            noun: style.noun.as_deref(),
            today: style.today(),
            lookups: Lookup::all(phrasebook, facts, &graph, style),
            answers,
            questions: Vec::new(),
            tails: Vec::new(),
            messages: Vec::new(),
        };
        let entities = || (0..graph.entities.len()).map(Some).chain([None]);
        let mut subjects: Vec<(Evidence, bool)> = Vec::new();
        for entity in entities() {
            let mut evidence = Evidence::about(entity, &graph, &lexicalizer.lookups, lexicalizer.phrasebook);
            if let Some(noun) = lexicalizer.noun.filter(|_| entity == graph.edges[0].subject) {
                evidence.add_kind(noun, phrasebook);
            }
            if let Some(block) = block.filter(|_| entity == graph.edges[0].subject) {
                evidence.blocks.insert(0, block);
                evidence.personhood =
                    if phrasebook.blocks()[block].subject == Some(Subject::Person) { 1 } else { -1 };
            }
            let is_person = lexicalizer.is_person(entity, &evidence);
            if is_person {
                evidence.blocks.extend(phrasebook.blocks_of_kind("person"));
            }
            subjects.push((evidence, is_person));
        }
        let word = |fact: usize| {
            let (evidence, is_person) = &subjects[graph.edges[fact].subject.unwrap_or(graph.entities.len())];
            lexicalizer.word(fact, &evidence.blocks, *is_person)
        };
        let facts: Vec<WordedFact> = (0..graph.edges.len()).map(word).collect();
        let mut referents: Vec<Referent> = entities()
            .zip(&subjects)
            .map(|(entity, (evidence, is_person))| lexicalizer.referent(entity, *is_person, evidence, &facts))
            .collect();
        for (fact, edge) in graph.edges.iter().enumerate() {
            let evidence = &subjects[edge.subject.unwrap_or(graph.entities.len())].0;
            lexicalizer.add_forms(fact, evidence, &facts, &mut referents[edge.object]);
        }
        for (entity, referent) in referents.iter_mut().enumerate() {
            lexicalizer.add_epithet(entity, &facts, referent);
        }
        for fact in 0..facts.len() {
            lexicalizer.add_role(fact, &facts, &mut referents);
        }
        let is_of_teams = lexicalizer.is_of_teams();
        let Lexicalizer { questions, tails, messages, .. } = lexicalizer;
        Self {
            graph,
            facts,
            referents,
            questions,
            paraphrases: Vec::new(),
            tails,
            messages,
            pointing: Vec::new(),
            is_of_teams,
            scene,
            leads: OnceLock::new(),
        }
    }

    /// With the wordings that suit this plan. A style's tail gets its column's own words where it is parted from its host.
    pub fn fitted_to(mut self, plan: &Plan) -> Self {
        for Tail { fact, hosts, alone } in std::mem::take(&mut self.tails) {
            let follows_host = |steps: &Vec<Step>| {
                let Some(place) = steps.iter().position(|step| step.fact == fact && !step.value_first) else {
                    return false;
                };
                let before = steps[..place]
                    .iter()
                    .rfind(|step| self.graph.edges[step.fact].predicate != self.graph.edges[fact].predicate);
                before.is_some_and(|step| !step.value_first && hosts.contains(&step.fact))
            };
            if !plan.sentences().iter().any(follows_host) {
                self.facts[fact] = alone;
            }
        }
        if !self.messages.is_empty() {
            self.place_messages(plan);
        }
        self.place_scene(plan);
        Self { leads: OnceLock::new(), ..self }
    }

    /// The words by which an aligner can know each fact: those of any wording that Sayso might give it.
    pub fn cues(phrasebook: &Phrasebook, facts: &Facts, style: &Style) -> Cues {
        let lexicon = Self::styled(phrasebook, facts, style, &Answers::new());
        let of_fact = |(own, lookup): (&WordedFact, Lookup)| {
            let frames = WordedFact::choices(&lookup).into_iter().filter(|known| {
                known.source == WordingSource::OwnWords && own.source == WordingSource::OwnWords
            });
            let phrases = |known: WordedFact| {
                let nouns = known.wording.nouns.iter().map(|noun| format!("{noun} {}", known.slot));
                let says =
                    known.wording.phrases().filter(|phrase| !known.wording.nouns.contains(phrase)).cloned();
                says.chain(nouns.filter(|_| lookup.value.flag.is_none()))
                    .map(|phrase| known.spelled(&phrase))
                    .collect::<Vec<String>>()
            };
            [own.clone()].into_iter().chain(frames).flat_map(phrases).collect()
        };
        let lookups = Lookup::all(phrasebook, facts, &lexicon.graph, style);
        Cues { wordings: lexicon.facts.iter().zip(lookups).map(of_fact).collect(), paraphrases: Vec::new() }
    }

    /// The number of a fact's subject among the referents.
    pub fn subject_of(&self, fact: usize) -> usize {
        self.graph.edges[fact].subject.unwrap_or(self.graph.entities.len())
    }

    /// A fact's first choice of wording.
    pub fn lead(&self, fact: usize) -> &Clause {
        &self.leads.get_or_init(|| self.facts.iter().map(|worded| Clause::parse(&worded.lead())).collect())
            [fact]
    }

    pub fn value_of(&self, fact: usize) -> &str {
        &self.graph.entities[self.graph.edges[fact].object].text
    }

    /// Whether two facts are values of one subject's one field, which a text says as a list.
    pub fn are_one_field(&self, a: usize, b: usize) -> bool {
        let is_value = |fact: usize| self.graph.flag(fact).is_none() && !self.graph.names_subject(fact);
        let (first, second) = (&self.facts[a], &self.facts[b]);
        let are_kinds = [first, second]
            .iter()
            .all(|worded| worded.wording.has(Mark::Kind) && worded.wording.verbatim.is_none());
        // A producer and a production company are both "was produced by".
        let are_makers = [first, second].iter().all(|worded| {
            worded.wording.topic == Some(Topic::Makers)
                && worded.wording.list.is_none()
                && worded.wording.verbatim.is_none()
        }) && self.value_of(a) != self.value_of(b);
        let are_alike = (first.name == second.name || are_makers)
            && first.slot == second.slot
            && first.lead() == second.lead()
            && first.ty.is_date() == second.ty.is_date();
        self.subject_of(a) == self.subject_of(b) && is_value(a) && is_value(b) && (are_kinds || are_alike)
    }

    /// Whether two places of one birth or founding are a town and then its region: "Manchester, England".
    pub fn are_nested(&self, facts: &[usize]) -> bool {
        let &[narrow, wide] = facts else { return false };
        matches!(self.facts[narrow].wording.topic, Some(Topic::Start | Topic::End))
            && self.value_is(narrow, ValueType::Place)
            && !is_region(self.value_of(narrow))
            && is_region(self.value_of(wide))
            && !self.referents[self.graph.edges[wide].object].takes_the
    }

    pub fn value_is(&self, fact: usize, value_type: ValueType) -> bool {
        self.facts[fact].wording.value_types.first() == Some(&value_type)
    }

    /// Has each field lead with one of its first two wordings, as the seed picks. A style's may have been picked already.
    pub fn vary(&mut self, seed: u64, keeps_styled: bool) {
        for fact in self.facts.iter_mut().filter(|fact| !keeps_styled || fact.source != WordingSource::Style)
        {
            if fact.wording.say.len() > 1 && !fact.wording.has(Mark::Kind) && swaps_wordings(seed, &fact.name)
            {
                fact.wording.say.swap(0, 1);
            }
        }
    }
}

/// By the field's name, so that the values of a list keep one wording.
pub(super) fn swaps_wordings(seed: u64, field: &str) -> bool {
    ChaCha8Rng::seed_from_u64(seed_of(seed, field)).random_bool(0.5)
}
