//! Sentences that the grammar joins from a phrasebook's wordings, for the plans that written ones lack.

use rand::{
    Rng,
    distr::{Distribution, weighted::WeightedIndex},
    seq::{IndexedRandom, SliceRandom},
};
use shared::{
    facts::{Facts, Record, Slot, Triple, Triples},
    plan::{Plan, Script, random_plan},
    writer::{
        Answers, Cost, Lexicalization, Phrasebook, Sentence, WriterCodec, best_plans,
        phrasebook::{Block, Field, Mark, OwnWordsExample, Subject, ValueType},
    },
};

use super::examples;
use crate::{
    nn::Example,
    phrasebook::{fields_named, labelled_question},
};

/// A join that costs this much more is drawn e times less often.
const TEMPERATURE: f64 = 0.8;
const RANDOM_PLAN_SHARE: f64 = 0.4;
const RECORD_SHARE: f64 = 0.4;

/// One of a plan's sentences, joined at random but mostly cheaply.
pub fn sentence_of(
    codec: &WriterCodec,
    lexicon: &Lexicalization,
    plan: &Plan,
    rng: &mut impl Rng,
) -> Option<Example> {
    let scripts = Script::of(&lexicon.graph, plan);
    let script = scripts.choose_weighted(rng, |script| script.steps.len().min(3)).ok()?;
    let sentence = Sentence::new(lexicon, script);
    let draw = |costs: &[Cost]| {
        let weights = costs.iter().map(|cost| (-f64::from(cost - costs[0]) / TEMPERATURE).exp());
        WeightedIndex::new(weights).expect("the cheapest has a weight").sample(rng)
    };
    examples::of_sentence(codec, &sentence, &sentence.grammar().walk(None, draw)?)
}

pub struct Composer<'a> {
    phrasebook: &'a Phrasebook,
    /// The blocks with example subjects.
    kinds: Vec<(usize, &'a Block)>,
    general: Vec<&'a Block>,
    own_words: Vec<&'a OwnWordsExample>,
}

impl<'a> Composer<'a> {
    pub fn new(phrasebook: &'a Phrasebook, blocks: &[(usize, &'a Block)]) -> Self {
        Self {
            phrasebook,
            kinds: blocks.iter().copied().filter(|(_, block)| !block.examples.is_empty()).collect(),
            general: blocks
                .iter()
                .map(|found| found.1)
                .filter(|block| block.is_general() && !block.fields.is_empty())
                .collect(),
            own_words: blocks.iter().flat_map(|(_, block)| &block.own_words).collect(),
        }
    }

    fn general_field(&self, subject: Option<Subject>, rng: &mut impl Rng) -> Option<&'a Field> {
        let suited: Vec<&&Block> = self
            .general
            .iter()
            .filter(|block| [subject, Some(Subject::Any)].contains(&block.subject))
            .collect();
        suited.choose(rng)?.fields.choose(rng)
    }

    /// A few of the fields that the block has or that its sentences use.
    fn fields_of(&self, number: usize, block: &'a Block, rng: &mut impl Rng) -> Vec<&'a Field> {
        let sentences =
            block.sentences.choose_multiple(rng, 2).flat_map(|(_, template)| template.split('{').skip(1));
        let names = sentences
            .filter_map(|rest| Some(rest.split_once('}')?.0.trim_end_matches(['+', '?', '!'])))
            .filter(|name| !name.contains('>'));
        let mut fields: Vec<&Field> =
            names.filter_map(|name| fields_named(self.phrasebook, number, name).first().copied()).collect();
        fields.extend(block.fields.choose_multiple(rng, 2));
        fields.extend(self.general_field(block.subject, rng));
        fields.shuffle(rng);
        fields.truncate(rng.random_range(1..=6));
        fields
    }

    fn add(
        &self,
        subject: &str,
        field: &Field,
        is_record: bool,
        triples: &mut Vec<Triple>,
        rng: &mut impl Rng,
    ) {
        let name = &field.names[0];
        if triples.iter().any(|triple| triple.subject == subject && triple.predicate == *name) {
            return;
        }
        let is_text = field.wording.value_types.iter().all(|value_type| *value_type <= ValueType::Word);
        let is_list =
            !is_record && is_text && rng.random_bool(if field.wording.has(Mark::Many) { 0.5 } else { 0.12 });
        let count = if is_list { rng.random_range(2..=4) } else { 1 };
        let values: Vec<&str> = match field.yes.is_empty() {
            true => field.examples.choose_multiple(rng, count).map(String::as_str).collect(),
            false => vec![if rng.random_bool(0.6) { "yes" } else { "no" }],
        };
        triples.extend(values.iter().map(|value| Triple::new(subject, name, value)));
        // Now and then a fact about the value: the same again, its country, or any other.
        if let [value] = values[..]
            && !is_record
            && is_text
            && field.yes.is_empty()
            && rng.random_bool(0.2)
        {
            let about = match field.wording.value_types[..] {
                _ if rng.random_bool(0.2) => Some(field),
                [ValueType::Place] => self.phrasebook.senses("country").next().map(|sense| sense.field),
                [ValueType::Person] => self.general_field(Some(Subject::Person), rng),
                _ => self.general_field(Some(Subject::Thing), rng),
            };
            about.into_iter().for_each(|about| self.add(value, about, false, triples, rng));
        }
    }

    pub fn example(&self, codec: &WriterCodec, rng: &mut impl Rng) -> Option<Example> {
        let &(number, block) = self.kinds.choose(rng)?;
        let (subject, is_record) = (block.examples.choose(rng)?, rng.random_bool(RECORD_SHARE));
        let (mut triples, mut answers) = (Vec::new(), Answers::new());
        let own_count = if is_record { rng.random_range(0..=4) } else { usize::from(rng.random_bool(0.25)) };
        for field in self.fields_of(number, block, rng).into_iter().skip(own_count) {
            self.add(subject, field, is_record, &mut triples, rng);
        }
        // Neighbours, so that a row has several fields of one sort, as real ones do.
        let first = rng.random_range(0..self.own_words.len().max(1));
        for example in self.own_words.iter().skip(first).step_by(rng.random_range(1..400)).take(own_count) {
            let (question, choice) =
                labelled_question(&example.name, &example.value, std::slice::from_ref(&example.wording))?;
            answers.extend(question.map(|question| (question, choice)));
            triples.push(Triple::new(subject, &example.name, &example.value));
        }
        if block.subject == Some(Subject::Person) && rng.random_bool(0.5) {
            triples.push(Triple::new(subject, "gender", ["male", "female"].choose(rng)?));
        }
        let facts = if is_record {
            let slots = triples.iter().map(|triple| Slot::new(&triple.predicate, &triple.object));
            Facts::Record(Record::new([Slot::new("name", subject)].into_iter().chain(slots).collect()).ok()?)
        } else {
            Facts::Triples(Triples::new(triples).ok()?)
        };
        let mut lexicon = Lexicalization::within(self.phrasebook, &facts, &answers, Some(number));
        if rng.random_bool(0.2) {
            lexicon.vary(rng.random(), false);
        }
        let plan = match rng.random_bool(RANDOM_PLAN_SHARE) {
            true => random_plan(&lexicon.graph, rng),
            false => best_plans(&lexicon, 3).choose(rng)?.0.clone(),
        };
        sentence_of(codec, &lexicon, &plan, rng)
    }
}
