//! Lexicalization: a wording for each fact and a way to refer to each entity, decided once for a whole text.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    own_words::own_wordings,
    phrasebook::{Mark, Phrasebook, Subject, Topic, ValueType, Wording},
    question::{Answers, Question},
    referent::{Pronoun, Referent},
    subjects::{Evidence, Lookup},
    verbatim,
    worded_fact::{WordedFact, WordingSource},
};
use crate::{
    align::Cues,
    english::{has_given_name, is_plural, singular, surname, takes_the},
    facts::{Facts, Graph},
    plan::{Script, Step},
    table::{
        said_graph,
        style::{self, PronounChoice, Style},
    },
    value::{Date, Type},
};

/// Nobody has lived longer.
const LONGEST_LIFE: i32 = 122;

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
}

struct Lexicalizer<'a> {
    phrasebook: &'a Phrasebook,
    graph: &'a Graph,
    /// The style's, for the first fact's subject.
    pronoun: Option<style::Pronoun>,
    /// What the style says that subject is.
    noun: Option<&'a str>,
    today: Date,
    lookups: Vec<Lookup<'a>>,
    answers: &'a Answers,
    questions: Vec<Question>,
}

impl Lexicalizer<'_> {
    fn ask(&mut self, question: Question) -> Option<usize> {
        let answer = self.answers.get(&question).copied();
        if answer.is_none() && !self.questions.contains(&question) {
            self.questions.push(question);
        }
        answer
    }

    fn facts_about(&self, entity: Option<usize>) -> impl Iterator<Item = usize> {
        let graph = self.graph;
        (0..graph.edges.len())
            .filter(move |&fact| graph.edges[fact].subject == entity && !graph.names_subject(fact))
    }

    fn styled_pronoun(&self, entity: Option<usize>) -> Option<style::Pronoun> {
        self.pronoun.filter(|_| entity == self.graph.edges[0].subject)
    }

    fn is_person(&mut self, entity: Option<usize>, evidence: &Evidence) -> bool {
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
        if has_given_name(&named.text) || named.is_person && named.text.split(' ').count() <= 3 {
            return true;
        }
        let fields = self.facts_about(entity).map(|fact| self.lookups[fact].name.words.as_str());
        self.ask(Question::of_subject(&named.text, fields)).map_or(named.is_person, |answer| answer == 1)
    }

    /// The style's wording, or the phrasebook's where its sense is sure, and else the field's own words.
    fn word(&mut self, fact: usize, blocks: &[usize], is_person: bool) -> WordedFact {
        let phrase = self.lookups[fact].styled_phrase();
        let known =
            self.look_up(fact, blocks, is_person).unwrap_or_else(|| self.own_words(fact, phrase.is_none()));
        let mut worded = match phrase {
            Some(phrase) => known.restyled(&phrase, &self.lookups[fact]),
            None => known,
        };
        let is_to_come =
            self.lookups[fact].value.date.as_ref().is_some_and(|date| date.is_after(&self.today));
        if is_to_come && (worded.wording.takes_dates() || worded.ty != Type::Year) {
            worded.put_in_future();
        }
        worded
    }

    fn look_up(&self, fact: usize, blocks: &[usize], is_person: bool) -> Option<WordedFact> {
        let lookup = &self.lookups[fact];
        let unsuited = Some(if is_person { Subject::Thing } else { Subject::Person });
        let ranked = lookup.senses.iter().filter(|found| found.0.block.subject != unsuited).filter_map(
            |&(sense, fit, is_whole)| {
                let narrowness = blocks.iter().position(|&block| block == sense.block_number);
                let narrowness = narrowness.or(sense.block.is_general().then_some(usize::MAX))?;
                let rank = (
                    sense.field.only.is_empty(),
                    narrowness,
                    u8::MAX - fit,
                    sense.block.subject == Some(Subject::Any),
                );
                Some((rank, sense, is_whole))
            },
        );
        let (_, sense, is_whole) = ranked.min_by_key(|found| found.0)?;
        let mut worded = WordedFact::of_sense(sense, is_whole, lookup);
        // A value that is spelled like its subject is a namesake: "its capital is Baku", and never "is in Baku".
        let edge = &self.graph.edges[fact];
        if edge.subject == Some(edge.object) && !worded.wording.nouns.is_empty() {
            let Wording { nouns, topic, marks, .. } = worded.wording;
            worded.wording = Wording { nouns, topic, marks, ..Wording::default() };
        }
        Some(worded)
    }

    fn own_words(&mut self, fact: usize, may_ask: bool) -> WordedFact {
        let (mut wordings, question) = own_words_question(&self.lookups[fact]);
        let is_asked = may_ask && wordings.len() > 1 && !self.graph.names_subject(fact);
        let choice = is_asked.then(|| self.ask(question)).flatten().unwrap_or(0);
        let lookup = &self.lookups[fact];
        WordedFact::new(wordings.swap_remove(choice), WordingSource::OwnWords, lookup, &lookup.name)
    }

    fn referent(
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
        let is_several = if is_person {
            text.split_once(" and ")
                .is_some_and(|(first, _)| first.starts_with(char::is_uppercase) && !first.contains(" of "))
        } else {
            ty == Type::Word && !text.contains(char::is_uppercase) && is_plural(text)
        };
        let pronoun = match (marked(Mark::He), marked(Mark::She)) {
            _ if let Some(styled) = self.styled_pronoun(entity) => Pronoun::of_style(styled),
            _ if is_several => Some(Pronoun::They),
            _ if !is_person => Some(Pronoun::It),
            (Some(_), None) => Some(Pronoun::He),
            (None, Some(_)) => Some(Pronoun::She),
            _ => None,
        };
        let was_born_long_ago = self.facts_about(entity).any(|fact| {
            let last = || value(fact).text.rsplit([' ', '/', '.']).next().and_then(Date::parse);
            let year = value(fact).date.clone().or_else(last).map(|date| date.year);
            is_person
                && facts[fact].wording.topic == Some(Topic::Start)
                && facts[fact].ty.is_date()
                && year.is_some_and(|year| year < self.today.year - LONGEST_LIFE)
        });
        let is_to_come = entity
            .and_then(|entity| self.graph.entities[entity].date.as_ref())
            .is_some_and(|date| date.is_after(&self.today));
        let is_occasion = self.graph.is_record && matches!(ty, Type::Day | Type::Period) && !is_to_come;

        let given = marked(Mark::Surname)
            .map(|fact| value(fact).text.as_str())
            .filter(|given| *given != text && text.split(' ').any(|word| word == *given));
        let is_shared = |short: &&str| {
            let is_own = |other: usize| {
                Some(other) == entity
                    || self.facts_about(entity).any(|fact| {
                        self.graph.edges[fact].object == other && facts[fact].wording.has(Mark::Surname)
                    })
            };
            self.graph
                .entities
                .iter()
                .enumerate()
                .any(|(other, named)| !is_own(other) && named.text.split(' ').any(|word| word == *short))
        };
        // Where only the model took it for a person, it may yet be a product called "Air Heads".
        let has_no_common_word =
            || !text.split(' ').any(|word| word.len() > 2 && self.phrasebook.has_word(&word.to_lowercase()));
        let short = given.or_else(|| surname(text)).filter(|short| {
            is_person
                && !is_several
                && (evidence.personhood > 0 || has_given_name(text) || has_no_common_word())
                && !is_shared(short)
        });

        let column = entity
            .filter(|&entity| self.graph.is_record && self.graph.names_subject(entity))
            .map(|entity| self.lookups[entity].name.words.as_str());
        let noun = self.noun.filter(|_| entity == self.graph.edges[0].subject);
        let label = column.filter(|_| matches!(ty, Type::Count | Type::Number | Type::Year | Type::Code));
        let label =
            label.and_then(|column| noun.or(Some(column)).filter(|_| !matches!(column, "name" | "title")));
        let is_title = evidence.blocks.iter().any(|&block| self.phrasebook.blocks()[block].has_titles);
        let is_lowered =
            ty == Type::Word && entity.is_some_and(|entity| self.graph.entities[entity].cell.is_some());
        let first_word = text.split(' ').next().unwrap_or_default();
        Referent {
            may_be_brand: first_word == text
                && !self.phrasebook.has_word(text)
                && !self.phrasebook.has_word(&singular(text)),
            name: label.map_or_else(|| text.to_owned(), |label| format!("{label} {text}")),
            takes_the: !is_person && !is_title && !is_lowered && takes_the(text) || label == Some("year"),
            surname: short.map(str::to_owned),
            description: noun
                .filter(|_| !is_person && pronoun == Some(Pronoun::It))
                .map(|noun| format!("the {noun}")),
            is_plural: is_several && pronoun.is_none_or(|pronoun| pronoun == Pronoun::They),
            pronoun,
            is_person,
            is_past: marked(Mark::Ends).is_some()
                || was_born_long_ago
                || is_occasion
                || label == Some("year") && !is_to_come,
        }
    }
}

