//! Plans as an editor would: what a thing is comes first, a field's values make one list, and topics follow
//! the phrasebook's order, from birth to death.

use std::cmp::Reverse;

use super::{
    implied::{follows_from, has_pronoun, is_gender, is_idle, original},
    openings::with_varied_openings,
};
use crate::{
    english::{Clause, Complement, count_words, is_adjective, is_participle, is_preposition},
    order::Order,
    plan::{Plan, Script},
    value::Type,
    writer::{
        codec::PLACEHOLDERS,
        lexicalization::Lexicalization,
        phrasebook::{Mark, Topic, Verbatim},
        wording::WordedFact,
    },
};

const BEST_WORDS: f32 = 18.0;
const MAX_UNITS: usize = 6;

/// One field's values.
struct Unit {
    facts: Vec<usize>,
    topic: Option<Topic>,
    /// What it costs to start a sentence with it.
    break_cost: f32,
}

fn is_tail(worded: &WordedFact) -> bool {
    worded.wording.verbatim == Some(Verbatim::Tail)
}

struct Editor<'a> {
    lexicon: &'a Lexicalization,
    unplaced: Vec<usize>,
    units: Vec<Unit>,
}

impl<'a> Editor<'a> {
    fn worded(&self, unit: &Unit) -> &'a WordedFact {
        &self.lexicon.facts[unit.facts[0]]
    }

    /// Whether both name the same one maker.
    fn share_value(&self, a: &Unit, b: &Unit) -> bool {
        let object = |fact: usize| self.lexicon.graph.edges[fact].object;
        matches!((&a.facts[..], &b.facts[..]), (&[own], &[other]) if object(own) == object(other))
            && [a.topic, b.topic] == [Some(Topic::Makers); 2]
    }

    /// Takes a subject's facts, as fields in the order of their topics.
    fn take_fields(&mut self, subject: usize) -> Vec<Unit> {
        let lexicon = self.lexicon;
        let (own, rest): (Vec<usize>, Vec<usize>) =
            self.unplaced.iter().partition(|&&fact| lexicon.subject_of(fact) == subject);
        self.unplaced = rest;
        let mut units: Vec<Unit> = Vec::new();
        for fact in own {
            match units.iter_mut().find(|unit| {
                lexicon.are_one_field(unit.facts[0], fact) && unit.facts.len() + 1 < PLACEHOLDERS
            }) {
                Some(unit) => unit.facts.push(fact),
                None => units.push(Unit {
                    facts: vec![fact],
                    topic: lexicon.facts[fact].wording.topic,
                    break_cost: 0.0,
                }),
            }
        }
        for unit in &mut units {
            if matches!(unit.facts[..], [first, second] if lexicon.are_nested(&[second, first])) {
                unit.facts.reverse();
            }
        }
        // A tail stays with the column before it.
        let mut tails: Vec<(usize, Unit)> = Vec::new();
        for place in (1..units.len())
            .rev()
            .filter(|&place| is_tail(&lexicon.facts[units[place].facts[0]]))
            .collect::<Vec<usize>>()
        {
            // A figure's second message may as well open a sentence.
            let break_cost = if lexicon.host_of(units[place - 1].facts[0]).is_some() { 0.0 } else { 8.0 };
            tails.insert(0, (units[place - 1].facts[0], Unit { break_cost, ..units.remove(place) }));
        }
        // Fields in their own words keep their order: first those that are said as "its colour is", and then the others.
        units.order_by_key(|unit| {
            let wording = &self.worded(unit).wording;
            let is_late = unit.topic == Some(Topic::Place) && wording.has(Mark::Region)
                || unit.topic == Some(Topic::Start) && !self.worded(unit).ty.is_date()
                || unit.topic == Some(Topic::End) && wording.has(Mark::Timeless)
                || unit.topic == Some(Topic::Identity) && wording.before.is_empty();
            (
                unit.topic.unwrap_or(if wording.say.is_empty() { Topic::Content } else { Topic::Measure }),
                is_late,
            )
        });
        // "was written and directed by Bo Lind"
        for place in 1..units.len() {
            let is_twin = |unit: &Unit| self.share_value(unit, &units[place]);
            if let Some(twin) = units[..place].iter().rposition(is_twin) {
                units[place].break_cost = 4.0;
                units[twin + 1..=place].rotate_right(1);
            }
        }
        let mut units = self.open_with_kind(units);
        for (before, tail) in tails {
            units.insert(
                units.iter().position(|unit| unit.facts[0] == before).map_or(units.len(), |place| place + 1),
                tail,
            );
        }
        units
    }

    /// "is a silent film from Sweden directed by A": the kind, with the fields that can modify it.
    fn open_with_kind(&self, mut rest: Vec<Unit>) -> Vec<Unit> {
        let Some(kind) = rest.iter().position(|unit| self.worded(unit).wording.has(Mark::Kind)) else {
            return rest;
        };
        let mut kind = rest.remove(kind);
        let lexicon = self.lexicon;
        let referent = |fact: usize| &lexicon.referents[lexicon.graph.edges[fact].object];
        // "a silent comedy short film": adjectives, and then genres.
        kind.facts.order_by_key(|&fact| {
            referent(fact).genre.as_ref().map(|genre| {
                (
                    !genre.split(' ').any(|word| is_adjective(word) || is_participle(word)),
                    !lexicon.facts[fact].wording.has(Mark::Many),
                )
            })
        });
        // A person's nationality is left for a second sentence where only a pronoun can show their gender.
        let has_spare_fact =
            rest.len() > 1 || !lexicon.referents[lexicon.subject_of(kind.facts[0])].is_gendered();
        let mut take = |test: &dyn Fn(&Unit, &WordedFact) -> bool| {
            let found = rest.iter().position(|unit| unit.facts.len() <= 2 && test(unit, self.worded(unit)));
            found.map(|at| rest.remove(at))
        };
        let opens_with = |worded: &WordedFact, test: fn(&str) -> bool| {
            let reduced = worded
                .wording
                .say
                .iter()
                .take(1)
                .filter_map(|say| say.strip_prefix("is ").or_else(|| say.strip_prefix("was ")));
            reduced
                .chain(worded.wording.after.iter().take(1).map(String::as_str))
                .any(|phrase| phrase.split(' ').next().is_some_and(|first| first != "with" && test(first)))
        };
        let is_short = |unit: &Unit| {
            let most_words = if self.worded(unit).ty == Type::Word { 2 } else { 1 };
            unit.facts.len() == 1 && count_words(self.lexicon.value_of(unit.facts[0])) <= most_words
        };
        let is_before = |unit: &Unit, worded: &WordedFact| {
            !worded.wording.before.is_empty() && is_short(unit) && kind.facts.len() <= 2
        };
        let mut before: Vec<Unit> = take(&is_before).into_iter().collect();
        let has_figure = before.iter().any(|unit| !self.worded(unit).ty.is_text());
        before.extend(take(&|unit, worded| is_before(unit, worded) && (worded.ty.is_text() || !has_figure)));
        // Never "a German-language German film".
        let is_new =
            |adjective: &String| before.iter().all(|unit| lexicon.value_of(unit.facts[0]) != adjective);
        let is_nationality = |unit: &Unit, worded: &WordedFact| {
            worded.wording.has(Mark::Nationality)
                && unit.facts.len() == 1
                && referent(unit.facts[0]).adjective.as_ref().is_some_and(is_new)
        };
        let nationality = (has_spare_fact && before.len() < 2 && kind.facts.len() <= 3)
            .then(|| take(&is_nationality))
            .flatten();
        // "a Japanese jazz composer", but "a black-and-white Danish film".
        let is_class = |unit: &Unit| {
            let worded = self.worded(unit);
            worded.ty == Type::Word
                && (worded.wording.has(Mark::Many)
                    || Clause::parse(&worded.lead()).complement == Complement::Noun)
        };
        let place = before.iter().position(is_class).unwrap_or(before.len());
        before.splice(place..place, nationality);
        let is_early =
            |unit: &Unit| unit.topic.is_some_and(|topic| topic <= Topic::Makers && topic != Topic::Education);
        let place = take(&|unit, worded| {
            is_early(unit) && unit.topic != Some(Topic::Makers) && opens_with(worded, is_preposition)
        });
        let is_narrow = place.as_ref().is_some_and(|place| {
            place.topic == Some(Topic::Place) && !self.worded(place).wording.has(Mark::Region)
        });
        let region = is_narrow.then(|| take(&|_, worded| worded.wording.has(Mark::Region))).flatten();
        let is_person = self.lexicon.referents[self.lexicon.subject_of(kind.facts[0])].is_person;
        let maker = take(&|unit, worded| {
            is_early(unit)
                && !is_person
                && kind.facts.len() <= 3
                && (opens_with(worded, is_participle)
                    || place.is_none() && opens_with(worded, is_preposition))
        });
        let mut units: Vec<Unit> =
            before.into_iter().chain([kind]).chain(place).chain(region).chain(maker).collect();
        units.iter_mut().skip(1).for_each(|unit| unit.break_cost = 4.0);
        let twins =
            rest.iter().take_while(|unit| units.last().is_some_and(|last| self.share_value(last, unit)));
        let twins = twins.count();
        rest.iter_mut().skip(twins).take(1).for_each(|unit| unit.break_cost = -1.0);
        units.extend(rest);
        units
    }

    /// Places a subject's facts. One fact about a value follows that value, and more get sentences of their own.
    fn tell(&mut self, subject: usize) {
        let (lexicon, mut later) = (self.lexicon, Vec::new());
        let mut break_cost = -6.0;
        for mut unit in self.take_fields(subject) {
            let values: Vec<usize> =
                unit.facts.iter().map(|&fact| lexicon.graph.edges[fact].object).collect();
            unit.break_cost += std::mem::take(&mut break_cost);
            self.units.push(unit);
            let about: Vec<usize> = self
                .unplaced
                .iter()
                .copied()
                .filter(|&fact| values.contains(&lexicon.subject_of(fact)))
                .collect();
            match (&values[..], &about[..]) {
                (&[value], &[fact]) => {
                    let first = self.units.len();
                    self.tell(value);
                    self.units[first].break_cost = 4.0;
                    break_cost = if lexicon.facts[fact].wording.has(Mark::Region) { 0.0 } else { -4.0 };
                }
                _ => later.extend(values),
            }
        }
        later.into_iter().for_each(|value| self.tell(value));
    }

    fn sentence_cost(&self, units: &[Unit]) -> f32 {
        let words = |unit: &Unit| {
            let values: usize = unit.facts.iter().map(|&fact| count_words(self.lexicon.value_of(fact))).sum();
            // A modifier goes without its verb.
            values + count_words(&self.worded(unit).lead())
                - if unit.break_cost > 0.0 { 2 } else { 0 }.min(values)
        };
        let words = 1 + units.iter().map(words).sum::<usize>();
        let is_noun = |unit: &Unit| {
            let wording = &self.worded(unit).wording;
            wording.verbatim == Some(Verbatim::Clause)
                || wording.say.first().is_none_or(|say| Clause::parse(say).complement == Complement::Role)
        };
        let verb = |unit: &Unit| self.worded(unit).lead().rsplitn(3, ' ').last().map(str::to_owned);
        let has = |unit: &Unit| {
            self.worded(unit)
                .wording
                .say
                .first()
                .is_some_and(|say| say.starts_with("has ") && !is_noun(unit) || say.starts_with("had "))
        };
        let joins = units.windows(2).enumerate().filter(|(_, pair)| pair[1].break_cost <= 0.0).map(
            |(index, pair)| {
                let is_event = matches!(pair[0].topic, Some(Topic::Start | Topic::End))
                    && verb(&pair[0]) == verb(&pair[1]);
                let is_apart = pair[0].topic != pair[1].topic && pair.iter().all(|unit| unit.topic.is_some());
                let clause_cost = match (is_noun(&pair[0]), is_noun(&pair[1])) {
                    (true, false) => 1.5,
                    (false, true) if index > 0 => 1.0,
                    _ => 0.0,
                };
                clause_cost + 0.5 * f32::from(is_apart) + 0.5 * f32::from(pair[0].facts.len() > 2)
                    - 3.0 * f32::from(is_event)
                    - 0.8 * f32::from(pair.iter().all(has))
            },
        );
        let phrases = 1 + units[1..].iter().filter(|unit| unit.break_cost <= 0.0).count();
        let length = (words as f32 - BEST_WORDS).powi(2) / 60.0;
        0.6 + units[0].break_cost + length + joins.sum::<f32>() + [0.0, 0.0, 0.0, 0.5, 2.5, 5.0, 8.0][phrases]
    }

    /// The `count` cheapest ways to split the units, each with its probability among the ways found.
    fn splits(&self, count: usize) -> Vec<(Vec<Vec<usize>>, f32)> {
        // For each number of units: the cheapest costs, each with where its last sentence starts and its rank there.
        let mut best: Vec<Vec<(f32, usize, usize)>> = vec![vec![(0.0, 0, 0)]];
        for end in 1..=self.units.len() {
            let mut ways = Vec::new();
            for (start, before) in best.iter().enumerate().skip(end.saturating_sub(MAX_UNITS)) {
                let units = &self.units[start..end];
                if units.len() == 1
                    || units.iter().map(|unit| unit.facts.len() + 1).sum::<usize>() <= PLACEHOLDERS
                {
                    let cost = self.sentence_cost(units);
                    ways.extend(before.iter().enumerate().map(|(rank, way)| (way.0 + cost, start, rank)));
                }
            }
            ways.order_by(|a, b| a.0.total_cmp(&b.0));
            ways.truncate(count.max(8));
            best.push(ways);
        }
        let whole = &best[self.units.len()];
        let weight = |way: &(f32, usize, usize)| libm::expf(whole[0].0 - way.0);
        let total: f32 = whole.iter().map(weight).sum();
        let sentences = |mut rank: usize| {
            let (mut end, mut sentences) = (self.units.len(), Vec::new());
            while end > 0 {
                let (_, start, earlier) = best[end][rank];
                sentences.insert(
                    0,
                    self.units[start..end].iter().flat_map(|unit| unit.facts.iter().copied()).collect(),
                );
                (end, rank) = (start, earlier);
            }
            sentences
        };
        whole
            .iter()
            .enumerate()
            .take(count)
            .map(|(rank, way)| (sentences(rank), weight(way) / total))
            .collect()
    }
}

