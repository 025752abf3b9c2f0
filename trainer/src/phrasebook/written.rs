//! A block's written sentence, filled with example values and read as a path of the writer's grammar.

use anyhow::{Context, Result, anyhow, bail};
use rand::{Rng, seq::IndexedRandom};
use shared::{
    facts::{Facts, Triple, Triples},
    plan::{Plan, Script, Step},
    writer::{
        Answers, Lexicalization, Part, Phrasebook, Pronoun, Sentence,
        phrasebook::{Field, Sense, Subject},
    },
};

/// Some values do not suit a sentence, as a year does not suit "on", so it gets several tries.
const TRIES: usize = 16;

pub struct WrittenSentence {
    pub lexicon: Lexicalization,
    pub script: Script,
    pub parts: Vec<Part>,
}

/// The fields that a name means in a block: its own, or else those that any block has.
pub fn fields_named<'a>(phrasebook: &'a Phrasebook, block: usize, name: &str) -> Vec<&'a Field> {
    let subject = phrasebook.blocks()[block].subject;
    let suits = |own: Option<Subject>| own == subject || own == Some(Subject::Any);
    let tests: [&dyn Fn(&Sense) -> bool; 3] = [
        &|sense| sense.block_number == block,
        &|sense| sense.block.is_general() && suits(sense.block.subject),
        &|_| true,
    ];
    let found = tests
        .map(|test| phrasebook.senses(name).filter(test).map(|sense| sense.field).collect::<Vec<&Field>>());
    found.into_iter().find(|fields| !fields.is_empty()).unwrap_or_default()
}

/// The facts of a sentence, as its placeholders are read.
struct Filling<'a> {
    phrasebook: &'a Phrasebook,
    block: usize,
    /// The first is no part of the sentence. An earlier sentence says it, where there is one.
    triples: Vec<Triple>,
}

impl Filling<'_> {
    /// Adds the facts of a placeholder such as `director > place of birth`, and gives their numbers.
    fn add(&mut self, placeholder: &str, rng: &mut impl Rng) -> Result<Vec<usize>> {
        let path: Vec<&str> = placeholder.trim_end_matches(['+', '?', '!']).split(" > ").collect();
        let subject = match path[..] {
            [.., owner, _] => self
                .triples
                .iter()
                .rfind(|triple| triple.predicate == owner)
                .with_context(|| format!("{{{owner}}} must come before {{{placeholder}}}"))?
                .object
                .clone(),
            _ => self.triples[0].subject.clone(),
        };
        let name = path[path.len() - 1];
        let field = *fields_named(self.phrasebook, self.block, name)
            .choose(rng)
            .with_context(|| format!("no field is called {name}"))?;
        let is_new = |value: &&String| {
            self.triples.iter().all(|triple| triple.object != **value && triple.subject != **value)
        };
        let unused: Vec<&String> = field.examples.iter().filter(is_new).collect();
        let mut draw = |count: usize| {
            unused.choose_multiple(rng, count).map(|value| value.as_str()).collect::<Vec<&str>>()
        };
        let values = match placeholder.chars().last() {
            Some('?') => vec!["yes"],
            Some('!') => vec!["no"],
            Some('+') => draw(2 + self.triples.len() % 2),
            _ => draw(1),
        };
        if values.is_empty() {
            bail!("{name} has too few example values");
        }
        let first = self.triples.len();
        self.triples.extend(values.into_iter().map(|value| Triple::new(&subject, name, value)));
        Ok((first..self.triples.len()).collect())
    }
}

fn has_word(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word.to_lowercase().as_str()))
}

fn list(values: &[&str]) -> String {
    match values {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => values.concat(),
    }
}

/// A sentence has "on" or "in" before any date, and the writer picks by the value.
fn with_preposition(words: &str, value: &str) -> String {
    let is_year = |text: &str| text.len() == 4 && text.parse::<u32>().is_ok();
    let is_day = value.split_once(", ").is_some_and(|(_, year)| is_year(year));
    match (words.strip_suffix(" on "), words.strip_suffix(" in ")) {
        (Some(start), _) if is_year(value) => format!("{start} in {value}"),
        (_, Some(start)) if is_day => format!("{start} on {value}"),
        _ => format!("{words}{value}"),
    }
}