fn own_words_question(lookup: &Lookup) -> (Vec<Wording>, Question) {
    let Lookup { name, value, ty, .. } = lookup;
    let (wordings, options) = own_wordings(&name.words, value, name.type_with_unit(*ty)).into_iter().unzip();
    // A yes and a no are asked alike, so that a column's rows agree.
    let shown = match (value.flag, &name.unit) {
        (Some(_), _) => "yes".to_owned(),
        (None, Some(unit)) => format!("{} {}", value.text, unit.0),
        (None, None) => value.text.clone(),
    };
    (wordings, Question::of_wording(&name.words, &shown, options))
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
        let mut lexicalizer = Lexicalizer {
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
        let referents = entities()
            .zip(&subjects)
            .map(|(entity, (evidence, is_person))| lexicalizer.referent(entity, *is_person, evidence, &facts))
            .collect();
        let questions = lexicalizer.questions;
        Self { graph, facts, referents, questions, paraphrases: Vec::new() }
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
                    .map(|phrase| verbatim::unescaped(&phrase))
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

    /// The entity that a pronoun could only mean at the start of a sentence: its topic, unless the sentence
    /// before spoke of another with the same pronoun. The "Poland" of "Łódź, Poland" does not count.
    pub fn clear_topic(&self, script: &Script) -> Option<usize> {
        let topic = script.topic?;
        let is_rival = |pair: &[Step]| {
            let (before, subject) = (&self.graph.edges[pair[0].fact], self.subject_of(pair[1].fact));
            let widens_place = before.object == subject
                && self.facts[pair[1].fact].wording.has(Mark::Region)
                && !pair[1].value_first;
            subject != topic
                && self.referents[subject].pronoun == self.referents[topic].pronoun
                && !widens_place
        };
        (!script.earlier.windows(2).any(is_rival)).then_some(topic)
    }

    pub fn value_is(&self, fact: usize, value_type: ValueType) -> bool {
        self.facts[fact].wording.value_types.first() == Some(&value_type)
    }

    /// Has each field lead with one of its first two wordings, as the seed picks.
    pub fn vary(&mut self, seed: u64) {
        for fact in &mut self.facts {
            // Seeded by the name, so that the values of a list keep one wording.
            let of_name = fact
                .name
                .bytes()
                .fold(seed, |hash, byte| hash.wrapping_mul(31).wrapping_add(u64::from(byte)));
            if fact.wording.say.len() > 1
                && !fact.wording.has(Mark::Kind)
                && ChaCha8Rng::seed_from_u64(of_name).random_bool(0.5)
            {
                fact.wording.say.swap(0, 1);
            }
        }
    }
}