fn plans_of(lexicon: &Lexicalization, said: &[usize], count: usize) -> Vec<(Plan, f32)> {
    let graph = &lexicon.graph;
    let name = said.iter().copied().find(|&fact| graph.names_subject(fact));
    let mut editor = Editor {
        lexicon,
        unplaced: said.iter().copied().filter(|&fact| Some(fact) != name).collect(),
        units: Vec::new(),
    };
    while let Some(&first) = editor.unplaced.first() {
        let is_root = |&fact: &usize| {
            editor.unplaced.iter().all(|&other| graph.edges[other].object != lexicon.subject_of(fact))
        };
        editor.tell(lexicon.subject_of(editor.unplaced.iter().copied().find(is_root).unwrap_or(first)));
    }
    let plan = |(mut sentences, share): (Vec<Vec<usize>>, f32)| {
        sentences.resize(sentences.len().max(1), Vec::new());
        sentences[0].splice(0..0, name);
        (
            Plan::new(with_varied_openings(lexicon, sentences), graph.edges.len())
                .expect("each fact is placed once"),
            share,
        )
    };
    editor.splits(count).into_iter().map(plan).collect()
}

/// Up to `count` plans, the best first, each with its probability. They leave out what their text shows anyway.
pub fn best_plans(lexicon: &Lexicalization, count: usize) -> Vec<(Plan, f32)> {
    let mut said: Vec<usize> =
        (0..lexicon.facts.len()).filter(|&fact| original(lexicon, fact) == fact).collect();
    if !said.iter().all(|&fact| is_idle(lexicon, fact)) {
        said.retain(|&fact| !is_idle(lexicon, fact));
    }
    // "Is a human" is kept over a given name, where there is nothing else to say.
    let mut doubtful = said.clone();
    let is_marked = |fact: usize, mark: Mark| lexicon.facts[fact].wording.has(mark);
    // Of two broad kinds, the shorter word stays.
    doubtful.order_by_key(|&fact| {
        (
            is_marked(fact, Mark::Obvious),
            is_marked(fact, Mark::Broad).then(|| Reverse(lexicon.value_of(fact).len())),
        )
    });
    for fact in doubtful {
        if follows_from(lexicon, fact, &said) {
            said.retain(|&other| other != fact);
        }
    }
    let (genders, others): (Vec<usize>, Vec<usize>) =
        said.iter().partition(|&&fact| is_gender(lexicon, fact));
    if !genders.is_empty() && !others.is_empty() {
        let mut plans = plans_of(lexicon, &others, count.max(2));
        plans.retain(|(plan, _)| {
            genders.iter().all(|&fact| {
                has_pronoun(lexicon, &Script::of(&lexicon.graph, plan), lexicon.subject_of(fact))
            })
        });
        plans.truncate(count);
        if !plans.is_empty() {
            return plans;
        }
    }
    plans_of(lexicon, &said, count)
}