impl WrittenSentence {
    pub fn new(phrasebook: &Phrasebook, block: usize, template: &str, rng: &mut impl Rng) -> Result<Self> {
        (1..TRIES).fold(Self::fill(phrasebook, block, template, false, rng), |found, number| {
            found.or_else(|_| Self::fill(phrasebook, block, template, number % 2 == 1, rng))
        })
    }

    fn fill(
        phrasebook: &Phrasebook,
        block: usize,
        template: &str,
        is_past: bool,
        rng: &mut impl Rng,
    ) -> Result<Self> {
        let subject =
            phrasebook.blocks()[block].examples.choose(rng).context("the block has no example subjects")?;
        let mut filling = Filling { phrasebook, block, triples: vec![Triple::new(subject, "label", "0000")] };
        // The words before each placeholder, with that placeholder's facts.
        let (mut runs, mut steps, mut rest): (Vec<(&str, Vec<usize>)>, Vec<Step>, _) =
            (Vec::new(), Vec::new(), template);
        let mut has_subject = false;
        while let Some((words, after)) = rest.split_once('{') {
            let (placeholder, after) = after.split_once('}').context("a { is not closed")?;
            has_subject |= words.contains('@')
                || !template.contains('@') && has_word(words, &["it", "its", "he", "his", "she", "her"]);
            let facts = filling.add(placeholder, rng)?;
            let value_first =
                !has_subject && !placeholder.contains('>') && !placeholder.ends_with(['?', '!']);
            steps.extend(facts.iter().map(|&fact| Step { fact, value_first }));
            runs.push((words, facts));
            rest = after;
        }
        let facts = Facts::Triples(Triples::new(filling.triples)?);
        let earlier = (!template.contains('@')).then(|| vec![Step::from(0)]);
        let plan = Plan::new(earlier.into_iter().chain([steps]).collect(), facts.count())?;

        let mut lexicon = Lexicalization::within(phrasebook, &facts, &Answers::new(), Some(block));
        let values = |facts: &[usize]| {
            list(
                &facts
                    .iter()
                    .filter(|&&fact| lexicon.graph.flag(fact).is_none())
                    .map(|&fact| lexicon.value_of(fact))
                    .collect::<Vec<&str>>(),
            )
        };
        let text = runs
            .iter()
            .map(|(words, facts)| with_preposition(words, &values(facts)))
            .chain([rest.to_owned()])
            .collect::<String>()
            .replace('@', subject);
        let own_words: String = runs.iter().map(|run| run.0).chain([rest]).collect::<Vec<&str>>().join(" ");
        // An "also" follows a like statement.
        lexicon.facts[0].wording.topic = lexicon.facts[1].wording.topic;
        let referent = &mut lexicon.referents[0];
        referent.is_past = is_past;
        if referent.is_person {
            let pronouns = [(Pronoun::He, &["he", "his", "him"][..]), (Pronoun::She, &["she", "her"])];
            referent.pronoun =
                pronouns.into_iter().find(|(_, forms)| has_word(&own_words, forms)).map(|found| found.0);
        }
        // The model is shown the wording that the sentence uses.
        for worded in &mut lexicon.facts {
            let is_used = |say: &String| {
                own_words.contains(
                    say.split(" _")
                        .next()
                        .unwrap_or_default()
                        .trim_start_matches("is ")
                        .trim_start_matches("was "),
                )
            };
            if let Some(used) =
                worded.wording.say.iter().position(is_used).filter(|_| worded.wording.say[0] != "is a _")
            {
                worded.wording.say.swap(0, used);
            }
        }
        let script = Script::of(&lexicon.graph, &plan).pop().expect("a plan has a sentence");
        let parts = Sentence::new(&lexicon, &script)
            .grammar()
            .parse(&text)
            .ok_or_else(|| anyhow!("the grammar cannot build \"{text}\" from its fields' wordings"))?;
        Ok(Self { lexicon, script, parts })
    }
}
