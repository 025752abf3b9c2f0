//! Reads plain text back against a plan's scripts, knowing nothing of how it was written.

use crate::{
    align::{
        occurrences,
        words::{Word, words},
    },
    english::{Span, base_form, capitalized, is_function_word, is_negation, overlap, sentences, singular},
    order::Order,
    plan::{Script, Turn},
    table::style::insert_index,
    writer::{lexicalization::Lexicalization, referent::Case, wording::unescaped},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The sentence lacks a mention that the fact needs.
    Missing,
    /// The entity has no part in this sentence.
    Added,
    Repeated,
    OutOfOrder,
    /// A yes/no fact is said the other way round.
    WrongPolarity,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Departure {
    pub fault: Fault,
    pub entity: usize,
    pub sentence: usize,
    pub fact: Option<usize>,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adherence {
    pub sentences: Vec<Span>,
    /// Each turn that the text takes, with its sentence and its words.
    pub taken: Vec<(Turn, usize, Span)>,
    pub departures: Vec<Departure>,
}

/// Words that may be a mention.
#[derive(Clone)]
enum Occurrence<'a> {
    /// A value or a surname, as the facts spell it.
    Name(&'a str),
    Flag {
        entity: usize,
        is_true: bool,
    },
    Pronoun(String),
    /// "Its author", which only stands for that entity as a subject.
    Role(usize),
    /// A taught sentence's own words for this entity.
    Paraphrase(usize),
}

/// Words that the grammar may add to any sentence.
const JOINING_WORDS: &str = "also among another applied applies called do figure given include included includes named \
    one person term their they well whose";

impl Adherence {
    pub fn new(lexicon: &Lexicalization, scripts: &[Script], text: &str) -> Self {
        let names = names(lexicon, text);
        let spans: Vec<Span> = names.iter().map(|(span, _)| span.clone()).collect();
        let all_words = words(text);
        let unbroken = [&spans[..], &styled_spans(lexicon, text)].concat();
        let mut adherence =
            Self { sentences: sentences(text, &unbroken), taken: Vec::new(), departures: Vec::new() };
        for (sentence, script) in scripts.iter().enumerate() {
            let within = adherence.sentences.get(sentence).cloned().unwrap_or_default();
            let words: Vec<&Word> =
                all_words.iter().filter(|word| within.contains(&word.span.start)).collect();
            let named = names.iter().filter(|(span, _)| within.contains(&span.start));
            let mut found: Vec<(Span, Occurrence)> =
                named.map(|(span, name)| (span.clone(), Occurrence::Name(name))).collect();
            let free = words
                .iter()
                .filter(|word| word.text.len() <= 5 && !spans.iter().any(|name| overlap(name, &word.span)));
            for entity in script.entities() {
                let roles = lexicon.referents[entity]
                    .role
                    .iter()
                    .flat_map(|role| role.owned.iter().chain(&role.definite));
                let places = roles.flat_map(|role| word_runs(role, &words));
                found.extend(places.map(|span| (span, Occurrence::Role(entity))));
            }
            found.extend(free.map(|word| (word.span.clone(), Occurrence::Pronoun(word.text.clone()))));
            for fact in
                script.steps.iter().map(|step| step.fact).filter(|&fact| lexicon.graph.flag(fact).is_some())
            {
                let entity = lexicon.graph.edges[fact].object;
                let wording = &lexicon.facts[fact].wording;
                let places = wording
                    .say
                    .iter()
                    .chain(&wording.impersonals)
                    .flat_map(|phrase| flag_places(&lexicon.facts[fact].spelled(phrase), &words, text));
                found.extend(places.map(|(span, is_true)| (span, Occurrence::Flag { entity, is_true })));
            }
            // Of two phrases for one fact, the one that agrees with it is meant.
            let read = |mut found: Vec<(Span, Occurrence)>| {
                found.order_by_key(|(span, found)| {
                    (span.start, matches!(found, Occurrence::Flag { is_true: false, .. }))
                });
                let mut reading = Self { sentences: Vec::new(), taken: Vec::new(), departures: Vec::new() };
                reading.read(lexicon, script, sentence, &found);
                reading
            };
            let paraphrased = || {
                let places = lexicon.paraphrases.iter().flat_map(|(entity, phrase)| {
                    word_runs(phrase, &words).into_iter().map(|span| (span, Occurrence::Paraphrase(*entity)))
                });
                let named = found.iter().filter(|(_, found)| !matches!(found, Occurrence::Flag { .. }));
                Some(read(named.cloned().chain(places).collect()))
                    .filter(|reading| reading.departures.is_empty())
            };
            let copied = read(found.clone());
            let is_in_doubt = !copied.departures.is_empty() && !lexicon.paraphrases.is_empty();
            let reading = is_in_doubt.then(paraphrased).flatten().unwrap_or(copied);
            adherence.taken.extend(reading.taken);
            adherence.departures.extend(reading.departures);
        }
        adherence
    }

    pub fn is_exact(&self, scripts: &[Script]) -> bool {
        self.departures.is_empty() && self.sentences.len() == scripts.len()
    }

    fn read(
        &mut self,
        lexicon: &Lexicalization,
        script: &Script,
        sentence: usize,
        found: &[(Span, Occurrence)],
    ) {
        let is_called = |entity: usize, name: &str| {
            let value = &lexicon.graph.entities[entity];
            // In "the hotel trade", a value may be taken for its subject's description.
            let is_value = value.text == name || name.strip_prefix("the ") == Some(&value.text);
            value.flag.is_none()
                && (is_value || lexicon.referents[entity].other_names().any(|own| own == name))
        };
        let (mut done, mut read_to) = (0, 0);
        // Where an entity has two turns, the mention taken for the later may have been the earlier's.
        let mut passed_over: Vec<Turn> = Vec::new();
        // The "its" of "counts _ among its members" may have been taken for the subject that is named next.
        let mut by_possessive: Option<Turn> = None;
        for (span, occurrence) in found {
            let fits = |turn: &Turn| match occurrence {
                Occurrence::Name(name) => is_called(turn.entity, name),
                Occurrence::Flag { entity, .. } | Occurrence::Paraphrase(entity) => turn.entity == *entity,
                Occurrence::Role(entity) => {
                    turn.entity == *entity && lexicon.subject_of(turn.fact) == *entity
                }
                Occurrence::Pronoun(word) => {
                    let forms = lexicon.referents[turn.entity].pronoun.map(|pronoun| {
                        [Case::Subject, Case::Object, Case::Possessive].map(|case| pronoun.form(case))
                    });
                    turn.required
                        && turn.allows_pronoun
                        && forms.is_some_and(|forms| forms.contains(&word.as_str()))
                }
            };
            let mut depart = |fault, entity, fact| {
                self.departures.push(Departure { fault, entity, sentence, fact, span: Some(span.clone()) })
            };
            if span.start < read_to {
                continue;
            }
            if let Some(index) = script.next_turn(done, fits) {
                let turn = script.turns[index];
                if matches!(occurrence, Occurrence::Flag { is_true: false, .. }) {
                    depart(Fault::WrongPolarity, turn.entity, Some(turn.fact));
                }
                let skipped = &script.turns[done..index];
                passed_over
                    .extend(skipped.iter().skip_while(|other| other.entity != turn.entity && !fits(other)));
                self.taken.push((turn, sentence, span.clone()));
                (done, read_to) = (index + 1, span.end);
                by_possessive = matches!(occurrence, Occurrence::Pronoun(word) if ["its", "their"].contains(&word.as_str())).then_some(turn);
            } else if by_possessive
                .take_if(|turn| matches!(occurrence, Occurrence::Name(_)) && fits(turn))
                .is_some()
            {
                self.taken.last_mut().into_iter().for_each(|taken| taken.2 = span.clone());
            } else if let Occurrence::Name(_) = occurrence
                && let Some(place) = passed_over.iter().rposition(fits)
            {
                let earlier = passed_over.remove(place);
                // The mention before was that turn's, and this one takes its place.
                if let Some(last) = self.taken.last_mut().filter(|last| last.0.entity == earlier.entity) {
                    let turn = std::mem::replace(&mut last.0, earlier);
                    self.taken.push((turn, sentence, span.clone()));
                }
            } else if let Occurrence::Name(name) = occurrence
                && !is_in_wordings(lexicon, script, name)
            {
                let later = script.turns[done..].iter().find(|turn| fits(turn));
                match (script.turns[..done].iter().find(|turn| fits(turn)), later) {
                    (Some(turn), _) => depart(Fault::Repeated, turn.entity, Some(turn.fact)),
                    (None, Some(turn)) => depart(Fault::OutOfOrder, turn.entity, Some(turn.fact)),
                    (None, None) => depart(
                        Fault::Added,
                        (0..lexicon.graph.entities.len())
                            .find(|&entity| is_called(entity, name))
                            .unwrap_or(0),
                        None,
                    ),
                }
            }
        }
        for turn in script.turns[done..].iter().filter(|turn| turn.required) {
            let is_reported =
                |departure: &Departure| departure.sentence == sentence && departure.fact == Some(turn.fact);
            if !self.departures.iter().any(is_reported) {
                self.departures.push(Departure {
                    fault: Fault::Missing,
                    entity: turn.entity,
                    sentence,
                    fact: Some(turn.fact),
                    span: None,
                });
            }
        }
    }
}

/// Each place where a sentence has the words of a phrase.
fn word_runs(phrase: &str, found: &[&Word]) -> Vec<Span> {
    let own = words(phrase);
    let runs = found
        .windows(own.len().max(1))
        .filter(|run| run.iter().map(|word| &word.text).eq(own.iter().map(|word| &word.text)));
    runs.map(|run| run[0].span.start..run[run.len() - 1].span.end).collect()
}

/// Where a style's words stand, inside which no sentence ends.
fn styled_spans(lexicon: &Lexicalization, text: &str) -> Vec<Span> {
    let phrases = lexicon
        .facts
        .iter()
        .filter(|worded| worded.wording.verbatim.is_some())
        .flat_map(|worded| &worded.wording.say);
    let pieces = phrases
        .flat_map(|phrase| phrase.split(|c| c == '_' || insert_index(c).is_some()))
        .filter(|piece| piece.contains(['.', '!', '?']));
    // The first word may have been conjugated, and the space after a piece keeps the sentence going.
    let rests = pieces.map(|piece| {
        unescaped(
            piece
                .split_once(' ')
                .filter(|(first, _)| !first.contains(['.', '!', '?']))
                .map_or(piece, |(_, rest)| rest),
        )
    });
    let spans = |rest: String| {
        let length = rest.len() + usize::from(rest.ends_with(' '));
        text.match_indices(&rest).map(|(at, _)| at..at + length).collect::<Vec<Span>>()
    };
    let inserts = lexicon.facts.iter().flat_map(|worded| &worded.inserts).map(|value| value.text.clone());
    rests.chain(inserts).flat_map(|rest| [capitalized(&rest), rest]).flat_map(spans).collect()
}

fn lemma(word: &str) -> &str {
    base_form(word).unwrap_or_else(|| word.strip_suffix('s').unwrap_or(word))
}

/// Whether a value happens to be words that the sentence needs anyway.
fn is_in_wordings(lexicon: &Lexicalization, script: &Script, value: &str) -> bool {
    let mut phrases = vec![JOINING_WORDS];
    for step in &script.steps {
        let worded = &lexicon.facts[step.fact];
        phrases
            .extend(worded.wording.phrases().map(String::as_str).chain([worded.name.as_str(), &worded.slot]));
        phrases.extend(worded.inserts.iter().map(|value| value.text.as_str()));
        let subject = lexicon.subject_of(step.fact);
        let label = lexicon
            .graph
            .entities
            .get(subject)
            .and_then(|named| lexicon.referents[subject].name.strip_suffix(&named.text));
        phrases.extend(label);
        let ends = [subject, lexicon.graph.edges[step.fact].object];
        phrases.extend(ends.into_iter().filter_map(|entity| lexicon.referents[entity].epithet.as_deref()));
    }
    let needed = words(&unescaped(&phrases.join(" ")).replace(|c| insert_index(c).is_some(), " "));
    let is_needed = |word: &Word| {
        is_function_word(&word.text)
            || word.text == "s"
            || needed.iter().any(|own| lemma(&own.text) == lemma(&word.text))
    };
    words(value).iter().all(is_needed)
}

/// Each place where a sentence's `words` have a yes/no phrase, and whether they keep its polarity.
fn flag_places(phrase: &str, found: &[&Word], text: &str) -> Vec<(Span, bool)> {
    let is_small =
        |word: &str| is_function_word(word) || is_negation(word) || ["also", "do", "could"].contains(&word);
    // An insert may have gained its article.
    let own: Vec<Word> = words(phrase).into_iter().filter(|word| word.text != "the").collect();
    let found: Vec<&Word> = found.iter().copied().filter(|word| word.text != "the").collect();
    let opening = own.iter().take_while(|word| is_small(&word.text)).count().min(own.len().saturating_sub(1));
    let is_negated = own[..opening].iter().any(|word| is_negation(&word.text));
    let is_possessive = |word: &str| ["its", "his", "her", "their"].contains(&word);
    let is_article = |word: &str| ["a", "an"].contains(&word);
    let is_same = |(word, own): (&&Word, &Word)| {
        lemma(&word.text) == lemma(&own.text)
            || word.text == singular(&own.text)
            || [is_possessive, is_article].iter().any(|is_kind| is_kind(&word.text) && is_kind(&own.text))
    };
    let mut places = Vec::new();
    for (index, run) in found.windows((own.len() - opening).max(1)).enumerate() {
        if !own.is_empty() && run.iter().zip(&own[opening..]).all(is_same) {
            // A negation counts only among the small words just before.
            let is_near = |word: &&&Word| {
                is_small(&word.text)
                    && word.text != "and"
                    && !text[word.span.end..run[0].span.start].contains([',', ';'])
            };
            let negation =
                found[..index].iter().rev().take_while(is_near).find(|word| is_negation(&word.text));
            let start = negation.map_or(run[0].span.start, |word| word.span.start);
            places.push((start..run[run.len() - 1].span.end, negation.is_some() == is_negated));
        }
    }
    places
}

/// Where values and surnames stand, the longest first where they overlap.
fn names<'a>(lexicon: &'a Lexicalization, text: &str) -> Vec<(Span, &'a str)> {
    let values = lexicon.graph.entities.iter().filter(|entity| entity.flag.is_none());
    let forms = values.flat_map(|entity| entity.forms().into_iter().map(|form| (form, entity.text.as_str())));
    let short = lexicon.referents.iter().flat_map(|referent| referent.other_names());
    let mut all: Vec<(Span, &str)> = Vec::new();
    for (form, name) in forms.chain(short.map(|name| (name.clone(), name.as_str()))) {
        let opens_sentence = |span: &Span| span.start == 0 || text[..span.start].ends_with(". ");
        let as_opening = occurrences(text, &capitalized(&form)).into_iter().filter(opens_sentence);
        all.extend(occurrences(text, &form).into_iter().chain(as_opening).map(|span| (span, name)));
    }
    // The 7 of "10.7" is no value.
    let is_decimal_mark = |at: usize| {
        matches!(
            text.as_bytes().get(at.wrapping_sub(1)..at + 2),
            Some([b'0'..=b'9', b'.' | b',', b'0'..=b'9'])
        )
    };
    all.retain(|(span, _)| {
        (span.start == 0 || !is_decimal_mark(span.start - 1)) && !is_decimal_mark(span.end)
    });
    all.order_by_key(|(span, name)| (std::cmp::Reverse(span.len()), text[span.clone()] != **name));
    let mut kept: Vec<(Span, &str)> = Vec::new();
    for (span, name) in all {
        if kept.iter().all(|(taken, _)| !overlap(taken, &span)) {
            kept.push((span, name));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::{Fault::*, *};
    use crate::{facts::Facts, plan::Plan, writer::Phrasebook};

    #[test]
    fn a_wordings_own_its_is_no_mention() {
        let facts: Facts =
            "Ash Pie|country|Marn; Marn|ethnic group|Tern; Ash Pie|region|Velm".parse().unwrap();
        let lexicon = Lexicalization::new(&Phrasebook::default(), &facts, &Default::default());
        let scripts = Script::of(&lexicon.graph, &Plan::parse("1 / 2 3", 3).unwrap());
        let text =
            "Ash Pie is from Marn. Marn counts Tern among its peoples, and the region of Ash Pie is Velm.";
        assert!(Adherence::new(&lexicon, &scripts, text).is_exact(&scripts));
    }

    #[test]
    fn finds_each_kind_of_departure() {
        let facts: Facts =
            "Ash Mill|town|Ash; Ash Mill|product|flour; Ash Mill|open|no; Ash|mayor|Ada".parse().unwrap();
        let lexicon = Lexicalization::new(&Phrasebook::default(), &facts, &Default::default());
        let scripts = Script::of(&lexicon.graph, &Plan::parse("1 <2 / 3", 4).unwrap());
        for (text, expected) in [
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is not open.", &[][..]),
            ("Ash Mill is in Ash, and Ash Mill makes flour. It is not open.", &[Repeated, Missing]),
            ("Ash has Ash Mill. It is not open.", &[OutOfOrder, Missing]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is open.", &[WrongPolarity]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill. It is not open to Ada.", &[Added]),
            ("Ash Mill is in Ash, and Flour is made by Ash Mill. It is not open.", &[Repeated, Missing]),
            ("Ash Mill is in Ash, and flour is made by Ash Mill.", &[Missing]),
        ] {
            let adherence = Adherence::new(&lexicon, &scripts, text);
            assert_eq!(
                adherence.departures.iter().map(|departure| departure.fault).collect::<Vec<_>>(),
                expected,
                "{text}"
            );
            assert_eq!(adherence.is_exact(&scripts), expected.is_empty());
        }
    }
}
